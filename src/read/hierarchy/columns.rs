//! Which columns are read: those that place the rows, and then labels and amounts, by the user's
//! word or by usual titles.

use super::sample::Sample;
use super::shape::{Layout, Shape};
use crate::message::{Result, Warning};
use crate::named::{Role, Subject, words};
use crate::read::settings::TreeSettings;
use crate::read::table::Table;
use crate::read::table::header::{Header, Wanted};
use crate::read::table::vocabulary::plain;

/// The columns that are read, each by its place from 0.
pub struct ChosenColumns<'a> {
    pub id: Option<usize>,
    pub shape: Shape<'a>,
    /// None, one, or a first name and a last name.
    pub label: Vec<usize>,
    pub amounts: Vec<(Role, usize)>,
    pub attributes: Vec<(String, usize)>,
    /// Where names may repeat, a column whose title says that its cells should not.
    pub identity: Option<usize>,
    /// Set where a column was chosen by its contents.
    pub doubt: Option<Warning>,
}

impl<'a> ChosenColumns<'a> {
    pub fn choose(table: &Table, header: &Header, settings: &'a TreeSettings) -> Result<Self> {
        let wanted = settings.wanted();
        let layout = Layout::choose(table, &Sample::of(table, header)?, &wanted)?;
        let mut chosen = Self {
            id: layout.chosen.id,
            shape: layout.chosen.shape,
            label: Vec::new(),
            amounts: Vec::new(),
            attributes: settings.uses.attributes_in(header),
            identity: None,
            doubt: layout.doubt,
        };
        chosen.label = chosen.label_columns(header, &wanted)?;
        chosen.amounts = chosen.amount_columns(header, &wanted, &settings.uses.amounts)?;
        chosen.identity = chosen.identity_column(header, &wanted)?;
        Ok(chosen)
    }

    pub fn parent(&self) -> Option<usize> {
        match self.shape {
            Shape::ParentColumn(column) => Some(column),
            _ => None,
        }
    }

    /// The columns besides the ids that do nothing but say where a row is in the tree.
    pub fn placing(&self) -> Vec<usize> {
        match &self.shape {
            Shape::ParentColumn(column) | Shape::Depths(column) => vec![*column],
            Shape::Levels(columns) => columns.clone(),
            Shape::Paths(_) | Shape::Indented(_) | Shape::Nested => Vec::new(),
        }
    }

    /// The columns with a usual title for the `role` that neither name nor place the rows.
    fn candidates(&self, header: &Header, role: Role) -> Vec<usize> {
        let placing = self.placing();
        let mut columns = header.usual(role);
        columns.retain(|column| Some(*column) != self.id && !placing.contains(column));
        columns
    }

    fn identity_column(&self, header: &Header, wanted: &Wanted<'_>) -> Result<Option<usize>> {
        if !matches!(
            self.shape,
            Shape::Depths(_) | Shape::Indented(_) | Shape::Nested
        ) {
            return Ok(None);
        }
        let usual = header.usual(Role::Id).first().copied();
        let column = header.named(wanted, Role::Id)?.or(usual);
        let is_titled_id = |title: &String| plain(title).ends_with("id");
        Ok(column.filter(|&column| header.titles.get(column).is_some_and(is_titled_id)))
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
        roles.retain(|&role| !settings.uses.amounts.contains(&role) && is_present(role));
        roles
    }

    /// Each role that is in use, with its columns.
    fn roles(&self) -> Vec<(Role, Vec<usize>)> {
        let placing_role = match self.shape {
            Shape::Levels(_) => Role::Level,
            Shape::Depths(_) => Role::Depth,
            _ => Role::Parent,
        };
        let mut roles = vec![
            (Role::Id, Vec::from_iter(self.id)),
            (placing_role, self.placing()),
            (Role::Label, self.label.clone()),
        ];
        for &(role, column) in &self.amounts {
            roles.push((role, vec![column]));
        }
        roles.retain(|(_, columns)| !columns.is_empty());
        roles
    }

    /// Whether the titles show that the rows are people.
    pub fn subject(&self, header: &Header) -> Subject {
        const SIGNS: [&str; 7] = [
            "employee",
            "staff",
            "person",
            "manager",
            "report",
            "supervisor",
            "boss",
        ];
        let mut columns = self.id.into_iter().chain(self.parent());
        let is_of_staff = |title: &String| SIGNS.iter().any(|sign| plain(title).contains(sign));
        if columns.any(|column| header.titles.get(column).is_some_and(is_of_staff)) {
            return Subject::Staff;
        }
        Subject::Nodes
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
            .chain(self.attributes.iter().map(|&(_, column)| column))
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
