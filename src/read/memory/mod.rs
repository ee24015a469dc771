//! Inputs that are held in memory, and are no file's bytes.

mod frame;
mod network;
mod numbers;

pub use frame::table;
pub use network::{Direction, Network};
pub use numbers::Numbers;

use super::{SiteSettings, TreeSettings, hierarchy, site};
use crate::message::Result;
use crate::named::{Columns, Hierarchy, Site};

pub enum Held {
    /// Messages count the titles as line 1.
    Columns(Columns),
    Network(Network),
    Numbers(Numbers),
}

impl Held {
    pub fn hierarchy(self, settings: TreeSettings) -> Result<Hierarchy> {
        match self {
            Self::Columns(columns) => hierarchy::from_table(table(columns)?, &settings),
            Self::Network(network) => network.hierarchy(settings),
            Self::Numbers(numbers) => settings.part_of(numbers.hierarchy()?),
        }
    }

    pub fn site(self, settings: SiteSettings) -> Result<Site> {
        match self {
            Self::Columns(columns) => site::from_table(table(columns)?, &settings),
            Self::Network(network) => network.site(settings),
            Self::Numbers(numbers) => numbers.site(&settings),
        }
    }
}
