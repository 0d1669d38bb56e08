//! The nodes of an explanation's search, in the memory that a planner lends.
//!
//! Unlike the planner's own pool, it tells apart two nodes with one state by a mark: whether the
//! path has taken a certain action yet. A better path to a state gets a new node, which hides the old.

use crate::__private::Bits;
use crate::planner::lend::Node;

/// The start's node. As a link it means "none".
pub const START: u32 = 0;

/// The compiler's limit on actions leaves this bit of a node's action free.
const MARK: usize = 1 << 15;

/// Where a path has got to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Place<B> {
    pub state: B,
    pub marked: bool,
}

pub struct Frontier<'a, B> {
    nodes: &'a mut [Node<B>],
    /// The newest node of each hash chain.
    chains: &'a mut [u32],
    /// A binary heap of the nodes that wait.
    heap: &'a mut [u32],
    used: u32,
    waiting: usize,
    /// If not zero, equal costs are ranked by steps, which are counted up to this many.
    step_limit: usize,
}

impl<'a, B: Bits> Frontier<'a, B> {
    /// A frontier on which `start` waits at `cost`; `None` if there is no room for that.
    pub fn new(nodes: &'a mut [Node<B>], words: &'a mut [u32], start: B, cost: u32, step_limit: usize) -> Option<Self> {
        let (chains, heap) = words.split_at_mut_checked(words.len().div_ceil(8))?;
        chains.fill(START);
        *heap.first_mut()? = START;
        *nodes.first_mut()? = Node::new(start, cost, START, 0);
        Some(Self { nodes, chains, heap, used: 1, waiting: 1, step_limit })
    }

    pub fn place(&self, index: u32) -> Place<B> {
        let node = self.node(index);
        Place { state: node.state, marked: node.action() & MARK != 0 }
    }

    pub fn cost(&self, index: u32) -> u32 {
        self.node(index).cost
    }

    /// The actions that lead to a node, last first.
    pub fn trail(&self, mut index: u32) -> impl Iterator<Item = usize> {
        core::iter::from_fn(move || {
            let node = (index != START).then(|| self.node(index))?;
            index = node.parent();
            Some(node.action() & !MARK)
        })
    }

    /// Queues a path, unless one as good is known. `None` if there is no room for it.
    pub fn offer(&mut self, place: Place<B>, cost: u32, parent: u32, action: usize) -> Option<()> {
        let is_known = |known| self.rank(known) <= (cost, (self.steps(parent) + 1).min(self.step_limit));
        if self.find(place).is_some_and(is_known) {
            return Some(());
        }
        let (index, chain) = (self.used, self.chain(place));
        let older = core::mem::replace(self.chains.get_mut(chain)?, index);
        let action = if place.marked { action | MARK } else { action };
        *self.nodes.get_mut(index as usize)? = Node::new(place.state, cost, parent, action).before(older);
        self.used += 1;
        let mut hole = self.waiting;
        self.waiting += 1;
        while let Some(above) = hole.checked_sub(1).map(|hole| hole / 2)
            && self.precedes(index, self.queued(above))
        {
            *self.heap.get_mut(hole)? = self.queued(above);
            hole = above;
        }
        *self.heap.get_mut(hole)? = index;
        Some(())
    }

    /// Takes the best node that waits and is not hidden.
    pub fn pop(&mut self) -> Option<u32> {
        loop {
            self.waiting = self.waiting.checked_sub(1)?;
            let (best, last) = (self.queued(0), self.queued(self.waiting));
            let mut hole = 0;
            while let Some(below) = self.better_child(hole)
                && self.precedes(self.queued(below), last)
            {
                *self.heap.get_mut(hole)? = self.queued(below);
                hole = below;
            }
            *self.heap.get_mut(hole)? = last;
            if self.find(self.place(best)) == Some(best) {
                return Some(best);
            }
        }
    }

    fn better_child(&self, position: usize) -> Option<usize> {
        let (left, right) = (2 * position + 1, 2 * position + 2);
        let right_wins = right < self.waiting && self.precedes(self.queued(right), self.queued(left));
        (left < self.waiting).then_some(if right_wins { right } else { left })
    }

    fn node(&self, index: u32) -> Node<B> {
        self.nodes.get(index as usize).copied().unwrap_or(Node::UNUSED)
    }

    fn queued(&self, position: usize) -> u32 {
        self.heap.get(position).copied().unwrap_or(START)
    }

    fn chain(&self, place: Place<B>) -> usize {
        ((u64::from(place.state.digest()) * self.chains.len() as u64) >> 32) as usize
    }

    fn find(&self, place: Place<B>) -> Option<u32> {
        let mut index = self.chains.get(self.chain(place)).copied().unwrap_or(START);
        while index != START && self.place(index) != place {
            index = self.node(index).next();
        }
        (self.place(index) == place).then_some(index)
    }

    fn steps(&self, index: u32) -> usize {
        self.trail(index).take(self.step_limit).count()
    }

    fn rank(&self, index: u32) -> (u32, usize) {
        (self.cost(index), self.steps(index))
    }

    /// The newer of two equal nodes goes first, which breaks ties toward the goal.
    fn precedes(&self, one: u32, other: u32) -> bool {
        (self.rank(one), other) < (self.rank(other), one)
    }
}
