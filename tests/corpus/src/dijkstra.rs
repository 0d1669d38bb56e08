//! Plain Dijkstra. It prunes nothing and estimates nothing.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};
use std::hash::Hash;

/// The least cost, and the fewest steps at that cost.
pub type Best = (u64, usize);

/// What a search has settled.
pub struct Verdict {
    /// `None` if there is no plan.
    pub best: Option<Best>,
    pub situations: usize,
}

/// `None` once it has met more than `most` situations.
///
/// It goes on through all that is as cheap as the best plan, or through everything if that cost
/// overflows. So it has met every situation that the planner may need a node for.
pub fn search<S: Clone + Hash + Ord>(
    start: S,
    most: usize,
    is_goal: impl Fn(&S) -> bool,
    successors: impl Fn(&S) -> Vec<(S, u64)>,
) -> Option<Verdict> {
    let mut known = HashMap::from([(start.clone(), (0, 0))]);
    let mut open = BinaryHeap::from([Reverse(((0, 0), start))]);
    let mut best: Option<Best> = None;
    while let Some(Reverse(((cost, steps), situation))) = open.pop() {
        if best.is_some_and(|(least, _)| cost > least && least <= u32::MAX.into()) {
            break;
        }
        if known[&situation] < (cost, steps) {
            continue;
        }
        if is_goal(&situation) {
            best = best.or(Some((cost, steps)));
            continue;
        }
        for (next, price) in successors(&situation) {
            let reached = (cost + price, steps + 1);
            if known.get(&next).is_none_or(|&before| reached < before) {
                known.insert(next.clone(), reached);
                open.push(Reverse((reached, next)));
            }
        }
        if known.len() > most {
            return None;
        }
    }
    Some(Verdict { best, situations: known.len() })
}
