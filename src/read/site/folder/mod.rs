//! A folder of HTML or Markdown, with its links resolved as a browser and a static host would.
//!
//! `walk` lists the `files`, `base` finds where they are served, and the `host` and `notes` say
//! where a link leads. `page` reads one file, and `links` gathers what all of them hold. Then
//! `redirects` and `rewrites` apply the host's `rules`, `frames` joins pages to those that show
//! them, and `unseen` refuses a folder that may have more links.

mod base;
mod crawl_rules;
mod file_kind;
mod files;
mod frames;
mod host;
mod links;
mod notes;
mod page;
mod prefix;
mod redirects;
mod rewrites;
mod robots;
mod rules;
mod target;
mod unseen;
mod walk;
mod wiki;

use super::draft::{Draft, UrlStatus};
use super::{SiteSettings, finish, home};
use crate::message::{Error, Result};
use crate::named::Site;
use crate::named::words::{count, quote};
use crate::options::{BASE_URL, INPUT_FORMAT, InputFormat};
use base::Base;
use file_kind::FileKind;
use files::Files;
use host::Host;
use links::Gathered;
use rules::Rules;
use std::path::Path;
use target::Target;

/// The site whose files are under `root`.
pub fn from_folder(root: &Path, settings: &SiteSettings) -> Result<Site> {
    let options = &settings.options;
    let files = Files::new(walk::contents(root)?, options.input_format);
    let mut draft = draft_of_pages(&files)?;
    let base = Base::find(root, &files, settings)?;
    draft.facts.extend(base.as_ref().map(Base::fact));
    if files.unread_notes > files.pages.len() {
        let notes = count(files.unread_notes, "Markdown file");
        let markdown = INPUT_FORMAT.to(InputFormat::Markdown);
        draft
            .facts
            .push(("Not read", format!("{notes}; {markdown} reads those")));
    }
    let host = Host::new(root, &files, base.as_ref().map(|base| base.url.clone()));
    let mut gathered = Gathered::read(draft, &host, settings)?;

    let draft = &mut gathered.draft;
    let start = add_start(draft, &host, root, options.home.as_deref());
    let listed = settings.listed(|name| host.find(name).is_some())?;
    list_pages(draft, &host, &listed);
    let rules = Rules::read(root, &host.base, &mut draft.warnings)?;
    rewrites::route_all(&rules, &host, settings, &mut gathered, start)?;
    spare_hidden_files(&mut gathered.draft, root);
    let home = check_home(&gathered.draft, &files, start, options.home.as_deref())?;
    if options.indexable {
        robots::apply(root, &host, &mut gathered, home)?;
    }
    if let Some(notes) = &host.notes {
        gathered
            .frames
            .extend(notes.surroundings().map(|note| (home, note)));
    }
    let ends = gathered.draft.follow_redirects();
    if options.input_format.is_none() {
        unseen::require_no_code(&gathered, &files, &ends, home)?;
    }

    let Gathered {
        mut draft,
        frames,
        lookalikes,
        ..
    } = gathered;
    let framed = frames::join(&mut draft, &ends, &frames, home)?;
    let pages = draft.pages();
    let lookalikes = unseen::between_pages(lookalikes, &draft, &ends, &pages);
    let base_url = base.as_ref().map(|base| &base.url);
    let mut site = finish::site(draft, &ends, home, base_url, settings, files.dialect.format)?;
    let number = |address| pages.partition_point(|&page| page < address) as u32;
    for (outer, inner) in framed {
        site.framed.push((number(outer), number(inner)));
    }
    site.moves = rules.into_moves();
    unseen::weigh_lookalikes(&mut site, lookalikes, base.as_ref())?;
    Ok(site)
}

/// Whether reading the site under `root` reads a given file, which `is_it` recognises by any of its
/// paths. A report that we wrote does not count, since it is no page.
pub fn folder_reads(root: &Path, is_it: impl Fn(&Path) -> bool) -> Result<bool> {
    let mut about_site = [rules::FILE, robots::FILE]
        .into_iter()
        .chain(base::SITEMAPS);
    if about_site.any(|name| is_it(&root.join(name))) {
        return Ok(true);
    }
    let is_read = |file: &&walk::Entry| {
        files::is_note(file) || FileKind::of(&file.on_disk) != FileKind::Other
    };
    let contents = walk::contents(root)?;
    let found = contents
        .files
        .iter()
        .filter(is_read)
        .find(|file| is_it(&file.on_disk));
    Ok(found.is_some_and(|file| !file_kind::is_report(&file.on_disk)))
}

/// A draft in which each page's address is its number among the `files`.
fn draft_of_pages(files: &Files) -> Result<Draft> {
    if files.pages.is_empty() {
        let extension = if files.are_notes() { ".md" } else { ".html" };
        return Err(Error::new(format!(
            "this folder holds no {extension} file; name the folder that the site is built into, \
             or one of Markdown"
        )));
    }
    let mut draft = Draft {
        shows_failures: true,
        ..Draft::default()
    };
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
    if let (None, Some(notes)) = (name, &host.notes) {
        return notes.home().or_else(|| host.find("./"));
    }
    let name = name.unwrap_or("./");
    host.find(name)
        // A shell's completion puts the folder's own path in front of the name.
        .or_else(|| host.find(path_below(root, name)?))
        .or_else(|| links::address_of(draft, host.resolve_from_top(name)))
}

/// Hidden files are not listed, but a link to one that is there is not broken.
fn spare_hidden_files(draft: &mut Draft, root: &Path) {
    for (path, status) in draft.names.strings().iter().zip(&mut draft.statuses) {
        let is_hidden = || path.split('/').any(|part| part.starts_with('.'));
        let is_inside = || !path.starts_with('/') && !path.contains("..");
        if *status == UrlStatus::Failed && is_hidden() && is_inside() && root.join(path).exists() {
            *status = UrlStatus::Nothing;
        }
    }
}

/// The `start`, if it is a page or redirects within the folder.
fn check_home(draft: &Draft, files: &Files, start: Option<u32>, name: Option<&str>) -> Result<u32> {
    let Some(page) = start.filter(|&start| draft.status(start) != UrlStatus::Failed) else {
        let pages = draft.pages().into_iter().map(|page| draft.name(page));
        let error = match name {
            Some(name) => home::unknown(draft, name, pages),
            None if files.are_notes() => home::missing(
                draft,
                "there is no README, index, Home or SUMMARY to be home",
            ),
            None => home::missing(draft, "there is no index.html to be home"),
        };
        if files.unread_notes > 0 {
            let markdown = INPUT_FORMAT.to(InputFormat::Markdown);
            return Err(error.and(&format!("; for the folder's Markdown, pass {markdown}")));
        }
        return Err(error);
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

/// Adds the addresses that the user listed. One without a file or a rule is no page.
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
