//! Which column is which: by the user's word, by usual titles, and where those leave a choice, by
//! the contents.

use super::guess::Sample;
use crate::message::Result;
use crate::named::{Role, words};
use crate::read::TreeSettings;
use crate::read::table::Table;
use crate::read::table::header::{Header, Wanted};

/// How a table says which row is under which.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Shape<'a> {
    /// This column holds the id of each row's parent.
    ParentColumn(usize),
    /// Ids are paths, whose parts this separator joins.
    Paths(&'a str),
    /// The format puts each row inside its parent.
    Nested,
}

/// The columns that are read, each by its place from 0.
pub struct ChosenColumns<'a> {
    /// Absent only where nested rows have no names.
    pub id: Option<usize>,
    pub shape: Shape<'a>,
    /// None, one, or a first name and a last name.
    pub label: Vec<usize>,
    pub amounts: Vec<(Role, usize)>,
}

impl<'a> ChosenColumns<'a> {
    pub fn choose(table: &Table, header: &Header, settings: &'a TreeSettings) -> Result<Self> {
        let wanted = settings.wanted();
        let named_id = header.named(&wanted, Role::Id)?;
        let named_parent = header.named(&wanted, Role::Parent)?;
        let sample = Sample::of(table, header)?;

        let mut chosen = if let Some(separator) = &settings.path_separator {
            let id = named_id.unwrap_or_else(|| sample.path_column(separator));
            Self::new(Some(id), Shape::Paths(separator))
        } else if table.nesting.is_some() && named_parent.is_none() {
            Self::new(named_id.or_else(|| sample.name_column()), Shape::Nested)
        } else {
            let pair = sample.id_and_parent(named_id, named_parent)?;
            Self::new(Some(pair.id), Shape::ParentColumn(pair.parent))
        };
        chosen.label = chosen.label_columns(header, &wanted)?;
        chosen.amounts = chosen.amount_columns(header, &wanted, &settings.amounts)?;
        Ok(chosen)
    }

    fn new(id: Option<usize>, shape: Shape<'a>) -> Self {
        Self {
            id,
            shape,
            label: Vec::new(),
            amounts: Vec::new(),
        }
    }

    pub fn parent(&self) -> Option<usize> {
        match self.shape {
            Shape::ParentColumn(column) => Some(column),
            Shape::Paths(_) | Shape::Nested => None,
        }
    }

    /// The columns with a usual title for the `role` that hold neither the ids nor the parents.
    fn candidates(&self, header: &Header, role: Role) -> Vec<usize> {
        let mut columns = header.usual(role);
        columns.retain(|&column| Some(column) != self.id && Some(column) != self.parent());
        columns
    }

    fn label_columns(&self, header: &Header, wanted: &Wanted<'_>) -> Result<Vec<usize>> {
        if is_turned_off(header, wanted, Role::Label) {
            return Ok(Vec::new());
        }
        let usual = self.candidates(header, Role::Label).first().copied();
        if let Some(column) = header.named(wanted, Role::Label)?.or(usual) {
            return Ok(vec![column]);
        }
        let first_name = header.titled(&["firstname", "givenname"]);
        let last_name = header.titled(&["lastname", "surname", "familyname"]);
        Ok(match (first_name, last_name) {
            (Some(first), Some(last)) => vec![first, last],
            _ => Vec::new(),
        })
    }

    fn amount_columns(
        &self,
        header: &Header,
        wanted: &Wanted<'_>,
        roles: &[Role],
    ) -> Result<Vec<(Role, usize)>> {
        let mut named = Vec::new();
        for &role in roles {
            if !is_turned_off(header, wanted, role) {
                named.push((role, header.named(wanted, role)?));
            }
        }
        // A column that the user named for one role does not serve another by its title.
        let is_taken = |column: usize| named.iter().any(|&(_, taken)| taken == Some(column));

        let mut amounts = Vec::new();
        for &(role, named_column) in &named {
            let mut usual = self.candidates(header, role);
            usual.retain(|&column| !is_taken(column));
            match (named_column, &usual[..]) {
                (Some(column), _) | (None, &[column]) => amounts.push((role, column)),
                (None, []) => {}
                (None, _) => return Err(header.unclear(&[role])),
            }
        }
        Ok(amounts)
    }

    /// The amounts that are not wanted, though the table has a column for them.
    pub fn unread(&self, header: &Header, settings: &TreeSettings) -> Vec<Role> {
        let wanted = settings.wanted();
        let is_present = |role: Role| match wanted.name_of(role) {
            Some(_) => !is_turned_off(header, &wanted, role),
            None => !self.candidates(header, role).is_empty(),
        };
        let mut roles = Role::AMOUNTS.to_vec();
        roles.retain(|&role| !settings.amounts.contains(&role) && is_present(role));
        roles
    }

    /// Each role that is in use, with its columns.
    fn roles(&self) -> Vec<(Role, Vec<usize>)> {
        let mut roles = vec![
            (Role::Id, Vec::from_iter(self.id)),
            (Role::Parent, Vec::from_iter(self.parent())),
            (Role::Label, self.label.clone()),
        ];
        for &(role, column) in &self.amounts {
            roles.push((role, vec![column]));
        }
        roles.retain(|(_, columns)| !columns.is_empty());
        roles
    }

    /// The choice in words: `id = "Staff no", parent = "Boss"`.
    pub fn describe(&self, header: &Header) -> String {
        let mut clauses = Vec::new();
        for (role, columns) in self.roles() {
            let titles: Vec<String> = columns.iter().map(|&at| header.title(at)).collect();
            clauses.push(format!("{} = {}", role.word(), titles.join(" + ")));
        }
        if clauses.is_empty() {
            return "none".into();
        }
        clauses.join(", ")
    }

    /// The titles of the other columns, so that an amount under an unusual one is not lost unseen.
    pub fn unused(&self, header: &Header) -> Option<String> {
        let used: Vec<usize> = self
            .roles()
            .into_iter()
            .flat_map(|(_, columns)| columns)
            .collect();
        let mut others = Vec::new();
        for (column, title) in header.titles.iter().enumerate() {
            if !used.contains(&column) && !title.is_empty() {
                others.push(title);
            }
        }
        (!others.is_empty()).then(|| words::list(others.iter()))
    }
}

/// Whether the user asked for no column in this `role`. A column that is titled "none" comes first.
fn is_turned_off(header: &Header, wanted: &Wanted<'_>, role: Role) -> bool {
    wanted.name_of(role) == Some("none") && header.named(wanted, role).is_err()
}
