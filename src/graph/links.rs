//! Pages and the links between them.

use super::{Lists, MAX_NODES};
use crate::error::{Error, require};
use std::sync::OnceLock;

/// A directed graph of pages, numbered from 0. Repeated links and links from a page to itself are
/// dropped.
#[derive(Debug, Clone)]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub struct Links {
    pub(crate) outgoing: Targets,
    /// The links turned round, once a solver has needed them.
    #[cfg_attr(feature = "transfer", serde(skip))]
    incoming: OnceLock<Lists>,
}

#[derive(Debug, Clone)]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub(crate) enum Targets {
    /// Each page's only target, or the page itself if it has none.
    Single(Vec<u32>),
    /// Each page's targets, ascending. Some page has at least two.
    Many(Lists),
}

impl Links {
    pub(crate) fn new(outgoing: Targets) -> Self {
        Self {
            outgoing,
            incoming: OnceLock::new(),
        }
    }

    /// Builds a graph in which page `i` links to `targets[i]` and nowhere else.
    ///
    /// # Constraints
    /// There are 1 to [`MAX_NODES`] pages, and every target is one of them.
    ///
    /// # Complexity
    /// O(n) time; a `Vec` is not copied.
    ///
    /// ```
    /// let ring = rootward::Links::from_targets([1, 2, 0])?;
    /// assert_eq!(ring.targets(2), [0]);
    /// # Ok::<(), rootward::Error>(())
    /// ```
    pub fn from_targets(targets: impl Into<Vec<u32>>) -> Result<Self, Error> {
        let targets = targets.into();
        check_pages(targets.len(), targets.iter().copied().max())?;
        Ok(Self::new(Targets::Single(targets)))
    }

    /// Builds a graph of `pages` pages from `(source, target)` pairs in any order.
    ///
    /// # Constraints
    /// There are 1 to [`MAX_NODES`] pages, and every pair names two of them.
    ///
    /// # Complexity
    /// O(n + m log d) time for m pairs and at most d links a page.
    ///
    /// ```
    /// let site = rootward::Links::from_pairs(3, &[(0, 2), (0, 1), (0, 2), (1, 1)])?;
    /// assert_eq!(site.targets(0), [1, 2]);
    /// assert!(site.targets(1).is_empty());
    /// # Ok::<(), rootward::Error>(())
    /// ```
    pub fn from_pairs(pages: usize, pairs: &[(u32, u32)]) -> Result<Self, Error> {
        let greatest = pairs
            .iter()
            .map(|&(source, target)| source.max(target))
            .max();
        check_pages(pages, greatest)?;
        let lists = distinct_targets(pages, pairs);
        if lists.iter().any(|targets| targets.len() > 1) {
            return Ok(Self::new(Targets::Many(lists)));
        }
        // With one link a page there is a solver in linear time, so that shape is always
        // recognised.
        let targets = lists
            .iter()
            .zip(0..)
            .map(|(targets, page)| *targets.first().unwrap_or(&page));
        Ok(Self::new(Targets::Single(targets.collect())))
    }

    /// The number of pages.
    pub fn page_count(&self) -> usize {
        match &self.outgoing {
            Targets::Single(targets) => targets.len(),
            Targets::Many(lists) => lists.len(),
        }
    }

    /// For each page, the other pages that link to it, ascending.
    pub(crate) fn sources(&self) -> &Lists {
        self.incoming.get_or_init(|| {
            let pairs = |page| self.targets(page).iter().map(move |&target| (target, page));
            let pages = 0..self.page_count() as u32;
            Lists::grouped(self.page_count(), pages.flat_map(pairs))
        })
    }

    /// The other pages that `page` links to, ascending; none for a number that is no page.
    pub fn targets(&self, page: u32) -> &[u32] {
        match &self.outgoing {
            Targets::Single(targets) => match targets.get(page as usize) {
                Some(target) if *target != page => std::slice::from_ref(target),
                _ => &[],
            },
            Targets::Many(lists) => lists.get(page as usize).unwrap_or_default(),
        }
    }
}

/// For each page, the other pages that it links to, ascending and once each.
fn distinct_targets(pages: usize, pairs: &[(u32, u32)]) -> Lists {
    let to_others = pairs
        .iter()
        .copied()
        .filter(|(source, target)| source != target);
    let mut lists = Lists::grouped(pages, to_others);
    lists.sort_and_dedup();
    lists
}

/// Refuses a number of `pages` that is out of range, or too small for the `greatest` that is
/// linked.
fn check_pages(pages: usize, greatest: Option<u32>) -> Result<(), Error> {
    require(pages > 0, "the number of pages", "at least 1")?;
    if pages > MAX_NODES {
        return Err(Error::TooLarge);
    }
    match greatest {
        Some(node) if node as usize >= pages => Err(Error::NoSuchNode { node }),
        _ => Ok(()),
    }
}
