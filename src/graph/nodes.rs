//! Arrays by node, and lists of nodes.

/// Stands for "no node" in arrays of node numbers.
pub(crate) const NONE: u32 = u32::MAX;

/// A flag for each of `count` nodes, set for the `chosen` ones.
pub(crate) fn flags(count: usize, chosen: &[u32]) -> Vec<bool> {
    let mut flags = vec![false; count];
    for &node in chosen {
        flags[node as usize] = true;
    }
    flags
}

/// The numbers below `count` that pass the test, ascending.
#[inline]
pub(crate) fn nodes_where(count: usize, mut test: impl FnMut(usize) -> bool) -> Vec<u32> {
    // The test is often a coin toss, so there is no branch on it: each number is written, and one
    // that fails is overwritten.
    const BLOCK: usize = 256;
    let mut nodes = Vec::new();
    let mut block = [0; BLOCK];
    for start in (0..count).step_by(BLOCK) {
        let mut passed = 0;
        for node in start..count.min(start + BLOCK) {
            // The remainder changes nothing, but spares a check of the bounds.
            block[passed % BLOCK] = node as u32;
            passed += usize::from(test(node));
        }
        nodes.extend_from_slice(&block[..passed]);
    }
    nodes
}

/// The entries of `values` at the given places.
pub(crate) fn pick<T: Copy>(values: &[T], places: &[u32]) -> Vec<T> {
    places.iter().map(|&at| values[at as usize]).collect()
}
