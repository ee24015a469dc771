//! The module `ask`, as a Rust program uses it.

use rootward::ErrorKind;
use rootward::ask::{
    Answer, Call, Curve, Error, Fault, Format, Input, Job, Monitor, NamedLinks, NamedTree, Output,
    Prune, Question, Quorum, Reach, Reply, Task, Verdict,
};
use std::fs;
use std::io::{self, Cursor, Write};
use std::num::NonZeroUsize;
use std::time::Duration;

const BOARD: &str = "id,parent,cost\nboard,,\na,board,1.50\nb,board,2\nc,board,0.25\n";

fn text(name: &str, text: &str) -> Input {
    Input::stream(name, Cursor::new(text.to_owned()))
}

/// A site of many links a page, which takes a long search to prove.
fn tangle() -> Input {
    let mut rng = fastrand::Rng::with_seed(1);
    let sources: Vec<String> = (0..9000).map(|link| format!("p{}", link / 3)).collect();
    let targets = sources
        .iter()
        .map(|_| format!("p{}", rng.u32(..3000)))
        .collect();
    Input::columns([("source", sources), ("target", targets)]).home("p0")
}

#[test]
fn graphs_and_replies_may_cross_threads() {
    fn shared<T: Send + Sync + 'static>() {}
    shared::<(NamedTree, NamedLinks, Answer, Verdict, Curve, Error)>();

    let question = Quorum::new();
    let tree = question.read(text("board.csv", BOARD)).unwrap();
    let answer = question.solve(&tree).unwrap();
    drop((question, tree));
    let plan = std::thread::spawn(move || answer.plan());
    assert_eq!(plan.join().unwrap(), ["a", "c"]);
}

#[test]
fn one_tree_is_solved_checked_and_traced_in_its_own_units() {
    let question = Quorum::new();
    let tree = question.read(text("board.csv", BOARD)).unwrap();
    let answer = question.solve(&tree).unwrap();
    assert_eq!(answer.value().to_string(), "1.75");
    assert!(answer.is_optimal() && answer.warnings().is_empty());

    let verdict = question.check(&tree, ["a", "b"]).unwrap();
    assert_eq!(verdict.gap().unwrap().to_string(), "1.75");
    assert!(!question.check(&tree, ["a"]).unwrap().is_valid());

    let curve = question.curve(&tree).unwrap();
    let last = curve.points().last().unwrap();
    assert_eq!((last.at(), last.value().unwrap().to_f64()), (100, 3.75));
}

#[test]
fn an_answer_is_written_in_every_format_and_a_saved_plan_is_read() {
    let question = Prune::new().tips(2);
    let tree = question
        .read(text("tree", "((ant:1,bee:2):1,cat:5);"))
        .unwrap();
    let answer = question.solve(&tree).unwrap();
    for &format in Format::ALL {
        let mut bytes = Vec::new();
        let written = answer.write(format, &mut bytes);
        if format == Format::Baseline {
            assert!(written.unwrap_err().to_string().contains("of a site"));
            continue;
        }
        written.unwrap();
        let wanted = if format == Format::Answer { "8" } else { "bee" };
        assert!(
            String::from_utf8(bytes).unwrap().contains(wanted),
            "{format}"
        );
    }

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("plan.csv");
    answer.save(&path).unwrap();
    let plan = question.read_plan(Input::path(path)).unwrap();
    assert_eq!(
        question.check(&tree, plan).unwrap().value(),
        Some(answer.value())
    );
}

#[test]
fn saving_keeps_to_the_rules_of_the_command() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    let tips = Vec::from_iter((1..=30).map(|tip| format!("tip{tip}x:1")));
    let newick = format!("({});", tips.join(","));
    fs::write(path("in.nwk"), &newick).unwrap();
    fs::hard_link(path("in.nwk"), path("hard.nwk")).unwrap();
    let question = Prune::new().tips(30);
    let copy = text("copy", &newick).copy_of(path("in.nwk"));
    for input in [Input::path(path("in.nwk")), copy] {
        let answer = question.solve(&question.read(input).unwrap()).unwrap();
        for (name, cause) in [
            ("in.nwk/", "would replace an input"),
            ("hard.nwk", "would replace an input"),
            ("plan.xlsx", "names no format"),
        ] {
            let error = answer.save(path(name)).unwrap_err();
            assert!(error.to_string().contains(cause), "{error}");
        }
        answer.save(path("plan.txt")).unwrap();
        let summary = fs::read_to_string(path("plan.txt")).unwrap();
        assert!(answer.plan().iter().all(|tip| summary.contains(tip)));
    }
    assert_eq!(fs::read_to_string(path("in.nwk")).unwrap(), newick);
}

/// A stream that calls a function when it is written to.
struct OnWrite<F>(F);

impl<F: FnMut()> Write for OnWrite<F> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0();
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[test]
fn a_place_that_is_lost_during_a_job_leaves_every_file_as_it_was() {
    for lost in ["middle.json", "last.json"] {
        let folder = tempfile::tempdir().unwrap();
        let path = |name: &str| folder.path().join(name);
        fs::write(path("old.csv"), "old").unwrap();
        let take_place = OnWrite(|| fs::create_dir_all(path(lost)).unwrap());
        let mut job = Job::new(Task::Solve).output(Output::stream(take_place));
        for name in ["old.csv", "new.csv", "middle.json", "last.json"] {
            job = job.output(Output::file(path(name)));
        }
        let input = text("board.csv", BOARD);
        let error = job.run(&Call::new(), &Quorum::new(), input).unwrap_err();

        assert_eq!(error.kind(), ErrorKind::Output);
        assert_eq!(error.file(), path(lost).to_str());
        assert_eq!(fs::read_to_string(path("old.csv")).unwrap(), "old");
        assert_eq!(folder.path().read_dir().unwrap().count(), 2);
    }
}

#[test]
fn a_job_that_is_cancelled_at_its_end_writes_no_file() {
    let folder = tempfile::tempdir().unwrap();
    let monitor = Monitor::new();
    let job = Job::new(Task::Solve)
        .output(Output::file(folder.path().join("plan.csv")))
        .output(Output::stream(OnWrite(|| monitor.cancel())));
    let call = Call::new().monitor(&monitor);
    let result = job.run(&call, &Quorum::new(), text("board.csv", BOARD));
    assert_eq!(result.unwrap_err().kind(), ErrorKind::Cancelled);
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}

#[test]
fn an_error_has_a_kind_a_place_and_a_setting() {
    let table = text("two.csv", "id,parent,cost\nr,,\na,r,\"1,234\"\n");
    let error = Quorum::new().read(table).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::BadInput);
    assert_eq!(error.file(), Some("two.csv"));
    assert_eq!(error.place().unwrap().line, 3);
    assert_eq!(error.setting().unwrap().name, "decimal_mark");
    assert!(!error.to_string().contains("--"), "{error}");
    assert_eq!(format!("{error:?}"), format!("BadInput: {error}"));
    let keyword = error.spelled(|setting| format!("{}=", setting.name));
    assert!(keyword.contains("decimal_mark="), "{keyword}");

    let question = Quorum::new().threshold("all").unwrap().exclude(["a"]);
    let tree = question.read(text("board.csv", BOARD)).unwrap();
    assert_eq!(question.solve(&tree).unwrap_err().kind(), ErrorKind::NoPlan);

    let missing = Quorum::new().read(Input::path("no such file")).unwrap_err();
    assert!(std::error::Error::source(&missing).is_some());
}

#[test]
fn a_tree_read_without_its_costs_is_not_priced() {
    let tree = Prune::new().tips(1).read(text("board.csv", BOARD)).unwrap();
    let error = Quorum::new().solve(&tree).unwrap_err();
    assert!(error.to_string().contains("cost column"), "{error}");
}

#[test]
fn several_cases_are_read_one_by_one() {
    let question = Quorum::new();
    let judges = || Input::path("examples/crisis.in");
    assert_eq!(
        question.read(judges()).unwrap_err().setting().unwrap().name,
        "tree"
    );
    let mut values = Vec::new();
    for tree in question.read_all(judges()).unwrap() {
        values.push(question.solve(&tree.unwrap()).unwrap().value().to_f64());
    }
    assert_eq!(values, [3.0, 2.0, 5.0]);
}

#[test]
fn a_time_limit_gives_a_bound_and_a_warning_on_any_number_of_threads() {
    let question = Reach::new().clicks(2);
    let site = question.read(tangle()).unwrap();
    let call = Call::new().time_limit(Duration::ZERO);
    let answer = call.solve(&question, &site).unwrap();
    assert!(answer.bound().to_f64() < answer.value().to_f64());
    assert_eq!(answer.warnings()[0].setting().unwrap().name, "time_limit");

    let alone = call
        .threads(NonZeroUsize::MIN)
        .solve(&question, &site)
        .unwrap();
    assert_eq!(alone.plan(), answer.plan());
}

#[test]
fn another_thread_cancels_a_search_that_has_no_limit() {
    let question = Reach::new().clicks(2);
    let site = question.read(tangle()).unwrap();
    let monitor = Monitor::new();
    let call = Call::new().time_limit(Duration::MAX).monitor(&monitor);
    let search = std::thread::spawn(move || call.solve(&question, &site));
    std::thread::sleep(Duration::from_millis(50));
    monitor.cancel();
    assert_eq!(
        search.join().unwrap().unwrap_err().kind(),
        ErrorKind::Cancelled
    );
}

#[test]
fn columns_in_memory_are_read_as_a_table_whose_titles_are_line_1() {
    let ids: Vec<String> = (0..50_000).map(|node| format!("node {node}")).collect();
    let parents = [&[String::new()], &ids[..ids.len() - 1]].concat();
    let chain = Input::columns([("parent", parents), ("id", ids)]).subtree("node 10");
    assert_eq!(Quorum::new().read(chain).unwrap().node_count(), 49_990);

    let links = Input::columns([("source", ["/", "/a"]), ("target", ["/a", "/b"])]);
    assert_eq!(Reach::new().read(links).unwrap().page_count(), 3);

    let nameless = Input::columns([("id", ["r", "", ""]), ("parent", ["", "", "r"])]);
    let error = Quorum::new().read(nameless).unwrap_err();
    assert_eq!(error.place().map(|place| place.line), Some(4));

    let uneven = Input::columns([("id", vec!["r", "a"]), ("parent", vec![""])]);
    let error = Quorum::new().read(uneven).unwrap_err().to_string();
    assert!(error.contains("\"parent\" has 1 cell"), "{error}");
}

#[test]
fn a_setting_for_another_kind_of_input_is_refused() {
    let site = || Input::path("examples/site");
    let tree = || Input::path("examples/staff.csv");
    for (error, setting) in [
        (Reach::new().read(site().subtree("a")).err(), "subtree"),
        (
            Reach::new().read(site().cost_column("a")).err(),
            "cost_column",
        ),
        (
            Reach::new().read(site().join_roots(true)).err(),
            "join_roots",
        ),
        (Quorum::new().read(tree().home("a")).err(), "home"),
        (Prune::new().read(tree().shared(true)).err(), "shared"),
    ] {
        assert_eq!(error.unwrap().setting().unwrap().name, setting);
    }
}

#[test]
fn a_faulty_column_stops_only_the_questions_that_use_it() {
    let table = Input::columns([
        ("id", ["r", "a", "b"]),
        ("parent", ["", "r", "r"]),
        ("cost", ["", "", "2"]),
    ]);
    let tree = Call::new().read_tree(table).unwrap();
    assert_eq!(Prune::new().tips(2).solve(&tree).unwrap().plan().len(), 2);
    let error = Quorum::new().solve(&tree).unwrap_err().to_string();
    assert!(error.contains("line 3"), "{error}");
}

#[test]
fn a_tree_that_is_read_takes_metadata() {
    let tree = Call::new().read_tree(text("tree", "(a,b,c);")).unwrap();
    let costs = Input::columns([("name", ["a", "b", "c"]), ("cost", ["3", "2", "1"])]);
    let question = Quorum::new();
    let priced = question.read(Input::from(tree.clone()).metadata(costs));
    assert_eq!(question.solve(&priced.unwrap()).unwrap().plan(), ["b", "c"]);
    assert_eq!(question.solve(&tree).unwrap().plan(), ["a", "b"]);

    let error = question.read(Input::from(tree).subtree("a")).unwrap_err();
    assert_eq!(error.setting().unwrap().name, "subtree");
}

#[test]
fn a_bad_value_of_a_method_that_cannot_fail_is_refused_on_use() {
    let tree = Call::new().read_tree(text("tree", "(a:1,b:2);")).unwrap();
    for (question, option) in [
        (Prune::new().tips(0).keep(["a"]), "tips"),
        (Prune::new().radius(f64::NAN), "radius"),
    ] {
        let error = question.solve(&tree).unwrap_err();
        assert_eq!(error.setting().unwrap().name, option);
    }
}

#[test]
fn a_gate_names_its_faults_and_passes_on_the_baseline_that_it_saved() {
    let question = Reach::new().fail_on([Fault::Unreachable, Fault::Broken]);
    let site = question.read(Input::path("examples/site")).unwrap();
    let answer = question.solve(&site).unwrap();
    let gate = answer.gate().unwrap();
    let faults = Vec::from_iter(gate.faults.iter().map(|it| (it.fault, &*it.page)));
    assert_eq!(
        faults,
        [
            (Fault::Unreachable, "press.html"),
            (Fault::Broken, "blog/summer.html")
        ]
    );
    assert_eq!(answer.broken_links().unwrap()[0].target, "blog/party.html");

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("faults.txt");
    answer.save_baseline(&path).unwrap();
    let question = question.baseline(Input::path(path)).unwrap();
    let gate = question.solve(&site).unwrap().gate().unwrap();
    assert_eq!((gate.passed, gate.checked, gate.excused), (true, 18, 2));
    assert!(Reach::new().solve(&site).unwrap().gate().is_none());
}
