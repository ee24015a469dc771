//! Where results go, and that names stay text in them.

use super::{AWKWARD, Desk, awkward_table, names, run};
use std::fs;

pub const TREE: &str = "(a:1,b:2);";

/// The names in the desk's folder, sorted.
pub fn entries(desk: &Desk) -> Vec<String> {
    let entries = fs::read_dir(&desk.0).unwrap();
    let names = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let mut names = Vec::from_iter(names);
    names.sort();
    names
}

#[test]
fn the_extension_picks_the_format_unless_the_option_does() {
    let desk = Desk::new();
    for (file, option, start) in [
        ("a.json", "", "{"),
        ("a.csv", "", "name\n"),
        ("a.svg", "", "<svg"),
        ("a.json", "--format list", "1\n"),
    ] {
        let arguments = format!("quorum -o {file} {option}");
        assert_eq!(desk.run(&arguments, "3 50\n0 0 0\n").ok(), "");
        assert!(desk.read(file).starts_with(start), "{arguments}");
    }
}

#[test]
fn an_extension_that_names_no_format_needs_the_option() {
    let desk = Desk::new();
    for file in ["plan.xlsx", "plan.png", "kept.nwk.gz"] {
        let arguments = format!("prune --tips 1 -o first.csv -o {file}");
        desk.run(&arguments, TREE).refuses(&[file, "--format"]);
        assert_eq!(entries(&desk), [""; 0]);
    }
    desk.run("prune --tips 1 -o plan.xlsx --format list", TREE)
        .ok();
    assert_eq!(desk.read("plan.xlsx"), "b\n");
}

#[test]
fn a_format_that_no_output_would_get_is_refused() {
    let desk = Desk::new();
    let arguments = "prune --tips 1 -o a.csv -o a.json --format list";
    desk.run(arguments, TREE)
        .refuses(&["--format list", "unused"]);
    assert_eq!(desk.run(&format!("{arguments} -o -"), TREE).ok(), "b\n");
}

#[test]
fn plain_text_gets_the_default_format_with_the_whole_plan() {
    let tips = Vec::from_iter((1..=150).map(|tip| format!("tip{tip}x:1")));
    let tree = format!("({});", tips.join(","));
    let desk = Desk::new();
    for file in [
        "a.txt",
        "a.out",
        "a.ans",
        "a",
        "A.TXT",
        "a.csv --format summary",
    ] {
        let run = desk.run(&format!("prune --tips 150 -o {file}"), &tree);
        assert_eq!((run.status, &*run.out, &*run.err), (0, "", ""));
        let summary = desk.read(file.split(' ').next().unwrap());
        assert!(summary.contains("This is optimal."), "{summary}");
        assert!((1..=150).all(|tip| summary.contains(&format!("tip{tip}x"))));
    }
    desk.run("prune --tips 150", &tree)
        .says(0, &["and 130 more"]);

    desk.run("prune --curve -o curve.txt", &tree).ok();
    assert!(desk.read("curve.txt").starts_with("tips,value,bound\n"));
    desk.run("prune --curve -o curve.summary", &tree).ok();
    assert_eq!(desk.read("curve.summary").lines().count(), 151);
    desk.run("quorum -o judge.ans", "3 50\n0 0 0\n").ok();
    assert_eq!(desk.read("judge.ans"), "2\n");
}

#[test]
#[cfg(unix)]
fn each_reader_of_a_summary_gets_a_warning_once() {
    let desk = Desk::new().with("in.nwk", TREE);
    let command = "rootward prune in.nwk --tips 1 --keep b,nobody --skip-unknown";
    let warnings = |text: &str| text.to_lowercase().matches("warning: ").count();

    let together = desk
        .shell(&format!("{command} -o - -o saved.txt 2>&1"))
        .ok();
    assert_eq!(warnings(&together), 1, "{together}");
    assert!(together.contains("This is optimal."), "{together}");
    assert_eq!(warnings(&desk.read("saved.txt")), 1);

    let apart = desk.shell(command);
    assert_eq!((warnings(&apart.out), warnings(&apart.err)), (1, 1));

    let json = desk.shell(&format!("{command} --format json 2>&1")).ok();
    assert!(!json.contains(r#""warnings":[]"#), "{json}");
}

#[test]
#[cfg(unix)]
fn a_closed_pipe_ends_the_run_quietly() {
    // The plan is longer than a pipe holds.
    let desk = Desk::new().with("star.in", format!("99999 100\n{}", "0 ".repeat(99_999)));
    let closed = desk.shell("(rootward quorum star.in --format list; echo $? >status) | head -1");
    assert_eq!(closed.out, "1\n");
    assert_eq!(closed.err, "");
    assert_eq!(desk.read("status"), "0\n");
}

#[test]
fn awkward_names_read_back() {
    let answer = Desk::new().solve("quorum --threshold all", awkward_table());
    let spelled = AWKWARD.map(|name| match name {
        "two\nlines" => "two lines#9",
        _ => name,
    });
    assert_eq!(names(&answer), spelled);
}

#[test]
fn awkward_names_never_act() {
    for format in ["summary", "json", "csv", "svg", "html"] {
        let arguments = format!("quorum --threshold all --format {format}");
        let text = run(&arguments, awkward_table()).ok();
        assert!(!text.contains(['\u{1b}', '\u{9b}', '\u{202e}']), "{format}");
        if matches!(format, "svg" | "html") {
            assert!(!text.contains("<script>alert"), "{format}");
        }
    }
}

#[test]
fn no_csv_cell_is_a_formula() {
    let table = run("quorum --threshold all --format csv", awkward_table()).ok();
    assert!(table.contains("\n'=1+1\n"), "{table}");
    assert!(table.contains("\n\"'@sum;'+x\"\n"), "{table}");
}

#[test]
fn names_that_look_like_formulas_read_back_from_csv() {
    let desk = Desk::new();
    let table = "id,parent,cost\nr,,\n@sum;+x,r,1\n＝1,r,1\n";
    desk.run("quorum -o plan.csv", table).ok();
    desk.run("quorum --check plan.csv", table)
        .says(0, &["is valid"]);
}

/// Saved plans must open in every later release, so these lines never change.
#[test]
fn plans_of_format_version_1_open() {
    for (command, input, plan) in [
        (
            "quorum",
            "3 50\n0 0 0",
            concat!(
                r#"{"problem":"quorum","value":2,"optimal":true,"bound":2,"#,
                r#""plan":["1","2"],"version":1}"#
            ),
        ),
        (
            "prune --tips 1",
            "(a:1,a:2);",
            concat!(
                r#"{"problem":"prune","value":2,"optimal":true,"bound":2,"#,
                r#""plan":["a#3"],"gain":[2],"total":[2],"version":1}"#
            ),
        ),
        (
            "reach",
            "5 2\n2 3 4 5 3",
            concat!(
                r#"{"problem":"reach","value":1,"optimal":true,"bound":1,"#,
                r#""plan":["4"],"pages":[2],"source_depth":[0],"version":1}"#
            ),
        ),
    ] {
        let desk = Desk::new().with("saved", plan);
        let verdict = desk.run(&format!("{command} --check saved --format json"), input);
        verdict.says(0, &[r#""valid":true"#, r#""gap":0"#]);
    }
}

#[test]
fn each_case_has_its_own_plan() {
    let desk = Desk::new();
    let input = "3 50\n0 0 0\n2 100\n0 1\n";
    desk.run("quorum -o plans.json", input).ok();
    // Tools such as jq gather the lines into one array.
    let items = desk.read("plans.json").trim().replace('\n', ",\n");
    let desk = desk.with("array.json", format!("[\n{items}]"));
    for plans in ["plans.json", "array.json"] {
        let check = format!("quorum --check {plans} --format answer");
        assert_eq!(desk.run(&check, input).ok(), "2\n1\n", "{plans}");
    }
    desk.run("quorum --format list", input)
        .refuses(&["single case"]);
    assert_eq!(desk.run("quorum --format list --case 2", input).ok(), "2\n");
}

#[test]
fn completions_and_man_pages_have_the_options() {
    for arguments in [
        "completions bash",
        "completions zsh",
        "completions fish",
        "man prune",
    ] {
        assert!(run(arguments, "").ok().contains("unrooted"), "{arguments}");
    }
}
