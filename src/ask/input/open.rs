//! Hands an input to the readers.

use super::{Content, Input};
use crate::ask::provenance::Provenance;
use crate::message::{Error, Result, Warning, setting};
use crate::named::{Hierarchy, Role, Site};
use crate::read::{self, Claims, Contest, Held, InputFormat, Log, Metadata, Source, Uses};
use std::io::Cursor;
use std::path::PathBuf;

/// The cases of an input, each read when it is asked for.
pub type Reader<T> = Box<dyn Iterator<Item = Result<T>> + Send>;

impl Input {
    /// Reads a list of pages, and gives the files that they came from.
    pub(in crate::ask) fn read_pages(
        self,
        claims: &mut Claims,
    ) -> Result<(Vec<String>, Vec<Provenance>)> {
        let mut pages = Vec::new();
        let mut files = Vec::new();
        let mut parts = read::pages::Parts::default();
        let mut next = Some(self);
        while let Some(list) = next {
            let path = list.provenance.path().map(PathBuf::from);
            let (listed, file) = list.read_with(|source| {
                read::pages::read(source, path.as_deref(), &mut parts, claims)
            })?;
            pages.extend(listed);
            files.push(file);
            next = parts.take().map(Self::path);
        }
        if pages.is_empty() {
            files[0].warn(Warning::new("this file lists no page"));
        }
        Ok((pages, files))
    }

    /// Reads a file that a setting names.
    pub(in crate::ask) fn read_with<T>(
        self,
        reader: impl FnOnce(Source) -> Result<T>,
    ) -> Result<(T, Provenance)> {
        let log = Log::default();
        let mut provenance = self.provenance;
        let result = self
            .content
            .open(&provenance.file, self.encoding, &log)
            .and_then(reader);
        provenance.hear(&log);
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
        log: &Log,
    ) -> Result<Reader<Hierarchy>> {
        let mut settings = std::mem::take(&mut self.trees);
        settings.contest = contest;
        self = self.validated(contest, log)?;
        settings.uses = uses;
        settings.require_one_layout()?;
        let metadata = self.read_metadata(log, |table| table.for_trees(&mut settings))?;
        let trees: Reader<Hierarchy> = match self.content {
            Content::Held(held) => Box::new(std::iter::once(held.hierarchy(settings))),
            content => {
                let source = content.open(&self.provenance.file, self.encoding, log)?;
                read::hierarchies(source, self.format, &settings)?
            }
        };
        Ok(match metadata {
            Some(metadata) => Box::new(trees.map(move |tree| metadata.join(tree?))),
            None => trees,
        })
    }

    pub(in crate::ask) fn site(mut self, log: &Log) -> Result<Site> {
        self = self.validated(Some(Contest::ReachableWebsite), log)?;
        let settings = std::mem::take(&mut self.trees);
        let metadata = self.read_metadata(log, |table| table.for_site(&settings))?;
        if metadata.is_none() && settings.wanted().name_of(Role::Weight).is_some() {
            return Err(needs_metadata("weight_column"));
        }
        let mut site = match self.content {
            Content::Held(held) => held.site(self.site),
            Content::Path(folder) if folder.is_dir() => read::folder(&folder, &self.site),
            content => {
                let source = content.open(&self.provenance.file, self.encoding, log)?;
                read::site(source, self.format, &self.site)
            }
        }?;
        if let Some(metadata) = metadata {
            metadata.join(&mut site)?;
        }
        Ok(site)
    }

    /// If it is strict, the input as the bytes that have been held to the `contest`'s statement.
    fn validated(mut self, contest: Option<Contest>, log: &Log) -> Result<Self> {
        if !self.is_strict {
            return Ok(self);
        }
        let is_file = match &self.content {
            Content::Held(_) => false,
            Content::Path(path) => !path.is_dir(),
            _ => true,
        };
        let is_judges = self
            .format
            .is_none_or(|format| format == InputFormat::Judge);
        let Some(contest) = contest.filter(|_| is_file && is_judges) else {
            let why = "it is for a judge's file that a question reads";
            return Err(Error::of_setting("strict", why));
        };
        let source = self
            .content
            .open(&self.provenance.file, self.encoding, log)?;
        self.content = Content::Stream(Box::new(Cursor::new(read::validated(source, contest)?)));
        self.format = Some(InputFormat::Judge);
        Ok(self)
    }

    /// What `keep` makes of the metadata, if there is any. Its warnings go to the input's `log`.
    fn read_metadata<T>(
        &mut self,
        log: &Log,
        keep: impl FnOnce(Metadata) -> Result<T>,
    ) -> Result<Option<T>> {
        let id = self.metadata_id.as_deref();
        let Some(table) = self.metadata.take() else {
            return id.map_or(Ok(None), |_| Err(needs_metadata("metadata_id")));
        };
        let file = table.provenance.file.clone();
        if let Content::Held(Held::Columns(columns)) = table.content {
            let kept = Metadata::of_columns(columns, "the metadata", id).and_then(keep);
            return kept
                .map(Some)
                .map_err(|error| error.within("the metadata", None));
        }
        let (kept, read) =
            table.read_with(|source| keep(Metadata::of_source(source, &file, id)?))?;
        for warning in read.warnings {
            log.warn(warning);
        }
        Ok(Some(kept))
    }
}

fn needs_metadata(name: &str) -> Error {
    let why = format!(
        "it names a column of {}, which is not given",
        setting("metadata")
    );
    Error::of_setting(name, why)
}
