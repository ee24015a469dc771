//! How the options of `reach` apply to a site.

mod curve;
mod linking;
mod sources;
mod spared;

pub use linking::Linking;

use super::finder::Finder;
use super::request::{Notes, Request};
use crate::graph::nodes_where;
use crate::message::Result;
use crate::named::{AnyGraph, Site};
use crate::options::REQUIRE;
use crate::problem::reach::Options;
use std::num::NonZeroU32;
use std::sync::Arc;

pub fn prepare(
    request: Request<'_>,
    graph: &AnyGraph,
    site: &Arc<Site>,
    notes: &mut Notes,
) -> Result<Linking> {
    let asked = request.options;
    notes.warnings.extend_from_slice(&site.warnings);
    let mut options = Options::new()
        .home(site.home)
        .entry_points(asked.entry_points)
        .ignore(spared::ignored(site, &asked.ignore, notes))
        .time_limit(request.time_limit);
    if let Some(clicks) = asked.clicks.map(NonZeroU32::get).or(site.judge_clicks) {
        options = options.clicks(clicks);
    }
    options.weights = site.weights.as_ref().map(|weights| weights.units.clone());

    let mut optional = Vec::new();
    if !asked.require.lists.is_empty() {
        let mut finder = Finder::new(request, graph, notes);
        let mut is_required = vec![false; graph.size()];
        for (list, from) in &asked.require.lists {
            for page in finder.find_all(&REQUIRE, list, Some(&from.file))? {
                is_required[page as usize] = true;
            }
        }
        optional = nodes_where(is_required.len(), |page| !is_required[page]);
    }
    if let Some(baseline) = &asked.baseline {
        optional.extend(spared::excused(site, &options, baseline, notes));
    }
    Ok(Linking {
        site: site.clone(),
        options: options.optional(optional),
        budget: asked.links,
    })
}
