//! Searches that are spread over frames, and share a budget.

use super::answers::World;
use super::asked::Asked;
use super::budget::{QUICK_EXPANSIONS, Turn};
use super::pool::Node;
use super::search::{Answer, Search};
use super::storage::Memory;
use super::{AnyPlanner, Storage, Ticket};
use crate::__private::Workspace;
use crate::{Domain, Hooks, Plan, PlanError, Query, tuning};
use core::task::Poll;

/// A quick try has this many nodes, on the stack.
const QUICK_NODES: usize = 4 * QUICK_EXPANSIONS as usize;

/// No search is long enough to hold others up in a planner, or a domain, that needs no more nodes than this.
const FEW_NODES: usize = 1024;

/// The same among agents, whose searches add up since they come in crowds. A build for size spares the
/// stack of a quick try instead.
const FEW_FOR_AGENTS: usize = if cfg!(optimize_for_size) { FEW_NODES } else { QUICK_EXPANSIONS as usize };

impl<D: Domain, S: Storage<D> + ?Sized> AnyPlanner<D, S> {
    const HAS_LONG_SEARCHES: bool = !matches!(D::NODE_BOUND, Some(..=FEW_FOR_AGENTS));

    /// Starts a frame, in which [`advance`](Self::advance) and the agents may spend `expansions`
    /// between them. Until the first call the budget is unlimited.
    ///
    /// A paused search is dropped once its caller has stayed away for longer than it ever has before.
    pub fn refill(&mut self, expansions: u32) {
        self.budget.refill(expansions, Self::HAS_LONG_SEARCHES);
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
        let most_nodes = self.storage.capacity().min(D::NODE_BOUND.unwrap_or(usize::MAX));
        let allows_tries =
            Self::HAS_LONG_SEARCHES && most_nodes > if query.is_lenient { FEW_FOR_AGENTS } else { FEW_NODES };
        let asked = Asked::new(query);
        let (allowance, resumes) = match self.budget.admit(ticket, query.urgency, allows_tries) {
            Turn::Begin(allowance) => (allowance, false),
            Turn::Resume(allowance) => (allowance, self.asked == asked),
            Turn::Try(allowance) if Self::HAS_LONG_SEARCHES => {
                let (progress, spent) = self.try_quickly(query, hooks, allowance, plan);
                self.budget.settle_try(ticket, spent, progress.is_ready());
                return progress;
            }
            Turn::Glance(allowance) if Self::HAS_LONG_SEARCHES => {
                let (progress, spent) = self.try_quickly(query, hooks, allowance, plan);
                // One dear bound must not use up the glances of all the others.
                self.budget.settle_glance(ticket, spent.min(allowance), progress.is_ready());
                return progress;
            }
            _ => return Poll::Pending,
        };
        self.asked = asked;
        let spent_before = if resumes { self.search.progress.expansions } else { 0 };
        let progress = self.work(query, Some(hooks), resumes, spent_before.saturating_add(allowance), plan);
        let spent = self.search.progress.expansions.saturating_sub(spent_before);
        self.budget.settle(ticket, spent, progress.is_pending(), !resumes, query.urgency);
        progress
    }

    /// A search that leaves the paused one alone, and its expansions.
    /// Its answer is the one that the planner's own nodes would give.
    #[inline(never)]
    fn try_quickly(
        &mut self,
        query: &Query<'_, D>,
        hooks: &mut dyn Hooks<D>,
        allowance: u32,
        plan: &mut Plan<D>,
    ) -> (Poll<Answer>, u32) {
        let (mut nodes, mut slots) = ([Node::UNUSED; QUICK_NODES], [0; QUICK_NODES]);
        let mut heap = [D::Workspace::NO_ENTRY; QUICK_NODES];
        let memory = Memory::new(&mut nodes, &mut slots, &mut heap, self.storage.spare_workspace());
        let mut world = World::<D>::new(hooks, &mut self.spare_answers, false);
        let mut retuned = None;
        let query = tuning::lend(&self.rebuilt, query, &mut retuned);
        let mut search = Search::IDLE;
        self.searches = self.searches.wrapping_add(1);
        let progress = search.begin_query(query, Some(&mut world), plan).map(Poll::Ready);
        let progress =
            progress.unwrap_or_else(|| search.run(memory, query, Some(&mut world), &mut (), allowance, plan));
        let is_answered =
            progress.is_ready() && (search.peak_nodes as usize) < QUICK_NODES.min(self.storage.capacity());
        if !is_answered {
            *plan = Plan::empty(None);
            return (Poll::Pending, search.progress.expansions);
        }
        self.search.peak_nodes = self.search.peak_nodes.max(search.peak_nodes);
        (progress, search.progress.expansions)
    }
}
