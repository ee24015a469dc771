//! The files that a model brings in with `<xi:include>`.
//!
//! A model may come from anyone, so it can name only plain files on this machine, and nothing of a
//! file reaches a message unless that starts as a part of a model.

use super::document::Document;
use crate::message::Result;
use crate::named::Provenance;
use crate::named::words::quote;
use crate::options::INCLUDE;
use crate::read::allowance::TextCost;
use crate::read::window::Window;
use crate::read::{Source, xml};
use percent_encoding::percent_decode_str;
use std::collections::HashSet;
use std::path::{Path, PathBuf};
use url::Url;

/// A file may be included again, as a pattern for several components. Repeats of repeats grow
/// exponentially, so together they may add only so many bytes.
const MOST_REPEATED: usize = 16 << 20;
/// What a repeat counts at least, for opening its file.
const LEAST_REPEAT: usize = 1 << 10;

/// One reading of a file.
struct Visit {
    file: Provenance,
    /// The same for every spelling of the file's path.
    identity: Option<PathBuf>,
    /// The visit that has included it.
    from: Option<usize>,
}

#[derive(Default)]
pub struct Includes {
    visits: Vec<Visit>,
    seen: HashSet<PathBuf>,
    repeated_bytes: usize,
    /// Each file that was included, once.
    pub files: Vec<Provenance>,
}

impl Includes {
    /// Starts on a `file` that the user has named, and returns the number of that visit.
    pub fn start(&mut self, file: Provenance) -> usize {
        let path = file.on_disk.as_ref();
        let identity = path.and_then(|path| Path::new(path).canonicalize().ok());
        self.visits.push(Visit {
            file,
            identity,
            from: None,
        });
        self.visits.len() - 1
    }

    /// Reads what the element `at` includes in the visit `from`. Returns the new visit, and the
    /// elements that take that one's place.
    pub fn follow(
        &mut self,
        document: &mut Document,
        at: usize,
        from: usize,
    ) -> Result<(usize, Vec<usize>)> {
        let href = local_path(document, at)?;
        let steps = steps(document, at)?;
        let fault = |why: &str| document.fault(at, &format!("of {} {why}", quote(&href)));
        let Some((path, file)) = beside(&self.visits[from].file, &href) else {
            return Err(fault(&format!(
                "is not followed, since this model is in no folder; name the model's file, or \
                 remove this and pass the other to {INCLUDE}"
            )));
        };
        // A pipe, a device or a file that the kernel makes up has no size, and might never end.
        let is_plain =
            |path: &PathBuf| path.metadata().is_ok_and(|it| it.is_file() && it.len() > 0);
        let Some(identity) = path.canonicalize().ok().filter(is_plain) else {
            return Err(fault(
                "finds no file with content; write its path from the folder of this one",
            ));
        };
        let is_repeat = !self.seen.insert(identity.clone());
        if self.is_open(from, &identity) {
            return Err(fault(
                "leads back to a file that includes it, which is a cycle; remove it",
            ));
        }
        let Some(text) = model_text(&path).map_err(|error| file.blame(error))? else {
            return Err(fault(
                "finds no part of an Open-PSA model; name a file that is one",
            ));
        };
        if is_repeat {
            self.repeated_bytes += text.len().max(LEAST_REPEAT);
        } else {
            self.files.push(file.clone());
        }
        if self.repeated_bytes > MOST_REPEATED {
            return Err(fault(
                "passes the limit of 16 MiB on files that are included again",
            ));
        }
        let outermost = document.add(&text, Some(&file.file))?;
        let chosen = select(document, outermost, &steps);
        if chosen.is_empty() {
            return Err(document.fault(at, "has an xpointer that finds nothing; correct it"));
        }
        self.visits.push(Visit {
            file,
            identity: Some(identity),
            from: Some(from),
        });
        Ok((self.visits.len() - 1, chosen))
    }

    /// Whether this `visit`, or one that led to it, is of the file with this `identity`.
    fn is_open(&self, visit: usize, identity: &Path) -> bool {
        let mut chain = std::iter::successors(Some(visit), |&visit| self.visits[visit].from);
        chain.any(|visit| self.visits[visit].identity.as_deref() == Some(identity))
    }
}

/// The path that the element `at` gives.
fn local_path(document: &Document, at: usize) -> Result<String> {
    let attribute = |name| document.attribute(at, name);
    let Some(href) = attribute("href").filter(|href| !href.is_empty()) else {
        return Err(document.fault(at, "has no href; give it the path of a file"));
    };
    if attribute("parse").is_some_and(|parse| parse != "xml") || attribute("xml:base").is_some() {
        return Err(document.fault(at, "takes neither parse=\"text\" nor xml:base; remove that"));
    }
    let path = percent_decode_str(href).decode_utf8_lossy();
    // A scheme of one letter is a drive, and two slashes start the name of a host.
    let has_scheme = Url::parse(href).is_ok_and(|url| url.scheme().len() > 1);
    if has_scheme || matches!(path.as_bytes(), [b'/' | b'\\', b'/' | b'\\', ..]) {
        let why = "names an address, and nothing is fetched; save the file, and write its path";
        return Err(document.fault(at, why));
    }
    Ok(path.into_owned())
}

/// The tags that lead to what the element `at` includes, from the outermost on. `*` is any tag.
fn steps(document: &Document, at: usize) -> Result<Vec<String>> {
    let pointer = match document.attribute(at, "xpointer") {
        None | Some("element(/1)") => return Ok(vec!["*".into()]),
        Some(pointer) => pointer,
    };
    let is_plain = |letter: char| letter.is_ascii_alphabetic() || "-/*".contains(letter);
    let path = pointer
        .strip_prefix("xpointer(/")
        .and_then(|rest| rest.strip_suffix(')'));
    match path.filter(|path| path.chars().all(is_plain) && !path.split('/').any(str::is_empty)) {
        Some(path) => Ok(path.split('/').map(String::from).collect()),
        None => Err(document.fault(
            at,
            "has an xpointer that is not read; write a path of tags, as in xpointer(/opsa-mef/*)",
        )),
    }
}

fn select(document: &Document, outermost: usize, steps: &[String]) -> Vec<usize> {
    let mut chosen = vec![outermost];
    for (depth, step) in steps.iter().enumerate() {
        if depth > 0 {
            chosen = chosen.iter().flat_map(|&at| document.content(at)).collect();
        }
        chosen.retain(|&at| step == "*" || document.tag(at) == step);
    }
    chosen
}

/// The file at `href` from the folder of an `including` one, if that is on disk.
fn beside(including: &Provenance, href: &str) -> Option<(PathBuf, Provenance)> {
    let path = Path::new(including.on_disk.as_ref()?).with_file_name(href);
    let name = Path::new(&including.file).with_file_name(href);
    let file = Provenance {
        file: name.display().to_string(),
        ..Provenance::of_path(&path)
    };
    Some((path, file))
}

/// The text at `path`, unless its first element shows that it is no part of a model.
fn model_text(path: &Path) -> Result<Option<String>> {
    let source = Source::open(path, None)?;
    let is_of_model =
        |tag: String| matches!(&*tag, "opsa-mef" | "model-data") || tag.starts_with("define-");
    if !xml::first_tag(&String::from_utf8_lossy(source.head())).is_some_and(is_of_model) {
        return Ok(None);
    }
    Window::whole(source, &TextCost::XML).map(Some)
}
