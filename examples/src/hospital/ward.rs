//! What patients and doctors share: the rooms, the three queues and the patients' charts.

use crate::Point;
use goap_core::Queue;
use std::collections::BTreeMap;

/// The seats in the waiting room. Each patient keeps one, so no more are let in.
pub const SEATS: usize = 12;
/// The most doctors that the ward can have.
pub const MOST_DOCTORS: usize = 16;
const BEDS: usize = 3;
const CHARGERS: usize = 1;

pub const DOOR: Point = Point::new(0.0, 14.0);
pub const EXIT: Point = Point::new(26.0, 14.0);
pub const RECEPTION: Point = Point::new(3.0, 10.0);

/// A patient's [`Who::id`](crate::runner::Who::id).
pub type PatientId = u64;
/// A doctor's [`Who::id`](crate::runner::Who::id).
pub type DoctorId = u64;

/// What the ward knows of a patient.
#[derive(Clone, Copy, Debug)]
pub struct Chart {
    /// Where the patient is.
    pub at: Point,
    /// The seat that is theirs for the whole visit.
    pub seat: usize,
    /// The bed to which a doctor has fetched them.
    pub bed: Option<usize>,
    /// Whether the treatment is over.
    pub cured: bool,
}

/// The shared part of the hospital.
#[derive(Debug, Default)]
pub struct Ward {
    /// From sitting down until cured. One whom a doctor lets go of has not lost their place.
    pub patients: Queue<PatientId, DoctorId, SEATS>,
    /// The beds, by number.
    pub beds: Queue<usize, DoctorId, BEDS>,
    /// The chargers, by number, with the line for them.
    pub chargers: Queue<usize, DoctorId, CHARGERS, MOST_DOCTORS>,
    /// Everyone in the building.
    pub charts: BTreeMap<PatientId, Chart>,
}

impl Ward {
    pub(super) fn new() -> Self {
        let mut ward = Self::default();
        (0..BEDS).try_for_each(|bed| ward.beds.push(bed)).expect("the queue has room for each bed");
        (0..CHARGERS).try_for_each(|charger| ward.chargers.push(charger)).expect("and for each charger");
        ward
    }

    /// The patients who have sat down, and whom no doctor has.
    pub fn waiting(&self) -> usize {
        self.patients.free().count()
    }

    /// The beds that no doctor has.
    pub fn free_beds(&self) -> usize {
        self.beds.free().count()
    }

    pub(super) fn is_seat_free(&self, seat: usize) -> bool {
        self.charts.values().all(|chart| chart.seat != seat)
    }

    /// The chart of the patient whom `doctor` holds.
    pub(super) fn case_of(&mut self, doctor: DoctorId) -> Option<&mut Chart> {
        self.charts.get_mut(&self.patients.held_by(doctor)?)
    }

    /// Frees the doctor's patient and bed.
    pub(super) fn let_go(&mut self, doctor: DoctorId) {
        if let Some(chart) = self.case_of(doctor) {
            chart.bed = None;
        }
        self.patients.release(doctor);
        self.beds.release(doctor);
    }

    /// Takes the patient out of the queue, and frees the bed that was held for them.
    pub(super) fn dequeue(&mut self, patient: PatientId) {
        if let Some(doctor) = self.patients.holder(patient) {
            self.let_go(doctor);
        }
        self.patients.remove(patient);
    }
}

pub fn seat_at(seat: usize) -> Point {
    Point::new(3.0 + 2.0 * (seat % 4) as f32, 2.0 + 2.0 * (seat / 4) as f32)
}

pub fn bed_at(bed: usize) -> Point {
    Point::new(23.0, 2.0 + 3.0 * bed as f32)
}

pub fn charger_at(charger: usize) -> Point {
    Point::new(17.0 + 2.0 * charger as f32, 12.0)
}

pub fn desk_at(doctor: DoctorId) -> Point {
    Point::new(13.0 + 1.5 * ((doctor - 1) % 4) as f32, 1.0 + 1.5 * ((doctor - 1) / 4) as f32)
}
