//! Which page links where, budgets, pages that search engines leave out, and the gate.

use super::*;

/// A page for each `name:target target`, with any further markup after a `|`.
fn site(pages: &[&str]) -> Desk {
    let mut desk = Desk::new();
    for page in pages {
        let (name, rest) = page.split_once(':').unwrap();
        let (targets, markup) = rest.split_once('|').unwrap_or((rest, ""));
        let link = |target| format!("<a href='/{target}'>x</a>");
        let links: String = targets.split_whitespace().map(link).collect();
        desk = desk.with(&format!("s/{name}"), format!("<html>{markup}{links}"));
    }
    desk
}

fn pairs(answer: &Value) -> Vec<String> {
    let sources = answer["source"].as_array().unwrap().iter();
    let pair = |(source, target): (&Value, &str)| format!("{},{target}", source.as_str().unwrap());
    sources.zip(names(answer)).map(pair).collect()
}

#[test]
fn a_link_goes_on_the_most_related_page_that_is_shallow_enough() {
    let desk = site(&[
        "index.html:blog/ docs/ docs/a.html x.html y.html",
        "blog/index.html:",
        "docs/index.html:",
        "docs/a.html:",
        "x.html:",
        "y.html:docs/a.html",
        "docs/lost.html:",
        "like-y.html:docs/a.html",
        "lost1.html:",
        "lost2.html:",
    ]);
    let answer = desk.solve("reach s --clicks 2", "");
    let mut pairs = pairs(&answer);
    pairs.sort();
    assert_eq!(
        pairs[..2],
        [
            "blog/index.html,lost2.html",
            "docs/index.html,docs/lost.html"
        ]
    );
    assert_eq!(pairs[2..], ["x.html,lost1.html", "y.html,like-y.html"]);
    let summary = desk.run(
        "reach s --clicks 2 --base-url https://a.org/ --ignore docs/index.html",
        "",
    );
    summary.says(
        0,
        &[
            "none need be on home",
            "link https://a.org/docs/lost.html from https://a.org/docs/a.html",
        ],
    );
}

#[test]
fn the_advised_pairs_hold_together_on_random_sites() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..25 {
        let pages = rng.usize(2..40);
        let mut links = "source,target\n/p0,/p1\n".to_owned();
        for _ in 0..rng.usize(..2 * pages) {
            links += &format!("/p{},/p{}\n", rng.usize(..pages), rng.usize(..pages));
        }
        let question = format!("reach --home /p0 --clicks {} --ignore /p1?", rng.u8(1..5));
        let advised = pairs(&run(&format!("{question} --format json"), &links).json());
        let is_ignored = |pair: &String| {
            pair.split(',')
                .any(|page| page.len() == 4 && page.starts_with("/p1"))
        };
        assert!(!advised.iter().any(is_ignored), "{advised:?}");
        let added = advised.join("\n");
        assert_eq!(value(&question, format!("{links}{added}")), "0", "{links}");
        let desk = Desk::new().with("p.csv", format!("source,target\n{added}"));
        desk.run(&format!("{question} --check p.csv"), &links)
            .says(0, &["It is optimal"]);
    }
}

#[test]
fn of_equal_plans_one_with_fewer_links_on_home_is_taken() {
    // A link to c or to e serves d and e, but only from home if it is to c.
    let links = "source,target\nh,a\na,b\nb,c\nc,d\nd,e\nh,b\nd,c\n";
    let answer = run("reach --home h --clicks 3 --format json", links).json();
    assert_eq!(answer["source_depth"], serde_json::json!([2]));
    let chain = "source,target\nh,a\nb,c\nc,d\n";
    run("reach --home h", chain).says(0, &["1 must be on home", "link b from h"]);
}

#[test]
fn pairs_are_judged_where_they_are_put() {
    let links = "source,target\nh,a\na,b\nc,d\n";
    let check = |plan: &str| {
        Desk::new()
            .with("p", plan)
            .run("reach --home h --check p", links)
    };
    check("source,target\na,c\n").says(0, &["valid"]);
    check("target\tsource\nc\tb\n").says(1, &["d is too deep: 4 clicks"]);
    check("source,target\nnone,c\n").says(1, &["line 2", "none"]);
    check("source,target\n,c\na,d\n").says(1, &["line 2"]);
    check("").says(1, &["Too deep: 2 pages", "c ", "d "]);
}

#[test]
fn a_budget_leaves_the_least_weight() {
    // Greedy takes m, and then leaves two pages.
    let links = "source,target\nh,h\nl,1\nl,2\nl,3\nr,4\nr,5\nr,6\nm,2\nm,3\nm,4\nm,5\n";
    let question = "reach --home h --clicks 2 --links 2";
    assert_eq!(plan(question, links), "l,r");
    let curve = run(&format!("{question} --curve"), links).ok();
    assert_eq!(curve, "links,value,bound\n0,9,9\n1,4,4\n2,1,1\n");

    let desk = site(&["index.html:", "a/index.html:", "b.html:", "c.html:"]).with(
        "v.csv",
        "# Export\nTop pages,Clicks\nhttps://a.org/a/,\"1,500.5\"\nhttps://a.org/a/#x,600\n/b,2000\n/gone,9\n",
    );
    let answer = desk.solve(
        "reach s --links 1 --metadata v.csv --weight-column Clicks",
        "",
    );
    assert_eq!(
        (names(&answer), answer["value"].as_f64()),
        (vec!["a/index.html"], Some(2000.0))
    );
    let desk = desk.with("w.csv", "Clicks,Top pages\n5,/b.html\n7,/c.html\n");
    let figures_first = "reach s --links 1 --metadata w.csv --weight-column Clicks";
    assert_eq!(names(&desk.solve(figures_first, "")), ["c.html"]);
    desk.run("reach s --weight-column Clicks", "")
        .refuses(&["--metadata"]);
    desk.with("p", "b.html\nc.html")
        .run("reach s --links 1 --check p", "")
        .says(1, &["budget is 1"]);
}

#[test]
fn a_search_engine_leaves_some_pages_and_links_out() {
    let desk = site(&[
        "index.html:shy.html|<a rel='ugc nofollow' href=a.html>",
        "shy.html:b.html|<meta name=robots content='nofollow, max-image-preview:none'>",
        "a.html:|<link rel=canonical href=a.html>",
        "b.html:",
        "de/404.html:",
        "google1a2b3c4d5e6f7a8b.html:",
        "google-maps.html:",
        "hidden.html:|<META NAME=ROBOTS CONTENT=NONE>",
        "copy.html:|<link rel=canonical href=/b.html>",
    ]);
    desk.run("reach s --format answer", "")
        .says(0, &["5\n", "3 more", "--indexable"]);
    let answer = desk.solve("reach s --indexable", "");
    assert_eq!(names(&answer), ["a.html", "b.html", "google-maps.html"]);
}

#[test]
fn a_crawls_columns_say_the_same() {
    let links = "Type,Source,Destination,Follow\nHyperlink,/,/a,false\nHyperlink,/copy,/,true\n\
                 HTML Canonical,/copy,/a,true\nHTML Canonical,/a,/a,true\nHyperlink,/x,/,true\n";
    let desk = Desk::new().with("p.csv", "Address,Meta Robots 1\n/x,noindex\n/y,index\n");
    for word in ["HTML Canonical", "Canônico", "Kanonisch"] {
        let links = links.replace("HTML Canonical", word);
        let answer = desk.solve("reach --pages p.csv --indexable", &links);
        assert_eq!(names(&answer), ["/a", "/y"], "{word}");
    }
    let by_page = "url,links_url,links_nofollow,canonical\n/,/a@@/b,False@@True,/\n/c,,,/a\n";
    assert_eq!(plan("reach --indexable", by_page), "/b");
}

#[test]
fn only_required_pages_must_be_reached_and_any_may_be_proposed() {
    let desk = site(&[
        "index.html:",
        "hub.html:a.html b.html",
        "a.html:",
        "b.html:",
        "c.html:",
    ])
    .with("r.txt", "https://a.org/a.html\n/b\n")
    .with("typo.txt", "a.html\nbb.html\n");
    assert_eq!(
        names(&desk.solve("reach s --require r.txt", "")),
        ["hub.html"]
    );
    desk.run("reach s --require typo.txt", "")
        .refuses(&["bb.html", "--skip-unknown"]);
    desk.run("reach s --require typo.txt --skip-unknown", "")
        .says(0, &["1 required page"]);
}

#[test]
fn a_baseline_fails_only_for_pages_that_are_newly_too_deep() {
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

#[test]
fn a_long_plan_says_what_its_first_links_do_and_names_a_series() {
    let mut links = "source,target\n/,/page/1/\n".to_owned();
    for page in 1..90 {
        links += &format!(
            "/page/{page}/,/page/{}/\n/page/{page}/,/post-{page}-x/\n",
            page + 1
        );
    }
    run("reach", links).says(
        0,
        &[
            "the first 10 links",
            "--links 10",
            "are /page/N/",
            "archive",
        ],
    );
}

#[test]
fn a_report_lists_every_fault_with_live_links() {
    let desk = site(&["index.html:gone.html", "a b.html:"]);
    let report = desk
        .run("reach s --base-url https://a.org/ --format html", "")
        .ok();
    for part in [
        "1 orphan",
        "1 broken link",
        "Too deep today",
        r#"<a href="https://a.org/a%20b.html">"#,
    ] {
        assert!(report.contains(part), "{part}");
    }
}

#[test]
fn a_pattern_that_matches_no_page_gets_a_warning() {
    let links = "source,target\n/,/a\n";
    run("reach --ignore drafts/*", links).says(0, &["matches no page"]);
}
