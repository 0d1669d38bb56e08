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
use crate::mechanism::Mechanism;
use crate::search::{Beginning, Pause};
use crate::tuning::Distances;
use crate::{Domain, Hooks, Plan, PlanError, Query, SearchRoute};
use core::ops::ControlFlow::{self, Break, Continue};
use core::task::Poll;

/// With an effort, the tables get half of it and at most this much. They answer most queries that they suit by then.
const MOST_EFFORT_ON_TABLES: u32 = 128;

/// Without one, they have stalled after so many expansions. Making a task to compare with takes a small part of that time.
const PATIENCE: u32 = 2048;

/// What is to run next.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Engine {
    Unchosen,
    /// The tables, with nothing to follow.
    Tables,
    /// The tables, where no hook adds anything. The task follows.
    TablesFirst,
    /// The same, once the task has been found to know no more than they do.
    TablesStill,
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
        self.expansions().saturating_add(self.surcharge())
    }

    #[inline(always)]
    fn surcharge(&self) -> u32 {
        if D::Workspace::EXISTS { self.surcharge } else { 0 }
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
        loop {
            let mut bound_to_beat = None;
            if !D::Workspace::EXISTS || !matches!(self.engine, Engine::NewTask | Engine::Task) {
                match self.run_on_tables(memory.reborrow(), &mut errand, pause, plan) {
                    Break(progress) => return progress,
                    Continue(bound) => (self.engine, bound_to_beat) = (Engine::NewTask, bound),
                }
            }
            let progress = self.run_on_task(memory.reborrow(), &mut errand, pause, bound_to_beat, plan);
            if self.engine != Engine::TablesStill {
                return progress;
            }
        }
    }

    /// It continues if the task is to have its turn, with the bound that this must beat if the tables could go on.
    #[inline(always)]
    fn run_on_tables<T: Twist<D>>(
        &mut self,
        memory: Memory<'_, D>,
        errand: &mut Errand<'_, '_, D, T>,
        pause: Pause,
        plan: &mut Plan<D>,
    ) -> ControlFlow<Poll<Answer>, Option<u32>> {
        let (query, is_first) = (errand.query, D::Workspace::EXISTS && self.engine != Engine::Tables);
        let share = if is_first { self.share_of_tables(query) } else { u32::MAX };
        let until = pause.at.saturating_sub(self.surcharge()).min(share).min(query.limit);
        match self.tables.run(memory, errand, is_first, until, plan) {
            Poll::Pending if self.expansions() >= query.limit => Break(Poll::Ready(Err(PlanError::LimitReached))),
            Poll::Pending if is_first && self.expansions() >= share => {
                Continue(query.effort.is_none().then(|| self.tables.bound_to_beat()))
            }
            Poll::Ready(Err(PlanError::OutOfNodes)) if is_first => Continue(None),
            progress => Break(progress),
        }
    }

    /// The expansions after which the task gets its turn.
    #[inline(always)]
    fn share_of_tables(&self, query: &Query<'_, D>) -> u32 {
        match query.effort {
            Some(effort) => (effort / 2).min(MOST_EFFORT_ON_TABLES),
            None if self.engine == Engine::TablesFirst && query.mechanisms.has(Mechanism::Handover) => PATIENCE,
            None => u32::MAX,
        }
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
        errand: &mut Errand<'_, '_, D, T>,
        pause: Pause,
        bound_to_beat: Option<u32>,
        plan: &mut Plan<D>,
    ) -> Poll<Answer> {
        let (query, distances, actions) = (errand.query, errand.distances, &self.tables.actions);
        let (world, twist) = (errand.world.as_deref_mut(), &mut *errand.twist);
        let beginning = (self.engine == Engine::NewTask).then(|| Beginning { spent: self.expansions(), bound_to_beat });
        let on_task = OnTask { query, distances, actions, world, twist, beginning, pause };
        let Some(report) = on_task.run(memory, plan) else { return Poll::Ready(Err(PlanError::OutOfNodes)) };
        self.surcharge = report.charged.saturating_sub(report.expansions);
        if report.has_declined {
            self.engine = Engine::TablesStill;
            return Poll::Pending;
        }
        (self.engine, self.route, self.has_filled) = (Engine::Task, report.route, report.has_filled);
        self.tables.progress.expansions = report.expansions;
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
