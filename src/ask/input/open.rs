//! Hands an input to the readers.

use super::scope::Kind;
use super::{Content, Input};
use crate::ask::provenance::Provenance;
use crate::message::{Error, Result, Warning, setting};
use crate::named::{Hierarchy, Site};
use crate::read::list::List;
use crate::read::{self, Beside, Claims, Contest, Held, InputFormat, Metadata, Source, Uses};
use std::io::Cursor;
use std::mem::{replace, take};
use std::path::PathBuf;

/// The cases of an input, each read when it is asked for.
pub type Reader<T> = Box<dyn Iterator<Item = Result<T>> + Send>;

/// An input that is open, and whose format is known.
enum Opened {
    File(Source, InputFormat),
    Folder(PathBuf),
    Held(Held),
}

/// Metadata that is open, with its name and its own sheet.
struct OpenMetadata {
    table: Beside,
    file: String,
    sheet: Option<String>,
}

impl Input {
    /// Reads a list of pages. An index of sitemaps gives a list for each, with its file.
    pub(in crate::ask) fn read_pages(self, claims: &mut Claims) -> Result<Vec<(List, Provenance)>> {
        let mut lists = Vec::new();
        let mut parts = read::pages::Parts::default();
        let mut next = Some(self);
        while let Some(list) = next {
            let path = list.provenance.path().map(PathBuf::from);
            let mut warnings = Vec::new();
            let (pages, mut file) = list.read_with(|beside| {
                read::pages::read(beside, path.as_deref(), &mut parts, claims, &mut warnings)
            })?;
            for warning in warnings {
                file.warn(warning);
            }
            lists.push((pages, file));
            next = parts.take().map(Self::path);
        }
        if lists.iter().all(|(list, _)| list.is_empty()) {
            lists[0].1.warn(Warning::new("this file lists no page"));
        }
        Ok(lists)
    }

    /// Reads a file that a setting names.
    pub(in crate::ask) fn read_with<T>(
        self,
        reader: impl FnOnce(Beside) -> Result<T>,
    ) -> Result<(T, Provenance)> {
        let provenance = self.provenance;
        let opened = self.content.open(&provenance.file, self.encoding);
        let result = opened.and_then(|mut beside| {
            if let Beside::File(source) = &mut beside {
                source.takes_encoding = false;
            }
            reader(beside)
        });
        match result {
            Ok(read) => Ok((read, provenance)),
            Err(error) => Err(provenance.blame(error)),
        }
    }

    /// The trees, with the columns that a question `uses`. A judge's file is in the format of this
    /// `contest`.
    pub(in crate::ask) fn hierarchies(
        mut self,
        contest: Option<Contest>,
        uses: Uses,
    ) -> Result<Reader<Hierarchy>> {
        self.require_one_layout()?;
        let opened = self.open(contest, |input, source| {
            read::tree_format(source, input.format, &input.trees)
        })?;
        let metadata = self.open_metadata(opened.kind())?;
        let metadata_kind = metadata.as_ref().map(OpenMetadata::kind);
        self.require_for_trees(opened.kind(), metadata_kind, contest, &uses)?;

        let mut settings = take(&mut self.trees);
        settings.contest = contest;
        settings.uses = uses.clone();
        let id = self.metadata_id.as_deref();
        let metadata = metadata.map(|table| table.read(id, |table| table.for_trees(&mut settings)));
        let metadata = metadata.transpose()?;
        let weighs_teams = settings.team_weight.is_some();
        let trees: Reader<Hierarchy> = match opened {
            Opened::File(source, format) => read::hierarchies(source, format, &settings)?,
            Opened::Held(held) => Box::new(std::iter::once(held.hierarchy(settings))),
            Opened::Folder(_) => return Err(Error::new("this is a folder; name a file")),
        };
        Ok(Box::new(trees.map(move |tree| {
            let tree = match &metadata {
                Some(metadata) => metadata.join(tree?)?,
                None => tree?,
            };
            // A tree for any question may have a faulty column that its questions never use.
            if !uses.is_all() {
                tree.require(&uses.amounts)?;
            }
            if weighs_teams && tree.weights.is_none() {
                let weights = setting("weight_column");
                let why = format!("there are no weights; name their column with {weights}");
                return Err(Error::of_setting("team_weight", why));
            }
            Ok(tree)
        })))
    }

    pub(in crate::ask) fn site(mut self) -> Result<Site> {
        let opened = self.open(Some(Contest::ReachableWebsite), |input, source| {
            read::site_format(source, input.format, &input.site)
        })?;
        let metadata = self.open_metadata(opened.kind())?;
        self.require_for_site(opened.kind(), metadata.as_ref().map(OpenMetadata::kind))?;
        let id = self.metadata_id.as_deref();
        let metadata = metadata.map(|table| table.read(id, |table| table.for_site(&self.trees)));
        let metadata = metadata.transpose()?;
        let mut site = match opened {
            Opened::File(source, format) => read::site(source, format, &self.site),
            Opened::Folder(folder) => read::folder(&folder, &self.site),
            Opened::Held(held) => held.site(self.site),
        }?;
        if let Some(metadata) = metadata {
            metadata.join(&mut site)?;
        }
        Ok(site)
    }

    /// Takes the content out. A file is in the `format` found or, if the input is strict, has been
    /// held to the statement of this `contest`.
    fn open(
        &mut self,
        contest: Option<Contest>,
        format: impl FnOnce(&Self, &Source) -> Result<InputFormat>,
    ) -> Result<Opened> {
        let name = &self.provenance.file;
        let not_strict =
            || Error::of_setting("strict", "it is for a judge's file that a question reads");
        let source = match replace(&mut self.content, Content::Path(PathBuf::new())) {
            Content::Held(_) if self.is_strict => return Err(not_strict()),
            Content::Held(held) => return Ok(Opened::Held(held)),
            Content::Path(path) if path.is_dir() && self.is_strict => return Err(not_strict()),
            Content::Path(path) if path.is_dir() => return Ok(Opened::Folder(path)),
            content => content.open(name, self.encoding)?.into_file()?,
        };
        if !self.is_strict {
            let format = format(self, &source)?;
            return Ok(Opened::File(source, format));
        }
        let is_judges = self
            .format
            .is_none_or(|format| format == InputFormat::Judge);
        let contest = contest.filter(|_| is_judges).ok_or_else(not_strict)?;
        let valid = Cursor::new(read::validated(source, contest)?);
        let source = Source::new(Box::new(valid), name, None)?;
        Ok(Opened::File(source, InputFormat::Judge))
    }

    /// Takes the metadata out. It has the input's encoding unless it has its own, and likewise the
    /// sheet if an input of this `kind` has none.
    fn open_metadata(&mut self, kind: Kind) -> Result<Option<OpenMetadata>> {
        let Some(table) = self.metadata.take() else {
            let why = format!(
                "it names a column of {}, which is not given",
                setting("metadata")
            );
            return match self.metadata_id {
                Some(_) => Err(Error::of_setting("metadata_id", why)),
                None => Ok(None),
            };
        };
        let file = match table.content {
            Content::Held(_) => "the metadata".into(),
            _ => table.provenance.file,
        };
        let sheet = self.trees.sheet.clone().filter(|_| !kind.is_workbook());
        let opened = table.content.open(&file, table.encoding.or(self.encoding));
        Ok(Some(OpenMetadata {
            table: opened.map_err(|error| error.within(&file, None))?,
            sheet: table.trees.sheet.or(sheet),
            file,
        }))
    }
}

impl Opened {
    fn kind(&self) -> Kind {
        match self {
            Self::File(_, format) => Kind::File(*format),
            Self::Folder(_) => Kind::Folder,
            Self::Held(Held::Columns(_)) => Kind::Columns,
            Self::Held(Held::Network(_)) => Kind::Network,
            Self::Held(Held::Numbers(_)) => Kind::Numbers,
        }
    }
}

impl OpenMetadata {
    fn kind(&self) -> Kind {
        match &self.table {
            Beside::File(source) if source.is_zip() => Kind::File(InputFormat::Xlsx),
            Beside::File(_) => Kind::File(InputFormat::Table),
            Beside::Columns(_) => Kind::Columns,
        }
    }

    /// What `keep` makes of it. Its names are in the column `id`, if that is given.
    fn read<T>(self, id: Option<&str>, keep: impl FnOnce(Metadata) -> Result<T>) -> Result<T> {
        let table = Metadata::open(self.table, &self.file, self.sheet.as_deref(), id);
        table
            .and_then(keep)
            .map_err(|error| error.within(&self.file, None))
    }
}
