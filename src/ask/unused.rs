//! What is said of a setting that would go unused.

use crate::message::{Error, Warning, setting};

/// Refuses the setting called `name`, and says `why` it does not apply.
pub fn refusal(name: &str, why: &str) -> Error {
    Error::new(format!(
        "{} does not apply, since {why}; leave it out",
        setting(name)
    ))
}

/// Refuses `skip_unknown` where none of the settings that take `lists` of names is given.
pub fn skip_unknown(lists: &[&str]) -> Error {
    let lists: Vec<String> = lists.iter().map(|name| setting(name)).collect();
    let why = format!("no names are given to {}", lists.join(" or "));
    refusal("skip_unknown", &why)
}

/// Says that a curve runs over every value of the `parameter` that the setting called `name` fixes.
/// That is no error, since one question serves for both a plan and its curve.
pub fn by_curve(name: &str, parameter: &str) -> Warning {
    Warning::new(format!(
        "the curve runs over every {parameter}, whatever {} is",
        setting(name)
    ))
}
