//! A dive: a greedy search on the relaxed plan, which runs as much of each one as it can.
//!
//! A node's successors by the relaxed plan's own actions come first, and all the others only after a
//! delay. Each is queued under its parent's price, which is worked out only for the nodes taken up.

use super::super::explore::{Progress, Space, Stop};
use super::super::informed::{Informed, action_set, travel_in};
use super::super::pool::{Node, Place, Pool, ROOT};
use super::super::twist::Twist;
use super::draft::Move;
use crate::__private::{Bits, applicable};
use crate::Domain;
use crate::binary_heap::BinaryHeap;

/// How often a node has been expanded, in the field that open lists keep with it.
const UNTOUCHED: u32 = 0;
const CLOSED: u32 = 2;

/// What is added to a node's key, beside a sixteenth of its price, before its other successors get their turn.
const DELAY: u64 = 32;

/// One look-ahead takes at most this many steps, which bounds the time of an expansion.
const MOST_AHEAD: usize = 64;

/// How one dive differs from another.
#[derive(Clone, Copy)]
pub struct Style {
    pub whim: u32,
    /// Whether it goes on along a relaxed plan when every step left harms another.
    pub is_bold: bool,
    /// How many sixteenths of a path's cost count in its key.
    pub thrift: u8,
}

pub struct Dive<'a, 'p, 's, 'w, 'i, D: Domain, T> {
    pub pool: &'a mut Pool<'p, D::Bits>,
    pub open: BinaryHeap<'a>,
    pub space: &'a mut Space<'s, 'w, D, T>,
    pub informed: &'a mut Informed<'i, D>,
    pub progress: &'a mut Progress,
    pub style: Style,
}

/// The nodes have run out.
struct Full;

impl<D: Domain, T: Twist<D>> Dive<'_, '_, '_, '_, '_, D, T> {
    /// Sets off from the end of `steps`, in a pool that holds only the start.
    pub fn start_after(&mut self, steps: &[Move]) {
        let follow = |index, step: &Move| self.arrive_at(index, step.action(), step.slot()).ok()?;
        let last = steps.iter().try_fold(ROOT, follow).unwrap_or(ROOT);
        self.informed.outlook.forget_prices();
        *self.open.length = 0;
        self.open.insert(0, last);
    }

    pub fn run(&mut self, limit: u32) -> Stop {
        while self.progress.expansions < limit {
            let Some((key, index)) = self.open.take_least() else { return Stop::Exhausted };
            let (node, place) = (self.pool.get(index), self.pool.place(index));
            if self.space.is_end(place) {
                return Stop::Found(index);
            }
            if node.next() == CLOSED {
                continue;
            }
            self.progress.expansions = self.progress.expansions.wrapping_add(1);
            self.pool.set(index, node.before(node.next().wrapping_add(1)));
            let expanded = if node.next() == UNTOUCHED {
                self.follow_relaxed_plan(index)
            } else {
                match self.informed.all_actions(place) {
                    Ok(actions) => self.queue_successors(index, actions, key),
                    Err(veto) => return Stop::Vetoed(veto),
                }
            };
            if expanded.is_err() {
                return Stop::Full(0);
            }
        }
        Stop::Paused
    }

    fn key(&self, index: u32, price: u32) -> u64 {
        (u64::from(price) * 16).saturating_add(u64::from(self.pool.get(index).cost) * u64::from(self.style.thrift))
    }

    fn follow_relaxed_plan(&mut self, index: u32) -> Result<(), Full> {
        let (place, whim, world) = (self.pool.place(index), self.style.whim, self.space.world.as_deref_mut());
        let Some(price) = self.informed.at(place, |outlook, here| outlook.relax(here, whim, &mut travel_in(world)))
        else {
            self.pool.set(index, self.pool.get(index).before(CLOSED));
            return Ok(());
        };
        // A state that shows nothing new waits behind those that do.
        let is_novel = self.informed.outlook.is_novel(price);
        let price = if is_novel { price } else { price.saturating_mul(2) };
        let key = self.key(index, price);
        self.queue_successors(index, action_set::<D>(self.informed.outlook.relaxed_actions()), key)?;
        self.queue(index, key.saturating_add(DELAY + u64::from(price)))?;
        self.look_ahead(index, price)
    }

    fn look_ahead(&mut self, from: u32, mut price: u32) -> Result<(), Full> {
        let mut index = from;
        for taken in 0..MOST_AHEAD {
            let place = self.pool.place(index);
            let ready = Self::applicable(place, action_set::<D>(self.informed.outlook.relaxed_actions()));
            let world = self.space.world.as_deref_mut();
            let ready = ready.ones().map(|action| action as u32);
            let next = self.informed.at(place, |outlook, here| outlook.next_move(here, ready, &mut travel_in(world)));
            let Some(next) = next.filter(|next| taken == 0 || self.style.is_bold || !next.is_harmful) else { break };
            if let Some(reached) = self.arrive(index, next.action as usize)? {
                (index, price) = (reached, price.saturating_sub(next.price));
                if self.space.is_end(self.pool.place(index)) {
                    return self.queue(index, 0);
                }
            }
        }
        if self.pool.get(index).next() == UNTOUCHED { self.queue(index, self.key(index, price)) } else { Ok(()) }
    }

    fn applicable(place: Place<D::Bits>, mut actions: D::ActionBits) -> D::ActionBits {
        for (block, word) in actions.words_mut().iter_mut().enumerate() {
            *word = applicable::<D>(&place.state, block, *word);
        }
        actions
    }

    fn queue_successors(&mut self, parent: u32, actions: D::ActionBits, key: u64) -> Result<(), Full> {
        for action in Self::applicable(self.pool.place(parent), actions).ones() {
            if let Some(index) = self.arrive(parent, action)?.filter(|&index| self.pool.get(index).next() == UNTOUCHED)
            {
                self.queue(index, key)?;
            }
        }
        Ok(())
    }

    fn queue(&mut self, index: u32, key: u64) -> Result<(), Full> {
        self.open.insert(key, index).then_some(()).ok_or(Full)
    }

    /// The node that `action` leads to, at its nearest candidate. `None` if it does not apply, or costs too much.
    fn arrive(&mut self, parent: u32, action: usize) -> Result<Option<u32>, Full> {
        let (place, slots) = (self.pool.place(parent), self.space.slots(action));
        let priced = (0..slots)
            .filter(|_| slots > 1)
            .filter_map(|slot| Some((self.space.try_step(action, slot, place)?.1, slot)));
        let nearest = priced.min().map_or(0, |(_, slot)| slot);
        self.arrive_at(parent, action, nearest)
    }

    fn arrive_at(&mut self, parent: u32, action: usize, candidate: usize) -> Result<Option<u32>, Full> {
        let Some((next, cost)) = self.space.try_step(action, candidate, self.pool.place(parent)) else {
            return Ok(None);
        };
        let cost = cost.wrapping_add(self.pool.get(parent).cost.into());
        if cost > self.progress.ceiling.into() || next.is(self.pool.place(ROOT)) {
            return Ok(None);
        }
        let (node, (slot, known)) = (Node::new(next, cost as u32, parent, action), self.pool.find(next));
        if known != ROOT {
            let earlier = self.pool.get(known);
            if node.cost < earlier.cost {
                self.pool.set(known, node.before(earlier.next()));
            }
            return Ok(Some(known));
        }
        let index = self.pool.claim().ok_or(Full)?;
        self.pool.set(index, node);
        self.pool.point(slot, index);
        self.pool.grow_if_crowded();
        Ok(Some(index))
    }
}
