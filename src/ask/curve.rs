//! The optimum for every value of a question's parameter.

use super::prepared::Prepared;
use super::quorum::merge_groups;
use super::request::{Intent, Request};
use crate::message::Result;
use crate::named::{AnyGraph, Point, Points};
use crate::options::TIME_LIMIT;
use std::fmt;

/// The optimum for every value of a parameter: the threshold, the tips kept, the nodes removed, the
/// clicks or the links.
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub struct Curve {
    pub(crate) prepared: Prepared,
    pub(crate) points: Points,
}

impl Curve {
    pub(crate) fn new(mut request: Request<'_>, graph: &AnyGraph) -> Result<Self> {
        request.intent = Intent::Curve;
        let mut prepared = Prepared::new(request, &merge_groups(request, graph)?)?;
        let points = prepared.instance.curve();
        let points = points.map_err(|error| prepared.failure(&error))?;
        if points.iter().any(|point| point.value() != point.bound()) {
            prepared.warn(format!(
                "values that miss their bounds are not proved optimal; a longer {TIME_LIMIT} may \
                 help"
            ));
        }
        Ok(Self { prepared, points })
    }

    /// The points, by ascending parameter.
    pub fn points(&self) -> impl ExactSizeIterator<Item = Point> {
        self.points.iter()
    }
}

impl fmt::Debug for Curve {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Curve")
            .field("points", &self.points.len())
            .finish_non_exhaustive()
    }
}
