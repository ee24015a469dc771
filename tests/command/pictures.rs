//! What pictures hold. How they look is tested in a browser, under `tests/browser`.

use super::reports::random_tree;
use super::{AWKWARD, awkward_table, run, spaced};
use fastrand::Rng;
use quick_xml::Reader;
use quick_xml::escape::unescape;
use quick_xml::events::Event;

/// The text of a picture, which must be well-formed.
#[track_caller]
fn text_of(svg: &str) -> String {
    let mut reader = Reader::from_str(svg);
    let mut text = String::new();
    let mut depth = 0;
    loop {
        match reader.read_event().unwrap() {
            Event::Start(_) => depth += 1,
            Event::End(_) => depth -= 1,
            Event::Text(part) => text += &part,
            Event::GeneralRef(name) => text += &unescape(&format!("&{};", &*name)).unwrap(),
            Event::Eof => break,
            _ => {}
        }
    }
    assert_eq!(depth, 0, "an element is left open");
    text
}

#[track_caller]
fn assert_shows(arguments: &str, input: &str, words: &[&str]) {
    let text = text_of(&run(&format!("{arguments} --format svg"), input).ok());
    for word in words {
        assert!(text.contains(word), "{word:?} is not in {text}");
    }
}

/// Asserts that the picture has text and no number that is not finite, and that the report is
/// whole.
#[track_caller]
fn assert_draws(arguments: &str, input: &str) {
    let svg = run(&format!("{arguments} --format svg"), input).ok();
    assert!(!text_of(&svg).is_empty(), "{arguments} {input}");
    assert!(
        !svg.contains("NaN") && !svg.contains("inf"),
        "{arguments} {input}"
    );
    let report = run(&format!("{arguments} --format html"), input).ok();
    assert!(report.ends_with("</html>\n"), "{arguments} {input}");
}

#[test]
fn pictures_have_the_answer_the_names_and_a_legend() {
    let table = awkward_table();
    assert_shows(
        "quorum",
        &table,
        &[
            "6 of 10 voters",
            "agrees by 6 of 10",
            "not needed",
            AWKWARD[0],
            AWKWARD[1],
        ],
    );
    assert_shows(
        "prune --tips 2",
        &table,
        &["2 of 10 tips", "kept", "distance, 0 to", AWKWARD[4]],
    );
    assert_shows("prune --curve", &table, &["tips kept", "length spanned"]);
    assert_shows(
        "reach --clicks 1",
        "/,/a\n/a,/<b>\n",
        &["1 new link", "/<b>", "limit"],
    );
}

#[test]
fn every_small_shape_can_be_drawn() {
    let mut rng = Rng::with_seed(1);
    for nodes in [2, 3, 7, 70, 200, 900] {
        let is_chain = nodes % 2 == 1;
        let parents = if is_chain {
            spaced(0..nodes - 1)
        } else {
            spaced((1..nodes).map(|node| rng.usize(..node)))
        };
        let below_root = nodes - 1;
        assert_draws("quorum", &format!("{below_root} 50\n{parents}"));
        assert_draws("prune", &format!("{nodes} {below_root}\n{parents}"));
        assert_draws(
            "prune --tips 2 --unrooted",
            &format!("{nodes} 0\n{parents}"),
        );

        let targets = spaced((0..nodes).map(|_| rng.usize(1..=nodes)));
        let clicks = nodes / 10 + 1;
        assert_draws("reach", &format!("{nodes} {clicks}\n{targets}"));
    }
}

#[test]
fn a_large_tree_is_drawn_whole_and_its_kept_tips_are_named() {
    let tree = random_tree(5000, |tip| format!("<t{tip}>"));
    let kept = run("prune --tips 100 --format list", &tree).ok();
    let picture = run("prune --tips 100 --format svg", &tree).ok();
    let text = text_of(&picture);
    assert!(kept.lines().all(|tip| text.contains(tip)), "{text}");
    assert_eq!(text.matches("<t").count(), 100);
    // The strip has a bar in each row of pixels, and so some tip is drawn there.
    assert!(picture.matches("h8m3").count() >= 1700);
    assert!(picture.len() < 400_000);
    assert_shows("prune --tips 500", &tree, &["first 120 of the 500 kept"]);
}

#[test]
fn a_long_outline_has_the_ways_to_its_plan() {
    let mut table = String::from("id,parent\ntop,\n");
    for team in 0..50 {
        table += &format!("<team{team}>,top\n<a{team}>,<team{team}>\n<b{team}>,<team{team}>\n");
    }
    let picture = run("quorum --threshold any --given <b7> --format svg", &table).ok();
    let text = text_of(&picture);
    let names = Vec::from_iter(text.split_whitespace().filter(|it| it.starts_with('<')));
    assert_eq!(names, ["<team7>", "<b7>"]);
    assert!(text.contains("Only the branches to the plan"));
    assert_shows(
        "quorum --threshold all",
        &table,
        &["Only a part of the plan"],
    );
}

#[test]
fn a_site_names_the_pages_that_stay_too_deep() {
    let links = "source,target\n/,/a\n/a,/b\n/b,/c\n/x,/y\n/x,/z\n/y,/z\n";
    let words = [
        "1 page stays too deep, of 4 today",
        "/c · still 3 clicks deep",
        "/x · brings in 3 pages, was unreachable",
    ];
    assert_shows("reach --clicks 2 --links 1", links, &words);
}

#[test]
fn a_shared_gate_is_drawn_as_a_gate_in_each_place() {
    let table = "id,parent,gate,probability\ntop,,AND,\nl,top,OR,\nr,top,OR,\ng,l,2 of 3,\n\
                 g,r,2 of 3,\na,g,,0.1\nb,g,,0.1\nc,g,,0.1\n";
    let picture = run("quorum --shared --format svg", table).ok();
    let text = text_of(&picture);
    assert!(text.contains("cut set of top has 2 of 3 events"), "{text}");
    assert!(text.contains("top · top event, AND gate, fails"), "{text}");
    assert_eq!(text.matches("g · 2 of 3 gate, fails").count(), 2);
    // The three events and the two entries of the legend are the only circles.
    assert_eq!(picture.matches("a4.5 4.5 0 0 0 9 0").count(), 5);
}
