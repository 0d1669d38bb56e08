//! A case as plain numbers, with an interpreter that shares nothing with the product.

use crate::case::{Case, Clause, Kind, Literal};
use std::ops::RangeInclusive;

/// A value for each fact. Booleans are 0 and 1, and a variant is its position.
pub type Values = Vec<i32>;

/// A case with its names resolved.
pub struct Problem {
    /// Per fact.
    pub ranges: Vec<RangeInclusive<i32>>,
    /// In the case's order.
    pub actions: Vec<Rule>,
    /// A start and a goal for each of the case's queries.
    pub queries: Vec<(Values, Vec<Test>)>,
    /// For each query.
    pub worlds: Vec<Surcharges>,
}

/// What the hooks say in one query.
#[derive(Clone)]
pub struct Surcharges {
    /// Per action.
    pub added: Vec<u32>,
    /// Where the agent stands, and then each target.
    pub positions: Vec<[i32; 2]>,
}

impl Surcharges {
    /// Between positions in [`Self::positions`].
    pub fn travel(&self, from: usize, to: usize) -> u32 {
        distance(self.positions[from], self.positions[to])
    }
}

/// As on a grid.
pub fn distance(from: [i32; 2], to: [i32; 2]) -> u32 {
    from[0].abs_diff(to[0]) + from[1].abs_diff(to[1])
}

/// An action. Its tests include those that keep its sums in range.
pub struct Rule {
    /// What it costs.
    pub cost: u32,
    /// Counted from 1.
    pub target: Option<usize>,
    /// All must pass.
    pub tests: Vec<Test>,
    /// A fact and what becomes of it.
    pub changes: Vec<(usize, Change)>,
}

/// A condition on the fact at some position.
pub type Test = (usize, Demand);

/// What a condition asks of a value.
#[derive(Clone, Copy)]
pub enum Demand {
    /// From the one to the other, both included.
    Between(i32, i32),
    /// Anything else.
    Not(i32),
}

/// What an effect does to a value.
#[derive(Clone, Copy, PartialEq)]
pub enum Change {
    /// Replaces it.
    Set(i32),
    /// Adds to it.
    Add(i32),
}

impl Problem {
    /// Panics on a name or an operator that the case does not define.
    pub fn new(case: &Case) -> Self {
        let ranges = case.facts.iter().map(|fact| match &fact.kind {
            Kind::Bool => 0..=1,
            Kind::Enum { values } => 0..=values.len() as i32 - 1,
            Kind::Int { min, max } => *min..=*max,
        });
        let ranges: Vec<_> = ranges.collect();
        let tests = |clauses: &[Clause]| clauses.iter().map(|clause| test(case, &ranges, clause)).collect::<Vec<_>>();
        let actions = case.actions.iter().map(|action| {
            let changes: Vec<_> = action.eff.iter().map(|clause| change(case, clause)).collect();
            let in_range = changes.iter().filter_map(|&(fact, change)| {
                let ((low, high), Change::Add(amount)) = (ranges[fact].clone().into_inner(), change) else {
                    return None;
                };
                Some((fact, Demand::Between(low.max(low - amount), high.min(high - amount))))
            });
            let target = case.targets.iter().position(|target| Some(target) == action.at.as_ref()).map(|at| at + 1);
            Rule { cost: action.cost, target, tests: tests(&action.pre).into_iter().chain(in_range).collect(), changes }
        });
        let queries = case.queries.iter().map(|query| {
            let start = case.facts.iter().map(|fact| resolve(case, &fact.name, &query.init[&fact.name]).1);
            (start.collect(), tests(&query.goal))
        });
        let worlds = case.queries.iter().map(|query| {
            let places = ["agent"].into_iter().chain(case.targets.iter().map(String::as_str));
            Surcharges {
                added: case
                    .actions
                    .iter()
                    .map(|action| query.world.added.get(&action.name).map_or(0, |&cost| cost))
                    .collect(),
                positions: places.map(|place| query.world.positions.get(place).map_or([0, 0], |&at| at)).collect(),
            }
        });
        Self { actions: actions.collect(), queries: queries.collect(), worlds: worlds.collect(), ranges }
    }

    /// The cost of a plan for a query, or `None` if it cannot be carried out or misses the goal.
    pub fn replay(&self, query: usize, plan: &[usize]) -> Option<u32> {
        let (start, goal) = &self.queries[query];
        let end = plan.iter().try_fold(start.clone(), |values, &action| self.actions[action].apply(&values))?;
        let (world, mut at, mut cost) = (&self.worlds[query], 0, 0);
        for &action in plan {
            let rule = &self.actions[action];
            let travel = rule.target.map_or(0, |to| world.travel(std::mem::replace(&mut at, to), to));
            cost += rule.cost + world.added[action] + travel;
        }
        passes(goal, &end).then_some(cost)
    }
}

impl Rule {
    /// Whether it takes away just what `other` adds, and adds what that takes away.
    pub fn undoes(&self, other: &Self) -> bool {
        let is_undone = |&(fact, change): &(usize, Change)| match change {
            Change::Add(amount) => other.changes.contains(&(fact, Change::Add(-amount))),
            Change::Set(_) => false,
        };
        self.changes.len() == other.changes.len() && self.changes.iter().all(is_undone)
    }

    /// The values after it, or `None` where it does not apply.
    pub fn apply(&self, values: &Values) -> Option<Values> {
        let mut next = passes(&self.tests, values).then(|| values.clone())?;
        for &(fact, change) in &self.changes {
            next[fact] = match change {
                Change::Set(value) => value,
                Change::Add(amount) => values[fact] + amount,
            };
        }
        Some(next)
    }
}

/// Whether `values` passes all the tests.
pub fn passes(tests: &[Test], values: &Values) -> bool {
    tests.iter().all(|&(fact, demand)| match demand {
        Demand::Between(low, high) => (low..=high).contains(&values[fact]),
        Demand::Not(value) => values[fact] != value,
    })
}

fn resolve(case: &Case, name: &str, literal: &Literal) -> (usize, i32) {
    let fact = case
        .facts
        .iter()
        .position(|fact| fact.name == name)
        .unwrap_or_else(|| panic!("{}: no fact `{name}`", case.name));
    let value = match (&case.facts[fact].kind, literal) {
        (Kind::Bool, Literal::Bool(value)) => Some(i32::from(*value)),
        (Kind::Int { .. }, Literal::Int(value)) => Some(*value),
        (Kind::Enum { values }, Literal::Variant(variant)) => {
            values.iter().position(|each| each == variant).map(|at| at as i32)
        }
        _ => None,
    };
    (fact, value.unwrap_or_else(|| panic!("{}: `{name}` is given a value that it cannot take", case.name)))
}

fn test(case: &Case, ranges: &[RangeInclusive<i32>], (name, operator, literal): &Clause) -> Test {
    let (fact, value) = resolve(case, name, literal);
    let (low, high) = ranges[fact].clone().into_inner();
    let demand = match operator.as_str() {
        "==" => Demand::Between(value, value),
        "!=" => Demand::Not(value),
        "<" => Demand::Between(low, high.min(value - 1)),
        "<=" => Demand::Between(low, high.min(value)),
        ">" => Demand::Between(low.max(value + 1), high),
        ">=" => Demand::Between(low.max(value), high),
        other => panic!("{}: `{other}` is not a comparison", case.name),
    };
    (fact, demand)
}

fn change(case: &Case, (name, operator, literal): &Clause) -> (usize, Change) {
    let (fact, value) = resolve(case, name, literal);
    let change = match operator.as_str() {
        "=" => Change::Set(value),
        "+=" => Change::Add(value),
        "-=" => Change::Add(-value),
        other => panic!("{}: `{other}` is not an effect", case.name),
    };
    (fact, change)
}
