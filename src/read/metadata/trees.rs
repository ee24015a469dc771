//! Gives a tree the labels, amounts and attributes in its metadata.

use super::{LoadedTable, Metadata};
use crate::message::{Error, Result, Warning};
use crate::named::words::printable;
use crate::named::{Attribute, Hierarchy, Mentions, Names, Role, WHERE};

use crate::options::{GROUP_BY, METADATA};
use crate::read::TreeSettings;
use crate::read::hierarchy::{AmountColumn, gates};
use crate::read::table::number_style::NumberStyle;
use crate::read::table::numbers::Notation;
use std::collections::BTreeMap;
use std::mem::replace;
use std::sync::Arc;

pub struct TreeMetadata {
    table: LoadedTable,
    titles: Arc<[String]>,
    role_columns: Vec<RoleColumn>,
    /// The errors for named columns that this table lacks. They are raised only if the input has no
    /// columns of its own.
    absent: Vec<Error>,
    /// The amounts for which this table has two columns.
    unusable: Vec<(Role, Error)>,
    possible_gates: Vec<usize>,
    /// Each with its column. Every tree gets a copy with its own rows.
    attributes: Vec<(Attribute, usize)>,
    unread: Vec<Role>,
    settings: TreeSettings,
    /// By column of amounts, once it has been read.
    notations: BTreeMap<usize, Notation>,
    has_joined: bool,
    /// Built for a second tree, since going through all the rows is quicker for one.
    mentions: Option<Mentions>,
}

/// A column that may serve in a role, and why it was chosen.
#[derive(Clone, Copy)]
struct RoleColumn {
    role: Role,
    column: usize,
    chosen_by: ChosenBy,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum ChosenBy {
    /// The user gave its title.
    Title,
    /// The user gave its number, which is the input's own column if the input has columns.
    Number,
    UsualTitle,
}

impl Metadata {
    /// Reads the columns that the `settings` call for. One that they name by a title of this table
    /// is then not looked for in the input.
    pub fn for_trees(self, settings: &mut TreeSettings) -> Result<TreeMetadata> {
        let mut role_columns = Vec::new();
        let mut absent = Vec::new();
        let mut unusable = Vec::new();
        let mut possible_gates = Vec::new();
        let mut unread = Vec::new();
        for role in Role::AMOUNTS.into_iter().chain([Role::Label]) {
            let is_used = role == Role::Label || settings.uses.amounts.contains(&role);
            let named = settings
                .columns
                .iter_mut()
                .find(|(named, _)| *named == role);
            if let Some((_, name)) = named {
                match self.named_column(role, name) {
                    Ok(chosen) => role_columns.extend(chosen),
                    Err(error) => absent.push(error.within(&self.file, None)),
                }
                continue;
            }
            match self.usual_column(role) {
                Ok(None) if is_used && role == Role::Threshold => {
                    possible_gates = gates::candidates(&self.table, &self.header);
                }
                Ok(None) => {}
                _ if !is_used => unread.push(role),
                Ok(Some(chosen)) => role_columns.push(chosen),
                Err(error) => unusable.push((role, error.within(&self.file, None))),
            }
        }
        let attributes = settings.uses.attributes_in(&self.header);
        let amounts: Vec<usize> = role_columns.iter().map(|chosen| chosen.column).collect();
        let others = attributes.iter().map(|&(_, column)| column);
        let table = self.load(&amounts, others.chain(possible_gates.clone()))?;
        let style = NumberStyle {
            notes: table.notes.clone(),
            lines: table.lines.clone(),
            locale: table.locale,
            decimal_mark: settings.options.decimal_mark,
        };
        let attribute = |(title, column)| {
            let mut attribute = style.attribute(title, column, table.cells[&column].clone());
            attribute.file = Some(table.file.clone());
            (attribute, column)
        };
        Ok(TreeMetadata {
            attributes: attributes.into_iter().map(attribute).collect(),
            titles: table.header.titles[..].into(),
            table,
            role_columns,
            absent,
            unusable,
            possible_gates,
            unread,
            settings: settings.clone(),
            notations: BTreeMap::new(),
            has_joined: false,
            mentions: None,
        })
    }

    fn named_column(&self, role: Role, name: &mut String) -> Result<Option<RoleColumn>> {
        if name == "none" {
            return Ok(None);
        }
        let column = self.header.column(name, role.option())?;
        let chosen_by = if name.parse::<usize>().is_ok() {
            ChosenBy::Number
        } else {
            // The input must not be searched for this title too.
            *name = "none".into();
            ChosenBy::Title
        };
        Ok(Some(RoleColumn {
            role,
            column,
            chosen_by,
        }))
    }

    fn usual_column(&self, role: Role) -> Result<Option<RoleColumn>> {
        let header = &self.header;
        let column = if role == Role::Label {
            let mut labels = header.usual(role).into_iter();
            labels.find(|&column| column != self.id.unwrap_or(0))
        } else {
            // Beside a tree, a column called "length" is usually that of a sequence.
            let sequence = header.titled("length");
            header.amount(&self.table, role, |&column| Some(column) != sequence)?
        };
        Ok(column.map(|column| RoleColumn::usual(role, column)))
    }
}

impl RoleColumn {
    fn usual(role: Role, column: usize) -> Self {
        Self {
            role,
            column,
            chosen_by: ChosenBy::UsualTitle,
        }
    }
}

impl TreeMetadata {
    /// If the input `has_columns` of its own, an option that names no column here refers to one of
    /// those.
    pub fn join(&mut self, mut hierarchy: Hierarchy, has_columns: bool) -> Result<Hierarchy> {
        if let Some(error) = self.absent.first().filter(|_| !has_columns) {
            return Err(error.clone());
        }
        let tried = self.rows_to_try(&hierarchy.names);
        let matches = self.table.matches(&tried, &hierarchy.names, |_| None)?;
        let matched = tried.iter().zip(&matches.nodes);
        let matched = matched.filter_map(|(&row, &node)| Some((row as usize, node?)));
        let rows = Arc::new(self.rows(&hierarchy, matched.clone(), matches.column)?);
        hierarchy.facts.extend(matches.facts);
        hierarchy.unusable.extend_from_slice(&self.unusable);
        let mut role_columns = self.role_columns.clone();
        role_columns.retain(|chosen| match chosen.chosen_by {
            ChosenBy::Title => true,
            ChosenBy::Number => !has_columns,
            ChosenBy::UsualTitle if chosen.role == Role::Label => {
                chosen.column != matches.column && !hierarchy.names.has_labels()
            }
            ChosenBy::UsualTitle => true,
        });
        match self.gates(&hierarchy, &rows) {
            Ok(gates) => role_columns.extend(gates),
            Err(error) => hierarchy.unusable.push((Role::Threshold, error)),
        }
        for chosen in &role_columns {
            // A column that is named here takes the place of one that was faulty or not read.
            let is_replaced =
                |role| role == chosen.role && chosen.chosen_by != ChosenBy::UsualTitle;
            hierarchy.unusable.retain(|&(role, _)| !is_replaced(role));
            if let Err(error) = self.read(chosen, &rows, &mut hierarchy, has_columns) {
                let error = error.within(&self.table.file, None);
                hierarchy.unusable.push((chosen.role, error));
            }
        }
        let table = &self.table;
        let uses = &self.settings.uses;
        // A question that names columns reports a missing one itself.
        let names_columns = uses.is_all || !uses.attributes.is_empty();
        if uses.rows {
            let lines = matched.map(|(row, node)| (table.lines[row], node));
            hierarchy.metadata_lines = lines.collect();
        } else if role_columns.is_empty() && !names_columns && hierarchy.unusable.is_empty() {
            if !uses.may_weigh_tips {
                return Err(table.unused(&self.advice()));
            }
            // One command is run with weights and without, to see what they change.
            let text = format!("no column of {METADATA} is used, so each tip counts 1");
            hierarchy.warnings.push(Warning::new(text));
        }

        let attributes = self.attributes.iter().map(|(attribute, _)| Attribute {
            rows: rows.clone(),
            ..attribute.clone()
        });
        hierarchy.attributes.splice(0..0, attributes);
        hierarchy.titles.push(self.titles.clone());
        for &role in &self.unread {
            hierarchy.leave_unread(role);
        }
        Ok(hierarchy)
    }

    /// The rows that may be about a tree with these `names`.
    fn rows_to_try(&mut self, names: &Names) -> Vec<u32> {
        let table = &self.table;
        let is_first = !replace(&mut self.has_joined, true);
        if is_first || !Mentions::saves_work(names, table.row_count()) {
            return table.all_rows();
        }
        let mentions = self.mentions.get_or_insert_with(|| table.mentions());
        mentions.entries_for(names)
    }

    /// The options that would put a column to use.
    fn advice(&self) -> String {
        let roles = self.settings.uses.amounts.iter().chain([&Role::Label]);
        let mut options: Vec<String> = roles.map(|role| role.option().to_string()).collect();
        if self.settings.uses.amounts == [Role::Length] {
            options.insert(0, GROUP_BY.to_string());
        }
        format!("name one with {}, or after {WHERE}", options.join(" or "))
    }

    fn gates(&self, hierarchy: &Hierarchy, rows: &[u32]) -> Result<Option<RoleColumn>> {
        if self.possible_gates.is_empty() || !hierarchy.thresholds.is_empty() {
            return Ok(None);
        }
        let table = &self.table;
        let inner = rows.iter().zip(hierarchy.tree.leaf_flags());
        let inner = inner
            .filter(|&(_, is_leaf)| !is_leaf)
            .map(|(&row, _)| row as usize);
        let cells = |column| {
            let cells = &table.cells[&column];
            inner
                .clone()
                .map(move |row| (cells.get(row), table.lines[row]))
        };
        let column = gates::choose(&table.header, &self.possible_gates, cells);
        let column = column.map_err(|error| error.within(&table.file, None))?;
        Ok(column.map(|column| RoleColumn::usual(Role::Threshold, column)))
    }

    /// The row of each node, from the `matched` pairs of a row and a node. Two rows of one node
    /// must agree, but for the column of `names`.
    fn rows(
        &self,
        hierarchy: &Hierarchy,
        matched: impl Iterator<Item = (usize, u32)>,
        names: usize,
    ) -> Result<Vec<u32>> {
        let table = &self.table;
        let mut used = Vec::new();
        for chosen in &self.role_columns {
            if chosen.role != Role::Label {
                used.push(chosen.column);
            }
        }
        used.extend(self.attributes.iter().map(|&(_, column)| column));
        used.extend(&self.possible_gates);
        used.retain(|&column| column != names);
        let blank = table.row_count();
        let mut rows = vec![blank as u32; hierarchy.tree.node_count()];
        for (row, node) in matched {
            let first = rows[node as usize] as usize;
            let mut details = used.iter().map(|column| &table.cells[column]);
            if first == blank {
                rows[node as usize] = row as u32;
            } else if details.any(|cells| cells.get(row) != cells.get(first)) {
                let text = format!(
                    "{} is also on line {}, with other values; keep one row",
                    hierarchy.names.display(node),
                    table.lines[first]
                );
                return Err(table.error(row, text));
            }
        }
        Ok(rows)
    }

    /// Refuses a column that was chosen only by its usual title, if the input has such amounts
    /// itself.
    fn require_no_rival(
        &self,
        chosen: &RoleColumn,
        hierarchy: &Hierarchy,
        has_columns: bool,
    ) -> Result<()> {
        let has_own = match chosen.role {
            Role::Cost => hierarchy.costs.is_some(),
            Role::Weight => hierarchy.weights.is_some(),
            Role::Threshold => !hierarchy.thresholds.is_empty(),
            Role::Probability => hierarchy.probabilities.is_some(),
            Role::Length => hierarchy.lengths.is_some(),
            _ => false,
        };
        if !has_own || chosen.chosen_by != ChosenBy::UsualTitle {
            return Ok(());
        }
        let header = &self.table.header;
        let option = chosen.role.option();
        let own = if has_columns {
            format!("the number of the input's column to {option}")
        } else {
            option.to("none")
        };
        Err(header.place.error(format!(
            "both this table and the input give a {}; for this one pass {}, and for the other \
             {own}",
            chosen.role.word(),
            option.to(printable(&header.titles[chosen.column])),
        )))
    }

    fn read(
        &mut self,
        chosen: &RoleColumn,
        rows: &[u32],
        hierarchy: &mut Hierarchy,
        has_columns: bool,
    ) -> Result<()> {
        self.require_no_rival(chosen, hierarchy, has_columns)?;
        let table = &self.table;
        let cells = &*table.cells[&chosen.column];
        let title = table.header.title(chosen.column);
        let fact = format!("{} = {title}", chosen.role.word());
        hierarchy.facts.push(("From it", fact));
        if chosen.role == Role::Label {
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
        let column = AmountColumn {
            role: chosen.role,
            title,
            index: chosen.column,
            cells,
            all_amounts: &[],
            notes: &table.notes,
            lines: &table.lines,
            rows,
        };
        let notation = self.notations.entry(chosen.column);
        let notation = notation.or_insert_with(|| column.notation(&self.settings, table.locale));
        column.read_into(hierarchy, &self.settings, *notation)
    }
}
