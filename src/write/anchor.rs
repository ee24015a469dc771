//! A page's name in a cell of a listing, which a report shows as a link to the page.
//!
//! The address and the name stand between marks. Those are control characters, which users' text
//! cannot bring into a cell: it has them escaped.

use super::picture::escaped;
use crate::named::words::printable;
use std::borrow::Cow;

const OPEN: char = '\u{1}';
const NAME: char = '\u{2}';
const CLOSE: char = '\u{3}';

/// A printable `name` that leads to this `address`.
pub fn anchor(name: &str, address: &str) -> String {
    format!("{OPEN}{}{NAME}{name}{CLOSE}", printable(address))
}

/// The `cell` with its names alone.
pub fn plain(cell: &str) -> Cow<'_, str> {
    if !cell.contains(OPEN) {
        return cell.into();
    }
    convert(cell, str::to_owned, |_, name| name.into()).into()
}

/// The `cell` as HTML.
pub fn markup(cell: &str) -> String {
    convert(cell, escaped, |address, name| {
        format!("<a href=\"{}\">{}</a>", escaped(address), escaped(name))
    })
}

fn convert(mut cell: &str, text: fn(&str) -> String, link: fn(&str, &str) -> String) -> String {
    let mut converted = String::new();
    while let Some((before, rest)) = cell.split_once(OPEN)
        && let Some((address, rest)) = rest.split_once(NAME)
        && let Some((name, after)) = rest.split_once(CLOSE)
    {
        converted += &text(before);
        converted += &link(address, name);
        cell = after;
    }
    converted + &text(cell)
}
