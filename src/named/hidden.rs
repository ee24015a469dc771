//! Which pages a site does not want found, by what is said of them and by their names.

use super::words::path_of;
use super::{Site, Unlisted};
use crate::machine::threads;
use std::ops::Range;

/// The starts of the file names by which search engines check who owns a site. A key follows.
const STUBS: [&str; 6] = [
    "google",
    "yandex_",
    "baidu_verify_",
    "naver",
    "pinterest-",
    "bytedance_verify_",
];
/// The statuses after which hosts name their error pages.
const ERRORS: [&str; 9] = [
    "401", "403", "404", "410", "500", "502", "503", "504", "50x",
];
/// Numbers that no error page has. Beside a page called so, `404` is one of a series.
const NO_ERRORS: [&str; 2] = ["301", "399"];
/// The folders that hold the numbered pages of a listing.
const PAGE_FOLDERS: [&str; 3] = ["page/", "seite/", "pagina/"];
/// The keys of a query that do the same.
const PAGE_KEYS: [&str; 2] = ["page=", "paged="];

impl Site {
    /// Why the page need not be reached. Home always must be.
    pub fn unlisted(&self, page: u32) -> Option<Unlisted> {
        if page == self.home {
            return None;
        }
        let all = (page, Unlisted::Disallowed)..=(page, Unlisted::Duplicate);
        let marks = self.marks.range(all).map(|&(_, why)| why);
        let telling = marks.filter(|&why| why != Unlisted::NoIndex || !self.is_staging());
        telling.chain(self.unlisted_by_name(page)).min()
    }

    /// Every page that need not be reached, with the reason.
    pub fn all_unlisted(&self) -> Vec<(u32, Unlisted)> {
        // A judge's pages are many, and have only numbers.
        if !self.names.are_pages() && self.marks.is_empty() {
            return Vec::new();
        }
        let among = |pages: Range<usize>| -> Vec<_> {
            let with_reason = |page| Some((page, self.unlisted(page)?));
            (pages.start as u32..pages.end as u32)
                .filter_map(with_reason)
                .collect()
        };
        threads::map(threads::shares(self.links.page_count()), among).concat()
    }

    /// Whether home is `noindex`. Then the whole build is, and that says nothing of any page.
    pub fn is_staging(&self) -> bool {
        self.marks.contains(&(self.home, Unlisted::NoIndex))
    }

    /// The path of a numbered page of a listing, with an N for its number.
    pub fn listing(&self, page: u32) -> Option<String> {
        let name = self.names.raw(page);
        let number = self.listing_number(&name)?;
        let name = renamed(&name, number, "N");
        Some(path_of(name.strip_suffix("index.html").unwrap_or(&name)).into())
    }

    fn unlisted_by_name(&self, page: u32) -> Option<Unlisted> {
        let name = self.names.raw(page);
        if self.listing_number(&name).is_some() {
            Some(Unlisted::Listing)
        } else if self.is_error_page(&name) {
            Some(Unlisted::ErrorPage)
        } else {
            is_ownership_stub(&name).then_some(Unlisted::OwnershipStub)
        }
    }

    /// Where the number is in `/page/7/`, `/page7/` or `?page=7`.
    fn listing_number(&self, name: &str) -> Option<Range<usize>> {
        let (path, query) = name.split_once('?').unwrap_or((name, ""));
        let stem = stem(path);
        let before = stem.trim_end_matches(|letter: char| letter.is_ascii_digit());
        let number = before.len()..stem.len();
        let follows = |word: &str| {
            let above = before.strip_suffix(word).filter(|_| !number.is_empty());
            above.is_some_and(|above| above.is_empty() || above.ends_with('/'))
        };
        // Jekyll counts from `page2/`. With a `page1/`, these are just what the pages are called.
        let is_jekylls = || {
            follows("page")
                && path[stem.len()..].starts_with('/')
                && !self.names.has(&renamed(name, number.clone(), "1"))
        };
        if PAGE_FOLDERS.into_iter().any(follows) || is_jekylls() {
            return Some(number);
        }
        let in_query = number_in_query(query)?;
        let start = path.len() + 1;
        Some(start + in_query.start..start + in_query.end)
    }

    /// `404.html` in any folder, and the like of `404/` or `500.html` at the top of the site or of
    /// a language.
    fn is_error_page(&self, name: &str) -> bool {
        let stem = name.strip_suffix(".md").unwrap_or(stem(name));
        let Some(above) = ERRORS.iter().find_map(|code| stem.strip_suffix(code)) else {
            return false;
        };
        let code = above.len()..stem.len();
        let is_usual = &name[code.start..] == "404.html" || &name[code.start..] == "404.htm";
        let folder = path_of(above).trim_start_matches('/');
        let is_on_top = matches!(
            folder.as_bytes(),
            [] | [_, _, b'/'] | [_, _, b'-', _, _, b'/']
        );
        let has_twin = |number| self.names.has(&renamed(name, code.clone(), number));
        // A bare number is a plain name.
        name.len() > code.len()
            && (above.is_empty() || above.ends_with('/'))
            && (is_usual || is_on_top)
            && !NO_ERRORS.into_iter().any(has_twin)
    }
}

/// The `path` without an index, an extension or a last slash.
fn stem(path: &str) -> &str {
    let endings = ["/index.html", "/index.htm", ".html", ".htm", "/"];
    let stem = endings.iter().find_map(|end| path.strip_suffix(end));
    stem.unwrap_or(path)
}

fn renamed(name: &str, part: Range<usize>, other: &str) -> String {
    [&name[..part.start], other, &name[part.end..]].concat()
}

fn number_in_query(query: &str) -> Option<Range<usize>> {
    // A mirror adds the extension after the query.
    let query = query.strip_suffix(".html").unwrap_or(query);
    let mut end = 0;
    for pair in query.split('&') {
        end += pair.len();
        if let Some(value) = PAGE_KEYS.iter().find_map(|key| pair.strip_prefix(key))
            && value.parse::<u32>().is_ok()
        {
            return Some(end - value.len()..end);
        }
        end += 1;
    }
    None
}

fn is_ownership_stub(name: &str) -> bool {
    let Some(stem) = name.strip_suffix(".html").or(name.strip_suffix(".htm")) else {
        return false;
    };
    let file = stem.rsplit('/').next().unwrap_or(stem);
    let Some(key) = STUBS.iter().find_map(|start| file.strip_prefix(start)) else {
        return false;
    };
    let key = key.strip_prefix("code-").unwrap_or(key);
    key.len() >= 5
        && key.contains(|letter: char| letter.is_ascii_digit())
        && key.chars().all(|letter| letter.is_ascii_hexdigit())
}
