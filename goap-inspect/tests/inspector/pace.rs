//! Pausing and stepping.

use crate::client::{ask, view};
use crate::game::{Farmer, TICK, farm, serve};
use goap_core::Agent;
use goap_inspect::Inspector;
use serde_json::json;

fn command(inspector: &Inspector, pace: &str) {
    ask(inspector, json!({ "pace": pace })).unwrap();
}

#[test]
fn pause_and_step_never_block() {
    let inspector = serve();
    let turns = || (0..5).filter(|_| inspector.should_tick()).count();
    assert_eq!(turns(), 5);
    for (commands, ticks) in [(&["pause"][..], 1), (&["pause"], 0), (&["step", "step"], 2), (&["resume"], 5)] {
        commands.iter().for_each(|pace| command(&inspector, pace));
        assert_eq!(turns(), ticks, "{commands:?}");
    }
}

#[test]
fn a_waiting_game_is_woken_from_another_thread() {
    let inspector = serve();
    command(&inspector, "pause");
    inspector.wait(TICK);
    std::thread::scope(|scope| {
        let game = scope.spawn(|| {
            inspector.wait(TICK);
            drop(inspector.frame());
        });
        assert_eq!(view(&inspector, json!({ "after": 0 }))["tick"], 0);
        command(&inspector, "step");
        game.join().unwrap();
    });
    assert_eq!(view(&inspector, json!({}))["tick"], 1);
}

#[test]
fn actors_are_asked_only_about_watched_agents_or_in_a_pause() {
    let inspector = serve();
    let asked = || {
        let mut frame = inspector.frame();
        [1, 2].map(|id| {
            let mut farmer = Farmer::default();
            frame.agent(id, &Agent::<farm::Domain>::default()).costs(&mut farmer);
            farmer.0 > 0
        })
    };
    assert_eq!(asked(), [false, false]);
    view(&inspector, json!({ "agent": "0:2" }));
    assert_eq!(asked(), [false, true]);
    command(&inspector, "pause");
    assert_eq!(asked(), [true, true]);
}
