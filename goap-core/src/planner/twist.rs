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
    /// The most that [`Self::cost`] takes off `action`.
    fn cut(&self, action: usize) -> u64;
    fn trust(&self) -> Trust;
    /// Whether the search looks for a state by a test of its own, of which its aim says nothing.
    fn is_blind(&self) -> bool;
    /// False if only the state at the end matters, however long or dear the way there.
    fn wants_steps(&self) -> bool;
    /// It sees every state that the search takes up once the owed action is behind it.
    fn is_end(&mut self, aim: &Aim<'_, D>, state: D::Bits) -> bool;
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
    fn cut(&self, _: usize) -> u64 {
        0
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
    fn is_end(&mut self, aim: &Aim<'_, D>, state: D::Bits) -> bool {
        aim.is_met(state)
    }
}
