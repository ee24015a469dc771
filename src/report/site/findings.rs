//! A site's broken links, archive advice and gate, for programs.

use super::SitePlan;
use crate::graph::NONE;
use crate::write::{Archive, Finding, Gate, Link};

impl SitePlan<'_> {
    /// `None` if the input cannot show any.
    pub fn broken(&self) -> Option<Vec<Link>> {
        self.linking.site.broken.as_ref()?;
        let links = self.linking.broken.iter().map(|link| Link {
            source: self.name(link.page),
            target: link.address.to_string(),
        });
        Some(links.collect())
    }

    pub fn archive(&self) -> Option<Archive> {
        let archive = self.advice.archive.as_ref()?;
        Some(Archive {
            listings: archive.listings.clone(),
            entries: archive
                .entries
                .iter()
                .map(|&page| self.name(page))
                .collect(),
            links_left: archive.links_left.value,
            optimal: archive.links_left.is_optimal(),
        })
    }

    pub fn gate(&self) -> Option<Gate> {
        let gate = self.linking.gate.as_ref()?;
        let faults = self.with_mends(gate).map(|(fault, mend)| Finding {
            fault: fault.kind,
            page: self.name(fault.page),
            depth: Some(fault.depth).filter(|&depth| depth != NONE),
            target: fault.target.as_deref().map(String::from),
            mend: mend.map(|(source, target)| Link {
                source: source.map_or(String::new(), |source| self.name(source)),
                target: self.name(target),
            }),
        });
        Some(Gate {
            passed: gate.faults.is_empty(),
            checked: gate.checked,
            excused: gate.excused,
            faults: faults.collect(),
        })
    }

    fn name(&self, page: u32) -> String {
        self.linking.site.names.spell(page).into_owned()
    }
}
