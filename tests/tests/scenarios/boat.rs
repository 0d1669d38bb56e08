use crate::watch::{assert_repeats_for_a_seed, counter, run, run_until, tick};
use goap_core::{Event, Phase, StepEnd};
use goap_examples::Point;
use goap_examples::boat::sailor::{Action, Domain, FORGING, PICKING_UP};
use goap_examples::boat::{Boat, Options};
use std::ops::Range;

const SEEDS: Range<u64> = 0..200;

fn calm(seed: u64) -> Boat {
    let mut game = Boat::new(seed, Options::default());
    game.magpie = None;
    game
}

/// What it costs to reach the box with a sword: by forging, and by picking up.
fn costs(game: &Boat) -> (u32, u32) {
    let island = &game.island;
    let via = |place: Point| island.sailor.cost_to(place) + place.cost_to(island.locked_box);
    (via(island.forge) + FORGING as u32, via(island.sword.unwrap()) + PICKING_UP as u32)
}

fn choice(mut game: Boat) -> Action {
    run(&mut game, 1);
    game.agent.action().unwrap()
}

fn finish_round(game: &mut Boat) -> Vec<Action> {
    let events = run_until(game, |game| counter(game, "voyages") == 1).of::<Domain>();
    let done = |(_, event)| if let Event::StepEnded(action, StepEnd::Done) = event { Some(action) } else { None };
    events.into_iter().filter_map(done).collect()
}

#[test]
fn the_cheaper_sword_is_chosen_with_the_walk_counted_in() {
    let mut forged = 0;
    for seed in SEEDS {
        let mut game = calm(seed);
        let (forging, picking_up) = costs(&game);
        if forging != picking_up {
            let first = if forging < picking_up { Action::ForgeSword } else { Action::PickUpSword };
            assert_eq!(finish_round(&mut game), [first, Action::OpenBox, Action::Board], "seed {seed}");
            forged += u32::from(first == Action::ForgeSword);
        }
    }
    assert!((10..190).contains(&forged), "the walk should decide both ways, but {forged} forged");
}

#[test]
fn changing_either_cost_flips_the_plan_just_where_they_cross() {
    for seed in SEEDS {
        let (forging, picking_up) = costs(&calm(seed));
        let with_surcharges = |forge, pick_up| {
            let mut game = calm(seed);
            (game.island.forge_surcharge, game.island.pick_up_surcharge) = (forge, pick_up);
            choice(game)
        };
        // These make the two ways cost the same.
        let (forge, pick_up) = (1000 - forging, 1000 - picking_up);
        assert_eq!(with_surcharges(forge + 1, pick_up), Action::PickUpSword, "seed {seed}");
        assert_eq!(with_surcharges(forge - 1, pick_up), Action::ForgeSword, "seed {seed}");
        assert_eq!(with_surcharges(forge, pick_up + 1), Action::ForgeSword, "seed {seed}");
        assert_eq!(with_surcharges(forge, pick_up - 1), Action::PickUpSword, "seed {seed}");
    }
}

#[test]
fn moving_the_sword_flips_the_plan() {
    for seed in SEEDS {
        let (mut near, mut far) = (calm(seed), calm(seed));
        near.island.sword = Some(near.island.forge);
        far.island.sword = Some(Point::new(200.0, 200.0));
        assert_eq!((choice(near), choice(far)), (Action::PickUpSword, Action::ForgeSword), "seed {seed}");
    }
}

#[test]
fn a_sword_that_vanishes_on_the_way_is_forged_instead() {
    let mut robbed = 0;
    for seed in SEEDS {
        let mut game = calm(seed);
        run(&mut game, 1 + seed as u32 % 20);
        let step = game.agent.step().map(|step| (step.action(), step.phase()));
        if step == Some((Action::PickUpSword, Phase::Approaching)) {
            game.island.sword = None;
            run(&mut game, 1);
            assert_eq!(game.agent.action(), Some(Action::ForgeSword), "seed {seed}");
            assert_eq!(finish_round(&mut game), [Action::ForgeSword, Action::OpenBox, Action::Board], "seed {seed}");
            robbed += 1;
        }
    }
    assert!(robbed > 50);
}

#[test]
fn forging_takes_five_seconds() {
    let mut game = calm(0);
    game.island.sword = None;
    run_until(&mut game, |game| game.agent.step().is_some_and(|step| step.phase() == Phase::Acting));
    assert_eq!(game.island.sailor, game.island.forge);
    let done = (1, Event::StepEnded(Action::ForgeSword, StepEnd::Done));
    assert_eq!((2..100).find(|_| tick::<Domain>(&mut game).contains(&done)), Some(50));
}

#[test]
fn repeats_for_a_seed_and_goes_on() {
    assert_repeats_for_a_seed(|seed| Boat::new(seed, Options::default()));
    let mut game = calm(0);
    run(&mut game, 10_000);
    assert!(counter(&game, "voyages") > 20 && counter(&game, "swords stolen") > 0);
}
