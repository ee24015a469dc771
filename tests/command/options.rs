//! Every option against every goal and kind of input: it applies, or it is refused by name.

use super::*;

const VOTES: &str = "id,parent,probability,step\nr,,1,1\nt,r,1,2\na,t,0.1,3\nt/b,t,0.2,3\n\
    c,t,0.3,3\nd,r,0.4,2\ne,r,0.5,2\n";

/// The files that the scenes and the options name. Each input has a leaf or a page called `a`, but
/// for a judge's, where it is `2`.
const FILES: [(&str, &str); 20] = [
    ("votes.csv", VOTES),
    (
        "own.csv",
        "id,parent,threshold,probability,weight,step\nr,,any,1,1,1\nt,r,2,1,1,2\na,t,,0.1,1,3\n\
         t/b,t,,0.2,1,3\nc,r,,0.3,1,2\n",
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
        "id,parent,length,step\nr,,1,1\nt,r,3,2\na,t,1,3\nt/b,t,2,3\nc,r,4,2\nd,r,5,2\n",
    ),
    (
        "tips.csv",
        "name,land,label,step\na,x,A,1\nb,x,B,1\nc,y,C,1\nd,y,D,1\nt/b,x,E,1\n",
    ),
    ("leaves.in", "5 1\n0\n0\n1\n1\n"),
    ("links.csv", "source,target\n/,b\nb,a\n"),
    ("site/index.html", "<a href='a'>a</a>"),
    ("site/a/index.html", "<a href='/'>home</a>"),
    ("link.in", "3 2\n2 3 1\n"),
    ("more.xml", "<opsa-mef/>"),
    ("a.csv", "name,label,noindex\na,A,no\n"),
    ("2.csv", "name,label,noindex\n2,A,no\n"),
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

/// An option with a value, in which `$` stands for a name that the input has, `^` for its root and
/// `~` for its format; and where it applies.
/// It is not tried in a scene that has it already.
type Row = (&'static str, fn(&Scene) -> bool);

impl Scene {
    fn has_goal(&self, goals: &[&str]) -> bool {
        goals.contains(&self.goal)
    }

    fn is_table(&self) -> bool {
        ["table", "own thresholds", "workbook", "links"].contains(&self.input)
    }

    fn has_metadata(&self) -> bool {
        self.command == "prune" && self.input != "judge"
    }

    /// Whether a column can be named for an amount of this `command`.
    fn has_amounts_of(&self, command: &str) -> bool {
        self.command == command && (self.is_table() || self.has_metadata())
    }

    /// A line of arguments, with what its signs stand for.
    fn filled(&self, line: &str) -> String {
        let (name, root, format) = match self.input {
            "judge" => ("2", "0", "judge"),
            "newick" | "nexus" => ("a", "#1", self.input),
            "faults" => ("a", "r", "open-psa"),
            "workbook" => ("a", "r", "xlsx"),
            _ => ("a", "r", "table"),
        };
        line.replace('$', name)
            .replace('^', root)
            .replace('~', format)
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
            ("workbook", "votes.xlsx"),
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
            ("coverage", "--radius 99 --tips 2", &[]),
            ("share", "--radius 99 --retain 50%", &[]),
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
    ("--threads 1", |_| true),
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
    ("--plans 2", |scene| scene.task == "solve"),
    ("--up-to 0.001", |scene| scene.task == "solve"),
    ("--given $", |_| true),
    ("--group-by id", |scene| {
        scene.is_table() && scene.goal != "likeliest"
    }),
    ("--date-column step", |_| false),
    ("--exclude $", |_| true),
];

const PRUNE: &[Row] = &[
    ("--remove 1", |scene| scene.goal == "its own"),
    ("--tips 2", |scene| {
        scene.has_goal(&["its own", "groups", "radius"])
    }),
    ("--retain 50%", |scene| {
        scene.has_goal(&["its own", "groups", "radius"])
    }),
    ("--radius 99", |scene| {
        scene.has_goal(&["its own", "groups", "length", "retain"])
    }),
    ("--objective length", |scene| {
        scene.has_goal(&["length", "groups"]) || scene.may_become_length()
    }),
    ("--objective typical", |scene| {
        scene.has_goal(&["length", "groups"]) || scene.may_become_length()
    }),
    ("--keep $", |scene| {
        scene.keeps_tips() || scene.may_become_length()
    }),
    ("--exclude $", |scene| {
        scene.keeps_tips() || scene.may_become_length()
    }),
    ("--candidates $", |scene| {
        scene.keeps_tips() || scene.may_become_length()
    }),
    ("--near $ --neighbours 0", |scene| {
        scene.keeps_tips() || scene.may_become_length()
    }),
    ("--neighbours 1", |_| false),
    ("--balance", |scene| {
        scene.goal == "groups" && scene.task != "solve"
    }),
    ("--prefer step", |scene| scene.goal == "groups"),
    ("--group-by land", |scene| {
        scene.keeps_tips() && scene.task != "curve" && scene.input != "judge"
    }),
    ("--date-column land", |_| false),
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
    ("--all-pages", |_| true),
    ("--fail-on deep", |scene| {
        scene.task == "solve" && scene.goal != "budget"
    }),
    ("--baseline $.tsv", |_| true),
    ("--save-baseline faults.txt", |scene| scene.task == "solve"),
];

// The options of the input.

const ANY_INPUT: &[Row] = &[
    ("--input-format ~", |scene| scene.input != "folder"),
    ("--strict", |scene| scene.input == "judge"),
    ("--encoding utf-8", |scene| scene.input != "workbook"),
    ("--sheet 1", |scene| scene.input == "workbook"),
    ("--decimal-mark point", |scene| {
        scene.has_amounts_of("quorum") || scene.has_amounts_of("prune")
    }),
    ("--metadata $.csv", |_| true),
    ("--metadata-id name", Scene::has_metadata),
];

const TREE_INPUT: &[Row] = &[
    ("--tree 1", |_| true),
    ("--subtree ^", |_| true),
    ("--shared", |scene| {
        scene.has_amounts_of("quorum") || scene.input == "faults"
    }),
    ("--include more.xml", |scene| scene.input == "faults"),
    // No probability of these inputs depends on the time.
    ("--mission-time 24", |_| false),
    ("--join-roots", |scene| {
        scene.is_table() || scene.input == "faults"
    }),
    ("--id-column id", Scene::is_table),
    ("--parent-column parent", Scene::is_table),
    ("--path-separator / --join-roots", Scene::is_table),
    ("--level-columns id", Scene::is_table),
    ("--depth-column step", Scene::is_table),
    ("--label-column step", |scene| {
        scene.is_table() || scene.has_metadata()
    }),
    ("--cost-column step", |scene| {
        scene.has_amounts_of("quorum") && scene.goal != "likeliest"
    }),
    ("--probability-column probability", |scene| {
        scene.is_table() && scene.goal == "likeliest"
    }),
    ("--weight-column step", |scene| {
        let weighs_tips = scene.has_goal(&["typical", "coverage", "share"]);
        scene.has_amounts_of("quorum") || scene.has_amounts_of("prune") && weighs_tips
    }),
    ("--threshold-column step", |scene| {
        scene.has_amounts_of("quorum")
    }),
    ("--team-weight sum", |scene| scene.input == "own thresholds"),
    ("--length-column length", |scene| {
        scene.command == "prune" && scene.is_table() && scene.keeps_tips()
    }),
];

const SITE_INPUT: &[Row] = &[
    ("--home $", |_| true),
    ("--indexable", |scene| scene.input != "judge"),
    ("--pages $.list", |scene| scene.input != "judge"),
    ("--base-url example.org", |scene| scene.input != "judge"),
    ("--source-column source", Scene::is_table),
    ("--target-column target", Scene::is_table),
    ("--weight-column weight", |_| false),
];

#[test]
fn the_help_of_a_command_lacks_the_columns_of_the_other() {
    for (command, foreign) in [("prune", "--cost-column"), ("quorum", "--length-column")] {
        assert!(!options_in_help(command).contains(&foreign.into()));
    }
}

#[test]
fn the_help_of_a_command_offers_just_the_formats_that_it_writes() {
    for (job, input) in [
        ("quorum", "(a,b);"),
        ("prune --tips 1", "(a,b);"),
        ("reach", "/,/a\n"),
    ] {
        let command = job.split(' ').next().unwrap();
        let help = run(&format!("{command} -h"), "").ok();
        let offered = help.split("[possible values: answer").nth(1).unwrap();
        let offered = offered.split(']').next().unwrap();
        for format in &rootward::ask::Format::ALL[1..] {
            let is_written = run(&format!("{job} --format {format}"), input).status == 0;
            assert_eq!(
                offered.contains(format.name()),
                is_written,
                "{job}: {format}"
            );
        }
    }
}

#[test]
fn a_flag_of_another_command_is_refused_by_name_and_offered_nowhere() {
    run("quorum --tips 2", "(a,b);").refuses(&["--tips does not apply to quorum"]);
    let completions = run("completions fish", "").ok();
    let offers = |command: &str, flag: &str| {
        let is_offer = |line: &str| line.contains(&format!("subcommand {command}\" -l {flag} "));
        completions.lines().any(is_offer)
    };
    assert!(offers("prune", "tips") && !offers("quorum", "tips"));
    let has_tips = |command| run(&format!("man {command}"), "").ok().contains("tips");
    assert!(has_tips("prune") && !has_tips("reach"));
}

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
    let cells = |line: &str| line.split(',').map(String::from).collect::<Vec<_>>();
    let rows: Vec<_> = VOTES.lines().map(cells).collect();
    FILES
        .iter()
        .fold(Desk::new(), add)
        .with("votes.xlsx", workbooks::of_rows(&rows))
}

/// What goes against the table in one `command`.
fn walk(command: &Subcommand) -> Vec<String> {
    let desk = desk();
    let table = [ANY_QUESTION, command.rows[0], ANY_INPUT, command.rows[1]].concat();
    let mut faults = Vec::new();
    for option in options_in_help(command.name) {
        if !table.iter().any(|row| flag(row.0) == option) {
            faults.push(format!("{} {option} has no row", command.name));
        }
    }
    for (scene, arguments) in scenes(command) {
        for &(option, applies) in &table {
            // A name that is settled one way cannot be settled the other way too.
            let is_contrary = flag(option) == "--exclude" && scene.has_goal(&["named", "typical"]);
            if has(&arguments, flag(option)) || is_contrary {
                continue;
            }
            let line = scene.filled(&format!("{} {arguments} {option}", scene.command));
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
