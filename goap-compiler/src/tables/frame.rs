//! Restates a task's operators and conditions over the numbered entries of one table.

use super::cases::{Move, Part};
use super::matcher::{Demand, Matcher};
use super::task::Task;
use crate::work::Work;

/// One way through an operator's parts. It adds `shift` to the entry's number.
#[derive(Clone, Copy)]
pub struct Edge {
    pub operator: usize,
    pub shift: isize,
}

/// How a pattern numbers its entries.
pub struct Frame {
    pub radices: Vec<usize>,
    /// Per variable of the task.
    pub positions: Vec<Option<usize>>,
    pub strides: Vec<usize>,
}

impl Frame {
    pub fn new(task: &Task, pattern: &[usize]) -> Self {
        let mut frame = Self {
            radices: Vec::new(),
            positions: vec![None; task.variables.len()],
            strides: vec![0; task.variables.len()],
        };
        for &variable in pattern {
            (frame.positions[variable], frame.strides[variable]) =
                (Some(frame.radices.len()), frame.radices.iter().product());
            frame.radices.push(task.variables[variable].radix());
        }
        frame
    }

    /// Whether any entry matches `parts`.
    fn allows(&self, parts: &[Part]) -> bool {
        parts.iter().all(|part| self.positions[part.variable].is_none() || !part.moves.is_empty())
    }

    /// Every edge that changes the entry, and what it demands of the entry that it leads to.
    pub fn edges(&self, task: &Task, work: &mut Work) -> Option<(Vec<Edge>, Vec<Demand>)> {
        let (mut edges, mut demands) = (Vec::new(), Vec::new());
        let mut seen: Vec<(usize, &Part)> = Vec::new();
        for (operator, parts) in task.operators.iter().map(|operator| &operator.parts).enumerate() {
            seen.clear();
            seen.extend(parts.iter().filter_map(|part| Some((self.positions[part.variable]?, part))));
            if !seen.iter().any(|(_, part)| part.changes()) || !self.allows(parts) {
                continue;
            }
            let (changing, fixed): (Vec<_>, Vec<_>) = seen.iter().partition(|(_, part)| part.changes());
            let ways =
                changing.iter().map(|(_, part): &&(usize, &Part)| part.moves.len()).fold(1, usize::saturating_mul);
            work.spend(ways.saturating_mul(25 * seen.len()).saturating_add(60)).ok()?;
            for way in 0..ways {
                let (mut rest, mut shift, condition, mark) = (way, 0, edges.len(), demands.len());
                for (variable, part) in &changing {
                    let chosen = part.moves[rest % part.moves.len()];
                    rest /= part.moves.len();
                    shift += chosen.shift * self.strides[part.variable] as isize;
                    demands.push(arrival(condition, *variable, chosen));
                }
                if shift == 0 {
                    demands.truncate(mark);
                    continue;
                }
                for (variable, part) in &fixed {
                    demands.extend(part.moves.iter().map(|&each| arrival(condition, *variable, each)));
                }
                edges.push(Edge { operator, shift });
            }
        }
        Some((edges, demands))
    }

    /// For every entry, whether it matches one of `cubes` on the variables that it has.
    pub fn matching(&self, cubes: &[&Vec<Part>], work: &mut Work) -> Option<Vec<bool>> {
        let cubes: Vec<_> = cubes.iter().filter(|parts| self.allows(parts)).collect();
        let mut demands = Vec::new();
        for (condition, parts) in cubes.iter().enumerate() {
            for (variable, part) in parts.iter().filter_map(|part| Some((self.positions[part.variable]?, part))) {
                demands.extend(part.moves.iter().map(|&each| arrival(condition, variable, each)));
            }
        }
        work.spend(10 * cubes.len() + cubes.len() / 64 * self.radices.iter().product::<usize>()).ok()?;
        Some(Matcher::new(&self.radices, cubes.len(), &demands, work)?.any())
    }
}

fn arrival(condition: usize, variable: usize, step: Move) -> Demand {
    Demand {
        condition,
        variable,
        first: step.first.wrapping_add_signed(step.shift),
        last: step.last.wrapping_add_signed(step.shift),
    }
}
