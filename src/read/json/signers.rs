//! Sets of signers with a threshold: a quorum set of Stellar, or the owners of a multisig.

use super::fields::Object;
use super::rows::JsonRows;
use crate::graph::NONE;
use crate::message::Result;
use crate::read::table::vocabulary::{NESTED, is_null, is_number, normalized};
use std::borrow::Cow;

/// The key of a set's threshold, and those of its lists of signers and of inner sets.
pub struct SignerKeys {
    threshold: &'static str,
    pub members: &'static [&'static str],
}

const SIGNER_KEYS: [SignerKeys; 3] = [
    SignerKeys {
        threshold: "threshold",
        members: &[
            "validators",
            "innerquorumsets",
            "innersets",
            "innerqsets",
            "owners",
            "signers",
            "voters",
        ],
    },
    // As the multisig wallets before Safe have it.
    SignerKeys {
        threshold: "required",
        members: &["owners"],
    },
    // As stellar-core prints a set.
    SignerKeys {
        threshold: "t",
        members: &["v"],
    },
];

/// The keys under which a node of Stellar has its set.
const WRAPPERS: &[&str] = &["quorumset", "qset"];
/// The keys that may say who a signer or a set is, the best first.
const IDS: [&str; 6] = ["id", "publickey", "address", "key", "value", "name"];

impl SignerKeys {
    /// That in which the `object` is a set of signers, if it is one.
    pub fn of(object: &Object<'_>) -> Option<&'static Self> {
        SIGNER_KEYS.iter().find(|keys| {
            let mut lists = object
                .fields
                .iter()
                .filter(|field| field.value.starts_with('['));
            object.has_key(&[keys.threshold]) && lists.any(|it| it.is_called(keys.members))
        })
    }

    /// Gives the `rows` the usual columns: an id, a label and a threshold.
    pub fn complete(&self, rows: &mut JsonRows<'_>) -> Result<()> {
        rows.fill_references();
        let thresholds = take(rows, self.threshold);
        require_sets(rows, &thresholds)?;
        let mut ids = IDS.map(|key| take(rows, key));
        let [.., values, names] = &mut ids;
        // A value is an address where Safe writes it, but a number there is an amount.
        for value in values.iter_mut().filter(|value| is_number(value)) {
            *value = "".into();
        }
        let names = names.clone();
        let id_column = rows.column("id");
        let threshold_column = rows.column("threshold");
        for (row, threshold) in thresholds.into_iter().enumerate() {
            let mut known = ids.iter().map(|cells| &cells[row]);
            let id = known
                .find(|id| !id.is_empty() && *id != NESTED)
                .cloned()
                .unwrap_or_default();
            if id.is_empty() && threshold.is_empty() {
                let why = "this signer has no name; give it an id, a name or an address";
                return Err(rows.place(row).error(why));
            }
            if !names[row].is_empty() && names[row] != id {
                let label_column = rows.column("label");
                rows.add_cell(row as u32, label_column, names[row].clone());
            }
            rows.add_cell(row as u32, id_column, id);
            rows.add_cell(row as u32, threshold_column, threshold);
        }
        Ok(())
    }
}

/// The set that an `object` wraps, as the record of a node does.
pub fn wrapped_set<'a>(object: &Object<'a>) -> Option<&'a str> {
    let is_set = |value| SignerKeys::of(&Object::parse(value)).is_some();
    object.only(|field| {
        let is_value = field.is_called(&["value"]) && is_set(field.value);
        field.holds_object() && (field.is_called(WRAPPERS) || is_value)
    })
}

/// Takes the cells under a normalized `key` out of the `rows`, however each row spells it.
fn take<'a>(rows: &mut JsonRows<'a>, key: &str) -> Vec<Cow<'a, str>> {
    let titles = (0..).zip(rows.keys().iter());
    let columns = titles.filter(|(_, title)| normalized(title) == key);
    let columns: Vec<u32> = columns.map(|(column, _)| column).collect();
    let mut cells = vec![Cow::default(); rows.len()];
    for column in columns {
        for (cell, own) in cells.iter_mut().zip(rows.take_column(column)) {
            if !own.is_empty() {
                *cell = own;
            }
        }
    }
    cells
}

/// Refuses a set without members, which would count as one signer, and one without a threshold.
fn require_sets(rows: &JsonRows<'_>, thresholds: &[Cow<'_, str>]) -> Result<()> {
    let mut has_members = vec![false; rows.len()];
    for parent in (0..rows.len() as u32).map(|row| rows.parent(row)) {
        if parent != NONE {
            has_members[parent as usize] = true;
        }
    }
    for (row, threshold) in thresholds.iter().enumerate() {
        let why = match (has_members[row], is_null(threshold)) {
            (true, true) => "this set has no threshold; give it one",
            (false, false) => "this set has a threshold and no members; add them, or remove it",
            _ => continue,
        };
        return Err(rows.place(row).error(why));
    }
    Ok(())
}
