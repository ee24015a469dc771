//! How a list of a vote's best plans is told and drawn.

use super::{VotePlan, words};
use crate::ask::quorum::Vote;
use crate::ask::solved::PlanList;
use crate::graph::nodes_where;
use crate::named::words::{agree, count, grouped};
use crate::named::{Figure, Names, Score, Subject};
use crate::report::description::Description;
use crate::report::measures::price;
use crate::write::{Cell, Listing, Outcome, Scene, Summary, Table};
use std::cmp::Reverse;

/// A listing with room for more rows names more leaves of each plan, and any names a few.
const ROWS_FOR_A_NAME: usize = 50;
const FEW_NAMES: usize = 6;

#[derive(Clone, Copy)]
pub struct VoteList<'a> {
    pub vote: &'a Vote,
    pub list: &'a PlanList,
}

impl<'a> VoteList<'a> {
    fn plans(self) -> impl ExactSizeIterator<Item = VotePlan<'a>> {
        let vote = self.vote;
        let plans = self.list.iter();
        plans.map(move |(score, plan)| VotePlan { vote, plan, score })
    }

    fn best(self) -> VotePlan<'a> {
        self.plans().next().expect("an empty list is no answer")
    }

    /// By node: how many of the plans it is in.
    fn uses(self) -> Vec<usize> {
        let mut uses = vec![0; self.vote.hierarchy.tree.node_count()];
        for &leaf in &self.list.leaves {
            uses[leaf as usize] += 1;
        }
        uses
    }

    fn noun(self) -> &'static str {
        match (self.vote.hierarchy.subject, self.vote.options.block) {
            (Subject::Faults, false) => "cut set",
            (Subject::Faults, true) => "path set",
            _ => "plan",
        }
    }

    fn headline(self) -> String {
        let Self { vote, list } = self;
        let size = list.scores.len();
        let [first, last] = [0, size - 1].map(|at| grouped(list.scores[at].value.brief()));
        let range = if first == last {
            first
        } else {
            format!("{first} to {last}")
        };
        let leaf = words::of(vote.hierarchy.subject).leaf;
        let worth = match price(vote) {
            word @ ("cost" | "probability") => format!("a {word} of {range}"),
            _ if range == "1" && vote.given.is_empty() => format!("1 {leaf}"),
            _ if range == "1" => format!("1 {leaf} besides those given"),
            leaves => format!("{range} {leaves}"),
        };
        let plans = count(size, &format!("minimal {}", self.noun()));
        let deed = match (vote.hierarchy.subject, vote.options.block) {
            (Subject::Faults, _) => "",
            (_, false) => " to carry the vote",
            (_, true) => " to block the vote",
        };
        format!("{plans}{deed}, {}with {worth}.", agree(size, "", "each "))
    }

    /// What is proved of the plans that are not listed.
    fn proof(self) -> String {
        let listed = self.vote.listed.expect("a list was asked for");
        match (self.list.floor, listed.up_to) {
            (Some(floor), _) => format!(
                "The list may lack some, but none with a value better than {}.",
                grouped(floor.brief())
            ),
            _ if self.list.scores.len() == listed.most => {
                "No other is better than the last, though some may tie with it.".into()
            }
            (None, Some(up_to)) => {
                let value = grouped(up_to.figure());
                format!("No other has a value of {value} or better.")
            }
            (None, None) => "There is no other.".into(),
        }
    }

    fn plan_listing(self, names: &Names, most: usize) -> Listing {
        let uses = self.uses();
        let shown = FEW_NAMES.max(most / ROWS_FOR_A_NAME);
        let row = |(at, (score, plan)): (usize, (Score, &[u32]))| {
            let mut plan = plan.to_vec();
            if plan.len() > shown {
                // What tells it from the other plans must not be cut off.
                plan.sort_by_key(|&leaf| uses[leaf as usize]);
            }
            let plan = self.vote.paid_first(&plan);
            let first = plan.iter().take(shown).map(|&leaf| names.display(leaf));
            let mut leaves = Vec::from_iter(first).join(", ");
            if plan.len() > shown {
                leaves += &format!(" and {} more", grouped(plan.len() - shown));
            }
            vec![grouped(at + 1), leaves, grouped(score.value.brief())]
        };
        let title = format!("The list: {}", count(self.list.scores.len(), self.noun()));
        let header = vec!["rank", self.noun(), price(self.vote)];
        Listing::of_first(most, title, header, self.list.iter().enumerate().map(row))
            .with_two_texts()
    }

    fn leaf_listing(self, names: &Names, most: usize) -> Listing {
        let uses = self.uses();
        let mut leaves = nodes_where(uses.len(), |node| uses[node] > 0);
        // A given leaf is in every plan, which says nothing of it.
        leaves.retain(|leaf| self.vote.given.binary_search(leaf).is_err());
        leaves.sort_by_key(|&leaf| Reverse(uses[leaf as usize]));
        let noun = words::of(self.vote.hierarchy.subject).leaf;
        let title = format!("How often each is in it: {}", count(leaves.len(), noun));
        let row = |&leaf: &u32| vec![names.display(leaf), grouped(uses[leaf as usize])];
        Listing::of_first(most, title, vec![noun, "plans"], leaves.iter().map(row))
    }

    /// Each plan, as a format for programs has it.
    pub fn outcomes(self) -> impl Iterator<Item = Outcome<'a>> {
        self.plans().map(|plan| plan.outcome())
    }
}

impl<'a> Description<'a> for VoteList<'a> {
    fn outcome(&self) -> Outcome<'a> {
        self.best().outcome()
    }

    fn plan_table(&self, names: &'a Names) -> Table<'a> {
        let list = self.list;
        let all = VotePlan {
            plan: &list.leaves,
            ..self.best()
        };
        let rank = |row| list.starts.partition_point(|&start| start <= row);
        let mut table = all.plan_table(names);
        table.add("value", move |row| {
            Cell::Figure(list.scores[rank(row) - 1].value)
        });
        table.add("rank", move |row| Cell::Figure(Figure::from(rank(row))));
        table
    }

    fn summary(&self) -> Summary {
        let mut facts = self.best().facts();
        let leaf = words::of(self.vote.hierarchy.subject).leaf;
        let noun = self.noun();
        let but = if self.vote.given.is_empty() {
            ""
        } else {
            " but those given"
        };
        let minimal = format!("no {leaf}{but} can be dropped from such a {noun}");
        facts.push(("Minimal", minimal));
        Summary {
            lead: vec![self.headline(), self.proof()],
            facts,
            ..Summary::default()
        }
    }

    fn lists(&self, names: &Names, most: usize) -> Vec<Listing> {
        vec![
            self.plan_listing(names, most),
            self.leaf_listing(names, most),
        ]
    }

    fn others(&self, most: usize) -> Listing {
        self.best().outside(&self.list.leaves, "the list", most)
    }

    fn scene(&self) -> Scene<'a> {
        let mut scene = self.best().tree_scene();
        let options = &self.vote.options;
        let uses = self.uses();
        let noun = self.noun();
        let own = scene.note;
        scene.note = Box::new(move |node| {
            let uses = uses[options.original(node) as usize];
            let listed = (uses > 0).then(|| format!("in {}", count(uses, noun)));
            let notes = [own(node), listed.unwrap_or_default()];
            Vec::from_iter(notes.into_iter().filter(|note| !note.is_empty())).join(", ")
        });
        scene.terms.on = "in the first of the list";
        scene.terms.off = "not in the first";
        Scene::Tree(scene)
    }

    fn table(&self) -> Table<'a> {
        let options = &self.vote.options;
        let uses = self.uses();
        let mut table = self.best().table();
        table.add("plans", move |node| {
            Cell::Figure(uses[options.original(node as u32) as usize].into())
        });
        table
    }
}
