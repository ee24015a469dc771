//! Tables of links: what is settled and what is refused.

use super::*;

const SITE: &str = "https://e.org";

/// The `rows` with the site's address in place of each `~`.
fn whole(rows: &str) -> String {
    rows.replace('~', SITE)
}

/// Asserts the pages that are more than a click from home, and that there is no warning.
#[track_caller]
fn settled(options: &str, rows: &str, far: &str) {
    assert_eq!(solved(options, rows, far), "");
}

#[track_caller]
fn refused(rows: &str, words: &[&str]) {
    run("reach", whole(rows)).refuses(words);
}

#[track_caller]
fn solved(options: &str, rows: &str, far: &str) -> String {
    let arguments = format!("reach --clicks 1 --format list {options}");
    let run = run(&arguments, whole(rows));
    let mut pages: Vec<&str> = run.out.lines().collect();
    pages.sort_unstable();
    assert_eq!((run.status, pages.join(" ")), (0, whole(far)), "{run:?}");
    run.err
}

#[test]
fn titles_give_the_direction() {
    for header in ["url,referer", "To,From", "Ziel,Quelle", "page,found on"] {
        settled("", &format!("{header}\n/a,/\n/b,/a\n"), "/b");
    }
    settled("", "/,/a\n/a,/b\n", "/b");
    settled("", "url,referer\n/,-\n/a,/\n/b,/a\n", "/b");
}

#[test]
fn a_direction_by_position_is_refused_until_a_column_is_named() {
    let links = "/,/a\n/a,/b\n/b,/\n";
    for header in ["one,other", "url,other", "page,url"] {
        let table = format!("{header}\n{links}");
        refused(&table, &["line 1", "--source-column"]);
        let (first, second) = header.split_once(',').unwrap();
        settled(&format!("--source-column {first}"), &table, "/b");
        settled(&format!("--source-column {second}"), &table, "/a");
    }
    settled("", &format!("one,target\n{links}"), "/b");
    settled("", "/,/a,1\n/a,/b,0.5\n", "/b");
    let wide = "/,/a,/c\n/a,/b,\n";
    refused(wide, &["line 1", "--target-column"]);
    settled("--source-column 1 --target-column 2", wide, "/b");
}

#[test]
fn a_first_row_that_may_be_a_header_is_refused() {
    let table = "n1,n2\ntop,a\na,b\n";
    run("reach --home top", table).refuses(&["line 1", "\"n1\"", "--source-column"]);
    settled("--home top --source-column n1", table, "b");
}

#[test]
fn relative_targets_lead_where_a_browser_goes() {
    let links = "~/,/a/\n~/,b/\n~/a/,x#top\n~/b/,x\n~/b/,../a/\n~/b/,#top\n~/b/,//else.org/\n";
    settled("", links, "~/a/x ~/b/x");
    settled("", "~/,/a\n/a,/b\n~/b,~/a\n", "~/b");
    settled("", "/,/a/\n/a/,./x\n/a/,y\n/a/y,../\n", "/a/x /a/y");
    settled("", "/,a\na,b\n", "b");
    let moved = "type,from,to,status\nhref,~/,/old,301\nredirect,~/old,/new,200\n\
                 href,~/new,/gone,404\nhref,~/new,deep,200\n";
    settled("", moved, "~/deep");
    let twice = "from,to,status\n~/,a/,200\n~/,p,404\n~/a/,p,200\n";
    settled("", twice, "~/a/p");
}

#[test]
fn a_plan_may_spell_a_relative_target_as_the_table_does() {
    let desk = Desk::new().with("plan", "/b\n");
    desk.run("reach --clicks 1 --check plan", whole("~/,/a\n~/a,/b\n"))
        .says(0, &["valid"]);
}

#[test]
fn whole_targets_beside_paths_need_the_base_unless_all_are_whole() {
    settled("", "/,~/a\n/a,~/b\n/a,https://else.org/\n", "~/b");
    let links = "/,~/a\n/a,/b\n";
    refused(links, &["line 1", "--base-url"]);
    settled("--base-url e.org", links, "/b");
}

#[test]
fn other_schemes_are_no_pages_but_a_colon_may_be_part_of_a_name() {
    let others = ["sms:+1", "MAILTO:a@e.org", "ftp://e.org/x", "viber:chat"];
    for (top, page) in [("~/", "~/a"), ("/", "/a")] {
        let links = others.map(|other| format!("{page},{other}\n")).concat();
        settled("", &format!("{top},{page}\n{links}"), "");
    }
    let wiki = "Main,Art\nArt,Help:Contents\nArt,std::map\nArt,tel:1\nArt,irc://e.org\n";
    settled("--home Main", wiki, "Help:Contents std::map");
}

#[test]
fn crawlers_are_read_in_their_own_words() {
    let dialects = [
        "Type,Source,Destination,Code HTTP;Hyperlien;Redirection HTTP;Canonique HTML",
        "Typ,Quelle,Ziel,Statuscode;Hyperlink;HTTP-Weiterleitung;Bild",
        "Tipo,Fuente,Destino,Código de estado;Hipervínculo;Redirección HTTP;Imagen",
        "Link type,Source URL,Target URL,Target HTTP status code;Href link;Redirect;Sitemap URL",
    ];
    for dialect in dialects {
        let words: Vec<&str> = dialect.split(';').collect();
        let [header, link, redirect, other] = words[..] else {
            panic!("{dialect}");
        };
        let crawl = format!(
            "{header}\n{link},~/,~/old,301\n{redirect},~/old,~/a,200\n{link},~/a,~/b,200\n\
             {link},~/a,~/gone,404\n{other},~/,~/b,200\n"
        );
        settled("", &crawl, "~/b");
    }
}

#[test]
fn a_status_belongs_to_the_end_that_its_title_names() {
    let crawl = "Source,Source Status,Target,Target Status\n\
                 /,200,/a,200\n/a,200,/gone,404 Not Found\n/lost,404,/,200\n/a,200,/b,200.0\n";
    settled("", crawl, "/b");
    settled("", "from,to,status\n/,/a,1\n/a,/b,0\n", "/b");
}

#[test]
fn a_type_that_is_not_known_is_no_link_beside_hyperlinks_and_else_refused() {
    let crawl = "Type,Source,Destination,Status Code\n\
                 Hyperlink,/,/a,200\nHyperlink,/a,/b,200\nBeacon,/,/b,200\n";
    assert!(solved("", crawl, "/b").contains("line 4: 1 row is skipped"));
    let foreign = crawl.replace("Hyperlink", "Odkaz");
    refused(&foreign, &["line 2", "\"Odkaz\", \"Beacon\""]);
    settled("", "from,to,type\n/,/a,menu\n/a,/b,body\n", "/b");
    settled(
        "",
        "Source,Target,Type\n/,/a,Directed\n/a,/b,Directed\n",
        "/b",
    );
}

#[test]
fn types_and_statuses_under_other_titles_are_refused() {
    let crawl = "Sort,from,to,Kod\nhref,/,/a,200\nimage,/a,/b.png,200\nhref,/a,/gone,404\n";
    refused(crawl, &["\"Sort\" looks like types"]);
    refused(&crawl.replace("Sort", "Type"), &["\"Kod\" looks like HTTP"]);
    settled("", "from,to,weight\n/,/a,200\n/a,/b,404\n", "/b");
}

#[test]
fn a_redirect_written_as_a_link_is_followed_in_any_order() {
    let mut rows = [
        "HREF,~/,~/old,301",
        "HREF,~/old,~/a,200",
        "IMG,~/a,~/p.png,302",
        "HREF,~/p.png,~/q.png,200",
        "HREF,~/a,~/b,200",
    ];
    for _ in 0..2 {
        let crawl = format!("Type,Source,Destination,Status Code\n{}", rows.join("\n"));
        settled("", &crawl, "~/b");
        rows.reverse();
    }
}

#[test]
fn a_redirect_to_nowhere_known_is_refused() {
    let crawl = "from,to,status\n/,/old,301\n/,/a,200\n/new,/,200\n";
    refused(crawl, &["\"/old\"", "export the redirects"]);
    settled("", &crawl.replace("/new", "/old/"), "");
}

#[test]
fn a_cell_may_join_the_links_of_a_page() {
    let pages = r#"{"url":"~/","links_url":"~/@@~/a#x@@~/gone@@~/a/@@search","status":200}
                   {"url":"~/a","links_url":"~/b@@mailto:a@e.org","status":200}
                   {"url":"~/gone","links_url":"~/","status":404}
                   {"url":"~/lone","status":200}"#;
    settled("", pages, "~/b ~/lone");
    run("reach", whole(pages)).says(0, &["2 linked pages without a row"]);
    let moved = "url,links_url,redirect_urls,redirect_reasons\n~/,~/old,,\n\
                 ~/new,~/b,~/old@@~/older,meta refresh\n";
    settled("", moved, "~/b");
    let spaced = "from,to\n/,/a\n/,/b; /c\n";
    refused(spaced, &["line 3", "several"]);
}

#[test]
fn a_row_without_a_target_is_a_page() {
    let crawl = "type,from,to,status\nhref,/,/a,200\n,/lone,,\n,/gone,,404\n";
    settled("", crawl, "/lone");
}

#[test]
fn a_home_among_several_sites_is_refused() {
    let links = "~/,~/a\n~/a,https://blog.e.org/\nhttps://blog.e.org/,~/\n";
    refused(links, &["--home", "https://blog.e.org/"]);
    settled(
        "",
        &links.replace("blog.e.org/", "blog.e.org/x"),
        "https://blog.e.org/x",
    );
    settled("--home www.e.org", links, "https://blog.e.org/");
}

#[test]
fn near_spellings_are_one_page_unless_both_are_shown_to_exist() {
    settled("", "/,/a\n/a/,/b\n", "/b");
    settled("", "~/,http://www.e.org/a/\n~/a,~/b\n", "~/b");
    settled("", "/,/a\n/a/,/\n/a,/\n", "/a/");
    settled("", "from,to,status\n/,/a,200\n/a/,/,200\n", "/a/");
}

#[test]
fn names_that_may_mean_something_else_are_refused() {
    refused("/,/a\n/#/b,/a\n", &["line 2", "%23"]);
    refused("from,to\n/,/a\n#note\n", &["line 3", "comment"]);
    settled("", "# note\n/,/a\n# more\n/a#top,/b#end\n", "/b");
}

#[test]
fn what_holds_no_links_is_refused_as_what_it_is() {
    for checker in [
        "url,status,state,parent\n~/a,200,OK,~/\n",
        "urlname;parentname;valid;url\n/a;~/;True;~/a\n",
    ] {
        refused(checker, &["link checker", "wget -mkE"]);
    }
    run("reach", "WARC/1.1\r\nWARC-Type: warcinfo\r\n").refuses(&["web archive"]);
    run("reach", r#"{"url":"/","links":["/a","/b"]}"#).refuses(&["line 1", "a list"]);
    run("reach", "url,status\n/,200\n/a,200\n").refuses(&["list of pages", "--pages"]);
}
