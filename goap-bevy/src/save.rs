//! The components in a save. Actions, goals and kinds go by name, as in an agent's own.

use crate::activity::{Held, Ties};
use crate::costs::Way;
use crate::policy::Rest;
use crate::{Activity, Costs, GoapTarget, Policy};
use goap_core::__private::load_name;
use goap_core::{ActionSet, Domain, Named, Outcome, Status};
use serde::de::Error;
use serde::de::value::StrDeserializer;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::time::Duration;

/// Saves a component as another type, whose `load` may refuse.
macro_rules! saved_as {
    ($($component:ident: $saved:ty),*) => {$(
        impl<D: Domain> Serialize for $component<D> {
            fn serialize<W: Serializer>(&self, writer: W) -> Result<W::Ok, W::Error> {
                <$saved>::of(self).serialize(writer)
            }
        }

        impl<'de, D: Domain> Deserialize<'de> for $component<D> {
            fn deserialize<R: Deserializer<'de>>(reader: R) -> Result<Self, R::Error> {
                <$saved>::deserialize(reader)?.load().map_err(R::Error::custom)
            }
        }
    )*};
}

saved_as!(Activity: SavedActivity, Costs: SavedCosts<D>, GoapTarget: SavedTarget<D>, Policy: SavedPolicy<D>);

type Loaded<T> = Result<T, &'static str>;

struct Name<N>(N);

impl<N: Named> Serialize for Name<N> {
    fn serialize<W: Serializer>(&self, writer: W) -> Result<W::Ok, W::Error> {
        writer.collect_str(&self.0)
    }
}

impl<'de, N: Named> Deserialize<'de> for Name<N> {
    fn deserialize<R: Deserializer<'de>>(reader: R) -> Result<Self, R::Error> {
        load_name(reader, "action, goal or target").map(Self)
    }
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Status", rename_all = "snake_case")]
enum SavedStatus {
    Running,
    Done,
    Failed,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Outcome", rename_all = "snake_case")]
enum SavedOutcome {
    Done,
    Failed,
    Interrupted,
}

/// It loads under any patch, so that it can go with a `Migrated` agent: a kind that is gone is dropped.
#[derive(Serialize, Deserialize)]
#[serde(rename = "Activity", deny_unknown_fields)]
struct SavedActivity {
    #[serde(deserialize_with = "Option::deserialize")]
    claim: Option<Held>,
    #[serde(with = "SavedStatus")]
    status: Status,
    kept: Vec<(String, Held)>,
    missed: Vec<String>,
    frames_to_wait: u8,
}

impl SavedActivity {
    fn of<D: Domain>(activity: &Activity<D>) -> Self {
        let ties = activity.ties.as_deref().cloned().unwrap_or_default();
        Self {
            claim: activity.claim,
            status: activity.status,
            kept: ties.kept.iter().map(|(kind, held)| (kind.to_string(), *held)).collect(),
            missed: ties.missed.iter().map(ToString::to_string).collect(),
            frames_to_wait: ties.frames_to_wait,
        }
    }

    fn load<D: Domain>(self) -> Loaded<Activity<D>> {
        let kind_called = |name: &str| {
            let reader = StrDeserializer::<serde::de::value::Error>::new(name);
            Name::deserialize(reader).ok().map(|Name(kind)| kind)
        };
        let ties = Ties {
            kept: self.kept.iter().filter_map(|(name, held)| Some((kind_called(name)?, *held))).collect(),
            missed: self.missed.iter().filter_map(|name| kind_called(name)).collect(),
            frames_to_wait: self.frames_to_wait,
        };
        let ties = (!ties.kept.is_empty() || !ties.missed.is_empty()).then(|| Box::new(ties));
        Ok(Activity { claim: self.claim, status: self.status, ties, is_copy: true, ..Activity::idle() })
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "GoapTarget", deny_unknown_fields, bound = "")]
struct SavedTarget<D: Domain> {
    kinds: Vec<Name<D::Target>>,
    /// `None` for any number.
    #[serde(deserialize_with = "Option::deserialize")]
    capacity: Option<u32>,
    line: bool,
}

impl<D: Domain> SavedTarget<D> {
    fn of(target: &GoapTarget<D>) -> Self {
        let capacity = Some(target.capacity()).filter(|&capacity| capacity < u32::MAX);
        Self { kinds: target.kinds().map(Name).collect(), capacity, line: target.has_line }
    }

    fn load(self) -> Loaded<GoapTarget<D>> {
        let mut kinds = self.kinds.into_iter().map(|Name(kind)| kind);
        let first = kinds.next().ok_or("a `GoapTarget` needs at least one of `kinds`")?;
        let target = kinds.fold(GoapTarget::new(first), GoapTarget::with_kind);
        let target = target.with_capacity(self.capacity.unwrap_or(u32::MAX));
        Ok(if self.line { target.with_line() } else { target })
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Costs", deny_unknown_fields, bound = "")]
struct SavedCosts<D: Domain> {
    added: Vec<(Name<D::Action>, Option<u32>)>,
    travel: Vec<SavedLeg<D>>,
    vetoes_changed: bool,
}

type SavedLeg<D> = (Option<Name<<D as Domain>::Target>>, Destination<D>, Option<u32>);

/// `bakery`, or `bakery while gate_open` for a price that rests on a route fact.
struct Destination<D: Domain>(D::Target, Option<D::Fact>);

const WHILE: &str = " while ";

impl<D: Domain> Serialize for Destination<D> {
    fn serialize<W: Serializer>(&self, writer: W) -> Result<W::Ok, W::Error> {
        match self {
            Self(kind, Some(route)) => writer.collect_str(&format_args!("{kind}{WHILE}{route}")),
            Self(kind, None) => writer.collect_str(kind),
        }
    }
}

impl<'de, D: Domain> Deserialize<'de> for Destination<D> {
    fn deserialize<R: Deserializer<'de>>(reader: R) -> Result<Self, R::Error> {
        let text = String::deserialize(reader)?;
        let (kind, route) = text.split_once(WHILE).map_or((&*text, None), |(kind, route)| (kind, Some(route)));
        let route = route.map(|route| load_name(StrDeserializer::<R::Error>::new(route), "fact")).transpose()?;
        Ok(Self(Name::deserialize(StrDeserializer::<R::Error>::new(kind))?.0, route))
    }
}

impl<D: Domain> SavedCosts<D> {
    fn of(costs: &Costs<D>) -> Self {
        let saved = |(&((from, to), route), &cost): (&Way<D>, _)| (from.map(Name), Destination(to, route), cost);
        Self {
            added: costs.added.iter().map(|(&action, &cost)| (Name(action), cost)).collect(),
            travel: costs.travel.iter().map(saved).collect(),
            vetoes_changed: costs.vetoes_changed,
        }
    }

    fn load(self) -> Loaded<Costs<D>> {
        let loaded = |(from, to, cost): SavedLeg<D>| (((from.map(|from| from.0), to.0), to.1), cost);
        Ok(Costs {
            added: self.added.into_iter().map(|(Name(action), cost)| (action, cost)).collect(),
            travel: self.travel.into_iter().map(loaded).collect(),
            vetoes_changed: self.vetoes_changed,
        })
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Policy", deny_unknown_fields, bound = "")]
struct SavedPolicy<D: Domain> {
    actions_for: Vec<(Name<D::Goal>, ActionSet<D>)>,
    rests: Vec<SavedRest<D>>,
    kept_claims: Vec<Name<D::Target>>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Rest", deny_unknown_fields, bound = "")]
struct SavedRest<D: Domain> {
    actions: ActionSet<D>,
    #[serde(with = "SavedOutcome")]
    after: Outcome,
    time: Duration,
    shared: bool,
}

impl<D: Domain> SavedPolicy<D> {
    fn of(policy: &Policy<D>) -> Self {
        let saved =
            |&Rest { actions, after, time, is_shared }: &Rest<D>| SavedRest { actions, after, time, shared: is_shared };
        Self {
            actions_for: policy.serving.iter().map(|&(goal, actions)| (Name(goal), actions)).collect(),
            rests: policy.rests.iter().map(saved).collect(),
            kept_claims: policy.kept.iter().copied().map(Name).collect(),
        }
    }

    fn load(self) -> Loaded<Policy<D>> {
        let loaded = |SavedRest { actions, after, time, shared }| Rest { actions, after, time, is_shared: shared };
        Ok(Policy {
            serving: self.actions_for.into_iter().map(|(Name(goal), actions)| (goal, actions)).collect(),
            rests: self.rests.into_iter().map(loaded).collect(),
            kept: self.kept_claims.into_iter().map(|Name(kind)| kind).collect(),
        })
    }
}
