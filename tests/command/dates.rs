//! Groups by the year or the month of a date.

use super::*;

/// Groups three tips by a `part` of their `dates`, which are under this `title`.
fn grouped(part: &str, title: &str, dates: [&str; 3]) -> Run {
    let [a, b, c] = dates;
    let desk = Desk::new().with("m.tsv", format!("name\t{title}\na\t{a}\nb\t{b}\nc\t{c}\n"));
    let prune = format!("prune --tips 3 --metadata m.tsv --format table --group-by {part}");
    desk.run(&prune, "[&R](a:1,b:1,c:1);")
}

fn groups(part: &str, title: &str, dates: [&str; 3]) -> String {
    let table = grouped(part, title, dates).ok();
    let cells = table
        .lines()
        .skip(1)
        .filter_map(|row| row.rsplit('\t').next());
    cells.collect::<Vec<_>>().join(" ")
}

#[test]
fn dates_in_any_usual_form_make_the_same_groups() {
    for dates in [
        ["2019-03-04", "2019-11-XX", "2021-03"],
        ["3/4/2019", "11/25/2019", "3/1/2021"],
        ["04.03.2019", "25.11.2019", "01.03.2021"],
        ["4-Mar-2019", "November 2019", "2021/03/01"],
        ["2019.18", "2019.9", "[2021.17:2021.2]"],
    ] {
        assert_eq!(groups("year", "date", dates), "2019 2019 2021");
        assert_eq!(
            groups("Month", "Collection_Date", dates),
            "2019-03 2019-11 2021-03"
        );
    }
}

#[test]
fn september_has_two_short_names() {
    let dates = ["Sept 2021", "3 Sep 2021", "September 2021"];
    assert_eq!(groups("month", "date", dates), "2021-09 2021-09 2021-09");
}

#[test]
fn what_is_not_known_of_a_date_makes_a_group_of_its_own() {
    let dates = ["?", "2019/2020", "2019"];
    assert_eq!(groups("year", "date", dates), "  2019");
    assert_eq!(groups("month", "date", dates), "  ");
    grouped("year", "date", dates).says(0, &["2 tips have no year"]);
}

#[test]
fn what_is_no_date_or_could_be_two_is_refused_with_its_line() {
    grouped("year", "date", ["2019", "43900", "2019"]).refuses(&["m.tsv: line 3", "43900"]);
    let unclear = ["3/4/2019", "5/6/2019", "1/2/2021"];
    grouped("month", "date", unclear).refuses(&["m.tsv: line 2", "day or its month"]);
    assert_eq!(groups("year", "date", unclear), "2019 2019 2021");
}

#[test]
fn an_option_names_any_other_column_of_dates() {
    let dates = ["2019", "2020", "2021"];
    grouped("year", "Taken", dates).refuses(&["\"Taken\"", "--date-column"]);
    assert_eq!(
        groups("year --date-column Taken", "Taken", dates),
        "2019 2020 2021"
    );
    grouped("name --date-column Taken", "Taken", dates).refuses(&["--date-column", "year"]);
    let both = ["2019\t2018"; 3];
    grouped("year", "date\tcollection date", both).refuses(&["--date-column"]);
}

#[test]
fn what_is_no_date_stops_nothing_if_its_tip_is_excluded_or_absent() {
    let rows = "name,date\na,2019-03-04\nb,unknown\nc,2021-05-06\nd,unknown\nabsent,NA\n";
    let desk = Desk::new().with("m.csv", rows);
    let ask = |options: &str| {
        let prune = format!("prune --metadata m.csv --tips 1 --format list {options}");
        desk.run(&prune, "(a:3,b:5,c:1,d:4);")
    };
    for (options, plan) in [
        ("--group-by year --group-max 1", "a\n"),
        ("--keep where:year=2021", "c\n"),
        ("--exclude where:date<2020", "c\n"),
    ] {
        let without_both = ask(&format!("--exclude where:date=unknown {options}"));
        assert_eq!(without_both.ok(), plan);
        ask(&format!("--exclude b {options}")).refuses(&["line 5", "no date"]);
    }
}
