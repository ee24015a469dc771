//! How a vote's plan is told and drawn.

mod ballot;
mod sentences;
mod words;

use super::description::Description;
use super::tree;
use crate::ask::quorum::Vote;
use crate::check::quorum::vote as hold;
use crate::graph::flags;
use crate::named::words::{agree, count};
use crate::named::{Figure, Names, Score};
use crate::solve::quorum::goal::weight_to_win;
use crate::write::{Cell, Column, Listing, Outcome, Scene, Summary, Table, Terms, TreeScene};
use ballot::Ballot;
use std::sync::Arc;

pub struct VotePlan<'a> {
    pub vote: &'a Vote,
    pub plan: &'a [u32],
    pub score: Score,
}

impl<'a> Description<'a> for VotePlan<'a> {
    fn outcome(&self) -> Outcome<'a> {
        let Self { vote, plan, .. } = *self;
        let mut columns = Vec::new();
        if vote.is_likeliest() {
            let own = |at: usize| Figure::Real(vote.chance(plan[at]).probability);
            columns.push(Column::new("probability", "probability", own));
            if vote.options.block {
                let factor = |at: usize| Figure::Real(vote.chance(plan[at]).factor());
                columns.push(Column::new("complement", "1 - p", factor));
            }
        } else if vote.options.costs.is_some() || !vote.given.is_empty() {
            // Otherwise every leaf of the plan costs 1.
            let cost = |at: usize| match vote.options.given.binary_search(&plan[at]) {
                Ok(_) => vote.cost(0),
                Err(_) => vote.cost(vote.options.cost_of(plan[at] as usize)),
            };
            columns.push(Column::new("cost", "cost", cost));
        }
        let noun = words::of(vote.hierarchy.subject).leaf;
        Outcome::new(self.score, noun, self.plan, columns)
    }

    fn summary(&self) -> Summary {
        let vote = self.vote;
        let words = words::of(vote.hierarchy.subject);
        let mut facts = tree::facts(&vote.hierarchy, [words.inner, words.leaf]);
        if let Some(sharing) = &vote.hierarchy.sharing {
            let shared = sharing.shared_count();
            let fact = format!(
                "{} {} under several parents",
                count(shared, "node"),
                agree(shared, "is", "are")
            );
            facts.push(("Shared", fact));
        }
        facts.push(("Rule", sentences::rule(vote, words)));
        facts.push(("Terms", words.explanation.into()));
        tree::note_settled(&mut facts, "Given", &vote.given, words.leaf);
        tree::note_settled(&mut facts, "Excluded", &vote.excluded, words.leaf);
        let listings = Vec::from_iter(Ballot::new(vote, self.plan).listing());
        Summary {
            lead: Vec::new(),
            headline: sentences::headline(vote, self.plan, self.score),
            facts,
            listings,
        }
    }

    /// The leaves that are still to be won come first, since a long list is cut short.
    fn lists(&self, names: &Names, most: usize) -> Vec<Listing> {
        let options = &self.vote.options;
        let is_given = |leaf: &u32| options.given.binary_search(leaf).is_ok();
        let mut plan = self.plan.to_vec();
        plan.sort_by_key(|leaf| is_given(leaf) || options.cost_of(*leaf as usize) == 0);
        let paid_first = VotePlan {
            plan: &plan,
            ..*self
        };
        vec![paid_first.outcome().listing(names, most)]
    }

    fn others(&self, most: usize) -> Listing {
        let Self { vote, plan, .. } = *self;
        let tree = &vote.hierarchy.tree;
        let names = &vote.hierarchy.names;
        let words = words::of(vote.hierarchy.subject);
        let is_planned = flags(tree.node_count(), plan);
        let mut leaves = tree.leaves();
        leaves.retain(|&leaf| !is_planned[leaf as usize] && vote.options.original(leaf) == leaf);
        let row = |&leaf: &u32| {
            let parent = tree.parent(leaf).map(|parent| names.display(parent));
            vec![names.display(leaf), parent.unwrap_or_default()]
        };
        let title = format!("Not in the plan: {}", count(leaves.len(), words.leaf));
        Listing::of_first(
            most,
            title,
            vec![words.leaf, "under"],
            leaves.iter().map(row),
        )
        .with_two_texts()
    }

    fn scene(&self) -> Scene<'a> {
        let vote = self.vote;
        let ballot = Ballot::new(vote, self.plan);
        let block = vote.options.block;
        let words = words::of(vote.hierarchy.subject);
        let terms = Terms {
            unit: words.leaf,
            on: words.in_plan[usize::from(block)],
            off: "not needed",
            is_cut: false,
            inner: Some(if block {
                words.is_stopped[0]
            } else {
                words.fires[0]
            }),
            branch: "the way up",
        };
        Scene::Tree(TreeScene {
            tree: &vote.hierarchy.tree,
            lengths: None,
            groups: None,
            sharing: vote.options.sharing.as_deref(),
            plan: self.plan,
            is_on: ballot.is_won.clone(),
            note: Box::new(move |node| ballot.note(node)),
            terms,
        })
    }

    fn table(&self) -> Table<'a> {
        let Self { vote, plan, .. } = *self;
        let tree = &vote.hierarchy.tree;
        let held = Arc::new(hold(tree, &vote.options, plan));
        let is_leaf = Arc::new(tree.leaf_flags());
        let in_plan = flags(tree.node_count(), plan);
        let original = |row: usize| vote.options.original(row as u32) as usize;
        let weight = move |node: usize, units: u128| {
            Cell::from((!is_leaf[node]).then(|| Figure::Exact(vote.weight(units))))
        };

        let mut table = Table::of_nodes(&vote.hierarchy.names, tree.node_count(), |row| {
            vote.options.original(row as u32)
        });
        table.add_nodes("parent", |node| tree.parent(node as u32));
        table.add("needs", {
            let held = held.clone();
            let weight = weight.clone();
            move |row| {
                let node = original(row);
                let threshold = vote.options.threshold_of(node as u32);
                weight(
                    node,
                    weight_to_win(threshold, held.tallies[node].total, false),
                )
            }
        });
        table.add("gets", {
            let held = held.clone();
            move |row| weight(original(row), held.tallies[original(row)].agreeing)
        });
        table.add("fires", move |node| Cell::Flag(held.fires[node]));
        table.add("in_plan", move |node| Cell::Flag(in_plan[original(node)]));
        table
    }
}
