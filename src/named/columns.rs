//! Titled columns of text that are held in memory, as a data frame's are.

use super::Strings;

/// A table in memory, as the title and the cells of each column. An empty cell is a missing value.
///
/// It can be collected from pairs of a title and its cells.
#[derive(Debug, Clone, Default)]
pub struct Columns(pub(crate) Vec<(String, Strings)>);

impl Columns {
    /// No columns.
    pub fn new() -> Self {
        Self::default()
    }

    /// Starts a column with this `title`. Each call of the result adds a cell to it.
    pub fn start(&mut self, title: String) -> impl FnMut(&str) {
        self.0.push((title, Strings::default()));
        let (_, cells) = self.0.last_mut().expect("it has just been added");
        |cell| cells.push(cell)
    }
}

impl<Title, Cells> FromIterator<(Title, Cells)> for Columns
where
    Title: Into<String>,
    Cells: IntoIterator<Item: AsRef<str>>,
{
    fn from_iter<I: IntoIterator<Item = (Title, Cells)>>(columns: I) -> Self {
        let columns = columns
            .into_iter()
            .map(|(title, cells)| (title.into(), cells.into_iter().collect()));
        Self(columns.collect())
    }
}
