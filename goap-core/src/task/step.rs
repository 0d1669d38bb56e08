//! The steps of a task, which are exactly those of its domain.

use super::known::{admits, expression, formula, stored_in};
use super::model::{Goal, Resource, Term, Test};
use super::obstacles::helpers;
use super::{Context, Input, Operator, Task, fitted, position};
use goap_shared::structure::{Fact, Limit};

/// The work of a step, beside that of its inputs.
const WORK_PER_STEP: u32 = 5;

/// Works out the sums, which are the first of `resources`, from the facts in `state`.
pub(super) fn count_sums(resources: &[Resource], terms: &[Term], offsets: &[i64], state: &mut [u64]) {
    for (sum, &offset) in resources.iter().zip(offsets).take_while(|(resource, _)| resource.is_sum) {
        let terms = terms.get(sum.terms.range()).unwrap_or_default().iter();
        let level = terms
            .fold(offset, |level, term| level.wrapping_add(term.weight.wrapping_mul(term.stored.level(state).into())));
        sum.gauge.store(state, level as u32);
    }
}

#[inline]
pub fn copy_state(from: &[u64], to: &mut [u64]) {
    match (from, to) {
        // Most tasks have one word of facts, and a call would take longer than the copy.
        ([position, facts], [to_position, to_facts]) => (*to_position, *to_facts) = (*position, *facts),
        (from, to) => to.iter_mut().zip(from).for_each(|(to, from)| *to = *from),
    }
}

#[inline]
pub fn is_same_state(one: &[u64], other: &[u64]) -> bool {
    one.iter().zip(other).all(|(one, other)| one == other)
}

/// What a step that would usually come to `cost` counts as.
#[inline]
pub(super) fn charge(operator: &Operator, cost: u64, cx: &mut Context<'_>) -> u64 {
    cx.spend(WORK_PER_STEP);
    if operator.is_supposed { cx.world.supposed_cost(operator.action, cost).unwrap_or(cost) } else { cost }
}

impl Task<'_> {
    #[inline]
    pub fn count_sums(&self, state: &mut [u64]) {
        if self.summary.width > self.kept_words.count().wrapping_add(1) {
            count_sums(self.resources.all(), self.terms.all(), self.sum_offsets.all(), state);
        }
    }

    pub(super) fn stored_value(&self, fact: &Fact, state: &[u64]) -> u32 {
        let word = match self.word_places[fact.word] {
            0 => self.whole_start[fact.word],
            place => state.get(place as usize).copied().unwrap_or(0),
        };
        stored_in(word, fact)
    }

    fn value(&self, reference: u32, state: &[u64]) -> i64 {
        expression(self.structure(), reference).value(&|fact| {
            let fact = self.structure().facts.row(fact as u32);
            i64::from(fact.low) + i64::from(self.stored_value(&fact, state))
        })
    }

    fn admits(&self, limit: &Limit, state: &[u64]) -> bool {
        admits(limit, self.stored_value(&self.structure().facts.row(limit.fact), state))
    }

    pub fn holds(&self, test: &Test, state: &[u64]) -> bool {
        match test.is_limit {
            true => self.admits(&self.structure().limits.row(test.row), state),
            false => self.value(formula(self.structure(), test.row).reference, state) != 0,
        }
    }

    /// The resources of which more can make `test` hold, as far as the task has them.
    pub fn helpers<'s>(&'s self, test: &'s Test) -> impl Iterator<Item = u32> {
        helpers(self.structure(), core::slice::from_ref(test)).filter_map(|resource| self.number_of(resource))
    }

    #[inline]
    pub(super) fn meets(&self, goal: &Goal, state: &[u64]) -> bool {
        self.wants.span(goal.wants).iter().all(|want| self.level(want.resource, state) >= want.level)
            && self.tests.span(goal.tests).iter().all(|test| self.holds(test, state))
    }

    /// The first goal that a plan reaches by ending in `state`.
    #[inline]
    pub fn goal_met(&self, state: &[u64], cx: &Context<'_>) -> Option<u32> {
        let goal =
            self.goals.all().iter().find(|goal| self.meets(goal, state)).filter(|_| self.owed(state).is_none())?;
        let mut conditions = (0..usize::MAX).map_while(|position| cx.world.condition(position));
        (!self.summary.has_loose_conditions || conditions.all(|limit| self.admits(&limit, state)))
            .then_some(goal.number)
    }

    /// Whether `state` has all the levels that `operator` requires.
    #[inline]
    pub fn is_ready(&self, operator: &Operator, state: &[u64]) -> bool {
        self.inputs.span(operator.inputs()).iter().all(|input| input.gauge.level(state) >= input.needs)
    }

    /// Whether it could do what it usually does in `state`, as far as its own conditions go.
    pub fn is_usable(&self, operator: &Operator, state: &[u64]) -> bool {
        if self.travels(operator) {
            return self.may_be_usable_on_arrival(operator, state);
        }
        self.inputs.span(operator.inputs()).iter().all(|input| input.gauge.level(state) >= input.usual_need())
            && self.tests.span(operator.tests).iter().all(|test| self.holds(test, state))
    }

    /// Writes the facts after a [ready](Self::is_ready) operator into `next`, and returns its cost without travel.
    /// `None` if a test or `never` stops it.
    #[inline]
    pub fn apply(&self, operator: &Operator, state: &[u64], next: &mut [u64]) -> Option<u64> {
        if !self.tests.span(operator.tests).iter().all(|test| self.holds(test, state)) {
            return None;
        }
        copy_state(state, next);
        for change in self.changes.span(operator.changes) {
            next.get_mut(change.word as usize)
                .into_iter()
                .for_each(|word| *word = (*word & change.keep).wrapping_add(change.add));
        }
        for assignment in self.assignments.span(operator.assignments) {
            let fact = self.structure().facts.row(assignment.fact);
            self.stored(&fact)
                .store(next, self.value(assignment.expression, state).wrapping_sub(fact.low.into()) as u32);
        }
        if operator.recounts_sums {
            self.count_sums(next);
        }
        if operator.is_owed {
            position::pay(next);
        }
        let own = operator.cost_formula.map_or(operator.own_cost, |cost| fitted(self.value(cost, state)));
        self.meets(&self.summary.never, next).then_some(u64::from(own) + u64::from(operator.added_cost))
    }

    /// Puts `next` at the operator's candidate `slot`. It returns the whole cost of a step that has cost `so_far`,
    /// where a journey is only its distance.
    #[inline]
    pub fn arrive(
        &self,
        operator: &Operator,
        slot: u32,
        origin: u32,
        so_far: u64,
        next: &mut [u64],
        cx: &mut Context<'_>,
    ) -> Option<u64> {
        let mut cost = so_far;
        if !operator.sites.is_empty() {
            let to = operator.site(slot);
            cost = cost.wrapping_add(self.distance(origin, to, 0, cx)?.into());
            position::arrive(next, to);
        }
        Some(charge(operator, cost, cx))
    }

    /// Writes the state after one step into `next`, and returns the step's whole cost.
    #[inline]
    pub fn step(
        &self,
        operator: &Operator,
        slot: u32,
        state: &[u64],
        next: &mut [u64],
        cx: &mut Context<'_>,
    ) -> Option<u64> {
        if self.travels(operator) {
            return self.step_with_journey(operator, slot, state, next, cx);
        }
        let own = self.is_ready(operator, state).then(|| self.apply(operator, state, next))??;
        self.arrive(operator, slot, position::origin(state), own, next, cx)
    }

    /// Takes as many steps as apply and change something, up to `most`. Returns how many, and their cost.
    pub fn repeat(
        &self,
        operator: &Operator,
        slot: u32,
        most: u32,
        [state, scratch]: [&mut [u64]; 2],
        cx: &mut Context<'_>,
    ) -> (u32, u64) {
        let (mut runs, mut cost) = (0u32, 0u64);
        while runs < most
            && let Some(step_cost) = self.step(operator, slot, state, scratch, cx)
            && !is_same_state(state, scratch)
        {
            // From the second step on there is no journey, so a steady operator's steps are all alike.
            let is_alike =
                runs > 0 && operator.is_steady && !(self.travels(operator) && self.is_a_journey_to_stay(state, cx));
            let alike = if is_alike { self.runs_at_hand(operator, state).min(most - runs) } else { 1 };
            for (word, &after_one) in state.iter_mut().zip(&*scratch) {
                *word = word.wrapping_add(after_one.wrapping_sub(*word).wrapping_mul(alike.into()));
            }
            (runs, cost) = (runs.saturating_add(alike), cost.saturating_add(step_cost.saturating_mul(alike.into())));
        }
        (runs, cost)
    }

    /// How often in a row a steady operator that is ready can run.
    fn runs_at_hand(&self, operator: &Operator, state: &[u64]) -> u32 {
        let more = |input: &Input| input.gauge.level(state).saturating_sub(input.needs).checked_div(input.most_taken);
        let required = self.inputs.span(operator.inputs()).iter().filter(|input| input.needs > 0);
        required.filter_map(more).min().unwrap_or(0).saturating_add(1)
    }
}
