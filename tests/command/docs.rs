//! Runs the commands in the README, the docs and the help.

use super::{Desk, run};
use std::fs;
use std::path::{Path, PathBuf};

/// The path of a file of the project.
fn project(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(name)
}

fn desk_with_examples() -> Desk {
    let desk = Desk::new();
    copy_folder(&project("examples"), &desk.path("examples"));
    desk
}

fn copy_folder(from: &Path, to: &Path) {
    fs::create_dir(to).unwrap();
    for entry in fs::read_dir(from).unwrap() {
        let entry = entry.unwrap();
        let copy = to.join(entry.file_name());
        if entry.path().is_dir() {
            copy_folder(&entry.path(), &copy);
        } else {
            fs::copy(entry.path(), copy).unwrap();
        }
    }
}

#[test]
fn the_examples_that_end_each_help_work() {
    for command in ["quorum", "prune", "reach"] {
        let desk = desk_with_examples();
        let help = run(&format!("{command} --help"), "").ok();
        let (_, examples) = help.split_once("Examples:\n").unwrap();
        for example in examples.lines() {
            // With no quoting or redirection, every shell splits the line as `run` does.
            assert!(
                !example.contains(['\'', '"', '<', '>', '|', '*']),
                "{example}"
            );
            let arguments = example.trim().strip_prefix("rootward ").unwrap();
            desk.run(arguments, "").ok();
        }
    }
}

#[test]
fn the_short_help_fits_a_screen_and_the_long_one_has_the_rest() {
    for command in ["quorum", "prune", "reach"] {
        let short = run(&format!("{command} -h"), "").ok();
        assert!(short.lines().count() <= 42, "{short}");
        assert!(short.contains("--help") && short.contains("Examples:"));
        assert!(!short.contains("--encoding"));
        let long = run(&format!("{command} --help"), "").ok();
        assert!(long.contains("--encoding"));
    }
}

#[test]
fn the_readmes_picture_is_what_its_command_draws() {
    let arguments = "prune examples/mammals.nwk --tips 8 --keep Human --format svg";
    let drawn = desk_with_examples().run(arguments, "").ok();
    let saved = fs::read_to_string(project("docs/mammals.svg")).unwrap();
    assert!(
        drawn == saved,
        "docs/mammals.svg is not what `rootward {arguments}` draws"
    );
}

/// In a `console` block each command follows `$ `, and is followed by all that it prints. It must
/// succeed, unless it goes on to show its status. The commands are written for a POSIX shell.
#[cfg(unix)]
mod console_blocks {
    use super::{desk_with_examples, project};
    use std::fs;
    use std::path::PathBuf;

    struct Step<'a> {
        command: &'a str,
        shown: Vec<&'a str>,
    }

    fn pages() -> Vec<PathBuf> {
        let mut pages = vec![project("README.md")];
        for entry in fs::read_dir(project("docs")).unwrap() {
            let path = entry.unwrap().path();
            if path.extension().is_some_and(|extension| extension == "md") {
                pages.push(path);
            }
        }
        pages
    }

    fn steps(page: &str) -> Vec<Step<'_>> {
        let mut steps = Vec::new();
        for rest in page.split("```console").skip(1) {
            let (block, _) = rest.split_once("```").unwrap();
            for step in block.split("\n$ ").skip(1) {
                let mut lines = step.lines();
                let command = lines.next().unwrap();
                steps.push(Step {
                    command,
                    shown: lines.collect(),
                });
            }
        }
        steps
    }

    /// Whether the `lines` are as `shown`, where a line `...` stands for any number of them.
    fn matches(shown: &[&str], lines: &[&str]) -> bool {
        match shown {
            [] => lines.is_empty(),
            ["...", rest @ ..] => (0..=lines.len()).any(|skipped| matches(rest, &lines[skipped..])),
            [first, rest @ ..] => lines.first() == Some(first) && matches(rest, &lines[1..]),
        }
    }

    #[test]
    fn show_what_happens() {
        let mut commands = 0;
        for page in pages() {
            let text = fs::read_to_string(&page).unwrap();
            // A step may read what an earlier one on its page wrote.
            let desk = desk_with_examples();
            for Step { command, shown } in steps(&text) {
                let printed = desk.shell(&format!("exec 2>&1; {command}")).ok();
                let lines: Vec<&str> = printed.lines().map(str::trim_end).collect();
                assert!(
                    matches(&shown, &lines),
                    "{}: $ {command}\n{printed}",
                    page.display()
                );
                commands += 1;
            }
        }
        assert!(commands > 15);
    }
}
