//! What stands above a picture or a report, which may be sent to anyone.

use crate::ask::instance::Instance;
use crate::ask::prepared::Prepared;
use crate::named::words::{origin_of, printable, shorten};
use crate::write::{Case, Heading, Summary};
use std::cmp::Reverse;
use std::path::Path;

/// The heading for a `summary`. The `proof` is the sentence that follows its headline.
pub fn of(prepared: &Prepared, case: Case<'_>, summary: &Summary, proof: &str) -> Heading {
    let mut sentences = Vec::from_iter(summary.lead.iter().map(String::as_str));
    if !summary.headline.is_empty() {
        sentences.extend([&summary.headline, proof]);
    }
    let (title, others) = sentences.split_first().unwrap_or((&"", &[]));
    let warnings = case.spelled_warnings().into_iter();
    let facts = summary.facts.iter();
    Heading {
        subject: printable(&shorten(&subject(prepared), 100)).into_owned(),
        title: title.to_string(),
        remark: others.join(" "),
        warnings: warnings.map(|it| without_folders(prepared, it)).collect(),
        facts: facts
            .map(|(topic, fact)| (*topic, without_folders(prepared, case.say(fact))))
            .collect(),
    }
}

/// The site's address if that is known, and otherwise the input's own name.
fn subject(prepared: &Prepared) -> String {
    if let Instance::Linking(linking) = &prepared.instance
        && let Some(home) = linking.site.url(linking.site.home)
    {
        let address = linking
            .site
            .base
            .as_deref()
            .filter(|it| home.starts_with(it));
        let address = address.unwrap_or(origin_of(&home));
        // What stands before an at sign is a password.
        let start = origin_of(address).rfind(['/', '@']).map_or(0, |at| at + 1);
        return address[start..].trim_end_matches('/').into();
    }
    let input = &prepared.label.input;
    let path = input.on_disk.as_ref().map(Path::new);
    // `..` has no name of its own.
    let real = path.and_then(|path| path.canonicalize().ok());
    let name = path.and_then(Path::file_name);
    let name = name.or(real.as_deref().and_then(Path::file_name));
    name.map_or(input.file.clone(), |name| name.to_string_lossy().into())
}

/// The `text` with each file that was read called by its own name.
fn without_folders(prepared: &Prepared, mut text: String) -> String {
    let mut paths = Vec::from_iter(prepared.files().map(|file| Path::new(&file.file)));
    paths.sort_by_key(|path| Reverse(path.as_os_str().len()));
    for path in paths {
        if let Some(name) = path.file_name() {
            let whole = path.to_string_lossy();
            let whole = printable(whole.trim_end_matches(['/', '\\']));
            text = text.replace(&*whole, &printable(&name.to_string_lossy()));
        }
    }
    text
}
