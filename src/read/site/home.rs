//! The errors of a site that has no home, which suggest pages that might be.

use super::draft::Draft;
use crate::message::Error;
use crate::named::words::{self, quote};
use crate::options::HOME;
use std::cmp::Reverse;

/// Parts of the names that people give a home page.
const USUAL_NAMES: [&str; 5] = ["index", "home", "main", "default", "start"];
const MOST_CANDIDATES: usize = 5;

/// The error for a home whose `name` is none of the `known` ones.
pub fn unknown<'a>(draft: &Draft, name: &str, known: impl Iterator<Item = &'a str>) -> Error {
    let suggestion = words::suggest(name, known);
    let cause = format!("home, {}, is not a page{suggestion}", quote(name));
    missing(draft, &cause)
}

/// An error that gives the `cause`, and asks for a home.
pub fn missing(draft: &Draft, cause: &str) -> Error {
    let error = Error::new(format!(
        "{cause}; pass {HOME} with the page that visitors start from"
    ));
    let candidates = candidates(draft);
    if candidates.is_empty() {
        return error;
    }
    let names = words::list(candidates.into_iter().map(|page| draft.name(page)));
    error.and(&format!(", such as {names}"))
}

/// The pages that are likeliest to be home: near the top, named like it, and with many links.
fn candidates(draft: &Draft) -> Vec<u32> {
    let mut links = vec![0u32; draft.statuses.len()];
    for &(source, _) in &draft.links {
        links[source as usize] += 1;
    }
    let mut pages = draft.pages();
    pages.sort_by_cached_key(|&page| {
        let name = draft.name(page).trim_end_matches('/').to_lowercase();
        let depth = name.matches('/').count();
        let has_usual_name = USUAL_NAMES.iter().any(|word| name.contains(word));
        (depth, Reverse((has_usual_name, links[page as usize])))
    });
    pages.truncate(MOST_CANDIDATES);
    pages
}
