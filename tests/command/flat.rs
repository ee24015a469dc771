//! Flat lists, such as cap tables and lists of validators.

use super::*;

#[test]
fn a_list_reads_the_same_however_it_is_saved() {
    for list in [
        "Shareholder,Shares\nIda,45\nJon,35\nKim,20\n",
        "Shareholder,Shares\nIda,45\nJon,35\nKim,20\nTotal,100\n",
        "Shareholder,Shares\nIda,45\nJon,35\nKim,20\n\n,100\n",
        "Shareholder,Shares\nIda,45\nJon,35\nKim,20\nTotal,\n",
        "Shareholder,Shares\nTotal shares,100\nIda,45\nJon,35\nKim,20\n",
        "Shareholder,Shares\nTotal,100\nIda,45\nJon,35\nKim,20\n",
        "Shareholder,Shares\nIda,45\nJon,35\nKim,20\nFully diluted,100\nAs of May\n",
        "Holder,Shares\nIda,45\nJon,35\nTotal founders,80\nKim,20\nSubtotal,20\n**Total**,100\n",
        "Holder,Shares\nIda,45\nHolder,Shares\nJon,35\nKim,20\n",
        "Name of holder,Class,Votes\nIda,A,45.0%\nJon,A,35.0%\nKim,B,19.9%\nTotal:,,100%\n",
        "Wer;Stake\nIda;4.500,5\nJon;3.500\nKim;2.000\nGesamt;10.000,5\n",
        "Register\nAs of,2031-05-01\n\n#,Investor,Shares,% Ownership\n1,Ida,\"450,000\",45%\n\
         2,Jon,\"350,000\",35%\n3,Kim,\"200,000\",20%\nTotal,,\"1,000,000\",100%\n",
        "Rank,Who,Stake (%),Stake,Fee\n1,Ida,33,45,2\n2,Jon,33,35,1\n3,Kim,33,20,1\n",
        "operator,validator,stake\nx,Ida,45\nx,Jon,35\ny,Kim,20\n",
        "| Holder | Seats |\n|---|---|\n| Ida | 45 |\n| Jon | 35 |\n| Kim | 20 |\n",
        r#"{"validators":[{"moniker":"Ida","voting_power":"45"},
            {"moniker":"Jon","voting_power":35},{"moniker":"Kim","voting_power":20}]}"#,
    ] {
        assert_eq!(plan("quorum --threshold 2/3", list), "Ida,Jon", "{list}");
        assert_eq!(value("quorum --threshold all", list), "3", "{list}");
        assert_eq!(
            value("quorum --threshold all --weight-column none", list),
            "3",
            "{list}"
        );
    }
}

#[test]
fn a_workbook_is_a_list_too() {
    let rows = [
        ["Holder", "Shares"],
        ["Ida", "45"],
        ["Jon", "55"],
        ["Total", "100"],
    ];
    let rows = rows.map(|row| row.map(String::from).to_vec());
    assert_eq!(plan("quorum", workbooks::of_rows(&rows)), "Jon");
}

#[test]
fn a_holder_is_not_taken_for_a_total() {
    let oil = "Holder,Shares\nIda,5\nJon,6\nTotal Oil,7\n";
    assert_eq!(value("quorum --threshold all", oil), "3");
    run("quorum", oil.replace('7', "70")).refuses(&["line 4", "rename it if it is a holder"]);
    let halves = "Holder,Shares\nIda,25\nJon,25\nKim,50\n";
    run("quorum", halves).refuses(&["line 4", "\"Kim\"", "--level-columns Holder"]);
    assert_eq!(
        plan("quorum --threshold 50% --level-columns Holder", halves),
        "Kim"
    );
}

#[test]
fn what_may_be_read_in_two_ways_is_refused_with_the_option() {
    for (list, words) in [
        (
            "Holder,Shares\nIda,4\nJon,3\nTotal,9\n",
            ["line 4", "not the sum"],
        ),
        ("Holder,Shares\nIda,4\n,4\nJon,3\n", ["line 3", "no name"]),
        (
            "Holder,Shares\nIda,4\nJon,3\nIda,4\n",
            ["line 4", "--group-by Holder"],
        ),
        (
            "Holder,Shares\nIda,4\nJon,\nKim,1\nTotal,9\n",
            ["line 3", "no weight"],
        ),
        (
            "Who,Where,Shares\nIda,Oslo,4\nJon,Rome,3\n",
            ["--id-column Who", "--id-column Where"],
        ),
        (
            "id,Holder,Shares\n1,Ida,4\n2,Ida,3\n",
            ["--id-column Holder", "--id-column id"],
        ),
        (
            "Holder,Shares,Votes\nIda,4,1\nJon,3,2\n",
            ["\"Votes\"", "--weight-column"],
        ),
        (
            "Holder,Ownership\nIda,4\nJon,3\n",
            ["line 1", "--weight-column Ownership"],
        ),
        (
            "Holder,Tokens\nIda,4\nJon,3\n",
            ["flat list", "--weight-column"],
        ),
        ("Holder,Class,Shares\n,A,4\n,B,3\n", ["line 3", "no name"]),
        ("Holder,Shares\nTotal,0\n", ["no holder", "export"]),
    ] {
        run("quorum", list).refuses(&words);
    }
    let list = "Holder,Shares\nIda,4\nJon,3\n";
    run("quorum --threshold-column Shares", list).refuses(&["--threshold-column", "flat list"]);
    run("prune --tips 1", list).refuses(&["--parent-column"]);
    run("quorum --parent-column none", "Ida\nJon\n").refuses(&["a header or data"]);
}

#[test]
fn a_table_that_may_hold_a_tree_is_flat_only_on_request() {
    for table in [
        "id,shares,head\n1,2,\n2,9,1\n3,4,1\n",
        "name,shares,level\n1,2,0\n2,9,1\n3,4,1\n",
        "name,shares\n1,2\n1.1,4\n1.2,1\n2,9\n",
        "holder,shares,Fund manager\n1,2,Una\n2,9,Vic\n3,4,Wes\n",
    ] {
        run("quorum", table).refuses(&["--parent-column none"]);
        assert_eq!(plan("quorum --parent-column none", table), "2");
    }
    assert_eq!(
        plan("quorum", "name,stake\na.example,2\nb.example,9\n"),
        "b.example"
    );
}

#[test]
fn a_team_without_a_name_gets_one_that_can_be_used() {
    let table = run("quorum --format table", "Holder,Shares\nIda,4\nJon,3\n").ok();
    assert!(table.contains("\nIda\t(all)\t"), "{table}");
    run("quorum --join-roots", "id,parent\na,\nb,\n").says(0, &["(all)"]);

    let nested = r#"{"children":[{"children":["a","b"]},"c"]}"#;
    let desk = Desk::new()
        .with("by-name", "(set 1)\n")
        .with("by-position", "#2\n");
    for plan in ["by-name", "by-position"] {
        desk.run(&format!("prune --remove 3 --check {plan}"), nested)
            .says(1, &["(set 1)"]);
    }
    // A name of the input comes first.
    assert_eq!(plan("quorum", "Holder,Shares\n(all),4\nJon,3\n"), "(all)");
}

#[test]
fn a_summary_lists_paid_leaves_first_and_a_saved_plan_keeps_its_order() {
    let list = "Holder,Shares,Cost\nIda,4,0\nJon,4,5\nKim,4,7\n";
    let question = "quorum --threshold all --given Jon";
    assert_eq!(plan(question, list), "Ida,Jon,Kim");
    run(question, list).says(0, &["  Kim        7\n  Ida        0\n  Jon        0\n"]);
}

#[test]
fn a_stake_that_is_the_cost_is_still_the_weight() {
    let stakes = "validator,stake\nwhale,94\na,2\nb,2\nc,2\n";
    assert_eq!(plan("quorum --cost-column stake", stakes), "whale");
    let tree = "id,parent,shares\nco,,\nwhale,co,94\na,co,3\nb,co,3\n";
    run("quorum --cost-column shares", tree).refuses(&["--weight-column shares"]);
    let by_heads = "quorum --cost-column shares --weight-column none";
    assert_eq!(value(by_heads, tree), "6");
}

#[test]
fn an_amount_for_each_share_is_not_taken_for_the_whole() {
    for (title, option) in [
        ("Cost (per share)", "--cost-column"),
        ("Votes per share", "--weight-column"),
    ] {
        let list = format!("Holder,Shares,{title}\nA,20,1\nB,15,1\nC,10,10\n");
        run("quorum", list).refuses(&[title, option]);
    }
    let priced = "Holder,Shares,Price per share\nA,20,1\nB,15,1\n";
    assert_eq!(plan("quorum", priced), "A");
}

#[test]
fn a_share_of_a_list_that_lacks_holders_is_refused_with_remedies_that_work() {
    let top = "Holder,Shares,Of total\nA,2000,20%\nB,1500,15%\nC,1000,10%\n";
    let third = "quorum --threshold >1/3";
    for list in [top, &format!("{top}Total,4500,45%\n")] {
        run(third, list).refuses(&["adds up to 45%", "about 5,500", "--threshold 1501"]);
    }
    assert_eq!(plan("quorum --threshold 1501", top), "A");
    assert_eq!(plan(third, format!("{top}Others,5500,\n")), "A,B");
    run("quorum --threshold any", top).says(0, &["only the holders that are listed"]);
    run("quorum --block --threshold 4000", top).refuses(&["--threshold 501 in place of --block"]);
    run("quorum --root-threshold 50%", top).refuses(&["--root-threshold 2250"]);
    run("quorum --curve", top).refuses(&["add up to 100"]);

    let row = |holder| {
        format!(
            "holder {holder},{},0.00{}\n",
            holder % 2 + 1,
            holder % 2 + 1
        )
    };
    let long = String::from_iter((0..30_000).map(row));
    run("quorum", format!("Holder,Shares,%\n{long}")).refuses(&["adds up to 45%"]);
}

#[test]
fn a_count_is_refused_too_where_a_holder_that_is_not_listed_could_be_in_the_best_plan() {
    let top = "Holder,Shares,Of total,Cost,Probability\nA,2000,20%,9,0.1\nB,1500,15%,7,0.2\n";
    let count = "quorum --threshold 2100";
    run(count, top).refuses(&["adds up to 35%", "cost less", "--cost-column none"]);
    run(&format!("{count} --likeliest"), top).refuses(&["may be likelier"]);
    run("quorum", top).refuses(&["add up to 100"]);

    let fewest = format!("{count} --cost-column none");
    assert_eq!(plan(&fewest, top), "A,B");
    run(&format!("{fewest} --exclude B"), top).refuses(&["a plan would need some"]);
}

#[test]
fn a_row_of_other_holders_counts_toward_the_total_and_is_in_no_plan() {
    let list = "Holder,Shares\nA,25\nB,20\nC,15\nOthers (312),40\n";
    assert_eq!(plan("quorum", list), "A,B,C");
    assert_eq!(plan("quorum --block --threshold 2/3", list), "A,B");
    run("quorum", list).says(0, &["stands for many holders"]);
    run("quorum --curve", list).says(0, &["stands for many holders"]);
    assert_eq!(value("quorum", list.replace("Others", "Otherwise")), "2");

    for name in [
        "Retail investors",
        "Minority shareholders",
        "Remaining holders",
    ] {
        let list = list.replace("Others (312)", name);
        run("quorum --format answer", list).says(0, &["3", "many holders"]);
    }
    assert_eq!(
        value("quorum", list.replace("Others", "Retail Capital")),
        "2"
    );
    let accounts = "Account,Owner,Shares\nA1,A,25\nA2,B,20\nA3,C,15\nA4,Others,40\n";
    let by_owner = "quorum --id-column Account --group-by Owner";
    assert_eq!(plan(by_owner, accounts), "A,B,C");
    assert_eq!(
        plan(by_owner, accounts.replace("C,15", "Others,15")),
        "A,A4"
    );
    let most = "Holder,Shares\nA,20\nOthers,80\n";
    run("quorum", most).refuses(&["a plan needs some", "--given Others"]);
    assert_eq!(value("quorum --threshold 90% --given Others", most), "1");
    run("quorum --exclude Others", most).says(1, &["no plan"]);
}

#[test]
fn percentages_that_are_whole_or_of_something_else_show_no_lack() {
    let tail = String::from_iter((0..100).map(|holder| format!("h{holder},4,0%\n")));
    for whole in [
        &format!("Holder,Shares,Of total\nA,600,60%\n{tail}"),
        "Holder,Shares,%\nA,1,33\nB,1,33\nC,1,33\n",
        "Holder,Shares,%\nA,3,0.75\nB,1,0.25\n",
        "Holder,Shares,Commission\nA,30,5%\nB,10,5%\n",
    ] {
        assert_eq!(run("quorum", whole).err, "");
    }
}

#[test]
fn rows_that_are_copied_from_the_list_serve_as_a_plan() {
    for header in ["rank,operator,validator,stake", "stake,#,validator,fee"] {
        let desk = Desk::new()
            .with("all.csv", "validator,stake\n3,60\n1,25\n2,15\n")
            .with("some.csv", format!("{header}\n1,2,3,60\n"));
        desk.run("quorum all.csv --check some.csv", "")
            .says(0, &["It is optimal"]);
    }
}

#[test]
fn a_threshold_beside_the_rows_of_json_is_used_or_refused() {
    let voters = r#"[{"name":"a","weight":2},{"name":"b","weight":1}]"#;
    for (threshold, members) in [("threshold", "voters"), ("required", "owners")] {
        let set = format!(r#"{{"{threshold}":3,"{members}":{voters}}}"#);
        assert_eq!(value("quorum", set), "2");
    }
    let account = format!(r#"{{"thresholds":{{"high":3}},"signers":{voters}}}"#);
    run("quorum", &account).refuses(&["thresholds", "--threshold-column none"]);
    let own = "quorum --threshold-column none --threshold 3";
    assert_eq!(value(own, &account), "2");
}

#[test]
fn holders_whose_owner_is_unknown_stay_apart() {
    let list = "validator,operator,stake\na,Oak,30\nb,Elm,25\nc,Unknown,23\nd,Unknown,22\n";
    assert_eq!(
        value("quorum --threshold >1/3 --group-by operator", list),
        "2"
    );
}

#[test]
fn a_holder_in_two_cases_is_on_two_rows() {
    let list = "Holder,Shares\nAcme Holdings,30\nBeta,40\nACME HOLDINGS,30\n";
    run("quorum", list).refuses(&["line 4", "also on line 2", "--group-by Holder"]);
    assert_eq!(plan("quorum --group-by Holder", list), "Acme Holdings");
}
