//! Finds out how hard a what-if question is, by the clock, since a debug build plans many times slower.

use super::supposition::Supposition;
use goap_core::{Domain, HeapPlanner, PlanError, Ticket};
use std::task::Poll;
use std::time::{Duration, Instant};

const EXPANSIONS_PER_SLICE: u32 = 16;
const TIME_FOR_PROOF: Duration = Duration::from_secs(1);

/// A margin takes dozens of searches, so there are none where one takes longer than this.
const QUICK: Duration = Duration::from_millis(200);
/// So short a search is quick, however busy the machine was meanwhile.
const FEW_EXPANSIONS: u32 = 64;

pub enum Difficulty {
    Quick,
    Slow,
    /// There is no time or no room to prove a plan cheapest, but there is for this effort.
    Affords(u32),
}

pub fn probe<D: Domain>(supposed: &Supposition<'_, D>, nodes: usize) -> Result<Difficulty, String> {
    let mut planner = HeapPlanner::<D>::with_nodes(nodes).map_err(|error| error.to_string())?;
    let (query, start) = (supposed.query(), Instant::now());
    let (mut ticket, mut spent) = (Ticket::new(), 0_u32);
    while start.elapsed() < TIME_FOR_PROOF {
        planner.refill(EXPANSIONS_PER_SLICE);
        spent = spent.saturating_add(EXPANSIONS_PER_SLICE);
        match planner.advance(&query, &mut &supposed.answers, &mut ticket) {
            Poll::Pending => {}
            Poll::Ready(Err(PlanError::OutOfNodes)) => break,
            Poll::Ready(_) if spent <= FEW_EXPANSIONS || start.elapsed() < QUICK => return Ok(Difficulty::Quick),
            Poll::Ready(_) => return Ok(Difficulty::Slow),
        }
    }
    // A power of two, so that asking again seldom changes the answer.
    Ok(Difficulty::Affords(spent.next_power_of_two() / 2))
}
