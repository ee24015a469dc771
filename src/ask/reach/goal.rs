//! The goals of bringing every page within reach by the fewest links, and the most by so many.

use super::advice::{Advice, warning_of_junk};
use super::{curve, lists, story, table};
use crate::ask::clock::Clock;
use crate::ask::goal::{Goal, Solved};
use crate::check::reach::{depths, depths_with_pairs, fault, require_allowed, too_deep};
use crate::error::Error;
use crate::graph::NONE;
use crate::named::words::{self, count};
use crate::named::{Decimal, Names, Site};
use crate::problem::reach::Options;
use crate::solve::budget::Budget;
use crate::solve::reach::few::FewLinks;
use crate::solve::reach::relief::relieved;
use crate::solve::reach::solve;
use crate::write::{Figure, Judgement, Listing, Outcome, Scene, Score, Series, Story, Table};
use std::sync::{Arc, OnceLock};

pub struct Linking {
    pub site: Arc<Site>,
    pub options: Options,
    /// The most links, if they are limited.
    pub budget: Option<usize>,
    pub clock: Clock,
    /// Set when the outcome is made.
    pub advice: OnceLock<Advice>,
}

impl Linking {
    pub fn advice(&self) -> &Advice {
        self.advice
            .get()
            .expect("whoever has an outcome has had it made")
    }

    pub fn few_links(&self, budget: &mut Budget) -> Result<FewLinks<'_>, Error> {
        let weights = self.site.weights.as_ref().map(|weights| &weights.units[..]);
        FewLinks::new(&self.site.links, &self.options, weights, budget)
    }

    pub fn measure_of_budget(&self) -> &'static str {
        match self.site.weights {
            Some(_) => "weight left too deep",
            None => "number of pages left too deep",
        }
    }

    /// The score of a budget, from units of weight.
    pub fn weights(&self, value: u128, bound: u128) -> Score {
        let scale = self
            .site
            .weights
            .as_ref()
            .map_or(0, |weights| weights.scale);
        Score {
            value: Figure::Exact(Decimal {
                units: value,
                scale,
            }),
            bound: Figure::Exact(Decimal {
                units: bound,
                scale,
            }),
        }
    }

    pub fn weight_of(&self, pages: &[u32]) -> Figure {
        let weights = self.site.weights.as_ref();
        let weight = |&page: &u32| weights.map_or(1, |weights| weights.units[page as usize]);
        self.weights(pages.iter().map(weight).sum(), 0).value
    }

    fn outcome(&self, score: Score, plan: &[u32]) -> Outcome {
        let advice = self
            .advice
            .get_or_init(|| Advice::new(&self.site, &self.options, plan));
        advice.outcome(score, &self.options)
    }

    /// Of the plans that are as good as this one, takes one with few links on home.
    fn advised(self: Arc<Self>, score: Score, plan: &[u32]) -> Solved {
        let is_junk = |page| self.site.junk(page).is_some();
        let plan = relieved(&self.site.links, &self.options, plan, is_junk);
        Solved {
            warnings: Vec::from_iter(warning_of_junk(&self.site, &plan)),
            ..Solved::new(score, move || self.outcome(score, &plan))
        }
    }

    /// The depth of each page with someone's plan, if that is allowed.
    fn depths_with(&self, plan: &[u32], sources: Option<&[u32]>) -> Result<Vec<u32>, Error> {
        let links = &self.site.links;
        if let Some(limit) = self.budget.filter(|&limit| plan.len() > limit) {
            let size = plan.len();
            return Err(Error::OverBudget { size, limit });
        }
        let Some(sources) = sources else {
            require_allowed(links, &self.options, plan)?;
            return Ok(depths(links, &self.options, plan));
        };
        // Two pages may each link to one target.
        let mut targets = plan.to_vec();
        targets.sort_unstable();
        targets.dedup();
        require_allowed(links, &self.options, &targets)?;
        depths_with_pairs(links, &self.options, sources, plan)
    }

    fn value_at(&self, depths: &[u32], links: usize) -> Result<Figure, Error> {
        let pages = too_deep(&self.options, depths);
        match (self.budget, pages.first()) {
            (Some(_), _) => Ok(self.weight_of(&pages)),
            (None, None) => Ok(links.into()),
            (None, Some(&page)) => Err(fault(&self.options, page, depths[page as usize])),
        }
    }
}

impl Goal for Linking {
    fn names(&self) -> &Names {
        &self.site.names
    }

    fn measure(&self) -> &'static str {
        match self.budget {
            Some(_) => self.measure_of_budget(),
            None if self.options.entry_points => "number of entry points",
            None => "number of links",
        }
    }

    fn solve(self: Arc<Self>) -> Result<Solved, Error> {
        if let Some(links) = self.budget {
            let search =
                |budget: &mut Budget| Ok::<_, Error>(self.few_links(budget)?.solve(links, budget));
            let found = self.clock.search(search)?;
            let score = self.weights(found.value, found.bound);
            return Ok(self.advised(score, &found.plan));
        }
        let solution = self
            .clock
            .search(|_| solve(&self.site.links, &self.options))?;
        let score = Score {
            value: solution.value().into(),
            bound: solution.bound().into(),
        };
        if self.site.judge_clicks.is_none() {
            return Ok(self.advised(score, &solution.plan()));
        }
        Ok(Solved::new(score, move || {
            let plan = solution.plan();
            // Its arrays are as large as those that the advice needs next.
            drop(solution);
            self.outcome(score, &plan)
        }))
    }

    fn check(&self, plan: &[u32]) -> Result<Figure, Error> {
        self.value_at(&self.depths_with(plan, None)?, plan.len())
    }

    fn judge(&self, plan: &[u32], sources: Option<&[u32]>) -> Judgement {
        let depths = match self.depths_with(plan, sources) {
            Ok(depths) => depths,
            Err(error) => return Judgement::new(Err(self.describe(&error))),
        };
        let pages = too_deep(&self.options, &depths);
        let value = self
            .value_at(&depths, plan.len())
            .map_err(|error| match &pages[1..] {
                [] => self.describe(&error),
                others => format!(
                    "{}; also too deep {} {}: {}",
                    self.describe(&error),
                    words::agree(others.len(), "is", "are"),
                    count(others.len(), "other page"),
                    words::list_first(20, others.iter().map(|&page| self.names().spell(page)))
                ),
            });
        let with_depth = |&page: &u32| {
            (
                page,
                Some(depths[page as usize]).filter(|&depth| depth != NONE),
            )
        };
        Judgement {
            too_deep: pages.iter().map(with_depth).collect(),
            ..Judgement::new(value)
        }
    }

    fn curve(&self) -> Result<Series, Error> {
        curve::whole(self)
    }

    fn curve_around(&self, outcome: &Outcome) -> Result<Series, Error> {
        curve::around(self, outcome)
    }

    fn story(&self, outcome: &Outcome) -> Story {
        story::story(self, outcome)
    }

    fn lists(&self, outcome: &Outcome, most: usize) -> Vec<Listing> {
        lists::lists(self, outcome, most)
    }

    fn table<'a>(&'a self, outcome: &'a Outcome) -> Table<'a> {
        table::table(self, &outcome.plan)
    }

    fn others(&self, _: &Outcome, most: usize) -> Listing {
        lists::other_pages(self, most)
    }

    fn scene<'a>(&'a self, outcome: &'a Outcome) -> Scene<'a> {
        story::scene(self, &outcome.plan)
    }
}
