//! Whether a tree is rooted, on the way in and on the way out.

use super::*;

const THREE: &str = "(a:1,b:2,((c:3,d:4):5,e:1):6);";
const TWO: &str = "((a:1,b:2):3,(c:4,d:5):6);";

/// What the summary says of the root.
#[track_caller]
fn rooting(options: &str, tree: &str) -> String {
    let summary = run(&format!("prune --tips 1 {options}"), tree).ok();
    let line = summary
        .lines()
        .find_map(|line| line.strip_prefix("Rooting"));
    line.unwrap().split(':').next().unwrap().trim().into()
}

#[track_caller]
fn pruned(options: &str, tree: &str) -> String {
    let written = run(&format!("prune {options} --format newick"), tree).ok();
    written.trim_end().into()
}

#[test]
fn the_option_decides_and_then_the_mark_and_then_the_shape() {
    let by_shape = "unrooted, as the tree has three branches at the top";
    let usual = "rooted, as nothing says otherwise";
    for (options, tree, said, length) in [
        ("", TWO, usual, "11"),
        ("", THREE, by_shape, "0"),
        (
            "",
            &format!("#NEXUS begin trees; tree t = {THREE} end;"),
            by_shape,
            "0",
        ),
        ("", "(a,b,(c,d));", usual, "2"),
        ("", "(a:1,b:2,c:3,d:4);", usual, "4"),
        (
            "",
            "id,parent,length\nr,,\na,r,1\nb,r,2\nc,r,3\n",
            usual,
            "3",
        ),
        (
            "",
            &format!("[&R]{THREE}"),
            "rooted, as the tree is marked [&R]",
            "15",
        ),
        (
            "",
            &format!("[&U]{TWO}"),
            "unrooted, as the tree is marked [&U]",
            "0",
        ),
        (
            "--rooted",
            &format!("[&U]{THREE}"),
            "rooted, as asked",
            "15",
        ),
        (
            "--unrooted",
            &format!("[&R]{TWO}"),
            "unrooted, as asked",
            "0",
        ),
        ("--exclude a", THREE, by_shape, "0"),
        ("--subtree x", "(a:1,b:1,(c:1,d:2)x:1);", by_shape, "0"),
        ("--subtree x", "(a:1,(b:1,c:1,d:2)x:1);", usual, "2"),
    ] {
        assert_eq!(rooting(options, tree), said, "{tree}");
        assert_eq!(
            value(&format!("prune --tips 1 {options}"), tree),
            length,
            "{tree}"
        );
    }
    assert_eq!(run("prune --tips 2", THREE).err, "");
    assert_eq!(value("prune --tips 1", format!("[&U]{TWO}{TWO}")), "0\n11");
    run("prune --tips 1 --rooted --unrooted", TWO).refuses(&["--rooted", "--unrooted"]);
}

#[test]
fn a_mark_is_written_only_where_the_shape_would_mislead() {
    for (options, tree, written) in [
        ("--tips 3 --keep a,b,d", THREE, "(a:1,b:2,d:15);"),
        (
            "--tips 3 --keep a,b,d --rooted",
            THREE,
            "[&R] (a:1,b:2,d:15);",
        ),
        ("--tips 3 --keep a,c,d", THREE, "(a:12,c:3,d:4);"),
        ("--tips 3 --keep c,d,e", THREE, "(c:3,d:4,e:6);"),
        ("--tips 2", THREE, "[&U] (b:2,d:15);"),
        (
            "--tips 3 --keep a,c,d",
            "(a:1,b:2,(c:3,d:4)x:5);",
            "[&U] (a:1,(c:3,d:4)x:5);",
        ),
        ("--tips 2 --unrooted", TWO, "[&U] (b:5,d:11);"),
        ("--tips 2", TWO, "(b:5,d:11);"),
        ("--tips 3", "(a,b,c);", "[&R] (a:1,b:1,c:1);"),
        ("--remove 0", "(a,b,c);", "(a,b,c);"),
    ] {
        assert_eq!(pruned(options, tree), written, "{options}");
    }
}

#[test]
fn every_pruned_tree_reads_back_with_its_rooting_and_its_length() {
    for tree in [
        THREE,
        TWO,
        "[&U]((a:1,b:2,c:3):4,d:5);",
        "[&R](a:1,b:2,(c:3,d:4):5);",
    ] {
        for options in ["", "--rooted", "--unrooted"] {
            for tips in 2..=4 {
                let goal = format!("--tips {tips} --keep a,d {options}");
                let written = pruned(&goal, tree);
                let is_rooted = |said: String| said.starts_with("rooted");
                assert_eq!(
                    is_rooted(rooting("", &written)),
                    is_rooted(rooting(options, tree))
                );
                assert_eq!(
                    value("prune --tips 9", &written),
                    value(&format!("prune {goal}"), tree)
                );
            }
        }
    }
    for goal in ["--radius 9", "--tips 2 --objective typical", "--remove 3"] {
        assert!(rooting("", &pruned(goal, THREE)).starts_with("unrooted"));
    }
}
