//! The minima and maxima of groups, from how they are typed to whether they can be met.

use crate::error::ErrorKind;
use crate::message::{Error, Result, Warning, setting};
use crate::named::Groups;
use crate::named::words::{self, count, grouped, quote, trim};
use crate::problem::represent::Limits;

/// A number for every group, and numbers for some.
#[derive(Debug, Clone, Default)]
pub struct Quotas {
    common: Option<usize>,
    own: Vec<(String, usize)>,
}

/// The minima and the maxima.
#[derive(Debug, Clone, Default)]
pub struct Rules {
    pub least: Quotas,
    pub most: Quotas,
}

impl Quotas {
    /// Adds `10`, `A=50,B=7` or `10,A=50`. A name may hold commas.
    pub fn add(&mut self, purpose: &str, text: &str) -> Result<()> {
        let fault = || {
            let why = format!("{} is no limit; write N, or A=50,B=7, or both", quote(text));
            Error::of_setting(purpose, why)
        };
        let mut start = String::new();
        for part in text.split(',') {
            if let Some((name, number)) = part.rsplit_once('=') {
                let name = std::mem::take(&mut start) + name;
                let number = trim(number).parse().map_err(|_| fault())?;
                self.own.push((trim(&name).into(), number));
            } else if let ("", Ok(number)) = (start.as_str(), trim(part).parse()) {
                if self.common.replace(number).is_some() {
                    return Err(fault());
                }
            } else {
                start = format!("{start}{part},");
            }
        }
        if start.is_empty() {
            Ok(())
        } else {
            Err(fault())
        }
    }

    pub fn is_set(&self) -> bool {
        self.common.is_some() || !self.own.is_empty()
    }

    /// The number for each group, none above its size. Groups that do not exist go to `unknown`.
    fn of_each(
        &self,
        groups: &Groups,
        sizes: &[usize],
        otherwise: usize,
        mut unknown: impl FnMut(&str) -> Result<()>,
    ) -> Result<Vec<usize>> {
        let mut numbers = vec![self.common.unwrap_or(otherwise); sizes.len()];
        for (name, number) in &self.own {
            match groups.names.iter().position(|group| group == name) {
                Some(group) => numbers[group] = *number,
                None => unknown(name)?,
            }
        }
        Ok(numbers
            .iter()
            .zip(sizes)
            .map(|(&number, &size)| number.min(size))
            .collect())
    }
}

impl Rules {
    pub fn is_set(&self) -> bool {
        self.least.is_set() || self.most.is_set()
    }

    /// Whether some limit is for a group by its name.
    pub fn names_groups(&self) -> bool {
        !self.least.own.is_empty() || !self.most.own.is_empty()
    }

    /// The limits on the `allowed` tips. An unknown group is refused, unless there is a list of
    /// warnings to note it as `skipped`.
    pub fn limits(
        &self,
        groups: &Groups,
        allowed: &[u32],
        mut skipped: Option<&mut Vec<Warning>>,
    ) -> Result<Limits> {
        let sizes = groups.counts(allowed);
        let mut unknown = |purpose: &str, name: &str| {
            let nearest = words::suggest(name, groups.names.iter().map(String::as_str));
            let text = format!(
                "{}: no tip is in the group {}",
                setting(purpose),
                quote(name)
            );
            let Some(warnings) = &mut skipped else {
                let advice = format!("correct it, or pass {}", setting("skip_unknown"));
                return Err(Error::new(format!("{text}{nearest}; {advice}")));
            };
            warnings.push(Warning::new(text));
            Ok(())
        };
        Ok(Limits {
            group_of: groups.group_of.clone(),
            least: self
                .least
                .of_each(groups, &sizes, 0, |name| unknown("group_min", name))?,
            most: self.most.of_each(groups, &sizes, usize::MAX, |name| {
                unknown("group_max", name)
            })?,
        })
    }

    /// The size of a plan within the `limits` that holds the `kept` tips: what is `asked`, or else
    /// what the limits imply.
    pub fn plan_size(
        &self,
        groups: &Groups,
        limits: &Limits,
        kept: &[u32],
        asked: Option<usize>,
    ) -> Result<usize> {
        let mut needs = groups.counts(kept);
        for (group, need) in needs.iter_mut().enumerate() {
            let cause = if *need > limits.least[group] {
                "keep"
            } else {
                "group_min"
            };
            *need = limits.least[group].max(*need);
            if *need > limits.most[group] {
                return Err(no_plan(format!(
                    "the group {} needs {} for {}, and {} allows it {}",
                    quote(&groups.names[group]),
                    count(*need, "tip"),
                    setting(cause),
                    setting("group_max"),
                    grouped(limits.most[group])
                )));
            }
        }
        let fewest = needs.iter().sum();
        let most = limits.most.iter().sum();
        let size = asked.unwrap_or(if self.most.is_set() { most } else { fewest });
        let (verb, total, numbers) = match size {
            size if size < fewest => ("need", fewest, &needs),
            size if size > most => ("may have only", most, &limits.most),
            size => return Ok(size),
        };
        let shares = groups
            .names
            .iter()
            .zip(numbers)
            .filter(|(_, number)| **number > 0);
        Err(no_plan(format!(
            "{} is {}, and the groups {verb} {}: {}",
            setting("tips"),
            grouped(size),
            grouped(total),
            words::list_first(30, shares.map(|(name, number)| format!("{name}={number}")))
        )))
    }
}

fn no_plan(why: String) -> Error {
    Error::of_kind(
        ErrorKind::NoPlan,
        Warning::new(format!("no plan exists: {why}")),
    )
}
