//! The curves of `reach`: links against clicks, and weight against links.

use super::linking::Linking;
use crate::ask::solved::{Found, Traced};
use crate::error::Error;
use crate::named::{Chosen, Figure, Points, Score};
use crate::problem::estimate::Estimate;
use crate::problem::reach::Options;
use crate::solve::reach::curve::trace;
use crate::solve::reach::link_budget::budget_curve;
use std::time::Duration;

/// A curve ends at the number of pages, past which nothing changes, but not before this point.
const LEAST_END: usize = 1000;

impl Linking {
    pub fn curve(&self) -> Result<Points, Error> {
        let end = self.site.links.page_count().max(LEAST_END);
        match self.budget {
            Some(links) => self.by_links(&self.options, links.min(end)),
            None => {
                let limits = Vec::from_iter(1..=self.options.clicks.min(end as u32));
                self.by_clicks(&self.options, &limits, None)
            }
        }
    }

    pub fn curve_around(&self, found: &Found, score: Score, time: Duration) -> Traced {
        let options = self.options.clone().time_limit(time);
        if let Some(links) = self.budget {
            let links = links.min(self.site.links.page_count());
            let points = self.by_links(&options, 10.max(2 * links))?;
            return Ok((points, Chosen::at(links, score)));
        }
        let known = Estimate {
            value: found.plan.len(),
            bound: score.bound.to_f64() as usize,
        };
        let points = self.by_clicks(&options, &limits_around(options.clicks), Some(known))?;
        Ok((points, Chosen::at(options.clicks as usize, score)))
    }

    fn by_links(&self, options: &Options, most: usize) -> Result<Points, Error> {
        let mut curve = budget_curve(&self.site.links, options, most)?;
        curve.resize(most + 1, curve[curve.len() - 1]);
        let scores = curve
            .into_iter()
            .map(|point| Some(point.map(|units| self.weight(units))));
        Ok(scores.enumerate().collect())
    }

    fn by_clicks(
        &self,
        options: &Options,
        limits: &[u32],
        known: Option<Estimate<usize>>,
    ) -> Result<Points, Error> {
        let curve = trace(&self.site.links, options, limits, known)?;
        let scores = curve.into_iter().map(|point| Some(point.map(Figure::from)));
        Ok(limits
            .iter()
            .map(|&clicks| clicks as usize)
            .zip(scores)
            .collect())
    }
}

/// The limits around a plan: those beside the chosen `clicks`, and a few from 1 to half
/// as many again.
fn limits_around(clicks: u32) -> Vec<u32> {
    let mut limits = vec![1];
    limits.extend(clicks.saturating_sub(2)..=clicks.saturating_add(2));
    limits.extend((1..=6).map(|quarters| (clicks / 4).saturating_mul(quarters)));
    limits.retain(|&limit| limit > 0);
    limits.sort_unstable();
    limits.dedup();
    limits
}
