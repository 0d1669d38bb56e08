//! The plugin and its system sets.

use crate::begin::begin;
use crate::clock::Clock;
use crate::decide::decide;
use crate::dismiss::watch_departures;
use crate::outbox::Outbox;
use crate::pause::follow_pause;
use crate::planners::{Limits, Planners};
use crate::policy::CommonPolicy;
use crate::settle::settle;
use crate::terrain::{Catalog, Nowhere, Ruler};
use crate::transforms::{MayHaveMoved, has_bevys_transforms, refresh};
use crate::tunings::{may_have_tunables, tune};
use crate::{Claims, Policy, Routes, Tunings};
use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::{InternedScheduleLabel, ScheduleLabel};
use bevy_transform::prelude::GlobalTransform;
use goap_core::Domain;
use std::any::TypeId;
use std::fmt;
use std::num::NonZeroU8;
use std::sync::Arc;

const DEFAULT_BUDGET: u32 = 2048;
const DEFAULT_NODES: usize = 16_384;
const DEFAULT_PLANNERS: NonZeroU8 = NonZeroU8::new(8).unwrap();

/// The parts of a frame, in order. All domains in a schedule share them.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum GoapSet {
    /// Your sensors write facts into each [`GoapAgent`](crate::GoapAgent).
    Sense,
    /// The plugin chooses goals and plans, in parallel.
    Decide,
    /// Your systems may [choose](crate::Activity::choose) targets.
    Claim,
    /// The plugin fails the steps whose targets are gone, grants claims and starts steps.
    Begin,
    /// Your systems move agents and perform actions, as each [`Activity`](crate::Activity) asks.
    Act,
    /// The plugin applies the effects of finished actions, and starts those whose agents have arrived.
    Settle,
}

/// Runs the agents of the domain `D`. Add one for each domain, beside Bevy's `TimePlugin`.
pub struct GoapPlugin<D: Domain> {
    schedule: InternedScheduleLabel,
    limits: Limits<D>,
    policy: Policy<D>,
    travel_cost: Option<f32>,
    may_index: bool,
    add_systems: Box<AddSystems<D>>,
    /// What differs between a compiled domain and a loaded one.
    set_up: fn(&Self, &mut App),
    #[cfg(feature = "load")]
    pub(crate) recipe: crate::load::Recipe<D>,
}

/// Adds the systems that know the game's component for positions.
type AddSystems<D> = dyn Fn(&GoapPlugin<D>, &mut App) + Send + Sync;

impl<D: Domain> GoapPlugin<D> {
    /// The plugin with its defaults, for a compiled domain.
    pub fn new() -> Self {
        const { assert!(!D::IS_LOADED, "a loaded domain needs `GoapPlugin::load`") };
        Self::with_setup(|_, _app| {
            #[cfg(feature = "reflect")]
            crate::reflect::register::<D>(_app);
        })
    }

    pub(crate) fn with_setup(set_up: fn(&Self, &mut App)) -> Self {
        let nodes = D::NODE_BOUND.map_or(DEFAULT_NODES, |bound| bound.min(DEFAULT_NODES));
        Self {
            schedule: Update.intern(),
            limits: Limits {
                budget: DEFAULT_BUDGET,
                nodes,
                effort: None,
                limit: None,
                planners: DEFAULT_PLANNERS,
                crowding: Vec::new(),
            },
            policy: Policy::new(),
            travel_cost: None,
            may_index: true,
            add_systems: Box::new(|plugin, app| plugin.add_systems::<Nowhere>(app, |_, _, _| 0.0)),
            set_up,
            #[cfg(feature = "load")]
            recipe: Default::default(),
        }
    }

    /// Runs the [`GoapSet`]s in `schedule`, such as `FixedUpdate`. The default is `Update`.
    #[must_use]
    pub fn in_schedule(mut self, schedule: impl ScheduleLabel) -> Self {
        self.schedule = schedule.intern();
        self
    }

    /// Gives each step the nearest target that has room, by the `distance` from the agent's `P` to
    /// the target's. Without this it gets the one that the fewest agents hold.
    ///
    /// In a domain with `#[candidates]` it also gives plans their candidates, the nearest targets with
    /// room, and charges them for [travel](Self::with_travel_cost).
    ///
    /// If `P` is `GlobalTransform`, the plugin brings those of agents and targets up to date before it measures.
    ///
    /// An infinite distance rules a target out, and one without a `P` is the last resort.
    #[must_use]
    pub fn with_distance<P: Component>(self, distance: impl Fn(&P, &P) -> f32 + Clone + Send + Sync + 'static) -> Self {
        self.with_routed_distance(move |from, to, _| distance(from, to))
    }

    /// As [`with_distance`](Self::with_distance), for a domain with `#[opens_routes]` facts. Each leg of a plan is
    /// measured with the [`Routes`] that are open by then. Which targets are nearest goes by all of them open.
    #[must_use]
    pub fn with_routed_distance<P: Component>(
        mut self,
        distance: impl Fn(&P, &P, Routes<D>) -> f32 + Clone + Send + Sync + 'static,
    ) -> Self {
        self.add_systems = Box::new(move |plugin, app| plugin.add_systems(app, distance.clone()));
        self
    }

    /// Charges plans this much for each unit of [distance](Self::with_distance) on their way, rounded
    /// for each leg. Plans then also do without a kind of which no target has room or a line.
    ///
    /// The default is 1 in a domain with `#[candidates]` or journeys. Any other counts no travel unless this is called.
    /// The product is also the `distance` of the domain's `travel` block.
    /// A cost that is negative or not finite goes to Bevy's error handler.
    #[must_use]
    pub fn with_travel_cost(mut self, per_unit: f32) -> Self {
        self.travel_cost = Some(per_unit);
        self
    }

    /// Finds the nearest target by measuring all of its kind, however many they are.
    ///
    /// The spatial index checks that the distance is a metric, or the square of one, but only on the
    /// pairs that it measures. Call this if a few pairs have a shortcut that the others lack.
    #[must_use]
    pub fn without_index(mut self) -> Self {
        self.may_index = false;
        self
    }

    /// Gives `policy` to the agents that have no [`Policy`] of their own.
    #[must_use]
    pub fn with_policy(mut self, policy: Policy<D>) -> Self {
        self.policy = policy;
        self
    }

    /// Spreads agents over the work: each other agent on `goal` takes `penalty` off its priority, through
    /// the goal's [shift](goap_core::Agent::set_shift). The domain's agents then decide on one thread.
    #[must_use]
    pub fn with_crowding(mut self, goal: D::Goal, penalty: u16) -> Self {
        self.limits.set_crowding(goal, penalty);
        self
    }

    /// Lets all planners together expand this many states in a frame; the default is 2,048.
    /// Searches that do not fit go on in later frames, in turn.
    #[must_use]
    pub fn with_budget(mut self, expansions: u32) -> Self {
        self.limits.budget = expansions;
        self
    }

    /// Has searches settle for the best plan found in about this many expansions. It is given to each
    /// agent that has no [effort](goap_core::Agent::set_effort) of its own.
    #[must_use]
    pub fn with_effort(mut self, expansions: u32) -> Self {
        self.limits.effort = Some(expansions);
        self
    }

    /// Ends each search after about this many expansions, plan or no plan. It is given to each agent that has no
    /// [limit](goap_core::Agent::set_limit) of its own.
    #[must_use]
    pub fn with_limit(mut self, expansions: u32) -> Self {
        self.limits.limit = Some(expansions);
        self
    }

    /// Gives each planner room for `nodes` search nodes. The default is 16,384, or the domain's
    /// [`NODE_BOUND`](Domain::NODE_BOUND) if that is less.
    #[must_use]
    pub fn with_nodes(mut self, nodes: usize) -> Self {
        self.limits.nodes = nodes;
        self
    }

    /// Deals the agents to this many planners, which is the most threads that can plan at once.
    /// The default is 8. Results depend on this number, and never on the number of threads.
    #[must_use]
    pub fn with_planners(mut self, planners: NonZeroU8) -> Self {
        self.limits.planners = planners;
        self
    }

    fn domain_name(&self) -> &str {
        #[cfg(feature = "load")]
        if D::IS_LOADED {
            return &self.recipe.path;
        }
        D::ANY.name()
    }

    fn add_systems<P: Component>(
        &self,
        app: &mut App,
        distance: impl Fn(&P, &P, Routes<D>) -> f32 + Clone + Send + Sync + 'static,
    ) {
        let (routed, travel_cost) = (Arc::new(distance.clone()), self.travel_cost);
        let distance = Box::new(move |from: &P, to: &P| distance(from, to, Routes::ALL_OPEN));
        if let Some(cost) = travel_cost.filter(|cost| !(0.0..f32::INFINITY).contains(cost)) {
            let name = self.domain_name();
            let fault =
                format!("GoapPlugin::with_travel_cost for `{name}` is {cost}, but must be finite and 0 or more");
            app.add_systems(PreStartup, move || -> Result { Err(fault.as_str().into()) });
        }
        let is_running = |clock: Clock| !clock.is_paused();
        app.insert_resource(Ruler::<D, P> { distance, routed, travel_cost }).add_systems(
            self.schedule,
            (
                decide::<D, P>.in_set(GoapSet::Decide),
                begin::<D, P>.in_set(GoapSet::Begin).run_if(is_running),
                settle::<D>.in_set(GoapSet::Settle).run_if(is_running),
            ),
        );
        if TypeId::of::<P>() == TypeId::of::<GlobalTransform>() {
            let for_plans = refresh::<D, MayHaveMoved>.in_set(GoapSet::Decide).before(decide::<D, P>);
            let for_claims = refresh::<D, Added<GlobalTransform>>.in_set(GoapSet::Begin).before(begin::<D, P>);
            app.add_systems(self.schedule, (for_plans, for_claims).run_if(has_bevys_transforms));
        }
        if may_have_tunables::<D>() {
            app.add_systems(self.schedule, tune::<D>.in_set(GoapSet::Decide).before(decide::<D, P>));
        }
        #[cfg(feature = "inspect")]
        crate::inspect::register::<D, P>(app, self.schedule);
    }
}

impl<D: Domain> Plugin for GoapPlugin<D> {
    fn build(&self, app: &mut App) {
        use GoapSet::{Act, Begin, Claim, Decide, Sense, Settle};
        app.insert_resource(Planners::<D>::new(D::ANY, self.limits.clone()))
            .insert_resource(CommonPolicy(self.policy.clone()))
            .insert_resource(Catalog::<D>::new(D::ANY, self.may_index))
            .insert_resource(Claims::<D>::new())
            .init_resource::<Outbox<D>>()
            .init_resource::<Tunings<D>>()
            .add_systems(PreUpdate, follow_pause::<D>.before(Sense))
            .configure_sets(self.schedule, (Sense, Decide, Claim, Begin, Act, Settle).chain());
        (self.add_systems)(self, app);
        watch_departures::<D>(app.world_mut());
        (self.set_up)(self, app);
    }

    /// A later plugin may have brought a disabling component of its own.
    fn finish(&self, app: &mut App) {
        watch_departures::<D>(app.world_mut());
    }
}

impl<D: Domain> Default for GoapPlugin<D> {
    fn default() -> Self {
        Self::new()
    }
}

impl<D: Domain> fmt::Debug for GoapPlugin<D> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("GoapPlugin")
            .field("domain", &self.domain_name())
            .field("schedule", &self.schedule)
            .field("limits", &self.limits)
            .finish_non_exhaustive()
    }
}
