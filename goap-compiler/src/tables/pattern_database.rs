//! A pattern database: the distances to the goal in a task seen through some of its variables, by
//! Dijkstra's algorithm backward.
//!
//! After Edelkamp, "Planning with Pattern Databases" (ECP 2001), and Sievers, Ortlieb and Helmert,
//! "Efficient Implementation of Pattern Database Heuristics for Classical Planning" (SoCS 2012).

use super::cases::Part;
use super::frame::{Edge, Frame};
use super::graph::Graph;
use super::matcher::Matcher;
use super::queue::{Findings, Queue};
use super::task::Task;
use crate::work::Work;
use goap_shared::backward;

pub const UNREACHABLE: u64 = u64::MAX;

pub struct PatternDatabase {
    /// Variables of the task, fastest first.
    pub pattern: Vec<usize>,
    /// Per variable of the task; zero for those left out.
    strides: Vec<usize>,
    pub edges: Vec<Edge>,
    /// The edges that lead into an entry.
    pub arrivals: Matcher,
    pub goals: Vec<bool>,
    /// Empty if nothing is forbidden.
    pub forbidden: Vec<bool>,
    pub distances: Vec<u64>,
    /// The greatest of them, the unreachable aside.
    pub greatest: u64,
    /// The first edge of a cheapest path from each entry, counted from 1.
    pub first_edges: Vec<u32>,
}

impl PatternDatabase {
    /// The distances to the goal where operator `r` costs `costs[r]`. No path may sum past `u64`.
    pub fn solve(task: &Task, mut pattern: Vec<usize>, costs: &[u64], work: &mut Work) -> Option<Self> {
        pattern.sort_by_key(|&variable| task.variables[variable].place());
        let size = task.size(pattern.iter().copied());
        work.spend(500 + 3 * size + 10 * task.operators.len()).ok()?;
        let frame = Frame::new(task, &pattern);
        let (edges, demands) = frame.edges(task, work)?;
        let arrivals = Matcher::new(&frame.radices, edges.len(), &demands, work)?;
        let goals = frame.matching(&task.goals.iter().collect::<Vec<_>>(), work)?;
        // An entry is forbidden only if every state that it stands for is.
        let seen_whole = |parts: &&Vec<Part>| parts.iter().all(|part| frame.positions[part.variable].is_some());
        let forbidden: Vec<_> = task.forbidden.iter().filter(seen_whole).collect();
        let forbidden = if forbidden.is_empty() { Vec::new() } else { frame.matching(&forbidden, work)? };
        let (distances, first_edges) = (vec![UNREACHABLE; size], vec![0; size]);
        let strides = frame.strides;
        let mut database =
            Self { pattern, strides, edges, arrivals, goals, forbidden, distances, greatest: 0, first_edges };
        database.search(costs, work)?;
        Some(database)
    }

    pub fn entry(&self, state: &[usize]) -> usize {
        let (pattern, strides, mut entry, mut position) = (&self.pattern[..], &self.strides[..], 0, 0);
        while position < pattern.len() {
            entry += state[pattern[position]] * strides[pattern[position]];
            position += 1;
        }
        entry
    }

    pub fn distance(&self, state: &[usize]) -> u64 {
        self.distances[self.entry(state)]
    }

    pub fn sees(&self, variable: usize) -> bool {
        self.strides[variable] != 0
    }

    /// The operator that starts a cheapest path from `entry`, and the entry it leads to.
    pub fn first_step(&self, entry: usize) -> Option<(usize, usize)> {
        let edge = self.edges[(self.first_edges[entry] as usize).checked_sub(1)?];
        Some((edge.operator, entry.wrapping_add_signed(edge.shift)))
    }

    fn search(&mut self, costs: &[u64], work: &mut Work) -> Option<()> {
        let edge_costs: Vec<u64> = self.edges.iter().map(|edge| costs[edge.operator]).collect();
        let mut queue = Queue::new(&edge_costs, &self.goals, &mut self.distances);
        let graph = Graph::new(&self.arrivals, &self.edges, &self.forbidden);
        while let Some((distance, mut cell)) = queue.next_list() {
            while cell != 0 {
                let findings = Findings {
                    distances: &mut self.distances,
                    first_edges: &mut self.first_edges,
                    greatest: &mut self.greatest,
                };
                let mut stretch = queue.stretch(cell, distance, &graph, &edge_costs, findings);
                backward::search(&graph, &mut stretch);
                cell = stretch.cell;
                work.spend(stretch.effort).ok()?;
            }
        }
        Some(())
    }

    /// Saturated cost partitioning: takes from `costs` only as much as keeps these distances,
    /// and leaves the rest for other tables.
    pub fn saturate(&self, costs: &mut [u64], work: &mut Work) {
        let mut drops = vec![0; self.edges.len()];
        let graph = Graph::new(&self.arrivals, &self.edges, &self.forbidden);
        let (distances, greatest, mut effort) = (&self.distances[..], &mut drops[..], 0);
        backward::each_need(
            &graph,
            distances.len(),
            #[inline(always)]
            |entry| distances[entry],
            #[inline(always)]
            |edge, need| {
                effort += 1;
                if need > greatest[edge] {
                    greatest[edge] = need;
                }
            },
        );
        work.charge(effort + distances.len() * (1 + self.arrivals.words));
        let mut taken = vec![0; costs.len()];
        self.edges.iter().zip(drops).for_each(|(edge, drop)| taken[edge.operator] = drop.max(taken[edge.operator]));
        costs.iter_mut().zip(taken).for_each(|(cost, taken)| *cost -= taken);
    }
}
