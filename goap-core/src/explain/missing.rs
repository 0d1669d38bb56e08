//! Finds what an agent lacks. A rehearsal guesses, the planner confirms the guess, and then it is cut down.

use super::definition::{GoalDefinition, never};
use super::expression::{Expression, bits_of};
use super::rehearsal::{Rehearsal, ends};
use super::{Explainer, Shortfall};
use crate::__private::{Bits, Field, Sort};
use crate::journeys::Journeys;
use crate::query::Aim;
use crate::{ActionSet, Domain, Named, Plan, PlanError, Query, Site, Storage};

/// How many actions may stand between a want and what is lacking for it. The deepest that works names the root causes,
/// and the last just names the wants.
const DEPTHS: [u8; 5] = [24, 3, 2, 1, 0];

/// Each search only asks whether there is a plan, and gives up after so many expansions.
const MOST_EXPANSIONS: u32 = 10_000;

/// Bounds the time that an answer takes, in expansions and in searches.
const ALL_EXPANSIONS: u32 = 200_000;
const LEAST_CHARGE: u32 = ALL_EXPANSIONS / 1_000;

/// The single changes that are tried where a rehearsal has overlooked something.
const MOST_GUESSES: usize = 64;

/// The goals of a [`Query::cheapest_of`] that are looked into.
const MOST_GOALS: usize = 8;

/// A start from which there is a plan.
struct Remedy<D: Domain> {
    supplied: D::Bits,
    plan: Plan<D>,
}

struct Audit<'e, 'a, D: Domain, S> {
    domain: D,
    explainer: &'e mut Explainer<'a, D, S>,
    start: D::Bits,
    usable: ActionSet<D>,
    /// Whether the query itself is proved to have no plan.
    is_proved: bool,
    expansions_left: u32,
}

impl<D: Domain, S: Storage<D>> Explainer<'_, D, S> {
    /// All that the start lacks for a plan, as one list. The planner has found a plan with those things added.
    ///
    /// It is `None` if there is a plan as things are, or no list was found.
    pub fn what_is_missing(&mut self) -> Option<Shortfall<D>> {
        let is_proved = match self.plan().err()? {
            PlanError::NoPlan => true,
            PlanError::OutOfNodes | PlanError::LimitReached => false,
            _ => return None,
        };
        let (query, domain) = (self.query, self.query.domain());
        let usable = query.actions.iter().filter(|&action| self.is_at_hand(action)).collect();
        let mut audit =
            Audit { domain, explainer: self, start: query.start, usable, is_proved, expansions_left: ALL_EXPANSIONS };
        if let Aim::Conditions(conditions) = query.aim {
            return audit.shortfall(conditions.iter().map(Expression::of));
        }
        let goals = query.aim.goals().ones().filter_map(|goal| domain.goals().get(goal)).take(MOST_GOALS);
        let lists = goals.filter_map(|goal| audit.shortfall(GoalDefinition::<D>::of(goal).wants()));
        lists.min_by_key(|list| list.lacks().count())
    }

    /// False if the hooks veto `action`, or the straight way to every place for it. Where facts have a say in the ways,
    /// a plan may yet open one.
    fn is_at_hand(&mut self, action: D::Action) -> bool {
        let Some(hooks) = self.hooks.as_deref_mut() else { return true };
        hooks.added_cost(action).is_some()
            && D::target(action).filter(|_| Journeys::of(D::of(action)).is_none()).is_none_or(|target| {
                let is_offered = D::of(target).is_offered(target.__index());
                let sites = if is_offered { hooks.candidates(target).min(D::candidates(target)) } else { 1 };
                (0..sites).any(|slot| hooks.travel_between(None, Site::__new(target, slot)).is_some())
            })
    }
}

impl<D: Domain, S: Storage<D>> Audit<'_, '_, D, S> {
    fn shortfall(&mut self, wants: impl Iterator<Item = Expression<D>> + Clone) -> Option<Shortfall<D>> {
        let mut remedy = self.remedy(wants)?;
        let is_least = self.cut_down(&mut remedy) && self.is_proved;
        let [start, supplied] = [self.start, remedy.supplied].map(|bits| self.domain.__unpack(bits));
        (start != supplied).then_some(Shortfall { start, supplied, plan: remedy.plan, is_least })
    }

    fn remedy(&mut self, wants: impl Iterator<Item = Expression<D>> + Clone) -> Option<Remedy<D>> {
        let (domain, start, usable) = (self.domain, self.start, self.usable);
        let rehearse = |depth| Rehearsal::run(domain, start, usable, wants.clone(), depth).map(|take| take.supplied);
        let [deepest, shallower @ ..] = DEPTHS;
        let mut guess = rehearse(deepest).unwrap_or(start);
        let confirmed = if guess == start { None } else { self.confirm(guess).ok() };
        // Where the search only gave up, the wants themselves are no answer: nothing may be missing at all.
        if confirmed.is_some() || !self.is_proved {
            return confirmed;
        }
        let wanted = wants.clone().fold(D::Bits::ZERO, |bits, want| bits.or(want.reads()));
        self.with_one_more(guess, wanted).or_else(|| {
            let guesses = shallower.into_iter().filter_map(rehearse);
            guesses.filter(|&next| core::mem::replace(&mut guess, next) != next).find_map(|it| self.confirm(it).ok())
        })
    }

    /// `guess` with one fact at an end of its range. A rehearsal takes no journeys, for one, and so misses their fuel.
    fn with_one_more(&mut self, guess: D::Bits, wanted: D::Bits) -> Option<Remedy<D>> {
        let domain = self.domain;
        let travelled = Journeys::of(domain).map_or(Bits::ZERO, Journeys::reads);
        let facts = self.explainer.query.aim.relevant(domain).0.or(travelled).without(wanted);
        let matters = |&fact: &usize| !bits_of(domain, fact).and(facts).is_zero();
        let fields = (0..domain.facts().len()).filter(matters).filter_map(|it| domain.field(it).zip(domain.sort(it)));
        let guesses = fields.flat_map(|(field, sort)| ends(sort).map(|end| with(guess, field, end)));
        guesses.filter(|&next| next != guess).take(MOST_GUESSES).find_map(|next| self.confirm(next).ok())
    }

    /// Drops and lessens what there is a plan without. True if it is proved that nothing more can be.
    fn cut_down(&mut self, remedy: &mut Remedy<D>) -> bool {
        loop {
            let (before, mut is_least) = (remedy.supplied, true);
            for (field, sort) in self.domain.fields() {
                is_least &= self.lessen(remedy, field, matches!(sort, Sort::Int { .. }));
            }
            if remedy.supplied == before {
                return is_least;
            }
        }
    }

    fn lessen(&mut self, remedy: &mut Remedy<D>, field: Field, is_amount: bool) -> bool {
        let (own, mut is_proved) = (field.get(&self.start), true);
        let mut works = |value: i32, remedy: &mut Remedy<D>| match self.confirm(with(remedy.supplied, field, value)) {
            Ok(lesser) => {
                *remedy = lesser;
                true
            }
            Err(error) => {
                is_proved &= error == PlanError::NoPlan;
                false
            }
        };
        let mut enough = field.get(&remedy.supplied);
        if enough != own && !works(own, remedy) && is_amount && enough.abs_diff(own) > 1 {
            // A rehearsal is seldom out, so one less is tried first.
            let (mut too_little, mut next) = (own, if enough > own { enough - 1 } else { enough + 1 });
            while enough.abs_diff(too_little) > 1 {
                *(if works(next, remedy) { &mut enough } else { &mut too_little }) = next;
                next = enough.midpoint(too_little);
            }
        }
        is_proved
    }

    fn confirm(&mut self, supplied: D::Bits) -> Result<Remedy<D>, PlanError> {
        if supplied == self.start && self.is_proved {
            return Err(PlanError::NoPlan);
        }
        // It is no use to be told of things that cannot be had together.
        if never(self.domain).any(|rule| rule.test(&supplied) && !rule.test(&self.start)) {
            return Err(PlanError::NoPlan);
        }
        if self.expansions_left == 0 {
            return Err(PlanError::LimitReached);
        }
        let query = self.explainer.query;
        let query = Query { start: supplied, ..query.effort(1).limit(query.limit.min(MOST_EXPANSIONS)) };
        let plan = self.explainer.solve(query, None);
        let charge = self.explainer.planner.expansions().max(LEAST_CHARGE);
        self.expansions_left = self.expansions_left.saturating_sub(charge);
        plan.map(|plan| Remedy { supplied, plan })
    }
}

fn with<B: Bits>(mut state: B, field: Field, value: i32) -> B {
    field.set(&mut state, value);
    state
}
