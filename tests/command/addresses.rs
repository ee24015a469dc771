//! Where a folder is served: what settles that, and when it is refused.

use super::folders::{quiet, site, to_link};
use super::*;

fn canonical(address: &str) -> String {
    format!("<link href='{address}' rel=Canonical>")
}

/// A site whose home has this `head`, and links to its two other pages under this `prefix`.
fn under(prefix: &str, head: &str) -> Desk {
    let home = format!("{head}<a href={prefix}a><a href={prefix}dir/>");
    site(&[
        ("index.html", &home),
        ("a.html", ""),
        ("dir/index.html", ""),
    ])
}

#[track_caller]
fn is_served(desk: &Desk, fact: &str) {
    let summary = quiet(desk, "--fail-on unreachable,broken");
    assert!(summary.contains(&format!("Served at  {fact}")), "{summary}");
}

#[test]
fn a_sitemap_canonicals_or_the_links_say_where_the_site_is_served() {
    let sitemap = |start: &str| {
        let url = |path| format!("<url><loc>{start}{path}</loc></url>");
        format!(
            "<urlset>{}{}{}</urlset>",
            url("dir/"),
            url(""),
            url("stale")
        )
    };
    for base in ["https://e.org/v2/", "/v2/"] {
        let listed = under("/v2/", "").with("site/sitemap.xml", sitemap(base));
        is_served(&listed, &format!("{base}, by its sitemap"));
        let marked = under("/v2/", &canonical(base.trim_end_matches('/')));
        is_served(&marked, &format!("{base}, by the pages' canonical links"));
        let linked = under(base, "").with("site/sitemap.xml", "<urlset>");
        is_served(&linked, &format!("{base}, by the pages' links"));
    }
    is_served(
        &under("http://www.e.org/", &canonical("https://e.org/")),
        "https://e.org/,",
    );
    assert_eq!(
        to_link(&under("/v2/", ""), "--base-url /v3/"),
        "a.html,dir/index.html"
    );
}

#[test]
fn links_that_are_left_over_from_a_move_are_broken() {
    let one = under("", "<a href=/old/a>");
    let several = under("/", "<a href=/old/a><a href=/old/dir/>");
    for desk in [one, several] {
        desk.run("reach site --fail-on broken", "")
            .says(1, &["link to old/a"]);
    }
}

#[test]
fn one_borrowed_article_does_not_move_the_site() {
    let desk = under("/", "").with("site/a.html", canonical("https://example.net/writer/a"));
    assert!(!quiet(&desk, "--fail-on unreachable").contains("Served at"));
    let desk = desk.with("site/dir/index.html", canonical("https://example.com/dir/"));
    assert!(!quiet(&desk, "--fail-on unreachable").contains("Served at"));
}

#[test]
fn a_link_that_may_be_to_the_site_itself_is_refused_if_it_matters() {
    let link = "<a href=https://example.org/b.html>";
    let desk = under("", link).with("site/b.html", "");
    desk.run("reach site", "")
        .refuses(&["example.org/b.html", "--base-url"]);
    assert_eq!(to_link(&desk, "--base-url example.org"), "");
    assert!(quiet(&desk, "--base-url /").contains("link b.html"));
    let known = under("", &(canonical("https://e.org/") + link)).with("site/b.html", "");
    known
        .run("reach site", "")
        .says(0, &["leads out of the folder", "link b.html"]);
    quiet(&under("", "<a href=https://example.org/a.html>"), "");
}

#[test]
fn links_that_all_speak_against_the_canonicals_are_refused() {
    under("/", &canonical("https://e.org/latest/"))
        .run("reach site", "")
        .refuses(&["--base-url"]);
}

#[test]
fn a_home_that_redirects_to_an_unknown_host_is_refused() {
    let home = "<meta http-equiv=refresh content='0;https://example.org/en/'>";
    let desk = site(&[("index.html", home), ("en/index.html", "")]);
    desk.run("reach site", "").refuses(&["--base-url"]);
}

#[test]
fn a_mirror_is_named_for_its_host() {
    let desk = Desk::new()
        .with(
            "e.org/index.html",
            "<a href=a.html><a href=https://e.org/gone>",
        )
        .with("e.org/a.html", "<a href=https://else.org/gone>");
    desk.run("reach e.org --fail-on broken", "")
        .says(1, &["1 broken link"]);
    desk.with(
        "e.org/v2/index.html",
        "<a href=//e.org/v2/gone><a href=//e.org/v1/>",
    )
    .run("reach e.org/v2 --fail-on broken", "")
    .says(1, &["1 broken link"]);
}

#[test]
fn a_link_that_lacks_the_sites_path_gets_a_warning() {
    let desk = under("/v2/", &canonical("/v2/")).with("site/a.html", "<a href=/dir/><a href=/a>");
    desk.run("reach site", "")
        .says(0, &["1 link leads out of the folder", "\"/dir/\""]);
}

#[test]
fn an_address_as_the_input_brings_the_way_to_crawl_it() {
    run("reach https://example.org/", "").refuses(&["wget -mkE", "docs/reach.md"]);
}
