//! What a plan is worth, and how it compares with the best.

use super::Figure;
use crate::problem::estimate::Estimate;

/// What a plan is worth, and the best that any plan could be.
pub type Score = Estimate<Figure>;

/// What the checker and the solver say of someone's plan.
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub struct Judgement {
    /// The plan's value, or why it is invalid.
    pub value: Result<Figure, String>,
    /// Of the best plan that we found, if there is any.
    pub found: Option<Score>,
    /// Whether a greater value is a better one.
    pub is_maximised: bool,
    /// How much worse the plan is than the bound, where subtracting the two figures is too coarse,
    /// as with probabilities near 0 or 1.
    pub fine_shortfall: Option<f64>,
    /// Every page that the plan leaves too deep, and its depth if anything leads to it.
    pub too_deep: Vec<(u32, Option<u32>)>,
}

impl Judgement {
    /// Of a plan with this `value`, before it is compared with any other.
    pub fn new(value: Result<Figure, String>) -> Self {
        Self {
            value,
            found: None,
            is_maximised: false,
            fine_shortfall: None,
            too_deep: Vec::new(),
        }
    }

    pub fn value(&self) -> Option<Figure> {
        self.value.as_ref().ok().copied()
    }

    pub fn reason(&self) -> Option<&str> {
        self.value.as_ref().err().map(String::as_str)
    }

    pub fn bound(&self) -> Option<Figure> {
        Some(self.found?.bound)
    }

    /// The best value that a plan is known to have: this one, or ours.
    pub fn best(&self) -> Option<Figure> {
        let ours = self.found?.value;
        let is_better = |&value: &Figure| self.worse_by(value, ours).to_f64() < 0.0;
        Some(self.value().filter(is_better).unwrap_or(ours))
    }

    /// The best value, if it is proved: by our plan, or by this one meeting the bound. A plan that
    /// beats the bound refutes it.
    pub fn optimum(&self) -> Option<Figure> {
        let found = self.found?;
        let is_proved = match self.shortfall().map(Figure::to_f64) {
            Some(0.0) => true,
            Some(..0.0) => false,
            _ => found.is_optimal(),
        };
        is_proved.then_some(found.bound)
    }

    /// How much worse the plan is than the optimum, if both are known. It is negative if the plan
    /// beats the bound.
    pub fn gap(&self) -> Option<Figure> {
        let is_known = |gap: &Figure| gap.to_f64() < 0.0 || self.optimum().is_some();
        self.shortfall().filter(is_known)
    }

    /// How much worse the plan is than the bound.
    fn shortfall(&self) -> Option<Figure> {
        let rough = self.worse_by(self.value()?, self.bound()?);
        Some(self.fine_shortfall.map_or(rough, Figure::Real))
    }

    /// How much worse a `value` is than an `other`.
    fn worse_by(&self, value: Figure, other: Figure) -> Figure {
        if self.is_maximised {
            other.minus(value)
        } else {
            value.minus(other)
        }
    }
}
