//! However an agent or a target goes away, each start gets one end and each claim is freed.

use crate::smithy::*;
use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use goap_bevy::goap_core::Agent;

#[test]
fn every_way_to_drop_an_agent_ends_its_action_once() {
    let ways: [fn(EntityWorldMut); 8] = [
        |smith| smith.despawn(),
        |mut smith| _ = smith.clear(),
        |mut smith| _ = smith.remove::<GoapAgent<Smithy>>(),
        |mut smith| _ = smith.remove::<Activity<Smithy>>(),
        |mut smith| _ = smith.remove_with_requires::<GoapAgent<Smithy>>(),
        |mut smith| _ = smith.insert(GoapAgent::<Smithy>::new(State::new().with_sword(true))),
        |mut smith| *smith.get_mut().unwrap() = GoapAgent::<Smithy>::new(State::new().with_sword(true)),
        |mut smith| {
            let mut agent = smith.get_mut::<GoapAgent<Smithy>>().unwrap();
            agent.stop();
            agent.pause();
        },
    ];
    for (way, drop_agent) in ways.into_iter().enumerate() {
        let mut game = Game::new();
        let (smith, anvil) = game.forging();
        drop_agent(game.world().entity_mut(smith));
        game.run(2);
        assert_eq!(game.heard().ended, [(smith, Action::Forge, StepEnd::Stopped)], "way {way}");
        assert_eq!(game.claims(anvil), 0, "way {way}");
        assert!(game.did(smith, GoapEvent::GoalEnded(Goal::Armed, GoalEnd::Stopped)), "way {way}");
    }
}

#[test]
fn a_despawned_agents_own_observer_hears_the_end() {
    #[derive(Resource)]
    struct Freed(Option<Entity>);
    let mut game = Game::new();
    let (smith, anvil) = game.forging();
    let note = |on: On<ActionEnded<Smithy>>, mut commands: Commands| commands.insert_resource(Freed(on.target));
    game.world().entity_mut(smith).observe(note);
    game.world().despawn(smith);
    assert_eq!(game.world().resource::<Freed>().0, Some(anvil));
}

#[test]
fn an_agent_despawned_on_its_way_leaves_the_target_to_the_next() {
    let mut game = Game::new();
    let (first, anvil) = (game.smith(), game.anvil());
    game.pace().arrive = false;
    game.run(1);
    game.world().despawn(first);
    let second = game.smith();
    game.run(1);
    assert_eq!(game.activity(second).approaching(), Some(anvil));
    assert_eq!(game.heard().ended, []);
}

#[test]
fn starts_come_before_ends_when_an_observer_despawns_everyone() {
    const SMITHS: usize = 2000;
    let mut game = Game::new();
    game.spawn(GoapTarget::<Smithy>::new(Target::Anvil));
    let mut alive: Vec<_> = (0..SMITHS).map(|_| game.smith()).collect();
    game.0.add_observer(move |_: On<ActionStarted<Smithy>>, mut commands: Commands| {
        commands.entity(alive.pop().unwrap()).despawn();
    });
    game.0.add_observer(|on: On<ActionEnded<Smithy>>, heard: Res<Heard>| {
        assert!(heard.started.iter().any(|started| started.0 == on.entity));
    });
    game.run(1);
    assert_eq!((game.heard().started.len(), game.heard().ended.len()), (SMITHS, SMITHS));
}

#[test]
fn every_way_to_drop_a_target_fails_the_action() {
    let ways: [fn(EntityWorldMut); 4] = [
        |anvil| anvil.despawn(),
        |mut anvil| _ = anvil.remove::<GoapTarget<Smithy>>(),
        |mut anvil| _ = anvil.insert(GoapTarget::<Smithy>::new(Target::Trough)),
        |mut anvil| _ = anvil.insert(bevy_ecs::entity_disabling::Disabled),
    ];
    for (way, drop_target) in ways.into_iter().enumerate() {
        let mut game = Game::new();
        let (smith, anvil) = game.forging();
        drop_target(game.world().entity_mut(anvil));
        game.pace().succeed = true;
        game.run(1);
        assert_eq!(game.heard().ended, [(smith, Action::Forge, StepEnd::TargetLost)], "way {way}");
        assert_eq!((game.claims(anvil), game.agent(smith).state().sword()), (0, false), "way {way}");
    }
}

#[test]
fn an_action_may_use_up_its_target_as_it_succeeds() {
    let mut game = Game::new();
    let (smith, anvil) = game.forging();
    let smash = move |mut activity: Single<&mut Activity<Smithy>>, mut commands: Commands| {
        commands.entity(anvil).despawn();
        activity.succeed();
    };
    game.0.add_systems(Update, smash.in_set(GoapSet::Act));
    game.run(1);
    assert_eq!(game.heard().ended, [(smith, Action::Forge, StepEnd::Done)]);
}

#[test]
fn an_uninterruptible_action_outlives_its_target_but_its_approach_does_not() {
    for (arrive, end) in [(true, StepEnd::Done), (false, StepEnd::TargetLost)] {
        let mut game = Game::new();
        let (smith, trough) = (game.smith(), game.spawn(GoapTarget::<Smithy>::new(Target::Trough)));
        game.agent(smith).request([Goal::Finished]);
        game.pace().arrive = arrive;
        game.run(2);
        game.world().despawn(trough);
        game.run(2);
        game.pace().succeed = true;
        game.run(1);
        assert!(game.did(smith, GoapEvent::StepEnded(Action::Quench, end)));
        assert_eq!(game.claims(trough), 0);
    }
}

#[test]
fn an_agent_loaded_in_mid_step_claims_afresh() {
    let mut saved = Game::new();
    let (smith, _) = saved.forging();
    let agent: Agent<Smithy> = (**saved.agent(smith)).clone();

    let mut game = Game::new();
    let (anvil, smith) = (game.anvil(), game.spawn(GoapAgent::from(agent)));
    game.run(1);
    assert!(game.did(smith, GoapEvent::GoalStarted(Goal::Armed)));
    assert_eq!(game.heard().started, [(smith, Action::Forge, Some(anvil))]);
    assert_eq!((game.claims(anvil), game.heard().ended.len()), (1, 0));
}
