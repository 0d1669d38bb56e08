//! The nodes of a search, and the hash index that finds one by its state.

use super::storage::Cell;
use crate::__private::{Bits, Workspace};
use crate::Domain;
use goap_shared::limits;

/// The most search nodes that a planner can have.
pub const MAX_NODES: usize = limits::MAX_NODES;

/// The compiler's limit on actions leaves this bit of a node's action free.
const MARK: usize = 1 << 15;

// A node's number has 24 bits.
const _: () = assert!(MAX_NODES <= 1 << 24 && limits::ACTIONS <= MARK);

/// The start's node. It is in no slot and follows no node in a list, so there it means "none".
pub const ROOT: u32 = 0;

/// The index starts this small and grows with the search, so starting one clears next to nothing.
const FIRST_SLOTS: usize = 128;

/// Where a path has got to.
#[derive(Clone, Copy)]
pub struct Place<B> {
    pub state: B,
    /// Whether the path has taken the action that an explanation's search owes.
    pub is_marked: bool,
}

impl<B: Bits> Place<B> {
    #[inline(always)]
    pub fn unmarked(state: B) -> Self {
        Self { state, is_marked: false }
    }

    #[inline(always)]
    pub fn is(self, other: Self) -> bool {
        self.state.same(other.state) && self.is_marked == other.is_marked
    }
}

/// Two 24-bit node numbers share their words with a 16-bit action number.
#[derive(Clone, Copy)]
#[repr(C, packed(4))]
pub struct Node<B> {
    pub state: B,
    pub cost: u32,
    parent_and_low: u32,
    next_and_high: u32,
}

impl<B: Bits> Node<B> {
    pub const UNUSED: Self = Self { state: B::ZERO, cost: 0, parent_and_low: 0, next_and_high: 0 };

    #[inline(always)]
    pub fn new(place: Place<B>, cost: u32, parent: u32, action: usize) -> Self {
        let action = if place.is_marked { action | MARK } else { action } as u32;
        Self { state: place.state, cost, parent_and_low: parent << 8 | action & 0xFF, next_and_high: action >> 8 }
    }

    #[inline(always)]
    pub fn from_parts(state: B, [cost, parent_and_low, next_and_high]: [u32; 3]) -> Self {
        Self { state, cost, parent_and_low, next_and_high }
    }

    #[inline(always)]
    pub fn into_parts(self) -> (B, [u32; 3]) {
        (self.state, [self.cost, self.parent_and_low, self.next_and_high])
    }

    #[inline(always)]
    pub fn parent(&self) -> u32 {
        self.parent_and_low >> 8
    }

    #[inline(always)]
    pub fn action(&self) -> usize {
        ((self.next_and_high & 0xFF) << 8 | self.parent_and_low & 0xFF) as usize & !MARK
    }

    #[inline(always)]
    fn is_marked(&self) -> bool {
        (self.next_and_high as usize) << 8 & MARK != 0
    }

    /// The node after it in its bucket of the open list.
    #[inline(always)]
    pub fn next(&self) -> u32 {
        self.next_and_high >> 8
    }

    #[inline(always)]
    pub fn before(self, next: u32) -> Self {
        Self { next_and_high: next << 8 | self.next_and_high & 0xFF, ..self }
    }
}

/// How much of a planner's memory a search has in use.
#[derive(Clone, Copy)]
pub struct Extent {
    pub nodes: u32,
    slots: u32,
}

impl Extent {
    pub const EMPTY: Self = Self { nodes: 0, slots: 0 };
}

pub struct Pool<'a, D: Domain> {
    cells: &'a mut [Cell<D>],
    /// At least as many as cells.
    slots: &'a mut [u32],
    pub extent: Extent,
    /// Whether any node can be marked. It is a constant in each search, so an ordinary one tests no marks.
    has_marks: bool,
}

impl<'a, B: Bits, D: Domain<Bits = B>> Pool<'a, D> {
    #[inline(always)]
    pub fn new(cells: &'a mut [Cell<D>], slots: &'a mut [u32], extent: Extent, has_marks: bool) -> Self {
        Self { cells, slots, extent, has_marks }
    }

    /// A copy that the optimiser can keep in registers.
    #[inline(always)]
    pub fn reborrow(&mut self, has_marks: bool) -> Pool<'_, D> {
        Pool::new(self.cells, self.slots, self.extent, has_marks)
    }

    /// Forgets every node, and makes `start` the root. False if there is no room even for that.
    #[inline]
    pub fn restart(&mut self, start: B) -> bool {
        let Some(root) = self.cells.first_mut() else { return false };
        *root = D::Workspace::write(Node { state: start, ..Node::UNUSED });
        self.extent.nodes = 1;
        self.clear_slots(FIRST_SLOTS);
        true
    }

    #[inline(always)]
    fn clear_slots(&mut self, wanted: usize) {
        let count = wanted.min(self.slots.len());
        self.slots.iter_mut().take(count).for_each(|slot| *slot = ROOT);
        self.extent.slots = count as u32;
    }

    /// A bad number reads as a blank node, since nothing may panic. The project's own tests catch it.
    #[inline(always)]
    fn check(&self, _index: u32) {
        #[cfg(feature = "self-checks")]
        assert!(_index < self.extent.nodes, "node {_index} is not in use");
    }

    #[inline(always)]
    pub fn get(&self, index: u32) -> Node<B> {
        self.check(index);
        self.cells.get(index as usize).map_or(Node::UNUSED, D::Workspace::read)
    }

    #[inline(always)]
    pub fn place(&self, index: u32) -> Place<B> {
        let node = self.get(index);
        Place { state: node.state, is_marked: self.has_marks && node.is_marked() }
    }

    #[inline(always)]
    pub fn set(&mut self, index: u32, node: Node<B>) {
        self.check(index);
        if let Some(place) = self.cells.get_mut(index as usize) {
            *place = D::Workspace::write(node);
        }
    }

    /// The slot for `place`, and the node in it: [`ROOT`] if the place is new.
    ///
    /// Each probe jumps afresh, which stays quick when the index is nearly full. The jumps cover
    /// every slot, and one is always free since the root takes none.
    #[inline(always)]
    pub fn find(&self, place: Place<B>) -> (usize, u32) {
        if self.has_marks { self.probe::<true>(place) } else { self.probe::<false>(place) }
    }

    #[cfg_attr(not(optimize_for_size), inline(always))]
    fn probe<const HAS_MARKS: bool>(&self, place: Place<B>) -> (usize, u32) {
        let mut hash = place.state.digest();
        loop {
            let slot = ((u64::from(hash) * u64::from(self.extent.slots)) >> 32) as usize;
            let index = self.slots.get(slot).copied().unwrap_or(ROOT);
            let is_there =
                || if HAS_MARKS { place.is(self.place(index)) } else { place.state.same(self.get(index).state) };
            if index == ROOT || is_there() {
                return (slot, index);
            }
            hash = hash.wrapping_mul(0x2C92_77B5).wrapping_add(1);
        }
    }

    #[inline(always)]
    pub fn point(&mut self, slot: usize, index: u32) {
        if let Some(slot) = self.slots.get_mut(slot) {
            *slot = index;
        }
    }

    /// The number of an unused node, or `None` if all are taken.
    #[inline(always)]
    pub fn claim(&mut self) -> Option<u32> {
        let index = self.extent.nodes;
        self.cells.get(index as usize)?;
        self.extent.nodes = index.wrapping_add(1);
        Some(index)
    }

    /// Keeps the index under half full for as long as there are slots to grow into.
    #[inline(always)]
    pub fn grow_if_crowded(&mut self) {
        if self.extent.nodes >= self.extent.slots / 2 && (self.extent.slots as usize) < self.slots.len() {
            self.grow();
        }
    }

    #[inline(always)]
    fn grow(&mut self) {
        self.clear_slots((self.extent.slots as usize).wrapping_mul(8));
        for index in 1..self.extent.nodes {
            let (slot, _) = self.find(self.place(index));
            self.point(slot, index);
        }
    }

    /// The steps from the root to a node.
    pub fn depth(&self, mut index: u32) -> u32 {
        let mut depth = 0u32;
        while index != ROOT {
            index = self.get(index).parent();
            depth = depth.wrapping_add(1);
        }
        depth
    }
}
