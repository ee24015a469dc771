//! Graphs that have been read, and the cases of an input.

use super::input::{Input, Reader};
use super::provenance::Provenance;
use crate::machine::control::Control;
use crate::message::{Error, Result};
use crate::named::words::count;
use crate::named::{Hierarchy, Names, Site};
use crate::read::{Contest, Uses, find_page};
use std::fmt;
use std::sync::Arc;

/// A tree with its names and amounts. It can be asked any number of questions, and a clone shares
/// its data.
#[derive(Clone)]
pub struct NamedTree {
    pub(super) hierarchy: Arc<Hierarchy>,
    pub(super) label: CaseLabel,
}

/// Pages and links with their names. They can be asked any number of questions, and a clone shares
/// their data.
#[derive(Clone)]
pub struct NamedLinks {
    pub(super) site: Arc<Site>,
    pub(super) label: CaseLabel,
}

impl NamedTree {
    /// The number of nodes, the root included.
    pub fn node_count(&self) -> usize {
        self.size()
    }
}

impl NamedLinks {
    /// The number of pages.
    pub fn page_count(&self) -> usize {
        self.size()
    }
}

/// Which case of which input a graph is.
#[derive(Debug, Clone)]
pub struct CaseLabel {
    pub input: Arc<Provenance>,
    /// Other files that went into the graph.
    pub beside: Arc<[Provenance]>,
    /// Its place in the input, from 0.
    pub index: usize,
    /// Whether other cases of the input are read too.
    pub has_siblings: bool,
}

impl CaseLabel {
    /// The number that tells this case from its siblings.
    pub fn number(&self) -> Option<usize> {
        self.has_siblings.then_some(self.index + 1)
    }

    /// Says that an `error` arose in this case.
    pub fn blame(&self, error: Error) -> Error {
        error.within(&self.input.file, self.number())
    }
}

/// What the code common to all questions needs of a graph.
pub trait Graph: Send {
    fn label(&self) -> &CaseLabel;

    fn label_mut(&mut self) -> &mut CaseLabel;

    fn names(&self) -> &Names;

    /// The node that another program's `name` means, though it is none of its own.
    fn find_other(&self, _name: &str) -> Option<u32> {
        None
    }

    /// The number of nodes or pages.
    fn size(&self) -> usize;

    /// Whether it was read from a contest's format.
    fn is_judges(&self) -> bool;
}

impl Graph for NamedTree {
    fn label(&self) -> &CaseLabel {
        &self.label
    }

    fn label_mut(&mut self) -> &mut CaseLabel {
        &mut self.label
    }

    fn names(&self) -> &Names {
        &self.hierarchy.names
    }

    fn size(&self) -> usize {
        self.hierarchy.tree.node_count()
    }

    fn is_judges(&self) -> bool {
        self.hierarchy.judge_percent.is_some() || self.hierarchy.judge_removed.is_some()
    }
}

impl Graph for NamedLinks {
    fn label(&self) -> &CaseLabel {
        &self.label
    }

    fn label_mut(&mut self) -> &mut CaseLabel {
        &mut self.label
    }

    fn names(&self) -> &Names {
        &self.site.names
    }

    fn find_other(&self, name: &str) -> Option<u32> {
        find_page(&self.site, name)
    }

    fn size(&self) -> usize {
        self.site.links.page_count()
    }

    fn is_judges(&self) -> bool {
        self.site.judge_clicks.is_some()
    }
}

/// The cases of an input in their order. Each is read when it is asked for, and an error is the
/// last item.
pub struct Cases<G> {
    graphs: Reader<G>,
    /// That of the call which opened the input, since the rest is read after that call has
    /// returned.
    control: Control,
}

impl<G> Iterator for Cases<G> {
    type Item = Result<G>;

    fn next(&mut self) -> Option<Result<G>> {
        self.control.apply(|| self.graphs.next())
    }
}

/// The trees of the `input`, with the columns that a question `uses`.
pub fn trees(input: Input, contest: Option<Contest>, uses: Uses) -> Result<Cases<NamedTree>> {
    let open = |input: Input| input.hierarchies(contest, uses);
    cases(input, open, |hierarchy, label| NamedTree {
        hierarchy,
        label,
    })
}

pub fn sites(input: Input) -> Result<Cases<NamedLinks>> {
    let open =
        |input: Input| -> Result<Reader<Site>> { Ok(Box::new(std::iter::once(input.site()))) };
    cases(input, open, |site, label| NamedLinks { site, label })
}

fn cases<T: Send + 'static, G: Graph + 'static>(
    mut input: Input,
    open: impl FnOnce(Input) -> Result<Reader<T>>,
    wrap: fn(Arc<T>, CaseLabel) -> G,
) -> Result<Cases<G>> {
    let picked = input.tree;
    let provenance = Arc::new(input.provenance.clone());
    let beside: Arc<[Provenance]> = std::mem::take(&mut input.beside).into();
    let file = provenance.file.clone();
    // An error in opening takes the same way out as an error in a case.
    let reader = open(input).unwrap_or_else(|error| Box::new(std::iter::once(Err(error))));
    let mut graphs = reader.enumerate().map(move |(index, read)| {
        let read = read.map_err(|error| provenance.blame(error))?;
        let label = CaseLabel {
            input: provenance.clone(),
            beside: beside.clone(),
            index,
            has_siblings: index > 0,
        };
        Ok(wrap(Arc::new(read), label))
    });
    let graphs: Reader<G> = match picked {
        Some(number) => {
            let graph = pick(graphs, number.get()).map_err(|error| error.within(&file, None))?;
            Box::new(std::iter::once(Ok(graph)))
        }
        None => {
            // Only the second case shows whether the first needs a number.
            let mut first = graphs.next().transpose()?;
            let second = graphs.next().transpose()?;
            if let Some(first) = &mut first {
                first.label_mut().has_siblings = second.is_some();
            }
            Box::new(first.into_iter().chain(second).map(Ok).chain(graphs))
        }
    };
    Ok(Cases {
        graphs,
        control: Control::current(),
    })
}

/// The case with this `number`. Those before it must be readable too.
fn pick<G: Graph>(graphs: impl Iterator<Item = Result<G>>, number: usize) -> Result<G> {
    let mut seen = 0;
    for graph in graphs {
        let mut graph = graph?;
        seen += 1;
        if seen == number {
            graph.label_mut().has_siblings = false;
            return Ok(graph);
        }
    }
    Err(Error::new(format!(
        "there is no tree {number}; the input has {}, counted from 1",
        count(seen, "tree")
    )))
}

impl fmt::Debug for NamedTree {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("NamedTree")
            .field("file", &self.label.input.file)
            .field("nodes", &self.size())
            .finish_non_exhaustive()
    }
}

impl fmt::Debug for NamedLinks {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("NamedLinks")
            .field("file", &self.label.input.file)
            .field("pages", &self.size())
            .finish_non_exhaustive()
    }
}
