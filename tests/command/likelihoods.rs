//! The likeliest plan and the likeliest block, against every set of leaves.

use super::*;

/// Nodes whose children come before them, the first few being leaves. The last is the root.
struct Model {
    probabilities: Vec<f64>,
    /// Each gate's children, and how many of them it needs.
    gates: Vec<(Vec<usize>, usize)>,
}

impl Model {
    fn random(rng: &mut Rng, is_shared: bool) -> Self {
        let usual = [0.0, 1.0, 0.5, 0.3, 0.01, 0.9, 0.999999, 1e-4, 0.2];
        let tiny = [1e-13, 3e-13, 1e-15, 2e-17, 5e-20, 0.0];
        let pool = if rng.u8(..3) == 0 { &tiny[..] } else { &usual };
        let leaves = rng.usize(3..9);
        let probabilities = (0..leaves).map(|_| pool[rng.usize(..pool.len())]).collect();
        let mut gates = Vec::new();
        let mut free: Vec<usize> = (0..leaves).collect();
        while free.len() > 1 {
            rng.shuffle(&mut free);
            let node = leaves + gates.len();
            let mut children = free.split_off(free.len() - rng.usize(2..=free.len().min(3)));
            let extra = rng.usize(..node);
            if is_shared && !children.contains(&extra) {
                children.push(extra);
            }
            let needed = rng.usize(1..=children.len());
            gates.push((children, needed));
            free.push(node);
        }
        Self {
            probabilities,
            gates,
        }
    }

    fn table(&self) -> String {
        let leaves = self.probabilities.len();
        let cells = |node: usize| match node.checked_sub(leaves) {
            Some(gate) => format!("{},", self.gates[gate].1),
            None => format!(",{:e}", self.probabilities[node]),
        };
        let root = leaves + self.gates.len() - 1;
        let mut table = format!(
            "id,parent,threshold,probability\nn{root},,{}\n",
            cells(root)
        );
        for (gate, (children, _)) in self.gates.iter().enumerate() {
            for &child in children {
                table += &format!("n{child},n{},{}\n", leaves + gate, cells(child));
            }
        }
        table
    }

    /// The logarithm of the probability of a `set` of leaves that carries the vote or blocks it.
    /// Those that are `given` are in it, and certain.
    fn logarithm(&self, set: u32, given: u32, block: bool) -> Option<f64> {
        let leaves = 0..self.probabilities.len();
        let is_in = |set: u32, leaf: usize| set >> leaf & 1 == 1;
        let mut fires: Vec<bool> = leaves
            .clone()
            .map(|leaf| is_in(set | given, leaf) != block)
            .collect();
        for (children, needed) in &self.gates {
            fires.push(children.iter().filter(|&&child| fires[child]).count() >= *needed);
        }
        let each = leaves
            .filter(|&leaf| is_in(set & !given, leaf))
            .map(|leaf| self.probabilities[leaf]);
        let sum: f64 = each
            .map(|p| if block { (-p).ln_1p() } else { p.ln() })
            .sum();
        (*fires.last().unwrap() != block && sum.is_finite()).then_some(sum)
    }
}

fn is_close(one: f64, other: f64) -> bool {
    (one - other).abs() <= 1e-9 * other.abs()
}

#[test]
fn the_plan_is_the_likeliest_of_all_and_a_check_knows_a_worse_one() {
    let mut rng = Rng::with_seed(1);
    for round in 0..240 {
        let model = Model::random(&mut rng, round % 4 < 2);
        let table = model.table();
        let block = round % 2 == 0;
        let given = u32::from(rng.u8(..4) == 0);
        let excluded = 2 * u32::from(rng.u8(..4) == 0);
        let mut question = "quorum --likeliest --shared --format json".to_owned();
        for (is_set, option) in [
            (block, " --block"),
            (given > 0, " --given n0"),
            (excluded > 0, " --exclude n1"),
        ] {
            question += if is_set { option } else { "" };
        }
        let sets = (0..1u32 << model.probabilities.len()).filter(|set| set & excluded == 0);
        let plans: Vec<_> = sets
            .filter_map(|set| Some((set, model.logarithm(set, given, block)?)))
            .collect();
        let Some(best) = plans.iter().map(|plan| plan.1).reduce(f64::max) else {
            run(&question, &table).says(1, &["no plan"]);
            continue;
        };

        let answer = run(&question, &table).json();
        let set = names(&answer)
            .iter()
            .map(|name| 1 << name[1..].parse::<u32>().unwrap())
            .sum();
        assert!(
            is_close(model.logarithm(set, given, block).unwrap(), best),
            "{question}\n{table}"
        );
        assert!(
            is_close(answer["value"].as_f64().unwrap(), best.exp()),
            "{answer}"
        );
        assert_eq!(answer["optimal"], true);

        let (set, theirs) = plans[rng.usize(..plans.len())];
        let list: String = (0..32)
            .filter(|leaf| set >> leaf & 1 == 1)
            .map(|leaf| format!("n{leaf}\n"))
            .collect();
        let verdict = Desk::new()
            .with("plan", list)
            .run(&format!("{question} --check plan"), &table)
            .json();
        let gap = verdict["gap"].as_f64().unwrap();
        assert!(
            is_close(verdict["value"].as_f64().unwrap(), theirs.exp()),
            "{verdict}"
        );
        assert!(
            gap >= 0.0 && (gap > 0.0 || is_close(theirs, best)),
            "{verdict}\n{table}"
        );
        let wanted = -(theirs - best).exp_m1() * best.exp();
        assert!(
            is_close(theirs, best) || (gap - wanted).abs() <= 1e-6 * wanted,
            "{verdict}"
        );
    }
}

fn either(probabilities: [&str; 2]) -> String {
    let [a, b] = probabilities;
    format!("id,parent,threshold,probability\nr,,all,\na,r,,{a}\nb,r,,{b}\n")
}

#[test]
fn a_block_shows_each_complement() {
    let block = "quorum --block --likeliest";
    let table = either(["0.2", "0.1"]);
    run(block, &table).says(
        0,
        &["a probability of 0.9 that none of them agrees", "1 - p"],
    );
    assert_eq!(
        run(&format!("{block} --format csv"), &table).ok(),
        "name,probability,complement\nb,0.1,0.9\n"
    );
    assert_eq!(value(block, either(["0.999999", "1"])), "0.000001");
    run(block, either(["3e-15", "2e-15"])).says(0, &["a probability of 1 - 2e-15"]);
}

#[test]
fn what_is_certain_cannot_be_prevented() {
    let block = "quorum --block --likeliest";
    run(block, either(["1", "1"])).says(1, &["2 voters under it have a probability of 1"]);
    assert_eq!(
        value(&format!("{block} --given a"), either(["1", "1"])),
        "1"
    );
    Desk::new()
        .with("plan", "a\n")
        .run(&format!("{block} --check plan"), either(["1", "0.5"]))
        .says(1, &["a has a probability of 1"]);
}

#[test]
fn a_probability_that_no_float_holds_is_not_called_0() {
    let table = either(["1e-200", "1e-200"]);
    run("quorum --likeliest", table).says(0, &["about 1e-400"]);
}
