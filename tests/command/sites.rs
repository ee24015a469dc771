//! Folders of HTML, edge lists, crawls and sitemaps.

use super::*;

/// The pages that the `html` of `docs/start.html` fails to link to, out of a few.
#[track_caller]
fn unlinked(html: &str, options: &str) -> String {
    let mut desk = Desk::new().with("site/docs/start.html", html);
    for page in ["docs/a.html", "docs/b c.html", "dir/index.html", "é&.html"] {
        desk = desk.with(&format!("site/{page}"), "");
    }
    let answer = desk.solve(
        &format!("reach site --home docs/start.html --clicks 1 {options}"),
        "",
    );
    let mut pages = names(&answer);
    pages.sort_unstable();
    pages.join(",")
}

#[test]
fn links_resolve_as_in_a_browser() {
    for html in [
        "<a href=a.html#x><A HREF='b%20c.html?q=1'><area href=\"../dir/\">\
         <a href='/&eacute;&amp;.html'>",
        "<a href=a><a href=' ./b c '><a href=/dir><a href=../%C3%A9%26.html>",
        "<base href=/dir/><a href=../docs/a.html><a href='..\\docs\\b c.html'><a href=.>\
         <a href=../é&.html>",
    ] {
        assert_eq!(unlinked(html, ""), "", "{html}");
    }
}

#[test]
fn only_what_can_be_clicked_is_a_link() {
    let html = "<!-- <a href=a.html> --><script>'<a href=b%20c.html>'</script>\
                <link href=/dir/><a href=/é&.html>";
    assert_eq!(
        unlinked(html, ""),
        "dir/index.html,docs/a.html,docs/b c.html"
    );
}

#[test]
fn absolute_links_count_under_the_base_url() {
    let html = "<a href=https://example.org/v2/dir/><a href=/v2/docs/a.html>\
                <a href=https://example.com/v2/é&.html>";
    assert_eq!(
        unlinked(html, "--base-url https://example.org/v2"),
        "docs/b c.html,é&.html"
    );
}

#[test]
fn redirects_cost_no_click_and_loops_end() {
    let refresh = |to: &str| format!("<meta http-equiv=refresh content='0; URL={to}'>");
    let desk = Desk::new()
        .with("index.html", refresh("en/"))
        .with(
            "en/index.html",
            "<a href=../old.html><a href=../ping.html><a href=gone.html>",
        )
        .with("old.html", refresh("new.html"))
        .with("new.html", "")
        .with("ping.html", refresh("pong.html"))
        .with("pong.html", refresh("ping.html"));
    #[cfg(unix)]
    std::os::unix::fs::symlink("..", desk.path("en/up")).unwrap();
    desk.run("reach . --clicks 1", "").says(
        0,
        &["Nothing needs adding", "2 pages", "redirect loop", "Broken"],
    );
}

#[test]
fn a_missing_home_brings_candidates() {
    Desk::new()
        .with("main.html", "<a href=x.html>")
        .with("x.html", "")
        .run("reach .", "")
        .refuses(&["--home", "main.html"]);
    run("reach --home strat", "start,a\na,b\n").refuses(&["\"start\""]);
}

#[test]
fn edge_lists_have_many_headers() {
    let links = "/,/a\n/a,/b\n/b,/c\n/b,/d\n/b,/d\n/d,/d\n";
    for header in ["", "source,target\n", "From,To\n", "Origin,Destination\n"] {
        for separator in [",", "\t", " "] {
            assert_eq!(
                plan(
                    "reach --clicks 2",
                    format!("{header}{links}").replace(',', separator)
                ),
                "/b"
            );
        }
    }
    assert_eq!(
        plan(
            "reach --clicks 2 --source-column 2 --target-column 1",
            "/a,/\n/b,/a\n/c,/b\n/d,/b\n"
        ),
        "/b"
    );
}

#[test]
fn a_crawl_keeps_only_its_own_working_pages() {
    let crawl = "All Outlinks\nType,Source,Destination,Status Code,Anchor\n\
        HTTP Redirect,http://example.org/,https://example.org/,200\n\
        Hyperlink,https://example.org/,https://example.org/old,301,Old\n\
        HTTP Redirect,https://example.org/old,https://example.org/a,200\n\
        Image,https://example.org/,https://example.org/logo.png,200\n\
        HTML Canonical,https://example.org/,https://example.org/b,200\n\
        AHREF,https://example.org/a,https://example.org/b#top,200\n\
        HREF,https://example.org/a,https://example.org/gone,404\n\
        Hyperlink,https://example.org/a,https://example.com/,200\n";
    assert_eq!(plan("reach --clicks 1", crawl), "https://example.org/b");
}

#[test]
fn further_pages_come_from_a_list_or_a_sitemap() {
    let sitemap = "<?xml version='1.0'?><urlset><url>\
                   <loc> https://example.org/lost?a&amp;b </loc></url></urlset>";
    let desk = Desk::new()
        .with("map.xml.gz", gzip(sitemap.as_bytes()))
        .with("list", "/a\n/new\n");
    let answer = desk.solve(
        "reach --pages map.xml.gz --pages list",
        "https://example.org/,https://example.org/a\n",
    );
    assert_eq!(
        names(&answer),
        ["https://example.org/lost?a&b", "https://example.org/new"]
    );
}

#[test]
fn ignored_pages_carry_clicks_but_are_never_proposed() {
    assert_eq!(
        plan(
            "reach --clicks 2 --ignore /tag/*",
            "/,/tag/a\n/tag/a,/x\n/tag/b,/y\n/tag/b,/z\n"
        ),
        "/y,/z"
    );
}

#[test]
fn links_may_sit_as_deep_as_is_said_all_at_once() {
    let mut rng = Rng::with_seed(1);
    for round in 0..20 {
        let chain = "h0,h1\nh1,h2\nh2,h3\n";
        let links: String = (0..40)
            .map(|_| format!("p{},p{}\n", rng.u8(..40), rng.u8(..40)))
            .collect();
        let question = format!("reach --home h0 --clicks {}", 3 + round % 2);
        let answer = run(
            &format!("{question} --format json"),
            format!("{chain}{links}"),
        )
        .json();
        let with_depths = |extra: u64| -> String {
            let link = |(at, page)| {
                format!(
                    "h{},{page}\n",
                    answer["source_depth"][at].as_u64().unwrap() + extra
                )
            };
            format!("{chain}{links}")
                + &names(&answer)
                    .into_iter()
                    .enumerate()
                    .map(link)
                    .collect::<String>()
        };
        assert_eq!(value(&question, with_depths(0)), "0");
        assert_ne!(value(&question, with_depths(1)), "0");
        assert!(
            answer["pages"]
                .as_array()
                .unwrap()
                .is_sorted_by_key(|pages| -pages.as_i64().unwrap())
        );
    }
}

#[test]
fn a_search_that_is_cut_short_says_so() {
    let mut rng = Rng::with_seed(2);
    let links: String = (0..3000)
        .map(|link| format!("p{},p{}\n", link / 5, rng.u32(..600)))
        .collect();
    let desk = Desk::new();
    let question = "reach --home p0 --clicks 2 --time-limit 0";
    desk.run(&format!("{question} -o plan.json"), &links)
        .says(0, &["proved", "--time-limit"]);
    assert!(desk.read("plan.json").contains(r#""optimal":false"#));
    let verdict = desk.run(
        &format!("{question} --check plan.json --format json"),
        &links,
    );
    verdict.says(0, &[r#""valid":true"#, r#""optimum":null"#]);
}

#[test]
fn a_refresh_that_few_visitors_follow_leaves_the_page_a_page() {
    let pages = |html: &str| {
        let desk = Desk::new()
            .with("index.html", "<a href=a.html>")
            .with("a.html", html);
        names(
            &desk
                .with("b.html", "")
                .with("away.html", "")
                .solve("reach .", ""),
        )
        .join(",")
    };
    let away = "<meta http-equiv=refresh content='0; url=away.html'>";
    assert_eq!(
        pages(&format!("<noscript>{away}</noscript><a href=b.html>")),
        "away.html"
    );
    assert_eq!(
        pages(&format!("{}<a href=b.html>", away.replace('0', "1800"))),
        "away.html"
    );
    assert_eq!(
        pages(&format!("<noscript>{away}</noscript><a href=away.html>")),
        "b.html"
    );
}

#[test]
fn pages_may_lack_an_extension_declare_an_encoding_and_link_from_a_drawing() {
    let desk = Desk::new()
        .with(
            "index.html",
            b"<meta charset=windows-1251><a href=\xec\xe8\xf0.html><a href=LICENSE>",
        )
        .with("мир.html", "<svg><a xlink:href=about></svg>")
        .with("about", "\n<!DOCTYPE html><a href=team.html>")
        .with("LICENSE", "<a href=index.html>")
        .with("team.html", "");
    desk.run("reach .", "")
        .says(0, &["Nothing needs adding", "4 pages"]);
}

#[test]
fn output_replaces_no_page_or_list_and_a_report_is_no_page() {
    let desk = Desk::new()
        .with("index.html", "home")
        .with("more.list", "gone.html");
    desk.run("reach . -o index.html", "")
        .refuses(&["would replace"]);
    desk.run("reach . --pages more.list -o more.list", "")
        .refuses(&["would replace"]);
    assert_eq!(
        [desk.read("index.html"), desk.read("more.list")],
        ["home", "gone.html"]
    );
    for _ in 0..2 {
        desk.run("reach . -o report.html", "").ok();
    }
    desk.run("reach . --pages more.list", "")
        .says(0, &["Nothing needs adding", "1 listed page is left out"]);
}

#[test]
fn tables_that_are_not_quite_edge_lists_are_not_misread() {
    let typed = "source,target,type\n/,/a,href\n/a,/b,link\n/a,/c,image\n";
    run("reach --clicks 1", typed).says(0, &["1 new link", "1 row of a type that is no link"]);
    run("reach --home home", "home,a,b\na,d\n").refuses(&["--source-column"]);
    run("reach", "1 2\n2 3\n3 4\n").refuses(&["line 2", "--input-format table"]);
    let pages = "Address,Content Type,Status Code\n/,text/html,200\n/lost,text/html,200\n";
    run("reach", pages).refuses(&["list of pages"]);
    assert_eq!(
        names(
            &Desk::new()
                .with("pages", pages)
                .solve("reach --pages pages", "/,/a\n")
        ),
        ["/lost"]
    );
}
