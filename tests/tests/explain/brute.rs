//! Answers by brute force, from nothing but `apply` and `cost`.

use goap_core::{ActionSet, Domain, FactType, Hooks, Value};
use rustc_hash::FxHashMap;
use std::collections::VecDeque;

pub struct Dice(pub u64);

impl Dice {
    pub fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (self.0 >> 33) as usize % bound
    }
}

/// A start, and what the game says there.
#[derive(Clone, Debug)]
pub struct Case<D: Domain> {
    pub start: D::State,
    pub allowed: ActionSet<D>,
    pub added: FxHashMap<D::Action, Option<u32>>,
    /// The cost of reaching each target from any other place.
    pub fares: FxHashMap<D::Target, Option<u32>>,
}

impl<D: Domain> Hooks<D> for Case<D> {
    fn added_cost(&mut self, action: D::Action) -> Option<u32> {
        self.added[&action]
    }

    fn travel(&mut self, from: Option<D::Target>, to: D::Target) -> Option<u32> {
        if from == Some(to) { Some(0) } else { self.fares[&to] }
    }
}

impl<D: Domain> Case<D> {
    pub fn roll(dice: &mut Dice) -> Self {
        let mut start = D::State::default();
        for &fact in D::FACTS {
            let value = match D::fact_type(fact) {
                FactType::Int { low, high } => Value::Int(low + dice.below((high - low + 1) as usize) as i32),
                FactType::Enum(names) => Value::Variant(names[dice.below(names.len())]),
                _ => Value::Bool(dice.below(3) == 0),
            };
            D::set_value(&mut start, fact, value).unwrap();
        }
        let allowed = D::ACTIONS.iter().copied().filter(|_| dice.below(14) > 0).collect();
        let mut answer = || [None, Some(1), Some(3)].get(dice.below(14)).copied().unwrap_or(Some(0));
        let added = D::ACTIONS.iter().map(|&action| (action, answer())).collect();
        Self { start, allowed, added, fares: D::TARGETS.iter().map(|&target| (target, answer())).collect() }
    }

    /// The state after a step, its last target and its whole cost.
    fn step(
        &self,
        state: D::State,
        last: Option<D::Target>,
        action: D::Action,
    ) -> Option<(D::State, Option<D::Target>, i64)> {
        let next = D::apply(state, action).filter(|_| self.allowed.contains(action))?;
        let fare = D::target(action).filter(|&to| last != Some(to)).map_or(Some(0), |to| self.fares[&to])?;
        Some((next, D::target(action).or(last), i64::from(D::cost(state, action)? + self.added[&action]? + fare)))
    }

    /// The least cost of every state from `start`, by whether the way there takes `marked`.
    /// Each use of that action costs `change` more.
    pub fn costs(&self, start: D::State, marked: D::Action, change: i64) -> Vec<(D::State, bool, i64)> {
        let mut costs = FxHashMap::from_iter([((start, None, false), 0)]);
        let mut queue = VecDeque::from([(start, None, false)]);
        while let Some(node @ (state, last, used)) = queue.pop_front() {
            for &action in D::ACTIONS {
                let Some((next, last, cost)) = self.step(state, last, action) else { continue };
                let cost = costs[&node] + if action == marked { (cost + change).max(0) } else { cost };
                let next = (next, last, used || action == marked);
                if costs.get(&next).is_none_or(|&known| cost < known) {
                    costs.insert(next, cost);
                    queue.push_back(next);
                }
            }
        }
        costs.into_iter().map(|((state, _, used), cost)| (state, used, cost)).collect()
    }

    pub fn cheapest(&self, goal: D::Goal, changed: D::Action, change: i64) -> Option<i64> {
        self.costs(self.start, changed, change).iter().filter(|end| D::satisfies(end.0, goal)).map(|end| end.2).min()
    }

    /// The cost of `steps`, which must reach `goal`.
    pub fn replay(&self, steps: &[D::Action], goal: D::Goal, changed: D::Action, change: i64) -> i64 {
        let (end, _, total) = steps.iter().fold((self.start, None, 0), |(state, last, total), &action| {
            let (next, last, cost) = self.step(state, last, action).expect("every step applies");
            (next, last, total + if action == changed { (cost + change).max(0) } else { cost })
        });
        assert!(D::satisfies(end, goal));
        total
    }
}
