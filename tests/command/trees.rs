//! Newick and NEXUS, in and out.

use super::*;

const TREE: &str = "((a:1,b:2):3,(c:4,d:0.5):0.25);";

#[test]
fn programs_write_the_same_tree_in_many_ways() {
    let nexus = "#NEXUS\nbegin data; matrix x 'A;C' [end;] ; end;\nBEGIN TREES;\n \
                 translate 1 a, 2 'b', 3 c, 4 d;\n\
                 tree * one [&lnP=-1] = [&R] ((1:1,2:2):3,(3:4,4:0.5):0.25);\nEND;\n";
    for text in [
        TREE,
        nexus,
        "[&R] ((a[&rate=1,set={2,3}]:1,b:[&x=\"]\"]2)95/0.9:3[&&NHX:S=x],\
         (c:4e0,'d':5E-1)100:.25[7]):9;\nend;\n",
        "(\r\n (a : 1 ,\r\n b:2\r\n):3,((c:4,d:0.5):0.125):0.125)root",
    ] {
        let answer = Desk::new().solve("prune --tips 9", text);
        assert_eq!(
            (names(&answer), answer["value"].as_f64()),
            (vec!["b", "c", "a", "d"], Some(10.75)),
            "{text}"
        );
    }
}

#[test]
fn labels_may_hold_anything() {
    assert_eq!(
        plan(
            "prune --tips 4",
            "('it''s (a:b);[c]':4,O'Hara:3,東京:2,two words:1);"
        ),
        "it's (a:b);[c],O'Hara,東京,two words"
    );
}

#[test]
fn options_combine() {
    assert_eq!(plan("prune --tips 2 --keep d --exclude b", TREE), "d,a");
    assert_eq!(value("prune --tips 2 --unrooted --exclude c,d", TREE), "3");
    assert_eq!(plan("prune --retain 86%", TREE), "b,c");
    assert_eq!(value("prune --retain 100%", "(a:1e20,b:1e-20,c:0);"), "2");
    run("prune --tips 1 --keep a,b", TREE).says(1, &["no plan"]);
    run("prune --retain 0.9", TREE).refuses(&["95%"]);
    assert_eq!(value("prune --curve", TREE), "5\n9.25\n10.25\n10.75");
    assert_eq!(
        (value("quorum", TREE), value("prune --remove 3", TREE)),
        ("4".into(), "2".into())
    );
}

#[test]
fn odd_trees_get_a_warning() {
    run("prune --tips 3", "(a:1,b,c:-2);").says(0, &["no length", "negative", "length of 1,"]);
    run("prune --tips 2", "[&U](a:1,a:2);").says(0, &["repeated", "a#2", "a#3", "[&U]"]);
    run(
        "prune --tips 1",
        "#NEXUS begin trees; translate 1 a 2 b; tree t=(1,2);",
    )
    .refuses(&["tip 2 is not in the"]);
    assert_eq!(value("prune --tips 1", "((a,b),c);"), "2");
}

#[test]
fn kept_names_match_loosely_or_are_refused() {
    let desk = Desk::new().with("keep", "Homo sapiens\n");
    assert_eq!(
        names(&desk.solve("prune --tips 1 --keep @keep", "(Homo_sapiens:1,Pan:2);")),
        ["Homo_sapiens"]
    );
    run(
        "prune --tips 1 --keep Homo_sapien",
        "(Homo_sapiens:1,Pan:2);",
    )
    .refuses(&["\"Homo_sapiens\""]);
}

#[test]
fn each_tree_is_a_case() {
    assert_eq!(value("prune --tips 1", "(a:1,b:2);\n(a:3,b:1);"), "2\n3");
    assert_eq!(
        plan("prune --tips 1 --tree 2", "(a:1,b:2);\n(a:3,b:1);"),
        "a"
    );
    run("prune --tips 1 --tree 3", "(a:1,b:2);\n(a:3,b:1);").refuses(&["2 trees"]);
}

#[test]
fn another_tools_list_is_scored() {
    let verdict = Desk::new()
        .with("theirs", "a\nb\n")
        .run("prune --check theirs --format json", TREE);
    verdict.says(0, &[r#""value":6,"bound":9.25,"optimum":9.25,"gap":3.25"#]);
    Desk::new()
        .with("empty", "")
        .run("prune --check empty", TREE)
        .refuses(&["--tips"]);
}

#[test]
fn malformed_trees_are_refused_with_their_place() {
    for (text, words) in [
        ("((a,b),\nc;", ["line 2, column 2", "open"]),
        ("(a,b));", ["line 1, column 6", "closes nothing"]),
        ("(a:1,b:x);", ["line 1, column 8", "length"]),
        ("(a:1,b:nan);", ["line 1, column 8", "length"]),
        ("(a,'b);", ["line 1, column 4", "quote"]),
        ("(a,b[);", ["line 1, column 5", "comment"]),
        ("(a,b)(c,d);", ["line 1, column 6", ";"]),
    ] {
        run("prune --tips 1", text).refuses(&words);
    }
}

#[test]
fn the_pruned_tree_is_merged_and_keeps_its_stem() {
    assert_eq!(
        run("prune --tips 2 --format newick", TREE).ok(),
        "(b:5,c:4.25);\n"
    );
    assert_eq!(
        run("prune --tips 2 --keep a,b --format newick", TREE).ok(),
        "(a:1,b:2):3;\n"
    );
    assert_eq!(
        run(
            "prune --tips 9 --format newick",
            "(a_b:1,'c_d':1,O'Hara:1,'O''Neil':1,é:1,'plain':1,a b:1,'x#H1':1,'\"y':1);"
        )
        .ok(),
        "(a_b:1,c_d:1,'O''Hara':1,'O''Neil':1,é:1,plain:1,'a b':1,'x#H1':1,'\"y':1);\n"
    );
}

#[test]
fn a_name_from_any_format_is_bare_if_it_can_be() {
    let tree =
        r#"{"name":"top","children":[{"name":"SG_1","length":1},{"name":"Côte","length":2}]}"#;
    assert_eq!(
        run("prune --tips 2 --format newick", tree).ok(),
        "(SG_1:1,Côte:2)top;\n"
    );
}

#[test]
fn a_merged_clade_has_its_own_name_or_else_the_nearest() {
    for (labels, kept) in [
        (["Felis", "Felidae", "Carnivora"], "Felis"),
        (["", "Felidae", "Carnivora"], "Felidae"),
        (["", "97", "Carnivora"], "Carnivora"),
        (["98", "Felidae", ""], "Felidae"),
        (["98", "97", "96"], "98"),
        (["98", "'97:Felidae'", ""], "'98:Felidae'"),
        (["", "'97:Felidae'", ""], "Felidae"),
    ] {
        let [own, near, far] = labels;
        let tree = format!("((((a:1,b:1){own}:1,x:1){near}:1,y:1){far}:1,c:1);");
        let written = run("prune --tips 3 --keep a,b,c --format newick", tree).ok();
        assert_eq!(written, format!("((a:1,b:1){kept}:3,c:1);\n"));
    }
}

#[test]
fn one_list_is_checked_against_each_tree() {
    let trees = "(a:1,b:2);(a:3,b:1);(c:1,b:1);";
    for (name, plan) in [
        ("plan", "a\n"),
        ("plan.json", r#"["a"]"#),
        ("plan.csv", "name\na\n"),
    ] {
        let run = Desk::new()
            .with(name, plan)
            .run(&format!("prune --check {name} --format answer"), trees);
        assert_eq!((run.status, run.out.as_str()), (1, "1\n3\ninvalid\n"));
    }
    Desk::new()
        .with("two", "{\"plan\":[\"a\"]}\n".repeat(2))
        .run("prune --check two", trees)
        .says(2, &["case 3", "no plan for this case"]);
}

fn random_clade(rng: &mut Rng, tips: std::ops::Range<usize>) -> String {
    let length = f64::from(rng.u8(..16)) / 8.0;
    if tips.len() == 1 && rng.u8(..4) > 0 {
        return format!("t{}:{length}", tips.start);
    }
    let mut cuts = vec![
        tips.start,
        rng.usize(tips.clone()),
        rng.usize(tips.clone()),
        tips.end,
    ];
    cuts.sort_unstable();
    cuts.dedup();
    let parts: Vec<String> = cuts
        .windows(2)
        .map(|cut| random_clade(rng, cut[0]..cut[1]))
        .collect();
    format!("({}):{length}", parts.join(","))
}

#[test]
fn a_written_tree_keeps_the_distances_of_its_tips() {
    let mut rng = Rng::with_seed(1);
    for round in 0..25 {
        let tree = format!("({},far:99);", random_clade(&mut rng, 0..3 + round));
        let goal = format!("prune --tips {}", 2 + round / 2);
        let kept = run(&format!("{goal} --keep t0 --format newick"), &tree).ok();
        let tips = plan(&format!("{goal} --keep t0"), &tree);
        let tips: Vec<&str> = tips.split(',').collect();
        let at = rng.usize(1..tips.len());
        let one = tips[at];
        let other = tips[rng.usize(..at)];
        assert_eq!(
            value("quorum --threshold all", &kept),
            tips.len().to_string()
        );
        for question in [
            format!("--tips 1 --keep {one}"),
            format!("--tips 2 --unrooted --keep {one},{other}"),
        ] {
            assert_eq!(
                value(&format!("prune {question}"), &kept),
                value(&format!("prune {question}"), &tree)
            );
        }
    }
}

#[test]
fn awkward_labels_survive_writing() {
    let written = run("prune --tips 99 --format newick", awkward_table()).ok();
    assert_eq!(
        plan("prune --tips 99", written),
        plan("prune --tips 99", awkward_table())
    );
}

#[test]
fn a_deep_ladder_is_read_and_written() {
    const DEPTH: usize = 200_000;
    let rungs: String = (1..=DEPTH).map(|tip| format!(":1,t{tip}:1)")).collect();
    let ladder = format!("{}t0{rungs};\n", "(".repeat(DEPTH));
    assert!(run("prune --retain 100% --format newick", &ladder).ok() == ladder);
}
