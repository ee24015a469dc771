//! The floors of `docs/architecture.md`: no module names one that is beside or above it, no modules
//! import each other in a circle, and the command uses only what is public.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

/// From the ground up. `quorum`, `prune` and `reach` are the doors to the solvers and checkers.
const FLOORS: [&[&str]; 10] = [
    &["error", "machine"],
    &["graph", "message"],
    &["problem"],
    &["named", "solve", "check"],
    &["options"],
    &["read", "write", "generate"],
    &["ask", "quorum", "prune", "reach"],
    &["report"],
    &["job"],
    &["cli"],
];

/// After this line, `ask` only lists what users need of the other floors.
const PUBLIC_FACE: &str = "// This is also the public face of the other floors that need `files`.";

// The command is compiled a second time here, where `crate::` leads only to what is public.
#[cfg(feature = "cli")]
use rootward::*;
#[cfg(feature = "cli")]
#[path = "../src/cli/mod.rs"]
#[allow(dead_code, reason = "only the binary calls `main`")]
mod cli;

/// A path from the crate's root, such as `["read", "site"]`.
type Name = Vec<String>;

/// By module: its text without comments and unit tests.
type Modules = BTreeMap<Name, String>;

fn files_under(path: &Path) -> Vec<PathBuf> {
    let Ok(entries) = path.read_dir() else {
        return vec![path.into()];
    };
    entries
        .flat_map(|entry| files_under(&entry.unwrap().path()))
        .collect()
}

fn modules() -> Modules {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let mut modules = Modules::new();
    for file in files_under(&root) {
        let name = file.strip_prefix(&root).unwrap().with_extension("");
        if name.starts_with("bin") || name.starts_with("lib") || name.ends_with("tests") {
            continue;
        }
        let parts = name.iter().map(|part| part.to_str().unwrap().to_owned());
        let text = fs::read_to_string(&file).unwrap();
        let lines = text.lines();
        let code: Vec<&str> = lines
            .take_while(|line| !["mod tests {", PUBLIC_FACE].contains(line))
            .filter(|line| !line.trim_start().starts_with("//"))
            .collect();
        let name = parts.filter(|part| part != "mod").collect();
        modules.insert(name, code.join("\n"));
    }
    assert!(modules.len() > 100);
    modules
}

/// Words, and each other character that is not white space.
fn tokens(code: &str) -> Vec<&str> {
    let is_in_word = |letter: char| letter.is_alphanumeric() || letter == '_';
    let mut tokens = Vec::new();
    for piece in code.split_inclusive(|letter| !is_in_word(letter)) {
        let sign = piece.trim_start_matches(is_in_word);
        tokens.extend([&piece[..piece.len() - sign.len()], sign.trim()]);
    }
    tokens.retain(|token| !token.is_empty());
    tokens
}

/// Adds the `paths` that the `tokens` start with, each after this `start`, and returns the rest.
fn read_paths<'a>(
    mut start: Name,
    mut tokens: &'a [&'a str],
    paths: &mut Vec<Name>,
) -> &'a [&'a str] {
    while let [word, rest @ ..] = tokens {
        tokens = rest;
        match *word {
            "{" => {
                while tokens[0] != "}" {
                    tokens = read_paths(start.clone(), tokens, paths);
                    let end = tokens.iter().position(|token| [",", "}"].contains(token));
                    tokens = &tokens[end.unwrap()..];
                    tokens = tokens.strip_prefix(&[","]).unwrap_or(tokens);
                }
                return &tokens[1..];
            }
            "crate" => start.clear(),
            "super" => drop(start.pop()),
            "self" => {}
            name => start.push(name.into()),
        }
        match tokens.strip_prefix(&[":", ":"]) {
            Some(rest) => tokens = rest,
            None => break,
        }
    }
    paths.push(start);
    tokens
}

/// What the `code` of a `module` imports, or names by a path from `crate` or `super`.
fn paths_in(module: &Name, code: &str) -> Vec<Name> {
    let tokens = tokens(code);
    let mut rest = &tokens[..];
    let mut paths = Vec::new();
    while !rest.is_empty() {
        rest = match rest {
            ["use", path @ ..] => read_paths(module.clone(), path, &mut paths),
            ["crate" | "super", ":", ":", ..] => read_paths(module.clone(), rest, &mut paths),
            _ => &rest[1..],
        };
    }
    paths
}

/// The module that defines what a `path` names, though a module above it lists that again.
fn home_of(modules: &Modules, path: &[String]) -> Name {
    let depth = (0..=path.len()).rfind(|&depth| depth == 0 || modules.contains_key(&path[..depth]));
    let (module, item) = path.split_at(depth.unwrap());
    let code = modules.get(module).map_or("", String::as_str);
    let is_child = |start: &[String]| start.starts_with(module) && modules.contains_key(start);
    let is_source = |import: &Name| {
        import.last() == item.first() && import.get(..=module.len()).is_some_and(is_child)
    };
    match paths_in(&module.to_vec(), code).into_iter().find(is_source) {
        Some(import) => home_of(modules, &import),
        None => module.to_vec(),
    }
}

/// The imports between siblings, with all that is under each, that lie on a circle or between two.
///
/// A module and those under it are one unit, in which either may use the other.
fn circles(modules: &Modules) -> BTreeSet<(String, String)> {
    let mut imports = BTreeSet::new();
    for (module, code) in modules {
        for path in paths_in(module, code) {
            let home = home_of(modules, &path);
            if let Some(at) = module
                .iter()
                .zip(&home)
                .position(|(own, other)| own != other)
            {
                imports.insert((module[..=at].join("::"), home[..=at].join("::")));
            }
        }
    }
    loop {
        let before = imports.clone();
        let is_imported = |module| before.iter().any(|(_, used)| used == module);
        let has_imports = |module| before.iter().any(|(user, _)| user == module);
        imports = before
            .iter()
            .filter(|(user, used)| is_imported(user) && has_imports(used))
            .cloned()
            .collect();
        if imports == before {
            return imports;
        }
    }
}

fn name(path: &str) -> Name {
    path.split("::").map(String::from).collect()
}

fn floor(root: &str) -> Option<usize> {
    FLOORS.iter().position(|floor| floor.contains(&root))
}

#[test]
fn every_form_of_import_is_seen() {
    let code = "pub(crate) use crate::{cli, read::{self, a as b},}; use c::*; super::super::write::f(super::g)";
    let paths = ["cli", "read", "read::a", "x::y::c::*", "write::f", "x::g"];
    assert_eq!(paths_in(&name("x::y"), code), paths.map(name));
}

#[test]
fn a_circle_is_seen_through_a_parent_that_lists_an_item_again() {
    let circle = |last: &str| {
        let modules = [
            ("m", "pub use c::C; pub struct M;"),
            ("m::a", "use super::b::inner::B;"),
            ("m::b", ""),
            ("m::b::inner", "use crate::m::C;"),
            ("m::c", last),
        ];
        circles(&modules.map(|(path, code)| (name(path), code.into())).into()).len()
    };
    assert_eq!(circle("fn f(a: super::a::A) {}"), 3);
    assert_eq!(circle("use super::M;"), 0);
}

#[test]
fn imports_run_downward() {
    for (module, code) in modules() {
        let own = &module[0];
        let own_floor = floor(own).expect("each module has a floor");
        for path in paths_in(&module, &code) {
            // The types that the root lists again are for users, as the command is one.
            let is_allowed = floor(&path[0]).map_or(own == "cli", |floor| floor < own_floor);
            assert!(path[0] == *own || is_allowed, "{module:?} names {path:?}");
        }
    }
}

#[test]
fn no_imports_run_in_a_circle() {
    let circles = circles(&modules());
    assert!(circles.is_empty(), "{circles:#?}");
}

#[test]
fn only_an_option_puts_its_name_in_a_message() {
    let marked = name("message::marked");
    for (module, code) in modules() {
        let is_allowed = module == name("options::opt");
        assert!(
            is_allowed || !paths_in(&module, &code).contains(&marked),
            "{module:?}"
        );
    }
}

#[test]
fn only_the_command_spells_a_flag() {
    for (module, code) in modules().iter().filter(|(module, _)| module[0] != "cli") {
        for (at, _) in code.match_indices("--") {
            let rest = &code[at + 2..];
            let is_flag = rest.starts_with(|next: char| next.is_ascii_lowercase() || next == '{');
            assert!(!is_flag, "{:?}: --{}", module, rest.lines().next().unwrap());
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
