//! The goals of spanning the greatest length with so many tips, and a share of the length with the
//! fewest.

use super::tips::Tips;
use crate::ask::goal::{Goal, Solved};
use crate::check::prune::{check_retain, check_tips};
use crate::error::Error;
use crate::named::Names;
use crate::named::words::{agree, count, grouped};
use crate::solve::prune::{Ranking, rank_first};
use crate::write::{
    Cells, Chosen, Column, Figure, Format, Listing, Outcome, Point, Pruned, Scene, Score, Series,
    Story, Table,
};
use std::sync::{Arc, OnceLock};

/// How much is to be kept.
#[derive(Clone, Copy)]
pub enum Size {
    Tips(usize),
    Share(f64),
}

pub struct Span {
    tips: Tips,
    size: Size,
    ranking: OnceLock<Result<Ranking, Error>>,
}

impl Span {
    pub fn new(tips: Tips, size: Size) -> Self {
        Self {
            tips,
            size,
            ranking: OnceLock::new(),
        }
    }

    /// How many tips the goal needs in their order. Sorting only those saves much of the time.
    fn sorted(&self) -> usize {
        match self.size {
            Size::Tips(tips) => tips,
            Size::Share(_) => usize::MAX,
        }
    }

    fn rank(&self, sorted: usize) -> Result<Ranking, Error> {
        rank_first(&self.tips.hierarchy.tree, &self.tips.options, sorted)
    }

    fn ranking(&self) -> Result<&Ranking, Error> {
        self.ranking
            .get_or_init(|| self.rank(self.sorted()))
            .as_ref()
            .map_err(Error::clone)
    }

    /// The length that the best `tips` span, once the goal is solved.
    fn length(&self, tips: usize) -> f64 {
        self.ranking()
            .and_then(|ranking| ranking.value(tips))
            .unwrap_or(0.0)
    }

    /// The curve up to so many `tips`.
    fn series(&self, tips: usize) -> Result<Series, Error> {
        let spans = if tips <= self.sorted() {
            self.ranking()?.spans(tips)
        } else {
            self.rank(tips)?.spans(tips)
        };
        let fewest = self.tips.options.kept.len();
        let length = spans.len();
        let point = move |at: usize| {
            let tips = at + 1;
            Point::optimum(tips, (tips >= fewest).then_some(Figure::Real(spans[at])))
        };
        Ok(Series::new(
            "tips",
            ["tips kept", "length spanned"],
            length,
            point,
        ))
    }
}

/// The first `tips` of a `ranking`, with what each adds.
pub fn ranked(score: Score, ranking: &Ranking, tips: usize) -> Result<Outcome, Error> {
    let mut outcome = Outcome::new(score, "tip", ranking.plan(tips)?.to_vec());
    let gains = Cells::Lengths(ranking.gains()[..outcome.plan.len()].to_vec());
    let totals = Cells::Lengths(ranking.spans(tips));
    outcome.columns.push(Column::new("gain", "adds", gains));
    outcome.columns.push(Column::new("total", "so far", totals));
    Ok(outcome)
}

/// The story of a `plan` that spans one length out of the whole.
pub fn story(tips: &Tips, goal: String, [span, whole]: [f64; 2], plan: &[u32]) -> Story {
    // Rounding down never calls a share 100% that is not.
    let percent = if span < whole {
        (span / whole * 1000.0 + 1e-9).floor().min(999.0) / 10.0
    } else {
        100.0
    };
    let headline = format!(
        "{} {} a length of {}, which is {percent}% of {}.",
        tips.some_of_all(plan.len()),
        agree(plan.len(), "spans", "span"),
        grouped(Figure::Real(span).brief()),
        grouped(Figure::Real(whole).brief())
    );
    let mut story = tips.story(headline, goal, plan);
    story.facts.push(("Rooting", tips.rooting_in_words()));
    story
}

impl Goal for Span {
    fn names(&self) -> &Names {
        &self.tips.hierarchy.names
    }

    fn measure(&self) -> &'static str {
        match self.size {
            Size::Tips(_) => "length",
            Size::Share(_) => "number of tips",
        }
    }

    fn is_maximised(&self) -> bool {
        matches!(self.size, Size::Tips(_))
    }

    fn solve(self: Arc<Self>) -> Result<Solved, Error> {
        let ranking = self.ranking()?;
        let tips = match self.size {
            Size::Tips(tips) => tips,
            Size::Share(share) => ranking.tips_to_retain(share)?,
        };
        let score = match self.size {
            Size::Tips(_) => Score::optimum(Figure::Real(ranking.value(tips)?)),
            Size::Share(_) => Score::optimum(tips),
        };
        let outcome = ranked(score, ranking, tips)?;
        Ok(Solved::new(score, || outcome))
    }

    fn check(&self, plan: &[u32]) -> Result<Figure, Error> {
        let tree = &self.tips.hierarchy.tree;
        match self.size {
            Size::Tips(tips) => check_tips(tree, &self.tips.options, tips, plan).map(Figure::Real),
            Size::Share(share) => {
                check_retain(tree, &self.tips.options, share, plan).map(Figure::from)
            }
        }
    }

    fn curve(&self) -> Result<Series, Error> {
        self.series(usize::MAX)
    }

    fn curve_around(&self, outcome: &Outcome) -> Result<Series, Error> {
        let tips = outcome.plan.len();
        let chosen = Some(Chosen::at(tips, Figure::Real(self.length(tips))));
        // A few tips out of a million would be lost in the corner of the whole curve.
        Ok(Series {
            chosen,
            ..self.series(50.max(5 * tips))?
        })
    }

    fn story(&self, outcome: &Outcome) -> Story {
        let tips = outcome.plan.len();
        let goal = match self.size {
            Size::Tips(_) => format!("the greatest length that {} can span", count(tips, "tip")),
            Size::Share(share) => format!(
                "the fewest tips that span {}% of the length",
                Figure::Real(share * 100.0)
            ),
        };
        let lengths = [self.length(tips), self.length(usize::MAX)];
        story(&self.tips, goal, lengths, &outcome.plan)
    }

    fn others(&self, outcome: &Outcome, most: usize) -> Listing {
        self.tips.dropped(&outcome.plan, most)
    }

    fn scene<'a>(&'a self, outcome: &'a Outcome) -> Scene<'a> {
        self.tips.scene(&outcome.plan, "length spanned")
    }

    fn table<'a>(&'a self, outcome: &'a Outcome) -> Table<'a> {
        self.tips.table(&outcome.plan)
    }

    fn loss_in(&self, format: Format) -> Option<&'static str> {
        self.tips.loss_in(format)
    }

    fn pruned(&self, outcome: &Outcome) -> Option<Pruned<'_>> {
        self.tips.pruned(&outcome.plan)
    }
}
