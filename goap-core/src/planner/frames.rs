//! Searches that are spread over frames, and share a budget.

use super::answers::World;
use super::asked::Asked;
use super::budget::{QUICK_EXPANSIONS, Turn};
use super::on_tables::Answer;
use super::search::{Errand, Search};
use super::storage::Memory;
use super::workspace::QUICK_NODES;
use super::{AnyPlanner, Storage, Ticket};
use crate::__private::Workspace;
use crate::search::Pause;
use crate::tuning::{Distances, Eviction};
use crate::{Domain, Hooks, Plan, PlanError, Query, SearchRoute};
use core::task::Poll;

/// No search is long enough to hold others up in a planner, or a domain, that needs no more nodes than this.
const FEW_NODES: usize = 1024;

/// The same among agents, whose searches add up since they come in crowds. A build for size spares the
/// stack of a quick try instead.
const FEW_FOR_AGENTS: usize = if cfg!(optimize_for_size) { FEW_NODES } else { QUICK_EXPANSIONS as usize };

#[inline(always)]
const fn are_long(node_bound: Option<usize>) -> bool {
    !matches!(node_bound, Some(..=FEW_FOR_AGENTS))
}

impl<D: Domain, S: Storage<D> + ?Sized> AnyPlanner<D, S> {
    const MAY_HAVE_LONG_SEARCHES: bool = are_long(D::NODE_BOUND);

    /// Starts a frame, in which [`advance`](Self::advance) and the agents may spend `expansions`
    /// between them. Until the first call the budget is unlimited.
    ///
    /// A paused search is dropped once its caller has stayed away for longer than it ever has before.
    pub fn refill(&mut self, expansions: u32) {
        let has_long_searches = Self::MAY_HAVE_LONG_SEARCHES && are_long(self.domain.node_bound());
        self.budget.refill(expansions, has_long_searches);
    }

    /// Works on `query` as far as this frame's budget goes.
    ///
    /// While it returns `Pending`, call it again in later frames with the same query and ticket. The
    /// planner holds one paused search. Queries that take only a few expansions pass it, and the others
    /// wait in turn. The search starts afresh if its ticket has expired: because the query changed, the
    /// caller stayed away for longer than usual, or [`plan`](Self::plan) or [`solve`](Self::solve) ran
    /// in between.
    ///
    /// # Errors
    ///
    /// The [`PlanError`] that says why there is no plan.
    pub fn advance(
        &mut self,
        query: &Query<'_, D>,
        hooks: &mut impl Hooks<D>,
        ticket: &mut Ticket,
    ) -> Poll<Result<Plan<D>, PlanError>> {
        let mut plan = Plan::empty(None);
        self.advance_into(query, hooks, ticket, &mut plan).map_ok(|()| plan)
    }

    /// [`advance`](Self::advance) into the empty `plan`, which spares a firmware the code to copy it.
    #[inline]
    pub(crate) fn advance_into(
        &mut self,
        query: &Query<'_, D>,
        hooks: &mut dyn Hooks<D>,
        ticket: &mut Ticket,
        plan: &mut Plan<D>,
    ) -> Poll<Answer> {
        self.__serve(query.domain())?;
        let progress = self.take_turn(query, hooks, ticket, plan);
        match progress {
            Poll::Ready(answer) => self.tally.count(answer),
            Poll::Pending => self.tally.waits = self.tally.waits.wrapping_add(1),
        }
        progress
    }

    #[inline(always)]
    fn take_turn(
        &mut self,
        query: &Query<'_, D>,
        hooks: &mut dyn Hooks<D>,
        ticket: &mut Ticket,
        plan: &mut Plan<D>,
    ) -> Poll<Answer> {
        let most_nodes = self.storage.capacity().min(self.domain.node_bound().unwrap_or(usize::MAX));
        let allows_tries =
            Self::MAY_HAVE_LONG_SEARCHES && most_nodes > if query.is_lenient { FEW_FOR_AGENTS } else { FEW_NODES };
        let asked = Asked::new(query);
        let (allowance, resumes) = match self.budget.admit(ticket, query.urgency, allows_tries) {
            Turn::Begin(allowance) => (allowance, false),
            Turn::Resume(allowance) => (allowance, self.asked == asked),
            Turn::Try(allowance) if Self::MAY_HAVE_LONG_SEARCHES => {
                let (progress, spent) = self.try_quickly(query, hooks, allowance, plan);
                self.budget.settle_try(ticket, spent, progress.is_ready());
                return progress;
            }
            Turn::Glance(allowance) if Self::MAY_HAVE_LONG_SEARCHES => {
                let (progress, spent) = self.try_quickly(query, hooks, allowance, plan);
                self.budget.settle_glance(ticket, spent, progress.is_ready());
                return progress;
            }
            _ => return Poll::Pending,
        };
        self.asked = asked;
        let spent_before = if resumes { self.search.charged() } else { 0 };
        let pause = Pause { at: spent_before.saturating_add(allowance), ..Pause::NEVER };
        let progress = self.work(query, Some(hooks), resumes, pause, plan);
        let spent = self.search.charged().saturating_sub(spent_before);
        let spent = if self.domain.makes_tasks() { self.budget.defer_excess(spent, allowance) } else { spent };
        self.budget.settle(ticket, spent, progress.is_pending(), !resumes, query.urgency);
        progress
    }

    /// A search that leaves the paused one alone, and what it has cost.
    /// Its answer is the one that the planner's own nodes would give.
    #[inline(never)]
    fn try_quickly(
        &mut self,
        query: &Query<'_, D>,
        hooks: &mut dyn Hooks<D>,
        allowance: u32,
        plan: &mut Plan<D>,
    ) -> (Poll<Answer>, u32) {
        let (mut cells, mut slots) = (D::Workspace::NO_SCRATCH, [0; QUICK_NODES]);
        let room = cells.as_mut().len().min(self.storage.capacity());
        let memory = Memory { cells: cells.as_mut(), slots: &mut slots, workspace: self.storage.spare_workspace() };
        let mut world = World::<D>::new(hooks, &mut self.spare_answers, false);
        let (mut search, distances) = (Search::IDLE, Distances::of(query, &mut self.rebuilt, Eviction::Barred));
        self.searches = self.searches.wrapping_add(1);
        let progress =
            search.begin_query(query, distances, Some(&mut world), plan).map(Poll::Ready).unwrap_or_else(|| {
                let errand = Errand { query, distances, world: Some(&mut world), twist: &mut () };
                search.run(memory, errand, Pause { at: allowance, is_a_try: true }, plan)
            });
        self.tally.spend(search.expansions());
        let was_roomy = match search.route {
            SearchRoute::Walk | SearchRoute::Tables => (search.tables.peak_nodes as usize) < room,
            _ => !search.has_filled && (search.tables.peak_nodes as usize) < self.storage.capacity(),
        };
        if progress.is_pending() || !was_roomy {
            *plan = Plan::empty(None);
            return (Poll::Pending, search.charged());
        }
        self.search.tables.peak_nodes = self.search.tables.peak_nodes.max(search.tables.peak_nodes);
        self.search.route = search.route;
        (progress, search.charged())
    }
}
