//! The searches of a circuit, which take turns by counted work and share their plans and bounds.

use super::branch::Branching;
use super::circuit::Circuit;
use super::cores::{self, Cores};
use super::draft::Draft;
use super::local::Local;
use super::mend::Mender;
use super::pool::Pool;
use super::required;
use crate::solve::budget::Budget;
use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap};

const SHORTEST_TURN: u64 = 1 << 18;
/// The work that the search by cores has to itself where no gate counts.
const HEAD_START: u64 = 1 << 25;
/// The work of writing one clause, and of relaxing one edge.
const WORK_OF_A_CLAUSE: u64 = 200;
const WORK_OF_AN_EDGE: u64 = 20;
/// More clauses than this, beside a few for each edge, take too much memory.
const MOST_CLAUSES: u64 = 1 << 20;
const FEW_COSTS: usize = 16;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Method {
    Cores,
    Branch,
    Local,
    Required,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Turn {
    /// The method's work so far, each turn's times its handicap then. The least goes next.
    due: u64,
    method: Method,
    handicap: u64,
}

pub struct Search<'a> {
    circuit: &'a Circuit,
    pub pool: Pool,
    /// No plan that the pool lacks and wants costs less.
    pub bound: u128,
    local: Local<'a>,
    branching: Branching<'a>,
    cores: Option<Cores>,
    turns: BinaryHeap<Reverse<Turn>>,
    /// Whether the circuit is of the kind on which the search by cores is the stronger.
    suits_cores: bool,
}

impl<'a> Search<'a> {
    /// Starts from these `counts` of the inputs, which it makes into a first plan.
    pub fn new(
        circuit: &'a Circuit,
        mut pool: Pool,
        counts: &[u32],
        has_counting: bool,
        budget: &mut Budget,
    ) -> Self {
        let mut draft = Draft::new(circuit, |input| counts[input]);
        Mender::new(circuit).finish(&mut draft, &mut pool, budget);
        let suits_cores = !has_counting && (!pool.is_list() || has_few_costs(circuit));
        Self {
            circuit,
            pool,
            bound: 0,
            local: Local::new(draft),
            branching: Branching::new(circuit),
            cores: None,
            turns: first_turns(circuit, has_counting),
            suits_cores,
        }
    }

    /// Searches until the best plan that waits in the pool is proved to be the next, or that none
    /// is. Returns a bound on the plans that the pool lacks.
    pub fn run(&mut self, budget: &mut Budget) -> u128 {
        while self.bound < self.pool.goal()
            && !budget.is_spent()
            && let Some(Reverse(mut turn)) = self.turns.pop()
        {
            let before = budget.work_done();
            let length = match turn.method {
                Method::Required => budget.share(0.02),
                _ => (before / 16).max(SHORTEST_TURN),
            };
            let is_useful = budget.lend(length, |budget| self.take(turn.method, budget));
            let work = budget.work_done() - before;
            let Some((least, most)) = self.handicaps(turn.method) else {
                continue;
            };
            let handicap = if is_useful {
                turn.handicap / 2
            } else {
                turn.handicap + 2
            };
            turn.handicap = handicap.clamp(least, most);
            turn.due += turn.handicap * work.max(1);
            self.turns.push(Reverse(turn));
        }
        self.bound
    }

    /// How many times the work of a `method` counts while it is useful, and at most while it is
    /// not. One that has just a single turn has none.
    fn handicaps(&self, method: Method) -> Option<(u64, u64)> {
        Some(match (method, self.suits_cores) {
            (Method::Required, _) => return None,
            (Method::Branch, true) => (2, 8),
            (Method::Branch, false) => (1, 1),
            (Method::Cores, true) => (1, 4),
            (Method::Cores, false) => (6, 16),
            // It finds many plans for a list, and proves none.
            (Method::Local, _) if self.pool.is_list() => (4, 16),
            (Method::Local, _) => (1, 16),
        })
    }

    /// Takes a turn, and says whether the `method` has the best bound or has found a plan.
    fn take(&mut self, method: Method, budget: &mut Budget) -> bool {
        let Self { circuit, pool, .. } = self;
        let bound = match method {
            Method::Cores => {
                self.cores = self.cores.take().or_else(|| Cores::new(circuit, budget));
                let run = |cores: &mut Cores| cores.run(circuit, pool, self.bound, budget);
                self.cores.as_mut().map_or(0, run)
            }
            Method::Branch => self.branching.run(pool, self.bound, budget),
            Method::Required => required::bound(circuit, pool, budget),
            Method::Local => {
                let plans = pool.history.len();
                self.local.run(pool, self.bound, budget);
                return pool.history.len() > plans;
            }
        };
        self.bound = self.bound.max(bound);
        bound == self.bound
    }
}

/// Each core raises the bound by a difference of costs, so a list with many costs takes many cores.
fn has_few_costs(circuit: &Circuit) -> bool {
    let costs = circuit.inputs().map(|input| circuit.unit_cost(input, 0));
    BTreeSet::from_iter(costs).len() <= FEW_COSTS
}

/// Each method waits until the others have done about as much work as it takes to start.
fn first_turns(circuit: &Circuit, has_counting: bool) -> BinaryHeap<Reverse<Turn>> {
    let edges = circuit.edges.len() as u64;
    let clauses = cores::size(circuit);
    let (cores, others) = match has_counting {
        // A fault tree may have a few gates such as 2 of 3.
        true if clauses <= 2 * edges => (0, HEAD_START / 8),
        true => (SHORTEST_TURN + WORK_OF_A_CLAUSE * clauses, 0),
        false => (0, HEAD_START),
    };
    let mut turns = vec![
        (others + WORK_OF_AN_EDGE * edges, Method::Branch),
        (others + SHORTEST_TURN / 2, Method::Local),
        (others + 4 * SHORTEST_TURN, Method::Required),
    ];
    if clauses <= MOST_CLAUSES + 2 * edges {
        turns.push((cores, Method::Cores));
    }
    let turn = |(due, method)| Turn {
        due,
        method,
        handicap: 1,
    };
    turns.into_iter().map(turn).map(Reverse).collect()
}
