//! What is sure of a task that leaves detours out, and which task settles the rest.
//!
//! | After | Comes |
//! |---|---|
//! | A plan that will not do as it is | The whole problem |
//! | No plan | The problem without journeys, which is small, and has no plan if they were not the cause |
//! | A plan of that, or a need for what journeys give | The whole problem |

use super::bench::Bench;
use crate::__private::DEAD_END;
use crate::memory::Blank;
use crate::task::{Detours, Roads};

impl Bench<'_, '_> {
    /// Readies the outlook for a new task, and keeps what it says of the start if that holds of detours too.
    pub(super) fn begin_outlook(&mut self) {
        let roads = self.task.ways.routes.roads;
        if roads == Roads::BestOpen {
            self.task.ways.routes.roads = Roads::Ignored;
            self.outlook.begin(&self.task, &mut self.cx);
            self.trust_bound_of_start();
            self.task.ways.routes.roads = roads;
        }
        self.outlook.begin(&self.task, &mut self.cx);
        // It does not where it goes by the task's sites for a way round.
        let goes_direct = roads == Roads::AsTheyAre && !self.task.ways.routes.stops_anywhere;
        if self.task.summary.detours == Detours::LeftOut && goes_direct {
            self.trust_bound_of_start();
        }
    }

    fn trust_bound_of_start(&mut self) {
        let bound = self.bound_of_start();
        self.notes.sound_bound = self.notes.sound_bound.max(bound);
    }

    /// Whether what has been proved may be wrong, since it holds only of the plans without detours.
    pub fn is_in_doubt(&self) -> bool {
        self.task.summary.detours == Detours::LeftOut && self.notes.sound_bound < self.best.cost().unwrap_or(DEAD_END)
    }

    /// Whether the task only asks if there would be a plan without any journeys.
    pub fn ignores_roads(&self) -> bool {
        self.task.ways.routes.roads == Roads::Ignored
    }

    /// Whether that task can no longer show that there is no plan.
    pub fn needs_roads(&self) -> bool {
        self.ignores_roads()
            && (self.best.score.exists
                || self.candidate.score.exists
                || self.specialiser.may_journeys_help(self.request))
    }

    /// Makes the next task for settling what [is in doubt](Self::is_in_doubt).
    pub fn look_into_doubt(&mut self) {
        if self.ignores_roads() {
            (*self.best.score, *self.candidate.score, self.notes.has_met_long_plan) =
                (Blank::BLANK, Blank::BLANK, false);
            self.best.runs.clear();
            self.specialiser.include_detours();
        } else if self.best.score.exists || self.specialiser.may_journeys_help(self.request) {
            self.specialiser.include_detours();
        } else {
            self.specialiser.ignore_roads(self.request);
        }
        self.notes.lower_bound = self.notes.sound_bound;
        self.make_task();
    }
}
