//! Which plans a question wants listed.

use crate::ask::request::{Intent, Request};
use crate::message::Result;
use crate::options::value::Cutoff;
use crate::options::{CHECK, CURVE, Goal, PLANS, UP_TO};
use std::num::NonZeroUsize;

/// So many at most, of those whose value is that or better.
#[derive(Clone, Copy)]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub struct Listed {
    pub most: usize,
    pub up_to: Option<Cutoff>,
}

impl Listed {
    /// The list that a `request` asks for, if it asks for one.
    pub fn of(request: Request<'_>) -> Result<Option<Self>> {
        let most = request.options.plans.map(NonZeroUsize::get);
        let up_to = request.options.up_to;
        let option = match (most, up_to) {
            (None, None) => return Ok(None),
            (None, _) => &UP_TO,
            _ => &PLANS,
        };
        match request.intent {
            Intent::Solve => {}
            Intent::Curve => return Err(option.conflict(&CURVE)),
            Intent::Check { .. } => return Err(option.conflict(&CHECK)),
        }
        if request.goal == Goal::Likeliest && up_to.is_some_and(|up_to| up_to.number > 1.0) {
            return Err(UP_TO.error("the value is a probability here, so write one such as 1e-6"));
        }
        let most = most.unwrap_or(usize::MAX);
        Ok(Some(Self { most, up_to }))
    }
}
