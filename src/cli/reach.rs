//! `rootward reach`.

use super::failure::Failure;
use super::job::Job;
use super::options::{Common, named_columns};
use super::question::Question;
use super::run::{self, Command};
use crate::Error;
use crate::check::reach::depths;
use crate::graph::{NONE, flags, nodes_where};
use crate::named::words::{agree, count, grouped};
use crate::named::{Names, Site};
use crate::reach::{self, Options};
use crate::read::{self, Format, Role, SiteSettings, plan::NameList};
use crate::solve::reach::{curve, duties};
use crate::write::{Bands, Column, Curve, Figure, Outcome, Point, Story, Table};
use std::num::NonZeroU32;
use std::path::PathBuf;
use std::time::Duration;

pub const EXAMPLES: &str = "\
Examples:
  rootward reach examples/link.in
  rootward reach examples/site --clicks 2
  rootward reach examples/site --clicks 2 --ignore 404.html -o report.html";

/// How many orphans are listed.
const ORPHAN_ROWS: usize = 10;
/// A curve ends at the number of pages, past which nothing changes, but not before this many clicks.
const CURVE_CLICKS: usize = 1000;

#[derive(clap::Args)]
#[command(next_help_heading = "The goal")]
pub struct Arguments {
    /// The depth allowed [default: 3, or a judge's K]
    #[arg(long, value_name = "K")]
    clicks: Option<NonZeroU32>,

    /// The page that visitors start from [default: a folder's index.html, or a crawl's /]
    #[arg(long, value_name = "PAGE")]
    home: Option<String>,

    /// Add entry points beside home, not links from it: home and each planned page are at depth 1
    #[arg(long)]
    entry_points: bool,

    /// Pages that need not be reached and are never proposed; may be repeated
    #[arg(long, value_name = "GLOB")]
    ignore: Vec<globset::Glob>,

    /// How long all the searching may take; then the best plan found is given, with a bound
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    time_limit: Duration,

    #[command(flatten, next_help_heading = None)]
    pub common: Common,

    /// Further pages that must be reached: a name a line, or a sitemap; may be repeated
    #[arg(long, value_name = "FILE", help_heading = "Input")]
    pages: Vec<PathBuf>,

    /// The address at which a folder is served, so that absolute links to it count
    #[arg(long, value_name = "URL", help_heading = "Input", value_parser = read::base_url)]
    base_url: Option<url::Url>,

    /// A table's column of linking pages, by title or from 1
    #[arg(long, value_name = "COLUMN", help_heading = "Input")]
    source_column: Option<String>,

    /// A table's column of linked pages
    #[arg(long, value_name = "COLUMN", help_heading = "Input")]
    target_column: Option<String>,
}

fn seconds(text: &str) -> Result<Duration, String> {
    let seconds = text.parse::<f64>().ok().filter(|&seconds| seconds >= 0.0);
    let limit = seconds.map(|seconds| Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX));
    limit.ok_or_else(|| "write a number of seconds, such as 10 or 0.5".into())
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let job = Job::new("reach", &arguments.common)?;
    let mut settings = SiteSettings {
        sheet: arguments.common.sheet.clone(),
        columns: named_columns([(Role::Source, &arguments.source_column), (Role::Target, &arguments.target_column)]),
        home: arguments.home.clone(),
        pages: Vec::new(),
        base_url: arguments.base_url.clone(),
    };
    for path in &arguments.pages {
        settings.pages.extend(job.read_beside(path, read::pages::read)?);
    }
    let (site, is_judge) = match job.input.filter(|path| path.is_dir()) {
        Some(folder) => (read::folder(folder, &settings, &job.log), false),
        None => {
            let (source, has_table_options) = (job.open()?, !settings.columns.is_empty());
            let format =
                arguments.common.input_format.unwrap_or_else(|| read::detect(&source, false, has_table_options));
            (read::site(source, format, &settings), format == Format::Judge)
        }
    };
    run::run(&job, arguments, std::iter::once(site), None, is_judge)
}

impl Command for Arguments {
    type Input = Site;
    type Question = Reach;

    fn size(site: &Site) -> usize {
        site.links.page_count()
    }

    fn pose(&self, mut site: Site, _: Option<&NameList>, notes: &mut Vec<String>) -> Result<Reach, Failure> {
        notes.append(&mut site.warnings);
        let mut ignored = Vec::new();
        for glob in &self.ignore {
            let (matcher, before) = (glob.compile_matcher(), ignored.len());
            ignored.extend(nodes_where(site.links.page_count(), |page| {
                let name = site.names.raw(page as u32);
                // A crawl's pages are whole addresses, but people write patterns for their paths.
                let path = name.split_once("://").and_then(|(_, rest)| rest.find('/').map(|at| &rest[at..]));
                let path = path.map_or_else(|| format!("/{}", name.trim_start_matches('/')), String::from);
                [&name, &*path, &path[1..]].iter().any(|form| matcher.is_match(form))
            }));
            if ignored.len() == before {
                notes.push(format!("--ignore {glob} matches no page"));
            }
        }
        ignored.sort_unstable();
        ignored.dedup();
        let home = site.home;
        let clicks = self.clicks.map(u32::from).or(site.parameter).unwrap_or(3);
        Ok(Reach {
            site,
            options: Options { clicks, home, entry_points: self.entry_points, ignored, time_limit: self.time_limit },
        })
    }
}

pub struct Reach {
    site: Site,
    options: Options,
}

impl Reach {
    fn headline(&self, outcome: &Outcome) -> String {
        let (size, options) = (outcome.plan.len(), &self.options);
        let pages = count(self.site.links.page_count() - options.ignored.len(), "page");
        let within = format!(
            "within {}{}",
            count(options.clicks as usize, "click"),
            if options.entry_points { "" } else { " of home" }
        );
        let added = count(size, if options.entry_points { "new entry point" } else { "new link" });
        match size {
            0 => format!("Nothing needs adding: every page is {within}."),
            _ => format!("{added} {} all {pages} {within}.", agree(size, "puts", "put")),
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
        if self.options.entry_points { "number of entry points" } else { "number of links" }
    }

    fn solve(&self, with_plan: bool) -> Result<Outcome, Error> {
        let solution = reach::solve(&self.site.links, &self.options)?;
        let mut outcome =
            Outcome { bound: solution.bound().into(), ..Outcome::optimum(solution.value().into(), "page") };
        if with_plan {
            let plan = solution.plan();
            drop(solution);
            let (duties, _) = duties::assign(&self.site.links, &self.options, &plan);
            outcome.plan = duties.iter().map(|duty| duty.target).collect();
            let (pages, depths): (Vec<u32>, Vec<u32>) =
                duties.iter().map(|duty| (duty.pages, duty.source_depth)).unzip();
            outcome.columns.push(Column::new("pages", "brings in", move |at| (pages[at] as usize).into()));
            if !self.options.entry_points {
                outcome.columns.push(Column::new("source_depth", "link from depth at most", move |at| {
                    (depths[at] as usize).into()
                }));
            }
        }
        Ok(outcome)
    }

    fn check(&self, plan: &[u32]) -> Result<Figure, Error> {
        reach::check(&self.site.links, &self.options, plan).map(Figure::from)
    }

    fn curve(&self) -> Result<Curve, Error> {
        let last = (self.options.clicks as usize).min(self.site.links.page_count().max(CURVE_CLICKS));
        let points = curve::trace(&self.site.links, &self.options, &(1..=last as u32).collect::<Vec<_>>())?;
        Ok(Curve::new("clicks", ["clicks allowed", "links to add"], points.len(), move |at| Point {
            at: at + 1,
            best: Some((points[at].value.into(), points[at].bound.into())),
        }))
    }

    fn story(&self, outcome: &Outcome) -> Story {
        let (Site { links, names, format, .. }, options) = (&self.site, &self.options);
        let (pages, ignored) = (links.page_count(), flags(links.page_count(), &options.ignored));
        let link_count = (0..pages as u32).map(|page| links.targets(page).len()).sum();
        let mut facts = vec![("Read", format!("{format}: {}, {}", count(pages, "page"), count(link_count, "link")))];
        facts.extend(self.site.facts.iter().cloned());
        facts.push(("Home", names.display(options.home)));
        if !options.ignored.is_empty() {
            facts.push(("Ignored", count(options.ignored.len(), "page")));
        }

        let bands = Bands::new(options.home_depth(), options.clicks, pages);
        let [before, after] = [&[][..], &outcome.plan].map(|plan| {
            let mut sizes = vec![0usize; bands.len()];
            let depths = depths(links, options, plan).into_iter().zip(&ignored);
            depths
                .filter(|(_, ignored)| !**ignored)
                .for_each(|(depth, _)| sizes[bands.of((depth != NONE).then_some(depth))] += 1);
            sizes
        });
        let used = (0..bands.len()).filter(|&band| before[band] + after[band] > 0);
        let rows = used.map(|band| vec![bands.title(band), grouped(before[band]), grouped(after[band])]).collect();
        let mut tables =
            vec![Table { title: "Pages by depth".into(), header: vec!["clicks", "before", "after"], rows, omitted: 0 }];
        let orphans = self.orphans(&ignored);
        if !orphans.is_empty() {
            tables.push(Table {
                title: format!("{}, which no page links to", count(orphans.len(), "orphan")),
                header: vec!["page"],
                rows: orphans.iter().take(ORPHAN_ROWS).map(|&page| vec![names.display(page)]).collect(),
                omitted: orphans.len().saturating_sub(ORPHAN_ROWS),
            });
        }
        Story { headline: self.headline(outcome), facts, tables }
    }
}
