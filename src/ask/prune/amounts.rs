//! The tips' weights and scores, from the columns that the options name.

use crate::ask::columns::{attribute, flag, is_gap};
use crate::ask::conditions::MISSING;
use crate::message::Result;
use crate::named::words::{self, agree, count, printable, quote};
use crate::named::{Hierarchy, WHERE};

use crate::options::{EXCLUDE, PREFER, WEIGHT_COLUMN};
use crate::problem::prune::Options;

/// By node, if a column was named for them. Only a tip that the `options` exclude may lack one.
pub fn weights(hierarchy: &Hierarchy, options: &Options) -> Result<Option<Vec<f64>>> {
    const NO_WEIGHT: &str = "no weight; write a number from 0 up";
    let Some(title) = &hierarchy.tip_weights else {
        return Ok(None);
    };
    let column = attribute(hierarchy, &WEIGHT_COLUMN, title)?;
    let tips = options.allowed(&hierarchy.tree);
    let lacking = Vec::from_iter(column.fetched(&tips).filter(|&tip| is_gap(column.of(tip))));
    if let Some(&tip) = lacking.first() {
        let why = format!(
            "{} {} no weight in {}: {}; write 0 for a tip that needs no representative, or pass {}",
            count(lacking.len(), "tip"),
            agree(lacking.len(), "has", "have"),
            quote(title),
            words::list(lacking.iter().map(|&tip| hierarchy.names.spell(tip))),
            EXCLUDE.to(printable(&format!("{WHERE}{title}={MISSING}")))
        );
        return Err(column.error(tip, &why));
    }

    let is_percent = |tip: u32| column.of(tip).ends_with('%');
    let has_percents = column.fetched(&tips).any(is_percent);
    let mut weights = vec![0.0; hierarchy.tree.node_count()];
    for tip in column.fetched(&tips) {
        weights[tip as usize] = match column.require_number(tip, NO_WEIGHT)? {
            ..0.0 => return Err(column.cell_is(tip, NO_WEIGHT)),
            0.0 => 0.0,
            _ if has_percents && !is_percent(tip) => {
                return Err(
                    column.cell_is(tip, "unlike the percentages; give all the sign, or none")
                );
            }
            weight => weight,
        };
    }
    Ok(Some(weights))
}

/// By node, the score of each of the `tips` in the column with this `title`. To have none is
/// lowest.
pub fn scores(hierarchy: &Hierarchy, title: &str, tips: &[u32]) -> Result<Vec<f64>> {
    let column = attribute(hierarchy, &PREFER, title)?;
    let mut scores = vec![f64::MIN; hierarchy.tree.node_count()];
    for tip in column.fetched(tips).filter(|&tip| !is_gap(column.of(tip))) {
        scores[tip as usize] = match flag(column.of(tip)) {
            Some(is_true) => is_true.into(),
            None => column.require_number(tip, "no score; write a number, or true or false")?,
        };
    }
    Ok(scores)
}
