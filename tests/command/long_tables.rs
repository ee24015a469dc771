//! Tables that are long enough to be read in many batches, by several threads.

use super::{Desk, Run, names, rootward};
use fastrand::Rng;

/// Runs on a file of these `rows`, and asserts that the number of threads changes nothing.
#[track_caller]
fn on_any_threads(arguments: &str, header: &str, rows: &[String]) -> Run {
    let desk = Desk::new().with("rows.csv", format!("{header}\n{}\n", rows.join("\n")));
    let [one, two, five] = ["1", "2", "5"].map(|threads| {
        let mut command = rootward(&format!("{arguments} rows.csv --format json"));
        desk.launch(command.env("ROOTWARD_THREADS", threads), b"")
    });
    assert_eq!(one, two);
    assert_eq!(one, five);
    one
}

#[test]
fn each_kind_of_address_is_known_anywhere_in_a_long_list_of_links() {
    const PAGES: usize = 140_000;
    let link = |page: usize| format!("https://a.org/{},\"https://a.org/{page}\"", page / 100);
    let mut rows: Vec<String> = (1..PAGES).map(link).collect();
    let others = [
        "https://A.ORG:443/7,https://a.org/respelled",
        "https://a.org/8#top,https://a.org/first@@https://a.org/second",
        "https://a.org/respelled,https://a.org/0",
        "https://a.org/first,https://a.org/0",
        "https://a.org/second#end,https://a.org/0",
        "https://a.org/page/7/,https://a.org/0",
        "https://a.org/orphan,https://b.org/",
    ];
    rows.extend(others.map(String::from));
    Rng::with_seed(1).shuffle(&mut rows);
    let answer = on_any_threads("reach --home /0 --clicks 3", "source,target", &rows).json();
    assert_eq!(names(&answer), ["https://a.org/orphan"]);
}

#[test]
fn the_rows_of_a_long_hierarchy_may_come_in_any_order() {
    // Of ten members at each of five levels, a majority is six.
    let row = |node: usize| format!("n{node},n{}", (node - 1) / 10);
    let mut rows: Vec<String> = (1..111_111).map(row).collect();
    rows.push("n0,".into());
    Rng::with_seed(1).shuffle(&mut rows);
    let answer = on_any_threads("quorum --threshold 60%", "id,parent", &rows).json();
    assert_eq!(answer["value"], 6u32.pow(5));
}

#[test]
fn the_first_of_several_faults_is_the_one_reported() {
    let faults = [("/a,/b,/c", "3 cells"), ("/a,\"/b\n\"c", "a quote opens")];
    for (command, header) in [("reach", "source,target"), ("quorum", "id,parent")] {
        for [(first, cause), (second, _)] in [faults, [faults[1], faults[0]]] {
            let mut rows: Vec<String> = (0..150_000).map(|node| format!("/{node},/0")).collect();
            rows[70_000] = first.into();
            rows[100_000] = second.into();
            on_any_threads(command, header, &rows).refuses(&["line 70002", cause]);
        }
    }
}
