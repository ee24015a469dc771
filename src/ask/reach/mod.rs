//! How the options of `reach` apply to a site.

mod archive;
mod baseline;
mod curve;
pub mod faults;
mod gate;
mod linking;
mod sources;
mod spared;

pub use linking::Linking;

use super::request::{Intent, Notes, Request};
use crate::message::Result;
use crate::named::{AnyGraph, Site};
use crate::options::{CHECK, CURVE, FAIL_ON, SAVE_BASELINE};
use crate::problem::reach::Options;
use spared::Spared;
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
    require_plan_for_faults(request)?;
    let unlisted = site.all_unlisted();
    let spared = Spared::find(request, graph, site, &unlisted, notes)?;
    let mut options = Options::new()
        .home(site.home)
        .entry_points(asked.entry_points)
        .ignore(spared.ignored)
        .optional(spared.optional)
        .time_limit(request.time_limit);
    if let Some(clicks) = asked.clicks.map(NonZeroU32::get).or(site.judge_clicks) {
        options = options.clicks(clicks);
    }
    options.weights = site.weights.as_ref().map(|weights| weights.units.clone());
    let mut linking = Linking {
        site: site.clone(),
        options,
        budget: asked.links,
        unlisted,
        left_out: spared.left_out,
        broken: spared.broken,
        tolerated: Vec::new(),
        gate: None,
    };
    gate::apply(&mut linking, asked, notes)?;
    Ok(linking)
}

/// A gate and a baseline are about the site as it is, and come with a plan of ours.
fn require_plan_for_faults(request: Request<'_>) -> Result<()> {
    let task = match request.intent {
        Intent::Solve => return Ok(()),
        Intent::Curve => &CURVE,
        Intent::Check { .. } => &CHECK,
    };
    let option = match request.options {
        asked if asked.fail_on.is_some() => &FAIL_ON,
        asked if asked.save_baseline.is_some() => &SAVE_BASELINE,
        _ => return Ok(()),
    };
    Err(option.conflict(task))
}
