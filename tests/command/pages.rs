//! Lists of further pages.

use super::*;

const LINKS: &str = "https://e.org/,https://e.org/a\n";
const LOST: &str = "https://e.org/lost\n";

/// Runs on a site of two pages with a `list`, in which `~` is the site's address.
fn listed(file: &str, list: &str) -> Run {
    let desk = Desk::new().with(file, list.replace('~', "https://e.org"));
    desk.run(&format!("reach --pages {file} --format list"), LINKS)
}

fn sitemap(top: &str, entry: &str, paths: &[&str]) -> String {
    let mut xml = format!("<{top}>");
    for path in paths {
        xml += &format!("<{entry}><loc>https://e.org/{path}</loc></{entry}>");
    }
    xml + &format!("</{top}>")
}

fn index(paths: &[&str]) -> String {
    sitemap("sitemapindex", "sitemap", paths)
}

fn urls(paths: &[&str]) -> String {
    sitemap("urlset", "url", paths)
}

#[test]
fn a_known_title_settles_the_column() {
    for list in [
        "URL\n~/a\n~/lost\n",
        "# kept by hand\n~/a # fine\n#~/old\n~/lost\n",
        "Top pages,Clicks,CTR\n~/a,10,1%\n~/lost#part,5,2%\n",
        "Häufigste Seiten;Klicks\n~/a;1,5\n~/lost;2,5\n",
        "Pages\n\"Address\",\"Words\"\n\"~/a\",\"1\"\n\"~/lost\",\"2\"\n",
        "# ----\n# Start date: 20260101\n\nPage path,Views\n/a,3\n/lost,1\n",
        "Name,March\nURL,Status\n~/lost,200\n~/gone,404\n",
        "#,Name,URL\n1,First,~/a\n2,Second,~/lost\n",
        "Title\tAddress\nFirst\t~/a\nTitle\tAddress\nSecond\t~/lost\n",
        r#"[{"url":"~/a","views":1},{"url":"~/lost","views":2}]"#,
    ] {
        for file in ["list", "list.csv"] {
            let run = listed(file, list);
            assert_eq!((&*run.out, &*run.err), (LOST, ""), "{list}");
        }
    }
}

#[test]
fn failures_redirects_and_assets_are_no_pages() {
    let rows = "~/lost,text/html; charset=UTF-8,200\n~/s.css,text/css,200\n\
                ~/gone,text/html,404\n~/old,text/html,301\n~/blocked,,0\n";
    for header in [
        "Internal - All\nAddress,Content,Status Code",
        "Adresse,Type de contenu,Code HTTP",
    ] {
        let run = listed("list.csv", &format!("{header}\n{rows}"));
        assert_eq!((&*run.out, &*run.err), (LOST, ""), "{header}");
    }
}

#[test]
fn addresses_show_their_column_and_its_title() {
    for list in [
        "Strony\n~/a\n~/lost\n",
        "Nr,Strona\n1,~/a\n2,~/lost\n",
        "Name,Link\nLost,~/lost\n",
        "~/a,1\n~/lost,2\n",
    ] {
        let run = listed("list", list);
        assert_eq!((&*run.out, &*run.err), (LOST, ""), "{list}");
    }
    listed("list", "Nr\tStrona\n1\tx\n").refuses(&["line 1", "\"Nr\"", "\"URL\""]);
}

#[test]
fn statuses_and_content_types_need_their_titles() {
    listed("list", "URL,Kod\n~/a,200\n~/lost,404\n").refuses(&["\"Kod\"", "statuses"]);
    listed("list", "URL,Typ\n~/a,text/html\n~/lost,text/css\n")
        .refuses(&["\"Typ\"", "content types"]);
    assert_eq!(listed("list", "URL,Preview\n~/lost,image/png\n").ok(), LOST);
    assert_eq!(
        listed("list", "URL,Words\n~/a,200\n~/lost,731\n").ok(),
        LOST
    );
}

#[test]
fn a_word_among_addresses_is_skipped_and_named() {
    let run = listed("list", "URL,Views\n~/lost,1\nTotal,1\n");
    run.says(0, &["line 3", "\"Total\""]);
    assert_eq!(run.out, LOST);
}

#[test]
fn a_plain_name_may_hold_a_comma_or_look_like_a_title() {
    let desk = Desk::new().with("list", "Paris, France\npage\nTrack #5\n");
    let answer = desk.solve("reach --home top --pages list", "from,to\ntop,a\n");
    assert_eq!(names(&answer), ["Paris, France", "page", "Track #5"]);
}

#[test]
fn a_near_spelling_is_matched() {
    for page in ["~/a/", "/a/", "http://e.org/a", "http://www.e.org/a/"] {
        let run = listed("list", &format!("{page}\n~/lost\n"));
        assert_eq!((&*run.out, &*run.err), (LOST, ""));
    }
    let desk = Desk::new().with("list", "/gone/\n");
    let crawl = "from,to,status\n/,/a,200\n/,/gone,404\n";
    assert_eq!(names(&desk.solve("reach --pages list", crawl)), ["/gone/"]);
}

#[test]
fn an_index_brings_the_sitemaps_beside_it_as_inputs() {
    let desk = Desk::new()
        .with(
            "maps/all.xml",
            index(&["x/one.xml", "fr/all.xml", "more.xml"]),
        )
        .with("maps/one.xml.gz", gzip(urls(&["a", "b"]).as_bytes()))
        .with("maps/fr/all.xml", urls(&["c"]))
        .with("maps/more.xml", index(&["more.xml", "last.xml.gz"]))
        .with("maps/last.xml", urls(&["d"]));
    let question = "reach --pages maps/all.xml --format list";
    let plan = desk.run(question, LINKS).ok();
    assert_eq!(plan.replace("https://e.org/", ""), "b\nc\nd\n");
    desk.run(&format!("{question} -o maps/last.xml"), LINKS)
        .refuses(&["would replace"]);
}

#[test]
fn an_index_is_refused_with_the_parts_that_are_missing_or_damaged() {
    let desk = Desk::new()
        .with(
            "maps/all.xml",
            index(&["one.xml", "fr/all.xml", "../up.xml"]),
        )
        .with("maps/few.xml", index(&["one.xml"]))
        .with("maps/one.xml", "<urlset><url>")
        .with("up.xml", urls(&["a"]));
    desk.run("reach --pages maps/all.xml", LINKS)
        .refuses(&["2 sitemaps", "fr/all.xml", "up.xml"]);
    desk.run("reach --pages maps/few.xml", LINKS)
        .refuses(&["one.xml", "damaged"]);
}
