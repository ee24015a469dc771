//! Finds the faults of a site, and those of them that fail a gate.

use super::baseline::Excuses;
use super::faults::{Gate, PageFault};
use super::linking::Linking;
use crate::ask::request::Notes;
use crate::check::reach::depths;
use crate::graph::NONE;
use crate::message::Result;
use crate::named::words::count;
use crate::options::{ALL_PAGES, FAIL_ON, Fault, Opt, QuestionOptions};

impl Linking {
    /// The faults of today, excused or not: of the kinds that a gate fails on, or else of all.
    pub fn faults(&self) -> Vec<PageFault> {
        let mut faults = self.all_faults();
        faults.retain(|fault| self.fails_on(fault.kind));
        faults
    }

    /// The number of pages that must be reached. If home is the only one, the `option` that asks
    /// for a gate is refused.
    pub fn pages_to_check(&self, option: &Opt) -> Result<usize> {
        let required = self.required();
        let pages = required.iter().filter(|&&is_required| is_required).count();
        if pages > usize::from(required[self.site.home as usize]) {
            return Ok(pages);
        }
        let mut why = match required.len() {
            1 => "home is the only page; check that the site was built".into(),
            all => format!("of {}, none but home is required", count(all, "page")),
        };
        if !self.left_out.is_empty() {
            why += &format!(" ({}); {ALL_PAGES} requires them", self.left_out_in_words());
        }
        Err(option.error(format!("the gate would check nothing, since {why}")))
    }

    /// Whether the gate fails on this `kind` of fault. Without a gate, every kind counts.
    pub(super) fn fails_on(&self, kind: Fault) -> bool {
        let gate = self.gate.as_ref();
        gate.is_none_or(|gate| gate.kinds.contains(&kind))
    }

    fn all_faults(&self) -> Vec<PageFault> {
        let today = depths(&self.site.links, &self.options, &[]);
        let fault = |kind, page: u32, target| PageFault {
            kind,
            page,
            depth: today[page as usize],
            target,
        };
        let mut faults = Vec::new();
        for (page, is_required) in (0..).zip(self.required()) {
            match today[page as usize] {
                _ if !is_required => {}
                NONE => faults.push(fault(Fault::Unreachable, page, None)),
                depth if depth > self.options.clicks => faults.push(fault(Fault::Deep, page, None)),
                _ => {}
            }
        }
        for link in &self.broken {
            faults.push(fault(Fault::Broken, link.page, Some(link.address.clone())));
        }
        faults.sort_by_key(|fault| (fault.kind, fault.page));
        faults
    }
}

/// Sets up any gate, and spares the plan the pages whose faults are excused or do not fail it.
pub fn apply(linking: &mut Linking, asked: &QuestionOptions, notes: &mut Notes) -> Result<()> {
    if let Some(kinds) = &asked.fail_on {
        linking.gate = Some(Gate::new(linking, kinds)?);
    } else if asked.baseline.is_none() {
        return Ok(());
    }
    let faults = linking.all_faults();
    let baseline = asked.baseline.as_ref();
    let excuses = baseline.map(|file| Excuses::new(linking, file, &faults, notes));
    for fault in faults {
        let fails_on_it = linking.fails_on(fault.kind);
        let is_excused = excuses
            .as_ref()
            .is_some_and(|excuses| excuses.cover(&fault));
        if fault.kind != Fault::Broken && (is_excused || !fails_on_it) {
            linking.tolerated.push(fault.page);
        }
        match &mut linking.gate {
            Some(gate) if fails_on_it && is_excused => gate.excused += 1,
            Some(gate) if fails_on_it => gate.faults.push(fault),
            _ => {}
        }
    }
    let optional = [&linking.options.optional[..], &linking.tolerated].concat();
    linking.options = linking.options.clone().optional(optional);
    Ok(())
}

impl Gate {
    /// Refuses a gate that nothing on this site could fail.
    fn new(linking: &Linking, kinds: &[Fault]) -> Result<Self> {
        let site = &linking.site;
        let mut kinds = kinds.to_vec();
        if kinds.contains(&Fault::Deep) {
            kinds.push(Fault::Unreachable);
        }
        kinds.sort_unstable();
        kinds.dedup();
        if kinds.contains(&Fault::Broken) && site.broken.is_none() {
            return Err(FAIL_ON.error(
                "this input gives no status, so it cannot show a broken link; pass the site's \
                 folder or a crawl with statuses, or leave out broken",
            ));
        }
        let pages = site.links.page_count();
        let checked = if kinds == [Fault::Broken] {
            require_links(linking)?;
            pages
        } else {
            linking.pages_to_check(&FAIL_ON)?
        };
        Ok(Self {
            kinds,
            checked,
            excused: 0,
            faults: Vec::new(),
        })
    }
}

fn require_links(linking: &Linking) -> Result<()> {
    if linking.broken.is_empty() && linking.site.link_count() == 0 {
        return Err(FAIL_ON.error("the gate would check nothing, since no page links to another"));
    }
    Ok(())
}
