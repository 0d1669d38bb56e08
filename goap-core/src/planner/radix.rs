//! An open list for consistent bounds: a radix heap of linked lists that run through the nodes
//! (Ahuja, Mehlhorn, Orlin and Tarjan, "Faster Algorithms for the Shortest Path Problem", 1990).
//!
//! Keys never fall below the last one taken. Each key near it has a bucket of its own, last in
//! first out, which breaks ties toward the goal. The others share buckets by the highest bit in
//! which they differ from it, and are sorted out when their turn comes.

use super::order::Order;
use super::pool::{Node, Pool, ROOT};
use crate::Domain;

const NEAR_BITS: u32 = 5;
const NEAR: u32 = 1 << NEAR_BITS;
const BUCKETS: u32 = 64;

/// A path to a place that is new, or better than the one known.
pub struct Arrival<B> {
    pub node: Node<B>,
    pub bound: u32,
    /// Its depth, where the order counts that.
    pub steps: u32,
    /// The place's slot in the index, and the node in it: [`ROOT`] if none.
    pub slot: usize,
    pub known: u32,
}

pub struct Radix {
    floor: u64,
    /// A head counts only if its bit is set here, so nothing else needs clearing.
    occupied: u64,
    heads: [u32; BUCKETS as usize],
}

impl Radix {
    pub const EMPTY: Self = Self { floor: 0, occupied: 0, heads: [ROOT; BUCKETS as usize] };

    /// Leaves the root in the list, alone, with key zero.
    #[inline(always)]
    pub fn restart(&mut self) {
        (self.floor, self.occupied, self.heads[0]) = (0, 1, ROOT);
    }

    /// No queued node has a lesser key.
    pub fn least_key(&self) -> u64 {
        let bucket = self.occupied.trailing_zeros();
        if bucket < NEAR { self.floor >> NEAR_BITS << NEAR_BITS | u64::from(bucket) } else { self.floor }
    }

    #[inline(always)]
    fn bucket(&self, key: u64) -> usize {
        let bucket = match ((key ^ self.floor) >> NEAR_BITS).checked_ilog2() {
            None => key as u32 % NEAR,
            Some(bit) => NEAR + bit.min(BUCKETS - NEAR - 1),
        };
        (bucket % BUCKETS) as usize
    }

    /// Stores `node` as number `index` and queues it.
    #[cfg_attr(not(optimize_for_size), inline(always))]
    fn link<D: Domain>(&mut self, pool: &mut Pool<'_, D>, index: u32, node: Node<D::Bits>, key: u64) {
        let bucket = self.bucket(key);
        let next = if self.occupied >> bucket & 1 == 0 { ROOT } else { self.heads[bucket] };
        pool.set(index, node.before(next));
        self.heads[bucket] = index;
        self.occupied |= 1 << bucket;
    }

    #[cfg_attr(not(optimize_for_size), inline(always))]
    fn take_head<D: Domain>(&mut self, pool: &Pool<'_, D>, bucket: usize) -> u32 {
        let bucket = bucket % BUCKETS as usize;
        let head = self.heads[bucket];
        self.heads[bucket] = pool.get(head).next();
        self.occupied &= !(u64::from(self.heads[bucket] == ROOT) << bucket);
        head
    }

    /// Drops the queued node `index`, whose key is `key`, and returns a node number that is now free.
    ///
    /// The lists are singly linked, so the bucket's head moves into its place. An open node has no
    /// children, and only its slot needs to follow it.
    #[inline(always)]
    fn remove<D: Domain>(&mut self, pool: &mut Pool<'_, D>, index: u32, key: u64) -> u32 {
        let head = self.take_head(pool, self.bucket(key));
        let moved = pool.get(head);
        let (slot, _) = pool.find(pool.place(head));
        pool.set(index, moved.before(pool.get(index).next()));
        pool.point(slot, index);
        head
    }

    /// Takes out a node with the least key. It does not keep the nodes' bounds, and asks `bound_of`.
    #[inline(always)]
    pub fn pop<D: Domain>(
        &mut self,
        pool: &mut Pool<'_, D>,
        order: Order,
        bound_of: impl Fn(D::Bits) -> u32,
    ) -> Option<u32> {
        loop {
            let bucket = self.occupied.trailing_zeros() as usize;
            if bucket < NEAR as usize {
                return Some(self.take_head(pool, bucket));
            }
            let first = *self.heads.get(bucket)?;
            self.occupied &= !(1 << bucket);
            self.floor = u64::MAX;
            // The first round finds the new floor, and the second spreads the bucket around it.
            for spread in [false, true] {
                let mut index = first;
                while index != ROOT {
                    let node = pool.get(index);
                    let total = u64::from(node.cost) + u64::from(bound_of(node.state));
                    let key = order.key(total, order.steps(pool, index));
                    if spread {
                        self.link(pool, index, node, key);
                    } else {
                        self.floor = self.floor.min(key);
                    }
                    index = node.next();
                }
            }
        }
    }

    /// `None` if the nodes have run out.
    #[inline(always)]
    pub fn push<D: Domain>(&mut self, pool: &mut Pool<'_, D>, order: Order, arrival: Arrival<D::Bits>) -> Option<()> {
        let Arrival { node, bound, steps, slot, known } = arrival;
        let total = |cost: u32| u64::from(cost) + u64::from(bound);
        let index = match known {
            ROOT => pool.claim()?,
            _ => self.remove(pool, known, order.key(total(pool.get(known).cost), order.steps(pool, known))),
        };
        pool.point(slot, index);
        self.link(pool, index, node, order.key(total(node.cost), steps));
        Some(())
    }
}
