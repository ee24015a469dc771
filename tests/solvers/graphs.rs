//! Building trees and link graphs, and looking into them.

use super::*;
use rootward::Links;

#[test]
fn malformed_graphs_are_errors() {
    assert!(matches!(
        Tree::from_parents([0, 1, 3]),
        Err(Error::ParentOrder {
            node: 3,
            parent: 3,
            ..
        })
    ));
    assert!(matches!(
        Links::from_targets([1, 2]),
        Err(Error::NoSuchNode { node: 2, .. })
    ));
    assert!(matches!(
        Links::from_pairs(2, &[(5, 0)]),
        Err(Error::NoSuchNode { node: 5, .. })
    ));
    assert_eq!(
        kind(Links::from_targets([])).err(),
        Some(ErrorKind::BadInput)
    );
    assert_eq!(
        Links::from_pairs(usize::MAX, &[]).err(),
        Some(Error::TooLarge)
    );
}

#[test]
fn children_and_leaves_of_every_small_tree() {
    for parents in every_tree(7) {
        let tree = tree(&parents);
        assert_eq!(tree.leaves(), leaves(&parents));
        let listed = tree.children();
        for node in (0..9).chain([u32::MAX]) {
            assert_eq!(listed.of(node), children(&parents, node));
        }
    }
}

/// The `edges` must give a tree that has just those edges, and siblings in their order.
fn assert_builds(nodes: usize, edges: &[(u32, u32)]) {
    let (tree, renumbering) = Tree::from_edges(nodes, edges).unwrap();
    let old = |node: u32| renumbering.old_numbers()[node as usize];
    let new = |node: u32| renumbering.new_numbers()[node as usize];
    assert_eq!(tree.node_count(), nodes);
    for &(child, parent) in edges {
        assert_eq!(tree.parent(new(child)), Some(new(parent)));
    }
    let children = tree.children();
    for node in 0..nodes as u32 {
        assert_eq!(new(old(node)), node);
        assert!(children.of(node).is_sorted_by_key(|&child| old(child)));
    }
}

#[test]
fn every_choice_of_parents_is_a_tree_or_names_its_fault() {
    for nodes in 1..=5u32 {
        // The choice `nodes` stands for no parent.
        for choices in every_list(vec![nodes + 1; nodes as usize]) {
            let above =
                |&node: &u32| (choices[node as usize] < nodes).then(|| choices[node as usize]);
            let is_on_cycle = |node: u32| {
                let ancestors = std::iter::successors(above(&node), above);
                ancestors
                    .take(nodes as usize)
                    .any(|ancestor| ancestor == node)
            };
            let edges: Vec<(u32, u32)> = (0..nodes)
                .filter_map(|node| Some((node, above(&node)?)))
                .collect();
            let roots: Vec<u32> = (0..nodes).filter(|node| above(node).is_none()).collect();
            match Tree::from_edges(nodes as usize, &edges) {
                Ok(_) => {
                    assert!(roots.len() == 1 && !(0..nodes).any(is_on_cycle));
                    assert_builds(nodes as usize, &edges);
                }
                Err(Error::SeveralRoots { first, second, .. }) => {
                    assert_eq!([first, second], roots[..2])
                }
                Err(Error::Cycle { node, .. }) => assert!(is_on_cycle(node), "{edges:?}"),
                Err(other) => panic!("{edges:?}: {other}"),
            }
        }
    }
}

#[test]
fn edges_that_are_in_order_keep_their_numbers() {
    for parents in every_tree(6) {
        let mut edges: Vec<(u32, u32)> = (1..).zip(parents.iter().copied()).collect();
        edges.reverse();
        let (built, renumbering) = Tree::from_edges(parents.len() + 1, &edges).unwrap();
        assert_eq!(built, tree(&parents));
        assert!(renumbering.old_numbers().is_sorted());
    }
}

#[test]
fn a_chain_of_a_million_whose_root_comes_last() {
    let mut edges: Vec<(u32, u32)> = (0..999_999).map(|node| (node, node + 1)).collect();
    Rng::with_seed(1).shuffle(&mut edges);
    assert_builds(1_000_000, &edges);
}

#[test]
fn bad_edges_are_refused_by_name() {
    let refusal = |nodes, edges: &[(u32, u32)]| {
        let error = Tree::from_edges(nodes, edges).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::BadInput);
        error.to_string()
    };
    assert_eq!(
        refusal(3, &[(1, 0), (2, 0), (1, 2)]),
        "node 1 has two parents, node 0 and node 2"
    );
    assert_eq!(
        refusal(3, &[(1, 2)]),
        "a tree has one root, but neither node 0 nor node 2 has a parent"
    );
    assert_eq!(
        refusal(4, &[(1, 2), (2, 3), (3, 2)]),
        "node 2 is its own ancestor"
    );
    assert_eq!(refusal(2, &[(1, u32::MAX)]), "there is no node 4294967295");
    assert_eq!(refusal(0, &[]), "the number of nodes must be at least 1");
    assert_eq!(Tree::from_edges(usize::MAX, &[]), Err(Error::TooLarge));
    // To say the same thing twice is no fault.
    assert_builds(2, &[(0, 1), (0, 1)]);
}
