//! Coverage-guided fuzzing of every reader.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| rootward::exercise(bytes));
