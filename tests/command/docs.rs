//! Runs the commands in the README, the docs and the help.

use super::*;
use std::fs;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

fn desk_with_examples() -> Desk {
    let desk = Desk::new();
    desk.launch(
        Command::new("cp").args(["-R", &format!("{ROOT}/examples"), "."]),
        b"",
    )
    .ok();
    desk
}

/// Whether the lines are as `shown`, where a line `...` stands for any number of them.
fn matches(shown: &[&str], lines: &[&str]) -> bool {
    match shown {
        [] => lines.is_empty(),
        ["...", rest @ ..] => (0..=lines.len()).any(|skipped| matches(rest, &lines[skipped..])),
        [first, rest @ ..] => lines.first() == Some(first) && matches(rest, &lines[1..]),
    }
}

/// In a `console` block each command follows `$ `, and is followed by all that it prints. It must succeed, unless
/// it goes on to show its status.
#[test]
fn console_blocks_show_what_happens() {
    let pages = fs::read_dir(format!("{ROOT}/docs"))
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let mut commands = 0;
    for page in pages
        .filter(|path| path.extension().unwrap() == "md")
        .chain([format!("{ROOT}/README.md").into()])
    {
        let (text, desk) = (fs::read_to_string(&page).unwrap(), desk_with_examples());
        let blocks = text
            .split("```console")
            .skip(1)
            .map(|rest| rest.split("```").next().unwrap());
        for step in blocks.flat_map(|block| block.split("\n$ ").skip(1)) {
            let shown: Vec<&str> = step.lines().collect();
            let printed = desk.shell(&format!("exec 2>&1; {}", shown[0])).ok();
            let lines: Vec<&str> = printed.lines().map(str::trim_end).collect();
            assert!(
                matches(&shown[1..], &lines),
                "{}: $ {}\n{printed}",
                page.display(),
                shown[0]
            );
            commands += 1;
        }
    }
    assert!(commands > 15);
}

#[test]
fn the_examples_that_end_each_help_work() {
    for command in ["quorum", "prune", "reach"] {
        let (desk, help) = (
            desk_with_examples(),
            run(&format!("{command} --help"), "").ok(),
        );
        help.split_once("Examples:\n")
            .unwrap()
            .1
            .lines()
            .for_each(|example| _ = desk.shell(example).ok());
    }
}

#[test]
fn the_readmes_picture_is_what_its_command_draws() {
    let drawn = desk_with_examples()
        .run(
            "prune examples/mammals.nwk --tips 8 --keep Human --format svg",
            "",
        )
        .ok();
    assert!(drawn == fs::read_to_string(format!("{ROOT}/docs/mammals.svg")).unwrap());
}
