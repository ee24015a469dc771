//! The plan, a name a line.

use super::{Case, Outcome};
use crate::named::words::printable;
use std::io::{Result, Write};

/// Names go to a file or a pipe exactly as spelled, and `to_terminal` with their control characters escaped.
pub fn outcome(
    out: &mut impl Write,
    case: Case<'_>,
    outcome: &Outcome,
    to_terminal: bool,
) -> Result<()> {
    for &node in &outcome.plan {
        let name = case.names.spell(node);
        out.write_all(
            if to_terminal {
                printable(&name)
            } else {
                name.as_ref().into()
            }
            .as_bytes(),
        )?;
        out.write_all(b"\n")?;
    }
    Ok(())
}
