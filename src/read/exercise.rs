//! Feeds any bytes to every reader, for the fuzzer and for the test that none panics.

use super::{Contest, InputFormat, Role, SiteSettings, Source, TreeSettings};
use crate::named::Names;

/// Panics if a reader does, or if it gives a node a name that does not lead back to it.
pub fn exercise(bytes: &[u8]) {
    let Ok(head) = Source::of(bytes) else { return };
    let source = || Source::of(bytes).expect("it has opened before");
    let detected = super::detect(&head, true, false);
    let variants = [
        (detected, Contest::AnotherCrisis, None),
        (detected, Contest::LosingLeaves, None),
        (InputFormat::Table, Contest::LosingLeaves, Some("/".into())),
        (InputFormat::Newick, Contest::LosingLeaves, None),
    ];
    for (format, contest, path_separator) in variants {
        let settings = TreeSettings {
            contest,
            amounts: vec![Role::Cost, Role::Weight, Role::Threshold, Role::Length],
            path_separator,
            ..TreeSettings::default()
        };
        for case in super::hierarchies(source(), format, &settings)
            .into_iter()
            .flatten()
            .flatten()
        {
            assert_names_lead_back(&case.names, case.tree.node_count());
        }
    }
    if let Ok(site) = super::site(
        source(),
        super::detect(&head, false, false),
        &SiteSettings::default(),
    ) {
        assert_names_lead_back(&site.names, site.links.page_count());
    }
    let _ = (
        super::plan::read(source(), "reach"),
        super::pages::read(source()),
    );
    let _ = (
        super::site::html::scan(bytes).refresh(),
        super::site::html::charset(bytes),
    );
}

fn assert_names_lead_back(names: &Names, count: usize) {
    for node in 0..count as u32 {
        let name = names.spell(node);
        assert_eq!(
            names.find(crate::named::words::trim(&name)).ok(),
            Some(node),
            "{name:?}"
        );
    }
}

#[cfg(test)]
mod tests {
    /// Each file there is a sample of a format, or an input that once made a reader fail.
    const SEEDS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/fuzz/seeds");

    #[test]
    fn no_reader_panics_on_damaged_files_or_noise() {
        let mut paths: Vec<_> = std::fs::read_dir(SEEDS)
            .unwrap()
            .map(|entry| entry.unwrap().path())
            .collect();
        paths.sort();
        let seeds: Vec<Vec<u8>> = paths
            .iter()
            .map(|path| std::fs::read(path).unwrap())
            .collect();
        let mut rng = fastrand::Rng::with_seed(1);
        for round in 0..4000 {
            let mut bytes = seeds[round % seeds.len()].clone();
            for _ in 0..round / seeds.len() % 6 {
                let (at, other) = (rng.usize(..=bytes.len()), &seeds[rng.usize(..seeds.len())]);
                let noise = [rng.u8(..), rng.u8(..)];
                let from = if rng.bool() {
                    &other[rng.usize(..other.len())..]
                } else {
                    &noise
                };
                bytes.splice(
                    at..bytes.len().min(at + rng.usize(..4)),
                    from.iter().copied().take(rng.usize(..9)),
                );
            }
            super::exercise(&bytes);
        }
    }
}
