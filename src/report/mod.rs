//! A reply as people and programs read it: sentences, lists, tables and the picture's scene.
//!
//! Each family of goals has one [`Description`], and `render` hands its parts to the writers.

mod description;
mod formats;
mod heading;
mod html;
mod measures;
mod removal;
mod render;
mod site;
mod tips;
mod tree;
mod vote;

pub use formats::Formats;
pub use render::ReplyRef;

use crate::ask::instance::Instance;
use crate::ask::prepared::Prepared;
use crate::ask::solved::Details;
use crate::ask::{Answer, Curve};
use crate::write::{Archive, Findings, Gate, Link, Summary, Table};
use description::Description;

impl Answer {
    /// The plan with the figures of each entry, as the format CSV has it. Of a list, it has every
    /// plan and its `rank`.
    pub fn plan_table(&self) -> Table<'_> {
        let names = self.prepared.instance.names();
        self.description().plan_table(names)
    }

    /// A row for every tip, page or node, as the format `table` has it.
    pub fn table(&self) -> Table<'_> {
        self.description().table()
    }

    /// Each broken link of a site. It is `None` if the input cannot show any, as a list of links
    /// without statuses cannot.
    pub fn broken_links(&self) -> Option<Vec<Link>> {
        self.site_plan()?.broken()
    }

    /// The archive page that would serve better than the plan, if deep pages hang on a numbered
    /// listing.
    pub fn archive(&self) -> Option<Archive> {
        self.site_plan()?.archive()
    }

    /// What the gate found, if [`Reach::fail_on`](crate::ask::Reach::fail_on) asked for one.
    pub fn gate(&self) -> Option<Gate> {
        self.site_plan()?.gate()
    }

    /// Why the gate fails, if there is one that does. This needs no plan.
    pub(crate) fn gate_failure(&self) -> Option<String> {
        let Instance::Linking(linking) = &self.prepared.instance else {
            return None;
        };
        let gate = linking
            .gate
            .as_ref()
            .filter(|gate| !gate.faults.is_empty())?;
        Some(gate.in_words(&linking.options))
    }

    fn summary(&self) -> Summary {
        let Prepared { label, notes, .. } = &self.prepared;
        let mut summary = self.description().summary();
        summary.facts.insert(0, ("Input", label.input.file.clone()));
        let respelled = notes.respelled.describe("name");
        summary
            .facts
            .extend(respelled.map(|fact| ("Matched", fact)));
        summary
    }

    fn vote_list(&self) -> Option<vote::VoteList<'_>> {
        let Instance::Vote(vote) = &self.prepared.instance else {
            return None;
        };
        Some(vote::VoteList::new(vote, vote.listed?, self.list()?))
    }

    fn findings(&self) -> Findings {
        Findings {
            broken: self.broken_links(),
            archive: self.archive(),
            gate: self.gate(),
        }
    }

    fn site_plan(&self) -> Option<site::SitePlan<'_>> {
        match (&self.prepared.instance, &self.found.details) {
            (Instance::Linking(linking), Details::Links(advice)) => Some(site::SitePlan {
                linking,
                plan: &self.found.plan,
                advice,
                score: self.score,
            }),
            _ => None,
        }
    }

    fn description(&self) -> Box<dyn Description<'_> + '_> {
        if let Some(list) = self.vote_list() {
            return Box::new(list);
        }
        let plan = &self.found.plan[..];
        let score = self.score;
        match (&self.prepared.instance, &self.found.details) {
            (Instance::Vote(vote), _) => Box::new(vote::VotePlan { vote, plan, score }),
            (Instance::Removal(removal), _) => Box::new(removal::RemovalPlan {
                removal,
                plan,
                score,
            }),
            (Instance::Tips(tips), details) => Box::new(tips::TipsPlan {
                tips,
                plan,
                details,
                score,
            }),
            (Instance::Linking(_), _) => Box::new(
                self.site_plan()
                    .expect("a plan of links comes with its advice"),
            ),
        }
    }
}

impl Curve {
    /// The name of the parameter, which is that of its option.
    pub fn parameter(&self) -> &'static str {
        measures::series(&self.prepared, &self.points, None).parameter
    }

    /// The parameter, the value and the bound of each point.
    pub fn table(&self) -> Table<'_> {
        let series = measures::series(&self.prepared, &self.points, None);
        series.table(self.prepared.instance.names())
    }
}

impl Instance {
    /// What people call a `node`. They know the address of a site.
    fn shown_name(&self, node: u32) -> String {
        match self {
            Self::Linking(linking) => linking.site.display(&linking.site.names.spell(node)),
            _ => self.names().display(node),
        }
    }
}
