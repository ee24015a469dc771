//! Costs, weights, thresholds and lengths in the cells of a table.

use super::*;

#[test]
fn amounts_are_read_as_their_titles_and_neighbours_say() {
    for (options, table, winners) in [
        (
            "",
            "id,parent,weight,Threshold (%)\nr,,,60\na,r,500,\nb,r,400,\nc,r,100,\n",
            "a,b",
        ),
        (
            "",
            "id;parent;weight;cost\nr;;;\na;r;1.200;1,5\nb;r;950;0,5\n",
            "a",
        ),
        (
            "--threshold any",
            r#"{"columns":["id","parent","cost"],"data":[["r",null,0],["a","r",9],["b","r",2]]}"#,
            "b",
        ),
        (
            "--weight-column none",
            "id,parent,Weight (kg)\nr,,\na,r,90\nb,r,60\n",
            "a,b",
        ),
    ] {
        assert_eq!(
            plan(&format!("quorum {options}"), table),
            winners,
            "{table}"
        );
    }
    run("quorum", "id,parent,age\nr,,\na,r,9\n").says(0, &["Not used", "\"age\""]);
}

/// The optimum, which must come without a warning.
#[track_caller]
pub fn quietly(arguments: &str, input: impl AsRef<[u8]>) -> String {
    let run = run(&format!("{arguments} --format answer"), input);
    assert_eq!(run.err, "");
    run.ok().trim_end().into()
}

/// A root over leaves with these `cells` under the `title`, from line 3 on.
fn team(title: &str, cells: &[&str]) -> String {
    let mut table = format!("id\tparent\t{title}\nr\t\t\n");
    for (leaf, cell) in cells.iter().enumerate() {
        table += &format!("leaf{leaf}\tr\t{cell}\n");
    }
    table
}

#[test]
fn two_currencies_are_not_added() {
    run("quorum", team("cost", &["$5", "4", "3 €"])).refuses(&["line 5", "€", "line 3", "$"]);
    assert_eq!(quietly("quorum", team("cost", &["$5", "4", "€0"])), "4");
}

#[test]
fn a_number_among_percentages_is_refused_within_a_team() {
    for title in ["weight", "cost"] {
        let mixed = team(title, &["30", "45%", "25%"]);
        run("quorum", mixed).refuses(&["line 3", "\"30\" has no percent sign", "line 4"]);
    }
    assert_eq!(quietly("quorum", team("weight", &["60%", "0", "40%"])), "1");
    let by_team = "id,parent,weight\nr,,\nt,r,60%\nz,r,40%\na,t,30\nb,t,30\n";
    assert_eq!(quietly("quorum", by_team), "2");
}

#[test]
fn a_column_with_both_marks_settles_neither() {
    let both = team("cost", &["1,5", "2.5", "1.000"]);
    run("quorum --threshold all", &both).refuses(&["line 5", "--decimal-mark comma"]);
    let settled = "quorum --threshold all --decimal-mark comma";
    assert_eq!(quietly(settled, &both), "1004");
    let json = r#"[{"id":"r"},{"id":"a","parent":"r","cost":"1.200.000"},
        {"id":"b","parent":"r","cost":"950.000"}]"#;
    assert_eq!(quietly("quorum", json), "2150000");
}

#[test]
fn weights_may_be_fractions() {
    for cells in [
        ["1/3", "1/3", "1/6", "1/6"],
        [
            "0.3333333333333333",
            "0,333333333333333",
            "1/6",
            "0.16666666666666666",
        ],
    ] {
        let table = team("weight", &cells);
        assert_eq!(quietly("quorum --threshold 2/3", &table), "2");
        assert_eq!(quietly("quorum --threshold 1", &table), "4");
        run("quorum --threshold 2/3", &table).says(0, &["0.666667 of 1", "1/6"]);
    }
    let beside_decimals = team("weight", &["4/3", "2/3", "0.5"]);
    assert_eq!(quietly("quorum --threshold 2", &beside_decimals), "2");
    assert_eq!(quietly("quorum --threshold >2", &beside_decimals), "3");
    assert_eq!(quietly("quorum --threshold 1.3", &beside_decimals), "1");
    run("quorum", team("weight", &["1/0"])).refuses(&["line 3", "1/0"]);
}

#[test]
fn other_long_weights_are_taken_at_their_word() {
    for pair in [
        ["0.5000000000000001", "0.5"],
        ["0.33333333333333333334", "0.33333333333333333333"],
    ] {
        assert_eq!(plan("quorum", team("weight", &pair)), "leaf0");
    }
}

#[test]
fn a_cost_with_too_many_places_for_its_column_is_named() {
    for large in ["2500000", "2500000000"] {
        let table = team("cost", &[large, "5.551115123125783e-17"]);
        run("quorum", table).refuses(&["line 4", "e-17", "32 decimal places", "round"]);
    }
}

const GATES: &str = "id,parent,gate\ntop,,AND\ng,top,or\nh,top,2 of 3\n\
                     a,g,\nb,g,\nc,h,\nd,h,\ne,h,\n";

#[test]
fn thresholds_may_be_written_as_gates() {
    for vote in ["2 of 3", "2oo3", "2-out-of-3", "2 Out Of 3"] {
        assert_eq!(quietly("quorum", GATES.replace("2 of 3", vote)), "3");
    }
    assert_eq!(quietly("quorum --root-threshold OR", GATES), "1");
    let without_cell = GATES.replace("2 of 3", "");
    assert_eq!(quietly("quorum --threshold AND", &without_cell), "4");
    assert_eq!(quietly("quorum --threshold 2of3", &without_cell), "3");
    run("quorum", GATES.replace("2 of 3", "3 of 2")).refuses(&["line 4", "more than"]);
    run("quorum", GATES.replace("AND", "XOR")).refuses(&["line 2", "AND or OR"]);
}

#[test]
fn two_of_three_is_refused_in_a_team_of_another_size() {
    let four = format!("{GATES}f,h,\n");
    run("quorum", &four).refuses(&["line 4", "h has 4 children", "2/3"]);
    run("quorum --threshold 2of3", four.replace("2 of 3", "")).refuses(&["--threshold: 2 of 3"]);
    run("quorum --root-threshold 2of3", GATES).refuses(&["--root-threshold", "2 children"]);
    let weighted = "id,parent,gate,weight\nr,,2 of 3,\na,r,,5\nb,r,,1\nc,r,,1\n";
    run("quorum", weighted).refuses(&["line 2", "weigh 7"]);
    assert_eq!(quietly("quorum", weighted.replace("2 of 3", "6 of 7")), "2");
}

#[test]
fn weights_have_several_usual_titles_of_which_a_table_may_have_one() {
    for title in ["Shares", "votes", "Stake (ETH)", "SEATS"] {
        assert_eq!(quietly("quorum", team(title, &["6", "2", "2"])), "1");
    }
    let both = team("shares\tvotes", &["1\t6", "4\t2", "4\t2"]);
    run("quorum", &both).refuses(&["\"shares\"", "\"votes\"", "--weight-column"]);
    assert_eq!(quietly("quorum --weight-column shares", &both), "2");
}

#[test]
fn an_amount_that_is_missing_among_others_is_refused() {
    for title in ["cost", "weight"] {
        for gap in ["", "n/a", "NaN"] {
            let table = team(title, &["5", gap, "3"]);
            run("quorum", &table).refuses(&["line 4", "leaf1", title]);
            assert_eq!(
                quietly(&format!("quorum --{title}-column none"), table),
                "2"
            );
        }
        assert_eq!(quietly("quorum", team(title, &["", "", ""])), "2");
    }
    let elsewhere = "id,parent,cost\nr,,\ng,r,\na,g,4\nb,r,\n";
    assert_eq!(quietly("quorum --subtree g", elsewhere), "4");
}

#[test]
fn a_team_without_a_weight_needs_to_be_told_what_it_counts() {
    let table = "id,parent,weight\nr,,\nclan,r,\nkin,clan,\na,kin,30\nb,kin,25\nc,clan,5\n\
                 d,r,20\ne,r,20\n";
    run("quorum", table).refuses(&["line 3", "--team-weight sum", "--team-weight one"]);
    assert_eq!(plan("quorum --team-weight sum", table), "a");
    assert_eq!(plan("quorum --team-weight one", table), "d,e");
    let shared = "id,parent,weight\nr,,\nA,r,\nB,r,\nT,A,\nT,B,\nx,T,6\ny,A,1\nz,B,5\n";
    assert_eq!(
        plan("quorum --shared --team-weight sum --threshold >50%", shared),
        "x"
    );
    let unweighed = "id,parent,weight\nr,,\nT,r,\nx,T,\ny,r,3\n";
    run("quorum --team-weight sum", unweighed).refuses(&["line 3", "T has no weight"]);
    run("quorum --team-weight sum", "id,parent\nr,\na,r\n").refuses(&["no weights"]);
}

#[test]
fn numbers_under_a_title_that_only_suggests_an_amount_are_refused() {
    assert_eq!(
        quietly("quorum", team("No. of shares", &["6", "2", "2"])),
        "1"
    );
    let vested = team("Shares vested", &["6", "2", "2"]);
    run("quorum", &vested).refuses(&["line 1", "--weight-column 'Shares vested'"]);
    assert_eq!(quietly("quorum --weight-column 3", &vested), "1");
    assert_eq!(quietly("quorum --weight-column none", &vested), "2");
    assert_eq!(
        quietly("quorum", team("Holding company", &["A", "B", "B"])),
        "2"
    );
    run("quorum", "id,parent,Approval threshold\nr,,75%\na,r,\n").refuses(&["--threshold-column"]);
    let desk = Desk::new().with("m.csv", "id,label,Ownership\na,A,60%\nb,B,40%\n");
    desk.run("quorum --metadata m.csv", "(a,b);")
        .refuses(&["m.csv", "--weight-column Ownership"]);
}

#[test]
fn a_title_may_put_probabilities_in_percent_but_in_no_other_scale() {
    let likeliest = |title| {
        run(
            "quorum --likeliest --threshold any --format answer",
            team(title, &["0.9", "5"]),
        )
    };
    assert_eq!(likeliest("Probability (%)").ok(), "0.05\n");
    likeliest("Probability (per 1000)").refuses(&["line 3", "scale"]);
}

#[test]
fn a_gate_needs_inputs_unless_every_row_has_one() {
    let table = "id,parent,Logic\nr,,OR gate\ng,r,AND gate\nh,r,\na,g,\nb,g,\n";
    assert_eq!(quietly("quorum", table), "1");
    run("quorum", table.replace("h,r,", "h,r,AND")).refuses(&["line 4", "no inputs"]);
    assert_eq!(
        quietly("quorum", "id,parent,gate\nr,,AND\na,r,AND\nb,r,AND\n"),
        "2"
    );
    let by_link = "parent,gate,id\nr,OR,g\ng,AND,a\ng,AND,b\n";
    run("quorum", by_link).refuses(&["no inputs"]);
    let nameless = "id,parent,threshold\n,,2/3\na,r,\nb,r,\n";
    run("quorum", nameless).refuses(&["line 2", "give the row an id"]);
}

#[test]
fn a_last_row_called_total_is_no_member_if_it_sums_the_others() {
    let register = "id,parent,shares\nr,,\na,r,300\nb,r,500\nc,r,100\n";
    assert_eq!(quietly("quorum", format!("{register}Total,r,900\n")), "1");
    assert_eq!(quietly("quorum", format!("{register}Total,r,400\n")), "2");
    for [a, b, total] in [["30,5", "50,25", "80,75"], ["$1,200", "$2,000", "$3,200"]] {
        let register = team("shares", &[a, b]) + &format!("Total\tr\t{total}\n");
        let mark = if a.starts_with('$') { "point" } else { "comma" };
        assert_eq!(
            quietly(&format!("quorum --decimal-mark {mark}"), register),
            "1"
        );
    }
    let summed_parents = "id,parent\n1,\n2,1\n3,1\nTotal,2\n";
    assert_eq!(run("quorum --format list", summed_parents).ok(), "2\n3\n");
}
