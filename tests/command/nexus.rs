//! The pruned tree in NEXUS.

use super::*;

const BEAST: &str = "#NEXUS\nbegin trees;\ntranslate 1 a, 2 'b-1', 3 c, 4 d;\n\
    tree STATE_0 [&lnP=-3] = [&R] (((1[&rate=1]:1,2:[&hpd={1,2},note=\"x]\"]2)[&p=0.9]:1[&r=2],\
    3[&rate=3]:1)X[&p=0.5]:1,4[plain]:0.5)[&p=1];\nend;\n";

#[test]
fn each_node_that_stays_keeps_its_annotations_where_they_stood() {
    let desk = Desk::new().with("in.nex", BEAST);
    let run = desk.run("prune in.nex --tips 3 --exclude c -o out.nex", "");
    assert_eq!((run.status, run.err.as_str()), (0, ""));
    let expected = "#NEXUS\n\nbegin taxa;\n\tdimensions ntax=3;\n\ttaxlabels\n\
        \t\ta\n\t\t'b-1'\n\t\td\n\t;\nend;\n\nbegin trees;\n\ttree STATE_0 = [&R] \
        ((a[&rate=1]:1,'b-1':[&hpd={1,2},note=\"x]\"]2)X[&p=0.9]:2[&r=2],d:0.5)[&p=1];\nend;\n";
    assert_eq!(desk.read("out.nex"), expected);
    assert_eq!(
        desk.run("prune out.nex --tips 3 --format nexus", "").ok(),
        expected
    );
    let part = desk.run("prune in.nex --subtree X --tips 3 --format nexus", "");
    part.says(0, &["c[&rate=3]:1)X[&p=0.5];"]);
}

#[test]
fn several_trees_share_one_block() {
    let written = run(
        "prune --tips 2 --format nexus",
        "(a:1,b:2,c:3);((a:3,b:2):1,c:1);",
    )
    .ok();
    let expected = "#NEXUS\n\nbegin trees;\n\ttree tree_1 = [&U] (b:2,c:3);\n\
        \ttree tree_2 = [&R] (a:3,b:2):1;\nend;\n";
    assert_eq!(written, expected);
    let unrooted = run("prune --tips 2 --format nexus", "((a:3,b:2):1,c:0,d:0);");
    unrooted.says(0, &["[&U] (a:3,b:2);"]);
}

#[test]
fn an_annotation_may_be_longer_than_a_block_of_the_input() {
    let long = format!("[&states={}]", "é".repeat(400_000));
    let written = run("prune --tips 2 --format nexus", format!("(a{long}:1,b:2);")).ok();
    assert!(written.contains(&format!("(a{long}:1,b:2);")));
}

#[test]
fn awkward_names_read_back() {
    let written = run("prune --tips 99 --format nexus", awkward_table()).ok();
    let twice = run("prune --tips 99 --format json", written).json();
    assert_eq!(names(&twice).len(), AWKWARD.len());
    assert!(names(&twice).contains(&"it's \"so\""));
}
