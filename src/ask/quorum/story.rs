//! How a vote's plan is told and drawn.

use super::vote::NamedVote;
use crate::ask::trees;
use crate::check::quorum::{Tally, vote};
use crate::graph::nodes_where;
use crate::named::words::{agree, count, grouped};
use crate::write::{Figure, Listing, Outcome, Scene, Sides, Story, Terms};

/// How many of the nodes that fire are listed.
const CLIMB_ROWS: usize = 15;

/// The vote that a plan brings about.
struct Climb<'a> {
    vote: &'a NamedVote,
    tallies: Vec<Tally>,
    /// By node: whether it goes the plan's way, and whether it is a leaf.
    is_won: Vec<bool>,
    is_leaf: Vec<bool>,
}

pub fn story(vote: &NamedVote, outcome: &Outcome) -> Story {
    let mut facts = trees::facts(&vote.hierarchy, "leaf");
    facts.push(("Threshold", rule(vote)));
    trees::note_settled(&mut facts, "Given", &vote.options.given, "leaf");
    trees::note_settled(&mut facts, "Excluded", &vote.options.excluded, "leaf");
    let listings = Vec::from_iter(Climb::new(vote, &outcome.plan).listing());
    Story {
        headline: headline(vote, outcome),
        facts,
        listings,
    }
}

pub fn scene<'a>(vote: &'a NamedVote, outcome: &'a Outcome) -> Scene<'a> {
    let climb = Climb::new(vote, &outcome.plan);
    let block = vote.options.block;
    let terms = Terms {
        unit: "leaf",
        on: if block { "refusing" } else { "chosen" },
        off: "not needed",
        is_cut: false,
        inner: Some(if block { "stopped" } else { "fires" }),
        branch: "the way up",
    };
    Scene::Tree(Sides {
        tree: &vote.hierarchy.tree,
        lengths: None,
        groups: None,
        plan: &outcome.plan,
        is_on: climb.is_won.clone(),
        note: Box::new(move |node| climb.note(node)),
        terms,
    })
}

fn headline(vote: &NamedVote, outcome: &Outcome) -> String {
    let size = outcome.plan.len();
    let verb = if vote.options.block {
        agree(size, "blocks", "block")
    } else {
        agree(size, "carries", "carry")
    };
    let all = count(trees::leaf_count(&vote.hierarchy), "leaf");
    let leaves = format!("{} of {all} {verb} the vote", grouped(size));
    if outcome.score.value == Figure::from(size) {
        format!("{leaves}.")
    } else {
        format!("{leaves}, at a cost of {}.", grouped(outcome.score.value))
    }
}

/// The thresholds in force, as they were written.
fn rule(vote: &NamedVote) -> String {
    let mut rule = match (&vote.threshold, vote.hierarchy.judge_percent) {
        (Some(typed), _) => typed.text.clone(),
        (None, Some(percent)) => format!("{percent}%"),
        (None, None) => "majority (the default)".into(),
    };
    let own = vote.hierarchy.thresholds.len();
    if own > 0 {
        rule += &format!(
            "; {} {} own",
            count(own, "node"),
            agree(own, "has its", "have their")
        );
    }
    if let Some(typed) = &vote.root_threshold {
        rule += &format!("; {} at the root", typed.text);
    }
    rule
}

impl<'a> Climb<'a> {
    fn new(named: &'a NamedVote, plan: &[u32]) -> Self {
        let tree = &named.hierarchy.tree;
        let held = vote(tree, &named.options, plan);
        let is_won = held
            .fires
            .iter()
            .map(|&fires| fires != named.options.block)
            .collect();
        Self {
            vote: named,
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
    fn note(&self, node: u32) -> String {
        let at = node as usize;
        if !self.is_leaf[at] {
            return if self.is_won[at] {
                self.tally(node)
            } else {
                String::new()
            };
        }
        let options = &self.vote.options;
        let mut notes = Vec::new();
        if node > 0 && options.weights.is_some() {
            notes.push(format!(
                "weight {}",
                grouped(self.vote.weight(options.weight_of(at)))
            ));
        }
        if options.costs.is_some() {
            notes.push(format!(
                "cost {}",
                grouped(self.vote.cost(options.cost_of(at)))
            ));
        }
        if options.given.binary_search(&node).is_ok() {
            notes.push("given".into());
        }
        if options.excluded.binary_search(&node).is_ok() {
            notes.push("excluded".into());
        }
        notes.join(", ")
    }

    /// The inner nodes that go the plan's way, from the top down, if there are any.
    fn listing(&self) -> Option<Listing> {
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
        let verb = if block {
            agree(nodes.len(), "is stopped", "are stopped")
        } else {
            agree(nodes.len(), "fires", "fire")
        };
        let title = format!("How it climbs: {} {verb}", count(nodes.len(), "node"));
        let header = vec!["node", "level", if block { "refusing" } else { "agreeing" }];
        let row = |&node: &u32| {
            vec![
                hierarchy.names.display(node),
                depth[node as usize].to_string(),
                self.tally(node),
            ]
        };
        Some(Listing::of_first(
            CLIMB_ROWS,
            title,
            header,
            nodes.iter().map(row),
        ))
    }
}
