//! A small game with a map, for the tests of travel, policies, tunings and saves.

use crate::smithy::FRAME;
use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_time::{TimePlugin, TimeUpdateStrategy};
pub use goap_bevy::prelude::*;
pub use lumber::{Action, Domain as Woods, Goal, State, Target, tunable};

goap! {
    #[allow(dominated)]
    pub domain lumber {
        #[tunable(1..=900)] const PRICE = 200;
        facts { log: bool, plank: bool, tied: bool }
        targets { #[candidates(3)] tree, sawmill }

        action chop { at: tree, duration: 300ms, effects: { log = true } }
        action saw { at: sawmill, requires: log, duration: 200ms, effects: { log = false; plank = true } }
        action buy { cost: PRICE, duration: 200ms, effects: { plank = true } }
        action tie { at: tree, requires: plank, duration: 200ms, effects: { tied = true } }

        goal stocked { wants: plank }
        goal swing { when: plank && log, wants: tied }
    }
}

/// A place on a road, along which agents walk a unit in each frame.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub struct At(pub f32);

#[derive(Resource, Default)]
struct Log {
    events: Vec<GoapEvent<Woods>>,
    done: Vec<(Action, Option<Entity>)>,
}

pub struct Game(pub App);

pub fn plugin() -> GoapPlugin<Woods> {
    GoapPlugin::new().with_distance(|from: &At, to: &At| (from.0 - to.0).abs())
}

pub fn target(kind: Target) -> GoapTarget<Woods> {
    GoapTarget::new(kind).with_capacity(1)
}

impl Game {
    pub fn new() -> Self {
        Self::with(plugin())
    }

    pub fn with<M>(plugins: impl bevy_app::Plugins<M>) -> Self {
        let mut app = App::new();
        app.add_plugins(TimePlugin)
            .add_plugins(plugins)
            .insert_resource(TimeUpdateStrategy::ManualDuration(FRAME))
            .init_resource::<Log>()
            .add_systems(Update, walk.in_set(GoapSet::Act))
            .add_observer(|on: On<AgentEvent<Woods>>, mut log: ResMut<Log>| log.events.push(on.event))
            .add_observer(|on: On<ActionEnded<Woods>>, mut log: ResMut<Log>| {
                log.done.extend((on.outcome == Outcome::Done).then_some((on.action, on.target)));
            })
            .update();
        Self(app)
    }

    pub fn world(&mut self) -> &mut World {
        self.0.world_mut()
    }

    pub fn place(&mut self, bundle: impl Bundle, at: f32) -> Entity {
        self.world().spawn((bundle, At(at))).id()
    }

    pub fn worker(&mut self) -> Entity {
        self.place(GoapAgent::<Woods>::default(), 0.0)
    }

    pub fn tree(&mut self, at: f32) -> Entity {
        self.place(target(Target::Tree), at)
    }

    pub fn sawmill(&mut self, at: f32) -> Entity {
        self.place(GoapTarget::<Woods>::new(Target::Sawmill), at)
    }

    pub fn run(&mut self, frames: usize) {
        (0..frames).for_each(|_| self.0.update());
    }

    pub fn agent(&mut self, worker: Entity) -> Mut<'_, GoapAgent<Woods>> {
        self.world().get_mut(worker).unwrap()
    }

    pub fn activity(&mut self, worker: Entity) -> Mut<'_, Activity<Woods>> {
        self.world().get_mut(worker).unwrap()
    }

    pub fn claims(&self, target: Entity) -> u32 {
        self.0.world().resource::<goap_bevy::Claims<Woods>>().count(target)
    }

    pub fn events(&self) -> &[GoapEvent<Woods>] {
        &self.0.world().resource::<Log>().events
    }

    /// The actions that have succeeded, with their targets.
    pub fn done(&self) -> &[(Action, Option<Entity>)] {
        &self.0.world().resource::<Log>().done
    }

    /// Why steps have ended, other than by being done.
    pub fn upsets(&self) -> Vec<StepEnd> {
        let upset = |event: &_| if let GoapEvent::StepEnded(_, why) = *event { Some(why) } else { None };
        self.events().iter().filter_map(upset).filter(|&why| why != StepEnd::Done).collect()
    }
}

fn walk(mut workers: Query<(&mut Activity<Woods>, &mut At)>, places: Query<&At, Without<Activity<Woods>>>) {
    for (mut activity, mut at) in &mut workers {
        if let Some(place) = activity.approaching().and_then(|target| places.get(target).ok()) {
            at.0 += (place.0 - at.0).clamp(-1.0, 1.0);
            if *at == *place {
                activity.arrive();
            }
        }
    }
}
