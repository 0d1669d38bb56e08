//! A dive: a greedy search on the sketch, which runs as much of each one as it can.
//!
//! A node's successors by the sketch's own operators come first, and all the others only after a
//! delay. Each is queued under its parent's price, which is worked out only for the nodes taken up.

use super::bench::Bench;
use super::nodes::{MOST_STEPS, Node, ROOT};
use super::pass::Stop;
use crate::__private::DEAD_END;
use crate::mechanism::Mechanism;
use crate::memory::{Blank, for_each, records, room};
use crate::outlook::Scope;
use crate::sketch::{Order, Taste};
use crate::task::{copy_state, fitted};

/// How often a node has been expanded, as its mark.
const UNTOUCHED: u8 = 0;
const SKETCHED: u8 = 1;
const CLOSED: u8 = 2;

/// Keys are in these parts of a price.
const KEY_PARTS: u64 = 16;

/// What is added to a node's key, beside one part of its price, before its other successors get their turn.
const DELAY: u64 = 2 * KEY_PARTS;

/// One look-ahead takes at most this many runs of steps, which bounds the time of an expansion.
const MOST_AHEAD: u32 = 256;

/// A look-ahead that comes back this often to a state that it has had for less is going round in circles.
const MOST_DETOURS: u32 = 3;

/// A sketch takes longer the larger the task, and so does the plan that it leads to. So that an effort goes about as far in
/// any task, only this much work counts as a further expansion.
const WORK_PER_EXPANSION: u32 = 8 * super::meter::WORK_PER_EXPANSION;

records! {
    /// How one dive differs from another.
    pub struct Style {
        pub taste: Taste,
        /// Whether it goes on along a sketch when every step left harms another.
        pub is_bold: bool,
        /// Whether it pursues one thing at a time where taking the nearest step stalls.
        pub pursues: bool,
        /// How many parts of a path's cost count in its key.
        pub thrift: u8,
        /// How many runs of the best plan it sets off with.
        pub kept_runs: u32,
    }

    struct Course {
        style: Style,
        ceiling: u32,
        is_started: bool,
    }
}

room! {
    pub struct Dive in DiveRoom {
        values {
            course: Course,
        }
        tables {
            /// Per resource: the least price of a sketch from a state that had any of it.
            least_prices: [u32; Resources],
        }
    }
}

/// The nodes have run out.
struct Full;

/// How a look-ahead has ended.
enum Ahead {
    Arrived,
    Stalled,
    /// It has met an obstacle, and the task has changed.
    Remade,
}

impl Dive<'_> {
    /// No dearer path than `ceiling` is followed.
    pub fn begin(&mut self, style: Style, ceiling: u32) {
        *self.course = Course { style, ceiling, is_started: false };
    }

    pub fn style(&self) -> Style {
        self.course.style
    }

    /// Expands one node.
    pub fn step(&mut self, bench: &mut Bench<'_, '_>) -> Option<Stop> {
        if !self.course.is_started && self.start(bench).is_err() {
            return Some(Stop::Full(0));
        }
        let (key, index, node) = loop {
            let Some((key, index)) = bench.nodes.open().take_least() else { return Some(Stop::Exhausted) };
            let node = bench.nodes.get(index);
            if node.mark != CLOSED {
                break (key, index, node);
            }
        };
        bench.nodes.load(&bench.task, index, bench.here.all_mut());
        if bench.task.goal_met(bench.here.all(), &bench.cx).is_some() {
            return Some(Stop::Found(index));
        }
        bench.nodes.set(index, Node { mark: if node.mark == UNTOUCHED { SKETCHED } else { CLOSED }, ..node });
        let stop =
            if node.mark == UNTOUCHED { self.follow_sketch(bench, index) } else { self.try_all(bench, index, key) };
        bench.meter.count(&mut bench.cx, WORK_PER_EXPANSION);
        stop.unwrap_or(Some(Stop::Full(0)))
    }

    fn start(&mut self, bench: &mut Bench<'_, '_>) -> Result<(), Full> {
        bench.nodes.restart(&bench.task).then_some(()).ok_or(Full)?;
        bench.sketch_from_start();
        bench.return_to_start();
        self.least_prices.first_mut(bench.task.resources.count()).fill(u32::MAX);
        let mut index = ROOT;
        for position in 0..self.course.style.kept_runs.min(bench.best.runs.count()) {
            let run = bench.best.runs[position];
            let Some((next, _)) =
                self.arrive_at(bench, index, run.operator.into(), run.slot.into(), run.steps.into())?
            else {
                break;
            };
            copy_state(bench.next.all(), bench.here.all_mut());
            index = next;
        }
        self.course.is_started = true;
        queue(bench, index, 0)
    }

    fn key(&self, bench: &Bench<'_, '_>, index: u32, price: u32) -> u64 {
        let path = u64::from(bench.nodes.get(index).cost) * u64::from(self.course.style.thrift);
        (u64::from(price) * KEY_PARTS).wrapping_add(path)
    }

    fn follow_sketch(&mut self, bench: &mut Bench<'_, '_>, index: u32) -> Result<Option<Stop>, Full> {
        if bench.task.has_deadlines()
            && bench.outlook.bound(&bench.task, bench.here.all(), &mut bench.cx).cost == DEAD_END
        {
            return Ok(None);
        }
        let Some(outline) = bench.sketch.draw(
            &bench.task,
            &mut bench.outlook,
            bench.here.all(),
            self.course.style.taste,
            &mut bench.cx,
        ) else {
            // The relaxed task may have more ways than a sketch sees.
            return queue(bench, index, u64::MAX).map(|()| None);
        };
        // A state that shows nothing new waits behind those that do.
        let price =
            if self.is_novel(bench, outline.price()) { outline.price() } else { outline.price().saturating_mul(2) };
        let key = self.key(bench, index, price);
        for position in 0..bench.sketch.counts.taken.count() {
            let operator = bench.sketch.counts.taken[position];
            let runs = bench.sketch.counts.runs[operator];
            self.queue_successor(bench, index, operator, runs.min(1), key)?;
            if runs > 1 {
                self.queue_successor(bench, index, operator, runs, key)?;
            }
        }
        // A sketch knows nothing of what journeys use up.
        for position in 0..bench.task.timing.aids.count() {
            self.queue_successor(bench, index, bench.task.timing.aids[position], 1, key)?;
        }
        queue(bench, index, key.saturating_add(DELAY + u64::from(price)))?;
        if !bench.cx.mechanisms.has(Mechanism::LookAhead) {
            return Ok(None);
        }
        let (mut order, pursues) =
            (Order::Nearest, self.course.style.pursues && bench.cx.mechanisms.has(Mechanism::Pursuit));
        loop {
            match self.look_ahead(bench, index, price, order)? {
                Ahead::Stalled if pursues || order == Order::Nearest && bench.task.has_deadlines() => {}
                Ahead::Stalled | Ahead::Arrived => return Ok(None),
                Ahead::Remade => {
                    self.course.is_started = false;
                    return Ok(Some(Stop::Remade));
                }
            }
            let Some(next) = bench.sketch.next_order(&bench.task, order) else {
                // No batch is small enough, so it may take an operator that only makes room.
                return Ok(if bench.sketch.lacks_room() { self.look_for_obstacles(bench) } else { None });
            };
            bench.nodes.load(&bench.task, index, bench.here.all_mut());
            order = next;
        }
    }

    fn look_for_obstacles(&mut self, bench: &mut Bench<'_, '_>) -> Option<Stop> {
        bench.outlook.find_useful(&bench.task, bench.here.all(), &mut bench.cx);
        self.course.is_started = !bench.meets_obstacle();
        (!self.course.is_started).then_some(Stop::Remade)
    }

    fn look_ahead(
        &mut self,
        bench: &mut Bench<'_, '_>,
        mut index: u32,
        mut price: u32,
        order: Order,
    ) -> Result<Ahead, Full> {
        bench.sketch.begin_trial(Scope { task: &bench.task, live: &bench.outlook.live }, order);
        let mut detours = 0u32;
        for taken in 0..MOST_AHEAD {
            let advice = bench.sketch.advise(&bench.task, &mut bench.outlook, order, bench.here.all(), &mut bench.cx);
            let Some(advice) = advice.filter(|advice| taken == 0 || self.course.style.is_bold || !advice.is_harmful)
            else {
                break;
            };
            let reached = self.arrive_in_time(bench, &mut index, advice.operator, advice.steps)?;
            if reached.is_none() && bench.task.summary.has_journeys && bench.meets_obstacle_to(advice.operator) {
                return Ok(Ahead::Remade);
            }
            let scope = Scope { task: &bench.task, live: &bench.outlook.live };
            bench.sketch.note_taken(scope, order, advice, reached.map_or(0, |(_, steps)| steps), bench.here.all());
            let Some((next, steps)) = reached else { continue };
            copy_state(bench.next.all(), bench.here.all_mut());
            let (before, after) = (bench.nodes.get(index), bench.nodes.get(next));
            detours = detours.wrapping_add((after.parent != index && after.cost <= before.cost).into());
            index = next;
            if detours > MOST_DETOURS {
                break;
            }
            price = price.saturating_sub(
                bench.task.operators[advice.operator].usual_cost.saturating_add(1).saturating_mul(steps),
            );
            if bench.task.goal_met(bench.here.all(), &bench.cx).is_some() {
                return queue(bench, index, 0).map(|()| Ahead::Arrived);
            }
            // Where time or fuel runs out, the mistake was some steps earlier.
            if bench.task.is_timed() && after.mark == UNTOUCHED {
                queue(bench, index, self.key(bench, index, price))?;
            }
        }
        if bench.nodes.get(index).mark == UNTOUCHED {
            queue(bench, index, self.key(bench, index, price))?;
        }
        Ok(Ahead::Stalled)
    }

    /// Queues every successor that a search must try, to be sure of finding some plan.
    fn try_all(&mut self, bench: &mut Bench<'_, '_>, index: u32, key: u64) -> Result<Option<Stop>, Full> {
        if let Some(stop) = self.look_for_obstacles(bench) {
            return Ok(Some(stop));
        }
        for_each!(operator in bench.outlook.useful() => { self.queue_successor(bench, index, operator, 1, key)? });
        Ok(None)
    }

    fn queue_successor(
        &mut self,
        bench: &mut Bench<'_, '_>,
        parent: u32,
        operator: u32,
        steps: u32,
        key: u64,
    ) -> Result<(), Full> {
        let reached = match self.arrive(bench, parent, operator, steps)? {
            None => bench.task.wait_for(operator).map_or(Ok(None), |wait| self.arrive(bench, parent, wait, 1))?,
            reached => reached,
        };
        let Some((index, _)) = reached else { return Ok(()) };
        let node = bench.nodes.get(index);
        let is_outclassed =
            bench.nodes.outclass(&bench.task, bench.next.all(), node.cost.into(), node.operator, &mut bench.cx);
        if node.mark == UNTOUCHED && !is_outclassed { queue(bench, index, key) } else { Ok(()) }
    }

    /// [`arrive`](Self::arrive), after a wait if it would be too early. The wait becomes the `parent`.
    fn arrive_in_time(
        &self,
        bench: &mut Bench<'_, '_>,
        parent: &mut u32,
        operator: u32,
        steps: u32,
    ) -> Result<Option<(u32, u32)>, Full> {
        let reached = self.arrive(bench, *parent, operator, steps)?;
        let Some(wait) = bench.task.wait_for(operator).filter(|_| reached.is_none()) else { return Ok(reached) };
        let Some((waited, _)) = self.arrive(bench, *parent, wait, 1)? else { return Ok(None) };
        copy_state(bench.next.all(), bench.here.all_mut());
        *parent = waited;
        self.arrive(bench, waited, operator, steps)
    }

    /// [`arrive_at`](Self::arrive_at) the operator's nearest candidate.
    fn arrive(
        &self,
        bench: &mut Bench<'_, '_>,
        parent: u32,
        number: u32,
        steps: u32,
    ) -> Result<Option<(u32, u32)>, Full> {
        let (task, operator) = (&bench.task, &bench.task.operators[number]);
        bench.cx.spend(1);
        if steps == 0 || !task.may_be_ready(operator, bench.here.all()) {
            return Ok(None);
        }
        let origin = crate::task::position::origin(bench.here.all());
        let slots = (0..operator.slots()).filter(|_| operator.slots() > 1);
        let priced = slots.filter_map(|slot| Some((task.travel(origin, operator.site(slot), &mut bench.cx)?, slot)));
        let nearest = priced.min().map_or(0, |(_, slot)| slot);
        self.arrive_at(bench, parent, number, nearest, steps)
    }

    /// The node that up to so many `steps` lead to from `here`, whose state it leaves `next`, and how many it took.
    /// `None` if the operator does not apply, or costs too much.
    fn arrive_at(
        &self,
        bench: &mut Bench<'_, '_>,
        parent: u32,
        operator: u32,
        slot: u32,
        steps: u32,
    ) -> Result<Option<(u32, u32)>, Full> {
        let task = &bench.task;
        copy_state(bench.here.all(), bench.next.all_mut());
        let states = [bench.next.all_mut(), bench.scratch.all_mut()];
        let (steps, cost) = task.repeat(&task.operators[operator], slot, steps.min(MOST_STEPS), states, &mut bench.cx);
        let cost = cost.saturating_add(bench.nodes.get(parent).cost.into());
        if steps == 0 || cost > self.course.ceiling.into() {
            return Ok(None);
        }
        let node = Node { cost: fitted(cost), bound: 0, parent, operator, steps, mark: UNTOUCHED };
        let index = match bench.nodes.find(task, bench.next.all()) {
            Ok(ROOT) => return Ok(None),
            Ok(known) => {
                let earlier = bench.nodes.get(known);
                if node.cost < earlier.cost {
                    bench.nodes.set(known, Node { mark: earlier.mark, ..node });
                }
                known
            }
            Err(slot) => bench.nodes.add(task, slot, bench.next.all(), node).ok_or(Full)?,
        };
        Ok(Some((index, steps)))
    }

    /// Whether something holds `here` that has never held at so low a `price` (Katz, Lipovetzky, Moshkovich and
    /// Tuisov, "Adapting Novelty to Classical Planning as Heuristic Search", ICAPS 2017).
    fn is_novel(&mut self, bench: &Bench<'_, '_>, price: u32) -> bool {
        let held = bench.outlook.live.wanted.iter().filter(|&resource| bench.sketch.market.goods[resource].level > 0);
        held.fold(!bench.cx.mechanisms.has(Mechanism::Novelty), |is_novel, resource| {
            let least = &mut self.least_prices[resource];
            (price < core::mem::replace(least, price.min(*least))) | is_novel
        })
    }
}

fn queue(bench: &mut Bench<'_, '_>, index: u32, key: u64) -> Result<(), Full> {
    let is_queued = bench.nodes.open().insert(key, index);
    bench.nodes.extent.has_filled |= !is_queued;
    is_queued.then_some(()).ok_or(Full)
}

impl Style {
    /// As the sketch has it, with nothing left to chance.
    pub const PLAIN: Self = Self { is_bold: true, pursues: true, ..Self::BLANK };
}
