//! The validator and the generator.

use super::*;
use rootward::ask::Shape;

#[test]
fn every_shape_passes_strict_at_every_small_size() {
    use rootward::ask::{Generator, Input, Prune, Question, Quorum, Reach};
    for &shape in Shape::ALL {
        for nodes in (2..40).chain([300]) {
            let input = |generator: Generator| {
                let mut text = Vec::new();
                generator
                    .shape(shape)
                    .seed(nodes.into())
                    .write(&mut text)
                    .ok()?;
                Some(Input::stream("", std::io::Cursor::new(text)).strict(true))
            };
            Reach::new()
                .read(input(Generator::reach(nodes)).unwrap())
                .unwrap();
            let is_for_sites = ["map", "ring", "rings", "tails"].contains(&shape.name());
            assert_eq!(input(Generator::prune(nodes)).is_none(), is_for_sites);
            if !is_for_sites {
                Quorum::new()
                    .read(input(Generator::quorum(nodes - 1)).unwrap())
                    .unwrap();
                Prune::new()
                    .read(input(Generator::prune(nodes - 1)).unwrap())
                    .unwrap();
            }
        }
    }
}

#[test]
fn shapes_are_what_they_are_called() {
    for (shape, bosses) in [
        ("path", "0 1 2 3 4 5"),
        ("star", "0 0 0 0 0 0"),
        ("binary", "0 0 1 1 2 2"),
        ("broom", "0 1 2 3 3 3"),
        ("caterpillar", "0 0 2 2 4 4"),
    ] {
        let text = run(
            &format!("generate quorum --nodes 6 --parameter 7 --shape {shape}"),
            "",
        )
        .ok();
        assert_eq!(text, format!("6 7\n{bosses}\n0 0\n"));
    }
    // Home and each new link serve four pages of a ring, and home one more.
    let ring = run("generate reach --nodes 101 --parameter 4 --shape ring", "").ok();
    assert_eq!(value("reach", ring), "24");
}

#[test]
fn the_seed_decides_the_input() {
    let made = |seed: u32| {
        run(
            &format!("generate quorum --nodes 50 --cases 3 --seed {seed}"),
            "",
        )
        .ok()
    };
    assert_eq!(made(5), made(5));
    assert_ne!(made(5), made(6));
    assert_eq!(run("quorum --strict", made(5)).ok().lines().count(), 3);
}

#[test]
fn an_input_that_cannot_be_is_refused() {
    for (arguments, flag) in [
        ("reach --nodes 1", "--nodes"),
        ("quorum --nodes 0", "--nodes"),
        ("quorum --nodes 4000000000", "--nodes"),
        ("prune --nodes 5 --parameter 5", "--parameter"),
        ("prune --nodes 5 --cases 2", "--cases"),
        ("quorum --nodes 5 --shape ring", "--shape"),
    ] {
        run(&format!("generate {arguments}"), "").refuses(&[flag]);
    }
}

#[test]
fn strict_refuses_what_is_otherwise_forgiven_and_names_the_place() {
    for (problem, input, place, cause) in [
        (
            "quorum",
            "2 50\n0 01\n0 0\n",
            "line 2, column 3",
            "leading zero",
        ),
        ("quorum", "2 50\n0 1\n", "line 3, column 1", "\"0 0\""),
        (
            "quorum",
            "2 50\n0 1\n0 0",
            "line 3, column 4",
            "the end of the input",
        ),
        (
            "quorum",
            "2 50\n0 1\n0 0\n\n",
            "line 4, column 1",
            "a line break",
        ),
        ("quorum", "2 50\n0  1\n0 0\n", "line 2, column 3", "a space"),
        ("quorum", "2 50\n0 1 \n0 0\n", "line 2, column 4", "a space"),
        (
            "quorum",
            "2 50\r\n0 1\r\n0 0\r\n",
            "line 1, column 5",
            "carriage return",
        ),
        (
            "quorum",
            "\u{feff}1 50\n0\n0 0\n",
            "line 1, column 1",
            "byte-order mark",
        ),
        ("prune", "3 +1\n0\n1\n", "line 1, column 3", "\"+\""),
        ("prune", "3 1\n0 1\n", "line 2, column 2", "a line break"),
        (
            "reach",
            "3 1\n2 2 1\n",
            "line 2, column 3",
            "page 2 links to itself",
        ),
        ("reach", "3 4\n2 3 1\n", "line 1, column 3", "from 1 to 3"),
        ("reach", "3\t1\n2 3 1\n", "line 1, column 2", "a tab"),
        (
            "reach",
            "2 1\n1 2\n2 2\n",
            "line 3, column 3",
            "links to itself",
        ),
    ] {
        run(&format!("{problem} --input-format judge"), input).ok();
        run(&format!("{problem} --strict"), input).refuses(&[place, cause]);
    }
    assert_eq!(value("reach --strict", "3 1\n2 1\n1 2\n3 1\n"), "1");
    run("quorum --strict", "id,parent\na,\n").refuses(&["line 1, column 1"]);
    run("reach --strict .", "").refuses(&["--strict", "judge"]);
}

#[test]
fn strict_holds_to_the_statements_sizes() {
    for (problem, most) in [
        ("quorum", 100_000),
        ("prune", 1_000_000),
        ("reach", 100_000),
    ] {
        let strict = format!("{problem} --strict");
        run(&strict, format!("{} 1\n", most + 1))
            .refuses(&["line 1, column 1", &format!("to {most}")]);
        run(&strict, format!("{most} 1\n")).refuses(&["line 2, column 1"]);
    }
    run("reach --strict", "500001 1\n1 2\n2 1\n").refuses(&["to 500000"]);
}

#[test]
fn the_portable_code_gives_the_same_answers() {
    let input = run("generate quorum --nodes 30000 --cases 3", "").ok();
    let portable = Desk::new().launch(
        rootward("quorum").env("ROOTWARD_SIMD", "off"),
        input.as_bytes(),
    );
    assert_eq!(portable.ok(), run("quorum", input).ok());
}

#[test]
fn a_range_of_sizes_is_drawn_from_the_seed_with_both_ends() {
    let cases = run("generate quorum --nodes 2..5 --cases 200", "").ok();
    let sizes = cases.lines().step_by(2).take(200);
    let sizes = sizes.map(|line| line.split(' ').next().unwrap());
    let sizes = std::collections::BTreeSet::from_iter(sizes);
    assert_eq!(Vec::from_iter(sizes), ["2", "3", "4", "5"]);
    assert_eq!(run("quorum --strict", cases).ok().lines().count(), 200);

    for problem in ["quorum", "prune", "reach"] {
        let generate =
            |nodes: &str| run(&format!("generate {problem} --seed 9 --nodes {nodes}"), "").ok();
        let drawn = generate("2..100");
        assert_eq!(drawn, generate(drawn.split(' ').next().unwrap()));
        assert_eq!(generate("7..7"), generate("7"));
    }
    let mut text = Vec::new();
    rootward::ask::Generator::prune(2..=100)
        .write(&mut text)
        .unwrap();
    assert_eq!(
        text,
        run("generate prune --nodes 2..100", "").ok().as_bytes()
    );
}

#[test]
fn a_range_is_refused_unless_each_of_its_sizes_would_do() {
    for (arguments, words) in [
        ("prune --nodes 9..2", "smaller end"),
        ("prune --nodes 2..", "2..100"),
        ("prune --nodes 2..4000000000", "--nodes"),
        ("reach --nodes 1..9", "from 2"),
        (
            "prune --nodes 3..9 --parameter 3",
            "from 0 to 2, to fit the least --nodes",
        ),
    ] {
        run(&format!("generate {arguments}"), "").refuses(&[words]);
    }
}
