//! The contests' formats.

use super::*;

#[test]
fn the_answer_stands_alone() {
    let run = run(
        "quorum",
        "3 100\n0 0 0\n3 50\n0 0 0\n14 60\n0 0 1 1 2 2 2 5 7 5 7 5 7 5\n0 0\n",
    );
    assert_eq!((run.status, &*run.out, &*run.err), (0, "3\n2\n5\n", ""));
}

#[test]
fn options_override_the_file() {
    assert_eq!(value("quorum --root-threshold any", "3 100\n0 0 0\n"), "1");
    assert_eq!(
        value(
            "quorum --threshold 28%",
            format!("25 100\n{}", "0 ".repeat(25))
        ),
        "7"
    );
    assert_eq!(value("prune --remove 2", "4 0\n0 0 0\n"), "1");
    assert_eq!(value("reach --clicks 1", "5 2\n2 3 4 5 3\n"), "3");
    assert_eq!(value("reach --entry-points", "5 2\n2 3 4 5 3\n"), "2");
}

#[test]
fn white_space_and_marks_change_nothing() {
    for input in [
        "\u{feff}3 50\r\n0 0 0\r\n0 0\r\n",
        "3 50 0 0 0",
        "\n\n 3\t50\r0\r0\r0\r",
        "3 50\n0 0 0\n0 0\n\n",
    ] {
        assert_eq!(run("quorum", input).ok(), "2\n", "{input:?}");
    }
}

#[test]
fn reach_takes_targets_or_pairs() {
    for input in [
        "5 2\n2 3 4 5 3\n",
        "5 2\n2\n3\n4\n5\n3\n",
        "5 2\n5 3\n1 2\n4 5\n2 3\n3 4\n",
    ] {
        assert_eq!(value("reach", input), "1");
    }
    run("reach", "3 1\n1 2\n1 3\n2 1\n").refuses(&["line 3"]);
}

#[test]
fn bad_input_is_refused_with_its_place() {
    for (command, input, words) in [
        ("quorum", "3 50\n0 x 0\n", &["line 2, column 3", "x"][..]),
        ("quorum", "3 101\n0 0 0\n", &["line 1, column 3", "100"]),
        ("quorum", "3 50\n0 2 0\n", &["line 2, column 3"]),
        ("quorum", "3 50\n0 0 0\n2 50\n0", &["line 4"]),
        (
            "prune",
            "3 1\n0 99999999999999999999\n",
            &["line 2, column 3"],
        ),
        ("prune", "3 1\n0 -1\n", &["line 2, column 3"]),
        ("prune", "3 3\n0 0\n", &["line 1, column 3"]),
        ("prune", "3 1\n0 0 0\n", &["line 2, column 5"]),
        ("prune", "1000000000 1\n0 0", &["line 2, column 4"]),
        ("prune", "1000000002 1\n0 0\n", &["line 1, column 1"]),
        ("reach", "3 1\n2 3 4\n", &["line 2, column 5"]),
        ("reach", "", &["empty"]),
    ] {
        run(command, input).refuses(words);
    }
}

#[test]
fn a_chain_and_a_ring_of_a_million() {
    const N: usize = 1_000_000;
    assert_eq!(value("quorum", format!("{N} 60\n{}", spaced(0..N))), "1");
    assert_eq!(value("prune", format!("{N} 5\n{}", spaced(0..N - 1))), "1");
    let ring = format!("{N} 1000\n{}", spaced((2..=N).chain([1])));
    assert_eq!(value("reach", ring), (N - 1001).div_ceil(1000).to_string());
}

#[test]
fn a_fault_far_into_a_file_has_its_place() {
    let lines: String = (0..400_000).map(|node| format!("{node}\n")).collect();
    run("prune", format!("400003 1\n{lines}0 1e3\n")).refuses(&["line 400002, column 3"]);
}

#[test]
fn cases_keep_their_order_on_any_number_of_threads() {
    let mut rng = Rng::with_seed(1);
    let sizes: Vec<usize> = (0..300).map(|_| rng.usize(1..3000)).collect();
    let desk = Desk::new().with(
        "many.in",
        sizes
            .iter()
            .map(|size| format!("{size} 100\n{}\n", "0 ".repeat(*size)))
            .collect::<String>(),
    );
    for threads in [1, 2, 5] {
        let mut command = rootward("quorum many.in");
        command.env("ROOTWARD_THREADS", threads.to_string());
        let answers = desk.launch(&mut command, b"").ok();
        assert_eq!(answers.replace('\n', " "), spaced(sizes.clone()));
    }
}

#[test]
fn curves_have_a_point_for_each_parameter() {
    assert_eq!(
        run("prune --curve", "4 0\n0 0 1\n").ok(),
        "remove,value,bound\n0,2,2\n1,1,1\n2,1,1\n3,1,1\n"
    );
    assert_eq!(
        run("reach --curve", "5 2\n2 3 4 5 3\n").ok(),
        "clicks,value,bound\n1,3,3\n2,1,1\n"
    );
    let expected: String = (1..=100usize)
        .map(|at| format!("{at},{0},{0}\n", (3 * at).div_ceil(100)))
        .collect();
    assert_eq!(
        run("quorum --curve", "3 50\n0 0 0\n").ok(),
        format!("threshold,value,bound\n{expected}")
    );
}

#[test]
fn a_check_says_what_is_wrong_or_how_far_off() {
    let check = |command, input, plan| {
        Desk::new()
            .with("plan", plan)
            .run(&format!("{command} --check plan"), input)
    };
    check("reach", "5 2\n2 3 4 5 3\n", "").says(1, &["4 is too deep: 3 clicks"]);
    check("reach --format json", "5 2\n2 3 4 5 3\n", "4\n5\n")
        .says(0, &[r#""value":2,"bound":1,"optimum":1"#]);
    check("prune", "4 1\n0 0 1\n", "1\n").says(1, &["3", "parent"]);
    check("quorum", "3 50\n0 0 0\n", "1\n").says(1, &["does not agree", "1 of 3"]);
    check("quorum", "3 50\n0 0 0\n", "1\n1\n").says(1, &["twice"]);
    check("quorum", "3 50\n0 0 0\n", "1\n9\n").says(1, &["line 2", "9"]);
    check(
        "quorum",
        "3 50\n0 0 0\n",
        r#"{"problem":"reach","plan":[]}"#,
    )
    .refuses(&["reach"]);
}

#[test]
#[cfg(target_os = "linux")]
fn running_out_of_memory_is_an_error() {
    let endless =
        "(echo 1000000000 1; yes 0) | (ulimit -v 150000; ROOTWARD_THREADS=1 rootward prune)";
    Desk::new().shell(endless).refuses(&["out of memory"]);
}

#[test]
fn the_closing_zeros_alone_are_no_cases() {
    assert_eq!(run("quorum", "0 0\n").ok(), "");
}
