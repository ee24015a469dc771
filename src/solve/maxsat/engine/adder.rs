//! A limit on a sum of large weights, as binary addition.
//!
//! The adder of `rustsat` takes memory in proportion to the limit, which may be a trillion shares.

use super::{Engine, Lit};
use std::collections::VecDeque;

/// Literals that can all hold only if the `terms` that hold weigh at `most` so much.
pub fn at_most(engine: &mut Engine, terms: &[(Lit, u128)], most: u128) -> Vec<Lit> {
    // With this head start, a sum that is too great carries past the last of the bits.
    let bits = (u128::BITS - most.leading_zeros()) as usize;
    let head_start = (1 << bits) - 1 - most;
    let truth = engine.new_literal();
    engine.add_clause([truth]);

    let mut columns = vec![VecDeque::new(); bits + 1];
    for &(literal, weight) in terms.iter().chain([&(truth, head_start)]) {
        for (bit, column) in columns.iter_mut().enumerate() {
            if weight.min(most + 1) >> bit & 1 == 1 {
                column.push_back(literal);
            }
        }
    }
    for bit in 0..bits {
        while columns[bit].len() > 1 {
            let count = columns[bit].len().min(3);
            let inputs: Vec<Lit> = columns[bit].drain(..count).collect();
            let [sum, carry] = add(engine, &inputs);
            columns[bit].push_back(sum);
            columns[bit + 1].push_back(carry);
        }
    }
    columns[bits].iter().map(|&carry| !carry).collect()
}

/// The two bits of the number of `inputs` that hold, which are at most three.
fn add(engine: &mut Engine, inputs: &[Lit]) -> [Lit; 2] {
    let outputs = [engine.new_literal(), engine.new_literal()];
    let signed = |literal: Lit, bits: u32| if bits & 1 == 1 { literal } else { !literal };
    for row in 0..1u32 << inputs.len() {
        let unless = (0..)
            .zip(inputs)
            .map(|(at, &input)| !signed(input, row >> at));
        for (bit, output) in (0..).zip(outputs) {
            engine.add_clause(
                unless
                    .clone()
                    .chain([signed(output, row.count_ones() >> bit)]),
            );
        }
    }
    outputs
}
