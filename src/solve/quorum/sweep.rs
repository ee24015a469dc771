//! The sweep from the leaves up, which hands each node its children's offers side by side in one
//! array.

use crate::graph::Tree;
use crate::machine::prefetch::{AHEAD, prefetch, scatter};

/// A team's offers are followed by enough others to make this many, so that a small team needs no
/// loop.
pub const WINDOW: usize = 4;
/// A tree of fewer nodes stays in the cache, where fetching ahead only adds work.
const CACHED: usize = 1 << 18;

/// Returns the root's offer, given that of each `leaf` and a way to `decide` that of any other
/// node.
///
/// `decide` gets the node, a slice that starts with its children's offers in no set order, and
/// their number. A leaf for which `leaf` gives `None` offers the `usual`, which saves writing it.
#[inline(always)]
pub fn sweep<Offer: Copy>(
    tree: &Tree,
    usual: Offer,
    leaf: impl Fn(u32) -> Option<Offer>,
    mut decide: impl FnMut(u32, &mut [Offer], usize) -> Offer,
) -> Offer {
    let parents = tree.parents();
    if parents.is_empty() {
        return leaf(0).unwrap_or(usual);
    }
    let parent_of = |node: u32| parents[node as usize - 1] as usize;

    // Each node's cursor first counts its children, and then points to its next free slot.
    let mut cursor = vec![0u32; tree.node_count()];
    scatter(&mut cursor, parents, |team| team + 1);

    // Each inner node and its first slot. An array of zeros, unlike one of structs, gets its pages
    // only as they are written.
    let mut inner = vec![[0u32; 2]; tree.node_count()];
    let mut offers = vec![usual; parents.len() + WINDOW];
    let mut listed = 0;
    let mut end = 0;
    for node in 0..tree.node_count() {
        let team = std::mem::replace(&mut cursor[node], end);
        // Whether a node is a leaf is a coin toss on most trees, so there is no branch on it: every
        // node is written, and a leaf is overwritten.
        inner[listed] = [node as u32, end];
        listed += usize::from(team > 0);
        end += team;
        if team == 0
            && let Some(offer) = leaf(node as u32)
        {
            hand_up(&mut offers, &mut cursor[parent_of(node as u32)], offer);
        }
    }

    let fetch_after = if parents.len() < CACHED {
        usize::MAX
    } else {
        AHEAD
    };
    for at in (1..listed).rev() {
        if at > fetch_after {
            // A slot's place is known only from its cursor, so the cursor is fetched first.
            let [far, _] = inner[at - AHEAD];
            let [near, _] = inner[at - AHEAD / 2];
            prefetch(&cursor, parent_of(far));
            prefetch(&offers, cursor[parent_of(near)] as usize);
        }
        let [node, start] = inner[at];
        let offer = decide(node, &mut offers[start as usize..], (end - start) as usize);
        hand_up(&mut offers, &mut cursor[parent_of(node)], offer);
        end = start;
    }
    decide(0, &mut offers, end as usize)
}

#[inline(always)]
fn hand_up<Offer>(offers: &mut [Offer], cursor: &mut u32, offer: Offer) {
    offers[*cursor as usize] = offer;
    *cursor += 1;
}
