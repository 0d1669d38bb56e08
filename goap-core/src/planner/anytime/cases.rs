//! The stage that proves a plan cheapest, or betters it, by searching each case of the outlook's split on its own.

use super::super::estimate::Veto;
use super::super::explore::Stop;
use super::super::informed::{Informed, travel_in};
use super::super::pool::Place;
use super::super::search::Readiness;
use super::super::twist::Twist;
use super::{Anytime, Outcome};
use crate::outlook::Case;
use crate::{Domain, PlanError};
use core::ops::ControlFlow::{self, Break, Continue};

impl<D: Domain, T: Twist<D>> Anytime<'_, '_, '_, '_, D, T> {
    pub(super) fn work_on_cases(&mut self, until: u32) -> ControlFlow<Outcome> {
        if self.search.schedule.is_in_case { self.search_case(until) } else { self.find_case(until) }
    }

    fn find_case(&mut self, until: u32) -> ControlFlow<Outcome> {
        let search = &mut *self.search;
        let Some(mut informed) = Informed::new(self.workspace, self.space.aim, self.space.twist) else {
            return Break(Outcome::Answered(Err(PlanError::OutOfNodes)));
        };
        search.ready_outlook(&mut informed, self.space).map_break(Outcome::Answered)?;
        let (start, ceiling) = (Place::unmarked(search.start), search.progress.ceiling);
        let mut case = Case::Passed;
        while let Case::Passed = case
            && search.progress.expansions < until
        {
            let (world, spent) = (self.space.world.as_deref_mut(), &mut search.progress.expansions);
            let (next, expansions) =
                informed.at(start, |outlook, here| outlook.next_case(here, ceiling, &mut travel_in(world)));
            (case, *spent) = (next, spent.saturating_add(expansions));
        }
        match case {
            Case::Passed => {}
            Case::Open => self.set_in_case(true),
            Case::None => self.raise_lower_bound(u32::MAX),
        }
        Continue(())
    }

    fn search_case(&mut self, until: u32) -> ControlFlow<Outcome> {
        match self.search.run_pass(self.pool, self.heap, self.workspace, self.space, until) {
            Continue(Stop::Paused) => return Continue(()),
            Continue(Stop::Vetoed(Veto::Obstacle)) => {}
            Continue(Stop::Found(last)) => {
                self.take_path(last);
                let schedule = &self.search.schedule;
                if schedule.best != Some(schedule.current) {
                    // It has too many steps, and this search has not looked for one that fits.
                    return self.give_up_cases();
                }
                self.close_case();
            }
            Continue(Stop::Exhausted | Stop::Vetoed(Veto::NoPlan)) | Break(Err(PlanError::NoPlan)) => self.close_case(),
            _ => return self.give_up_cases(),
        }
        self.set_in_case(false);
        Continue(())
    }

    fn close_case(&mut self) {
        if let Some(mut informed) = Informed::new(self.workspace, self.space.aim, self.space.twist) {
            informed.outlook.close_case();
        }
    }

    fn give_up_cases(&mut self) -> ControlFlow<Outcome> {
        self.search.schedule.are_cases_spent = true;
        self.next_stage()
    }

    /// A case has other actions than the whole query, so each change takes a survey.
    pub(super) fn set_in_case(&mut self, is_in_case: bool) {
        self.search.schedule.is_in_case = is_in_case;
        self.restart_pass(Readiness::Unsurveyed);
    }
}
