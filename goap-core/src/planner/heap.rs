//! An open list for bounds that are dear to compute and need not be consistent: a binary heap.
//!
//! A node keeps its bound in the field that the radix heap uses as a link. A better path changes the
//! node in place and adds an entry, so a state never takes more than one node.

use super::estimate::Bound;
use super::open::{Arrival, OpenList};
use super::order::Order;
use super::pool::{Node, Place, Pool, ROOT};
use crate::__private::{Bits, DEAD_END};
use crate::binary_heap::BinaryHeap;

const QUEUED: u32 = 1 << 23;
const FINAL: u32 = 1 << 22;
/// An excess that does not fit under this flag is kept without its low bits, which only lowers it.
const SHIFTED: u32 = 1 << 21;
const SHIFT: u32 = 12;
const EXCESS: u32 = FINAL - 1;

/// A bound is kept as the excess of the node's total over the start's, which is small however long the walk.
fn pack<B>(node: &Node<B>, bound: Bound, order: Order) -> u32 {
    let excess = match (u64::from(node.cost) + u64::from(bound.cost)).saturating_sub(order.least_cost.into()) {
        _ if bound.cost == DEAD_END => EXCESS,
        excess if excess < SHIFTED.into() => excess as u32,
        excess => (SHIFTED | (excess >> SHIFT) as u32).min(EXCESS - 1),
    };
    if bound.is_final { excess | FINAL } else { excess }
}

#[inline(always)]
fn unpack<B: Bits>(node: &Node<B>, order: Order) -> Bound {
    let left = |excess: u64| (excess + u64::from(order.least_cost)).saturating_sub(node.cost.into()) as u32;
    let cost = match node.next() & EXCESS {
        excess @ ..SHIFTED => left(excess.into()),
        EXCESS => DEAD_END,
        excess => left(u64::from(excess & !SHIFTED) << SHIFT),
    };
    Bound { cost, is_final: node.next() & FINAL != 0 }
}

impl BinaryHeap<'_> {
    /// Leaves the root in the list, alone.
    pub fn restart<B: Bits>(&mut self, pool: &mut Pool<'_, B>, order: Order, bound: Bound) {
        *self.length = 0;
        self.queue(pool, order, ROOT, pool.get(ROOT), bound);
    }

    #[inline(always)]
    fn key_of<B: Bits>(node: &Node<B>, order: Order) -> Option<u64> {
        (node.next() & QUEUED != 0).then(|| order.weighted_key(node.cost, unpack(node, order).cost))
    }

    #[inline(always)]
    fn queue<B: Bits>(&mut self, pool: &mut Pool<'_, B>, order: Order, index: u32, node: Node<B>, bound: Bound) {
        let node = node.before(pack(&node, bound, order) | QUEUED);
        pool.set(index, node);
        if !self.insert(Self::key_of(&node, order).unwrap_or(0), index) {
            self.rebuild(pool, order);
        }
    }

    /// Drops the entries of paths that have been bettered. There is room for one entry for each node.
    #[cold]
    fn rebuild<B: Bits>(&mut self, pool: &Pool<'_, B>, order: Order) {
        *self.length = 0;
        for index in 0..pool.extent.nodes {
            Self::key_of(&pool.get(index), order).map(|key| self.insert(key, index));
        }
    }
}

impl<B: Bits> OpenList<B> for BinaryHeap<'_> {
    const REOPENS: bool = true;

    #[inline(always)]
    fn pop(&mut self, pool: &mut Pool<'_, B>, order: Order, _: impl FnMut(Place<B>) -> u32) -> Option<u32> {
        loop {
            let (key, index) = self.take_least()?;
            let node = pool.get(index);
            if Self::key_of(&node, order) == Some(key) {
                pool.set(index, node.before(node.next() & !QUEUED));
                return Some(index);
            }
        }
    }

    #[inline(always)]
    fn push(&mut self, pool: &mut Pool<'_, B>, order: Order, arrival: Arrival<B>) -> Option<()> {
        let index = if arrival.known == ROOT { pool.claim()? } else { arrival.known };
        pool.point(arrival.slot, index);
        self.queue(pool, order, index, arrival.node, arrival.bound);
        Some(())
    }

    #[inline(always)]
    fn kept_bound(node: &Node<B>, order: Order) -> Option<Bound> {
        Some(unpack(node, order))
    }

    fn revise(&mut self, pool: &mut Pool<'_, B>, order: Order, index: u32, bound: u32, waits: bool) {
        let (node, bound) = (pool.get(index), Bound { cost: bound, is_final: true });
        if waits {
            self.queue(pool, order, index, node, bound)
        } else {
            pool.set(index, node.before(pack(&node, bound, order)))
        }
    }
}
