//! The errors of the JSON parser, as our own.

use crate::message::{Error, Place};
use crate::named::words::shorten;

/// An error of the JSON parser, whose text began at `start`, with its place in front.
pub fn json_error(error: &serde_json::Error, start: Place) -> Error {
    let message = error.to_string();
    let cause = message
        .rsplit_once(" at line ")
        .map_or(&*message, |(cause, _)| cause);
    let advice = if error.is_data() {
        ""
    } else {
        "; this is not valid JSON, so mend it or export it again"
    };
    let lines_below = error.line().saturating_sub(1) as u64;
    let columns_before = if lines_below == 0 {
        start.column - 1
    } else {
        0
    };
    let place = Place {
        line: start.line + lines_below,
        column: columns_before + error.column() as u64,
    };
    place.error(format!("{}{advice}", shorten(cause, 200)))
}
