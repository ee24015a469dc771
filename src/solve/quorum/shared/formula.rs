//! The choices that the prices leave open, as clauses.
//!
//! Each node has a *low* price, at which all shared nodes below it are free, and a *high* one, at
//! which each is paid for wherever it stands. Giving a child up saves at least its low price, and
//! taking one on costs at most its high price. That settles most members of most teams.

use super::prices::Structure;
use crate::solve::maxsat::{Engine, Lit, MaxSat};
use crate::solve::quorum::goal::weight_to_win;
use crate::solve::quorum::teams::NEVER;
use std::collections::BTreeMap;

/// A child that can be won, as its parent sees it.
#[derive(Clone, Copy)]
struct Member {
    high: u128,
    low: u128,
    node: u32,
    weight: u128,
}

pub struct Formula {
    pub search: MaxSat,
    /// For each node that has one, the literal that says that it is won.
    pub literals: BTreeMap<u32, Lit>,
}

struct Writer<'a> {
    structure: &'a Structure<'a>,
    engine: Engine,
    literals: BTreeMap<u32, Lit>,
    costs: BTreeMap<Lit, u128>,
}

impl Formula {
    /// The `structure`'s own prices are the low ones.
    pub fn new(structure: &Structure<'_>, highs: &[u128]) -> Self {
        let mut writer = Writer {
            structure,
            engine: Engine::new(),
            literals: BTreeMap::new(),
            costs: BTreeMap::new(),
        };
        let root = writer.literal(0);
        writer.engine.add_clause([root]);
        for &gate in structure.gates.iter().rev() {
            if let Some(&literal) = writer.literals.get(&gate) {
                writer.write(gate, literal, highs);
            }
        }
        Self {
            search: MaxSat::new(writer.engine, writer.costs),
            literals: writer.literals,
        }
    }
}

impl Writer<'_> {
    fn literal(&mut self, node: u32) -> Lit {
        let original = self.structure.sharing.original(node);
        *self.literals.entry(original).or_insert_with(|| {
            let literal = self.engine.new_literal();
            if !self.structure.is_gate[original as usize] {
                self.costs
                    .insert(literal, self.structure.prices[original as usize]);
            }
            literal
        })
    }

    /// Says that the `gate` is `won` only with enough of its team.
    fn write(&mut self, gate: u32, won: Lit, highs: &[u128]) {
        let Structure {
            options,
            sharing,
            children,
            prices,
            is_gate,
            ..
        } = self.structure;
        let member = |&node: &u32| Member {
            high: highs[sharing.original(node) as usize],
            low: if sharing.places(node) > 1 {
                0
            } else {
                prices[node as usize]
            },
            node,
            weight: options.weight_of(node as usize),
        };
        let mut open: Vec<Member> = children.of(gate).iter().map(member).collect();
        let total = open.iter().map(|member| member.weight).sum();
        let mut needed = weight_to_win(options.threshold_of(gate), total, options.block);
        open.retain(|member| member.high != NEVER && member.weight > 0);
        if needed == 0 {
            return;
        }

        let each = open[0].weight;
        if open.iter().all(|member| member.weight == each) {
            for member in settle(&mut open, needed.div_ceil(each) as usize) {
                needed = needed.saturating_sub(each);
                // A part that shares nothing needs no literal: the gate pays for it.
                if sharing.places(member.node) == 1 && !is_gate[member.node as usize] {
                    *self.costs.entry(won).or_default() += member.high;
                } else {
                    let literal = self.literal(member.node);
                    self.engine.add_clause([!won, literal]);
                }
            }
        }
        if needed == 0 {
            return;
        }
        let terms: Vec<_> = open
            .iter()
            .map(|member| (self.literal(member.node), member.weight))
            .collect();
        self.engine.require_weight(won, &terms, needed);
    }
}

/// Narrows the `open` members, which weigh the same and of which so many are `needed`. It drops
/// those that some best plan does without, and moves those that this plan has to the result.
fn settle(open: &mut Vec<Member>, mut needed: usize) -> Vec<Member> {
    open.sort_by_key(|member| (member.high, member.node));
    let enough = open[needed - 1].high;
    let others = open.split_off(needed);
    let safest = std::mem::take(open);
    open.extend(others.into_iter().filter(|member| member.low < enough));

    // A member is due if too few others could ever be cheaper.
    let mut lows: Vec<u128> = safest
        .iter()
        .chain(&*open)
        .map(|member| member.low)
        .collect();
    lows.sort_unstable();
    let mut due: Vec<Member> = Vec::new();
    for equals in safest.chunk_by(|one, other| one.high == other.high) {
        let high = equals[0].high;
        // Whoever is due already was cheaper still.
        let mut cheaper = lows.partition_point(|&low| low < high) - due.len();
        for &member in equals {
            let own = usize::from(member.low < high);
            if cheaper - own < needed {
                due.push(member);
                needed -= 1;
                cheaper -= own;
            } else {
                open.push(member);
            }
        }
    }
    due
}
