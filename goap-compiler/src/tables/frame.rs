//! Restates a space's rules and conditions over the numbered entries of one table.

use super::cases::{Move, Part};
use super::matcher::{Demand, Matcher};
use super::space::Space;
use super::work::Work;

/// One way through a rule's parts. It adds `shift` to the entry's number.
#[derive(Clone, Copy)]
pub struct Edge {
    pub rule: usize,
    pub shift: isize,
}

/// How a pattern numbers its entries.
pub struct Frame {
    pub radices: Vec<usize>,
    /// Per digit of the space.
    pub positions: Vec<Option<usize>>,
    pub strides: Vec<usize>,
}

impl Frame {
    pub fn new(space: &Space, pattern: &[usize]) -> Self {
        let mut frame = Self {
            radices: Vec::new(),
            positions: vec![None; space.digits.len()],
            strides: vec![0; space.digits.len()],
        };
        for &digit in pattern {
            (frame.positions[digit], frame.strides[digit]) =
                (Some(frame.radices.len()), frame.radices.iter().product());
            frame.radices.push(space.digits[digit].radix());
        }
        frame
    }

    /// Whether any entry matches `parts`.
    fn allows(&self, parts: &[Part]) -> bool {
        parts.iter().all(|part| self.positions[part.variable].is_none() || !part.moves.is_empty())
    }

    /// Every edge that changes the entry, and what it demands of the entry that it leads to.
    pub fn edges(&self, space: &Space, work: &mut Work) -> Option<(Vec<Edge>, Vec<Demand>)> {
        let (mut edges, mut demands) = (Vec::new(), Vec::new());
        let mut seen: Vec<(usize, &Part)> = Vec::new();
        for (rule, parts) in space.rules.iter().map(|rule| &rule.parts).enumerate() {
            seen.clear();
            seen.extend(parts.iter().filter_map(|part| Some((self.positions[part.variable]?, part))));
            if !seen.iter().any(|(_, part)| part.changes()) || !self.allows(parts) {
                continue;
            }
            let (changing, fixed): (Vec<_>, Vec<_>) = seen.iter().partition(|(_, part)| part.changes());
            let ways =
                changing.iter().map(|(_, part): &&(usize, &Part)| part.moves.len()).fold(1, usize::saturating_mul);
            work.spend(ways.saturating_mul(25 * seen.len()).saturating_add(60))?;
            for way in 0..ways {
                let (mut rest, mut shift, condition, mark) = (way, 0, edges.len(), demands.len());
                for (digit, part) in &changing {
                    let chosen = part.moves[rest % part.moves.len()];
                    rest /= part.moves.len();
                    shift += chosen.shift * self.strides[part.variable] as isize;
                    demands.push(arrival(condition, *digit, chosen));
                }
                if shift == 0 {
                    demands.truncate(mark);
                    continue;
                }
                for (digit, part) in &fixed {
                    demands.extend(part.moves.iter().map(|&each| arrival(condition, *digit, each)));
                }
                edges.push(Edge { rule, shift });
            }
        }
        Some((edges, demands))
    }

    /// For every entry, whether it matches one of `cubes` on the digits that it has.
    pub fn matching(&self, cubes: &[&Vec<Part>], work: &mut Work) -> Option<Vec<bool>> {
        let cubes: Vec<_> = cubes.iter().filter(|parts| self.allows(parts)).collect();
        let mut demands = Vec::new();
        for (condition, parts) in cubes.iter().enumerate() {
            for (digit, part) in parts.iter().filter_map(|part| Some((self.positions[part.variable]?, part))) {
                demands.extend(part.moves.iter().map(|&each| arrival(condition, digit, each)));
            }
        }
        work.spend(10 * cubes.len() + cubes.len() / 64 * self.radices.iter().product::<usize>())?;
        Some(Matcher::new(&self.radices, cubes.len(), &demands, work)?.any())
    }
}

fn arrival(condition: usize, digit: usize, step: Move) -> Demand {
    Demand {
        condition,
        digit,
        first: step.first.wrapping_add_signed(step.shift),
        last: step.last.wrapping_add_signed(step.shift),
    }
}
