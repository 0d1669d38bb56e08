//! What the optional parts are told.

use crate::agent::route::Course;
use crate::{ActionSet, AnyPlanner, Domain, Storage};

/// A planner of any size, for which the table needs no code of its own.
pub type Planner<D> = AnyPlanner<D, dyn Storage<D>>;
/// The actions that a goal's plan may use.
pub type Usable<'a, D> = dyn FnMut(usize) -> ActionSet<D> + 'a;

/// How things stand now, which may be some ticks after a search began.
#[derive(Clone, Copy)]
pub(in crate::agent) struct Present<D: Domain> {
    pub state: D::Bits,
    /// The actions that only a rest keeps from the agent.
    pub resting: D::ActionBits,
}

/// A new plan, and the sound one that it would replace.
pub(in crate::agent) struct Contest<'a, D: Domain> {
    pub new: Course<'a, D>,
    pub old: Option<Course<'a, D>>,
    /// The goals that were searched for.
    pub aim: D::GoalBits,
    pub state: D::Bits,
    /// The new plan begins with the running action, at a better candidate.
    pub turns: bool,
}
