//! Hierarchies that are laid out as levels, outlines, indented text and paths.

use super::columns::is_quiet;
use super::*;

/// A node of a tree whose nodes are in outline order.
struct Node {
    /// The names from the root down to it.
    path: Vec<String>,
    cost: u32,
}

fn random_outline(rng: &mut Rng, size: usize) -> Vec<Node> {
    let mut nodes = Vec::new();
    let mut path = Vec::new();
    for number in 0..size {
        if number > 0 {
            path.truncate(rng.usize(1..=path.len().min(4)));
        }
        path.push(format!("n{number}"));
        nodes.push(Node {
            path: path.clone(),
            cost: rng.u32(1..30),
        });
    }
    nodes
}

/// A table with these `titles` and then a label and a cost. `place` writes the first cells.
fn table(nodes: &[Node], titles: &str, place: impl Fn(&[String], &str) -> String) -> String {
    let mut table = format!("{titles},label,cost\n");
    for Node { path, cost } in nodes {
        let (name, above) = path.split_last().unwrap();
        table += &format!("{},Mr {name},{cost}\n", place(above, name));
    }
    table
}

#[test]
fn every_layout_of_a_tree_gives_the_same_plan_and_labels() {
    let mut rng = Rng::with_seed(3);
    for size in [2, 3, 8, 40, 30_000] {
        let nodes = random_outline(&mut rng, size);
        let by_parents = table(&nodes, "id,parent", |above, name| {
            format!("{name},{}", above.last().map_or("", String::as_str))
        });
        let by_levels = table(&nodes, "A,B,C,D,E", |above, name| {
            let start: String = above.iter().map(|part| format!("{part},")).collect();
            format!("{start}{name}{}", ",".repeat(4 - above.len()))
        });
        let by_depths = table(&nodes, "name,Tier", |above, name| {
            format!("{name},{}", above.len() + 1)
        });
        let indented = table(&nodes, "name", |above, name| {
            format!("{}{name}", "  ".repeat(above.len()))
        });
        let expected = run("quorum --format csv", by_parents);
        assert!(expected.out.contains("Mr n"), "{expected:?}");
        for (options, table) in [
            ("--level-columns A,B,C,D,E", by_levels),
            ("--depth-column Tier", by_depths),
            ("", indented),
        ] {
            let run = run(&format!("quorum --format csv {options}"), table);
            assert!(run == expected, "{options}, {size} nodes: {}", run.err);
        }
    }
}

const LEVELS: &str = "Area,Team,Who\nEast,Sales,Al\nEast,Sales,Bea\nEast,Lab,Cem\nWest,Sales,Al\n";

#[test]
fn levels_imply_their_ancestors_and_one_root() {
    let quorum = "quorum --level-columns Area,Team,Who";
    is_quiet(quorum, LEVELS, "4");
    assert_eq!(plan(quorum, LEVELS), "Al#1,Bea,Cem,Al#4");
    assert_eq!(plan(&format!("{quorum} --subtree West"), LEVELS), "Al#4");
    run("quorum", LEVELS).refuses(&["--level-columns"]);
    run("quorum --level-columns Area,Tame", LEVELS).refuses(&["--level-columns", "Tame"]);

    let numbered = "quorum --level-columns 1,2,3";
    run(numbered, LEVELS).refuses(&["line 1", "--level-columns"]);
    is_quiet(numbered, "Level 1,Level 2,Level 3\nr,a,\nr,b,c\n", "2");
    is_quiet(numbered, "r,a,\nr,Manager,c\n", "2");
}

#[test]
fn levels_may_be_left_out_as_pivot_tables_and_databases_do() {
    let quorum = "quorum --threshold all --level-columns A,B,C";
    for (rows, leaves) in [
        ("r,a,x\n,,y\n,b,z\n", "x,y,z"),
        ("r,,\n,a,\n,,x\n,b,\n", "x,b"),
        ("r,a,x\nr,,y\n", "x,y"),
        ("r,a,NULL\nr,a,x\nr,b,NA\n", "x,b"),
        ("r,a,x\n,a Total,\nr Total,,\nGrand Total,,\n", "x"),
        ("r,a,x\nr,a,x\n", "x"),
    ] {
        let table = format!("A,B,C\n{rows}");
        assert_eq!(plan(quorum, &table), leaves, "{table}");
        assert_eq!(run(quorum, &table).err, "");
    }
    run(quorum, "A,B,C\nr,a,x\nr,a,y\n,b,z\n").refuses(&["line 4", "fill it in"]);
    run(quorum, "A,B,C\nr,a,ZA\nr,a,NA\n").refuses(&["line 3", "\"NA\""]);
    run(quorum, "A,B,C\nr,,\n,,x\n").refuses(&["line 3", "empty level"]);
    run(quorum, "A,B,C,cost\nr,a,x,1\nr,a,x,2\n").refuses(&["line 3", "line 2"]);
}

#[test]
fn depths_are_read_in_outline_order() {
    let table = "ID,Name,Level\n1,Plan,0\n2,Dig,1\n3,Pour,2\n4,Roof,1\n";
    is_quiet("quorum --depth-column Level", table, "2");
    assert_eq!(plan("quorum --depth-column 3 --given Pour", table), "3,4");
    run("quorum", table).refuses(&["--depth-column"]);
    run("quorum", table.replace("Level", "Ebene")).refuses(&["Ebene", "--depth-column"]);
    run("quorum", "Plan,0\nDig,1\n").refuses(&["--depth-column"]);

    let quorum = "quorum --depth-column 2";
    is_quiet(
        &format!("{quorum} --id-column 1"),
        "Boss,0\na,.1\nb,1.0\n",
        "2",
    );
    run(quorum, "name,depth\nr,0\na,2\n").refuses(&["line 3", "missing"]);
    run(quorum, "name,depth\nr,1\na,0\n").refuses(&["line 3", "less deep"]);
    run(quorum, "name,depth\nr,0\na,low\n").refuses(&["line 3", "\"low\""]);
    let shared = "id,depth\nr,0\na,1\nbolt,2\nbolt,1\n";
    run(quorum, shared).refuses(&["line 5", "line 4", "bolt", "--shared"]);
}

#[test]
fn indented_text_needs_no_setting() {
    for text in [
        "Boss\n  Manager\n    Al\n    Bea\n  Cem\n",
        "Boss\n\tManager\n\t\tAl\n\t\tBea\n\n\tCem",
        "Boss\t\t\r\n\tManager\t\r\n\t\tAl\r\n\t\tBea\r\n\tCem\t\r\n",
        "  Boss\n        Name\n              Al\n              Bea\n        Cem\n",
        "- Boss\n  - One; two\n    * Al\n    * Bea\n  - Cem\n",
        "Boss\n- Doe, Jo\n  - Al\n  - Bea\n- Cem\n",
        ".\n├── src\n│   ├── Al\n│   └── Bea\n└── Cem\n",
    ] {
        is_quiet("quorum", text, "3");
        assert_eq!(plan("quorum", text), "Al,Bea,Cem", "{text}");
    }
    let commas = "Acme\n  Doe, Jo\n  Roe, Al\n";
    assert_eq!(plan("quorum", commas), "Doe, Jo,Roe, Al");
    assert_eq!(plan("quorum", "r\n  a\n    x\n  x\n"), "x#3,x#4");
    let costs = "Acme\n  Al,5\n  Bea,3\n";
    assert_eq!(plan("quorum --threshold any --cost-column 2", costs), "Bea");
    let beside_ids = "ID,Name\n7,\"Plan\"\n8,\"  Dig\"\n9,\"  Roof\"\n";
    assert_eq!(plan("quorum", beside_ids), "8,9");
}

#[test]
fn uneven_indentation_is_refused() {
    is_quiet("quorum", "r\n  - a\n    - b\n", "1");
    run("quorum", "r\n    a\n     b\n").refuses(&["line 3", "evenly"]);
    run("quorum", "r\n    a\n\tb\n").refuses(&["line 3", "tab"]);
    run("quorum", "r\n    a\n  b\n").refuses(&["line 3", "siblings"]);
    run("quorum", "Al\nBea\n").refuses(&["indent", "--path-separator"]);
}

#[test]
fn several_roots_are_joined_in_every_shape() {
    for (options, table) in [
        ("", "id,parent,cost\nr,,\na,r,2\nb,,3\n"),
        ("", "name,cost\nr,\n  a,2\nb,3\n"),
        (
            "--depth-column depth",
            "id,depth,cost\nr,1,\na,2,2\nb,1,3\n",
        ),
        ("--path-separator /", "path,cost\nr/a,2\nb,3\n"),
        (
            "",
            r#"[{"name":"r","children":[{"name":"a","cost":2}]},{"name":"b","cost":3}]"#,
        ),
    ] {
        run(&format!("quorum {options}"), table).refuses(&["2 roots", "--join-roots"]);
        let joined = format!("quorum --join-roots {options}");
        is_quiet(&joined, table, "5");
        assert_eq!(Desk::new().solve(&joined, table)["value"], 5);
    }
    // A single root gets no other above it.
    let one = "id,parent\nr,\na,r\nb,r\n";
    is_quiet("quorum --join-roots --root-threshold any", one, "1");
}

#[test]
fn two_layouts_are_refused() {
    for options in [
        "--level-columns 1,2 --depth-column 3",
        "--level-columns 1,2 --id-column 3",
        "--depth-column 1 --parent-column 2",
        "--path-separator / --level-columns 1",
    ] {
        run(&format!("quorum {options}"), LEVELS).refuses(&["cannot be used with"]);
    }
}

#[test]
fn ancestors_are_spelled_as_the_start_of_a_path() {
    let newick = "prune --tips 9 --format newick --path-separator";
    let tree = run(&format!("{newick} /"), "/usr//lib/\n/usr/bin\n").ok();
    assert_eq!(tree.trim(), "(/usr//lib:1,/usr/bin:1)/usr:1;");
    let subtree = "quorum --path-separator :: --subtree a::b";
    assert_eq!(plan(subtree, "a::b::c\na::d\n"), "a::b::c");
}

/// Its ancestors' names, if each were stored, would take 160 GB.
#[test]
fn a_path_may_be_as_deep_as_a_row_is_long() {
    let path = vec!["a"; 400_000].join("/");
    let quorum = "quorum --path-separator /";
    assert!(plan(quorum, &path) == path);
    run(&format!("{quorum} --given b"), &path).refuses(&["\"b\""]);
    let top = &path[..2001];
    let summary = run(&format!("{quorum} --subtree {top}"), &path);
    summary.says(0, &["398,999 groups"]);
}
