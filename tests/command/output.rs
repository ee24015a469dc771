//! Where results go, and that names stay text in them.

use super::*;

#[test]
fn the_extension_picks_the_format_unless_the_option_does() {
    let desk = Desk::new();
    for (options, start) in [
        ("a.json", "{"),
        ("a.csv", "name\n"),
        ("a.svg", "<svg"),
        ("a.json --format list", "1\n"),
    ] {
        assert_eq!(
            desk.run(&format!("quorum -o {options}"), "3 50\n0 0 0\n")
                .ok(),
            ""
        );
        assert!(
            desk.read(options.split(' ').next().unwrap())
                .starts_with(start),
            "{options}"
        );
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
    assert_eq!(
        (
            desk.read("old.txt"),
            std::fs::read_dir(&desk.0).unwrap().count()
        ),
        ("precious".into(), 2)
    );
}

#[test]
#[cfg(unix)]
fn links_modes_devices_and_closed_pipes_are_respected() {
    let desk = Desk::new()
        .with("real", "old")
        .with("star.in", format!("99999 100\n{}", "0 ".repeat(99_999)));
    let kept = "chmod 640 real; ln -s real link; rootward quorum star.in -o link; test -L link && ls -l real";
    assert!(desk.shell(kept).ok().starts_with("-rw-r-----"));
    assert_eq!(desk.read("real"), "99999\n");
    assert_eq!(
        desk.run("quorum star.in -o /dev/stdout", "").ok(),
        "99999\n"
    );
    let closed = desk.shell("(rootward quorum star.in --format list; echo $? >status) | head -1");
    assert_eq!(
        (&*closed.out, &*closed.err, &*desk.read("status")),
        ("1\n", "", "0\n")
    );
}

#[test]
fn awkward_names_read_back_and_never_act() {
    let answer = Desk::new().solve("quorum --threshold all", awkward_table());
    let spelled = AWKWARD.map(|name| {
        if name.contains('\n') {
            "two lines#9"
        } else {
            name
        }
    });
    assert_eq!(names(&answer), spelled);
    for format in ["summary", "json", "csv", "svg", "html"] {
        let text = run(
            &format!("quorum --threshold all --format {format}"),
            awkward_table(),
        )
        .ok();
        assert!(!text.contains(['\u{1b}', '\u{9b}', '\u{202e}']), "{format}");
        assert!(
            !(["svg", "html"].contains(&format) && text.contains("<script>alert")),
            "{format}"
        );
    }
}

#[test]
fn no_csv_cell_is_a_formula() {
    let table = run("quorum --threshold all --format csv", awkward_table()).ok();
    assert!(
        table.contains("\n'=1+1\n") && table.contains("\n\"'@sum;'+x\"\n"),
        "{table}"
    );
}

#[test]
fn names_that_look_like_formulas_read_back_from_csv() {
    let (desk, table) = (Desk::new(), "id,parent,cost\nr,,\n@sum;+x,r,1\n＝1,r,1\n");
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
            r#"{"problem":"quorum","value":2,"optimal":true,"bound":2,"plan":["1","2"],"version":1}"#,
        ),
        (
            "prune --tips 1",
            "(a:1,a:2);",
            r#"{"problem":"prune","value":2,"optimal":true,"bound":2,"plan":["a#3"],"gain":[2],"total":[2],"version":1}"#,
        ),
        (
            "reach",
            "5 2\n2 3 4 5 3",
            r#"{"problem":"reach","value":1,"optimal":true,"bound":1,"plan":["4"],"pages":[2],"source_depth":[0],"version":1}"#,
        ),
    ] {
        let verdict = Desk::new()
            .with("saved", plan)
            .run(&format!("{command} --check saved --format json"), input);
        verdict.says(0, &[r#""valid":true"#, r#""gap":0"#]);
    }
}

#[test]
fn each_case_has_its_own_plan() {
    let (desk, input) = (Desk::new(), "3 50\n0 0 0\n2 100\n0 1\n");
    desk.run("quorum -o plans.json", input).ok();
    assert_eq!(
        desk.run("quorum --check plans.json --format answer", input)
            .ok(),
        "2\n1\n"
    );
    let slurped = format!(
        "[\n{}]",
        desk.read("plans.json").trim().replace('\n', ",\n")
    );
    let desk = desk.with("array.json", slurped);
    assert_eq!(
        desk.run("quorum --check array.json --format answer", input)
            .ok(),
        "2\n1\n"
    );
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
