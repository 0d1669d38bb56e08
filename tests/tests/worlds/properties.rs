//! What must hold of every question to every economy.

use crate::harness::{SITUATIONS, Trial};
use crate::subject::{self, Answer, Say};
use fastrand::Rng;
use goap_core::__private::{DEAD_END, Workspace};
use goap_core::explain::Explainer;
use goap_core::{Domain, HeapPlanner, Plan, PlanError, Query, Ticket, Tuning};
use goap_corpus::{Aim, Question, World};
use std::task::Poll;

/// Enough for any proof that the reference can follow.
const AMPLE_EFFORT: u32 = 100 * SITUATIONS as u32;

pub trait Economy: subject::Subject {
    /// Returns whether a planner with few nodes found a plan.
    fn has_every_property(&self, trial: &Trial<'_>, rng: &mut Rng) -> bool;
}

struct Subject<'a, D: Domain> {
    trial: &'a Trial<'a>,
    query: Query<'a, D>,
    world: World,
    planner: HeapPlanner<D>,
}

impl<D: Domain> Economy for D {
    fn has_every_property(&self, trial: &Trial<'_>, rng: &mut Rng) -> bool {
        assert!(D::Workspace::EXISTS, "an economy is too small to test what it should");
        let conditions = subject::conditions(*self, &trial.question.aim);
        // Without a world the reference does not tell the last targets apart, and a search with hooks does.
        let nodes = SITUATIONS * if trial.question.world.is_none() { D::TARGETS.len() + 1 } else { 1 };
        let mut subject = Subject {
            trial,
            query: subject::query(*self, &trial.question, &conditions),
            world: trial.question.world.clone().unwrap_or_default(),
            planner: HeapPlanner::with_nodes(nodes).unwrap(),
        };
        if rng.bool() {
            subject.planner.rebuild_tables([Tuning::of(subject::packed(*self, &trial.question.start))]).unwrap();
        }
        subject.plans_are_cheapest();
        let few_nodes_did = subject.a_small_planner_is_right_or_out_of_nodes(rng);
        subject.tables_are_admissible_and_consistent();
        subject.more_effort_is_never_dearer_and_bounds_hold();
        subject.a_budget_changes_only_when_the_answer_comes(rng);
        subject.explanations_are_cheapest(rng);
        few_nodes_did
    }
}

impl<D: Domain> Subject<'_, D> {
    fn solve(&mut self, query: Query<'_, D>) -> Result<Plan<D>, PlanError> {
        self.planner.solve_with(&query, &mut Say(&self.world))
    }

    fn plans_are_cheapest(&mut self) {
        self.trial.is_answered_by(&subject::route(self.solve(self.query)));
        if self.trial.question.world.is_none() {
            self.trial.is_answered_by(&subject::route(self.planner.solve(&self.query)));
        }
    }

    /// Returns whether it found a plan.
    fn a_small_planner_is_right_or_out_of_nodes(&self, rng: &mut Rng) -> bool {
        let mut planner = HeapPlanner::with_nodes(rng.usize(8..64)).unwrap();
        let answer = subject::route(planner.solve_with(&self.query, &mut Say(&self.world)));
        if answer != Err(PlanError::OutOfNodes) {
            self.trial.is_answered_by(&answer);
        }
        answer.is_ok()
    }

    fn tables_are_admissible_and_consistent(&self) {
        let Aim::Goal(goal) = self.trial.question.aim else { return };
        let estimate = |state| D::ONLY.estimate(goal, D::__pack(state));
        let start = subject::packed(D::ONLY, &self.trial.question.start);
        let here = estimate(start);
        self.trial.check(self.trial.cheapest.is_none_or(|cost| here <= cost), format_args!("the tables say {here}"));
        for &action in D::ACTIONS {
            let Some((next, cost)) = D::apply(start, action).zip(D::cost(start, action)) else { continue };
            let there = estimate(next);
            let is_consistent = there == DEAD_END || here <= there.saturating_add(cost);
            self.trial.check(is_consistent, format_args!("the tables say {here}, and {there} after {action}"));
        }
    }

    /// With no effort, the bound is the estimate at the start.
    fn more_effort_is_never_dearer_and_bounds_hold(&mut self) {
        let (trial, mut dearest) = (self.trial, u32::MAX);
        for effort in [0, 12, 150, AMPLE_EFFORT] {
            let answer = self.solve(self.query.effort(effort));
            let Ok(plan) = answer else {
                trial.check(dearest == u32::MAX, format_args!("an effort of {effort} lost the plan"));
                trial.is_answered_by(&subject::route(answer));
                continue;
            };
            let (bound, cost) = (plan.lower_bound(), plan.cost());
            let is_right =
                trial.cheapest.is_some_and(|cheapest| bound <= cheapest && cheapest <= cost) && cost <= dearest;
            let is_proved = effort < AMPLE_EFFORT || trial.expected.is_err() || bound == cost;
            trial.check(
                is_right && is_proved,
                format_args!("an effort of {effort} gave {bound}..={cost} after {dearest}"),
            );
            subject::route(Ok(plan)).iter().for_each(|route| trial.replays(route));
            dearest = cost;
        }
    }

    fn a_budget_changes_only_when_the_answer_comes(&mut self, rng: &mut Rng) {
        let query = if rng.bool() { self.query } else { self.query.effort(rng.u32(..100)) };
        let at_once: Answer = subject::route(self.solve(query));
        let (budget, mut ticket) = (rng.u32(1..15), Ticket::new());
        let in_frames = (0..=self.planner.expansions() + 1).find_map(|_| {
            self.planner.refill(budget);
            match self.planner.advance(&query, &mut Say(&self.world), &mut ticket) {
                Poll::Ready(answer) => Some(subject::route(answer)),
                Poll::Pending => None,
            }
        });
        self.trial.check(in_frames.as_ref() == Some(&at_once), format_args!("{in_frames:?} is not {at_once:?}"));
    }

    fn explanations_are_cheapest(&mut self, rng: &mut Rng) {
        let (trial, action) = (self.trial, rng.usize(..D::ACTIONS.len()));
        let Ok(cheapest) = trial.expected else { return };
        // An action that a hook makes dearer, with a cut of as much, is as it was.
        let mut dearer = self.world.clone();
        dearer.added.insert(0, (action, self.world.added_cost(action).map(|added| added + 7)));
        let (cut, mut hooks) = ([(D::ACTIONS[action], -7)], Say(&dearer));
        let supposed =
            Explainer::new(&mut self.planner, self.query).with_hooks(&mut hooks).with_cost_changes(&cut).plan();
        trial.is_answered_by(&subject::route(supposed));

        let question = Question { world: Some(self.world.clone()), ..trial.question.clone() };
        let Some(best) = trial.reference.search_through(&question, Some(action), SITUATIONS / 2) else { return };
        let mut hooks = Say(&self.world);
        let alternative =
            Explainer::new(&mut self.planner, self.query).with_hooks(&mut hooks).why_not(D::ACTIONS[action]);
        let extra = best.filter(|&(_, steps)| steps <= D::MAX_STEPS).map(|(cost, _)| cost as u32 - cheapest);
        let is_right = alternative.as_ref().is_ok_and(|alternative| alternative.extra_cost() == extra);
        trial.check(is_right, format_args!("by way of action {action} it costs {extra:?} more, not {alternative:?}"));
    }
}
