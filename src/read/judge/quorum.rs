//! "Another Crisis": cases of `N T` and N bosses, until `0 0` or the end.

use super::LIMIT;
use super::numbers::Numbers;
use super::parents::{self, Nouns};
use crate::message::Result;
use crate::named::Hierarchy;
use crate::read::source::Source;
use crate::read::until_error;

const NOUNS: Nouns = Nouns {
    parent: "boss",
    node: "employee",
};

/// The companies, each read when it is asked for.
pub fn quorum_cases(source: Source) -> impl Iterator<Item = Result<Hierarchy>> {
    cases(Numbers::new(source))
}

pub(super) fn cases(mut numbers: Numbers) -> impl Iterator<Item = Result<Hierarchy>> {
    let mut is_first = true;
    until_error(move || {
        // The closing zeros may be left out, but only after a case.
        if !is_first && numbers.peek()?.is_none() {
            return Ok(None);
        }
        is_first = false;
        case(&mut numbers)
    })
}

/// The next company, or `None` at the closing zeros.
fn case(numbers: &mut Numbers) -> Result<Option<Hierarchy>> {
    let employees = numbers.next_in(0..=LIMIT, "the number of employees")?;
    if employees == 0 {
        numbers.next_in(0..=0, "the second number of the closing \"0 0\"")?;
        numbers.require_end("the closing \"0 0\"")?;
        return Ok(None);
    }
    let percent = numbers.next_in(1..=100, "the threshold in percent")?;
    let mut hierarchy = parents::read(numbers, employees, &NOUNS)?;
    hierarchy.judge_percent = Some(percent);
    Ok(Some(hierarchy))
}
