//! The planner: a walk down an exact table where there is one, and A* elsewhere.

mod answers;
mod anytime;
mod asked;
mod budget;
mod estimate;
mod explore;
mod frames;
mod guide;
mod heap;
mod informed;
mod narrow;
mod open;
mod order;
mod pool;
mod radix;
#[cfg(feature = "alloc")]
mod retune;
mod rota;
mod search;
mod storage;
mod ticket;
mod twist;
mod walk;

pub(crate) use anytime::{Drafts, Move};
pub use pool::MAX_NODES;
#[cfg(feature = "alloc")]
pub use storage::SizeError;
pub use storage::Storage;
pub use ticket::Ticket;
pub(crate) use {estimate::Trust, twist::Twist};

use crate::__private::TableStore;
use crate::{Domain, Hooks, Named, Plan, PlanError, Query, tuning};
use answers::{Answers, World};
use asked::Asked;
use budget::Budget;
use core::fmt;
use core::task::Poll;
use search::Search;

/// A planner with room for `NODES` search nodes inside it. Its methods are on [`AnyPlanner`].
///
/// A node takes 16 bytes and one state. A new planner is all zero bytes, so in a `static` it takes
/// no room in the binary.
pub type Planner<D, const NODES: usize> = AnyPlanner<D, storage::Inline<D, NODES>>;

/// A planner whose nodes are on the heap, as many as you ask for at run time. Its methods are on
/// [`AnyPlanner`].
#[cfg(feature = "alloc")]
pub type HeapPlanner<D> = AnyPlanner<D, storage::Heap<D>>;

/// Finds cheapest plans. Make one as a [`Planner`] or, with the `alloc` feature, a `HeapPlanner`.
///
/// The same query gives the same plan on every target and in every build profile, whatever the
/// planner did before.
pub struct AnyPlanner<D: Domain, S: ?Sized> {
    searches: u32,
    budget: Budget,
    search: Search<D>,
    asked: Asked<D>,
    answers: Answers<D>,
    /// For a quick try beside the paused search.
    spare_answers: Answers<D>,
    rebuilt: D::Rebuilt,
    storage: S,
}

impl<D: Domain, const NODES: usize> Planner<D, NODES> {
    /// An idle planner, without a budget.
    pub const fn new() -> Self {
        const { assert!(NODES <= MAX_NODES, "a planner holds at most `goap_core::MAX_NODES` nodes") };
        Self::EMPTY
    }

    // A constant, so that even a debug build writes it in place with no copies on the stack.
    const EMPTY: Self = Self::on(storage::Inline::EMPTY);
}

impl<D: Domain, const NODES: usize> Default for Planner<D, NODES> {
    fn default() -> Self {
        Self::new()
    }
}

#[cfg(feature = "alloc")]
impl<D: Domain> HeapPlanner<D> {
    /// An idle planner with room for `nodes` search nodes. It never allocates again.
    ///
    /// # Errors
    ///
    /// If `nodes` is more than [`MAX_NODES`] or than the allocator will give.
    pub fn with_nodes(nodes: usize) -> Result<Self, SizeError> {
        storage::Heap::new(nodes).map(Self::on)
    }
}

impl<D: Domain, S: Storage<D>> AnyPlanner<D, S> {
    const fn on(storage: S) -> Self {
        Self {
            search: Search::IDLE,
            asked: Asked::NOTHING,
            answers: Answers::EMPTY,
            spare_answers: Answers::EMPTY,
            budget: Budget::UNLIMITED,
            searches: 0,
            rebuilt: TableStore::EMPTY,
            storage,
        }
    }
}

impl<D: Domain, S: Storage<D> + ?Sized> AnyPlanner<D, S> {
    /// A cheapest plan from `start` to `goal`. It runs to the end, whatever the budget.
    ///
    /// # Errors
    ///
    /// The [`PlanError`] that says why there is none.
    #[inline]
    pub fn plan(&mut self, start: D::State, goal: D::Goal) -> Result<Plan<D>, PlanError> {
        self.count_search();
        let mut plan = Plan::<D>::empty(Some(goal));
        let table = tuning::policy::<D>(&self.rebuilt, goal.__index(), D::__pack(start));
        let walked = table.map(|table| walk::follow(table, &mut plan));
        self.search.progress.expansions = plan.actions().len() as u32;
        walked.unwrap_or_else(|| self.search_for(start, goal, &mut plan)).map(|()| plan)
    }

    #[cfg_attr(not(optimize_for_size), inline(never))]
    fn search_for(&mut self, start: D::State, goal: D::Goal, plan: &mut Plan<D>) -> Result<(), PlanError> {
        let (query, mut retuned) = (Query::new(start, goal), None);
        let query = tuning::lend(&self.rebuilt, &query, &mut retuned);
        self.search.prepare(query);
        Self::finished(self.search.run(self.storage.memory(), query, None, &mut (), u32::MAX, plan))
    }

    /// Like [`plan`](Self::plan), for any [`Query`].
    ///
    /// # Errors
    ///
    /// The [`PlanError`] that says why there is no plan.
    pub fn solve(&mut self, query: &Query<'_, D>) -> Result<Plan<D>, PlanError> {
        self.solve_in_world(query, None)
    }

    /// Like [`solve`](Self::solve), with the costs and vetoes of `hooks`.
    ///
    /// # Errors
    ///
    /// The [`PlanError`] that says why there is no plan.
    pub fn solve_with(&mut self, query: &Query<'_, D>, hooks: &mut impl Hooks<D>) -> Result<Plan<D>, PlanError> {
        if cfg!(optimize_for_size) {
            return self.solve_in_world(query, Some(hooks));
        }
        // A walk down a table is so short that calls through `dyn` would double it.
        self.count_search();
        let (mut plan, mut retuned) = (Plan::empty(None), None);
        let query = tuning::lend(&self.rebuilt, query, &mut retuned);
        let walked = self.search.begin_query(query, Some(&mut World::new(hooks, &mut self.answers, false)), &mut plan);
        let answer = walked.unwrap_or_else(|| {
            let mut world = World::<D>::new(hooks, &mut self.answers, true);
            Self::finished(self.search.run(
                self.storage.memory(),
                query,
                Some(&mut world),
                &mut (),
                u32::MAX,
                &mut plan,
            ))
        });
        answer.map(|()| plan)
    }

    #[inline(always)]
    pub(crate) fn solve_in_world(
        &mut self,
        query: &Query<'_, D>,
        hooks: Option<&mut dyn Hooks<D>>,
    ) -> Result<Plan<D>, PlanError> {
        let mut plan = Plan::empty(None);
        self.solve_into(query, hooks, &mut plan).map(|()| plan)
    }

    /// [`solve_with`](Self::solve_with) into the empty `plan`.
    #[inline(always)]
    pub(crate) fn solve_into(
        &mut self,
        query: &Query<'_, D>,
        hooks: Option<&mut dyn Hooks<D>>,
        plan: &mut Plan<D>,
    ) -> Result<(), PlanError> {
        Self::finished(self.work(query, hooks, false, u32::MAX, plan))
    }

    /// An explanation's search, among `facts` and the query's actions, whatever the compiler found relevant.
    pub(crate) fn solve_twisted(
        &mut self,
        query: &Query<'_, D>,
        facts: D::Bits,
        hooks: Option<&mut dyn Hooks<D>>,
        twist: &mut impl Twist<D>,
    ) -> Result<Plan<D>, PlanError> {
        self.count_search();
        let mut retuned = None;
        let query = tuning::lend(&self.rebuilt, query, &mut retuned);
        self.search.prepare_within(query, facts, query.actions.members);
        let (mut world, mut plan) =
            (hooks.map(|hooks| World::<D>::new(hooks, &mut self.answers, false)), Plan::empty(None));
        let answer = self.search.run(self.storage.memory(), query, world.as_mut(), twist, u32::MAX, &mut plan);
        Self::finished(answer).map(|()| plan)
    }

    /// The states that the latest search expanded. A walk down an exact table counts its steps, and other work as
    /// the expansions that would have taken as long.
    pub fn expansions(&self) -> u32 {
        self.search.progress.expansions
    }

    /// The most nodes that any of its searches has used.
    pub fn peak_nodes(&self) -> usize {
        self.search.peak_nodes as usize
    }

    /// How many searches it has begun. The count wraps.
    pub fn searches(&self) -> u32 {
        self.searches
    }

    /// The number of nodes it has room for.
    pub fn capacity(&self) -> usize {
        self.storage.capacity()
    }

    #[inline(always)]
    fn count_search(&mut self) {
        self.searches = self.searches.wrapping_add(1);
        self.budget.drop_paused();
    }

    #[inline]
    fn work(
        &mut self,
        query: &Query<'_, D>,
        hooks: Option<&mut dyn Hooks<D>>,
        resume: bool,
        limit: u32,
        plan: &mut Plan<D>,
    ) -> Poll<Result<(), PlanError>> {
        if !resume {
            self.count_search();
        }
        let mut retuned = None;
        let query = tuning::lend(&self.rebuilt, query, &mut retuned);
        let mut world = hooks.map(|hooks| World::<D>::new(hooks, &mut self.answers, resume));
        if !resume && let Some(answer) = self.search.begin_query(query, world.as_mut(), plan) {
            return Poll::Ready(answer);
        }
        self.search.run(self.storage.memory(), query, world.as_mut(), &mut (), limit, plan)
    }

    /// Without a budget a search cannot pause: its few passes expand each node once at most.
    #[inline(always)]
    fn finished<T>(progress: Poll<Result<T, PlanError>>) -> Result<T, PlanError> {
        match progress {
            Poll::Ready(outcome) => outcome,
            Poll::Pending => Err(PlanError::OutOfNodes),
        }
    }
}

impl<D: Domain, S: Storage<D>> fmt::Debug for AnyPlanner<D, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Planner")
            .field("domain", &D::NAME)
            .field("capacity", &self.capacity())
            .field("peak_nodes", &self.peak_nodes())
            .finish_non_exhaustive()
    }
}
