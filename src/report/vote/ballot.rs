//! The vote that a plan brings about, node by node.

use super::words;
use crate::ask::quorum::Vote;
use crate::check::quorum::{Tally, vote as hold};
use crate::graph::nodes_where;
use crate::named::Figure;
use crate::named::words::{agree, count, grouped};
use crate::problem::threshold::Rule;
use crate::write::Listing;

/// How many of the nodes that fire are listed.
const WON_ROWS: usize = 15;

pub struct Ballot<'a> {
    vote: &'a Vote,
    tallies: Vec<Tally>,
    /// By node: whether it goes the plan's way, and whether it is a leaf.
    pub is_won: Vec<bool>,
    is_leaf: Vec<bool>,
}

impl<'a> Ballot<'a> {
    pub fn new(vote: &'a Vote, plan: &[u32]) -> Self {
        let tree = &vote.hierarchy.tree;
        let held = hold(tree, &vote.options, plan);
        let is_won = held
            .fires
            .iter()
            .map(|&fires| fires != vote.options.block)
            .collect();
        Self {
            vote,
            tallies: held.tallies,
            is_won,
            is_leaf: tree.leaf_flags(),
        }
    }

    /// "3 of 5": the weight under `node` that goes the plan's way.
    fn tally(&self, node: u32) -> String {
        let Tally { agreeing, total } = self.tallies[node as usize];
        let won = if self.vote.options.block {
            total - agreeing
        } else {
            agreeing
        };
        format!(
            "{} of {}",
            grouped(self.vote.weight(won)),
            grouped(self.vote.weight(total))
        )
    }

    /// What a picture says beside a node.
    pub fn note(&self, node: u32) -> String {
        let places = self.vote.options.places(node);
        let own = self.own_note(node);
        match (places, own.as_str()) {
            (1, _) => own,
            (_, "") => format!("in {places} places"),
            _ => format!("{own}, in {places} places"),
        }
    }

    /// A rule is shown only where it is not the common one, which is stated once.
    fn inner_note(&self, node: u32) -> String {
        let mut notes = Vec::new();
        if self.is_won[node as usize] {
            notes.push(self.tally(node));
        }
        if self.vote.options.own_thresholds.contains_key(&node) {
            notes.push(format!("rule: {}", self.rule(node)));
        }
        notes.join(", ")
    }

    fn own_note(&self, place: u32) -> String {
        let node = self.vote.options.original(place);
        let at = node as usize;
        if !self.is_leaf[at] {
            return self.inner_note(node);
        }
        let options = &self.vote.options;
        let mut notes = Vec::new();
        if node > 0 && options.weights.is_some() {
            notes.push(format!(
                "weight {}",
                grouped(self.vote.weight(options.weight_of(place as usize)))
            ));
        }
        if let Some((_, truth)) = self
            .vote
            .hierarchy
            .constants
            .iter()
            .find(|(leaf, _)| *leaf == node)
        {
            return format!("set to {truth}");
        }
        if self.vote.is_likeliest() {
            notes.push(format!(
                "p {}",
                Figure::Real(self.vote.chance(node).probability).brief()
            ));
        } else if options.costs.is_some() {
            notes.push(format!(
                "cost {}",
                grouped(self.vote.cost(options.cost_of(at)))
            ));
        }
        if options.given.binary_search(&node).is_ok() {
            notes.push("given".into());
        }
        if options.excluded.binary_search(&node).is_ok() && !self.vote.is_impossible(node) {
            notes.push("excluded".into());
        }
        notes.join(", ")
    }

    /// The inner nodes that go the plan's way, from the top down, if there are any.
    pub fn listing(&self) -> Option<Listing> {
        let hierarchy = &self.vote.hierarchy;
        let mut nodes = nodes_where(self.is_won.len(), |node| {
            self.is_won[node] && !self.is_leaf[node]
        });
        if nodes.is_empty() {
            return None;
        }
        let mut depth = vec![0u32; self.is_won.len()];
        for (node, parent) in hierarchy.tree.branches() {
            depth[node] = depth[parent] + 1;
        }
        nodes.sort_by_key(|&node| depth[node as usize]);

        let block = self.vote.options.block;
        let words = words::of(hierarchy.subject);
        let [one, several] = if block { words.is_stopped } else { words.fires };
        let title = format!(
            "How it climbs: {} {}",
            count(nodes.len(), words.inner),
            agree(nodes.len(), one, several)
        );
        let header = vec![
            words.inner,
            "its rule",
            "level",
            if block { "against" } else { "for" },
        ];
        let row = |&node: &u32| {
            vec![
                hierarchy.names.display(node),
                self.rule(node),
                depth[node as usize].to_string(),
                self.tally(node),
            ]
        };
        Some(Listing::of_first(WON_ROWS, title, header, nodes.iter().map(row)).with_two_texts())
    }

    /// The threshold that applies to a `node`.
    fn rule(&self, node: u32) -> String {
        let threshold = self.vote.options.threshold_of(node);
        match threshold.0 {
            Rule::Count(units) => format!("at least {}", grouped(self.vote.weight(units))),
            _ => threshold.to_string(),
        }
    }
}
