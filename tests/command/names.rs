//! Names that match no other exactly.

use super::*;

#[test]
fn a_parent_may_be_spelled_otherwise() {
    for table in [
        "id,manager\nDoe Jo,\na,\"DOE, JO\"\nb,doe_jo\n",
        "id,manager\nE1,\na,Jo Doe (E1)\nb,Jo Doe (e1)\n",
        r#"[{"id":"E1"},{"id":"a","manager":{"id":"e1"}},{"id":"b","manager":{"name":"Jo","id":"e1"}}]"#,
    ] {
        assert_eq!(plan("quorum", table), "a,b", "{table}");
        let run = run("quorum", table);
        run.says(0, &["2 parents spelled otherwise"]);
        assert_eq!(run.err, "");
    }
}

#[test]
fn a_name_that_is_like_two_is_refused() {
    let table = "id,parent\nr,\nJo,r\njo,r\n";
    run("quorum", format!("{table}x,JO\n")).refuses(&["line 5", "\"Jo\" or \"jo\""]);
    run("quorum --given JO", table).refuses(&["\"Jo\", \"jo\""]);
    assert_eq!(plan("quorum --threshold any --given jo", table), "jo");
    let desk = Desk::new().with("m.csv", "id,cost\nJO,1\n");
    desk.run("quorum --metadata m.csv", table)
        .refuses(&["m.csv: line 2", "several"]);
}

#[test]
fn lists_plans_metadata_and_taxa_match_alike() {
    let tree = "[&R](K1_cow:1,K2_cow:2,K3_bat:4);";
    let desk = Desk::new()
        .with("list", "k1|cow\n")
        .with("m.csv", "strain,host\nK1|cow,cow\nK2|cow,cow\nK3|bat,bat\n");
    let said = ["1 name spelled otherwise", "\"k1|cow\" for \"K1_cow\""];
    desk.run("prune --tips 1 --keep @list", tree).says(0, &said);
    desk.run("prune --tips 1 --check list", tree).says(0, &said);
    desk.run("prune --metadata m.csv --group-by host --group-max 1", tree)
        .says(0, &["length of 6", "3 rows spelled otherwise"]);
    assert_eq!(
        plan("prune --tips 2 --keep K1,cow --keep k2-COW", tree),
        "K2_cow,K1_cow"
    );

    let nexus =
        "#NEXUS begin taxa; taxlabels Homo Pan; end; begin trees; tree t=(homo:2,PAN:1); end;";
    assert_eq!(plan("prune --tips 2", nexus), "Homo,Pan");
    run("prune --tips 2", nexus).says(0, &["2 tips spelled otherwise"]);
}

#[test]
fn a_row_under_a_nodes_own_name_leaves_none_for_a_like_one() {
    let desk = Desk::new().with("m.csv", "id,cost\nA-1,5\nA_1,3\n");
    assert_eq!(desk.solve("quorum --metadata m.csv", "(A_1);")["value"], 3);
}

#[test]
fn a_page_keeps_its_case() {
    let desk = Desk::new().with("list", "/A\n");
    desk.run("reach --require list", "/,/a\n")
        .refuses(&["\"/A\""]);
}
