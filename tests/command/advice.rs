//! Which page links where, what depths follow, and budgets.

use super::reports::{column, unpacked};
use super::*;
use std::collections::BTreeMap;
use std::collections::BTreeSet;

/// A page for each `name:target target`, with any further markup after a `|`.
pub fn site(pages: &[&str]) -> Desk {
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
        &["none goes on home", "link docs/lost.html from docs/a.html"],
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
    run("reach --home h", chain).says(0, &["1 goes on home", "link b from h"]);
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

    let desk = site(&["index.html:", "b.html:", "c.html:"]);
    desk.run("reach s --weight-column Clicks", "")
        .refuses(&["--metadata"]);
    desk.with("p", "b.html\nc.html")
        .run("reach s --links 1 --check p", "")
        .says(1, &["budget is 1"]);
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

/// A chain of numbered pages under this `path`, each with one post.
fn listing(path: &str, pages: usize) -> String {
    let mut links = format!("/,{path}2/\n");
    for page in 2..pages {
        links += &format!("{path}{page}/,{path}{}/\n", page + 1);
        links += &format!("{path}{page}/,{path}post-{page}-x/\n");
    }
    links
}

#[test]
fn a_long_plan_says_what_its_first_links_do_and_names_a_series() {
    let words = [
        "the first 10 links",
        "--links 10",
        "are /blog/N/",
        "archive",
    ];
    run("reach", listing("/blog/", 90)).says(0, &words);
}

#[test]
fn the_advice_for_a_listing_comes_first_and_leaves_the_links_that_it_says() {
    let others = "/lost,/\n/page/post-9-x/,/one\n/one,/two\n/tags/page/2/,/tags/\n";
    let links = listing("/page/", 12) + &listing("/news/page/", 6) + others;
    let summary = run("reach", &links).ok();
    let first = summary.lines().next().unwrap();
    assert!(first.starts_with("Add one archive page"), "{summary}");
    assert!(
        first.contains("/page/N/ and /news/page/N/: 10 pages"),
        "{first}"
    );
    assert!(first.ends_with("Then 3 links are left to add."), "{first}");

    let archive = &run("reach --format json", &links).json()["archive"];
    let mut followed = links.clone() + "/,/archive/\n";
    for entry in archive["entries"].as_array().unwrap() {
        followed += &format!("/archive/,{}\n", entry.as_str().unwrap());
    }
    let answer = run("reach --format json", followed).json();
    assert_eq!(answer["value"], archive["links_left"]);
    assert!(answer["archive"].is_null());
    // An archive page is itself a click.
    assert!(!run("reach --clicks 1", links).ok().contains("Add one"));
}

#[test]
fn the_headline_counts_the_rows_that_name_home() {
    let links = "source,target\nhttps://e.org/,\nhttps://e.org/a,\nhttps://e.org/b,\n";
    run("reach", links).says(0, &["2 go on home", "link /a from / ", "link /b from / "]);
}

/// The clicks from `/p0` along the `links`, for each page that they lead to.
fn clicks(links: &str) -> BTreeMap<&str, usize> {
    let mut depths = BTreeMap::from([("/p0", 0)]);
    for depth in 0..links.lines().count() {
        for (source, target) in links.lines().filter_map(|line| line.split_once(',')) {
            if depths.get(source) == Some(&depth) {
                depths.entry(target).or_insert(depth + 1);
            }
        }
    }
    depths
}

/// The text between each `start` and the next `end`.
fn between<'a>(text: &'a str, start: &'a str, end: &'a str) -> impl Iterator<Item = &'a str> {
    let rests = text.split(start).skip(1);
    rests.map(move |rest| rest.split(end).next().unwrap())
}

#[test]
fn every_format_has_the_depths_that_the_advised_pairs_give() {
    let mut rng = Rng::with_seed(3);
    let mut off_home = 0;
    for round in 0..30 {
        let pages = rng.usize(5..40);
        let mut links = String::from("/p0,/p1\n");
        for _ in 0..rng.usize(pages..2 * pages) {
            links += &format!("/p{},/p{}\n", rng.usize(..pages), rng.usize(..pages));
        }
        let limit = rng.usize(1..5);
        let budget = ["", "", "--links 2"][round % 3];
        let files = "-o a.json -o a.csv -o a.tsv -o a.txt -o a.html";
        let desk = Desk::new();
        desk.run(
            &format!("reach --home /p0 --clicks {limit} {budget} {files}"),
            &links,
        )
        .ok();
        let advised = pairs(&serde_json::from_str(&desk.read("a.json")).unwrap());
        let followed = links + &advised.join("\n");
        let depths = clicks(&followed);

        for row in desk.read("a.tsv").lines().skip(1) {
            let cells: Vec<&str> = row.split('\t').collect();
            assert_eq!(
                cells[3].parse().ok(),
                depths.get(cells[0]).copied(),
                "{followed}"
            );
        }
        let [csv, summary, report] = ["a.csv", "a.txt", "a.html"].map(|file| desk.read(file));
        for (pair, row) in advised.iter().zip(csv.lines().skip(1)) {
            let (source, target) = pair.split_once(',').unwrap();
            assert!(row.starts_with(&format!("{target},")) && row.ends_with(&format!(",{source}")));
            assert!(summary.contains(&format!("link {target} from {source} ")));
        }
        let on_home = advised
            .iter()
            .filter(|pair| pair.starts_with("/p0,"))
            .count();
        let said = match on_home {
            0 => " none go".into(),
            3.. if on_home == advised.len() => " all go".into(),
            _ => format!(" {on_home} go"),
        };
        assert!(advised.is_empty() || summary.contains(&said), "{summary}");
        off_home += advised.len() - on_home;

        // In the picture, the arrow of each link leaves its advised page.
        let data = unpacked(&report);
        let names = column(&data, 0, "page");
        let drawn = |list: &str, place: usize| data["picture"][list][place].as_u64().unwrap();
        let name = |place: usize| {
            let steps = &data["picture"]["rowSteps"].as_array().unwrap()[..=place];
            names[steps.iter().map(|step| step.as_i64().unwrap()).sum::<i64>() as usize]
        };
        let mut arrows = Vec::new();
        for place in 0..names.len() {
            if data["picture"]["styles"][drawn("looks", place) as usize]["branch"] == "new" {
                let source = name(place - drawn("ups", place) as usize);
                arrows.push(format!("{source},{}", name(place)));
            }
        }
        assert_eq!(BTreeSet::from_iter(&arrows), BTreeSet::from_iter(&advised));

        let last_number = |text: &str| {
            text.split_whitespace()
                .rev()
                .find_map(|word| word.parse().ok())
        };
        let (_, in_summary) = summary.split_once("Pages by depth").unwrap();
        let (_, in_report) = report.split_once("<h2>Pages by depth").unwrap();
        for depth in 0..=limit {
            let size = depths.values().filter(|&&own| own == depth).count();
            let counts = [
                between(in_summary, &format!("\n  {depth} "), "\n")
                    .next()
                    .and_then(last_number),
                between(in_report, &format!("<tr><td>{depth}</td>"), "</tr>")
                    .next()
                    .and_then(|row| last_number(&row.replace(['<', '>'], " "))),
            ];
            assert_eq!(
                counts.map(|count| count.unwrap_or(0)),
                [size; 2],
                "{depth}: {followed}"
            );
        }
    }
    assert!(off_home > 30);
}

#[test]
fn a_pattern_that_matches_no_page_gets_a_warning() {
    let links = "source,target\n/,/a\n";
    run("reach --ignore drafts/*", links).says(0, &["matches no page"]);
}
