//! `rootward reach`: its options, applied to the site.

mod answer;

use super::failure::Failure;
use super::job::Job;
use super::options::{Common, named_columns, positive};
use super::run::{self, Command};
use crate::graph::nodes_where;
use crate::named::Site;
use crate::reach::Options;
use crate::read::{self, Role, SiteSettings, plan::NameList};
use answer::Reach;
use std::num::NonZeroU32;
use std::path::PathBuf;
use std::time::Duration;

pub const EXAMPLES: &str = "\
Examples:
  rootward reach examples/link.in
  rootward reach examples/site --clicks 2
  rootward reach examples/site --clicks 2 --ignore 404.html -o report.html";

#[derive(clap::Args)]
#[command(next_help_heading = "The goal")]
pub struct Arguments {
    /// The depth allowed [default: 3, or a judge's K]
    #[arg(long, value_name = "K", value_parser = positive::<NonZeroU32>)]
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
    let limit =
        seconds.map(|seconds| Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX));
    limit.ok_or_else(|| "write a number of seconds, such as 10 or 0.5".into())
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let job = Job::new("reach", &arguments.common)?;
    let mut settings = SiteSettings {
        sheet: arguments.common.sheet.clone(),
        columns: named_columns([
            (Role::Source, &arguments.source_column),
            (Role::Target, &arguments.target_column),
        ]),
        home: arguments.home.clone(),
        pages: Vec::new(),
        base_url: arguments.base_url.clone(),
    };
    for path in &arguments.pages {
        let pages = job.read_beside(path, read::pages::read)?;
        if pages.is_empty() {
            job.console
                .warn(&format!("--pages {} lists no page", path.display()));
        }
        settings.pages.extend(pages);
    }
    let site = match job.input.filter(|path| path.is_dir()) {
        Some(folder) => read::folder(folder, &settings),
        None => read::site(job.open()?, arguments.common.input_format, &settings),
    };
    let is_judge = site.as_ref().is_ok_and(|site| site.judge_clicks.is_some());
    run::run(&job, arguments, std::iter::once(site), None, is_judge)
}

impl Command for Arguments {
    type Input = Site;
    type Question = Reach;

    fn size(site: &Site) -> usize {
        site.links.page_count()
    }

    fn pose(
        &self,
        mut site: Site,
        _: Option<&NameList>,
        notes: &mut Vec<String>,
    ) -> Result<Reach, Failure> {
        notes.extend(site.warnings.drain(..).map(|w| w.spelled(super::flag)));
        let mut ignored = Vec::new();
        for glob in &self.ignore {
            let (matcher, before) = (glob.compile_matcher(), ignored.len());
            ignored.extend(nodes_where(site.links.page_count(), |page| {
                let name = site.names.raw(page as u32);
                // A crawl's pages are whole addresses, but people write patterns for their paths.
                let path = name
                    .split_once("://")
                    .and_then(|(_, rest)| rest.find('/').map(|at| &rest[at..]));
                let path = path.map_or_else(
                    || format!("/{}", name.trim_start_matches('/')),
                    String::from,
                );
                [&name, &*path, &path[1..]]
                    .iter()
                    .any(|form| matcher.is_match(form))
            }));
            if ignored.len() == before {
                notes.push(format!("--ignore {glob} matches no page"));
            }
        }
        ignored.sort_unstable();
        ignored.dedup();
        let home = site.home;
        let clicks = self
            .clicks
            .map(u32::from)
            .or(site.judge_clicks)
            .unwrap_or(3);
        Ok(Reach::new(
            site,
            Options {
                clicks,
                home,
                entry_points: self.entry_points,
                ignored,
                time_limit: self.time_limit,
            },
        ))
    }
}
