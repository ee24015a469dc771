//! Which settings of `prune` go together. One that would go unused is refused.

use super::{Objective, Prune};
use crate::ask::pose::Intent;
use crate::ask::unused;
use crate::message::{Error, Result, Warning, setting, setting_to};
use crate::named::Rooting;

/// Each setting, and those that it excludes.
const CONFLICTS: [(&str, &[&str]); 4] = [
    ("tips", &["retain", "radius"]),
    ("retain", &["radius", "objective", "group_min", "group_max"]),
    ("radius", &["objective", "group_min", "group_max"]),
    ("rooted", &["unrooted"]),
];

impl Prune {
    /// The settings that are given and are about tips, and so rule out a removal of nodes.
    pub(super) fn settings_for_tips(&self) -> Vec<&'static str> {
        let settings = [
            ("tips", self.tips.is_some()),
            ("retain", self.retain.is_some()),
            ("radius", self.radius.is_some()),
            ("objective", self.objective.is_some()),
            ("keep", !self.kept.is_unset()),
            ("exclude", !self.excluded.is_unset()),
            ("candidates", !self.candidates.is_unset()),
            ("group_by", !self.group_by.columns.is_empty()),
            ("group_min", self.rules.least.is_set()),
            ("group_max", self.rules.most.is_set()),
            ("rooted", self.rooted == Some(true)),
            ("unrooted", self.unrooted == Some(true)),
        ];
        let given = settings.into_iter().filter(|&(_, is_set)| is_set);
        given.map(|(name, _)| name).collect()
    }

    /// The setting that asks for tips that stand for the rest, if any does.
    fn distance_goal(&self) -> Option<String> {
        match self.objective {
            _ if self.radius.is_some() => Some(setting("radius")),
            None | Some(Objective::Length) => None,
            Some(objective) => Some(setting_to("objective", objective.name())),
        }
    }

    pub(super) fn represents(&self) -> bool {
        self.distance_goal().is_some()
    }

    /// The rooting that the settings ask for, or else that of the `file`.
    pub(super) fn rooting(&self, file: Rooting) -> Rooting {
        match (self.rooted, self.unrooted) {
            (Some(true), _) | (None, Some(false)) => Rooting::Asked(true),
            (_, Some(true)) | (Some(false), None) => Rooting::Asked(false),
            _ => file,
        }
    }

    /// Refuses what is wrong whatever the input is.
    pub(super) fn validate(&self) -> Result<()> {
        let given = self.settings_for_tips();
        let first_of =
            |names: &[&'static str]| names.iter().copied().find(|name| given.contains(name));
        if let (Some(_), Some(other)) = (self.remove, given.first()) {
            return Err(Error::of_conflict("remove", other));
        }
        for (one, others) in CONFLICTS.into_iter().filter(|(one, _)| given.contains(one)) {
            if let Some(other) = first_of(others) {
                return Err(Error::of_conflict(one, other));
            }
        }
        self.group_by.validate()?;
        if self.tips == Some(0) {
            return Err(Error::of_setting("tips", "write a whole number from 1 up"));
        }
        if self
            .radius
            .is_some_and(|radius| !(0.0..f64::INFINITY).contains(&radius))
        {
            return Err(Error::of_setting("radius", "write a distance from 0 up"));
        }
        if let Some(goal) = self.distance_goal() {
            if let Some(limit) = first_of(&["group_min", "group_max"]) {
                return Err(Error::of_conflict("objective", limit));
            }
            if let Some(name) = first_of(&["rooted", "unrooted"]) {
                let why = format!("{goal} looks only at the distances between tips");
                return Err(unused::refusal(name, &why));
            }
        } else if !self.candidates.is_unset() {
            return Err(Error::new(format!(
                "{} is for {}, {} and {}; for the greatest length, pass the other tips to {}",
                setting("candidates"),
                setting("radius"),
                setting_to("objective", "farthest"),
                setting_to("objective", "typical"),
                setting("exclude")
            )));
        }
        if let Some(limit) = first_of(&["group_min", "group_max"])
            && self.group_by.columns.is_empty()
        {
            let why = format!(
                "name the column that makes the groups for {}",
                setting(limit)
            );
            return Err(Error::of_setting("group_by", why));
        }
        let has_names = first_of(&["keep", "exclude", "candidates"]).is_some();
        if self.skip_unknown && !has_names && !self.rules.names_groups() {
            return Err(unused::skip_unknown(&["keep", "exclude", "candidates"]));
        }
        Ok(())
    }

    /// Refuses groups that a curve would not show, and says if it passes over the goal's own size.
    pub(super) fn validate_for(&self, intent: Intent, warnings: &mut Vec<Warning>) -> Result<()> {
        if !matches!(intent, Intent::Curve) || self.rules.is_set() {
            return Ok(());
        }
        if !self.group_by.columns.is_empty() {
            let why = "the groups have no limits, and a curve does not list them";
            return Err(unused::refusal("group_by", why));
        }
        let given = self.settings_for_tips();
        let size = ["tips", "retain"]
            .into_iter()
            .find(|name| given.contains(name));
        if let Some(name) = size.filter(|_| !self.represents()) {
            warnings.push(unused::by_curve(name, "number of tips"));
        }
        Ok(())
    }
}
