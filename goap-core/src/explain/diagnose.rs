//! Works back from an unreachable goal to the root causes. It blames only what it has proved.

use super::Explainer;
use super::bounds::Hull;
use super::cause::{Cause, Diagnosis, Finding};
use super::definition::{ActionDefinition, GoalDefinition};
use super::expression::{Expression, Term, read_by};
use super::journey::Passage;
use super::search::{Quest, Scope};
use crate::__private::source::Operator;
use crate::__private::{Bits, Sort};
use crate::domain::sort_of;
use crate::journeys::Journeys;
use crate::query::Aim;
use crate::{ActionSet, Domain, Named, PlanError, Storage};
use arrayvec::ArrayVec;

const ACTIONS_PER_CONDITION: usize = 8;

/// Bounds the time that a diagnosis takes. Further searches count as out of nodes.
const MOST_SEARCHES: u32 = 512;

/// Where in the tree the next finding goes, and the state from which it must be true.
#[derive(Clone, Copy)]
struct Spot<D: Domain> {
    depth: u8,
    state: D::Bits,
    hull: Hull<D>,
}

struct Inquiry<'e, 'a, D: Domain, S> {
    domain: D,
    explainer: &'e mut Explainer<'a, D, S>,
    diagnosis: Diagnosis<D>,
    usable: ActionSet<D>,
    /// The actions that are being accounted for, and those that have been.
    waiting: ActionSet<D>,
    told: ActionSet<D>,
    searches: u32,
}

impl<D: Domain, S: Storage<D>> Explainer<'_, D, S> {
    /// Why the planner has no plan, or `None` if it has one.
    pub fn why_no_plan(&mut self) -> Option<Diagnosis<D>> {
        let error = self.plan().err()?;
        let diagnosis = Diagnosis { error, findings: ArrayVec::new(), is_abridged: false };
        if error != PlanError::NoPlan {
            return Some(diagnosis);
        }
        let (query, usable, none) = (self.query, self.usable(), ActionSet::empty());
        let top = Spot { depth: 0, state: query.start, hull: Hull::new(query.domain(), query.start, usable) };
        let mut inquiry = Inquiry {
            domain: query.domain(),
            explainer: self,
            diagnosis,
            usable,
            waiting: none,
            told: none,
            searches: 0,
        };
        if let Aim::Conditions(conditions) = query.aim {
            inquiry.wants(top, conditions.iter().map(Expression::of));
        }
        for goal in query.aim.goals().ones().filter_map(|goal| query.domain().goals().get(goal)) {
            if let Some(below) = inquiry.note(top, Cause::Goal(goal)) {
                inquiry.wants(below, GoalDefinition::<D>::of(goal).wants());
            }
        }
        Some(inquiry.diagnosis)
    }

    /// True only if `action` can never be taken. It makes no search.
    pub(super) fn never_starts(&mut self, action: D::Action) -> bool {
        let usable = self.usable();
        let hull = Hull::new(self.query.domain(), self.query.start, usable);
        !usable.contains(action)
            || !ActionDefinition::<D>::of(action).requires().all(|condition| hull.allows(condition))
    }

    fn usable(&mut self) -> ActionSet<D> {
        self.query.actions.iter().filter(|&action| self.added_cost(action).is_some()).collect()
    }
}

impl<'a, D: Domain, S: Storage<D>> Inquiry<'_, 'a, D, S> {
    /// Adds a finding and returns the spot below it; `None` once the diagnosis is full.
    fn note(&mut self, spot: Spot<D>, cause: Cause<D>) -> Option<Spot<D>> {
        let state = self.domain.__unpack(spot.state.without(self.domain.last_target().bits()));
        let fits = self.diagnosis.findings.try_push(Finding { depth: spot.depth, state, cause }).is_ok();
        self.diagnosis.is_abridged |= !fits;
        fits.then_some(Spot { depth: spot.depth + 1, ..spot })
    }

    /// The explainer, for one more search.
    fn searcher(&mut self) -> Result<&mut Explainer<'a, D, S>, PlanError> {
        self.searches = self.searches.saturating_add(1);
        if self.searches > MOST_SEARCHES { Err(PlanError::OutOfNodes) } else { Ok(self.explainer) }
    }

    fn search(&mut self, quest: Quest<D>, is_end: &mut dyn FnMut(D::Bits) -> bool) -> Result<D::Bits, PlanError> {
        self.searcher()?.search_state(quest, is_end)
    }

    /// A state in which all of `conditions` hold. [`PlanError::NoPlan`] is a proof that there is none.
    fn reach(&mut self, spot: Spot<D>, conditions: impl Conditions<D>) -> Result<D::Bits, PlanError> {
        if conditions.clone().all(|condition| condition.test(&spot.state)) {
            return Ok(spot.state);
        }
        if !conditions.clone().all(|condition| spot.hull.allows(condition)) {
            return Err(PlanError::NoPlan);
        }
        let scope = Scope::around(self.domain, read_by(conditions.clone()));
        self.searcher()?.search_where(Quest::new(spot.state, scope), conditions)
    }

    fn is_out_of_reach(&mut self, spot: Spot<D>, conditions: impl Conditions<D>) -> bool {
        self.reach(spot, conditions) == Err(PlanError::NoPlan)
    }

    fn wants(&mut self, spot: Spot<D>, wants: impl Conditions<D>) {
        if !self.blame_each(spot, wants.clone(), Cause::Wants) {
            // The planner has proved the whole, so a lone want needs no further proof.
            let mut each = wants.clone();
            match (each.next(), each.next()) {
                (Some(want), None) => self.missing(spot, Cause::Wants(want), want),
                _ => self.conflict(spot, wants, None),
            };
        }
    }

    /// Accounts for each of `conditions` that is out of reach on its own. False if none is.
    fn blame_each(
        &mut self,
        spot: Spot<D>,
        conditions: impl Conditions<D>,
        cause: impl Fn(Expression<D>) -> Cause<D>,
    ) -> bool {
        let mut blamed = false;
        for condition in conditions {
            if self.is_out_of_reach(spot, core::iter::once(condition)) {
                blamed = true;
                if self.missing(spot, cause(condition), condition).is_none() {
                    break;
                }
            }
        }
        blamed
    }

    /// Notes `cause`, and below it why no action makes `condition` true.
    fn missing(&mut self, spot: Spot<D>, cause: Cause<D>, condition: Expression<D>) -> Option<()> {
        let spot = self.note(spot, cause)?;
        let reads = spot.hull.reads(condition);
        let mut helpers = self.domain.actions().iter().filter(|&it| condition.is_helped_through(reads, it)).peekable();
        if ActionDefinition::__of_travel(self.domain).is_some_and(|travel| condition.is_helped_by_rule(travel)) {
            self.note(spot, Cause::JourneysFallShort(condition))?;
        } else if helpers.peek().is_none() {
            self.note(spot, Cause::NothingGives(condition))?;
        }
        for action in helpers.by_ref().take(ACTIONS_PER_CONDITION) {
            if !self.blame_action(spot, action)? {
                self.falls_short(spot, action, condition)?;
            }
        }
        self.diagnosis.is_abridged |= helpers.next().is_some();
        Some(())
    }

    /// Says why `action` can never be taken, or that there is no telling. False if it can be taken.
    fn blame_action(&mut self, spot: Spot<D>, action: D::Action) -> Option<bool> {
        let cause = if !self.explainer.query.actions.contains(action) {
            Cause::NotAllowed(action)
        } else if !self.usable.contains(action) {
            Cause::Vetoed(action)
        } else if self.waiting.contains(action) {
            Cause::Circular(action)
        } else if self.told.contains(action) {
            Cause::Repeated(action)
        } else {
            self.waiting = self.waiting.with(action);
            let blamed = self.blame_requirements(spot, action);
            self.waiting = self.waiting.without(action);
            return blamed;
        };
        self.note(spot, cause).map(|_| true)
    }

    fn blame_requirements(&mut self, spot: Spot<D>, action: D::Action) -> Option<bool> {
        let journeys = self.explainer.journeys().filter(|_| D::target(action).is_some());
        // What a journey changes may hold on arrival, though it never does between two steps.
        let travelled = journeys.map_or(Bits::ZERO, Journeys::writes);
        let requires =
            ActionDefinition::<D>::of(action).requires().filter(move |each| each.reads().and(travelled).is_zero());
        if !self.blame_each(spot, requires.clone(), |condition| Cause::Needs(action, condition)) {
            let quest = Quest::new(spot.state, Scope::around_action(Bits::ZERO, action));
            let through = Quest { through: Some(action.__index()), ..quest };
            match self.searcher().and_then(|searcher| searcher.search_where(through, core::iter::empty())) {
                Ok(_) => return Some(false),
                Err(PlanError::NoPlan) => match journeys {
                    Some(journeys) => self.blame_journey(spot, journeys, action, requires)?,
                    None => self.blame_rest(spot, action, quest)?,
                },
                Err(_) => return self.note(spot, Cause::OutOfNodes).map(|_| true),
            }
        }
        self.told = self.told.with(action);
        Some(true)
    }

    /// For an action that can never be taken, though none of its requirements is to blame alone.
    fn blame_rest(&mut self, spot: Spot<D>, action: D::Action, quest: Quest<D>) -> Option<()> {
        let requires = ActionDefinition::<D>::of(action).requires();
        let applies = |state| D::of(action).outcome(action.__index(), state).is_some();
        let cause = match (self.reach(spot, requires.clone()), self.search(quest, &mut { applies }), D::target(action))
        {
            (Err(PlanError::NoPlan), ..) => return self.conflict(spot, requires, Some(action)),
            (Ok(_), Err(PlanError::NoPlan), _) => Cause::Forbidden(action),
            (_, Ok(_), Some(target)) => Cause::NoRoute(action, target),
            _ => Cause::OutOfNodes,
        };
        self.note(spot, cause).map(drop)
    }

    /// For an action that can never be taken: what stops it on the way, from the cheapest state that has the `rest` of what it needs.
    fn blame_journey(
        &mut self,
        spot: Spot<D>,
        journeys: Journeys<D>,
        action: D::Action,
        rest: impl Conditions<D>,
    ) -> Option<()> {
        let state = match self.reach(spot, rest.clone()) {
            Ok(state) => state,
            Err(PlanError::NoPlan) => return self.conflict(spot, rest, Some(action)),
            Err(_) => return self.note(spot, Cause::OutOfNodes).map(drop),
        };
        let target = self.domain.targets().get(journeys.target(action.__index(), &state)?)?;
        let (state, cause, lacking) = match self.explainer.best_passage(journeys, state, target) {
            Passage::Vetoed => (state, Cause::NoRoute(action, target), None),
            Passage::Refused(lacking, distance) => {
                (state, Cause::CannotTravel(action, target, distance, lacking), lacking)
            }
            Passage::Arrived(arrival) => {
                let lacking = ActionDefinition::<D>::of(action).requires().find(|each| !each.test(&arrival));
                (
                    arrival,
                    lacking.map_or(Cause::Forbidden(action), |each| Cause::OnArrival(action, target, each)),
                    lacking,
                )
            }
        };
        let below = Spot { depth: self.note(Spot { state, ..spot }, cause)?.depth, ..spot };
        // One that it is too late for as well, such as a wait, is no help.
        let can_mend = |other, lacking: Expression<D>| {
            let is_past = |own: Expression<D>| !own.reads().and(lacking.reads()).is_zero() && !own.test(&state);
            lacking.is_helped_by(other) && !ActionDefinition::<D>::of(other).requires().any(is_past)
        };
        let helps = |&other: &D::Action| other != action && lacking.is_some_and(|lacking| can_mend(other, lacking));
        let mut helpers = self.domain.actions().iter().filter(helps).take(ACTIONS_PER_CONDITION);
        helpers.try_for_each(|helper| self.blame_action(below, helper).map(drop))
    }

    /// Goes as near to `condition` as the agent can, and says what stops `action` there.
    fn falls_short(&mut self, spot: Spot<D>, action: D::Action, condition: Expression<D>) -> Option<()> {
        let below = self.note(spot, Cause::FallsShort(action, condition))?;
        let mut nearest = spot.state;
        let end = self.search(Quest::new(spot.state, Scope::around(self.domain, condition.reads())), &mut |state| {
            if gap(condition, &state) < gap(condition, &nearest) {
                nearest = state;
            }
            false
        });
        if end == Err(PlanError::NoPlan) && nearest != spot.state {
            self.onward(below, nearest, |this, there| {
                let below = this.note(there, Cause::Nearest(condition))?;
                this.blame_action(below, action).map(drop)
            })?;
        }
        Some(())
    }

    /// Names the fewest of `conditions` that it can prove never to hold together.
    fn conflict(&mut self, spot: Spot<D>, conditions: impl Conditions<D>, action: Option<D::Action>) -> Option<()> {
        let without = |dropped: u128| {
            let is_kept = move |position: u32| dropped.checked_shr(position).unwrap_or(0) & 1 == 0;
            (0..).zip(conditions.clone()).filter(move |&(position, _)| is_kept(position)).map(|(_, each)| each)
        };
        let (mut dropped, mut is_least) = (0, true);
        for bit in (0..u128::BITS).zip(conditions.clone()).map(|(position, _)| 1 << position) {
            match self.reach(spot, without(dropped | bit)) {
                Err(PlanError::NoPlan) => dropped |= bit,
                outcome => is_least &= outcome.is_ok(),
            }
        }
        let (below, parts) = (self.note(spot, Cause::Conflict(action))?, without(dropped));
        parts.clone().try_for_each(|part| self.note(below, Cause::Part(part)).map(drop))?;
        if !is_least {
            return self.note(below, Cause::OutOfNodes).map(drop);
        }
        self.exclusion(below, parts)
    }

    /// Finds a part of a conflict that is lost once the others are reached, and says why.
    fn exclusion(&mut self, spot: Spot<D>, parts: impl Conditions<D>) -> Option<()> {
        let quest = Quest::new(spot.state, Scope::around(self.domain, read_by(parts.clone())));
        for part in parts.clone() {
            let rest = parts.clone().filter(|&other| other != part);
            let Ok(state) = self.searcher().and_then(|searcher| searcher.search_where(quest, rest)) else { continue };
            let is_told = self.onward(spot, state, |this, there| {
                let is_excluded = this.is_out_of_reach(there, core::iter::once(part));
                if is_excluded { this.missing(there, Cause::Excluded(part), part).map(|()| true) } else { Some(false) }
            })?;
            if is_told {
                break;
            }
        }
        Some(())
    }

    /// Goes on from a later state. What is proved there need not be true of the earlier one.
    fn onward<T>(&mut self, spot: Spot<D>, state: D::Bits, inquire: impl FnOnce(&mut Self, Spot<D>) -> T) -> T {
        let told = self.told;
        let answer = inquire(self, Spot { state, hull: Hull::new(self.domain, state, self.usable), ..spot });
        self.told = told;
        answer
    }
}

trait Conditions<D: Domain>: Iterator<Item = Expression<D>> + Clone {}

impl<D: Domain, I: Iterator<Item = Expression<D>> + Clone> Conditions<D> for I {}

/// How far apart the sides of a false comparison of numbers are; zero for any other condition.
fn gap<D: Domain>(condition: Expression<D>, state: &D::Bits) -> u64 {
    let is_numeric = condition.facts().any(|fact| matches!(sort_of::<D>(fact), Sort::Int { .. }));
    match condition.term() {
        Term::Binary(operator, left, right) if is_numeric && operator != Operator::Ne => {
            left.evaluate(state).abs_diff(right.evaluate(state))
        }
        _ => 0,
    }
}
