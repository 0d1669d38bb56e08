//! How a patient senses and acts.

use super::patient::{Action, Domain, State, Target};
use super::ward::{Chart, EXIT, PatientId, RECEPTION, Ward, bed_at, seat_at};
use crate::Point;
use goap_core::{Actor, Outcome, Status, Step};
use std::time::Duration;

const SPEED: f32 = 3.0;

/// One patient's view of the ward, for one tick.
pub struct PatientView<'a> {
    pub id: PatientId,
    pub ward: &'a mut Ward,
}

impl PatientView<'_> {
    fn chart(&mut self) -> &mut Chart {
        self.ward.charts.get_mut(&self.id).expect("a patient has a chart until they leave")
    }

    fn is_called(&mut self) -> bool {
        self.chart().bed.is_some() || self.chart().cured
    }

    pub fn place(&mut self, target: Target) -> Option<Point> {
        match target {
            Target::Reception => Some(RECEPTION),
            Target::Seat => Some(seat_at(self.chart().seat)),
            Target::Bed => self.chart().bed.map(bed_at),
            Target::Exit => Some(EXIT),
        }
    }
}

impl Actor<Domain> for PatientView<'_> {
    fn sense(&mut self, state: &mut State) {
        state.set_called(self.is_called());
    }

    fn approach(&mut self, step: &mut Step<Domain>, dt: Duration) -> Status {
        let place = step.target().and_then(|target| self.place(target));
        place.map_or(Status::Failed, |place| self.chart().at.walk(place, SPEED, dt))
    }

    fn tick(&mut self, action: Action, _: Duration) -> Status {
        match action {
            Action::SitDown => self.ward.patients.push(self.id).map_or(Status::Failed, |()| Status::Done),
            Action::Wait if !self.is_called() => Status::Running,
            Action::LieDown if !self.chart().cured => Status::Running,
            Action::CheckIn | Action::Wait | Action::LieDown | Action::Leave => Status::Done,
        }
    }

    /// A patient whose doctor has gone goes straight back to waiting.
    fn rest(&mut self, _: Action, _: Outcome) -> Duration {
        Duration::ZERO
    }
}
