//! A vote as an outline, with the branches that go the plan's way.

use super::VotePlan;
use super::ballot::Ballot;
use crate::report::tree;
use crate::write::picture::{Look, Scene, Shape, Symbol, Tone};
use std::rc::Rc;

pub fn of<'a>(plan: &VotePlan<'a>) -> Scene<'a> {
    let vote = plan.vote;
    let hierarchy = &vote.hierarchy;
    let ballot = Rc::new(Ballot::new(vote, plan.plan));
    // By place: whether all the way from it to the top is won.
    let mut counts = ballot.is_won.clone();
    for (node, parent) in hierarchy.tree.branches() {
        counts[node] &= counts[parent];
    }
    let mut key = vote.paid_first(plan.plan);
    let places = 0..counts.len() as u32;
    key.extend(
        places.filter(|&place| counts[place as usize] && hierarchy.original(place) != place),
    );

    let legend = legend(&ballot);
    let noted = ballot.clone();
    let look = move |place: u32| {
        let parent = hierarchy.tree.parent(place);
        let is_won = ballot.is_won[place as usize];
        Look {
            branch: parent.map(|parent| Tone::on_if(is_won && ballot.is_won[parent as usize])),
            shape: shape(&ballot, place),
            tone: Tone::on_if(is_won),
        }
    };
    Scene {
        note: Box::new(move |place| noted.note(place)),
        legend,
        ..tree::scene(hierarchy, key, look)
    }
}

fn shape(ballot: &Ballot<'_>, place: u32) -> Shape {
    let node = ballot.vote.hierarchy.original(place);
    if ballot.is_leaf[node as usize] {
        Shape::Dot
    } else if node != place {
        Shape::Transfer
    } else {
        ballot.gate(node).map_or(Shape::Square, |(shape, _)| shape)
    }
}

/// An entry for each shape that the picture uses.
fn legend(ballot: &Ballot<'_>) -> Vec<(Symbol, Tone, String)> {
    let words = ballot.words;
    let inner = words.inner;
    let places = 0..ballot.is_won.len() as u32;
    let mut shapes = std::collections::BTreeSet::from_iter(places.map(|it| shape(ballot, it)));
    shapes.insert(Shape::Dot);
    let entries = [
        (Shape::Dot, Tone::On, words.leaf_does(ballot.vote).into()),
        (Shape::Dot, Tone::Off, "not needed".into()),
        (
            Shape::Square,
            Tone::On,
            format!("{inner} that {}", words.inner_does(ballot.vote)),
        ),
        (Shape::Square, Tone::Off, format!("other {inner}")),
        (Shape::And, Tone::Off, "AND".into()),
        (Shape::Or, Tone::Off, "OR".into()),
        (Shape::Voting, Tone::Off, "k of n".into()),
        (
            Shape::Transfer,
            Tone::Off,
            format!("{inner} that is drawn in full elsewhere"),
        ),
    ];
    let used = entries
        .into_iter()
        .filter(|(shape, ..)| shapes.contains(shape));
    used.map(|(shape, tone, meaning)| (Symbol::Mark(shape), tone, meaning))
        .collect()
}
