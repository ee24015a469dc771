//! Readers for the values of flags.

use crate::ask;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use std::ffi::OsStr;
use std::marker::PhantomData;
use std::str::FromStr;
use std::time::Duration;

/// Reads a whole number from 1 up, as a `NonZero` type.
pub fn positive<T: FromStr>(text: &str) -> Result<T, &'static str> {
    text.parse().map_err(|_| "write a whole number from 1 up")
}

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    match text.parse::<f64>() {
        // More seconds than a duration holds are no limit.
        Ok(seconds) if seconds >= 0.0 => {
            Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
        }
        _ => Err("write a number of seconds, such as 10 or 0.5"),
    }
}

/// Reads one of the library's choices, aliases included, and offers their names to the help and the
/// completions.
#[derive(Clone)]
pub struct OneOf<T> {
    names: PossibleValuesParser,
    choice: PhantomData<T>,
}

impl<T: Copy> OneOf<T> {
    pub fn new(all: &[T], name: fn(T) -> &'static str) -> Self {
        Self {
            names: PossibleValuesParser::new(all.iter().map(|&choice| name(choice))),
            choice: PhantomData,
        }
    }
}

impl<T: FromStr<Err = ask::Error> + Clone + Send + Sync + 'static> TypedValueParser for OneOf<T> {
    type Value = T;

    fn parse_ref(
        &self,
        command: &clap::Command,
        flag: Option<&clap::Arg>,
        value: &OsStr,
    ) -> Result<T, clap::Error> {
        value.to_string_lossy().parse().map_err(|_| {
            let refusal = self.names.parse_ref(command, flag, value);
            refusal.expect_err("every name is one that the choice reads")
        })
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        self.names.possible_values()
    }
}
