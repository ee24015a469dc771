//! Every option against every goal and kind of input: it applies, or it is refused by name.

use super::*;

/// The files that the scenes and the options name. Each input has a leaf or a page called `a`, but
/// for a judge's, where it is `2`.
const FILES: [(&str, &str); 17] = [
    (
        "votes.csv",
        "id,parent,probability\nr,,\nt,r,\na,t,0.1\nb,t,0.2\nc,t,0.3\nd,r,0.4\ne,r,0.5\n",
    ),
    (
        "own.csv",
        "id,parent,threshold,probability\nr,,any,\nt,r,2,\na,t,,0.1\nb,t,,0.2\nc,r,,0.3\n",
    ),
    (
        "faults.xml",
        "<opsa-mef><define-fault-tree name='T'><define-gate name='r'><atleast min='2'>\
         <basic-event name='a'/><basic-event name='b'/><basic-event name='c'/>\
         </atleast></define-gate></define-fault-tree><model-data>\
         <define-basic-event name='a'><float value='0.1'/></define-basic-event>\
         <define-basic-event name='b'><float value='0.2'/></define-basic-event>\
         <define-basic-event name='c'><float value='0.3'/></define-basic-event>\
         </model-data></opsa-mef>",
    ),
    ("crisis.in", "5 50\n0 0 0 1 1\n0 0\n"),
    ("tree.nwk", "((a:1,b:2):3,(c:4,d:5):6);"),
    (
        "tree.nex",
        "#NEXUS begin trees; tree t = [&U] ((a:1,b:2):3,(c:4,d:5):6); end;",
    ),
    (
        "tree.csv",
        "id,parent,length\nr,,\nt,r,3\na,t,1\nb,t,2\nc,r,4\nd,r,5\n",
    ),
    ("tips.csv", "name,land\na,x\nb,x\nc,y\nd,y\n"),
    ("leaves.in", "5 1\n0 0 1 1\n"),
    ("links.csv", "source,target\n/,b\nb,a\n"),
    ("site/index.html", "<a href='a'>a</a>"),
    ("site/a/index.html", "<a href='/'>home</a>"),
    ("link.in", "3 2\n2\n3\n1\n"),
    ("a.list", "a\n"),
    ("2.list", "2\n"),
    ("a.tsv", "name\tdepth\na\t9\n"),
    ("2.tsv", "name\tdepth\n2\t9\n"),
];

struct Subcommand {
    name: &'static str,
    /// Each kind of input, and its arguments.
    inputs: &'static [(&'static str, &'static str)],
    /// Each goal, its arguments, and the kinds of input that cannot have it.
    goals: &'static [(&'static str, &'static str, &'static [&'static str])],
    /// The options of its question, and those of its input.
    rows: [&'static [Row]; 2],
}

/// One goal on one kind of input. Its task is "solve", "curve" or "check".
struct Scene {
    command: &'static str,
    input: &'static str,
    goal: &'static str,
    task: &'static str,
}

/// An option with a value, in which `$` stands for a name that the input has; and where it applies.
/// It is not tried in a scene that has it already.
type Row = (&'static str, fn(&Scene) -> bool);

impl Scene {
    fn has_goal(&self, goals: &[&str]) -> bool {
        goals.contains(&self.goal)
    }

    fn keeps_tips(&self) -> bool {
        !self.has_goal(&["remove", "its own"])
    }

    fn measures_length(&self) -> bool {
        self.has_goal(&["length", "retain", "groups"])
    }

    /// With no goal, a judge's file brings its own. A curve or a check makes that the length.
    fn may_become_length(&self) -> bool {
        self.goal == "its own" && self.task != "solve"
    }
}

const SUBCOMMANDS: [Subcommand; 3] = [
    Subcommand {
        name: "quorum",
        inputs: &[
            ("table", "votes.csv"),
            ("own thresholds", "own.csv"),
            ("newick", "tree.nwk"),
            ("faults", "faults.xml"),
            ("judge", "crisis.in"),
        ],
        goals: &[
            ("carry", "", &[]),
            ("block", "--block", &[]),
            ("likeliest", "--likeliest", &["newick", "judge"]),
            ("named", "--given $", &[]),
        ],
        rows: [QUORUM, TREE_INPUT],
    },
    Subcommand {
        name: "prune",
        inputs: &[
            ("newick", "tree.nwk --metadata tips.csv"),
            ("nexus", "tree.nex --metadata tips.csv"),
            ("table", "tree.csv --metadata tips.csv"),
            ("judge", "leaves.in"),
        ],
        goals: &[
            ("its own", "", &["newick", "nexus", "table"]),
            ("remove", "--remove 1", &[]),
            ("length", "--tips 2", &[]),
            ("retain", "--retain 50%", &[]),
            ("groups", "--group-by land --group-max 1", &["judge"]),
            ("radius", "--radius 99", &[]),
            ("farthest", "--tips 2 --objective farthest", &[]),
            ("typical", "--tips 2 --objective typical --keep $", &[]),
        ],
        rows: [PRUNE, TREE_INPUT],
    },
    Subcommand {
        name: "reach",
        inputs: &[
            ("links", "links.csv"),
            ("folder", "site"),
            ("judge", "link.in"),
        ],
        goals: &[
            ("all", "", &[]),
            ("budget", "--links 1", &[]),
            ("required", "--require $.list", &[]),
        ],
        rows: [REACH, SITE_INPUT],
    },
];

// The options of the questions.

const ANY_QUESTION: &[Row] = &[
    ("--skip-unknown", |scene| {
        scene.has_goal(&["named", "typical", "required"])
    }),
    ("--time-limit 5", |_| true),
    ("--format json", |_| true),
    ("--output out.json", |_| true),
    ("--curve", |scene| {
        scene.task == "solve" && scene.input != "faults"
    }),
    ("--check $.list", |scene| scene.task == "solve"),
];

const QUORUM: &[Row] = &[
    ("--threshold 60%", |scene| scene.input != "faults"),
    ("--root-threshold any", |scene| scene.input != "faults"),
    ("--block", |_| true),
    ("--likeliest", |scene| {
        !["newick", "judge"].contains(&scene.input)
    }),
    ("--given $", |_| true),
    ("--exclude $", |_| true),
];

const PRUNE: &[Row] = &[
    ("--remove 1", |scene| scene.goal == "its own"),
    ("--tips 2", |scene| scene.has_goal(&["its own", "groups"])),
    ("--retain 50%", |scene| scene.goal == "its own"),
    ("--radius 99", |scene| scene.goal == "its own"),
    ("--objective length", |scene| {
        scene.has_goal(&["length", "groups"]) || scene.may_become_length()
    }),
    ("--objective typical", |scene| {
        scene.goal == "length" || scene.may_become_length()
    }),
    ("--keep $", |scene| {
        scene.keeps_tips() || scene.may_become_length()
    }),
    ("--exclude $", |scene| {
        scene.keeps_tips() || scene.may_become_length()
    }),
    ("--candidates $", |scene| {
        scene.has_goal(&["radius", "farthest", "typical"])
    }),
    ("--group-by land", |scene| {
        scene.keeps_tips() && scene.task != "curve" && scene.input != "judge"
    }),
    ("--group-min 1", |scene| scene.goal == "groups"),
    ("--group-max 1", |_| false),
    ("--rooted", |scene| {
        scene.measures_length() || scene.may_become_length()
    }),
    ("--unrooted", |scene| {
        scene.measures_length() || scene.may_become_length()
    }),
];

const REACH: &[Row] = &[
    ("--clicks 2", |_| true),
    ("--links 1", |_| true),
    ("--entry-points", |_| true),
    ("--ignore *$*", |_| true),
    ("--require $.list", |_| true),
    ("--baseline $.tsv", |_| true),
];

// The options of the input. A row for one goes here, and its name then leaves `NOT_WALKED`.

const ANY_INPUT: &[Row] = &[];

const TREE_INPUT: &[Row] = &[];

const SITE_INPUT: &[Row] = &[];

const NOT_WALKED: &str = "--input-format --strict --encoding --sheet --decimal-mark --metadata \
    --metadata-id --shared --include --tree --subtree --id-column --parent-column --label-column \
    --cost-column --weight-column --threshold-column --probability-column --length-column \
    --path-separator --level-columns --depth-column --join-roots --home --indexable --pages \
    --base-url --source-column --target-column";

#[test]
fn every_option_applies_or_is_refused_by_name() {
    let mut faults = Vec::new();
    std::thread::scope(|scope| {
        let walks = SUBCOMMANDS
            .each_ref()
            .map(|command| scope.spawn(|| walk(command)));
        faults.extend(walks.into_iter().flat_map(|walk| walk.join().unwrap()));
    });
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn a_value_that_is_passed_over_is_spoken_of() {
    let desk = desk();
    for (line, warning) in [
        (
            "quorum votes.csv --threshold 60%",
            "whatever --threshold is",
        ),
        ("quorum own.csv", "the curve is flat"),
        ("prune tree.nwk --tips 2", "whatever --tips is"),
        ("prune tree.nwk --retain 50%", "whatever --retain is"),
    ] {
        desk.run(&format!("{line} --curve"), "").says(0, &[warning]);
    }
    desk.run("quorum own.csv --threshold 60%", "")
        .says(0, &["none takes --threshold"]);
    run("quorum --threshold 1 --root-threshold 2", "(a,b);").refuses(&["--threshold does not"]);
}

fn desk() -> Desk {
    let add = |desk: Desk, (name, text): &(&str, &str)| desk.with(name, text);
    FILES.iter().fold(Desk::new(), add)
}

/// What goes against the table in one `command`.
fn walk(command: &Subcommand) -> Vec<String> {
    let desk = desk();
    let table = [ANY_QUESTION, command.rows[0], ANY_INPUT, command.rows[1]].concat();
    let mut rows: Vec<Row> = Vec::new();
    let mut faults = Vec::new();
    for option in options_in_help(command.name) {
        let before = rows.len();
        rows.extend(table.iter().filter(|row| flag(row.0) == option));
        if rows.len() == before && !has(NOT_WALKED, &option) {
            faults.push(format!("{} {option} has no row", command.name));
        }
    }
    for (scene, arguments) in scenes(command) {
        let name = if scene.input == "judge" { "2" } else { "a" };
        for &(option, applies) in &rows {
            // A name that is settled one way cannot be settled the other way too.
            let is_contrary = flag(option) == "--exclude" && scene.has_goal(&["named", "typical"]);
            if has(&arguments, flag(option)) || is_contrary {
                continue;
            }
            let line = format!("{} {arguments} {option}", scene.command).replace('$', name);
            let run = desk.run(&line, "");
            let is_right = if applies(&scene) {
                run.status < 2
            } else {
                run.status == 2 && run.out.is_empty() && has(&run.err, flag(option))
            };
            if !is_right {
                faults.push(format!("{line}: exit {}, {}", run.status, run.err.trim()));
            }
        }
    }
    faults
}

/// Every scene of a `command`, with its arguments.
fn scenes(command: &Subcommand) -> Vec<(Scene, String)> {
    let mut scenes = Vec::new();
    for &(input, file) in command.inputs {
        for &(goal, settings, ruled_out) in command.goals {
            for (task, option) in [
                ("solve", ""),
                ("curve", "--curve"),
                ("check", "--check $.list"),
            ] {
                if ruled_out.contains(&input) || (input, task) == ("faults", "curve") {
                    continue;
                }
                let scene = Scene {
                    command: command.name,
                    input,
                    goal,
                    task,
                };
                scenes.push((scene, format!("{file} {settings} {option}")));
            }
        }
    }
    scenes
}

fn options_in_help(command: &str) -> Vec<String> {
    let help = run(&format!("{command} --help"), "").ok();
    // An option's own line is indented less than the text about it.
    let heads = help.lines().filter(|line| !line.starts_with("        "));
    let heads = heads.filter(|line| line.trim_start().starts_with('-'));
    let options = heads.filter_map(|line| words(line).find(|word| word.starts_with("--")));
    let options: Vec<String> = options
        .filter(|&option| option != "--help")
        .map(String::from)
        .collect();
    assert!(options.len() > 15, "{help}");
    options
}

fn flag(option: &str) -> &str {
    words(option).next().unwrap()
}

fn has(text: &str, flag: &str) -> bool {
    words(text).any(|word| word == flag)
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter: char| !letter.is_alphanumeric() && letter != '-')
}
