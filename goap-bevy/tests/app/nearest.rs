//! The spatial index gives what measuring every target does, for any distance and in a changing world.

use crate::smithy::*;
use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_math::Vec3;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

#[derive(Component, Clone, Copy)]
struct Spot(Vec3, u8);

type Distance = fn(&Spot, &Spot) -> f32;

const METRICS: [Distance; 4] = [
    |a, b| a.0.distance(b.0),
    |a, b| a.0.distance_squared(b.0),
    |a, b| (a.0.floor() - b.0.floor()).abs().element_sum(),
    |a, b| (a.0.x - b.0.x).abs(),
];

const OTHERS: [Distance; 6] = [
    |a, b| a.0.distance(b.0).powi(3),
    |a, b| a.0.distance(b.0) + f32::from(b.1) * 9.0,
    |a, b| a.0.distance(b.0) / f32::from(a.1 + 1),
    |a, b| if a.1 == b.1 { a.0.distance(b.0) } else { f32::INFINITY },
    |a, b| if b.1 == 0 { f32::NAN } else { a.0.distance(b.0) },
    |a, b| a.0.distance(b.0) + if (a.0.x < 50.0) != (b.0.x < 50.0) && a.0.y + b.0.y < 120.0 { 70.0 } else { 0.0 },
];

struct Dice(u64);

impl Dice {
    fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 33) as usize % bound
    }

    fn spot(&mut self) -> Spot {
        Spot(
            Vec3::from_array([100_000, 100_000, 9000].map(|side| self.below(side) as f32 / 1000.0)),
            self.below(4) as u8,
        )
    }
}

#[test]
fn each_claim_gets_the_nearest_free_target() {
    for (seed, distance) in METRICS.into_iter().chain(OTHERS).enumerate() {
        let (mut game, mut dice) = (Game::with(GoapPlugin::new().with_distance(distance)), Dice(seed as u64));
        let mut anvils: Vec<_> = (0..400).map(|_| game.spawn((anvil(), dice.spot()))).collect();
        for round in 0..80 {
            for _ in 0..3 {
                let pick = dice.below(anvils.len());
                let mut changed = game.world().entity_mut(anvils[pick]);
                match dice.below(8) {
                    0 | 1 => _ = changed.insert(dice.spot()),
                    2 => _ = changed.insert(Disabled),
                    3 => _ = changed.remove::<Disabled>().insert(anvil()),
                    4 => _ = changed.insert(GoapTarget::<Smithy>::new(Target::Trough)),
                    5 => _ = changed.remove::<Spot>(),
                    6 => _ = game.world().despawn(anvils.swap_remove(pick)),
                    _ => anvils.push(game.spawn((anvil(), dice.spot()))),
                }
            }
            game.run(1);
            let from = dice.spot();
            let mut listed = game.world().query::<(Entity, &GoapTarget<Smithy>, &Spot)>();
            let is_free = |&(entity, target, _): &(Entity, &GoapTarget<Smithy>, _)| {
                target.is(Target::Anvil) && game.claims(entity) == 0
            };
            let free = listed.iter(game.0.world()).filter(is_free);
            let least = free.map(|(_, _, to)| distance(&from, to)).fold(f32::MAX, f32::min);

            let smith = game.spawn((GoapAgent::<Smithy>::default(), from));
            game.run(1);
            let claimed = game.activity(smith).target().unwrap();
            assert_eq!(distance(&from, game.world().get(claimed).unwrap()), least, "distance {seed}, round {round}");
            if round % 2 == 0 {
                game.world().despawn(smith);
            } else {
                game.agent(smith).pause();
            }
        }
    }
}

#[test]
fn a_claim_measures_few_of_many_targets() {
    let measurements = |distance: Distance, plugin: GoapPlugin<Smithy>| {
        let (count, mut dice) = (Arc::new(AtomicUsize::new(0)), Dice(7));
        let counter = count.clone();
        let mut game = Game::with(plugin.with_distance(move |a: &Spot, b: &Spot| {
            counter.fetch_add(1, Relaxed);
            distance(a, b)
        }));
        (0..2000).for_each(|_| _ = game.spawn((anvil(), dice.spot())));
        game.run(1);
        count.store(0, Relaxed);
        (0..50).for_each(|_| _ = game.spawn((GoapAgent::<Smithy>::default(), dice.spot())));
        game.run(1);
        assert_eq!(game.heard().started.len(), 50);
        count.load(Relaxed) / 50
    };
    for distance in METRICS {
        assert!(measurements(distance, GoapPlugin::new()) < 100);
    }
    assert_eq!(measurements(METRICS[0], GoapPlugin::new().without_index()), 2000);
}
