//! A domain that is an asset: loaded with its mods, and again whenever Bevy sees an edit.

mod asset;
mod carry_over;
mod take_up;

use crate::planners::Planners;
use crate::policy::CommonPolicy;
use crate::{GoapPlugin, Policy};
use bevy_ecs::prelude::*;
use goap_load::{Class, Domain, Loaded, Medium, TextError};
use std::marker::PhantomData;
use std::ops::Deref;
use std::sync::Arc;

/// Looks names up in a new domain, and gives what is to be done with them once that is taken up.
type Lookup<D> = Arc<dyn Fn(D) -> Result<Box<dyn FnOnce(&mut World)>, TextError> + Send + Sync>;

/// What a plugin knows of a domain before it is loaded.
#[derive(Clone, Default)]
pub(crate) struct Recipe<D> {
    pub path: String,
    mods: Vec<String>,
    lookups: Vec<Lookup<D>>,
}

impl<C: Class> GoapPlugin<Domain<C>> {
    /// The plugin for the domain in the asset at `path`. Add it after Bevy's `AssetPlugin`, once for each size class.
    ///
    /// Paths inside the files start at the root of the asset source. Spawn agents and targets from [`DomainLoaded`] on.
    pub fn load(path: impl Into<String>) -> Self {
        let mut plugin = Self::with_setup(|plugin, app| take_up::register(app, plugin.recipe.clone()));
        plugin.recipe.path = path.into();
        plugin
    }

    /// Adds a file of the same asset source to the domain.
    #[must_use]
    pub fn with_mod(mut self, path: impl Into<String>) -> Self {
        self.recipe.mods.push(path.into());
        self
    }

    /// Keeps the resource that `look_up` makes of the domain, such as the ids that the game's systems use.
    /// It is made again on each load, and an edit for which it fails is refused.
    #[must_use]
    pub fn with_names<R: Resource>(
        self,
        look_up: impl Fn(Domain<C>) -> Result<R, TextError> + Send + Sync + 'static,
    ) -> Self {
        self.with_lookup(look_up, |world, names| world.insert_resource(names))
    }

    /// As [`with_policy`](Self::with_policy), from the names of each load. An edit for which it fails is refused.
    #[must_use]
    pub fn with_loaded_policy(
        self,
        look_up: impl Fn(Domain<C>) -> Result<Policy<Domain<C>>, TextError> + Send + Sync + 'static,
    ) -> Self {
        self.with_lookup(look_up, |world, policy| world.insert_resource(CommonPolicy(policy)))
    }

    /// As [`with_crowding`](Self::with_crowding), for the goal of this name. An edit that takes it away is refused.
    #[must_use]
    pub fn with_loaded_crowding(self, goal: impl Into<String>, penalty: u16) -> Self {
        let goal = goal.into();
        self.with_lookup(
            move |domain| Ok((domain.goal(&goal)?, penalty)),
            |world, (goal, penalty)| world.resource_mut::<Planners<Domain<C>>>().limits.set_crowding(goal, penalty),
        )
    }

    fn with_lookup<T: 'static>(
        mut self,
        look_up: impl Fn(Domain<C>) -> Result<T, TextError> + Send + Sync + 'static,
        keep: fn(&mut World, T),
    ) -> Self {
        self.recipe.lookups.push(Arc::new(move |domain| {
            let found = look_up(domain)?;
            Ok(Box::new(move |world| keep(world, found)))
        }));
        self
    }
}

/// The loaded domain that agents run on. It is there from the first [`DomainLoaded`] on.
#[derive(Resource, Debug)]
pub struct LiveDomain<C: Class = Medium>(Loaded<C>);

impl<C: Class> Deref for LiveDomain<C> {
    type Target = Loaded<C>;

    fn deref(&self) -> &Loaded<C> {
        &self.0
    }
}

/// A domain has become the [`LiveDomain`]. Agents and targets have moved over to it, and the ids of the one before mean nothing.
#[derive(Event, Clone, Copy, Debug)]
#[non_exhaustive]
pub struct DomainLoaded<C: Class = Medium> {
    /// The domain.
    pub domain: Domain<C>,
    /// False after an edit.
    pub is_first: bool,
}

/// The files did not give a domain that the game can use. The one before, if there is one, runs on.
#[derive(Event, Clone, Debug)]
pub struct DomainRefused<C: Class = Medium> {
    /// What is wrong, as it is logged: each error with its file, its line and the text underlined.
    pub error: String,
    class: PhantomData<C>,
}
