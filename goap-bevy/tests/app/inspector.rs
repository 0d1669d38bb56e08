//! The inspector's plugin, asked over HTTP as its page would.

use crate::game::mine::Domain as Mine;
use crate::game::{self, Hunger, Position};
use crate::smithy::{GoapAgent, GoapInspectorPlugin, GoapPlugin, Smithy};
use crate::valley::Valley;
use bevy_app::App;
use bevy_ecs::prelude::*;
use goap_bevy::{GoapInspector, Keep};
use std::io::{Read, Write};
use std::net::{TcpListener, TcpStream};

/// A miner, and a smith whose plugin comes after the inspector's.
fn inspected() -> (App, Entity) {
    let mut app = game::app(GoapPlugin::new());
    app.add_plugins(GoapInspectorPlugin::new().with_position(|at: &Position| [at.0.x, at.0.y]));
    app.add_plugins(GoapPlugin::<Smithy>::new());
    let world = app.world_mut();
    game::populate(world, &Valley { miners: 1 }, 1);
    let miner = world.query_filtered::<Entity, With<GoapAgent<Mine>>>().single(world).unwrap();
    world.entity_mut(miner).insert(Name::new("Ada"));
    world.spawn(GoapAgent::<Smithy>::default());
    app.update();
    (app, miner)
}

fn ask(app: &App, request: &str) -> String {
    let url = app.world().resource::<GoapInspector>().url();
    let host = url.trim_start_matches("http://");
    let mut page = TcpStream::connect(host).unwrap();
    let length = request.len();
    write!(page, "POST /api HTTP/1.0\r\nHost: {host}\r\nContent-Length: {length}\r\n\r\n{request}").unwrap();
    let mut answer = String::new();
    page.read_to_string(&mut answer).unwrap();
    assert!(answer.contains("200 OK"), "{answer}");
    answer
}

#[test]
fn the_page_gets_every_domain_with_names_targets_and_history() {
    let (mut app, miner) = inspected();
    let request = format!(r#"{{"view":{{"agent":"0:{}"}}}}"#, miner.index_u32());
    ask(&app, &request);
    app.update();
    let view = ask(&app, &request);
    for part in [r#""domains":2"#, r#""total":2"#, r#""name":"Ada""#, r#""kind":"furnace""#, r#""kind":"planned""#] {
        assert!(view.contains(part), "no {part} in {view}");
    }
}

#[test]
fn the_page_pauses_and_steps_the_sets() {
    let (mut app, miner) = inspected();
    let frames_played = |app: &mut App| {
        let played = |_: &u32| {
            let before = app.world().get::<Hunger>(miner).unwrap().0;
            app.update();
            app.world().get::<Hunger>(miner).unwrap().0 != before
        };
        (0..3).filter(played).count()
    };
    // A pause lets one more frame through, for the page to describe.
    for (command, frames) in [("pause", 1), ("step", 1), ("resume", 3)] {
        ask(&app, &format!(r#"{{"pace":"{command}"}}"#));
        assert_eq!(frames_played(&mut app), frames, "{command}");
    }
}

#[test]
fn a_recording_has_each_frame_and_is_finished_with_the_app() {
    let path = format!("{}/miners.goaprec", env!("CARGO_TARGET_TMPDIR"));
    let mut app = game::app(GoapPlugin::new());
    app.add_plugins(GoapInspectorPlugin::new().with_recording(&path, Keep::ALL));
    game::populate(app.world_mut(), &Valley { miners: 2 }, 1);
    (0..25).for_each(|_| app.update());
    assert!(app.world().resource::<GoapInspector>().recording_error().is_none());
    drop(app);

    let mut replay = goap_inspect::Replay::open(&path).unwrap();
    let [first, last] = replay.ticks();
    assert_eq!((last - first + 1, replay.is_cut_off()), (25, false));
    replay.give(Mine).unwrap();
}

#[test]
#[should_panic(expected = "the port is in use")]
fn a_busy_port_goes_to_bevys_error_handler() {
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    App::new().add_plugins(GoapInspectorPlugin::new().with_port(taken.local_addr().unwrap().port())).update();
}
