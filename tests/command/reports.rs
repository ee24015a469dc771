//! What reports hold. How they behave is tested in a browser, under `tests/browser`.

use super::{Desk, run};
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use fastrand::Rng;
use flate2::read::GzDecoder;
use serde_json::Value;

/// What the script of a `report` is told of its first case.
pub fn unpacked(report: &str) -> Value {
    let (_, rest) = report.split_once(r#"class="data">"#).unwrap();
    let packed = STANDARD.decode(rest.split('<').next().unwrap()).unwrap();
    serde_json::from_slice(
        &std::io::read_to_string(GzDecoder::new(&packed[..]))
            .unwrap()
            .into_bytes(),
    )
    .unwrap()
}

/// The cells under a `title` in one `table` of that `data`.
#[track_caller]
pub fn column<'a>(data: &'a Value, table: usize, title: &str) -> Vec<&'a str> {
    let mut columns = data["tables"][table]["columns"].as_array().unwrap().iter();
    let cells = &columns.find(|it| it["title"] == title).expect(title)["cells"];
    let cells = cells.as_array().unwrap().iter();
    cells.map(|cell| cell.as_str().unwrap()).collect()
}

/// Newick with so many `tips`, each with its `name`, and lengths of full precision.
pub fn random_tree(tips: usize, mut name: impl FnMut(usize) -> String) -> String {
    let mut rng = Rng::with_seed(3);
    let mut clades = Vec::from_iter((0..tips).map(|tip| format!("'{}':{}", name(tip), rng.f64())));
    while clades.len() > 1 {
        let one = clades.swap_remove(rng.usize(..clades.len()));
        let other = clades.swap_remove(rng.usize(..clades.len()));
        clades.push(format!("({one},{other}):{}", rng.f64()));
    }
    format!("{};\n", clades[0])
}

/// The words of a `report`, without its script and its style.
fn text_of(report: &str) -> &str {
    report.split_once("<main>").unwrap().1
}

#[test]
fn a_tree_of_100_000_tips_fits_whole() {
    let mut rng = Rng::with_seed(1);
    let tree = random_tree(100_000, |tip| {
        let [state, day] = [rng.u32(..50), rng.u32(1..29)];
        format!(
            "hCoV-19/USA/S{state}-{tip}/2021|EPI_ISL_{}|2021-03-{day}",
            rng.u32(..9_000_000)
        )
    });
    let report = run("prune --tips 5000 --format html", tree).ok();
    assert!(report.len() < 5_000_000, "{}", report.len());
    let data = unpacked(&report);
    assert_eq!(column(&data, 0, "distance").len(), 100_000);
    assert_eq!(data["picture"]["ups"].as_array().unwrap().len(), 199_999);
    assert!(!report.contains("has room for"));
}

#[test]
fn names_that_do_not_fit_leave_the_plan_and_a_sample() {
    let mut rng = Rng::with_seed(2);
    let tree = random_tree(20_000, |_| (0..400).map(|_| rng.alphanumeric()).collect());
    let desk = Desk::new();
    desk.run("prune --tips 50 -o a.html -o a.list", tree).ok();
    let report = desk.read("a.html");
    assert!(report.len() < 5_000_000, "{}", report.len());
    assert!(report.contains("of the 20,000 rows"));
    let data = unpacked(&report);
    let tips = column(&data, 0, "tip");
    assert!(desk.read("a.list").lines().eq(tips[..50].iter().copied()));
    assert!(tips.len() > 5000);
    // The picture has those tips, the forks between them, and perhaps the top.
    let drawn = data["picture"]["ups"].as_array().unwrap().len();
    assert!([2 * tips.len() - 1, 2 * tips.len()].contains(&drawn));
}

#[test]
fn ten_big_cases_share_the_room() {
    let mut rng = Rng::with_seed(4);
    // Escaping makes these names five times as long.
    let name = |_| format!("{}{}", "&".repeat(100), rng.u128(..));
    let trees = random_tree(12_000, name).repeat(10);
    let report = run("prune --tips 500 --format html", &trees).ok();
    assert_eq!(report.matches("<section>").count(), 10);
    assert!(report.contains("has room for"));
    assert!(report.len() < 5_000_000, "{}", report.len());
}

#[test]
fn a_report_has_a_section_for_each_of_its_first_cases() {
    let report = run("quorum --format html", "3 50\n0 0 0\n".repeat(12));
    report.says(0, &["first 10 of 12"]);
    assert_eq!(report.out.matches("<section>").count(), 10);
}

#[test]
fn nothing_that_is_sent_names_a_folder_of_its_maker() {
    let desk = Desk::new()
        .with("private/acme/index.html", "<a href='a.html'>")
        .with("private/acme/a.html", "<a href='index.html'>")
        .with(
            "private/visits.csv",
            "page,weight\n/a.html,3\n/gone.html,1\n",
        )
        .with("private/t.nwk", "((a:1,b:2):1,c:1);")
        .with("private/t.tsv", "name\tkind\na\tx\nb\ty\nd\ty\n");
    for (arguments, subject) in [
        ("reach private/acme/ --metadata private/visits.csv", "acme"),
        (
            "reach private/acme --base-url https://acme.test/docs/",
            "acme.test/docs",
        ),
        (
            "prune private/t.nwk --metadata private/t.tsv --group-by kind --group-max 1",
            "t.nwk",
        ),
        ("prune private/t.nwk --curve", "t.nwk"),
    ] {
        desk.run(&format!("{arguments} -o a.html -o a.svg"), "")
            .ok();
        let report = desk.read("a.html");
        assert!(
            report.contains(&format!("<title>{subject}: ")),
            "{arguments}"
        );
        for sent in [text_of(&report), &desk.read("a.svg")] {
            assert!(!sent.contains("private"), "{sent}");
        }
    }
}

#[test]
fn a_site_without_faults_says_so() {
    let desk = Desk::new().with("s/index.html", "<a href='index.html'>");
    let words = ["no broken links", "a link leads to each required page"];
    desk.run("reach s --format html", "").says(0, &words);
    desk.run("reach s", "").says(0, &words);
    // A list of links has no statuses.
    run("reach", "source,target\n/,/a\n").says(0, &["cannot show broken links"]);
}

#[test]
fn a_budget_says_what_stays_and_what_one_more_link_would_do() {
    let links = "source,target\n/,/a\n/a,/b\n/a,/c\n/a,/d\n";
    let desk = Desk::new();
    for (title, stays, more) in [
        ("Clicks", "12 of 32 visits", "5 visits"),
        ("Sessions", "12 of 32 sessions", "5 sessions"),
        ("Worth", "a weight of 12 of 32", "a weight of 5"),
    ] {
        std::fs::write(
            desk.path("w.csv"),
            format!("page,{title}\n/b,20\n/c,7\n/d,5\n"),
        )
        .unwrap();
        let options = format!("--clicks 1 --links 1 --metadata w.csv --weight-column {title}");
        let stays = format!("With 1 new link, 2 pages stay too deep, with {stays} on the pages");
        let more = format!("One more link would leave {more} too deep.");
        desk.run(&format!("reach {options} --format html"), links)
            .says(
                0,
                &[
                    &stays,
                    &more,
                    "Today 3 pages are unreachable or more than 1 click away.",
                ],
            );
    }
}

#[test]
fn a_plan_that_is_not_proved_says_how_near_it_is_and_its_curve_has_no_guess() {
    let mut rng = Rng::with_seed(5);
    let mut links = String::from("source,target\n/0,/1\n");
    for _ in 0..9000 {
        links += &format!("/{},/{}\n", rng.u32(..3000), rng.u32(..3000));
    }
    let desk = Desk::new();
    let arguments = "reach --home /0 --clicks 3 --time-limit 0.01 -o a.html -o a.json";
    desk.run(arguments, links).ok();
    let answer: Value = serde_json::from_str(&desk.read("a.json")).unwrap();
    let gap = answer["value"].as_u64().unwrap() - answer["bound"].as_u64().unwrap();
    let report = desk.read("a.html");
    assert!(report.contains(&format!(
        "valid, and at most {gap} links more than the best"
    )));
    assert!(report.contains("time limit of 0.01 s"));
    assert!(!text_of(&report).contains("bound"));
    let data = unpacked(&report);
    for reading in data["readings"].as_array().unwrap() {
        let is_proved = !reading[2].as_str().unwrap().starts_with("at most");
        assert_eq!(is_proved, reading[0] != 3, "{reading}");
    }
}

#[test]
fn a_fault_tree_has_a_row_for_each_event_and_its_cut_sets() {
    let table = "id,parent,gate,probability\ntop,,AND,\nl,top,OR,\nr,top,OR,\n\
                 a,l,,0.1\na,r,,0.1\nb,l,,0.5\nc,r,,0.5\n";
    let data = unpacked(&run("quorum --shared --likeliest --format html", table).ok());
    let names = column(&data, 0, "name");
    assert_eq!(names.len(), 6);
    let shared = names.iter().position(|&name| name == "a").unwrap();
    assert_eq!(column(&data, 0, "under")[shared], "l; r");
    assert_eq!(column(&data, 1, "cut set"), ["b, c", "a"]);
    assert_eq!(column(&data, 1, "probability"), ["0.25", "0.1"]);
    assert_eq!(data["tables"][1]["members"][1][0], shared);
}

#[test]
fn a_block_is_told_in_the_readers_words() {
    let table = "id,parent\nboard,\neast,board\nann,east\nbo,east\ncy,board\n";
    for format in ["summary", "html"] {
        let told = run(
            &format!("quorum --block --exclude cy --format {format}"),
            table,
        )
        .ok();
        let told = told.split_once("<main>").map_or(&*told, |(_, body)| body);
        assert!(
            told.contains("Who refuses: 1 voter") && told.contains("What is blocked: 2 groups")
        );
        assert!(
            !["leaf", "leaves", "node", "fire"]
                .iter()
                .any(|word| told.contains(word)),
            "{told}"
        );
    }
}

#[test]
fn a_cap_table_gets_its_rule_and_every_point_of_its_curve() {
    for (titles, cost) in [("Shares", ""), ("Shares,Cost", ",7")] {
        let row = |holder: u32| format!("h{holder},{}{cost}\n", 100_003 * holder * holder);
        let table = format!(
            "Shareholder,{titles}\n{}",
            String::from_iter((1..30).map(row))
        );
        let report = run("quorum --threshold 75% --block --format html", table);
        report.says(
            0,
            &["Other plans may be as good. The rule: the vote needs 75%"],
        );
        let data = unpacked(&report.out);
        assert_eq!(data["readings"].as_array().unwrap().len(), 100);
    }
}

#[test]
fn a_report_shows_the_entries_of_an_archive_page() {
    let posts = (2..9).map(|page| {
        format!(
            "/page/{page}/,/post{page}\n/page/{page}/,/page/{}/\n",
            page + 1
        )
    });
    let links = format!("source,target\n/,/page/2/\n{}", String::from_iter(posts));
    let entries = run("reach --format json", &links).json()["archive"]["entries"].clone();
    let view = format!(
        "entries of the archive page ({})",
        entries.as_array().unwrap().len()
    );
    run("reach --format html", &links).says(0, &[&view]);
}

#[test]
fn a_report_does_not_deny_the_faults_that_a_baseline_excuses() {
    let links = "source,target\n/,/a\n/a,/b\n";
    let desk = Desk::new();
    desk.run("reach --clicks 1 --save-baseline old.txt", links)
        .ok();
    desk.run("reach --clicks 1 --baseline old.txt --format html", links)
        .says(
            0,
            &["1 click away besides those that the baseline excuses."],
        );
}
