//! The page's pause and step, in games with several schedules and with messages.

use crate::game::mine::Domain as Mine;
use crate::page::ask;
use crate::smithy::*;
use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_time::{Fixed, Time, TimePlugin, TimeUpdateStrategy};

fn inspected() -> App {
    let mut app = App::new();
    app.add_plugins((TimePlugin, GoapInspectorPlugin::new()))
        .insert_resource(TimeUpdateStrategy::ManualDuration(FRAME));
    app
}

fn play(app: &mut App, commands: &[&str], frames: usize) {
    commands.iter().for_each(|command| _ = ask(app, &format!(r#"{{"pace":"{command}"}}"#)));
    (0..frames).for_each(|_| app.update());
}

#[derive(Resource, Default)]
struct Runs([u32; 2]);

#[test]
fn a_step_runs_each_schedule_once() {
    for (fixed_step, is_fixed_first) in [(FRAME / 4, false), (FRAME * 3, false), (FRAME / 4, true), (FRAME * 3, true)] {
        let mut app = inspected();
        let (free, fixed) = (GoapPlugin::<Smithy>::new(), GoapPlugin::<Mine>::new().in_schedule(FixedUpdate));
        if is_fixed_first { app.add_plugins((fixed, free)) } else { app.add_plugins((free, fixed)) }
            .insert_resource(Time::<Fixed>::from_duration(fixed_step))
            .init_resource::<Runs>()
            .add_systems(Update, (|mut runs: ResMut<Runs>| runs.0[0] += 1).in_set(GoapSet::Act))
            .add_systems(FixedUpdate, (|mut runs: ResMut<Runs>| runs.0[1] += 1).in_set(GoapSet::Act))
            .update();
        let mut runs_after = |commands: &[&str]| {
            play(&mut app, commands, 12);
            std::mem::take(&mut app.world_mut().resource_mut::<Runs>().0)
        };
        runs_after(&["pause"]);
        assert_eq!(runs_after(&[]), [0, 0]);
        assert_eq!(runs_after(&["step"]), [1, 1]);
        assert_eq!(runs_after(&["step", "step", "step"]), [3, 3]);
        assert_eq!(runs_after(&["resume"]), [12, (12 * FRAME.as_millis() / fixed_step.as_millis()) as u32]);
    }
}

#[derive(Message)]
struct Noise;

#[derive(Resource, Default)]
struct Noises(usize);

#[test]
fn a_sensor_gets_the_messages_of_a_pause() {
    let mut app = inspected();
    let listen = |mut noises: MessageReader<Noise>, mut heard: ResMut<Noises>| heard.0 += noises.read().count();
    app.add_plugins(GoapPlugin::<Smithy>::new())
        .add_message::<Noise>()
        .init_resource::<Noises>()
        .add_systems(Update, listen.in_set(GoapSet::Sense))
        .add_systems(PostUpdate, |mut noises: MessageWriter<Noise>| _ = noises.write(Noise))
        .update();
    for command in ["pause", "step", "resume"] {
        play(&mut app, &[command], 10);
    }
    assert_eq!(app.world().resource::<Noises>().0, 30);
    assert!(app.world().resource::<Messages<Noise>>().len() <= 2, "old messages are dropped again");
}
