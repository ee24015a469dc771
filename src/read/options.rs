//! How the values of options that name files, or a site's address, are read.

use super::allowance::TextCost;
use super::open::FileOrColumns;
use super::window::Window;
use super::{baseline, list, pages, site};
use crate::message::{Result, Warning};
use crate::named::Provenance;
use crate::options::files::{Baseline, Content, File, ModelFile, PageLists, Selected, Selection};
use crate::options::value::{Parse, Slot};
use crate::options::{Input, Kind, Opt, Value};
use std::path::PathBuf;
use url::Url;

impl File {
    /// What a `reader` makes of it, and where that came from.
    pub(crate) fn read_with<T>(
        self,
        reader: impl FnOnce(FileOrColumns) -> Result<T>,
    ) -> Result<(T, Provenance)> {
        let provenance = self.provenance;
        let opened = FileOrColumns::open(self.content, &provenance.file, self.encoding);
        let result = opened.and_then(|mut content| {
            if let FileOrColumns::File(source) = &mut content {
                source.takes_encoding = false;
            }
            reader(content)
        });
        match result {
            Ok(read) => Ok((read, provenance)),
            Err(error) => Err(provenance.blame(error)),
        }
    }
}

impl Selection {
    /// Reads names as the command takes them: `a,b,c`, or `@file` with a name a line.
    pub fn parse(text: &str) -> Result<Self> {
        match text.strip_prefix('@') {
            Some(path) => Self::read(Input::path(path)),
            None => Ok(Self(Selected::typed(text))),
        }
    }

    /// Reads a name a line, a column of a table, or an array in JSON.
    pub fn read(input: Input) -> Result<Self> {
        Self::of_file(input.into())
    }

    fn of_file(file: File) -> Result<Self> {
        let (list, provenance) = file.read_with(list::read)?;
        Ok(Self(Selected::File(list.into(), provenance)))
    }
}

impl Parse for Selection {
    const KIND: Kind = Kind::Names;

    fn parse(option: &Opt, value: Value) -> Result<Self> {
        match value {
            Value::Names(names) => Ok(names),
            Value::List(names) => Ok(names.into()),
            Value::Text(text) => Self::parse(&text),
            Value::Mask(mask) => Ok(Self(Selected::Mask(mask.into()))),
            other => Self::of_file(other.file(option)?),
        }
    }

    fn file(&self) -> Option<&Provenance> {
        match &self.0 {
            Selected::File(_, provenance) => Some(provenance),
            _ => None,
        }
    }

    fn is_mask(&self) -> bool {
        matches!(self.0, Selected::Mask(_))
    }
}

impl Slot for PageLists {
    const KIND: Kind = Kind::Pages;
    const REPEATS: bool = true;

    fn put(&mut self, option: &Opt, value: Value) -> Result<()> {
        let first = self.lists.len();
        let mut parts = pages::SitemapQueue::default();
        let mut next = Some(value.file(option)?);
        while let Some(file) = next {
            let path: Option<PathBuf> = match &file.content {
                Content::Path(path) => Some(path.clone()),
                _ => None,
            };
            let mut warnings = Vec::new();
            let (list, mut provenance) = file.read_with(|content| {
                let claims = &mut self.claims;
                pages::read(content, path.as_deref(), &mut parts, claims, &mut warnings)
            })?;
            for warning in warnings {
                provenance.warn(warning);
            }
            self.lists.push((list.into(), provenance));
            next = parts.take().map(|path| Input::path(path).into());
        }
        if self.lists[first..].iter().all(|(list, _)| list.is_empty()) {
            self.lists[first]
                .1
                .warn(Warning::new("this file lists no page"));
        }
        Ok(())
    }

    fn is_given(&self) -> bool {
        !self.lists.is_empty()
    }

    fn files(&self) -> impl Iterator<Item = &Provenance> {
        self.lists.iter().map(|(_, file)| file)
    }
}

impl Parse for Baseline {
    const KIND: Kind = Kind::File;

    fn parse(option: &Opt, value: Value) -> Result<Self> {
        let table = value.file(option)?;
        let name = table.provenance.file.clone();
        let (faults, file) = table.read_with(|input| baseline::read(input, &name))?;
        let faults = faults.into();
        Ok(Self { faults, file })
    }

    fn file(&self) -> Option<&Provenance> {
        Some(&self.file)
    }
}

impl Parse for ModelFile {
    const KIND: Kind = Kind::File;

    fn parse(option: &Opt, value: Value) -> Result<Self> {
        let read = |content: FileOrColumns| {
            Ok(Window::whole(content.into_file()?, &TextCost::XML)?.into())
        };
        let (text, file) = value.file(option)?.read_with(read)?;
        Ok(Self { text, file })
    }

    fn file(&self) -> Option<&Provenance> {
        Some(&self.file)
    }
}

impl Parse for Url {
    const KIND: Kind = Kind::Text;

    fn parse(option: &Opt, value: Value) -> Result<Self> {
        site::base_url(&value.text(option)?).map_err(|why| option.error(why))
    }
}
