//! The gate, its baselines, and broken links.

use super::advice::site;
use super::*;
use serde_json::json;

/// A site on which `c.html` is too deep, `lost.html` is unreachable and one link is broken.
fn faulty() -> Desk {
    site(&[
        "index.html:a.html",
        "a.html:b.html gone%20away.html",
        "b.html:c.html",
        "c.html:",
        "lost.html:",
        "draft.html:|<meta name=robots content=noindex>",
    ])
}

/// The faults that fail a gate, as `kind page`.
#[track_caller]
fn faults(desk: &Desk, options: &str) -> Vec<String> {
    let run = desk.run(&format!("reach s --clicks 2 --format json {options}"), "");
    let answer: Value = serde_json::from_str(&run.out).unwrap_or_else(|_| panic!("{run:?}"));
    let faults = answer["gate"]["faults"].as_array().unwrap();
    assert_eq!(run.status, i32::from(!faults.is_empty()));
    assert_eq!(answer["gate"]["passed"], faults.is_empty());
    assert_eq!(run.err.contains("gate fails"), !faults.is_empty());
    let in_words = |fault: &Value| format!("{} {}", fault["fault"], fault["page"]).replace('"', "");
    faults.iter().map(in_words).collect()
}

#[test]
fn a_gate_fails_on_the_faults_that_it_names_and_mends_only_those() {
    let desk = faulty();
    assert_eq!(
        faults(&desk, "--fail-on unreachable"),
        ["unreachable lost.html"]
    );
    assert_eq!(
        faults(&desk, "--fail-on deep"),
        ["unreachable lost.html", "deep c.html"]
    );
    assert_eq!(faults(&desk, "--fail-on broken"), ["broken a.html"]);
    assert_eq!(
        faults(&desk, "--fail-on broken --fail-on unreachable,deep").len(),
        3
    );
    assert!(
        faults(
            &desk,
            "--fail-on unreachable,broken --ignore gone* --ignore lost*"
        )
        .is_empty()
    );
    desk.run("reach s --clicks 2 --fail-on unreachable,broken", "").says(
        1,
        &[
            "The gate fails: it checked 5 pages and found 1 unreachable page and 1 broken link.",
            "1 new link puts that page",
            "link lost.html from a.html",
            "correct or remove the link to gone away.html",
        ],
    );
    desk.run("reach s --fail-on orphans", "")
        .refuses(&["\"orphans\"", "unreachable"]);
}

#[test]
fn a_gate_lists_every_fault() {
    let rows: String = (0..150).map(|page| format!("/lost-{page}-x,\n")).collect();
    let run = run(
        "reach --fail-on unreachable",
        format!("from,to\n/,/a\n{rows}"),
    );
    assert_eq!(run.out.matches("\n  unreachable ").count(), 150);
}

#[test]
fn a_gate_that_would_check_nothing_never_passes() {
    let gate = |pages: &[&str], faults| site(pages).run(&format!("reach s --fail-on {faults}"), "");
    gate(&["index.html:"], "unreachable").refuses(&["check nothing", "only page"]);
    gate(&["index.html:", "a.html:"], "broken").refuses(&["check nothing"]);
    gate(&["index.html:a.html", "a.html:"], "deep --ignore *").refuses(&["check nothing"]);
    gate(
        &["index.html:", "a.html:|<link rel=canonical href=/>"],
        "deep,broken",
    )
    .refuses(&["1 non-canonical page", "--all-pages"]);
    Desk::new()
        .with("none", "")
        .run("reach --ignore /a --check none", "/,/a\n")
        .refuses(&["check nothing"]);
    run("reach --fail-on broken", "/,/a\n").refuses(&["no status"]);
    run("reach --fail-on broken", "from,to,status\n/,/a,200\n").says(0, &["passes", "2 pages"]);
}

#[test]
fn broken_links_have_their_source_and_target_in_json_and_the_table() {
    let desk = faulty();
    let answer = desk.run("reach s --format json", "").json();
    assert_eq!(
        answer["broken"],
        json!([{"source": "a.html", "target": "gone away.html"}])
    );
    desk.run("reach s --format table", "")
        .says(0, &["\ttrue\tgone%20away.html\n"]);
    assert!(run("reach --format json", "/,/a\n").json()["broken"].is_null());
    let crawl = "from,to,Status Code,Status\n/,/a,404,Not Found\n/,/b,0,Blocked by robots.txt\n";
    assert_eq!(
        run("reach --format json", crawl).json()["broken"],
        json!([{"source": "/", "target": "/a"}])
    );
}

#[test]
fn a_column_of_zeros_is_of_statuses_unless_it_may_be_a_flag() {
    let broken = |title: &str| {
        let crawl = format!("from,to,{title}\n/,/a,0\n");
        run("reach --format json", crawl).json()["broken"].clone()
    };
    assert_eq!(
        broken("Status Code"),
        json!([{"source": "/", "target": "/a"}])
    );
    assert!(broken("Status").is_null());
}

#[test]
fn a_baseline_has_a_fault_a_line_in_order() {
    let desk = faulty();
    desk.run("reach s --clicks 2 --save-baseline all", "")
        .says(0, &["2 new links"]);
    let saved = desk.read("all");
    let (title, faults) = saved.split_once('\n').unwrap();
    assert!(title.starts_with("# rootward baseline, version 1"));
    assert_eq!(
        faults,
        "broken\ta.html\tgone away.html\ndeep\tc.html\nunreachable\tlost.html\n"
    );
    desk.run("reach s --fail-on unreachable --save-baseline few", "")
        .says(1, &[]);
    assert_eq!(
        desk.read("few"),
        format!("{title}\nunreachable\tlost.html\n")
    );
    for file in ["all --baseline all", "s/a.html"] {
        desk.run(&format!("reach s --save-baseline {file}"), "")
            .refuses(&["an input"]);
    }
}

/// Each way to save a baseline of the faulty site, as the file `b`.
fn with_baselines() -> [Desk; 3] {
    let saved = |options: &str| {
        let desk = faulty();
        desk.run(&format!("reach s --clicks 2 {options}"), "").ok();
        desk
    };
    let edited = "\u{feff}deep c.html\r\n\r\n# mine\r\n\
                  broken  a.html  gone away.html\r\nunreachable\tlost.html\t";
    [
        saved("--save-baseline b"),
        saved("--format table -o b"),
        faulty().with("b", edited),
    ]
}

const GATE: &str = "--fail-on deep,broken --baseline b";

#[test]
fn a_baseline_excuses_a_page_only_for_the_fault_that_it_had() {
    for desk in with_baselines() {
        assert!(faults(&desk, GATE).is_empty());
        let desk = desk.with("s/c.html", "<a href=lost.html>");
        assert!(faults(&desk, GATE).is_empty());
        let desk = desk
            .with("s/c.html", "")
            .with("s/b.html", "<a href='gone away.html'>")
            .with("s/draft.html", "");
        assert_eq!(
            faults(&desk, GATE),
            [
                "unreachable c.html",
                "unreachable draft.html",
                "broken b.html"
            ]
        );
    }
}

#[test]
fn a_redirect_carries_an_excuse_along() {
    for (file, content) in [
        (
            "s/lost.html",
            "<meta http-equiv=refresh content='0;new/lost.html'>",
        ),
        ("s/_redirects", "/lost /mid\n/mid /new/lost#top 301!"),
        ("s/_redirects", "/* /new/:splat"),
    ] {
        for desk in with_baselines() {
            fs::remove_file(desk.path("s/lost.html")).unwrap();
            let desk = desk.with("s/new/lost.html", "");
            assert_eq!(faults(&desk, GATE), ["unreachable new/lost.html"]);
            let desk = desk.with(file, content);
            assert!(
                faults(&desk, "--fail-on deep --baseline b").is_empty(),
                "{content}"
            );
        }
    }
}

#[test]
fn a_broken_link_stays_excused_as_it_moves_along_a_listing() {
    let desk = site(&[
        "index.html:page/2/",
        "page/2/index.html:page/3/ gone",
        "page/3/index.html:",
    ]);
    desk.run("reach s --save-baseline b", "").ok();
    let desk = desk.with("s/page/3/index.html", "<a href=/gone>");
    assert!(faults(&desk, "--fail-on broken --baseline b").is_empty());
}

#[test]
fn a_table_without_the_column_required_shows_by_its_plan_what_was() {
    let table = "name\turl\tdepth\tdepth_after\tinlinks\tvia\tplanned\n\
                 c.html\t\t3\t1\t1\tb.html\tc.html\nlost.html\t\t\t\t0\t\t\n";
    let desk = faulty().with("b", table);
    assert_eq!(
        faults(&desk, "--fail-on deep --baseline b"),
        ["unreachable lost.html"]
    );
}

#[test]
fn a_damaged_baseline_is_refused_and_an_empty_one_excuses_nothing() {
    let desk = faulty().with("b", "deep\tc.html\n<<<<<<< HEAD\n");
    desk.run("reach s --baseline b", "")
        .refuses(&["line 2", "no fault"]);
    assert_eq!(faults(&desk.with("b", ""), GATE).len(), 3);
}

#[test]
fn a_baseline_spares_a_checked_plan_the_pages_that_it_excuses() {
    let desk = site(&["index.html:a.html", "a.html:", "old.html:", "older.html:"]).with("none", "");
    desk.run("reach s -o base.tsv", "").ok();
    let gate = "reach s --baseline base.tsv --check none --format json";
    assert_eq!(desk.run(gate, "").err, "");
    let desk = desk.with("turned.csv", "depth,name\n,old.html\n,older.html\n");
    assert_eq!(
        desk.run(&gate.replace("base.tsv", "turned.csv"), "").err,
        ""
    );
    fs::remove_file(desk.path("s/older.html")).unwrap();
    desk.run(gate, "")
        .says(0, &["could be tightened", "older.html"]);
    let desk = desk
        .with("s/new.html", "<html>")
        .with("s/newer.html", "<html>");
    desk.run(gate, "")
        .says(1, &[r#""too_deep":["new.html","newer.html"]"#]);
    desk.run("reach s --baseline base.tsv -o base.tsv", "")
        .refuses(&["an input"]);
    desk.with("x.csv", "name,a\nb,c")
        .run("reach s --baseline x.csv", "")
        .refuses(&["depth"]);
}
