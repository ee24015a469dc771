//! How the header and the columns of a table are settled, and when they are refused.

use super::*;

/// Asserts that the reading is settled, and gives this optimum.
#[track_caller]
pub fn is_quiet(arguments: &str, table: &str, optimum: &str) {
    assert_eq!(
        super::amounts::quietly(arguments, table),
        optimum,
        "{table}"
    );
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
fn a_column_of_any_title_that_has_a_gate_for_every_inner_node_holds_thresholds() {
    is_quiet("quorum", "id,parent,Gate\nr,,any\na,r,\nb,r,\nc,r,\n", "1");
    let table = "id,parent,Kind\nr,,or\ng,r,2 of 3\na,g,step\nb,g,step\nc,g,\nh,r,AND\n\
                 d,h,step\ne,h,step\nf,h,step\n";
    is_quiet("quorum", table, "2");
    is_quiet("quorum --threshold-column none", table, "4");
    run("quorum", table.replace("AND", "XOR")).refuses(&["line 7", "XOR", "--threshold-column"]);
    let desk = Desk::new().with("m.csv", "name,Kind\nr,OR\n");
    assert_eq!(
        desk.solve("quorum --metadata m.csv", "(a,b,c)r;")["value"],
        1
    );
    let states = "id,parent,State\nr,,WA\ng,r,WA\nh,r,OR\na,g,OR\nb,g,\nc,h,\nd,h,\n";
    is_quiet("quorum", states, "4");
    run("quorum", "id,parent,A,B\nr,,OR,AND\na,r,,\n").refuses(&["\"A\"", "\"B\""]);
}

#[test]
fn a_first_row_of_unknown_words_is_a_header_if_it_can_be_nothing_else() {
    is_quiet("quorum", "Wer,Chef\ntop,\nleft,top\nright,top\n", "2");
    run("quorum", "left,tpo\ntop,\nright,top\nmid,top\n").refuses(&["line 1", "tpo"]);

    let links = "tail,head\nstart,a\na,b\n";
    let reach = "reach --home start";
    run(reach, links).refuses(&["line 1", "tail", "--source-column"]);
    let named = format!("{reach} --source-column tail --target-column head");
    is_quiet(&named, links, "0");
    is_quiet(reach, "start,a\nb,c\n", "1");
}

#[test]
fn cells_settle_the_columns_only_if_one_pair_fits_and_its_ids_are_no_numbers() {
    let years = "Staff ID,Name,Age in post\n1,Al,1\n2,Bea,1\n3,Cem,1\n4,Dot,2\n";
    run("quorum", years).refuses(&["line 1", "Age in post", "--parent-column"]);
    is_quiet("quorum --parent-column 3", years, "2");

    let bare = "1,\n2,1\n3,1\n";
    run("quorum", bare).refuses(&["--id-column", "--parent-column"]);
    is_quiet("quorum --id-column 1 --parent-column 2", bare, "2");

    is_quiet("quorum", "top,\na,top\nb,top\n", "2");
    is_quiet("quorum", "a,top\nb,top\nc,a\nd,a\ne,a\n", "3");
    let two = "Who,Coach,Mentor\nAl,,\nBea,Al,Al\nCem,Al,Bea\n";
    run("quorum", two).refuses(&["Coach", "Mentor", "--parent-column"]);
    run("quorum", "a,b\nb,c\nc,d\n").refuses(&["--parent-column"]);

    let quorum = "quorum --path-separator /";
    is_quiet(quorum, "Owner;Where\nAl;x/a\nBea;x/b\n", "2");
    run(quorum, "Was;Is\ny/a;x/a\ny/b;x/b\n").refuses(&["Was", "Is", "--id-column"]);
}

#[test]
fn a_title_may_hold_a_usual_one_and_the_ids_are_where_its_values_are() {
    is_quiet(
        "quorum",
        "Room,Who,Manager\n1,Al,\n1,Bea,Al\n2,Cem,Al\n",
        "2",
    );
    let posts = "Post,Name,Parent Body,Body,Reports to Post\n\
                 10,Al,Arts,Arts,XX\n11,Bea,Arts,Arts,10\n12,Cem,Arts,Arts,10\n";
    assert_eq!(plan("quorum", posts), "11,12");
    run("quorum", posts).says(
        0,
        &["id = \"Post\", parent = \"Reports to Post\"", "\"XX\""],
    );
    let dotted = "id,Dotted line manager,Manager\nr,,\na,r,r\nb,a,r\n";
    is_quiet("quorum", dotted, "2");
}

#[test]
fn the_only_parent_without_a_row_is_the_root() {
    let table = "id,parent\na,XX\nb,xx\nc,XX\nTotal,\n";
    assert_eq!(plan("quorum", table), "a,b");
    run("quorum", "id,parent\na,XX\nb,YY\n").refuses(&["line 3", "line 2", "--subtree"]);
    run("quorum", "id,parent\nr,\na,r\nb,XX\n").refuses(&["line 4", "XX"]);
}

#[test]
fn one_id_twice_under_one_parent_is_one_node_if_the_amounts_in_use_agree() {
    let table = "id,name,parent,cost\nr,Al,,\nj,Bea,r,7\nj,Cem,r,8\na,Dot,j,2\na,Eve,j,2.0\n";
    is_quiet("quorum", table, "2");
    run("quorum", table.replace("2.0", "3")).refuses(&["line 6", "line 5", "cost"]);
    run("quorum", "id,parent\nr,\n1.2E+11,r\n1.2E+11,r\n").refuses(&["line 4", "as text"]);
    let lands = "id,parent,land\nr,,\na,r,Peru\na,r,Chad\n";
    run("prune --group-by land --group-max 1", lands).refuses(&["line 4", "line 3"]);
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
fn two_columns_of_parents_that_disagree_are_refused() {
    let table = "id,manager,supervisor\nr,,\na,r,\nb,r,a\nc,r,\n";
    run("quorum", table).refuses(&["\"manager\"", "\"supervisor\"", "--parent-column"]);
    is_quiet("quorum --parent-column manager", table, "2");
}

#[test]
fn a_row_that_may_be_data_is_not_skipped() {
    let numbered = "quorum --id-column 1 --parent-column 2";
    run(numbered, "Staff list\n1,\n2,1\n3,1\n").refuses(&["line 1", "Staff list"]);

    let above_header = "c,top\nid,parent\ntop,\na,top\n";
    run("quorum", above_header).refuses(&["line 1", "line 2", "--id-column"]);
    is_quiet("quorum --id-column id", above_header, "1");

    let notes = format!("id,parent,note\ntop,\na,top\n{}", ",,see\n".repeat(7));
    is_quiet("quorum", &notes, "1");
    run("quorum", notes).says(0, &["7 rows of notes or totals, from line 4"]);
}

#[test]
fn usual_titles_are_a_header_though_one_is_an_id_too() {
    is_quiet("quorum", "employee,manager\nmanager,\nclerk,manager\n", "1");
}

#[test]
fn a_usual_word_among_paths_is_a_name() {
    let quorum = "quorum --threshold all --path-separator / --join-roots";
    is_quiet(quorum, "src\ndocs/a\ndocs/b\n", "3");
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
    run("quorum", paired).refuses(&["line 3", "quote"]);
    let address = "id,address,parent\n1,,\n2,\"1 High St, Flat 2\nLeeds, UK\",1\n";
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
fn one_id_under_two_parents_in_nested_rows_is_refused() {
    let nested = r#"{"id":"top","name":"T","children":[
        {"id":"g","name":"G","children":[{"id":"fuse","name":"A"}]},
        {"id":"fuse","name":"B"}]}"#;
    run("quorum", nested).refuses(&["line 3", "\"fuse\"", "line 2", "--shared"]);
    is_quiet("quorum --id-column name", nested, "2");
    let namesakes = r#"{"name":"top","children":[{"name":"Jo"},{"name":"Jo"}]}"#;
    is_quiet("quorum", namesakes, "2");
}

#[test]
fn a_plain_string_among_members_is_an_id() {
    let board = |second: &str| {
        format!(r#"{{"name":"top","members":[{{"name":"A","members":["x","y"]}},{second}]}}"#)
    };
    for second in [
        r#"{"name":"B","members":["y","z"]}"#,
        r#"{"name":"B","members":[{"name":"y"},"z"]}"#,
        r#"{"name":"B","members":["z","A"]}"#,
    ] {
        run("quorum", board(second)).refuses(&["--shared"]);
        is_quiet("quorum --shared", &board(second), "3");
    }
    is_quiet("quorum", &board(r#"{"name":"B","members":["z","z"]}"#), "3");
    assert_eq!(
        plan("quorum", r#"{"id":"top","members":["x",{"id":"y"}]}"#),
        "x,y"
    );
}

#[test]
fn text_that_is_no_utf8_is_refused_with_its_line() {
    let table = b"id,parent\ntop,\n\xa3ucja,top\n";
    run("quorum", table).refuses(&["line 3", "--encoding windows-1252"]);
    assert_eq!(plan("quorum --encoding windows-1250", table), "Łucja");
    let unmarked: Vec<u8> = "id,parent\nr,\na,r\n"
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    run("quorum", &unmarked).refuses(&["--encoding utf-16le"]);
    assert_eq!(plan("quorum --encoding utf-16le", &unmarked), "a");

    let desk = Desk::new().with("m.csv", b"name,cost,land\na,2,Per\xfa\nb,1,Chad\n");
    let quorum = "quorum --threshold any --metadata m.csv";
    desk.run(quorum, "(a,b);")
        .refuses(&["m.csv: line 2", "--encoding"]);
    let answer = desk.solve(&format!("{quorum} --encoding windows-1252"), "(a,b);");
    assert_eq!(names(&answer), ["b"]);
}

#[test]
fn xml_is_no_indented_text() {
    for xml in [
        "<?xml version=\"1.0\"?>\n<a>\n  <b/>\n</a>\n",
        "<a>\n  <b>1</b>\n</a>\n",
    ] {
        run("quorum --join-roots", xml).refuses(&["XML", "Newick"]);
    }
}

#[test]
fn a_list_or_an_object_without_an_id_is_no_parent() {
    for [none, one] in [["[]", "[1]"], ["{}", r#"{"value":1}"#]] {
        let rows = format!("[{{\"id\":1,\"manager\":{none}}},\n{{\"id\":2,\"manager\":{one}}}]");
        run("quorum", rows).refuses(&["line 2", "write one id"]);
    }
}

#[test]
fn levels_are_filled_down_only_where_they_run_from_left_to_right() {
    let options = "quorum --level-columns Trust,Holder --threshold all";
    is_quiet(options, "Trust,Holder\nA,ann\n,cy\nB,di\n", "3");
    run(options, "Holder,Trust\nann,A\ncy,\ndi,B\n").refuses(&["line 3", "no pivot table"]);
}
