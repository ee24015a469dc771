//! What each option did to the tips and the groups, before any were chosen.

use crate::ask::prune::Tips;
use crate::named::words::{self, count, grouped, quote};
use crate::named::{Fact, Groups};
use crate::options::EXCLUDE;
use crate::report::tree;

pub fn facts(tips: &Tips) -> Vec<Fact> {
    let Tips {
        hierarchy, options, ..
    } = tips;
    let mut facts = Vec::new();
    if let Some(title) = hierarchy
        .tip_weights
        .as_ref()
        .filter(|_| options.weights.is_some())
    {
        let whole = tips.weight_unit()(tips.whole_weight()).shown();
        facts.push(("Weights", format!("{}, {whole} in all", quote(title))));
    }
    tree::note_settled(&mut facts, "Kept", &options.kept, "tip");
    if let Some(focus) = &tips.focus {
        facts.push((
            "Near",
            format!(
                "{}, and {} more among the {} nearest to each",
                count(focus.tips.len(), "focal tip"),
                grouped(focus.neighbours.len()),
                grouped(focus.each)
            ),
        ));
    }
    tree::note_settled(&mut facts, "Excluded", &options.excluded, "tip");
    if options.candidates.is_some() {
        let mut text = count(options.eligible(&hierarchy.tree).len(), "tip");
        if let Some((title, _)) = tips
            .rules
            .as_ref()
            .and_then(|rules| rules.preference.as_ref())
        {
            text += &format!(", each among the best of its group by {}", quote(title));
        }
        facts.push(("Candidates", text));
    }
    if let Some(groups) = &tips.groups {
        note_groups(&mut facts, tips, groups);
    }
    facts
}

fn note_groups(facts: &mut Vec<Fact>, tips: &Tips, groups: &Groups) {
    let tree = &tips.hierarchy.tree;
    let sizes = groups.counts(&tips.options.allowed(tree));
    let candidates = groups.counts(&tips.options.eligible(tree));
    let mut note = |topic, why: &str, is_meant: &dyn Fn(usize) -> bool| {
        let meant = (0..sizes.len()).filter(|&group| is_meant(group));
        let names = Vec::from_iter(meant.map(|group| &groups.names[group]));
        if !names.is_empty() {
            let number = count(names.len(), "group");
            facts.push((
                topic,
                format!("{number} {why}: {}", words::list(names.iter())),
            ));
        }
    };
    note("Emptied", &format!("by {EXCLUDE}"), &|group| {
        sizes[group] == 0
    });
    note("Left out", "without a candidate", &|group| {
        sizes[group] > 0 && candidates[group] == 0
    });

    let is_even = tips.rules.as_ref().is_some_and(|rules| rules.is_even);
    if let Some(limits) = tips.limits.as_ref().filter(|_| is_even) {
        let mut ranges = limits.least.iter().zip(&limits.most);
        let number = match ranges.find(|(least, most)| least < most) {
            Some((least, most)) => format!("{} or {} tips", grouped(least), grouped(most)),
            None => "the same number".into(),
        };
        let text = format!("{number} from each group, unless it has fewer or must keep more");
        facts.push(("Balance", text));
    }
}
