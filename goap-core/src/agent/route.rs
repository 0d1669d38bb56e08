//! The plan that an agent keeps: whether it still works, and what it would cost now.

use super::itinerary::Itinerary;
use super::step::{Underway, outcome_of};
use super::waypoint::{Prices, offered_as};
use super::{Phase, PlanReason, Waypoint};
use crate::__private::{Array, Bits, Id, List, Workspace};
use crate::journeys::Journeys;
use crate::{ActionSet, Domain, Named, Plan, Site};

/// The latest plan, and how far it has come.
#[derive(Clone)]
pub(super) struct Route<D: Domain> {
    /// Last first, so that those yet to start are a prefix.
    pub steps: D::Route,
    /// For each of `steps`, its candidate; and the slot that the search had that in.
    pub ids: D::StepIds,
    pub slots: D::Slots,
    pub left: u16,
    pub cost: u32,
    /// How much less a plan may cost, for all that is proved.
    pub slack: u32,
    /// It is not meant to reach the goal, and another plan follows it.
    pub is_partial: bool,
    pub domain: D,
}

impl<D: Domain> Route<D> {
    pub const NONE: Self = Self {
        steps: List::EMPTY,
        ids: Array::ZERO,
        slots: Array::ZERO,
        left: 0,
        cost: 0,
        slack: 0,
        is_partial: false,
        domain: D::ANY,
    };

    /// `None` if the plan does not fit, which cannot be.
    #[inline]
    pub fn of(domain: D, plan: &Plan<D>, offered: &D::SiteIds) -> Option<Self> {
        let mut steps = D::Route::new();
        for action in plan.actions().iter().rev() {
            steps.try_add(action.__index().try_into().ok()?).then_some(())?;
        }
        let (mut ids, mut slots) = (D::StepIds::ZERO, D::Slots::ZERO);
        for ((id, slot), step) in ids.as_mut().iter_mut().zip(slots.as_mut()).zip((0..steps.len()).rev()) {
            if let Some(site) = plan.site(step) {
                (*id, *slot) =
                    (Id::new(offered_as(offered, site)), plan.slots.as_ref().get(step).copied().unwrap_or(0));
            }
        }
        Some(Self {
            left: steps.len() as u16,
            steps,
            ids,
            slots,
            cost: plan.cost(),
            slack: plan.slack,
            is_partial: plan.is_partial,
            domain,
        })
    }

    pub fn to_plan(&self, goal: Option<D::Goal>) -> Plan<D> {
        let mut plan = Plan::<D>::empty(goal);
        for (place, &action) in self.steps.iter().enumerate().rev() {
            let slot = self.slots.as_ref().get(place).map_or(0, |&slot| slot.into());
            self.domain.actions().get(action.into()).into_iter().for_each(|action| _ = plan.try_add(action, slot));
        }
        (plan.cost, plan.slack, plan.is_partial) = (self.cost, self.slack, self.is_partial);
        plan
    }

    #[inline]
    pub fn lower_bound(&self) -> u32 {
        self.cost.saturating_sub(self.slack)
    }

    /// Its cost and the lower bound, unless it is proved to be a cheapest plan.
    #[inline]
    pub fn doubt(&self) -> Option<(u32, u32)> {
        (D::Workspace::EXISTS && self.slack > 0).then(|| (self.cost, self.lower_bound()))
    }

    /// The steps not yet started, last first.
    #[inline]
    pub fn ahead(&self) -> &[D::ActionNumber] {
        self.steps.get(..self.left.into()).unwrap_or_default()
    }

    #[inline]
    pub fn advance(&mut self) {
        self.left = self.left.saturating_sub(1);
    }

    /// The candidate of the step at `place` in `steps`.
    #[inline(always)]
    pub fn candidate(&self, place: usize) -> Option<u64> {
        self.ids.as_ref().get(place)?.get()
    }

    /// The steps not yet started, in order, and where they happen.
    #[inline]
    pub fn later(&self) -> impl Iterator<Item = (D::Action, Option<Waypoint<D>>)> {
        self.ahead().iter().enumerate().rev().filter_map(|(place, &action)| {
            let slot = self.slots.as_ref().get(place).copied().unwrap_or(0);
            located(self.domain, action.into(), slot, self.candidate(place))
        })
    }

    /// False if there is no room.
    #[inline(always)]
    pub fn try_add(&mut self, action: usize) -> bool {
        let has_room = !D::IS_LOADED || self.steps.len() < self.domain.max_steps();
        has_room && action.try_into().is_ok_and(|action| self.steps.try_add(action))
    }

    /// Undoes `advance`. False if there is no room, as a patch may have lowered `max_steps`.
    pub fn put_back(&mut self, action: usize, candidate: Option<u64>) -> bool {
        let place = usize::from(self.left);
        // A save leaves out the steps that have started.
        if place == self.steps.len() && !self.try_add(action) {
            return false;
        }
        self.ids.as_mut().get_mut(place).into_iter().for_each(|id| *id = Id::new(candidate));
        self.left = self.left.saturating_add(1);
        true
    }

    /// Has the steps ahead that were to happen at `from` use the candidate `to`.
    pub fn redirect(&mut self, from: Waypoint<D>, to: Option<u64>) {
        let steps = self.steps.iter().zip(self.slots.as_ref());
        for ((&action, &slot), id) in steps.zip(self.ids.as_mut()).take(self.left.into()) {
            if located(self.domain, action.into(), slot, id.get()).is_some_and(|(_, waypoint)| waypoint == Some(from)) {
                *id = Id::new(to);
            }
        }
    }
}

/// The action with this number, and where it happens.
#[inline]
fn located<D: Domain>(
    domain: D,
    action: usize,
    slot: u8,
    candidate: Option<u64>,
) -> Option<(D::Action, Option<Waypoint<D>>)> {
    let site = Site::planned(domain, action, slot.into());
    Some((domain.actions().get(action)?, site.map(|site| Waypoint::new(site.target(), candidate))))
}

/// What is left of a plan for `goal`: perhaps the running step, and then the steps ahead on a route.
pub(super) struct Course<'a, D: Domain> {
    pub goal: usize,
    pub step: Option<Underway<D>>,
    pub route: &'a Route<D>,
}

impl<D: Domain> Course<'_, D> {
    /// Why it does not lead from `state` to the goal, if it does not.
    #[inline]
    pub fn fault(
        &self,
        state: D::Bits,
        usable: ActionSet<D>,
        distances: Option<&mut dyn Prices<D>>,
        meets_goal: impl FnOnce(D::Bits) -> bool,
    ) -> Option<PlanReason> {
        let end = match self.follow(state, usable, distances) {
            Ok((end, _)) => end,
            Err(why) => return Some(why),
        };
        match (self.step.is_none() && self.route.left == 0, self.route.is_partial) {
            (true, true) => Some(PlanReason::Continued),
            (false, true) => None,
            _ if meets_goal(end) => None,
            (true, false) => Some(PlanReason::FellShort),
            (false, false) => Some(PlanReason::FactsChanged),
        }
    }

    /// Where it leads from `state`, and the domain's cost for it.
    #[inline(always)]
    fn follow(
        &self,
        mut state: D::Bits,
        usable: ActionSet<D>,
        distances: Option<&mut dyn Prices<D>>,
    ) -> Result<(D::Bits, u32), PlanReason> {
        if let Some(journeys) = Journeys::of(self.route.domain) {
            return Itinerary::new(journeys, state, distances).follow(self.step, self.route, usable);
        }
        let mut total = 0u32;
        let mut take = |action, outcome: Option<(D::Bits, u32)>| {
            if !usable.members.contains(action) {
                return Err(PlanReason::ActionUnavailable);
            }
            let (next, cost) = outcome.ok_or(PlanReason::FactsChanged)?;
            total = total.saturating_add(cost);
            Ok(next)
        };
        if let Some(step) = self.step {
            state = take(step.number.into(), step.completed(state))?;
        }
        for &action in self.route.ahead().iter().rev() {
            state = take(action.into(), outcome_of(self.route.domain, action.into(), state))?;
        }
        Ok((state, total))
    }

    /// The domain's cost for it without journeys, if it can be followed from `state`.
    pub fn cost(&self, state: D::Bits) -> Option<u32> {
        self.follow(state, ActionSet::all(), None).ok().map(|(_, cost)| cost)
    }

    /// Its cost with what the hooks add, or `u32::MAX` for a veto. Of a partial plan, only what the
    /// whole cost when it was made is known.
    pub fn price(&self, state: D::Bits, prices: &mut dyn Prices<D>) -> u32 {
        if self.route.is_partial { self.route.cost } else { self.price_steps(state, prices).unwrap_or(u32::MAX) }
    }

    /// A step that holds its claim cannot be vetoed, since it may hold the last of something, and once
    /// entered it has no way left to go.
    pub fn price_steps(&self, state: D::Bits, prices: &mut dyn Prices<D>) -> Option<u32> {
        let journeys = Journeys::of(self.route.domain);
        let (_, mut total) = self.follow(state, ActionSet::all(), Some(&mut *prices)).ok()?;
        let (mut from, mut phase) = (None, self.step.map_or(Phase::Claiming, |step| step.phase));
        let running = |step: Underway<D>| Some((step.domain.actions().get(step.number.into())?, step.waypoint()));
        for (action, to) in self.step.and_then(running).into_iter().chain(self.route.later()) {
            let travel = to.filter(|_| phase != Phase::Acting).map_or(Some(0), |to| match journeys {
                None => prices.travel(from, to),
                Some(journeys) if phase == Phase::Approaching => {
                    Itinerary::new(journeys, state, Some(&mut *prices)).go(to)
                }
                Some(_) => Some(0),
            });
            for cost in [prices.added_cost(action), travel] {
                total = total.saturating_add(if phase == Phase::Claiming { cost? } else { cost.unwrap_or(0) });
            }
            (from, phase) = (to.or(from), Phase::Claiming);
        }
        Some(total)
    }
}
