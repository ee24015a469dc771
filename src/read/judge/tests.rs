//! The fast scanners against the plain one, and all against where chunks happen to end.

use super::numbers::Numbers;
use super::scan::{self, Scanner};
use super::words::MARGIN;
use super::{prune, quorum, reach};
use crate::message::Result;
use crate::named::Hierarchy;
use crate::read::source::Source;
use fastrand::Rng;

/// Digits and white space, with perhaps a few arbitrary bytes among them.
fn noise(rng: &mut Rng, length: usize) -> Vec<u8> {
    let digits_a_word = rng.u32(1..30);
    let longest_word = if rng.bool() { 8 } else { length };
    let wild_in_400 = rng.u32(0..3);
    let mut bytes: Vec<u8> = Vec::new();
    for _ in 0..length {
        let word = bytes.iter().rev().take_while(|byte| byte.is_ascii_digit());
        let byte = if rng.u32(0..400) < wild_in_400 {
            rng.u8(..)
        } else if rng.u32(0..=digits_a_word) == 0 || word.count() == longest_word {
            *rng.choice(b"   \n\n\r\r\t\x0b\x0c").unwrap()
        } else {
            *rng.choice(b"0000123456789").unwrap()
        };
        bytes.push(byte);
    }
    bytes
}

fn with_margins(text: &[u8]) -> Vec<u8> {
    [&[b' '; MARGIN], text, &[b' '; MARGIN]].concat()
}

#[test]
fn the_scanners_agree_on_arbitrary_bytes() {
    let mut rng = Rng::with_seed(1);
    let mut taken = vec![0; scan::FAST_SCANNERS.len()];
    for round in 0..6000 {
        let longest = if round % 20 == 0 { 9000 } else { 300 };
        let length = rng.usize(..longest);
        let padded = with_margins(&noise(&mut rng, length));
        // All must append, and leave what is there alone.
        let mut slow = vec![7];
        let breaks = scan::word_by_word(&padded, &mut slow);
        for (attempt, taken) in scan::FAST_SCANNERS.iter().zip(&mut taken) {
            let mut fast = vec![7];
            if let Some(counted) = attempt(&padded, &mut fast) {
                assert_eq!((counted, &fast), (breaks, &slow));
                *taken += 1;
            }
        }
    }
    // Each scanner that this processor can run has had a good part of the texts.
    for (attempt, taken) in scan::FAST_SCANNERS.iter().zip(taken) {
        let runs_here = attempt(&with_margins(b"1"), &mut Vec::new()).is_some();
        assert!(!runs_here || taken > 500, "{taken}");
    }
}

#[test]
fn the_portable_scanner_takes_plain_text() {
    let padded = with_margins(b"1 23\r\n123456789\t99999999999");
    let mut numbers = Vec::new();
    assert_eq!(super::portable::scan(&padded, &mut numbers), Some(1));
    assert_eq!(numbers, [1, 23, 123_456_789, super::words::BAD]);
}

/// What each of the three readers makes of `text`, errors and their places included.
fn outcomes(text: &[u8], chunk: usize, scanner: Scanner) -> String {
    let numbers = || Numbers::with(Source::of(text).unwrap(), chunk, scanner);
    let essence = |case: Result<Hierarchy>| {
        case.map(|case| (case.tree, case.judge_percent, case.judge_removed))
    };
    let companies: Vec<_> = quorum::cases(numbers()).map(essence).collect();
    let tree = essence(prune::case(numbers()));
    let site = reach::case(numbers(), reach::is_in_pairs(text, true));
    let site = site.map(|site| (site.links, site.judge_clicks));
    format!("{companies:?} {tree:?} {site:?}")
}

/// A list of parents, of targets or of pairs, with white space of every kind.
fn random_case(rng: &mut Rng) -> Vec<u8> {
    let count = rng.u32(2..60);
    let mut numbers = vec![count + rng.u32(0..2), 1];
    match rng.u8(0..3) {
        0 => numbers.extend((0..count).map(|node| rng.u32(..=node))),
        1 => numbers.extend((0..count).map(|_| rng.u32(1..=count))),
        _ => numbers.extend((1..=count).flat_map(|page| [page, rng.u32(1..=count)])),
    }
    let mut text = String::new();
    for number in numbers {
        text += &number.to_string();
        text += rng.choice([" ", "\n", "\r\n", "\r", " \u{a0}\t"]).unwrap();
    }
    text.into_bytes()
}

/// Replaces one byte of the `text`.
fn damage(rng: &mut Rng, text: &mut Vec<u8>) {
    let at = rng.usize(3..text.len());
    let length = rng.usize(1..12);
    let replacement = if rng.bool() {
        noise(rng, length)
    } else {
        vec![rng.u8(..)]
    };
    text.splice(at..=at, replacement);
}

#[test]
fn results_and_errors_do_not_depend_on_the_scanner_or_the_chunks() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..1500 {
        let mut text = random_case(&mut rng);
        for _ in 0..rng.u8(0..3) {
            damage(&mut rng, &mut text);
        }
        let expected = outcomes(&text, 1 << 16, scan::word_by_word);
        let shown = String::from_utf8_lossy(&text);
        for chunk in [1, rng.usize(2..100), 1 << 16] {
            assert_eq!(outcomes(&text, chunk, scan::fastest), expected, "{shown:?}");
        }
    }
}

#[test]
fn an_error_deep_in_a_shared_read_has_its_place() {
    let text = format!("4000001 1\r\n{}  x", "0\r\n".repeat(300_000));
    let numbers = Numbers::with(Source::of(text).unwrap(), 1001, scan::fastest);
    let error = prune::case(numbers).err().unwrap().to_string();
    assert!(
        error.starts_with("line 300002, column 3: \"x\" is not a whole number"),
        "{error}"
    );
}
