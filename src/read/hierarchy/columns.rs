//! Which column is which: by the user's word, by usual titles, and where those leave a choice, by the contents.

use crate::named::words;
use crate::read::table::header::{Header, SAMPLE_ROWS};
use crate::read::table::vocabulary::{Role, is_null};
use crate::read::table::{Row, Table};
use crate::read::{Error, Result, TreeSettings};
use std::collections::HashSet;

/// Past this many columns, trying every pair by its contents would be slow and would prove little.
const MAX_GUESSED: usize = 40;

pub struct Columns {
    /// Absent only where nested rows have no names.
    pub id: Option<usize>,
    /// Absent where paths or nesting give the parents.
    pub parent: Option<usize>,
    /// One column, or a first name and a last name.
    pub label: Vec<usize>,
    pub amounts: Vec<(Role, usize)>,
}

impl Columns {
    pub fn choose(table: &Table, header: &Header, settings: &TreeSettings) -> Result<Self> {
        let wanted = settings.wanted();
        let named = |role| header.named(&wanted, role);
        let is_off = |role| wanted.name_of(role) == Some("none") && named(role).is_err();
        let (id, parent) = (named(Role::Id)?, named(Role::Parent)?);
        let sample: Vec<Row<'_>> = table
            .first
            .rows()
            .skip(header.start)
            .take(SAMPLE_ROWS)
            .collect();
        if sample.is_empty() && table.is_whole {
            return Err(table
                .first
                .row(header.start - 1)
                .place()
                .error("there is a header but no rows; check the export"));
        }
        let (id, parent) = if let Some(separator) = &settings.path_separator {
            let has_paths = |&column: &usize| {
                sample
                    .iter()
                    .any(|row| row.get(column).contains(separator.as_str()))
            };
            let usual = header.usual(Role::Id);
            let paths = id.or_else(|| usual.iter().copied().chain(0..header.width).find(has_paths));
            (paths.or(usual.first().copied()).or(Some(0)), None)
        } else if table.nesting.is_some() && parent.is_none() {
            let mut usual = header
                .usual(Role::Id)
                .into_iter()
                .chain(header.usual(Role::Label));
            let is_full = |&column: &usize| sample.iter().all(|row| !row.get(column).is_empty());
            let name = header.titled(&["name"]);
            (
                id.or(name).or(usual.clone().find(is_full)).or(usual.next()),
                None,
            )
        } else {
            let is_whole = table.is_whole && sample.len() < SAMPLE_ROWS;
            let (id, parent) = Contents {
                header,
                sample: &sample,
                is_whole,
            }
            .id_and_parent(id, parent)?;
            (Some(id), Some(parent))
        };

        let is_free = |column: &usize| ![id, parent].contains(&Some(*column));
        let full_name = header
            .titled(&["firstname", "givenname"])
            .zip(header.titled(&["lastname", "surname", "familyname"]));
        let label = if is_off(Role::Label) {
            Vec::new()
        } else {
            let one = named(Role::Label)?.or(header.usual(Role::Label).into_iter().find(is_free));
            one.map(|column| vec![column])
                .or(full_name.map(|(first, last)| vec![first, last]))
                .unwrap_or_default()
        };

        let roles = &settings.amounts;
        let roles: Vec<Role> = roles
            .iter()
            .copied()
            .filter(|&role| !is_off(role))
            .collect();
        let taken: Vec<Option<usize>> = roles
            .iter()
            .map(|&role| named(role))
            .collect::<Result<_>>()?;
        let mut amounts = Vec::new();
        for (&role, named) in roles.iter().zip(&taken) {
            let usual: Vec<usize> = header
                .usual(role)
                .into_iter()
                .filter(|column| is_free(column) && !taken.contains(&Some(*column)))
                .collect();
            if named.is_none() && usual.len() > 1 {
                return Err(header.unclear(&[role]));
            }
            amounts.extend(
                named
                    .or(usual.first().copied())
                    .map(|column| (role, column)),
            );
        }
        Ok(Self {
            id,
            parent,
            label,
            amounts,
        })
    }

    /// The titles of the other columns, so that an amount under an unusual one does not go missing unseen.
    pub fn unused(&self, header: &Header) -> Option<String> {
        let amounts = self.amounts.iter().map(|(_, column)| column);
        let used: Vec<usize> = self
            .id
            .iter()
            .chain(&self.parent)
            .chain(&self.label)
            .chain(amounts)
            .copied()
            .collect();
        let others = header
            .titles
            .iter()
            .enumerate()
            .filter(|(at, title)| !used.contains(at) && !title.is_empty());
        Some(words::list(others.map(|(_, title)| title))).filter(|titles| !titles.is_empty())
    }

    pub fn describe(&self, header: &Header) -> String {
        let titles = |columns: &[usize]| {
            columns
                .iter()
                .map(|&column| header.title(column))
                .collect::<Vec<_>>()
                .join(" + ")
        };
        let named = [
            (Role::Id, self.id.as_slice()),
            (Role::Parent, self.parent.as_slice()),
            (Role::Label, &self.label),
        ];
        let all = named.into_iter().chain(
            self.amounts
                .iter()
                .map(|(role, column)| (*role, std::slice::from_ref(column))),
        );
        let used: Vec<String> = all
            .filter(|(_, columns)| !columns.is_empty())
            .map(|(role, columns)| format!("{} = {}", role.word(), titles(columns)))
            .collect();
        if used.is_empty() {
            "none".into()
        } else {
            used.join(", ")
        }
    }
}

struct Contents<'a> {
    header: &'a Header,
    sample: &'a [Row<'a>],
    is_whole: bool,
}

impl Contents<'_> {
    fn id_and_parent(&self, id: Option<usize>, parent: Option<usize>) -> Result<(usize, usize)> {
        let header = self.header;
        let given_or_usual = |given: Option<usize>, role| {
            given.map_or_else(|| header.usual(role), |column| vec![column])
        };
        let (ids, parents) = (
            given_or_usual(id, Role::Id),
            given_or_usual(parent, Role::Parent),
        );
        if let ([id], [parent]) = (&ids[..], &parents[..])
            && id != parent
            && (header.width == 2 || !self.is_whole)
        {
            return Ok((*id, *parent));
        }
        let every: Vec<usize> = (0..header.width.min(MAX_GUESSED)).collect();
        let or_every = |columns: &[usize]| {
            if columns.is_empty() {
                every.clone()
            } else {
                columns.to_vec()
            }
        };
        let mut fitting = self.fitting(&or_every(&ids), &or_every(&parents), parents.is_empty());
        if fitting.is_empty() && id.is_none() && !parents.is_empty() {
            fitting = self.fitting(&every, &parents, true);
        }
        let is_rival = |&(id, parent): &(usize, usize), (best_id, best_parent): (usize, usize)| {
            // A manager's id beside a manager's name says the same thing twice, which is no ambiguity.
            let differs = |ours, theirs| {
                self.sample
                    .iter()
                    .any(|row| row.get(ours) != row.get(theirs))
            };
            id == best_id && differs(parent, best_parent)
                || parent == best_parent && differs(id, best_id)
        };
        match (&fitting[..], ids.first(), parents.first()) {
            ([best, others @ ..], ..) if !others.iter().any(|other| is_rival(other, *best)) => {
                Ok(*best)
            }
            ([(0, 1), ..], ..) if header.titles.is_empty() && !self.is_whole => Ok((0, 1)),
            ([_, ..], ..) => Err(header.unclear(&[Role::Id, Role::Parent])),
            // No pair makes a tree. Reading the likeliest gives an error with a line.
            ([], Some(id), Some(parent)) if id != parent => Ok((*id, *parent)),
            ([], id, parent)
                if header.width == 2 && (header.titles.is_empty() || parent.is_some()) =>
            {
                let parent = parent.copied().or(id.map(|id| 1 - id)).unwrap_or(1);
                Ok((1 - parent, parent))
            }
            _ => Err(self.no_parents()),
        }
    }

    /// The pairs in which about the most parents are ids. Unless titles vouch for a pair, it must make a tree.
    fn fitting(&self, ids: &[usize], parents: &[usize], is_guess: bool) -> Vec<(usize, usize)> {
        let keys = |column: usize| {
            self.sample
                .iter()
                .map(move |row| super::link::forgiving(row.get(column)))
        };
        let parent_keys: Vec<Vec<String>> = parents
            .iter()
            .map(|&parent| keys(parent).collect())
            .collect();
        let mut scored = Vec::new();
        for &id in ids {
            let own: Vec<String> = keys(id).collect();
            let known: HashSet<&String> = own.iter().filter(|key| !key.is_empty()).collect();
            for (&parent, keys) in parents
                .iter()
                .zip(&parent_keys)
                .filter(|&(&parent, _)| parent != id)
            {
                let hits = keys
                    .iter()
                    .zip(&own)
                    .filter(|&(key, own)| key != own && known.contains(key))
                    .count();
                let has_root = keys
                    .iter()
                    .zip(&own)
                    .any(|(key, own)| key == own || is_null(key) || key == "0");
                let is_tree = known.len() == own.len()
                    && (!self.is_whole || has_root && hits * 2 >= own.len());
                if hits > 0 && (is_tree || !is_guess) {
                    scored.push((hits, id, parent));
                }
            }
        }
        let most = scored.iter().map(|&(hits, ..)| hits).max().unwrap_or(0);
        scored
            .into_iter()
            .filter(|&(hits, ..)| hits * 10 >= most * if self.is_whole { 9 } else { 5 })
            .map(|(_, id, parent)| (id, parent))
            .collect()
    }

    fn no_parents(&self) -> Error {
        let is_path = |separator: &&str| {
            let mostly = |column| {
                self.sample
                    .iter()
                    .filter(|row| row.get(column).contains(*separator))
                    .count()
                    * 2
                    > self.sample.len()
            };
            self.header
                .usual(Role::Id)
                .into_iter()
                .chain([0])
                .any(mostly)
        };
        match ["/", "\\", " > ", "::", "."].into_iter().find(is_path) {
            Some(separator) => Error::new(format!(
                "no column holds parents; {}; if the ids are paths, pass --path-separator '{separator}', and otherwise \
                 --id-column and --parent-column",
                self.header.listing()
            )),
            None => self.header.unclear(&[Role::Id, Role::Parent]),
        }
    }
}
