//! Where results go, and that names stay text in them.

use super::{AWKWARD, Desk, awkward_table, names, run};
use std::fs;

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
fn a_failure_harms_no_file() {
    let desk = Desk::new()
        .with("old.txt", "precious")
        .with("in.csv", "id,parent\na,\n");
    desk.run("quorum -o old.txt", "1 50\n0\n".repeat(50_000) + "1 x")
        .refuses(&["line 100001"]);
    desk.run("quorum -o new.txt", "1 x").refuses(&["line 1"]);
    desk.run("quorum in.csv -o in.csv", "")
        .refuses(&["would replace an input"]);
    assert_eq!(desk.read("old.txt"), "precious");
    assert_eq!(fs::read_dir(&desk.0).unwrap().count(), 2);
}

#[test]
#[cfg(unix)]
fn a_symbolic_link_and_the_mode_of_its_file_are_kept() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let desk = Desk::new().with("real", "old");
    fs::set_permissions(desk.path("real"), fs::Permissions::from_mode(0o640)).unwrap();
    symlink("real", desk.path("link")).unwrap();
    desk.run("quorum -o link", "3 50\n0 0 0\n").ok();

    assert!(desk.path("link").is_symlink());
    assert_eq!(desk.read("real"), "2\n");
    let mode = desk.path("real").metadata().unwrap().permissions().mode();
    assert_eq!(mode & 0o777, 0o640);
}

#[test]
#[cfg(unix)]
fn a_device_is_written_to_and_not_replaced() {
    assert_eq!(run("quorum -o /dev/stdout", "3 50\n0 0 0\n").ok(), "2\n");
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
