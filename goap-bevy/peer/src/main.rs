//! The frame time of 10,000 miners under bevy_dogoap. The environment may set `MINERS`, `RUNS` and `FRAMES`.

mod game;
#[path = "../../benches/miners/measure.rs"]
mod measure;
#[path = "../../examples/miners/valley.rs"]
mod valley;

use bevy::ecs::schedule::ExecutorKind;
use bevy::prelude::*;
use game::Replanning;
use measure::{Frames, WARM_UP_FRAMES, miners, setting};

/// Planning for every miner takes so long that a few frames have to do.
const EAGER_FRAMES: usize = 3;

#[derive(Resource, Default)]
struct Stopwatch(measure::Stopwatch);

fn main() {
    let (mut sparing, mut eager) = (Frames::new(setting("FRAMES", 300)), Frames::new(EAGER_FRAMES));
    let mut tally = game::Tally::default();
    for _ in 0..setting("RUNS", 3) {
        let mut app = timed_game();
        (0..WARM_UP_FRAMES).for_each(|_| _ = frame(&mut app));
        sparing.play(&mut || frame(&mut app));
        tally = std::mem::take(&mut app.world_mut().resource_mut());
        app.insert_resource(Replanning::EveryFrame);
        eager.play(&mut || frame(&mut app));
    }
    sparing.report("bevy_dogoap, planning when an action ends or the goal changes");
    println!("  actions done {:?}", tally.0);
    eager.report("bevy_dogoap, planning every frame as by default");
}

fn frame(app: &mut App) -> std::time::Duration {
    app.update();
    app.world_mut().resource_mut::<Stopwatch>().0.take()
}

/// bevy_dogoap has `PreUpdate` to itself.
fn timed_game() -> App {
    let mut app = game::app(&valley::Valley { miners: miners() });
    app.init_resource::<Stopwatch>()
        .add_systems(First, (|mut watch: ResMut<Stopwatch>| watch.0.start()).after(game::Sense))
        .add_systems(Update, (|mut watch: ResMut<Stopwatch>| watch.0.stop()).before(game::Act));
    for (_, schedule) in app.world_mut().resource_mut::<Schedules>().iter_mut() {
        schedule.set_executor_kind(ExecutorKind::SingleThreaded);
    }
    app
}
