//! The vote that a plan brings about, node by node.

use crate::ask::quorum::Vote;
use crate::ask::quorum::words::{self, Words};
use crate::check::quorum::{Tally, vote as hold};
use crate::graph::nodes_where;
use crate::named::Figure;
use crate::named::words::{count, grouped};
use crate::problem::threshold::{Rule, Threshold};
use crate::report::tree;
use crate::solve::quorum::goal::weight_to_win;
use crate::write::Listing;
use crate::write::picture::Shape;

/// How many of the nodes that are won are listed.
const WON_ROWS: usize = 15;

pub struct Ballot<'a> {
    pub vote: &'a Vote,
    pub words: &'static Words,
    tallies: Vec<Tally>,
    /// By node: whether it goes the plan's way, and whether it is a leaf.
    pub is_won: Vec<bool>,
    pub is_leaf: Vec<bool>,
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
            words: words::of(&vote.hierarchy),
            tallies: held.tallies,
            is_won,
            is_leaf: tree.leaf_flags(),
        }
    }

    /// The weight under an inner `node`.
    pub fn total(&self, node: u32) -> u128 {
        self.tallies[node as usize].total
    }

    /// How much of that goes the plan's way.
    pub fn won(&self, node: u32) -> u128 {
        let Tally { agreeing, total } = self.tallies[node as usize];
        if self.vote.options.block {
            total - agreeing
        } else {
            agreeing
        }
    }

    /// How much of it must.
    pub fn needed(&self, node: u32) -> u128 {
        let options = &self.vote.options;
        weight_to_win(options.threshold_of(node), self.total(node), options.block)
    }

    /// The symbol and the name of an inner `node`'s gate, if the tree has gates.
    pub fn gate(&self, node: u32) -> Option<(Shape, String)> {
        let threshold = self.vote.options.threshold_of(node);
        let inputs = self.total(node);
        let needed = weight_to_win(threshold, inputs, false);
        self.vote.hierarchy.has_gates.then(|| match needed {
            _ if needed == inputs && threshold != Threshold::ANY => (Shape::And, "AND".into()),
            1 => (Shape::Or, "OR".into()),
            _ => (Shape::Voting, self.share(needed, node)),
        })
    }

    /// What the `node` is: a person or a team, an event or a gate.
    pub fn kind(&self, node: u32) -> String {
        if self.is_leaf[node as usize] {
            return self
                .constant(node)
                .map_or(self.words.leaf, |_| "constant")
                .into();
        }
        let gate = self.gate(node).map(|(_, name)| format!("{name} gate"));
        let is_top = node == 0 && words::is_of_faults(&self.vote.hierarchy);
        let top = if is_top { "top event" } else { "" };
        tree::note([top.into(), gate.unwrap_or(self.words.inner.into())])
    }

    /// What a `leaf` that always agrees, or never does, is set to.
    pub fn constant(&self, leaf: u32) -> Option<bool> {
        self.vote.hierarchy.constants.get(&leaf).copied()
    }

    /// What has settled a `leaf` beforehand, if anything.
    pub fn status(&self, leaf: u32) -> String {
        match self.constant(leaf) {
            Some(truth) => format!("set to {truth}"),
            None if self.vote.given.binary_search(&leaf).is_ok() => "given".into(),
            None if self.vote.excluded.binary_search(&leaf).is_ok() => "excluded".into(),
            None => String::new(),
        }
    }

    /// A leaf's probability, if the likeliest plan is asked for.
    pub fn probability(&self, node: u32) -> Option<Figure> {
        let has_one = self.vote.is_likeliest() && self.is_variable(node);
        has_one.then(|| Figure::Real(self.vote.chance(node).probability))
    }

    /// A leaf's cost, if the question goes by costs.
    pub fn cost(&self, node: u32) -> Option<Figure> {
        let has_costs = self.vote.options.costs.is_some() && !self.vote.is_likeliest();
        (has_costs && self.is_variable(node)).then(|| self.vote.price_of(node))
    }

    fn is_variable(&self, node: u32) -> bool {
        self.is_leaf[node as usize] && self.constant(node).is_none()
    }

    /// "3 of 5": so many `units` of the weight under a `node`.
    fn share(&self, units: u128, node: u32) -> String {
        let [part, whole] = [units, self.total(node)].map(|it| grouped(self.vote.weight(it)));
        format!("{part} of {whole}")
    }

    /// What a picture says beside a node at one of its places.
    pub fn note(&self, place: u32) -> String {
        let options = &self.vote.options;
        let node = options.original(place);
        let mut notes = Vec::new();
        if !self.is_leaf[node as usize] {
            notes.extend(self.inner_notes(node));
        }
        if place > 0 && options.weights.is_some() {
            let weight = self.vote.weight(options.weight_of(place as usize));
            notes.push(format!("weight {}", grouped(weight)));
        }
        notes.extend(self.probability(node).map(|it| format!("p {}", it.shown())));
        notes.extend(self.cost(node).map(|it| format!("cost {}", it.shown())));
        notes.push(self.status(node));
        if options.places(node) > 1 {
            notes.push(format!("in {} places", grouped(options.places(node))));
        }
        tree::note(notes)
    }

    /// A rule is shown only where it is not the common one, which is stated once.
    fn inner_notes(&self, node: u32) -> Vec<String> {
        let is_won = self.is_won[node as usize];
        let deed = self.words.inner_does(self.vote);
        if self.vote.hierarchy.has_gates {
            let mut notes = vec![self.kind(node)];
            notes.extend(is_won.then(|| deed.into()));
            return notes;
        }
        let tally = is_won.then(|| format!("{deed} by {}", self.share(self.won(node), node)));
        let has_rule = self.vote.options.own_thresholds.contains_key(&node);
        let rule = has_rule.then(|| format!("needs {}", self.rule(node)));
        tally.into_iter().chain(rule).collect()
    }

    /// The inner nodes that go the plan's way, from the top down.
    pub fn listing(&self) -> Listing {
        let hierarchy = &self.vote.hierarchy;
        let mut nodes = nodes_where(self.is_won.len(), |node| {
            self.is_won[node] && !self.is_leaf[node]
        });
        let levels = tree::depths(&hierarchy.tree, |_| 1.0);
        nodes.sort_by_key(|&node| levels[node as usize] as u32);

        let mode = usize::from(self.vote.options.block);
        let Words { inner, titles, .. } = self.words;
        let title = format!("{}: {}", titles[mode][1], count(nodes.len(), inner));
        let header = vec![inner, "its rule", "level", self.words.tally[mode][1]];
        let row = |&node: &u32| {
            vec![
                hierarchy.names.display(node),
                self.gate(node).map_or(self.rule(node), |(_, name)| name),
                grouped(levels[node as usize]),
                self.share(self.won(node), node),
            ]
        };
        Listing::of_first(WON_ROWS, title, header, nodes.iter().map(row)).with_texts(2)
    }

    /// The threshold that applies to a `node`.
    pub fn rule(&self, node: u32) -> String {
        let threshold = self.vote.options.threshold_of(node);
        match threshold.0 {
            Rule::Count(units) => format!("at least {}", grouped(self.vote.weight(units))),
            _ => threshold.to_string(),
        }
    }
}
