//! The open list: a radix heap of linked lists that run through the nodes.
//!
//! Keys never fall below the last one taken. Each key near it has a bucket of its own, last in
//! first out, which breaks ties toward the goal. The others share buckets by the highest bit in
//! which they differ from it, and are sorted out when their turn comes.

use super::pool::{Node, Pool, ROOT};
use crate::__private::Bits;

const NEAR_BITS: u32 = 5;
const NEAR: u32 = 1 << NEAR_BITS;
const BUCKETS: u32 = 64;

pub struct Open {
    floor: u64,
    /// A head counts only if its bit is set here, so nothing else needs clearing.
    occupied: u64,
    heads: [u32; BUCKETS as usize],
}

impl Open {
    pub const EMPTY: Self = Self { floor: 0, occupied: 0, heads: [ROOT; BUCKETS as usize] };

    /// Leaves the root in the list, alone, with key zero.
    #[inline(always)]
    pub fn restart(&mut self) {
        (self.floor, self.occupied, self.heads[0]) = (0, 1, ROOT);
    }

    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn bucket(&self, key: u64) -> usize {
        let bucket = match ((key ^ self.floor) >> NEAR_BITS).checked_ilog2() {
            None => key as u32 % NEAR,
            Some(bit) => NEAR + bit.min(BUCKETS - NEAR - 1),
        };
        (bucket % BUCKETS) as usize
    }

    /// Stores `node` as number `index` and queues it.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn push<B: Bits>(&mut self, pool: &mut Pool<'_, B>, index: u32, node: Node<B>, key: u64) {
        let bucket = self.bucket(key);
        let next = if self.occupied >> bucket & 1 == 0 { ROOT } else { self.heads[bucket] };
        pool.set(index, node.before(next));
        self.heads[bucket] = index;
        self.occupied |= 1 << bucket;
    }

    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn take_head<B: Bits>(&mut self, pool: &Pool<'_, B>, bucket: usize) -> u32 {
        let bucket = bucket % BUCKETS as usize;
        let head = self.heads[bucket];
        self.heads[bucket] = pool.get(head).next();
        self.occupied &= !(u64::from(self.heads[bucket] == ROOT) << bucket);
        head
    }

    /// Takes out a node with the least key. Nodes do not store their keys, so `key_of` gives them.
    #[inline(always)]
    pub fn pop<B: Bits>(&mut self, pool: &mut Pool<'_, B>, key_of: impl Fn(&Pool<'_, B>, u32) -> u64) -> Option<u32> {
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
                    let (node, key) = (pool.get(index), key_of(pool, index));
                    if spread {
                        self.push(pool, index, node, key);
                    } else {
                        self.floor = self.floor.min(key);
                    }
                    index = node.next();
                }
            }
        }
    }

    /// Drops the queued node `index`, whose key is `key`, and returns a node number that is now free.
    ///
    /// The lists are singly linked, so the bucket's head moves into its place. An open node has no
    /// children, and only its slot needs to follow it.
    #[inline(always)]
    pub fn remove<B: Bits>(&mut self, pool: &mut Pool<'_, B>, index: u32, key: u64) -> u32 {
        let head = self.take_head(pool, self.bucket(key));
        let moved = pool.get(head);
        let (slot, _) = pool.find(moved.state);
        pool.set(index, moved.before(pool.get(index).next()));
        pool.point(slot, index);
        head
    }
}
