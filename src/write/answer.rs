//! The value alone, as a judge expects it.

use super::Series;
use crate::named::{Judgement, Score};
use std::io::{Result, Write};

pub fn score(out: &mut impl Write, score: Score) -> Result<()> {
    writeln!(out, "{}", score.value)
}

pub fn verdict(out: &mut impl Write, judgement: &Judgement) -> Result<()> {
    match judgement.value() {
        Some(value) => writeln!(out, "{value}"),
        None => writeln!(out, "invalid"),
    }
}

pub fn curve(out: &mut impl Write, series: &Series) -> Result<()> {
    for point in series.points.iter() {
        match point.value() {
            Some(value) => writeln!(out, "{value}")?,
            None => writeln!(out, "none")?,
        }
    }
    Ok(())
}
