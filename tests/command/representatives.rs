//! The goals of `prune` that stand for the rest or balance groups, and the files of a pipeline.

use super::*;

/// Three close tips, a pair, and one far off.
const TREE: &str = "((a:1,b:2,c:4)x:10,(d:1,e:2)y:10,f:50,g:0);";
const PLACES: &str = "strain\tcountry\tdate\n\
    a\tChad\t2020-01-05\nb\tChad\t2021-XX-XX\nc\tChad\t2021-03-01\n\
    d\tKorea, South\t2020-07-01\ne\tKorea, South\t2020-07-09\nf\tChad\t2021\ng\tPeru\t2019\n";

fn desk() -> Desk {
    Desk::new().with("t.nwk", TREE).with("m.tsv", PLACES)
}

fn sorted(answer: &Value) -> String {
    let mut tips = names(answer);
    tips.sort_unstable();
    tips.concat()
}

#[test]
fn each_goal_has_its_own_optimum() {
    for (goal, optimum, tips) in [
        ("--radius 5", 4.0, "adfg"),
        ("--radius 14", 2.0, "fg"),
        ("--radius 5 --exclude g --keep b", 4.0, "abdf"),
        ("--tips 2 --objective farthest", 14.0, "fg"),
        ("--tips 1 --objective farthest --candidates a,b", 61.0, "a"),
        ("--tips 3 --objective typical", 22.0, "adf"),
        (
            "--tips 2 --objective typical --candidates a --keep f",
            64.0,
            "af",
        ),
    ] {
        let answer = desk().solve(&format!("prune t.nwk {goal}"), "");
        assert_eq!(answer["value"].as_f64(), Some(optimum), "{goal}");
        assert_eq!(sorted(&answer), tips, "{goal}");
        assert_eq!(answer["warnings"], serde_json::json!([]));
    }
    let curve = run("prune --radius 14 --curve", TREE).ok();
    assert_eq!(curve, "tips,value,bound\n1,50,50\n2,14,14\n");
}

#[test]
fn a_distance_of_just_the_radius_is_within_it() {
    assert_eq!(value("prune --radius 0.3", "(a:0.1,b:0.2);"), "1");
    assert_eq!(value("prune --radius 0.2999999", "(a:0.1,b:0.2);"), "2");
}

#[test]
fn what_cannot_be_done_is_named() {
    run("prune --radius 5 --candidates a", TREE)
        .says(1, &["to 4 tips, such as f; a radius of 61 would do"]);
    run("prune --radius 5 --tips 2 --retain 9%", TREE).refuses(&["--tips does not apply"]);
    run("prune --radius nan", TREE).refuses(&["--radius"]);
    run("prune --objective typical", TREE).refuses(&["--tips"]);
    run("prune --tips 2 --candidates a", TREE).says(0, &["--tips 2 is more than the 1 candidate"]);
    run("prune --retain 50% --candidates x", TREE).says(1, &["no more than about 21.25%"]);
    run("prune --group-max 1", TREE).refuses(&["--group-by"]);
    run("prune --group-by year --group-max 1", TREE).refuses(&["--metadata"]);
    let theirs = desk().with("p", "a\nf\n");
    theirs
        .run("prune t.nwk --radius 5 --check p", "")
        .says(1, &["d is 22 from"]);
    let limited = "prune t.nwk --metadata m.tsv --group-by country";
    let refused = |more: &str| theirs.run(&format!("{limited} {more}"), "");
    refused("--tips 2 --group-max 1 --check p").says(1, &["\"Chad\"", "maximum is 1"]);
    refused("--group-max 1 --keep a,b").says(1, &["\"Chad\"", "--keep"]);
    refused("--group-min 2 --tips 4").says(1, &["Chad=2", "need 5"]);
    refused("--group-max 1 --tips 4").says(1, &["only 3"]);
    refused("--group-max Chat=1").refuses(&["\"Chad\""]);
    refused("--group-max Chad").refuses(&["A=50"]);
}

#[test]
fn groups_are_balanced() {
    for (limits, length, tips) in [
        ("--group-by country --group-max 1", 62.0, "efg"),
        ("--group-by country --group-min 2", 77.0, "cdefg"),
        ("--group-by country --tips 2 --group-min Peru=1", 50.0, "fg"),
        (
            "--group-by year --group-max 1,2019=0 --unrooted",
            62.0,
            "ef",
        ),
        (
            "--group-by country,year --group-max 0,Chad/2020=5",
            11.0,
            "a",
        ),
    ] {
        let answer = desk().solve(&format!("prune t.nwk --metadata m.tsv {limits}"), "");
        assert_eq!(answer["value"].as_f64(), Some(length), "{limits}");
        assert_eq!(sorted(&answer), tips, "{limits}");
    }
}

#[cfg(unix)]
#[test]
fn a_group_may_have_a_comma_in_its_name() {
    let line = "rootward prune t.nwk --metadata m.tsv --group-by country --format list \
                --group-max '0,Korea, South=1'";
    assert_eq!(desk().shell(line).ok(), "e\n");
}

#[test]
fn one_run_writes_the_tree_the_list_and_the_table() {
    let desk = desk();
    let job = "prune t.nwk --metadata m.tsv --group-by month --radius 5 --exclude g";
    let run = desk.run(
        &format!("{job} -o k.nwk -o k.list -o k.tsv -o k.svg -o -"),
        "",
    );
    run.says(
        0,
        &[
            "2 tips have no month",
            "1.833 on average, 5 at most",
            "2020-07",
        ],
    );
    assert_eq!(desk.read("k.nwk"), "[&R] (a:11,d:11,f:50);\n");
    assert_eq!(desk.read("k.list"), "a\nd\nf\n");
    assert_eq!(
        desk.read("k.tsv").replace('\t', "|"),
        "name|kept|representative|distance|group\na|true|a|0|2020-01\nb|false|a|3|\n\
         c|false|a|5|2021-03\nd|true|d|0|2020-07\ne|false|d|3|2020-07\nf|true|f|0|\ng|false|||\n"
    );
    assert!(desk.read("k.svg").contains("mark g0"));
}

#[test]
fn several_outputs_are_all_written_or_none() {
    let desk = desk();
    desk.run("prune t.nwk --tips 1 -o a.list -o none/b.nwk", "")
        .refuses(&["b.nwk"]);
    desk.run("quorum t.nwk -o a.list -o b.nwk", "")
        .refuses(&["Newick"]);
    desk.run("prune t.nwk --tips 1 -o a.list -o ./a.list", "")
        .refuses(&["two outputs"]);
    desk.run("prune t.nwk --tips 1 --metadata m.tsv -o m.tsv", "")
        .refuses(&["an input"]);
    assert!(!desk.path("a.list").exists());
}

#[test]
fn a_clade_keeps_its_name_and_a_split_its_support() {
    let pruned = |tree: &str| run("prune --tips 3 --exclude x,y --format newick", tree);
    let tree = "((((a:1,b:1)90:1,x:1)'80:Felidae':1,y:1)Carnivora:1,c:1);";
    assert_eq!(pruned(tree).ok(), "((a:1,b:1)'90:Felidae':3,c:1);\n");
    let tree = "((((a:1,b:1):1,x:1)80:1,y:1)NODE_7:1,Sao Tome=1:1);";
    assert_eq!(pruned(tree).ok(), "((a:1,b:1):3,'Sao Tome=1':1);\n");
    let annotated = pruned(&"[&R](a[&rate=1]:1,x:1,y:1);".repeat(2));
    assert_eq!(annotated.err.matches("annotations").count(), 1);
    assert_eq!(pruned("[&R](a:1,x:1,y:1);").err, "");
}

#[test]
fn a_vote_and_a_site_have_tables_too() {
    let table = |command: &str, input| run(command, input).ok().replace('\t', "|");
    assert_eq!(
        table("quorum --format table", "id,parent\nr,\n=a,r\nb,r\nc,r\n"),
        "name|parent|needs|gets|fires|in_plan\nr||2|2|true|false\n'=a|r|||true|true\n\
         b|r|||true|true\nc|r|||false|false\n"
    );
    assert_eq!(
        table("reach --format table", "3 1\n2 3 1\n"),
        "name|url|depth|depth_after|inlinks|via|planned|required|broken\n1||0|0|1|||true|\n\
         2||1|1|1|1||true|\n3||2|1|1|2|3|true|\n"
    );
}

#[test]
fn a_check_knows_which_way_is_better_at_any_scale() {
    let tree = "((a:1e-9,b:2e-9):1e-9,(c:4e-9,far:1e6):1e-9);";
    let desk = Desk::new()
        .with("plan", "a\nb\n")
        .with("m.csv", "name,g\na,x\nb,x\nc,x\nfar,y\n");
    for (goal, gap) in [
        ("--exclude far", 4e-9),
        ("--metadata m.csv --group-by g --group-max 2,y=0", 4e-9),
        ("--exclude far --objective typical", 4e-9),
        ("--exclude far --objective farthest", 4e-9),
    ] {
        let check = format!("prune --tips 2 {goal} --check plan --format json");
        assert_eq!(desk.run(&check, tree).json()["gap"], gap, "{goal}");
    }
}
