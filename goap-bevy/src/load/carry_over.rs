//! Moves agents, targets and their rules from one load of a domain to the next, by name.

use crate::journal::{Journal, Scribe};
use crate::outbox::{Outbox, deliver};
use crate::policy::Rest;
use crate::{Activity, Claims, Costs, GoapAgent, GoapTarget, Policy, Tunings};
use bevy_ecs::prelude::*;
use goap_core::__private::resolve;
use goap_core::{ActionSet, Domain as _, Outcome, Tunable, Tuning};
use goap_load::{Action, Class, Domain, Fact, Goal, Target};
use std::collections::BTreeSet;

/// Gives each thing that some agent could not keep, once.
pub(super) fn carry_over<C: Class>(world: &mut World, old: Domain<C>, new: Domain<C>) -> BTreeSet<String> {
    let (mover, mut changes) = (Mover { old, new }, BTreeSet::new());
    mover.wind_up(world, &mut changes);
    each(world, |agent: &mut GoapAgent<Domain<C>>| mover.agent(agent, &mut changes));
    each(world, |activity| mover.activity(activity));
    each(world, |costs| mover.costs(costs));
    each(world, |policy| mover.policy(policy));
    mover.targets(world);
    world.resource_mut::<Tunings<Domain<C>>>().values_mut().for_each(|tuning| *tuning = mover.tuning(*tuning));
    world.resource_mut::<Outbox<Domain<C>>>().rename(|goal| mover.goal(goal), |action| mover.action(action));
    world.resource_mut::<Claims<Domain<C>>>().is_stale = true;
    changes
}

/// Disabled entities too, which no query would give.
fn holders<T: Component>(world: &mut World) -> Vec<Entity> {
    let component = world.register_component::<T>();
    let archetypes = world.archetypes().iter().filter(|archetype| archetype.contains(component));
    archetypes.flat_map(|archetype| archetype.entities()).map(|entity| entity.id()).collect()
}

fn each<T: Component<Mutability = bevy_ecs::component::Mutable>>(world: &mut World, mut change: impl FnMut(&mut T)) {
    for entity in holders::<T>(world) {
        world.get_mut::<T>(entity).into_iter().for_each(|mut component| change(&mut component));
    }
}

/// The kinds of a target that the live domain lacks. A later edit may bring them back.
#[derive(Component)]
struct LostKinds<C: Class> {
    names: Vec<String>,
    /// What the target was, if it has no kind left.
    removed: Option<GoapTarget<Domain<C>>>,
}

#[derive(Clone, Copy)]
struct Mover<C: Class> {
    old: Domain<C>,
    new: Domain<C>,
}

impl<C: Class> Mover<C> {
    fn action(self, old: Action) -> Option<Action> {
        resolve(self.new.actions(), &old.to_string())
    }

    fn goal(self, old: Goal) -> Option<Goal> {
        resolve(self.new.goals(), &old.to_string())
    }

    fn fact(self, old: Fact) -> Option<Fact> {
        resolve(self.new.facts(), &old.to_string())
    }

    fn kind(self, old: Target) -> Option<Target> {
        resolve(self.new.targets(), &old.to_string())
    }

    fn actions(self, old: ActionSet<Domain<C>>) -> ActionSet<Domain<C>> {
        if old == ActionSet::all() { old } else { old.iter().filter_map(|action| self.action(action)).collect() }
    }

    /// Ends the steps and goals that will not last, while observers can still tell what their ids mean.
    fn wind_up(self, world: &mut World, changes: &mut BTreeSet<String>) {
        let mut agents = world.query::<(Entity, &mut GoapAgent<Domain<C>>, &mut Activity<Domain<C>>)>();
        let mut journal = Journal::default();
        for (entity, mut agent, mut activity) in agents.iter_mut(world).filter(|(.., activity)| !activity.is_copy) {
            let mut scribe = Scribe { entity, activity: &mut activity, journal: &mut journal };
            scribe.reconcile(&mut agent);
            let mut moved = agent.clone();
            self.agent(&mut moved, changes);
            let doings = |agent: &GoapAgent<_>| (agent.step().is_some(), agent.goal().is_some(), agent.is_on_order());
            if doings(&moved) != doings(&agent) {
                agent.finish_on_the_way(Outcome::Interrupted);
                scribe.wind_up(moved.goal().and(agent.goal()), moved.is_on_order());
            }
        }
        let mut claims = world.resource_mut::<Claims<Domain<C>>>();
        journal.freed.into_iter().for_each(|target| claims.release(target));
        world.resource_mut::<Outbox<Domain<C>>>().push(journal.entries);
        deliver::<Domain<C>>(world);
    }

    fn agent(self, agent: &mut GoapAgent<Domain<C>>, changes: &mut BTreeSet<String>) {
        if agent.domain() == self.old {
            let mut odometer = agent.odometer;
            let told = self.new.adopt(agent, &mut odometer).map_or_else(|why| why.to_string(), |it| it.to_string());
            changes.extend(told.lines().map(str::to_owned));
        }
    }

    fn activity(self, activity: &mut Activity<Domain<C>>) {
        activity.goal = activity.goal.and_then(|goal| self.goal(goal));
        activity.step = activity.step.and_then(|(action, phase)| Some((self.action(action)?, phase)));
        activity.kind = activity.kind.and_then(|kind| self.kind(kind));
        (activity.sought, activity.planner) = (None, None);
        if let Some(ties) = &mut activity.ties {
            ties.kept = ties.kept.iter().filter_map(|&(kind, held)| Some((self.kind(kind)?, held))).collect();
            ties.missed = ties.missed.iter().filter_map(|&kind| self.kind(kind)).collect();
        }
    }

    fn costs(self, costs: &mut Costs<Domain<C>>) {
        let leg = |(from, to): (Option<Target>, Target)| match from {
            Some(from) => Some((Some(self.kind(from)?), self.kind(to)?)),
            None => Some((None, self.kind(to)?)),
        };
        let way = |(ends, route): (_, Option<Fact>)| match route {
            Some(route) => Some((leg(ends)?, Some(self.fact(route)?))),
            None => Some((leg(ends)?, None)),
        };
        costs.added = costs.added.iter().filter_map(|(&action, &cost)| Some((self.action(action)?, cost))).collect();
        costs.travel = costs.travel.iter().filter_map(|(&key, &cost)| Some((way(key)?, cost))).collect();
    }

    fn policy(self, Policy { serving, rests, kept }: &mut Policy<Domain<C>>) {
        *serving = serving.iter().filter_map(|&(goal, set)| Some((self.goal(goal)?, self.actions(set)))).collect();
        rests.iter_mut().for_each(|Rest { actions, .. }| *actions = self.actions(*actions));
        *kept = kept.iter().filter_map(|&kind| self.kind(kind)).collect();
    }

    /// A value that the game has not changed, or that is now out of range, gives way to the file's.
    fn tuning(self, old: Tuning<Domain<C>>) -> Tuning<Domain<C>> {
        old.changes().fold(Tuning::of(self.new.state()), |tuning, (tunable, value)| {
            let tunable = Tunable::__named(self.new, &tunable.to_string());
            tunable.and_then(|tunable| tuning.with(tunable, value).ok()).unwrap_or(tuning)
        })
    }

    fn targets(self, world: &mut World) {
        let mut entities = holders::<GoapTarget<Domain<C>>>(world);
        entities.extend(holders::<LostKinds<C>>(world));
        for entity in BTreeSet::from_iter(entities) {
            // An observer of one target may have despawned another.
            world.get_entity_mut(entity).into_iter().for_each(|entity| self.target(entity));
        }
    }

    fn target(self, mut entity: EntityWorldMut) {
        let (listed, lost) = (entity.get::<GoapTarget<Domain<C>>>().copied(), entity.take::<LostKinds<C>>());
        let (lost, removed) = lost.map_or((Vec::new(), None), |lost| (lost.names, lost.removed));
        let Some(old) = listed.or(removed) else { return };
        let (mut kinds, mut names) = (Vec::new(), Vec::new());
        for name in listed.iter().flat_map(GoapTarget::kinds).map(|kind| kind.to_string()).chain(lost) {
            match resolve(self.new.targets(), &name) {
                Some(kind) => kinds.push(kind),
                None => names.push(name),
            }
        }
        let new = old.with_only(&kinds);
        if !names.is_empty() {
            entity.insert(LostKinds { names, removed: new.is_none().then_some(old) });
        }
        match (new, entity.get_mut::<GoapTarget<Domain<C>>>()) {
            (Some(new), Some(mut target)) => *target = new,
            (Some(new), None) => _ = entity.insert(new),
            (None, _) => _ = entity.remove::<GoapTarget<Domain<C>>>(),
        }
    }
}
