//! A planner's memory for tuned tables: a shelf for each of a few tunings, and the scratch space to build in.
//!
//! Small shelves are inside the planner, and large ones on the heap. A domain without tunable costs has `()`.

#![allow(missing_docs)]

use super::rebuild::scratch_bytes;
use crate::__private::{Bits, Turn};
#[cfg(feature = "alloc")]
use alloc::{collections::TryReserveError, vec::Vec};

/// Enough for a game's common tuning and a few kinds of agent.
const USUAL_SHELVES: usize = 4;

/// Planners are made on the stack, so they may not grow by much.
const MOST_INLINE_BYTES: usize = 64 << 10;

/// Shelves after the first are reserved unasked only within this.
#[cfg(feature = "alloc")]
const MOST_RESERVED_BYTES: usize = 16 << 20;

/// Firmware counts its RAM, and gets shelves only by asking.
const HAS_SHELVES_UNASKED: bool = !cfg!(target_os = "none");

/// Whether any planner of this build can have a shelf.
pub const MAY_HAVE_SHELVES: bool = HAS_SHELVES_UNASKED || cfg!(feature = "alloc");

const NO_TURN: Turn = Turn { action: 0, cost: 0, shift: 0 };

/// What a domain's tuned tables take.
#[derive(Clone, Copy)]
pub struct Extent {
    pub shelf_bytes: usize,
    pub shelf_turns: usize,
    /// Of any one table, and of any one blueprint.
    pub most_entries: usize,
    pub most_operators: usize,
}

impl Extent {
    pub const NONE: Self = Self { shelf_bytes: 0, shelf_turns: 0, most_entries: 0, most_operators: 0 };

    const fn scratch_bytes(self) -> usize {
        scratch_bytes(self.most_entries, self.most_operators)
    }

    const fn bytes(self, shelves: usize) -> usize {
        if shelves == 0 { 0 } else { self.shelf_bytes.saturating_mul(shelves).saturating_add(self.scratch_bytes()) }
    }

    const fn usual_shelves_within(self, bytes: usize) -> usize {
        let each = self.shelf_bytes.saturating_add(self.shelf_turns.saturating_mul(size_of::<Turn>()));
        match bytes.saturating_sub(self.scratch_bytes()).checked_div(each) {
            Some(fitting) if fitting < USUAL_SHELVES => fitting,
            Some(_) => USUAL_SHELVES,
            None => 0,
        }
    }

    pub const fn inline_shelves(self) -> usize {
        if HAS_SHELVES_UNASKED { self.usual_shelves_within(MOST_INLINE_BYTES) } else { 0 }
    }

    pub const fn inline_bytes(self) -> usize {
        self.bytes(self.inline_shelves())
    }

    pub const fn inline_turns(self) -> usize {
        self.shelf_turns * self.inline_shelves()
    }

    #[cfg(feature = "alloc")]
    pub(super) fn reserved_shelves(self) -> usize {
        if HAS_SHELVES_UNASKED { self.usual_shelves_within(MOST_RESERVED_BYTES).max(1) } else { 0 }
    }
}

/// Whose a shelf is.
#[derive(Clone, Copy)]
pub struct Label<B> {
    /// The tunables that costs read, by their difference from the defaults. It is zero for a free shelf.
    pub tuning: B,
    /// The count of [`Clock::misses`] when a query last used it.
    pub last_used: u32,
}

impl<B: Bits> Label<B> {
    pub const FREE: Self = Self { tuning: B::ZERO, last_used: 0 };
}

/// Time, as the number of queries whose tuning had no shelf. It wraps.
#[derive(Clone, Copy)]
pub struct Clock {
    pub misses: u32,
    pub last_eviction: u32,
}

/// The store's memory, wherever it is.
pub struct Parts<'a, B> {
    pub clock: &'a mut Clock,
    pub labels: &'a mut [Label<B>],
    /// Shelf after shelf, and then the scratch space.
    pub bytes: &'a mut [u8],
    pub turns: &'a mut [Turn],
}

pub trait TableStore<B>: Send + Sync + 'static {
    /// All zero bytes.
    const EMPTY: Self;
    /// Whether it can ever have a shelf.
    const HAS_ROOM: bool = false;

    fn parts(&mut self) -> Option<Parts<'_, B>> {
        None
    }

    /// Readies reserved memory for writing. Until then, a game that tunes nothing never touches it.
    fn open(&mut self, _: Extent) {}

    /// Makes sure of so many `shelves`. If it needs new memory for that, all are then free.
    #[cfg(feature = "alloc")]
    fn reserve(&mut self, _: Extent, _shelves: usize) -> Result<(), TryReserveError> {
        Ok(())
    }
}

impl<B> TableStore<B> for () {
    const EMPTY: Self = ();
}

pub struct Shelves<B, const SHELVES: usize, const BYTES: usize, const TURNS: usize> {
    clock: Clock,
    labels: [Label<B>; SHELVES],
    bytes: [u8; BYTES],
    turns: [Turn; TURNS],
    /// It takes the place of the three above.
    #[cfg(feature = "alloc")]
    heap: Option<alloc::boxed::Box<Heap<B>>>,
}

#[cfg(feature = "alloc")]
struct Heap<B> {
    labels: Vec<Label<B>>,
    bytes: Vec<u8>,
    turns: Vec<Turn>,
}

impl<B: Bits, const SHELVES: usize, const BYTES: usize, const TURNS: usize> TableStore<B>
    for Shelves<B, SHELVES, BYTES, TURNS>
{
    const EMPTY: Self = Self {
        clock: Clock { misses: 0, last_eviction: 0 },
        labels: [Label::FREE; SHELVES],
        bytes: [0; BYTES],
        turns: [NO_TURN; TURNS],
        #[cfg(feature = "alloc")]
        heap: None,
    };
    const HAS_ROOM: bool = SHELVES > 0 || cfg!(feature = "alloc");

    #[inline]
    fn parts(&mut self) -> Option<Parts<'_, B>> {
        let clock = &mut self.clock;
        #[cfg(feature = "alloc")]
        if let Some(Heap { labels, bytes, turns }) = self.heap.as_deref_mut() {
            return Some(Parts { clock, labels, bytes, turns });
        }
        (SHELVES > 0).then_some(Parts {
            clock,
            labels: &mut self.labels,
            bytes: &mut self.bytes,
            turns: &mut self.turns,
        })
    }

    #[cfg(feature = "alloc")]
    fn open(&mut self, extent: Extent) {
        if let Some(Heap { labels, bytes, turns }) = self.heap.as_deref_mut() {
            bytes.resize(extent.bytes(labels.len()), 0);
            turns.resize(extent.shelf_turns.saturating_mul(labels.len()), NO_TURN);
        }
    }

    #[cfg(feature = "alloc")]
    fn reserve(&mut self, extent: Extent, shelves: usize) -> Result<(), TryReserveError> {
        if shelves > self.parts().map_or(0, |parts| parts.labels.len()) {
            let mut heap = Heap { labels: Vec::new(), bytes: Vec::new(), turns: Vec::new() };
            heap.labels.try_reserve_exact(shelves)?;
            heap.bytes.try_reserve_exact(extent.bytes(shelves))?;
            heap.turns.try_reserve_exact(extent.shelf_turns.saturating_mul(shelves))?;
            heap.labels.resize(shelves, Label::FREE);
            self.heap = Some(heap.into());
        }
        Ok(())
    }
}
