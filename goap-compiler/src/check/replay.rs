//! Follows the `plan` of a check step by step, on the whole state.

use super::cheapest::Plan;
use super::journeys::{Hindrance, Journeys};
use super::rules::{Condition, Rule};
use crate::model::{Check, Choice, Clause, Model};
use crate::syntax::{Input, Site};
use crate::work::{Spent, Work};
use std::collections::BTreeMap;

/// The value of each fact, and the last target.
type Situation = (Vec<i64>, Option<usize>);

/// The plan and its cost, or where and why it breaks down.
type Outcome = Result<(Plan, u64), (Site, String)>;

pub struct Replay<'a> {
    pub model: &'a Model,
    pub input: &'a Input,
    pub check: &'a Check,
    /// One for each ground action.
    pub actions: &'a [Rule],
}

impl Replay<'_> {
    /// A step may stand for several actions, so this finds the cheapest way to read the steps.
    pub fn best(&self, steps: &[Choice], site: Site, work: &mut Work) -> Result<Outcome, Spent> {
        let mut reached = BTreeMap::from([((self.check.start(self.model), None), (0, Plan::new()))]);
        for (number, step) in (1..).zip(steps) {
            let (mut next, mut refusal) = (BTreeMap::new(), None);
            for ((situation, (cost, plan)), &action) in
                reached.iter().flat_map(|each| step.members.iter().map(move |action| (each, action)))
            {
                work.spend(200 + 4 * self.actions[action].weight + situation.0.len() + plan.len())?;
                match self.take(action, situation) {
                    Ok((after, more)) => {
                        let way = (cost + more, [&plan[..], &[action]].concat());
                        let best = next.entry(after).or_insert_with(|| way.clone());
                        *best = way.min(std::mem::take(best));
                    }
                    Err(why) => drop(refusal.get_or_insert((action, why))),
                }
            }
            if let Some((action, why)) = refusal.filter(|_| next.is_empty()) {
                let label = self.model.action_label(action);
                return Ok(Err((step.site, format!("step {number}, `{label}`, cannot run: {why}"))));
            }
            reached = next;
        }
        let wants = &self.model.goals.members[self.check.goal].wants;
        let unmet = |state: &[i64]| wants.iter().find(|want| want.expr.evaluate(state) == 0);
        let best = reached.iter().filter(|((state, _), _)| unmet(state).is_none()).map(|(_, way)| way).min();
        Ok(best.map(|(cost, plan)| (plan.clone(), *cost)).ok_or_else(|| {
            let want = reached.keys().find_map(|(state, _)| unmet(state)).map(|want| self.input.quote(want.site));
            (site, format!("the plan ends without `{}`", want.unwrap_or_default()))
        }))
    }

    fn take(&self, action: usize, (state, last): &Situation) -> Result<(Situation, u64), String> {
        let (model, rule, ground) = (self.model, &self.actions[action], &self.model.actions.members[action]);
        if !self.check.permits(model, action) {
            return Err("it is not in the capability".to_owned());
        }
        let (target, journeys) = (ground.target_in(state), Journeys::new(model, self.check));
        let arrival =
            target.map(|to| journeys.make(state, *last, to)).transpose().map_err(|hindrance| match hindrance {
                Hindrance::Barred => "the way to its target is barred".to_owned(),
                Hindrance::Condition(unmet) => self.lack("the journey to its target", unmet),
                Hindrance::Never(clause) => self.forbidden("the journey to its target", clause),
            })?;
        let (fare, arrived) = arrival.map_or((0, None), |arrival| (arrival.cost, arrival.state));
        let state = arrived.as_ref().unwrap_or(state);
        if let Some(unmet) = rule.conditions.iter().find(|condition| condition.expr.evaluate(state) == 0) {
            let read = unmet.expr.facts();
            let travelled = model.travelled_facts().find(|fact| arrived.is_some() && read.contains(fact));
            let arrival = travelled.map(|fact| format!(", and arrives with `{}`", model.fact_test(fact, state[fact])));
            return Err(self.lack("it", unmet) + &arrival.unwrap_or_default());
        }
        let mut after = state.clone();
        for (fact, value) in &rule.effects {
            after[*fact] = value.evaluate(state).clamp(model.range(*fact).low, model.range(*fact).high);
        }
        if let Some(clause) = model.never.iter().find(|clause| clause.expr.evaluate(&after) != 0) {
            return Err(self.forbidden("it", clause));
        }
        Ok(((after, target.or(*last)), ground.cost.expr.evaluate(state).unsigned_abs() + fare))
    }

    fn lack(&self, subject: &str, unmet: &Condition) -> String {
        let (model, text) = (self.model, self.input.quote(unmet.site));
        match unmet.limit_of {
            Some(fact) => format!("`{text}` would take `{}` out of `{}`", model.fact_label(fact), model.range(fact)),
            None => format!("{subject} requires `{text}`"),
        }
    }

    fn forbidden(&self, subject: &str, clause: &Clause) -> String {
        format!("{subject} would lead to `{}`, which `never` forbids", self.input.quote(clause.site))
    }
}
