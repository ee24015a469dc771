//! How a list of a vote's best plans is told and drawn.

use super::VotePlan;
use crate::ask::quorum::words::{self, price};
use crate::ask::quorum::{Listed, Vote};
use crate::ask::solved::PlanList;
use crate::graph::nodes_where;
use crate::named::words::{agree, count, grouped, plural};
use crate::named::{Figure, Names, Score};
use crate::report::description::Description;
use crate::report::tree;
use crate::write::picture::Scene;
use crate::write::{Cell, Listing, Outcome, Sheet, Summary, Table};
use std::cmp::Reverse;

/// Unless a list is whole, it names at most so many leaves of each plan.
const FEW_NAMES: usize = 6;

#[derive(Clone, Copy)]
pub struct VoteList<'a> {
    vote: &'a Vote,
    listed: Listed,
    list: &'a PlanList,
}

impl<'a> VoteList<'a> {
    /// The `list` must have a plan.
    pub fn new(vote: &'a Vote, listed: Listed, list: &'a PlanList) -> Self {
        Self { vote, listed, list }
    }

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
        words::of(&self.vote.hierarchy).plan_noun(self.vote)
    }

    fn headline(self) -> String {
        let Self { vote, list, .. } = self;
        let size = list.scores.len();
        let [first, last] = [0, size - 1].map(|at| list.scores[at].value.shown());
        let range = if first == last {
            first
        } else {
            format!("{first} to {last}")
        };
        let leaf = words::of(&vote.hierarchy).leaf;
        let worth = match price(vote).as_str() {
            word @ ("cost" | "probability") => format!("a {word} of {range}"),
            _ if range == "1" && vote.given.is_empty() => format!("1 {leaf}"),
            _ if range == "1" => format!("1 {leaf} besides those given"),
            leaves => format!("{range} {leaves}"),
        };
        let plans = count(size, &format!("minimal {}", self.noun()));
        let deed = match (words::is_of_faults(&vote.hierarchy), vote.options.block) {
            (true, _) => format!(" of {}", vote.hierarchy.names.display(0)),
            (false, false) => " to carry the vote".into(),
            (false, true) => " to block the vote".into(),
        };
        format!("{plans}{deed}, {}with {worth}.", agree(size, "", "each "))
    }

    /// What is proved of the plans that are not listed.
    fn proof(self) -> String {
        let listed = self.listed;
        match (self.list.floor, listed.up_to) {
            (Some(floor), _) => format!(
                "The list may lack some, but none with a value better than {}.",
                floor.shown()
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

    pub fn plan_listing(self, names: &Names, most: usize) -> Listing {
        let uses = self.uses();
        let shown = if most == usize::MAX { most } else { FEW_NAMES };
        let row = |(at, (score, plan)): (usize, (Score, &[u32]))| {
            let mut plan = plan.to_vec();
            if plan.len() > shown {
                // The rarest leaves go first, since they tell it from the other plans.
                plan.sort_by_key(|&leaf| uses[leaf as usize]);
            }
            let plan = self.vote.paid_first(&plan);
            let first = plan.iter().take(shown).map(|&leaf| names.display(leaf));
            let mut leaves = Vec::from_iter(first).join(", ");
            if plan.len() > shown {
                leaves += &format!(" and {} more", grouped(plan.len() - shown));
            }
            vec![grouped(at + 1), leaves, score.value.shown()]
        };
        let title = format!("The list: {}", count(self.list.scores.len(), self.noun()));
        let price = price(self.vote);
        let header = vec!["rank", self.noun(), &price];
        Listing::of_first(most, title, header, self.list.iter().enumerate().map(row)).with_texts(2)
    }

    /// The first plans, for a report that has room for so many rows at `most`.
    pub fn plan_sheet(self, most: usize) -> Sheet {
        let Self { vote, list, .. } = self;
        let names = &vote.hierarchy.names;
        let leaves = |at: u32| &list.leaves[list.starts[at as usize]..list.starts[at as usize + 1]];
        // A row of many names takes the room of many.
        let fitting = list.starts[1..].partition_point(|&end| end <= 2 * most);
        let plans = Vec::from_iter(0..list.scores.len() as u32);
        let title = format!("The best {}", plural(self.noun()));
        let mut sheet = Sheet::new(&title, &plans, plans.clone(), fitting.min(most));
        sheet.remark = format!("{} {}", self.headline(), self.proof());
        sheet.figures("rank", |at| Some(Figure::from(at as usize + 1)));
        sheet.texts(self.noun(), |at| {
            let plan = vote.paid_first(leaves(at));
            Vec::from_iter(plan.into_iter().map(|leaf| names.display(leaf))).join(", ")
        });
        let price = price(vote);
        if price != plural(words::of(&vote.hierarchy).leaf) {
            sheet.figures("size", |at| Some(leaves(at).len().into()));
        }
        sheet.figures(&price, |at| Some(list.scores[at as usize].value));
        sheet.members = sheet.held.iter().map(|&at| leaves(at).to_vec()).collect();
        sheet
    }

    fn leaf_listing(self, names: &Names, most: usize) -> Listing {
        let uses = self.uses();
        let mut leaves = nodes_where(uses.len(), |node| uses[node] > 0);
        // A given leaf is in every plan, which says nothing of it.
        leaves.retain(|leaf| self.vote.given.binary_search(leaf).is_err());
        leaves.sort_by_key(|&leaf| Reverse(uses[leaf as usize]));
        let noun = words::of(&self.vote.hierarchy).leaf;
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
        let leaf = words::of(&self.vote.hierarchy).leaf;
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

    fn scene(&self) -> Scene<'a> {
        let mut scene = self.best().scene();
        let options = &self.vote.options;
        let uses = self.uses();
        let noun = self.noun();
        let own = scene.note;
        scene.note = Box::new(move |node| {
            let uses = uses[options.original(node) as usize];
            let listed = (uses > 0).then(|| format!("in {}", count(uses, noun)));
            tree::note([own(node), listed.unwrap_or_default()])
        });
        scene.legend[0].2 = format!("in the first {noun}");
        scene.legend[1].2 = "not in it".into();
        scene
    }

    fn sheet(&self, most: usize) -> Sheet {
        let uses = self.uses();
        let used = |node: u32| uses[node as usize];
        let mut sheet = self.best().sheet(most);
        let plans = plural(self.noun());
        sheet.figures(&format!("in so many {plans}"), |node| {
            (used(node) > 0).then(|| used(node).into())
        });
        sheet.views[0].title = format!("the first {}", self.noun());
        sheet.view(&format!("in any of the {plans}"), |node| used(node) > 0);
        sheet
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
