//! The queue of a table's search: linked lists of entries, one list for each distance.
//!
//! While one distance is worked through, each cost that an edge can have gets a lane of its own.
//! The heap then sees a list per lane, not an item per entry.

use super::graph::Graph;
use goap_shared::backward::{Frontier, Graph as _};
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// An entry and the next cell. Cell zero ends every list.
type Cell = [u32; 2];

pub struct Queue {
    cells: Vec<Cell>,
    used: usize,
    /// Per lane.
    heads: Vec<u32>,
    /// Per edge.
    lane_of: Vec<usize>,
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

    /// Works through the list from `cell` on, whose entries are at `distance`.
    pub fn stretch<'a>(
        &'a mut self,
        cell: usize,
        distance: u64,
        graph: &'a Graph,
        edge_costs: &'a [u64],
        findings: Findings<'a>,
    ) -> Stretch<'a> {
        let edges = edge_costs.len();
        if self.used + edges >= self.cells.len() {
            self.cells.extend_from_slice(&blank_cells(self.cells.len() + edges));
        }
        let Self { cells, used, heads, lane_of, .. } = self;
        let (effort, full) = (20 + heads.len(), cells.len() - edges);
        Stretch { cell, effort, distance, full, cells, used, heads, lane_of, graph, edge_costs, findings }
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

/// What a search writes into its table.
pub struct Findings<'a> {
    pub distances: &'a mut [u64],
    pub first_edges: &'a mut [u32],
    pub greatest: &'a mut u64,
}

/// The queue as slices, until one list ends or the cells run short.
pub struct Stretch<'a> {
    /// The rest of the list.
    pub cell: usize,
    pub effort: usize,
    distance: u64,
    /// With this many cells used, the next entry's edges might not fit.
    full: usize,
    cells: &'a mut [Cell],
    used: &'a mut usize,
    heads: &'a mut [u32],
    lane_of: &'a [usize],
    graph: &'a Graph<'a>,
    edge_costs: &'a [u64],
    findings: Findings<'a>,
}

impl Frontier for Stretch<'_> {
    #[inline(always)]
    fn pop(&mut self) -> Option<(usize, u64)> {
        while self.cell != 0 && *self.used < self.full {
            let entry = self.cells[self.cell][0] as usize;
            self.cell = self.cells[self.cell][1] as usize;
            if self.findings.distances[entry] == self.distance {
                *self.findings.greatest = self.distance;
                self.effort += if self.graph.is_forbidden(entry) { 0 } else { 3 + self.graph.row_words() };
                return Some((entry, self.distance));
            }
        }
        None
    }

    #[inline(always)]
    fn relax(&mut self, source: usize, edge: usize, distance: u64) {
        self.effort += 1;
        let through = distance + self.edge_costs[edge];
        if through < self.findings.distances[source] {
            self.findings.distances[source] = through;
            self.findings.first_edges[source] = edge as u32 + 1;
            self.cells[*self.used] = [source as u32, self.heads[self.lane_of[edge]]];
            self.heads[self.lane_of[edge]] = *self.used as u32;
            *self.used += 1;
        }
    }
}

/// Zeroed by the allocator, not by a loop.
fn blank_cells(count: usize) -> Vec<Cell> {
    vec![[0; 2]; count]
}
