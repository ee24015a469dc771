//! The floors of `docs/architecture.md`: no module names one that is beside or above it, and the
//! command uses only what is public.

use std::fs;
use std::path::{Path, PathBuf};

/// From the ground up. The last three of the library's are its doors to the solvers and checkers.
const FLOORS: [&[&str]; 7] = [
    &["error", "machine"],
    &["graph", "message"],
    &["problem"],
    &["named", "solve", "check"],
    &["read", "write"],
    &["ask", "quorum", "prune", "reach"],
    &["cli"],
];

// The command is compiled a second time here, where `crate::` leads only to what is public.
#[cfg(feature = "cli")]
use rootward::*;
#[cfg(feature = "cli")]
#[path = "../src/cli/mod.rs"]
#[allow(dead_code, reason = "only the binary calls `main`")]
mod cli;

/// A source file of the library.
struct Module {
    /// Its path from the crate's root.
    path: Vec<String>,
    /// Its text without comments and unit tests.
    code: String,
}

fn files_under(path: &Path) -> Vec<PathBuf> {
    let Ok(entries) = path.read_dir() else {
        return vec![path.into()];
    };
    entries
        .flat_map(|entry| files_under(&entry.unwrap().path()))
        .collect()
}

fn modules() -> Vec<Module> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let mut modules = Vec::new();
    for file in files_under(&root) {
        let name = file.strip_prefix(&root).unwrap().with_extension("");
        if name.starts_with("bin") || name.starts_with("lib") || name.ends_with("tests") {
            continue;
        }
        let parts = name.iter().map(|part| part.to_str().unwrap().to_owned());
        let text = fs::read_to_string(&file).unwrap();
        let lines = text.lines().take_while(|line| *line != "mod tests {");
        let code: Vec<&str> = lines
            .filter(|line| !line.trim_start().starts_with("//"))
            .collect();
        modules.push(Module {
            path: parts.filter(|part| part != "mod").collect(),
            code: code.join("\n"),
        });
    }
    assert!(modules.len() > 100);
    modules
}

/// Words, and each other character that is not white space or a colon.
fn tokens(code: &str) -> Vec<&str> {
    let is_in_word = |letter: char| letter.is_alphanumeric() || letter == '_';
    let mut tokens = Vec::new();
    for piece in code.split_inclusive(|letter| !is_in_word(letter)) {
        let sign = piece.trim_start_matches(is_in_word);
        tokens.extend([&piece[..piece.len() - sign.len()], sign.trim()]);
    }
    tokens.retain(|token| !matches!(*token, "" | ":"));
    tokens
}

/// The items of the crate's root that the `code` of a module at this `depth` names.
fn roots_named(code: &str, depth: usize) -> Vec<&str> {
    let tokens = tokens(code);
    let mut roots = Vec::new();
    for at in 0..tokens.len() {
        let climbed = tokens[at..]
            .iter()
            .take_while(|token| **token == "super")
            .count();
        if tokens[at] == "crate" {
            roots.extend(first_names(&tokens[at + 1..]));
        } else if climbed == depth {
            roots.extend(first_names(&tokens[at + climbed..]));
        }
    }
    roots
}

/// The first name of a path, or of each path of a group in braces.
fn first_names<'a>(tokens: &[&'a str]) -> Vec<&'a str> {
    match tokens[0] {
        "{" => {}
        // This ends `pub(crate)` or `pub(super)`.
        ")" => return Vec::new(),
        name => return vec![name],
    }
    let mut names = Vec::new();
    let mut depth = 0;
    for pair in tokens.windows(2) {
        match pair[0] {
            "{" => depth += 1,
            "}" if depth == 1 => break,
            "}" => depth -= 1,
            _ => {}
        }
        if depth == 1 && matches!(pair[0], "{" | ",") && pair[1] != "}" {
            names.push(pair[1]);
        }
    }
    names
}

fn floor(root: &str) -> Option<usize> {
    FLOORS.iter().position(|floor| floor.contains(&root))
}

#[test]
fn every_form_of_import_is_seen() {
    assert_eq!(
        roots_named("use crate::{cli, read::{a, b},};", 1),
        ["cli", "read"]
    );
    assert_eq!(
        roots_named("super::super::write::f(super::g)", 2),
        ["write"]
    );
    assert_eq!(roots_named("pub(crate) use crate::*;", 3), ["*"]);
}

#[test]
fn imports_run_downward() {
    for module in modules() {
        let own = &module.path[0];
        let own_floor = floor(own).expect("each module has a floor");
        for root in roots_named(&module.code, module.path.len()) {
            // The types that the root lists again are for users, as the command is one.
            let is_allowed = floor(root).map_or(own == "cli", |floor| floor < own_floor);
            assert!(root == own || is_allowed, "{:?} names {root}", module.path);
        }
    }
}

#[test]
fn only_the_command_spells_a_flag() {
    for module in modules().iter().filter(|module| module.path[0] != "cli") {
        for (at, _) in module.code.match_indices("--") {
            let rest = &module.code[at + 2..];
            let is_flag = rest.starts_with(|next: char| next.is_ascii_lowercase() || next == '{');
            assert!(
                !is_flag,
                "{:?}: --{}",
                module.path,
                rest.lines().next().unwrap()
            );
        }
    }
}

#[cfg(feature = "cli")]
#[test]
fn the_command_works_from_outside_the_library() {
    let folder = tempfile::tempdir().unwrap();
    let output = folder.path().join("answers.txt");
    let words = [
        "rootward",
        "quorum",
        "examples/crisis.in",
        "-o",
        output.to_str().unwrap(),
    ];
    assert_eq!(cli::run(words.map(Into::into)), 0);
    assert_eq!(fs::read_to_string(output).unwrap(), "3\n2\n5\n");
}
