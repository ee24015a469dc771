//! An input: a file, a stream or data in memory, with the options that say how it is read.

mod table;

pub use table::InputOptions;
pub(crate) use table::*;

use super::files::{Content, File};
use super::value::Value;
use crate::named::{Columns, Direction, InMemory, Network, NumberArray, Provenance};
use std::fmt;
use std::io::Read;
use std::path::{Path, PathBuf};

/// A file, a folder, a stream or some columns, and how to read them.
///
/// The format is told from the content, and a table's columns from their titles. A *column* below
/// is a title, a number from 1, or `none` to switch a label or an amount off. An option that does
/// not apply to the input or to the question is refused when the input is read.
#[must_use]
pub struct Input {
    pub(crate) content: Content,
    pub(crate) provenance: Provenance,
    #[doc(hidden)]
    pub options: InputOptions,
}

impl Input {
    pub(crate) fn new(content: Content, provenance: Provenance) -> Self {
        Self {
            content,
            provenance,
            options: InputOptions::default(),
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
        Self::new(Content::Stream(Box::new(stream)), Provenance::new(name))
    }

    /// The standard input of this process.
    pub fn stdin() -> Self {
        let provenance = Provenance::of_stdin();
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
        Self::in_memory("the table", InMemory::Columns(columns))
    }

    /// Two columns of `ends`: children and their parents, or pages and their targets. A root needs
    /// no pair of its own.
    pub fn pairs(ends: Columns) -> Self {
        let network = Network {
            nodes: Columns::new(),
            edges: ends,
            direction: Direction::ChildFirst,
        };
        Self::in_memory("the pairs", InMemory::Network(network))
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
        Self::in_memory("the graph", InMemory::Network(network))
    }

    /// Each node's parent or each page's target, counted from 0. A negative number marks the root,
    /// or a page with no link. A tree with none starts at the parent of node 1, as a judge's does.
    pub fn numbers<T: Copy + Into<i64> + Sync>(numbers: &[T]) -> Self {
        Self::in_memory("the array", InMemory::Numbers(NumberArray::new(numbers)))
    }

    fn in_memory(name: &str, data: InMemory) -> Self {
        Self::new(Content::InMemory(data), Provenance::new(name))
    }

    /// Says that a stream or some columns came from the file at this `path`, so that no output
    /// replaces it.
    pub fn copy_of(mut self, path: impl AsRef<Path>) -> Self {
        self.provenance.on_disk = Provenance::of_path(path.as_ref()).on_disk;
        self
    }
}

impl From<Input> for File {
    fn from(input: Input) -> Self {
        Self {
            content: input.content,
            provenance: input.provenance,
            encoding: input.options.encoding,
            sheet: input.options.sheet,
        }
    }
}

impl From<Input> for Value {
    fn from(input: Input) -> Self {
        Self::File(Box::new(input.into()))
    }
}

impl fmt::Debug for Input {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Input")
            .field("file", &self.provenance.file)
            .finish_non_exhaustive()
    }
}
