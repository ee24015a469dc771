//! Pages that a site does not want found, and links that search engines do not follow.

use super::advice::site;
use super::*;

#[test]
fn a_search_engine_leaves_some_pages_and_links_out() {
    let desk = site(&[
        "index.html:shy.html|<a rel='ugc nofollow' href=a.html>",
        "shy.html:b.html|<meta name=robots content='nofollow, max-image-preview:none'>",
        "a.html:|<link rel=canonical href=a.html>",
        "b.html:",
        "de/404.html:",
        "google1a2b3c4d5e6f7a8b.html:",
        "google-maps.html:",
        "hidden.html:|<META NAME=ROBOTS CONTENT=NONE>",
        "copy.html:|<link rel=canonical href=/b.html>",
    ]);
    assert_eq!(names(&desk.solve("reach s", "")), ["google-maps.html"]);
    let reasons = "1 error page, 1 ownership stub, 1 noindex page, 1 non-canonical page";
    desk.run("reach s", "").says(0, &[reasons, "--all-pages"]);
    assert_eq!(desk.solve("reach s --all-pages", "")["value"], 5);
    desk.run("reach s --all-pages --indexable", "")
        .refuses(&["choose one"]);
    let answer = desk.solve("reach s --indexable", "");
    assert_eq!(names(&answer), ["a.html", "b.html", "google-maps.html"]);
}

#[test]
fn a_crawls_columns_say_the_same() {
    let links = "Type,Source,Destination,Follow\nHyperlink,/,/a,false\nHyperlink,/copy,/,true\n\
                 HTML Canonical,/copy,/a,true\nHTML Canonical,/a,/a,true\nHyperlink,/x,/,true\n";
    let desk = Desk::new().with("p.csv", "Address,Meta Robots 1\n/x,noindex\n/y,index\n");
    for word in ["HTML Canonical", "Canônico", "Kanonisch"] {
        let links = links.replace("HTML Canonical", word);
        let answer = desk.solve("reach --pages p.csv --indexable", &links);
        assert_eq!(names(&answer), ["/a", "/y"], "{word}");
    }
    let by_page = "url,links_url,links_nofollow,canonical\n/,/a@@/b,False@@True,/\n/c,,,/a\n";
    assert_eq!(plan("reach --indexable", by_page), "/b");
}

/// Those of the `pages` that must be reached, where nothing links to any.
fn required(pages: &str) -> String {
    let rows: String = pages.split(' ').map(|page| format!("{page},\n")).collect();
    plan("reach", format!("source,target\n/,\n{rows}")).replace(',', " ")
}

#[test]
fn names_show_error_pages_and_numbered_listings() {
    let unlisted = "/404 /404/ /fr/404/ /a/b/404.html /500.html /page/7/ /tags/a/page/2 \
                    /blog/page2/ /?page=3 /list?sort=up&paged=2 /page/2/index.html /seite/2/";
    assert_eq!(required(unlisted), "");
    for pages in [
        "404 /posts/404/ /E404.html /issues/500.html /pages/7/ /homepage/2/ /page/about /?page=faq",
        "/page2.html /page1/ /page2/",
        "/status/301.html /status/404.html",
    ] {
        assert_eq!(required(pages), pages);
    }
}

#[test]
fn only_a_listing_is_proposed_or_carries_a_link_and_clicks_pass_through_all() {
    let hidden = "|<meta name=robots content=noindex>";
    let hub = |name: &str| format!("{name}:a.html b.html{hidden}");
    let with = |home: &str, name: &str| site(&[home, &hub(name), "a.html:", "b.html:", "c.html:"]);
    let answer = with("index.html:c.html", "hub.html").solve("reach s", "");
    assert_eq!(names(&answer), ["a.html", "b.html"]);
    let answer = with("index.html:c.html", "page/2/index.html").solve("reach s", "");
    assert_eq!(names(&answer), ["page/2/index.html"]);
    let answer = with("index.html:hub.html", "hub.html").solve("reach s --clicks 2", "");
    assert_eq!(
        (names(&answer), &answer["source"][0]),
        (vec!["c.html"], &"index.html".into())
    );
}

#[test]
fn a_page_that_is_named_is_required_all_the_same() {
    let desk = site(&["index.html:", "404.html:", "a.html:"]).with("r.txt", "404.html");
    for options in ["", "--indexable"] {
        let answer = desk.solve(&format!("reach s --require r.txt {options}"), "");
        assert_eq!(names(&answer), ["404.html"]);
    }
}

#[test]
fn noindex_on_home_says_nothing_of_any_page() {
    let noindex = "<meta name=robots content=noindex>";
    let desk = site(&[
        &format!("index.html:|{noindex}"),
        &format!("lost.html:|{noindex}"),
        &format!("copy.html:|{noindex}<link rel=canonical href=lost.html>"),
    ]);
    assert_eq!(names(&desk.solve("reach s", "")), ["lost.html"]);
    desk.run("reach s --indexable", "")
        .refuses(&["noindex", "staging"]);
}

#[test]
fn a_canonical_hides_a_page_only_from_the_head_and_for_another_page() {
    for (markup, value) in [
        ("<head><link rel=canonical href=/></head>", 0),
        (
            "<noscript><img></noscript><link rel=canonical href=https://other.org/story>",
            0,
        ),
        ("<body><link rel=canonical href=/>", 1),
        ("<p><link rel=canonical href=/>", 1),
        ("<link rel=canonical href=file:///usr/doc/a.html>", 1),
        ("<link rel=canonical href=//preview.org/a>", 1),
        ("<link rel=canonical href=typo.html>", 1),
    ] {
        let desk = site(&["index.html:", &format!("a.html:|{markup}")]);
        assert_eq!(desk.solve("reach s", "")["value"], value, "{markup}");
    }
}

#[test]
fn a_search_engine_follows_no_marked_link_and_obeys_robots_txt() {
    for relation in ["ugc", "SPONSORED", "noopener,nofollow"] {
        let desk = site(&[
            &format!("index.html:|<a rel='{relation}' href=a.html>"),
            "a.html:",
        ]);
        assert_eq!(desk.solve("reach s", "")["value"], 0);
        assert_eq!(desk.solve("reach s --indexable", "")["value"], 1);
        let crawl = format!("from;to;rel\n/;/a;{relation}\n");
        assert_eq!(plan("reach --indexable", crawl), "/a");
    }
    let rules = "\u{feff}User-agent: *\r\nDisallow: /é/ # ours\r\nAllow: /é/open\r\n";
    let desk = site(&[
        "index.html:é/",
        "é/index.html:b.html",
        "é/open.html:",
        "é/x.html:",
        "b.html:",
    ]);
    let desk = desk.with("s/robots.txt", rules);
    assert_eq!(
        names(&desk.solve("reach s", "")),
        ["é/open.html", "é/x.html"]
    );
    assert_eq!(
        names(&desk.solve("reach s --indexable", "")),
        ["b.html", "é/open.html"]
    );
    desk.with("s/robots.txt", "User-agent: *\nDisallow: /")
        .run("reach s --indexable", "")
        .refuses(&["robots.txt disallows home"]);
}
