//! Sorts the tips into groups by their values in some columns.

use crate::message::{Error, Result, Warning};
use crate::named::words::{self, agree, count, printable, quote};
use crate::named::{Attribute, Dates, Groups, Hierarchy, Interner, NO_VALUE, Strings};
use crate::options::{DATE_COLUMN, GROUP_BY, METADATA, Opt, QuestionOptions};
use crate::read::is_alike;

/// The usual titles of the column from which a `year` or a `month` is taken.
const DATES: [&str; 2] = ["date", "collection date"];
/// Auspice's decimal dates, which serve if there are no others.
const DECIMAL_DATES: &str = "num_date";

/// The columns that make the groups.
pub struct GroupBy<'a> {
    pub columns: &'a [String],
    date_column: Option<&'a str>,
}

/// What one column says of each node.
enum Key<'a> {
    Cells(&'a Attribute),
    /// By node, a place among the years or months.
    Dates(Vec<u32>, Strings),
}

impl<'o> GroupBy<'o> {
    pub fn of(options: &'o QuestionOptions) -> Result<Self> {
        let group_by = Self {
            columns: options.group_by.as_deref().unwrap_or_default(),
            date_column: options.date_column.as_deref(),
        };
        if group_by.date_column.is_some() && !group_by.has_dates() {
            return Err(DATE_COLUMN.error(format!("it is for {GROUP_BY} with year or month")));
        }
        Ok(group_by)
    }

    /// The titles that must be read.
    pub fn titles(&self) -> Vec<String> {
        let mut titles = self.columns.to_vec();
        match self.date_column {
            Some(title) => titles.push(title.into()),
            None if self.has_dates() => {
                titles.extend(DATES.into_iter().chain([DECIMAL_DATES]).map(String::from))
            }
            None => {}
        }
        titles
    }

    fn has_dates(&self) -> bool {
        self.columns.iter().any(|column| is_part_of_date(column))
    }

    /// A column called `year` or `month` comes before dates that no option names.
    fn key<'a>(&self, hierarchy: &'a Hierarchy, column: &str) -> Result<Key<'a>> {
        let is_of_dates = is_part_of_date(column);
        let dates = match (find(hierarchy, column), self.date_column) {
            (_, Some(title)) if is_of_dates => {
                find(hierarchy, title).ok_or_else(|| absent(hierarchy, &DATE_COLUMN, title))?
            }
            (Some(attribute), _) => return Ok(Key::Cells(attribute)),
            (None, _) if is_of_dates => usual_dates(hierarchy, column)?,
            (None, _) => return Err(absent(hierarchy, &GROUP_BY, column)),
        };
        Key::of_dates(hierarchy, dates, is_alike(column, "month"))
    }
}

fn is_part_of_date(column: &str) -> bool {
    is_alike(column, "year") || is_alike(column, "month")
}

/// Warns of the `allowed` tips that lack a value.
pub fn groups(
    hierarchy: &Hierarchy,
    group_by: &GroupBy<'_>,
    allowed: &[u32],
    warnings: &mut Vec<Warning>,
) -> Result<Groups> {
    let columns = group_by.columns;
    let keys = columns.iter().map(|column| group_by.key(hierarchy, column));
    let keys: Vec<Key<'_>> = keys.collect::<Result<_>>()?;
    let mut found = Interner::default();
    let mut group_of = vec![0; hierarchy.tree.node_count()];
    let mut name = String::new();
    for tip in hierarchy.tree.leaves() {
        name.clear();
        for key in &keys {
            name += key.of(tip);
            name.push('/');
        }
        group_of[tip as usize] = found.intern(&name[..name.len() - 1]);
    }

    // Numbers come first, in numeric order, and the group without a value last.
    let found = found.into_strings();
    let rank = |name| {
        let is_number = str::parse::<u64>(name).is_ok();
        (
            name == NO_VALUE,
            !is_number,
            name.len() * usize::from(is_number),
            name,
        )
    };
    let mut order: Vec<usize> = (0..found.len()).collect();
    order.sort_by_cached_key(|&group| rank(found.get(group)));
    let mut places = vec![0; order.len()];
    for (place, &group) in (0..).zip(&order) {
        places[group] = place;
    }
    for group in &mut group_of {
        *group = places[*group as usize];
    }

    let title = printable(&columns.join("/")).into_owned();
    let lacks_value = |&&tip: &&u32| keys.iter().any(|key| key.of(tip) == NO_VALUE);
    let lacking: Vec<&u32> = allowed.iter().filter(lacks_value).collect();
    if !lacking.is_empty() {
        warnings.push(Warning::new(format!(
            "{} {} no {}, and {} {NO_VALUE} in its place: {}",
            count(lacking.len(), "tip"),
            agree(lacking.len(), "has", "have"),
            printable(&columns.join(" or no ")),
            agree(lacking.len(), "gets", "get"),
            words::list(lacking.iter().map(|&&tip| hierarchy.names.spell(tip)))
        )));
    }
    Ok(Groups {
        title,
        names: order.iter().map(|&group| found.get(group).into()).collect(),
        group_of,
    })
}

fn find<'a>(hierarchy: &'a Hierarchy, title: &str) -> Option<&'a Attribute> {
    let attributes = &hierarchy.attributes;
    let exact = attributes.iter().find(|each| each.title == title);
    exact.or_else(|| attributes.iter().find(|each| is_alike(&each.title, title)))
}

/// The dates from which this `part` is taken, where no option names them.
fn usual_dates<'a>(hierarchy: &'a Hierarchy, part: &str) -> Result<&'a Attribute> {
    match DATES.map(|title| find(hierarchy, title)) {
        [Some(one), Some(other)] => Err(Error::new(format!(
            "both {} and {} hold dates; pass one of them to {DATE_COLUMN}",
            quote(&one.title),
            quote(&other.title)
        ))),
        [one, other] => one
            .or(other)
            .or(find(hierarchy, DECIMAL_DATES))
            .ok_or_else(|| {
                absent(hierarchy, &GROUP_BY, part)
                    .and(&format!("; name one of dates with {DATE_COLUMN}"))
            }),
    }
}

/// The error for a `column` that an `option` gives, and that there is not.
fn absent(hierarchy: &Hierarchy, option: &Opt, column: &str) -> Error {
    let titles = &hierarchy.titles;
    let advice = if titles.is_empty() {
        format!("the input has none, so pass a table with {METADATA}")
    } else if titles.iter().any(|title| is_alike(title, column)) {
        "it was read for another question, so read the tree again for this one".into()
    } else {
        format!(
            "the columns are {}",
            words::list_first(60, titles.iter().filter(|title| !title.is_empty()))
        )
    };
    option.error(format!("{} is no column; {advice}", quote(column)))
}

impl Key<'_> {
    /// The year of each tip's date or, if the groups `are_months`, its year and month.
    fn of_dates(hierarchy: &Hierarchy, dates: &Attribute, are_months: bool) -> Result<Self> {
        let reader = Dates::of(dates.cells.iter());
        // Many tips share a date, which is read once.
        let mut cells = Interner::default();
        let mut names = Strings::default();
        let mut places = vec![0; hierarchy.tree.node_count()];
        for tip in hierarchy.tree.leaves() {
            let cell = dates.of(tip);
            let place = cells.intern(cell);
            places[tip as usize] = place;
            if place as usize == names.len() {
                let known = reader
                    .read(cell, are_months)
                    .map_err(|why| dates.error(tip, &why))?;
                names.push(&match (known.year, known.month) {
                    (Some(year), Some(month)) => format!("{year}-{month:02}"),
                    (Some(year), None) if !are_months => year.to_string(),
                    _ => String::new(),
                });
            }
        }
        Ok(Self::Dates(places, names))
    }

    fn of(&self, tip: u32) -> &str {
        let value = match self {
            Self::Cells(attribute) => attribute.of(tip),
            Self::Dates(places, names) => names.get(places[tip as usize] as usize),
        };
        // Nextstrain writes a question mark for what is not known.
        if matches!(value, "" | "?") {
            NO_VALUE
        } else {
            value
        }
    }
}
