//! The size of a case, or the sizes from which it is drawn.

use super::dice::Dice;
use crate::message::Result;
use crate::options::value::Parse;
use crate::options::{Kind, Opt, Value};
use std::ops::RangeInclusive;

/// The sizes that a generated case may have. A number converts into it, and so does `2..=100`.
#[derive(Debug, Clone, Copy, Default)]
pub struct Sizes {
    pub(super) least: u32,
    pub(super) most: u32,
}

impl Sizes {
    pub(super) fn draw(self, dice: &mut Dice) -> u32 {
        self.least + dice.below(self.most - self.least + 1)
    }
}

impl From<u32> for Sizes {
    fn from(size: u32) -> Self {
        Self::from(size..=size)
    }
}

impl From<RangeInclusive<u32>> for Sizes {
    fn from(range: RangeInclusive<u32>) -> Self {
        let (least, most) = range.into_inner();
        Self { least, most }
    }
}

impl Parse for Sizes {
    const KIND: Kind = Kind::Range;

    fn parse(option: &Opt, value: Value) -> Result<Self> {
        let sizes = match &value {
            Value::Text(text) if text.contains("..") => range_in(text),
            _ => value.whole::<u32>().map(Self::from),
        };
        sizes.ok_or_else(|| option.error("write a whole number, or a range such as 2..100"))
    }
}

fn range_in(text: &str) -> Option<Sizes> {
    let (least, most) = text.split_once("..")?;
    Some(Sizes {
        least: least.trim().parse().ok()?,
        most: most.trim().parse().ok()?,
    })
}
