//! One search from start to answer: a state machine over its passes, and what it keeps between frames.
//!
//! | After a pass that | The search |
//! |---|---|
//! | Finds a plan that fits | Ends |
//! | Finds one with too many steps | Goes on to [`Pass::Shortest`] |
//! | Stalls among many recipes | Finds some plan, and then goes through [`Stage::Cases`]. If that fails too, the pass starts again |
//! | Runs out of nodes | Tries [`Pass::Capped`] under rising ceilings, and then the other [`Guide`]. An agent's goes on with an effort |
//! | Drops only what overflows | Goes on to [`Pass::Any`] |
//! | Meets an obstacle | Starts that pass again |

use super::answers::{World, slot_in};
use super::anytime::{Anytime, Outcome, PATIENCE, Schedule, Stage};
use super::estimate::{Estimate, Tables, Trust, Veto};
use super::explore::{Progress, Space, Stop};
use super::guide::{self, Guide};
use super::informed::Informed;
use super::order::{Order, Pass};
use super::pool::{Extent, Place, Pool, ROOT};
use super::radix::Radix;
use super::storage::Memory;
use super::twist::Twist;
use super::walk;
use crate::__private::{Bits, DEAD_END, List, Workspace};
use crate::binary_heap::BinaryHeap;
use crate::query::Aim;
use crate::{Domain, Hooks, Plan, PlanError, Query};
use core::ops::ControlFlow::{self, Break, Continue};
use core::task::Poll;

/// On bare metal a second copy of the loop is not worth its flash.
const SPECIALISE: bool = !cfg!(optimize_for_size);

/// Once the nodes have run out, the ceiling on cost is raised this many times before giving up.
const MOST_RETRIES: u8 = 8;

/// What a lenient search spends on a good plan, once a cheapest one has proved too much for its nodes.
const FALLBACK_EFFORT: u32 = 500;

/// The cases use few nodes however many they are, so they are given up after so many expansions.
const MOST_FOR_CASES: u32 = 1 << 17;

/// About as many nodes as a hard search adds with each expansion.
const NODES_PER_EXPANSION: u32 = 8;

pub type Answer = Result<(), PlanError>;

/// What must be done before the present pass can go on.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Readiness {
    /// Choose a guide, and tell it the goals.
    Unguided,
    /// Have the outlook find the live actions.
    Unsurveyed,
    /// Put the start in the open list.
    Unstarted,
    Running,
}

/// All that a paused search keeps, beside its memory.
// In this order, since a small core reaches only the first bytes of a struct in one instruction.
#[repr(C)]
pub struct Search<D: Domain> {
    pub(super) readiness: Readiness,
    /// The capped passes that it has made under this guide.
    retries: u8,
    pub(super) guide: Guide,
    pub(super) order: Order,
    pub progress: Progress,
    pub peak_nodes: u32,
    pub(super) extent: Extent,
    pub(super) start: D::Bits,
    pub(super) facts: D::Bits,
    pub(super) actions: D::ActionBits,
    radix: Radix,
    pub(super) heap_length: u32,
    /// The guide to go back to, after the cases.
    guide_before: Guide,
    pub(super) schedule: Schedule,
}

impl<D: Domain> Search<D> {
    pub const IDLE: Self = Self {
        progress: Progress { expansions: 0, ceiling: 0, least_dropped: None },
        peak_nodes: 0,
        start: Bits::ZERO,
        facts: Bits::ZERO,
        actions: Bits::ZERO,
        guide: Guide::Tables,
        readiness: Readiness::Unguided,
        order: Order { pass: Pass::Cheapest, least_cost: 0, extra_weight: 0 },
        retries: 0,
        extent: Extent::EMPTY,
        radix: Radix::EMPTY,
        heap_length: 0,
        guide_before: Guide::Tables,
        schedule: Schedule::EXACT,
    };

    /// Answers from an exact table if it can, and else prepares to search.
    #[inline(always)]
    pub fn begin_query(
        &mut self,
        query: &Query<'_, D>,
        world: Option<&mut World<'_, D, impl Hooks<D> + ?Sized>>,
        plan: &mut Plan<D>,
    ) -> Option<Answer> {
        if let Some(walked) = walk::follow_if_unhindered(query, world, plan) {
            self.progress.expansions = plan.actions().len() as u32;
            return Some(walked);
        }
        (plan.cost, plan.goal) = (0, None);
        plan.steps.clear();
        self.prepare(query);
        None
    }

    #[inline]
    pub fn prepare(&mut self, query: &Query<'_, D>) {
        let (facts, actions) = query.aim.relevant();
        self.prepare_within(query, facts, actions.and(query.actions.members));
    }

    /// For a search that looks only at these facts and actions.
    #[inline(always)]
    pub fn prepare_within(&mut self, query: &Query<'_, D>, facts: D::Bits, actions: D::ActionBits) {
        self.facts = facts.or(D::LAST_TARGET.bits());
        (self.start, self.actions) = (query.start.and(self.facts), actions);
        (self.progress.expansions, self.retries) = (0, 0);
        self.begin(Pass::Cheapest, u32::MAX);
        if D::Workspace::EXISTS {
            (self.readiness, self.order.extra_weight) = (Readiness::Unguided, 0);
            match query.effort {
                Some(effort) => self.schedule = Schedule::new(effort, 0),
                None => {
                    (self.schedule.stage, self.schedule.is_for_proof, self.schedule.is_in_case) =
                        (Stage::Exact, false, false)
                }
            }
        }
    }

    #[inline(always)]
    pub(super) fn begin(&mut self, pass: Pass, ceiling: u32) {
        (self.order.pass, self.readiness) = (pass, Readiness::Unstarted);
        (self.progress.ceiling, self.progress.least_dropped) = (ceiling, None);
    }

    /// Searches until it has the answer, or has made `limit` expansions in all.
    ///
    /// A plan goes into `plan`, which must be empty, so that it is never copied on its way out.
    #[cfg_attr(not(optimize_for_size), inline(never))]
    pub fn run<T: Twist<D>>(
        &mut self,
        memory: Memory<'_, D>,
        query: &Query<'_, D>,
        world: Option<&mut World<'_, D>>,
        twist: &mut T,
        limit: u32,
        plan: &mut Plan<D>,
    ) -> Poll<Answer> {
        let limit = limit.min(query.limit);
        let Memory { pool, heap, workspace } = memory;
        let mut pool = Pool::new(pool, self.extent, !T::IS_NONE);
        let aim = &query.aim;
        let mut space = Space { aim, facts: self.facts, is_lenient: query.is_lenient, world, twist };
        if D::Workspace::EXISTS && self.readiness == Readiness::Unguided && self.progress.expansions == 0 {
            self.guide = guide::choose(&mut space, &mut self.actions);
            self.readiness = if self.guide.is_informed() { Readiness::Unguided } else { Readiness::Unstarted };
        }
        loop {
            let stop = if D::Workspace::EXISTS && self.schedule.stage != Stage::Exact {
                let anytime = &mut Anytime { search: self, pool: &mut pool, heap, workspace, space: &mut space, plan };
                match anytime.run(limit) {
                    Outcome::Paused => Continue(Stop::Paused),
                    Outcome::Settled => return Poll::Ready(Ok(())),
                    Outcome::Answered(answer) => Break(answer),
                    Outcome::Unproved => {
                        (self.schedule.stage, self.schedule.is_in_case) = (Stage::Exact, false);
                        self.begin(Pass::Cheapest, u32::MAX);
                        (self.readiness, self.guide) = (Readiness::Unsurveyed, self.guide_before);
                        continue;
                    }
                    Outcome::Undecided(stop) => {
                        self.schedule.stage = Stage::Exact;
                        self.order.extra_weight = 0;
                        Continue(stop)
                    }
                }
            } else {
                self.run_pass(&mut pool, heap, workspace, &mut space, limit)
            };
            self.extent = pool.extent;
            let outcome = match stop {
                Break(answer) => Break(answer.map(|()| plan.goal = aim.goal_met(self.start))),
                Continue(Stop::Paused) if self.progress.expansions >= query.limit => {
                    Break(Err(PlanError::LimitReached))
                }
                Continue(Stop::Paused) => return Poll::Pending,
                Continue(stop) => self.after(stop, &pool, &space, plan),
            };
            if let Break(answer) = outcome {
                return Poll::Ready(answer);
            }
        }
    }

    /// Begins the present pass, or goes on with it. It breaks off if the start alone gives the answer.
    #[inline(always)]
    pub(super) fn run_pass<T: Twist<D>>(
        &mut self,
        pool: &mut Pool<'_, D::Bits>,
        heap: &mut [u64],
        workspace: &mut D::Workspace,
        space: &mut Space<'_, '_, D, T>,
        limit: u32,
    ) -> ControlFlow<Answer, Stop> {
        let stop = match D::Workspace::EXISTS && self.guide.is_informed() {
            true => self.run_informed(pool, heap, workspace, space, limit)?,
            false => self.run_on_tables(pool, space, limit)?,
        };
        self.peak_nodes = self.peak_nodes.max(pool.extent.nodes);
        Continue(stop)
    }

    /// No plan that an unweighted pass has yet to find costs less.
    pub(super) fn frontier_bound(&mut self, entries: &mut [u64]) -> u32 {
        let least = match self.guide.is_informed() {
            true => BinaryHeap { entries, length: &mut self.heap_length }.least_key().unwrap_or(0),
            false => self.radix.floor().saturating_add(self.order.least_cost.into()),
        };
        least.try_into().unwrap_or(u32::MAX)
    }

    /// Makes the start the only node, unless that answers the query.
    #[inline(always)]
    pub(super) fn start_pass<T: Twist<D>>(
        &mut self,
        pool: &mut Pool<'_, D::Bits>,
        space: &mut Space<'_, '_, D, T>,
        bound: u32,
    ) -> ControlFlow<Answer> {
        if bound == DEAD_END {
            return Break(Err(PlanError::NoPlan));
        }
        if space.is_end(Place::unmarked(self.start)) {
            return Break(Ok(()));
        }
        if !pool.restart(self.start) {
            return Break(Err(PlanError::OutOfNodes));
        }
        (self.order.least_cost, self.readiness) = (bound, Readiness::Running);
        Continue(())
    }

    #[inline(always)]
    fn run_on_tables<T: Twist<D>>(
        &mut self,
        pool: &mut Pool<'_, D::Bits>,
        space: &mut Space<'_, '_, D, T>,
        limit: u32,
    ) -> ControlFlow<Answer, Stop> {
        let trust = space.twist.trust();
        if self.readiness != Readiness::Running {
            self.start_pass(pool, space, trust.of(space.aim.estimate(self.start)))?;
            self.radix.restart();
        }
        let is_alone = space.world.is_none() || D::Workspace::EXISTS && self.guide == Guide::TablesAlone;
        let is_plain = SPECIALISE && T::IS_NONE && is_alone && matches!(self.order.pass, Pass::Cheapest | Pass::Capped);
        Continue(match *space.aim {
            Aim::One(goal) if is_plain => self.explore_plainly(pool, move || Aim::One(goal), limit),
            #[cfg(feature = "alloc")]
            Aim::OneRetuned(goal, tables) if const { !D::BLUEPRINTS.is_empty() } && is_plain => {
                self.explore_plainly(pool, move || Aim::OneRetuned(goal, tables), limit)
            }
            _ => {
                let mut tables = Tables { aim: space.aim, start: self.start, actions: &mut self.actions, trust };
                space.explore(pool, &mut self.radix, &mut tables, self.order, &mut self.progress, limit)
            }
        })
    }

    /// The loop, compiled without the branches that the commonest query never takes. `aim` is a closure so that each
    /// kind of aim gets a copy of its own.
    #[inline(never)]
    fn explore_plainly<'a>(
        &mut self,
        pool: &mut Pool<'_, D::Bits>,
        aim: impl FnOnce() -> Aim<'a, D>,
        limit: u32,
    ) -> Stop {
        let (aim, mut own) = (&aim(), pool.reborrow(false));
        let mut space = Space::<D, ()> { aim, facts: self.facts, is_lenient: false, world: None, twist: &mut () };
        let mut tables = Tables { aim, start: self.start, actions: &mut self.actions, trust: Trust::All };
        let order = Order { pass: Pass::Cheapest, ..self.order };
        let stop = space.explore(&mut own, &mut self.radix, &mut tables, order, &mut self.progress, limit);
        pool.extent = own.extent;
        stop
    }

    #[inline(never)]
    fn run_informed<T: Twist<D>>(
        &mut self,
        pool: &mut Pool<'_, D::Bits>,
        entries: &mut [u64],
        workspace: &mut D::Workspace,
        space: &mut Space<'_, '_, D, T>,
        limit: u32,
    ) -> ControlFlow<Answer, Stop> {
        let Some(mut informed) = Informed::new(workspace, space.aim, space.twist) else {
            return Break(Err(PlanError::OutOfNodes));
        };
        if self.readiness < Readiness::Running {
            self.ready_outlook(&mut informed, space)?;
            let bound = informed.bound(Place::unmarked(self.start), space.world.as_deref_mut());
            self.start_pass(pool, space, bound.cost)?;
            BinaryHeap { entries, length: &mut self.heap_length }.restart(pool, self.order, bound);
        }
        let is_first =
            self.order.pass == Pass::Cheapest && self.schedule.stage == Stage::Exact && !self.schedule.is_for_proof;
        let may_stall = is_first
            && space.twist.wants_steps()
            && informed.outlook.has_travel()
            && informed.outlook.has_alternatives();
        let limit = if may_stall { limit.min(PATIENCE) } else { limit };
        let mut own = pool.reborrow(!T::IS_NONE);
        let mut heap = BinaryHeap { entries, length: &mut self.heap_length };
        let stop = space.explore(&mut own, &mut heap, &mut informed, self.order, &mut self.progress, limit);
        pool.extent = own.extent;
        Continue(match stop {
            Stop::Paused if may_stall && self.progress.expansions >= PATIENCE => {
                Stop::Stalled(self.frontier_bound(entries))
            }
            Stop::Full(total) if may_stall => Stop::Stalled(total),
            stop => stop,
        })
    }

    pub(super) fn ready_outlook<T: Twist<D>>(
        &mut self,
        informed: &mut Informed<'_, D>,
        space: &mut Space<'_, '_, D, T>,
    ) -> ControlFlow<Answer> {
        let is_new = self.readiness == Readiness::Unguided;
        if is_new {
            // A goal that holds already takes no survey, and no question to the hooks.
            if space.is_end(Place::unmarked(self.start)) {
                return Break(Ok(()));
            }
            informed.begin(self.start, space.world.is_some(), space.twist);
        }
        if self.readiness <= Readiness::Unsurveyed {
            let mut actions = self.actions;
            informed
                .outlook
                .narrow_to_case(self.schedule.is_in_case, space.twist.owed().map(|owed| owed as u32))
                .for_each(|action| actions.set(action as usize, false));
            informed.survey(self.start, actions, space.world.as_deref_mut(), space.twist);
        }
        if is_new && guide::tables_know_more(informed, space, self.start) {
            informed.outlook.enforce_all();
            informed.survey(self.start, self.actions, space.world.as_deref_mut(), space.twist);
        }
        self.readiness = Readiness::Unstarted;
        Continue(())
    }

    /// Ends the search, or begins its next pass.
    #[inline(always)]
    fn after<T: Twist<D>>(
        &mut self,
        stop: Stop,
        pool: &Pool<'_, D::Bits>,
        space: &Space<'_, '_, D, T>,
        plan: &mut Plan<D>,
    ) -> ControlFlow<Answer> {
        let Progress { ceiling, least_dropped, .. } = self.progress;
        match (stop, self.order.pass, least_dropped) {
            (Stop::Found(_), ..) if !space.twist.wants_steps() => return Break(Ok(())),
            (Stop::Found(_), Pass::Any, _) => return Break(Err(PlanError::CostOverflow)),
            (Stop::Found(last), ..) => {
                if trace(pool, last, space.aim, space.is_lenient, plan).is_some() {
                    return Break(Ok(()));
                }
                plan.steps.clear();
                self.begin(Pass::Shortest, plan.cost);
            }
            (Stop::Vetoed(Veto::Obstacle), pass, _) if D::Workspace::EXISTS => {
                self.begin(pass, ceiling);
                self.readiness = Readiness::Unsurveyed;
            }
            (Stop::Exhausted, Pass::Shortest, _) => return Break(Err(PlanError::PlanTooLong)),
            (Stop::Vetoed(_), ..) | (Stop::Exhausted, _, None) => return Break(Err(PlanError::NoPlan)),
            (Stop::Stalled(bound), ..) if D::Workspace::EXISTS => {
                // An agent takes a good plan where a search would have filled its nodes.
                let to_fill = (pool.capacity() / NODES_PER_EXPANSION).max(FALLBACK_EFFORT);
                self.go_on_with_effort(bound, if space.is_lenient { to_fill } else { MOST_FOR_CASES });
                (self.schedule.is_for_proof, self.guide_before) = (true, self.guide);
            }
            (Stop::Exhausted, ..) if ceiling == u32::MAX => self.begin(Pass::Any, u32::MAX),
            (Stop::Exhausted, _, Some(least)) if self.retries < MOST_RETRIES => self.retry(least.get()),
            (Stop::Full(total), Pass::Cheapest, _)
                if D::Workspace::EXISTS && space.is_lenient && self.guide.is_informed() =>
            {
                self.go_on_with_effort(total, FALLBACK_EFFORT);
            }
            // A search for a state, or one that the tables cannot guide, has too many totals for a few ceilings to help.
            (Stop::Full(total), Pass::Cheapest, _) if space.twist.trust() == Trust::All => self.retry(total),
            _ => return self.change_guide(),
        }
        Continue(())
    }

    /// It is known that no plan costs less than `bound`.
    fn go_on_with_effort(&mut self, bound: u32, effort: u32) {
        let now = self.progress.expansions;
        self.schedule = Schedule::new(now.saturating_add(effort), now);
        // It has had its opening.
        (self.schedule.lower_bound, self.schedule.ends) = (bound, now);
    }

    #[inline(always)]
    fn retry(&mut self, ceiling: u32) {
        self.retries = self.retries.wrapping_add(1);
        self.begin(Pass::Capped, ceiling);
    }

    /// The nodes have run out for good under one guide.
    #[inline(always)]
    fn change_guide(&mut self) -> ControlFlow<Answer> {
        let Some(next) = self.guide.next().filter(|_| D::Workspace::EXISTS) else {
            return Break(Err(PlanError::OutOfNodes));
        };
        self.begin(Pass::Cheapest, u32::MAX);
        (self.guide, self.retries) = (next, 0);
        if next.is_informed() {
            self.readiness = Readiness::Unguided;
        }
        Continue(())
    }
}

/// Writes the path to node `last` into `plan`. `None` if it has too many steps, unless its beginning will do.
#[inline(always)]
fn trace<D: Domain>(
    pool: &Pool<'_, D::Bits>,
    last: u32,
    aim: &Aim<'_, D>,
    may_cut: bool,
    plan: &mut Plan<D>,
) -> Option<()> {
    let end = pool.get(last);
    (plan.cost, plan.goal) = (end.cost, aim.goal_met(end.state));
    let mut left_out = if may_cut { (pool.depth(last) as usize).saturating_sub(D::MAX_STEPS) } else { 0 };
    plan.is_partial = left_out > 0;
    let mut index = last;
    while index != ROOT {
        let node = pool.get(index);
        match left_out.checked_sub(1) {
            Some(fewer) => left_out = fewer,
            None => {
                plan.try_add(*D::ACTIONS.get(node.action())?, slot_in::<D>(node.action(), node.state)).then_some(())?
            }
        }
        index = node.parent();
    }
    plan.reverse();
    Some(())
}
