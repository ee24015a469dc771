//! The flags of `rootward reach`.

use super::common::{Common, Failure};
use super::values::positive;
use crate::ask::{Input, Reach};
use std::num::NonZeroU32;
use std::path::PathBuf;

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

    /// Add at most N links, and leave the fewest pages (or the least weight) too deep
    #[arg(long, value_name = "N")]
    links: Option<usize>,

    /// The page that visitors start from [default: a folder's index.html, or a crawl's /]
    #[arg(long, value_name = "PAGE")]
    home: Option<String>,

    /// Add entry points beside home, not links from it: home and each planned page are at depth 1
    #[arg(long)]
    entry_points: bool,

    /// Pages that need not be reached and are never proposed; may be repeated
    #[arg(long, value_name = "GLOB")]
    ignore: Vec<String>,

    /// See the site as a search engine does: ignore error pages, noindex pages and duplicates, and
    /// leave out nofollow links
    #[arg(long)]
    indexable: bool,

    /// The only pages that must be reached: a name a line, a table or a sitemap; may be repeated
    #[arg(long, value_name = "FILE", hide_short_help = true)]
    require: Vec<PathBuf>,

    /// An earlier --format table; pages that were too deep in it need not be reached
    #[arg(long, value_name = "FILE", hide_short_help = true)]
    baseline: Option<PathBuf>,

    #[command(flatten, next_help_heading = None)]
    pub common: Common,

    /// Further pages that must be reached: a name a line, a table or a sitemap; may be repeated
    #[arg(long, value_name = "FILE", help_heading = "Input")]
    pages: Vec<PathBuf>,

    /// The address at which a folder is served, so that absolute links to it count
    #[arg(long, value_name = "URL", help_heading = "Input")]
    base_url: Option<String>,

    /// A table's column of linking pages, by title or from 1
    #[arg(
        long,
        value_name = "COLUMN",
        help_heading = "Input",
        hide_short_help = true
    )]
    source_column: Option<String>,

    /// A table's column of linked pages
    #[arg(
        long,
        value_name = "COLUMN",
        help_heading = "Input",
        hide_short_help = true
    )]
    target_column: Option<String>,

    /// The metadata's column of each page's weight, for --links
    #[arg(
        long,
        value_name = "COLUMN",
        help_heading = "Input",
        hide_short_help = true
    )]
    weight_column: Option<String>,
}

impl Arguments {
    pub fn run(&self) -> Result<bool, Failure> {
        let mut question = Reach::new()
            .entry_points(self.entry_points)
            .skip_unknown(self.common.skip_unknown);
        if let Some(links) = self.links {
            question = question.links(links);
        }
        for path in &self.require {
            question = question.require(self.common.beside(path)?)?;
        }
        if let Some(path) = &self.baseline {
            question = question.baseline(self.common.beside(path)?)?;
        }
        if let Some(clicks) = self.clicks {
            question = question.clicks(clicks.get());
        }
        for glob in &self.ignore {
            question = question.ignore(glob)?;
        }
        self.common.run(&question, self.input()?)
    }

    fn input(&self) -> Result<Input, Failure> {
        let mut input = self.common.input()?.indexable(self.indexable);
        if let Some(column) = &self.weight_column {
            input = input.weight_column(column);
        }
        if let Some(page) = &self.home {
            input = input.home(page);
        }
        if let Some(address) = &self.base_url {
            input = input.base_url(address)?;
        }
        if let Some(column) = &self.source_column {
            input = input.source_column(column);
        }
        if let Some(column) = &self.target_column {
            input = input.target_column(column);
        }
        for path in &self.pages {
            input = input.pages(self.common.beside(path)?)?;
        }
        Ok(input)
    }
}
