//! Excel workbooks, as programs write them.

use super::amounts::quietly;
use super::*;
use std::io::Cursor;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

/// The parts of a workbook that is being put together.
#[derive(Default)]
struct Book {
    /// The elements that list the sheets, and those that lead to their parts.
    sheet_list: String,
    relations: String,
    /// The XML of each sheet.
    sheets: Vec<String>,
    /// The format of each style after the first: a built-in number, or a code.
    formats: Vec<String>,
    /// The elements of the strings that cells share.
    shared: String,
    /// The element that says when formulas are to be calculated.
    calculation: &'static str,
}

impl Book {
    /// A workbook of one sheet. See [`Book::sheet`].
    fn of(rows: &str) -> Self {
        Self::default().sheet("Staff", rows)
    }

    /// Adds a sheet with a row a line, and bars between the cells. A cell is a number, text (after
    /// `'` if it looks like a number), `number@format`, or its own XML.
    fn sheet(self, name: &str, rows: &str) -> Self {
        self.sheet_in_state(name, "visible", rows)
    }

    fn sheet_in_state(mut self, name: &str, state: &str, rows: &str) -> Self {
        let mut data = String::new();
        for row in rows.lines() {
            let cells: String = row.split('|').map(|cell| self.cell(cell)).collect();
            data += &format!("<row>{cells}</row>");
        }
        let id = self.sheets.len();
        self.sheet_list += &format!(r#"<sheet name="{name}" state="{state}" r:id="{id}"/>"#);
        self.relations +=
            &format!(r#"<Relationship Id="{id}" Type="/worksheet" Target="{id}.xml"/>"#);
        self.sheets.push(format!("<sheetData>{data}</sheetData>"));
        self
    }

    /// Merges some `regions` of the last sheet, such as `A2:A4`.
    fn merging(mut self, regions: &[&str]) -> Self {
        let sheet = self.sheets.last_mut().unwrap();
        *sheet += "<mergeCells>";
        for region in regions {
            *sheet += &format!(r#"<mergeCell ref="{region}"/>"#);
        }
        *sheet += "</mergeCells>";
        self
    }

    /// As programs that cannot calculate leave a workbook.
    fn awaiting_calculation(mut self) -> Self {
        self.calculation = r#"<calcPr fullCalcOnLoad="1"/>"#;
        self
    }

    fn cell(&mut self, cell: &str) -> String {
        if cell.starts_with('<') {
            return cell.into();
        }
        if let Some((number, format)) = cell.split_once('@') {
            self.formats.push(format.replace('"', "&quot;"));
            return format!(r#"<c s="{}"><v>{number}</v></c>"#, self.formats.len());
        }
        if cell.parse::<f64>().is_ok() {
            return format!("<c><v>{cell}</v></c>");
        }
        let text = cell.trim_start_matches('\'');
        format!(r#"<c t="inlineStr"><is><t>{text}</t></is></c>"#)
    }

    fn styles(&self) -> String {
        let mut codes = String::new();
        let mut styles = String::from("<xf/>");
        for (format, custom_id) in self.formats.iter().zip(164..) {
            let built_in = format.parse::<u8>().map(u32::from);
            codes += &format!(r#"<numFmt numFmtId="{custom_id}" formatCode="{format}"/>"#);
            styles += &format!(r#"<xf numFmtId="{}"/>"#, built_in.unwrap_or(custom_id));
        }
        format!("<styleSheet><numFmts>{codes}</numFmts><cellXfs>{styles}</cellXfs></styleSheet>")
    }

    fn bytes(&self) -> Vec<u8> {
        let start =
            r#"<Relationship Type="/relationships/officeDocument" Target="xl/workbook.xml"/>"#;
        let relations = |list: &str| format!("<Relationships>{list}</Relationships>");
        let workbook = format!(
            "<workbook><sheets>{}</sheets>{}</workbook>",
            self.sheet_list, self.calculation
        );
        let mut parts = vec![
            ("_rels/.rels".into(), relations(start)),
            ("xl/workbook.xml".into(), workbook),
            (
                "xl/_rels/workbook.xml.rels".into(),
                relations(&self.relations),
            ),
            ("xl/styles.xml".into(), self.styles()),
            (
                "xl/sharedStrings.xml".into(),
                format!("<sst>{}</sst>", self.shared),
            ),
        ];
        for (id, sheet) in self.sheets.iter().enumerate() {
            let xml = format!("<worksheet>{sheet}</worksheet>");
            parts.push((format!("xl/{id}.xml"), xml));
        }
        zipped(&parts)
    }
}

fn zipped(parts: &[(String, String)]) -> Vec<u8> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (path, content) in parts {
        let options = SimpleFileOptions::default();
        archive.start_file(path, options).unwrap();
        archive.write_all(content.as_bytes()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

/// A workbook of one sheet with these `rows`.
pub fn of_rows(rows: &[impl AsRef<[String]>]) -> Vec<u8> {
    let lines: Vec<String> = rows.iter().map(|row| row.as_ref().join("|")).collect();
    Book::of(&lines.join("\n")).bytes()
}

/// A root with this `threshold` over three leaves.
fn with_threshold(threshold: &str) -> Vec<u8> {
    Book::of(&format!(
        "id|parent|threshold\nr||{threshold}\na|r\nb|r\nc|r"
    ))
    .bytes()
}

#[test]
fn a_percentage_or_a_fraction_is_a_share() {
    for (cell, needed) in [
        ("0.3@9", "1"),
        ("1@10", "3"),
        ("0.66666666666666663@0.0%", "2"),
        ("0.66666666666666663@12", "2"),
        ("1@13", "3"),
        (r#"2@0"%""#, "2"),
    ] {
        assert_eq!(value("quorum", with_threshold(cell)), needed, "{cell}");
    }
    run("quorum", with_threshold("0.3")).refuses(&["30%"]);
}

#[test]
fn a_date_is_no_count() {
    for format in [
        "14",
        "16",
        "20",
        "22",
        "31",
        "46",
        "56",
        "71",
        "81",
        "d/m",
        "[$-407]mmm",
    ] {
        let book = with_threshold(&format!("2@{format}"));
        run("quorum", book).refuses(&["line 2", "a date"]);
    }
}

#[test]
fn the_visible_sheet_with_a_header_is_read_unless_another_is_asked_for() {
    let book = Book::default()
        .sheet_in_state("Old", "hidden", "id|parent\nr\nold|r")
        .sheet("Notes", "Read me first")
        .sheet("Blank", "")
        .sheet("Staff", "id|parent\nr\nnew|r")
        .bytes();
    assert_eq!(plan("quorum", &book), "new");
    run("quorum", &book).says(0, &["\"Staff\" of 4; --sheet"]);
    assert_eq!(plan("quorum --sheet OLD", &book), "old");
    assert_eq!(plan("quorum --sheet 1", &book), "old");
    run("quorum --sheet Stuff", &book).refuses(&["--sheet", "Staff"]);
    run("quorum --sheet Blank", &book).refuses(&["empty"]);
}

#[test]
fn further_pages_come_from_the_sheet_that_lists_them() {
    let book = Book::default()
        .sheet("Queries", "Top queries|Clicks\nboots|3")
        .sheet("Pages", "Top pages|Clicks\n/a|2\n/lost|1");
    let desk = Desk::new().with("console.xlsx", book.bytes());
    let answer = desk.solve("reach --pages console.xlsx", "/,/a\n");
    assert_eq!(names(&answer), ["/lost"]);
}

#[test]
fn text_and_long_ids_come_through_whole() {
    let rows = "id|parent||\nr\n1234567890123456|r\n1234567890123457|r||a note\n\
                a_x005F_x0020_b|r\n<c t=\"inlineStr\"><v>7</v><is><t>7</t></is></c>|r";
    assert_eq!(
        plan("quorum --threshold all", Book::of(rows).bytes()),
        "1234567890123456,1234567890123457,a_x0020_b,7"
    );
}

#[test]
fn what_is_no_whole_workbook_is_refused() {
    let book = with_threshold("2");
    run("quorum", &book[..book.len() / 2]).refuses(&["not a whole xlsx"]);
    let other = zipped(&[("staff.csv".into(), "id,parent\n".into())]);
    run("quorum", other).refuses(&["not an xlsx workbook"]);
    let long = format!("id|parent\nr\n{}|r", "x".repeat(2 << 20));
    run("quorum", Book::of(&long).bytes()).refuses(&["line 3", "1 MiB"]);
}

/// The `book` with another unpacked `size` declared for its last part, which is a sheet.
fn declaring(mut book: Vec<u8>, size: u32) -> Vec<u8> {
    for (signature, offset) in [(b"PK\x03\x04", 22), (b"PK\x01\x02", 24)] {
        let header = book.windows(4).rposition(|bytes| bytes == signature);
        let field = header.unwrap() + offset;
        book[field..field + 4].copy_from_slice(&size.to_le_bytes());
    }
    book
}

#[test]
fn a_workbook_cannot_unpack_past_the_limit() {
    let book = with_threshold("2");
    run("quorum", declaring(book.clone(), 300 << 20)).refuses(&["256 MiB"]);
    run("quorum", declaring(book, 100)).refuses(&["larger than its declared"]);
}

#[test]
fn a_choice_among_sheets_that_could_serve_is_the_users() {
    let book = Book::default()
        .sheet("Template", "id|parent")
        .sheet("2024", "id|parent\nr\nold|r")
        .sheet("2025", "id|parent\nr\nnew|r")
        .bytes();
    run("quorum", &book).refuses(&["\"2024\", \"2025\"", "--sheet 2024"]);
    assert_eq!(quietly("quorum --sheet 2025", &book), "1");
    let untitled = Book::of("1\n2|1").sheet("More", "3\n4|3").bytes();
    run("quorum", untitled).refuses(&["\"More\""]);

    let costs = Book::of("id|cost\na|1")
        .sheet("Late", "id|cost\na|2")
        .bytes();
    let desk = Desk::new().with("m.xlsx", costs);
    desk.run("quorum --metadata m.xlsx", "(a);")
        .refuses(&["m.xlsx", "--sheet"]);
    assert_eq!(
        desk.solve("quorum --metadata m.xlsx --sheet Late", "(a);")["value"],
        2
    );
}

#[test]
fn a_date_cell_is_a_date() {
    let book = Book::of("name|date\na|43904@14\nb|43921.5@22\nc|44300@yyyy-mm-dd");
    let desk = Desk::new().with("m.xlsx", book.bytes());
    let prune = "prune --metadata m.xlsx --group-by month --tips 3 --format table";
    let table = desk.run(prune, "[&R](a:1,b:1,c:1);").ok();
    let months: Vec<_> = table
        .lines()
        .filter_map(|row| row.rsplit('\t').next())
        .collect();
    assert_eq!(months, ["group", "2020-03", "2020-03", "2021-04"]);
}

#[test]
fn a_merged_cell_holds_for_each_of_its_rows() {
    let rows = "Our staff\nid|parent|cost\nr\na|r|1\n\nb||2\nc||4";
    let tree = Book::of(rows).merging(&["A1:C1", "A4:A5", "B4:B7"]);
    assert_eq!(quietly("quorum --threshold all", tree.bytes()), "7");
    let links = Book::of("source|target\n/|/a\n|/b\n/a|/c\n|/d").merging(&["A4:A5", "A2:A3"]);
    assert_eq!(quietly("reach --clicks 1", links.bytes()), "2");
}

#[test]
fn a_merged_amount_may_be_a_total() {
    let book = Book::of("id|parent|cost\nr\na|r|5\nb|r").merging(&["C3:C4"]);
    run("quorum", book.bytes()).refuses(&["line 4", "merged"]);
}

fn formula(result: &str) -> String {
    format!("<c><f>X1</f><v>{result}</v></c>")
}

#[test]
fn a_formula_counts_only_if_it_was_calculated() {
    let costing = |first: &str, second: &str| {
        let rows = format!("a|r|{}\nb|r|{}", formula(first), formula(second));
        Book::of(&format!("id|parent|cost\nr\n{rows}"))
    };
    let refusal = ["line 3", "\"cost\"", "never calculated", "recalculate"];
    run("quorum", costing("", "").bytes()).refuses(&refusal);
    run("quorum", costing("0", "0").awaiting_calculation().bytes()).refuses(&refusal);
    assert_eq!(quietly("quorum", costing("0", "0").bytes()), "0");
    let with_results = costing("0", "7").awaiting_calculation();
    assert_eq!(quietly("quorum", with_results.bytes()), "7");
}

#[test]
fn an_uncalculated_formula_matters_only_where_it_is_read() {
    let unread = "=\nid|parent|cost|bonus\nr||=\na|r|3|=".replace('=', &formula(""));
    assert_eq!(quietly("quorum", Book::of(&unread).bytes()), "3");
    for (command, rows) in [
        ("quorum", "id|parent\nr\n=|r"),
        ("reach", "source|target\n/|/a\n/|="),
    ] {
        let book = Book::of(&rows.replace('=', &formula("0"))).awaiting_calculation();
        run(command, book.bytes()).refuses(&["line 3", "never calculated"]);
    }
}

/// A root over leaves with these `cells` under the `title`.
fn with_amounts(title: &str, cells: &[&str]) -> Vec<u8> {
    let mut rows = format!("id|parent|{title}\nr");
    for (leaf, cell) in cells.iter().enumerate() {
        rows += &format!("\nleaf{leaf}|r|{cell}");
    }
    Book::of(&rows).bytes()
}

#[test]
fn text_obeys_the_decimal_mark_and_stored_numbers_do_not() {
    let all = "quorum --threshold all";
    let book = with_amounts("cost", &["'950.000", "1.125", "2.5"]);
    let with_mark = |mark: &str| quietly(&format!("{all} --decimal-mark {mark}"), &book);
    assert_eq!(with_mark("comma"), "950003.625");
    assert_eq!(with_mark("point"), "953.625");
    run(all, &book).refuses(&["line 3", "--decimal-mark comma"]);
    let shown = with_amounts("cost", &["'950.000", "1.200.000", "1.125"]);
    assert_eq!(quietly(all, shown), "2150001.125");
    let grouped = with_amounts("cost", &["1,200", "2.5"]);
    run(all, grouped).refuses(&["\"1,200\"", "--decimal-mark"]);
    assert_eq!(quietly(all, with_amounts("cost", &["1.125"])), "1.125");
}

#[test]
fn thirds_and_sixths_weigh_exactly_that() {
    for format in ["0", "10", "12", "0.00"] {
        let third = format!("{}@{format}", 1.0 / 3.0);
        let sixth = format!("{}@{format}", 1.0 / 6.0);
        let book = with_amounts("weight", &[&third, &third, &sixth, &sixth]);
        assert_eq!(quietly("quorum --threshold 2/3", &book), "2", "{format}");
        assert_eq!(quietly("quorum --threshold >2/3", &book), "3", "{format}");
    }
    let halves = with_amounts("weight", &["1.5@12", "1", "0.5@12"]);
    assert_eq!(quietly("quorum --threshold 50%", halves), "1");
}

#[test]
fn formats_give_amounts_their_units() {
    let dollars = r##"5@_("$"* #,##0.00_);_("$"* "-"??_)"##;
    let mixed = with_amounts("cost", &[dollars, "3@#,##0 [$€-407]"]);
    run("quorum", mixed).refuses(&["line 4", "€", "line 3", "$"]);
    let alike = with_amounts("cost", &[dollars, "$2", "1", "3@[Red][$-409]0"]);
    assert_eq!(quietly("quorum --threshold all", alike), "11");
    let masses = with_amounts("weight", &[r#"5@0" kg""#, r#"300@0" g""#]);
    run("quorum", masses).refuses(&["line 4", "\"g\"", "\"kg\""]);
}

#[test]
fn ids_that_are_stored_as_numbers_are_read_as_shown_or_refused() {
    let outline = "quorum --path-separator . --threshold all";
    let shown = Book::of("id\n1\n1.1\n1.9\n1.1@2").bytes();
    assert_eq!(plan(outline, &shown), "1.1,1.9,1.10");
    assert_eq!(quietly(outline, &shown), "3");
    let lost = Book::of("id\n1\n1.1\n1.9\n1.1").bytes();
    run(outline, lost).refuses(&["line 5", "line 3", "as text"]);
}

#[cfg(target_os = "linux")]
#[test]
fn blank_cells_far_to_the_right_take_no_memory() {
    let mut rows = String::from("id|parent\nr");
    for line in 3..30_003 {
        rows += &format!("\nleaf{line}|r|<c r=\"XFD{line}\" s=\"0\"/>");
    }
    let desk = Desk::new().with("far.xlsx", Book::of(&rows).bytes());
    let limited = desk.shell("ulimit -d 400000; rootward quorum far.xlsx --format answer");
    assert_eq!(limited.ok(), "15001\n");
}

#[cfg(target_os = "linux")]
#[test]
fn a_long_text_that_many_cells_share_is_held_once_or_refused() {
    let run = |title: &str, leaves: usize| {
        let mut rows = format!("id|parent|{title}\nr");
        for leaf in 0..leaves {
            rows += &format!("\nleaf{leaf}|r|<c t=\"s\"><v>0</v></c>");
        }
        let mut book = Book::of(&rows);
        book.shared = format!("<si><t>{}</t></si>", "x".repeat(500_000));
        let desk = Desk::new().with("long.xlsx", book.bytes());
        desk.shell("ulimit -d 400000; rootward quorum long.xlsx --format answer")
    };
    assert_eq!(run("notes", 2000).ok(), "1001\n");
    run("label", 2000).refuses(&["column 3", "416 MiB"]);
    run("notes", 10_000).refuses(&["column 3", "4,096 MiB"]);
}
