//! Readings of trees and of JSON that are settled or refused, and where a warning is given.

use super::*;

#[test]
fn a_warning_is_said_in_every_format() {
    for (tree, warning) in [
        ("((a,b),c);", "no branch lengths"),
        ("(a:1,b:1,c);", "no length"),
    ] {
        for format in [
            "answer", "summary", "list", "json", "csv", "newick", "svg", "html",
        ] {
            let run = run(&format!("prune --tips 1 --format {format}"), tree);
            assert!(run.err.contains(warning), "{format}: {run:?}");
            let is_beside = ["summary", "json", "svg", "html"].contains(&format);
            assert_eq!(run.out.contains(warning), is_beside, "{format}: {run:?}");
            let has_proof = ["summary", "svg", "html"].contains(&format);
            assert_eq!(run.out.contains("This is optimal"), has_proof, "{format}");
        }
    }
}

#[test]
fn json_lists_what_standard_error_said_of_its_case() {
    for task in ["--tips 1", "--curve", "--check empty --remove 0"] {
        let desk = Desk::new().with("empty", "");
        let run = desk.run(
            &format!("prune {task} --format json"),
            "(a:1,b:1);(a:1,a:1);",
        );
        let lines: Vec<Value> = run.out.lines().map(|line| line.parse().unwrap()).collect();
        assert_eq!(lines[0]["warnings"], serde_json::json!([]));
        let warning = lines[1]["warnings"][0].as_str().unwrap();
        assert_eq!(run.err, format!("rootward: warning: {warning}\n"));
    }
}

#[test]
fn a_settled_root_is_quiet() {
    assert_eq!(run("prune --tips 2 --unrooted", "(a:1,b:1,c:1);").err, "");
    assert_eq!(run("prune --tips 2", "[&R](a:1,b:1,c:1);").err, "");
    assert_eq!(run("prune --tips 2", "4 1\n0 0 0").err, "");
    run("prune --tips 1", "id,parent,dist\nr,,\na,r,5\n").says(0, &["--length-column"]);
}

#[cfg(unix)]
#[test]
fn a_redirected_input_is_not_replaced() {
    let table = "id,parent\nr,\na,r\n";
    let desk = Desk::new().with("a.csv", table);
    desk.shell("rootward quorum -o a.csv < a.csv")
        .refuses(&["would replace an input"]);
    assert_eq!(desk.read("a.csv"), table);
}

#[test]
fn an_invalid_plan_fails_though_nobody_reads_the_verdict() {
    let cases = "1 50\n0\n".repeat(20_000);
    let plans = format!("{}[]\n", "{\"plan\":[1]}\n".repeat(19_999));
    let desk = Desk::new().with("cases", cases).with("plans", plans);
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut command = rootward("quorum cases --check plans");
    let status = command
        .current_dir(&desk.0)
        .stdout(writer)
        .status()
        .unwrap();
    assert_eq!(status.code(), Some(1));
}

#[test]
fn the_time_limit_holds_for_the_curve_of_a_site_with_one_link_a_page() {
    let ring = format!("60 20\n{}1", spaced(2..=60));
    run("reach --curve --time-limit 0", &ring).says(0, &["not proved", "1,58,58", "20,2,2"]);
    assert_eq!(run("reach --curve", &ring).err, "");
}

fn nexus(blocks: &str, commands: &str) -> String {
    format!("#NEXUS\n{blocks}\nbegin trees; {commands} tree t = [&R] ((1:1,2:2):1,3:9); end;")
}

#[test]
fn numbered_taxa_are_those_of_the_matrix_or_the_linked_block() {
    let data = |format: &str, rows: &str| {
        format!("begin data; dimensions ntax=3 nchar=4; format {format}; matrix\n{rows}\n; end;")
    };
    let taxa = "begin taxa; title ours; taxlabels ant bee 'big cat'; end;\n\
                begin taxa; title theirs; taxlabels x y z; end;";
    for text in [
        nexus(
            &data("gap=-", "ant AC\nGT bee A{CG}[note]G- 'big cat'\nA C G T"),
            "",
        ),
        nexus(
            &data(
                "interleave",
                "ant AC\nbee AC\n'big cat' AC\n\nant GT\nbee GT\n'big cat' GT",
            ),
            "",
        ),
        nexus(
            &data(
                "datatype=continuous",
                "ant 1 2 3 4.5 bee 10 2 3 4 'big cat' 1 2 3 4",
            ),
            "",
        ),
        nexus(taxa, "link taxa = Ours;"),
    ] {
        assert_eq!(plan("prune --tips 3", &text), "big cat,bee,ant", "{text}");
        assert_eq!(run("prune --tips 3", &text).err, "");
    }
    run("prune --tips 3", nexus(taxa, "")).refuses(&["LINK TAXA"]);
    run("prune --tips 3", nexus(&data("gap=-", "ant A bee C"), "")).refuses(&["matrix"]);
}

#[test]
fn a_key_is_translated_in_any_case() {
    let text = "#NEXUS begin trees; translate t1 ant, T2 bee; tree t = (T1:1,t2:2); end;";
    assert_eq!(plan("prune --tips 2", text), "bee,ant");
}

#[test]
fn a_comment_may_stand_inside_a_label() {
    let tree = "[&R](oat[12].1:1,rye[a[b]]_x[&r=1]:2,(c [note]d:4)9[&p=1]5:0)";
    assert_eq!(plan("prune --tips 3", tree), "c d,rye_x,oat.1");
    assert_eq!(run("prune --tips 3", tree).err, "");
    run("prune --tips 1 --input-format newick", "words").refuses(&["no tree"]);
}

#[test]
fn a_network_is_no_tree() {
    run("quorum", "((a,(b)x#LGT2),(#LGT2,c));").refuses(&["#LGT2", "network"]);
    run("quorum", "((a,(b)#H1:1::0.4),(#H1:2::0.6,c));").refuses(&["#H1", "network"]);
    assert_eq!(
        value("quorum --threshold all", "('a#H1','b#H1',c #1,d #1);"),
        "4"
    );
}

#[test]
fn a_length_past_the_limit_is_called_so() {
    run("prune --tips 1", "(a:1e300,b:1);").refuses(&["column 4", "1e290"]);
}

/// An Auspice file in which each node's distance from the root is under this `key`.
fn auspice(key: &str, totals: [&str; 5]) -> String {
    let node = |name: &str, at: usize, children: String| {
        let attributes = format!(
            r#"{{"{key}":{},"length":29903,"land":{{"value":"Peru"}}}}"#,
            totals[at]
        );
        format!(r#"{{"name":"{name}","children":[{children}],"node_attrs":{attributes}}}"#)
    };
    let tip = |name, at| node(name, at, String::new());
    let fork = node("fork", 1, format!("{},{}", tip("a", 2), tip("b", 3)));
    let tree = node("top", 0, format!("{fork},{}", tip("c", 4)));
    format!(r#"{{"version":"v2","meta":{{"panels":["tree"]}},"tree":{tree}}}"#)
}

#[test]
fn an_auspice_tree_has_its_lengths() {
    let by_divergence = auspice("div", ["0.1", "0.3", "0.7", "0.4", "0.15"]);
    let dates = ["2020.1", "2020.3", "2020.7", "2020.4", "2020.15"]
        .map(|date| format!(r#"{{"value":{date}}}"#));
    let by_date = auspice("num_date", dates.each_ref().map(String::as_str));
    for text in [by_divergence, by_date] {
        let run = run("prune --tips 3 --format newick", text);
        assert_eq!(
            (run.out.as_str(), run.err.as_str()),
            ("((a:0.4,b:0.1)fork:0.2,c:0.05)top;\n", "")
        );
    }
}

#[test]
fn dates_of_an_auspice_tree_are_lengths_by_their_differences() {
    let both = auspice(
        "div",
        ["0", "1", "2", "3", "4"].map(|div| match div {
            "0" => r#"0,"num_date":{"value":2000}"#,
            "1" => r#"1,"num_date":{"value":2001}"#,
            _ => r#"9,"num_date":{"value":2003}"#,
        }),
    );
    for (column, length) in [("div", "26"), ("num_date", "8"), ("years", "8")] {
        let prune = format!("prune --tips 3 --length-column {column}");
        assert_eq!(value(&prune, &both), length);
    }
}

#[test]
fn a_tree_is_not_read_from_links_whose_nodes_have_amounts() {
    let graph = r#"{"nodes":[{"id":"r"},{"id":"a"},{"id":"b"}],
        "links":[{"source":"r","target":"a"},{"source":"r","target":"b"}]}"#;
    let quorum = "quorum --id-column target --parent-column source";
    assert_eq!(plan(quorum, graph), "a,b");
    run(quorum, graph.replace(r#""id":"a""#, r#""id":"a","cost":5"#)).refuses(&["cost", "nodes"]);
}

#[test]
fn the_key_of_the_children_is_not_called_unused() {
    let summary = run(
        "quorum",
        r#"{"name":"r","size":1,"children":[{"name":"a"}]}"#,
    )
    .ok();
    assert!(
        summary.contains("\"size\"") && !summary.contains("\"children\""),
        "{summary}"
    );
}

#[test]
fn nodes_beside_links_are_pages() {
    let graph = |nodes: &str, link: &str| format!(r#"{{"nodes":[{nodes}],"links":[{link}]}}"#);
    let by_id = graph(
        r#"{"id":"/"},{"id":"/a"},{"id":"/b"}"#,
        r#"{"source":"/","target":"/a"}"#,
    );
    let by_place = graph(
        r#"{"name":"/b"},{"name":"/"},{"name":"/a"}"#,
        r#"{"source":1,"target":2}"#,
    );
    let undirected = r#"{"directed":false,"nodes":["/b"],"edges":[{"source":"/a","target":"/"}]}"#;
    for text in [&by_id, &by_place, undirected] {
        assert_eq!(plan("reach", text), "/b", "{text}");
    }
}
