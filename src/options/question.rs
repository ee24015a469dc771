//! The options that say what is asked.

use super::choices::{Fault, Objective};
use super::define::prelude::*;
use super::files::{Baseline, PageLists, Selection};
use super::goal::{Goal::*, *};
use super::input::Input;
use super::limits::ByGroup;
use super::value::{Cutoff, Share, TypedThreshold};
use globset::GlobMatcher;
use std::num::{NonZeroU32, NonZeroUsize};
use std::path::PathBuf;

/// Which cheapest leaves carry a decision up to the root, or block it?
///
/// Costs, weights and each node's own threshold come from the input's columns. The value is the
/// plan's cost, and the curve runs over the thresholds from 1 to 100 percent.
#[derive(Debug, Clone, Default)]
#[must_use]
pub struct Quorum {
    pub(crate) options: QuestionOptions,
}

/// Which tips keep the most of a tree, or which nodes go so as to leave the fewest leaves?
///
/// The goal is one of [`tips`](Self::tips), [`retain`](Self::retain) and [`remove`](Self::remove),
/// or a [`radius`](Self::radius), alone or with one of the first two, or follows from limits on
/// groups. Without one, a judge's file gives its own, a check measures the length that the plan
/// spans, and a curve runs over all the tips.
#[derive(Debug, Clone, Default)]
#[must_use]
pub struct Prune {
    pub(crate) options: QuestionOptions,
}

/// Which fewest new links put every page within some clicks of home?
///
/// The value is the number of links, the plan is the pages to link, and the curve runs from 1 click
/// up to the limit. Pages that the site does not want found need not be reached, unless
/// [`all_pages`](Self::all_pages) asks for them.
#[derive(Debug, Clone, Default)]
#[must_use]
pub struct Reach {
    pub(crate) options: QuestionOptions,
}

/// Any of the three, for a front end that learns which as it runs.
#[derive(Debug, Clone)]
pub struct AnyQuestion {
    pub problem: Problem,
    pub options: QuestionOptions,
}

options! {
    pub struct QuestionOptions;

    /// What a node without a threshold of its own needs of its children: 60%, 2/3, >50%, a count,
    /// '2 of 3', any (OR), all (AND), or majority, which is the default.
    THRESHOLD = [Quorum] threshold(try &str) as Option<TypedThreshold> {
        is_common: true,
        goals: &[VOTES],
        inputs: |inputs| !inputs.is_fault_tree(),
        advice: Some(gates_have_rules),
    }

    /// The same as `threshold` for the root alone, whatever its own is.
    ROOT_THRESHOLD = [Quorum] root_threshold(try &str) as Option<TypedThreshold> {
        goals: &[VOTES], inputs: |inputs| !inputs.is_fault_tree(), advice: Some(gates_have_rules),
    }

    /// Find the cheapest leaves whose refusal stops the root, though all others agree.
    BLOCK = [Quorum] block(bool) as bool { is_common: true, goals: &[VOTES] }

    /// Find the plan with the greatest product of its leaves' probabilities p; with `block`, of 1 -
    /// p.
    LIKELIEST = [Quorum] likeliest(bool) as bool { is_common: true, goals: &[&[Likeliest]] }

    /// List so many of the best plans that have no leaf to spare.
    PLANS = [Quorum] plans(usize) as Option<NonZeroUsize> {
        value_name: "N", is_common: true, goals: &[VOTES],
    }

    /// List every such plan whose value is this or better. A plan is listed only if it has no leaf
    /// to spare, so 1 gives the single points of failure.
    UP_TO = [Quorum] up_to(f64) as Option<Cutoff> {
        value_name: "V", is_common: true, goals: &[VOTES],
    }

    /// Leaves that are in the plan already, at no cost.
    GIVEN = [Quorum] given(impl Into<Selection>) as Vec<Selection> {
        is_common: true, goals: &[VOTES],
    }

    /// Remove exactly so many nodes, each with all below it, and leave the fewest leaves.
    REMOVE = [Prune] remove(usize) as Option<usize> {
        value_name: "K", is_common: true, goals: &[&[Remove]],
    }

    /// Keep so many tips: those that are best for the `objective`, or that have the most within the
    /// `radius`.
    TIPS = [Prune] tips(usize) as Option<NonZeroUsize> {
        value_name: "M", is_common: true, goals: &[SIZED],
    }

    /// What the `tips` are for: the greatest length spanned (the default), the least greatest
    /// distance from a tip to a kept one, or the least sum of those distances.
    OBJECTIVE = [Prune] objective(Objective) as Option<Objective> {
        is_common: true, goals: &[&[Length, Farthest, Typical]],
    }

    /// Keep the fewest tips such that every tip is within this distance of one. With `tips` or
    /// `retain`, only the most tips or a share of them need be.
    RADIUS = [Prune] radius(f64) as Option<f64> {
        value_name: "R", is_common: true, goals: &[&[Radius, Coverage, CoverShare]],
    }

    /// Keep the fewest tips that span this share of the length, such as 95%; or that have this
    /// share of the tips within the `radius`.
    RETAIN = [Prune] retain(try &str) as Option<Share> {
        value_name: "SHARE", is_common: true, goals: &[&[Retain, CoverShare]],
    }

    /// Tips that must stay. They count toward the number kept.
    KEEP = [Prune] keep(impl Into<Selection>) as Vec<Selection> {
        is_common: true, goals: &[KEEPING_TIPS],
    }

    /// Leaves or tips that cannot be in the plan.
    EXCLUDE = [Quorum, Prune] exclude(impl Into<Selection>) as Vec<Selection> {
        own_help: &[
            (Problem::Quorum, "Leaves that cannot be in the plan."),
            (Problem::Prune, "Tips that must go."),
        ],
        is_common: true,
        goals: &[VOTES, KEEPING_TIPS],
    }

    /// The only tips that may be kept beside those that must. The others stay in the tree.
    CANDIDATES = [Prune] candidates(impl Into<Selection>) as Vec<Selection> {
        goals: &[KEEPING_TIPS],
    }

    /// Focal tips, which must stay with their nearest `neighbours`.
    NEAR = [Prune] near(impl Into<Selection>) as Vec<Selection> {
        goals: &[KEEPING_TIPS], needs: Some(&NEIGHBOURS),
    }

    /// How many of the nearest other tips stay with each focal tip of `near`.
    NEIGHBOURS = [Prune] neighbours(usize) as Option<usize> {
        value_name: "K", alias: Some("neighbors"), goals: &[KEEPING_TIPS], needs: Some(&NEAR),
    }

    /// Sort the leaves or tips into groups by these columns of the metadata or the input.
    GROUP_BY = [Quorum, Prune] group_by(impl IntoIterator) as Option<Vec<String>> {
        own_help: &[
            (Problem::Quorum, "Make one leaf of a team's leaves that agree in these columns. That \
                               merges an owner's holdings: weights add, and so do any costs."),
            (Problem::Prune, "Sort the tips into groups by these columns of the metadata or the \
                              input."),
        ],
        is_common: true,
        goals: &[&[Cheapest], KEEPING_TIPS],
    }

    /// The column of dates, for groups or conditions by year or month;
    /// by default date, or collection date.
    DATE_COLUMN = [Quorum, Prune] date_column(&str) as Option<String> {
        goals: &[VOTES, KEEPING_TIPS],
    }

    /// The fewest tips to keep of each group: N, or A=50,B=7, or both. A smaller group is kept
    /// whole. With limits on groups, only a kept tip of its own group stands for a tip.
    GROUP_MIN = [Prune] group_min(try &str) as ByGroup {
        goals: &[KEEPING_TIPS], needs: Some(&GROUP_BY),
    }

    /// The most tips to keep of each group, in the same form.
    GROUP_MAX = [Prune] group_max(try &str) as ByGroup {
        goals: &[KEEPING_TIPS], needs: Some(&GROUP_BY),
    }

    /// Spread the `tips` evenly over the groups. What a small group cannot take goes to the others.
    BALANCE = [Prune] balance(bool) as bool {
        is_common: true,
        goals: &[SIZED],
        needs: Some(&GROUP_BY),
        advice: Some(|| format!("it spreads a given number of tips, so pass {GROUP_MIN} instead")),
    }

    /// Choose among each group's best tips by this column, which holds scores, or true and false.
    /// A group that may keep 3 has as candidates all that are as good as its third best.
    PREFER = [Prune] prefer(&str) as Option<String> {
        value_name: "COLUMN", goals: &[KEEPING_TIPS], needs: Some(&GROUP_BY),
    }

    /// Count the paths up to the top node too. This is the default, unless the tree is marked as
    /// unrooted, or has lengths and three branches at the top.
    ROOTED = [Prune] rooted(bool) as Option<bool> { goals: &[BY_LENGTH], excludes: &[&UNROOTED] }

    /// Count only the branches between kept tips, not those up to the top node.
    UNROOTED = [Prune] unrooted(bool) as Option<bool> { goals: &[BY_LENGTH] }

    /// The depth allowed; by default 3, or a judge's K.
    CLICKS = [Reach] clicks(u32) as Option<NonZeroU32> {
        value_name: "K", is_common: true, goals: &[SITES],
    }

    /// Add at most so many links, and leave the fewest pages (or the least weight) too deep.
    LINKS = [Reach] links(usize) as Option<usize> {
        value_name: "N", is_common: true, goals: &[&[LinkBudget]],
    }

    /// Add entry points beside home, not links from it: home and each planned page are at depth 1.
    ENTRY_POINTS = [Reach] entry_points(bool) as bool { is_common: true, goals: &[SITES] }

    /// A glob for pages that need not be reached and are never proposed. It is matched against a
    /// page's name and its path, and * matches / too.
    IGNORE = [Reach] ignore(try &str) as Vec<GlobMatcher> {
        value_name: "GLOB", is_common: true, goals: &[SITES],
    }

    /// Every page must be reached, and any may be proposed. By default error pages, ownership
    /// stubs, noindex pages, non-canonical pages and the numbered pages of listings need not be.
    ALL_PAGES = [Reach] all_pages(bool) as bool { goals: &[SITES] }

    /// The only pages that must be reached: a name a line, a table or a sitemap.
    REQUIRE = [Reach] require(try Input) as PageLists { goals: &[SITES] }

    /// Be a gate that fails on these faults: unreachable, deep, broken. The plan mends only those.
    FAIL_ON = [Reach] fail_on(impl IntoIterator) as Option<Vec<Fault>> {
        value_name: "FAULTS", is_common: true, goals: &[&[FewestLinks]],
    }

    /// Excuse the faults in this file, which is from `save_baseline` or in the format table.
    BASELINE = [Reach] baseline(try Input) as Option<Baseline> { goals: &[SITES] }

    /// Write the faults of today to this file, one a line. With `fail_on`, only those it names.
    SAVE_BASELINE = [] save_baseline() as Option<PathBuf> { goals: &[SITES] }

    /// Warn of listed names that the input lacks, instead of refusing them.
    SKIP_UNKNOWN = [Quorum, Prune, Reach] skip_unknown(bool) as bool {}
}

pub(super) fn gates_have_rules() -> String {
    "its gates have their own rules, so leave it out".into()
}
