//! The passes of A* that it takes to prove a plan cheapest, or to say why there is none.
//!
//! | After a pass that | It |
//! |---|---|
//! | Finds a plan that fits | Has the answer |
//! | Finds one with too many steps | Looks for one as cheap that fits |
//! | Finds none under the best plan | Has proved that one |
//! | Drops only what overflows | Looks for any plan at all |

use super::bench::Bench;
use super::pass::{Pass, Quarry, Stop};
use crate::memory::records;
use crate::{PlanError, SearchRoute};

/// `Ok` leaves the plan as the bench's best.
pub type Answer = Result<(), PlanError>;

pub enum Verdict {
    Proved(Answer),
    /// There is no plan under a ceiling that the caller chose, and none costs less than this.
    Above(u32),
    /// The nodes have run out, and no plan costs less than this.
    Full(u32),
}

records! {
    pub struct Prover {
        pub pass: Pass,
    }
}

impl Prover {
    pub fn under(ceiling: u32) -> Self {
        Self { pass: Pass::new(Quarry::Cheapest, ceiling) }
    }

    pub fn step(&mut self, bench: &mut Bench<'_, '_>) -> Option<Verdict> {
        match (self.pass.step(bench)?, self.pass.quarry) {
            (Stop::Remade, _) => None,
            (Stop::Found(_), Quarry::Any) if !bench.request.wants_only_state => {
                Some(Verdict::Proved(Err(PlanError::CostOverflow)))
            }
            (Stop::Found(last), _) => self.take(bench, last),
            (Stop::Exhausted, Quarry::Short) => Some(Verdict::Proved(Err(PlanError::PlanTooLong))),
            (Stop::Exhausted, _) => self.conclude(bench),
            (Stop::Full(total), Quarry::Cheapest) => {
                let bound = total.min(self.pass.frontier(bench).max(bench.notes.lower_bound));
                bench.raise_lower_bound(bound);
                Some(Verdict::Full(total))
            }
            (Stop::Full(total), _) => Some(Verdict::Full(total)),
        }
    }

    /// Notes how far it has got, when its time is up.
    pub fn leave(&self, bench: &mut Bench<'_, '_>) {
        if self.pass.quarry == Quarry::Cheapest {
            let frontier = self.pass.frontier(bench).min(self.pass.least_dropped.unwrap_or(u32::MAX));
            bench.raise_lower_bound(frontier);
        }
    }

    fn take(&mut self, bench: &mut Bench<'_, '_>, last: u32) -> Option<Verdict> {
        bench.propose(last, SearchRoute::Outlook);
        let cheapest = *bench.candidate.score;
        bench.adopt_candidate();
        bench.raise_lower_bound(cheapest.cost);
        if bench.fits(cheapest.steps) {
            return Some(Verdict::Proved(Ok(())));
        }
        self.pass = Pass::new(Quarry::Short, cheapest.cost);
        None
    }

    fn conclude(&mut self, bench: &mut Bench<'_, '_>) -> Option<Verdict> {
        let Pass { ceiling, least_dropped, .. } = self.pass;
        bench.raise_lower_bound(least_dropped.unwrap_or(u32::MAX));
        match least_dropped {
            _ if bench.is_proved() => Some(Verdict::Proved(Ok(()))),
            None => Some(Verdict::Proved(Err(PlanError::NoPlan))),
            Some(least) if ceiling < u32::MAX => Some(Verdict::Above(least)),
            Some(_) => {
                self.pass = Pass::new(Quarry::Any, u32::MAX);
                None
            }
        }
    }
}
