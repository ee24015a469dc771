//! Gives a tree the labels, amounts and attributes in its metadata.

use super::{Metadata, Sheet};
use crate::error::ErrorKind;
use crate::message::{Error, Result, Warning};
use crate::named::{Attribute, Hierarchy, Role};
use crate::read::hierarchy::AmountColumn;
use crate::read::table::vocabulary::plain;
use crate::read::{DecimalMark, TreeSettings};
use std::sync::Arc;

pub struct TreeMetadata {
    sheet: Sheet,
    sources: Vec<Source>,
    /// The faults of named columns that this table lacks, in case the input has no columns.
    absent: Vec<Error>,
    attributes: Vec<(String, usize)>,
    unread: Vec<Role>,
    mark: Option<DecimalMark>,
}

/// A column that may serve in a role, and what speaks for that.
struct Source {
    role: Role,
    column: usize,
    claim: Claim,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Claim {
    /// The user gave its title.
    Title,
    /// The user gave its number, which is the input's own column if the input has columns.
    Number,
    Usual,
}

impl Metadata {
    /// Reads the columns that the `settings` call for. One that they name by a title of this table
    /// is then not looked for in the input.
    pub fn for_trees(self, settings: &mut TreeSettings) -> Result<TreeMetadata> {
        settings.has_metadata = true;
        let mut sources = Vec::new();
        let mut absent = Vec::new();
        let mut unread = Vec::new();
        for role in Role::AMOUNTS.into_iter().chain([Role::Label]) {
            let is_used = role == Role::Label || settings.uses.amounts.contains(&role);
            let named = settings
                .columns
                .iter_mut()
                .find(|(named, _)| *named == role);
            match self.source(role, named.map(|(_, name)| name)) {
                Ok(Some(_)) if !is_used => unread.push(role),
                Ok(source) => sources.extend(source),
                Err(error) => absent.push(error.within(&self.file, None)),
            }
        }
        let attributes = settings.uses.attributes_in(&self.header);
        let columns = sources.iter().map(|source| source.column);
        let sheet = self.into_sheet(columns.chain(attributes.iter().map(|&(_, at)| at)))?;
        Ok(TreeMetadata {
            sheet,
            sources,
            absent,
            attributes,
            unread,
            mark: settings.decimal_mark,
        })
    }

    fn source(&self, role: Role, name: Option<&mut String>) -> Result<Option<Source>> {
        let source = |column, claim| {
            Some(Source {
                role,
                column,
                claim,
            })
        };
        let Some(name) = name else {
            // Beside a tree, a column called "length" is usually that of a sequence.
            let is_clear = |&column: &usize| {
                !self.ids.contains(&column) && plain(&self.header.titles[column]) != "length"
            };
            let usual = self.header.usual(role).into_iter().find(is_clear);
            return Ok(usual.and_then(|column| source(column, Claim::Usual)));
        };
        if name == "none" {
            return Ok(None);
        }
        let column = self.header.column(name, &role.setting())?;
        if name.parse::<usize>().is_ok() {
            return Ok(source(column, Claim::Number));
        }
        *name = "none".into();
        Ok(source(column, Claim::Title))
    }
}

impl TreeMetadata {
    pub fn join(&self, mut hierarchy: Hierarchy) -> Result<Hierarchy> {
        if let Some(error) = self.absent.first().filter(|_| !hierarchy.is_from_table) {
            return Err(error.clone());
        }
        let sheet = &self.sheet;
        let matches = sheet.matches(&hierarchy.names, |_| None);
        let rows = Arc::new(self.rows(&hierarchy, &matches.nodes)?);
        hierarchy.facts.push(matches.fact);
        hierarchy.warnings.extend(matches.doubts);
        for source in &self.sources {
            if self.serves(source, &mut hierarchy) {
                self.read(source, &rows, &mut hierarchy)?;
            }
        }
        let attributes = self.attributes.iter().map(|(title, column)| Attribute {
            title: title.clone(),
            cells: sheet.cells[column].clone(),
            rows: rows.clone(),
        });
        hierarchy.attributes.splice(0..0, attributes);
        hierarchy.titles.extend_from_slice(&sheet.header.titles);
        hierarchy.unread.extend(&self.unread);
        Ok(hierarchy)
    }

    /// The row of each node. Two rows of one node must agree.
    fn rows(&self, hierarchy: &Hierarchy, nodes: &[Option<u32>]) -> Result<Vec<u32>> {
        let sheet = &self.sheet;
        let blank = sheet.row_count();
        let mut rows = vec![blank as u32; hierarchy.tree.node_count()];
        for (row, &node) in nodes.iter().enumerate() {
            let Some(node) = node else { continue };
            let first = rows[node as usize] as usize;
            let mut details = sheet.cells.iter().filter(|(at, _)| !sheet.ids.contains(at));
            if first == blank {
                rows[node as usize] = row as u32;
            } else if details.any(|(_, cells)| cells.get(row) != cells.get(first)) {
                let text = format!(
                    "{} is also on line {}, with other values; keep one row",
                    hierarchy.names.display(node),
                    sheet.lines[first]
                );
                return Err(Error::of_kind(
                    ErrorKind::BadInput,
                    sheet.warning(row, text),
                ));
            }
        }
        Ok(rows)
    }

    /// What the input has itself comes before a column that is only titled as usual.
    fn serves(&self, source: &Source, hierarchy: &mut Hierarchy) -> bool {
        let has_own = match source.role {
            Role::Label => hierarchy.names.has_labels(),
            Role::Cost => hierarchy.costs.is_some(),
            Role::Weight => hierarchy.weights.is_some(),
            Role::Threshold => !hierarchy.thresholds.is_empty(),
            Role::Probability => hierarchy.probabilities.is_some(),
            _ => hierarchy.lengths.is_some(),
        };
        match source.claim {
            Claim::Title => true,
            Claim::Number => !hierarchy.is_from_table,
            Claim::Usual if has_own => {
                let doubt = Warning::new(format!(
                    "{} is not used, since the input has its own; to use it, pass its title to {}",
                    self.sheet.header.title(source.column),
                    source.role.setting()
                ));
                hierarchy.warn_of(source.role, doubt.within(&self.sheet.file, None));
                false
            }
            Claim::Usual => true,
        }
    }

    fn read(&self, source: &Source, rows: &[u32], hierarchy: &mut Hierarchy) -> Result<()> {
        let sheet = &self.sheet;
        let cells = &*sheet.cells[&source.column];
        let title = sheet.header.title(source.column);
        let fact = format!("{} = {title}", source.role.word());
        hierarchy.facts.push(("From it", fact));
        if source.role == Role::Label {
            hierarchy
                .names
                .relabel(|node| cells.get(rows[node as usize] as usize));
            return Ok(());
        }
        // An echo has no row, and weighs what its node does.
        let nodes = 0..rows.len() as u32;
        let rows: &Vec<u32> = &nodes
            .map(|node| rows[hierarchy.original(node) as usize])
            .collect();
        hierarchy
            .amount_warnings
            .retain(|(role, _)| *role != source.role);
        let earlier = hierarchy.amount_warnings.len();
        let column = AmountColumn {
            role: source.role,
            title,
            index: source.column,
            cells,
            beside: &[],
            notes: &sheet.notes,
            lines: &sheet.lines,
            rows,
        };
        let read = column.read_into(hierarchy, self.mark, sheet.locale);
        for (_, doubt) in &mut hierarchy.amount_warnings[earlier..] {
            *doubt = doubt.clone().within(&sheet.file, None);
        }
        read.map_err(|error| error.within(&sheet.file, None))
    }
}
