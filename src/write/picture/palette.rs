//! Colours for the groups of tips, and the groups that each fan hides.

use super::canvas::{Canvas, Position, Symbol};
use super::fold::{Item, owners};
use super::scene::TreeScene;
use crate::named::Groups;
use crate::named::words::shorten;
use std::cmp::Reverse;

/// The last is for all the groups that have no colour of their own.
const CLASSES: [&str; 8] = ["g0", "g1", "g2", "g3", "g4", "g5", "g6", "g7"];
const OTHER: usize = CLASSES.len() - 1;
const BAR_WIDTH: f64 = 56.0;

pub struct Palette<'a> {
    groups: &'a Groups,
    /// The groups with most kept tips, in their own order.
    coloured: Vec<u32>,
    has_others: bool,
    /// By item, and then by colour: the kept tips that it hides.
    hidden: Vec<[u32; CLASSES.len()]>,
}

impl<'a> Palette<'a> {
    pub fn new(groups: &'a Groups, sides: &TreeScene<'_>, items: &[Item]) -> Self {
        let kept = groups.counts(sides.plan);
        let mut coloured: Vec<u32> = (0..kept.len() as u32).collect();
        coloured.retain(|&group| kept[group as usize] > 0);
        coloured.sort_by_key(|&group| Reverse(kept[group as usize]));
        let has_others = coloured.len() > OTHER;
        coloured.truncate(OTHER);
        coloured.sort_unstable();
        let mut palette = Self {
            groups,
            coloured,
            has_others,
            hidden: vec![[0; CLASSES.len()]; items.len()],
        };

        let item_of = owners(sides.tree, items);
        for &tip in sides.plan {
            let colour = palette.colour(tip);
            palette.hidden[item_of[tip as usize] as usize][colour] += 1;
        }
        palette
    }

    fn colour(&self, tip: u32) -> usize {
        let group = self.groups.group_of[tip as usize];
        self.coloured.binary_search(&group).unwrap_or(OTHER)
    }

    pub fn class(&self, tip: u32) -> &'static str {
        CLASSES[self.colour(tip)]
    }

    /// Draws the groups' shares of the kept tips that an `item` hides, and returns the width.
    pub fn draw_bar(&self, canvas: &mut Canvas, item: usize, (mut x, y): Position) -> f64 {
        let total: u32 = self.hidden[item].iter().sum();
        if total == 0 {
            return 0.0;
        }
        for (&tips, class) in self.hidden[item].iter().zip(CLASSES) {
            if tips > 0 {
                let width = BAR_WIDTH * f64::from(tips) / f64::from(total);
                canvas.swatch(class, (x, y - 5.0), (width, 10.0));
                x += width;
            }
        }
        BAR_WIDTH + 8.0
    }

    pub fn add_to_legend(&self, canvas: &mut Canvas) {
        for (&group, class) in self.coloured.iter().zip(CLASSES) {
            let name = shorten(&self.groups.names[group as usize], 30);
            canvas.add_to_legend(Symbol::Dot, class, &name);
        }
        if self.has_others {
            canvas.add_to_legend(Symbol::Dot, CLASSES[OTHER], "other groups");
        }
    }
}
