//! Hierarchies in tables, workbooks, paths and JSON.

use super::*;

type Rows = Vec<[String; 3]>;

/// The rows of a random tree with costs, and the optimum for a majority by the library.
fn random_rows(rng: &mut Rng, nodes: u32) -> (Rows, String) {
    let parents: Vec<u32> = (1..nodes).map(|node| rng.u32(..node.div_ceil(3))).collect();
    let costs: Vec<u128> = (0..nodes).map(|_| rng.u128(1..50)).collect();
    let name = |node: u32| format!("Zoë {node}");
    let parent = |node: u32| {
        node.checked_sub(1)
            .map_or(String::new(), |at| name(parents[at as usize]))
    };
    let mut rows: Rows = (0..nodes)
        .map(|node| [name(node), parent(node), costs[node as usize].to_string()])
        .collect();
    rng.shuffle(&mut rows);
    let (tree, options) = (
        rootward::Tree::from_parents(parents).unwrap(),
        rootward::quorum::Options::new().costs(costs),
    );
    (
        rows,
        rootward::quorum::solve(&tree, &options)
            .unwrap()
            .value()
            .to_string(),
    )
}

/// The same table as different programs save it.
fn dialects(rows: &Rows) -> Vec<(&'static str, Vec<u8>)> {
    let titled = |titles: [&str; 3]| [vec![titles.map(String::from)], rows.clone()].concat();
    let all = titled(["id", "parent", "cost"]);
    let joined = |rows: &Rows, start: &str, between: &str, end: &str| -> String {
        rows.iter()
            .map(|row| format!("{start}{}{end}", row.join(between)))
            .collect()
    };
    let plain = joined(&all, "", ",", "\n");
    let mut xz =
        lzma_rust2::XzWriter::new(Vec::new(), lzma_rust2::XzOptions::with_preset(0)).unwrap();
    xz.write_all(plain.as_bytes()).unwrap();
    let object = |[id, parent, cost]: &[String; 3]| serde_json::json!({"id": id, "parentId": parent, "cost": cost});
    vec![
        (
            "semicolons",
            joined(
                &titled(["Employee ID", "Reports To", "Cost (EUR)"]),
                "",
                ";",
                "\r\n",
            )
            .into(),
        ),
        ("tabs", joined(&all, "", "\t", "\r").into()),
        ("padded bars", joined(&all, "| ", " | ", " |\n").into()),
        ("quotes", joined(&all, "\"", "\", \"", "\"\n\n").into()),
        (
            "titles",
            format!("\u{feff}Staff list,,\nAs of March,,\n,,\n{plain},,\n").into(),
        ),
        ("nulls", plain.replace(",,", ",NULL,").into()),
        (
            "UTF-16",
            format!("\u{feff}{plain}")
                .encode_utf16()
                .flat_map(u16::to_le_bytes)
                .collect(),
        ),
        (
            "gzip in members",
            plain.as_bytes().chunks(5000).flat_map(gzip).collect(),
        ),
        ("zstd", zstd::encode_all(plain.as_bytes(), 1).unwrap()),
        ("xz", xz.finish().unwrap()),
        (
            "JSON",
            Value::from_iter(rows.iter().map(object)).to_string().into(),
        ),
        ("xlsx", workbooks::of_rows(&all)),
        ("plain", plain.into()),
    ]
}

#[test]
fn every_dialect_and_order_gives_the_same_optimum() {
    let mut rng = Rng::with_seed(1);
    for nodes in [2, 3, 5, 9, 30, 200, 20_000] {
        let (rows, optimum) = random_rows(&mut rng, nodes);
        for (dialect, bytes) in dialects(&rows) {
            let run = run("quorum --format answer", bytes);
            assert_eq!(
                run.out.trim(),
                optimum,
                "{dialect}, {nodes} nodes: {}",
                run.err
            );
            assert_eq!(run.err, "", "{dialect}");
        }
    }
}

#[test]
fn exports_may_do_this_to_ids_and_roots() {
    for table in [
        ",id,manager_id\n0,1,\n1,2,1.0\n2,3,1.0\n",
        "id,boss\n=\"001\",N/A\n2,1\n3,001\n",
        "id,pid\n1,0\n2,1\n3,1\n",
        "sep=;\nid;supervisor\n1;1\n2;1\n3;1\nTotal;\n",
        " id | parent\n----+-------\n  1 |\n  2 | 1\n  3 | 1\n(3 rows)\n",
        "id,parent\n1,-\n2,1\n3,1\n",
        "id,parent\n--,------\n1,NULL\n2,1\n3,1\nTime: 0.4 ms\n",
        "id  parent\n--  ------\n1         \n2   1     \n3   1     \n",
        r#"[{"id":1,"parent":null,"children":[2,3]},{"id":2,"parent":1,"reports":0},{"id":3,"parent":1}]"#,
        r#"{"name":"1","children":[{"name":"2","reports":["Q1","Q2"]},{"name":"3"}]}"#,
        "id,parent\nthe\u{a0}top,\n2,the top\n3,the top\n",
        r#"[{"id":1,"parent":NaN,"note":"\" NaN"},{"id":2,"parent":1.0},{"id":3,"parent":1.0}]"#,
        "id,note,parent\n1,\"a, b\nc\",\n2,,1\n3,,1\n3,,1\n",
    ] {
        assert_eq!(plan("quorum", table), "2,3", "{table}");
    }
}

#[test]
fn paths_imply_their_ancestors() {
    assert_eq!(
        plan(
            "quorum --path-separator /",
            "eu/fr/paris\neu/fr/lyon\neu/de\neu/it/rome\n"
        ),
        "eu/de,eu/it/rome"
    );
    assert_eq!(
        plan("quorum --path-separator /", "x/Paris, FR\nx/Paris, TX\n"),
        "x/Paris, FR,x/Paris, TX"
    );
    assert_eq!(
        plan("quorum --path-separator /", "x/a,1\nx/b,2\n"),
        "x/a,x/b"
    );
    assert_eq!(
        value("prune --path-separator / --remove 2", "a/b/c\na/d/e\n"),
        "1"
    );
}

#[test]
fn nested_json_keeps_repeated_names_apart() {
    let nested = r#"{"name":"r","children":[{"name":"x"},{"children":[{"name":"x"}],"name":"t"},{"name":"y"}]}"#;
    assert_eq!(plan("quorum --threshold all", nested), "x#2,x#4,y");
    run("quorum --given x", nested).refuses(&["x#2", "x#4"]);
}

#[test]
fn what_is_not_one_tree_is_refused() {
    for (table, words) in [
        (
            "id,parent\nr,\nann,bob\nbob,cat\ncat,ann\n",
            &["cycle", "ann", "bob", "cat"][..],
        ),
        (
            "id,parent\nroot,\na,rooot\n",
            &["line 3", "rooot", "the nearest is \"root\""],
        ),
        (
            "id,parent\nr,\na,r\nb,r\nb,a\n",
            &["line 5", "line 4", "--shared"],
        ),
        (
            r#"{"id":{"0":"r","1":"a"},"parent":{"0":null,"1":"r"}}"#,
            &["records"],
        ),
        ("id,parent\nr,\ns,\na,s\n", &["2 roots", "--subtree"]),
        ("id,parent\nr,\n\"a,r\nb,r\n", &["line 3", "quote"]),
        ("id,parent,cost\nr,,\na,r,-1\n", &["line 3", "negative"]),
        ("id,parent,cost\nr,,\na,r,lots\n", &["line 3", "lots"]),
        (
            "id,manager,supervisor\nr,,\na,r,r\nb,r,a\n",
            &["manager", "supervisor", "--parent-column"],
        ),
    ] {
        run("quorum", table).refuses(words);
    }
    assert_eq!(plan("quorum --subtree s", "id,parent\nr,\ns,\na,s\n"), "a");
    assert_eq!(
        plan(
            "quorum --parent-column 3",
            "id,manager,supervisor\nr,,\na,r,r\nb,r,a\n"
        ),
        "b"
    );
}

#[test]
fn limits_hold_and_are_named() {
    let nested = |depth| {
        format!(
            "{}{{\"name\":\"tip\"}}{}",
            "{\"children\":[".repeat(depth),
            "]}".repeat(depth)
        )
    };
    assert_eq!(plan("quorum", nested(2000)), "tip");
    run("quorum", nested(20_000)).refuses(&["10000 levels"]);
    run(
        "quorum",
        format!("id,parent\nr,\n{},r\n", "x".repeat(2 << 20)),
    )
    .refuses(&["line 3", "1 MiB"]);
    let blank = zstd::encode_all(&vec![b' '; 1 << 20][..], 1)
        .unwrap()
        .repeat(300);
    run("prune --input-format judge", blank).refuses(&["256 MiB"]);
    run("quorum", &gzip(b"id,parent\nr,\na,r\n")[..25]).refuses(&["gzip", "cut short"]);
}

#[test]
fn a_label_serves_as_a_name_and_a_table_as_a_plan() {
    let (desk, table) = (
        Desk::new(),
        "id,name,parent\nr,Top,\n=a,Ann,r\nb,Bob,r\n[1],Bob,r\n",
    );
    assert_eq!(plan("quorum --exclude Ann", table), "b,[1]");
    run("quorum --exclude Bob", table).refuses(&["Bob"]);
    assert_eq!(plan("quorum --threshold any --given [1]", table), "[1]");
    desk.run("quorum -o plan.csv", table).ok();
    desk.run("quorum --check plan.csv", table)
        .says(0, &["is valid"]);
    desk.run("quorum --given plan.csv", table)
        .refuses(&["@plan.csv"]);
}
