//! A site's plan in sentences.

use super::SitePlan;
use crate::ask::reach::Linking;
use crate::check::reach::{depths, too_deep, weight_too_deep};
use crate::graph::NONE;
use crate::named::words::{self, agree, count, grouped, printable, quote, shorten};
use crate::named::{Fact, Points};
use crate::options::{ALL_PAGES, LINKS};
use crate::solve::reach::assignment::LinkAssignment;
use std::collections::BTreeMap;

/// A plan of more links than this is told what its first few achieve.
const LONG_PLAN: usize = 20;
const FIRST_FEW: usize = 10;

impl SitePlan<'_> {
    pub(super) fn headline(&self) -> String {
        let Linking { site, options, .. } = self.linking;
        let links = self.plan.len();
        let clicks = count(options.clicks as usize, "click");
        let within = match options.entry_points {
            true => format!("within {clicks}"),
            false => format!("within {clicks} of home"),
        };
        let added = count(links, self.noun());
        let kind = match (&options.optional[..], &options.ignored[..]) {
            _ if !self.linking.tolerated.is_empty() => " that is required and not excused",
            ([], []) => "",
            _ => " that is required",
        };
        let puts = agree(links, "puts", "put");
        let sentence = match self.linking.budget {
            Some(_) => {
                let with = self.advice.archive.as_ref().map_or("With", |_| "with");
                format!("{with} {added}, {}", self.what_stays())
            }
            None if self.linking.gate.is_some() && links == 0 => return String::new(),
            None if self.linking.gate.is_some() => {
                let planned = self.advice.assignments.iter();
                let pages = planned.map(|link| link.pages as usize).sum();
                format!(
                    "{added} {puts} {} {within}",
                    agree(pages, "that page", "those pages")
                )
            }
            None if links == 0 => format!("Nothing needs adding: every page{kind} is {within}"),
            None => {
                let required = options.required(site.links.page_count());
                let required = required.into_iter().filter(|&is_required| is_required);
                let noun = if options.optional.is_empty() {
                    "page"
                } else {
                    "required page"
                };
                let pages = count(required.count(), noun);
                format!("{added} {puts} all {pages} {within}")
            }
        };
        let lead = match self.advice.archive {
            Some(_) => "Without it, ",
            None => "",
        };
        if links == 0 || options.entry_points || self.linking.budget.is_some() {
            return format!("{lead}{sentence}.");
        }
        format!("{lead}{sentence}; {}.", self.on_home())
    }

    fn on_home(&self) -> String {
        let site = &self.linking.site;
        let sources = self.advice.sources.iter();
        let on_home = match sources.filter(|&&source| source == site.home).count() {
            0 => "none goes".into(),
            on_home if on_home > 2 && on_home == self.plan.len() => "all go".into(),
            on_home => format!("{} {}", grouped(on_home), agree(on_home, "goes", "go")),
        };
        format!("{on_home} on home itself")
    }

    /// What a budget of links leaves too deep, out of what is today.
    fn what_stays(&self) -> String {
        let Linking { site, options, .. } = self.linking;
        let today = depths(&site.links, options, &[]);
        let pages = too_deep(options, &self.depths_with_first(self.plan.len())).len();
        if pages == 0 {
            return "no page stays too deep".into();
        }
        let staying = format!(
            "{} {} too deep",
            count(pages, "page"),
            agree(pages, "stays", "stay")
        );
        let before = self.linking.weight(weight_too_deep(options, &today));
        if site.weights.is_none() {
            return format!("{staying}, of {} today", grouped(before));
        }
        let share = format!("{} of {}", grouped(self.score.value), grouped(before));
        let weight = self.weight_in_words(&share);
        format!("{staying}, with {weight} on the pages that are too deep today")
    }

    /// What one more link than the budget would do, if the `points` of the curve have that.
    pub(super) fn one_more_link(&self, points: &Points) -> Option<String> {
        let links = self.linking.budget?;
        let next = points
            .iter()
            .find(|point| point.at == links.saturating_add(1));
        let left = next?.value()?;
        let left = match &self.linking.site.weights {
            _ if self.score.value.to_f64() == 0.0 => return None,
            Some(_) => self.weight_in_words(&grouped(left)),
            None => count(left.to_f64() as usize, "page"),
        };
        let noun = self.noun().trim_start_matches("new ");
        Some(format!("One more {noun} would leave {left} too deep."))
    }

    /// The faults that the site has, unless a gate has told them.
    pub(super) fn today(&self) -> Option<String> {
        let Linking {
            site,
            options,
            gate,
            broken,
            ..
        } = self.linking;
        if gate.is_some() {
            return None;
        }
        let deep = too_deep(options, &depths(&site.links, options, &[])).len();
        let clicks = count(options.clicks as usize, "click");
        let links = match broken.len() {
            _ if site.broken.is_none() => String::new(),
            0 => ", and there are no broken links".into(),
            links => format!(
                ", and {} {} broken",
                count(links, "link"),
                agree(links, "is", "are")
            ),
        };
        let are_all_required = options.optional.is_empty() && options.ignored.is_empty();
        let noun = if are_all_required {
            "page"
        } else {
            "required page"
        };
        let pages = match deep {
            0 => format!("no {noun} is"),
            deep => format!("{} {}", count(deep, noun), agree(deep, "is", "are")),
        };
        let excused = match self.linking.tolerated[..] {
            [] => "",
            _ => " besides those that the baseline excuses",
        };
        Some(format!(
            "Today {pages} unreachable or more than {clicks} away{excused}{links}."
        ))
    }

    /// "35 visits", or "a weight of 35".
    pub(super) fn weight_in_words(&self, amount: &str) -> String {
        match weight_noun(self.linking) {
            Some(noun) => format!("{amount} {noun}"),
            None => format!("a weight of {amount}"),
        }
    }

    pub(super) fn archive_advice(&self) -> Option<String> {
        const NAMED: usize = 3;
        let archive = self.advice.archive.as_ref()?;
        let named = archive.listings.iter().take(NAMED);
        let mut listings =
            Vec::from_iter(named.map(|name| printable(&shorten(name, 80)).into_owned()));
        if archive.listings.len() > NAMED {
            listings.push(count(archive.listings.len() - NAMED, "other listing"));
        }
        let left = archive.links_left;
        let links = match left.value {
            0 => "no link is".into(),
            links => format!("{} {}", count(links, "link"), agree(links, "is", "are")),
        };
        Some(format!(
            "Add one archive page that home links to, with a link to every entry of {}: {} that {} \
             too deep {} there. Then {}{links} left to add.",
            words::series(&listings),
            count(archive.deep, "page"),
            agree(archive.deep, "is", "are"),
            agree(archive.deep, "hangs", "hang"),
            if left.is_optimal() { "" } else { "at most " },
        ))
    }

    pub(super) fn facts(&self) -> Vec<Fact> {
        let Linking { site, options, .. } = self.linking;
        let pages = site.links.page_count();
        let mut facts = vec![(
            "Read",
            format!(
                "{}: {}, {}",
                site.format,
                count(pages, "page"),
                count(site.link_count(), "link")
            ),
        )];
        facts.extend_from_slice(&site.facts);
        facts.push(("Home", site.names.display(options.home)));
        if self.linking.budget.is_some() {
            facts.push(("Limit", count(options.clicks as usize, "click")));
            if !self.advice.sources.is_empty() {
                facts.push(("New links", self.on_home()));
            }
        }
        if self.linking.gate.is_none() && self.orphans().is_empty() {
            facts.push(("Orphans", "none: a link leads to each required page".into()));
        }
        if let Some(link) = self.linking.broken.first() {
            let links = count(self.linking.broken.len(), "link");
            let source = quote(&site.display(&site.names.raw(link.page)));
            let target = quote(&site.display(&link.address));
            facts.push((
                "Broken",
                format!("{links}, such as from {source} to {target}"),
            ));
        } else if site.broken.is_some() {
            facts.push(("Broken", "no broken links".into()));
        } else if site.judge_clicks.is_none() {
            facts.push((
                "Broken",
                "unknown: this input cannot show broken links".into(),
            ));
        }
        if site.is_staging() {
            let text = "home is noindex, as on a staging build, so noindex leaves no page out";
            facts.push(("Noindex", text.into()));
        }
        let left_out: usize = self.linking.left_out.values().sum();
        if left_out > 0 {
            let mut text = self.linking.left_out_in_words();
            if !site.is_indexable {
                text += &format!("; {ALL_PAGES} requires {}", agree(left_out, "it", "them"));
            }
            facts.push(("Left out", text));
        }
        let spared = self.linking.required().into_iter().filter(|&it| !it);
        let others = spared.count() - left_out;
        if others > 0 {
            facts.push((
                "Not required",
                count(others, if left_out > 0 { "other page" } else { "page" }),
            ));
        }
        if self.linking.gate.is_none() && !self.linking.tolerated.is_empty() {
            let pages = count(self.linking.tolerated.len(), "page");
            facts.push(("Excused", format!("{pages}, by the baseline")));
        }
        facts
    }

    /// What the first few links of a long plan achieve.
    pub(super) fn first_few(&self) -> Option<Fact> {
        let Linking {
            options, budget, ..
        } = self.linking;
        if budget.is_some() || self.plan.len() <= LONG_PLAN {
            return None;
        }
        let planned = self.advice.brought_in_by.iter();
        let all = planned.filter(|&&target| target != NONE).count();
        let left = too_deep(options, &self.depths_with_first(FIRST_FEW));
        let served = all - left.len();
        let text = format!(
            "the first {FIRST_FEW} links bring in {} of the {} that are too deep ({}%); {} finds \
             the best {FIRST_FEW}",
            grouped(served),
            count(all, "page"),
            served * 100 / all,
            LINKS.to(FIRST_FEW)
        );
        Some(("Most of it", text))
    }

    /// The largest set of planned pages whose names differ only in a number, if it is large and
    /// is not known for a listing.
    pub(super) fn numbered_pages(&self) -> Option<Fact> {
        if self.advice.archive.is_some() {
            return None;
        }
        let site = &self.linking.site;
        let mut members: BTreeMap<String, Vec<&LinkAssignment>> = BTreeMap::new();
        for link in &self.advice.assignments {
            if let Some(pattern) = pattern(&site.display(&site.names.raw(link.target))) {
                members.entry(pattern).or_default().push(link);
            }
        }
        let (pattern, members) = members
            .into_iter()
            .max_by_key(|(_, members)| members.len())?;
        let pages = members.iter().map(|link| link.pages as usize).sum();
        let text = format!(
            "{} of the planned pages are {pattern}, and {} hang on them; one archive page that \
             links to those would serve better",
            grouped(members.len()),
            count(pages, "page")
        );
        // Numbered pages with nothing behind them are no listing.
        (members.len() >= 3 && pages > 2 * members.len()).then_some(("Series", text))
    }
}

/// What the value of a budget counts.
pub fn left_too_deep(linking: &Linking) -> String {
    let what = match linking.site.weights {
        Some(_) => weight_title(linking),
        None => "pages".into(),
    };
    format!("{what} left too deep")
}

/// What stands above a column of weights.
pub fn weight_title(linking: &Linking) -> String {
    weight_noun(linking).unwrap_or("weight".into())
}

/// What the weights count, if their title says so.
fn weight_noun(linking: &Linking) -> Option<String> {
    let title = linking.site.weight_title.to_lowercase();
    let is_plural = title.ends_with('s') && title.len() <= 30;
    match title.as_str() {
        // A search engine's clicks are visits. Here that word is taken: it counts the depth.
        "clicks" | "url clicks" => Some("visits".into()),
        "weights" => None,
        _ => is_plural.then(|| printable(&title).into_owned()),
    }
}

/// A path with an N in place of its last number.
fn pattern(name: &str) -> Option<String> {
    let is_digit = |letter: char| letter.is_ascii_digit();
    let end = name.rfind(is_digit)? + 1;
    let before = name[..end].trim_end_matches(is_digit);
    let after = &name[end..];
    // The number of a series is in the last part of the path, or is the folder of an index.
    let is_last = matches!(after, "/" | "/index.html") || !after.contains('/') && after.len() <= 5;
    (is_last && name.contains(['/', '.', '?'])).then(|| format!("{before}N{after}"))
}
