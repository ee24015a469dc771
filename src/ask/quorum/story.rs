//! How a vote's plan is told and drawn.

use super::curve::has_own_thresholds;
use super::vote::NamedVote;
use super::words::{self, Words};
use crate::ask::trees;
use crate::check::quorum::{Tally, vote};
use crate::graph::{flags, nodes_where};
use crate::named::Subject;
use crate::named::words::{agree, count, grouped};
use crate::problem::threshold::Rule;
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
    let words = words::of(vote.hierarchy.subject);
    let mut facts = trees::facts(&vote.hierarchy, [words.inner, words.leaf]);
    if let Some(sharing) = &vote.hierarchy.sharing {
        let shared = sharing.shared_count();
        let fact = format!(
            "{} {} under several parents",
            count(shared, "node"),
            agree(shared, "is", "are")
        );
        facts.push(("Shared", fact));
    }
    facts.push(("Rule", rule(vote, words)));
    facts.push(("Terms", words.explanation.into()));
    trees::note_settled(&mut facts, "Given", &vote.named[0], words.leaf);
    trees::note_settled(&mut facts, "Excluded", &vote.named[1], words.leaf);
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
    Scene::Tree(Sides {
        tree: &vote.hierarchy.tree,
        lengths: None,
        groups: None,
        sharing: vote.options.sharing.as_deref(),
        plan: &outcome.plan,
        is_on: climb.is_won.clone(),
        note: Box::new(move |node| climb.note(node)),
        terms,
    })
}

/// The first `most` leaves that the `plan` does without.
pub fn others(vote: &NamedVote, plan: &[u32], most: usize) -> Listing {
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
    Listing {
        texts: 2,
        ..Listing::of_first(
            most,
            title,
            vec![words.leaf, "under"],
            leaves.iter().map(row),
        )
    }
}

fn headline(vote: &NamedVote, outcome: &Outcome) -> String {
    let size = outcome.plan.len();
    let value = outcome.score.value;
    let block = vote.options.block;
    let subject = vote.hierarchy.subject;
    let all = count(trees::leaf_count(&vote.hierarchy), words::of(subject).leaf);
    let some = format!("{} of {all}", grouped(size));
    let has_costs = vote.options.costs.is_some();
    let claim = if subject == Subject::Faults {
        let best = match (vote.is_likeliest, has_costs) {
            _ if !outcome.score.is_optimal() => "best known",
            (true, _) => "likeliest",
            (false, true) => "cheapest",
            (false, false) => "smallest",
        };
        format!(
            "The {best} {} set has {some}",
            if block { "path" } else { "cut" }
        )
    } else if block {
        format!("{some} {} the vote", agree(size, "blocks", "block"))
    } else {
        format!("{some} {} the vote", agree(size, "carries", "carry"))
    };
    match vote.named[0].len() {
        _ if vote.is_likeliest => {
            let probability = probability(vote, outcome);
            let of_what = match (block, subject) {
                (false, _) => "",
                (true, Subject::Faults) => " that none of them occurs",
                (true, _) => " that none of them agrees",
            };
            format!("{claim}, with a probability of {probability}{of_what}.")
        }
        _ if has_costs && value != Figure::from(size) => {
            format!("{claim}, at a cost of {}.", grouped(value))
        }
        0 => format!("{claim}."),
        given => format!(
            "{claim}: {} given, and {} more.",
            grouped(given),
            grouped(size - given)
        ),
    }
}

/// The plan's probability, which is called 0 or 1 only if it is.
fn probability(vote: &NamedVote, outcome: &Outcome) -> String {
    let value = outcome.score.value;
    let surprisal = vote.surprisal(&outcome.plan);
    if 0.0 < surprisal && surprisal < 1e-5 {
        format!("1 - {}", Figure::Real(-(-surprisal).exp_m1()).brief())
    } else if value.to_f64() < f64::MIN_POSITIVE {
        format!("about 1e-{:.0}", surprisal / std::f64::consts::LN_10)
    } else {
        value.brief().to_string()
    }
}

/// The thresholds in force, as they were written.
fn rule(vote: &NamedVote, words: &Words) -> String {
    let Words { inner, members, .. } = words;
    let common = match (&vote.threshold, vote.hierarchy.judge_percent) {
        (Some(typed), _) => typed.text.clone(),
        (None, Some(percent)) => format!("{percent}%"),
        (None, None) => "a majority (the default)".into(),
    };
    let counted = if vote.options.weights.is_some() {
        ", by weight"
    } else {
        ""
    };
    let mut rule = match vote.hierarchy.thresholds.len() {
        0 => format!("each {inner} needs {common} of its {members}{counted}"),
        _ if has_own_thresholds(vote) => format!("each {inner} has its own threshold{counted}"),
        own => format!(
            "{} {} own threshold, and each other needs {common} of its {members}{counted}",
            count(own, inner),
            agree(own, "has its", "have their")
        ),
    };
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
        let places = self
            .vote
            .options
            .sharing
            .as_ref()
            .map_or(1, |sharing| sharing.places(node));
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
        if self.vote.is_likeliest {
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
        Some(Listing {
            texts: 2,
            ..Listing::of_first(CLIMB_ROWS, title, header, nodes.iter().map(row))
        })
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
