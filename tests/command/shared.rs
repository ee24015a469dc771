//! Nodes under several parents, fault trees, and lists of shareholders.

use super::*;

const COMMITTEES: &str = "id,parent,weight,cost,threshold\ntop,,,,all\nA,top,1,,any\nB,top,1,,2\n\
    x,A,1,2,\np,A,1,,\np,B,2,5,\ny,B,1,2,\nz,B,1,2,\n";

fn model(gates: &[(&str, &str)], data: &str) -> String {
    let gate = |(name, formula): &(&str, &str)| {
        format!("<define-gate name='{name}'>{formula}</define-gate>\n")
    };
    let gates: String = gates.iter().map(gate).collect();
    let text = format!(
        "<opsa-mef><define-fault-tree name='T'>\n{gates}</define-fault-tree>{data}</opsa-mef>"
    );
    // `$a` is a basic event, and `&g` a gate.
    let word = |word: &str| match word.split_at_checked(1) {
        Some(("$", name)) => format!("<basic-event name='{name}'/>"),
        Some(("&", name)) => format!("<gate name='{name}'/>"),
        _ => word.into(),
    };
    text.split(' ').map(word).collect::<Vec<_>>().join(" ")
}

fn likelihoods(events: &[(&str, f64)]) -> String {
    let event = |(name, value): &(&str, f64)| {
        format!("<define-basic-event name='{name}'><float value='{value}'/></define-basic-event>")
    };
    format!(
        "<model-data>{}</model-data>",
        events.iter().map(event).collect::<String>()
    )
}

#[test]
fn a_shared_leaf_is_paid_for_once_and_weighs_by_its_row() {
    assert_eq!(plan("quorum --shared", COMMITTEES), "p");
    assert_eq!(value("quorum --shared", COMMITTEES), "5");
    assert_eq!(plan("quorum --shared --exclude p", COMMITTEES), "x,y,z");
    assert_eq!(plan("quorum --shared --block --given p", COMMITTEES), "x,p");
    assert_eq!(
        plan("quorum --shared --subtree B --exclude y", COMMITTEES),
        "p"
    );
    let table = run("quorum --shared --format table", COMMITTEES).ok();
    assert!(
        table.contains("p\tA\t\t\ttrue\ttrue\np\tB\t\t\ttrue\ttrue\n"),
        "{table}"
    );
    let picture = run("quorum --shared --format svg", COMMITTEES).ok();
    assert_eq!(picture.matches("in 2 places").count(), 2);
    run("quorum --shared", COMMITTEES).says(0, &["1 of 4 voters", "1 of them is under several"]);
    run("quorum --shared --curve", COMMITTEES).says(0, &["\n100,5,5\n"]);
    run("quorum", COMMITTEES).refuses(&["line 7", "\"p\"", "--shared"]);
}

#[test]
fn every_layout_can_share() {
    for (options, input) in [
        ("", "id,parent\np,\nr,\nA,r\nB,r\np,A\np,B\n"),
        ("", "r\n A\n  G\n   p\n B\n  G\n   p\n"),
        ("--level-columns Team,Who", "Team,Who\nA,p\nB,p\n"),
        (
            "",
            r#"{"id":"r","children":[{"id":"A","children":[{"id":"p"}]},{"id":"p"}]}"#,
        ),
    ] {
        assert_eq!(
            plan(&format!("quorum --shared {options}"), input),
            "p",
            "{input}"
        );
    }
}

#[test]
fn rows_of_one_node_must_agree_and_form_no_cycle() {
    let refused = |rows: &str| {
        run(
            "quorum --shared",
            format!("id,parent,cost\nr,,\na,r,\nb,r,\n{rows}"),
        )
    };
    refused("p,a,1\np,b,2\n").refuses(&["line 6", "line 5", "cost"]);
    refused("c,a,\nb,c,\na,b,\n").refuses(&["cycle", "\"a\"", "\"b\"", "\"c\""]);
    refused("r,a,\n").refuses(&["cycle"]);
}

#[test]
fn a_fault_tree_has_cut_sets() {
    let tree = model(
        &[
            (
                "top",
                "<atleast min='2'> &g $c <and> $a $d </and></atleast>",
            ),
            ("g", "<or> $a $b $b </or>"),
        ],
        &likelihoods(&[("a", 0.01), ("b", 0.5), ("c", 0.1), ("d", 0.9)]),
    );
    run("quorum", &tree).says(
        0,
        &[
            "The smallest cut set of top has 2 of 4 events. This is optimal.",
            "3 gates",
        ],
    );
    let likeliest = Desk::new().solve("quorum --likeliest", &tree);
    assert_eq!(
        (names(&likeliest), likeliest["value"].as_f64()),
        (vec!["c", "b"], Some(0.05))
    );
    assert_eq!(value("quorum --likeliest --given a", &tree), "0.9");
    assert_eq!(value("quorum --block", &tree), "2");
    run("quorum --likeliest", model(&[("top", " $a ")], "")).refuses(&["a has no probability"]);
    assert_eq!(value("quorum --block --likeliest", &tree), "0.891");
    run("quorum --block --likeliest --format html", &tree)
        .says(0, &["0.891 that none of them occurs"]);
    run("prune --tips 1", &tree).refuses(&["several parents"]);
}

#[test]
fn house_events_are_in_no_plan() {
    let tree = |truth: &str| {
        let house = format!(
            "<define-house-event name='h'><constant value='{truth}'/></define-house-event>"
        );
        model(
            &[(
                "top",
                "<or><and> $a <event name='h'/></and><and> $b $c </and></or>",
            )],
            &house,
        )
    };
    assert_eq!(plan("quorum", tree("true")), "a");
    assert_eq!(plan("quorum", tree("false")), "b,c");
    assert_eq!(plan("quorum --block", tree("true")), "b,a");
    assert_eq!(plan("quorum --block", tree("false")), "b");
}

#[test]
fn a_model_may_have_several_files_and_top_gates() {
    let main = model(
        &[("one", "<and> &g $a </and>"), ("two", "<or> &g $z </or>")],
        "",
    );
    let desk = Desk::new()
        .with("g.xml", model(&[("g", "<and> $a $b </and>")], ""))
        .with(
            "bad.xml",
            model(&[("g", "<and>\n<not> $a </not></and>")], ""),
        );
    desk.run("quorum", &main)
        .refuses(&["line 2", "\"g\"", "--include"]);
    desk.run("quorum --include g.xml", &main)
        .refuses(&["\"one\"", "\"two\"", "--subtree"]);
    assert_eq!(
        names(&desk.solve("quorum --include g.xml --subtree one", &main)),
        ["a", "b"]
    );
    desk.run("quorum --include bad.xml", &main)
        .refuses(&["bad.xml: line 3", "<not>"]);
}

#[test]
fn what_is_not_modelled_is_refused_by_name_and_line() {
    let or = [("top", "<or> $a $b </or>")];
    for (tree, words) in [
        (
            model(&[("top", "<xor> $a $b </xor>")], ""),
            ["line 2", "<xor>"],
        ),
        (
            model(&or, "<define-CCF-group name='c'/>"),
            ["line 3", "<define-CCF-group>"],
        ),
        (
            model(
                &or,
                "<define-basic-event name='a'><extern-function/></define-basic-event>",
            ),
            ["line 3", "<extern-function>"],
        ),
        (
            model(&or, &likelihoods(&[("a", 2.0)])),
            ["line 3", "no probability"],
        ),
        (
            model(&[("top", "<atleast min='3'> $a $b </atleast>")], ""),
            ["line 2", "min"],
        ),
        (
            model(&[("top", " &g "), ("g", " &h "), ("h", " &g ")], ""),
            ["cycle", "\"h\""],
        ),
        (
            model(&or, "").replace("</opsa-mef>", ""),
            ["line 3", "cut short"],
        ),
    ] {
        run("quorum --likeliest", tree).refuses(&words);
    }
}

#[test]
fn a_knapsack_that_is_cut_short_gives_a_plan_and_a_bound() {
    let mut rng = Rng::with_seed(1);
    let mut table = "id,parent,weight,cost\nco,,,\n".to_owned();
    for holder in 0..80 {
        let shares = rng.u64(1 << 50..1 << 51);
        table += &format!("h{holder},co,{shares},{shares}\n");
    }
    let answer = run("quorum --time-limit 0 --format json", &table).json();
    assert!(answer["bound"].as_u64() < answer["value"].as_u64());
    let desk = Desk::new().with("plan", answer.to_string());
    desk.run("quorum --time-limit 0 --check plan", &table)
        .says(0, &["valid", "not proved"]);
    // A longer search finds a better plan, which then narrows what the short one knows.
    let better = run("quorum --time-limit 1 --format json", &table).json();
    let desk = Desk::new().with("plan", better.to_string());
    let verdict = desk
        .run("quorum --time-limit 0 --check plan --format json", &table)
        .json();
    assert!(better["value"].as_u64() < answer["value"].as_u64());
    assert_eq!(verdict["best"], better["value"]);
    let curve = run("quorum --time-limit 0 --curve", &table);
    assert_eq!(curve.out.lines().count(), 101, "{curve:?}");
}
