//! A number for each group, as `group_min` and `group_max` take it.

use super::opt::{Kind, Opt};
use super::value::{Slot, Value};
use crate::message::Result;
use crate::named::words::{quote, trim};

/// A number for every group, and numbers for some.
#[derive(Debug, Clone, Default)]
pub struct ByGroup {
    pub(crate) common: Option<usize>,
    pub(crate) own: Vec<(String, usize)>,
}

impl Slot for ByGroup {
    const KIND: Kind = Kind::Limits;
    const REPEATS: bool = true;

    fn put(&mut self, option: &Opt, value: Value) -> Result<()> {
        let Value::Limits(limits) = value else {
            let text = value.text(option)?;
            let why = || {
                format!(
                    "{} is no limit; write N, or A=50,B=7, or both",
                    quote(&text)
                )
            };
            return self.add_text(&text).ok_or_else(|| option.error(why()));
        };
        for (group, number) in limits {
            let which = group.as_deref().map_or("each group".into(), quote);
            let added = number.whole().and_then(|number| self.add(group, number));
            added
                .ok_or_else(|| option.error(format!("give {which} one whole number from 0 up")))?;
        }
        Ok(())
    }

    fn is_given(&self) -> bool {
        self.common.is_some() || !self.own.is_empty()
    }
}

impl ByGroup {
    /// Fails on a second number for every group.
    fn add(&mut self, group: Option<String>, number: usize) -> Option<()> {
        match group {
            Some(group) => self.own.push((trim(&group).into(), number)),
            None if self.common.is_some() => return None,
            None => self.common = Some(number),
        }
        Some(())
    }

    /// Adds `10`, `A=50,B=7` or `10,A=50`. A name may hold commas.
    fn add_text(&mut self, text: &str) -> Option<()> {
        let mut start = String::new();
        for part in text.split(',') {
            if let Some((name, number)) = part.rsplit_once('=') {
                let name = std::mem::take(&mut start) + name;
                self.add(Some(name), trim(number).parse().ok()?)?;
            } else if let ("", Ok(number)) = (start.as_str(), trim(part).parse()) {
                self.add(None, number)?;
            } else {
                start = format!("{start}{part},");
            }
        }
        start.is_empty().then_some(())
    }
}
