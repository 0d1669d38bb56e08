//! Distances between `GlobalTransform`s, which Bevy itself updates only late in the frame.

use crate::woods::*;
use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_transform::prelude::*;

fn game() -> Game {
    let distance = |a: &GlobalTransform, b: &GlobalTransform| a.translation().distance(b.translation());
    Game::with((TransformPlugin, GoapPlugin::<Woods>::new().with_distance(distance)))
}

fn at(x: f32) -> Transform {
    Transform::from_xyz(x, 0.0, 0.0)
}

/// As in `OnEnter`, which also runs between one frame's `PostUpdate` and the next one's `Update`.
#[test]
fn things_spawned_in_this_frame_stand_where_they_were_put() {
    let mut game = game();
    let world = game.world();
    let grove = world.spawn(at(100.0)).id();
    let worker = world.spawn((GoapAgent::<Woods>::default(), at(100.0))).id();
    world.spawn((target(Target::Tree), at(0.0)));
    let near = world.spawn((target(Target::Tree), at(3.0), ChildOf(grove))).id();
    world.spawn((target(Target::Sawmill), at(110.0)));
    game.run(1);
    assert_eq!((game.activity(worker).target(), game.agent(worker).plan_cost()), (Some(near), 3 + 1 + 7 + 1));
}

#[test]
fn things_moved_in_fixed_update_are_measured_where_they_are_now() {
    #[derive(Component)]
    struct Adrift;

    let mut game = game();
    let world = game.world();
    let (raft, boat) = (world.spawn(at(0.0)).id(), world.spawn(at(0.0)).id());
    let worker = world.spawn(at(0.0)).id();
    world.spawn((target(Target::Tree), at(1.0)));
    let near = world.spawn((target(Target::Tree), at(3.0), ChildOf(boat))).id();
    world.entity_mut(boat).insert(ChildOf(raft));
    let sawmill = world.spawn((target(Target::Sawmill), at(10.0))).id();
    game.run(2);

    game.0.add_systems(FixedUpdate, |mut adrift: Query<&mut Transform, Added<Adrift>>| {
        adrift.iter_mut().for_each(|mut transform| transform.translation.x += 50.0);
    });
    for moved in [raft, worker, sawmill] {
        game.world().entity_mut(moved).insert(Adrift);
    }
    game.world().entity_mut(worker).insert(GoapAgent::<Woods>::default());
    game.run(1);
    assert_eq!((game.activity(worker).target(), game.agent(worker).plan_cost()), (Some(near), 3 + 1 + 7 + 1));
}

#[test]
fn a_target_spawned_between_planning_and_claiming_is_not_taken_to_be_at_the_origin() {
    let distance = |a: &GlobalTransform, b: &GlobalTransform| a.translation().distance(b.translation());
    let mut game = crate::smithy::Game::with(GoapPlugin::new().with_distance(distance));
    let spawn_far = |mut commands: Commands| _ = commands.spawn((crate::smithy::anvil(), at(50.0)));
    game.0.add_plugins(TransformPlugin).add_systems(Update, spawn_far.in_set(GoapSet::Claim));
    let smith = game.spawn((GoapAgent::<crate::smithy::Smithy>::default(), at(0.0)));
    let near = game.spawn((crate::smithy::anvil(), at(5.0)));
    game.run(1);
    assert_eq!(game.activity(smith).target(), Some(near));
}
