//! "K-Reachable Website" and "Link": `N K`, and then each page's target, or N pairs of a page and
//! its target.

use super::numbers::{Numbers, Stop};
use super::words::{self, BAD};
use super::{FORMAT, LIMIT};
use crate::graph::{Links, NONE, Targets};
use crate::message::{Error, Result};
use crate::named::{Names, Site};
use crate::options::INPUT_FORMAT;
use crate::read::source::Source;

/// The one site of the input.
pub fn reach_case(source: Source) -> Result<Site> {
    let in_pairs = is_in_pairs(source.head(), source.is_short());
    match case(Numbers::new(source), in_pairs) {
        // An edge list of numbered pages looks the same.
        Err(error) if in_pairs => Err(error.and(&format!(
            "; if this is an edge list and no judge's file, pass {}",
            INPUT_FORMAT.to("table")
        ))),
        result => result,
    }
}

/// Whether the `head` shows, after `N K`, several lines that each hold exactly two numbers.
pub(super) fn is_in_pairs(head: &[u8], is_whole: bool) -> bool {
    let is_break = |byte: &u8| matches!(byte, b'\n' | b'\r');
    // The head may end in the middle of a line.
    let complete = if is_whole {
        head.len()
    } else {
        head.iter().rposition(is_break).unwrap_or(0)
    };
    let Some(clicks) = words::spans(&head[..complete]).nth(1) else {
        return false;
    };
    let mut pairs = 0;
    for line in head[clicks.end..complete].split(is_break) {
        match words::spans(line).take(3).count() {
            0 => {}
            2 => pairs += 1,
            _ => return false,
        }
    }
    pairs >= 2
}

/// Unless the lines show that the input is `in_pairs`, the count of its numbers decides.
pub(super) fn case(mut numbers: Numbers, in_pairs: bool) -> Result<Site> {
    let pages = numbers.next_in(1..=LIMIT, "the number of pages")?;
    let clicks = read_clicks(&mut numbers)?;
    let body = Body {
        numbers,
        pages,
        in_pairs,
        read: Vec::new(),
    };
    let links = Links::new(Targets::Single(body.into_targets()?));
    Ok(Site {
        judge_clicks: Some(clicks),
        ..Site::new(links, Names::numbers(1, pages as usize), FORMAT)
    })
}

fn read_clicks(numbers: &mut Numbers) -> Result<u32> {
    let is_huge = numbers.peek()? == Some(BAD) && numbers.word().parse::<u64>().is_ok();
    if is_huge {
        numbers.skip();
        // No site is deeper than this, so more clicks change nothing.
        return Ok(LIMIT);
    }
    numbers.next_in(1..=BAD - 1, "the number of clicks")
}

/// The numbers after `N K`, all of which are pages.
struct Body {
    numbers: Numbers,
    pages: u32,
    in_pairs: bool,
    read: Vec<u32>,
}

impl Body {
    /// Each page's target, with pages counted from 0.
    fn into_targets(mut self) -> Result<Vec<u32>> {
        let pages = self.pages as usize;
        if !self.in_pairs {
            self.read_up_to(pages)?;
            if self.numbers.peek()?.is_none() {
                for target in &mut self.read {
                    *target -= 1;
                }
                return Ok(self.read);
            }
        }
        self.read_up_to(2 * pages)?;
        self.numbers
            .require_end(&format!("the {pages} pairs that {pages} pages have"))?;
        self.targets_of_pairs()
    }

    fn read_up_to(&mut self, count: usize) -> Result<()> {
        let mut sources = SeenSources::default();
        let stop = self
            .numbers
            .take(count, &mut self.read, |before, stretch| {
                let outside = first_outside(stretch, self.pages);
                if !self.in_pairs {
                    return outside;
                }
                // A repeat is caught as it is read, so that the error has its line.
                let inside = &stretch[..outside.unwrap_or(stretch.len())];
                sources.first_repeat(before, inside).or(outside)
            })?;
        match stop {
            Stop::Done => Ok(()),
            Stop::Ended => Err(self.cut_short()),
            Stop::Refused => match self.numbers.peek()? {
                Some(page) if (1..=self.pages).contains(&page) => {
                    Err(self.numbers.error(twice_a_source(page)))
                }
                _ => Err(self
                    .numbers
                    .refuse("a page", &format!("from 1 to {}", self.pages))),
            },
        }
    }

    fn cut_short(&self) -> Error {
        let pages = self.pages;
        let needed = if self.in_pairs {
            format!("{pages} pairs")
        } else {
            format!("{pages} targets or {pages} pairs")
        };
        self.numbers.error(format!(
            "the input ends after {} numbers; {pages} pages need {needed}",
            self.read.len()
        ))
    }

    fn targets_of_pairs(&self) -> Result<Vec<u32>> {
        let mut targets = vec![NONE; self.pages as usize];
        for &[source, target] in self.read.as_chunks().0 {
            let slot = &mut targets[source as usize - 1];
            if *slot != NONE {
                return Err(self.numbers.error(format!(
                    "the numbers up to here make pairs, but {}",
                    twice_a_source(source)
                )));
            }
            *slot = target - 1;
        }
        Ok(targets)
    }
}

/// The position of the first number that is not from 1 to `pages`.
fn first_outside(stretch: &[u32], pages: u32) -> Option<usize> {
    let is_outside = |page: &u32| page.wrapping_sub(1) >= pages;
    // A fold has no early exit, so it compiles to vector code.
    let has_any = stretch
        .iter()
        .fold(false, |any, page| any | is_outside(page));
    if has_any {
        stretch.iter().position(is_outside)
    } else {
        None
    }
}

/// Which pages have been the source of a pair. It grows with the pages seen, whatever N claims.
#[derive(Default)]
struct SeenSources(Vec<bool>);

impl SeenSources {
    /// Notes the sources of a `stretch` that has `before` numbers ahead of it, up to the first that
    /// is not new, and returns that one's position.
    fn first_repeat(&mut self, before: usize, stretch: &[u32]) -> Option<usize> {
        // A stretch may begin in the middle of a pair.
        for at in (before % 2..stretch.len()).step_by(2) {
            let page = stretch[at] as usize;
            if page >= self.0.len() {
                self.0.resize(page + 1, false);
            }
            if self.0[page] {
                return Some(at);
            }
            self.0[page] = true;
        }
        None
    }
}

fn twice_a_source(page: u32) -> String {
    format!("page {page} is the source of two pairs; each page must be a source once")
}
