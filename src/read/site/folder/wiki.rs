//! Finds a file by the end of its path, anywhere in a folder and in any case, as a wiki link does.

use super::files::{Files, Served};
use crate::graph::Lists;
use crate::named::{Interner, Strings};
use crate::read::site::dialect::NOTES;

pub struct WikiNames {
    /// The [`key`] of each name that a file has.
    names: Interner,
    /// By name, the files that have it.
    holders: Lists,
    /// By name, what is served if only one file has it. That is the usual case, and spares two
    /// misses of the cache.
    only: Vec<Option<Served>>,
    /// By file.
    paths: Strings,
    served: Vec<Served>,
}

impl WikiNames {
    pub fn of(files: &Files) -> Self {
        let mut names = Interner::default();
        let mut named = Vec::new();
        let mut paths = Strings::default();
        let mut served = Vec::new();
        for (file, (path, kind)) in (0..).zip(files.all()) {
            named.push((names.intern(&key(last_part(path))), file));
            paths.push(path);
            served.push(kind);
        }
        let holders = Lists::grouped(names.strings().len(), named.into_iter());
        let only = holders.iter().map(|files| match files {
            [file] => Some(served[*file as usize]),
            _ => None,
        });
        Self {
            only: only.collect(),
            names,
            holders,
            paths,
            served,
        }
    }

    /// The file whose path ends in this `name`. Of several, that is the one with just this path,
    /// then one in the `folder` that the link is in, and then the highest.
    pub fn find(&self, folder: &str, name: &str) -> Option<Served> {
        let wanted = key(name.trim_start_matches('/'));
        let file = Some(last_part(&wanted)).filter(|file| !file.is_empty())?;
        let number = self.names.find(file)? as usize;
        if file.len() == wanted.len() && self.only[number].is_some() {
            return self.only[number];
        }
        let holders = &self.holders[number];
        let path_of = |file: u32| self.paths.get(file as usize);
        let ending = format!("/{wanted}");
        let fits = |&&file: &&u32| format!("/{}", key(path_of(file))).ends_with(&ending);
        let best = holders.iter().filter(fits).min_by_key(|&&file| {
            let path = path_of(file);
            let is_whole = key(path) == wanted;
            let is_beside = path
                .strip_prefix(folder)
                .is_some_and(|rest| key(rest) == wanted);
            let is_as_spelled = path.contains(name);
            (
                !is_whole,
                !is_beside,
                !is_as_spelled,
                path.matches('/').count(),
                path,
            )
        })?;
        Some(self.served[*best as usize])
    }
}

fn last_part(path: &str) -> &str {
    let slash = path.bytes().rposition(|byte| byte == b'/');
    &path[slash.map_or(0, |slash| slash + 1)..]
}

/// What all spellings of a note's path have in common. A wiki's files have hyphens for the spaces
/// in their titles.
fn key(path: &str) -> String {
    let folded = NOTES.stem(path).unwrap_or(path).to_lowercase();
    if folded.contains(' ') {
        folded.replace(' ', "-")
    } else {
        folded
    }
}
