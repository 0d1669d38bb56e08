//! The analyses against brute force, on many small random domains.

use super::cheapest::Cheapest;
use super::linear;
use super::projection::disprove;
use super::prover::{Prover, Verdict};
use super::rules::{Rule, World};
use super::search::StateSpace;
use crate::model::{Bounds, Clause, Expr, Model};
use crate::model_of;
use crate::work::Work;
use std::collections::{BTreeMap, BTreeSet};

const FACTS: &str = "facts { a: -3..=4 = 0, #[saturating] b: 0..=5, p: bool, q: bool, #[sensed] s: bool }";

/// Writes random pieces of a domain over [`FACTS`].
struct Writer(u64);

impl Writer {
    fn below(&mut self, count: usize) -> usize {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 33) as usize % count
    }

    fn pick(&mut self, options: &str) -> String {
        let options: Vec<_> = options.split(' ').collect();
        options[self.below(options.len())].to_owned()
    }

    fn number(&mut self, depth: usize) -> String {
        let Some(inner) = depth.checked_sub(1) else { return self.pick("a b a b 1 2 3 -2") };
        let (left, right) = (self.number(inner), self.number(inner / 2));
        match self.below(8) {
            0 => format!("{}({left}, {right})", self.pick("min max")),
            1 => format!("abs({left})"),
            2 => format!("(if {} {{ {left} }} else {{ {right} }})", self.condition(inner)),
            _ => format!("({left} {} {right})", self.pick("+ - + - * / %")),
        }
    }

    fn condition(&mut self, depth: usize) -> String {
        match (self.below(5), depth.checked_sub(1)) {
            (0 | 1, _) => self.pick("p q s !p !q !s"),
            (2, Some(inner)) => {
                format!(
                    "{}({} {} {})",
                    self.pick(" !"),
                    self.condition(inner),
                    self.pick("&& ||"),
                    self.condition(inner)
                )
            }
            _ => format!("{} {} {}", self.number(depth), self.pick("== != < <= > >="), self.number(0)),
        }
    }

    fn action(&mut self, number: usize) -> String {
        let mut effects = Vec::new();
        for fact in ["a", "b", "p", "q"] {
            match (self.below(9), fact) {
                (0 | 1, "a" | "b") => {
                    effects.push(format!("{fact} {} {}", self.pick("+= -= += ="), self.pick("1 2 3")))
                }
                (2, "a" | "b") => effects.push(format!("{fact} = {}", self.number(1))),
                (0 | 1, _) => effects.push(format!("{fact} = {}", self.pick("true true false"))),
                (2, _) => effects.push(format!("{fact} = {}", self.condition(0))),
                _ => {}
            }
        }
        let (cost, requires) = (self.pick("0 1 1 2 3 b 5-b"), self.condition(1));
        format!("action act{number} {{ cost: {cost}, requires: {requires}, effects: {{ {} }} }}", effects.join("; "))
    }

    fn domain(&mut self) -> String {
        let actions: String = (0..6).map(|number| self.action(number)).collect();
        let never =
            if self.below(3) == 0 { format!("{} && {}", self.condition(0), self.condition(0)) } else { String::new() };
        let wants = format!("{} && {}", self.condition(0), self.condition(1));
        format!(
            "domain d {{ {FACTS} {actions} never {{ {never} }} goal g {{ wants: {wants} }} check c {{ goal: g }} }}"
        )
    }
}

fn every_state(model: &Model) -> Vec<Vec<i64>> {
    model.ranges().into_iter().fold(vec![Vec::new()], |states, range| {
        states
            .iter()
            .flat_map(|state| (range.low..=range.high).map(move |value| [&state[..], &[value]].concat()))
            .collect()
    })
}

fn hold(clauses: &[Clause], state: &[i64]) -> bool {
    clauses.iter().all(|clause| clause.expr.evaluate(state) != 0)
}

fn wants(model: &Model) -> Vec<&Expr> {
    model.goals.members[0].wants.iter().map(|want| &want.expr).collect()
}

fn apply(model: &Model, action: usize, state: &[i64]) -> Option<(u64, Vec<i64>)> {
    let (action, mut next) = (&model.actions.members[action], state.to_vec());
    for effect in &action.effects {
        let (value, range) = (effect.value.expr.evaluate(state), model.range(effect.fact));
        next[effect.fact] = value.clamp(range.low, range.high);
        if next[effect.fact] != value && !model.facts.members[effect.fact].saturating {
            return None;
        }
    }
    let allowed = hold(&action.requires, state) && model.never.iter().all(|clause| clause.expr.evaluate(&next) == 0);
    allowed.then(|| (action.cost.expr.evaluate(state) as u64, next))
}

/// Dijkstra's algorithm on whole states. With `senses`, the last fact can flip at any time.
fn least_cost(model: &Model, senses: bool, shunned: Option<usize>) -> Option<u64> {
    let (mut open, mut closed) = (BTreeSet::from([(0, vec![0; 5])]), BTreeMap::new());
    while let Some((cost, state)) = open.pop_first() {
        if hold(&model.goals.members[0].wants, &state) {
            return Some(cost);
        }
        if closed.insert(state.clone(), cost).is_none() {
            let actions = (0..model.actions.members.len()).filter(|action| Some(*action) != shunned);
            open.extend(
                actions.filter_map(|action| apply(model, action, &state)).map(|(more, next)| (cost + more, next)),
            );
            open.extend(senses.then(|| (cost, [&state[..4], &[1 - state[4]]].concat())));
        }
    }
    None
}

/// The cost of a plan that reaches the goal.
fn replay(model: &Model, plan: &[usize]) -> Option<u64> {
    let step = |(cost, state): (u64, Vec<i64>), action: &usize| {
        apply(model, *action, &state).map(|(more, next)| (cost + more, next))
    };
    let (cost, state) = plan.iter().try_fold((0, vec![0; 5]), step)?;
    hold(&model.goals.members[0].wants, &state).then_some(cost)
}

#[test]
fn the_prover_agrees_with_trying_every_state() {
    let (mut writer, mut linear_proofs) = (Writer(1), 0);
    for _ in 0..600 {
        let conditions = [2, 2, 1, 1].map(|depth| writer.condition(depth)).join(" && ");
        let model = model_of(&format!("domain d {{ {FACTS} goal g {{ wants: {conditions} }} }}"));
        let clauses = &model.goals.members[0].wants;
        let possible = every_state(&model).iter().any(|state| hold(clauses, state));
        match Prover::new(&model, u64::MAX).solve(wants(&model)) {
            Verdict::Possible(witness) => assert!(hold(clauses, &witness.state(&model)), "{conditions}"),
            Verdict::Impossible => assert!(!possible, "{conditions}"),
            Verdict::Undecided => panic!("undecided: {conditions}"),
        }
        if linear::refutes(&wants(&model), &model.ranges(), &mut Work::new(50_000)) {
            assert!(!possible, "{conditions}");
            linear_proofs += 1;
        }
    }
    assert!(linear_proofs > 100, "{linear_proofs}");
}

#[test]
fn only_unreachable_goals_are_disproved() {
    let (mut writer, mut unreachable, mut disproved) = (Writer(2), 0, 0);
    for _ in 0..600 {
        let text = writer.domain();
        let (model, work) = (model_of(&text), &mut Work::new(u64::MAX));
        let (rules, start) = (Rule::of_actions(&model), [vec![Bounds::only(0); 4], vec![Bounds::new(0, 1)]].concat());
        let world = World::new(&model, rules.iter().collect(), start, work).unwrap();
        let reachable = least_cost(&model, true, None).is_some();
        let proof = disprove(&world, &wants(&model), work).unwrap();
        assert!(!(reachable && proof.is_some()), "{text}");
        unreachable += usize::from(!reachable);
        disproved += usize::from(proof.is_some());
    }
    // The rest need a sensed fact to have both values at once.
    assert!(unreachable > 100 && disproved * 10 > unreachable * 8, "{disproved} of {unreachable}");
}

#[test]
fn checks_find_the_cheapest_plans() {
    let (mut writer, mut steps_checked) = (Writer(3), 0);
    for _ in 0..1_500 {
        let text = writer.domain();
        let (model, work) = (model_of(&text), &mut Work::new(u64::MAX));
        let rules = Rule::of_actions(&model);
        let space = StateSpace::new(&model, &model.review.checks[0], &rules.iter().collect::<Vec<_>>());
        let (found, least) = (Cheapest::find(space, work).unwrap(), least_cost(&model, false, None));
        assert_eq!(found.as_ref().map(|cheapest| cheapest.cost), least, "{text}");
        let Some(mut cheapest) = found else { continue };
        let shortest = cheapest.without(&[]).unwrap();
        for action in 0..rules.len() {
            let without = cheapest.without(&[action]).map(|plan| replay(&model, &plan).unwrap());
            assert_eq!(without, least_cost(&model, false, Some(action)).filter(|cost| Some(*cost) == least), "{text}");
            let Some(plan) = cheapest.with(&[action], work).unwrap() else {
                assert!(!shortest.contains(&action), "{text}");
                continue;
            };
            assert!(plan.contains(&action) && replay(&model, &plan) == least, "{text}");
            for dropped in 0..plan.len() {
                let rest = replay(&model, &[&plan[..dropped], &plan[dropped + 1..]].concat());
                assert!(rest.is_none() || rest > least, "{text}");
                steps_checked += 1;
            }
        }
    }
    assert!(steps_checked > 300, "{steps_checked}");
}
