//! A step's life, as systems and observers see it.

use crate::smithy::*;
use bevy_app::prelude::*;
use bevy_ecs::prelude::*;

#[test]
fn a_step_approaches_acts_and_applies_its_effects() {
    let mut game = Game::new();
    let (smith, anvil) = (game.smith(), game.anvil());
    *game.pace() = Pace { arrive: false, succeed: true };
    game.run(3);
    assert_eq!((game.activity(smith).approaching(), game.activity(smith).action()), (Some(anvil), None));
    assert_eq!(game.heard().started, []);

    game.pace().arrive = true;
    game.run(1);
    assert_eq!((game.activity(smith).approaching(), game.activity(smith).action()), (None, Some(Action::Forge)));
    assert_eq!(game.heard().started, [(smith, Action::Forge, Some(anvil))]);
    assert!(!game.agent(smith).state().sword());

    game.run(2);
    assert!(game.agent(smith).state().sword());
    assert_eq!(game.heard().ended, [(smith, Action::Forge, StepEnd::Done)]);
    assert_eq!((game.claims(anvil), game.activity(smith).target()), (0, None));
    assert!(game.did(smith, GoapEvent::GoalEnded(Goal::Armed, GoalEnd::Met)));
}

#[test]
fn a_timed_action_lasts_its_duration_with_or_without_a_system() {
    for succeed in [false, true] {
        let mut game = Game::new();
        let smith = game.smith();
        game.agent(smith).set_actions([Action::Order].into_iter().collect());
        game.pace().succeed = succeed;
        game.run(2);
        assert_eq!(game.activity(smith).is(Action::Order), !succeed);
        assert_eq!(game.heard().ended, []);
        game.run(1);
        assert_eq!(game.heard().ended, [(smith, Action::Order, StepEnd::Done)]);
    }
}

#[test]
fn systems_see_an_action_that_is_shorter_than_a_frame() {
    let mut game = Game::new();
    let smith = game.smith();
    game.spawn(GoapTarget::<Smithy>::new(Target::Trough));
    game.agent(smith).request([Goal::Stoked]);
    game.run(1);
    assert!(game.activity(smith).is(Action::Shovel));
    game.run(1);
    assert!(game.agent(smith).state().coal());
}

#[test]
fn a_failed_action_frees_its_claim_and_gives_way_to_another() {
    let mut game = Game::new();
    let (smith, anvil) = game.forging();
    game.activity(smith).fail();
    game.run(2);
    assert_eq!(game.heard().ended, [(smith, Action::Forge, StepEnd::Failed)]);
    assert_eq!(game.claims(anvil), 0);
    assert!(game.activity(smith).is(Action::Order));
}

#[test]
fn a_failed_approach_starts_no_action() {
    let mut game = Game::new();
    let (smith, anvil) = (game.smith(), game.anvil());
    game.pace().arrive = false;
    game.run(1);
    game.activity(smith).fail();
    game.run(1);
    assert!(game.did(smith, GoapEvent::StepEnded(Action::Forge, StepEnd::ApproachFailed)));
    assert_eq!((game.claims(anvil), game.heard().started.len(), game.heard().ended.len()), (0, 0, 0));
}

#[test]
fn a_sensor_interrupts_the_action_in_the_same_frame() {
    let mut game = Game::new();
    let (smith, anvil) = game.forging();
    let hear_alarm = |mut smith: Single<&mut GoapAgent<Smithy>>| smith.state_mut().set_alarm(true);
    game.0.add_systems(Update, hear_alarm.in_set(GoapSet::Sense));
    game.run(1);
    assert_eq!(game.heard().ended, [(smith, Action::Forge, StepEnd::GoalEnded)]);
    assert_eq!(game.claims(anvil), 0);
    assert!(game.activity(smith).is(Action::Hide));
}

#[test]
fn a_paused_agent_asks_for_nothing_and_keeps_its_claim() {
    let mut game = Game::new();
    let (smith, anvil) = game.forging();
    game.agent(smith).pause();
    game.pace().succeed = true;
    game.run(5);
    assert_eq!((game.activity(smith).action(), game.claims(anvil)), (None, 1));
    game.agent(smith).resume();
    game.run(1);
    assert_eq!(game.heard().ended, [(smith, Action::Forge, StepEnd::Done)]);
}

#[test]
fn an_observer_can_ask_for_a_met_goal_again() {
    let mut game = Game::new();
    let (smith, _) = game.forging();
    game.pace().succeed = true;
    game.world().entity_mut(smith).observe(
        |on: On<AgentEvent<Smithy>>, mut smith: Single<&mut GoapAgent<Smithy>>, mut repeats: Local<u32>| {
            if on.event == GoapEvent::GoalEnded(Goal::Armed, GoalEnd::Met) && *repeats < 2 {
                *repeats += 1;
                smith.state_mut().set_sword(false);
                smith.request([Goal::Armed]);
            }
        },
    );
    game.run(20);
    assert_eq!(game.heard().ended, [(smith, Action::Forge, StepEnd::Done); 3]);
}

#[test]
fn an_activity_is_unchanged_while_its_phase_lasts() {
    let mut game = Game::new();
    let (smith, _) = game.forging();
    game.pace().arrive = false;
    let before = game.activity(smith).last_changed();
    game.run(3);
    assert_eq!(game.activity(smith).last_changed(), before);
}
