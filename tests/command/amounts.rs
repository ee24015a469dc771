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
    run("quorum", "id,parent,votes\nr,,\na,r,9\n").says(0, &["Not used", "\"votes\""]);
}
