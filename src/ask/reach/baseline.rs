//! The pages that were too deep already, which a gate lets pass.

use crate::ask::input::Input;
use crate::ask::provenance::Provenance;
use crate::check::reach::depths;
use crate::message::{Result, Warning, setting_to};
use crate::named::Site;
use crate::named::words::{self, agree, count};
use crate::problem::reach::Options;
use crate::read::{Metadata, find_page};

#[derive(Debug)]
pub struct Baseline {
    /// Each page's name, and its depth if anything led to it.
    depths: Vec<(String, Option<u32>)>,
    pub file: Provenance,
}

impl Baseline {
    pub fn read(table: Input) -> Result<Self> {
        let name = table.provenance.file.clone();
        let read = |table| Metadata::open(table, &name, None, None)?.into_depths();
        let (depths, file) = table.read_with(read)?;
        Ok(Self { depths, file })
    }

    /// The pages of the `site` that were too deep. Warns if some of those are now in reach or gone.
    pub fn excused(&self, site: &Site, options: &Options, warnings: &mut Vec<Warning>) -> Vec<u32> {
        let today = depths(&site.links, options, &[]);
        let mut excused = Vec::new();
        let mut mended = Vec::new();
        for (name, depth) in &self.depths {
            if depth.is_some_and(|depth| depth <= options.clicks) {
                continue;
            }
            // A page that now redirects is gone, and excuses no other.
            let page = find_page(site, name).filter(|_| !site.names.is_alias(name));
            match page.filter(|&page| today[page as usize] > options.clicks) {
                Some(page) => excused.push(page),
                None => mended.push(name),
            }
        }
        if !mended.is_empty() {
            let text = format!(
                "the baseline could be tightened: {} that {} too deep {} now in reach or gone ({}); \
                 write it again with {}",
                count(mended.len(), "page"),
                agree(mended.len(), "was", "were"),
                agree(mended.len(), "is", "are"),
                words::list(mended.iter()),
                setting_to("format", "table")
            );
            warnings.push(Warning::new(text).within(&self.file.file, None));
        }
        excused
    }
}
