//! A folder of HTML, with its links resolved as a browser and a static host would.
//!
//! `walk` lists the `files`, the `host` says where an address leads, `page` reads one file, and
//! `links` gathers what all of them hold.

mod files;
mod host;
mod links;
mod page;
mod walk;

use super::addresses::NOWHERE;
use super::draft::{Draft, Fate};
use super::{SiteSettings, finish, home, html};
use crate::message::{Error, Result, setting};
use crate::named::Site;
use crate::named::words::{agree, count, quote};
use files::Files;
use host::{Host, Target};
use std::path::Path;

/// The site whose files are under `root`.
pub fn from_folder(root: &Path, settings: &SiteSettings) -> Result<Site> {
    let files = walk::files(root)?;
    let mut draft = draft_of_pages(&files)?;
    let base = settings
        .base_url
        .clone()
        .or_else(|| host::likeliest_base(&files, &settings.pages));
    if let Some(base) = &base {
        draft
            .facts
            .push(("Served at", base.as_str().replace(NOWHERE, "/")));
    }
    let host = Host::new(&files, base);
    links::read(&mut draft, &host)?;
    let home = find_home(&draft, &host, root, settings.home.as_deref())?;
    list_pages(&mut draft, &host, &settings.pages);
    let ends = draft.follow_redirects();
    finish::site(draft, &ends, home, "a folder of HTML")
}

/// Whether reading the `folder` reads this `file` as a page.
pub fn has_page(folder: &Path, file: &Path) -> bool {
    file.starts_with(folder)
        && files::is_page(file)
        && std::fs::read(file).is_ok_and(|bytes| !html::is_report(&bytes))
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
        if draft.add(&file.path, Fate::Page) as usize != number {
            return Err(Error::new(format!(
                "two files are called {} but for bytes that are not UTF-8; rename one",
                quote(&file.path)
            )));
        }
    }
    Ok(draft)
}

/// The page with this `name`, or else the one at the top of the folder.
fn find_home(draft: &Draft, host: &Host<'_>, root: &Path, name: Option<&str>) -> Result<u32> {
    let page = match name {
        Some(name) => host
            .find(name)
            // A shell completes the name with the folder's own in front.
            .or_else(|| host.find(path_below(root, name)?))
            .ok_or_else(|| home::unknown(draft, name))?,
        None => host
            .find("./")
            .ok_or_else(|| home::missing(draft, "there is no index.html to be home"))?,
    };
    if draft.fate(page) == Fate::Nothing {
        let cause = format!(
            "home, {}, redirects out of the folder (for a redirect to the site's own address, \
             see {})",
            quote(draft.name(page)),
            setting("base_url")
        );
        return Err(home::missing(draft, &cause));
    }
    Ok(page)
}

fn path_below<'a>(root: &Path, path: &'a str) -> Option<&'a str> {
    Path::new(path).strip_prefix(root).ok()?.to_str()
}

/// Adds the pages that must be reached. One that has no file is a page all the same.
fn list_pages(draft: &mut Draft, host: &Host<'_>, names: &[String]) {
    let mut absent = Vec::new();
    for name in names {
        let address = if let Some(page) = host.find(name) {
            page
        } else if let Target::Missing(path) = host.resolve_from_top(name) {
            absent.push(name);
            draft.add(&path, Fate::Page)
        } else {
            draft.add(name, Fate::Outside)
        };
        // A link to it may have been taken for a broken one.
        if draft.fate(address) == Fate::Failed {
            draft.set_fate(address, Fate::Page);
        }
        draft.listed.push(address);
    }
    if let Some(first) = absent.first() {
        let pages = count(absent.len(), "listed page");
        let has = agree(absent.len(), "has", "have");
        draft.warn(format!("{pages} {has} no file, such as {}", quote(first)));
    }
}
