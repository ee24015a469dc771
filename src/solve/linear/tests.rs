//! The gradient steps against the engine.

use super::{Program, gradient};
use crate::solve::tests::unlimited;
use fastrand::Rng;

#[test]
fn gradient_steps_come_near_the_cost_that_the_engine_finds() {
    let mut rng = Rng::with_seed(1);
    for round in 0..20 {
        let mut program = Program::default();
        for _ in 0..60 {
            program.add_column(rng.f64() * 100.0);
        }
        for switch in 60..70 {
            program.add_column(0.0);
            let members = (0..60).filter(|column| column % 5 == switch % 5 || rng.u8(..9) == 0);
            program.add_row(members.map(|column| (column, 0.2)), Some(switch), 100.0);
        }
        program.add_row((60..70).map(|switch| (switch, 0.2)), None, 500.0);
        let cost = |shares: Vec<f64>| -> f64 {
            let parts = shares.iter().zip(&program.costs);
            parts.map(|(share, cost)| share * cost).sum()
        };
        let exact = program.by_engine(&mut unlimited()).unwrap();
        let rough = gradient::solve(&program, &mut unlimited());
        let ratio = cost(rough.shares) / cost(exact.shares);
        assert!((0.98..1.02).contains(&ratio), "round {round}: {ratio}");
    }
}
