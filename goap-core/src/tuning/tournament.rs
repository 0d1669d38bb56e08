//! The open entries of a backward search, in well under a byte each.
//!
//! A bit marks each open entry, and a tournament between blocks of bits names the one of least rank.

use crate::__private::Word;

const BLOCK: usize = u32::BITS as usize;
const NOBODY: u32 = u32::MAX;

/// The rank of an entry that no search has reached.
pub const UNREACHED: u64 = u64::MAX;

pub struct Tournament<'a> {
    ranks: &'a mut [[u8; 8]],
    open: &'a mut [[u8; 4]],
    /// Node `n` has the better of nodes `2n` and `2n + 1`. The second half has the best of each block.
    winners: &'a mut [[u8; 4]],
}

impl<'a> Tournament<'a> {
    pub const fn bytes(entries: usize) -> usize {
        entries.saturating_mul(8).saturating_add(entries.div_ceil(BLOCK).saturating_mul(3 * 4))
    }

    /// With every entry unreached. `None` if `memory` is too short.
    pub fn new(entries: usize, memory: &'a mut [u8]) -> Option<Self> {
        let blocks = entries.div_ceil(BLOCK);
        let (ranks, rest) = memory.split_at_mut_checked(entries.checked_mul(8)?)?;
        let (open, rest) = rest.as_chunks_mut().0.split_at_mut_checked(blocks)?;
        let (ranks, winners) = (ranks.as_chunks_mut().0, rest.get_mut(..blocks.checked_mul(2)?)?);
        ranks.fill(UNREACHED.to_ne_bytes());
        open.fill([0; 4]);
        winners.fill(NOBODY.to_ne_bytes());
        Some(Self { ranks, open, winners })
    }

    #[inline]
    pub fn rank(&self, entry: usize) -> u64 {
        self.ranks.get(entry).map_or(UNREACHED, |&rank| u64::from_ne_bytes(rank))
    }

    /// Opens `entry` with `rank`, if that is better than what it has.
    #[inline]
    pub fn improve(&mut self, entry: usize, rank: u64) -> bool {
        let Some(known) = self.ranks.get_mut(entry).filter(|known| rank < u64::from_ne_bytes(**known)) else {
            return false;
        };
        *known = rank.to_ne_bytes();
        self.mark(entry, true);
        let mut node = self.leaf_of(entry);
        while node > 0 && self.better(entry as u32, self.winner(node)) == entry as u32 {
            self.crown(node, entry as u32);
            node /= 2;
        }
        true
    }

    /// Closes the entry of least rank.
    pub fn pop(&mut self) -> Option<usize> {
        let entry = Some(self.winner(1)).filter(|&entry| entry != NOBODY)? as usize;
        let (mut rivals, mut best) = (self.mark(entry, false), NOBODY);
        while let Some(bit) = rivals.pop_lowest() {
            best = self.better(best, (entry & !(BLOCK - 1)) as u32 | bit);
        }
        let mut node = self.leaf_of(entry);
        while node > 0 {
            self.crown(node, best);
            best = self.better(best, self.winner(node ^ 1));
            node /= 2;
        }
        Some(entry)
    }

    /// Gives the open entries of its block.
    fn mark(&mut self, entry: usize, is_open: bool) -> u32 {
        let Some(block) = self.open.get_mut(entry / BLOCK) else { return 0 };
        let (others, bit) = (u32::from_ne_bytes(*block), 1 << (entry % BLOCK));
        let bits = if is_open { others | bit } else { others & !bit };
        *block = bits.to_ne_bytes();
        bits
    }

    fn better(&self, first: u32, second: u32) -> u32 {
        if self.rank(first as usize) <= self.rank(second as usize) { first } else { second }
    }

    fn leaf_of(&self, entry: usize) -> usize {
        self.open.len().wrapping_add(entry / BLOCK)
    }

    fn winner(&self, node: usize) -> u32 {
        self.winners.get(node).map_or(NOBODY, |&entry| u32::from_ne_bytes(entry))
    }

    fn crown(&mut self, node: usize, entry: u32) {
        if let Some(winner) = self.winners.get_mut(node) {
            *winner = entry.to_ne_bytes();
        }
    }
}
