//! A guess at what an agent lacks. It acts a plan out, and borrows whatever no action will give it.
//!
//! The guess need not hold: the planner has the last word.

use super::definition::ActionDefinition;
use super::expression::{Expression, Term, bits_of, read_by};
use crate::__private::source::Operator;
use crate::__private::{Bits, Field, Sort};
use crate::{ActionSet, Domain, Named};

/// Bounds the time, in actions looked at. Once half is spent, the first way to a thing is taken and no other is tried.
const FUEL: u32 = 4_000_000;
/// What acting out a step costs of that.
const FUEL_PER_STEP: u32 = 40;

/// The stages of a fact are followed while more is left than this, since those of a map could use it all.
const FUEL_FOR_STAGES: u32 = FUEL / 4 * 3;

/// The ways to one thing that are compared.
const MOST_WAYS: usize = 6;

/// Meeting one requirement can use up another, so they are gone through up to this often.
const MOST_PASSES: usize = 4;

/// One more kind of thing on the list weighs as much as so many units of a kind that is on it.
const DEBT_PER_KIND: u64 = 1_000;

/// How far a rehearsal has come.
#[derive(Clone, Copy)]
pub(super) struct Take<D: Domain> {
    now: D::Bits,
    /// The start, with all that has been borrowed.
    pub supplied: D::Bits,
    debt: u64,
}

/// What a condition is wanted for.
#[derive(Clone, Copy)]
struct Purpose<D: Domain> {
    /// The facts that wait on it. To go after one of those would be to go round in a circle.
    waiting: D::Bits,
    /// The facts that other conditions need, which are left alone where there is a choice.
    spared: D::Bits,
    /// Whether it would sooner borrow than touch those, or the facts that wait.
    is_strict: bool,
    /// How many more actions may stand between it and what is borrowed.
    depth: u8,
}

impl<D: Domain> Purpose<D> {
    fn awaits(&self, condition: Expression<D>) -> bool {
        condition.reads().without(self.waiting).is_zero()
    }
}

pub(super) struct Rehearsal<D: Domain> {
    domain: D,
    start: D::Bits,
    usable: ActionSet<D>,
    /// The actions that have been tried on the way to the latest condition that is no [stage](is_a_stage).
    tried: ActionSet<D>,
    fuel: u32,
}

impl<D: Domain> Rehearsal<D> {
    /// It borrows no further than `depth` actions from the `wants`.
    pub fn run(
        domain: D,
        start: D::Bits,
        usable: ActionSet<D>,
        wants: impl Iterator<Item = Expression<D>> + Clone,
        depth: u8,
    ) -> Option<Take<D>> {
        let take = Take { now: start, supplied: start, debt: 0 };
        Self { domain, start, usable, tried: ActionSet::empty(), fuel: FUEL }.meet_all(
            take,
            wants,
            Purpose { waiting: Bits::ZERO, spared: Bits::ZERO, is_strict: false, depth },
        )
    }

    fn meet_all(
        &mut self,
        first: Take<D>,
        conditions: impl Iterator<Item = Expression<D>> + Clone,
        mut purpose: Purpose<D>,
    ) -> Option<Take<D>> {
        let mut take = first;
        for pass in 0..2 * MOST_PASSES {
            // The conditions keep undoing each other, so it starts again.
            if pass == MOST_PASSES {
                (take, purpose.is_strict) = (first, true);
            }
            for condition in conditions.clone() {
                take = self.meet(take, condition, purpose)?;
            }
            if conditions.clone().all(|condition| condition.test(&take.now)) {
                return Some(take);
            }
            purpose.spared = purpose.spared.or(read_by(conditions.clone()));
        }
        None
    }

    fn meet(&mut self, take: Take<D>, condition: Expression<D>, purpose: Purpose<D>) -> Option<Take<D>> {
        match condition.term() {
            _ if condition.test(&take.now) => Some(take),
            Term::All(parts) => self.meet_all(take, parts, purpose),
            Term::Any(parts) => parts.filter_map(|part| self.meet(take, part, purpose)).min_by_key(|take| take.debt),
            _ if !purpose.awaits(condition) => {
                let tried = core::mem::replace(&mut self.tried, ActionSet::empty());
                let met = self.work_toward(take, condition, purpose);
                self.tried = tried;
                met
            }
            _ if is_a_stage(condition) && self.fuel > FUEL_FOR_STAGES => self.work_toward(take, condition, purpose),
            _ => None,
        }
    }

    fn work_toward(&mut self, mut take: Take<D>, condition: Expression<D>, purpose: Purpose<D>) -> Option<Take<D>> {
        let Some(depth) = purpose.depth.checked_sub(1) else { return self.borrow(take, condition, purpose) };
        let deeper = Purpose { waiting: purpose.waiting.or(condition.reads()), depth, ..purpose };
        let mut habit = None;
        while !condition.test(&take.now) {
            // The last way is kept for as long as it puts no new kind of thing on the list.
            let again = habit.and_then(|action| Some((action, self.step(take, action, condition, deeper)?)));
            let again = again.filter(|(_, next)| next.debt.saturating_sub(take.debt) < DEBT_PER_KIND);
            let Some((action, next)) = again.or_else(|| self.best_step(take, condition, deeper)) else {
                return self.borrow(take, condition, purpose);
            };
            (habit, take) = (Some(action), next);
        }
        Some(take)
    }

    /// The step toward `condition` that borrows least.
    fn best_step(
        &mut self,
        take: Take<D>,
        condition: Expression<D>,
        purpose: Purpose<D>,
    ) -> Option<(D::Action, Take<D>)> {
        let (mut best, mut ways, reads) = (None::<(D::Action, Take<D>)>, 0, condition.reads());
        let spared = purpose.spared.or(purpose.waiting).without(reads);
        let rank = |next: &Take<D>| (!next.now.xor(take.now).and(spared).is_zero(), next.debt);
        for action in self.usable.iter() {
            self.fuel = self.fuel.checked_sub(1)?;
            if !condition.is_helped_through(reads, action) {
                continue;
            }
            if is_a_stage(condition) {
                if self.tried.contains(action) {
                    continue;
                }
                self.tried = self.tried.with(action);
            }
            let Some(next) = self.step(take, action, condition, purpose) else { continue };
            if purpose.is_strict && rank(&next).0 {
                continue;
            }
            best = best.filter(|(_, best)| rank(best) <= rank(&next)).or(Some((action, next)));
            ways += 1;
            if rank(&next) == rank(&take) || ways == MOST_WAYS || self.fuel < FUEL / 2 {
                break;
            }
        }
        best
    }

    /// Takes `action`, with all that it needs first. `None` unless that comes nearer to `condition`.
    fn step(
        &mut self,
        take: Take<D>,
        action: D::Action,
        condition: Expression<D>,
        purpose: Purpose<D>,
    ) -> Option<Take<D>> {
        self.fuel = self.fuel.checked_sub(FUEL_PER_STEP)?;
        let ready = self.meet_all(take, ActionDefinition::<D>::of(action).requires(), purpose)?;
        let (now, _) = self.domain.outcome(action.__index(), ready.now)?;
        if distance(condition, &now) < distance(condition, &take.now) {
            return Some(Take { now, ..ready });
        }
        // Getting ready may have undone as much, as where a sword is melted down to make a sword.
        let is_undone = !purpose.is_strict && distance(condition, &ready.now) > distance(condition, &take.now);
        is_undone.then(|| self.step(take, action, condition, Purpose { is_strict: true, ..purpose }))?
    }

    /// Changes one fact, here and at the start, by the least that makes `condition` hold.
    fn borrow(&self, take: Take<D>, condition: Expression<D>, purpose: Purpose<D>) -> Option<Take<D>> {
        let free = condition.facts().map(Named::__index);
        let free = free.filter(|&fact| bits_of(self.domain, fact).and(purpose.waiting).is_zero());
        let loans = free.filter_map(|fact| self.loan(take, condition, fact));
        // To lack gold is a better answer than that the price is too high.
        loans.min_by_key(|&(is_a_loss, loan)| (is_a_loss, loan.debt)).map(|(_, loan)| loan)
    }

    fn loan(&self, mut take: Take<D>, condition: Expression<D>, fact: usize) -> Option<(bool, Take<D>)> {
        let (field, sort) = self.domain.field(fact).zip(self.domain.sort(fact))?;
        let (had, supplied) = (field.get(&take.now), field.get(&take.supplied));
        let value = nearest_value(condition, take.now, field, ends(sort))?;
        let (at_start, units) = match sort {
            Sort::Int { low, high } => {
                let at_start = i32::try_from(i64::from(supplied) + i64::from(value) - i64::from(had)).ok();
                (at_start.filter(|it| (low..=high).contains(it))?, value.abs_diff(had))
            }
            // A value from the start is of no use once a step has written over it.
            _ => ((had == supplied).then_some(value)?, 1),
        };
        let kind = if supplied == field.get(&self.start) { DEBT_PER_KIND } else { 0 };
        field.set(&mut take.now, value);
        field.set(&mut take.supplied, at_start);
        take.debt = take.debt.saturating_add(kind + u64::from(units).min(DEBT_PER_KIND - 1));
        Some((value < had, take))
    }
}

/// Whether it asks for one value of a fact. Going after that may lead to another, as ore is roasted before it is smelted.
fn is_a_stage<D: Domain>(condition: Expression<D>) -> bool {
    matches!(condition.term(), Term::Binary(Operator::Eq, ..))
}

/// The least and the greatest number that a fact can hold.
pub(super) fn ends(sort: Sort) -> [i32; 2] {
    match sort {
        Sort::Bool => [0, 1],
        Sort::Int { low, high } => [low, high],
        Sort::Enum { variants, .. } => [0, (variants as i32).saturating_sub(1)],
    }
}

/// A value of `field` near its present one, with which `condition` holds.
fn nearest_value<D: Domain>(
    condition: Expression<D>,
    state: D::Bits,
    field: Field,
    [low, high]: [i32; 2],
) -> Option<i32> {
    const NEARBY: i64 = 256;
    let (had, range) = (i64::from(field.get(&state)), i64::from(low)..=i64::from(high));
    let holds = |&value: &i64| {
        let mut state = state;
        range.contains(&value) && {
            field.set(&mut state, value as i32);
            condition.test(&state)
        }
    };
    let gap = i64::from(distance(condition, &state).saturating_sub(1).min(u32::MAX.into()) as u32);
    let mut guesses = (1..=NEARBY).chain([gap]).flat_map(|by| [had + by, had - by]).chain([high.into(), low.into()]);
    let (mut fails, mut works) = (had, guesses.find(holds)?);
    while fails.abs_diff(works) > 1 {
        let middle = fails.midpoint(works);
        *(if holds(&middle) { &mut works } else { &mut fails }) = middle;
    }
    Some(works as i32)
}

/// Zero where `condition` holds, and otherwise more the further apart the sides of a comparison are.
fn distance<D: Domain>(condition: Expression<D>, state: &D::Bits) -> u64 {
    match condition.term() {
        _ if condition.test(state) => 0,
        Term::Binary(operator, left, right) if operator != Operator::Ne => {
            left.evaluate(state).abs_diff(right.evaluate(state)).saturating_add(1)
        }
        _ => 1,
    }
}
