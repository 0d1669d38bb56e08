//! A small game for the tests to play by hand.

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_time::{TimePlugin, TimeUpdateStrategy};
pub use forge::{Action, Domain as Smithy, Goal, State, Target};
pub use goap_bevy::goap_core::Phase;
pub use goap_bevy::prelude::*;
use std::time::Duration;

goap! {
    #[allow(dominated)]
    pub domain forge {
        facts { sword: bool, coal: bool, hardened: bool, #[sensed] alarm: bool }
        targets { anvil, trough }

        action forge { at: anvil, effects: { sword = true } }
        action order { cost: 9, duration: 300ms, effects: { sword = true } }
        action hide { effects: { alarm = false } }
        action shovel { at: trough, duration: 50ms, effects: { coal = true } }
        #[uninterruptible]
        action quench { at: trough, effects: { hardened = true } }

        goal armed { priority: 5, wants: sword }
        goal safe { priority: 9, wants: !alarm }
        goal stoked { when: sword && alarm, wants: coal }
        goal finished { when: sword && alarm, wants: hardened }
    }
}

pub const FRAME: Duration = Duration::from_millis(100);

#[derive(Resource, Default)]
pub struct Heard {
    pub started: Vec<(Entity, Action, Option<Entity>)>,
    pub ended: Vec<(Entity, Action, StepEnd)>,
    pub events: Vec<(Entity, GoapEvent<Smithy>)>,
}

/// The game's systems finish whichever phases these allow.
#[derive(Resource, Default)]
pub struct Pace {
    pub arrive: bool,
    pub succeed: bool,
}

pub struct Game(pub App);

impl Game {
    /// Smiths arrive at once, and then work until they are told otherwise.
    pub fn new() -> Self {
        Self::with(GoapPlugin::new())
    }

    pub fn with(plugin: GoapPlugin<Smithy>) -> Self {
        let mut app = App::new();
        app.add_plugins((TimePlugin, plugin))
            .insert_resource(TimeUpdateStrategy::ManualDuration(FRAME))
            .insert_resource(Pace { arrive: true, succeed: false })
            .init_resource::<Heard>()
            .add_systems(Update, work.in_set(GoapSet::Act))
            .add_observer(|on: On<ActionStarted<Smithy>>, mut heard: ResMut<Heard>| {
                heard.started.push((on.entity, on.action, on.target));
            })
            .add_observer(|on: On<ActionEnded<Smithy>>, mut heard: ResMut<Heard>| {
                assert_eq!(on.outcome, on.reason.outcome());
                heard.ended.push((on.entity, on.action, on.reason));
            })
            .add_observer(|on: On<AgentEvent<Smithy>>, mut heard: ResMut<Heard>| {
                heard.events.push((on.entity, on.event));
            });
        // The clock stands still in the first frame.
        app.update();
        Self(app)
    }

    pub fn world(&mut self) -> &mut World {
        self.0.world_mut()
    }

    pub fn spawn(&mut self, bundle: impl Bundle) -> Entity {
        self.world().spawn(bundle).id()
    }

    pub fn smith(&mut self) -> Entity {
        self.spawn(GoapAgent::<Smithy>::default())
    }

    pub fn anvil(&mut self) -> Entity {
        self.spawn(anvil())
    }

    /// A smith who has started to forge, and the anvil.
    pub fn forging(&mut self) -> (Entity, Entity) {
        let (smith, anvil) = (self.smith(), self.anvil());
        self.run(1);
        assert!(self.activity(smith).is(Action::Forge));
        assert_eq!(self.claims(anvil), 1);
        (smith, anvil)
    }

    pub fn run(&mut self, frames: usize) {
        (0..frames).for_each(|_| self.0.update());
    }

    pub fn pace(&mut self) -> Mut<'_, Pace> {
        self.world().resource_mut()
    }

    pub fn agent(&mut self, smith: Entity) -> Mut<'_, GoapAgent<Smithy>> {
        self.world().get_mut(smith).unwrap()
    }

    pub fn activity(&mut self, smith: Entity) -> Mut<'_, Activity<Smithy>> {
        self.world().get_mut(smith).unwrap()
    }

    pub fn claims(&self, target: Entity) -> u32 {
        self.0.world().resource::<goap_bevy::Claims<Smithy>>().count(target)
    }

    pub fn heard(&self) -> &Heard {
        self.0.world().resource()
    }

    pub fn did(&self, smith: Entity, event: GoapEvent<Smithy>) -> bool {
        self.heard().events.contains(&(smith, event))
    }
}

pub fn anvil() -> GoapTarget<Smithy> {
    GoapTarget::new(Target::Anvil).with_capacity(1)
}

fn work(mut smiths: Query<&mut Activity<Smithy>>, pace: Res<Pace>) {
    for mut activity in &mut smiths {
        if pace.succeed {
            activity.succeed();
        }
        if pace.arrive {
            activity.arrive();
        }
    }
}
