//! A site's faults, one a line and sorted, so that a diff shows what changed.

use super::Case;
use crate::named::words::guarded;
use crate::options::Fault;
use std::io::{Result, Write};

/// The first line, with the version of the format. It sorts before the others.
const TITLE: &str = "# rootward baseline, version 1: fault, page, and the target of a broken link";

/// Each of the `faults` is its kind, its page and any target. A depth would change with every edit,
/// so there is none.
pub fn faults<'a>(
    out: &mut impl Write,
    case: Case<'_>,
    faults: impl Iterator<Item = (Fault, u32, Option<&'a str>)>,
) -> Result<()> {
    let mut lines = vec![TITLE.to_owned()];
    for (kind, page, target) in faults {
        let page = case.names.spell_cell(page);
        lines.push(match target {
            Some(target) => format!("{kind}\t{page}\t{}", guarded(target)),
            None => format!("{kind}\t{page}"),
        });
    }
    lines.sort_unstable();
    for line in lines {
        writeln!(out, "{line}")?;
    }
    Ok(())
}
