//! What Bevy does around the plugin: panics, pools, pauses and change detection.

use crate::smithy::*;
use crate::woods;
use bevy_app::prelude::*;
use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_time::{Time, Virtual};

/// Bevy 0.19 lets such a panic end the game.
#[cfg(not(bevy_0_19))]
#[test]
fn events_go_on_after_an_observer_panics() {
    use bevy_ecs::error::{BevyError, ErrorContext, FallbackErrorHandler};
    use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
    static LOGGED: AtomicU32 = AtomicU32::new(0);
    let mut game = Game::new();
    game.0.insert_resource(FallbackErrorHandler(|_: BevyError, _: ErrorContext| _ = LOGGED.fetch_add(1, Relaxed)));
    game.spawn(GoapTarget::<Smithy>::new(Target::Anvil));
    let smiths = [game.smith(), game.smith()];
    game.world().entity_mut(smiths[0]).observe(|on: On<AgentEvent<Smithy>>| {
        assert_ne!(on.event, GoapEvent::ActionEntered(Action::Forge), "a fault in the game");
    });
    game.run(1);
    assert_eq!((LOGGED.load(Relaxed), game.heard().started.len()), (1, 2));
    game.pace().succeed = true;
    game.run(1);
    assert_eq!(game.heard().ended, smiths.map(|smith| (smith, Action::Forge, StepEnd::Done)));
}

#[derive(Component)]
struct Pooled;

#[test]
fn a_disabled_agent_ends_its_action_and_starts_afresh_when_it_is_back() {
    let ways: [fn(EntityWorldMut); 2] = [|mut smith| _ = smith.insert(Disabled), |mut smith| _ = smith.insert(Pooled)];
    for disable in ways {
        let mut game = woods::Game::with((woods::plugin(), App::register_disabling_component::<Pooled>));
        game.0.finish();
        let (worker, tree, _) = (game.worker(), game.tree(0.0), game.sawmill(0.0));
        game.run(1);
        assert!(game.activity(worker).is(woods::Action::Chop));
        disable(game.world().entity_mut(worker));
        game.run(9);
        assert_eq!((game.upsets(), game.done()), (vec![StepEnd::Stopped], [].as_slice()));
        assert_eq!((game.claims(tree), game.agent(worker).step().is_some()), (0, false));

        game.world().entity_mut(worker).remove::<(Disabled, Pooled)>();
        game.run(1);
        assert_eq!((game.claims(tree), game.activity(worker).action()), (1, Some(woods::Action::Chop)));
    }
}

#[test]
fn agents_stand_still_while_virtual_time_is_paused() {
    let mut game = Game::new();
    let (busy, _) = game.forging();
    let anvil = game.spawn(anvil().with_capacity(0));
    game.run(1);
    let idle = game.smith();
    game.world().entity_mut(anvil).insert(crate::smithy::anvil());
    game.pace().succeed = true;
    game.world().resource_mut::<Time<Virtual>>().pause();
    let before = game.heard().events.len();
    game.run(3);
    assert_eq!((game.heard().events.len(), game.claims(anvil)), (before, 0));
    assert_eq!((game.activity(busy).action(), game.agent(idle).goal()), (None, None));

    game.world().resource_mut::<Time<Virtual>>().unpause();
    game.run(2);
    assert_eq!(game.heard().ended, [busy, idle].map(|smith| (smith, Action::Forge, StepEnd::Done)));
}

#[test]
fn an_agent_is_changed_only_when_something_happens_to_it() {
    let mut game = Game::with(GoapPlugin::new().with_effort(100));
    game.spawn(anvil().with_line());
    let smiths = [game.smith(), game.smith(), game.spawn(GoapAgent::<Smithy>::new(State::new().with_sword(true)))];
    game.run(2);
    let changed_in = |game: &mut Game, frames| {
        let before = smiths.map(|smith| game.agent(smith).last_changed());
        game.run(frames);
        [0, 1, 2].map(|each| game.agent(smiths[each]).last_changed() != before[each])
    };
    assert_eq!(changed_in(&mut game, 5), [false; 3]);
    game.activity(smiths[0]).succeed();
    assert_eq!(changed_in(&mut game, 1), [true, false, false]);
    game.pace().arrive = false;
    assert_eq!(changed_in(&mut game, 1), [true, true, false]);
}

#[test]
fn a_pause_is_seen_although_the_fixed_schedule_does_not_run() {
    let mut game = Game::with(GoapPlugin::new().in_schedule(FixedUpdate));
    game.world().insert_resource(Time::<bevy_time::Fixed>::from_duration(2 * FRAME));
    let (smith, resting, _) = (game.smith(), game.smith(), [game.anvil(), game.anvil()]);
    game.run(4);
    game.agent(resting).pause();
    let mut forges_after = |change: fn(&mut Time<Virtual>)| {
        change(&mut game.world().resource_mut());
        game.run(1);
        [smith, resting].map(|each| game.activity(each).is(Action::Forge))
    };
    assert_eq!(forges_after(Time::pause), [false, false]);
    assert_eq!(forges_after(Time::unpause), [true, false]);
}
