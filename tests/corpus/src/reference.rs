//! The right answers, by plain Dijkstra over the interpreter.

use super::dijkstra::{self, Best};
use super::{Aim, Question, Relation, Route, Rule, Spec, State};

/// It gives up on a question past this many situations.
pub const MOST_SITUATIONS: usize = 1_500;

/// A state, and the last site visited.
type Situation = (State, Option<usize>);

/// A situation, and an action that is still to be taken.
type Owing = (Situation, Option<usize>);

pub struct Reference {
    pub spec: Spec,
    /// The rule and the arguments of each ground action.
    pub actions: Vec<(usize, Vec<i64>)>,
    pub goals: Vec<(usize, Vec<i64>)>,
}

fn ground(rules: &[Rule]) -> Vec<(usize, Vec<i64>)> {
    rules
        .iter()
        .enumerate()
        .flat_map(|(index, rule)| rule.arguments().into_iter().map(move |each| (index, each)))
        .collect()
}

impl Reference {
    pub fn new(spec: Spec) -> Self {
        Self { actions: ground(&spec.actions), goals: ground(&spec.goals), spec }
    }

    pub fn apply(&self, state: &[i64], action: usize) -> Option<(State, u64)> {
        let (rule, arguments) = &self.actions[action];
        self.spec.scope(state, arguments).run(&self.spec.actions[*rule])
    }

    pub fn satisfies(&self, state: &[i64], goal: usize) -> bool {
        let (rule, arguments) = &self.goals[goal];
        self.spec.scope(state, arguments).meets(&self.spec.goals[*rule])
    }

    fn reaches(&self, state: &[i64], aim: &Aim) -> bool {
        match aim {
            Aim::Goal(goal) => self.satisfies(state, *goal),
            Aim::CheapestOf(goals) => goals.iter().any(|&goal| self.satisfies(state, goal)),
            Aim::Conditions(conditions) => conditions.iter().all(|&(slot, relation, value)| match relation {
                Relation::Equals => state[slot] == value,
                Relation::Differs => state[slot] != value,
                Relation::AtLeast => state[slot] >= value,
                Relation::AtMost => state[slot] <= value,
            }),
        }
    }

    /// `taken` is as in a [`Route`].
    fn step(&self, question: &Question, (state, from): &Situation, taken: usize) -> Option<(Situation, u64)> {
        let (action, slot) = (taken % self.actions.len(), taken / self.actions.len());
        let (rule, arguments) = &self.actions[action];
        let target = self.spec.actions[*rule].target.as_ref().zip(question.world.as_ref());
        let target = target.map(|(target, world)| (self.spec.scope(state, arguments).value(target) as usize, world));
        if slot >= target.map_or(1, |(target, world)| world.offered(self.spec.targets, target)) {
            return None;
        }
        let (next, cost) = self.apply(state, action).filter(|_| !question.banned.contains(&action))?;
        let Some(world) = &question.world else { return Some(((next, None), cost)) };
        let to = target.map(|(target, world)| world.site(self.spec.targets, target, slot));
        let travel = to.map_or(Some(0), |to| world.journey(*from, to))?;
        Some(((next, to.or(*from)), cost + u64::from(travel) + u64::from(world.added_cost(action)?)))
    }

    /// The best plan, if there is any; `None` if the question is too large to tell.
    pub fn search(&self, question: &Question) -> Option<Option<Best>> {
        self.search_within(question, MOST_SITUATIONS)
    }

    /// The same, giving up past `most` situations.
    pub fn search_within(&self, question: &Question, most: usize) -> Option<Option<Best>> {
        self.search_through(question, None, most)
    }

    /// The same, among the plans that take the action `owed`.
    pub fn search_through(&self, question: &Question, owed: Option<usize>, most: usize) -> Option<Option<Best>> {
        let start = ((question.start.clone(), None), owed);
        let is_goal = |(situation, owed): &Owing| owed.is_none() && self.reaches(&situation.0, &question.aim);
        let successors = |(situation, owed): &Owing| {
            let take = |taken| {
                let (next, price) = self.step(question, situation, taken)?;
                Some(((next, owed.filter(|&owed| owed != taken % self.actions.len())), price))
            };
            (0..self.actions.len() * self.spec.candidates.unwrap_or(1)).filter_map(take).collect()
        };
        dijkstra::search(start, most, is_goal, successors).map(|verdict| verdict.best)
    }

    /// Checks that `route` can be run, costs what it says and ends at the goal it names.
    pub fn replay(&self, question: &Question, route: &Route) -> Result<(), String> {
        let (mut situation, mut cost) = ((question.start.clone(), None), 0);
        for (position, &action) in route.actions.iter().enumerate() {
            let step = self.step(question, &situation, action).ok_or(format!("step {position} cannot be taken"))?;
            (situation, cost) = (step.0, cost + step.1);
        }
        let is_named = match (&question.aim, route.goal) {
            (Aim::Goal(goal), Some(named)) => *goal == named,
            (Aim::CheapestOf(goals), Some(named)) => goals.contains(&named) && self.satisfies(&situation.0, named),
            (aim, named) => matches!((aim, named), (Aim::Conditions(_), None)),
        };
        let faults = [
            (!self.reaches(&situation.0, &question.aim), "it does not reach the goal"),
            (!is_named, "it names the wrong goal"),
            (cost != route.cost.into(), "its steps add up to another cost"),
            (!route.actions.is_empty() && self.reaches(&question.start, &question.aim), "there was nothing to do"),
        ];
        faults.into_iter().find(|fault| fault.0).map_or(Ok(()), |fault| Err(fault.1.to_owned()))
    }
}
