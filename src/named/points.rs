//! The points of a curve.

use super::{Figure, Score};

/// The optimum for each value of a parameter, ascending. A curve may have a point for each node,
/// and then keeps only the values.
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub enum Points {
    Listed(Vec<Point>),
    /// From 0 on.
    Counts(Vec<usize>),
    /// From 1 on. No plan exists before the `first`.
    Lengths {
        lengths: Vec<f64>,
        first: usize,
    },
}

impl Points {
    pub fn len(&self) -> usize {
        match self {
            Self::Listed(points) => points.len(),
            Self::Counts(counts) => counts.len(),
            Self::Lengths { lengths, .. } => lengths.len(),
        }
    }

    pub fn get(&self, place: usize) -> Point {
        let (at, value) = match self {
            Self::Listed(points) => return points[place],
            Self::Counts(counts) => (place, Some(counts[place].into())),
            Self::Lengths { lengths, first } => {
                let at = place + 1;
                (at, (at >= *first).then_some(Figure::Real(lengths[place])))
            }
        };
        let score = value.map(Score::exact);
        Point { at, score }
    }

    /// The points that are proved, and that of the `chosen` plan. Any other may only have taken
    /// over a neighbour's value.
    pub fn solved_around(self, chosen: Chosen) -> Self {
        let Self::Listed(mut points) = self else {
            return self;
        };
        points.retain_mut(|point| {
            let is_own = chosen.at == Some(point.at as f64) && !chosen.is_above;
            let is_proved = point.score.is_none_or(|score| score.is_optimal());
            if is_own && !is_proved {
                point.score = Some(chosen.score);
            }
            is_own || is_proved
        });
        Self::Listed(points)
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = Point> + ExactSizeIterator {
        (0..self.len()).map(|place| self.get(place))
    }
}

/// From each value of the parameter and its score, which is `None` if no plan exists.
impl FromIterator<(usize, Option<Score>)> for Points {
    fn from_iter<I: IntoIterator<Item = (usize, Option<Score>)>>(points: I) -> Self {
        let points = points.into_iter().map(|(at, score)| Point { at, score });
        Self::Listed(points.collect())
    }
}

/// Where a plan lies on a curve. A threshold that is a count has no place among percentages.
#[derive(Clone, Copy)]
pub struct Chosen {
    pub at: Option<f64>,
    /// Whether the parameter is "more than" that.
    pub is_above: bool,
    pub score: Score,
}

impl Chosen {
    pub fn at(parameter: usize, score: Score) -> Self {
        Self {
            at: Some(parameter as f64),
            is_above: false,
            score,
        }
    }
}

/// One value of a curve's parameter, and the best that was found for it.
#[derive(Debug, Clone, Copy)]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub struct Point {
    pub(crate) at: usize,
    /// `None` if no plan exists.
    pub(crate) score: Option<Score>,
}

impl Point {
    /// The value of the parameter.
    pub fn at(&self) -> usize {
        self.at
    }

    /// The value of the best plan found; `None` if no plan exists.
    pub fn value(&self) -> Option<Figure> {
        Some(self.score?.value)
    }

    /// The best that any plan could reach; `None` if no plan exists.
    pub fn bound(&self) -> Option<Figure> {
        Some(self.score?.bound)
    }
}
