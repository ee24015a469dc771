//! Names that stand for several: `where:` and inner nodes.

use super::*;

const TREE: &str = "(((a:1,b:2)90:1,c:4)Cats:10,(d:1,e:2)'98:f__Canidae; g__Canis':10,f:50);";
const ROWS: &str = "name\tland\tdone\tok\tdate\tshare\n\
    a\tChad\t90\tTRUE\t2020-03-14\t5%\n\
    b\tChad\t100\ttrue\t2020-03\t50%\n\
    c\tKorea, South\t9.5\tFALSE\t2020\t7%\n\
    d\tNA\tNA\tFalse\t2021-01-01\t\n\
    e\t?\t\t\t?\t\n\
    other\tPeru\t1\ttrue\t2019\t1%\n";

/// Runs `prune` with just these `names` as candidates, all of which it then keeps.
fn select_in(rows: &str, names: &str, more: &[&str]) -> Run {
    let desk = Desk::new().with("t.nwk", TREE).with("m.tsv", rows);
    let desk = desk.with("some.txt", "f\nwhere:land=Chad,done>90\n");
    let mut command = rootward("prune t.nwk --tips 9 --format list");
    if !rows.is_empty() {
        command.args(["--metadata", "m.tsv"]);
    }
    desk.launch(command.args(["--candidates", names]).args(more), b"")
}

fn select(names: &str) -> Run {
    select_in(ROWS, names, &[])
}

#[track_caller]
fn tips(run: Run) -> String {
    let list = run.ok();
    let mut tips: Vec<&str> = list.lines().collect();
    tips.sort_unstable();
    tips.concat()
}

#[test]
fn a_condition_compares_texts_numbers_or_dates() {
    for (names, expected) in [
        ("where:land=Chad", "ab"),
        ("where: Land == 'chad' ", "ab"),
        ("where:land!=Chad", "cd"),
        ("where:land=Korea, South,done<10", "c"),
        ("where:done>=90", "ab"),
        ("where:done>90", "b"),
        ("where:done<=90", "ac"),
        ("where:done=90.0", "a"),
        ("where:done!=90", "bc"),
        ("where:ok=true", "ab"),
        ("where:ok!=True", "cd"),
        ("where:share>6%", "bc"),
        ("where:date>=2020-03-01", "abd"),
        ("where:date>=2020-03-02", "ad"),
        ("where:date<=2020-03", "ab"),
        ("where:date<2021", "abc"),
        ("where:date=2020", "abc"),
        ("where:year>2020", "d"),
        ("where:month=2020-03", "ab"),
        ("f,where:land=NA,where:done=100", "bdf"),
        ("where:done=?", "def"),
        ("where:land!=?", "abcd"),
        ("@some.txt", "bf"),
    ] {
        assert_eq!(tips(select(names)), expected, "{names}");
    }
    let flags = "name,ok,land\na,TRUE,New_York\nb,NA,\nc,FALSE,\n";
    assert_eq!(tips(select_in(flags, "where:ok!=false", &[])), "a");
    assert_eq!(tips(select_in(flags, "where:land=new york", &[])), "a");
    let clades = "name,clade\na,2.1\nb,2.10\n";
    assert_eq!(tips(select_in(clades, "where:clade='2.10'", &[])), "b");
    select_in(clades, "where:clade=2.10", &[]).refuses(&["one number or two codes"]);
    let commas = "name;done\na;0,5\nb;1,25\nc;2\n";
    assert_eq!(tips(select_in(commas, "where:done>1.2", &[])), "bc");
}

#[test]
fn a_condition_that_may_be_a_slip_is_refused() {
    select("where:land=Chat").refuses(&["\"Chat\"", "\"Chad\"", "--skip-unknown"]);
    select("where:land!=Chat").refuses(&["\"Chat\""]);
    select("where:lands=Chad").refuses(&["\"lands\" is no column", "\"land\""]);
    select("where:land>5").refuses(&["m.tsv: line 2", "\"Chad\" is no number"]);
    select("where:done>high").refuses(&["\"high\" is no number and no date"]);
    select("where:share>6").refuses(&["percent sign"]);
    for malformed in ["where:land", "where:land=", "where:done=>3", "where:=3"] {
        select(malformed).refuses(&["is no condition"]);
    }
    select_in("", "where:land=Chad", &[]).refuses(&["--metadata"]);
    let slip = ROWS.replace("2021-01-01", "2021-02-30");
    select_in(&slip, "where:date=2020", &[]).refuses(&["line 5", "no date"]);

    select("where:land=Peru").says(1, &["no leaf meets", "no tip is a candidate"]);
    select_in(ROWS, "f,where:land=Chat", &["--skip-unknown"]).says(0, &["no row has \"Chat\""]);
}

#[test]
fn an_inner_node_stands_for_the_tips_under_it() {
    for (names, expected) in [("Cats", "abc"), ("g__Canis,f", "def"), ("90#3", "ab")] {
        assert_eq!(tips(select_in("", names, &[])), expected, "{names}");
    }
    select_in("", "90", &[]).refuses(&["\"90\"", "--skip-unknown"]);
    run(
        "prune --tips 2 --keep X",
        "((a,b)9:1,(c,d)'8:X',(e,f)'7:X');",
    )
    .refuses(&["8:X", "7:X"]);
    assert_eq!(
        plan("prune --tips 1 --keep where:x=1", "('where:x=1':1,b:2);"),
        "where:x=1"
    );
}

#[test]
fn inner_rows_count_only_where_no_tip_has_a_value() {
    let inferred = "name,land\nCats,Chad\na,Chad\nb,Peru\n";
    assert_eq!(tips(select_in(inferred, "where:land=Chad", &[])), "a");
    let by_clade = "name,land\nCats,Chad\n";
    assert_eq!(tips(select_in(by_clade, "where:land=Chad", &[])), "abc");
}

#[test]
fn a_vote_takes_conditions_and_teams() {
    let staff = "id,parent,site\nceo,,Oslo\nred,ceo,Oslo\nblue,ceo,Rome\n\
        a,red,Oslo\nb,red,Rome\nc,blue,Rome\nd,blue,Oslo\n";
    assert_eq!(
        plan(
            "quorum --threshold any --exclude where:site=Oslo,where:id=b",
            staff
        ),
        "c"
    );
    assert_eq!(value("quorum --given red", staff), "2");
    let shared = format!("{staff}a,blue,Oslo\n");
    assert_eq!(
        value("quorum --shared --given where:site=Oslo", &shared),
        "1"
    );
    run("quorum --shared --given red", &shared).refuses(&["red is not a leaf"]);
}
