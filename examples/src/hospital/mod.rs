//! Agents that meet through shared queues: robot doctors fetch waiting patients to beds, and share a charger.

mod doctors;
mod domain;
mod patients;
mod ward;

pub use doctors::Robot;
pub use domain::{doctor, patient};
pub use ward::{Chart, DoctorId, MOST_DOCTORS, PatientId, SEATS, Ward};

use crate::runner::{Game, Observer, Scene, TICK, Who};
use doctors::DoctorView;
use fastrand::Rng;
use goap_core::{Agent, Planner};
use patients::PatientView;
use std::collections::BTreeMap;
use ward::{DOOR, EXIT, RECEPTION, bed_at, charger_at, desk_at, seat_at};

/// Robot doctors treat patients in the order they sat down.
#[derive(Debug, clap::Args)]
pub struct Options {
    /// How many doctors there are
    #[arg(long, value_name = "N", default_value_t = 3)]
    #[arg(value_parser = clap::value_parser!(u64).range(..=MOST_DOCTORS as u64))]
    agents: u64,
}

/// A member of the staff.
pub struct Doctor {
    /// Its mind.
    pub agent: Agent<doctor::Domain>,
    /// The rest of it.
    pub robot: Robot,
}

/// The game.
pub struct Hospital {
    /// What everyone shares.
    pub ward: Ward,
    /// The staff.
    pub doctors: Vec<Doctor>,
    /// The minds of those who have a chart.
    pub patients: BTreeMap<PatientId, Agent<patient::Domain>>,
    doctor_planner: Planner<doctor::Domain, 64>,
    patient_planner: Planner<patient::Domain, 32>,
    rng: Rng,
    arrived: usize,
    cured: usize,
    transferred: usize,
}

impl Hospital {
    /// A hospital without patients as yet.
    pub fn new(seed: u64, doctors: u64) -> Self {
        let mut rng = Rng::with_seed(seed);
        let robots = (1..=doctors).map(|id| Robot { id, at: desk_at(id), charge: rng.i32(40..=100) });
        Self {
            ward: Ward::new(),
            doctors: robots.map(|robot| Doctor { agent: Agent::default(), robot }).collect(),
            patients: BTreeMap::new(),
            doctor_planner: Planner::new(),
            patient_planner: Planner::new(),
            rng,
            arrived: 0,
            cured: 0,
            transferred: 0,
        }
    }

    /// Takes a patient out of the world, whatever they are doing.
    pub fn remove_patient(&mut self, id: PatientId, observer: &mut impl Observer) {
        let Some(mut agent) = self.patients.remove(&id) else { return };
        let events = agent.stop(&mut PatientView { id, ward: &mut self.ward });
        observer.events(Who { role: "patient", id }, &agent, events);
        self.ward.dequeue(id);
        self.ward.charts.remove(&id);
    }

    /// Interrupts the doctor at `index`, who starts afresh on the next tick unless it is removed.
    pub fn stop_doctor(&mut self, index: usize, observer: &mut impl Observer) {
        let (who, agent, mut view, _) = self.doctor(index);
        let events = agent.stop(&mut view);
        observer.events(who, agent, events);
    }

    /// How many searches have been made, by doctors and patients together.
    pub fn searches(&self) -> usize {
        self.doctor_planner.searches() as usize + self.patient_planner.searches() as usize
    }

    /// All that it takes to run one doctor.
    fn doctor(
        &mut self,
        index: usize,
    ) -> (Who, &mut Agent<doctor::Domain>, DoctorView<'_>, &mut Planner<doctor::Domain, 64>) {
        let is_free = |Doctor { agent, robot }: &Doctor| {
            agent.action() != Some(doctor::Action::Recharge) && self.ward.patients.held_by(robot.id).is_none()
        };
        let free_colleagues = self.doctors.iter().enumerate().filter(|&(i, each)| i != index && is_free(each)).count();
        let Doctor { agent, robot } = &mut self.doctors[index];
        let who = Who { role: "doctor", id: robot.id };
        (who, agent, DoctorView { robot, ward: &mut self.ward, free_colleagues }, &mut self.doctor_planner)
    }

    fn come_and_go(&mut self, observer: &mut impl Observer) {
        if self.rng.u32(..55) == 0
            && let Some(seat) = (0..SEATS).find(|&seat| self.ward.is_seat_free(seat))
        {
            self.arrived += 1;
            let id = self.arrived as PatientId;
            self.ward.charts.insert(id, Chart { at: DOOR, seat, bed: None, cured: false });
            self.patients.insert(id, Agent::default());
        }
        let with_a_doctor = self.ward.patients.iter().find(|(_, doctor)| doctor.is_some());
        if let Some((id, _)) = with_a_doctor.filter(|_| self.rng.u32(..800) == 0) {
            observer.news(format_args!("patient {id} is rushed to another hospital"));
            self.remove_patient(id, observer);
            self.transferred += 1;
        }
    }

    fn tick_patients(&mut self, observer: &mut impl Observer) {
        let mut home = Vec::new();
        for (&id, agent) in &mut self.patients {
            let events = agent.tick(&mut self.patient_planner, &mut PatientView { id, ward: &mut self.ward }, TICK);
            observer.events(Who { role: "patient", id }, agent, events);
            home.extend((events.met() == Some(patient::Goal::Home)).then_some(id));
        }
        self.cured += home.len();
        home.into_iter().for_each(|id| self.remove_patient(id, observer));
    }
}

impl Game for Hospital {
    const NAME: &'static str = "hospital";
    type Options = Options;

    fn start(seed: u64, options: &Options) -> Result<Self, String> {
        Ok(Self::new(seed, options.agents))
    }

    fn tick(&mut self, observer: &mut impl Observer) {
        self.come_and_go(observer);
        for Doctor { robot, .. } in &mut self.doctors {
            robot.run_down(&mut self.rng);
        }
        for index in 0..self.doctors.len() {
            let (who, agent, mut view, planner) = self.doctor(index);
            let events = agent.tick(planner, &mut view, TICK);
            observer.events(who, agent, events);
        }
        self.tick_patients(observer);
    }

    fn show(&mut self, scene: &mut impl Scene) {
        let ward = &self.ward;
        for (kind, at) in [("door", DOOR), ("reception", RECEPTION), ("exit", EXIT)] {
            scene.target(kind, at, true);
        }
        (0..SEATS).for_each(|seat| scene.target("seat", seat_at(seat), ward.is_seat_free(seat)));
        ward.beds.iter().for_each(|(bed, holder)| scene.target("bed", bed_at(bed), holder.is_none()));
        ward.chargers.iter().for_each(|(each, holder)| scene.target("charger", charger_at(each), holder.is_none()));
        for index in 0..self.doctors.len() {
            let (who, agent, mut view, _) = self.doctor(index);
            let heading = agent.step().and_then(|step| view.place(step.target()?));
            scene.agent(who, agent, view.robot.at, heading, &mut view);
        }
        for (&id, agent) in &self.patients {
            let (at, mut view) = (self.ward.charts[&id].at, PatientView { id, ward: &mut self.ward });
            let heading = agent.step().and_then(|step| view.place(step.target()?));
            scene.agent(Who { role: "patient", id }, agent, at, heading, &mut view);
        }
    }

    fn counters(&self) -> Vec<(&'static str, usize)> {
        vec![
            ("waiting patients", self.ward.waiting()),
            ("free beds", self.ward.free_beds()),
            ("in line for a charger", self.ward.chargers.line().len()),
            ("arrived", self.arrived),
            ("went home cured", self.cured),
            ("transferred", self.transferred),
        ]
    }
}
