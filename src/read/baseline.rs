//! The faults that a site had: as they were saved, one a line, or as a table of its pages.

use super::allowance::TextCost;
use super::metadata::Metadata;
use super::open::FileOrColumns;
use super::window::Window;
use crate::message::{Place, Result};
use crate::named::filled_lines;
use crate::named::words::{quote, trim};
use crate::options::files::FormerFault;
use crate::options::{Fault, SAVE_BASELINE};

/// Each fault with the name of its page. Messages call the `input` by this `name`.
pub fn read(input: FileOrColumns, name: &str) -> Result<Vec<(String, FormerFault)>> {
    match input {
        FileOrColumns::File(source) if has_faults(&String::from_utf8_lossy(source.head())) => {
            let text = Window::whole(source, &TextCost::LIST)?;
            entries(&text)
                .map(|(entry, line)| fault(entry, line))
                .collect()
        }
        table => Metadata::open(table, name, None, None)?.into_faults(),
    }
}

/// Whether a file that starts so is a list of faults, which may be empty.
fn has_faults(start: &str) -> bool {
    let first = entries(start).next();
    // A table's first title may be "broken".
    let is_fault = |(entry, _): (&str, u64)| {
        split(entry).is_some() && !entry.split('\t').any(|cell| cell == "depth")
    };
    start.starts_with("# rootward") || first.is_none_or(is_fault)
}

fn entries(text: &str) -> impl Iterator<Item = (&str, u64)> {
    filled_lines(text).filter(|(entry, _)| !entry.starts_with('#'))
}

/// The kind of fault that an `entry` starts with, and the rest.
fn split(entry: &str) -> Option<(Fault, &str)> {
    let (kind, rest) = entry.split_once(char::is_whitespace)?;
    Some((trim(kind).parse().ok()?, trim(rest)))
}

fn fault(entry: &str, line: u64) -> Result<(String, FormerFault)> {
    let fault = split(entry).and_then(|(kind, rest)| match kind {
        Fault::Unreachable => Some((rest, FormerFault::Unreachable)),
        Fault::Deep => Some((rest, FormerFault::Deep(None))),
        Fault::Broken => {
            // An editor may have put spaces for the tab.
            let (page, target) = rest.split_once('\t').or(rest.split_once(' '))?;
            Some((trim(page), FormerFault::Broken(trim(target).into())))
        }
    });
    let (page, fault) = fault.ok_or_else(|| {
        Place::line(line).error(format!(
            "{} is no fault; write unreachable, deep or broken, then the page and any target, or \
             save the file again with {SAVE_BASELINE}",
            quote(entry)
        ))
    })?;
    Ok((page.into(), fault))
}
