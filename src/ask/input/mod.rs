//! What to read, and what the user says about how to read it.

mod content;
mod open;
mod scope;

pub use open::Reader;

use super::provenance::{Origin, Provenance};
use crate::message::{Error, Result, setting};
use crate::named::words::quote;
use crate::named::{Columns, Role, TeamWeight};
use crate::read::{
    self, DecimalMark, Direction, Held, InputFormat, Network, Numbers, SiteSettings, TreeSettings,
};
use content::Content;
use encoding_rs::Encoding;
use std::fmt;
use std::io::Read;
use std::num::NonZeroUsize;
use std::path::PathBuf;

/// A file, a folder, a stream or some columns, and how to read them.
///
/// The format is told from the content, and a table's columns from their titles. A *column* below
/// is a title, a number from 1, or `none` to switch a label or an amount off. A setting that does not
/// apply to the input or to the question is refused when the input is read.
#[must_use]
pub struct Input {
    content: Content,
    pub(super) provenance: Provenance,
    /// The one case that is wanted.
    pub(super) tree: Option<NonZeroUsize>,
    /// The files of further pages.
    pub(super) beside: Vec<Provenance>,
    metadata: Option<Box<Self>>,
    metadata_id: Option<String>,
    format: Option<InputFormat>,
    is_strict: bool,
    encoding: Option<&'static Encoding>,
    trees: TreeSettings,
    site: SiteSettings,
}

impl Input {
    fn new(content: Content, provenance: Provenance) -> Self {
        Self {
            content,
            provenance,
            tree: None,
            beside: Vec::new(),
            metadata: None,
            metadata_id: None,
            format: None,
            is_strict: false,
            encoding: None,
            trees: TreeSettings::default(),
            site: SiteSettings::default(),
        }
    }

    /// A file, which may be packed, or a site's folder.
    pub fn path(path: impl Into<PathBuf>) -> Self {
        let path = path.into();
        let provenance = Provenance::of_path(&path);
        Self::new(Content::Path(path), provenance)
    }

    /// The bytes of a file. Messages call it by this `name`, whose extension hints at the format.
    pub fn stream(name: &str, stream: impl Read + Send + 'static) -> Self {
        Self::new(
            Content::Stream(Box::new(stream)),
            Provenance::new(name, Origin::Memory),
        )
    }

    /// The standard input of this process.
    pub fn stdin() -> Self {
        let provenance = Provenance::new("standard input", Origin::StandardInput);
        Self::new(Content::Stream(Box::new(std::io::stdin())), provenance)
    }

    /// A table, as the title and the cells of each column. An empty cell is a missing value.
    /// Messages count the titles as line 1.
    ///
    /// ```
    /// use rootward::ask::{Input, Question, Quorum};
    ///
    /// let table = Input::columns([("id", ["top", "a", "b"]), ("parent", ["", "top", "top"])]);
    /// let question = Quorum::new();
    /// assert_eq!(question.solve(&question.read(table)?)?.plan(), ["a", "b"]);
    /// # Ok::<(), rootward::ask::Error>(())
    /// ```
    pub fn columns<Title, Cells>(columns: impl IntoIterator<Item = (Title, Cells)>) -> Self
    where
        Title: Into<String>,
        Cells: IntoIterator<Item: AsRef<str>>,
    {
        Self::table(columns.into_iter().collect())
    }

    /// The same, for columns that were filled cell by cell.
    pub fn table(columns: Columns) -> Self {
        Self::held("the table", Held::Columns(columns))
    }

    /// Two columns of `ends`: children and their parents, or pages and their targets. A root needs
    /// no pair of its own.
    pub fn pairs(ends: Columns) -> Self {
        let network = Network {
            nodes: Columns::new(),
            edges: ends,
            direction: Direction::ChildFirst,
        };
        Self::held("the pairs", Held::Network(network))
    }

    /// A graph. The first column of the `nodes` names them, the first two of the `edges` are their
    /// ends, and the others are attributes, which a tree reads as it does a table's columns.
    ///
    /// A tree's edges may all lead down or all up. If they are not `directed`,
    /// [`subtree`](Self::subtree) names the root.
    pub fn network(nodes: Columns, edges: Columns, directed: bool) -> Self {
        let direction = if directed {
            Direction::ParentFirst
        } else {
            Direction::Undirected
        };
        let network = Network {
            nodes,
            edges,
            direction,
        };
        Self::held("the graph", Held::Network(network))
    }

    /// Each node's parent or each page's target, counted from 0. A negative number marks the root,
    /// or a page with no link. A tree with none starts at the parent of node 1, as a judge's does.
    pub fn numbers<T: Copy + Into<i64> + Sync>(numbers: &[T]) -> Self {
        Self::held("the array", Held::Numbers(Numbers::new(numbers)))
    }

    fn held(name: &str, held: Held) -> Self {
        Self::new(Content::Held(held), Provenance::new(name, Origin::Memory))
    }

    /// The format, where the content should not decide.
    pub fn input_format(mut self, format: InputFormat) -> Self {
        self.format = Some(format);
        self
    }

    /// Whether the input must be a judge's, exactly as its statement says in limits and white
    /// space.
    pub fn strict(mut self, is_strict: bool) -> Self {
        self.is_strict = is_strict;
        self
    }

    /// The encoding of the text, and of the metadata, by its WHATWG label, such as `shift_jis`.
    pub fn encoding(mut self, label: &str) -> Result<Self> {
        self.encoding = Encoding::for_label_no_replacement(label.as_bytes());
        if self.encoding.is_none() {
            let advice = "write a WHATWG label, such as windows-1250 or shift_jis";
            return Err(Error::new(format!(
                "{} {} is no encoding; {advice}",
                setting("encoding"),
                quote(label)
            )));
        }
        Ok(self)
    }

    /// The worksheet of a workbook, by name or from 1. If the input is none, it is the metadata's.
    pub fn sheet(mut self, sheet: &str) -> Self {
        self.trees.sheet = Some(sheet.into());
        self.site.sheet = Some(sheet.into());
        self
    }

    /// Reads only this tree or case of the file, counted from 1.
    pub fn tree(mut self, number: NonZeroUsize) -> Self {
        self.tree = Some(number);
        self
    }

    /// Reads only what is under the node with this name.
    pub fn subtree(mut self, name: &str) -> Self {
        self.trees.subtree = Some(name.into());
        self
    }

    /// The column of ids.
    pub fn id_column(self, column: &str) -> Self {
        self.column(Role::Id, column)
    }

    /// The column of parents.
    pub fn parent_column(self, column: &str) -> Self {
        self.column(Role::Parent, column)
    }

    /// The column of names to show beside the ids.
    pub fn label_column(self, column: &str) -> Self {
        self.column(Role::Label, column)
    }

    /// The column of what each leaf costs.
    pub fn cost_column(self, column: &str) -> Self {
        self.column(Role::Cost, column)
    }

    /// The column of what each node counts toward its parent's threshold, or of the metadata that
    /// gives each page's weight.
    pub fn weight_column(self, column: &str) -> Self {
        self.column(Role::Weight, column)
    }

    /// What a team without a weight counts, where its members have weights.
    pub fn team_weight(mut self, weight: TeamWeight) -> Self {
        self.trees.team_weight = Some(weight);
        self
    }

    /// The column of each node's own threshold.
    pub fn threshold_column(self, column: &str) -> Self {
        self.column(Role::Threshold, column)
    }

    /// The column of branch lengths.
    pub fn length_column(self, column: &str) -> Self {
        self.column(Role::Length, column)
    }

    /// The column of each leaf's probability.
    pub fn probability_column(self, column: &str) -> Self {
        self.column(Role::Probability, column)
    }

    /// The column of linking pages.
    pub fn source_column(self, column: &str) -> Self {
        self.column(Role::Source, column)
    }

    /// The column of linked pages.
    pub fn target_column(self, column: &str) -> Self {
        self.column(Role::Target, column)
    }

    fn column(mut self, role: Role, column: &str) -> Self {
        let columns = match role {
            Role::Source | Role::Target => &mut self.site.columns,
            _ => &mut self.trees.columns,
        };
        columns.retain(|(earlier, _)| *earlier != role);
        columns.push((role, column.into()));
        self
    }

    /// Reads the ids as paths, whose parts are joined by this `separator`.
    pub fn path_separator(mut self, separator: &str) -> Result<Self> {
        if separator.is_empty() {
            return Err(Error::new(format!(
                "{} is empty; write what joins the parts of a path",
                setting("path_separator")
            )));
        }
        self.trees.path_separator = Some(separator.into());
        Ok(self)
    }

    /// Reads each row as a path, with a level in each of these `columns`, from the top down. Empty
    /// cells at the end of a row end its path. Several top values get one added root.
    pub fn level_columns(mut self, columns: impl IntoIterator<Item: AsRef<str>>) -> Self {
        self.trees.columns.retain(|(role, _)| *role != Role::Level);
        for column in columns {
            let column = column.as_ref().into();
            self.trees.columns.push((Role::Level, column));
        }
        self
    }

    /// Reads the rows in outline order, with each one's depth in this `column`.
    pub fn depth_column(self, column: &str) -> Self {
        self.column(Role::Depth, column)
    }

    /// Hangs a table's roots under one added root, if it has several.
    pub fn join_roots(mut self, join: bool) -> Self {
        self.trees.join_roots = join;
        self
    }

    /// Reads an id under several parents as one node, which counts toward each. Its cost and its
    /// threshold belong to the node, and its weight to the row. An Open-PSA model is always read so.
    pub fn shared(mut self, shared: bool) -> Self {
        self.trees.shared = shared;
        self
    }

    /// Reads a further `file` of an Open-PSA model.
    pub fn include(mut self, file: Self) -> Result<Self> {
        let (text, file) = file.read_with(|file| read::text(file.into_file()?))?;
        self.trees.includes.push((file.file.clone(), text.into()));
        self.beside.push(file);
        Ok(self)
    }

    /// The decimal mark, where numbers such as 1,234 leave it unclear.
    pub fn decimal_mark(mut self, mark: DecimalMark) -> Self {
        self.trees.decimal_mark = Some(mark);
        self
    }

    /// A `table` with a row for each name. Its columns are found and named as the input's own are,
    /// whatever the input's format. Rows for other names are counted and skipped.
    pub fn metadata(mut self, table: Self) -> Self {
        self.beside.push(table.provenance.clone());
        self.metadata = Some(table.into());
        self
    }

    /// The column of names in the metadata; by default the one with most of the input's.
    pub fn metadata_id(mut self, column: &str) -> Self {
        self.metadata_id = Some(column.into());
        self
    }

    /// The page that visitors start from; by default a folder's `index.html`, or a crawl's `/`.
    pub fn home(mut self, page: &str) -> Self {
        self.site.home = Some(page.into());
        self
    }

    /// Reads a site as a search engine sees it. Error pages, `noindex` pages, duplicates of a
    /// canonical page and proofs of ownership are ignored, and `nofollow` links are no links.
    pub fn indexable(mut self, indexable: bool) -> Self {
        self.site.indexable = indexable;
        self
    }

    /// The address at which a folder is served, so that absolute links to it count.
    pub fn base_url(mut self, address: &str) -> Result<Self> {
        let url = read::base_url(address).map_err(|why| Error::of_setting("base_url", why))?;
        self.site.base_url = Some(url);
        Ok(self)
    }

    /// Reads further pages that must be reached: a name a line, a table, a sitemap, or an index
    /// whose sitemaps are beside it. They add to any given before.
    pub fn pages(mut self, list: Self) -> Result<Self> {
        for (pages, file) in list.read_pages(&mut self.site.claims)? {
            self.site.pages.push(pages);
            self.beside.push(file);
        }
        Ok(self)
    }
}

impl fmt::Debug for Input {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Input")
            .field("file", &self.provenance.file)
            .finish_non_exhaustive()
    }
}
