//! What a reader says of its input, besides warnings.

/// Something that was read or assumed: a topic, and a line about it.
pub type Fact = (&'static str, String);
