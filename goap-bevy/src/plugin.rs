//! The plugin and its system sets.

use crate::choose::Nowhere;
use crate::decide::{Limits, Planners, decide};
use crate::journal::Outbox;
use crate::settle::settle;
use crate::{Claims, begin};
use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::{InternedScheduleLabel, ScheduleConfigs, ScheduleLabel};
use bevy_ecs::system::ScheduleSystem;
use goap_core::Domain;
use std::fmt;
use std::marker::PhantomData;
use std::num::NonZeroU8;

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
    limits: Limits,
    begin: Box<dyn Fn() -> ScheduleConfigs<ScheduleSystem> + Send + Sync>,
    domain: PhantomData<D>,
}

impl<D: Domain> GoapPlugin<D> {
    /// The plugin with its defaults.
    pub fn new() -> Self {
        let nodes = D::NODE_BOUND.map_or(DEFAULT_NODES, |bound| bound.min(DEFAULT_NODES));
        Self {
            schedule: Update.intern(),
            limits: Limits { budget: DEFAULT_BUDGET, nodes, effort: None, planners: DEFAULT_PLANNERS },
            begin: Box::new(|| begin::system::<D, Nowhere>(|_, _| 0.0)),
            domain: PhantomData,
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
    /// An infinite distance rules a target out, and one without a `P` is the last resort.
    #[must_use]
    pub fn with_distance<P: Component>(
        mut self,
        distance: impl Fn(&P, &P) -> f32 + Clone + Send + Sync + 'static,
    ) -> Self {
        self.begin = Box::new(move || begin::system::<D, P>(distance.clone()));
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
}

impl<D: Domain> Plugin for GoapPlugin<D> {
    fn build(&self, app: &mut App) {
        use GoapSet::{Act, Begin, Claim, Decide, Sense, Settle};
        app.insert_resource(Planners::<D>::new(self.limits))
            .insert_resource(Claims::<D>::new())
            .init_resource::<Outbox<D>>()
            .configure_sets(self.schedule, (Sense, Decide, Claim, Begin, Act, Settle).chain())
            .add_systems(
                self.schedule,
                (decide::<D>.in_set(Decide), (self.begin)().in_set(Begin), settle::<D>.in_set(Settle)),
            );
        #[cfg(feature = "inspect")]
        crate::inspect::register::<D>(app, self.schedule);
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
            .field("domain", &D::NAME)
            .field("schedule", &self.schedule)
            .field("limits", &self.limits)
            .finish_non_exhaustive()
    }
}
