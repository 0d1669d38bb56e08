//! What a search asks of an estimate, and the estimate that the compiler's tables give.

use super::answers::World;
use super::narrow::narrow;
use super::pool::Place;
use crate::Domain;
use crate::query::Aim;

/// Narrowing costs about as much as this many expansions, so shorter searches go without.
const NARROW_AFTER: u32 = 12;

/// Why an estimate ends a pass.
pub enum Veto {
    /// It has proved that there is no plan.
    NoPlan,
    /// It has met a condition that it had left out, and has changed, so the pass must start again.
    Obstacle,
}

/// Guides A*. The bounds must never exceed the cost of a cheapest plan that keeps to the actions it offers.
pub trait Estimate<D: Domain> {
    /// A lower bound on the cost from `place` to the goal, or [`DEAD_END`](crate::__private::DEAD_END).
    fn bound(&mut self, place: Place<D::Bits>, world: Option<&mut World<'_, D>>) -> Bound;

    /// A dearer and better bound than `known`, for a place whose first bound was not final. With it come the
    /// expansions that would have taken as long, so that a budget still bounds the time.
    fn sharpen(&mut self, _place: Place<D::Bits>, known: u32, _world: Option<&mut World<'_, D>>) -> (u32, u32) {
        (known, 0)
    }

    /// A quick bound for after `action`, from what is known of the place that was last asked for its actions.
    fn glimpse(&mut self, _action: usize, _next: Place<D::Bits>, _world: Option<&mut World<'_, D>>) -> u32 {
        0
    }

    /// The actions to try at `place`, as the search's expansion number `expansions`.
    fn actions(&mut self, place: Place<D::Bits>, expansions: u32) -> Result<D::ActionBits, Veto>;
}

#[derive(Clone, Copy)]
pub struct Bound {
    pub cost: u32,
    /// Whether [`Estimate::sharpen`] would add nothing.
    pub is_final: bool,
}

/// The pattern databases. Their bounds are consistent, and know nothing of hooks.
pub struct Tables<'a, D: Domain> {
    pub aim: &'a Aim<'a, D>,
    pub start: D::Bits,
    pub actions: &'a mut D::ActionBits,
    pub trust: Trust,
}

/// How much of what the compiler worked out for the goal still holds for a search.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Trust {
    All,
    /// The plan must take an action that the goal may have no use for.
    Distances,
    /// Some costs are below the compiled ones.
    DeadEnds,
}

impl Trust {
    /// As much of a table's distance as holds.
    #[inline(always)]
    pub fn of(self, distance: u32) -> u32 {
        if self == Self::DeadEnds && distance != crate::__private::DEAD_END { 0 } else { distance }
    }
}

impl<D: Domain> Estimate<D> for Tables<'_, D> {
    #[inline(always)]
    fn bound(&mut self, place: Place<D::Bits>, _: Option<&mut World<'_, D>>) -> Bound {
        Bound { cost: self.trust.of(self.aim.estimate(place.state)), is_final: true }
    }

    #[inline(always)]
    fn actions(&mut self, _: Place<D::Bits>, expansions: u32) -> Result<D::ActionBits, Veto> {
        if !D::ACTION_LINKS.is_empty() && expansions == NARROW_AFTER && self.trust == Trust::All {
            *self.actions = narrow(self.start, *self.aim, *self.actions).ok_or(Veto::NoPlan)?;
        }
        Ok(*self.actions)
    }
}
