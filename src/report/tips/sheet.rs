//! A report's table of tips.

use super::TipsPlan;
use crate::graph::{NONE, flags};
use crate::named::words::shorten;
use crate::named::{Figure, Hierarchy};
use crate::report::description::Description;
use crate::report::tree;
use crate::write::Sheet;

pub fn of(plan: TipsPlan<'_>, most: usize) -> Sheet {
    let hierarchy = &plan.tips.hierarchy;
    let nearest = plan.nearest();
    let is_kept = flags(hierarchy.tree.node_count(), plan.plan);
    let representative = |tip: u32| Some(nearest.tips[tip as usize]).filter(|&it| it != NONE);

    let mut sheet = Sheet::new("Every tip", plan.plan, hierarchy.tree.leaves(), most);
    sheet.names("tip", &hierarchy.names);
    sheet.texts("with this plan", |tip| {
        let status = match (is_kept[tip as usize], plan.role(tip)) {
            (true, _) => "kept",
            (false, "excluded") => "",
            (false, _) => "dropped",
        };
        tree::note([status.into(), plan.role(tip).into()])
    });
    let places = tree::places_in_plan(plan.plan, is_kept.len());
    sheet.references("representative", |tip| {
        representative(tip).map(|kept| places[kept as usize])
    });
    sheet.figures("distance", |tip| {
        representative(tip).map(|_| Figure::Real(nearest.distances[tip as usize]))
    });
    tree::add_plan_columns(&mut sheet, plan.outcome(), is_kept.len());
    if let Some(groups) = &plan.tips.groups {
        sheet.texts("group", |tip| shorten(groups.name_of(tip), 120));
    }
    let clades = clades(hierarchy);
    sheet.texts("clade", |tip| shorten(clades[tip as usize], 120));
    if let Some(weights) = &plan.tips.options.weights {
        sheet.figures("weight", |tip| Some(Figure::Real(weights[tip as usize])));
    }

    sheet.view("the plan", |tip| is_kept[tip as usize]);
    if plan.radius().is_some() {
        sheet.view("beyond the radius", |tip| {
            representative(tip).is_some() && !plan.is_served(&nearest, tip)
        });
    }
    sheet
}

/// By node: the name of the nearest clade above it that has one. The top's would say nothing.
fn clades(hierarchy: &Hierarchy) -> Vec<&str> {
    let mut clades = vec![""; hierarchy.tree.node_count()];
    for (node, parent) in hierarchy.tree.branches().filter(|&(_, parent)| parent > 0) {
        clades[node] = match hierarchy.names.clade(parent as u32) {
            "" => clades[parent],
            name => name,
        };
    }
    clades
}
