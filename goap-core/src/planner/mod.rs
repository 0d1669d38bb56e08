//! The planner's public face, and all of a search that depends on the domain's type.

mod answers;
mod asked;
mod budget;
mod estimate;
mod explore;
mod fit;
mod frames;
#[cfg(feature = "alloc")]
mod hired;
mod narrow;
mod on_tables;
mod on_task;
mod order;
mod pool;
mod radix;
#[cfg(feature = "alloc")]
mod retune;
mod rota;
mod search;
mod stats;
mod storage;
mod ticket;
mod twist;
mod walk;
mod workspace;

#[cfg(feature = "alloc")]
pub use hired::Hired;
pub use pool::MAX_NODES;
pub use stats::SearchStats;
#[cfg(feature = "alloc")]
pub use storage::SizeError;
pub use storage::Storage;
pub use ticket::Ticket;
pub use workspace::{Lodging, Room, Workspace, scratch_nodes};
pub(crate) use {estimate::Trust, twist::Twist};

use crate::__private::TableStore;
use crate::domain::common;
use crate::journeys::Journeys;
use crate::search::Pause;
use crate::tuning::{Distances, Eviction};
use crate::{Domain, Hooks, Named, Plan, PlanError, Query, SearchRoute};
use answers::{Answers, World};
use asked::Asked;
use budget::Budget;
use core::fmt;
use core::task::Poll;
use on_tables::Answer;
use search::{Errand, Search};
use stats::Tally;

/// A planner with room for `NODES` search nodes inside it. Its methods are on [`AnyPlanner`].
///
/// A node takes one state and 16 bytes, or 28 in a domain that takes an effort. A new planner is all zero bytes, so in a
/// `static` it takes no room in the binary.
pub type Planner<D, const NODES: usize> = AnyPlanner<D, storage::Inline<D, NODES>>;

/// A planner whose nodes are on the heap, as many as you ask for at run time. Its methods are on
/// [`AnyPlanner`].
#[cfg(feature = "alloc")]
pub type HeapPlanner<D> = AnyPlanner<D, storage::Heap<D>>;

/// Finds cheapest plans. Make one as a [`Planner`] or, with the `alloc` feature, a `HeapPlanner`.
///
/// The same query gives the same plan on every target and in every build profile, whatever the
/// planner did before, as long as it has [room](Self#method.rebuild_tables) for each tuning that it meets.
pub struct AnyPlanner<D: Domain, S: ?Sized> {
    searches: u32,
    tally: Tally,
    budget: Budget,
    search: Search<D>,
    asked: Asked<D>,
    answers: Answers<D>,
    /// For a quick try beside the paused search.
    spare_answers: Answers<D>,
    rebuilt: D::Rebuilt,
    /// The one that its memory is sized for.
    domain: D,
    keeper: D::Keeper,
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
        let mut planner = Self::on(storage::Heap::new(nodes)?);
        crate::tuning::reserve(planner.domain, &mut planner.rebuilt);
        Ok(planner)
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
            tally: Tally::ZERO,
            rebuilt: TableStore::EMPTY,
            domain: D::ANY,
            keeper: D::NO_KEEPER,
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
        let domain = common(start, goal);
        self.__serve(domain)?;
        self.count_search();
        let mut plan = Plan::<D>::empty(Some(goal));
        let packed = D::__pack(start);
        let distances =
            Distances::lend(domain, &mut self.rebuilt, core::iter::once(goal.__index()), packed, Eviction::Allowed);
        let walked = distances.with_policy(
            goal.__index(),
            packed,
            #[inline(always)]
            |table| walk::follow(domain, table, &mut plan),
        );
        self.search.note_walk(&plan);
        let answer = walked.unwrap_or_else(|| self.search_for(start, goal, &mut plan));
        Self::locate(domain, packed, &mut plan);
        self.tally.count(answer);
        answer.map(|()| plan)
    }

    #[cfg_attr(not(optimize_for_size), inline(never))]
    fn search_for(&mut self, start: D::State, goal: D::Goal, plan: &mut Plan<D>) -> Answer {
        let query = &Query::new(start, goal);
        self.search.prepare(query);
        Self::finished(self.resume(query, None, &mut (), Pause::NEVER, plan))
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
        self.__serve(query.domain())?;
        // A walk down a table is so short that calls through `dyn` would double it.
        self.count_search();
        let (mut plan, distances) = (Plan::empty(None), Distances::of(query, &mut self.rebuilt, Eviction::Allowed));
        let walked = self.search.begin_query(
            query,
            distances,
            Some(&mut World::new(hooks, &mut self.answers, false)),
            &mut plan,
        );
        let answer =
            walked.unwrap_or_else(|| Self::finished(self.resume(query, Some(hooks), &mut (), Pause::NEVER, &mut plan)));
        self.tally.count(answer);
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
        self.__serve(query.domain())?;
        let is_alone = hooks.is_none();
        let answer = Self::finished(self.work(query, hooks, false, Pause::NEVER, plan));
        if is_alone {
            Self::locate(query.domain(), query.start, plan);
        }
        self.tally.count(answer);
        answer
    }

    /// An explanation's search, among `facts` and the query's actions, whatever the compiler found relevant.
    pub(crate) fn solve_twisted(
        &mut self,
        query: &Query<'_, D>,
        facts: D::Bits,
        hooks: Option<&mut dyn Hooks<D>>,
        twist: &mut impl Twist<D>,
    ) -> Result<Plan<D>, PlanError> {
        self.__serve(query.domain())?;
        self.count_search();
        self.search.prepare_within(query, facts, query.actions.members);
        self.answers.forget();
        let (mut plan, is_alone) = (Plan::empty(None), hooks.is_none());
        let answer = Self::finished(self.resume(query, hooks, twist, Pause::NEVER, &mut plan));
        if is_alone {
            Self::locate(query.domain(), query.start, &mut plan);
        }
        self.tally.count(answer);
        answer.map(|()| plan)
    }

    /// The states that the latest search expanded. A walk down an exact table counts its steps, and other work as
    /// the expansions that would have taken as long.
    pub fn expansions(&self) -> u32 {
        self.search.expansions()
    }

    /// What gave the latest search its answer.
    pub fn route(&self) -> SearchRoute {
        self.search.route
    }

    /// Its searches by outcome, and what they took.
    pub fn stats(&self) -> SearchStats {
        let stats = self.tally.read();
        SearchStats { expansions: stats.expansions.wrapping_add(self.expansions()), ..stats }
    }

    /// Starts the [`stats`](Self::stats) from nothing.
    pub fn reset_stats(&mut self) {
        self.tally = Tally::ZERO;
        self.tally.spend(self.expansions().wrapping_neg());
    }

    /// The most nodes that any of its searches has used.
    pub fn peak_nodes(&self) -> usize {
        self.search.tables.peak_nodes as usize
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
        self.tally.spend(self.expansions());
        self.budget.drop_paused();
    }

    /// Begins a search, or goes on with the paused one.
    #[inline]
    fn work(
        &mut self,
        query: &Query<'_, D>,
        mut hooks: Option<&mut dyn Hooks<D>>,
        resumes: bool,
        pause: Pause,
        plan: &mut Plan<D>,
    ) -> Poll<Answer> {
        if !resumes {
            self.count_search();
            let mut world = hooks.as_deref_mut().map(|hooks| World::<D>::new(hooks, &mut self.answers, false));
            if let Some(answer) = self.search.begin_query(
                query,
                Distances::of(query, &mut self.rebuilt, Eviction::Allowed),
                world.as_mut(),
                plan,
            ) {
                return Poll::Ready(answer);
            }
        }
        self.resume(query, hooks, &mut (), pause, plan)
    }

    /// Runs the search that has been prepared, with what the hooks have said so far.
    #[inline(always)]
    fn resume(
        &mut self,
        query: &Query<'_, D>,
        hooks: Option<&mut dyn Hooks<D>>,
        twist: &mut impl Twist<D>,
        pause: Pause,
        plan: &mut Plan<D>,
    ) -> Poll<Answer> {
        let mut world = hooks.map(|hooks| World::<D>::new(hooks, &mut self.answers, true));
        let errand = Errand {
            query,
            distances: Distances::of(query, &mut self.rebuilt, Eviction::Barred),
            world: world.as_mut(),
            twist,
        };
        self.search.run(self.storage.memory(), errand, pause, plan)
    }

    /// A search without hooks pays no heed to where its steps happen.
    #[inline(always)]
    fn locate(domain: D, start: D::Bits, plan: &mut Plan<D>) {
        if let Some(journeys) = Journeys::of(domain) {
            journeys.locate(start, plan);
        }
    }

    /// Without a budget a search pauses only when its count of expansions is full.
    #[inline(always)]
    fn finished<T>(progress: Poll<Result<T, PlanError>>) -> Result<T, PlanError> {
        match progress {
            Poll::Ready(outcome) => outcome,
            Poll::Pending => Err(PlanError::LimitReached),
        }
    }
}

impl<D: Domain, S: Storage<D>> fmt::Debug for AnyPlanner<D, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Planner")
            .field("domain", &self.domain.name())
            .field("capacity", &self.capacity())
            .field("peak_nodes", &self.peak_nodes())
            .finish_non_exhaustive()
    }
}
