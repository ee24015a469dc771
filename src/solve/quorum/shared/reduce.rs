//! Turns a shared structure into a circuit, in which no choice is made twice.
//!
//! Parts that count the same toward the same gates differ only in their prices, so they form a
//! *class*, of which a plan takes the cheapest few. Those that a class must give to any gate that
//! it serves become one *bundle*.

use super::circuit::Circuit;
use super::pool::Plan;
use super::settle::PriceBounds;
use crate::graph::{Lists, NONE, nodes_where};
use crate::problem::gcd;
use crate::solve::budget::Deadline;
use crate::solve::quorum::parts::{Member, Parts};

/// The weight of a member that its gate cannot do without.
const DUE: u128 = u128::MAX;

/// What the inputs of a circuit stand for.
pub struct Legend {
    /// The parts of each class, the cheapest first.
    pub classes: Lists,
    /// By input: its class, and how many parts make one of its units.
    inputs: Vec<(u32, u32)>,
    /// The cost that 1 in the circuit stands for.
    pub unit: u128,
}

/// A gate is won with all its due members, and so much weight of the others.
struct Rule {
    node: u32,
    need: u128,
    /// The variables among its members, and their weights.
    members: Vec<(u32, u128)>,
}

/// The place of a node in a rule.
#[derive(Clone, Copy)]
struct Seat {
    node: u32,
    rule: u32,
    weight: u128,
}

/// The `parts` have a root that is a gate, and is neither settled nor lost. With `bounds` the
/// circuit keeps some best plan, and without them every plan from which nothing can be dropped.
/// There is none if a `deadline` comes first.
pub fn reduce(
    parts: &Parts<'_>,
    bounds: Option<&PriceBounds>,
    deadline: Option<Deadline>,
) -> Option<(Circuit, Legend)> {
    let in_time = || (!deadline.is_some_and(Deadline::has_passed)).then_some(());
    let (mut rules, seats) = rules(parts, bounds);
    in_time()?;
    let by_node = seats.iter().map(|seat| seat.node).zip(0..);
    let by_node = Lists::grouped(parts.tree.node_count(), by_node);
    let seats_of = |node: u32| {
        let places = by_node[node as usize].iter();
        places.map(|&place| (seats[place as usize].rule, seats[place as usize].weight))
    };
    let classes = classes(parts, seats_of);
    in_time()?;

    let price = |node: &u32| parts.prices[*node as usize];
    let prices = classes.iter().flatten().map(price);
    let unit = prices.fold(0, |unit, price| gcd(price, unit)).max(1);
    let bundles = bundle_sizes(&classes, seats_of, &seats, &mut rules);
    let mut circuit = Circuit::new();
    let mut inputs = Vec::new();
    for ((nodes, bundle), class) in classes.iter().zip(bundles).zip(0..) {
        let (bundled, loose) = nodes.split_at(bundle);
        if bundle > 0 {
            let input = circuit.add_input([bundled.iter().map(price).sum::<u128>() / unit]);
            inputs.push((class, bundle as u32));
            for (rule, _) in seats_of(nodes[0]) {
                rules[rule as usize].members.push((input, DUE));
            }
        }
        let use_in = |(rule, weight): (u32, u128)| match weight {
            DUE => DUE,
            _ => rules[rule as usize].need.div_ceil(weight),
        };
        let useful = seats_of(nodes[0]).map(use_in).max().unwrap_or(0);
        let loose = &loose[..useful.min(loose.len() as u128) as usize];
        if !loose.is_empty() {
            let input = circuit.add_input(loose.iter().map(|node| price(node) / unit));
            inputs.push((class, 1));
            for (rule, weight) in seats_of(nodes[0]) {
                rules[rule as usize].members.push((input, weight));
            }
        }
    }
    in_time()?;
    while let Some(rule) = rules.pop() {
        let node = rule.node;
        let gate = add_gate(&mut circuit, rule);
        for (rule, weight) in seats_of(node) {
            rules[rule as usize].members.push((gate, weight));
        }
    }
    let legend = Legend {
        classes,
        inputs,
        unit,
    };
    in_time().map(|()| (circuit.finish(), legend))
}

/// The rules of the gates that could matter, from the root down, and all their members.
fn rules(parts: &Parts<'_>, bounds: Option<&PriceBounds>) -> (Vec<Rule>, Vec<Seat>) {
    let mut rules = Vec::new();
    let mut seats: Vec<Seat> = Vec::new();
    // By node: its latest seat.
    let mut latest = vec![NONE; parts.tree.node_count()];
    for gate in parts.options.bottom_up(parts.tree).rev() {
        if !parts.is_gate[gate as usize] || (gate > 0 && latest[gate as usize] == NONE) {
            continue;
        }
        let rule = rules.len() as u32;
        let mut need = parts.lacking(gate);
        let mut open = Vec::from_iter(parts.open_members(gate));
        let mut due = Vec::new();
        if let Some(bounds) = bounds {
            due = bounds.settle(parts, &mut open, &mut need);
        }
        let spare = open.iter().map(|member| member.weight).sum::<u128>() - need;
        for member in open.extract_if(.., |member| member.weight > spare) {
            need = need.saturating_sub(member.weight);
            due.push(member);
        }
        let due = due.iter().map(|member| (member.node, DUE));
        let most = need;
        let open = open.iter().filter(|_| most > 0);
        let capped = |member: &Member| (member.node, member.weight.min(most));
        for (node, weight) in due.chain(open.map(capped)) {
            match seats.get_mut(latest[node as usize] as usize) {
                // A node that is twice under one gate counts twice.
                Some(seat) if seat.rule == rule && seat.weight == DUE => {
                    need = need.saturating_sub(if weight == DUE { 0 } else { weight });
                }
                Some(seat) if seat.rule == rule => seat.weight += weight,
                _ => {
                    latest[node as usize] = seats.len() as u32;
                    seats.push(Seat { node, rule, weight });
                }
            }
        }
        rules.push(Rule {
            node: gate,
            need,
            members: Vec::new(),
        });
    }
    (rules, seats)
}

/// The parts that have seats, sorted into those that have the same.
fn classes<Seats>(parts: &Parts<'_>, seats_of: impl Fn(u32) -> Seats) -> Lists
where
    Seats: ExactSizeIterator<Item = (u32, u128)>,
{
    let is_member = |node: usize| !parts.is_gate[node] && seats_of(node as u32).len() > 0;
    let nodes = nodes_where(parts.tree.node_count(), is_member);
    // Sorting by a hash spares most comparisons of seats. A collision would only split a class.
    let mix = |hash: u64, (rule, weight): (u32, u128)| {
        let seat = u64::from(rule) << 40 ^ weight as u64 ^ (weight >> 64) as u64;
        (hash.rotate_left(26) ^ seat).wrapping_mul(0x9E37_79B9_7F4A_7C15)
    };
    let key = |node: u32| {
        (
            seats_of(node).fold(1, mix),
            parts.prices[node as usize],
            node,
        )
    };
    let mut keys = Vec::from_iter(nodes.into_iter().map(key));
    keys.sort_unstable();
    let runs =
        keys.chunk_by(|one, other| one.0 == other.0 && seats_of(one.2).eq(seats_of(other.2)));
    // In the order of the input, neighbours in the circuit are near each other in memory.
    let mut runs = Vec::from_iter(runs.map(|run| (run[0].2, run)));
    runs.sort_unstable_by_key(|&(first, _)| first);
    let mut classes = Lists::new();
    for (_, run) in runs {
        classes.push(run.iter().map(|&(_, _, node)| node));
    }
    classes
}

/// How many parts of each class are taken together or not at all. Their weight comes off the needs.
fn bundle_sizes<Seats: ExactSizeIterator<Item = (u32, u128)>>(
    classes: &Lists,
    seats_of: impl Fn(u32) -> Seats,
    seats: &[Seat],
    rules: &mut [Rule],
) -> Vec<usize> {
    let mut spares = vec![0; rules.len()];
    for seat in seats.iter().filter(|seat| seat.weight != DUE) {
        spares[seat.rule as usize] += seat.weight;
    }
    for (spare, rule) in spares.iter_mut().zip(&*rules) {
        *spare -= rule.need;
    }
    let size = |nodes: &[u32]| {
        let mut own = seats_of(nodes[0]);
        if seats_of(nodes[0]).all(|(_, weight)| weight == DUE) {
            return nodes.len();
        }
        let (Some((rule, weight)), None) = (own.next(), own.next()) else {
            return 0;
        };
        let size = (nodes.len() as u128).saturating_sub(spares[rule as usize] / weight);
        let need = &mut rules[rule as usize].need;
        *need = need.saturating_sub(size * weight);
        size as usize
    };
    classes.iter().map(size).collect()
}

/// Adds a gate in lowest terms. Each unit of a due member weighs more than the gate can spare.
fn add_gate(circuit: &mut Circuit, mut rule: Rule) -> u32 {
    let members = &mut rule.members;
    members.retain(|&(_, weight)| weight == DUE || rule.need > 0);
    let most = |member: u32| u128::from(circuit.most(member as usize));
    let loose = members.iter().filter(|&&(_, weight)| weight != DUE);
    let weights = loose.map(|&(_, weight)| weight.min(rule.need));
    let unit = weights.fold(0, |unit, weight| gcd(weight, unit)).max(1);
    let mut need = rule.need.div_ceil(unit);
    let mut total = 0;
    for (member, weight) in members.iter_mut().filter(|(_, weight)| *weight != DUE) {
        *weight = rule.need.min(*weight) / unit;
        total += *weight * most(*member);
    }
    let due = total - need + 1;
    for (member, weight) in members.iter_mut().filter(|(_, weight)| *weight == DUE) {
        *weight = due;
        need += due * most(*member);
    }
    circuit.add_gate(need, rule.members)
}

impl Legend {
    /// Each class that a `plan` draws on, and how many of its parts.
    pub fn draws(&self, plan: &Plan) -> Vec<(u32, u32)> {
        let mut draws: Vec<(u32, u32)> = Vec::new();
        for &(input, count) in &plan.counts {
            let (class, lot) = self.inputs[input as usize];
            match draws.last_mut() {
                Some((last, size)) if *last == class => *size += count * lot,
                _ => draws.push((class, count * lot)),
            }
        }
        draws
    }

    /// By input: as many units as the parts that are `called` on make up, or more.
    pub fn counts(&self, circuit: &Circuit, called: &[bool]) -> Vec<u32> {
        let count = |(input, &(class, lot)): (usize, &(u32, u32))| {
            let nodes = self.classes[class as usize].iter();
            let size = nodes.filter(|&&node| called[node as usize]).count() as u32;
            size.div_ceil(lot).min(circuit.most(input))
        };
        self.inputs.iter().enumerate().map(count).collect()
    }
}
