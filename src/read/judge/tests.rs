//! The vector scanner against the portable one, and both against where chunks happen to end.

use super::chunks::Scanner;
use super::scan::{self, MARGIN};
use super::*;
use fastrand::Rng;

fn noise(rng: &mut Rng, length: usize) -> Vec<u8> {
    let (digits, wild) = (rng.u32(1..30), rng.u32(0..3));
    let mut byte = || match rng.u32(0..400) {
        roll if roll < wild => rng.u8(..),
        _ if rng.u32(0..=digits) == 0 => *rng.choice(b"   \n\n\r\r\t\x0b\x0c").unwrap(),
        _ => *rng.choice(b"0000123456789").unwrap(),
    };
    (0..length).map(|_| byte()).collect()
}

#[test]
fn the_scanners_agree_on_arbitrary_bytes() {
    let mut rng = Rng::with_seed(1);
    for round in 0..6000 {
        let length = rng.usize(..if round % 20 == 0 { 9000 } else { 300 });
        let padded = [
            &[b' '; MARGIN][..],
            &noise(&mut rng, length),
            &[b' '; MARGIN],
        ]
        .concat();
        let (mut fast, mut slow) = (vec![7], vec![7]);
        assert_eq!(
            scan::scan(&padded, &mut fast),
            scan::portable(&padded, &mut slow)
        );
        assert_eq!(fast, slow);
    }
}

#[cfg(target_arch = "x86_64")]
#[test]
fn plain_text_takes_the_vector_path() {
    let padded = format!("{0}1 23\r\n123456789\t99999999999{0}", " ".repeat(MARGIN));
    let mut numbers = Vec::new();
    if is_x86_feature_detected!("avx2") {
        assert_eq!(avx2::scan(padded.as_bytes(), &mut numbers), Some(1));
        assert_eq!(numbers, [1, 23, 123_456_789, scan::BAD]);
    }
}

/// What each of the three readers makes of `text`, errors and their places included.
fn outcomes(text: &[u8], chunk: usize, scanner: Scanner) -> String {
    let numbers = || Numbers::with(Source::of(text).unwrap(), chunk, scanner);
    let tree = |case: Result<Hierarchy>| {
        case.map(|case| (case.tree, case.judge_percent.or(case.judge_removed)))
    };
    let site =
        reach_from(numbers(), is_in_pairs(text, true)).map(|site| (site.links, site.judge_clicks));
    format!(
        "{:?}",
        (
            cases_from(numbers()).map(tree).collect::<Vec<_>>(),
            tree(prune_from(numbers())),
            site
        )
    )
}

#[test]
fn results_and_errors_do_not_depend_on_the_scanner_or_the_chunks() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..1500 {
        let count = rng.u32(2..60);
        let mut numbers = vec![count + rng.u32(0..2), 1];
        match rng.u8(0..3) {
            0 => numbers.extend((0..count).map(|node| rng.u32(..=node))),
            1 => numbers.extend((0..count).map(|_| rng.u32(1..=count))),
            _ => numbers.extend((1..=count).flat_map(|page| [page, rng.u32(1..=count)])),
        }
        let spaced = |number| {
            format!(
                "{number}{}",
                rng.choice([" ", "\n", "\r\n", "\r", " \u{a0}\t"]).unwrap()
            )
        };
        let mut text = numbers
            .into_iter()
            .map(spaced)
            .collect::<String>()
            .into_bytes();
        for _ in 0..rng.u8(0..3) {
            let (at, length) = (rng.usize(3..text.len()), rng.usize(1..12));
            text.splice(
                at..at + 1,
                if rng.bool() {
                    noise(&mut rng, length)
                } else {
                    vec![rng.u8(..)]
                },
            );
        }
        let expected = outcomes(&text, 1 << 16, scan::portable);
        for chunk in [1, rng.usize(2..100), 1 << 16] {
            assert_eq!(
                outcomes(&text, chunk, scan::scan),
                expected,
                "{:?}",
                String::from_utf8_lossy(&text)
            );
        }
    }
}

#[test]
fn an_error_deep_in_a_shared_read_has_its_place() {
    let text = format!("400001 1\r\n{}  x", "0\r\n".repeat(300_000));
    let error = prune_from(Numbers::with(Source::of(text).unwrap(), 1001, scan::scan))
        .err()
        .unwrap();
    assert!(
        error
            .to_string()
            .starts_with("line 300002, column 3: \"x\" is not a whole number"),
        "{error}"
    );
}
