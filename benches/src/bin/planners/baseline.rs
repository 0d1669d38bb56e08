//! The planner to beat: Dijkstra, without an estimate, on packed states that include the last target,
//! with a fast hash and reused buffers.

use crate::packed::{Packed, Word};
use rustc_hash::FxHashMap;
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::collections::hash_map::Entry;

struct Node<W> {
    state: W,
    cost: u32,
    parent: u32,
    action: u32,
}

#[derive(Default)]
pub struct Baseline<W> {
    nodes: Vec<Node<W>>,
    index: FxHashMap<W, u32>,
    /// A cost above a node's number, so that one comparison orders them.
    open: BinaryHeap<Reverse<u64>>,
    plan: Vec<u32>,
    pub expansions: u32,
}

impl<W: Word> Baseline<W> {
    /// The least cost, with the plan left in its buffer.
    pub fn plan(&mut self, problem: &Packed<W>) -> Option<u32> {
        let Packed { start, goal, .. } = problem;
        self.nodes.clear();
        self.index.clear();
        self.open.clear();
        self.nodes.push(Node { state: *start, cost: 0, parent: 0, action: 0 });
        self.index.insert(*start, 0);
        self.open.push(Reverse(0));
        self.expansions = 0;
        while let Some(Reverse(key)) = self.open.pop() {
            let (cost, parent) = ((key >> 32) as u32, key as u32);
            let Node { state, cost: best, .. } = self.nodes[parent as usize];
            if cost > best {
                continue;
            }
            if goal.holds(state) {
                self.trace(parent);
                return Some(cost);
            }
            self.expansions += 1;
            let travel = &problem.travel[problem.last_target.get(state)];
            for (number, action) in (0..).zip(&problem.actions) {
                if action.requires.holds(state) {
                    let cost = cost + action.cost + if action.target == 0 { 0 } else { travel[action.target] };
                    self.relax(Node { state: action.apply(state), cost, parent, action: number });
                }
            }
        }
        None
    }

    #[inline(always)]
    fn relax(&mut self, node: Node<W>) {
        let cost = node.cost;
        let number = match self.index.entry(node.state) {
            Entry::Occupied(known) if self.nodes[*known.get() as usize].cost <= cost => return,
            Entry::Occupied(known) => {
                self.nodes[*known.get() as usize] = node;
                *known.get()
            }
            Entry::Vacant(new) => {
                self.nodes.push(node);
                *new.insert(self.nodes.len() as u32 - 1)
            }
        };
        self.open.push(Reverse(u64::from(cost) << 32 | u64::from(number)));
    }

    fn trace(&mut self, mut number: u32) {
        self.plan.clear();
        while number != 0 {
            let node = &self.nodes[number as usize];
            self.plan.push(node.action);
            number = node.parent;
        }
        self.plan.reverse();
    }
}
