//! Places the links on the runs: greedily on those in trees, and then on each cycle.

use super::cycle::Cycle;
use super::runs::Run;

/// Is told of each link, as a run and an offset in it.
pub type Listener<'a> = Option<&'a mut dyn FnMut(usize, u32)>;

/// The fewest links that serve the `runs`.
pub fn cover(runs: &[Run], clicks: u32, mut listener: Listener<'_>) -> usize {
    const DONE: u32 = u32::MAX;
    let mut spare: Vec<u32> = runs.iter().map(|run| run.spare).collect();
    let mut waiting = vec![0u32; runs.len()];
    for run in runs {
        waiting[run.next as usize] += 1;
    }

    let mut links = 0;
    let mut ready = crate::graph::nodes_where(runs.len(), |run| waiting[run] == 0);
    let mut served = 0;
    while let Some(&at) = ready.get(served) {
        let (at, run) = (at as usize, runs[at as usize]);
        let added = run.length.saturating_sub(spare[at]).div_ceil(clicks);
        if let Some(listener) = &mut listener {
            (0..added).for_each(|link| listener(at, spare[at] + link * clicks));
        }
        let next = run.next as usize;
        spare[next] = spare[next].max(spare[at] + added * clicks - run.length);
        (waiting[at], waiting[next]) = (DONE, waiting[next] - 1);
        if waiting[next] == 0 {
            ready.push(run.next);
        }
        links += added as usize;
        served += 1;
    }

    let (mut members, mut cycle) = (Vec::new(), Cycle::default());
    for mut at in 0..runs.len() {
        members.clear();
        while waiting[at] != DONE {
            waiting[at] = DONE;
            members.push(at);
            at = runs[at].next as usize;
        }
        // Spare that enters late in the cycle reaches its early pages only on the second lap.
        for &at in members.iter().chain(&members) {
            let next = runs[at].next as usize;
            spare[next] = spare[next].max(spare[at].saturating_sub(runs[at].length));
        }
        cycle.measure(members.iter().map(|&at| (runs[at], spare[at])));
        let Some((start, added)) = cycle.best_start(clicks) else {
            continue;
        };
        links += added;
        if let Some(listener) = &mut listener {
            let (mut laps, mut run_start) = (members.iter().cycle().peekable(), 0);
            for position in cycle.links_from(start, clicks).take(added) {
                while let Some(&at) =
                    laps.next_if(|&&at| run_start + u64::from(runs[at].length) <= position)
                {
                    run_start += u64::from(runs[at].length);
                }
                listener(
                    **laps.peek().expect("a cycle has no end"),
                    (position - run_start) as u32,
                );
            }
        }
    }
    links
}
