//! The plan, a name a line; or several, a plan a line.

use super::Case;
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

fn name(out: &mut impl Write, case: Case<'_>, node: u32) -> Result<()> {
    out.write_all(case.verbatim(&case.names.spell(node)).as_bytes())
}
