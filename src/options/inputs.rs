//! The kinds of input, as far as they decide which options apply.

use super::choices::InputFormat::{self, *};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum InputKind {
    File(InputFormat),
    Folder,
    Columns,
    Network,
    Numbers,
    /// A tree or a site that has been read.
    Graph,
}

impl InputKind {
    /// What a refusal calls it.
    pub fn words(self) -> &'static str {
        match self {
            Self::File(Judge) => "a judge's file",
            Self::File(Table) => "a table in text",
            Self::File(Xlsx) => "a workbook",
            Self::File(Json) => "JSON",
            Self::File(Newick) => "a tree in Newick",
            Self::File(Nexus) => "a tree in NEXUS",
            Self::File(OpenPsa) => "a fault tree",
            Self::Folder | Self::File(Html | Markdown) => "a folder",
            Self::Columns => "a table in memory",
            Self::Network => "a graph",
            Self::Numbers => "an array",
            Self::Graph => "an input that is read already",
        }
    }
}

/// An input, and its metadata if it has any.
#[derive(Clone, Copy)]
pub struct Inputs {
    pub kind: InputKind,
    pub metadata: Option<InputKind>,
    pub is_site: bool,
}

impl Inputs {
    pub fn is_unread(self) -> bool {
        self.kind != InputKind::Graph
    }

    pub fn is_on_disk(self) -> bool {
        matches!(self.kind, InputKind::File(_) | InputKind::Folder)
    }

    pub fn is_judges(self) -> bool {
        self.kind == InputKind::File(Judge)
    }

    pub fn is_fault_tree(self) -> bool {
        self.kind == InputKind::File(OpenPsa)
    }

    pub fn is_table(self) -> bool {
        matches!(
            self.kind,
            InputKind::File(Table | Xlsx | Json) | InputKind::Columns
        )
    }

    fn has_rows(self) -> bool {
        self.is_table() || self.kind == InputKind::Network
    }

    /// Whether nodes name their parents or children, and so may have none or several.
    pub fn has_references(self) -> bool {
        self.has_rows() || self.is_fault_tree()
    }

    /// Whether a column can hold labels or amounts. A site's own columns are about its links.
    pub fn has_columns(self) -> bool {
        self.metadata.is_some() || self.has_rows() && !self.is_site
    }

    /// Whether a reader will find the addresses of pages, and not numbers.
    pub fn has_addresses(self) -> bool {
        self.is_unread() && !self.is_judges() && self.kind != InputKind::Numbers
    }

    pub fn has_text(self) -> bool {
        let is_text = |kind| matches!(kind, InputKind::File(format) if format != Xlsx);
        self.kind == InputKind::Folder || self.either(is_text)
    }

    pub fn has_workbook(self) -> bool {
        self.either(|kind| kind == InputKind::File(Xlsx))
    }

    fn either(self, test: fn(InputKind) -> bool) -> bool {
        test(self.kind) || self.metadata.is_some_and(test)
    }
}
