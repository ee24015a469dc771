//! Hands an input and its metadata to the readers, once its options are known to apply.

use super::metadata::Metadata;
use super::open::FileOrColumns;
use super::settings::{TreeSettings, Uses};
use super::site::{self, HOW_TO_CRAWL, SiteSettings};
use super::source::Source;
use super::{Hierarchies, hierarchies, judge, site_format, tree_format};
use crate::message::{Error, Result};
use crate::named::words::is_whole_address;
use crate::named::{Graph, InMemory, Role, Site};
use crate::options::files::Content;
use crate::options::inputs::{InputKind, Inputs};
use crate::options::{
    INDEXABLE, INPUT_FORMAT, Input, InputFormat, InputOptions, Problem, TEAM_WEIGHT, Table,
    WEIGHT_COLUMN, scope,
};
use std::io::Cursor;
use std::iter::once;
use std::path::PathBuf;
use std::sync::Arc;

/// An input that is open, and whose format is known.
enum Opened {
    File(Source, InputFormat),
    Folder(PathBuf),
    InMemory(InMemory),
    Graph(Graph),
}

/// The trees of an `input`, with the columns that a question `uses`. A judge's file is in the
/// format of this `problem`.
pub fn trees(input: Input, problem: Option<Problem>, mut uses: Uses) -> Result<Hierarchies> {
    // Tips are weighed from an attribute, since only the question knows which need a weight.
    let mut columns = input.options.columns();
    let tip_weights = input.options.weight_column.clone();
    let tip_weights =
        tip_weights.filter(|title| title != "none" && problem != Some(Problem::Quorum));
    uses.attributes.extend(tip_weights.clone());
    if problem == Some(Problem::Prune) {
        columns.retain(|&(role, _)| role != Role::Weight);
    }
    let mut settings = TreeSettings {
        problem,
        uses: uses.clone(),
        columns,
        options: input.options.clone(),
        file: Some(input.provenance.clone()),
    };
    let opened = open(input, problem, |source| {
        tree_format(source, settings.options.input_format, &settings)
    })?;
    let has_columns = opened.inputs(None, false).has_references();
    let mut metadata = open_metadata(&opened, &settings.options, false)?
        .map(|(table, file)| {
            table
                .for_trees(&mut settings)
                .map_err(|error| error.within(&file, None))
        })
        .transpose()?;
    let weighs_teams = settings.options.team_weight.is_some();
    let trees: Hierarchies = match opened {
        Opened::File(source, format) => hierarchies(source, format, &settings)?,
        Opened::InMemory(data) => Box::new(once(data.hierarchy(settings))),
        Opened::Graph(Graph::Tree(tree)) => Box::new(once(Ok(Arc::unwrap_or_clone(tree)))),
        Opened::Graph(Graph::Site(_)) => return Err(Error::new("this is a site, and no tree")),
        Opened::Folder(_) => return Err(Error::new("this is a folder; name a file")),
    };
    Ok(Box::new(trees.map(move |tree| {
        let mut tree = tree?;
        if let Some(metadata) = &mut metadata {
            let has_columns = has_columns && tree.is_from_table;
            tree = metadata.join(tree, has_columns)?;
        }
        if tip_weights.is_some() {
            tree.tip_weights.clone_from(&tip_weights);
        }
        // A tree for any question may have a faulty column that its questions never use.
        if !uses.is_all {
            tree.require(|role| uses.amounts.contains(&role))?;
        }
        if weighs_teams && tree.weights.is_none() {
            let why = format!("there are no weights; name their column with {WEIGHT_COLUMN}");
            return Err(TEAM_WEIGHT.error(why));
        }
        Ok(tree)
    })))
}

pub fn site(input: Input) -> Result<Site> {
    let settings = SiteSettings::new(input.options.clone());
    let opened = open(input, Some(Problem::Reach), |source| {
        site_format(source, settings.options.input_format, &settings)
    })?;
    let metadata = open_metadata(&opened, &settings.options, true)?
        .map(|(table, file)| {
            table
                .for_site(&settings.options)
                .map_err(|error| error.within(&file, None))
        })
        .transpose()?;
    let is_indexable = settings.options.indexable;
    let mut site = match opened {
        Opened::File(source, format) => super::site(source, format, &settings)?,
        Opened::Folder(folder) => site::from_folder(&folder, &settings)?,
        Opened::InMemory(data) => data.site(settings)?,
        Opened::Graph(Graph::Site(site)) => Arc::unwrap_or_clone(site),
        Opened::Graph(Graph::Tree(_)) => return Err(Error::new("this is a tree, and no site")),
    };
    if let Some(metadata) = metadata {
        metadata.join(&mut site)?;
    }
    if is_indexable && site.is_staging() {
        let why = "home is noindex, as on a staging build, so no search engine would list the site";
        return Err(INDEXABLE.unused(why));
    }
    Ok(site)
}

/// A file is in the `format` found or, if the input is strict, has been held to the statement of
/// this `problem`.
fn open(
    input: Input,
    problem: Option<Problem>,
    format: impl FnOnce(&Source) -> Result<InputFormat>,
) -> Result<Opened> {
    let name = &input.provenance.file;
    let options = &input.options;
    let source = match input.content {
        Content::InMemory(data) => return Ok(Opened::InMemory(data)),
        Content::Graph(read) => return Ok(Opened::Graph(read.graph)),
        Content::Path(path) if path.is_dir() => {
            return match options.input_format {
                Some(format) if !is_of_folders(format) => Err(misfit(format, "a file", "a folder")),
                _ => Ok(Opened::Folder(path)),
            };
        }
        Content::Path(_) if problem == Some(Problem::Reach) && is_whole_address(name) => {
            let text = format!("this is a web address, and nothing is fetched; {HOW_TO_CRAWL}");
            return Err(Error::new(text));
        }
        content => FileOrColumns::open(content, name, options.encoding)?.into_file()?,
    };
    if let Some(format) = options.input_format.filter(|&format| is_of_folders(format)) {
        return Err(misfit(format, "a site's folder", "a file"));
    }
    let may_be_judges = matches!(options.input_format, None | Some(InputFormat::Judge));
    if let Some(problem) = problem.filter(|_| options.strict && may_be_judges) {
        let valid = Cursor::new(judge::validated(source, problem)?);
        let source = Source::new(Box::new(valid), name, None)?;
        return Ok(Opened::File(source, InputFormat::Judge));
    }
    let format = format(&source)?;
    Ok(Opened::File(source, format))
}

fn is_of_folders(format: InputFormat) -> bool {
    matches!(format, InputFormat::Html | InputFormat::Markdown)
}

/// The error for a `format` that is `meant` for one kind of input, and is `given` another.
fn misfit(format: InputFormat, meant: &str, given: &str) -> Error {
    Error::new(format!(
        "{} is for {meant}, and this is {given}",
        INPUT_FORMAT.to(format)
    ))
}

/// Refuses the `options` that do not apply to what is `opened`, and opens any metadata, which comes
/// with its name. That has the input's encoding unless it has its own, and likewise the sheet.
fn open_metadata(
    opened: &Opened,
    options: &InputOptions,
    is_site: bool,
) -> Result<Option<(Metadata, String)>> {
    let alone = opened.inputs(None, is_site);
    let Some(table) = options.metadata.as_ref().and_then(|unread| unread.take()) else {
        return scope::require_inputs(&options.in_use(), alone).map(|()| None);
    };
    let file = match table.content {
        Content::InMemory(_) => "the metadata".into(),
        _ => table.provenance.file,
    };
    let within = |error: Error| error.within(&file, None);
    let encoding = table.encoding.or(options.encoding);
    let beside = FileOrColumns::open(table.content, &file, encoding).map_err(within)?;
    let kind = match &beside {
        FileOrColumns::File(source) if source.is_zip() => InputKind::File(InputFormat::Xlsx),
        FileOrColumns::File(_) => InputKind::File(InputFormat::Table),
        FileOrColumns::Columns(_) => InputKind::Columns,
    };
    scope::require_inputs(&options.in_use(), opened.inputs(Some(kind), is_site))?;

    let spare_sheet = options.sheet.clone().filter(|_| !alone.has_workbook());
    let sheet = table.sheet.or(spare_sheet);
    let id = options.metadata_id.as_deref();
    let metadata = Metadata::open(beside, &file, sheet.as_deref(), id).map_err(within)?;
    Ok(Some((metadata, file)))
}

impl Opened {
    fn inputs(&self, metadata: Option<InputKind>, is_site: bool) -> Inputs {
        let kind = match self {
            Self::File(_, format) => InputKind::File(*format),
            Self::Folder(_) => InputKind::Folder,
            Self::InMemory(InMemory::Columns(_)) => InputKind::Columns,
            Self::InMemory(InMemory::Network(_)) => InputKind::Network,
            Self::InMemory(InMemory::Numbers(_)) => InputKind::Numbers,
            Self::Graph(_) => InputKind::Graph,
        };
        Inputs {
            kind,
            metadata,
            is_site,
        }
    }
}
