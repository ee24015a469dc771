//! Sorts a site's pages into a lane for each new link, and words what each lane holds.
//!
//! Within the limit a lane names the pages that its link brings in, at their new depths. Past the
//! limit it counts where they were.

use super::Screen;
use super::label::Label;
use super::scene::SiteScene;
use crate::graph::{NONE, flags};
use crate::named::Names;
use crate::named::words::{count, grouped, origin_of};
use crate::write::Listing;
use std::collections::BTreeSet;

/// The lane of the pages that need no link.
pub const HOME_LANE: usize = 0;
/// Further links share this lane.
const LAST_LANE: usize = 8;

/// By band, the lane's card there.
pub type Lane = Vec<Card>;

pub struct Card {
    /// With no lines there is no card.
    pub lines: Vec<Label>,
    /// Whether it holds the target of a new link.
    pub has_target: bool,
    /// The bands of the pages that carry those links.
    pub source_bands: BTreeSet<usize>,
    /// Whether it counts pages that it does not name.
    pub is_folded: bool,
    /// Its pages, if it is folded and they were asked for.
    pub listing: Option<Listing>,
}

/// The pages of one lane in one band: their number, and the first few.
#[derive(Clone, Default)]
struct Pages {
    count: usize,
    first: Vec<u32>,
    /// The places in the plan of those that are targets.
    links: Vec<usize>,
}

/// A folded card lists at `most` so many of its pages.
pub fn lanes(site: &SiteScene<'_>, names: &Names, screen: Screen, most: usize) -> Vec<Lane> {
    // The more lanes there are, the fewer lines each has room for.
    let most_lines = if site.plan.len() > 4 { 3 } else { 7 };
    let home = names.display(site.home);
    let origin = origin_of(&home);
    let name = |page: u32| {
        let name = names.display(page);
        let path = name.strip_prefix(origin).unwrap_or(&name);
        Label::name(path, screen.pick(30, 22))
    };

    let mut lanes = Vec::new();
    for (lane, by_band) in gather(site, most.max(most_lines)).iter().enumerate() {
        let is_shared = lane == LAST_LANE && site.plan.len() > LAST_LANE;
        let mut cards = Vec::new();
        for (band, pages) in by_band.iter().enumerate() {
            let is_past = band >= site.bands.allowed();
            let has_targets = is_shared && !pages.links.is_empty();
            let lines = if pages.count == 0 {
                Vec::new()
            } else if is_past {
                vec![Label::note(count(pages.count, "page"))]
            } else if has_targets {
                further_targets(pages, pages.links.len())
            } else {
                first_pages(pages, most_lines, name)
            };
            let names_pages = !is_past && !has_targets;
            let most_named = if names_pages { most_lines } else { 0 };
            let is_folded = pages.count > most_named;
            let has_listing = is_folded && most > 0;
            let sources = pages
                .links
                .iter()
                .filter_map(|&link| site.sources.get(link));
            let band_of = |&source: &u32| site.bands.of(site.depths[1][source as usize]);
            cards.push(Card {
                lines,
                has_target: !pages.links.is_empty(),
                source_bands: sources.map(band_of).collect(),
                is_folded,
                listing: has_listing.then(|| listing(site, names, pages, lane, band)),
            });
        }
        lanes.push(cards);
    }
    lanes
}

/// Lists the `pages` that a `lane` has in a `band`.
fn listing(
    site: &SiteScene<'_>,
    names: &Names,
    pages: &Pages,
    lane: usize,
    band: usize,
) -> Listing {
    let whose = match lane {
        HOME_LANE => "No new link".into(),
        LAST_LANE if site.plan.len() > LAST_LANE => "The further targets".into(),
        _ => names.display(site.plan[lane - 1]),
    };
    let size = count(pages.count, "page");
    let title = format!("{whose}, {}: {size}", site.bands.heading(band));
    let rows = pages.first.iter().map(|&page| vec![names.display(page)]);
    Listing {
        omitted: pages.count - pages.first.len(),
        ..Listing::of_first(usize::MAX, title, vec!["page"], rows)
    }
}

/// The pages by lane and band, keeping at `most` so many of each.
fn gather(site: &SiteScene<'_>, most: usize) -> Vec<Vec<Pages>> {
    let bands = &site.bands;
    let [before, after] = &site.depths;
    let with_lanes = &site.plan[..site.plan.len().min(LAST_LANE)];
    let mut lanes = vec![vec![Pages::default(); bands.len()]; 1 + with_lanes.len()];
    let mut add = |lane: usize, band: usize, page: u32| {
        let pages = &mut lanes[lane][band];
        pages.count += 1;
        if pages.first.len() < most {
            pages.first.push(page);
        }
    };

    // Home and the ends of the new links go in first, to head their cards.
    let lane_of_link = |link: usize| LAST_LANE.min(link + 1);
    let mut is_placed = flags(site.ignored.len(), site.plan);
    for (link, &target) in site.plan.iter().enumerate() {
        add(lane_of_link(link), bands.of(after[target as usize]), target);
    }
    for &page in [site.home].iter().chain(site.sources) {
        if !std::mem::replace(&mut is_placed[page as usize], true) {
            add(HOME_LANE, bands.of(after[page as usize]), page);
        }
    }
    for page in (0..site.ignored.len()).filter(|&page| !site.ignored[page]) {
        let lane = lane_of(site.brought_in_by[page], with_lanes);
        if !is_placed[page] {
            add(lane, bands.of(after[page]), page as u32);
        }
        if lane != HOME_LANE {
            add(lane, bands.of(before[page]), page as u32);
        }
    }
    for (link, &target) in site.plan.iter().enumerate() {
        let band = bands.of(after[target as usize]);
        lanes[lane_of_link(link)][band].links.push(link);
    }
    lanes
}

/// The lane of a page that this `planned_page` brings in, given the targets that have lanes.
fn lane_of(planned_page: u32, targets: &[u32]) -> usize {
    if planned_page == NONE {
        return HOME_LANE;
    }
    targets
        .iter()
        .position(|&target| target == planned_page)
        .map_or(LAST_LANE, |at| at + 1)
}

/// The lines of a card that the targets of so many `links` share.
fn further_targets(pages: &Pages, links: usize) -> Vec<Label> {
    let mut lines = vec![Label::name(&count(links, "further target"), 40)];
    if pages.count > links {
        let others = count(pages.count - links, "page");
        lines.push(Label::note(format!("and {others}")));
    }
    lines
}

/// A line for each page, or if they are too many, a last line that counts the rest.
fn first_pages(pages: &Pages, most: usize, name: impl Fn(u32) -> Label) -> Vec<Label> {
    let mut lines: Vec<Label> = pages.first.iter().copied().take(most).map(name).collect();
    if pages.count > lines.len() {
        lines.pop();
        let rest = pages.count - lines.len();
        lines.push(Label::note(format!("and {} more", grouped(rest))));
    }
    lines
}
