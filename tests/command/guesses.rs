//! What is settled, doubtful or impossible in the reading of a table.

use super::*;

/// Asserts that the reading is settled, and gives this optimum.
#[track_caller]
pub fn is_quiet(arguments: &str, table: &str, optimum: &str) {
    let run = run(&format!("{arguments} --format answer"), table);
    assert_eq!(run.err, "", "{table}");
    assert_eq!(run.ok().trim(), optimum, "{table}");
}

/// Asserts this optimum, beside a warning that holds each of the `words`.
#[track_caller]
pub fn warns(arguments: &str, table: &str, optimum: &str, words: &[&str]) {
    let run = run(&format!("{arguments} --format answer"), table);
    run.says(0, words);
    assert_eq!(run.ok().trim(), optimum, "{table}");
}

#[test]
fn titles_give_links_their_direction() {
    for (source, target) in [
        ("Referrer", "URL"),
        ("referer", "page"),
        ("url", "link"),
        ("Page URL", "Link URL"),
        ("Referring URL", "Target URL"),
        ("Quelle", "Ziel"),
        ("Fuente", "Destino"),
        ("De", "À"),
    ] {
        let forward = format!("{source},{target}\n/,/a\n/a,/b\n");
        let backward = format!("{target},{source}\n/a,/\n/b,/a\n");
        is_quiet("reach --clicks 2", &forward, "0");
        is_quiet("reach --clicks 2", &backward, "0");
    }
}

#[test]
fn a_gate_is_a_threshold() {
    let table = "id,parent,Gate\nr,,any\na,r,\nb,r,\nc,r,\n";
    is_quiet("quorum", table, "1");
}

#[test]
fn a_first_row_of_unknown_words_is_doubtful_until_one_is_named() {
    let tree = "Wer,Chef\ntop,\nleft,top\nright,top\n";
    warns("quorum", tree, "2", &["line 1", "Wer", "--id-column"]);
    is_quiet("quorum --id-column Wer --parent-column Chef", tree, "2");

    let links = "tail,head\nstart,a\na,b\n";
    let reach = "reach --home start";
    warns(reach, links, "1", &["line 1", "tail", "--source-column"]);
    let named = format!("{reach} --source-column tail --target-column head");
    is_quiet(&named, links, "0");
}

#[test]
fn a_column_that_is_chosen_by_its_cells_is_doubtful() {
    let years = "Staff ID,Name,Age in post\n1,Al,1\n2,Bea,1\n3,Cem,1\n4,Dot,2\n";
    let words = ["line 1", "Age in post", "--parent-column"];
    warns("quorum", years, "2", &words);
    is_quiet("quorum --parent-column 3", years, "2");

    let unknown_id = "Room,Who,Manager\n1,Al,\n1,Bea,Al\n2,Cem,Al\n";
    warns("quorum", unknown_id, "2", &["\"Who\"", "--id-column"]);
    is_quiet("quorum --id-column Who", unknown_id, "2");

    let bare = "1,\n2,1\n3,1\n";
    warns("quorum", bare, "2", &["--id-column", "--parent-column"]);
    is_quiet("quorum --id-column 1 --parent-column 2", bare, "2");

    let paths = "Owner;Where\nAl;x/a\nBea;x/b\n";
    let quorum = "quorum --path-separator /";
    warns(quorum, paths, "2", &["\"Where\"", "--id-column"]);
    is_quiet(&format!("{quorum} --id-column Where"), paths, "2");
}

#[test]
fn a_column_that_is_titled_for_amounts_holds_no_parents() {
    run("quorum", "id,name,cost\n1,Al,1\n2,Bea,1\n3,Cem,2\n").refuses(&["--parent-column"]);
}

#[test]
fn known_titles_settle_the_columns() {
    for table in [
        "ID,Name,Manager\n1,Al,\n2,Bea,Al\n3,Cem,Al\n",
        "ID,Name,Manager ID,Manager Name\n1,Al,,\n2,Al,1,Al\n3,Cem,1,Al\n",
        "Who,Manager\nAl,\nBea,Al\nCem,Al\n",
        "Staff,,\nPages,1\nid,parent\n1,\n2,1\n3,1\n",
    ] {
        is_quiet("quorum", table, "2");
    }
}

#[test]
fn two_columns_of_parents_that_disagree_are_doubtful() {
    let table = "id,manager,supervisor\nr,,\na,r,\nb,r,a\nc,r,\n";
    warns("quorum", table, "2", &["\"manager\"", "--parent-column"]);
    is_quiet("quorum --parent-column manager", table, "2");
}

#[test]
fn a_skipped_row_that_may_be_data_is_named() {
    let numbered = "quorum --id-column 1 --parent-column 2";
    let lone = "Staff list\n1,\n2,1\n3,1\n";
    warns(numbered, lone, "2", &["line 1", "Staff list", "skipped"]);

    let above_header = "c,top\nid,parent\ntop,\na,top\n";
    warns("quorum", above_header, "1", &["line 1", "skipped"]);
    is_quiet("quorum --id-column id", above_header, "1");

    let notes = format!("id,parent,note\ntop,\na,top\n{}", ",,see\n".repeat(7));
    warns("quorum", &notes, "1", &["line 4", "7 such rows"]);
}

#[test]
fn a_header_that_would_fit_into_the_tree_is_doubtful() {
    let table = "employee,manager\nmanager,\nclerk,manager\n";
    warns("quorum", table, "1", &["line 1", "--parent-column"]);
    is_quiet("quorum --parent-column manager", table, "1");
}

#[test]
fn a_usual_word_among_paths_is_a_name() {
    let quorum = "quorum --threshold all --path-separator / --join-roots";
    warns(quorum, "src\ndocs/a\ndocs/b\n", "3", &["line 1", "data"]);
    is_quiet(quorum, "path\nsrc\ndocs/a\ndocs/b\n", "3");
}

#[test]
fn a_stray_quote_is_named_by_its_line() {
    for table in [
        "id,name,parent\n1,Al,\n2,\"Bea,1\n3,\"Cem,1\n",
        "id;name;parent\n1;Al;\n2;\"Bea;1\n3;Cem;1\n",
        "1,Al,\n2,Bea,1\n3,\"Cem,1\n4,\"Dot,1\n",
    ] {
        run("quorum", table).refuses(&["line 3", "quote"]);
    }
    run("quorum", "id,\"parent\n1,\n").refuses(&["line 1", "quote"]);

    let paired = "id,name,parent\n1,Al,\n2,\"Bea,1\n3,Pipe 5\",1\n";
    warns("quorum", paired, "1", &["line 3", "quote"]);
    let address = "id,address,parent\n1,,\n2,\"1 High St, Flat 2\nLeeds\",1\n";
    is_quiet("quorum", address, "1");
}

#[test]
fn a_header_may_be_wider_than_any_sample() {
    for width in [6_000, 40_000] {
        let titles: String = (0..width).map(|column| format!("gene{column},")).collect();
        let cells = "1,".repeat(width);
        let table = format!("{titles}id,parent\n{cells}r,\n{cells}a,r\n{cells}b,r\n");
        is_quiet("quorum", &table, "2");
    }
}

#[test]
fn one_id_twice_in_nested_rows_is_doubtful() {
    let nested = r#"{"id":"top","name":"T","children":[
        {"id":"g","name":"G","children":[{"id":"fuse","name":"A"}]},
        {"id":"fuse","name":"B"}]}"#;
    warns("quorum", nested, "2", &["line 3", "\"fuse\"", "line 2"]);
    is_quiet("quorum --id-column name", nested, "2");
    let namesakes = r#"{"name":"top","children":[{"name":"Jo"},{"name":"Jo"}]}"#;
    is_quiet("quorum", namesakes, "2");
}
