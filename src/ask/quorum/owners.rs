//! Makes one leaf of the leaves of a team that have one owner, or any other value in common.

use super::words;
use crate::ask::columns::Column;
use crate::ask::group_keys::{Key, keys};
use crate::ask::group_names::GroupNames;
use crate::ask::request::Request;
use crate::ask::wanted;
use crate::graph::{Tree, nodes_where, pick};
use crate::message::{Error, Result, Warning};
use crate::named::matcher::Respelled;
use crate::named::spellings::identity;
use crate::named::words::{agree, as_seen, count, quote};
use crate::named::{Amounts, AnyGraph, Graph, Hierarchy, NO_VALUE, Role, Subject};
use crate::options::{GROUP_BY, Goal, ID_COLUMN, QuestionOptions, Table};
use crate::read::{is_alike, is_crowd, is_null};
use std::collections::{HashMap, HashSet};
use std::sync::Arc;

/// The `graph` as a vote sees it: with a leaf for each group, if the `request` has groups.
pub fn merge_groups(request: Request<'_>, graph: &AnyGraph) -> Result<AnyGraph> {
    let mut merged = graph.clone();
    let columns = request.options.group_by.as_deref().unwrap_or_default();
    if let Graph::Tree(hierarchy) = &graph.graph
        && request.goal == Goal::Cheapest
        && !columns.is_empty()
    {
        let tree = merge(hierarchy, request.options, columns);
        let tree = tree.map_err(|error| graph.label.blame(error))?;
        merged.graph = Graph::Tree(tree.into());
    }
    Ok(merged)
}

fn merge(whole: &Hierarchy, asked: &QuestionOptions, columns: &[String]) -> Result<Hierarchy> {
    require_meaning(whole, asked)?;
    let keys = keys(whole, asked, &[])?;
    let owners = Owners::of(whole, &keys, columns);
    if owners.groups.is_empty() {
        let title = &owners.names.title;
        return Err(GROUP_BY.unused(format!("no leaf has a value under {title}")));
    }
    let team_of = |leaf| whole.tree.parent(leaf);
    owners.names.require_no_twins(&owners.groups, team_of)?;
    owners.require_no_copies()?;
    let respelled = owners.respelled.describe("value");
    for title in wanted::of_conditions(asked) {
        let is_key = columns.iter().any(|column| is_alike(column, &title));
        // The condition itself reports a column that is absent.
        let column = Column::find(whole, &GROUP_BY, &title, asked.date_column.as_deref());
        if let Some(column) = column.ok().filter(|_| !is_key || respelled.is_some()) {
            owners.require_agreement(&column)?;
        }
    }
    let mut merged = owners.merged();
    merged.facts.push(("Grouped", owners.describe()));
    merged.facts.extend(respelled.map(|fact| ("Matched", fact)));
    merged.warnings.extend(owners.warnings().map(Warning::new));
    Ok(merged)
}

fn require_meaning(whole: &Hierarchy, asked: &QuestionOptions) -> Result<()> {
    let why = if whole.subject == Subject::Faults {
        "the events of a fault tree have no weights to add"
    } else if whole.sharing.is_some() {
        "some nodes are under several parents, and a group is within one team"
    } else if asked.has_mask() {
        return Err(GROUP_BY.error("a mask picks rows, which are merged; name the groups instead"));
    } else {
        return Ok(());
    };
    Err(GROUP_BY.unused(why))
}

/// Holders whose owner is "n/a", "Unknown" or "Other" have none in common, but "NA" may be a
/// region.
fn is_missing(value: &str) -> bool {
    let placeholders = [NO_VALUE, "unknown", "undisclosed", "anonymous"];
    let is_placeholder = |word: &&str| value.eq_ignore_ascii_case(word);
    placeholders.iter().any(is_placeholder) || is_crowd(value) || is_null(value) && value != "NA"
}

/// Which leaves belong together. The first leaf of each group stands for it.
struct Owners<'a> {
    whole: &'a Hierarchy,
    names: GroupNames<'a>,
    /// The first leaf of each group, with the number of its name.
    groups: Vec<(u32, u32)>,
    /// By node: the first leaf of its group, or else itself.
    firsts: Vec<u32>,
    /// The leaves that lack a value, and so stay as they are.
    loners: usize,
    /// Those of them whose value is such as `Others`, each with that value.
    crowds: Vec<(u32, String)>,
    /// The further spellings of the names.
    respelled: Respelled,
}

impl<'a> Owners<'a> {
    fn of(whole: &'a Hierarchy, keys: &'a [Key<'a>], columns: &[String]) -> Self {
        let tree = &whole.tree;
        let mut owners = Self {
            whole,
            names: GroupNames::new(keys, columns),
            groups: Vec::new(),
            firsts: (0..tree.node_count() as u32).collect(),
            loners: 0,
            crowds: Vec::new(),
            respelled: Respelled::default(),
        };

        let mut first_in_team = HashMap::new();

        for leaf in tree.leaves() {
            if keys.iter().any(|key| is_missing(key.of(leaf))) {
                owners.loners += 1;
                let crowd = keys.iter().map(|key| key.of(leaf)).find(|it| is_crowd(it));
                owners.crowds.extend(crowd.map(|name| (leaf, name.into())));
                continue;
            }
            let number = owners.names.add(leaf, &mut owners.respelled);
            let first = *first_in_team
                .entry((tree.parent(leaf), number))
                .or_insert(leaf);
            owners.firsts[leaf as usize] = first;
            if first == leaf {
                owners.groups.push((leaf, number));
            }
        }
        owners
    }

    /// The name of the group that a `leaf` is in, if it is in one.
    fn group_of(&self, leaf: u32) -> Option<&str> {
        let first = self.firsts[leaf as usize];
        let at = self
            .groups
            .binary_search_by_key(&first, |&(first, _)| first);
        Some(self.names.name(self.groups[at.ok()?].1))
    }

    /// A flat list may have a holder on several rows, which add up within a group. Two that weigh
    /// the same may be a copy, though, unless it is the holders that the groups are of.
    fn require_no_copies(&self) -> Result<()> {
        let whole = self.whole;
        if whole.require(|role| role == Role::Id).is_ok() {
            return Ok(());
        }
        let mut seen = HashSet::new();
        for leaf in whole.tree.leaves() {
            let holder = as_seen(&whole.names.raw(leaf));
            let is_copy = !seen.insert((holder.clone(), whole.weight_of(leaf)));
            if is_copy && self.group_of(leaf).map(identity) != Some(identity(&holder)) {
                return Err(Error::new(format!(
                    "{} is on two rows with one weight; delete one if it is a copy, or pass {} to \
                     count both",
                    quote(&holder),
                    ID_COLUMN.to(&self.names.title)
                )));
            }
        }
        Ok(())
    }

    /// Refuses a condition on a `column` in which the leaves of some group differ.
    fn require_agreement(&self, column: &Column<'_>) -> Result<()> {
        let cells = column.attribute;
        for (leaf, &first) in (0..).zip(&self.firsts) {
            if cells.of(leaf) != cells.of(first) {
                let why = format!(
                    "the leaves of {} differ in {}, so a condition on that does not say whether \
                     the group is meant; name the groups",
                    quote(self.group_of(leaf).unwrap_or_default()),
                    quote(&cells.title)
                );
                return Err(cells.error(leaf, &why));
            }
        }
        Ok(())
    }

    fn merged(&self) -> Hierarchy {
        let whole = self.whole;
        let kept = nodes_where(self.firsts.len(), |node| self.firsts[node] == node as u32);
        // By node of the whole: the node that it becomes, or becomes a part of.
        let mut numbers = vec![0; self.firsts.len()];
        for (number, &node) in (0..).zip(&kept) {
            numbers[node as usize] = number;
        }
        let numbers = pick(&numbers, &self.firsts);
        let number = |node: u32| numbers[node as usize];
        let sums = |amounts: &Amounts| {
            let mut units = vec![0u128; kept.len()];
            for (&node, &amount) in numbers.iter().zip(amounts.units.iter()) {
                units[node as usize] = units[node as usize].saturating_add(amount);
            }
            Amounts {
                units: units.into(),
                scale: amounts.scale,
            }
        };
        let heads = || Amounts {
            units: vec![1; numbers.len()].into(),
            scale: 0,
        };

        let parents = kept.iter().filter_map(|&node| whole.tree.parent(node));
        let mut merged = Hierarchy {
            tree: Tree::from_checked(parents.map(number).collect()),
            costs: whole
                .costs
                .as_ref()
                .filter(|_| !whole.has_assumed_costs)
                .map(sums),
            weights: Some(sums(&whole.weights.clone().unwrap_or_else(heads))),
            lengths: None,
            probabilities: None,
            annotations: None,
            ..whole.clone()
        };
        merged.unusable.retain(|&(role, _)| role != Role::Id);
        for (node, _) in &mut merged.thresholds {
            *node = number(*node);
        }
        for attribute in &mut merged.attributes {
            attribute.rows = Arc::new(pick(&attribute.rows, &kept));
        }
        let named = |&(first, name): &(u32, u32)| (number(first), self.names.name(name));
        let mut groups = Vec::from_iter(self.groups.iter().map(named));
        // On many rows such a value says that no owner is known. On one it stands for the rest.
        if let [(leaf, name)] = &self.crowds[..] {
            groups.push((number(*leaf), name));
        }
        merged.names = merged.names.select(&kept);
        merged.names.name_groups(&self.names.title, &groups);
        merged.names.mark_repeats(&merged.tree);
        merged
    }

    fn describe(&self) -> String {
        let noun = words::of(self.whole).leaf;
        let leaves = count(self.whole.leaf_count() - self.loners, noun);
        let mut fact = format!(
            "{leaves} into {}, by {}",
            count(self.groups.len(), "group"),
            self.names.title
        );
        if self.loners > 0 {
            let stay = agree(self.loners, "stays on its own", "stay on their own");
            fact += &format!("; {} without a value {stay}", count(self.loners, noun));
        }
        fact
    }

    fn warnings(&self) -> impl Iterator<Item = String> {
        // Names are numbered as they are met, so each group's is its place until a name recurs.
        let again = (0..)
            .zip(&self.groups)
            .find(|&(place, &(_, name))| name != place);
        let spread = again.map(|(_, &(_, name))| {
            let name = quote(self.names.name(name));
            format!("{name} is in several teams, and counts apart in each")
        });
        self.names.null_name().into_iter().chain(spread)
    }
}
