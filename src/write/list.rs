//! The plan, a name a line.

use super::Case;
use crate::named::words::printable;
use std::io::{Result, Write};

/// Names go to a file or a pipe exactly as spelled, and to a terminal with their control characters
/// escaped.
pub fn plan(out: &mut impl Write, case: Case<'_>, plan: &[u32]) -> Result<()> {
    for &node in plan {
        let name = case.names.spell(node);
        if case.to_terminal {
            out.write_all(printable(&name).as_bytes())?;
        } else {
            out.write_all(name.as_bytes())?;
        }
        out.write_all(b"\n")?;
    }
    Ok(())
}
