//! What a host and a browser make of a folder: rules, frames, indexes and encodings.

use super::*;

/// A folder `site` with these files.
pub fn site(files: &[(&str, &str)]) -> Desk {
    let mut desk = Desk::new();
    for (name, content) in files {
        desk = desk.with(&format!("site/{name}"), content);
    }
    desk
}

/// The pages to link, sorted and joined by commas.
#[track_caller]
pub fn to_link(desk: &Desk, options: &str) -> String {
    let answer = desk.solve(&format!("reach site {options}"), "");
    let mut pages = names(&answer);
    pages.sort_unstable();
    pages.join(",")
}

/// The summary of a run that warns of nothing.
#[track_caller]
pub fn quiet(desk: &Desk, options: &str) -> String {
    let run = desk.run(&format!("reach site {options}"), "");
    assert_eq!(run.err, "");
    run.ok()
}

#[track_caller]
fn warns(desk: &Desk, words: &[&str]) {
    let run = desk.run("reach site --format list", "");
    assert_eq!(run.status, 0, "{run:?}");
    for word in words {
        assert!(run.err.contains(word), "wanted {word:?}: {run:?}");
    }
}

/// A home with one `link`, two other pages and these `rules`.
fn ruled(link: &str, rules: &str) -> Desk {
    site(&[
        ("index.html", &format!("<a href='{link}'>")),
        ("new/a.html", ""),
        ("other.html", ""),
        ("_redirects", rules),
    ])
}

#[test]
fn rules_redirect_and_rewrite_at_no_click() {
    for (link, rules) in [
        ("/old", "\u{feff}# moved\r\n\r\n/old\t/new/a.html # why\r\n"),
        ("/old/", "/old /new/a#top 308"),
        ("/old", "/old/ /new/a?from=old 200"),
        ("/é", "/%C3%A9 /new/a 302!"),
        ("/old/a.html", "/old/* /new/:splat"),
        ("/old/a.php", "/old/*.php /new/:splat.html"),
        ("/post-a", "/post-:slug /new/:slug"),
        ("/p/new-a.php", "/p/:folder-:slug.php /:folder/:slug"),
        ("/a/x/new", "/:id/x/:idea /:idea/:id"),
        (
            "/old",
            "/old /mid\n/mid /late 200\n/late /new/a\n/old /other",
        ),
        ("/old/a", "/old/* /new/:splat\n/old/a /other"),
        ("/old", "/old /other 302 Language=fr\n/old /new/a"),
        ("/old", "https://old.example/* /other 301!\n/old /new/a"),
        ("/new/a", "/new/a /other 301\n/x /y 301!"),
        ("/new/a", "/new/a.html /new/a 301!\n/* /index.html 200"),
    ] {
        let desk = ruled(link, rules);
        assert_eq!(to_link(&desk, "--clicks 1"), "other.html", "{rules}");
        assert!(quiet(&desk, "").contains("no broken links"), "{rules}");
    }
}

#[test]
fn a_file_shadows_a_rule_unless_that_is_forced() {
    let forced = ruled("other.html", "/other /new/a 301!");
    assert_eq!(to_link(&forced, "--clicks 1"), "");
    assert!(quiet(&forced, "").contains("2 pages"));
    ruled("other.html", "\n/other /new/a 301")
        .run("reach site", "")
        .refuses(&["_redirects: line 2", "Cloudflare"]);
    for netlify in ["/other /new/a 301\n/x /y 301!", "/* /new/:splat"] {
        assert_eq!(to_link(&ruled("other.html", netlify), ""), "new/a.html");
    }
}

#[test]
fn rules_hide_no_broken_link() {
    for rules in [
        "/* /index.html 200",
        "/* / 302",
        "/:page /other 200",
        "/* /other.html 404",
        "/typo /typo/",
        "/typo/:id /other",
    ] {
        let desk = ruled("/typo", rules);
        assert_eq!(to_link(&desk, ""), "new/a.html,other.html");
        desk.run("reach site", "").says(0, &["Broken", "typo"]);
    }
    let listed = ruled("/", "/* /index.html 200").with("list", "/lost\n/other\n");
    assert_eq!(to_link(&listed, "--pages list"), "new/a.html,other.html");
    assert_eq!(to_link(&ruled("/old/x", "/old/* /other"), ""), "new/a.html");
}

#[test]
fn links_behind_a_rewrite_start_from_the_address_that_was_asked_for() {
    let desk = ruled("/start", "/start /new/a 200")
        .with("site/new/a.html", "<a href=other.html>")
        .with("site/new/other.html", "");
    assert_eq!(to_link(&desk, ""), "new/other.html");
    let both = desk.with("site/index.html", "<a href=/start><a href=/new/a>");
    assert_eq!(to_link(&both, ""), "");
    let endless = ruled("/app/", "/app/* /new/a 200").with("site/new/a.html", "<a href=more/>");
    assert_eq!(to_link(&endless, ""), "other.html");
}

#[test]
fn a_last_slash_and_a_query_find_their_files() {
    let desk = site(&[
        (
            "index.html",
            "<a href=about/><a href=both/><a href=list.html?x=1><a href=?n=a/b>",
        ),
        ("about.html", ""),
        ("both.html", ""),
        ("both/index.html", ""),
        ("list.html", "<a href=?n=2>"),
        ("list.html?n=2.html", "<a href=?n=3>"),
        ("list.html?n=3", "<html><a href=list.html%3Fn=4.html>"),
        ("list.html?n=4.html", ""),
        ("index.html?n=a%2Fb.html", ""),
    ]);
    assert_eq!(to_link(&desk, "--clicks 4"), "both.html");
}

#[test]
fn rules_that_cannot_be_followed_warn() {
    for (rules, word) in [
        ("/old /other 302 Country=nz", "conditions"),
        ("/old /mid\n/mid /old", "redirect loop"),
        ("/old/* /old/x/:splat", "without end"),
        ("/* /:splat:splat:splat:splat", "without end"),
        ("/old\n/old /other soon", "2 lines"),
    ] {
        let desk = ruled("/old", rules);
        assert_eq!(to_link(&desk, ""), "new/a.html,other.html", "{rules}");
        warns(&desk, &[word]);
    }
}

#[test]
fn rules_that_may_lead_to_a_page_are_refused() {
    for (rules, word) in [
        ("/old id=:id /other 301", "query"),
        ("/old https://example.org/other.html", "--base-url"),
    ] {
        ruled("/old", rules).run("reach site", "").refuses(&[word]);
    }
}

#[test]
fn home_and_listed_pages_may_be_rules() {
    let desk = site(&[
        ("en/index.html", "<a href=a.html>"),
        ("en/a.html", ""),
        ("_redirects", "/ /en/ 302\n/old /en/a"),
    ]);
    let desk = desk.with("list", "/old\n");
    assert_eq!(to_link(&desk, "--clicks 1 --pages list"), "");
    assert_eq!(to_link(&desk, "--home /old"), "en/index.html");
    desk.run("reach site --home en/b.html", "")
        .refuses(&["nearest is \"en/a.html\""]);
}

#[test]
fn a_frame_costs_no_click_however_deep_and_is_no_page() {
    for home in [
        "<iframe src=parts/outer.html></iframe>",
        "<frameset><FRAME SRC='parts/outer.html#x'></frameset>",
        "<noscript><iframe src=moved.html></iframe></noscript>",
    ] {
        let desk = site(&[
            ("index.html", home),
            (
                "moved.html",
                "<meta http-equiv=refresh content=0;parts/outer.html>",
            ),
            ("parts/outer.html", "<frame src=inner.html><a href=#top>"),
            (
                "parts/inner.html",
                "<frame src=outer.html><frame src=/><a href=../a.html>",
            ),
            ("a.html", "<a href=b.html>"),
            ("b.html", ""),
        ]);
        assert_eq!(to_link(&desk, "--clicks 1"), "b.html", "{home}");
        let summary = quiet(&desk, "--clicks 2");
        assert!(
            summary.contains("3 pages") && !summary.contains("orphan"),
            "{summary}"
        );
    }
}

#[test]
fn the_page_that_shows_a_frame_is_proposed_in_its_place() {
    let desk = site(&[
        ("index.html", ""),
        ("host.html", "<frame src=bar.html><frame src=gone.html>"),
        ("bar.html", "<a href=a.html><a href=b.html>"),
        ("a.html", ""),
        ("b.html", ""),
    ]);
    assert_eq!(to_link(&desk, "--clicks 2"), "host.html");
    assert_eq!(to_link(&desk, "--ignore host.html"), "a.html,b.html");
    desk.run("reach site", "").says(0, &["Broken", "gone.html"]);
}

#[test]
fn a_broken_link_in_a_frame_is_one_of_the_page_that_shows_it() {
    let desk = site(&[
        ("index.html", "<frame src=bar.html>"),
        ("bar.html", "<a href=gone.html>"),
    ]);
    let broken = serde_json::json!([{"source": "index.html", "target": "gone.html"}]);
    assert_eq!(desk.solve("reach site", "")["broken"], broken);
}

#[test]
fn a_link_to_a_hidden_file_is_not_broken() {
    let home = "<a href=.well-known/security.txt><a href=.well-known/gone.txt>";
    let desk = site(&[("index.html", home), (".well-known/security.txt", "")]);
    desk.run("reach site", "")
        .says(0, &["1 broken link", "gone.txt"]);
}

#[test]
fn a_framed_page_that_is_linked_too_is_reached_either_way() {
    let desk = site(&[
        ("index.html", "<a href=a.html>"),
        ("a.html", "<a href=both.html>"),
        ("host.html", "<frame src=both.html>"),
        ("both.html", "<a href=b.html>"),
        ("b.html", ""),
    ]);
    assert_eq!(to_link(&desk, "--clicks 1"), "b.html,host.html");
    assert_eq!(to_link(&desk, "--clicks 2"), "host.html");
    assert_eq!(to_link(&desk, "--clicks 3 --ignore host.html"), "");
    assert_eq!(
        to_link(&desk, "--clicks 1 --ignore host.html"),
        "b.html,both.html"
    );
}

#[test]
fn frames_that_only_show_each_other_are_one_page() {
    let desk = site(&[
        ("index.html", ""),
        ("a.html", "<frame src=b.html>"),
        ("b.html", "<frame src=a.html>"),
        ("self.html", "<frame src=self.html>"),
    ]);
    assert_eq!(to_link(&desk, "--clicks 1"), "a.html,self.html");
}

#[test]
fn a_sidebar_on_every_page_is_copied_once() {
    let frame = "<iframe src=toc.html></iframe>";
    let mut desk = site(&[("index.html", frame)]);
    let mut sidebar = String::new();
    for page in 0..200 {
        sidebar += &format!("<a href={page}.html>");
        desk = desk.with(&format!("site/{page}.html"), frame);
    }
    desk.with("site/toc.html", sidebar)
        .run("reach site --clicks 1", "")
        .says(0, &["Nothing needs adding", "201 pages, 200 links"]);
}

#[test]
fn a_shadow_root_is_shown_and_a_plain_template_is_not() {
    let home = "<template shadowrootmode=open><template><a href=a.html></template>\
                <template shadowrootmode=CLOSED><a href=b.html></template></template>\
                <template><template shadowrootmode=open></template><a href=c.html></template>\
                <template shadowrootmode=no><frame src=d.html></template><a href=e.html>\
                <iframe srcdoc=text src=d.html></iframe>";
    let mut desk = site(&[("index.html", home)]);
    for page in ["a", "b", "c", "d", "e"] {
        desk = desk.with(&format!("site/{page}.html"), "");
    }
    assert_eq!(to_link(&desk, ""), "a.html,c.html,d.html");
}

#[test]
fn a_servers_index_stands_for_its_folder_and_its_code_is_refused() {
    let desk = site(&[
        (
            "index.php",
            "<!-- mirrored --><html><a href=shop/><a href=blog>",
        ),
        ("shop/Default.aspx", "<a href=../a.html>"),
        ("blog/index.html", ""),
        ("blog/index.php", "<?php exit;"),
        ("a.html", ""),
    ]);
    assert_eq!(to_link(&desk, "--clicks 1"), "a.html");
    assert!(quiet(&desk, "").contains("4 pages"));
    let desk = desk.with("site/index.php", "<?php top(); ?><a href=shop/>");
    desk.run("reach site", "")
        .refuses(&["index.php", "server's code", "wget"]);
    assert_eq!(to_link(&desk, "--input-format html"), "blog/index.html");
    let linked = site(&[("index.html", "<a href=go.php>"), ("go.php", "<?php go();")]);
    linked
        .run("reach site", "")
        .refuses(&["go.php", "--input-format html"]);
}

#[test]
fn a_page_is_in_the_encoding_that_it_declares() {
    let with_head = |head: &str| {
        let home = [head.as_bytes(), b"<a href=\xe9.html>"].concat();
        site(&[("é.html", ""), ("й.html", "")]).with("site/index.html", home)
    };
    let late = format!("<!--{}--><meta charset = cp1251>", " ".repeat(2000));
    for head in [
        "<script charset=utf-8></script><meta charset='windows-1251'>",
        "<META content='text/html; Charset=windows-1251' http-equiv=Content-Type>",
        "<?xml version='1.0' encoding='windows-1251'?>",
        &late,
    ] {
        assert_eq!(to_link(&with_head(head), ""), "é.html", "{head}");
        quiet(&with_head(head), "");
    }
    for head in [
        "<script charset=windows-1251></script>",
        "<!-- <meta charset=windows-1251> -->",
        "<meta name=description content='charset=windows-1251'>",
    ] {
        assert_eq!(to_link(&with_head(head), ""), "й.html", "{head}");
    }
    let unknown = site(&[("й.html", "")]).with("site/index.html", b"\n<a href=\xe9.html>");
    unknown
        .run("reach site", "")
        .refuses(&["index.html", "line 2", "--encoding"]);
    assert_eq!(to_link(&unknown, "--encoding windows-1251"), "");

    let japanese = "<meta charset=iso-2022-jp><a href='\x1b$BF|K\\\x1b(B.html'>";
    assert_eq!(
        to_link(&site(&[("index.html", japanese), ("日本.html", "")]), ""),
        ""
    );
    let wide: Vec<u8> = "<a href=é.html>"
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    assert_eq!(
        to_link(&site(&[("é.html", "")]).with("site/index.html", wide), ""),
        ""
    );
}
