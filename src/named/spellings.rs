//! Whether two spellings are one value, two, or cannot be told.
//!
//! Case does not count in words or in a hexadecimal address, and it does in an address in base58.
//! In any other code it may count or not, and so may punctuation.

use super::words::{as_seen, caseless};

/// The shortest addresses in base58 have this many letters.
const SHORTEST_ADDRESS: usize = 25;
/// The punctuation that people add and leave out. Signs such as the `+` of `A+` are not among it.
const OPTIONAL: &str = ".,:;!_-‐–—'’\"()/";

/// What all the spellings of one `name` have in common.
pub fn identity(name: &str) -> String {
    let seen = as_seen(name);
    let mut words = seen.split(|letter: char| !letter.is_alphanumeric());
    // `Aa` and `aa` are two genotypes, and `Ia` and `IA` may be two types.
    let is_short = seen.chars().count() <= 2;
    if is_short || words.any(is_code) {
        seen
    } else {
        caseless(&seen)
    }
}

/// What the spellings that may be of one name have in common.
pub fn likeness(name: &str) -> String {
    let name = caseless(name);
    let is_optional = |letter: char| letter.is_whitespace() || OPTIONAL.contains(letter);
    let mut key = String::new();
    for (at, part) in name.split(is_optional).enumerate() {
        // 1.11 is not 11.1, and -1 is not 1.
        let follows_digit = key.chars().next_back().is_none_or(char::is_numeric);
        if at > 0 && follows_digit && part.starts_with(char::is_numeric) {
            key.push('.');
        }
        key += part;
    }
    // The grade A- is not A.
    if name.ends_with('-') {
        key.push('-');
    }
    key
}

/// Whether the `name` is an address whose case is a part of it.
pub fn is_cased_address(name: &str) -> bool {
    name.len() >= SHORTEST_ADDRESS
        && name.bytes().all(|byte| byte.is_ascii_alphanumeric())
        && name.contains(char::is_lowercase)
        && name.contains(char::is_uppercase)
}

/// Whether the case of a `word` may be a part of it, as that of `aB` or `x7` may.
fn is_code(word: &str) -> bool {
    let digits = word.strip_prefix("0x").or(word.strip_prefix("0X"));
    if digits.is_some_and(|digits| digits.bytes().all(|byte| byte.is_ascii_hexdigit())) {
        return false;
    }
    let has_digits = word.contains(char::is_numeric) && word.contains(char::is_alphabetic);
    let has_inner_capital = word.chars().skip(1).any(char::is_uppercase);
    has_digits || has_inner_capital && word.contains(char::is_lowercase)
}
