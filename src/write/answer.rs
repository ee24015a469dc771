//! The value alone, as a judge expects it.

use super::{Curve, Outcome, Verdict};
use std::io::{Result, Write};

pub fn outcome(out: &mut impl Write, outcome: &Outcome) -> Result<()> {
    writeln!(out, "{}", outcome.value)
}

pub fn verdict(out: &mut impl Write, verdict: &Verdict) -> Result<()> {
    match &verdict.value {
        Ok(value) => writeln!(out, "{value}"),
        Err(_) => writeln!(out, "invalid"),
    }
}

pub fn curve(out: &mut impl Write, curve: &Curve) -> Result<()> {
    curve.points().try_for_each(|point| match point.best {
        Some((value, _)) => writeln!(out, "{value}"),
        None => writeln!(out, "none"),
    })
}
