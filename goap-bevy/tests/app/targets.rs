//! Which entity a step gets.

use crate::smithy::*;
use bevy_app::prelude::*;
use bevy_ecs::prelude::*;

#[derive(Component)]
struct At(f32);

fn measured() -> Game {
    Game::with(GoapPlugin::new().with_distance(|from: &At, to: &At| (from.0 - to.0).abs()))
}

fn choosing(choose: impl Fn(&mut Activity<Smithy>) + Send + Sync + 'static) -> Game {
    let mut game = Game::new();
    let system = move |mut smiths: Query<&mut Activity<Smithy>>| {
        let seekers = smiths.iter_mut().filter(|activity| activity.seeking() == Some(Target::Anvil));
        seekers.for_each(|mut activity| choose(&mut activity));
    };
    game.0.add_systems(Update, system.in_set(GoapSet::Claim));
    game
}

#[test]
fn steps_get_the_nearest_target_with_room() {
    let mut game = measured();
    let unplaced = game.anvil();
    let [far, near, _, _] = [9.0, -2.0, f32::INFINITY, f32::NAN].map(|place| game.spawn((anvil(), At(place))));
    game.spawn((GoapTarget::<Smithy>::new(Target::Trough), At(0.0)));
    let smiths = [(); 4].map(|()| game.spawn((GoapAgent::<Smithy>::default(), At(0.0))));
    game.run(1);
    assert_eq!(smiths.map(|smith| game.activity(smith).target()), [Some(near), Some(far), Some(unplaced), None]);
}

#[test]
fn a_step_keeps_its_target_when_a_nearer_one_appears() {
    let mut game = measured();
    let (smith, far) = (game.spawn((GoapAgent::<Smithy>::default(), At(0.0))), game.spawn((anvil(), At(9.0))));
    game.pace().arrive = false;
    game.run(1);
    game.spawn((anvil(), At(1.0)));
    game.run(3);
    assert_eq!(game.activity(smith).approaching(), Some(far));
}

#[test]
fn without_distances_agents_spread_evenly() {
    let mut game = Game::new();
    let anvils = [(); 3].map(|()| game.spawn(GoapTarget::<Smithy>::new(Target::Anvil)));
    (0..6).for_each(|_| _ = game.smith());
    game.run(1);
    assert_eq!(anvils.map(|anvil| game.claims(anvil)), [2, 2, 2]);
}

#[test]
fn an_agent_that_finds_no_room_goes_another_way() {
    let mut game = Game::new();
    game.forging();
    let late = game.smith();
    game.run(2);
    assert!(game.did(late, GoapEvent::StepEnded(Action::Forge, StepEnd::ClaimRefused)));
    assert!(game.activity(late).is(Action::Order));
}

#[test]
fn a_line_is_served_in_turn() {
    let mut game = Game::new();
    let anvil = game.spawn(anvil().with_line());
    let smiths = [(); 3].map(|()| game.smith());
    let lose_swords = |mut smiths: Query<&mut GoapAgent<Smithy>>| {
        smiths.iter_mut().for_each(|mut smith| smith.state_mut().set_sword(false));
    };
    game.0.add_systems(Update, lose_swords.in_set(GoapSet::Sense));
    game.pace().succeed = true;
    game.run(12);
    let turns: Vec<_> = smiths.iter().cycle().take(6).map(|&smith| (smith, Action::Forge, Some(anvil))).collect();
    assert_eq!(game.heard().started, turns);
}

#[test]
fn a_line_breaks_up_when_its_target_goes() {
    let mut game = Game::new();
    let (anvil, _, second) = (game.spawn(anvil().with_line()), game.smith(), game.smith());
    game.run(2);
    assert_eq!(game.agent(second).step().map(|step| step.phase()), Some(Phase::Claiming));
    game.world().despawn(anvil);
    game.run(2);
    assert!(game.activity(second).is(Action::Order));
}

#[test]
fn a_system_may_choose_any_entity_but_cannot_overfill_one() {
    for (listed, holders) in [(false, 2), (true, 1)] {
        let chosen = std::sync::Arc::new(std::sync::OnceLock::new());
        let mut game = choosing({
            let chosen = chosen.clone();
            move |activity| activity.choose(*chosen.get().unwrap())
        });
        let passed_over = game.anvil();
        let rock = *chosen.get_or_init(|| if listed { game.anvil() } else { game.spawn(()) });
        let smiths = [game.smith(), game.smith()];
        game.run(3);
        assert_eq!((game.claims(rock), game.claims(passed_over)), (holders, 0));

        game.world().despawn(rock);
        game.run(1);
        assert!(game.did(smiths[0], GoapEvent::StepEnded(Action::Forge, StepEnd::TargetLost)));
        assert_eq!(game.did(smiths[1], GoapEvent::StepEnded(Action::Forge, StepEnd::ClaimRefused)), listed);
    }
}

#[test]
fn a_system_may_put_off_or_refuse_a_claim() {
    for (mut game, next) in [(choosing(Activity::wait), Action::Forge), (choosing(Activity::fail), Action::Order)] {
        let (smith, anvil) = (game.smith(), game.anvil());
        game.run(2);
        assert_eq!((game.agent(smith).action(), game.claims(anvil)), (Some(next), 0));
    }
}

#[test]
fn agents_with_equal_rights_are_served_in_the_order_of_their_spawning() {
    #[derive(Component)]
    struct Apron;

    let mut game = Game::new();
    let gone = [game.smith(), game.spawn((GoapAgent::<Smithy>::default(), Apron))];
    gone.into_iter().for_each(|smith| _ = game.world().despawn(smith));
    let smiths = [(); 4].map(|()| game.smith());
    for smith in [smiths[2], smiths[0]] {
        game.world().entity_mut(smith).insert(Apron);
    }
    game.spawn(anvil().with_line());
    game.pace().succeed = true;
    game.run(12);
    assert_eq!(game.heard().started.iter().map(|&(smith, ..)| smith).collect::<Vec<_>>(), smiths);
}
