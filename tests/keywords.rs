//! The types of Python's keywords are written from the options, and this holds the file to them.
//!
//! `ROOTWARD_UPDATE=1 cargo test --test keywords` writes it again.

use rootward::ask::GeneratorOptions;
use rootward::options::{CallOptions, InputOptions, Kind, Opt, Problem, QuestionOptions, Table};
use std::collections::BTreeMap;
use std::fs;

const FILE: &str = "python/rootward/_options.py";
const WIDTH: usize = 100;

const HEAD: &str = r#""""The keywords of each function. `tests/keywords.rs` writes this file from the Rust options."""

from collections.abc import Iterable
from os import PathLike
from typing import Literal, SupportsFloat, SupportsIndex, TypedDict

from ._types import Column, Limits, Names, Source
"#;

fn python_type(option: &Opt) -> String {
    let plain = match (option.kind, option.value_name().as_str()) {
        (Kind::Choice(choices), _) => {
            let names = choices.concat().into_iter();
            let names: Vec<String> = names.map(|name| format!("{name:?}")).collect();
            return format!("Literal[{}] | None", names.join(", "));
        }
        (Kind::Switch, _) => "bool | None",
        (Kind::Whole, _) => "SupportsIndex | None",
        (Kind::Range, _) => "SupportsIndex | range | str | None",
        (Kind::Number, _) => "SupportsFloat | None",
        (Kind::Text, _) if option.repeats => "Iterable[str] | None",
        (Kind::Text, "COLUMN" | "SHEET") => "Column",
        (Kind::Text, "NAME" | "PAGE") | (Kind::Threshold, _) => "object",
        (Kind::Text, _) => "str | None",
        (Kind::Path, _) => "str | PathLike[str] | None",
        (Kind::Choices, _) => "Iterable[str] | None",
        (Kind::Columns, _) => "Iterable[str | int] | None",
        (Kind::Limits, _) => "Limits",
        (Kind::Names, _) => "Names",
        (Kind::Pages | Kind::File, _) => "Source",
    };
    plain.into()
}

fn docstring(text: &str) -> String {
    let mut lines = vec![String::from("   ")];
    for word in format!(r#""""{text}""""#).split(' ') {
        if lines[lines.len() - 1].len() + word.len() >= WIDTH {
            lines.push("   ".into());
        }
        *lines.last_mut().unwrap() += &format!(" {word}");
    }
    lines.join("\n") + "\n"
}

/// Writes a `TypedDict` for each function, which inherits what its bases have.
#[derive(Default)]
struct Writer {
    text: String,
    /// The keywords of each class so far, inherited ones included.
    classes: BTreeMap<&'static str, Vec<&'static str>>,
}

impl Writer {
    /// Adds a class with those `options` that are for all of the `problems`.
    fn class(
        &mut self,
        name: &'static str,
        bases: &[&str],
        about: &str,
        options: &[&Opt],
        problems: &[Problem],
    ) {
        let inherited = bases.iter().filter_map(|base| self.classes.get(base));
        let mut keywords: Vec<&str> = inherited.flatten().copied().collect();
        let bases = bases.join(", ");
        self.text += &format!(
            "\n\nclass {name}({bases}, total=False):\n{}",
            docstring(about)
        );
        let mut gap = "\n";
        for option in options {
            let is_for_all = problems.iter().all(|&problem| option.is_for(problem));
            if !is_for_all || keywords.contains(&option.name) {
                continue;
            }
            keywords.push(option.name);
            let help = option.help(problems.first().copied().filter(|_| problems.len() == 1));
            for name in [option.name].into_iter().chain(option.alias) {
                self.text += &format!(
                    "{gap}    {name}: {}\n{}",
                    python_type(option),
                    docstring(help)
                );
                gap = "";
            }
        }
        self.classes.insert(name, keywords);
    }
}

fn file() -> String {
    use Problem::{Prune, Quorum, Reach};
    let input = InputOptions::ALL;
    let question = &[QuestionOptions::ALL, CallOptions::ALL].concat();
    let top = &["TypedDict"];
    let mut writer = Writer::default();
    let mut class =
        |name, bases, about, options, problems| writer.class(name, bases, about, options, problems);
    class(
        "CallOptions",
        top,
        "The keywords of any question.",
        question,
        Problem::ALL,
    );
    class(
        "FileOptions",
        top,
        "How any input is read.",
        input,
        Problem::ALL,
    );
    class(
        "ShapeOptions",
        &["FileOptions"],
        "How a tree's nodes are read.",
        input,
        &[Quorum, Prune],
    );
    class(
        "VoteOptions",
        &["ShapeOptions"],
        "How a tree is read for `quorum`.",
        input,
        &[Quorum],
    );
    class(
        "LengthOptions",
        &["ShapeOptions"],
        "How a tree is read for `prune`.",
        input,
        &[Prune],
    );
    class(
        "TreeOptions",
        &["VoteOptions", "LengthOptions"],
        "The keywords of `read_tree`.",
        &[],
        &[],
    );
    class(
        "SiteOptions",
        &["FileOptions"],
        "The keywords of `read_site`.",
        input,
        &[Reach],
    );
    class(
        "QuorumOptions",
        &["VoteOptions", "CallOptions"],
        "The keywords of `quorum`.",
        question,
        &[Quorum],
    );
    class(
        "PruneOptions",
        &["LengthOptions", "CallOptions"],
        "The keywords of `prune`.",
        question,
        &[Prune],
    );
    class(
        "ReachOptions",
        &["SiteOptions", "CallOptions"],
        "The keywords of `reach`.",
        question,
        &[Reach],
    );
    class(
        "GenerateOptions",
        top,
        "The keywords of `generate`.",
        GeneratorOptions::ALL,
        &[],
    );
    HEAD.to_owned() + &writer.text
}

#[test]
fn the_types_of_the_keywords_are_those_of_the_options() {
    if std::env::var_os("ROOTWARD_UPDATE").is_some() {
        fs::write(FILE, file()).unwrap();
    }
    let is_current = fs::read_to_string(FILE).unwrap().lines().eq(file().lines());
    assert!(
        is_current,
        "run `ROOTWARD_UPDATE=1 cargo test --test keywords`"
    );
}
