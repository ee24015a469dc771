//! What pictures and reports hold. How they look is tested in a browser, under `tests/browser`.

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
            "6 of 10 leaves",
            "6 of 10",
            "chosen",
            AWKWARD[0],
            AWKWARD[1],
        ],
    );
    assert_shows(
        "prune --tips 2",
        &table,
        &["2 of 10 tips", "kept", "removed", AWKWARD[4]],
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
fn big_inputs_give_small_pictures_and_reports() {
    let mut rng = Rng::with_seed(2);
    // Escaping makes these names five times as long.
    let prefix = "&".repeat(100);
    let mut table = format!("id,parent\n{prefix}0,\n");
    for node in 1..30_000 {
        let parent = rng.u32(..node / 9 + 1);
        table += &format!("{prefix}{node},{prefix}{parent}\n");
    }
    let picture = run("quorum --threshold all --format svg", &table).ok();
    assert!(picture.len() < 200_000);
    let report = run("quorum --threshold all --format html", &table).ok();
    assert!(report.len() < 5_000_000);
    assert!(report.contains("--format csv"));
    assert!(report.contains("data-fold="));
}

#[test]
fn ten_big_cases_give_a_small_report() {
    let mut rng = Rng::with_seed(3);
    let prefix = "&".repeat(100);
    let mut clades: Vec<String> = (0..2000)
        .map(|tip| format!("'{prefix}{tip}':{}", rng.f64()))
        .collect();
    while clades.len() > 1 {
        let one = clades.swap_remove(rng.usize(..clades.len()));
        let other = clades.swap_remove(rng.usize(..clades.len()));
        clades.push(format!("({one},{other}):{}", rng.f64()));
    }
    let trees = format!("{};\n", clades[0]).repeat(10);
    let report = run("prune --tips 500 --format html", &trees).ok();
    assert_eq!(report.matches("<section>").count(), 10);
    assert!(report.len() < 5_000_000, "{}", report.len());
}

#[test]
fn a_report_has_a_section_for_each_of_its_first_cases() {
    let report = run("quorum --format html", "3 50\n0 0 0\n".repeat(12));
    report.says(0, &["first 10 of 12"]);
    assert_eq!(report.out.matches("<section>").count(), 10);
}
