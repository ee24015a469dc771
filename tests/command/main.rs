//! The binary as users run it.

mod addresses;
mod advice;
mod amounts;
mod columns;
mod conditions;
mod contests;
mod costs;
mod crawls;
mod dates;
mod docs;
mod fault_trees;
mod flat;
mod folders;
mod gate;
mod judge;
mod layouts;
mod likelihoods;
mod lists;
mod long_tables;
mod metadata;
mod names;
mod nexus;
mod notes;
mod options;
mod output;
mod owners;
mod packing;
mod pages;
mod pictures;
mod plan_lists;
mod readings;
mod reports;
mod representatives;
mod rooting;
mod safety;
mod shared;
mod signers;
mod sites;
mod study;
mod tables;
mod trees;
mod unlisted;
mod visits;
mod votes;
mod workbooks;

use fastrand::Rng;
use serde_json::Value;
use std::fs;
use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Stdio};

const BINARY: &str = env!("CARGO_BIN_EXE_rootward");

/// A fresh folder to run in.
struct Desk(tempfile::TempDir);

/// How a run ended, and what it printed.
#[derive(Debug, PartialEq)]
struct Run {
    status: i32,
    out: String,
    err: String,
}

impl Desk {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// Adds a file, and any folders that its `name` has.
    fn with(self, name: &str, content: impl AsRef<[u8]>) -> Self {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
        self
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// Runs rootward with arguments that are separated by spaces.
    fn run(&self, arguments: &str, input: impl AsRef<[u8]>) -> Run {
        self.launch(&mut rootward(arguments), input.as_ref())
    }

    /// Runs a line of shell, with rootward on the path.
    #[cfg(unix)]
    fn shell(&self, line: &str) -> Run {
        let binary = PathBuf::from(BINARY);
        let folder = binary.parent().unwrap().display();
        let path = format!("{folder}:{}", std::env::var("PATH").unwrap());
        self.launch(Command::new("sh").args(["-c", line]).env("PATH", path), b"")
    }

    fn launch(&self, command: &mut Command, input: &[u8]) -> Run {
        let mut child = command
            .current_dir(&self.0)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let mut stdin = child.stdin.take().unwrap();
        // The input is written while the output is read, or both pipes could fill. The write fails
        // if the command stops reading, which is no fault of the test.
        let output = std::thread::scope(|scope| {
            scope.spawn(move || stdin.write_all(input));
            child.wait_with_output().unwrap()
        });
        Run {
            status: output.status.code().expect("no signal ends it"),
            out: String::from_utf8(output.stdout).unwrap(),
            err: String::from_utf8(output.stderr).unwrap(),
        }
    }

    /// The answer in JSON, whose plan has passed `--check` in both forms.
    #[track_caller]
    fn solve(&self, arguments: &str, input: impl AsRef<[u8]>) -> Value {
        let input = input.as_ref();
        for plan in ["plan.json", "plan.list"] {
            self.run(&format!("{arguments} -o {plan}"), input).ok();
            let check = format!("{arguments} --check {plan} --format json");
            let verdict = self.run(&check, input).json();
            assert_eq!(verdict["valid"], true, "{verdict}");
            assert_eq!(verdict["gap"].as_f64(), Some(0.0), "{verdict}");
        }
        serde_json::from_str(&self.read("plan.json")).unwrap()
    }
}

impl Run {
    /// The output of a run that must have succeeded.
    #[track_caller]
    fn ok(self) -> String {
        assert_eq!(self.status, 0, "{self:?}");
        self.out
    }

    #[track_caller]
    fn json(self) -> Value {
        serde_json::from_str(&self.ok()).unwrap()
    }

    /// Asserts the exit status, and that standard output or error holds each of the `words`.
    #[track_caller]
    fn says(&self, status: i32, words: &[&str]) {
        assert_eq!(self.status, status, "{self:?}");
        for word in words {
            let is_said = self.out.contains(word) || self.err.contains(word);
            assert!(is_said, "wanted {word:?}: {self:?}");
        }
    }

    /// Asserts an error of input or usage that holds each of the `words`, and no output.
    #[track_caller]
    fn refuses(&self, words: &[&str]) {
        self.says(2, words);
        assert_eq!(self.out, "");
    }
}

/// The command, with arguments that are separated by spaces.
fn rootward(arguments: &str) -> Command {
    let mut command = Command::new(BINARY);
    command.args(arguments.split_whitespace());
    command
}

/// Runs rootward in an empty folder.
fn run(arguments: &str, input: impl AsRef<[u8]>) -> Run {
    Desk::new().run(arguments, input)
}

/// The optimum as a judge would see it.
#[track_caller]
fn value(arguments: &str, input: impl AsRef<[u8]>) -> String {
    let answer = run(&format!("{arguments} --format answer"), input).ok();
    answer.trim_end().into()
}

/// The names of the plan, joined by commas.
#[track_caller]
fn plan(arguments: &str, input: impl AsRef<[u8]>) -> String {
    names(&Desk::new().solve(arguments, input)).join(",")
}

/// The names of the plan in an `answer`.
fn names(answer: &Value) -> Vec<&str> {
    let plan = answer["plan"].as_array().unwrap();
    plan.iter().map(|name| name.as_str().unwrap()).collect()
}

/// The numbers as a judge's file has them, each followed by a space.
fn spaced(numbers: impl IntoIterator<Item = usize>) -> String {
    numbers
        .into_iter()
        .map(|number| format!("{number} "))
        .collect()
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    packer.write_all(bytes).unwrap();
    packer.finish().unwrap()
}

/// Names that mean something in one output format or another.
const AWKWARD: [&str; 10] = [
    "<script>alert(1)</script>",
    "a&amp;b]]>",
    "=1+1",
    "@sum;+x",
    "it's \"so\"",
    "(a:1,b);[c]",
    "\u{1b}[31mred\u{9b}",
    "two\nlines",
    "x#1",
    "東京_\u{202e}é",
];

/// A root over the awkward names, as a table.
fn awkward_table() -> String {
    let rows = AWKWARD.map(|name| format!("\"{}\",top,1\n", name.replace('"', "\"\"")));
    format!("id,parent,length\ntop,,\n{}", rows.concat())
}
