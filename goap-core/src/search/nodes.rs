//! The nodes of a search over a task, the hash index that finds one by its state, and the open list.
//!
//! A node is two words and the task's words of facts, so it is as narrow as the task however wide the domain.

use crate::mechanism::Mechanism;
use crate::memory::{BinaryHeap, records};
use crate::task::{Context, Task, is_same_state, position};

/// The start's node. It is in no slot, so there it means "none".
pub const ROOT: u32 = 0;

const HEADER_WORDS: usize = 2;

/// The words of a planner's memory that each node takes at most, with its entry in the open list.
pub const fn node_words(state_words: usize) -> usize {
    HEADER_WORDS + state_words + 1
}

/// The index starts this small and grows with the search, so starting one clears next to nothing.
const FIRST_SLOTS: usize = 128;
const GROWTH: usize = 8;

/// Where a node's second word keeps each thing.
const OPERATOR_SHIFT: u32 = 24;
const POSITION_SHIFT: u32 = 40;
const MARK_SHIFT: u32 = POSITION_SHIFT + position::BITS;
const STEPS_SHIFT: u32 = MARK_SHIFT + 2;

/// The most steps of one operator that lead from a node to the next.
pub const MOST_STEPS: u32 = (1 << (u64::BITS - STEPS_SHIFT)) - 1;

#[derive(Clone, Copy)]
pub struct Node {
    pub cost: u32,
    pub bound: u32,
    pub parent: u32,
    pub operator: u32,
    pub steps: u32,
    /// Two bits, for the search's own use.
    pub mark: u8,
}

records! {
    /// How much of the memory a search has in use.
    pub struct Extent {
        pub nodes: u32,
        pub peak: u32,
        /// Whether a search has had no room for a node.
        pub has_filled: bool,
        slots: u32,
        queued: u32,
        stride: u32,
    }
}

pub struct Nodes<'a> {
    pub extent: &'a mut Extent,
    words: &'a mut [u64],
    heap: &'a mut [u64],
    slots: &'a mut [u32],
}

fn field(word: u64, shift: u32, next_shift: u32) -> u32 {
    (word >> shift & ((1 << (next_shift - shift)) - 1)) as u32
}

/// States that may stand for each other get the same one.
#[inline]
fn hash(task: &Task<'_>, position: u64, state: &[u64]) -> u32 {
    let stir = |hash: u64, word: u64| (hash.rotate_left(29) ^ word).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    let first = stir(0, position);
    let whole = if task.has_grades() {
        task.kinship(state).fold(first, stir)
    } else {
        task.facts(state).iter().copied().fold(first, stir)
    };
    (whole >> u32::BITS) as u32
}

impl<'a> Nodes<'a> {
    /// There is a slot for each node that there may be.
    pub fn new(extent: &'a mut Extent, words: &'a mut [u64], slots: &'a mut [u32]) -> Self {
        let (heap, words) = words.split_at_mut_checked(slots.len()).unwrap_or_default();
        Self { extent, words, heap, slots }
    }

    pub fn capacity(&self) -> u32 {
        self.slots.len() as u32
    }

    #[inline]
    pub fn open(&mut self) -> BinaryHeap<'_> {
        BinaryHeap { entries: self.heap, length: &mut self.extent.queued }
    }

    /// Forgets every node, and makes the start the root. False if there is no room even for that.
    pub fn restart(&mut self, task: &Task<'_>) -> bool {
        (self.extent.nodes, self.extent.queued) = (0, 0);
        self.extent.stride = task.kept_words.count().wrapping_add(HEADER_WORDS as u32);
        self.clear_slots(FIRST_SLOTS);
        self.claim(task, task.start.all(), Node { cost: 0, bound: 0, parent: ROOT, operator: 0, steps: 0, mark: 0 })
            .is_some()
    }

    fn clear_slots(&mut self, wanted: usize) {
        let count = wanted.min(self.slots.len());
        self.slots.iter_mut().take(count).for_each(|slot| *slot = ROOT);
        self.extent.slots = count as u32;
    }

    #[inline]
    fn range(&self, index: u32) -> core::ops::Range<usize> {
        let start = (index as usize).wrapping_mul(self.extent.stride as usize);
        start..start.wrapping_add(self.extent.stride as usize)
    }

    /// Its header and its facts. A bad number reads as a blank node, since nothing may panic.
    #[inline]
    fn record(&self, index: u32) -> (&[u64; HEADER_WORDS], &[u64]) {
        #[cfg(feature = "self-checks")]
        assert!(index < self.extent.nodes, "node {index} is not in use");
        self.words.get(self.range(index)).and_then(<[u64]>::split_first_chunk).unwrap_or((&[0; HEADER_WORDS], &[]))
    }

    #[inline]
    pub fn get(&self, index: u32) -> Node {
        let &[costs, links] = self.record(index).0;
        Node {
            cost: costs as u32,
            bound: (costs >> u32::BITS) as u32,
            parent: field(links, 0, OPERATOR_SHIFT),
            operator: field(links, OPERATOR_SHIFT, POSITION_SHIFT),
            mark: field(links, MARK_SHIFT, STEPS_SHIFT) as u8,
            steps: (links >> STEPS_SHIFT) as u32,
        }
    }

    /// The first word of its state.
    #[inline]
    pub fn position(&self, index: u32) -> u64 {
        field(self.record(index).0[1], POSITION_SHIFT, MARK_SHIFT).into()
    }

    #[inline]
    pub fn set(&mut self, index: u32, node: Node) {
        self.write(index, node, self.position(index));
    }

    #[inline]
    fn write(&mut self, index: u32, node: Node, position: u64) {
        let links = u64::from(node.parent) | u64::from(node.operator) << OPERATOR_SHIFT | position << POSITION_SHIFT;
        let links = links | u64::from(node.mark) << MARK_SHIFT | u64::from(node.steps) << STEPS_SHIFT;
        if let Some([costs, own_links, ..]) = self.words.get_mut(self.range(index)) {
            (*costs, *own_links) = (u64::from(node.cost) | u64::from(node.bound) << u32::BITS, links);
        }
    }

    /// Writes its whole state into `state`.
    #[inline]
    pub fn load(&self, task: &Task<'_>, index: u32, state: &mut [u64]) {
        if let [position, facts @ ..] = state {
            *position = self.position(index);
            facts.iter_mut().zip(self.record(index).1).for_each(|(to, from)| *to = *from);
        }
        task.count_sums(state);
    }

    /// The node that has `state`, or else the free slot for one.
    #[inline]
    pub fn find(&self, task: &Task<'_>, state: &[u64]) -> Result<u32, usize> {
        let (position, facts) = (state.first().copied().unwrap_or(0), task.facts(state));
        match self.probe(hash(task, position, state), position, facts) {
            Err(_) if self.holds(ROOT, position, facts) => Ok(ROOT),
            found => found,
        }
    }

    #[inline]
    fn holds(&self, index: u32, position: u64, facts: &[u64]) -> bool {
        is_same_state(self.record(index).1, facts) && self.position(index) == position
    }

    #[inline]
    fn probe(&self, hash: u32, position: u64, facts: &[u64]) -> Result<u32, usize> {
        self.scan(hash, |index| self.holds(index, position, facts))
    }

    /// The first node with this `hash` that `is_sought`, or else the free slot after them all.
    ///
    /// Each probe jumps afresh, which stays quick when the index is nearly full. The jumps cover
    /// every slot, and one is always free since the root takes none.
    #[inline]
    fn scan(&self, mut hash: u32, mut is_sought: impl FnMut(u32) -> bool) -> Result<u32, usize> {
        loop {
            let slot = ((u64::from(hash) * u64::from(self.extent.slots)) >> u32::BITS) as usize;
            match self.slots.get(slot).copied().unwrap_or(ROOT) {
                ROOT => return Err(slot),
                index if is_sought(index) => return Ok(index),
                _ => hash = hash.wrapping_mul(0x2C92_77B5).wrapping_add(1),
            }
        }
    }

    /// A node's facts, each where a state has it.
    #[inline]
    fn as_state(&self, index: u32) -> &[u64] {
        self.words.get(self.range(index)).and_then(|record| record.get(HEADER_WORDS - 1..)).unwrap_or_default()
    }

    /// Whether a node with other facts leads to plans as cheap as any by way of `state`, which `operator` has reached at `cost`.
    #[inline]
    pub fn outclass(&self, task: &Task<'_>, state: &[u64], cost: u64, operator: u32, cx: &mut Context<'_>) -> bool {
        task.has_grades()
            && cx.mechanisms.has(Mechanism::Grades)
            && self.has_better(task, state, cost, task.operators[operator].is_a_wait, cx)
    }

    /// A state `after_waiting` does not give way to one that has that wait still to come, since nothing else would ever take it.
    fn has_better(&self, task: &Task<'_>, state: &[u64], cost: u64, after_waiting: bool, cx: &mut Context<'_>) -> bool {
        let position = state.first().copied().unwrap_or(0);
        let mut is_better = |index: u32| {
            cx.spend(1);
            let is_rival = self.position(index) == position && !self.holds(index, position, task.facts(state));
            let lead = cost.checked_sub(self.get(index).cost.into()).filter(|_| is_rival);
            lead.is_some_and(|lead| {
                task.handicap(self.as_state(index), state)
                    .is_some_and(|(price, waits)| price <= lead && !(waits && after_waiting))
            })
        };
        is_better(ROOT) || self.scan(hash(task, position, state), is_better).is_ok()
    }

    #[inline]
    fn claim(&mut self, task: &Task<'_>, state: &[u64], node: Node) -> Option<u32> {
        let (index, range) = (self.extent.nodes, self.range(self.extent.nodes));
        let Some([_, _, facts @ ..]) = self.words.get_mut(range).filter(|_| (index as usize) < self.slots.len()) else {
            self.extent.has_filled = true;
            return None;
        };
        facts.iter_mut().zip(task.facts(state)).for_each(|(to, from)| *to = *from);
        self.extent.nodes = index.wrapping_add(1);
        self.extent.peak = self.extent.peak.max(self.extent.nodes);
        self.write(index, node, state.first().copied().unwrap_or(0));
        Some(index)
    }

    /// Adds a node in the `slot` that [`find`](Self::find) gave. `None` if they have run out.
    #[inline]
    pub fn add(&mut self, task: &Task<'_>, slot: usize, state: &[u64], node: Node) -> Option<u32> {
        let index = self.claim(task, state, node)?;
        self.slots.get_mut(slot).into_iter().for_each(|slot| *slot = index);
        // The index stays under half full for as long as there are slots to grow into.
        if self.extent.nodes >= self.extent.slots / 2 && (self.extent.slots as usize) < self.slots.len() {
            self.grow(task);
        }
        Some(index)
    }

    #[cold]
    fn grow(&mut self, task: &Task<'_>) {
        self.clear_slots((self.extent.slots as usize).wrapping_mul(GROWTH));
        for index in 1..self.extent.nodes {
            if let Err(slot) = self.scan(hash(task, self.position(index), self.as_state(index)), |_| false) {
                self.slots.get_mut(slot).into_iter().for_each(|slot| *slot = index);
            }
        }
    }

    /// The nodes from `last` back to the one after the root.
    pub fn path_to(&self, last: u32) -> impl Iterator<Item = u32> + Clone {
        core::iter::successors(Some(last), |&index| Some(self.get(index).parent)).take_while(|&index| index != ROOT)
    }

    /// The steps from the root to a node.
    pub fn depth(&self, last: u32) -> u32 {
        self.path_to(last).fold(0, |depth, index| depth.saturating_add(self.get(index).steps))
    }
}
