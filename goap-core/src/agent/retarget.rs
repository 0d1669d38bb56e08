//! Sending a step to another instance of its target: because its own is taken or gone, or a better one has appeared.

use super::events::Kind;
use super::hooks::ActorPrices;
use super::route::{Course, Route};
use super::step::Underway;
use super::{Actor, Agent, Call, Claim, Offer, Phase, PlanReason, Step, StepEnd, Waypoint};
use crate::__private::{Bits, Id};

use crate::{Domain, Named};

/// A gain of this much may be only the rounding of distances, and is no reason to turn round.
const ROUNDING: u32 = 1;

impl<D: Domain, T, A: Actor<D, T> + ?Sized> Call<'_, D, T, A> {
    /// Claims the candidate that the plan chose, or else the best other one that the actor grants.
    #[inline(never)]
    pub(super) fn claim_candidate(&mut self) -> Claim<T> {
        let planned = self.agent.step.as_ref().and_then(Step::waypoint);
        let Some(planned) = planned.filter(|planned| self.domain.is_offered(planned.target().__index())) else {
            return self.ask_claim().0;
        };
        let is_chosen = planned.candidate().is_some();
        if is_chosen && let Some(claim) = self.try_candidate(planned, planned.candidate(), false) {
            return claim;
        }
        let (others, is_still_offered) = self.alternatives(planned);
        let mut is_final = is_chosen && is_still_offered;
        for other in others.ids() {
            if let Some(claim) = self.try_candidate(planned, other, is_final) {
                if is_chosen {
                    self.agent.compare_plans();
                }
                return claim;
            }
            is_final = true;
        }
        // Each step asks at least once, since each gets a `release`.
        let has_asked = is_chosen || is_final;
        if has_asked { Claim::Refused } else { self.try_candidate(planned, None, false).unwrap_or(Claim::Refused) }
    }

    /// Unless the actor refuses, `candidate` takes the place of `planned` in the step and in the rest of the plan.
    fn try_candidate(&mut self, planned: Waypoint<D>, candidate: Option<u64>, is_final: bool) -> Option<Claim<T>> {
        self.agent.step.as_mut()?.choose(candidate);
        let (claim, granted) = self.ask_claim();
        if matches!(claim, Claim::Refused) {
            return None;
        }
        let step = self.agent.step.as_mut()?;
        step.choose(granted);
        step.choice.as_mut().iter_mut().for_each(|choice| choice.is_final |= is_final || granted != candidate);
        if planned.candidate().is_some() {
            self.agent.route.redirect(planned, granted);
        }
        Some(claim)
    }

    /// What the actor offers in place of `lost`, by the length of the way through each to the plan's next
    /// waypoint; and whether it offers `lost` as well.
    fn alternatives(&mut self, lost: Waypoint<D>) -> (Offer, bool) {
        let room = D::candidates(lost.target()).saturating_add(1);
        let (mut offer, mut others) = (Offer::new(room), Offer::new(room));
        self.actor.candidates(lost.target(), &mut offer);
        let next = self.agent.route.later().filter_map(|(_, waypoint)| waypoint).find(|&next| next != lost);
        for id in offer.ids().filter(|&id| id.is_none() || id != lost.candidate()) {
            if let Some(way) = self.way_through(Waypoint::new(lost.target(), id), next) {
                others.insert(id, way);
            }
        }
        (others, offer.contains(lost.candidate()))
    }

    /// A veto on the way onward rules nothing out, since `next` may be gone too, and be replaced in its turn.
    fn way_through(&mut self, stop: Waypoint<D>, next: Option<Waypoint<D>>) -> Option<u32> {
        if D::LEAN_AGENTS {
            return Some(0);
        }
        let there = self.distance(None, stop)?;
        let onward = next.map_or(Some(0), |next| self.distance(Some(stop), next));
        Some(there.saturating_add(onward.unwrap_or(u32::MAX / 2)))
    }

    /// Ends a step that has failed. If that is because its candidate is gone, and there is another, the
    /// step starts again there and nothing rests.
    #[inline(never)]
    pub(super) fn recover(&mut self, why: StepEnd, is_fresh: bool) {
        let Some(step) = &self.agent.step else { return };
        let (action, number) = (step.action, step.number());
        let Some(lost) = step.waypoint().filter(|lost| lost.candidate().is_some()) else {
            return self.conclude_step(why);
        };
        // Only after the release can the actor tell whether it would offer this one again.
        self.close_step(why);
        let (others, is_still_offered) = self.alternatives(lost);
        // An actor that grants what it knows to be absent would send the agent to and fro for ever.
        let is_gone = !is_still_offered || why == StepEnd::TargetLost && !is_fresh;
        if let Some(other) = others.ids().next().filter(|_| is_gone) {
            self.agent.put_back(number, lost.candidate());
            self.agent.route.redirect(lost, other);
            self.agent.compare_plans();
        } else {
            self.agent.break_plan(PlanReason::StepFailed);
            self.rest_after(action, number, why);
        }
        self.agent.forget_costs();
        self.emit(Kind::StepEnded(why), number);
    }

    /// Starts a step without a candidate afresh, if the agent is reconsidering and the actor knows of a better target.
    #[inline(always)]
    pub(super) fn heed_better_target(&mut self) {
        let agent = &mut *self.agent;
        if let Some(step) = &agent.step
            && step.phase == Phase::Approaching
            && step.candidate().is_none()
            && agent.goals.current().is_some_and(|goal| agent.goals.to_compare.contains(goal))
            && self.actor.has_better_target(step)
        {
            agent.put_back(step.number(), None);
            self.end_step(StepEnd::BetterTarget);
        }
    }

    /// Whether `route`, which begins with the running action, is worth leaving that step's candidate for.
    /// If not, it is changed to use that candidate.
    #[inline(never)]
    pub(super) fn is_worth_turning(&mut self, goal: usize, running: Underway<D>, route: &mut Route<D>) -> bool {
        let Some(held) = running.choice.as_ref().first().filter(|held| held.id.get().is_some()) else { return false };
        let first = route.later().next().and_then(|(_, waypoint)| waypoint);
        let Some(first) = first.filter(|first| first.candidate() != held.id.get()) else { return false };
        let mut staying = route.clone();
        staying.redirect(first, held.id.get());
        staying.advance();
        let (state, prices) = (self.present(), &mut ActorPrices::of(self.actor));
        let mut price = |step, route| Course { goal, step, route }.price_steps(state, prices).unwrap_or(u32::MAX);
        // A step that waits would lose its place in a line, and one that acts its progress.
        let is_free = running.phase == Phase::Approaching && !held.is_final && !D::LEAN_AGENTS;
        let turns = is_free
            && first.candidate().is_some()
            && price(None, route).saturating_add(ROUNDING) < price(Some(running), &staying);
        if !turns {
            route.ids = staying.ids;
        }
        turns
    }
}

impl<D: Domain, T> Agent<D, T> {
    /// Changes the id of each candidate that it knows, as after loading a game whose things have new ids.
    pub fn map_candidates(&mut self, mut map: impl FnMut(u64) -> u64) {
        let held = self.step.iter_mut().flat_map(|step| step.choice.as_mut()).map(|choice| &mut choice.id);
        let ahead = self.route.ids.as_mut().iter_mut().take(self.route.left.into());
        let offered = self.offered.as_mut().iter_mut().filter(|_| !self.goals.searching.is_zero());
        held.chain(ahead).chain(offered).for_each(|id| *id = Id::new(id.get().map(&mut map)));
    }

    /// Makes a step that has started the next to start, unless a new plan is due anyway.
    pub(super) fn put_back(&mut self, action: usize, candidate: Option<u64>) {
        // What the step would have overwritten counts again.
        (self.plan_reads, self.check_due, self.review_due) = (Bits::FULL, true, true);
        if self.planned_goal().is_some() && !self.route.put_back(action, candidate) {
            self.break_plan(PlanReason::StepFailed);
        }
    }

    /// The plan has changed, so it may not work any more, or another may be cheaper.
    fn compare_plans(&mut self) {
        self.link_optional();
        self.goals.to_compare = self.goals.to_compare.or(self.goals.pursued());
        (self.review_due, self.check_due) = (true, true);
    }
}
