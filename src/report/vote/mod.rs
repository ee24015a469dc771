//! How a vote's plan is told and drawn.

mod ballot;
mod list;
mod scene;
mod sentences;
mod sheet;

pub use list::VoteList;

use super::description::Description;
use super::tree;
use crate::ask::quorum::Vote;
use crate::ask::quorum::words;
use crate::check::quorum::vote as hold;
use crate::graph::flags;
use crate::named::words::{agree, count, grouped, plural};
use crate::named::{Fact, Figure, Names, Points, Score};
use crate::options::{PLANS, UP_TO};
use crate::solve::quorum::goal::weight_to_win;
use crate::write::picture::Scene;
use crate::write::{Cell, Column, Listing, Outcome, Sheet, Summary, Table};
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
            let cost = |at: usize| vote.price_of(plan[at]);
            columns.push(Column::new("cost", "cost", cost));
        }
        let noun = words::of(&vote.hierarchy).leaf;
        Outcome::new(self.score, noun, self.plan, columns)
    }

    fn summary(&self) -> Summary {
        let mut facts = self.facts();
        if words::is_of_faults(&self.vote.hierarchy) {
            let lists = format!("others may be as good; {PLANS} and {UP_TO} list them");
            facts.push(("More", lists));
        }
        Summary {
            lead: Vec::new(),
            headline: sentences::headline(self.vote, self.plan, self.score),
            facts,
            listings: Vec::new(),
        }
    }

    fn lists(&self, names: &Names, most: usize) -> Vec<Listing> {
        let paid_first = VotePlan {
            plan: &self.vote.paid_first(self.plan),
            ..*self
        };
        let words = words::of(&self.vote.hierarchy);
        let [title, _] = words.titles[usize::from(self.vote.options.block)];
        let leaves = Listing {
            title: format!("{title}: {}", count(self.plan.len(), words.leaf)),
            ..paid_first.outcome().listing(names, most)
        };
        vec![leaves, Ballot::new(self.vote, self.plan).listing()]
    }

    fn scene(&self) -> Scene<'a> {
        scene::of(self)
    }

    fn sheet(&self, most: usize) -> Sheet {
        sheet::of(self, most)
    }

    fn remarks(&self, _points: Option<&Points>) -> Vec<String> {
        let hierarchy = &self.vote.hierarchy;
        // A tree of gates shows its rules in the picture, and its other plans in a list.
        if hierarchy.has_gates {
            return Vec::new();
        }
        let rule = sentences::rule(self.vote, words::of(hierarchy));
        vec![format!("Other plans may be as good. The rule: {rule}.")]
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

impl VotePlan<'_> {
    fn facts(&self) -> Vec<Fact> {
        let vote = self.vote;
        let words = words::of(&vote.hierarchy);
        let mut facts = tree::facts(&vote.hierarchy, [words.inner, words.leaf]);
        if let Some(sharing) = &vote.hierarchy.sharing {
            let shared = sharing.shared_count();
            let fact = format!(
                "{} of them {} under several {}",
                grouped(shared),
                agree(shared, "is", "are"),
                plural(words.inner)
            );
            facts.push(("Shared", fact));
        }
        if words::is_of_faults(&vote.hierarchy) {
            facts.push(("Top event", vote.hierarchy.names.display(0)));
        }
        facts.push(("Rule", sentences::rule(vote, words)));
        facts.push(("Terms", words.explanation.into()));
        tree::note_settled(&mut facts, "Given", &vote.given, words.leaf);
        tree::note_settled(&mut facts, "Excluded", &vote.excluded, words.leaf);
        facts
    }
}

impl Vote {
    /// What a `leaf` adds to the cost of a plan.
    fn price_of(&self, leaf: u32) -> Figure {
        match self.options.given.binary_search(&leaf) {
            Ok(_) => self.cost(0),
            Err(_) => self.cost(self.options.cost_of(leaf as usize)),
        }
    }

    /// A `plan` with the leaves that are still to be won first, since a long list is cut short.
    fn paid_first(&self, plan: &[u32]) -> Vec<u32> {
        let is_given = |leaf: &u32| self.options.given.binary_search(leaf).is_ok();
        let mut plan = plan.to_vec();
        plan.sort_by_key(|leaf| is_given(leaf) || self.options.cost_of(*leaf as usize) == 0);
        plan
    }
}
