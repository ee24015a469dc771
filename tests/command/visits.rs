//! Weights of pages, from the exports of Search Console and Analytics.

use super::advice::site;
use super::*;

const PAGES: [&str; 5] = [
    "index.html:",
    "a/index.html:",
    "b.html:",
    "c/index.htm:",
    "d/index.php:",
];

/// Asks for the weight of all pages but home.
fn weighed(options: &str, rows: &str) -> Run {
    let question = "reach s --links 0 --metadata v.csv --format answer";
    let column = if options.contains("--weight") {
        ""
    } else {
        "--weight-column Views"
    };
    site(&PAGES)
        .with("v.csv", rows)
        .run(&format!("{question} {column} {options}"), "")
}

#[test]
fn the_rows_of_a_page_are_added_however_they_spell_it() {
    let rows = "# Export\nTop pages,Views\nhttps://a.org/a/,\"1,500.5\"\nhttps://a.org/a/#x,600\n\
                /b,2000\n/gone,9\n";
    assert_eq!(weighed("", rows).ok(), "4100.5\n");
    assert_eq!(
        weighed("", "Views,Top pages\n5,/b.html\n7,/a\n").ok(),
        "12\n"
    );
}

#[test]
fn any_index_file_stands_for_its_folder() {
    assert_eq!(
        weighed("", "Page,Views\n/c/,1\n/d,20\n/a/index.html,300\n").ok(),
        "321\n"
    );
    let desk = Desk::new().with("v.csv", "Page,weight\n/a/index.php,7\n");
    let crawl = "https://e.org/,\nhttps://e.org/a/,\n";
    let run = desk.run(
        "reach --links 0 --metadata v.csv --format answer",
        format!("from,to\n{crawl}"),
    );
    assert_eq!(run.ok(), "7\n");
}

#[test]
fn rows_of_another_host_or_folder_are_not_ours() {
    let rows = "Page,Views\nhttps://a.org/b,1\nhttp://www.a.org/a/,20\nhttps://shop.a.org/c/,300\n";
    weighed("", rows).refuses(&["line 4", "shop.a.org", "--base-url"]);
    assert_eq!(weighed("--base-url a.org", rows).ok(), "21\n");
    let rows = "Page,Views\nhttps://a.org/v2/b,1\n/v2/a/,20\nhttps://a.org/c/,300\n/b,4000\n";
    assert_eq!(weighed("--base-url /v2/", rows).ok(), "21\n");
}

#[test]
fn totals_are_skipped_and_segments_are_never_added() {
    assert_eq!(
        weighed("", "Page path,Views\n,8,Grand total\n/b,8\n").ok(),
        "8\n"
    );
    let by_row = "Segment,Page path,Views\nAll Users,/b,8\nMobile,/b,5\nMobile,/a/,1\n";
    assert_eq!(weighed("", by_row).ok(), "8\n");
    weighed("", &by_row.replace("All Users", "Paid")).refuses(&["line 3", "segments"]);
    let by_column = "Page path,Views,Views\n/b,8,5\n";
    weighed("", by_column).refuses(&["segments", "--weight-column 2"]);
    assert_eq!(weighed("--weight-column 3", by_column).ok(), "5\n");
    let by_table = "# All Users\nPage path,Views\n/b,8\n\n# Mobile\nPage path,Views\n/b,5\n";
    weighed("", by_table).refuses(&["line 7", "segments"]);
    assert_eq!(weighed("", &by_table.replace("/b,5", "/a/,5")).ok(), "13\n");
}
