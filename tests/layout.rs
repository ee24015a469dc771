//! The floors of `docs/architecture.md`: no module names one that is beside or above it.

use std::path::{Path, PathBuf};

/// The library's public modules are doors to the solvers and checkers, so they stand above both.
const FLOORS: [&[&str]; 7] = [
    &["error", "machine"],
    &["graph"],
    &["problem"],
    &["named", "solve", "check"],
    &["read", "write"],
    &["quorum", "prune", "reach"],
    &["cli"],
];

fn sources(path: &Path) -> Vec<PathBuf> {
    match path.read_dir() {
        Ok(entries) => entries
            .flat_map(|entry| sources(&entry.unwrap().path()))
            .collect(),
        Err(_) => vec![path.into()],
    }
}

#[test]
fn imports_run_downward() {
    let floor = |module: &str| FLOORS.iter().position(|floor| floor.contains(&module));
    for entry in Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("src")
        .read_dir()
        .unwrap()
    {
        let top = entry.unwrap().path();
        let module = top.file_stem().unwrap().to_str().unwrap();
        for file in sources(&top).into_iter().filter(|file| {
            ![
                "lib.rs",
                "bin/rootward/main.rs",
                "bin/rootward/allocator.rs",
                "tests.rs",
            ]
            .iter()
            .any(|name| file.ends_with(name))
        }) {
            let (own, text) = (
                floor(module).expect("each module has a floor"),
                std::fs::read_to_string(&file).unwrap(),
            );
            let code = text
                .lines()
                .filter(|line| !line.trim_start().starts_with("//"));
            for path in code.flat_map(|line| line.split("crate::").skip(1)) {
                let used = path
                    .split(|letter: char| !letter.is_alphanumeric())
                    .next()
                    .unwrap();
                assert!(
                    used == module || floor(used).is_none_or(|other| other < own),
                    "{}: {path}",
                    file.display()
                );
            }
        }
    }
}
