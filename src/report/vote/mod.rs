//! How a vote's plan is told and drawn.

mod ballot;
mod list;
mod sentences;
mod words;

pub use list::VoteList;

use super::description::Description;
use super::tree;
use crate::ask::quorum::Vote;
use crate::check::quorum::vote as hold;
use crate::graph::flags;
use crate::named::words::{agree, count};
use crate::named::{Fact, Figure, Names, Score, Subject};
use crate::options::{PLANS, UP_TO};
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
        let mut facts = self.facts();
        if self.vote.hierarchy.subject == Subject::Faults {
            let lists = format!("others may be as good; {PLANS} and {UP_TO} list them");
            facts.push(("More", lists));
        }
        Summary {
            lead: Vec::new(),
            headline: sentences::headline(self.vote, self.plan, self.score),
            facts,
            listings: Vec::from_iter(Ballot::new(self.vote, self.plan).listing()),
        }
    }

    fn lists(&self, names: &Names, most: usize) -> Vec<Listing> {
        let paid_first = VotePlan {
            plan: &self.vote.paid_first(self.plan),
            ..*self
        };
        vec![paid_first.outcome().listing(names, most)]
    }

    fn others(&self, most: usize) -> Listing {
        self.outside(self.plan, "the plan", most)
    }

    fn scene(&self) -> Scene<'a> {
        Scene::Tree(self.tree_scene())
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

impl<'a> VotePlan<'a> {
    fn facts(&self) -> Vec<Fact> {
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
        facts
    }

    /// The first so many leaves at `most` that are not among those `inside` of `what`.
    fn outside(&self, inside: &[u32], what: &str, most: usize) -> Listing {
        let vote = self.vote;
        let tree = &vote.hierarchy.tree;
        let names = &vote.hierarchy.names;
        let words = words::of(vote.hierarchy.subject);
        let is_planned = flags(tree.node_count(), inside);
        let mut leaves = tree.leaves();
        leaves.retain(|&leaf| !is_planned[leaf as usize] && vote.options.original(leaf) == leaf);
        let row = |&leaf: &u32| {
            let parent = tree.parent(leaf).map(|parent| names.display(parent));
            vec![names.display(leaf), parent.unwrap_or_default()]
        };
        let title = format!("Not in {what}: {}", count(leaves.len(), words.leaf));
        Listing::of_first(
            most,
            title,
            vec![words.leaf, "under"],
            leaves.iter().map(row),
        )
        .with_two_texts()
    }

    fn tree_scene(&self) -> TreeScene<'a> {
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
        TreeScene {
            tree: &vote.hierarchy.tree,
            lengths: None,
            groups: None,
            sharing: vote.options.sharing.as_deref(),
            plan: self.plan,
            is_on: ballot.is_won.clone(),
            note: Box::new(move |node| ballot.note(node)),
            terms,
        }
    }
}

impl Vote {
    /// A `plan` with the leaves that are still to be won first, since a long list is cut short.
    fn paid_first(&self, plan: &[u32]) -> Vec<u32> {
        let is_given = |leaf: &u32| self.options.given.binary_search(leaf).is_ok();
        let mut plan = plan.to_vec();
        plan.sort_by_key(|leaf| is_given(leaf) || self.options.cost_of(*leaf as usize) == 0);
        plan
    }
}
