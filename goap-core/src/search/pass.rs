//! One pass of A* over a task (Hart, Nilsson and Raphael, "A Formal Basis for the Heuristic Determination of
//! Minimum Cost Paths", 1968), an expansion at a time.
//!
//! The outlook's bounds need not be consistent, so a node can be expanded again. A better path changes the node in
//! place and adds an entry to the open list, so a state never takes more than one node.

use super::bench::Bench;
use super::meter::WORK_PER_EXPANSION;
use super::nodes::{Node, ROOT};
use crate::__private::DEAD_END;
use crate::memory::{Blank, for_each, records};
use crate::outlook::Bound;
use crate::task::{fitted, position};

/// A weight is a number of these fractions.
pub const WEIGHT_ONE: u8 = 8;

/// What a node's mark says.
const QUEUED: u8 = 1;
const FINAL: u8 = 2;

/// The work of looking a state up, and of queueing it.
const WORK_PER_ARRIVAL: u32 = 6;

/// What a pass looks for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Quarry {
    Cheapest,
    /// A plan under the ceiling that has no more than `max_steps`.
    Short,
    /// Any plan, whatever it costs.
    Any,
}

impl Blank for Quarry {
    const BLANK: Self = Self::Cheapest;
}

/// Why a pass has stopped.
pub enum Stop {
    Found(u32),
    Exhausted,
    /// Out of nodes, while expanding one with this estimated total.
    Full(u32),
    /// It has met an obstacle, and the task has changed. It will start again.
    Remade,
}

records! {
    pub struct Pass {
        pub quarry: Quarry,
        /// No plan dearer than this is of interest.
        pub ceiling: u32,
        /// The least total, saturated, that it has dropped as too dear.
        pub least_dropped: Option<u32>,
        /// How much more than once it counts a bound, for a plan that is found sooner.
        pub extra_weight: u8,
        is_started: bool,
        /// The node whose needs the outlook worked out last.
        recent: Option<u32>,
    }
}

impl Pass {
    pub fn new(quarry: Quarry, ceiling: u32) -> Self {
        Self { quarry, ceiling, ..Self::BLANK }
    }

    pub fn restart(&mut self) {
        (self.is_started, self.least_dropped, self.recent) = (false, None, None);
    }

    /// No plan that an unweighted pass has yet to find costs less.
    pub fn frontier(&self, bench: &mut Bench<'_, '_>) -> u32 {
        fitted(bench.nodes.open().least_key().filter(|_| self.is_started).unwrap_or(0))
    }

    /// Expands one node.
    pub fn step(&mut self, bench: &mut Bench<'_, '_>) -> Option<Stop> {
        if !self.is_started
            && let Some(stop) = self.start(bench)
        {
            return Some(stop);
        }
        let Some(index) = self.pop(bench) else { return Some(Stop::Exhausted) };
        bench.nodes.load(&bench.task, index, bench.here.all_mut());
        if bench.task.goal_met(bench.here.all(), &bench.cx).is_some() {
            return Some(Stop::Found(index));
        }
        let stop = if self.has_risen(bench, index) { None } else { self.expand(bench, index) };
        bench.meter.count(&mut bench.cx, WORK_PER_EXPANSION);
        stop
    }

    fn start(&mut self, bench: &mut Bench<'_, '_>) -> Option<Stop> {
        let bound = bench.outlook.bound(&bench.task, bench.task.start.all(), &mut bench.cx);
        if bound.cost == DEAD_END {
            return Some(Stop::Exhausted);
        }
        if !bench.nodes.restart(&bench.task) {
            return Some(Stop::Full(bound.cost));
        }
        (self.is_started, self.recent) = (true, Some(ROOT));
        let root = Node { bound: bound.cost, mark: mark(bound), ..bench.nodes.get(ROOT) };
        bench.nodes.set(ROOT, root);
        self.queue(bench, ROOT, root);
        None
    }

    #[inline]
    fn key(&self, node: Node) -> u64 {
        let extra = u64::from(node.bound) * u64::from(self.extra_weight) / u64::from(WEIGHT_ONE);
        u64::from(node.cost) + u64::from(node.bound) + extra
    }

    #[inline]
    fn queue(&self, bench: &mut Bench<'_, '_>, index: u32, node: Node) {
        if !bench.nodes.open().insert(self.key(node), index) {
            self.requeue_all(bench);
        }
    }

    /// Drops the entries of paths that have been bettered. There is room for one entry for each node.
    #[cold]
    fn requeue_all(&self, bench: &mut Bench<'_, '_>) {
        *bench.nodes.open().length = 0;
        for index in 0..bench.nodes.extent.nodes {
            let node = bench.nodes.get(index);
            if node.mark & QUEUED != 0 {
                bench.nodes.open().insert(self.key(node), index);
            }
        }
    }

    fn pop(&self, bench: &mut Bench<'_, '_>) -> Option<u32> {
        loop {
            let (key, index) = bench.nodes.open().take_least()?;
            let node = bench.nodes.get(index);
            if node.mark & QUEUED != 0 && self.key(node) == key {
                bench.nodes.set(index, Node { mark: node.mark & !QUEUED, ..node });
                return Some(index);
            }
        }
    }

    /// Whether a path is dropped that has come so far, and has so far to go.
    #[inline]
    fn drops(&mut self, cost: u64, bound: u32) -> bool {
        let total = cost.saturating_add(bound.into());
        if bound != DEAD_END && total > self.ceiling.into() {
            self.least_dropped = Some(self.least_dropped.unwrap_or(u32::MAX).min(fitted(total)));
        }
        bound == DEAD_END || total > self.ceiling.into()
    }

    /// Sharpens the bound of the node that is `here`. If that raises it, the node waits for another turn.
    fn has_risen(&mut self, bench: &mut Bench<'_, '_>, index: u32) -> bool {
        let node = bench.nodes.get(index);
        if node.mark & FINAL != 0 {
            return false;
        }
        let bound = bench.outlook.sharpen(&bench.task, bench.here.all(), node.bound, &mut bench.cx);
        let waits = !self.drops(node.cost.into(), bound) && bound > node.bound;
        let sharper = Node { bound, mark: if waits { FINAL | QUEUED } else { FINAL }, ..node };
        bench.nodes.set(index, sharper);
        self.recent = Some(index);
        if waits {
            self.queue(bench, index, sharper);
        }
        bound > node.bound
    }

    fn expand(&mut self, bench: &mut Bench<'_, '_>, index: u32) -> Option<Stop> {
        let depth = if self.quarry == Quarry::Short { bench.nodes.depth(index).wrapping_add(1) } else { 0 };
        if depth > bench.request.max_steps {
            return None;
        }
        bench.outlook.look_around(&bench.task, bench.here.all(), self.recent == Some(index), &mut bench.cx);
        if bench.meets_obstacle() {
            self.restart();
            return Some(Stop::Remade);
        }
        let (parent, origin) = (bench.nodes.get(index), position::origin(bench.here.all()));
        for_each!(number in bench.outlook.useful() => {
            let (task, operator) = (&bench.task, &bench.task.operators[number]);
            bench.cx.spend(1);
            if !task.may_be_ready(operator, bench.here.all()) {
                continue;
            }
            // Unless a journey comes first, the action is the same at each of its candidates.
            let own = match task.travels(operator) {
                true => None,
                false => match task.apply(operator, bench.here.all(), bench.next.all_mut()) {
                    None => continue,
                    own => own,
                },
            };
            // The last slot comes first, so that among equals the first is the newest node, and is chosen.
            for slot in (0..operator.slots()).rev() {
                let (task, operator, next) = (&bench.task, &bench.task.operators[number], bench.next.all_mut());
                let cost = match own {
                    Some(own) => task.arrive(operator, slot, origin, own, next, &mut bench.cx),
                    None => task.step(operator, slot, bench.here.all(), next, &mut bench.cx),
                };
                let Some(cost) = cost else { continue };
                if self.arrive(bench, Step { index, parent, operator: number, cost, depth }).is_none() {
                    return Some(Stop::Full(parent.cost.saturating_add(parent.bound)));
                }
            }
        });
        None
    }

    /// Notes a path to the state that is `next`. `None` if the nodes have run out.
    #[inline]
    fn arrive(&mut self, bench: &mut Bench<'_, '_>, step: Step) -> Option<()> {
        let cost = if self.quarry == Quarry::Any { 0 } else { step.cost.saturating_add(step.parent.cost.into()) };
        // What is left from here is at least what was left before, less this step.
        let inherited = fitted(u64::from(step.parent.bound).saturating_sub(step.cost));
        if self.drops(cost, inherited) {
            return Some(());
        }
        let found = bench.nodes.find(&bench.task, bench.next.all());
        bench.cx.spend(WORK_PER_ARRIVAL);
        let bound = match found {
            Ok(known) if !self.is_better(bench, known, cost, step) => return Some(()),
            Ok(known) => {
                Bound { cost: bench.nodes.get(known).bound, is_final: bench.nodes.get(known).mark & FINAL != 0 }
            }
            Err(_) if self.is_outclassed(bench, cost, step) => return Some(()),
            Err(_) => self.first_bound(bench, step, inherited),
        };
        if self.drops(cost, bound.cost.max(inherited)) {
            return Some(());
        }
        let (parent, operator) = (step.index, step.operator);
        let node =
            Node { cost: cost as u32, bound: bound.cost.max(inherited), parent, operator, steps: 1, mark: mark(bound) };
        let index = match found {
            Ok(known) => {
                bench.nodes.set(known, node);
                known
            }
            Err(slot) => bench.nodes.add(&bench.task, slot, bench.next.all(), node)?,
        };
        if self.recent == Some(NEWCOMER) {
            self.recent = Some(index);
        }
        self.queue(bench, index, node);
        Some(())
    }

    /// Another state's plans may have more steps.
    #[inline]
    fn is_outclassed(&self, bench: &mut Bench<'_, '_>, cost: u64, step: Step) -> bool {
        self.quarry != Quarry::Short
            && bench.nodes.outclass(&bench.task, bench.next.all(), cost, step.operator, &mut bench.cx)
    }

    /// A state that a glimpse or its own cost sends down the open list may never come up again, so its bound can wait.
    #[inline]
    fn first_bound(&mut self, bench: &mut Bench<'_, '_>, step: Step, inherited: u32) -> Bound {
        let (task, next) = (&bench.task, bench.next.all());
        self.recent = self.recent.filter(|&recent| recent != NEWCOMER);
        match bench.outlook.glimpse(task, &task.operators[step.operator], next, &mut bench.cx) {
            cost if cost > inherited || step.cost > step.parent.bound.into() => Bound { cost, is_final: false },
            _ => {
                self.recent = Some(NEWCOMER);
                bench.outlook.bound(task, next, &mut bench.cx)
            }
        }
    }

    #[inline]
    fn is_better(&mut self, bench: &Bench<'_, '_>, index: u32, cost: u64, step: Step) -> bool {
        let known = bench.nodes.get(index);
        self.recent = self.recent.filter(|&recent| recent != NEWCOMER);
        // A parent is expanded again only if its own path has become shorter, and then so has this one.
        let is_shorter = || step.depth < bench.nodes.depth(index) || index != ROOT && known.parent == step.index;
        cost < u64::from(known.cost) || cost == u64::from(known.cost) && self.quarry == Quarry::Short && is_shorter()
    }
}

/// Stands for a state that has been bounded, and has no node yet.
const NEWCOMER: u32 = u32::MAX;

/// A step from a node that is being expanded.
#[derive(Clone, Copy)]
struct Step {
    index: u32,
    parent: Node,
    operator: u32,
    cost: u64,
    /// Of the state that it leads to, where the pass counts that.
    depth: u32,
}

fn mark(bound: Bound) -> u8 {
    if bound.is_final { FINAL | QUEUED } else { QUEUED }
}
