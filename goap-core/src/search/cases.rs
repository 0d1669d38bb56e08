//! Proves the best plan cheapest, or betters it, by searching each case of the outlook's split on its own.

use super::bench::Bench;
use super::meter::WORK_PER_EXPANSION;
use super::pass::{Pass, Quarry, Stop};
use crate::SearchRoute;
use crate::mechanism::Mechanism;
use crate::memory::records;
use crate::outlook::Case;

records! {
    pub struct CaseSearch {
        pass: Pass,
        /// Whether a case has been too much for it, so that it can prove nothing.
        is_spent: bool,
    }
}

impl CaseSearch {
    pub fn can_help(&self, bench: &Bench<'_, '_>) -> bool {
        !self.is_spent
            && bench.best.score.exists
            && bench.outlook.live.findings.has_alternatives
            && bench.cx.mechanisms.has(Mechanism::Cases)
    }

    pub fn step(&mut self, bench: &mut Bench<'_, '_>) {
        if bench.outlook.is_in_case() { self.search_case(bench) } else { self.find_case(bench) }
    }

    /// Makes way for another stage. It will take up the same case again.
    pub fn leave(bench: &mut Bench<'_, '_>) {
        if bench.outlook.is_in_case() {
            bench.outlook.survey(&bench.task, false, &mut bench.cx);
        }
    }

    fn find_case(&mut self, bench: &mut Bench<'_, '_>) {
        let ceiling = bench.ceiling();
        match bench.outlook.next_case(&bench.task, ceiling, &mut bench.cx) {
            Case::Passed => {}
            Case::Open => {
                bench.outlook.survey(&bench.task, true, &mut bench.cx);
                self.pass = Pass::new(Quarry::Cheapest, ceiling);
            }
            Case::None => bench.raise_lower_bound(u32::MAX),
        }
        bench.meter.count(&mut bench.cx, WORK_PER_EXPANSION);
    }

    fn search_case(&mut self, bench: &mut Bench<'_, '_>) {
        match self.pass.step(bench) {
            // A new task has a new split.
            None | Some(Stop::Remade) => return,
            Some(Stop::Found(last)) => {
                bench.propose(last, SearchRoute::Cases);
                // If it has too many steps, this search has not looked for one that fits.
                self.is_spent |= !bench.fits(bench.candidate.score.steps);
            }
            Some(Stop::Exhausted) => {}
            Some(Stop::Full(_)) => self.is_spent = true,
        }
        bench.outlook.split.close_case();
        Self::leave(bench);
    }
}
