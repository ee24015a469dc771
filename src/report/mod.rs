//! A reply as people and programs read it: sentences, lists, tables and the picture's scene.
//!
//! Each family of goals has one [`Description`], and `render` hands its parts to the writers.

mod description;
mod measures;
mod removal;
mod render;
mod site;
mod tips;
mod tree;
mod vote;

pub use render::{Formats, ReplyRef};

use crate::ask::instance::Instance;
use crate::ask::solved::Details;
use crate::ask::{Answer, Curve};
use crate::write::Table;
use description::Description;

impl Answer {
    /// The plan with the figures of each entry, as the format CSV has it.
    pub fn plan_table(&self) -> Table<'_> {
        let names = self.prepared.instance.names();
        self.description().outcome().into_table(names)
    }

    /// A row for every tip, page or node, as the format `table` has it.
    pub fn table(&self) -> Table<'_> {
        self.description().table()
    }

    fn description(&self) -> Box<dyn Description<'_> + '_> {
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
            (Instance::Linking(linking), Details::Links(advice)) => Box::new(site::SitePlan {
                linking,
                plan,
                advice,
                score,
            }),
            (Instance::Linking(_), _) => unreachable!("a plan of links comes with its advice"),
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
