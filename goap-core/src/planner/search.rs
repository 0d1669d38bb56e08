//! One query from start to answer, by the quickest route that sees all that matters to it.
//!
//! | Route | Is for |
//! |---|---|
//! | A [walk](super::walk) down an exact table | A goal that has one, where the query and the hooks leave its plan alone |
//! | A* [on the tables](super::on_tables) | Declared goals without travel, added costs or large counts, and domains too small for more |
//! | The search [on the task](super::on_task) | Everything else, and whatever is too much for the tables |

use super::answers::World;
use super::estimate::Trust;
use super::on_tables::{Answer, OnTables};
use super::on_task::{OnTask, has_apt_tables};
use super::storage::Memory;
use super::twist::Twist;
use super::walk;
use crate::__private::{Bits, List, Workspace};
use crate::journeys::Journeys;
use crate::search::Pause;
use crate::tuning::Distances;
use crate::{Domain, Hooks, Plan, PlanError, Query, SearchRoute};
use core::task::Poll;

/// With an effort, the tables get half of it and at most this much. They answer most queries that they suit by then.
const MOST_EFFORT_ON_TABLES: u32 = 128;

/// What is to run next.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Engine {
    Unchosen,
    /// The tables, with nothing to follow.
    Tables,
    /// The tables, where no hook adds anything. The task follows.
    TablesFirst,
    NewTask,
    Task,
}

/// A query, and all that it is answered with.
pub struct Errand<'a, 'w, D: Domain, T> {
    pub query: &'a Query<'a, D>,
    pub distances: Distances<'a, D>,
    pub world: Option<&'a mut World<'w, D>>,
    pub twist: &'a mut T,
}

/// All that a paused search keeps, beside its memory.
#[repr(C)]
pub struct Search<D: Domain> {
    pub route: SearchRoute,
    engine: Engine,
    /// Whether the search on the task has had no room for a node.
    pub has_filled: bool,
    pub tables: OnTables<D>,
    /// What a budget has been charged beyond the expansions.
    surcharge: u32,
}

impl<D: Domain> Search<D> {
    pub const IDLE: Self = Self {
        route: SearchRoute::Walk,
        engine: Engine::Unchosen,
        has_filled: false,
        tables: OnTables::IDLE,
        surcharge: 0,
    };

    #[inline(always)]
    pub fn expansions(&self) -> u32 {
        self.tables.progress.expansions
    }

    /// What it has cost a budget.
    #[inline(always)]
    pub fn charged(&self) -> u32 {
        self.expansions().saturating_add(if D::Workspace::EXISTS { self.surcharge } else { 0 })
    }

    #[inline(always)]
    pub fn note_walk(&mut self, plan: &Plan<D>) {
        (self.tables.progress.expansions, self.route) = (plan.actions().len() as u32, SearchRoute::Walk);
    }

    /// Answers from an exact table if it can, and else prepares to search.
    #[inline(always)]
    pub fn begin_query(
        &mut self,
        query: &Query<'_, D>,
        distances: Distances<'_, D>,
        world: Option<&mut World<'_, D, impl Hooks<D> + ?Sized>>,
        plan: &mut Plan<D>,
    ) -> Option<Answer> {
        if D::Workspace::EXISTS {
            self.surcharge = 0;
        }
        if world.is_some() && Journeys::of(query.domain()).is_some() {
            // What the compiler found relevant leaves out journeys, and the steps that are only taken for theirs.
            self.prepare_within(query, Bits::FULL, query.actions.members);
            return None;
        }
        if let Some(walked) = walk::follow_if_unhindered(query, distances, world, plan) {
            self.note_walk(plan);
            return Some(walked);
        }
        (plan.cost, plan.goal) = (0, None);
        plan.steps.clear();
        self.prepare(query);
        None
    }

    #[inline]
    pub fn prepare(&mut self, query: &Query<'_, D>) {
        let (facts, actions) = query.aim.relevant(query.domain());
        self.prepare_within(query, facts, actions.and(query.actions.members));
    }

    /// For a search that looks only at these facts and actions.
    #[inline(always)]
    pub fn prepare_within(&mut self, query: &Query<'_, D>, facts: D::Bits, actions: D::ActionBits) {
        self.route = SearchRoute::Tables;
        self.tables.prepare(query, facts, actions);
        if D::Workspace::EXISTS {
            (self.engine, self.surcharge) = (Engine::Unchosen, 0);
        }
    }

    /// Searches until it has the answer, or must `pause`.
    ///
    /// A plan goes into `plan`, which must be empty, so that it is never copied on its way out.
    #[cfg_attr(not(optimize_for_size), inline(never))]
    pub fn run<T: Twist<D>>(
        &mut self,
        mut memory: Memory<'_, D>,
        mut errand: Errand<'_, '_, D, T>,
        pause: Pause,
        plan: &mut Plan<D>,
    ) -> Poll<Answer> {
        if D::Workspace::EXISTS && self.engine == Engine::Unchosen {
            self.engine = self.choose(&mut errand);
        }
        if !D::Workspace::EXISTS || matches!(self.engine, Engine::Tables | Engine::TablesFirst) {
            let is_first = D::Workspace::EXISTS && self.engine == Engine::TablesFirst;
            let share = errand
                .query
                .effort
                .filter(|_| is_first)
                .map_or(u32::MAX, |effort| (effort / 2).min(MOST_EFFORT_ON_TABLES));
            let (limit, until) = (errand.query.limit, pause.at.min(share).min(errand.query.limit));
            match self.tables.run(memory.reborrow(), &mut errand, is_first, until, plan) {
                Poll::Pending if self.expansions() >= limit => return Poll::Ready(Err(PlanError::LimitReached)),
                Poll::Pending if self.expansions() >= share => {}
                Poll::Ready(Err(PlanError::OutOfNodes)) if is_first => {}
                progress => return progress,
            }
            self.engine = Engine::NewTask;
        }
        self.run_on_task(memory, errand, pause, plan)
    }

    #[inline(always)]
    fn choose<T: Twist<D>>(&mut self, errand: &mut Errand<'_, '_, D, T>) -> Engine {
        let (domain, aim, twist) = (errand.query.domain(), &errand.query.aim, &mut *errand.twist);
        if twist.is_blind() || !domain.makes_tasks() {
            Engine::Tables
        } else if T::IS_NONE
            && has_apt_tables(domain, aim)
            && errand
                .world
                .as_deref_mut()
                .is_none_or(|world| hooks_add_nothing(domain, world, &mut self.tables.actions))
        {
            Engine::TablesFirst
        } else if twist.owed().is_none() && twist.trust() != Trust::DeadEnds && aim.is_met(domain, errand.query.start) {
            // A goal that holds already takes no task, and no question to the hooks.
            Engine::Tables
        } else {
            Engine::NewTask
        }
    }

    fn run_on_task<T: Twist<D>>(
        &mut self,
        memory: Memory<'_, D>,
        errand: Errand<'_, '_, D, T>,
        pause: Pause,
        plan: &mut Plan<D>,
    ) -> Poll<Answer> {
        let Errand { query, distances, world, twist } = errand;
        let begins_after = (self.engine == Engine::NewTask).then(|| self.expansions());
        let on_task = OnTask { query, distances, actions: &self.tables.actions, world, twist, begins_after, pause };
        let Some(report) = on_task.run(memory, plan) else { return Poll::Ready(Err(PlanError::OutOfNodes)) };
        (self.engine, self.route, self.has_filled) = (Engine::Task, report.route, report.has_filled);
        (self.tables.progress.expansions, self.surcharge) =
            (report.expansions, report.charged.saturating_sub(report.expansions));
        self.tables.peak_nodes = self.tables.peak_nodes.max(report.peak_nodes);
        report.answer.map_ok(drop)
    }
}

/// It takes vetoed actions out of `actions`.
#[inline(never)]
fn hooks_add_nothing<D: Domain>(domain: D, world: &mut World<'_, D>, actions: &mut D::ActionBits) -> bool {
    let has_target = |action: usize| domain.target_code(action).is_some_and(|target| target != 0);
    if !domain.targets().is_empty() && actions.ones().any(has_target) {
        return false;
    }
    actions.ones().all(|action| {
        let added = world.added_cost(action);
        actions.set(action, added.is_some());
        added.unwrap_or(0) == 0
    })
}
