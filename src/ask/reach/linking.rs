//! The goals of bringing every page within reach by the fewest links, and the most by so many.

use super::faults::Gate;
use super::sources;
use super::spared::LeftOut;
use crate::ask::solved::{Advice, Details, Found, Solved};
use crate::check::reach::{self as check, depths, too_deep, weight_too_deep};
use crate::error::Error;
use crate::graph::NONE;
use crate::named::words::{self, count};
use crate::named::{BrokenLink, Decimal, Figure, Judgement, Score, Site, Unlisted};
use crate::problem::reach::Options;
use crate::solve::reach::off_home::move_off_home;
use crate::solve::reach::{assignment, link_budget, solve};
use std::sync::Arc;

#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub struct Linking {
    pub site: Arc<Site>,
    pub options: Options,
    /// The most links, if they are limited.
    pub budget: Option<usize>,
    /// The pages that the site does not want found, whether or not they are left out.
    pub unlisted: Vec<(u32, Unlisted)>,
    pub left_out: LeftOut,
    /// The broken links whose targets are not ignored.
    pub broken: Vec<BrokenLink>,
    /// The required pages that the plan may leave too deep, since a baseline excuses them or a gate
    /// does not fail on them. In the `options` they are optional.
    pub tolerated: Vec<u32>,
    pub gate: Option<Gate>,
}

impl Linking {
    /// Whether each page ought to be within the limit.
    pub fn required(&self) -> Vec<bool> {
        let mut required = self.options.required(self.site.links.page_count());
        for &page in &self.tolerated {
            required[page as usize] = true;
        }
        required
    }

    pub fn left_out_in_words(&self) -> String {
        let reasons = self.left_out.iter();
        let counts = reasons.map(|(why, &pages)| count(pages, why.noun()));
        counts.collect::<Vec<_>>().join(", ")
    }

    pub fn solve(self: Arc<Self>) -> Result<Solved, Error> {
        if let Some(most) = self.budget {
            let solution = link_budget::budget(&self.site.links, &self.options, most)?;
            let score = solution.estimate.map(|units| self.weight(units));
            return Ok(self.moved_off_home(score, &solution.plan()));
        }
        let solution = solve(&self.site.links, &self.options)?;
        let score = solution.estimate.map(Figure::from);
        if self.site.judge_clicks.is_none() {
            return Ok(self.moved_off_home(score, &solution.plan()));
        }
        Ok(Solved::new(score, move || {
            let plan = solution.plan();
            // Free its arrays first, since the advice needs as much memory again.
            drop(solution);
            self.advised(&plan)
        }))
    }

    /// Of the plans that are as good as this one, takes one with few links on home.
    fn moved_off_home(self: Arc<Self>, score: Score, plan: &[u32]) -> Solved {
        let is_unlisted = |page| self.site.unlisted(page).is_some();
        let plan = move_off_home(&self.site.links, &self.options, plan, is_unlisted);
        Solved::new(score, move || self.advised(&plan))
    }

    fn advised(&self, plan: &[u32]) -> Found {
        let (assignments, brought_in_by) =
            assignment::assign(&self.site.links, &self.options, plan);
        let sources = if self.options.entry_points {
            Vec::new()
        } else {
            sources::choose(&self.site, &self.options, &self.unlisted, &assignments)
        };
        Found {
            plan: assignments.iter().map(|link| link.target).collect(),
            details: Details::Links(Advice {
                assignments,
                sources,
                brought_in_by,
                archive: self.archive(plan.len()),
            }),
        }
    }

    pub fn check(&self, plan: &[u32], sources: Option<&[u32]>) -> Judgement {
        let depths = match self.depths_with(plan, sources) {
            Ok(depths) => depths,
            Err(error) => return Judgement::new(Err(self.site.names.explain(&error))),
        };
        let pages = too_deep(&self.options, &depths);
        let value = match (self.budget, &pages[..]) {
            (Some(_), _) => Ok(self.weight(weight_too_deep(&self.options, &depths))),
            (None, []) => Ok(plan.len().into()),
            (None, [first, others @ ..]) => {
                Err(self.fault(*first, depths[*first as usize], others))
            }
        };
        let depth = |page: u32| Some(depths[page as usize]).filter(|&depth| depth != NONE);
        Judgement {
            too_deep: pages.iter().map(|&page| (page, depth(page))).collect(),
            ..Judgement::new(value)
        }
    }

    /// The depth of each page with someone's plan, if that is allowed.
    fn depths_with(&self, plan: &[u32], sources: Option<&[u32]>) -> Result<Vec<u32>, Error> {
        let links = &self.site.links;
        check::require_within(self.budget.unwrap_or(usize::MAX), plan)?;
        let Some(sources) = sources else {
            check::require_allowed(links, &self.options, plan)?;
            return Ok(depths(links, &self.options, plan));
        };
        // Two pages may each link to one target.
        let mut targets = plan.to_vec();
        targets.sort_unstable();
        targets.dedup();
        check::require_allowed(links, &self.options, &targets)?;
        Ok(check::depths_with_pairs(
            links,
            &self.options,
            sources,
            plan,
        ))
    }

    /// Why a plan fails that leaves a `page` at this `depth`, and some `others` too deep as well.
    fn fault(&self, page: u32, depth: u32, others: &[u32]) -> String {
        let names = &self.site.names;
        let first = names.explain(&check::fault(&self.options, page, depth));
        if others.is_empty() {
            return first;
        }
        format!(
            "{first}; also too deep {} {}: {}",
            words::agree(others.len(), "is", "are"),
            count(others.len(), "other page"),
            words::list_first(20, others.iter().map(|&page| names.spell(page)))
        )
    }

    /// The weight that so many `units` make.
    pub fn weight(&self, units: u128) -> Figure {
        let weights = self.site.weights.as_ref();
        let scale = weights.map_or(0, |weights| weights.scale);
        Figure::Exact(Decimal { units, scale })
    }
}
