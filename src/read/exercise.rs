//! Feeds any bytes to every reader, for the fuzzer and for the test that none panics.

use super::open::FileOrColumns;
use super::site::{html, markdown};
use super::{SiteSettings, Source, TreeSettings, Uses, pages, plan};
use crate::named::words::trim;
use crate::named::{DatePart, Dates, Names};
use crate::options::value::Separator;
use crate::options::{InputFormat, Problem};

/// Panics if a reader does, or if it gives a node a name that does not lead back to it.
pub fn exercise(bytes: &[u8]) {
    if Source::of(bytes).is_err() {
        return;
    }
    let source = || Source::of(bytes).expect("it has opened before");
    let mut paths = settings(Problem::Prune);
    paths.options.path_separator = Some(Separator("/".into()));
    let mut shared = settings(Problem::Quorum);
    shared.options.shared = true;
    let mut timed = settings(Problem::Quorum);
    timed.options.mission_time = Some(1000.0);
    read_trees(source(), None, &shared);
    read_trees(source(), Some(InputFormat::OpenPsa), &timed);
    read_trees(source(), None, &settings(Problem::Quorum));
    read_trees(source(), None, &settings(Problem::Prune));
    read_trees(source(), Some(InputFormat::Table), &paths);
    read_trees(
        source(),
        Some(InputFormat::Newick),
        &settings(Problem::Prune),
    );
    let none = SiteSettings::default();
    let format = super::site_format(&source(), None, &none);
    if let Ok(site) = format.and_then(|format| super::site(source(), format, &none)) {
        assert_names_lead_back(&site.names, site.links.page_count());
    }
    // These may give anything, so long as they return.
    let _ = plan::read(FileOrColumns::File(source()), Problem::Reach);
    let list = pages::read(
        FileOrColumns::File(source()),
        None,
        &mut pages::SitemapQueue::default(),
        &mut Default::default(),
        &mut Vec::new(),
    );
    let _ = list.map(|list| list.names(|name| name.len() % 2 == 0).len());
    for cell in String::from_utf8_lossy(bytes).split([',', '\n']) {
        let _ = Dates::of([cell].into_iter()).read(cell, DatePart::Day);
    }
    let _ = html::scan(bytes, true).refresh();
    html::to_utf8(&mut bytes.to_vec(), None);
    markdown::scan(&String::from_utf8_lossy(bytes), true);
}

fn settings(problem: Problem) -> TreeSettings {
    TreeSettings {
        problem: Some(problem),
        uses: Uses::all(),
        ..TreeSettings::default()
    }
}

fn read_trees(source: Source, format: Option<InputFormat>, settings: &TreeSettings) {
    let format = super::tree_format(&source, format, settings);
    let Ok(cases) = format.and_then(|format| super::hierarchies(source, format, settings)) else {
        return;
    };
    for case in cases.flatten() {
        assert_names_lead_back(&case.names, case.tree.node_count());
        let mut probabilities = case.probabilities.iter().flatten();
        assert!(probabilities.all(|it| it.is_nan() || (0.0..=1.0).contains(it)));
    }
}

fn assert_names_lead_back(names: &Names, count: usize) {
    for node in 0..count as u32 {
        let name = names.spell(node);
        assert_eq!(names.find(trim(&name)).ok(), Some(node), "{name:?}");
    }
}

#[cfg(test)]
mod tests {
    use super::exercise;
    use fastrand::Rng;
    use std::fs;

    /// Each file there is a sample of a format, or an input that once made a reader fail.
    const SEEDS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/seeds");

    fn seeds() -> Vec<Vec<u8>> {
        let entries = fs::read_dir(SEEDS).unwrap();
        let mut paths: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
        paths.sort();
        paths.iter().map(|path| fs::read(path).unwrap()).collect()
    }

    /// Replaces a few of the `bytes` by noise, or by a piece of the `donor`.
    fn damage(rng: &mut Rng, bytes: &mut Vec<u8>, donor: &[u8]) {
        let start = rng.usize(..=bytes.len());
        let end = bytes.len().min(start + rng.usize(..4));
        let noise = [rng.u8(..), rng.u8(..)];
        let patch = if rng.bool() {
            &donor[rng.usize(..donor.len())..]
        } else {
            &noise
        };
        bytes.splice(start..end, patch.iter().copied().take(rng.usize(..9)));
    }

    #[test]
    fn no_reader_panics_on_damaged_files_or_noise() {
        let seeds = seeds();
        let mut rng = Rng::with_seed(1);
        for round in 0..250 {
            for seed in &seeds {
                let mut bytes = seed.clone();
                for _ in 0..round % 6 {
                    let donor = &seeds[rng.usize(..seeds.len())];
                    damage(&mut rng, &mut bytes, donor);
                }
                exercise(&bytes);
            }
        }
    }
}
