//! What the hooks have said during one search.

use crate::__private::Array;
use crate::site::{Sites, has_candidates, is_offered};
use crate::{Domain, Hooks, Site};

const UNASKED: u8 = 0;
const ALLOWED: u8 = 1;
const VETOED: u8 = 2;

pub struct Answers<D: Domain> {
    asked: D::Asked,
    costs: D::Answers,
}

impl<D: Domain> Answers<D> {
    pub const EMPTY: Self = Self { asked: Array::ZERO, costs: Array::ZERO };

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

/// The number of the action's target, from 0.
#[inline(always)]
pub fn target_of<D: Domain>(action: usize) -> Option<usize> {
    usize::from(D::OPS.get(action).filter(|_| !D::TARGETS.is_empty())?.target).checked_sub(1)
}

/// The candidate at which `action` led to `state`.
#[inline(always)]
pub fn slot_in<D: Domain>(action: usize, state: D::Bits) -> usize {
    let first = target_of::<D>(action).filter(|_| has_candidates::<D>()).map(|target| Sites::of::<D>().first(target));
    first.map_or(0, |first| (D::LAST_TARGET.get(&state) as usize).saturating_sub(first.wrapping_add(1)))
}

impl<'a, D: Domain, H: Hooks<D> + ?Sized> World<'a, D, H> {
    const SITES: usize = match D::FIRST_SITES.last() {
        Some(&sites) => sites as usize,
        None => D::TARGETS.len(),
    };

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
        let Some(target) = target_of::<D>(action) else { return Some(added.into()) };
        if has_candidates::<D>() && slot >= self.candidates(target) {
            return None;
        }
        let to = Sites::of::<D>().first(target).wrapping_add(slot).wrapping_add(1);
        Some(u64::from(added) + u64::from(self.travel(core::mem::replace(last_site, to), to)?))
    }

    /// How many sites `action` can happen at; 1 if it has no target.
    #[inline(always)]
    pub fn slots(&mut self, action: usize) -> usize {
        target_of::<D>(action).filter(|_| has_candidates::<D>()).map_or(1, |target| self.candidates(target))
    }

    /// How many instances of `target` the search chooses among.
    #[inline(always)]
    pub fn candidates(&mut self, target: usize) -> usize {
        if !is_offered::<D>(target) {
            return 1;
        }
        let question = D::ACTIONS.len().wrapping_add(Self::SITES.wrapping_mul(Self::SITES + 1)).wrapping_add(target);
        let room = Sites::of::<D>().room(target);
        self.ask(question, |hooks| Some(hooks.candidates(*D::TARGETS.get(target)?).min(room) as u32)).unwrap_or(0)
            as usize
    }

    #[inline(always)]
    pub fn added_cost(&mut self, action: usize) -> Option<u32> {
        self.ask(action, |hooks| hooks.added_cost(*D::ACTIONS.get(action)?))
    }

    /// Both sites count from 1, and from 0 is from where the agent stands.
    #[inline(always)]
    pub fn travel(&mut self, from: usize, to: usize) -> Option<u32> {
        let journey = D::ACTIONS.len().wrapping_add(from.wrapping_mul(Self::SITES)).wrapping_add(to.wrapping_sub(1));
        self.ask(journey, |hooks| hooks.travel_between(Site::numbered(from), Site::numbered(to)?))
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
