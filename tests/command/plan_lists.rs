//! Lists of the best plans: `--plans` and `--up-to`.

use super::*;

/// Any two of the three stop the plant, and so does `d` alone.
const PLANT: &str = "id,parent,gate,cost,probability\ntop,,OR,,\npair,top,2 of 3,,\n\
    a,pair,,0.1,0.1\nb,pair,,0.2,0.002\nc,pair,,0.4,0.7\nd,top,,0.55,0.0002\n";

fn listed(options: &str, input: &str) -> Vec<Value> {
    let lines = run(&format!("quorum {options} --format json"), input).ok();
    let objects = lines
        .lines()
        .map(|line| serde_json::from_str(line).unwrap());
    objects.collect()
}

fn plans(options: &str, input: &str) -> Vec<String> {
    let all = listed(options, input);
    all.iter().map(|each| names(each).concat()).collect()
}

#[test]
fn each_goal_lists_its_own_best_first() {
    assert_eq!(plans("--plans 9", PLANT), ["ab", "ac", "d", "bc"]);
    assert_eq!(plans("--plans 2 --block", PLANT), ["abd", "acd"]);
    assert_eq!(plans("--plans 2 --likeliest", PLANT), ["ac", "bc"]);
    assert_eq!(plans("--plans 1 --likeliest --block", PLANT), ["abd"]);
    assert_eq!(plans("--plans 9 --given c", PLANT), ["ac", "bc", "cd"]);
    assert_eq!(plans("--plans 9 --exclude a", PLANT), ["d", "bc"]);
    assert_eq!(plans("--plans 9 --given d", PLANT), ["d"]);
    let owners = "validator,operator,stake\nv,x,3\nw,x,3\nu,y,4\nt,z,5\n";
    assert_eq!(plans("--plans 9 --group-by operator", owners).len(), 3);
}

#[test]
fn a_plan_whose_value_is_just_the_limit_is_listed() {
    // In floats, 0.1 + 0.2 is more than 0.3.
    assert_eq!(plans("--up-to 0.3", PLANT), ["ab"]);
    assert_eq!(plans("--up-to 0.549999", PLANT), ["ab", "ac"]);
    assert_eq!(plans("--up-to 1e60 --plans 3", PLANT).len(), 3);
    assert_eq!(plans("--likeliest --up-to 2e-4", PLANT).len(), 4);
    assert_eq!(plans("--likeliest --up-to 0.00020001", PLANT).len(), 2);
    assert_eq!(plans("--likeliest --up-to 0", PLANT).len(), 4);
    assert_eq!(
        plans("--likeliest --block --up-to 0.89802036", PLANT),
        ["abd"]
    );
    let large = "name,weight,cost\na,1,9007199254740993\nb,1,9007199254740994\n";
    assert_eq!(
        plans("--threshold any --up-to 9007199254740993", large),
        ["a"]
    );
}

#[test]
fn an_empty_list_is_no_plan_and_names_the_best() {
    let none = run("quorum --up-to 0.29", PLANT);
    none.says(
        1,
        &["none has a value of 0.29 or better", "the best has 0.3"],
    );
    assert!(none.out.is_empty());
    run("quorum --plans 2 --exclude a,b,d", PLANT).says(1, &["no plan exists", "excluded"]);
    run("quorum --likeliest --up-to 1", PLANT).says(1, &["without --likeliest"]);
    run("quorum --plans 0", PLANT).refuses(&["--plans", "from 1 up"]);
    run("quorum --likeliest --up-to 2", PLANT).refuses(&["--up-to", "probability"]);
}

#[test]
fn only_a_plan_as_good_as_the_best_is_called_optimal() {
    let all = listed("--plans 9", PLANT);
    for (at, each) in all.iter().enumerate() {
        assert_eq!(each["rank"], at + 1);
        assert_eq!(each["optimal"], at == 0);
        assert_eq!(each["bound"], 0.3);
        assert_eq!(each["complete"], true);
    }
    // 0.1 * 0.002 and 0.0002 differ in floats.
    let tied = listed("--plans 9 --likeliest --exclude c", PLANT);
    assert!(tied.len() == 2 && tied.iter().all(|each| each["optimal"] == true));
}

#[test]
fn every_format_has_the_whole_list() {
    let shown = |format| run(&format!("quorum --plans 3 --format {format}"), PLANT).ok();
    assert_eq!(shown("answer"), "0.3\n0.5\n0.55\n");
    assert_eq!(shown("list"), "a\tb\na\tc\nd\n");
    let csv = "name,cost,value,rank\na,0.1,0.3,1\nb,0.2,0.3,1\na,0.1,0.5,2\nc,0.4,0.5,2\n\
        d,0.55,0.55,3\n";
    assert_eq!(shown("csv"), csv);
    let table = shown("table");
    let uses = table.lines().map(|line| line.rsplit('\t').next().unwrap());
    let mut uses = Vec::from_iter(uses);
    uses.sort_unstable();
    assert_eq!(uses, ["0", "0", "1", "1", "1", "2", "plans"]);
    for format in ["summary", "svg", "html"] {
        assert!(shown(format).contains("3 minimal"), "{format}");
    }
    assert!(shown("html").contains("How often each is in it"));
    assert!(!shown("html").contains("In the plan:"));
    assert!(shown("svg").contains("in 2 "));
}

#[test]
fn a_saved_list_is_not_taken_for_one_plan() {
    let desk = Desk::new().with("plant.csv", PLANT);
    desk.run("quorum plant.csv --plans 3 -o all.json -o all.csv", "")
        .ok();
    for file in ["all.json", "all.csv"] {
        desk.run(&format!("quorum plant.csv --check {file}"), "")
            .refuses(&[file, "one rank"]);
    }
    let second = desk.read("all.json").lines().nth(1).unwrap().to_owned();
    let desk = desk
        .with("second.json", second)
        .with("own.csv", "name,rank\nb,1\na,2\n");
    let check = |file| desk.run(&format!("quorum plant.csv --check {file}"), "");
    check("second.json").says(0, &["0.2 from the optimum"]);
    check("own.csv").says(0, &["It is optimal"]);
}

#[test]
fn a_list_that_runs_out_of_time_says_how_far_it_is_whole() {
    let holders: String = (0..60).map(|holder| format!("h{holder},1\n")).collect();
    let options = "--up-to 31 --time-limit 0";
    let input = format!("holder,shares\n{holders}");
    let all = listed(options, &input);
    assert!(all.len() > 100 && all.iter().all(|each| each["complete"] == false));
    let summary = run(&format!("quorum {options}"), &input);
    summary.says(0, &["none with a value better than 31", "--time-limit"]);
}

#[test]
fn a_likeliest_cut_set_has_no_certain_event_that_it_does_not_need() {
    let model = "id,parent,gate,probability\ntop,,AND,\neither,top,OR,\nsure,either,,1\n\
        pump,either,,0.1\npump,top,,\n";
    assert_eq!(plan("quorum --shared --likeliest", model), "pump");
    assert_eq!(plans("--shared --likeliest --plans 5", model), ["pump"]);
}
