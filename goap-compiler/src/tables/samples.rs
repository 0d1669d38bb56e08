//! Made-up start states, on which patterns are compared. They sway only which tables are built.

use super::cases::Part;
use super::task::Task;
use crate::work::Work;

const SAMPLES: usize = 192;

/// A class for each variable.
pub type Sample = Vec<usize>;

/// Random states that lean toward the defaults, and from which the goal is not plainly out of reach.
pub fn draw(task: &Task, work: &mut Work) -> Vec<Sample> {
    let mut random = Random(0x5EED);
    let relaxed = Relaxed::new(task);
    let (mut fit, mut unfit) = (Vec::new(), Vec::new());
    for _ in 0..SAMPLES * 8 {
        let unusual_percent = 15 + random.below(45);
        let sample: Sample = (task.variables.iter().zip(&task.usual))
            .map(|(variable, usual)| match usual {
                Some(usual) => usual ^ usize::from(random.below(100) < unusual_percent),
                None => random.below(variable.radix()),
            })
            .collect();
        let (has_hope, effort) = relaxed.has_hope(&sample);
        if has_hope { &mut fit } else { &mut unfit }.push(sample);
        if work.spend(effort).is_err() || fit.len() == SAMPLES {
            break;
        }
    }
    unfit.truncate((SAMPLES / 4).saturating_sub(fit.len()));
    fit.extend(unfit);
    fit
}

/// Knuth's MMIX generator. Its numbers must never change with a dependency, or plans would.
struct Random(u64);

impl Random {
    fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (((self.0 >> 32) * bound as u64) >> 32) as usize
    }
}

/// A part as two sets of classes. Classes 64 apart share a bit, which only errs toward hope.
#[derive(Clone, Copy)]
struct Reach {
    variable: usize,
    from: u64,
    to: u64,
}

/// The task as it would be if no operator undid anything.
struct Relaxed {
    operators: Vec<Vec<Reach>>,
    goals: Vec<Vec<Reach>>,
}

impl Relaxed {
    fn new(task: &Task) -> Self {
        let reach = |part: &Part| {
            let pairs = part.moves.iter().flat_map(|each| {
                (each.first..=each.last).take(64).map(|from| (from, from.wrapping_add_signed(each.shift)))
            });
            let (from, to) = pairs.fold((0, 0), |(from, to), (before, after)| {
                (from | 1 << (before % 64), to | u64::from(before != after) << (after % 64))
            });
            Reach { variable: part.variable, from, to }
        };
        Self {
            operators: task.operators.iter().map(|operator| operator.parts.iter().map(reach).collect()).collect(),
            goals: task.goals.iter().map(|parts| parts.iter().map(reach).collect()).collect(),
        }
    }

    /// Whether the goal is unmet and within reach, and the work it took to tell.
    fn has_hope(&self, sample: &Sample) -> (bool, usize) {
        let mut reached: Vec<u64> = sample.iter().map(|class| 1 << (class % 64)).collect();
        let is_met = |reached: &[u64]| self.goals.iter().any(|goal| allows(reached, goal));
        let mut effort = 30 * sample.len();
        if is_met(&reached) {
            return (false, effort);
        }
        let mut blocked: Vec<&[Reach]> = self.operators.iter().map(Vec::as_slice).collect();
        loop {
            let before = blocked.len();
            effort += 8 * (before + self.goals.len());
            let reached = &mut reached[..];
            blocked.retain(|operator| {
                let fires = allows(reached, operator);
                if fires {
                    operator.iter().for_each(|part| reached[part.variable] |= part.to);
                }
                !fires
            });
            if is_met(reached) || blocked.len() == before {
                return (is_met(reached), effort + 10 * self.operators.len());
            }
        }
    }
}

fn allows(reached: &[u64], parts: &[Reach]) -> bool {
    let mut index = 0;
    while index < parts.len() && reached[parts[index].variable] & parts[index].from != 0 {
        index += 1;
    }
    index == parts.len()
}
