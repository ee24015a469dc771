//! Excel workbooks, as programs write them.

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
        let start = r#"<Relationship Type="/relationships/officeDocument" Target="xl/book.xml"/>"#;
        let relations = |list: &str| format!("<Relationships>{list}</Relationships>");
        let workbook = format!("<workbook><sheets>{}</sheets></workbook>", self.sheet_list);
        let mut parts = vec![
            ("_rels/.rels".into(), relations(start)),
            ("xl/book.xml".into(), workbook),
            ("xl/_rels/book.xml.rels".into(), relations(&self.relations)),
            ("xl/styles.xml".into(), self.styles()),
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
pub fn of_rows(rows: &[[String; 3]]) -> Vec<u8> {
    let lines: Vec<String> = rows.iter().map(|row| row.join("|")).collect();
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
