//! Which shareholders can carry a vote of two thirds at the least cost, and which can block it?

use rootward::ask::{Error, Input, Question, Quorum};

fn main() -> Result<(), Error> {
    let carry = Quorum::new().threshold("2/3")?;
    let block = carry.clone().block(true);
    let company = carry.read(Input::path("examples/shareholders.csv"))?;
    for (verb, question) in [("carry", carry), ("block", block)] {
        let answer = question.solve(&company)?;
        println!(
            "To {verb} it costs {}: {}",
            answer.value(),
            answer.plan().join(", ")
        );
    }
    Ok(())
}
