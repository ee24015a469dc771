//! The value of an expression, such as the probability of a basic event.
//!
//! Each element is worked out once, with a stack of our own. A fault is a value like any other, so
//! one in a branch that is not taken does no harm.

use super::model::{Definition, Model};
use super::operations::{self, OperationError};
use crate::message::Result;
use crate::named::words::quote;
use crate::options::MISSION_TIME;

const HOURS_IN_A_YEAR: f64 = 8760.0;

#[derive(Clone, Copy, Default)]
pub struct Quantity<'a> {
    pub number: f64,
    /// Whether it depends on the mission time.
    pub is_timed: bool,
    /// Whether it rests on the mean of a random deviate.
    pub is_mean: bool,
    /// What a parameter declares. Arithmetic drops it, since that may be a conversion.
    unit: Option<&'a str>,
    /// The x of an `<exp>`, from which 1 - e^x can be had with all its digits.
    exponent: Option<f64>,
}

#[derive(Clone)]
enum State<'a> {
    New,
    /// Its operands are being worked out.
    Open,
    Done(Result<Quantity<'a>>),
}

pub struct Evaluator<'a> {
    model: &'a Model,
    mission_time: Option<f64>,
    /// By element.
    states: Vec<State<'a>>,
}

/// An element, and the scope in which its names are looked up.
type Operand<'a> = (usize, &'a str);

impl<'a> Evaluator<'a> {
    pub fn new(model: &'a Model, mission_time: Option<f64>) -> Self {
        let states = vec![State::New; model.document.elements.len()];
        Self {
            model,
            mission_time,
            states,
        }
    }

    /// The probability of a basic `event`, if it has one.
    pub fn probability(&mut self, event: &'a Definition) -> Result<Option<Quantity<'a>>> {
        let document = &self.model.document;
        let Some(body) = document.body(event.at)? else {
            return Ok(None);
        };
        let value = self.evaluate((body, &event.scope))?;
        if !(0.0..=1.0).contains(&value.number) {
            let why = format!(
                "{} has {:?}, which is no probability; make it a number from 0 to 1",
                quote(&event.id),
                value.number
            );
            return Err(document.error(body, why));
        }
        Ok(Some(value))
    }

    fn evaluate(&mut self, top: Operand<'a>) -> Result<Quantity<'a>> {
        // An element comes up twice: to put its operands on the stack, and with those done.
        let mut stack = vec![(top, None)];
        while let Some(((at, scope), operands)) = stack.pop() {
            match (operands, &self.states[at]) {
                (Some::<Vec<Operand<'a>>>(operands), _) => {
                    self.states[at] = State::Done(self.combine(at, &operands));
                }
                (None, State::New) => match self.operands(at, scope) {
                    Ok(operands) => {
                        self.states[at] = State::Open;
                        stack.push(((at, scope), Some(operands.clone())));
                        stack.extend(operands.into_iter().map(|operand| (operand, None)));
                    }
                    Err(error) => self.states[at] = State::Done(Err(error)),
                },
                (None, _) => {}
            }
        }
        self.value(top.0)
    }

    /// The value of an element that has come up. One that is still open depends on itself.
    fn value(&self, at: usize) -> Result<Quantity<'a>> {
        let State::Done(value) = &self.states[at] else {
            let why = "this parameter depends on itself, which is a loop; give it a value";
            return Err(self.model.document.error(at, why));
        };
        value.clone()
    }

    fn operands(&self, at: usize, scope: &'a str) -> Result<Vec<Operand<'a>>> {
        let model = self.model;
        let document = &model.document;
        if document.tag(at) == "parameter" {
            let found = model.find(&model.parameters, at, scope, |_| true)?;
            let found = found.ok_or_else(|| model.undefined(&model.parameters, at))?;
            return Ok(vec![(found.at, &found.scope)]);
        }
        // A case and a bin are each a pair, whose parts serve the element around them.
        let mut operands = Vec::new();
        for child in document.content(at) {
            match (document.tag(at), document.tag(child)) {
                ("switch", "case") | ("histogram", "bin") => {
                    if document.content(child).count() != 2 {
                        return Err(document.fault(child, "takes 2 arguments"));
                    }
                    operands.extend(document.content(child));
                }
                _ => operands.push(child),
            }
        }
        Ok(operands
            .into_iter()
            .map(|operand| (operand, scope))
            .collect())
    }

    /// The value of the element `at`, whose `operands` have come up.
    fn combine(&self, at: usize, operands: &[Operand<'a>]) -> Result<Quantity<'a>> {
        let document = &self.model.document;
        let constant = |number| Quantity {
            number,
            ..Quantity::default()
        };
        match (document.tag(at), operands) {
            ("bool" | "constant", []) => Ok(constant(document.truth(at)?.into())),
            ("float" | "int", []) => {
                let text = document.attribute(at, "value").unwrap_or_default();
                let number = text.parse().ok().filter(|number: &f64| number.is_finite());
                let why = || format!("{} is no number; write one such as 1.5e-6", quote(text));
                number
                    .map(constant)
                    .ok_or_else(|| document.error(at, why()))
            }
            ("system-mission-time", []) => self.time(at),
            ("parameter" | "define-parameter", &[(body, _)]) => {
                self.with_unit(at, self.value(body)?)
            }
            ("define-parameter", _) => Err(document.fault(at, "takes one expression")),
            ("ite", [_, _, _]) | ("switch", _) if operands.len() % 2 == 1 => self.choose(operands),
            _ => self.apply(at, operands),
        }
    }

    fn time(&self, at: usize) -> Result<Quantity<'a>> {
        let document = &self.model.document;
        let Some(hours) = self.mission_time else {
            let why = format!("this probability depends on time; pass the hours to {MISSION_TIME}");
            return Err(document.error(at, why));
        };
        let unit = document.attribute(at, "unit").unwrap_or("hours");
        let number = match unit {
            "hours" => hours,
            "years" => hours / HOURS_IN_A_YEAR,
            _ => return Err(document.fault(at, "is in hours or years; correct its unit")),
        };
        Ok(Quantity {
            number,
            is_timed: true,
            unit: Some(unit),
            ..Quantity::default()
        })
    }

    /// The `value` of a parameter, with the unit that the element `at` declares.
    fn with_unit(&self, at: usize, value: Quantity<'a>) -> Result<Quantity<'a>> {
        let document = &self.model.document;
        match (document.attribute(at, "unit"), value.unit) {
            (Some(own), Some(other)) if own != other => {
                let [own, other] = [own, other].map(quote);
                Err(document.fault(
                    at,
                    &format!("is in {own}, and its value in {other}; convert it"),
                ))
            }
            (own, other) => Ok(Quantity {
                unit: own.or(other),
                ..value
            }),
        }
    }

    /// The value after the first condition that holds, or else the last of the `operands`.
    fn choose(&self, mut operands: &[Operand<'a>]) -> Result<Quantity<'a>> {
        let mut tested = Vec::new();
        while let [(condition, _), _, rest @ ..] = operands {
            let condition = self.value(*condition)?;
            tested.push(condition);
            operands = if condition.number == 0.0 {
                rest
            } else {
                &operands[1..2]
            };
        }
        Ok(self.value(operands[0].0)?.resting_on(&tested))
    }

    fn apply(&self, at: usize, operands: &[Operand<'a>]) -> Result<Quantity<'a>> {
        let document = &self.model.document;
        let tag = document.tag(at);
        let values = operands.iter().map(|&(operand, _)| self.value(operand));
        let values: Vec<Quantity<'a>> = values.collect::<Result<_>>()?;
        let numbers: Vec<f64> = values.iter().map(|value| value.number).collect();
        if operations::LAWS.contains(&tag) {
            self.require_one_clock(at, &values)?;
        }
        let number = match (tag, &values[..]) {
            (
                "sub",
                &[
                    Quantity { number: 1.0, .. },
                    Quantity {
                        exponent: Some(x), ..
                    },
                ],
            ) => Ok(-x.exp_m1()),
            _ => operations::apply(tag, &numbers),
        };
        let number = number.map_err(|error| match error {
            OperationError::Unknown => {
                document.not_modelled(at, "write the probability as a <float>")
            }
            OperationError::Takes(what) => document.fault(at, &format!("takes {what}")),
        })?;
        if !number.is_finite() {
            return Err(document.fault(at, "has no finite value; correct its arguments"));
        }
        let own = Quantity {
            // Adding 0 turns -0 into 0.
            number: number + 0.0,
            is_mean: tag.ends_with("-deviate") || tag == "histogram",
            exponent: (tag == "exp").then(|| numbers[0]),
            ..Quantity::default()
        };
        Ok(own.resting_on(&values))
    }

    /// The standard converts no units, so a rate by the year beside a time in hours would be off by
    /// a factor of thousands.
    fn require_one_clock(&self, at: usize, values: &[Quantity<'a>]) -> Result<()> {
        let units = values.iter().filter_map(|value| value.unit);
        let clock = |unit: &'a str| unit.trim_end_matches("-1");
        let mut timed = units.filter(|unit| matches!(clock(unit), "hours" | "years" | "fit"));
        let Some(first) = timed.next() else {
            return Ok(());
        };
        let Some(other) = timed.find(|unit| clock(unit) != clock(first)) else {
            return Ok(());
        };
        let [first, other] = [first, other].map(quote);
        let why = format!("has arguments in {first} and in {other}; convert them to one unit");
        Err(self.model.document.fault(at, &why))
    }
}

impl Quantity<'_> {
    /// The same, as depending on all that its `sources` do.
    fn resting_on(mut self, sources: &[Self]) -> Self {
        for source in sources {
            self.is_timed |= source.is_timed;
            self.is_mean |= source.is_mean;
        }
        self
    }
}
