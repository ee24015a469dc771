//! Which goal the settings of `prune` ask for.

use super::balanced::Balanced;
use super::removal::Removal;
use super::represent::{Aim, Represent};
use super::span::{Size, Span};
use super::tips::Tips;
use super::{Objective, Prune, grouping};
use crate::ask::clock::Clock;
use crate::ask::goal::Goal;
use crate::ask::graphs::{self, Cases, Graph, NamedTree};
use crate::ask::input::Input;
use crate::ask::pose::{Intent, Pose, Posing};
use crate::ask::provenance::Provenance;
use crate::ask::selection::Finder;
use crate::ask::trees;
use crate::message::{Error, Result, setting};
use crate::named::{Groups, Role};
use crate::problem::prune::Options;
use crate::problem::represent::{Limits, Service};
use crate::read::{Contest, Uses};
use std::sync::Arc;

impl Prune {
    fn amounts(&self) -> &'static [Role] {
        if self.remove.is_some() {
            &[]
        } else {
            &[Role::Length]
        }
    }

    /// How many tips to keep, where no other goal is set.
    fn size(&self, intent: Intent) -> Result<usize> {
        match (self.tips, intent) {
            (Some(tips), _) => Ok(tips),
            (_, Intent::Check { names }) if names > 0 => Ok(names),
            (_, Intent::Curve) => Ok(usize::MAX),
            _ => Err(self.no_goal()),
        }
    }

    fn no_goal(&self) -> Error {
        let [tips, radius, retain, remove] = ["tips", "radius", "retain", "remove"].map(setting);
        Error::new(match self.settings_for_tips().first() {
            Some(&"objective") => {
                format!("{tips}: say how many to keep for {}", setting("objective"))
            }
            Some(name) => format!(
                "say what to keep, with {tips}, {radius} or {retain}, since {} is no goal",
                setting(name)
            ),
            None => format!(
                "say what to keep, with {tips}, {radius}, {retain} or {remove}; or ask for the \
                 curve"
            ),
        })
    }

    fn finder<'a>(&self, tree: &'a NamedTree, posing: &'a mut Posing) -> Finder<'a> {
        Finder {
            names: tree.names(),
            other: &|_| None,
            skip_unknown: self.skip_unknown,
            posing,
        }
    }

    fn tips_of(&self, tree: &NamedTree, posing: &mut Posing) -> Result<Tips> {
        let rooting = self.rooting(tree.hierarchy.rooting);
        let mut finder = self.finder(tree, posing);
        let mut tips = Tips {
            hierarchy: tree.hierarchy.clone(),
            options: Options {
                lengths: tree.hierarchy.lengths.clone(),
                unrooted: !rooting.is_rooted(),
                kept: finder.nodes("keep", &self.kept)?,
                excluded: finder.nodes("exclude", &self.excluded)?,
            },
            rooting,
            groups: None,
        };
        if !self.group_by.columns.is_empty() {
            let warnings = &mut posing.warnings;
            let groups =
                grouping::groups(&tips.hierarchy, &self.group_by, &tips.allowed(), warnings);
            tips.groups = Some(groups?);
        }
        Ok(tips)
    }

    fn represent(&self, tips: Tips, tree: &NamedTree, posing: &mut Posing) -> Result<Represent> {
        let aim = match (self.radius, self.objective) {
            (Some(radius), _) => Aim::Radius(radius),
            (None, Some(Objective::Typical)) => Aim::Typical(self.size(posing.intent)?),
            (None, _) => Aim::Farthest(self.size(posing.intent)?),
        };
        let candidates = self
            .finder(tree, posing)
            .nodes("candidates", &self.candidates)?;
        let candidates = (!self.candidates.is_unset()).then_some(&candidates[..]);
        let service = Service::new(&tips.hierarchy.tree, &tips.options, candidates);
        Ok(Represent {
            service: service.map_err(|error| Error::new(tips.describe(&error)))?,
            tips,
            aim,
            clock: Clock::new(posing.time_limit),
        })
    }

    /// The limits on the `groups`, and the size of a plan within them.
    fn limits(&self, tips: &Tips, groups: &Groups, posing: &mut Posing) -> Result<(Limits, usize)> {
        let valid = tips.options.validate(&tips.hierarchy.tree);
        valid.map_err(|error| Error::new(tips.describe(&error)))?;
        let allowed = tips.allowed();
        let skipped = self.skip_unknown.then_some(&mut posing.warnings);
        let limits = self.rules.limits(groups, &allowed, skipped)?;
        let asked = self.tips.map(|tips| tips.min(allowed.len()));
        let size = self
            .rules
            .plan_size(groups, &limits, &tips.options.kept, asked)?;
        Ok((limits, size))
    }
}

impl Pose<NamedTree> for Prune {
    const PROBLEM: &'static str = "prune";

    fn cases(&self, input: Input) -> Result<Cases<NamedTree>> {
        self.validate()?;
        let uses = Uses {
            attributes: Some(self.group_by.titles()),
            ..Uses::amounts(self.amounts())
        };
        graphs::trees(input, Some(Contest::LosingLeaves), uses)
    }

    fn files(&self) -> Vec<&Provenance> {
        let lists = [&self.kept, &self.excluded, &self.candidates];
        lists.into_iter().flat_map(|list| list.files()).collect()
    }

    fn pose(&self, tree: &NamedTree, posing: &mut Posing) -> Result<Arc<dyn Goal>> {
        self.validate()?;
        self.validate_for(posing.intent, &mut posing.warnings)?;
        posing
            .warnings
            .extend(trees::warnings(&tree.hierarchy, self.amounts())?);
        if tree.hierarchy.sharing.is_some() {
            return Err(Error::new(
                "some nodes are under several parents, and prune needs a tree",
            ));
        }
        let tips = self.tips_of(tree, posing)?;
        if self.settings_for_tips().is_empty() {
            let judges = tree.hierarchy.judge_removed.map(|removed| removed as usize);
            if let Some(removed) = self.remove.or(judges) {
                return Ok(Arc::new(Removal::new(tips, removed)?));
            }
        }
        let warning_of_lengths = tips.warning_of_lengths().filter(|_| !tree.is_judges());
        let goal: Arc<dyn Goal> = match (&tips.groups, self.retain) {
            _ if self.represents() => Arc::new(self.represent(tips, tree, posing)?),
            (Some(groups), _) if self.rules.is_set() => {
                let (limits, size) = self.limits(&tips, groups, posing)?;
                Arc::new(Balanced {
                    allowed: tips.allowed(),
                    tips,
                    limits,
                    size,
                    clock: Clock::new(posing.time_limit),
                })
            }
            (_, Some(share)) => Arc::new(Span::new(tips, Size::Share(share))),
            (_, None) => Arc::new(Span::new(tips, Size::Tips(self.size(posing.intent)?))),
        };
        posing.warnings.extend(warning_of_lengths);
        Ok(goal)
    }
}
