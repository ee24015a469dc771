//! Level and upright lines on whole pixels. Those that overlap become one, so the branches to a
//! million tips make a path of a few thousand steps.

use std::fmt::Write;

#[derive(Default)]
pub struct Strokes {
    /// For each row of pixels, and then for each column: the line there that may still grow.
    open: [Vec<Option<(usize, usize)>>; 2],
    path: String,
}

const LEVEL: usize = 0;
const UPRIGHT: usize = 1;

impl Strokes {
    /// A branch that runs up or down `from` a parent, and then to the right.
    pub fn branch(&mut self, from: (f64, f64), to: (f64, f64)) {
        let [from_x, from_y, x, y] = [from.0, from.1, to.0, to.1].map(|it| it.round() as usize);
        self.add(UPRIGHT, from_x, (from_y.min(y), from_y.max(y)));
        self.add(LEVEL, y, (from_x, x));
    }

    /// The data of an SVG path.
    pub fn into_path(mut self) -> String {
        for (direction, lanes) in std::mem::take(&mut self.open).into_iter().enumerate() {
            for (lane, line) in lanes.into_iter().enumerate() {
                self.close(direction, lane, line);
            }
        }
        self.path
    }

    fn add(&mut self, direction: usize, lane: usize, (start, end): (usize, usize)) {
        if start == end {
            return;
        }
        let lanes = &mut self.open[direction];
        lanes.resize(lanes.len().max(lane + 1), None);
        match &mut lanes[lane] {
            Some(line) if start <= line.1 && line.0 <= end => {
                *line = (line.0.min(start), line.1.max(end));
            }
            other => {
                let line = other.replace((start, end));
                self.close(direction, lane, line);
            }
        }
    }

    fn close(&mut self, direction: usize, lane: usize, line: Option<(usize, usize)>) {
        let written = match (line, direction) {
            (None, _) => return,
            (Some((start, end)), LEVEL) => write!(self.path, "M{start} {lane}H{end}"),
            (Some((start, end)), _) => write!(self.path, "M{lane} {start}V{end}"),
        };
        written.expect("a string takes any text");
    }
}
