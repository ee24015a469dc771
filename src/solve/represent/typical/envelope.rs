//! The least of some lines, as a function of an argument from 0 up.

use super::ROUNDING;

/// One way to serve a subtree. It costs `cost + slope * argument`, and a price for each tip that it
/// keeps. The prices stay out of `cost`, where they would swamp the digits of short distances.
#[derive(Clone, Copy)]
pub struct Line {
    pub slope: f64,
    pub cost: f64,
    /// In an envelope, the argument from which this line is the least.
    pub from: f64,
    /// How many tips it keeps.
    pub count: u32,
    /// Those tips, as two sets of the [`TipSets`](super::tip_sets::TipSets).
    pub parts: [u32; 2],
}

impl Line {
    pub fn at(&self, argument: f64) -> f64 {
        self.cost + self.slope * argument
    }

    /// How much more it costs than the `other` at the argument 0, with tips at this `price`.
    fn above(&self, other: &Self, price: f64) -> f64 {
        let tips = f64::from(self.count) - f64::from(other.count);
        (self.cost - other.cost) + price * tips
    }

    /// The tips of two lines that have one part each, with a `slope` and a `cost`.
    pub fn with(&self, other: &Self, slope: f64, cost: f64) -> Self {
        Self {
            slope,
            cost,
            from: 0.0,
            count: self.count + other.count,
            parts: [self.parts[0], other.parts[0]],
        }
    }
}

/// Leaves the envelope of the `lines`: those that are the least somewhere, steepest first.
pub fn lower(lines: &mut Vec<Line>, price: f64) {
    lines.sort_by(|one, other| other.slope.total_cmp(&one.slope));
    let mut kept = 0;
    for at in 0..lines.len() {
        let mut line = lines[at];
        line.from = 0.0;
        while kept > 0 {
            let last = &lines[kept - 1];
            // Not a number if the two are one line, and infinite if they are parallel.
            let crossing = line.above(last, price) / (last.slope - line.slope);
            if crossing > last.from || crossing.is_nan() {
                line.from = crossing;
                break;
            }
            kept -= 1;
        }
        if line.from.is_finite() {
            lines[kept] = line;
            kept += 1;
        }
    }
    lines.truncate(kept);
}

/// The line of an `envelope`, which is not empty, that is the least at this `argument`.
pub fn least_at(envelope: &[Line], argument: f64) -> &Line {
    &envelope[envelope[1..].partition_point(|line| line.from <= argument)]
}

/// How near a `line` comes to an `envelope` that it is nowhere below, at the least.
pub fn excess(envelope: &[Line], line: &Line, price: f64) -> f64 {
    let steeper = envelope.partition_point(|piece| piece.slope > line.slope);
    let piece = &envelope[steeper.min(envelope.len() - 1)];
    // Far along the envelope the two terms are huge and cancel, so their rounding is allowed for.
    let rise = (line.slope - piece.slope) * piece.from;
    line.above(piece, price) + rise - ROUNDING * rise.abs()
}

/// Adds the lines of the sum of two envelopes to `sums`.
pub fn add(mut one: &[Line], mut other: &[Line], sums: &mut Vec<Line>) {
    let end = |envelope: &[Line]| envelope.get(1).map_or(f64::INFINITY, |next| next.from);
    while let (Some(left), Some(right)) = (one.first(), other.first()) {
        sums.push(left.with(right, left.slope + right.slope, left.cost + right.cost));
        if end(one) <= end(other) {
            one = &one[1..];
        } else {
            other = &other[1..];
        }
    }
}
