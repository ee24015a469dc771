//! Names that stand for many holders at once.

use super::vocabulary::{is_one_of, normalized};
use std::sync::LazyLock;

/// Normalized names of a row that stands for many holders.
const CROWDS: &str = "other others allothers allother rest remainder remaining freefloat \
                      publicfloat";
/// So does one of these, before one of the `PEOPLE`.
const KINDS: &str = "other allother remaining minority retail public small smaller individual \
                     institutional various";
const PEOPLE: &str = "holders shareholders stockholders investors owners members validators";

/// Whether the `name` stands for many holders, as `Others (312)` and `Retail investors` do.
pub fn is_crowd(name: &str) -> bool {
    static STARTS: LazyLock<Vec<&str>> = LazyLock::new(|| {
        let words = CROWDS.split(' ').chain(KINDS.split(' '));
        words.map(|word| &word[..3]).collect()
    });
    // This runs on every holder, and its first letters rule nearly all out.
    let start = name.trim_start_matches(['(', '[']).get(..3);
    if !start.is_some_and(|start| STARTS.iter().any(|it| it.eq_ignore_ascii_case(start))) {
        return false;
    }
    let name = normalized(name);
    let mut rests = KINDS.split(' ').filter_map(|kind| name.strip_prefix(kind));
    is_one_of(&name, CROWDS) || rests.any(|rest| is_one_of(rest, PEOPLE))
}
