//! Woodcutters who fell trees, saw the logs and sleep, each under a label that says what it is doing.
//!
//! With the flag `--brief` it quits once one of them has sawn a plank.

use bevy::color::palettes::tailwind::{AMBER_700, GREEN_600, ORANGE_300, SKY_700, STONE_800};
use bevy::diagnostic::FrameCount;
use bevy::prelude::*;
use camp::{Action, Domain as Camp, Target};
use goap_bevy::goap_core::Phase;
use goap_bevy::prelude::*;

goap! {
    domain camp {
        facts { log: bool, plank: bool, #[sensed(only)] tired: bool }
        targets { #[candidates(4)] tree, sawmill, tent }

        action chop { at: tree, duration: 3s, effects: { log = true } }
        action saw { at: sawmill, requires: log, duration: 2s, effects: { log = false; plank = true } }
        action sleep { at: tent, duration: 4s, effects: { tired = false } }

        goal work { priority: 1, wants: plank, then: { plank = false } }
        goal rest { priority: 2, wants: !tired }
    }
}

const PIXELS_PER_SECOND: f32 = 90.0;
const REACH: f32 = 26.0;
const TREES: usize = 16;
const PLANKS_PER_SLEEP: u32 = 2;

/// The planks that a woodcutter has sawn since sleeping.
#[derive(Component, Clone, Default)]
struct Toil(u32);

fn main() -> AppExit {
    let window = Window { title: "Woodcutters".into(), resolution: (800, 450).into(), ..default() };
    let distance = |a: &GlobalTransform, b: &GlobalTransform| a.translation().distance(b.translation());
    App::new()
        .add_plugins(DefaultPlugins.set(WindowPlugin { primary_window: Some(window), ..default() }))
        .add_plugins(GoapPlugin::<Camp>::new().with_distance(distance).with_travel_cost(0.1))
        .insert_resource(ClearColor(STONE_800.into()))
        .add_systems(Startup, set_up)
        .add_systems(Update, (feel_tired.in_set(GoapSet::Sense), walk.in_set(GoapSet::Act)))
        .add_systems(Update, (label, replant).after(GoapSet::Settle))
        .add_observer(finish)
        .add_observer(quit_if_brief)
        .run()
}

fn quit_if_brief(ended: On<ActionEnded<Camp>>, frames: Res<FrameCount>, mut exit: MessageWriter<AppExit>) {
    if (ended.action, ended.outcome) == (Action::Saw, Outcome::Done) && std::env::args().any(|flag| flag == "--brief") {
        println!("a plank was sawn after {} frames", frames.0);
        exit.write(AppExit::Success);
    }
}

fn set_up(mut commands: Commands) {
    commands.spawn(Camera2d);
    for (kind, color, x, y) in [
        (Target::Sawmill, AMBER_700, 290.0, 120.0),
        (Target::Sawmill, AMBER_700, 290.0, -130.0),
        (Target::Tent, SKY_700, -320.0, -130.0),
    ] {
        let scene = bsn! {
            Sprite { color: color, custom_size: {Some(Vec2::splat(40.0))} }
            Transform::from_xyz(x, y, 0.0)
            Children [ Text2d({kind.to_string()}) TextFont { font_size: FontSize::Px(13.0) } Transform::from_xyz(0.0, -32.0, 1.0) ]
        };
        commands.spawn_scene(scene).insert(GoapTarget::<Camp>::new(kind).with_capacity(2).with_line());
    }
    for (number, name) in (0u8..).zip(["Ada", "Bo", "Cy", "Di", "Ed"]) {
        let place = f32::from(number) - 2.0;
        commands.spawn_scene(bsn! {
            GoapAgent::<Camp>
            Name::new(name)
            Toil({u32::from(number % 3)})
            Sprite { color: ORANGE_300, custom_size: {Some(Vec2::splat(12.0))} }
            Transform::from_xyz(place * 130.0, place * 70.0, 1.0)
            Children [ Text2d TextFont { font_size: FontSize::Px(13.0) } Transform::from_xyz(0.0, 30.0, 1.0) ]
        });
    }
}

fn replant(targets: Query<&GoapTarget<Camp>>, mut planted: Local<f32>, mut commands: Commands) {
    for _ in targets.iter().filter(|target| target.is(Target::Tree)).count()..TREES {
        *planted += 1.0;
        // Steps of irrational length cover the wood evenly.
        let place = (*planted * Vec2::new(0.7549, 0.5698)).fract() * Vec2::new(480.0, 360.0) - Vec2::new(300.0, 190.0);
        let scene = bsn! {
            Sprite { color: GREEN_600, custom_size: {Some(Vec2::new(14.0, 26.0))} }
            Transform::from_translation(place.extend(0.0))
        };
        commands.spawn_scene(scene).insert(GoapTarget::<Camp>::new(Target::Tree).with_capacity(1));
    }
}

fn feel_tired(mut cutters: Query<(&mut GoapAgent<Camp>, &Toil), Changed<Toil>>) {
    for (mut agent, toil) in &mut cutters {
        agent.state_mut().set_tired(toil.0 >= PLANKS_PER_SLEEP);
    }
}

fn walk(mut cutters: Query<(&mut Activity<Camp>, &mut Transform)>, places: Query<&GlobalTransform>, time: Res<Time>) {
    for (mut activity, mut transform) in &mut cutters {
        let Some(place) = activity.approaching().and_then(|target| places.get(target).ok()) else { continue };
        let way = (place.translation() - transform.translation).with_z(0.0);
        transform.translation += way.clamp_length_max(PIXELS_PER_SECOND * time.delta_secs());
        if way.length() < REACH {
            activity.arrive();
        }
    }
}

fn finish(ended: On<ActionEnded<Camp>>, mut cutters: Query<&mut Toil>, mut commands: Commands) {
    let (Outcome::Done, Some(target), Ok(mut toil)) = (ended.outcome, ended.target, cutters.get_mut(ended.entity))
    else {
        return;
    };
    match ended.action {
        Action::Chop => commands.entity(target).despawn(),
        Action::Saw => toil.0 += 1,
        Action::Sleep => toil.0 = 0,
    }
}

type Cutter<'a> = (&'a GoapAgent<Camp>, &'a Name, &'a Children);

fn label(cutters: Query<Cutter, Changed<GoapAgent<Camp>>>, mut texts: Query<&mut Text2d>) {
    for (agent, name, children) in &cutters {
        let doing = match agent.step().map(|step| (step.phase(), step.target(), step.action())) {
            Some((Phase::Claiming, Some(kind), _)) => format!("waits for a {kind}"),
            Some((Phase::Approaching, Some(kind), _)) => format!("walks to a {kind}"),
            Some((_, _, action)) => format!("{action}s"),
            None => "thinks".into(),
        };
        let plan: Vec<_> = agent.plan().map(|action| action.to_string()).collect();
        if let Some(mut text) = children.first().and_then(|&child| texts.get_mut(child).ok()) {
            text.0 = format!("{name} {doing}\n[{}]", plan.join(", "));
        }
    }
}
