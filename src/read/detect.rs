//! Tells an input's format from its first bytes, with the extension as a hint.

use super::Source;
use super::table::vocabulary::is_usual;
use std::collections::HashSet;

#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum InputFormat {
    Judge,
    #[value(aliases = ["csv", "tsv", "psv", "edges"])]
    Table,
    Xlsx,
    Json,
    #[value(alias = "nwk")]
    Newick,
    #[value(alias = "nex")]
    Nexus,
}

/// The likeliest format. `of_trees` says whether the command reads trees or links.
pub fn format(source: &Source, of_trees: bool) -> InputFormat {
    let head = source.head().trim_ascii_start();
    let extension = source.extension.as_str();
    let named_table = matches!(extension, "csv" | "tsv" | "psv" | "tab");
    let named_tree = matches!(
        extension,
        "nwk" | "newick" | "tre" | "tree" | "treefile" | "trees" | "nhx" | "contree"
    );
    let second = head.iter().skip(1).find(|byte| !byte.is_ascii_whitespace());
    let body = after_comments(head);
    let opens_with = |words: &str| {
        body.get(..words.len())
            .is_some_and(|start| start.eq_ignore_ascii_case(words.as_bytes()))
    };
    match (head.first(), second) {
        _ if head.starts_with(b"PK\x03\x04") => InputFormat::Xlsx,
        _ if ["#nexus", "begin trees;", "begin taxa;"]
            .into_iter()
            .any(opens_with) =>
        {
            InputFormat::Nexus
        }
        (Some(b'{'), Some(b'"' | b'}')) | (Some(b'['), Some(b'{')) => InputFormat::Json,
        (Some(b'{' | b'[' | b'/' | b'`'), _)
            if matches!(extension, "json" | "jsonl" | "ndjson") =>
        {
            InputFormat::Json
        }
        (Some(b'(' | b'['), _) if body.first().is_none_or(|&byte| byte == b'(') && !named_table => {
            InputFormat::Newick
        }
        (Some(b'(' | b'['), _) if body.starts_with(b"((") => InputFormat::Newick,
        _ if is_judge(head, named_table, of_trees && extension != "in") => InputFormat::Judge,
        _ if named_tree || is_lone_tip(body) && !named_table => InputFormat::Newick,
        _ => InputFormat::Table,
    }
}

/// What follows any comments in square brackets.
fn after_comments(mut text: &[u8]) -> &[u8] {
    let mut depth = 0usize;
    while let [byte, rest @ ..] = text {
        match byte {
            b'[' => depth += 1,
            b']' if depth > 0 => depth -= 1,
            _ if depth == 0 && !byte.is_ascii_whitespace() => break,
            _ => {}
        }
        text = rest;
    }
    text
}

fn is_lone_tip(text: &[u8]) -> bool {
    text.trim_ascii_end()
        .strip_suffix(b";")
        .is_some_and(|tip| !tip.iter().any(|byte| b",;\t\n|".contains(byte)))
}

/// Whether the text is bare numbers, or near enough that the judge's reader will give the most useful error.
fn is_judge(head: &[u8], named_table: bool, may_be_tabbed_table: bool) -> bool {
    let sample = &head[..head.len().min(4096)];
    let mut lines: Vec<&[u8]> = sample
        .split(|byte| b"\r\n".contains(byte))
        .filter(|line| !line.trim_ascii().is_empty())
        .collect();
    if sample.len() < head.len() && lines.len() > 1 {
        lines.pop();
    }
    let tabs = |line: &[u8]| memchr::memchr_iter(b'\t', line).count();
    let is_tabbed = lines
        .iter()
        .all(|line| tabs(line) > 0 && tabs(line) == tabs(lines[0]));
    let has_distinct_ids = || {
        let ids: HashSet<_> = lines
            .iter()
            .map(|line| line.split(|&byte| byte == b'\t').next())
            .collect();
        lines.len() > 2 && ids.len() == lines.len()
    };
    if !lines.is_empty() && is_tabbed && (named_table || may_be_tabbed_table && has_distinct_ids())
    {
        return false;
    }
    let is_numeric =
        |byte: &&u8| byte.is_ascii_digit() || byte.is_ascii_whitespace() || !byte.is_ascii();
    let has_header = |line: &&[u8]| {
        line.iter().all(|byte| is_numeric(&byte))
            && line.trim_ascii().iter().any(u8::is_ascii_whitespace)
    };
    let starts_with_digit = head
        .iter()
        .find(|byte| byte.is_ascii())
        .is_some_and(u8::is_ascii_digit);
    let has_separators = sample.iter().any(|byte| b",;|/".contains(byte));
    let plain = sample
        .iter()
        .filter(|byte| byte.is_ascii_digit() || byte.is_ascii_whitespace())
        .count();
    let has_title = |line| {
        String::from_utf8_lossy(line)
            .split_whitespace()
            .any(is_usual)
    };
    let has_words = lines.len() > 1
        && (is_tabbed && lines[0].iter().any(u8::is_ascii_alphabetic) || has_title(lines[0]));
    starts_with_digit && lines.first().is_some_and(has_header)
        || !has_separators && !has_words && plain * 3 >= sample.len() * 2
}
