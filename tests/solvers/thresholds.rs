//! Thresholds as values: parsed, displayed, compared, and turned into a number of members.

use super::*;
use rootward::quorum::{Options, Threshold, solve};
use std::collections::HashSet;

fn at_least(numerator: u64, denominator: u64) -> Threshold {
    Threshold::at_least(numerator, denominator).unwrap()
}

fn above(numerator: u64, denominator: u64) -> Threshold {
    Threshold::above(numerator, denominator).unwrap()
}

#[test]
fn every_percentage_of_every_team_size_is_exact() {
    for size in 1..=100u32 {
        let team = tree(&vec![0; size as usize]);
        for percent in 1..=100 {
            let options = Options::new().threshold(Threshold::percent(percent).unwrap());
            let fewest = (size * percent).div_ceil(100);
            assert_eq!(solve(&team, &options).unwrap().value(), fewest.into());
        }
    }
}

#[test]
fn every_form_parses() {
    for (text, threshold) in [
        ("60%", at_least(3, 5)),
        (">= 66,7 %", at_least(667, 1000)),
        ("≥2/3", at_least(2, 3)),
        (">2/3", above(2, 3)),
        (">0%", Threshold::ANY),
        ("3", Threshold::count(3)),
        ("1e3", Threshold::count(1000)),
        (">3", Threshold::count(4)),
        (">2.5", Threshold::count(3)),
        (">0", Threshold::count(1)),
        ("any", Threshold::ANY),
        (" ALL ", Threshold::ALL),
        ("Majority", Threshold::MAJORITY),
    ] {
        assert_eq!(text.parse(), Ok(threshold), "{text}");
    }
}

#[test]
fn a_text_that_is_no_threshold_gets_a_hint() {
    for (text, hint) in [
        ("", "is not a threshold"),
        ("most", "\"most\" is not a threshold"),
        ("-1", "is not a threshold"),
        ("0", "write any"),
        ("0.6", "write 60%"),
        ("66.7", "write 66.7%"),
        ("101%", "at most 100%"),
        ("1/0", "out of range"),
        (">100%", "below 100%"),
        ("33.333333333333333333333%", "too many digits"),
    ] {
        let error = text.parse::<Threshold>().unwrap_err();
        assert_eq!(error.kind(), ErrorKind::BadInput);
        assert!(error.to_string().contains(hint), "{text}: {error}");
    }
}

#[test]
fn what_is_displayed_parses_back() {
    let mut thresholds = vec![
        at_least(1, 10_000),
        at_least(u64::MAX - 1, u64::MAX),
        Threshold::count(u128::MAX),
    ];
    for denominator in 1..=200 {
        thresholds.push(Threshold::count(denominator.into()));
        for numerator in 0..denominator {
            thresholds.push(above(numerator, denominator));
            thresholds.push(at_least(numerator + 1, denominator));
        }
    }
    for threshold in thresholds {
        assert_eq!(threshold.to_string().parse(), Ok(threshold));
    }
    assert_eq!(at_least(1, 8).to_string(), "12.5%");
    assert_eq!(format!("{:>5}", at_least(2, 6)), "  1/3");
}

#[test]
fn equal_shares_are_one_value() {
    let halves = [
        at_least(1, 2),
        at_least(7, 14),
        Threshold::percent(50).unwrap(),
    ];
    assert_eq!(HashSet::from(halves).len(), 1);
    assert_eq!(above(0, 9), Threshold::ANY);
    assert_ne!(at_least(1, 2), Threshold::MAJORITY);
    assert_ne!(Threshold::count(1), Threshold::ALL);
}

#[test]
fn shares_out_of_range_are_errors() {
    for refused in [
        Threshold::percent(0),
        Threshold::percent(101),
        Threshold::at_least(1, 0),
        Threshold::above(1, 1),
        Threshold::above(0, 0),
    ] {
        assert_eq!(kind(refused), Err(ErrorKind::BadInput));
    }
}
