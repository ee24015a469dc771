//! Inputs of two large parts, whose cost must be their sum. Each would take minutes as their
//! product.

use super::*;

const ROWS: usize = 20_000;

/// A line for each number below the `count`.
fn lines(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(|number| line(number) + "\n").collect()
}

/// Many trees, of which most names are spelled otherwise in the table and in the list.
fn forest() -> Desk {
    let tree = |number: usize| {
        let [a, b, c, d] = [0, 1, 2, 3].map(|tip| 4 * number + tip);
        format!("((t_{a}:1,T-{b}:2)'9:c{number}':1,('t {c}':4,t_{d}:8):1);")
    };
    let row = |row: usize| {
        let land = ["fi", "se", "no"][row % 3];
        let day = 1 + row % 28;
        let cost = if row == ROWS - 1 { "1,5" } else { "2,500" };
        format!("t_{row};{land};{day}/3/202{};{cost};{}", row % 2, row % 5)
    };
    let listed = lines(ROWS, |line| format!("t_{} # a note", 4 * line + 3));
    Desk::new()
        .with("trees.nwk", lines(2000, tree))
        .with(
            "m.csv",
            format!("name;land;date;price;score\n{}", lines(ROWS, row)),
        )
        .with("long.list", listed + "c1321\n")
}

#[test]
fn each_of_many_trees_gets_its_own_part_of_a_long_table_or_list() {
    let desk = forest();
    for question in [
        "prune --metadata m.csv --group-by land --group-max 1 --prefer score",
        "prune --metadata m.csv --group-by month --group-max 1",
        "prune --metadata m.csv --tips 1 --objective typical --weight-column score",
        "prune --metadata m.csv --tips 1 --exclude where:land=SE,date<2021",
        "quorum --metadata m.csv --cost-column price",
        "prune --tips 1 --exclude @long.list --skip-unknown",
        "prune --tips 1 --check long.list",
    ] {
        let all = desk.run(&format!("{question} trees.nwk --format json"), "");
        assert_eq!(all.out.lines().count(), 2000, "{question}: {}", all.err);
        let among: Value = serde_json::from_str(all.out.lines().nth(1321).unwrap()).unwrap();
        let trees = desk.read("trees.nwk");
        let tree = trees.lines().nth(1321).unwrap();
        let alone = desk.run(&format!("{question} --format json"), tree);
        let alone: Value = serde_json::from_str(&alone.out).unwrap();
        for field in ["value", "plan", "reason"] {
            assert_eq!(among[field], alone[field], "{question}");
        }
    }
}

#[test]
fn rows_and_names_that_are_not_looked_up_are_still_counted() {
    let desk = forest();
    let trees = "(t_3:1,t_4:1);(T-7:1,t_11:1,t_12:1)c1321;";
    let skipping = "prune --tips 3 --keep @long.list --skip-unknown";
    desk.run(skipping, trees).says(
        0,
        &[
            "19,998 names are not",
            "\"t_3\", \"t_15\"",
            "and 19,986 more",
        ],
    );
    desk.run("prune --tips 1 --keep @long.list", trees)
        .refuses(&["line 2", "\"t_7\" is not", "and 19,899 more"]);
    desk.run("quorum --metadata m.csv --cost-column price", trees)
        .says(
            0,
            &["19,997 more are for other names", "\"t_7\" for \"T-7\""],
        );
}

#[test]
fn a_link_is_not_tried_against_each_of_a_hosts_rules() {
    let rules = lines(20_000, |rule| format!("/:lang/old{rule}/* /:splat 301"));
    let robots = lines(20_000, |rule| format!("Disallow: /*/old{rule}/b"));
    let links = lines(20_000, |link| format!("<a href='/en/old{link}/a.html'>"));
    let desk = Desk::new()
        .with("site/_redirects", rules)
        .with("site/robots.txt", format!("User-agent: *\n{robots}"))
        .with("site/index.html", links + "<a href='/en/old7/b.html'>")
        .with("site/a.html", "")
        .with("site/b.html", "");
    let answer = desk.run("reach site --indexable --base-url / --format list", "");
    assert_eq!((&*answer.out, &*answer.err), ("b.html\n", ""));
}

#[test]
fn only_one_of_many_ambiguous_names_is_explained() {
    let pairs = lines(60_000, |pair| format!("(t_{pair},t_{pair}),"));
    let tree = format!("({pairs}last);");
    let names = lines(60_000, |pair| format!("t_{pair},1"));
    let desk = Desk::new().with("m.csv", format!("name,cost\n{names}"));
    for options in ["--metadata m.csv", "--given @m.csv"] {
        desk.run(&format!("quorum {options}"), &tree)
            .refuses(&["line 2", "\"t_0#3\", \"t_0#4\""]);
    }
}
