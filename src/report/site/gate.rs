//! A gate's verdict in words, and its faults with their mends.

use super::SitePlan;
use crate::ask::reach::faults::{Gate, PageFault};
use crate::graph::NONE;
use crate::named::words::{self, count};
use crate::options::Fault;
use crate::problem::reach::Options;
use crate::write::Listing;
use std::collections::HashMap;

/// The source of a new link, unless it is an entry point, and its target.
pub type Mend = (Option<u32>, u32);

impl Gate {
    pub fn in_words(&self, options: &Options) -> String {
        let passes = self.faults.is_empty();
        let mut found = Vec::new();
        for &kind in &self.kinds {
            let faults = self.faults.iter().filter(|fault| fault.kind == kind);
            let noun = match kind {
                Fault::Unreachable => "unreachable page",
                Fault::Deep => "page",
                Fault::Broken => "broken link",
            };
            let mut words = match faults.count() {
                0 if passes => format!("no {noun}"),
                0 => continue,
                number => count(number, noun),
            };
            if kind == Fault::Deep {
                words += &format!(" deeper than {}", count(options.clicks as usize, "click"));
            }
            found.push(words);
        }
        let excused = match self.excused {
            0 => String::new(),
            faults => format!(
                ", besides {} that the baseline excuses",
                count(faults, "fault")
            ),
        };
        format!(
            "The gate {}: it checked {} and found {}{excused}.",
            if passes { "passes" } else { "fails" },
            count(self.checked, "page"),
            words::series(&found)
        )
    }
}

impl SitePlan<'_> {
    /// Every fault, since a log of CI may be all that is kept.
    pub(super) fn fault_listing(&self, gate: &Gate) -> Listing {
        let site = &self.linking.site;
        let row = |(fault, mend): (&PageFault, Option<Mend>)| {
            let kind = match fault.kind {
                Fault::Deep => count(fault.depth as usize, "click"),
                kind => kind.to_string(),
            };
            let mend = match (mend, &fault.target) {
                (Some((Some(source), target)), _) => self.edit(source, target),
                (Some((None, target)), _) => format!("make {} an entry point", self.page(target)),
                (None, target) => {
                    let target = site.display(target.as_deref().unwrap_or_default());
                    format!("correct or remove the link to {target}")
                }
            };
            vec![kind, self.page(fault.page), mend]
        };
        let title = count(gate.faults.len(), "fault");
        let rows = self.with_mends(gate).map(row);
        Listing::of_first(usize::MAX, title, vec!["fault", "page", "mend"], rows).with_texts(3)
    }

    /// Each fault of the `gate`, with the link of the plan that mends it, if one does.
    pub(super) fn with_mends<'a>(
        &self,
        gate: &'a Gate,
    ) -> impl ExactSizeIterator<Item = (&'a PageFault, Option<Mend>)> {
        let sources = self.advice.sources.iter().copied();
        let sources: HashMap<u32, u32> = self.plan.iter().copied().zip(sources).collect();
        gate.faults.iter().map(move |fault| {
            let target = self.advice.brought_in_by[fault.page as usize];
            let is_mended = fault.kind != Fault::Broken && target != NONE;
            (
                fault,
                is_mended.then(|| (sources.get(&target).copied(), target)),
            )
        })
    }
}
