//! What a branch of the search knows of each variable, and what follows from that.

use super::circuit::Circuit;

/// The least and the greatest count of a variable.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Range {
    pub low: u32,
    pub high: u32,
}

impl Range {
    pub fn width(self) -> u32 {
        self.high - self.low
    }
}

/// The ranges of a plan of which it is known only that it wins the root.
pub fn widest(circuit: &Circuit) -> Vec<Range> {
    let range = |variable| Range {
        low: u32::from(variable == circuit.root()),
        high: circuit.most(variable),
    };
    (0..circuit.size()).map(range).collect()
}

/// How many times the `ranges` are narrowed from the root down. More would be right, but a chain of
/// gates could take a pass for each.
const MOST_PASSES: usize = 4;

/// Narrows the `ranges` by the rules of the gates, and returns false if no plan fits them. Then
/// every gate that may be won is so if all variables are at their greatest.
pub fn narrow(circuit: &Circuit, ranges: &mut [Range]) -> bool {
    for _ in 0..MOST_PASSES {
        if !narrow_gates(circuit, ranges) {
            return false;
        }
        if !narrow_members(circuit, ranges) {
            return true;
        }
    }
    narrow_gates(circuit, ranges)
}

/// Returns false if some gate can be neither won nor lost.
fn narrow_gates(circuit: &Circuit, ranges: &mut [Range]) -> bool {
    for gate in circuit.gates() {
        let [least, most] = tallies(circuit, ranges, gate);
        let range = &mut ranges[gate];
        range.low |= u32::from(least >= circuit.need(gate));
        range.high &= u32::from(most >= circuit.need(gate));
        if range.low > range.high {
            return false;
        }
    }
    true
}

/// A gate that is won needs what it cannot spare, and one that is lost cannot have what would win
/// it. Returns whether anything has changed.
fn narrow_members(circuit: &Circuit, ranges: &mut [Range]) -> bool {
    let mut has_changed = false;
    for gate in circuit.gates().rev() {
        if ranges[gate].width() > 0 {
            continue;
        }
        let is_won = ranges[gate].low == 1;
        let [least, most] = tallies(circuit, ranges, gate);
        let room = match is_won {
            true => most.checked_sub(circuit.need(gate)),
            false => circuit.need(gate).checked_sub(least + 1),
        };
        // The next pass over the gates finds the contradiction.
        let Some(room) = room else { return true };
        for edge in circuit.team(gate) {
            let range = &mut ranges[edge.member as usize];
            if edge.weight * u128::from(range.width()) > room {
                let width = (room / edge.weight) as u32;
                if is_won {
                    range.low = range.high - width;
                } else {
                    range.high = range.low + width;
                }
                has_changed = true;
            }
        }
    }
    has_changed
}

/// The least and the most weight that a `gate` can get.
fn tallies(circuit: &Circuit, ranges: &[Range], gate: usize) -> [u128; 2] {
    [
        circuit.tally(gate, |member| ranges[member].low),
        circuit.tally(gate, |member| ranges[member].high),
    ]
}

/// By variable, whether it still matters: a gate that must be won and is not yet, and any member of
/// a gate that matters whose count is not known. If none does, the least counts win the root.
pub fn open(circuit: &Circuit, ranges: &[Range]) -> Vec<bool> {
    let mut is_open = vec![false; circuit.size()];
    for gate in circuit.gates().rev() {
        if ranges[gate].low == 1 {
            is_open[gate] = circuit.tally(gate, |member| ranges[member].low) < circuit.need(gate);
        }
        if is_open[gate] {
            for edge in circuit.team(gate) {
                is_open[edge.member as usize] |= ranges[edge.member as usize].width() > 0;
            }
        }
    }
    is_open
}

/// Narrows the `ranges` so that they hold none of the `plans`, each a list of inputs and counts.
/// Returns false if their least counts hold one already.
pub fn avoid<'a>(plans: impl Iterator<Item = &'a [(u32, u32)]>, ranges: &mut [Range]) -> bool {
    for plan in plans {
        let is_short = |&&(input, count): &&(u32, u32)| ranges[input as usize].low < count;
        let mut short = plan.iter().filter(is_short);
        match (short.next(), short.next()) {
            (None, _) => return false,
            (Some(&(input, count)), None) => {
                let range = &mut ranges[input as usize];
                range.high = range.high.min(count - 1);
            }
            _ => {}
        }
    }
    true
}

/// The longest step, of at `most` so many, that `fits`. One more was seen not to fit, if there is
/// one. A step of 0 is not tried.
pub fn longest(most: u32, mut fits: impl FnMut(u32) -> bool) -> u32 {
    let mut known = 0;
    let mut possible = most;
    while known < possible {
        let middle = possible - (possible - known) / 2;
        if fits(middle) {
            known = middle;
        } else {
            possible = middle - 1;
        }
    }
    known
}
