//! Two domains, whose agents know of each other only through the ward's queues.

goap_core::goap! {
    /// A patient. Each goal's `when` is what the one before it wants, so they run in sequence.
    pub domain patient {
        targets { reception, seat, bed, exit }

        facts {
            checked_in: bool,
            queued: bool,
            /// A doctor has come, and has not let go again.
            #[sensed] called: bool,
            cured: bool,
            gone: bool,
        }

        action check_in { at: reception, duration: 1s, effects: { checked_in = true } }
        action sit_down { at: seat, requires: checked_in, effects: { queued = true } }
        action wait { at: seat, requires: queued, effects: { called = true } }
        action lie_down { at: bed, requires: called, while: called, effects: { cured = true } }
        action leave { at: exit, requires: cured, effects: { gone = true } }

        goal admitted { wants: queued }
        goal treated { when: queued, wants: cured }
        goal home { when: cured, wants: gone }
    }
}

goap_core::goap! {
    /// A robot doctor.
    pub domain doctor {
        /// At this charge it goes to a charger, unless the ward is swamped.
        const LOW = 40;
        /// At this charge it goes in any case.
        const RESERVE = 10;

        targets { desk, patient, bed, charger }

        facts {
            #[sensed] charge: 0..=100 = 100,
            #[sensed] patient_waits: bool,
            #[sensed] bed_free: bool,
            /// More patients wait than the other doctors can take.
            #[sensed] swamped: bool,
            /// It holds a patient and a bed, and does not turn back for a low battery.
            #[sensed] on_call: bool,
            #[sensed] has_patient: bool,
            treated: bool,
        }

        #[uninterruptible]
        action recharge {
            at: charger,
            requires: charge <= if swamped { RESERVE } else { LOW },
            effects: { charge = 100; has_patient = false },
        }
        action stand_by {
            at: desk,
            requires: charge > if swamped { RESERVE } else { LOW },
            effects: { patient_waits = true; bed_free = true },
        }
        action fetch {
            at: patient,
            duration: 500ms,
            requires: on_call || patient_waits && bed_free && charge > if swamped { RESERVE } else { LOW },
            while: charge > 0,
            effects: { has_patient = true },
        }
        action treat {
            at: bed,
            requires: has_patient && charge > 0,
            while: charge > 0,
            effects: { has_patient = false; treated = true },
        }

        goal treat_patient { wants: treated, then: { treated = false } }

        check a_low_doctor_charges {
            goal: treat_patient,
            given: { charge = LOW; patient_waits = true; bed_free = true },
            plan: [recharge, fetch, treat],
        }
        check but_not_while_swamped {
            goal: treat_patient,
            given: { charge = LOW; patient_waits = true; bed_free = true; swamped = true },
            avoids: [recharge],
        }
    }
}
