//! A table beside the input.

use super::*;

const TREE: &str = "[&R](a:1,b:2,c_d:3)top;";

fn with(metadata: &str, arguments: &str, input: &str) -> Run {
    let desk = Desk::new().with("m.csv", metadata);
    desk.run(&format!("{arguments} --metadata m.csv"), input)
}

#[test]
fn its_columns_are_found_and_named_as_the_inputs_are() {
    let table = "who,label,cost,price\na,Al,5,1\nb,Bo,1,1\nc d,Cy,2,7\nother,,1,1\n";
    let answer = with(table, "quorum --format json", TREE).json();
    assert_eq!(answer["value"], 3);
    assert_eq!(answer["label"], serde_json::json!(["Bo", "Cy"]));
    with(table, "quorum", TREE).says(0, &["3 rows", "1 more is for another name"]);
    let own = "id,parent,cost\nr,,\na,r,9\nb,r,9\n";
    assert_eq!(
        with(table, "quorum --cost-column price --format answer", own).ok(),
        "2\n"
    );
    with(table, "quorum", own).refuses(&["m.csv", "--cost-column cost"]);
    with(table, "quorum --cost-column 3", own).says(0, &["cost of 18"]);
    with(table, "quorum --cost-column fee", TREE).refuses(&["m.csv", "\"price\""]);
}

#[test]
fn a_sequences_length_is_no_branchs() {
    let table = "accession;strain;length\nX1;a;29000\nX2;b;100\nX3;c_d;100\n";
    with(table, "prune --tips 1", TREE).refuses(&["--metadata", "--length-column"]);
    let quiet = with(
        table,
        "prune --tips 1 --group-by accession --format list",
        TREE,
    );
    assert_eq!((quiet.out.as_str(), quiet.err.as_str()), ("c_d\n", ""));
    let named = with(
        table,
        "prune --tips 1 --format list --length-column length",
        TREE,
    );
    assert_eq!(named.ok(), "a\n");
}

#[test]
fn its_faults_are_named_by_its_own_lines() {
    with("Report\nid,cost\na,1\nb,x\n", "quorum", TREE).refuses(&["m.csv: line 4"]);
    with("id,cost\na,1\na,2\n", "quorum", TREE).refuses(&["m.csv: line 3", "line 2"]);
    with("id,cost\na,1\n", "quorum", TREE).refuses(&["m.csv", "b has no cost"]);
    let keyed = "n,key,cost\n1,a,1\n2,b,1\n3,c_d,1\n";
    with(keyed, "quorum", TREE).refuses(&["--metadata-id"]);
    assert_eq!(with(keyed, "quorum --metadata-id key", TREE).err, "");
    with("id,cost\n", "quorum", TREE).refuses(&["m.csv", "no rows"]);
    with("a,1\nb,2\n", "quorum", TREE).refuses(&["add a header"]);
    with("id,price\na,1\n", "quorum", TREE).refuses(&["\"price\"", "--cost-column"]);
    run("quorum --metadata-id key", TREE).refuses(&["--metadata"]);
}

#[test]
fn an_inputs_own_columns_make_groups() {
    let tip = |name, div, year| {
        format!(r#"{{"name":"{name}","node_attrs":{{"div":{div},"num_date":{{"value":{year}}}}}}}"#)
    };
    let tips = [
        tip("a", 3, 2020.1),
        tip("b", 2, 2020.9),
        tip("c", 1, 2021.5),
    ]
    .join(",");
    let auspice = format!(
        r#"{{"version":"v2","meta":{{}},"tree":{{"name":"r","node_attrs":{{"div":0}},"children":[{tips}]}}}}"#
    );
    assert_eq!(plan("prune --group-by year --group-max 1", auspice), "a,c");
}

#[test]
fn a_page_with_no_row_weighs_0_and_one_with_no_number_is_refused() {
    let reach = "reach --clicks 1 --links 0 --weight-column visits --format answer";
    let chain = "/,/a\n/a,/b\n/b,/c\n";
    assert_eq!(with("visits,Top\n7,/b\n", reach, chain).ok(), "7\n");
    for gap in ["", "NaN"] {
        with(&format!("page,visits\n/b,7\n/c,{gap}\n"), reach, chain).refuses(&["m.csv: line 3"]);
    }
}
