//! What pictures and reports hold. How they look is tested in a browser, under `tests/browser`.

use super::*;
use quick_xml::events::Event;

/// The text of a picture, which must be well-formed.
#[track_caller]
fn text_of(svg: &str) -> String {
    let (mut reader, mut text, mut depth) = (quick_xml::Reader::from_str(svg), String::new(), 0);
    loop {
        match reader.read_event().unwrap() {
            Event::Start(_) => depth += 1,
            Event::End(_) => depth -= 1,
            Event::Text(part) => text += &part,
            Event::GeneralRef(name) => {
                text += &quick_xml::escape::unescape(&format!("&{};", &*name)).unwrap()
            }
            Event::Eof if depth == 0 => return text,
            Event::Eof => panic!("an element is left open"),
            _ => {}
        }
    }
}

#[test]
fn pictures_have_the_answer_the_names_and_a_legend() {
    for (arguments, input, words) in [
        (
            "quorum",
            awkward_table(),
            &[
                "6 of 10 leaves",
                "6 of 10",
                "chosen",
                AWKWARD[0],
                AWKWARD[1],
            ][..],
        ),
        (
            "prune --tips 2",
            awkward_table(),
            &["2 of 10 tips", "kept", "removed", AWKWARD[4]],
        ),
        (
            "reach --clicks 1",
            "/,/a\n/a,/<b>\n".into(),
            &["1 new link", "/<b>", "limit"],
        ),
        (
            "prune --curve",
            awkward_table(),
            &["tips kept", "length spanned"],
        ),
    ] {
        let text = text_of(&run(&format!("{arguments} --format svg"), input).ok());
        assert!(
            words.iter().all(|word| text.contains(word)),
            "{words:?}: {text}"
        );
    }
}

#[test]
fn every_small_shape_can_be_drawn() {
    let mut rng = Rng::with_seed(1);
    for nodes in [2, 3, 7, 70, 200, 900] {
        let parents = spaced((1..nodes).map(|node| {
            if nodes % 2 == 1 {
                node - 1
            } else {
                rng.usize(..node)
            }
        }));
        let targets = spaced((0..nodes).map(|_| rng.usize(1..=nodes)));
        for (command, input) in [
            ("quorum", format!("{} 50\n{parents}", nodes - 1)),
            ("prune", format!("{nodes} {}\n{parents}", nodes - 1)),
            ("prune --tips 2 --unrooted", format!("{nodes} 0\n{parents}")),
            ("reach", format!("{nodes} {}\n{targets}", nodes / 10 + 1)),
        ] {
            let svg = run(&format!("{command} --format svg"), &input).ok();
            assert!(
                !text_of(&svg).is_empty() && !svg.contains("NaN") && !svg.contains("inf"),
                "{command} {input}"
            );
            assert!(
                run(&format!("{command} --format html"), &input)
                    .ok()
                    .ends_with("</html>\n")
            );
        }
    }
}

#[test]
fn big_inputs_give_small_pictures_and_reports() {
    let mut rng = Rng::with_seed(2);
    let rows = (1..30_000)
        .map(|node| format!("{}{node},{0}{}\n", "&".repeat(100), rng.u32(..node / 9 + 1)));
    let table = format!(
        "id,parent\n{}0,\n{}",
        "&".repeat(100),
        rows.collect::<String>()
    );
    assert!(
        run("quorum --threshold all --format svg", &table)
            .ok()
            .len()
            < 200_000
    );
    let report = run("quorum --threshold all --format html", &table).ok();
    assert!(report.len() < 5_000_000 && report.contains("--format csv"));
}

#[test]
fn a_report_has_a_section_for_each_of_its_first_cases() {
    let run = run("quorum --format html", "3 50\n0 0 0\n".repeat(12));
    run.says(0, &["first 10 of 12"]);
    assert_eq!(run.out.matches("<section>").count(), 10);
}
