//! What the hooks have said during one search.

use crate::__private::Array;
use crate::{Domain, Hooks};

const UNASKED: u8 = 0;
const ALLOWED: u8 = 1;
const VETOED: u8 = 2;

pub struct Answers<D: Domain> {
    asked: D::Asked,
    costs: D::Answers,
}

impl<D: Domain> Answers<D> {
    pub const EMPTY: Self = Self { asked: Array::ZERO, costs: Array::ZERO };
}

/// The hooks behind their remembered answers.
pub struct World<'a, D: Domain> {
    hooks: &'a mut dyn Hooks<D>,
    answers: &'a mut Answers<D>,
}

impl<'a, D: Domain> World<'a, D> {
    #[inline]
    pub fn new(hooks: &'a mut dyn Hooks<D>, answers: &'a mut Answers<D>, remember: bool) -> Self {
        if !remember {
            answers.asked.as_mut().fill(UNASKED);
        }
        Self { hooks, answers }
    }

    /// What the world adds to `action`, travel included, or `None` for a veto.
    ///
    /// `last_target` counts from 1, and moves on to the action's target if it has one.
    #[cfg_attr(not(optimize_for_size), inline(always))]
    pub fn surcharge(&mut self, action: usize, last_target: &mut usize) -> Option<u64> {
        let added = self.added_cost(action)?;
        let to = usize::from(D::OPS.get(action)?.target);
        if D::TARGETS.is_empty() || to == 0 {
            return Some(added.into());
        }
        Some(u64::from(added) + u64::from(self.travel(core::mem::replace(last_target, to), to)?))
    }

    #[inline(always)]
    pub fn added_cost(&mut self, action: usize) -> Option<u32> {
        self.ask(action, |hooks| hooks.added_cost(*D::ACTIONS.get(action)?))
    }

    /// Both targets count from 1, and from 0 is from where the agent stands.
    #[inline(always)]
    pub fn travel(&mut self, from: usize, to: usize) -> Option<u32> {
        let target = |number: usize| D::TARGETS.get(number.wrapping_sub(1)).copied();
        let journey =
            D::ACTIONS.len().wrapping_add(from.wrapping_mul(D::TARGETS.len())).wrapping_add(to.wrapping_sub(1));
        self.ask(journey, |hooks| hooks.travel(target(from), target(to)?))
    }

    #[inline(always)]
    fn ask(&mut self, question: usize, put: impl FnOnce(&mut dyn Hooks<D>) -> Option<u32>) -> Option<u32> {
        let asked = self.answers.asked.as_mut().get_mut(question)?;
        let cost = self.answers.costs.as_mut().get_mut(question)?;
        if *asked == UNASKED {
            (*asked, *cost) = put(self.hooks).map_or((VETOED, 0), |cost| (ALLOWED, cost));
        }
        (*asked == ALLOWED).then_some(*cost)
    }
}
