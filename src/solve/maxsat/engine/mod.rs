//! The SAT engine and its encodings, with work counted as the other searches count it.

pub(super) mod adder;
mod sum;

pub use sum::clauses_for;

use crate::solve::budget::{Budget, Deadline};
use batsat::{Callbacks, ClauseKind, Solver, SolverInterface, SolverOpts, lbool};
use rustsat::encodings::card::{BoundLower, BoundUpper as _, BoundUpperIncremental, Totalizer};
use rustsat::encodings::pb::{BoundUpper, GeneralizedTotalizer};
use rustsat::instances::{BasicVarManager, Cnf, ManageVars};
use rustsat::types::Lit;
use std::cell::Cell;
use sum::{Encoding, Sum};

/// What a propagation and a conflict cost, in units of work.
const WORK_OF_A_PROPAGATION: u64 = 16;
const WORK_OF_A_CONFLICT: u64 = 4000;

pub struct Engine {
    solver: Solver<Limiter>,
    variables: BasicVarManager,
}

pub enum SatResult {
    Satisfied,
    /// Some of the assumptions that cannot all hold; none if the clauses cannot.
    Refuted(Vec<Lit>),
    Undecided,
}

/// Stops the engine after some conflicts, or at a deadline.
#[derive(Default)]
struct Limiter {
    conflicts_left: u64,
    deadline: Option<Deadline>,
    steps: Cell<usize>,
    is_late: Cell<bool>,
}

impl Callbacks for Limiter {
    fn on_new_clause(&mut self, _: &[batsat::Lit], _: ClauseKind) {
        self.conflicts_left = self.conflicts_left.saturating_sub(1);
    }

    fn stop(&self) -> bool {
        let step = self.steps.replace(self.steps.get() + 1);
        if step.is_multiple_of(16)
            && self
                .deadline
                .is_some_and(|deadline| deadline.interrupts(step / 16))
        {
            self.is_late.set(true);
        }
        self.conflicts_left == 0 || self.is_late.get()
    }
}

impl Engine {
    pub fn new() -> Self {
        Self {
            solver: Solver::new(SolverOpts::default(), Limiter::default()),
            variables: BasicVarManager::default(),
        }
    }

    pub fn new_literal(&mut self) -> Lit {
        let literal = self.variables.new_lit();
        self.solver_literal(literal);
        literal
    }

    fn solver_literal(&mut self, literal: Lit) -> batsat::Lit {
        batsat::Lit::new(self.solver.var_of_int(literal.vidx32()), literal.is_pos())
    }

    pub fn add_clause(&mut self, literals: impl IntoIterator<Item = Lit>) {
        let mut clause = literals
            .into_iter()
            .map(|literal| self.solver_literal(literal))
            .collect();
        self.solver.add_clause_reuse(&mut clause);
    }

    /// Adds what an encoding writes, and returns the literals that switch its bound on.
    fn encode<E>(
        &mut self,
        write: impl FnOnce(&mut Cnf, &mut BasicVarManager) -> Result<Vec<Lit>, E>,
    ) -> Vec<Lit> {
        let mut clauses = Cnf::new();
        let switches = write(&mut clauses, &mut self.variables).ok();
        for clause in clauses {
            self.add_clause(clause);
        }
        switches.expect("a bound within the sum has just been encoded")
    }

    /// A literal that is false only if at most `most` of the `sum`'s literals hold, which are more.
    pub fn exceeds(&mut self, sum: &mut Totalizer, most: usize) -> Lit {
        !self.encode(|clauses, variables| {
            sum.encode_ub_change(most..=most, clauses, variables)
                .map_err(drop)?;
            sum.enforce_ub(most).map_err(drop)
        })[0]
    }

    /// Where the `condition` holds, the `terms` that hold must weigh what is `needed`, which is
    /// from 1 to their sum. No literal comes twice.
    pub fn require_weight(&mut self, condition: Lit, terms: &[(Lit, u128)], needed: u128) {
        let weights = Vec::from_iter(terms.iter().map(|&(_, weight)| weight));
        let sum = Sum::new(&weights, needed);
        let mut switches = Vec::new();
        let mut absent = Vec::new();
        for (&(literal, _), &weight) in terms.iter().zip(&sum.weights) {
            match weight {
                Some(weight) => absent.push((!literal, weight)),
                None => switches.push(literal),
            }
        }
        let literals = absent.iter().map(|&(literal, _)| !literal);
        let most = sum.spare as usize;
        match sum.encoding().0 {
            Encoding::Nothing => {}
            Encoding::Clause => self.add_clause(literals.chain([!condition])),
            Encoding::CountPresent => {
                let mut count = Totalizer::from_iter(literals);
                let least = sum.needed as usize;
                switches.extend(self.encode(|clauses, variables| {
                    count
                        .encode_lb(least..=least, clauses, variables)
                        .map_err(drop)?;
                    count.enforce_lb(least).map_err(drop)
                }));
            }
            Encoding::CountAbsent => {
                let mut count = literals.map(|literal| !literal).collect();
                switches.push(!self.exceeds(&mut count, most));
            }
            Encoding::WeighAbsent => {
                let narrow = absent
                    .iter()
                    .map(|&(literal, weight)| (literal, weight as usize));
                let mut weight = GeneralizedTotalizer::from_iter(narrow);
                switches.extend(self.encode(|clauses, variables| {
                    weight
                        .encode_ub(most..=most, clauses, variables)
                        .map_err(drop)?;
                    weight.enforce_ub(most).map_err(drop)
                }));
            }
            Encoding::Adder => switches.extend(adder::at_most(self, &absent, sum.spare)),
        }
        for switch in switches {
            self.add_clause([!condition, switch]);
        }
    }

    /// Looks for a model in which none of the literals that are `denied` holds. A refutation lists
    /// some of those.
    pub fn solve(&mut self, denied: &[Lit], most_conflicts: u64, budget: &mut Budget) -> SatResult {
        let assumptions: Vec<batsat::Lit> = denied
            .iter()
            .map(|&literal| self.solver_literal(!literal))
            .collect();
        *self.solver.cb_mut() = Limiter {
            conflicts_left: most_conflicts.min(budget.work_left() / WORK_OF_A_CONFLICT + 1),
            deadline: Some(budget.deadline()),
            ..Limiter::default()
        };
        let before = self.work_done();
        let result = self.solver.solve_limited(&assumptions);
        budget.spend((self.work_done() - before) as usize + 8 * denied.len() + 200);
        if result == lbool::TRUE {
            return SatResult::Satisfied;
        }
        if result != lbool::FALSE {
            return SatResult::Undecided;
        }
        let core = self.solver.unsat_core().iter();
        SatResult::Refuted(
            core.map(|literal| Lit::new(literal.var().idx(), !literal.sign()))
                .collect(),
        )
    }

    fn work_done(&self) -> u64 {
        self.solver.num_propagations() * WORK_OF_A_PROPAGATION
            + self.solver.num_conflicts() * WORK_OF_A_CONFLICT / 2
    }

    /// Whether the `literal` holds in the model that has just been found.
    pub fn holds(&self, literal: Lit) -> bool {
        let value = self.solver.get_model().get(literal.vidx());
        (value == Some(&lbool::TRUE)) == literal.is_pos()
    }
}
