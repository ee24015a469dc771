//! The usual names of columns.

pub use crate::named::Role;

use Role::*;

const NAMES: [(Role, &str); 9] = [
    (
        Id,
        "id employeeid empid empno employeenumber employeeno nodeid staffid personid userid childid key code path \
          fullpath child employee employeename node member person name fullname",
    ),
    (
        Parent,
        "parent parentid pid manager managerid mgr mgrid linemanager reportsto reportingto supervisor boss superior",
    ),
    (Label, "label displayname fullname name employeename"),
    (Cost, "cost costs"),
    (Weight, "weight weights"),
    (
        Threshold,
        "threshold thresholds thresholdpct thresholdpercent",
    ),
    (Length, "length branchlength edgelength"),
    (
        Source,
        "source from origin src sourceurl fromurl sourcepage frompage linkfrom page url",
    ),
    // In a crawler's export that has a "Destination" or a "To", "Target" is the link's attribute.
    (
        Target,
        "destination to target dst dest targeturl tourl destinationurl targetpage topage linkto linksto link href",
    ),
];

impl Role {
    /// How usual the `title` is for this role, 0 being the most; `None` if it is not.
    pub fn rank(self, title: &str) -> Option<usize> {
        let title = plain(title);
        let usual = NAMES[self as usize]
            .1
            .split_whitespace()
            .position(|name| name == title);
        let is_parental = ["parent", "manager", "reportsto", "supervisor", "boss"]
            .iter()
            .any(|start| title.starts_with(start));
        let is_key = ["id", "key", "code", "name", "number", "no", "email"]
            .iter()
            .any(|end| title.ends_with(end));
        usual.or((self == Parent && is_parental && is_key).then_some(usize::MAX))
    }
}

pub fn is_usual(title: &str) -> bool {
    title.len() < 64 && NAMES.iter().any(|(role, _)| role.rank(title).is_some())
}

/// A title without case, spacing, punctuation or a unit in brackets: "Cost (EUR)" is "cost".
pub fn plain(title: &str) -> String {
    let before_unit = title
        .split(['(', '['])
        .find(|part| !part.trim().is_empty())
        .unwrap_or_default();
    before_unit
        .chars()
        .filter(|letter| letter.is_alphanumeric())
        .flat_map(char::to_lowercase)
        .collect()
}

/// Whether the cell is one of the ways in which programs and people write "nothing".
pub fn is_null(cell: &str) -> bool {
    let nulls = [
        "", "-", "--", "–", "—", "null", "(null)", "[null]", "\\n", "none", "nil", "n/a", "#n/a",
        "na", "<na>", "nan",
    ];
    nulls.iter().any(|null| cell.eq_ignore_ascii_case(null))
}
