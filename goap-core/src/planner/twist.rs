//! What an explanation may ask of a search, and a query cannot.

use super::estimate::Trust;
use crate::Domain;
use crate::query::Aim;

/// `()` is a query as it stands.
pub trait Twist<D: Domain> {
    /// Whether it is `()`.
    const IS_NONE: bool = false;

    /// An action that the plan must take.
    fn owed(&self) -> Option<usize>;
    /// What a step costs, given what it would cost with the hooks alone.
    fn cost(&self, action: usize, usual: u64) -> u64;
    /// Whether [`Self::cost`] changes that for `action`.
    fn changes(&self, action: usize) -> bool;
    /// Whether it may take more off an action than that costs without its journey.
    fn cuts_into_travel(&self) -> bool;
    fn trust(&self) -> Trust;
    /// Whether the search looks for a state by a test of its own, of which its aim says nothing.
    fn is_blind(&self) -> bool;
    /// False if only the state at the end matters, however long or dear the way there.
    fn wants_steps(&self) -> bool;
    /// It sees every state that the search takes up once the owed action is behind it.
    fn is_end(&mut self, domain: D, aim: &Aim<'_, D>, state: D::Bits) -> bool;
}

impl<D: Domain> Twist<D> for () {
    const IS_NONE: bool = true;

    #[inline(always)]
    fn owed(&self) -> Option<usize> {
        None
    }

    #[inline(always)]
    fn cost(&self, _: usize, usual: u64) -> u64 {
        usual
    }

    #[inline(always)]
    fn changes(&self, _: usize) -> bool {
        false
    }

    #[inline(always)]
    fn cuts_into_travel(&self) -> bool {
        false
    }

    #[inline(always)]
    fn trust(&self) -> Trust {
        Trust::All
    }

    #[inline(always)]
    fn is_blind(&self) -> bool {
        false
    }

    #[inline(always)]
    fn wants_steps(&self) -> bool {
        true
    }

    #[inline(always)]
    fn is_end(&mut self, domain: D, aim: &Aim<'_, D>, state: D::Bits) -> bool {
        aim.is_met(domain, state)
    }
}
