//! `quorum --group-by`, which makes one leaf of several.

use super::*;

const STAKES: &str = "validator,operator,land,stake,cost\na,Oak,fi,20,1\nb,Elm,fi,30,9\n\
    c,Oak,se,15,2\nd,n/a,se,10,4\ne,,se,12,4\nf,Ash,no,13,4\n";
const BY_OPERATOR: &str = "quorum --group-by operator";

#[test]
fn weights_and_costs_add_and_a_leaf_without_a_value_stays() {
    let third = format!("{BY_OPERATOR} --threshold >1/3");
    assert_eq!(plan(&third, STAKES), "Oak");
    assert_eq!(value(&third, STAKES), "3");
    assert_eq!(value(&format!("{third} --cost-column none"), STAKES), "1");
    assert_eq!(
        plan(&format!("{BY_OPERATOR} --threshold all"), STAKES),
        "Oak,Elm,d,e,Ash"
    );
    run(BY_OPERATOR, STAKES).says(0, &["4 holders into 3 groups", "2 holders without a value"]);
    assert_eq!(
        plan("quorum --group-by operator,land --threshold 35", STAKES),
        "Oak/fi,Oak/se"
    );
    // Without weights a group counts its members, and an empty column has no costs to add.
    let heads = "id,parent,party,cost\nr,,,\na,r,x,\nb,r,x,\nc,r,y,\n";
    assert_eq!(plan("quorum --group-by party", heads), "x");
    assert_eq!(value("quorum --group-by party", heads), "1");
}

#[test]
fn a_grouped_list_is_answered_as_the_list_of_its_sums_is() {
    let sums = "operator,stake,cost\nOak,35,3\nElm,30,9\nd,10,4\ne,12,4\nAsh,13,4\n";
    let desk = Desk::new().with("plan", "Oak\nElm\n");
    for options in [
        "--format json",
        "--format table",
        "--format csv --block",
        "--format list --given Elm",
        "--format csv --exclude Oak",
        "--format json --check plan",
        "--format svg",
        "--curve",
    ] {
        let grouped = desk.run(&format!("{BY_OPERATOR} {options}"), STAKES).ok();
        assert_eq!(
            grouped,
            desk.run(&format!("quorum {options}"), sums).ok(),
            "{options}"
        );
    }
    run(&format!("{BY_OPERATOR} --format html"), STAKES).says(0, &["Oak", "3 groups"]);
}

#[test]
fn groups_come_from_metadata_too_and_stay_within_their_teams() {
    let desk = Desk::new().with("owners.csv", "name,owner\na,x\nb,x\nc,y\nd,x\ne,z\n");
    let question = "quorum --metadata owners.csv --group-by owner";
    let tree = "((a,b,c)L,(d,e)R);";
    assert_eq!(names(&desk.solve(question, tree)), ["x#3", "x#7", "z"]);
    desk.run(question, tree)
        .says(0, &["\"x\" is in several teams"]);

    let desk = Desk::new().with("owners.csv", "name,owner\n1,x\n2,x\n");
    assert_eq!(names(&desk.solve(question, "3 50\n0 0 0\n0 0\n")), ["x"]);
}

#[test]
fn the_rows_of_one_holder_add_up_unless_one_may_be_a_copy() {
    let grants = "Holder,Family,Shares\nIda,Berg,20\nJon,Dahl,35\nIda,Berg,20\n";
    assert_eq!(plan("quorum --group-by Holder", grants), "Ida");
    let pasted = "Holder,Shares\nIda B,20\nJon,35\nIda\u{a0}B,20\n";
    run("quorum", pasted).refuses(&["--group-by Holder"]);
    assert_eq!(plan("quorum --group-by Holder", pasted), "Ida B");
    run("quorum --group-by Family", grants).refuses(&["\"Ida\"", "--id-column Family"]);
    assert_eq!(
        plan("quorum --group-by Family --id-column Family", grants),
        "Berg"
    );
    assert_eq!(
        plan("quorum --group-by Family", grants.replacen("20", "21", 1)),
        "Berg"
    );
}

#[test]
fn names_and_conditions_mean_whole_groups() {
    let given = |names: &str| format!("{BY_OPERATOR} --threshold any --given {names}");
    assert_eq!(plan(&given("where:operator=Elm"), STAKES), "Elm");
    run(&given("a"), STAKES).refuses(&["\"a\"", "grouped by operator"]);
    run(&given("where:land=se"), STAKES).refuses(&["line 4", "\"Oak\" differ in \"land\""]);
    let alike = STAKES.replace("Oak,se", "Oak,fi");
    assert_eq!(plan(&given("where:land=fi"), alike), "Oak,Elm");
}

#[test]
fn groups_are_refused_where_they_have_no_meaning() {
    let shared = "id,parent,party\nr,,\nA,r,\nB,r,\np,A,x\np,B,x\n";
    for (options, input, why) in [
        ("operator --likeliest", STAKES, "likeliest"),
        ("owner", STAKES, "no column"),
        ("party --shared", shared, "several parents"),
        (
            "party",
            "id,parent,party\nr,,x\na,r,\n",
            "no leaf has a value",
        ),
        (
            "party",
            include_str!("../../examples/cooling.xml"),
            "fault tree",
        ),
    ] {
        run(&format!("quorum --group-by {options}"), input).refuses(&["--group-by", why]);
    }
}

/// The Nakamoto coefficient: 1 if the two `spellings` are one owner, and else 2.
fn coefficient([one, other]: [&str; 2]) -> Run {
    let rows = format!("a,\"{one}\",20\nb,\"{other}\",20\nc,Elm,30\nd,Ash,30\n");
    let question = format!("{BY_OPERATOR} --threshold >1/3 --format answer");
    run(&question, format!("validator,operator,stake\n{rows}"))
}

#[test]
fn two_spellings_are_one_owner_or_two_or_are_refused() {
    let address = "7xKXtg2CW87d97TXJSDpbD5jBkheTqA83TZRuJosgAsU";
    for one in [
        ["Kiln", "kiln"],
        ["OAK LABS", "Oak_labs"],
        ["0xAb5801a7D398", "0xab5801a7d398"],
    ] {
        assert_eq!(coefficient(one).ok(), "1\n", "{one:?}");
    }
    for two in [
        [address, &address.replace('x', "X")],
        ["A+", "A-"],
        ["AA", "AA-"],
        ["10.1.11.2", "10.11.1.2"],
        ["Other", "other"],
    ] {
        assert_eq!(coefficient(two).ok(), "2\n", "{two:?}");
    }
    for unclear in [
        ["Kiln, Inc.", "Kiln Inc"],
        ["stake.fish", "stakefish"],
        ["aB3x", "Ab3X"],
        [address, &address.to_lowercase()],
    ] {
        coefficient(unclear).refuses(&["line 3", unclear[0], unclear[1], "spell them alike"]);
    }
}

#[test]
fn spellings_that_are_merged_are_shown_and_those_of_two_teams_do_not_matter() {
    let stakes = STAKES.replace("c,Oak", "c,OAK");
    run(BY_OPERATOR, &stakes).says(0, &["3 groups", "\"OAK\" for \"Oak\""]);
    run(
        &format!("{BY_OPERATOR} --given where:operator=OAK"),
        &stakes,
    )
    .refuses(&["name the groups"]);
    let teams = "id,parent,party\nr,,\nL,r,\nR,r,\na,L,x.y\nb,R,xy\n";
    assert_eq!(plan("quorum --group-by party", teams), "x.y,xy");
}
