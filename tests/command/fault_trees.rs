//! Scopes, included files and expressions of Open-PSA.

use super::*;

const TIME: &str = "<system-mission-time/>";

fn model(content: &str) -> String {
    format!("<opsa-mef xmlns:xi='http://www.w3.org/2001/XInclude'>\n{content}</opsa-mef>")
}

fn tree(name: &str, content: &str) -> String {
    format!("<define-fault-tree name='{name}'>\n{content}</define-fault-tree>\n")
}

fn component(name: &str, role: &str, content: &str) -> String {
    format!("<define-component name='{name}' {role}>{content}</define-component>\n")
}

/// A gate that needs all of these `inputs`, each of which is an event or a gate.
fn gate(name: &str, inputs: &[&str]) -> String {
    let inputs: String = inputs
        .iter()
        .map(|name| format!("<event name='{name}'/>"))
        .collect();
    format!("<define-gate name='{name}'><and>{inputs}</and></define-gate>\n")
}

fn event(name: &str, role: &str, expression: &str) -> String {
    format!("<define-basic-event name='{name}' {role}>{expression}</define-basic-event>\n")
}

fn parameter(name: &str, more: &str, expression: &str) -> String {
    format!("<define-parameter name='{name}' {more}>{expression}</define-parameter>\n")
}

/// The element with this `tag`, whose `arguments` are numbers or elements.
fn call(tag: &str, arguments: &[&str]) -> String {
    let element = |argument: &&str| match argument.starts_with('<') {
        true => argument.to_string(),
        false => format!("<float value='{argument}'/>"),
    };
    format!(
        "<{tag}>{}</{tag}>",
        arguments.iter().map(element).collect::<String>()
    )
}

/// A model of one event with this `expression`, and with some more `data`.
fn lone(expression: &str, data: &str) -> String {
    model(&(tree("T", &(gate("top", &["e"]) + &event("e", "", expression))) + data))
}

const PRIVATE: &str = "role='private'";

fn two_trains(role: &str) -> String {
    let train = |name: &str| {
        tree(
            name,
            &(gate(&format!("no{name}"), &["pump"]) + &event("pump", role, "")),
        )
    };
    model(&(tree("Plant", &gate("top", &["noA", "noB"])) + &train("A") + &train("B")))
}

#[test]
fn private_events_of_one_name_are_two() {
    assert_eq!(plan("quorum", two_trains(PRIVATE)), "A.pump,B.pump");
    run("quorum --given pump", two_trains(PRIVATE)).refuses(&["\"pump\""]);
    run("quorum", two_trains("")).refuses(&["line 11", "line 7", "role=\"private\""]);
    run("quorum", two_trains("role='own'")).refuses(&["line 7", "no role"]);
}

#[test]
fn a_name_is_looked_up_nearby_first_and_roles_are_inherited() {
    let deep = component(
        "deep",
        "",
        &(gate("g", &["x", "y", "z"]) + &event("y", "", "")),
    );
    let open = component("open", "role='public'", &event("w", "", ""));
    let unit = component("unit", PRIVATE, &(deep + &open + &event("x", "", "")));
    let top = gate(
        "top",
        &["unit.deep.g", "T.unit.x", "y", "w", "T.unit.open.w"],
    );
    let data = event("y", "", "") + &event("z", "", "");
    let whole = model(&(tree("T", &(top + &unit)) + &data));
    assert_eq!(plan("quorum", &whole), "T.unit.x,y,w,T.unit.deep.y,z");
    // A path serves for a public event, and a name for a private one that no other has.
    assert_eq!(value("quorum --given x,T.unit.open.w", &whole), "3");
    assert_eq!(value("quorum --subtree g", &whole), "3");

    let shadowed = whole.replace("</opsa-mef>", &(event("x", "", "") + "</opsa-mef>"));
    run("quorum", shadowed).refuses(&["public one or \"T.unit.x\""]);
    run("quorum", whole.replace("unit.deep.g", "g")).refuses(&["if \"T.unit.deep.g\" is meant"]);
}

#[test]
fn an_event_without_a_definition_is_never_taken_for_another() {
    let using = |names: [&str; 2], more: &str| {
        let top = gate("top", &names).replace("<event", "<basic-event");
        model(&(tree("T", &top) + &tree("A", more) + &tree("B", "")))
    };
    assert_eq!(
        plan("quorum", using(["A.pump", "B.pump"], "")),
        "A.pump,B.pump"
    );
    run(
        "quorum",
        using(["A.pump", "pump"], &event("pump", PRIVATE, "")),
    )
    .says(0, &["2 of 2 events", "another event than \"A.pump\""]);
    run("quorum", using(["A.pump", "pump"], "")).refuses(&["line 3", "may be \"pump\""]);
}

fn include(href: &str) -> String {
    format!("<xi:include href='{href}'/>\n")
}

#[test]
fn files_are_included_from_the_folder_of_each_and_are_protected() {
    let train = |name| component(name, PRIVATE, &include("parts/a%20train.xml"));
    let main = model(&tree(
        "T",
        &(gate("top", &["A.lost", "B.lost"]) + &train("A") + &train("B")),
    ));
    let pointer = "<xi:include href='pump.svg' xpointer='xpointer(/opsa-mef/model-data/*)'/>";
    let pump = model(&call(
        "model-data",
        &[&event("pump", "", "<float value='0.5'/>")],
    ));
    let desk = Desk::new()
        .with("m/main.xml", &main)
        .with(
            "m/parts/a train.xml",
            model(&(gate("lost", &["pump"]) + pointer)),
        )
        .with("m/parts/pump.svg", &pump);
    let answer = desk.solve("quorum m/main.xml --likeliest", "");
    assert_eq!(names(&answer), ["T.A.pump", "T.B.pump"]);
    assert_eq!(answer["value"], 0.25);
    desk.run("quorum m/main.xml -o m/parts/pump.svg", "")
        .refuses(&["pump.svg"]);
    assert_eq!(desk.read("m/parts/pump.svg"), pump);
    desk.run("quorum", main)
        .refuses(&["no folder", "--include"]);
}

#[test]
fn an_include_reads_only_models_on_this_machine_and_must_end() {
    let mut desk = Desk::new()
        .with("loop.xml", model(&include("./main.xml")))
        .with("bad.xml", model("<define-CCF-group/>"))
        .with("notes.xml", "<hush></hushed>")
        .with("notes.txt", "hush <opsa-mef><hush/></opsa-mef>")
        .with("folder/file", "")
        .with("40.xml", model(""));
    for level in 0..40 {
        desk = desk.with(
            &format!("{level}.xml"),
            model(&include(&format!("{}.xml", level + 1)).repeat(2)),
        );
    }
    for (href, why) in [
        ("loop.xml", "cycle"),
        ("bad.xml", "bad.xml: line 2: <define-CCF-group>"),
        ("notes.xml", "no part of an Open-PSA model"),
        ("notes.txt", "no part of an Open-PSA model"),
        ("absent.xml", "finds no file"),
        ("folder", "finds no file"),
        ("https://example.invalid/a.xml", "nothing is fetched"),
        ("0.xml", "limit"),
        ("40.xml' xpointer='id(x)", "xpointer"),
        ("40.xml' parse='text", "parse"),
    ] {
        desk = desk.with("main.xml", model(&include(href)));
        let run = desk.run("quorum main.xml", "");
        run.refuses(&[why]);
        assert!(!run.err.contains("hush"), "{run:?}");
    }
}

#[test]
fn each_law_has_its_value_even_where_that_is_tiny() {
    let decay = call("exp", &[&call("neg", &[&call("mul", &["1e-20", TIME])])]);
    let late = call("gt", &[TIME, "500"]);
    let never = call("case", &[&call("not", &[&late]), &call("log", &["0"])]);
    for (expression, expected) in [
        (call("exponential", &["1e-3", TIME]), 1.0 - (-1f64).exp()),
        (call("exponential", &["1e-20", TIME]), 1e-17),
        (call("sub", &["1", &decay]), 1e-17),
        (
            call("GLM", &["0.5", "1e-3", "3e-3", TIME]),
            0.25 + 0.25 * (-4f64).exp(),
        ),
        (call("GLM", &["0", "1e-20", "0", TIME]), 1e-17),
        (
            call("Weibull", &["400", "2", "200", TIME]),
            1.0 - (-4f64).exp(),
        ),
        (call("Weibull", &["1e12", "2", "0", TIME]), 1e-18),
        (call("periodic-test", &["1e-20", "300", "50", TIME]), 5e-19),
        (call("periodic-test", &["1e-20", "300", "100", TIME]), 3e-18),
        // With no repair, tests change nothing; with one at once, the last test starts anew.
        (
            call("periodic-test", &["1e-20", "0", "300", "50", TIME]),
            1e-17,
        ),
        (
            call("periodic-test", &["1e-3", "1e15", "300", "50", TIME]),
            1.0 - (-0.05f64).exp(),
        ),
        (call("div", &[&call("sqrt", &["4"]), TIME, "2"]), 1e-3),
        (
            call("ite", &[&late, "0.25", &call("div", &["1", "0"])]),
            0.25,
        ),
        (
            call("switch", &[&never, &call("beta-deviate", &["1", "3"])]),
            0.25,
        ),
    ] {
        let found = value(
            "quorum --likeliest --mission-time 1000",
            lone(&expression, ""),
        );
        let found: f64 = found.parse().unwrap();
        assert!(
            (found / expected - 1.0).abs() < 1e-12,
            "{expression}: {found}"
        );
    }
}

#[test]
fn the_mission_time_is_needed_just_where_it_is_used() {
    let timed = lone(&call("exponential", &["1e-3", TIME]), "");
    assert_eq!(value("quorum", &timed), "1");
    run("quorum --likeliest", &timed).refuses(&["line 4", "--mission-time"]);
    run("quorum --mission-time 5", &timed).refuses(&["--mission-time", "--likeliest"]);
    run("quorum --likeliest --mission-time 5000", &timed).says(0, &["5,000 hours"]);

    let spare = event("spare", "", &call("exponential", &["1e-3", TIME]));
    let fixed = lone(&call("uniform-deviate", &["0.25", "0.75"]), &spare);
    run("quorum --likeliest", &fixed).says(0, &["probability of 0.5", "counts as its mean"]);
    run("quorum --likeliest --mission-time 5", &fixed).refuses(&["--mission-time does not"]);

    let desk = Desk::new().with("data.csv", "name,p\ne,0.125\n");
    let question = "quorum --likeliest --metadata data.csv --probability-column p";
    assert_eq!(desk.solve(question, &timed)["value"], 0.125);
    desk.run(&format!("{question} --mission-time 5"), &timed)
        .refuses(&["--mission-time does not"]);
}

#[test]
fn a_faulty_expression_matters_only_to_the_likeliest() {
    let rate = "<parameter name='rate'/>";
    let yearly = parameter("rate", "unit='years-1'", "<float value='0.1'/>");
    for (expression, data, why) in [
        (
            call("exponential", &["1e-3"]),
            "",
            "takes a rate and a time",
        ),
        (call("exponential", &["-1", TIME]), "", "negative"),
        (call("mul", &["2", TIME]), "", "no probability"),
        (call("div", &["1", "0"]), "", "no finite value"),
        (call("abs", &["NaN"]), "", "no number"),
        (call("ite", &["1"]), "", "a condition"),
        (call("periodic-test", &["1"; 11]), "", "11 arguments"),
        (rate.into(), "", "not defined"),
        (
            rate.into(),
            &parameter("rate", "", &call("neg", &[rate])),
            "loop",
        ),
        (call("exponential", &[rate, TIME]), &yearly, "one unit"),
    ] {
        let faulty = lone(&expression, data);
        assert_eq!(value("quorum", &faulty), "1");
        run("quorum --likeliest --mission-time 9", faulty).refuses(&["line ", why]);
    }
    let years = lone(
        &call("mul", &[rate, "<system-mission-time unit='years'/>"]),
        &yearly,
    );
    assert_eq!(
        value("quorum --likeliest --mission-time 17520", years),
        "0.2"
    );
}

#[test]
fn a_parameter_is_worked_out_once_and_depth_needs_no_stack() {
    let mut data = parameter("p0", "", "<float value='0.5'/>");
    for number in 1..=20_000 {
        let earlier = format!("<parameter name='p{}'/>", number - 1);
        data += &parameter(
            &format!("p{number}"),
            "",
            &call("mean", &[&earlier, &earlier]),
        );
    }
    let deep = "<abs>".repeat(100_000) + "<parameter name='p20000'/>" + &"</abs>".repeat(100_000);
    assert_eq!(value("quorum --likeliest", lone(&deep, &data)), "0.5");
}

#[test]
fn many_events_share_a_chain_that_is_defined_in_reverse() {
    const LENGTH: usize = 20_000;
    let model = |second: &str| {
        let mut events = String::new();
        let mut data = String::new();
        for number in (1..=LENGTH).rev() {
            let operands =
                ["p", second].map(|it| format!("<parameter name='{it}{}'/>", number - 1));
            let body = call("mean", &[&operands[0], &operands[1]]);
            data += &parameter(&format!("p{number}"), "", &body);
            data += &format!(
                "<define-basic-event name='e{number}'><parameter name='p{LENGTH}'/>\
                 </define-basic-event>"
            );
            events += &format!("<basic-event name='e{number}'/>");
        }
        data += &parameter("p0", "", "<float value='0.5'/>");
        format!(
            "<opsa-mef><define-gate name='top'><or>{events}</or></define-gate>{data}</opsa-mef>"
        )
    };
    assert_eq!(value("quorum --likeliest", model("p")), "0.5");
    run("quorum --likeliest", model("q")).refuses(&["\"q0\" is not defined"]);
}

#[test]
fn a_fault_tree_has_no_curve() {
    let table = "id,parent,gate,probability\ntop,,OR,\na,top,,0.1\nb,top,,0.2\n";
    for faults in [table, &lone("", "")] {
        run("quorum --curve", faults).refuses(&["--curve", "fault tree"]);
        let report = run("quorum --format html", faults).ok();
        assert!(report.contains("The picture") && !report.contains("The trade-off"));
    }
    run("quorum --format html", table.replace("OR", "")).says(0, &["The trade-off"]);
}

#[test]
fn a_name_that_several_private_events_have_is_ambiguous() {
    let model = include_str!("../../examples/trains.xml");
    run("quorum --given Pump --skip-unknown", model).refuses(&["Feed.A.Pump", "Feed.B.Pump"]);
}
