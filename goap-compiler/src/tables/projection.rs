//! A space seen through some of its digits, and Dijkstra's algorithm backward from its goal.

use super::cases::Part;
use super::frame::{Edge, Frame};
use super::matcher::Matcher;
use super::queue::Queue;
use super::space::Space;
use super::work::Work;

pub const UNREACHABLE: u64 = u64::MAX;

pub struct Projection {
    /// Digits of the space, fastest first.
    pub pattern: Vec<usize>,
    /// Per digit of the space; zero for those left out.
    strides: Vec<usize>,
    pub edges: Vec<Edge>,
    /// The edges that lead into an entry.
    arrivals: Matcher,
    /// Empty if nothing is forbidden.
    forbidden: Vec<bool>,
    pub distances: Vec<u64>,
    /// The greatest of them, the unreachable aside.
    pub greatest: u64,
    /// The first edge of a cheapest path from each entry, counted from 1.
    pub first_edges: Vec<u32>,
}

impl Projection {
    /// The distances to the goal where rule `r` costs `costs[r]`. No path may sum past `u64`.
    pub fn solve(space: &Space, mut pattern: Vec<usize>, costs: &[u64], work: &mut Work) -> Option<Self> {
        pattern.sort_by_key(|&digit| space.digits[digit].place());
        let size = space.size(pattern.iter().copied());
        work.spend(500 + 3 * size + 10 * space.rules.len())?;
        let frame = Frame::new(space, &pattern);
        let (edges, demands) = frame.edges(space, work)?;
        let arrivals = Matcher::new(&frame.radices, edges.len(), &demands, work)?;
        let goals = frame.matching(&space.goals.iter().collect::<Vec<_>>(), work)?;
        // An entry is forbidden only if every state that it stands for is.
        let seen_whole = |parts: &&Vec<Part>| parts.iter().all(|part| frame.positions[part.variable].is_some());
        let forbidden: Vec<_> = space.forbidden.iter().filter(seen_whole).collect();
        let forbidden = if forbidden.is_empty() { Vec::new() } else { frame.matching(&forbidden, work)? };
        let (distances, first_edges) = (vec![UNREACHABLE; size], vec![0; size]);
        let mut projection =
            Self { pattern, strides: frame.strides, edges, arrivals, forbidden, distances, greatest: 0, first_edges };
        projection.search(&goals, costs, work)?;
        Some(projection)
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

    pub fn sees(&self, digit: usize) -> bool {
        self.strides[digit] != 0
    }

    /// The rule that starts a cheapest path from `entry`, and the entry it leads to.
    pub fn first_step(&self, entry: usize) -> Option<(usize, usize)> {
        let edge = self.edges[(self.first_edges[entry] as usize).checked_sub(1)?];
        Some((edge.rule, entry.wrapping_add_signed(edge.shift)))
    }

    fn search(&mut self, goals: &[bool], costs: &[u64], work: &mut Work) -> Option<()> {
        let edge_costs: Vec<u64> = self.edges.iter().map(|edge| costs[edge.rule]).collect();
        let mut queue = Queue::new(&edge_costs, goals, &mut self.distances);
        let Matcher { words, split, ref low, ref high } = self.arrivals;
        let (low, high, edges, edge_costs) = (&low[..], &high[..], &self.edges[..], &edge_costs[..]);
        let (distances, first_edges, forbidden) =
            (&mut self.distances[..], &mut self.first_edges[..], &self.forbidden[..]);
        let any_forbidden = !forbidden.is_empty();
        while let Some((distance, mut cell)) = queue.next_list() {
            while cell != 0 {
                queue.reserve(edges.len());
                let Queue { cells, heads, lane_of, used, .. } = &mut queue;
                let (cells, heads, lane_of) = (&mut cells[..], &mut heads[..], &lane_of[..]);
                let (mut effort, full) = (20, cells.len() - edges.len());
                while cell != 0 && *used < full {
                    let entry = cells[cell][0] as usize;
                    cell = cells[cell][1] as usize;
                    if distances[entry] != distance {
                        continue;
                    }
                    self.greatest = distance;
                    if any_forbidden && forbidden[entry] {
                        continue;
                    }
                    effort += 3 + words;
                    let (low_row, high_row, mut word) = (entry % split * words, entry / split * words, 0);
                    while word < words {
                        let mut arriving = low[low_row + word] & high[high_row + word];
                        while arriving != 0 {
                            let edge = word * 64 + arriving.trailing_zeros() as usize;
                            arriving &= arriving - 1;
                            effort += 1;
                            let (source, through) =
                                ((entry as isize - edges[edge].shift) as usize, distance + edge_costs[edge]);
                            if through < distances[source] {
                                distances[source] = through;
                                first_edges[source] = edge as u32 + 1;
                                cells[*used] = [source as u32, heads[lane_of[edge]]];
                                heads[lane_of[edge]] = *used as u32;
                                *used += 1;
                            }
                        }
                        word += 1;
                    }
                }
                work.spend(effort + heads.len())?;
            }
        }
        Some(())
    }

    /// Takes from `costs` only as much as keeps these distances, and leaves the rest for other tables.
    pub fn saturate(&self, costs: &mut [u64], work: &mut Work) {
        let mut drops = vec![0; self.edges.len()];
        let Matcher { words, split, ref low, ref high } = self.arrivals;
        let (low, high, edges, distances, greatest) =
            (&low[..], &high[..], &self.edges[..], &self.distances[..], &mut drops[..]);
        let (forbidden, mut entry, mut effort) = (&self.forbidden[..], 0, 0);
        while entry < distances.len() {
            let (distance, low_row, high_row) = (distances[entry], entry % split * words, entry / split * words);
            let mut word =
                if distance == UNREACHABLE || entry < forbidden.len() && forbidden[entry] { words } else { 0 };
            while word < words {
                let mut arriving = low[low_row + word] & high[high_row + word];
                while arriving != 0 {
                    let edge = word * 64 + arriving.trailing_zeros() as usize;
                    arriving &= arriving - 1;
                    effort += 1;
                    let before = distances[(entry as isize - edges[edge].shift) as usize];
                    if before > distance + greatest[edge] {
                        greatest[edge] = before - distance;
                    }
                }
                word += 1;
            }
            entry += 1;
        }
        work.spend(effort + distances.len() * (1 + words));
        let mut taken = vec![0; costs.len()];
        edges.iter().zip(drops).for_each(|(edge, drop)| taken[edge.rule] = drop.max(taken[edge.rule]));
        costs.iter_mut().zip(taken).for_each(|(cost, taken)| *cost -= taken);
    }
}
