//! What a reader says of its input, besides warnings.

/// Something that was read or assumed: a topic, and a line about it.
pub type Fact = (&'static str, String);

/// Topics are a few literals, so each is allocated once for the life of the process.
#[cfg(feature = "transfer")]
pub fn deserialize<'de, D: serde::Deserializer<'de>>(from: D) -> Result<Vec<Fact>, D::Error> {
    static TOPICS: std::sync::Mutex<Vec<&'static str>> = std::sync::Mutex::new(Vec::new());
    let sent: Vec<(String, String)> = serde::Deserialize::deserialize(from)?;
    let mut topics = TOPICS.lock().expect("no holder panics");
    let mut facts = Vec::new();
    for (topic, text) in sent {
        let known = topics.iter().position(|known| *known == topic);
        if known.is_none() {
            topics.push(topic.leak());
        }
        facts.push((topics[known.unwrap_or(topics.len() - 1)], text));
    }
    Ok(facts)
}
