//! Many rests at once, and rests of whole families.

use crate::rig::{Rig, TICK};
use goap_core::{ActionSet, Actor, Agent, Domain, Outcome, Planner, goap};
use std::time::Duration;

macro_rules! workshop {
    ($name:ident, $($option:tt)*) => {
        goap! {
            #[allow(unused, dominated)]
            domain $name {
                facts { done: bool = true }
                action work(way: 1..=40) { effects: { done = true } }
                goal finished { wants: done }
                options { $($option)* }
            }
        }
    };
}

workshop!(usual, max_steps: 4);
workshop!(roomy, max_rests: 20);

/// Rests all actions for `count` different times, and checks that none ends early. True if none ends late.
fn rests_are_exact<D: Domain>(count: usize, seed: u64) -> bool {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut times: Vec<u32> = (1..40).collect();
    random.shuffle(&mut times);
    let mut rig = Rig::<D>::new(Default::default());
    let rests: Vec<_> = D::ACTIONS.iter().copied().zip(times[..count].iter().copied().cycle()).collect();
    rests.iter().for_each(|&(action, ticks)| rig.agent.rest(action, TICK * ticks));
    let mut is_exact = true;
    for now in 1..=40 {
        rig.run(1);
        for &(action, ticks) in &rests {
            assert!(rig.agent.rest_left(action) >= TICK * ticks.saturating_sub(now));
            is_exact &= rig.agent.rest_left(action) == TICK * ticks.saturating_sub(now);
        }
    }
    assert_eq!(rig.agent.resting(), ActionSet::empty());
    is_exact
}

#[test]
fn eight_rests_keep_their_own_times_and_more_where_the_domain_asks() {
    for seed in 0..5 {
        assert!((1..=8).all(|count| rests_are_exact::<usual::Domain>(count, seed)));
        assert!(!rests_are_exact::<usual::Domain>(9, seed));
        assert!(rests_are_exact::<roomy::Domain>(20, seed));
    }
}

goap! {
    #[allow(dominated)]
    domain trench {
        enum Side { Left, Right }
        facts { cleared: 0..=2 }
        action grenade(side: Side) { effects: { cleared += 1 } }
        action rush { cost: 9, effects: { cleared += 1 } }
        goal clear { wants: cleared == 2 }
    }
}

use trench::{Action, Side};

#[test]
fn the_game_can_rest_a_whole_family() {
    let mut rig = Rig::<trench::Domain>::new(Default::default());
    rig.agent.rest_all(ActionSet::family(Action::Grenade(Side::Left)), TICK * 300);
    rig.run(3);
    assert_eq!(rig.entered(), [Action::Rush; 2]);
    assert_eq!(rig.agent.rest_left(Action::Grenade(Side::Right)), TICK * 297);
}

#[test]
fn a_cooldown_can_hold_for_a_whole_family() {
    struct Soldier;
    impl Actor<trench::Domain> for Soldier {
        fn rest(&mut self, _: Action, _: Outcome) -> Duration {
            Duration::from_secs(30)
        }

        fn rests_with(&mut self, action: Action, _: Outcome) -> ActionSet<trench::Domain> {
            ActionSet::family(action)
        }
    }
    let (mut agent, mut planner) = (Agent::<trench::Domain>::default(), Planner::<trench::Domain, 16>::new());
    agent.tick(&mut planner, &mut Soldier, TICK);
    agent.decide(&mut planner, &mut Soldier, TICK);
    assert_eq!(agent.action(), Some(Action::Rush));
}
