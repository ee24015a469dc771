//! Nodes and edges with their attributes, as graph libraries hold them.

use crate::graph::{Lists, NONE};
use crate::message::{Error, Result};
use crate::named::words::quote;
use crate::named::{
    Columns, Direction, Hierarchy, Interner, Network, Provenance, Role, Site, Strings,
};
use crate::options::SUBTREE;
use crate::read::data_frame::{self, common_height};
use crate::read::{SiteSettings, TreeSettings, hierarchy, site};
use std::sync::Arc;

/// A row of the table that is made: a node, and the edge to its parent if it has one.
struct EdgeRow {
    node: u32,
    parent: u32,
    edge: u32,
}

/// The edges by number. An end that is blank is `NONE`.
struct EdgeList {
    names: Interner,
    ends: Vec<[u32; 2]>,
}

impl Network {
    pub fn site(self, mut settings: SiteSettings) -> Result<Site> {
        let [sources, targets] = self.ends()?;
        let mut pairs: Vec<(&str, &str)> = sources.iter().zip(targets.iter()).collect();
        if self.direction == Direction::Undirected {
            pairs.extend(targets.iter().zip(sources.iter()));
        }
        if let Some((_, names)) = self.nodes.0.first() {
            let list = (
                Arc::new(names.iter().collect()),
                Provenance::new("the graph"),
            );
            settings.options.pages.lists.push(list);
        }
        let columns = Columns(vec![
            ("source".into(), pairs.iter().map(|pair| pair.0).collect()),
            ("target".into(), pairs.iter().map(|pair| pair.1).collect()),
        ]);
        site::from_table(data_frame::table(columns)?, &settings)
    }

    /// Reads it as a table with a row for each edge, and then one for each root.
    pub fn hierarchy(self, mut settings: TreeSettings) -> Result<Hierarchy> {
        let mut graph = self.edge_list()?;
        graph.put_children_first(self.direction, &settings)?;
        let columns = self.columns(&graph);
        settings.columns.push((Role::Id, "1".into()));
        settings.columns.push((Role::Parent, "2".into()));
        hierarchy::from_table(data_frame::table(columns)?, &settings)
    }

    fn ends(&self) -> Result<[&Strings; 2]> {
        let [(_, firsts), (_, seconds), ..] = &self.edges.0[..] else {
            return Err(Error::new("edges need a column for each of their two ends"));
        };
        common_height(&self.edges.0)?;
        Ok([firsts, seconds])
    }

    /// The listed nodes are numbered first, so that a node's number is its row.
    fn edge_list(&self) -> Result<EdgeList> {
        let mut names = Interner::default();
        if let Some((_, listed)) = self.nodes.0.first() {
            common_height(&self.nodes.0)?;
            for (row, name) in (0..).zip(listed.iter()) {
                if names.intern(name) != row {
                    let name = quote(name);
                    return Err(Error::new(format!(
                        "two nodes are called {name}; rename one"
                    )));
                }
            }
        }
        let [firsts, seconds] = self.ends()?;
        let mut number = |name: &str| {
            if name.is_empty() {
                NONE
            } else {
                names.intern(name)
            }
        };
        let pairs = firsts.iter().zip(seconds.iter());
        let ends = pairs
            .map(|(first, second)| [first, second].map(&mut number))
            .collect();
        Ok(EdgeList { names, ends })
    }

    fn columns(&self, graph: &EdgeList) -> Columns {
        let rows = graph.rows();
        let column = |cells: &Strings, index: fn(&EdgeRow) -> u32| -> Strings {
            let at = rows.iter().map(|row| index(row) as usize);
            at.map(|at| if at < cells.len() { cells.get(at) } else { "" })
                .collect()
        };
        let names = graph.names.strings();
        let mut columns = vec![
            ("node".into(), column(names, |row| row.node)),
            ("parent".into(), column(names, |row| row.parent)),
        ];
        for (title, cells) in self.nodes.0.iter().skip(1) {
            columns.push((title.clone(), column(cells, |row| row.node)));
        }
        for (title, cells) in self.edges.0.iter().skip(2) {
            columns.push((title.clone(), column(cells, |row| row.edge)));
        }
        Columns(columns)
    }
}

impl EdgeList {
    fn node_count(&self) -> usize {
        self.names.strings().len()
    }

    /// Puts the child first in each edge. The stated `direction` is overruled if only the opposite
    /// one makes a tree.
    fn put_children_first(&mut self, direction: Direction, settings: &TreeSettings) -> Result<()> {
        if direction == Direction::Undirected {
            return self.hang_from(settings.options.subtree.as_deref());
        }
        let child = usize::from(direction == Direction::ParentFirst);
        // With shared nodes, either way may be meant.
        let is_reversed =
            !settings.options.shared && self.has_repeats(child) && !self.has_repeats(1 - child);
        if is_reversed != (child == 1) {
            for ends in &mut self.ends {
                ends.reverse();
            }
        }
        Ok(())
    }

    /// Whether some node is at this `end` of edges to different nodes, as no child is.
    fn has_repeats(&self, end: usize) -> bool {
        let mut other_end = vec![NONE; self.node_count()];
        for ends in self.ends.iter().filter(|ends| !ends.contains(&NONE)) {
            let other = &mut other_end[ends[end] as usize];
            if *other != NONE && *other != ends[1 - end] {
                return true;
            }
            *other = ends[1 - end];
        }
        false
    }

    /// Roots an undirected graph at the `top`.
    fn hang_from(&mut self, top: Option<&str>) -> Result<()> {
        let Some(top) = top else {
            let why =
                format!("the graph is undirected, so it has no root; name one with {SUBTREE}");
            return Err(Error::new(why));
        };
        let top = self
            .names
            .find(top)
            .ok_or_else(|| SUBTREE.error(format!("{} is not in the graph", quote(top))))?;
        let whole = self.ends.iter().filter(|ends| !ends.contains(&NONE));
        let both_ways = whole.flat_map(|&[one, other]| [(one, other), (other, one)]);
        let neighbours = Lists::grouped(self.node_count(), both_ways);
        let mut order = vec![NONE; self.node_count()];
        let mut met = 0;
        for root in [top].into_iter().chain(0..self.node_count() as u32) {
            let mut waiting = vec![root];
            while let Some(node) = waiting.pop() {
                if order[node as usize] == NONE {
                    order[node as usize] = met;
                    met += 1;
                    waiting.extend(&neighbours[node as usize]);
                }
            }
        }
        for ends in &mut self.ends {
            ends.sort_by_key(|&end| std::cmp::Reverse(order.get(end as usize)));
        }
        Ok(())
    }

    fn rows(&self) -> Vec<EdgeRow> {
        let mut has_row = vec![false; self.node_count()];
        let mut rows = Vec::new();
        for (edge, &[node, parent]) in (0..).zip(&self.ends) {
            rows.push(EdgeRow { node, parent, edge });
            if let Some(has_row) = has_row.get_mut(node as usize) {
                *has_row = true;
            }
        }
        for node in (0..self.node_count() as u32).filter(|&node| !has_row[node as usize]) {
            rows.push(EdgeRow {
                node,
                parent: NONE,
                edge: NONE,
            });
        }
        rows
    }
}
