//! A choice of tips as a picture: the whole tree, with the distance from each tip to a kept one.

use super::TipsPlan;
use crate::ask::prune::Aim;
use crate::check::prune::spanned;
use crate::graph::{NONE, flags};
use crate::named::words::shorten;
use crate::named::{Figure, Groups};
use crate::report::tree;
use crate::solve::represent::Nearest;
use crate::write::picture::{
    COLOURS, Guide, Layout, Look, Scene, Shape, Strip, Symbol, Tone, round_step,
};
use std::cmp::Reverse;

type Legend = Vec<(Symbol, Tone, String)>;

pub fn of(plan: TipsPlan<'_>) -> Scene<'_> {
    let hierarchy = &plan.tips.hierarchy;
    let tree = &hierarchy.tree;
    let nearest = plan.nearest();
    let is_kept = flags(tree.node_count(), plan.plan);
    let is_spanned = matches!(plan.tips.aim, Aim::Length(_) | Aim::Retain(_))
        .then(|| spanned(tree, &plan.tips.options, &is_kept));

    let mut legend = vec![(Symbol::Mark(Shape::Dot), Tone::Colour(0), "kept".into())];
    if is_spanned.is_some() {
        legend.push((Symbol::Line, Tone::On, "length spanned".into()));
    }
    let tones = match &plan.tips.groups {
        Some(groups) => by_group(plan, groups, &mut legend),
        None => by_representative(plan, &nearest, &mut legend),
    };
    let look = move |node: u32| Look {
        branch: Some(match &is_spanned {
            Some(is_spanned) => Tone::on_if(is_spanned[node as usize]),
            None => tones[node as usize],
        }),
        shape: match is_kept[node as usize] {
            true => Shape::Dot,
            false => Shape::None,
        },
        tone: tones[node as usize],
    };
    let places = tree::depths(tree, |node| plan.tips.options.length_of(node));
    Scene {
        layout: Layout::Tips,
        guides: guides(&places),
        strip: strip(plan, &nearest),
        places,
        note: Box::new(move |tip| note(plan, tip)),
        legend,
        ..tree::scene(hierarchy, plan.plan.to_vec(), look)
    }
}

/// By node: the colour of the nearest kept tip, which differs from that of the part above.
fn by_representative(plan: TipsPlan<'_>, nearest: &Nearest, legend: &mut Legend) -> Vec<Tone> {
    let tree = &plan.tips.hierarchy.tree;
    let mut colours = vec![0; tree.node_count()];
    let mut latest = 0;
    for (node, parent) in tree.branches() {
        colours[node] = colours[parent];
        if nearest.tips[node] != nearest.tips[parent] {
            latest = (latest + 1) % COLOURS;
            latest = (latest + u8::from(latest == colours[parent])) % COLOURS;
            colours[node] = latest;
        }
    }
    let meaning = "a colour for each kept tip and those nearest to it";
    legend.push((Symbol::Card, Tone::Colour(0), meaning.into()));
    let tone = |(node, colour)| match plan.is_served(nearest, node) {
        true => Tone::Colour(colour),
        false => Tone::Off,
    };
    let tones = Vec::from_iter((0..).zip(colours).map(tone));
    if tones.contains(&Tone::Off) {
        legend.push((Symbol::Card, Tone::Off, "no kept tip stands for it".into()));
    }
    tones
}

/// By node: the colour of the group that all its tips are in. The groups with most kept tips have
/// one.
fn by_group(plan: TipsPlan<'_>, groups: &Groups, legend: &mut Legend) -> Vec<Tone> {
    let tree = &plan.tips.hierarchy.tree;
    let kept = groups.counts(plan.plan);
    let mut coloured = Vec::from_iter(0..kept.len());
    coloured.sort_by_key(|&group| Reverse(kept[group]));
    coloured.truncate(COLOURS.into());
    coloured.sort_unstable();
    let mut group_tones = vec![Tone::Off; kept.len()];
    legend[0].1 = Tone::Off;
    for (colour, &group) in (0..).zip(&coloured) {
        group_tones[group] = Tone::Colour(colour);
        let name = shorten(&groups.names[group], 30);
        legend.push((Symbol::Card, Tone::Colour(colour), name.into()));
    }
    if coloured.len() < kept.len() {
        legend.push((Symbol::Card, Tone::Off, "other groups".into()));
    }

    let mut tones = vec![None; tree.node_count()];
    for tip in tree.leaves() {
        tones[tip as usize] = Some(group_tones[groups.group_of[tip as usize] as usize]);
    }
    for (node, parent) in tree.branches().rev() {
        let is_mixed = tones[parent].is_some() && tones[parent] != tones[node];
        tones[parent] = if is_mixed {
            Some(Tone::Off)
        } else {
            tones[node]
        };
    }
    tones.into_iter().flatten().collect()
}

/// Lines at round distances from the top.
fn guides(places: &[f64]) -> Vec<Guide> {
    let widest = places.iter().copied().fold(0.0, f64::max);
    if !widest.is_normal() {
        return Vec::new();
    }
    let step = round_step(widest / 5.0);
    let guide = |number| Guide {
        place: step * f64::from(number),
        text: Figure::Real(step * f64::from(number)).shown(),
    };
    (0..=(widest / step) as u32).map(guide).collect()
}

fn strip(plan: TipsPlan<'_>, nearest: &Nearest) -> Option<Strip> {
    let mut distances = vec![0.0; nearest.tips.len()];
    for tip in plan.tips.hierarchy.tree.leaves() {
        if nearest.tips[tip as usize] != NONE {
            distances[tip as usize] = nearest.distances[tip as usize];
        }
    }
    let greatest = distances.iter().copied().fold(0.0, f64::max);
    let share = |distance: f64| (distance / greatest.max(f64::MIN_POSITIVE)) as f32;
    (!plan.plan.is_empty()).then(|| Strip {
        title: format!("distance, 0 to {}", Figure::Real(greatest).shown()),
        shares: distances.into_iter().map(share).collect(),
    })
}

fn note(plan: TipsPlan<'_>, tip: u32) -> String {
    let groups = plan.tips.groups.as_ref();
    let group = groups.map(|groups| shorten(groups.name_of(tip), 30).into_owned());
    tree::note([group.unwrap_or_default(), plan.role(tip).into()])
}
