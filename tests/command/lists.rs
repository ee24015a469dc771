//! Lists of names, and plans that are written and read again.

use super::*;

const TREE: &str = "((s1:1,s2:2):1,('s #3':4,'x,y':8):1);";

/// What is left of the tree's tips when the file with this `name` lists those to exclude.
fn without(name: &str, list: &str) -> Run {
    let desk = Desk::new().with(name, list);
    desk.run(
        &format!("prune --tips 9 --format list --exclude @{name}"),
        TREE,
    )
}

#[test]
fn a_list_may_have_comments_a_title_and_further_columns() {
    for (name, list) in [
        ("a.txt", "# dropped\ns1\t# too near\n\ns #3\n"),
        ("a.txt", "strain\ns1\ns #3\n"),
        ("a.txt", "s1\tPeru\ns #3\tChad\n"),
        (
            "a.txt",
            "# made today, by hand\nTaxon;land\ns1;Peru\n\"s #3\";Chad\n",
        ),
        ("a.tsv", "#SampleID\tland\ns1\tPeru, north\ns #3\tChad\n"),
        ("a.csv", "accession,land\r\ns1,Peru\r\ns #3,Chad\r\n"),
    ] {
        let run = without(name, list);
        assert_eq!(
            (run.out.as_str(), run.err.as_str()),
            ("x,y\ns2\n", ""),
            "{list}"
        );
    }
    assert_eq!(without("a.txt", "x,y\ns1\n").ok(), "s #3\ns2\n");
}

#[test]
fn a_first_title_that_is_not_known_is_refused_as_a_name() {
    for list in ["Probe,Land\ns1,Peru\n", "Probe\ns1\n"] {
        without("a.csv", list).refuses(&["a.csv: line 1", "\"Probe\""]);
    }
}

/// Each file lists the last page of a chain, and no other.
#[test]
fn every_option_reads_the_same_lists() {
    let marked: Vec<u8> = "\u{feff}name\r\nd\r\n"
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    let book = workbooks::of_rows(
        &[
            ["Notes", "", ""],
            ["Page", "Views", "Why"],
            ["d", "3", "deep"],
        ]
        .map(|row| row.map(String::from)),
    );
    let texts = [
        ("a.txt", "d\n"),
        ("a.txt", "# by hand, today\n\nd  # deep\n"),
        ("a.txt", "d #deep\n"),
        ("a.list", "url\nd\n"),
        ("a.txt", "d\t3\n"),
        ("a.txt", "d,3\n"),
        ("a.txt", "```\nd\n```\n"),
        ("a.txt", " name | n\n------+---\n d    | 3\n(1 row)\n"),
        ("a.csv", "\"d\"\r\n"),
        ("a.csv", "sep=;\nname;pages\nd;1\n"),
        ("a.csv", "Our plan,\n,\nname,pages\nd,1\n,\n"),
        ("a.csv", "Our plan\nname\nd\n"),
        ("a.csv", "Saved,today\n\nname,pages\nd,1\nname,pages\n"),
        ("a.csv", ",name\n0,d\n"),
        ("a.json", "[\"d\"]"),
        ("a", "[{\"name\": \"d\", \"views\": 3}]"),
        ("a.json", "{\"problem\":\"reach\",\"plan\":[\"d\"]}"),
    ];
    let mut files = texts.map(|(name, text)| (name, Vec::from(text))).to_vec();
    files.extend([("a.txt", marked), ("a.gz", gzip(b"d\n")), ("a.xlsx", book)]);
    let chain = "source,target\nhome,a\na,b\nb,c\nc,d\n";
    for (name, bytes) in files {
        let desk = Desk::new().with(name, &bytes);
        let shown = String::from_utf8_lossy(&bytes);
        let answer = |arguments: &str, input| {
            let run = desk.run(&format!("{arguments}{name} --format answer"), input);
            assert_eq!(run.err, "", "{arguments}{shown}");
            run.ok().trim().to_owned()
        };
        let reach = "reach --home home --clicks";
        assert_eq!(
            answer(&format!("{reach} 1 --require "), chain),
            "1",
            "{shown}"
        );
        assert_eq!(
            answer(&format!("{reach} 4 --pages "), chain),
            "0",
            "{shown}"
        );
        assert_eq!(
            answer(&format!("{reach} 3 --check "), chain),
            "1",
            "{shown}"
        );
        let tree = "[&R](c:2,d:1);";
        assert_eq!(answer("prune --tips 1 --keep @", tree), "1", "{shown}");
        assert_eq!(answer("quorum --given @", tree), "1", "{shown}");
    }
}

#[test]
fn under_a_lone_title_a_separator_is_part_of_a_name() {
    let desk = Desk::new().with("a.csv", "strain\nK1|cow\nK2|cow\n");
    let answer = desk.solve(
        "prune --tips 2 --keep @a.csv",
        "[&R](K1_cow:1,K2_cow:2,K3:9);",
    );
    assert_eq!(answer["value"], 3);
}

#[test]
fn all_unknown_names_are_reported_at_once_or_skipped() {
    let desk = Desk::new().with("keep", "s1\nlost\ns2\ngone\n");
    let question = "prune --tips 2 --format answer --keep @keep";
    desk.run(question, TREE)
        .refuses(&["keep: line 2", "lost", "gone", "--skip-unknown"]);
    let run = desk.run(&format!("{question} --skip-unknown"), TREE);
    run.says(0, &["2 names are not in the input"]);
    assert_eq!(run.out, "4\n");
    assert_eq!(
        value(
            "quorum --threshold all --given s1,lost --skip-unknown",
            TREE
        ),
        "3"
    );
    run_on_twins("--keep a --skip-unknown").refuses(&["several nodes"]);
}

fn run_on_twins(options: &str) -> Run {
    run(&format!("prune --tips 1 {options}"), "(a:1,a:2);")
}

#[test]
fn the_nearest_name_is_a_slip_away_or_has_something_added() {
    let tree = "(bear:1,(seal{FG}:1,otter:1):1);";
    run("prune --tips 1 --keep seal", tree).refuses(&["nearest is \"seal{FG}\""]);
    run("prune --tips 1 --keep beer", tree).refuses(&["nearest is \"bear\""]);
}

/// A few names from pieces that mean something to one format or another.
fn awkward_names(rng: &mut Rng) -> Vec<String> {
    const PIECES: &str =
        "'~=~x~\t~\\t~\\~;~,~\"~|~#~#2~ ~name~case~::~-~@~\n~\u{1b}~[~{\"~_~é~1~```";
    let pieces: Vec<&str> = PIECES.split('~').collect();
    let mut names = Vec::new();
    for _ in 0..rng.usize(1..7) {
        let name: String = (0..rng.usize(1..4))
            .map(|_| pieces[rng.usize(..pieces.len())])
            .collect();
        // Twins that differ only by a guard or an escape are the hardest.
        match rng.u8(..6) {
            0 => names.push(format!("'{name}")),
            1 => names.push(name.replace('\t', "\\t")),
            _ => {}
        }
        names.push(name);
    }
    names
}

#[test]
fn every_plan_that_is_written_passes_its_check() {
    use rootward::ask::{Input, Question, Quorum, Reply};
    let desk = Desk::new();
    let question = Quorum::new().threshold("all").unwrap();
    let mut rng = Rng::with_seed(3);
    for round in 0..1500 {
        let names = awkward_names(&mut rng);
        let tips = names
            .iter()
            .map(|name| format!("'{}'", name.replace('\'', "''")));
        let text = format!("({});", tips.collect::<Vec<_>>().join(","));
        let tree = question
            .read(Input::stream("", std::io::Cursor::new(text)))
            .unwrap();
        let mut saved = Vec::new();
        let file = ["plan.list", "plan.json", "plan.csv"][round % 3];
        let format = rootward::ask::Format::of_path(file.as_ref()).unwrap();
        question
            .solve(&tree)
            .unwrap()
            .write(format, &mut saved)
            .unwrap();
        fs::write(desk.path(file), saved).unwrap();
        let plan = question.read_plan(Input::path(desk.path(file))).unwrap();
        let verdict = question.check(&tree, plan).unwrap();
        assert_eq!(verdict.reason(), None, "{file} of {names:?}");
    }
}

#[test]
fn a_table_of_several_cases_is_checked_case_by_case() {
    let trees = "(a:1,b:2);(c:3,d:1);(e:1,f:5);";
    let desk = Desk::new();
    desk.run("prune --tips 1 -o plan.csv", trees).ok();
    let check = "prune --tips 1 --check plan.csv --format answer";
    assert_eq!(desk.run(check, trees).ok(), "2\n3\n5\n");
    assert_eq!(desk.run(&format!("{check} --tree 2"), trees).ok(), "3\n");
    desk.run(check, "(a:1,b:2);(c:3,d:1);")
        .says(2, &["3 plans for 2 cases"]);

    // A case with an empty plan has no row.
    desk.run("prune --remove 0 -o plan.csv", trees).ok();
    assert_eq!(
        desk.run("prune --remove 0 --check plan.csv --format answer", trees)
            .ok(),
        "2\n2\n2\n"
    );
}

#[test]
fn cells_of_format_version_1_open() {
    let desk = Desk::new().with("plan.csv", "name\n'=x\na\\tb\n\"p;'+q\"\n");
    let check = "quorum --threshold all --check plan.csv --format answer";
    assert_eq!(desk.run(check, "('=x','a\tb','p;+q');").ok(), "3\n");
    assert_eq!(desk.run(check, "(\"'=x\",'a\tb','p;+q');").ok(), "3\n");
}

#[test]
fn the_table_of_every_node_is_checked_as_the_plan_that_it_marks() {
    for (command, options, value) in [("prune", "--tips 2", "7\n"), ("quorum", "", "2\n")] {
        let desk = Desk::new().with("t.nwk", "(a:1,b:2,(c:3,d:4):1);");
        desk.run(&format!("{command} t.nwk {options} -o t.tsv"), "")
            .ok();
        let check = format!("{command} t.nwk --check t.tsv --format answer");
        assert_eq!(desk.run(&check, "").ok(), value);
    }
}
