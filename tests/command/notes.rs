//! Folders of Markdown: docs, wikis and vaults.

use super::folders::{quiet, site, to_link};
use super::*;

const NOTES: [&str; 4] = [
    "a.md",
    "dir/README.md",
    "dir/My note.md",
    "dir/deep/Émile.markdown",
];

/// The notes that a `home` does not link to, and the targets of its broken links.
#[track_caller]
fn read(home: &str) -> (String, Vec<String>) {
    let mut desk = site(&[("README.md", home), ("img/p.png", ""), (".github/x.md", "")]);
    for note in NOTES {
        desk = desk.with(&format!("site/{note}"), "");
    }
    (to_link(&desk, ""), broken(&desk))
}

fn broken(desk: &Desk) -> Vec<String> {
    let answer = desk.run("reach site --format json", "").json();
    let links = answer["broken"].as_array().unwrap().iter();
    links
        .map(|link| link["target"].as_str().unwrap().into())
        .collect()
}

#[test]
fn every_kind_of_link_counts() {
    for home in [
        "[a](a.md#top) [d](dir) [m](dir/My%20note.md 'title') [e](./dir/deep/Émile.markdown)",
        "[a][1] [dir][] [m]\n\n[1]: a\n[dir]: /dir/\n[m]: <dir/My note>\n\n\
         [e](dir/deep/%C3%89mile)",
        "[[A]] [[dir/readme|the folder]] [[my NOTE#Part]] ![[émile]]",
        "| x |\n|---|\n| [[a.md\\|a]] [[./dir/README]] [[My-note]] [[deep/Émile#^block]] |",
        "<a href=a.html>a</a> <A HREF='dir/index.html'>\n\n<p><a\nhref='dir/My note.md'></p>\n\n\
         [![p](img/p.png)](../site/dir/deep/Émile)",
        "\u{feff}---\r\ntitle: x\r\n---\r\n[[a]]\r\n- [d](dir/)\r\n> [[My note]][^1]\r\n\
         \r\n[^1]: [[Émile]]",
    ] {
        assert_eq!(read(home), (String::new(), Vec::new()), "{home}");
    }
}

#[test]
fn links_show_where_notes_are_served_whatever_ends_their_lines() {
    for end in ["\n", "\r\n", "\r"] {
        let home = ["```", "code", "```", "[a](/docs/a.md) [b](/docs/b.md)"].join(end);
        let desk = site(&[("README.md", &home), ("a.md", ""), ("b.md", "")]);
        assert_eq!(to_link(&desk, ""), "", "{end:?}");
        assert!(broken(&desk).is_empty(), "{end:?}");
    }
}

#[test]
fn code_comments_pictures_and_other_sites_are_no_links() {
    let all = "a.md,dir/My note.md,dir/README.md,dir/deep/Émile.markdown";
    for home in [
        "`[a](a.md)` `[[a]]`\n\n```\n[[a]] [x](gone)\n```\n\n    [a](a.md)\n",
        "<!-- [a](a.md) <a href=a.md> -->\n\ntext <!-- [[a]] --> %% [[a]]\n\n[[gone]] %%",
        "---\nsee: '[[a]]'\n---\n\\[\\[a]] ![a](a.md) ![[gone.png]] [[p.png]] [[#Part]] [x](#part)",
        "[[ -f x ]] [[1, 2], [3, 4]] $$ [[a]] $$ [[{{date}}]] [x]({{base}}/b) [x](.github/x.md)",
        "text\r```\r[[a]]\r```\r",
        "[x](https://e.org/gone.md) <a@e.org> [x](../a.md) [x](../../gone.md) [x](img) \
         [x](img/p.png)",
    ] {
        assert_eq!(read(home), (all.into(), Vec::new()), "{home}");
    }
}

#[test]
fn a_link_to_no_note_is_broken() {
    let (_, broken) = read("[x](gone.md) [[Not yet|a]] [x](My%20note.md) [[other/a]] 5%% [x](b)");
    assert_eq!(broken, ["gone.md", "Not yet", "My note.md", "other/a", "b"]);
}

#[test]
fn a_name_that_several_notes_have_means_the_nearest() {
    let desk = site(&[
        ("index.md", "[[one/start]]"),
        ("one/start.md", "[[Plan]]"),
        ("one/plan.md", ""),
        ("a/plan.md", ""),
    ]);
    assert_eq!(to_link(&desk, ""), "a/plan.md");
}

#[test]
fn a_vault_and_a_wiki_have_their_own_ways() {
    let vault = site(&[
        ("index.md", "[x](Far.md)"),
        ("dir/Far.md", ""),
        (".trash/old.md", ""),
    ]);
    assert_eq!(to_link(&vault, ""), "dir/Far.md");
    let vault = vault.with("site/.obsidian/app.json", "{}");
    assert_eq!(to_link(&vault, ""), "");
    let vault = vault.with("site/index.md", "---\nup: \"[[Far]]\"\n---\n");
    assert_eq!(to_link(&vault, ""), "");
    let clone = Desk::new()
        .with("p.wiki/Home.md", "[[FAQ|Typo]]")
        .with("p.wiki/FAQ.md", "");
    clone
        .run("reach p.wiki", "")
        .says(0, &["link FAQ.md", "to \"Typo\""]);
    let wiki = site(&[
        ("Home.md", "[[read this|First Steps]]"),
        ("First-Steps.md", ""),
        ("_Sidebar.md", "[faq](FAQ)"),
        ("FAQ.md", ""),
    ]);
    assert_eq!(to_link(&wiki, "--clicks 1"), "");
}

#[test]
fn home_is_the_first_of_the_usual_names() {
    let mut desk = site(&[("a.md", "")]);
    desk.run("reach site", "")
        .refuses(&["README", "--home", "a.md"]);
    for home in ["SUMMARY.md", "home.md", "index.md", "ReadMe.md"] {
        desk = desk.with(&format!("site/{home}"), "[[a]]");
        let summary = quiet(&desk, "");
        let fact = summary.lines().find_map(|line| line.strip_prefix("Home "));
        assert_eq!(fact.map(str::trim), Some(home));
    }
}

#[test]
fn html_comes_first_but_for_our_report_and_fetched_packages() {
    let desk = site(&[
        ("README.md", "[[a]]"),
        ("a.md", ""),
        ("node_modules/x/index.html", ""),
        ("node_modules/x/y.md", ""),
    ]);
    for _ in 0..2 {
        assert!(quiet(&desk, "-o site/report.html -o -").contains("Markdown: 2 pages"));
    }
    desk.run("reach site --format list -o site/a.md", "")
        .refuses(&["an input"]);
    let desk = desk.with("site/theme/main.html", "");
    desk.run("reach site", "")
        .refuses(&["--input-format markdown"]);
    quiet(&desk, "--input-format markdown");
    desk.run("reach site/a.md --input-format markdown", "")
        .refuses(&["folder"]);
    desk.run("reach site/README.md", "").refuses(&["folder"]);
}

#[test]
fn a_note_in_another_encoding_is_marked_or_named() {
    let desk = site(&[("é.md", "")]).with("site/README.md", b"\n[[\xe9]]");
    desk.run("reach site", "")
        .refuses(&["README.md", "line 2", "--encoding"]);
    assert_eq!(to_link(&desk, "--encoding windows-1252"), "");
    let marked = desk.with("site/README.md", b"\xff\xfe[\0[\0\xe9\0]\0]\0");
    assert_eq!(to_link(&marked, ""), "");
}

#[test]
fn notes_that_outnumber_the_html_are_spoken_of() {
    let desk = site(&[("index.html", ""), ("README.md", ""), ("a.md", "")]);
    assert!(quiet(&desk, "").contains("2 Markdown files; --input-format markdown"));
}
