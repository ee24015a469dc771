//! Which eight mammals, humans among them, span the most of their tree?

use rootward::ask::{Error, Format, Input, Prune, Question, Reply};

fn main() -> Result<(), Error> {
    let question = Prune::new().tips(8).keep(["Human"]);
    let mammals = question.read(Input::path("examples/mammals.nwk"))?;
    let answer = question.solve(&mammals)?;
    println!("They span a length of {}:", answer.value());
    answer.write(Format::Newick, std::io::stdout())
}
