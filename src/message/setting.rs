//! Options that a message names, which each front end spells in its own way.
//!
//! A message is built as plain text in which an option stands between marks, and is spelled when it
//! is shown. The marks are control characters, which users' text cannot bring into a message: it is
//! quoted with those escaped.

use std::fmt::Display;

const OPEN: char = '\u{1c}';
const VALUE: char = '\u{1d}';
const CLOSE: char = '\u{1e}';

/// An option that a message names, perhaps with the value to give it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Setting<'a> {
    /// The name of the method that sets it, such as `id_column`.
    pub name: &'a str,
    /// The value that the message advises, if it advises one.
    pub value: Option<&'a str>,
}

/// How a front end spells a [`Setting`] for its users: as a flag, say, or as a keyword.
pub type Spelling = fn(Setting<'_>) -> String;

impl<'a> Setting<'a> {
    /// The library's own spelling, as a method.
    pub(crate) fn as_method(setting: Setting<'_>) -> String {
        match setting.value {
            Some(value) => format!("`{}({value:?})`", setting.name),
            None => format!("`{}`", setting.name),
        }
    }

    /// The first option that a marked `text` names.
    pub(super) fn first_in(text: &'a str) -> Option<Self> {
        split(text).map(|(_, setting, _)| setting)
    }
}

/// An option's `name`, and perhaps a `value`, to stand in a message. Only `options::Opt` calls
/// this, so no message can name an option that does not exist.
pub(crate) fn marked(name: &str, value: Option<&dyn Display>) -> String {
    match value {
        Some(value) => format!("{OPEN}{name}{VALUE}{value}{CLOSE}"),
        None => format!("{OPEN}{name}{CLOSE}"),
    }
}

/// A marked `text` as it is shown.
pub(crate) fn spell(mut text: &str, spelling: Spelling) -> String {
    let mut spelled = String::new();
    while let Some((before, setting, after)) = split(text) {
        spelled += before;
        spelled += &spelling(setting);
        text = after;
    }
    spelled + text
}

/// The first option of a marked `text`, with what comes before and after it.
fn split(text: &str) -> Option<(&str, Setting<'_>, &str)> {
    let (before, rest) = text.split_once(OPEN)?;
    let (inside, after) = rest.split_once(CLOSE)?;
    let (name, value) = match inside.split_once(VALUE) {
        Some((name, value)) => (name, Some(value)),
        None => (inside, None),
    };
    Some((before, Setting { name, value }, after))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_setting_is_spelled_and_the_first_is_found() {
        let text = format!(
            "pass {} or {}.",
            marked("decimal_mark", Some(&"comma")),
            marked("sheet", None)
        );
        assert_eq!(
            spell(&text, Setting::as_method),
            "pass `decimal_mark(\"comma\")` or `sheet`."
        );
        assert_eq!(
            Setting::first_in(&text),
            Some(Setting {
                name: "decimal_mark",
                value: Some("comma")
            })
        );
    }
}
