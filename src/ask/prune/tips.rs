//! What every goal that keeps some tips says of them, and how it draws and prunes the tree.

use crate::ask::trees;
use crate::check::prune::spanned;
use crate::graph::{NONE, flags, pick};
use crate::message::Warning;
use crate::named::words::{count, grouped, printable, shorten};
use crate::named::{Groups, Hierarchy, NO_VALUE, Role, Rooting};
use crate::problem::prune::Options;
use crate::solve::prune::Sum;
use crate::solve::represent::{Estimate, Nearest};
use crate::write::{
    Cell, Figure, Format, Listing, Point, Pruned, Scene, Score, Series, Sides, Story, Table, Terms,
};
use std::sync::Arc;

/// How many groups are listed.
const GROUP_ROWS: usize = 40;

/// A tree whose tips are to be chosen from.
pub struct Tips {
    pub hierarchy: Arc<Hierarchy>,
    pub options: Options,
    pub rooting: Rooting,
    pub groups: Option<Groups>,
}

/// How far the tips that are not excluded are from a kept one.
pub struct Distances {
    pub mean: f64,
    pub greatest: f64,
}

pub fn score(estimate: Estimate) -> Score {
    Score {
        value: Figure::Real(estimate.value),
        bound: Figure::Real(estimate.bound),
    }
}

/// The curve of a `measure` from 1 tip on.
pub fn series(measure: &'static str, estimates: Vec<Option<Estimate>>) -> Series {
    Series::new("tips", ["tips kept", measure], estimates.len(), move |at| {
        Point {
            at: at + 1,
            score: estimates[at].map(score),
        }
    })
}

impl Tips {
    pub fn warning_of_lengths(&self) -> Option<Warning> {
        if self.options.lengths.is_some() {
            return None;
        }
        let warning = Warning::new("the tree has no branch lengths, so each branch counts 1");
        if !self.hierarchy.is_from_table {
            return Some(warning);
        }
        Some(warning.and(&format!(
            "; if a column holds them, pass {}",
            Role::Length.setting()
        )))
    }

    /// Whether the tree is rooted, why, and what follows for a length.
    pub fn rooting_in_words(&self) -> String {
        let why = match self.rooting {
            Rooting::Asked(_) => ", as asked",
            Rooting::Marked(true) => ", as the tree is marked [&R]",
            Rooting::Marked(false) => ", as the tree is marked [&U]",
            Rooting::ThreeAtTop => ", as the tree has three branches at the top",
            Rooting::Usual => ", as nothing says otherwise",
        };
        if self.rooting.is_rooted() {
            format!("rooted{why}: the paths up to the top node count")
        } else {
            format!("unrooted{why}: only the branches between kept tips count")
        }
    }

    /// An error in the tree's own names.
    pub fn describe(&self, error: &crate::error::Error) -> String {
        let name = |node| self.hierarchy.names.display(node);
        error.describe(&name, &|units| units.to_string())
    }

    /// "8 of 26 tips".
    pub fn some_of_all(&self, some: usize) -> String {
        format!(
            "{} of {}",
            grouped(some),
            count(trees::leaf_count(&self.hierarchy), "tip")
        )
    }

    /// The tips that are not excluded, ascending.
    pub fn allowed(&self) -> Vec<u32> {
        let mut tips = self.hierarchy.tree.leaves();
        tips.retain(|tip| self.options.excluded.binary_search(tip).is_err());
        tips
    }

    pub fn nearest(&self, plan: &[u32]) -> Nearest {
        Nearest::of(&self.hierarchy.tree, &self.options, plan)
    }

    pub fn distances(&self, plan: &[u32]) -> Distances {
        let distances = pick(&self.nearest(plan).distances, &self.allowed());
        Distances {
            mean: Sum::of(distances.iter().copied()) / distances.len() as f64,
            greatest: distances.into_iter().fold(0.0, f64::max),
        }
    }

    /// What was read, the `goal` in words, the settings that bear on it, and what the `plan` keeps.
    pub fn story(&self, headline: String, goal: String, plan: &[u32]) -> Story {
        let mut facts = trees::facts(&self.hierarchy, ["node", "tip"]);
        facts.push(("Goal", goal));
        if self.options.lengths.is_none() {
            facts.push(("Lengths", "none given, so each branch counts 1".into()));
        }
        trees::note_settled(&mut facts, "Kept", &self.options.kept, "tip");
        trees::note_settled(&mut facts, "Excluded", &self.options.excluded, "tip");
        if !plan.is_empty() {
            let Distances { mean, greatest } = self.distances(plan);
            let [mean, greatest] = [mean, greatest].map(|each| grouped(Figure::Real(each).brief()));
            let fact = format!("to a kept tip: {mean} on average, {greatest} at most");
            facts.push(("Distance", fact));
        }
        let by_group = self
            .groups
            .as_ref()
            .map(|groups| self.listing(groups, plan));
        Story {
            headline,
            facts,
            listings: by_group.into_iter().collect(),
        }
    }

    fn listing(&self, groups: &Groups, plan: &[u32]) -> Listing {
        let sizes = groups.counts(&self.allowed());
        let kept = groups.counts(plan);
        let row = |(group, name): (usize, &String)| {
            let name = printable(&shorten(name, 120)).into_owned();
            vec![name, grouped(sizes[group]), grouped(kept[group])]
        };
        let title = format!("By {}: {}", groups.title, count(sizes.len(), "group"));
        let rows = groups.names.iter().enumerate().map(row);
        Listing::of_first(GROUP_ROWS, title, vec!["group", "tips", "kept"], rows)
    }

    /// The first `most` tips that the `plan` does not keep, each with the kept tip nearest to it.
    pub fn dropped(&self, plan: &[u32], most: usize) -> Listing {
        let names = &self.hierarchy.names;
        let nearest = self.nearest(plan);
        let is_kept = flags(self.hierarchy.tree.node_count(), plan);
        let mut tips = self.hierarchy.tree.leaves();
        tips.retain(|&tip| !is_kept[tip as usize]);
        let row = |&tip: &u32| {
            let [stand_in, distance] = match nearest.tips[tip as usize] {
                _ if self.options.excluded.binary_search(&tip).is_ok() => {
                    ["none: it is excluded".into(), String::new()]
                }
                NONE => ["none".into(), String::new()],
                kept => {
                    let distance = Figure::Real(nearest.distances[tip as usize]);
                    [names.display(kept), grouped(distance.brief())]
                }
            };
            vec![names.display(tip), stand_in, distance]
        };
        let title = format!("Not kept: {}", count(tips.len(), "tip"));
        let header = vec!["tip", "its representative", "distance"];
        Listing {
            texts: 2,
            ..Listing::of_first(most, title, header, tips.iter().map(row))
        }
    }

    /// Every tip, with the nearest of the `plan`. An excluded one has none.
    pub fn table(&self, plan: &[u32]) -> Table<'_> {
        let tips = Arc::new(self.hierarchy.tree.leaves());
        let mut nearest = self.nearest(plan);
        for &tip in &self.options.excluded {
            nearest.tips[tip as usize] = NONE;
        }
        let representatives = pick(&nearest.tips, &tips);
        let kept: Vec<bool> = tips
            .iter()
            .zip(&representatives)
            .map(|(a, b)| a == b)
            .collect();
        let distance = |&tip: &u32| {
            let is_served = nearest.tips[tip as usize] != NONE;
            is_served.then_some(nearest.distances[tip as usize])
        };
        let distances: Vec<Option<f64>> = tips.iter().map(distance).collect();

        let rows = tips.clone();
        let mut table = Table::of_nodes(&self.hierarchy.names, tips.len(), move |row| rows[row]);
        table.add("kept", move |row| Cell::Flag(kept[row]));
        table.add_nodes("representative", move |row| {
            Some(representatives[row]).filter(|&tip| tip != NONE)
        });
        table.add("distance", move |row| {
            distances[row].map(Figure::Real).into()
        });
        table.add("group", move |row| {
            let name = self.groups.as_ref().map(|groups| groups.name_of(tips[row]));
            let name = name.filter(|&name| name != NO_VALUE);
            name.map_or(Cell::Empty, |name| Cell::Text(name.into()))
        });
        table
    }

    pub fn loss_in(&self, format: Format) -> Option<&'static str> {
        (format == Format::Newick && self.hierarchy.has_annotations)
            .then_some("the annotations in [&...] are not written to the pruned tree")
    }

    /// Whether each node is a tip of the `plan` or above one.
    fn kept(&self, plan: &[u32]) -> Vec<bool> {
        let tree = &self.hierarchy.tree;
        let mut kept = flags(tree.node_count(), plan);
        for (node, parent) in tree.branches().rev() {
            kept[parent] |= kept[node];
        }
        kept
    }

    pub fn pruned(&self, plan: &[u32]) -> Option<Pruned<'_>> {
        if plan.is_empty() {
            return None;
        }
        Some(Pruned {
            tree: &self.hierarchy.tree,
            lengths: self.hierarchy.lengths(),
            kept: self.kept(plan),
            merge: true,
            has_clades: !self.hierarchy.is_from_table,
            rooting: self.rooting,
        })
    }

    /// The tree, in which a `branch` to the tips of the `plan` is called so in the legend.
    pub fn scene<'a>(&'a self, plan: &'a [u32], branch: &'static str) -> Scene<'a> {
        let is_on = if self.options.unrooted {
            self.between(plan)
        } else {
            self.kept(plan)
        };
        Scene::Tree(Sides {
            tree: &self.hierarchy.tree,
            lengths: self.hierarchy.lengths(),
            groups: self.groups.as_ref(),
            sharing: None,
            plan,
            is_on,
            note: Box::new(|node| self.note(node).into()),
            terms: Terms {
                unit: "tip",
                on: "kept",
                off: "removed",
                is_cut: true,
                inner: None,
                branch,
            },
        })
    }

    /// Whether each node is a tip of the `plan` or on the path between two. Those above them all
    /// are not.
    fn between(&self, plan: &[u32]) -> Vec<bool> {
        let tree = &self.hierarchy.tree;
        let mut between = flags(tree.node_count(), plan);
        let spanned = spanned(tree, &self.options, &between);
        for (node, parent) in tree.branches() {
            between[parent] |= spanned[node];
        }
        between
    }

    fn note(&self, node: u32) -> &'static str {
        if self.options.kept.binary_search(&node).is_ok() {
            "required"
        } else if self.options.excluded.binary_search(&node).is_ok() {
            "excluded"
        } else {
            ""
        }
    }
}
