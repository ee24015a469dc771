//! Someone's plan, to be checked.

use crate::message::{Error, Result};
use crate::named::words::count;
use crate::named::{CaseLabel, List, Provenance};
use crate::options::files::File;
use crate::options::{CHECK, Problem, TREE};
use crate::read::plan::{self, Plans};
use std::sync::{Arc, LazyLock};

static EMPTY: LazyLock<List> = LazyLock::new(List::default);

/// The names of a plan, or of one for each case. An array or a `Vec` of names converts into it, and
/// [`Question::read_plan`](super::Question::read_plan) reads a saved one.
#[derive(Debug, Clone)]
pub struct Plan {
    lists: Arc<Plans>,
    pub(crate) file: Option<Provenance>,
}

impl Plan {
    #[doc(hidden)]
    pub fn read(file: File, problem: Problem) -> Result<Self> {
        let (lists, file) = file.read_with(|source| plan::read(source, problem))?;
        Ok(Self {
            lists: lists.into(),
            file: Some(file),
        })
    }

    /// The names for one case. A lone list is the plan for every case.
    pub(super) fn for_case(&self, label: &CaseLabel) -> Result<&List> {
        let lists = match &*self.lists {
            Plans::InOrder(lists) => lists,
            Plans::ByCase(lists) => return Ok(lists.get(&label.index).unwrap_or(&EMPTY)),
        };
        if let [only] = &lists[..] {
            return Ok(only);
        }
        lists.get(label.index).ok_or_else(|| {
            Error::new(format!(
                "there is no plan for this case; pick one case with {TREE}, or give one plan for \
                 all or a line of JSON for each"
            ))
        })
    }

    /// Refuses plans that are left over when the input has ended after so many `cases`.
    pub(crate) fn require_at_most(&self, cases: usize) -> Result<()> {
        let plans = match &*self.lists {
            Plans::InOrder(lists) => lists.len(),
            Plans::ByCase(lists) => lists.keys().last().map_or(0, |last| last + 1),
        };
        if plans <= cases {
            return Ok(());
        }
        Err(Error::new(format!(
            "{CHECK} has {} for {}; is it for another input?",
            count(plans, "plan"),
            count(cases, "case")
        )))
    }
}

impl<Name: AsRef<str>> FromIterator<Name> for Plan {
    fn from_iter<I: IntoIterator<Item = Name>>(names: I) -> Self {
        let list = names.into_iter().collect();
        Self {
            lists: Arc::new(Plans::InOrder(vec![list])),
            file: None,
        }
    }
}

impl<Name: AsRef<str>> From<Vec<Name>> for Plan {
    fn from(names: Vec<Name>) -> Self {
        names.into_iter().collect()
    }
}

impl<Name: AsRef<str>, const N: usize> From<[Name; N]> for Plan {
    fn from(names: [Name; N]) -> Self {
        names.into_iter().collect()
    }
}
