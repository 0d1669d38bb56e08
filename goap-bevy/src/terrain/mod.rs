//! Which targets there are, and which of them are near.

mod catalog;
mod pivot_tree;
mod survey;

pub(crate) use catalog::Catalog;
pub(crate) use survey::{Found, Survey};

use crate::{GoapTarget, Routes};
use bevy_ecs::prelude::*;
use bevy_ecs::system::{SystemChangeTick, SystemParam};
use goap_core::Domain;
use std::sync::Arc;

/// The position of a game that measures no distances. No entity has it.
#[derive(Component)]
pub(crate) struct Nowhere;

pub(crate) type Distance<P> = dyn Fn(&P, &P) -> f32 + Send + Sync;

pub(crate) type RoutedDistance<D, P> = dyn Fn(&P, &P, Routes<D>) -> f32 + Send + Sync;

/// What [`GoapPlugin::with_distance`](crate::GoapPlugin::with_distance) was given.
#[derive(Resource)]
pub(crate) struct Ruler<D: Domain, P: Component> {
    /// With every route open.
    pub distance: Box<Distance<P>>,
    pub routed: Arc<RoutedDistance<D, P>>,
    /// The cost of a unit of distance, if the game has set it.
    pub travel_cost: Option<f32>,
}

type Touched<D, P> = Or<(Changed<GoapTarget<D>>, Changed<P>)>;

/// The queries that keep the catalog true.
#[derive(SystemParam)]
struct Targets<'w, 's, D: Domain, P: Component> {
    all: Query<'w, 's, &'static GoapTarget<D>>,
    roll: Query<'w, 's, (Entity, Has<P>), With<GoapTarget<D>>>,
    changed: Query<'w, 's, Entry<'static, D, P>, Touched<D, P>>,
}

type Entry<'a, D, P> = (Entity, &'a GoapTarget<D>, Option<Ref<'a, P>>);

/// The targets of the domain `D`, with their positions `P`.
#[derive(SystemParam)]
pub(crate) struct Terrain<'w, 's, D: Domain, P: Component> {
    catalog: ResMut<'w, Catalog<D>>,
    ruler: Res<'w, Ruler<D, P>>,
    targets: Targets<'w, 's, D, P>,
    positions: Query<'w, 's, &'static P>,
    pub entities: Query<'w, 's, Option<&'static GoapTarget<D>>>,
    ticks: SystemChangeTick,
}

impl<D: Domain, P: Component> Terrain<'_, '_, D, P> {
    /// Catches up with the world, for a round of questions during which no claim is freed.
    pub fn survey(&mut self) -> Survey<'_, D, P> {
        self.catalog.update(&self.targets, self.ticks.this_run());
        self.catalog.index(&self.positions, &*self.ruler.distance);
        Survey::new(&self.catalog, &self.ruler, self.positions.as_readonly(), self.entities.as_readonly())
    }

    /// For a system that reads the whole world as well.
    #[cfg(feature = "inspect")]
    pub fn with_survey(world: &mut World, read: impl FnOnce(&World, &Survey<D, P>)) {
        _ = world.run_system_cached(|mut terrain: Terrain<D, P>| _ = terrain.survey());
        let (mut positions, mut entities) = (world.query::<&P>(), world.query::<Option<&GoapTarget<D>>>());
        read(world, &Survey::new(world.resource(), world.resource(), positions.query(world), entities.query(world)));
    }
}
