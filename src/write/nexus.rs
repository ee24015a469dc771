//! What is left of a tree, in NEXUS and with its annotations.

use super::newick::{Dialect, OutputTree};
use super::{Case, Pruned};
use std::io::{Result, Write};

/// What ends a bare word in NEXUS, and not in Newick.
const PUNCTUATION: [char; 12] = ['{', '}', '/', '\\', '=', '*', '"', '`', '+', '-', '<', '>'];

/// Writes one tree, and leaves its block open for further cases.
pub fn pruned(out: &mut impl Write, case: Case<'_>, pruned: &Pruned<'_>) -> Result<()> {
    let mut output = OutputTree::of(pruned);
    if !pruned.rooting.is_rooted() {
        output.drop_stem();
    }
    let dialect = Dialect {
        punctuation: &PUNCTUATION,
        annotations: pruned.annotations,
    };
    if case.is_first() {
        out.write_all(b"#NEXUS\n\n")?;
        // Several trees may each keep other tips, which are not known yet.
        if case.number.is_none() {
            taxa(out, case, &output.tips(), dialect)?;
        }
        out.write_all(b"begin trees;\n")?;
    }
    let numbered = format!("tree_{}", case.number.unwrap_or(1));
    out.write_all(b"\ttree ")?;
    dialect.write_label(out, case, pruned.name.unwrap_or(&numbered))?;
    let mark = if pruned.rooting.is_rooted() { 'R' } else { 'U' };
    write!(out, " = [&{mark}] ")?;
    output.write(out, case, pruned, dialect)
}

/// Closes the block of trees.
pub fn end(out: &mut impl Write) -> Result<()> {
    out.write_all(b"end;\n")
}

fn taxa(out: &mut impl Write, case: Case<'_>, tips: &[u32], dialect: Dialect<'_>) -> Result<()> {
    let count = tips.len();
    writeln!(out, "begin taxa;\n\tdimensions ntax={count};\n\ttaxlabels")?;
    for &tip in tips {
        out.write_all(b"\t\t")?;
        dialect.write_label(out, case, &case.names.spell(tip))?;
        out.write_all(b"\n")?;
    }
    out.write_all(b"\t;\nend;\n\n")
}
