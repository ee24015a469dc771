//! The operations of the standard on numbers: arithmetic, logic, laws of failure and deviates.

use std::f64::consts::PI;

/// The operations that take rates and times.
pub const LAWS: [&str; 4] = ["exponential", "GLM", "Weibull", "periodic-test"];

/// Why an operation has no value.
pub enum OperationError {
    Unknown,
    /// It takes other arguments, which this describes.
    Takes(&'static str),
}

type Outcome = Result<f64, OperationError>;

/// The value of the operation with this `tag`. True is 1, and false 0.
pub fn apply(tag: &str, arguments: &[f64]) -> Outcome {
    if let Some(function) = unary(tag) {
        return match *arguments {
            [only] => Ok(function(only)),
            _ => Err(OperationError::Takes("1 argument")),
        };
    }
    if let Some(function) = binary(tag) {
        return match *arguments {
            [left, right] => Ok(function(left, right)),
            _ => Err(OperationError::Takes("2 arguments")),
        };
    }
    if let Some(function) = repeated(tag) {
        let folded = arguments.iter().copied().reduce(function);
        let divisor = if tag == "mean" { arguments.len() } else { 1 };
        return Ok(folded.ok_or(OperationError::Takes("at least 1 argument"))? / divisor as f64);
    }
    match tag {
        "pi" if arguments.is_empty() => Ok(PI),
        "pi" | "float" | "int" | "bool" | "system-mission-time" => {
            Err(OperationError::Takes("no argument"))
        }
        "ite" => Err(OperationError::Takes("a condition and 2 values")),
        "switch" => Err(OperationError::Takes(
            "some cases, and then a value for when none holds",
        )),
        _ if LAWS.contains(&tag) => law(tag, arguments),
        _ => mean_of_deviate(tag, arguments),
    }
}

fn unary(tag: &str) -> Option<fn(f64) -> f64> {
    Some(match tag {
        "neg" => |x| -x,
        "not" => |x| f64::from(x == 0.0),
        "abs" => f64::abs,
        "acos" => f64::acos,
        "asin" => f64::asin,
        "atan" => f64::atan,
        "cos" => f64::cos,
        "cosh" => f64::cosh,
        "sin" => f64::sin,
        "sinh" => f64::sinh,
        "tan" => f64::tan,
        "tanh" => f64::tanh,
        "exp" => f64::exp,
        "log" => f64::ln,
        "log10" => f64::log10,
        "sqrt" => f64::sqrt,
        "ceil" => f64::ceil,
        "floor" => f64::floor,
        _ => return None,
    })
}

fn binary(tag: &str) -> Option<fn(f64, f64) -> f64> {
    Some(match tag {
        "pow" => f64::powf,
        "mod" => |x, y| x % y,
        "eq" => |x, y| f64::from(x == y),
        "df" => |x, y| f64::from(x != y),
        "lt" => |x, y| f64::from(x < y),
        "gt" => |x, y| f64::from(x > y),
        "leq" => |x, y| f64::from(x <= y),
        "geq" => |x, y| f64::from(x >= y),
        _ => return None,
    })
}

/// The operations that run through any number of arguments, from the left.
fn repeated(tag: &str) -> Option<fn(f64, f64) -> f64> {
    Some(match tag {
        "add" | "mean" => |x, y| x + y,
        "sub" => |x, y| x - y,
        "mul" => |x, y| x * y,
        "div" => |x, y| x / y,
        "min" => f64::min,
        "max" => f64::max,
        "and" => |x, y| f64::from(x != 0.0 && y != 0.0),
        "or" => |x, y| f64::from(x != 0.0 || y != 0.0),
        _ => return None,
    })
}

/// The probability that a part is down at some time.
fn law(tag: &str, arguments: &[f64]) -> Outcome {
    if arguments.iter().any(|&argument| argument < 0.0) {
        return Err(OperationError::Takes("no negative argument"));
    }
    match (tag, arguments) {
        ("exponential", &[rate, time]) => Ok(failed(rate * time)),
        ("exponential", _) => Err(OperationError::Takes("a rate and a time")),
        ("GLM", &[on_demand, rate, repair, time]) if on_demand <= 1.0 => {
            // It moves from its probability on demand toward that of the long run.
            let speed = rate + repair;
            let long_run = if rate == 0.0 { 0.0 } else { rate / speed };
            Ok((on_demand * (-speed * time).exp() + long_run * failed(speed * time)).min(1.0))
        }
        ("GLM", _) => Err(OperationError::Takes(
            "a probability, rates of failure and repair, and a time",
        )),
        ("Weibull", &[scale, shape, start, time]) if scale > 0.0 && shape > 0.0 => {
            Ok(failed(((time - start).max(0.0) / scale).powf(shape)))
        }
        ("Weibull", _) => Err(OperationError::Takes(
            "a scale and a shape above 0, a shift and a time",
        )),
        (_, &[rate, interval, first, time]) if interval > 0.0 => {
            let since = Tests::before(time, first, interval).map_or(time, |tests| tests.since);
            Ok(failed(rate * since))
        }
        (_, &[rate, repair, interval, first, time]) if interval > 0.0 => {
            Ok(tested_and_repaired(rate, repair, interval, first, time))
        }
        _ => Err(OperationError::Takes(
            "a rate, perhaps a rate of repair, an interval above 0, the time of the first test and \
             a time; the form with 11 arguments is not modelled",
        )),
    }
}

/// 1 - e^-x, with all its digits though the `exposure` x is tiny.
fn failed(exposure: f64) -> f64 {
    -(-exposure).exp_m1()
}

/// The periodic tests before some time. One at that very time is still to come.
struct Tests {
    whole_intervals: f64,
    /// The time since the last.
    since: f64,
}

impl Tests {
    fn before(time: f64, first: f64, interval: f64) -> Option<Self> {
        let passed = time - first;
        let rest = passed % interval;
        let since = if rest == 0.0 { interval } else { rest };
        let whole_intervals = ((passed - since) / interval).round();
        (passed > 0.0).then_some(Self {
            whole_intervals,
            since,
        })
    }
}

/// A part whose failure stays hidden until a test, and is then repaired at the rate `repair`.
fn tested_and_repaired(rate: f64, repair: f64, interval: f64, first: f64, time: f64) -> f64 {
    let Some(tests) = Tests::before(time, first, interval) else {
        return failed(rate * time);
    };
    // The chance that a part which a test found down is up after some time.
    let restored = |time: f64| {
        let gap = (repair - rate).abs();
        let span = if gap == 0.0 {
            time
        } else {
            failed(gap * time) / gap
        };
        repair * span * (-rate.min(repair) * time).exp()
    };
    // From one test to the next, the chance of being down closes this share of its distance to the
    // long run.
    let share = failed(rate * interval) + restored(interval);
    let long_run = if share == 0.0 {
        0.0
    } else {
        failed(rate * interval) / share
    };
    let closed = if share < 1.0 {
        failed(-tests.whole_intervals * (-share).ln_1p())
    } else {
        1.0 - (1.0 - share).powf(tests.whole_intervals)
    };
    let at_test = failed(rate * first) * (1.0 - closed) + long_run * closed;
    let down =
        at_test * (1.0 - restored(tests.since)) + (1.0 - at_test) * failed(rate * tests.since);
    down.clamp(0.0, 1.0)
}

/// A random deviate counts as its mean, which is the standard's value for it outside a simulation.
fn mean_of_deviate(tag: &str, arguments: &[f64]) -> Outcome {
    let takes = |what| Err(OperationError::Takes(what));
    match (tag, arguments) {
        ("uniform-deviate", &[least, most]) if least <= most => Ok(least.midpoint(most)),
        ("uniform-deviate", _) => takes("a lower bound and an upper one"),
        ("normal-deviate", &[mean, _]) => Ok(mean),
        ("normal-deviate", _) => takes("a mean and a standard deviation"),
        ("lognormal-deviate", &[mean, _, _]) => Ok(mean),
        ("lognormal-deviate", &[mu, sigma]) => Ok((mu + sigma * sigma / 2.0).exp()),
        ("lognormal-deviate", _) => takes("a mean, an error factor and a level, or mu and sigma"),
        ("gamma-deviate", &[shape, scale]) if shape.min(scale) > 0.0 => Ok(shape * scale),
        ("beta-deviate", &[alpha, beta]) if alpha.min(beta) > 0.0 => Ok(alpha / (alpha + beta)),
        ("gamma-deviate" | "beta-deviate", _) => takes("2 arguments above 0"),
        ("histogram", _) => mean_of_histogram(arguments).ok_or(OperationError::Takes(
            "a lower bound, and bins with rising bounds and their weights",
        )),
        _ => Err(OperationError::Unknown),
    }
}

/// The `arguments` are the lowest bound, and then the upper bound and the weight of each bin.
fn mean_of_histogram(arguments: &[f64]) -> Option<f64> {
    let (&(mut lower), bins) = arguments.split_first()?;
    let (bins @ [_, ..], []) = bins.as_chunks() else {
        return None;
    };
    let mut sum = 0.0;
    let mut weights = 0.0;
    for &[upper, weight] in bins {
        if upper <= lower || weight < 0.0 {
            return None;
        }
        sum += weight * lower.midpoint(upper);
        weights += weight;
        lower = upper;
    }
    Some(sum / weights)
}
