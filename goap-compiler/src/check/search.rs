//! The states and steps of one `check`: the actions that can help its goal, on the facts that matter to it.

use super::journeys::{Arrival, Journeys};
use super::prover::simple_test;
use super::relevance::Needs;
use super::rules::Rule;
use super::states::States;
use crate::model::slope::Slope;
use crate::model::{Bounds, Check, Expr, FactId, Model, Owner};
use crate::work::{Spent, Work};

/// What making and looking up a successor counts as.
const SUCCESSOR_STEPS: usize = 24;

/// A condition, split so that its common parts are quick to test.
struct Test<'a> {
    /// A fact, and the least and the greatest value that pass.
    simple: Vec<(FactId, i64, i64)>,
    rest: Vec<&'a Expr>,
}

impl<'a> Test<'a> {
    fn new(conditions: impl Iterator<Item = &'a Expr>) -> Self {
        let mut test = Self { simple: Vec::new(), rest: Vec::new() };
        for condition in conditions {
            match simple_test(condition) {
                Some(simple) => test.simple.push(simple),
                None => test.rest.push(condition),
            }
        }
        test
    }

    fn passes(&self, values: &[i64]) -> bool {
        let mut simple = self.simple.as_slice();
        while let [(fact, low, high), rest @ ..] = simple {
            if values[*fact] < *low || values[*fact] > *high {
                return false;
            }
            simple = rest;
        }
        self.rest.iter().all(|condition| condition.evaluate(values) != 0)
    }
}

struct Candidate<'a> {
    action: usize,
    test: Test<'a>,
    /// The fact, its field, its range and its new value.
    effects: Vec<(FactId, usize, Bounds, &'a Expr)>,
    /// Whether it is one of the actions of which a plan must have one.
    awaited: bool,
    /// The steps that taking it counts as.
    weight: usize,
}

/// One move, taken.
#[derive(Clone, Copy)]
pub struct Transition {
    /// Which of the space's moves it is.
    pub choice: usize,
    pub to: usize,
    pub cost: u64,
}

/// States are numbered from 0, which is the start.
pub struct StateSpace<'a> {
    model: &'a Model,
    check: &'a Check,
    journeys: Journeys<'a>,
    moves: Vec<Candidate<'a>>,
    goal: Test<'a>,
    /// The facts that matter. After their fields come the last target, and whether an awaited move was taken.
    facts: Vec<FactId>,
    states: States,
    /// The state in hand, unpacked.
    values: Vec<i64>,
    current: usize,
    awaits: bool,
    scratch: Vec<u64>,
    /// The steps that loading a state and testing every move count as.
    pub visit_weight: usize,
}

impl Check {
    pub(super) fn start(&self, model: &Model) -> Vec<i64> {
        let mut values: Vec<_> = model.facts.members.iter().map(|fact| fact.default).collect();
        self.given.iter().for_each(|&(fact, value)| values[fact] = value);
        values
    }

    pub(super) fn permits(&self, model: &Model, action: usize) -> bool {
        self.capability.is_none_or(|set| model.capabilities[set].actions.binary_search(&action).is_ok())
    }
}

impl<'a> StateSpace<'a> {
    pub fn new(model: &'a Model, check: &'a Check, rules: &[&'a Rule]) -> Self {
        let wants = || model.goals.members[check.goal].wants.iter().map(|want| &want.expr);
        let mut needs = Needs::new(model);
        wants().for_each(|want| needs.add(want, Slope::Up));
        let journeys = Journeys::new(model, check);
        let is_a_detour = |rule: &Rule| {
            journeys.are_of_use()
                && matches!(rule.owner, Owner::Action(at) if model.actions.members[at].target.is_some())
        };
        rules.iter().filter(|rule| is_a_detour(rule)).for_each(|rule| needs.add_rule(rule));
        let mut helpful = needs.close(rules);
        for (helpful, rule) in helpful.iter_mut().zip(rules) {
            *helpful |= is_a_detour(rule);
        }
        let facts: Vec<_> = (0..model.facts.members.len()).filter(|&fact| needs.matters(fact)).collect();
        let shared = SUCCESSOR_STEPS + facts.len() / 16 + journeys.weight();
        let shared = shared + model.never.iter().map(|clause| 2 * clause.expr.terms()).sum::<usize>();
        let moves = rules.iter().zip(helpful).filter(|(_, helpful)| *helpful).filter_map(|(rule, _)| {
            let Owner::Action(action) = rule.owner else { return None };
            let effects = rule
                .effects
                .iter()
                .filter_map(|(fact, value)| Some((*fact, facts.binary_search(fact).ok()?, model.range(*fact), value)));
            let test = Test::new(rule.conditions.iter().map(|condition| &condition.expr));
            let weight = shared + rule.weight + model.actions.members[action].cost.expr.terms();
            Some(Candidate { action, test, effects: effects.collect(), awaited: false, weight })
        });
        let moves: Vec<_> = moves.collect();
        let tests = moves.iter().flat_map(|each| &each.test.rest).map(|condition| condition.terms()).sum::<usize>();
        let visit_weight =
            SUCCESSOR_STEPS + facts.len() + moves.len() + tests + wants().map(Expr::terms).sum::<usize>();

        let targets = Bounds::new(-1, model.targets.members.len() as i64);
        let mut states = States::new(facts.iter().map(|&fact| model.range(fact)).chain([targets, Bounds::new(0, 1)]));
        let (values, mut scratch) = (check.start(model), vec![0; states.width]);
        facts.iter().zip(&states.fields).for_each(|(&fact, field)| field.write(&mut scratch, values[fact]));
        states.intern(&scratch);
        Self {
            model,
            check,
            journeys,
            moves,
            goal: Test::new(wants()),
            facts,
            states,
            values,
            current: 0,
            awaits: false,
            scratch,
            visit_weight,
        }
    }

    /// Keeps only the plans that have one of the actions, or only those that have none.
    pub fn obeying(mut self, actions: &[usize], uses: bool) -> Self {
        self.moves.iter_mut().for_each(|each| each.awaited = actions.binary_search(&each.action).is_ok());
        self.moves.retain(|each| uses || !each.awaited);
        self.awaits = uses;
        self
    }

    pub fn len(&self) -> usize {
        self.states.len()
    }

    pub fn action(&self, choice: usize) -> usize {
        self.moves[choice].action
    }

    /// Takes a state in hand.
    pub fn load(&mut self, state: usize) {
        let words = self.states.get(state);
        for (fact, field) in self.facts.iter().zip(&self.states.fields) {
            self.values[*fact] = field.read(words);
        }
        self.current = state;
    }

    pub fn at_goal(&self) -> bool {
        self.goal.passes(&self.values)
            && (!self.awaits || self.states.fields[self.facts.len() + 1].read(self.states.get(self.current)) == 1)
    }

    /// Every step from the state in hand.
    pub fn steps(&mut self, work: &mut Work) -> Result<Vec<Transition>, Spent> {
        let (mut steps, mut choice) = (Vec::new(), 0);
        // A journey may make the conditions hold.
        let may_change = self.model.travel.is_some();
        while let Some(skipped) =
            self.moves[choice..].iter().position(|each| may_change || each.test.passes(&self.values))
        {
            choice += skipped;
            work.spend(self.moves[choice].weight)?;
            steps.extend(self.step(choice));
            choice += 1;
        }
        Ok(steps)
    }

    pub fn step(&mut self, choice: usize) -> Option<Transition> {
        let (taken, fields) = (&self.moves[choice], self.states.fields.as_slice());
        let (action, words) = (&self.model.actions.members[taken.action], self.scratch.as_mut_slice());
        words.copy_from_slice(self.states.get(self.current));
        let mut arrival = Arrival { state: None, cost: 0 };
        if let Some(target) = action.target_in(&self.values).filter(|_| !self.check.travel.is_empty()) {
            let last = fields[self.facts.len()];
            arrival = self.journeys.make(&self.values, usize::try_from(last.read(words)).ok(), target).ok()?;
            last.write(words, target as i64);
        }
        if let Some(state) = &arrival.state {
            self.facts.iter().zip(fields).for_each(|(&fact, field)| field.write(words, state[fact]));
        }
        let values = arrival.state.as_mut().unwrap_or(&mut self.values);
        if !taken.test.passes(values) {
            return None;
        }
        let cost = arrival.cost + action.cost.expr.evaluate(values).unsigned_abs();
        if taken.awaited {
            fields[self.facts.len() + 1].write(words, 1);
        }
        for (_, field, range, value) in &taken.effects {
            fields[*field].write(words, value.evaluate(values).clamp(range.low, range.high));
        }
        if !self.model.never.is_empty() {
            let show = |values: &mut [i64], words: &[u64]| {
                taken.effects.iter().for_each(|&(fact, field, ..)| values[fact] = fields[field].read(words));
            };
            show(values, words);
            let forbidden = self.model.never.iter().any(|clause| clause.expr.evaluate(values) != 0);
            show(values, self.states.get(self.current));
            if forbidden {
                return None;
            }
        }
        Some(Transition { choice, to: self.states.intern(&self.scratch), cost })
    }
}
