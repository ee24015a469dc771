//! What `prune` says of focal tips, balance, preference and weights. Their values are held to an
//! oracle in `tests/solvers/study.rs`.

use super::*;

const TREE: &str = "((a:1,b:2,c:4):10,(d:1,e:2):10,f:50,g:0);";
const ROWS: &str = "name,land,good,cases\n\
    a,Chad,true,1\nb,Chad,true,0\nc,Chad,false,2.5\nd,Peru,,9\ne,Peru,false,1\nf,Chad,false,0\n\
    g,Fiji,true,1\n";

fn ask_of(rows: &str, options: &str) -> Run {
    let desk = Desk::new().with("t.nwk", TREE).with("m.csv", rows);
    desk.run(&format!("prune t.nwk --metadata m.csv {options}"), "")
}

fn ask(options: &str) -> Run {
    ask_of(ROWS, options)
}

#[test]
fn the_summary_says_what_each_step_did() {
    ask("--tips 3 --near d --neighbours 0 --exclude g --group-by land --balance").says(
        0,
        &[
            "1 focal tip, and 0 more among the 0 nearest to each",
            "1 group by --exclude: \"Fiji\"",
            "1 or 2 tips from each group",
        ],
    );
    let best = "--group-by land --group-max 1 --prefer good";
    ask(best).says(0, &["4 tips, each among the best of its group by \"good\""]);
    assert_eq!(ask(&format!("{best} --format list")).ok(), "b\ne\ng\n");
    ask("--tips 2 --group-by land --candidates a,d").says(0, &["1 group without a candidate"]);
    ask("--radius 5 --tips 1 --weight-column cases").says(
        0,
        &[
            "a weight of 10 within 5",
            "68.9% of 14.5",
            "\"cases\", 14.5 in all",
        ],
    );
}

#[test]
fn an_even_share_of_one_prefers_only_the_best() {
    let rows = "name,land,score\na,x,9\nc,x,5\nd,y,9\ne,y,5\n";
    let even = "--exclude where:land=? --tips 2 --group-by land --balance --prefer score";
    assert_eq!(
        ask_of(rows, &format!("{even} --format list")).ok(),
        "a\nd\n"
    );
}

#[test]
fn two_spellings_of_a_word_are_one_group_and_meet_one_condition() {
    let rows = ROWS.replace("a,Chad", "a,chad");
    for options in [
        "--group-by land --group-max 1",
        "--group-by land,good --group-max 1",
        "--group-by land --group-max 1,Chad=2",
        "--tips 2 --exclude where:land=Chad",
    ] {
        let options = format!("{options} --format list");
        assert_eq!(ask_of(&rows, &options).ok(), ask(&options).ok());
    }
    ask_of(&rows, "--tips 4 --group-by land").says(0, &["\"Chad\" for \"chad\""]);
    ask_of(&rows, "--group-by land --group-max Chad=1,chad=2").refuses(&["are one group"]);
}

#[test]
fn spellings_that_may_be_one_group_are_refused_where_they_could_change_the_plan() {
    let rows = |one: &str, other: &str| ROWS.replace("Peru", one).replace("Fiji", other);
    let one_each = "--group-by land --group-max 1 --format answer";
    for [one, other] in [["BA.1", "BA1"], ["20A", "20a"], ["Aa", "aa"]] {
        let rows = rows(one, other);
        ask_of(&rows, one_each).refuses(&["line 8", one, other, "spell them alike"]);
        ask_of(&rows, &format!("{one_each} --exclude g")).ok();
        ask_of(&rows, "--group-by land --tips 2").ok();
    }
    for [one, other] in [["BA.1.1", "BA.11"], ["None", "?"]] {
        assert_eq!(ask_of(&rows(one, other), one_each).ok(), ask(one_each).ok());
    }
    ask_of(
        &rows("NA", "Na"),
        "--tips 4 --group-by land --keep where:land=NA",
    )
    .says(
        0,
        &[
            "\"NA\" is taken to name a group",
            "\"Na\" is taken to differ from \"NA\"",
        ],
    );
}

#[test]
fn a_tip_is_represented_within_its_group() {
    let table = ask("--objective typical --group-by land --group-max 1 --format table").ok();
    assert!(table.contains("f\tfalse\ta\t61\tChad\n"), "{table}");
}

#[test]
fn a_question_without_a_plan_says_why() {
    ask("--radius 5 --retain 80% --candidates a --group-by land")
        .says(1, &["near enough to 4 tips", "a radius of 23 would do"]);
    ask("--radius 5 --group-by land --group-max 1")
        .says(1, &["\"Chad\" needs 2 tips for this radius"]);
    ask("--objective typical --group-by land --group-max 1,Peru=0")
        .says(1, &["\"Peru\"", "--exclude"]);
    ask("--objective typical --tips 2 --group-by land --balance").says(1, &["groups need 3"]);
    ask("--tips 2 --near a --neighbours 2 --group-by land")
        .says(1, &["1 focal tip and 2 neighbours"]);
    ask("--near a --neighbours 1 --group-by land --group-max 1").says(1, &["2 tips for --near"]);
}

#[test]
fn a_bad_weight_or_score_is_refused_with_its_line() {
    let typical = "--tips 2 --objective typical --weight-column cases";
    for (cell, why) in [
        ("", "no weight in \"cases\": \"d\""),
        ("-1", "is no weight"),
        ("many", "is no weight"),
    ] {
        let rows = ROWS.replace(",9\n", &format!(",{cell}\n"));
        ask_of(&rows, typical).refuses(&["m.csv: line 5", why]);
        ask_of(&rows, &format!("{typical} --exclude d")).ok();
    }
    ask("--tips 2 --group-by land --prefer land").refuses(&["line 2", "\"Chad\" is no score"]);
    ask("--tips 2 --prefer good").refuses(&["--group-by"]);
    ask("--group-by land --balance").refuses(&["--tips"]);
}

#[test]
fn a_column_titled_weight_is_not_taken_unasked() {
    let rows = ROWS.replace("cases", "weight");
    let typical = "--tips 1 --objective typical --format list";
    ask_of(&rows, typical).says(
        0,
        &["no column of --metadata is used, so each tip counts 1"],
    );
    assert_eq!(ask_of(&rows, typical).ok(), "g\n");
    assert_eq!(
        ask_of(&rows, &format!("{typical} --weight-column weight")).ok(),
        "d\n"
    );
}
