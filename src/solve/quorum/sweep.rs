//! The sweep from the leaves up, which hands each node its children's offers side by side in one
//! array.

use crate::graph::Tree;
use crate::machine::prefetch::{AHEAD, fits_in_cache, prefetch, scatter};

/// Returns the root's offer, given that of each `leaf` and a way to `decide` that of any other
/// node.
///
/// `decide` gets the node, and its children's offers in no set order.
#[inline(always)]
pub fn sweep<Offer: Copy>(
    tree: &Tree,
    leaf: impl Fn(u32) -> Offer,
    mut decide: impl FnMut(u32, &mut [Offer]) -> Offer,
) -> Offer {
    let parents = tree.parents();
    if parents.is_empty() {
        return leaf(0);
    }
    let parent_of = |node: u32| parents[node as usize - 1] as usize;

    // Each node's cursor first counts its children, and then points to its next free slot.
    let mut cursor = vec![0u32; tree.node_count()];
    scatter(&mut cursor, parents, |team| team + 1);

    // Each inner node and its first slot.
    let mut inner = Vec::with_capacity(tree.node_count());
    // The last node is a leaf, and its offer serves to fill the array.
    let mut offers = vec![leaf(parents.len() as u32); parents.len()];
    let mut end = 0;
    for node in 0..tree.node_count() {
        let team = std::mem::replace(&mut cursor[node], end);
        if team == 0 {
            let parent = parent_of(node as u32);
            hand_up(&mut offers, &mut cursor[parent], leaf(node as u32));
        } else {
            inner.push([node as u32, end]);
            end += team;
        }
    }

    let fetch_after = if fits_in_cache(parents) {
        usize::MAX
    } else {
        AHEAD
    };
    for at in (1..inner.len()).rev() {
        if at > fetch_after {
            // A slot's place is known only from its cursor, so the cursor is fetched first.
            let [far, _] = inner[at - AHEAD];
            let [near, _] = inner[at - AHEAD / 2];
            prefetch(&cursor, parent_of(far));
            prefetch(&offers, cursor[parent_of(near)] as usize);
        }
        let [node, start] = inner[at];
        let offer = decide(node, &mut offers[start as usize..end as usize]);
        hand_up(&mut offers, &mut cursor[parent_of(node)], offer);
        end = start;
    }
    decide(0, &mut offers[..end as usize])
}

#[inline(always)]
fn hand_up<Offer>(offers: &mut [Offer], cursor: &mut u32, offer: Offer) {
    offers[*cursor as usize] = offer;
    *cursor += 1;
}
