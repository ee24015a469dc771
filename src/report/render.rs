//! Each reply in each of its formats.

use super::formats::Formats;
use super::measures::{measure, proof, series};
use super::{heading, html};
use crate::ask::instance::Instance;
use crate::ask::prepared::Prepared;
use crate::ask::{Answer, Curve, Verdict};
use crate::message::{Error, Result, Warning};
use crate::options::{FORMAT, Format};
use crate::write::{self, Case, Summary, csv};
use std::io::{self, Write};

/// An answer, a verdict or a curve.
#[derive(Clone, Copy)]
pub enum ReplyRef<'a> {
    Answer(&'a Answer),
    Verdict(&'a Verdict),
    Curve(&'a Curve),
}

impl<'a> ReplyRef<'a> {
    pub fn prepared(self) -> &'a Prepared {
        match self {
            Self::Answer(answer) => &answer.prepared,
            Self::Verdict(verdict) => &verdict.prepared,
            Self::Curve(curve) => &curve.prepared,
        }
    }

    pub fn formats(self) -> Formats {
        match self {
            Self::Answer(_) => Formats::OF_ANSWER,
            Self::Verdict(_) => Formats::OF_VERDICT,
            Self::Curve(_) => Formats::OF_CURVE,
        }
    }

    /// A warning of what the input has and this `format` loses. It names no case, so a job shows it
    /// once for all the trees of a file.
    pub fn loss_in(self, format: Format) -> Option<Warning> {
        let prepared = self.prepared();
        let hierarchy = match &prepared.instance {
            Instance::Removal(removal) => &removal.hierarchy,
            Instance::Tips(tips) => &tips.hierarchy,
            _ => return None,
        };
        let text = "the annotations in [&...] are not written to Newick; NEXUS keeps them";
        let is_lost = format == Format::Newick && hierarchy.annotations.is_some();
        is_lost.then(|| Warning::new(text).within(&prepared.label.input.file, None))
    }

    /// Writes it in one of its formats. A report and NEXUS are left open for further cases.
    pub fn render(self, out: &mut impl Write, format: Format, case: Case<'_>) -> Result<()> {
        match self {
            Self::Answer(reply) => answer(out, format, case, reply),
            Self::Verdict(reply) => verdict(out, format, case, reply).map_err(Error::of_output),
            Self::Curve(reply) => curve(out, format, case, reply).map_err(Error::of_output),
        }
    }
}

fn answer(out: &mut impl Write, format: Format, case: Case<'_>, answer: &Answer) -> Result<()> {
    // The plan is worked out only for a format that shows it.
    let described = || answer.description();
    let proof = || proof(&answer.prepared, answer.score);
    let pruned = |name: &str| {
        let why =
            format!("{name} is for a plan of prune that keeps a tip; choose another {FORMAT}");
        described().pruned().ok_or_else(|| Error::new(why))
    };
    let written = match format {
        Format::Answer => match answer.list() {
            Some(list) => {
                let mut scores = list.scores.iter();
                scores.try_for_each(|&score| write::answer::score(out, score))
            }
            None => write::answer::score(out, answer.score),
        },
        Format::Summary => {
            let lists = described().lists(case.names, case.most_rows(write::summary::PLAN_ROWS));
            write::summary::outcome(out, case, &proof(), &answer.summary(), &lists)
        }
        Format::List => match answer.list() {
            Some(list) => write::list::plans(out, case, list.iter().map(|(_, plan)| plan)),
            None => write::list::plan(out, case, &answer.found.plan),
        },
        Format::Json => match answer.vote_list() {
            Some(list) => write::json::outcomes(out, case, list.outcomes(), answer.is_complete()),
            None => write::json::outcome(out, case, &described().outcome(), &answer.findings()),
        },
        Format::Csv => csv::table(out, case, &answer.plan_table(), csv::COMMA),
        Format::Table => csv::table(out, case, &answer.table(), csv::TAB),
        Format::Newick => write::newick::pruned(out, case, &pruned("Newick")?),
        Format::Nexus => write::nexus::pruned(out, case, &pruned("NEXUS")?),
        Format::Baseline => {
            let Instance::Linking(linking) = &answer.prepared.instance else {
                let no_site = format!("a baseline is of a site; choose another {FORMAT}");
                return Err(Error::new(no_site));
            };
            let faults = linking.faults();
            let faults = faults
                .iter()
                .map(|it| (it.kind, it.page, it.target.as_deref()));
            write::baseline::faults(out, case, faults)
        }
        Format::Svg => {
            let heading = heading::of(&answer.prepared, case, &answer.summary(), &proof());
            write::svg::scene(out, &heading, &described().scene())
        }
        Format::Html => return html::answer(out, case, answer),
    };
    written.map_err(Error::of_output)
}

fn verdict(
    out: &mut impl Write,
    format: Format,
    case: Case<'_>,
    verdict: &Verdict,
) -> io::Result<()> {
    let Verdict {
        prepared,
        judgement,
    } = verdict;
    match format {
        Format::Answer => write::answer::verdict(out, judgement),
        Format::Json => write::json::verdict(out, case, judgement),
        Format::Csv => csv::table(out, case, &judgement.table(case.names), csv::COMMA),
        _ => {
            write::summary::verdict(out, case, judgement, measure(prepared))?;
            let respelled = prepared.notes.respelled.describe("name");
            respelled.map_or(Ok(()), |names| writeln!(out, "Matched {names}."))
        }
    }
}

fn curve(out: &mut impl Write, format: Format, case: Case<'_>, curve: &Curve) -> io::Result<()> {
    let series = series(&curve.prepared, &curve.points, None);
    let heading = || {
        let summary = Summary {
            lead: vec![series.title()],
            ..Summary::default()
        };
        heading::of(&curve.prepared, case, &summary, "")
    };
    match format {
        Format::Answer => write::answer::curve(out, &series),
        Format::Summary => write::summary::curve(out, case, &series),
        Format::Json => write::json::curve(out, case, &series),
        Format::Svg => write::svg::curve(out, &heading(), &series),
        Format::Html => html::curve(out, case, heading(), curve),
        Format::Table => csv::table(out, case, &curve.table(), csv::TAB),
        _ => csv::table(out, case, &curve.table(), csv::COMMA),
    }
}
