//! Miners who dig, smelt, sell and eat.

use crate::valley::{Belly, FRAME, Point, Valley};
use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_time::{Time, TimePlugin, TimeUpdateStrategy};
use goap_bevy::prelude::*;
use mine::{Action, Domain as Mine, Target};
use std::collections::BTreeMap;

goap! {
    pub domain mine {
        facts {
            ore: 0..=4,
            metal: 0..=2,
            gold: 0..=9 = 1,
            #[sensed] hunger: 0..=100,
        }
        targets { vein, furnace, market, canteen }

        action dig { at: vein, duration: 1s, effects: { ore += 1 } }
        action smelt { at: furnace, duration: 2s, effects: { ore -= 2; metal += 1 } }
        action sell { at: market, duration: 500ms, effects: { metal -= 1; gold += 3 } }
        /// The sensor sees the goal met before the meal is over and paid for.
        #[uninterruptible]
        action eat { at: canteen, effects: { gold -= 1; hunger = 0 } }

        goal send_money_home { priority: 1, wants: gold >= 4, then: { gold -= 3 } }
        goal fed { priority: 2, when: hunger >= 70, wants: hunger <= 10 }
    }
}

#[derive(Component)]
pub struct Position(pub Point);

#[derive(Component)]
pub struct Hunger(pub Belly);

/// How often each action has succeeded.
#[derive(Resource, Default)]
pub struct Tally(pub BTreeMap<Action, u32>);

/// The game, with a clock that moves one frame for each update.
pub fn app(goap: GoapPlugin<Mine>) -> App {
    let mut app = App::new();
    app.add_plugins((TimePlugin, goap.with_distance(|a: &Position, b: &Position| a.0.distance_squared(b.0))))
        .insert_resource(TimeUpdateStrategy::ManualDuration(FRAME))
        .init_resource::<Tally>()
        .add_systems(Update, (get_hungry.in_set(GoapSet::Sense), (walk, eat).in_set(GoapSet::Act)))
        .add_observer(count);
    app
}

/// Fills the valley. Each furnace takes `smelters` at a time.
pub fn populate(world: &mut World, valley: &Valley, smelters: u32) {
    for (index, &kind) in Target::ALL.iter().enumerate() {
        let site = GoapTarget::<Mine>::new(kind);
        let site = if kind == Target::Furnace { site.with_capacity(smelters).with_line() } else { site };
        world.spawn_batch(valley.sites(index).map(|point| (site, Position(point))));
    }
    let miner = |(point, belly)| (GoapAgent::<Mine>::default(), Position(point), Hunger(belly));
    world.spawn_batch(valley.miners().map(miner));
}

fn get_hungry(mut miners: Query<(&mut GoapAgent<Mine>, &mut Hunger)>, time: Res<Time>) {
    for (mut agent, mut hunger) in &mut miners {
        hunger.0.starve(time.delta_secs());
        agent.state_mut().set_hunger(hunger.0.0 as i32);
    }
}

fn walk(
    mut miners: Query<(&mut Activity<Mine>, &mut Position)>,
    sites: Query<&Position, Without<Activity<Mine>>>,
    time: Res<Time>,
) {
    for (mut activity, mut position) in &mut miners {
        if let Some(site) = activity.approaching().and_then(|site| sites.get(site).ok())
            && position.0.walk_to(site.0, time.delta_secs())
        {
            activity.arrive();
        }
    }
}

fn eat(mut miners: Query<(&mut Activity<Mine>, &mut Hunger)>, time: Res<Time>) {
    for (mut activity, mut hunger) in &mut miners {
        if activity.is(Action::Eat) && hunger.0.eat(time.delta_secs()) {
            activity.succeed();
        }
    }
}

fn count(ended: On<ActionEnded<Mine>>, mut tally: ResMut<Tally>) {
    if ended.outcome == Outcome::Done {
        *tally.0.entry(ended.action).or_default() += 1;
    }
}
