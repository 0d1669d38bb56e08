//! Notices each load of the asset, and makes it the live domain or refuses it.

use super::asset::{DomainAsset, DomainLoader, Settings};
use super::carry_over::carry_over;
use super::{DomainLoaded, DomainRefused, LiveDomain, Recipe};
use crate::planners::Planners;
use crate::terrain::Catalog;
use bevy_app::prelude::*;
use bevy_asset::{AssetApp, AssetLoadFailedEvent, AssetServer, AssetTrackingSystems, Assets, Handle};
use bevy_ecs::prelude::*;
use goap_core::Domain as _;
use goap_load::{AnyLoaded, Class, Domain, LoadError};
use std::error::Error;
use std::marker::PhantomData;
use std::sync::{Arc, Weak};

#[derive(Resource)]
struct Followed<C: Class> {
    recipe: Recipe<Domain<C>>,
    handle: Handle<DomainAsset>,
    /// The load that was last taken up or refused.
    seen: Weak<Result<AnyLoaded, LoadError>>,
}

pub(super) fn register<C: Class>(app: &mut App, recipe: Recipe<Domain<C>>) {
    let Some(server) = app.world().get_resource::<AssetServer>().cloned() else {
        let fault = "GoapPlugin::load needs assets: add it after DefaultPlugins or AssetPlugin";
        app.add_systems(PreStartup, move || -> Result { Err(fault.into()) });
        return;
    };
    if !app.world().contains_resource::<Assets<DomainAsset>>() {
        app.init_asset::<DomainAsset>().register_asset_loader(DomainLoader);
    }
    let mods = recipe.mods.clone();
    let builder = server.load_builder().with_settings(move |settings: &mut Settings| settings.mods.clone_from(&mods));
    let handle = builder.load(recipe.path.clone());
    app.insert_resource(Followed { recipe, handle, seen: Weak::new() })
        .add_systems(PreUpdate, follow::<C>.after(AssetTrackingSystems).before(crate::GoapSet::Sense));
}

fn follow<C: Class>(
    mut followed: ResMut<Followed<C>>,
    assets: Res<Assets<DomainAsset>>,
    mut failures: MessageReader<AssetLoadFailedEvent<DomainAsset>>,
    mut commands: Commands,
) {
    // Bevy has logged these.
    for failure in failures.read().filter(|failure| failure.id == followed.handle.id()) {
        commands.trigger(DomainRefused::<C> { error: failure.error.to_string(), class: PhantomData });
    }
    let Some(DomainAsset(outcome)) = assets.get(&followed.handle) else { return };
    if followed.seen.as_ptr() == Arc::as_ptr(outcome) {
        return;
    }
    followed.seen = Arc::downgrade(outcome);
    let (outcome, recipe) = (outcome.clone(), followed.recipe.clone());
    commands.queue(move |world: &mut World| {
        if let Err(error) = take_up(world, (*outcome).clone(), &recipe) {
            tracing::error!("`{}` is refused\n{error}", recipe.path);
            world.trigger(DomainRefused::<C> { error: error.to_string(), class: PhantomData });
        }
    });
}

/// An `Err` leaves the world as it was.
fn take_up<C: Class>(
    world: &mut World,
    outcome: Result<AnyLoaded, LoadError>,
    recipe: &Recipe<Domain<C>>,
) -> Result<(), Box<dyn Error>> {
    let loaded = outcome?.into_class::<C>()?;
    let domain = loaded.domain();
    let found = recipe.lookups.iter().map(|look_up| look_up(domain)).collect::<Result<Vec<_>, _>>()?;
    loaded.report().diagnostics().iter().for_each(|warning| tracing::warn!("{warning}"));

    // The old domain must last until all that is of it has moved.
    let old = world.get_resource::<LiveDomain<C>>().map(|live| live.0.clone());
    for change in old.iter().flat_map(|old| carry_over(world, old.domain(), domain)) {
        tracing::info!("in `{}`: {change}", domain.name());
    }
    world.resource_mut::<Catalog<Domain<C>>>().restart(domain);
    world.resource_mut::<Planners<Domain<C>>>().restart(domain);
    world.insert_resource(LiveDomain(loaded));
    found.into_iter().for_each(|keep| keep(world));
    world.trigger(DomainLoaded { domain, is_first: old.is_none() });
    Ok(())
}
