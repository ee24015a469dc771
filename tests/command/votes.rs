//! `quorum` with the amounts of a table.

use super::{Desk, names, plan, run, value};

const COLLEGE: &str = "id,parent,weight,cost\nall,,,\na,all,7,6\nb,all,5,5\nc,all,5,5\nd,all,1,9\n";

#[test]
fn weights_make_a_knapsack() {
    assert_eq!(plan("quorum", COLLEGE), "b,c");
    assert_eq!(plan("quorum --exclude b", COLLEGE), "a,c");
    assert_eq!(value("quorum --given a", COLLEGE), "5");
    assert_eq!(plan("quorum --block --threshold 2/3", COLLEGE), "a");
}

#[test]
fn decimals_are_exact() {
    let table = "id,parent,weight,cost\nr,,,\na,r,0.1,0.1\nb,r,0.2,0.2\nc,r,0.3,0.31\n";
    assert_eq!(value("quorum --threshold 50%", table), "0.3");
    assert_eq!(value("quorum --threshold >50%", table), "0.41");
    let with_decimal_commas = table.replace(',', ";").replace('.', ",");
    assert_eq!(value("quorum --threshold 50%", with_decimal_commas), "0.3");
}

#[test]
fn the_root_option_beats_a_cell_and_a_cell_the_common_option() {
    let table = "id,parent,threshold\nr,,all\nt,r,\nz,r,\na,t,\nb,t,\nc,t,\n";
    assert_eq!(value("quorum --threshold any", table), "2");
    assert_eq!(value("quorum --threshold all", table), "4");
    assert_eq!(
        value("quorum --threshold all --root-threshold 1", table),
        "1"
    );
    run("quorum", table.replace("all", "0.6")).refuses(&["line 2", "60%"]);
}

#[test]
fn no_plan_names_the_node_and_the_cause() {
    run("quorum --exclude a,b", COLLEGE).says(1, &["all", "2 voters under it are excluded"]);
    run("quorum --threshold 60", COLLEGE).says(1, &["did you mean 60%"]);
}

#[test]
fn names_come_from_a_list_or_a_file() {
    let desk = Desk::new().with("out.txt", "\u{feff}b\r\n\r\n");
    let answer = desk.solve("quorum --exclude @out.txt", COLLEGE);
    assert_eq!(names(&answer), ["a", "c"]);
    run("quorum --given a --exclude a", COLLEGE).refuses(&["both"]);
}

#[test]
fn the_summary_shows_the_climb_and_the_labels() {
    let table = "Employee ID,Name,Reports To\n1,Head,\n2,Left,1\n3,Right,1\n4,Middle,1\n";
    let summary = run("quorum", table);
    summary.says(0, &["Employee ID", "Reports To"]);
    summary.says(0, &["2 (Left)", "1 (Head)", "2 of 3"]);
}

#[test]
fn a_whole_team_without_weights_gets_no_warning() {
    assert_eq!(run("quorum", format!("{COLLEGE}e,d,,1\n")).err, "");
}

#[test]
fn an_unclear_decimal_mark_is_refused_with_its_line_and_its_option() {
    let table = "id;parent;cost\nr;;\na;r;1.234\n";
    run("quorum", table).refuses(&["line 3", "\"1.234\"", "--decimal-mark comma"]);
    assert_eq!(value("quorum --decimal-mark comma", table), "1234");
}
