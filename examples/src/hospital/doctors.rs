//! How a doctor senses and acts, and when it gives back what it holds.

use super::doctor::{Action, Domain, State, Target};
use super::ward::{DoctorId, Ward, bed_at, charger_at, desk_at};
use crate::Point;
use fastrand::Rng;
use goap_core::{Actor, Claim, Event, Outcome, Status, Step};
use std::time::Duration;

const SPEED: f32 = 4.0;
const TREATMENT: Duration = Duration::from_secs(4);
const CHARGE_PER_TICK: i32 = 2;

/// All of a doctor but the mind.
#[derive(Clone, Copy, Debug)]
pub struct Robot {
    /// From 1.
    pub id: DoctorId,
    /// Where it stands.
    pub at: Point,
    /// From 0 to 100. A flat robot can still roll to a charger.
    pub charge: i32,
}

impl Robot {
    pub(super) fn run_down(&mut self, rng: &mut Rng) {
        let loss = match rng.u32(..1000) {
            0 => 50,
            1..90 => 1,
            _ => 0,
        };
        self.charge = (self.charge - loss).max(0);
    }
}

/// One doctor's view of the ward, for one tick. The queues know what it holds, so steps need no handle.
pub struct DoctorView<'a> {
    pub robot: &'a mut Robot,
    pub ward: &'a mut Ward,
    /// How many other doctors could each take a patient now.
    pub free_colleagues: usize,
}

impl DoctorView<'_> {
    pub fn place(&mut self, target: Target) -> Option<Point> {
        let id = self.robot.id;
        match target {
            Target::Desk => Some(desk_at(id)),
            Target::Patient => self.ward.case_of(id).map(|chart| chart.at),
            Target::Bed => self.ward.beds.held_by(id).map(bed_at),
            Target::Charger => self.ward.chargers.held_by(id).map(charger_at),
        }
    }

    fn has_patient(&mut self) -> bool {
        self.ward.case_of(self.robot.id).is_some_and(|chart| chart.bed.is_some())
    }

    fn has_work(&self) -> bool {
        self.ward.waiting() > 0 && self.ward.free_beds() > 0
    }
}

impl Actor<Domain> for DoctorView<'_> {
    fn sense(&mut self, state: &mut State) {
        state.set_charge(self.robot.charge);
        state.set_patient_waits(self.ward.waiting() > 0);
        state.set_bed_free(self.ward.free_beds() > 0);
        state.set_swamped(self.ward.waiting() > self.free_colleagues);
        state.set_on_call(self.ward.patients.held_by(self.robot.id).is_some() && !self.has_patient());
        state.set_has_patient(self.has_patient());
    }

    fn claim(&mut self, action: Action, _: Option<Target>) -> Claim<()> {
        let (id, Ward { patients, beds, chargers, .. }) = (self.robot.id, &mut *self.ward);
        match action {
            Action::Fetch => patients.claim(id, |_| true).and_then(|_| beds.claim(id, |_| true)).map(drop).into(),
            Action::Treat => patients.held_by(id).map(drop).into(),
            Action::Recharge if chargers.claim_or_wait(id) == Claim::Wait => Claim::Wait,
            Action::Recharge | Action::StandBy => Claim::Nothing,
        }
    }

    /// Asked only of steps whose claim was `Granted`, which are those with a patient.
    fn is_present(&mut self, _: Action, (): &()) -> bool {
        self.ward.patients.held_by(self.robot.id).is_some()
    }

    fn approach(&mut self, step: &mut Step<Domain>, dt: Duration) -> Status {
        // Standing by ends when there is work, even on the way to the desk.
        if step.action() == Action::StandBy && self.has_work() {
            return Status::Done;
        }
        let place = step.target().and_then(|target| self.place(target));
        place.map_or(Status::Failed, |place| self.robot.at.walk(place, SPEED, dt))
    }

    fn tick_step(&mut self, step: &mut Step<Domain>, dt: Duration) -> Status {
        match step.action() {
            Action::Recharge => {
                self.robot.charge = (self.robot.charge + CHARGE_PER_TICK).min(100);
                if self.robot.charge == 100 { Status::Done } else { Status::Running }
            }
            Action::StandBy => step.stages(dt).until(|| self.has_work()).status(),
            Action::Fetch => Status::Done,
            Action::Treat => {
                let in_bed = self.place(Target::Patient) == self.place(Target::Bed);
                step.stages(dt).until(|| in_bed).wait(TREATMENT).status()
            }
        }
    }

    fn exit(&mut self, action: Action, outcome: Outcome) {
        let bed = self.ward.beds.held_by(self.robot.id);
        match (action, outcome, self.ward.case_of(self.robot.id)) {
            (Action::Fetch, Outcome::Done, Some(chart)) => chart.bed = bed,
            (Action::Treat, Outcome::Done, Some(chart)) => {
                chart.cured = true;
                self.ward.patients.held_by(self.robot.id).into_iter().for_each(|patient| self.ward.dequeue(patient));
            }
            _ => {}
        }
    }

    /// A fetch that succeeded keeps its patient and bed for the treatment.
    fn release(&mut self, action: Action, _: Option<()>) {
        self.ward.chargers.release(self.robot.id);
        if action != Action::Fetch || !self.has_patient() {
            self.ward.let_go(self.robot.id);
        }
    }

    /// Gives those back if the treatment turns out not to come next.
    fn observe(&mut self, event: Event<Domain>) {
        match event {
            Event::StepStarted(Action::Treat) => {}
            Event::StepStarted(_) | Event::GoalEnded(..) => self.ward.let_go(self.robot.id),
            _ => {}
        }
    }

    /// Losing one patient is no reason to leave the next one waiting.
    fn rest(&mut self, _: Action, _: Outcome) -> Duration {
        Duration::ZERO
    }
}
