//! What 10,000 woodcutters cost among 10,000 targets, against 400. The environment may set `AGENTS` and `RUNS`.
//!
//! The map grows with the targets, so that the walks, and with them the plans in a frame, stay about the same.

#[path = "../miners/setting.rs"]
mod setting;

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::SingleThreadedExecutor;
use bevy_math::Vec2;
use bevy_time::{Time, TimePlugin, TimeUpdateStrategy};
use cpu_time::ProcessTime;
use goap_bevy::prelude::*;
use lumber::{Action, Domain as Lumber, Target};
use setting::setting;
use std::time::Duration;

goap! {
    domain lumber {
        facts { log: bool, plank: bool }
        targets { #[candidates(4)] tree, sawmill }
        action chop { at: tree, duration: 2s, effects: { log = true } }
        action saw { at: sawmill, requires: log, duration: 1s, effects: { log = false; plank = true } }
        goal delivered { wants: plank, then: { plank = false } }
    }
}

const WARM_UP_FRAMES: usize = 600;
const TIMED_FRAMES: usize = 200;
const METRES_BETWEEN_TARGETS: f32 = 6.0;
const METRES_PER_SECOND: f32 = 4.0;
const TARGETS_PER_SAWMILL: usize = 10;

#[derive(Component)]
struct Position(Vec2);

#[derive(Resource)]
struct Map {
    side: f32,
    places_given: u32,
    planks: u32,
}

impl Map {
    /// Steps of irrational length cover a square evenly.
    fn next_place(&mut self) -> Position {
        self.places_given += 1;
        let along = |step: f64| (f64::from(self.places_given) * step).fract() as f32 * self.side;
        Position(Vec2::new(along(0.754_877_666), along(0.569_840_291)))
    }
}

fn main() {
    let (agents, runs) = (setting("AGENTS", 10_000), setting("RUNS", 3));
    println!("{agents} woodcutters: processor time of the mean frame, on one thread");
    for (title, is_indexed, is_felled) in [
        ("trees stand", true, false),
        ("a tree goes and one grows in each frame", true, true),
        ("without_index", false, false),
    ] {
        let [few, many] = [400, 10_000].map(|targets| {
            let run = |_| {
                let mut app = game(agents, targets, is_indexed, is_felled);
                (0..WARM_UP_FRAMES).for_each(|_| app.update());
                play(&mut app)
            };
            let (time, planks) = (0..runs).map(run).min().unwrap_or_default();
            let milliseconds = time.as_secs_f64() * 1e3 / TIMED_FRAMES as f64;
            println!("  {title}, {targets} targets: {milliseconds:.2} ms, {planks} planks");
            milliseconds
        });
        println!("  {title}: {:.2} times as long", many / few);
    }
}

#[inline(never)]
fn play(app: &mut App) -> (Duration, u32) {
    app.world_mut().resource_mut::<Map>().planks = 0;
    let start = ProcessTime::now();
    (0..TIMED_FRAMES).for_each(|_| app.update());
    (start.elapsed(), app.world().resource::<Map>().planks)
}

fn game(agents: usize, targets: usize, is_indexed: bool, is_felled: bool) -> App {
    let plugin = GoapPlugin::<Lumber>::new().with_distance(|a: &Position, b: &Position| a.0.distance(b.0));
    let mut map = Map { side: METRES_BETWEEN_TARGETS * (targets as f32).sqrt(), places_given: 0, planks: 0 };
    let mut app = App::new();
    for number in 0..targets {
        let kind = if number % TARGETS_PER_SAWMILL == 0 { Target::Sawmill } else { Target::Tree };
        app.world_mut().spawn((GoapTarget::<Lumber>::new(kind), map.next_place()));
    }
    app.world_mut().spawn_batch((0..agents).map(|_| (GoapAgent::<Lumber>::default(), map.next_place())));
    app.add_plugins((TimePlugin, if is_indexed { plugin } else { plugin.without_index() }))
        .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs(1) / 60))
        .insert_resource(map)
        .add_systems(Update, (walk, replant.run_if(move || is_felled)).in_set(GoapSet::Act))
        .add_observer(|ended: On<ActionEnded<Lumber>>, mut map: ResMut<Map>| {
            map.planks += u32::from((ended.action, ended.outcome) == (Action::Saw, Outcome::Done));
        });
    for (_, schedule) in app.world_mut().resource_mut::<Schedules>().iter_mut() {
        schedule.set_executor(SingleThreadedExecutor::new());
    }
    app
}

fn walk(
    mut cutters: Query<(&mut Activity<Lumber>, &mut Position)>,
    places: Query<&Position, Without<Activity<Lumber>>>,
    time: Res<Time>,
) {
    for (mut activity, mut position) in &mut cutters {
        if let Some(place) = activity.approaching().and_then(|target| places.get(target).ok()) {
            position.0 = position.0.move_towards(place.0, METRES_PER_SECOND * time.delta_secs());
            if position.0 == place.0 {
                activity.arrive();
            }
        }
    }
}

fn replant(targets: Query<(Entity, &GoapTarget<Lumber>)>, mut map: ResMut<Map>, mut commands: Commands) {
    let trees = targets.iter().skip(map.places_given as usize % 300).filter(|(_, target)| target.is(Target::Tree));
    for (tree, _) in trees.take(1) {
        commands.entity(tree).despawn();
        commands.spawn((GoapTarget::<Lumber>::new(Target::Tree), map.next_place()));
    }
}
