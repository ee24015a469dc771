//! What a label in Newick may hold besides a name.

/// The support value that an inner node's `label` starts with, such as `98` or `0.9/100`, and the
/// name that follows it.
pub fn split_support(label: &str) -> (&str, &str) {
    let is_support = |text: &str| {
        let mut parts = text.split('/');
        parts.all(|part| {
            part.trim_end_matches('%')
                .parse::<f64>()
                .is_ok_and(f64::is_finite)
        })
    };
    match label.split_once(':') {
        Some((support, name)) if is_support(support) => (support, name),
        _ if is_support(label) => (label, ""),
        _ => ("", label),
    }
}

/// The mark of a node with several parents in extended Newick: the `#H1` of `x#H1`.
pub fn hybrid_mark(label: &str) -> Option<&str> {
    let mark = &label[label.rfind('#')?..];
    let kind = mark.trim_end_matches(|letter: char| letter.is_ascii_digit());
    let is_hybrid = kind.len() < mark.len() && ["#H", "#R", "#LGT"].contains(&kind);
    is_hybrid.then_some(mark)
}
