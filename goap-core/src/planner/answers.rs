//! What the hooks have said during one search.

use crate::__private::Buffer;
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
        self.asked.fit(questions);
        self.costs.fit(questions);
        self.domain = domain;
    }

    #[inline]
    pub fn forget(&mut self) {
        self.asked.as_mut().fill(UNASKED);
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
    let sites = Sites(domain).count();
    domain.actions().len().wrapping_add(sites.wrapping_mul(sites.wrapping_add(1)))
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
        Some(u64::from(added) + u64::from(self.travel(core::mem::replace(last_site, to), to)?))
    }

    /// How many sites `action` can happen at; 1 if it has no target.
    #[inline(always)]
    pub fn slots(&mut self, action: usize) -> usize {
        target_of(self.answers.domain, action)
            .filter(|_| self.answers.domain.has_candidates())
            .map_or(1, |target| self.candidates(target))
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
    pub fn travel(&mut self, from: usize, to: usize) -> Option<u32> {
        let domain = self.answers.domain;
        let journey = domain
            .actions()
            .len()
            .wrapping_add(from.wrapping_mul(Sites(domain).count()))
            .wrapping_add(to.wrapping_sub(1));
        self.ask(journey, |hooks| hooks.travel_between(Site::numbered(domain, from), Site::numbered(domain, to)?))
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
