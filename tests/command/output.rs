//! Where results go, and that names stay text in them.

use super::{AWKWARD, Desk, awkward_table, names, run};
use std::fs;

const TREE: &str = "(a:1,b:2);";

/// The names in the desk's folder, sorted.
fn entries(desk: &Desk) -> Vec<String> {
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
fn no_spelling_of_an_input_is_written_to() {
    let desk = Desk::new().with("in.nwk", TREE);
    desk.shell("mkdir d; ln -s . here; ln -s in.nwk soft.nwk; ln in.nwk hard.nwk")
        .ok();
    let outputs = [
        "in.nwk/",
        "in.nwk/.",
        "d/../in.nwk",
        "here/in.nwk",
        "soft.nwk",
        "soft.nwk/",
        "hard.nwk",
        "- >>in.nwk",
        "/dev/fd/3 3>>in.nwk",
    ];
    for input in ["in.nwk", "soft.nwk", "<in.nwk", "/dev/stdin <in.nwk"] {
        for output in outputs {
            desk.shell(&format!("rootward prune --tips 1 {input} -o {output}"))
                .refuses(&["would replace an input"]);
        }
    }
    assert_eq!(desk.read("in.nwk"), TREE);
}

#[test]
#[cfg(unix)]
fn no_file_of_an_option_is_written_to() {
    let model = "<opsa-mef></opsa-mef>";
    for (arguments, content) in [
        ("prune in.nwk --tips 1 --keep @given", "a\n"),
        ("prune in.nwk --tips 1 --keep @- <given", "a\n"),
        ("prune in.nwk --tips 1 --exclude @given", "a\n"),
        (
            "prune in.nwk --objective typical --tips 1 --candidates @given",
            "a\n",
        ),
        ("prune in.nwk --tips 1 --check given", "a\n"),
        (
            "prune in.nwk --tips 1 --metadata given",
            "name,region\na,x\nb,y\n",
        ),
        ("quorum in.nwk --given @given", "a\n"),
        ("quorum in.nwk --exclude @given", "a\n"),
        ("quorum model.xml --include given", model),
        ("reach site --require given", "index.html\n"),
        ("reach site --pages given", "index.html\n"),
        (
            "reach site --baseline given",
            "name\tdepth\nindex.html\t0\n",
        ),
    ] {
        let desk = Desk::new()
            .with("in.nwk", TREE)
            .with("model.xml", model)
            .with("site/index.html", "<html>")
            .with("given", content);
        desk.shell(&format!("ln given other; rootward {arguments} -o other"))
            .refuses(&["other", "would replace an input"]);
    }
}

#[test]
#[cfg(unix)]
fn no_file_that_a_site_rests_on_is_written_to() {
    let page = "<html><a href=linked.html>a</a><a href=more/deep.html>b</a>";
    let desk = Desk::new()
        .with("site/index.html", page)
        .with("site/bare", page)
        .with("site/_redirects", "/old /index.html 301\n")
        .with("site/form.php", "<?php send();")
        .with("site/footer.php", "<p>Goodbye")
        .with("source.txt", page)
        .with("outside/deep.html", page);
    desk.shell("ln -s ../source.txt site/linked.html; ln -s ../outside site/more")
        .ok();
    desk.shell("ln site/index.html hard.html").ok();
    for file in [
        "site/index.html/",
        "site/bare",
        "site/_redirects",
        "site/form.php",
        "site/footer.php",
        "site/linked.html",
        "source.txt",
        "outside/deep.html",
        "hard.html",
    ] {
        desk.run(&format!("reach site -o {file}"), "")
            .refuses(&[file, "would replace an input"]);
    }
    // Our own files may be kept in the folder, and written again.
    for _ in 0..2 {
        desk.run(
            "reach site -o site/report.html -o site/plan.csv -o site/plan",
            "",
        )
        .ok();
    }
}

#[test]
#[cfg(unix)]
fn two_spellings_of_one_output_are_refused() {
    let desk = Desk::new().with("in.nwk", TREE).with("old.csv", "old");
    desk.shell("mkdir d; ln -s . here; ln -s new.csv soft.csv; ln old.csv hard.csv")
        .ok();
    let before = entries(&desk);
    for outputs in [
        "new.csv -o ./d/../new.csv",
        "new.csv -o here/new.csv",
        "soft.csv -o new.csv",
        "old.csv -o hard.csv",
        "old.csv -o - >>hard.csv",
    ] {
        desk.shell(&format!("rootward prune in.nwk --tips 1 -o {outputs}"))
            .refuses(&["two outputs"]);
    }
    assert_eq!(entries(&desk), before);
    assert_eq!(desk.read("old.csv"), "old");
}

#[test]
#[cfg(unix)]
fn a_place_that_cannot_be_written_is_refused_before_the_input_is_read() {
    let desk = Desk::new().with("old.csv", "old").with("locked.csv", "old");
    desk.shell("mkdir d; ln -s loop loop; ln -s old.csv/ slash; chmod 444 locked.csv")
        .ok();
    let before = entries(&desk);
    let long = "n".repeat(256);
    for file in [
        "d",
        "new/",
        "old.csv/",
        "slash",
        "absent/a.csv",
        "loop",
        "locked.csv",
        &long,
    ] {
        desk.run(&format!("prune --tips 1 -o first.csv -o {file}"), "(((")
            .refuses(&[file, "cannot be written"]);
    }
    assert_eq!(entries(&desk), before);
}

#[test]
#[cfg(unix)]
fn the_longest_names_are_written_and_replaced() {
    let desk = Desk::new();
    let names = ["m".repeat(248), "n".repeat(255)];
    for tips in [1, 2] {
        let arguments = format!(
            "prune --tips {tips} --format list -o {}",
            names.join(" -o ")
        );
        desk.run(&arguments, TREE).ok();
        assert_eq!(entries(&desk), names);
        for name in &names {
            assert_eq!(desk.read(name).lines().count(), tips);
        }
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_named_and_harms_no_file() {
    let desk = Desk::new().with("old.csv", "old");
    // Less than is held back, and more.
    for leaves in [3, 50_000] {
        let star = format!("{leaves} 100\n{}", "0 ".repeat(leaves));
        for format in ["list", "json", "table"] {
            desk.run(
                &format!("quorum -o old.csv -o /dev/full --format {format}"),
                &star,
            )
            .refuses(&["/dev/full: cannot be written"]);
        }
    }
    assert_eq!(entries(&desk), ["old.csv"]);
    assert_eq!(desk.read("old.csv"), "old");
}

/// Only root can set this up, since it takes two users.
#[test]
#[cfg(unix)]
fn someone_elses_file_in_a_sticky_folder_leaves_all_as_it_was() {
    use std::os::unix::fs::MetadataExt;
    use std::os::unix::process::CommandExt;
    use std::process::Command;

    const NOBODY: u32 = 65534;
    let desk = Desk::new()
        .with("mine.csv", "old")
        .with("theirs.json", "old");
    if desk.path("mine.csv").metadata().unwrap().uid() != 0 {
        return;
    }
    // The other user may be unable to reach the build folder.
    desk.shell(r#"cp "$(command -v rootward)" ."#).ok();
    desk.shell(&format!(
        "chmod 1777 .; chmod 755 rootward; chown {NOBODY} mine.csv"
    ))
    .ok();
    for mode in ["644", "666"] {
        desk.shell(&format!("chmod {mode} theirs.json")).ok();
        for rest in ["", "-o last.nwk"] {
            let line = format!("prune --tips 1 -o mine.csv -o new.list -o theirs.json {rest}");
            let mut command = Command::new(desk.path("rootward"));
            command
                .args(line.split_whitespace())
                .uid(NOBODY)
                .gid(NOBODY);
            desk.launch(&mut command, TREE.as_bytes())
                .refuses(&["theirs.json: cannot be written"]);
            assert_eq!(entries(&desk), ["mine.csv", "rootward", "theirs.json"]);
            assert_eq!(desk.read("mine.csv"), "old");
        }
    }
}

#[test]
#[cfg(unix)]
fn a_link_to_standard_output_adds_to_the_file_behind_it() {
    let desk = Desk::new().with("in.nwk", TREE).with("log", "old\n");
    desk.shell("ln -s /dev/stdout a.list; rootward prune in.nwk --tips 1 -o a.list >>log")
        .ok();
    assert_eq!(desk.read("log"), "old\nb\n");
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
