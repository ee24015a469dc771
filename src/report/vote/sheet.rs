//! A report's table of a vote, in which a shared node has one row.

use super::VotePlan;
use super::ballot::Ballot;
use crate::graph::{flags, nodes_where};
use crate::named::Figure;
use crate::named::words::grouped;
use crate::report::tree;
use crate::write::Sheet;
use std::collections::HashMap;

pub fn of(plan: &VotePlan<'_>, most: usize) -> Sheet {
    let vote = plan.vote;
    let hierarchy = &vote.hierarchy;
    let options = &vote.options;
    let ballot = Ballot::new(vote, plan.plan);
    let words = ballot.words;
    let is_leaf = |node: u32| ballot.is_leaf[node as usize];
    let is_won = |node: u32| ballot.is_won[node as usize];
    let weight = |units| Figure::Exact(vote.weight(units));

    let count = hierarchy.tree.node_count();
    let nodes = nodes_where(count, |node| hierarchy.original(node as u32) == node as u32);
    let title = format!("Every {} and {}", words.leaf, words.inner);
    let mut sheet = Sheet::new(&title, &vote.paid_first(plan.plan), nodes, most);
    sheet.names("name", &hierarchy.names);
    sheet.texts("kind", |node| ballot.kind(node));
    let echoes = echoes(plan);
    sheet.texts("under", |node| under(plan, node, echoes.get(&node)));
    sheet.texts("with this plan", |node| {
        let deed = match (is_won(node), is_leaf(node)) {
            (true, true) => words.leaf_does(vote),
            (true, false) => words.inner_does(vote),
            (false, true) if ballot.constant(node).is_none() => "not needed",
            (false, _) => "",
        };
        tree::note([deed.into(), ballot.status(node)])
    });
    sheet.figures("weight", |node| {
        let has_one = options.weights.is_some() && node > 0 && options.places(node) == 1;
        has_one.then(|| weight(options.weight_of(node as usize)))
    });
    sheet.figures("cost", |node| ballot.cost(node));
    sheet.figures("probability", |node| ballot.probability(node));
    sheet.texts("rule", |node| match is_leaf(node) || hierarchy.has_gates {
        true => String::new(),
        false => ballot.rule(node),
    });
    let [needs, has] = words.tally[usize::from(options.block)];
    let of_inner = |node: u32, units: u128| (!is_leaf(node)).then(|| weight(units));
    sheet.figures(has, |node| of_inner(node, ballot.won(node)));
    sheet.figures(needs, |node| of_inner(node, ballot.needed(node)));
    sheet.figures("out of", |node| of_inner(node, ballot.total(node)));

    let is_planned = flags(count, plan.plan);
    let planned = format!("the {}", words.plan_noun(vote));
    sheet.view(&planned, |node| is_planned[node as usize]);
    let won = format!("each {} that {}", words.inner, words.inner_does(vote));
    sheet.view(&won, |node| is_won(node) && !is_leaf(node));
    sheet.view(&format!("each {}", words.leaf), |node| {
        is_leaf(node) && ballot.constant(node).is_none()
    });
    sheet
}

/// The further places of each shared node.
fn echoes(plan: &VotePlan<'_>) -> HashMap<u32, Vec<u32>> {
    let hierarchy = &plan.vote.hierarchy;
    let mut echoes: HashMap<u32, Vec<u32>> = HashMap::new();
    for place in 0..hierarchy.tree.node_count() as u32 {
        let node = hierarchy.original(place);
        if node != place {
            echoes.entry(node).or_default().push(place);
        }
    }
    echoes
}

/// The parents of a `node`. One with `echoes` may weigh differently under each.
fn under(plan: &VotePlan<'_>, node: u32, echoes: Option<&Vec<u32>>) -> String {
    let vote = plan.vote;
    let parent = |&place: &u32| {
        let name = vote
            .hierarchy
            .names
            .display(vote.hierarchy.tree.parent(place)?);
        if echoes.is_none() || vote.options.weights.is_none() {
            return Some(name);
        }
        let weight = grouped(vote.weight(vote.options.weight_of(place as usize)));
        Some(format!("{name} with a weight of {weight}"))
    };
    let places = [&node].into_iter().chain(echoes.into_iter().flatten());
    Vec::from_iter(places.filter_map(parent)).join("; ")
}
