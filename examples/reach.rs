//! Which pages of a site need a link to be within three clicks, and would one link have done?

use rootward::ask::{Error, Input, Question, Reach};

fn main() -> Result<(), Error> {
    let question = Reach::new().clicks(3);
    let site = question.read(Input::path("examples/site"))?;
    for page in question.solve(&site)?.plan() {
        println!("Link to {page}");
    }
    if let Some(reason) = question.check(&site, ["press.html"])?.reason() {
        println!("A link to press.html is not enough: {reason}");
    }
    Ok(())
}
