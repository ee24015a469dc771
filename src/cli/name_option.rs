//! Options whose value is NAMES: `a,b,c`, or `@file` with a name a line.

use super::failure::Failure;
use super::job::Job;
use crate::named::words::trim;
use crate::named::{Names, Unknown};
use crate::read::plan::NameList;
use std::path::Path;

/// The values of one such option, with its files read.
pub struct NameOption {
    flag: &'static str,
    typed: Vec<String>,
    files: Vec<(String, NameList)>,
}

impl NameOption {
    pub fn read(flag: &'static str, values: &[String], job: &Job<'_>) -> Result<Self, Failure> {
        let mut option = Self {
            flag,
            typed: Vec::new(),
            files: Vec::new(),
        };
        for value in values {
            match value.strip_prefix('@') {
                Some(path) => option.files.push((
                    path.into(),
                    job.read_beside(Path::new(path), NameList::read)?,
                )),
                None => option.typed.push(value.clone()),
            }
        }
        Ok(option)
    }

    /// The nodes named, ascending. A value that is a name as it stands is not split at its commas.
    pub fn nodes(&self, names: &Names) -> Result<Vec<u32>, Failure> {
        let mut nodes = Vec::new();
        for value in &self.typed {
            if let Some(node) = value
                .contains(',')
                .then(|| names.find(trim(value)).ok())
                .flatten()
            {
                nodes.push(node);
                continue;
            }
            for name in value.split(',').map(trim).filter(|name| !name.is_empty()) {
                let unknown = |Unknown(why)| {
                    let hint = if Path::new(name).is_file() {
                        format!("; to read that file, write @{name}")
                    } else {
                        String::new()
                    };
                    Failure::bad(format!("{}: {why}{hint}", self.flag))
                };
                nodes.push(names.find(name).map_err(unknown)?);
            }
        }
        for (path, list) in &self.files {
            nodes.extend(
                find_all(list, names)
                    .map_err(|why| Failure::bad(format!("{} @{path}: {why}", self.flag)))?,
            );
        }
        nodes.sort_unstable();
        nodes.dedup();
        Ok(nodes)
    }
}

/// The node for each name of the `list`, or the first that has none.
pub fn find_all(list: &NameList, names: &Names) -> Result<Vec<u32>, String> {
    let find = |(name, line)| {
        names
            .find(name)
            .map_err(|Unknown(why)| format!("line {line}: {why}"))
    };
    list.names.iter().zip(&list.lines).map(find).collect()
}
