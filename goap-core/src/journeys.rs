//! Journeys on a domain's own states: where a step goes, which routes are open, and what going there does.
//!
//! All of it is read from the domain's source, for compiled and loaded domains alike. Tasks have their own form of it.

use crate::__private::source::Source;
use crate::__private::{Bits, Sort};
use crate::formula::{Formula, as_distance, as_fare};
use crate::site::Sites;
use crate::{Domain, Named, Plan};
use goap_shared::source::part::{
    ACTIONS, COST, DISTANCE, DRIFTS, EFFECTS, JOURNEYS, PICK, REQUIRES, ROUTE_FACTS, TOUCHED, TRAVEL,
};

/// Those of a domain in which the state has a say in them.
#[derive(Clone, Copy, Debug)]
pub struct Journeys<D>(D);

/// A number that journeys move one way.
#[derive(Clone, Copy)]
struct Drift {
    fact: usize,
    is_upward: bool,
    is_early: u32,
    /// Whether some action does nothing but set it.
    has_waits: bool,
}

impl<D: Domain> Journeys<D> {
    /// `None` in any other domain.
    #[inline(always)]
    pub fn of(domain: D) -> Option<Self> {
        if D::MAY_HAVE_JOURNEYS && domain.has_journeys() { Some(Self(domain)) } else { None }
    }

    fn with_part<R>(self, part: u32, read: impl FnOnce(Source<'_>, u32) -> R) -> R {
        self.0.with_source(|source| read(source, source.operand(source.operand(source.root(), JOURNEYS), part)))
    }

    /// Where the source has the `travel` block, if there is one.
    pub(crate) fn rule(self) -> Option<u32> {
        self.with_part(TRAVEL, |source, rule| (source.count(rule) > 0).then_some(rule))
    }

    /// Whether `fact` stands for `distance`.
    pub(crate) fn is_distance(self, fact: usize) -> bool {
        self.rule().is_some_and(|rule| self.0.with_source(|source| source.operand(rule, DISTANCE)) as usize == fact)
    }

    fn get(self, fact: usize, state: &D::Bits) -> i32 {
        self.0.field(fact).map_or(0, |field| field.get(state))
    }

    /// Gives `fact` the value in its range that is nearest to `value`.
    fn set(self, fact: usize, state: &mut D::Bits, value: i64) {
        let value = match self.0.sort(fact) {
            Some(Sort::Int { low, high }) => value.max(low.into()).min(high.into()),
            _ => value,
        };
        self.0.field(fact).into_iter().for_each(|field| field.set(state, value as i32));
    }

    fn mask(self, facts: impl Iterator<Item = u32>) -> D::Bits {
        facts
            .filter_map(|fact| self.0.field(fact as usize))
            .fold(Bits::ZERO, |all: D::Bits, field| all.or(field.bits()))
    }

    /// An expression of the source, for a journey of `distance` from `state`.
    pub(crate) fn value(self, reference: u32, state: &D::Bits, distance: u32) -> i64 {
        self.with_part(TRAVEL, |source, rule| {
            let own = (source.count(rule) > 0).then(|| source.operand(rule, DISTANCE) as usize);
            let read = |fact| if Some(fact) == own { as_distance(distance) } else { self.get(fact, state).into() };
            Formula { source, reference }.value(&read)
        })
    }

    /// How many facts open routes.
    pub fn route_count(self) -> u32 {
        self.with_part(ROUTE_FACTS, |source, facts| source.count(facts))
    }

    /// A bit for each of those that holds in `state`.
    pub fn open_routes(self, state: &D::Bits) -> u8 {
        self.with_part(ROUTE_FACTS, |source, facts| {
            let facts = source.operands(facts).zip(0..u8::BITS);
            facts.fold(0, |open, (fact, bit)| open | (self.get(fact as usize, state) as u8) << bit)
        })
    }

    /// The bit of `fact` among [`open_routes`](Self::open_routes); zero if it opens none.
    pub fn route_bit(self, fact: D::Fact) -> u8 {
        self.with_part(ROUTE_FACTS, |source, facts| {
            let found = source.operands(facts).zip(0..u8::BITS).find(|&(each, _)| each as usize == fact.__index());
            found.filter(|_| D::of(fact) == self.0).map_or(0, |(_, bit)| 1 << bit)
        })
    }

    fn pick(self, action: usize) -> Option<u32> {
        self.0.with_source(|source| {
            let record = source.operand(source.operand(source.root(), ACTIONS), action as u32);
            (action < self.0.actions().len() && source.count(record) > PICK).then(|| source.operand(record, PICK))
        })
    }

    /// Whether facts pick the action's target.
    pub fn is_picked(self, action: usize) -> bool {
        self.pick(action).is_some()
    }

    /// The number of the target to which `action` leads from `state`.
    pub fn target(self, action: usize, state: &D::Bits) -> Option<usize> {
        let first = usize::from(self.0.target_code(action)?).checked_sub(1)?;
        Some(self.pick(action).map_or(first, |pick| self.value(pick, state, 0) as usize))
    }

    /// The facts that journeys change.
    pub fn writes(self) -> D::Bits {
        let of =
            |rule| self.0.with_source(|source| self.mask(source.operands(source.operand(rule, EFFECTS)).step_by(2)));
        self.rule().map_or(Bits::ZERO, of)
    }

    /// Those, and the others that decide where a journey leads and whether it can be made, apart from `never`.
    pub fn reads(self) -> D::Bits {
        self.with_part(TOUCHED, |source, facts| self.mask(source.operands(facts)))
    }

    /// The facts that the action's conditions hold a clock or a tank against.
    pub(crate) fn hours(self, action: usize) -> D::Bits {
        let travelled = self.writes();
        self.0.with_source(|source| {
            let record = source.operand(source.operand(source.root(), ACTIONS), action as u32);
            source.operands(source.operand(record, REQUIRES)).fold(Bits::ZERO, |hours: D::Bits, condition| {
                let mut read = D::Bits::ZERO;
                source.each_fact(condition, &mut |fact| read = read.or(self.mask(core::iter::once(fact as u32))));
                if read.and(travelled).is_zero() { hours } else { hours.or(read) }
            })
        })
    }

    /// The state after a journey, and its cost; `None` where it cannot be made.
    pub fn travel(self, state: D::Bits, distance: u32) -> Option<(D::Bits, u64)> {
        let Some(rule) = self.rule().filter(|_| distance > 0) else { return Some((state, distance.into())) };
        let cost = self.0.with_source(|source| {
            let mut conditions = source.operands(source.operand(rule, REQUIRES));
            conditions.all(|each| self.value(each, &state, distance) != 0).then(|| source.operand(rule, COST))
        })?;
        let after = self.forced(state, distance);
        (!self.0.forbidden(after)).then(|| (after, as_fare(self.value(cost, &state, distance))))
    }

    /// The state after a journey, whether or not it can be made.
    pub(crate) fn forced(self, state: D::Bits, distance: u32) -> D::Bits {
        let mut after = state;
        self.each_effect(distance, |fact, value| self.set(fact, &mut after, self.value(value, &state, distance)));
        after
    }

    fn each_effect(self, distance: u32, mut visit: impl FnMut(usize, u32)) {
        let Some(rule) = self.rule().filter(|_| distance > 0) else { return };
        self.0.with_source(|source| {
            let mut operands = source.operands(source.operand(rule, EFFECTS));
            while let Some((fact, value)) = operands.next().zip(operands.next()) {
                visit(fact as usize, value);
            }
        });
    }

    /// `now`, with what a journey of `distance` from `start` has done to the facts that are not sensed.
    pub(crate) fn walked(self, now: D::Bits, start: D::Bits, distance: u32) -> D::Bits {
        let (after, mut walked) = (self.forced(start, distance), now);
        self.each_effect(distance, |fact, _| {
            let [before, after, now] = [start, after, now].map(|state| i64::from(self.get(fact, &state)));
            match self.0.sort(fact) {
                Some(Sort::Int { .. }) => self.set(fact, &mut walked, now.wrapping_add(after).wrapping_sub(before)),
                _ if after != before => self.set(fact, &mut walked, after),
                _ => {}
            }
        });
        walked.splice(self.0.sensed(), now)
    }

    fn each_drift(self, mut visit: impl FnMut(Drift)) {
        self.with_part(DRIFTS, |source, drifts| {
            let mut operands = source.operands(drifts);
            while let Some(((fact, way), is_early)) = operands.next().zip(operands.next()).zip(operands.next()) {
                visit(Drift { fact: fact as usize, is_upward: way & 1 != 0, has_waits: way & 2 != 0, is_early });
            }
        });
    }

    fn is_later(self, drift: Drift, state: &D::Bits, other: &D::Bits) -> bool {
        let (own, others) = (self.get(drift.fact, state), self.get(drift.fact, other));
        if drift.is_upward { own > others } else { own < others }
    }

    /// `state`, with each sensed clock or tank as it is in `other` if it has run further there.
    pub(crate) fn later(self, state: D::Bits, other: D::Bits) -> D::Bits {
        let mut later = state;
        self.each_drift(|drift| {
            if self.is_later(drift, &other, &state) {
                self.set(drift.fact, &mut later, self.get(drift.fact, &other).into());
            }
        });
        state.splice(self.0.sensed(), later)
    }

    /// The clocks and tanks that have run on from `before` to `after` where that gives no goal a plan, and whether one has
    /// run on toward an hour that no plan can wait for.
    pub(crate) fn idle_drift(self, before: D::Bits, after: D::Bits) -> (D::Bits, bool) {
        let (mut idle, mut nears_an_hour) = (D::Bits::ZERO, false);
        self.each_drift(|drift| match self.is_later(drift, &after, &before) {
            true if self.value(drift.is_early, &before, 0) == 0 => {
                idle = idle.or(self.mask(core::iter::once(drift.fact as u32)))
            }
            true => nears_an_hour |= !drift.has_waits,
            false => {}
        });
        (idle, nears_an_hour)
    }

    /// Notes the targets that facts pick in a plan that was made without hooks.
    pub(crate) fn locate(self, start: D::Bits, plan: &mut Plan<D>) {
        plan.steps.iter().zip(plan.slots.as_mut()).try_fold(start, |state, (action, slot)| {
            let action = action.__index();
            *slot = self.target(action, &state).map_or(0, |target| Sites(self.0).offset(action, target)) as u8;
            Some(self.0.outcome(action, state)?.0)
        });
    }
}

/// The routes that are open for a journey. They are no part of what a place is, so all compare as equal.
#[derive(Clone, Copy, Debug)]
pub(crate) struct OpenRoutes(pub u8);

impl OpenRoutes {
    pub fn contain<D: Domain>(self, domain: D, fact: D::Fact) -> bool {
        Journeys::of(domain).is_some_and(|journeys| self.0 != 0 && self.0 & journeys.route_bit(fact) != 0)
    }
}

impl PartialEq for OpenRoutes {
    #[inline(always)]
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for OpenRoutes {}

impl core::hash::Hash for OpenRoutes {
    fn hash<H: core::hash::Hasher>(&self, _: &mut H) {}
}
