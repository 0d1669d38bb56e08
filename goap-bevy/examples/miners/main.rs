//! A minute in the lives of three miners who share one furnace, without a window.
//!
//! With the feature `inspect` and the flag `--inspect`, it runs in real time until stopped and serves the inspector.

mod game;
mod valley;

use bevy_ecs::prelude::*;
use bevy_time::Time;
use game::mine::Domain as Mine;
use goap_bevy::prelude::*;

fn main() {
    let mut app = game::app(GoapPlugin::new());
    game::populate(app.world_mut(), &valley::Valley { miners: 3 }, 1);
    #[cfg(feature = "inspect")]
    if std::env::args().any(|argument| argument == "--inspect") {
        let inspector = GoapInspectorPlugin::new().with_position(|at: &game::Position| [at.0.x, at.0.y]);
        app.add_plugins((inspector, bevy_app::ScheduleRunnerPlugin::run_loop(valley::FRAME))).run();
        return;
    }
    app.add_observer(|did: On<AgentEvent<Mine>>, time: Res<Time>| {
        println!("{:5.2}s  miner {}  {}", time.elapsed_secs(), did.entity, did.event);
    });
    while app.world().resource::<Time>().elapsed_secs() < 60.0 {
        app.update();
    }
    for (action, times) in &app.world().resource::<game::Tally>().0 {
        println!("{action}: {times} times");
    }
}
