//! One site: its plan, its curve, and how they are told and drawn.

use crate::Error;
use crate::check::reach::depths;
use crate::cli::question::Question;
use crate::graph::{flags, nodes_where};
use crate::named::words::{agree, count, grouped};
use crate::named::{Names, Site};
use crate::reach::{self, Options};
use crate::solve::reach::curve::{self, Best};
use crate::solve::reach::duties;
use crate::write::{
    Bands, Chosen, Column, Curve, Figure, Layers, Outcome, Point, Scene, Story, Table,
};
use std::time::{Duration, Instant};

/// How many orphans are listed.
const ORPHAN_ROWS: usize = 10;
/// A curve ends at the number of pages, past which nothing changes, but not before this many clicks.
const CURVE_CLICKS: usize = 1000;
/// The most that a report's curve may search, out of what the plan has left of the time limit.
const REPORT_TIME: Duration = Duration::from_secs(3);

pub struct Reach {
    site: Site,
    options: Options,
    started: Instant,
}

impl Reach {
    pub fn new(site: Site, options: Options) -> Self {
        Self {
            site,
            options,
            started: Instant::now(),
        }
    }

    fn bands(&self) -> Bands {
        Bands::new(
            self.options.home_depth(),
            self.options.clicks,
            self.site.links.page_count(),
        )
    }

    /// Each page's depth before and after the `plan`.
    fn depths(&self, plan: &[u32]) -> [Vec<u32>; 2] {
        [&[], plan].map(|plan| depths(&self.site.links, &self.options, plan))
    }

    fn headline(&self, outcome: &Outcome) -> String {
        let (size, options) = (outcome.plan.len(), &self.options);
        let pages = count(self.site.links.page_count() - options.ignored.len(), "page");
        let within = format!(
            "within {}{}",
            count(options.clicks as usize, "click"),
            if options.entry_points { "" } else { " of home" }
        );
        let added = count(
            size,
            if options.entry_points {
                "new entry point"
            } else {
                "new link"
            },
        );
        match size {
            0 if options.ignored.is_empty() => {
                format!("Nothing needs adding: every page is {within}.")
            }
            0 => format!("Nothing needs adding: every page that is not ignored is {within}."),
            _ => format!(
                "{added} {} all {pages} {within}.",
                agree(size, "puts", "put")
            ),
        }
    }

    /// The pages that must be reached and that no link leads to.
    fn orphans(&self, ignored: &[bool]) -> Vec<u32> {
        let (links, mut linked) = (&self.site.links, ignored.to_vec());
        linked[self.options.home as usize] = true;
        (0..links.page_count() as u32)
            .flat_map(|page| links.targets(page))
            .for_each(|&target| linked[target as usize] = true);
        nodes_where(linked.len(), |page| !linked[page])
    }
}

impl Question for Reach {
    fn names(&self) -> &Names {
        &self.site.names
    }

    fn measure(&self) -> &'static str {
        if self.options.entry_points {
            "number of entry points"
        } else {
            "number of links"
        }
    }

    fn solve(&self, with_plan: bool) -> Result<Outcome, Error> {
        let solution = reach::solve(&self.site.links, &self.options)?;
        let mut outcome = Outcome {
            bound: solution.bound().into(),
            ..Outcome::optimum(solution.value().into(), "page")
        };
        if with_plan {
            let plan = solution.plan();
            drop(solution);
            let (duties, _) = duties::assign(&self.site.links, &self.options, &plan);
            outcome.plan = duties.iter().map(|duty| duty.target).collect();
            let (pages, depths): (Vec<u32>, Vec<u32>) = duties
                .iter()
                .map(|duty| (duty.pages, duty.source_depth))
                .unzip();
            outcome
                .columns
                .push(Column::new("pages", "brings in", move |at| {
                    (pages[at] as usize).into()
                }));
            if !self.options.entry_points {
                outcome.columns.push(Column::new(
                    "source_depth",
                    "link from depth at most",
                    move |at| (depths[at] as usize).into(),
                ));
            }
        }
        Ok(outcome)
    }

    fn check(&self, plan: &[u32]) -> Result<Figure, Error> {
        reach::check(&self.site.links, &self.options, plan).map(Figure::from)
    }

    fn curve(&self, around: Option<&Outcome>) -> Result<Curve, Error> {
        let (clicks, mut options) = (self.options.clicks, self.options.clone());
        let last = if around.is_some() {
            0
        } else {
            clicks.min(self.site.links.page_count().max(CURVE_CLICKS) as u32)
        };
        let mut limits: Vec<u32> = (1..=last).collect();
        if around.is_some() {
            let spread = (1..=6).map(|quarter| (clicks / 4).saturating_mul(quarter));
            limits = (clicks.saturating_sub(2)..=clicks.saturating_add(2))
                .chain(spread)
                .chain([1])
                .filter(|&limit| limit > 0)
                .collect();
            limits.sort_unstable();
            limits.dedup();
            options.time_limit = options
                .time_limit
                .saturating_sub(self.started.elapsed())
                .min(REPORT_TIME);
        }
        let known = around.map(|outcome| Best {
            value: outcome.plan.len(),
            bound: outcome.bound.to_f64() as usize,
        });
        let points = curve::trace(&self.site.links, &options, &limits, known)?;
        let chosen = around.map(|outcome| Chosen {
            at: Some(clicks.into()),
            is_above: false,
            value: outcome.value,
        });
        let (length, axes) = (points.len(), ["clicks allowed", "links to add"]);
        let point = move |at: usize| Point {
            at: limits[at] as usize,
            best: Some((points[at].value.into(), points[at].bound.into())),
        };
        Ok(Curve {
            chosen,
            ..Curve::new("clicks", axes, length, point)
        })
    }

    fn scene<'a>(&'a self, outcome: &'a Outcome) -> Scene<'a> {
        let (links, options, plan) = (&self.site.links, &self.options, &outcome.plan);
        // Ties between targets go by their order, so it must be the one in which they were solved.
        let mut ascending = plan.clone();
        ascending.sort_unstable();
        Scene::Site(Layers {
            bands: self.bands(),
            home: options.home,
            entry_points: options.entry_points,
            plan,
            depths: self.depths(plan),
            rescuers: duties::assign(links, options, &ascending).1,
            ignored: flags(links.page_count(), &options.ignored),
        })
    }

    fn story(&self, outcome: &Outcome) -> Story {
        let (
            Site {
                links,
                names,
                format,
                ..
            },
            options,
        ) = (&self.site, &self.options);
        let (pages, ignored) = (
            links.page_count(),
            flags(links.page_count(), &options.ignored),
        );
        let link_count = (0..pages as u32)
            .map(|page| links.targets(page).len())
            .sum();
        let mut facts = vec![(
            "Read",
            format!(
                "{format}: {}, {}",
                count(pages, "page"),
                count(link_count, "link")
            ),
        )];
        facts.extend(self.site.facts.iter().cloned());
        facts.push(("Home", names.display(options.home)));
        if !options.ignored.is_empty() {
            facts.push(("Ignored", count(options.ignored.len(), "page")));
        }

        let bands = self.bands();
        let [before, after] = self
            .depths(&outcome.plan)
            .map(|depths| bands.sizes(&depths, &ignored));
        let used = (0..bands.len()).filter(|&band| before[band] + after[band] > 0);
        let rows = used
            .map(|band| {
                vec![
                    bands.title(band),
                    grouped(before[band]),
                    grouped(after[band]),
                ]
            })
            .collect();
        let mut tables = vec![Table {
            title: "Pages by depth".into(),
            header: vec!["clicks", "before", "after"],
            rows,
            omitted: 0,
        }];
        let orphans = self.orphans(&ignored);
        if !orphans.is_empty() {
            tables.push(Table {
                title: format!("{}, which no page links to", count(orphans.len(), "orphan")),
                header: vec!["page"],
                rows: orphans
                    .iter()
                    .take(ORPHAN_ROWS)
                    .map(|&page| vec![names.display(page)])
                    .collect(),
                omitted: orphans.len().saturating_sub(ORPHAN_ROWS),
            });
        }
        Story {
            headline: self.headline(outcome),
            facts,
            tables,
        }
    }
}
