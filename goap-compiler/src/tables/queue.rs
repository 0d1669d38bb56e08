//! The queue of a table's search: linked lists of entries, one list for each distance.
//!
//! While one distance is worked through, each cost that an edge can have gets a lane of its own.
//! The heap then sees a list per lane, not an item per entry.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// An entry and the next cell. Cell zero ends every list.
type Cell = [u32; 2];

pub struct Queue {
    pub cells: Vec<Cell>,
    pub used: usize,
    /// Per lane.
    pub heads: Vec<u32>,
    /// Per edge.
    pub lane_of: Vec<usize>,
    lane_costs: Vec<u64>,
    distance: u64,
    lists: BinaryHeap<Reverse<(u64, u32)>>,
}

impl Queue {
    /// Queues the goal's entries, and gives them distance zero.
    pub fn new(edge_costs: &[u64], goals: &[bool], distances: &mut [u64]) -> Self {
        let mut lane_costs = edge_costs.to_vec();
        lane_costs.dedup();
        lane_costs.sort_unstable();
        lane_costs.dedup();
        let lane_of = edge_costs.iter().map(|cost| lane_costs.partition_point(|lane| lane < cost)).collect();
        let mut all_cells = blank_cells(goals.len() + 1);
        let (cells, mut used, mut entry) = (&mut all_cells[..], 1, 0);
        while entry < goals.len() {
            if goals[entry] {
                distances[entry] = 0;
                cells[used] = [entry as u32, used as u32 - 1];
                used += 1;
            }
            entry += 1;
        }
        let lists = BinaryHeap::from([Reverse((0, used as u32 - 1))]);
        Self { cells: all_cells, used, heads: vec![0; lane_costs.len()], lane_of, lane_costs, distance: 0, lists }
    }

    /// Leaves more than `cells` cells unused.
    pub fn reserve(&mut self, cells: usize) {
        if self.used + cells >= self.cells.len() {
            self.cells.extend_from_slice(&blank_cells(self.cells.len() + cells));
        }
    }

    /// The first cell of a list with the least distance, and that distance.
    pub fn next_list(&mut self) -> Option<(u64, usize)> {
        let level_is_done = self.lists.peek().is_none_or(|Reverse((distance, _))| *distance > self.distance);
        if level_is_done {
            for (head, cost) in self.heads.iter_mut().zip(&self.lane_costs).filter(|(head, _)| **head != 0) {
                self.lists.push(Reverse((self.distance + cost, std::mem::take(head))));
            }
        }
        let Reverse((distance, head)) = self.lists.pop()?;
        self.distance = distance;
        Some((distance, head as usize))
    }
}

/// Zeroed by the allocator, not by a loop.
fn blank_cells(count: usize) -> Vec<Cell> {
    vec![[0; 2]; count]
}
