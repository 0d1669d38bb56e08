use crate::watch::{SEEDS, assert_repeats_for_a_seed, counter, run, run_until};
use fastrand::Rng;
use goap_core::{Event, GoalEnd, Phase, StepEnd};
use goap_examples::hospital::doctor::{Action, LOW, RESERVE};
use goap_examples::hospital::{Doctor, Hospital, SEATS, doctor, patient};
use std::collections::{BTreeMap, HashSet};

#[test]
fn patients_go_through_three_goals_in_sequence_and_leave() {
    use patient::Goal::{Admitted, Home, Treated};
    for seed in SEEDS {
        let mut game = Hospital::new(seed, 3);
        let mut met = BTreeMap::<_, Vec<_>>::new();
        for (id, event) in run(&mut game, 1500).of::<patient::Domain>() {
            if let Event::GoalEnded(goal, GoalEnd::Met) = event {
                met.entry(id).or_default().push(goal);
            }
        }
        for (id, goals) in &met {
            assert!([Admitted, Treated, Home].starts_with(goals), "seed {seed}: {goals:?}");
            assert!(goals.len() < 3 || !(game.patients.contains_key(id) || game.ward.charts.contains_key(id)));
        }
        let home = met.values().filter(|goals| goals.len() == 3).count();
        assert!(home >= 8 && home == counter(&game, "went home cured"), "seed {seed}: {home}");
    }
}

/// What doctor 1 turns to with this charge, when its colleagues are all free and yet to move.
fn first_choice(seed: u64, colleagues: u64, waiting: usize, charge: i32) -> Action {
    let mut game = Hospital::new(seed, 1 + colleagues);
    let staff = std::mem::take(&mut game.doctors);
    run_until(&mut game, |game| game.ward.waiting() >= waiting);
    let extra: Vec<_> = game.ward.patients.free().skip(waiting).collect();
    extra.into_iter().for_each(|id| game.remove_patient(id, &mut ()));
    game.doctors = staff;
    game.doctors[0].robot.charge = charge;
    run(&mut game, 1);
    game.doctors[0].agent.action().unwrap()
}

#[test]
fn a_low_doctor_puts_off_charging_while_more_wait_than_the_others_can_take() {
    for seed in SEEDS {
        for colleagues in 0..3 {
            let enough = colleagues as usize;
            assert_eq!(first_choice(seed, colleagues, enough, LOW), Action::Recharge, "seed {seed}");
            assert_eq!(first_choice(seed, colleagues, enough + 1, LOW), Action::Fetch, "seed {seed}");
            assert_eq!(first_choice(seed, colleagues, enough + 1, RESERVE), Action::Recharge, "seed {seed}");
        }
        assert_eq!(first_choice(seed, 2, 1, 100), Action::Fetch, "seed {seed}");
    }
}

/// What is held is what the doctors' steps need, and no more.
#[track_caller]
fn assert_holdings_match_steps(game: &Hospital) {
    let ward = &game.ward;
    let held = |holders: Vec<Option<u64>>| {
        let mut holders: Vec<_> = holders.into_iter().flatten().collect();
        holders.sort();
        holders
    };
    let doctors = |test: &dyn Fn(&Doctor) -> bool| -> Vec<u64> {
        game.doctors.iter().filter(|each| test(each)).map(|each| each.robot.id).collect()
    };
    let on = |each: &Doctor| each.agent.step().map(|step| (step.action(), step.phase() == Phase::Claiming));
    let with_patient =
        doctors(&|each| on(each) == Some((Action::Fetch, false)) || each.agent.action() == Some(Action::Treat));
    let patient_holders = held(ward.patients.iter().map(|(_, holder)| holder).collect());
    assert_eq!(patient_holders, with_patient);
    assert_eq!(held(ward.beds.iter().map(|(_, holder)| holder).collect()), with_patient);
    let charger_holders = held(ward.chargers.iter().map(|(_, holder)| holder).collect());
    assert_eq!(charger_holders, doctors(&|each| on(each) == Some((Action::Recharge, false))));
    let line = held(ward.chargers.line().iter().copied().map(Some).collect());
    assert_eq!(line, doctors(&|each| on(each) == Some((Action::Recharge, true))));

    assert!(ward.patients.iter().all(|(id, _)| game.patients.contains_key(&id)), "a patient who left is queued");
    let mut taken = HashSet::new();
    for (&id, bed) in ward.charts.iter().filter_map(|(id, chart)| Some((id, chart.bed?))) {
        assert!(taken.insert(bed), "two patients have one bed");
        assert!(ward.beds.holder(bed).is_some() && ward.beds.holder(bed) == ward.patients.holder(id));
    }
    assert_eq!(counter(game, "free beds"), 3 - with_patient.len());
    assert_eq!(counter(game, "waiting patients"), ward.patients.iter().len() - with_patient.len());
}

#[test]
fn nothing_is_held_by_two_or_stays_held_after_an_interruption_or_a_departure() {
    let mut ends = HashSet::new();
    for seed in SEEDS {
        let (mut game, mut rng) = (Hospital::new(seed, 6), Rng::with_seed(seed));
        for _ in 0..3000 {
            let index = rng.usize(..game.doctors.len());
            match rng.u32(..400) {
                0..3 => game.stop_doctor(index, &mut ()),
                3 => game.doctors[index].robot.charge = 0,
                4 => rng
                    .choice(game.patients.keys().copied())
                    .into_iter()
                    .for_each(|id| game.remove_patient(id, &mut ())),
                5 if game.doctors.len() > 3 && rng.u32(..4) == 0 => {
                    game.stop_doctor(index, &mut ());
                    game.doctors.remove(index);
                }
                _ => {}
            }
            for (_, event) in run(&mut game, 1).of::<doctor::Domain>() {
                if let Event::StepEnded(action, why) = event {
                    ends.insert((action, why));
                }
            }
            assert_holdings_match_steps(&game);
        }
        assert!(counter(&game, "went home cured") > 5, "seed {seed}");
    }
    for action in [Action::Fetch, Action::Treat] {
        assert!([StepEnd::WhileBroken, StepEnd::TargetLost].iter().all(|&why| ends.contains(&(action, why))));
    }
}

#[test]
fn patients_are_fetched_in_the_order_they_sat_down() {
    let mut overtaken_on_foot = false;
    for seed in SEEDS {
        let (mut game, mut seated, mut fetched) = (Hospital::new(seed, 2), Vec::new(), Vec::new());
        for _ in 0..2500 {
            let sat = Event::StepEnded(patient::Action::SitDown, StepEnd::Done);
            let events = run(&mut game, 1).of::<patient::Domain>();
            seated.extend(events.into_iter().filter(|&(_, event)| event == sat).map(|(id, _)| id));
            // Doctors take their turns in this order, so it is also the order of their claims.
            for id in game.doctors.iter().filter_map(|each| game.ward.patients.held_by(each.robot.id)) {
                if !fetched.contains(&id) {
                    fetched.push(id);
                }
            }
        }
        assert!(fetched.len() > 15 && seated.starts_with(&fetched), "seed {seed}: {seated:?} {fetched:?}");
        overtaken_on_foot |= !fetched.is_sorted();
    }
    assert!(overtaken_on_foot, "the order of sitting down should sometimes differ from that of arriving");
}

#[test]
fn with_no_doctors_all_end_up_waiting_and_nothing_spins() {
    for seed in SEEDS {
        let mut game = Hospital::new(seed, 0);
        run_until(&mut game, |game| game.ward.waiting() == SEATS);
        run(&mut game, 2);
        let searches = game.searches();
        assert!(run(&mut game, 500).is_empty(), "seed {seed}");
        assert_eq!((game.searches(), searches), (2 * SEATS, 2 * SEATS), "one search for each goal taken up");
        assert_eq!(counter(&game, "arrived"), SEATS);
        assert!(game.patients.values().all(|agent| agent.action() == Some(patient::Action::Wait)));
    }
}

#[test]
fn repeats_for_a_seed() {
    assert_repeats_for_a_seed(|seed| Hospital::new(seed, 3));
}
