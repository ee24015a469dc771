//! What is settled, doubtful or impossible in the reading of a table.

use super::*;

/// Asserts that the reading is settled, and gives this optimum.
#[track_caller]
fn is_quiet(arguments: &str, table: &str, optimum: &str) {
    let run = run(&format!("{arguments} --format answer"), table);
    assert_eq!(run.err, "", "{table}");
    assert_eq!(run.ok().trim(), optimum, "{table}");
}

/// Asserts this optimum, beside a warning that holds each of the `words`.
#[track_caller]
fn warns(arguments: &str, table: &str, optimum: &str, words: &[&str]) {
    let run = run(&format!("{arguments} --format answer"), table);
    run.says(0, words);
    assert_eq!(run.ok().trim(), optimum, "{table}");
}

#[test]
fn titles_give_links_their_direction() {
    for (source, target) in [
        ("Referrer", "URL"),
        ("referer", "page"),
        ("url", "link"),
        ("Page URL", "Link URL"),
        ("Referring URL", "Target URL"),
        ("Quelle", "Ziel"),
        ("Fuente", "Destino"),
        ("De", "À"),
    ] {
        let forward = format!("{source},{target}\n/,/a\n/a,/b\n");
        let backward = format!("{target},{source}\n/a,/\n/b,/a\n");
        is_quiet("reach --clicks 2", &forward, "0");
        is_quiet("reach --clicks 2", &backward, "0");
    }
}

#[test]
fn a_gate_is_a_threshold() {
    let table = "id,parent,Gate\nr,,any\na,r,\nb,r,\nc,r,\n";
    is_quiet("quorum", table, "1");
}

#[test]
fn a_first_row_of_unknown_words_is_doubtful_until_one_is_named() {
    let tree = "Wer,Chef\ntop,\nleft,top\nright,top\n";
    warns("quorum", tree, "2", &["line 1", "Wer", "--id-column"]);
    is_quiet("quorum --id-column Wer --parent-column Chef", tree, "2");

    let links = "tail,head\nstart,a\na,b\n";
    let reach = "reach --home start";
    warns(reach, links, "1", &["line 1", "tail", "--source-column"]);
    let named = format!("{reach} --source-column tail --target-column head");
    is_quiet(&named, links, "0");
}
