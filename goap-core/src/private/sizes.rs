//! The room that planners and agents have for a domain.

use super::{Array, Bits, Buffer, Choice, Id, List, TableStore, Trip, Workspace};

/// A compiled domain has just the room that is stated here. A loaded one has that of its size class, which may be more.
pub trait Sizes: Copy + Eq + 'static {
    type Bits: Bits;
    type ActionBits: Bits;
    /// A bit per goal, and one more for an agent's order.
    type GoalBits: Bits;
    /// The action numbers of one plan.
    type Route: List<Self::ActionNumber>;
    /// The narrowest integer that numbers every action, and every goal with the order.
    type ActionNumber: Copy + Default + Into<usize> + TryFrom<usize> + Send + Sync;
    /// One entry per bit of `GoalBits` in use.
    type GoalShifts: Array<i16>;
    /// One entry per goal.
    type GoalCounts: Array<u32>;
    /// One entry per action, then one per journey, `(sites + 1) * sites`, and with candidates one per target. Then for
    /// each set of open routes, one more than there are journeys.
    type Asked: Buffer<u8>;
    type Answers: Buffer<u32>;
    /// One entry for each of `max_steps`, or none in a domain without candidates.
    type Slots: Array<u8>;
    /// What an agent keeps for each site, each of `max_steps`, and its running step; nothing without candidates.
    type SiteIds: Array<Id>;
    type StepIds: Array<Id>;
    type StepChoice: Array<Choice>;
    /// One state, or none where no claim can change a fact while its step is on its way.
    type Claimed: Array<Self::Bits>;
    /// One, or none where the state has no say in journeys.
    type Trips: Array<Trip<Self::Bits>>;
    /// As `GoalShifts`, but empty for lean agents, which wait for no rest.
    type Awaited: Array<i16>;
    /// A cost and a lower bound, or nothing in a domain whose plans are all proved.
    type CostBounds: Array<u32>;
    /// One entry for each of `max_rests`.
    type RestTimes: Array<u64>;
    /// One set of actions for each binary digit of `max_rests`.
    type RestPlanes: Array<Self::ActionBits>;
    /// A list with room for `max_conditions`.
    type PerCondition<T: Copy + Send + Sync + 'static>: List<T>;
    /// The memory for the tasks that are made from the domain's structure.
    type Workspace: Workspace<Self::Bits>;
    /// Where a planner keeps the tables that it has built from the domain's blueprints.
    type Rebuilt: TableStore<Self::Bits>;

    /// An empty one that lasts, so that it can be copied to the heap without passing through the stack.
    fn empty_workspace() -> &'static Self::Workspace;
}
