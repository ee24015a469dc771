//! A folder of HTML, with its links resolved as a browser and a static host would.
//!
//! `walk` lists the `files`, `base` finds where they are served, and the `host` says where an
//! address leads. `page` reads one file, and `links` gathers what all of them hold. Then
//! `redirects` applies the host's `rules`, `frames` joins pages to those that show them, and
//! `warnings` reports what may be misread.

mod base;
mod canonical;
mod files;
mod frames;
mod host;
mod links;
mod page;
mod redirects;
mod rules;
mod walk;
mod warnings;

use super::draft::{Draft, UrlStatus};
use super::{SiteSettings, finish, home, html};
use crate::message::{Error, Result};
use crate::named::Site;
use crate::named::words::{agree, count, quote};
use crate::options::BASE_URL;
use base::Base;
use files::Files;
use host::{Host, Target};
use rules::Rules;
use std::path::Path;

/// The site whose files are under `root`.
pub fn from_folder(root: &Path, settings: &SiteSettings) -> Result<Site> {
    let files = walk::files(root)?;
    let mut draft = draft_of_pages(&files)?;
    let base = Base::find(&files, settings)?;
    draft.facts.extend(base.as_ref().map(Base::fact));
    let host = Host::new(&files, base.as_ref().map(|base| base.url.clone()));
    let (frames, mut warnings) = links::read(&mut draft, &host, settings.options.indexable)?;

    let home_name = settings.options.home.as_deref();
    let start = add_start(&mut draft, &host, root, home_name);
    let listed = settings.listed(|name| host.find(name).is_some())?;
    list_pages(&mut draft, &host, &listed);
    let rules = Rules::read(root, &host.base, &mut draft.warnings)?;
    redirects::apply(&rules, &mut draft, &host, start, &mut warnings);
    let home = check_home(&draft, start, home_name)?;
    keep_absent_pages(&mut draft, &files);

    let ends = draft.follow_redirects();
    let framed = frames::join(&mut draft, &ends, &frames, home)?;
    warnings.add_to(&mut draft, &ends, &host, base.as_ref());
    let pages = draft.pages();
    let format = "a folder of HTML";
    let mut site = finish::site(draft, &ends, home, Some(&host.base), settings, format)?;
    let number = |address| pages.partition_point(|&page| page < address) as u32;
    for (outer, inner) in framed {
        site.framed.push((number(outer), number(inner)));
    }
    Ok(site)
}

/// Whether reading the site under `root` reads a given file, which `is_it` recognises by any of its
/// paths. A report that we wrote does not count, since it is no page.
pub fn folder_reads(root: &Path, is_it: impl Fn(&Path) -> bool) -> Result<bool> {
    if is_it(&root.join(rules::FILE)) {
        return Ok(true);
    }
    let files = walk::files(root)?;
    let pages = files.pages.iter().map(|page| &page.on_disk);
    let found = pages.chain(&files.programs).find(|path| is_it(path));
    Ok(found.is_some_and(|path| !std::fs::read(path).is_ok_and(|bytes| html::is_report(&bytes))))
}

/// A draft in which each page's address is its number among the `files`.
fn draft_of_pages(files: &Files) -> Result<Draft> {
    if files.pages.is_empty() {
        return Err(Error::new(
            "this folder holds no .html file; name the folder that the site is built into",
        ));
    }
    let mut draft = Draft::default();
    for (number, file) in files.pages.iter().enumerate() {
        if draft.add(&file.path, UrlStatus::Page) as usize != number {
            return Err(Error::new(format!(
                "two files are called {} but for bytes that are not UTF-8; rename one",
                quote(&file.path)
            )));
        }
    }
    Ok(draft)
}

/// The address with this `name`, or else the top of the folder. It need not have a file.
fn add_start(draft: &mut Draft, host: &Host<'_>, root: &Path, name: Option<&str>) -> Option<u32> {
    let name = name.unwrap_or("./");
    host.find(name)
        // A shell's completion puts the folder's own path in front of the name.
        .or_else(|| host.find(path_below(root, name)?))
        .or_else(|| links::address_of(draft, host.resolve_from_top(name)))
}

/// The `start`, if it is a page or redirects within the folder.
fn check_home(draft: &Draft, start: Option<u32>, name: Option<&str>) -> Result<u32> {
    let Some(page) = start.filter(|&start| draft.status(start) != UrlStatus::Failed) else {
        let pages = draft.pages().into_iter().map(|page| draft.name(page));
        return Err(match name {
            Some(name) => home::unknown(draft, name, pages),
            None => home::missing(draft, "there is no index.html to be home"),
        });
    };
    if draft.status(page) == UrlStatus::Nothing {
        let cause = format!(
            "home, {}, redirects out of the folder (for a redirect to the site's own address, \
             see {BASE_URL})",
            quote(draft.name(page))
        );
        return Err(home::missing(draft, &cause));
    }
    Ok(page)
}

fn path_below<'a>(root: &Path, path: &'a str) -> Option<&'a str> {
    Path::new(path).strip_prefix(root).ok()?.to_str()
}

/// Adds the addresses that must be reached.
fn list_pages(draft: &mut Draft, host: &Host<'_>, names: &[&str]) {
    for name in names {
        let target = host
            .find(name)
            .map_or_else(|| host.resolve_from_top(name), Target::Page);
        let address =
            links::address_of(draft, target).unwrap_or_else(|| draft.add(name, UrlStatus::Outside));
        draft.listed.push(address);
    }
}

/// A listed address that has no file and does not redirect is a page all the same.
fn keep_absent_pages(draft: &mut Draft, files: &Files) {
    let mut absent = draft.listed.clone();
    absent.retain(|&address| {
        address as usize >= files.pages.len() && draft.status(address) == UrlStatus::Failed
    });
    for &address in &absent {
        draft.set_status(address, UrlStatus::Page);
    }
    if let Some(&first) = absent.first() {
        let first = quote(draft.name(first));
        let pages = count(absent.len(), "listed page");
        let has = agree(absent.len(), "has", "have");
        draft.warn(format!("{pages} {has} no file, such as {first}"));
    }
}
