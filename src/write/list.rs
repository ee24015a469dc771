//! The plan, a name a line; or several, a plan a line.

use super::Case;
use crate::named::words::printable;
use std::io::{Result, Write};

pub fn plan(out: &mut impl Write, case: Case<'_>, plan: &[u32]) -> Result<()> {
    for &node in plan {
        name(out, case, node)?;
        out.write_all(b"\n")?;
    }
    Ok(())
}

/// The names of a plan have tabs between them.
pub fn plans<'a>(
    out: &mut impl Write,
    case: Case<'_>,
    plans: impl Iterator<Item = &'a [u32]>,
) -> Result<()> {
    for plan in plans {
        for (at, &node) in plan.iter().enumerate() {
            if at > 0 {
                out.write_all(b"\t")?;
            }
            name(out, case, node)?;
        }
        out.write_all(b"\n")?;
    }
    Ok(())
}

/// Names go to a file or a pipe exactly as spelled, and to a terminal with their control characters
/// escaped.
fn name(out: &mut impl Write, case: Case<'_>, node: u32) -> Result<()> {
    let name = case.names.spell(node);
    if case.to_terminal {
        out.write_all(printable(&name).as_bytes())
    } else {
        out.write_all(name.as_bytes())
    }
}
