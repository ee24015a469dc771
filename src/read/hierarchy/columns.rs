//! Which columns are read: those that place the rows, and then labels and amounts, each chosen by
//! an option or by a usual title.

use super::gates;
use super::partial::Percentages;
use super::records::Records;
use super::sample::SampleRows;
use super::shape::{Layout, Shape};
use crate::message::{Error, Result};
use crate::named::{Role, Subject, words};
use crate::read::json::auspice;
use crate::read::settings::TreeSettings;
use crate::read::table::Table;
use crate::read::table::header::{Header, Wanted};
use crate::read::table::vocabulary::normalized;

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
    /// The columns among the `amounts` that are thresholds only if they turn out to hold gates.
    possible_gates: Vec<usize>,
    /// The amounts for which choosing a column failed, with the error.
    pub unusable: Vec<(Role, Error)>,
    /// Of a flat list: the columns that say what share of the whole each holder has.
    pub percentages: Vec<Percentages>,
}

impl<'a> ChosenColumns<'a> {
    pub fn choose(table: &Table, header: &Header, settings: &'a TreeSettings) -> Result<Self> {
        let wanted = settings.wanted();
        let sample = SampleRows::of(table, header)?;
        let layout = Layout::choose(table, &sample, settings)?;
        let percentages = match layout.shape {
            Shape::Flat(Some(weights)) => Percentages::find_all(&sample, weights),
            _ => Vec::new(),
        };
        let mut chosen = Self {
            id: layout.id,
            shape: layout.shape,
            label: Vec::new(),
            amounts: Vec::new(),
            attributes: settings.uses.attributes_in(header),
            identity: None,
            possible_gates: Vec::new(),
            unusable: Vec::new(),
            percentages,
        };
        chosen.label = chosen.label_columns(header, &wanted)?;
        for &role in &settings.uses.amounts {
            if let Err(error) = chosen.add_amount(table, header, &wanted, role) {
                chosen.unusable.push((role, error));
            }
        }
        chosen.identity = chosen.identity_column(header, &wanted)?;
        Ok(chosen)
    }

    pub fn parent(&self) -> Option<usize> {
        match self.shape {
            Shape::ParentColumn(column) => Some(column),
            _ => None,
        }
    }

    /// The columns of which each row's cell is kept as it is.
    pub fn copied(&self) -> impl Iterator<Item = usize> + Clone {
        let amounts = self.amounts.iter().map(|&(_, column)| column);
        let attributes = self.attributes.iter().map(|&(_, column)| column);
        let names = self.label.iter().copied().chain(self.identity);
        amounts.chain(attributes).chain(names)
    }

    pub fn is_flat(&self) -> bool {
        matches!(self.shape, Shape::Flat(_))
    }

    /// Whether it has weights, and parents that neither an option nor a usual title vouches for.
    pub fn may_be_flat(&self, header: &Header, wanted: &Wanted<'_>) -> bool {
        let is_untitled = |column| !header.usual(Role::Parent).contains(&column);
        self.parent().is_some_and(is_untitled)
            && wanted.name_of(Role::Parent).is_none()
            && self.amounts.iter().any(|&(role, _)| role == Role::Weight)
    }

    /// The columns besides the ids that do nothing but say where a row is in the tree.
    pub fn placing(&self) -> Vec<usize> {
        match &self.shape {
            Shape::ParentColumn(column) | Shape::Depths(column) => vec![*column],
            Shape::Levels(columns) => columns.clone(),
            Shape::Paths(_) | Shape::Indented(_) | Shape::Nested | Shape::Flat(_) => Vec::new(),
        }
    }

    /// The columns with a usual title for the `role` that neither name nor place the rows.
    fn candidates(&self, header: &Header, role: Role) -> Vec<usize> {
        let mut columns = header.usual(role);
        columns.retain(|&column| self.is_spare(column));
        columns
    }

    fn is_spare(&self, column: usize) -> bool {
        Some(column) != self.id && !self.placing().contains(&column)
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
        let is_titled_id = |title: &String| normalized(title).ends_with("id");
        Ok(column.filter(|&column| header.titles.get(column).is_some_and(is_titled_id)))
    }

    fn label_columns(&self, header: &Header, wanted: &Wanted<'_>) -> Result<Vec<usize>> {
        if header.is_turned_off(wanted, Role::Label) {
            return Ok(Vec::new());
        }
        let usual = self.candidates(header, Role::Label).first().copied();
        if let Some(column) = header.named(wanted, Role::Label)?.or(usual) {
            return Ok(vec![column]);
        }
        let first_name = header.titled("firstname givenname");
        let last_name = header.titled("lastname surname familyname");
        Ok(match (first_name, last_name) {
            (Some(first), Some(last)) => vec![first, last],
            _ => Vec::new(),
        })
    }

    fn add_amount(
        &mut self,
        table: &Table,
        header: &Header,
        wanted: &Wanted<'_>,
        role: Role,
    ) -> Result<()> {
        if header.is_turned_off(wanted, role) {
            return Ok(());
        }
        if role == Role::Threshold && self.is_flat() {
            let why = "each row of a flat list is a leaf, which has no threshold";
            return wanted
                .name_of(role)
                .map_or(Ok(()), |_| Err(role.option().unused(why)));
        }
        if let Some(name) = wanted.name_of(role) {
            let lengths = auspice::title_of_lengths(table, name).filter(|_| role == Role::Length);
            let column = header.column(lengths.as_deref().unwrap_or(name), role.option())?;
            self.amounts.push((role, column));
            return Ok(());
        }
        if role == Role::Weight
            && let Ok(Some(column)) = header.named(wanted, Role::Cost)
            && header.usual(role).contains(&column)
            && self.weighs_too(header, column)?
        {
            self.amounts.push((role, column));
            return Ok(());
        }
        // Any other column that the user named for one role does not serve another.
        let is_taken = |column: usize| {
            let mut named = wanted.named.iter();
            named.any(|(_, name)| header.find_column(name) == Some(column))
        };
        let is_free = |&column: &usize| self.is_spare(column) && !is_taken(column);
        if let Some(column) = header.amount(table, role, is_free)? {
            self.amounts.push((role, column));
        } else if role == Role::Threshold {
            let candidates = gates::candidates(table, header).into_iter();
            self.possible_gates = candidates.filter(is_free).collect();
            let columns = self.possible_gates.iter().map(|&column| (role, column));
            self.amounts.extend(columns);
        }
        Ok(())
    }

    /// Whether a `column` with a title of weights holds them, though it is named for the costs. A
    /// stake may well be both, and a column that is called just "weight" may be any number.
    fn weighs_too(&self, header: &Header, column: usize) -> Result<bool> {
        if let Shape::Flat(weights) = self.shape {
            return Ok(weights == Some(column));
        }
        if header.usual(Role::Weight).len() > 1 || normalized(header.text(column)) == "weight" {
            return Ok(false);
        }
        let option = Role::Weight.option();
        Err(header.place.error(format!(
            "{} holds the costs, and may hold the weights too; pass {} or {}",
            header.title(column),
            option.to(header.name_for_option(column)),
            option.to("none")
        )))
    }

    /// Drops the columns that hold no gates, now that the rows have their `parents`.
    pub fn choose_gates(&mut self, header: &Header, records: &mut Records, parents: &[u32]) {
        if self.possible_gates.is_empty() {
            return;
        }
        let place = |column| {
            self.amounts
                .iter()
                .position(|&it| it == (Role::Threshold, column))
        };
        let is_inner = records.inner_flags(parents);
        let inner = (0..records.len() - records.added).filter(|&row| is_inner[row]);
        let cells = |column| {
            let cells = &records.cells[place(column).expect("each was gathered")];
            let lines = &records.lines;
            inner.clone().map(move |row| (cells.get(row), lines[row]))
        };
        let chosen = gates::choose(header, &self.possible_gates, cells);
        for at in (0..self.amounts.len()).rev() {
            let (role, column) = self.amounts[at];
            if role == Role::Threshold && !matches!(chosen, Ok(Some(gates)) if gates == column) {
                self.amounts.remove(at);
                records.cells.remove(at);
            }
        }
        if let Err(error) = chosen {
            self.unusable.push((Role::Threshold, error));
        }
    }

    /// The amounts that are not wanted, though the table has a column for them.
    pub fn unread(&self, header: &Header, settings: &TreeSettings) -> Vec<Role> {
        let wanted = settings.wanted();
        let is_present = |role: Role| match wanted.name_of(role) {
            Some(_) => !header.is_turned_off(&wanted, role),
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

    /// Whether the rows are the holders of a flat list, or people, as the titles may show.
    pub fn subject(&self, header: &Header) -> Subject {
        const SIGNS: &str = "employee staff person manager report supervisor boss";
        if self.is_flat() {
            return Subject::Holders;
        }
        let mut columns = self.id.into_iter().chain(self.parent());
        let is_of_staff = |title: &String| {
            SIGNS
                .split(' ')
                .any(|sign| normalized(title).contains(sign))
        };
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

    /// The titles of the columns that are not read, so that the user notices an amount under an
    /// unusual title.
    pub fn unused(&self, header: &Header) -> Option<String> {
        let mut used = Vec::from_iter(self.identity);
        used.extend(self.roles().into_iter().flat_map(|(_, columns)| columns));
        used.extend(self.attributes.iter().map(|&(_, column)| column));
        let mut others = Vec::new();
        for (column, title) in header.titles.iter().enumerate() {
            if !used.contains(&column) && !title.is_empty() {
                others.push(title);
            }
        }
        (!others.is_empty()).then(|| words::list(others.iter()))
    }
}
