use super::*;
use rootward::prune::{check_removal, removals};

/// The leaves left once the nodes of `plan` are gone, if what is left is a tree.
fn leaves_left(parents: &[u32], plan: &[u32]) -> Option<usize> {
    let staying: Vec<u32> = (0..=parents.len() as u32)
        .filter(|node| !plan.contains(node))
        .collect();
    let needed: Vec<u32> = staying
        .iter()
        .filter(|&&node| node > 0)
        .map(|&node| parents[node as usize - 1])
        .collect();
    let is_tree = staying.contains(&0) && needed.iter().all(|parent| staying.contains(parent));
    is_tree.then(|| staying.iter().filter(|node| !needed.contains(node)).count())
}

fn compare(parents: &[u32]) {
    let (tree, nodes) = (tree(parents), parents.len() + 1);
    let mut best = vec![usize::MAX; nodes];
    for plan in subsets(&(0..nodes as u32).collect::<Vec<_>>()).filter(|plan| plan.len() < nodes) {
        let left = leaves_left(parents, &plan);
        assert_eq!(
            kind(check_removal(&tree, plan.len(), &plan)),
            left.ok_or(ErrorKind::InvalidPlan)
        );
        best[plan.len()] = best[plan.len()].min(left.unwrap_or(usize::MAX));
    }
    let removals = removals(&tree);
    assert_eq!(removals.curve(), best, "{parents:?}");
    for (removed, &best) in best.iter().enumerate() {
        assert_eq!(removals.value(removed), Ok(best));
        assert_eq!(
            check_removal(&tree, removed, &removals.plan(removed).unwrap()),
            Ok(best),
            "{parents:?} {removed}"
        );
    }
}

#[test]
fn every_small_tree() {
    every_tree(8).for_each(|parents| compare(&parents));
}

#[test]
fn random_trees() {
    let mut rng = Rng::with_seed(1);
    (0..60).for_each(|round| compare(&random_tree(&mut rng, 9 + round % 5)));
}

#[test]
fn large_trees_of_every_height_match_cutting_the_shortest_twig_again_and_again() {
    let mut rng = Rng::with_seed(2);
    for stem in [0, 100, 245, 250, 254, 255, 256, 400] {
        let mut parents: Vec<u32> = (0..stem).collect();
        parents.extend((stem + 1..stem + 150).map(|node| rng.u32(..node)));
        let mut children: Vec<usize> = (0..=parents.len() as u32)
            .map(|node| parents.iter().filter(|&&parent| parent == node).count())
            .collect();
        let (mut tips, mut curve) = (leaves(&parents), Vec::new());
        while tips.len() > 1 {
            let twig = |tip: u32| {
                std::iter::successors(Some(tip), |&node| {
                    Some(parents[node as usize - 1]).filter(|&above| children[above as usize] == 1)
                })
            };
            let at = (0..tips.len())
                .min_by_key(|&at| twig(tips[at]).count())
                .unwrap();
            curve.extend(twig(tips[at]).map(|_| tips.len()));
            let top = twig(tips.swap_remove(at)).last().unwrap();
            children[parents[top as usize - 1] as usize] -= 1;
        }
        curve.resize(parents.len() + 1, 1);
        assert_eq!(removals(&tree(&parents)).curve(), curve);
    }
}

#[test]
fn a_chain_of_a_million_and_a_tree_that_threads_share() {
    for parents in [
        (0..999_999).collect(),
        random_tree(&mut Rng::with_seed(3), 300_001),
    ] {
        let tree = tree(&parents);
        let removals = removals(&tree);
        assert_eq!(check_removal(&tree, 0, &[]), removals.value(0));
        assert_eq!(
            check_removal(&tree, 123_456, &removals.plan(123_456).unwrap()),
            removals.value(123_456)
        );
    }
}

#[test]
fn ties_keep_the_first_and_the_count_must_be_right() {
    let tree = tree(&[0, 0, 0, 1, 1]);
    assert_eq!(removals(&tree).plan(2), Ok(vec![3, 5]));
    assert_eq!(kind(removals(&tree).value(6)), Err(ErrorKind::BadInput));
    assert!(matches!(
        check_removal(&tree, 2, &[3]),
        Err(Error::WrongSize {
            size: 1,
            wanted: 2,
            ..
        })
    ));
    assert!(matches!(
        check_removal(&tree, 2, &[1, 4]),
        Err(Error::ParentGone {
            node: 5,
            parent: 1,
            ..
        })
    ));
}
