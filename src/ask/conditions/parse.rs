//! Conditions as they are written.

use crate::named::WHERE;
use crate::named::words::trim;

/// The longer come first, so that `<=` is not taken for `<`.
const SIGNS: [(&str, Sign); 7] = [
    ("==", Sign::Equal),
    ("!=", Sign::Unequal),
    ("<=", Sign::AtMost),
    (">=", Sign::AtLeast),
    ("=", Sign::Equal),
    ("<", Sign::Less),
    (">", Sign::Greater),
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sign {
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
}

pub struct Condition<'a> {
    pub title: &'a str,
    pub sign: Sign,
    pub value: &'a str,
    /// A value in quotes that must be equal or not is text, whatever it looks like.
    pub is_quoted: bool,
}

impl Sign {
    pub fn is_for_texts(self) -> bool {
        matches!(self, Self::Equal | Self::Unequal)
    }
}

/// `None` if the `text` is malformed. A part without a sign continues the value before it, as in
/// `country=Korea, South`.
pub fn parse(text: &str) -> Option<Vec<Condition<'_>>> {
    let mut rest = text.strip_prefix(WHERE)?;
    let mut conditions = Vec::new();
    loop {
        let (start, width, sign) = first_sign(rest)?;
        let after = &rest[start + width..];
        let comma = after.match_indices(',').map(|(at, _)| at).find(|&at| {
            let next = after[at + 1..].split(',').next();
            next.and_then(first_sign).is_some()
        });
        let title = trim(&rest[..start]);
        let written = trim(&after[..comma.unwrap_or(after.len())]);
        let value = unquoted(written);
        if title.is_empty() || value.is_empty() || written.starts_with(['<', '>', '=']) {
            return None;
        }
        conditions.push(Condition {
            title,
            sign,
            value,
            is_quoted: value != written,
        });
        match comma {
            Some(at) => rest = &after[at + 1..],
            None => return Some(conditions),
        }
    }
}

/// Where the first sign of a `text` starts, its width, and the sign.
fn first_sign(text: &str) -> Option<(usize, usize, Sign)> {
    text.char_indices().find_map(|(at, _)| {
        let (spelled, sign) = SIGNS
            .iter()
            .find(|(sign, _)| text[at..].starts_with(sign))?;
        Some((at, spelled.len(), *sign))
    })
}

fn unquoted(value: &str) -> &str {
    let within = |mark| value.strip_prefix(mark)?.strip_suffix(mark);
    within('"').or(within('\'')).unwrap_or(value)
}
