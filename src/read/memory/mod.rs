//! Reads the inputs that are held in memory.

mod network;
mod numbers;

use super::data_frame::table;
use super::{SiteSettings, TreeSettings, hierarchy, site};
use crate::message::Result;
use crate::named::{Hierarchy, InMemory, Site};

impl InMemory {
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
