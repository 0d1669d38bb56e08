//! The frame time of 10,000 miners. The environment may set `MINERS`, `THREADS`, `RUNS` and `FRAMES`.

#[path = "../../examples/miners/game.rs"]
mod game;
mod measure;
#[path = "../../examples/miners/valley.rs"]
mod valley;

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::SingleThreadedExecutor;
use bevy_tasks::{ComputeTaskPool, TaskPoolBuilder};
use goap_bevy::prelude::*;
use measure::{Frames, WARM_UP_FRAMES, miners, setting};

#[derive(Resource, Default)]
struct Stopwatch(measure::Stopwatch);

fn main() {
    let threads = setting("THREADS", 1);
    ComputeTaskPool::get_or_init(|| TaskPoolBuilder::new().num_threads(threads).build());
    let mut frames = Frames::new(setting("FRAMES", 300));
    let mut tally = game::Tally::default();
    for _ in 0..setting("RUNS", 10) {
        let mut app = timed_game();
        let mut frame = || {
            app.update();
            app.world_mut().resource_mut::<Stopwatch>().0.take()
        };
        (0..WARM_UP_FRAMES).for_each(|_| _ = frame());
        frames.play(&mut frame);
        tally = std::mem::take(&mut app.world_mut().resource_mut());
    }
    frames.report(&format!("goap-bevy on {threads} thread(s)"));
    println!("  actions done {:?}", tally.0);
}

/// The plugin's time includes its events, and so the game's observer.
fn timed_game() -> App {
    use GoapSet::{Act, Begin, Decide, Sense, Settle};
    let start = || |mut watch: ResMut<Stopwatch>| watch.0.start();
    let stop = || |mut watch: ResMut<Stopwatch>| watch.0.stop();
    let mut app = game::app(GoapPlugin::new());
    app.init_resource::<Stopwatch>().add_systems(
        Update,
        (
            start().after(Sense).before(Decide),
            stop().after(Begin).before(Act),
            start().after(Act).before(Settle),
            stop().after(Settle),
        ),
    );
    for (_, schedule) in app.world_mut().resource_mut::<Schedules>().iter_mut() {
        schedule.set_executor(SingleThreadedExecutor::new());
    }
    // bevy_dogoap has no claims, so neither game limits its furnaces.
    game::populate(app.world_mut(), &valley::Valley { miners: miners() }, u32::MAX);
    app
}
