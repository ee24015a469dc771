//! A site as the tree of its shortest ways from home, once the plan's links are added.

use super::survey::Survey;
use super::{SitePlan, clicks};
use crate::graph::NONE;
use crate::named::words::{count, grouped};
use crate::report::tree;
use crate::write::picture::{Guide, Layout, Look, Scene, Shape, Symbol, Tone, round_step};
use std::collections::HashMap;
use std::rc::Rc;

/// Pages that are more than so many clicks past the limit stand in one column.
const PAST_LIMIT: u32 = 2;

pub fn of(plan: SitePlan<'_>) -> Scene<'_> {
    let survey = Rc::new(Survey::of(&plan));
    let after = &survey.after;
    let mut parents = plan.ways(after);
    let mut is_new = survey.is_target.clone();
    for (&target, &source) in plan.plan.iter().zip(&plan.advice.sources) {
        // In a plan that is not the best, a link may give no shortest way.
        is_new[target as usize] = after[source as usize] < after[target as usize];
        if is_new[target as usize] {
            parents[target as usize] = source;
        }
    }
    let key = key(&plan, &survey);
    let (places, guides) = columns(&plan, after);

    let noted = survey.clone();
    let brought_in = plan.advice.assignments.iter();
    let brought_in: HashMap<u32, u32> = brought_in.map(|it| (it.target, it.pages)).collect();
    let note = move |page| note(&plan, &noted, page, brought_in.get(&page).copied());
    let has_branch = Vec::from_iter(parents.iter().map(|&parent| parent != NONE));
    Scene {
        layout: Layout::Outline,
        order: order(after, &parents, &key),
        parents,
        places,
        guides,
        strip: None,
        key,
        legend: legend(&plan, &survey),
        look: Box::new(move |page| {
            let (shape, tone) = match page as usize {
                page if is_new[page] => (Shape::Arrow, Tone::New),
                _ if survey.stays_deep(page) => (Shape::Cross, Tone::Bad),
                _ => (Shape::Dot, Tone::on_if(survey.is_deep_today(page))),
            };
            let branch = (has_branch[page as usize] || is_new[page as usize]).then_some(tone);
            Look {
                branch,
                shape,
                tone,
            }
        }),
        name: Box::new(move |page| plan.page(page)),
        note: Box::new(note),
        original: Box::new(|page| page),
    }
}

/// The links and the pages that stay too deep take turns, so that any start of the list has both.
fn key(plan: &SitePlan<'_>, survey: &Survey) -> Vec<u32> {
    let staying = plan.pages_where(|page| survey.stays_deep(page));
    let mut is_listed = vec![false; survey.after.len()];
    let mut key = Vec::new();
    for at in 0..plan.plan.len().max(staying.len()) {
        let pages = [
            plan.advice.sources.get(at),
            plan.plan.get(at),
            staying.get(at),
        ];
        for &page in pages.into_iter().flatten() {
            if !std::mem::replace(&mut is_listed[page as usize], true) {
                key.push(page);
            }
        }
    }
    key
}

/// The pages by their `depths`. Of siblings, those on the way to an early page of the `key` are
/// first.
fn order(depths: &[u32], parents: &[u32], key: &[u32]) -> Vec<u32> {
    let mut ranks = vec![NONE; depths.len()];
    for (rank, &start) in (0..).zip(key) {
        let mut page = start;
        while page != NONE && ranks[page as usize] == NONE {
            ranks[page as usize] = rank;
            page = parents[page as usize];
        }
    }
    let mut order = Vec::from_iter(0..depths.len() as u32);
    order.sort_by_key(|&page| (depths[page as usize], ranks[page as usize]));
    order
}

/// The place of each page, and a guide for each number of clicks and for the limit.
fn columns(plan: &SitePlan<'_>, depths: &[u32]) -> (Vec<f64>, Vec<Guide>) {
    let reached = depths.iter().copied().filter(|&depth| depth != NONE);
    let deepest = reached.max().unwrap_or(0);
    let limit = plan.linking.options.clicks;
    let last = deepest.min(limit.saturating_add(PAST_LIMIT));
    let step = round_step((f64::from(last) / 8.0).max(1.0));
    // A page that nothing leads to is past any limit.
    let nowhere = f64::from(last) + step;
    let place = |&depth: &u32| match depth {
        NONE => nowhere,
        depth => f64::from(depth.min(last)),
    };

    let guide = |place: f64, text: String| Guide { place, text };
    let mut guides = Vec::new();
    if is_any_past_limit(plan, depths) {
        guides.push(guide(f64::from(limit.min(last)) + 0.5, String::new()));
    }
    for depth in (0..=last).step_by(step as usize) {
        let more = if depth == last && last < deepest {
            "+"
        } else {
            ""
        };
        guides.push(guide(depth.into(), format!("{}{more}", grouped(depth))));
    }
    if depths.contains(&NONE) {
        guides.push(guide(nowhere, "∞".into()));
    }
    (depths.iter().map(place).collect(), guides)
}

fn is_any_past_limit(plan: &SitePlan<'_>, depths: &[u32]) -> bool {
    let limit = plan.linking.options.clicks;
    depths.iter().any(|&depth| depth == NONE || depth > limit)
}

/// What is said of a `page`, whose new link may bring in so many `pages`.
fn note(plan: &SitePlan<'_>, survey: &Survey, page: u32, pages: Option<u32>) -> String {
    let [before, after] = [&survey.before, &survey.after].map(|depths| depths[page as usize]);
    let mut notes = Vec::new();
    notes.extend(pages.map(|pages| format!("brings in {}", count(pages as usize, "page"))));
    if survey.stays_deep(page) {
        notes.push(format!("still {}", clicks(after)));
    } else if survey.is_deep_today(page) {
        notes.push(format!("was {}", clicks(before)));
    } else if page == plan.linking.site.home {
        notes.push("home".into());
    } else if !survey.is_required[page as usize] && pages.is_none() {
        notes.push("not required".into());
    }
    if let Some(weights) = &plan.linking.site.weights
        && survey.is_deep_today(page)
    {
        notes.push(plan.weight_in_words(&grouped(weights.get(page as usize))));
    }
    tree::note(notes)
}

fn legend(plan: &SitePlan<'_>, survey: &Survey) -> Vec<(Symbol, Tone, String)> {
    let options = &plan.linking.options;
    let mark = |shape, tone, meaning: &str| (Symbol::Mark(shape), tone, meaning.to_string());
    let mut legend = Vec::new();
    if !plan.plan.is_empty() {
        legend.push(mark(Shape::Arrow, Tone::New, plan.noun()));
        legend.push(mark(Shape::Dot, Tone::On, "brought in"));
    }
    if (0..survey.after.len() as u32).any(|page| survey.stays_deep(page)) {
        legend.push(mark(Shape::Cross, Tone::Bad, "stays too deep"));
    }
    legend.push(mark(Shape::Dot, Tone::Off, "other page"));
    legend.push((
        Symbol::Line,
        Tone::Off,
        "one click, so columns count clicks from home".into(),
    ));
    if is_any_past_limit(plan, &survey.after) {
        let limit = count(options.clicks as usize, "click");
        legend.push((
            Symbol::Limit,
            Tone::New,
            format!("past the limit of {limit}"),
        ));
    }
    legend
}
