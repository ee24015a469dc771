//! The three contests' formats: whole numbers and white space.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod chunks;
mod numbers;
mod scan;
#[cfg(test)]
mod tests;

use super::{Result, Source};
use crate::graph::{Links, MAX_NODES, NONE, Targets, Tree};
use crate::named::{Hierarchy, Names, Site};
use numbers::{Numbers, Stop};
use std::ops::RangeInclusive;

const FORMAT: &str = "judge format";
const LIMIT: u32 = MAX_NODES as u32;

/// Cases of `N T` and N bosses, until `0 0` or the end.
pub fn quorum_cases(source: Source) -> impl Iterator<Item = Result<Hierarchy>> {
    cases_from(Numbers::new(source))
}

fn cases_from(mut numbers: Numbers) -> impl Iterator<Item = Result<Hierarchy>> {
    let mut is_first = true;
    super::until_error(move || {
        let is_first = std::mem::take(&mut is_first);
        if !is_first && numbers.peek()?.is_none() {
            return Ok(None);
        }
        let employees = header(&mut numbers, "the number of employees", 0..=LIMIT)?;
        if employees == 0 {
            header(
                &mut numbers,
                "the second number of the closing \"0 0\"",
                0..=0,
            )?;
            return end(&mut numbers, "the closing \"0 0\"").map(|()| None);
        }
        let percent = header(&mut numbers, "the threshold in percent", 1..=100)?;
        let mut hierarchy = tree(&mut numbers, employees, ("boss", "employee"))?;
        hierarchy.judge_percent = Some(percent);
        Ok(Some(hierarchy))
    })
}

/// `n k` and n - 1 parents.
pub fn prune_case(source: Source) -> Result<Hierarchy> {
    prune_from(Numbers::new(source))
}

fn prune_from(mut numbers: Numbers) -> Result<Hierarchy> {
    let nodes = header(&mut numbers, "the number of nodes", 1..=LIMIT)?;
    let removed = header(&mut numbers, "the number of nodes to remove", 0..=nodes - 1)?;
    let mut hierarchy = tree(&mut numbers, nodes - 1, ("parent", "node"))?;
    hierarchy.judge_removed = Some(removed);
    end(
        &mut numbers,
        &format!("the {} parents that a tree of {nodes} nodes has", nodes - 1),
    )?;
    Ok(hierarchy)
}

/// `N K`, and then each page's target, or N pairs of a page and its target.
pub fn reach_case(source: Source) -> Result<Site> {
    let in_pairs = is_in_pairs(source.head(), source.is_short());
    let hint = if in_pairs {
        "; if this is an edge list and no judge's file, pass --input-format table"
    } else {
        ""
    };
    reach_from(Numbers::new(source), in_pairs).map_err(|error| error.and(hint))
}

fn reach_from(mut numbers: Numbers, in_pairs: bool) -> Result<Site> {
    let pages = header(&mut numbers, "the number of pages", 1..=LIMIT)?;
    let clicks = if numbers.peek()? == Some(scan::BAD) && numbers.word().parse::<u64>().is_ok() {
        numbers.skip();
        LIMIT // No site is deeper.
    } else {
        header(&mut numbers, "the number of clicks", 1..=scan::BAD - 1)?
    };
    let (count, mut read) = (pages as usize, Vec::new());
    let mut is_source = vec![false; 0];
    let mut take = |numbers: &mut Numbers, read: &mut Vec<u32>, count: usize| {
        let stop = numbers.take(count, read, |before, stretch| {
            let outside = || stretch.iter().map(|page| page.wrapping_sub(1) >= pages);
            let first_outside = outside()
                .fold(false, |any, is| any | is)
                .then(|| outside().position(|is| is))
                .flatten();
            if !in_pairs {
                return first_outside;
            }
            let is_repeat = |&at: &usize| {
                let page = stretch[at] as usize;
                if page >= is_source.len() {
                    is_source.resize(page + 1, false);
                }
                std::mem::replace(&mut is_source[page], true)
            };
            (before % 2..first_outside.unwrap_or(stretch.len()))
                .step_by(2)
                .find(is_repeat)
                .or(first_outside)
        })?;
        match (stop, numbers.peek()?) {
            (Stop::Refused, Some(page)) if (1..=pages).contains(&page) => {
                Err(numbers.error(twice_a_source(page)))
            }
            (Stop::Refused, _) => Err(numbers.refuse("a page", &format!("from 1 to {pages}"))),
            (Stop::Ended, _) => Err(numbers.error(format!(
                "the input ends after {} numbers; {pages} pages need {}{pages} pairs",
                read.len(),
                if in_pairs {
                    String::new()
                } else {
                    format!("{pages} targets or ")
                },
            ))),
            (Stop::Done, next) => Ok(next.is_some()),
        }
    };
    let targets = if in_pairs || take(&mut numbers, &mut read, count)? {
        take(&mut numbers, &mut read, 2 * count)?;
        end(
            &mut numbers,
            &format!("the {pages} pairs that {pages} pages have"),
        )?;
        let mut targets = vec![NONE; count];
        for &[source, target] in read.as_chunks().0 {
            if std::mem::replace(&mut targets[source as usize - 1], target - 1) != NONE {
                return Err(numbers.error(format!(
                    "the numbers up to here make pairs, but {}",
                    twice_a_source(source)
                )));
            }
        }
        targets
    } else {
        read.iter_mut().for_each(|target| *target -= 1);
        read
    };
    let (links, names) = (Links(Targets::Single(targets)), Names::numbers(1, count));
    Ok(Site {
        links,
        names,
        home: 0,
        judge_clicks: Some(clicks),
        format: FORMAT,
        facts: Vec::new(),
        warnings: Vec::new(),
    })
}

fn twice_a_source(page: u32) -> String {
    format!("page {page} is the source of two pairs; each page must be a source once")
}

/// Whether the `head` shows, after `N K`, several lines that each hold exactly two numbers.
fn is_in_pairs(head: &[u8], is_whole: bool) -> bool {
    let is_break = |byte: &u8| matches!(byte, b'\n' | b'\r');
    let complete = if is_whole {
        head.len()
    } else {
        head.iter().rposition(is_break).unwrap_or(0)
    };
    let Some(header) = scan::words(&head[..complete]).nth(1) else {
        return false;
    };
    let mut counts = head[header.end..complete]
        .split(is_break)
        .map(|line| scan::words(line).take(3).count())
        .filter(|&count| count > 0);
    counts.next() == Some(2) && counts.next() == Some(2) && counts.all(|count| count == 2)
}

fn header(numbers: &mut Numbers, what: &str, range: RangeInclusive<u32>) -> Result<u32> {
    match numbers.peek()? {
        None => Err(numbers.error(format!(
            "the input ends where {what} should be; is it cut short?"
        ))),
        Some(number) if range.contains(&number) => {
            numbers.skip();
            Ok(number)
        }
        Some(_) => Err(numbers.refuse(what, &format!("from {} to {}", range.start(), range.end()))),
    }
}

/// Reads the parents of nodes 1 to `count`, which the format calls by the given words.
fn tree(numbers: &mut Numbers, count: u32, (parent, node): (&str, &str)) -> Result<Hierarchy> {
    let mut parents = Vec::new();
    let stop = numbers.take(count as usize, &mut parents, |before, stretch| {
        Tree::first_late_parent(before as u32 + 1, stretch)
    })?;
    let what = || format!("the {parent} of {node} {}", parents.len() + 1);
    match stop {
        Stop::Refused => Err(numbers.refuse(&what(), &format!("an earlier one, from 0 to {}", parents.len()))),
        Stop::Ended => Err(numbers.error(format!(
            "the input ends where {} should be; the case's first line promises them up to {node} {count}",
            what()
        ))),
        Stop::Done => {
            let names = Names::numbers(0, parents.len() + 1);
            Ok(Hierarchy::new(Tree::from_checked(parents), names, FORMAT))
        }
    }
}

fn end(numbers: &mut Numbers, last: &str) -> Result<()> {
    if numbers.peek()?.is_none() {
        return Ok(());
    }
    let word = crate::named::words::quote(&numbers.word());
    Err(numbers.error(format!(
        "too many numbers: {word} follows {last}; remove it or correct the count"
    )))
}
