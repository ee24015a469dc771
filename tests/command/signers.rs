//! Quorum sets of Stellar, and the owners of a multisig.

use super::*;

#[test]
fn a_quorum_set_reads_the_same_in_each_spelling() {
    let set = r#"{"threshold":2,"validators":["a"],"innerQuorumSets":[
        {"threshold":3,"validators":["b","c","d"],"innerQuorumSets":[]},
        {"threshold":2,"validators":["e","f"],"innerQuorumSets":[]}]}"#;
    let brief = r#"{"t":2,"v":["a",{"t":3,"v":["b","c","d"]},{"t":2,"v":["e","f"]}]}"#;
    for input in [
        set.into(),
        set.replace("innerQuorumSets", "inner_sets"),
        format!(r#"{{"publicKey":"G1","name":"Ours","geoData":{{"x":1}},"quorumSet":{set}}}"#),
        brief.into(),
        format!(r#"{{"node":"G1","qset":{{"missing":["a"],"cost":{{}},"value":{brief}}}}}"#),
    ] {
        assert_eq!(plan("quorum", &input), "a,e,f", "{input}");
        assert_eq!(value("quorum --block", &input), "2");
        run("quorum", &input).says(0, &["(all)", "(set 2)"]);
    }
    assert_eq!(
        plan("quorum", set.replace("\"b\",", "\"b\",\"g\",")),
        "a,e,f"
    );
    run("quorum", set.replace("\"e\"", "\"a\"")).refuses(&["line 3", "--shared"]);
    assert_eq!(
        plan("quorum --shared", set.replace("\"e\"", "\"a\"")),
        "a,f"
    );
}

#[test]
fn a_multisig_has_its_owners_as_text_or_as_objects() {
    let plain = r#"{"address":"0x5afe","nonce":7,"threshold":2,"owners":["0xa","0xb","0xc"],
        "modules":["0xd"]}"#;
    let objects = r#"{"address":{"value":"0x5afe"},"threshold":2,"modules":[{"value":"0xd"}],
        "owners":[{"value":"0xa","name":"Ida"},{"value":"0xb","name":null},{"value":"0xc"}]}"#;
    for safe in [plain, objects] {
        assert_eq!(plan("quorum", safe), "0xa,0xb");
        assert_eq!(plan("quorum --block --exclude 0xA", safe), "0xb,0xc");
    }
    run("quorum", plain).says(0, &["0x5afe"]);
    run("quorum", objects).says(0, &["0xa (Ida)"]);
    let weighed = r#"{"threshold":5,"signers":[{"name":"a","weight":1,"value":1},
        {"name":"b","weight":5,"value":1}]}"#;
    assert_eq!(plan("quorum", weighed), "b");
}

#[test]
fn a_set_that_is_not_whole_is_refused() {
    for (input, why) in [
        (
            r#"{"threshold":1,"validators":[],"innerQuorumSets":[]}"#,
            "no members",
        ),
        (r#"{"t":1,"v":["a",{"t":1,"v":[]}]}"#, "no members"),
        (r#"{"t":1,"v":["a",{"v":["b"]}]}"#, "no threshold"),
        (r#"{"threshold":"n/a","owners":["a"]}"#, "no threshold"),
        (r#"{"threshold":1,"owners":[{"logo":"x"}]}"#, "no name"),
        (
            r#"[{"name":"x","quorumSet":{"threshold":1,"validators":["a"]}}]"#,
            "one node",
        ),
    ] {
        run("quorum", input).refuses(&["line 1", why]);
    }
}
