//! What the hooks have said during one search.

use crate::__private::{Bits, Buffer};
use crate::journeys::Journeys;
use crate::site::Sites;
use crate::{Domain, Hooks, Site};

const UNASKED: u8 = 0;
const ALLOWED: u8 = 1;
const VETOED: u8 = 2;

pub struct Answers<D: Domain> {
    asked: D::Asked,
    costs: D::Answers,
    domain: D,
}

impl<D: Domain> Answers<D> {
    pub const EMPTY: Self = Self { asked: Buffer::EMPTY, costs: Buffer::EMPTY, domain: D::ANY };

    /// Makes room for every question about a loaded domain.
    pub fn fit(&mut self, domain: D) {
        let questions = first_count(domain).wrapping_add(domain.targets().len());
        let questions = questions.wrapping_add(route_sets(domain).wrapping_mul(journey_count(domain).wrapping_add(1)));
        self.asked.fit(questions);
        self.costs.fit(questions);
        self.domain = domain;
    }

    #[inline]
    pub fn forget(&mut self) {
        let (asked, kept) = (self.asked.as_mut(), route_sets(self.domain).wrapping_mul(journey_count(self.domain)));
        let end = asked.len().wrapping_sub(kept);
        asked.get_mut(..end).unwrap_or_default().fill(UNASKED);
    }

    /// Where the questions about journeys begin for a set of open routes. The sets lie at the end, after a flag for each,
    /// so that a search forgets only those that it meets.
    fn open(&mut self, routes: u8) -> usize {
        let (asked, sets, journeys) = (self.asked.as_mut(), route_sets(self.domain), journey_count(self.domain));
        let first = asked.len().wrapping_sub(usize::from(routes).wrapping_mul(journeys));
        let flag = asked.len().wrapping_sub(sets.wrapping_mul(journeys)).wrapping_sub(routes.into());
        if asked.get_mut(flag).is_some_and(|flag| core::mem::replace(flag, ALLOWED) == UNASKED) {
            asked.get_mut(first..first.wrapping_add(journeys)).unwrap_or_default().fill(UNASKED);
        }
        first
    }
}

/// The hooks behind their remembered answers.
pub struct World<'a, D: Domain, H: ?Sized = dyn Hooks<D> + 'a> {
    hooks: &'a mut H,
    answers: &'a mut Answers<D>,
}

/// The questions about actions come first, then those about journeys, and from here on how many candidates there are.
#[inline(always)]
fn first_count<D: Domain>(domain: D) -> usize {
    domain.actions().len().wrapping_add(journey_count(domain))
}

#[inline(always)]
fn journey_count<D: Domain>(domain: D) -> usize {
    let sites = Sites(domain).count();
    sites.wrapping_mul(sites.wrapping_add(1))
}

/// In how many ways at least one route can be open.
#[inline(always)]
fn route_sets<D: Domain>(domain: D) -> usize {
    Journeys::of(domain).map_or(0, |journeys| 1usize.wrapping_shl(journeys.route_count()).wrapping_sub(1))
}

/// The number of the action's target, from 0.
#[inline(always)]
pub fn target_of<D: Domain>(domain: D, action: usize) -> Option<usize> {
    usize::from(domain.target_code(action).filter(|_| !domain.targets().is_empty())?).checked_sub(1)
}

/// The candidate at which `action` led to `state`.
#[inline(always)]
pub fn slot_in<D: Domain>(domain: D, action: usize, state: D::Bits) -> usize {
    let first = target_of(domain, action).filter(|_| domain.has_candidates()).map(|target| Sites(domain).first(target));
    first.map_or(0, |first| (domain.last_target().get(&state) as usize).saturating_sub(first.wrapping_add(1)))
}

impl<'a, D: Domain, H: Hooks<D> + ?Sized> World<'a, D, H> {
    #[inline]
    pub fn new(hooks: &'a mut H, answers: &'a mut Answers<D>, remember: bool) -> Self {
        if !remember {
            answers.forget();
        }
        Self { hooks, answers }
    }

    /// What the world adds to `action` at its target's candidate `slot`, travel included, or `None` for a veto.
    ///
    /// `last_site` counts from 1, and moves on to the action's site if it has one.
    #[cfg_attr(not(optimize_for_size), inline(always))]
    pub fn surcharge(&mut self, action: usize, slot: usize, last_site: &mut usize) -> Option<u64> {
        let added = self.added_cost(action)?;
        let Some(target) = target_of(self.answers.domain, action) else { return Some(added.into()) };
        if self.answers.domain.has_candidates() && slot >= self.candidates(target) {
            return None;
        }
        let to = Sites(self.answers.domain).first(target).wrapping_add(slot).wrapping_add(1);
        Some(u64::from(added) + u64::from(self.travel(core::mem::replace(last_site, to), to, 0)?))
    }

    /// The state in which `action` starts at the candidate `slot`, and what the world and the journey there add to it.
    pub fn go(&mut self, journeys: Journeys<D>, action: usize, slot: usize, state: D::Bits) -> Option<(D::Bits, u64)> {
        let domain = self.answers.domain;
        let may_apply =
            !domain.reads(action).and(journeys.writes()).is_zero() || domain.outcome(action, state).is_some();
        let added = may_apply.then(|| self.added_cost(action))??;
        let Some(target) = journeys.target(action, &state) else { return Some((state, added.into())) };
        let (from, to) =
            (domain.last_target().get(&state), Sites(domain).first(target).wrapping_add(slot).wrapping_add(1));
        let distance = self.travel(from as usize, to, journeys.open_routes(&state))?;
        let (mut arrival, fare) = journeys.travel(state, distance)?;
        domain.last_target().set(&mut arrival, to as i32);
        Some((arrival, fare.wrapping_add(added.into())))
    }

    /// How many sites `action` can happen at in `state`; 1 if it has no target.
    #[inline(always)]
    pub fn slots(&mut self, action: usize, state: &D::Bits) -> usize {
        let domain = self.answers.domain;
        let target = Journeys::of(domain).map_or_else(|| target_of(domain, action), |each| each.target(action, state));
        target.filter(|_| domain.has_candidates()).map_or(1, |target| self.candidates(target))
    }

    /// How many instances of `target` the search chooses among.
    #[inline(always)]
    pub fn candidates(&mut self, target: usize) -> usize {
        let domain = self.answers.domain;
        if !domain.is_offered(target) {
            return 1;
        }
        let question = first_count(domain).wrapping_add(target);
        let room = Sites(domain).room(target);
        self.ask(question, |hooks| Some(hooks.candidates(domain.targets().get(target)?).min(room) as u32)).unwrap_or(0)
            as usize
    }

    #[inline(always)]
    pub fn added_cost(&mut self, action: usize) -> Option<u32> {
        let domain = self.answers.domain;
        self.ask(action, |hooks| hooks.added_cost(domain.actions().get(action)?))
    }

    /// Both sites count from 1, and from 0 is from where the agent stands.
    #[inline(always)]
    pub fn travel(&mut self, from: usize, to: usize, open_routes: u8) -> Option<u32> {
        let (domain, routes) = (self.answers.domain, if D::MAY_HAVE_JOURNEYS { open_routes } else { 0 });
        let first = if routes == 0 { domain.actions().len() } else { self.answers.open(routes) };
        let journey = first.wrapping_add(from.wrapping_mul(Sites(domain).count())).wrapping_add(to.wrapping_sub(1));
        let site = |number| Some(Site::numbered(domain, number)?.__with_routes(routes));
        self.ask(journey, |hooks| hooks.travel_between(site(from), site(to)?))
    }

    #[inline(always)]
    fn ask(&mut self, question: usize, put: impl FnOnce(&mut H) -> Option<u32>) -> Option<u32> {
        let asked = self.answers.asked.as_mut().get_mut(question)?;
        let cost = self.answers.costs.as_mut().get_mut(question)?;
        if *asked == UNASKED {
            (*asked, *cost) = put(self.hooks).map_or((VETOED, 0), |cost| (ALLOWED, cost));
        }
        (*asked == ALLOWED).then_some(*cost)
    }
}
