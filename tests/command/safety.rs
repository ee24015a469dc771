//! No output harms an input, and files are written whole or not at all.

use super::output::{TREE, entries};
use super::{Desk, run};
use std::fs;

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
