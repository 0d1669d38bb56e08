//! Describes the game to the page.

use super::{GoapInspector, Locate};
use crate::policy::CommonPolicy;
use crate::scout::{Findings, Scout};
use crate::terrain::Terrain;
use crate::{Activity, AgentEvent, Claims, Costs, GoapAgent, GoapTarget, Policy};
use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use goap_core::Domain;
use goap_inspect::Frame;

type Show = fn(&mut World, &mut Frame, &Locate);

#[derive(Resource, Default)]
struct Domains(Vec<Show>);

pub(super) fn register<D: Domain, P: Component>(app: &mut App) {
    app.world_mut().get_resource_or_init::<Domains>().0.push(show_domain::<D, P>);
    app.add_observer(record::<D>);
}

fn record<D: Domain>(did: On<AgentEvent<D>>, running: Option<Res<GoapInspector>>, agents: Query<&GoapAgent<D>>) {
    if let Some(running) = running
        && let Ok(agent) = agents.get(did.entity)
    {
        running.inspector.record(id(did.entity), agent, [did.event]);
    }
}

pub(super) fn show(world: &mut World) {
    let Some(running) = world.get_resource::<GoapInspector>().cloned() else { return };
    let mut frame = running.inspector.frame();
    for show_domain in world.resource::<Domains>().0.clone() {
        show_domain(world, &mut frame, &*running.locate);
    }
}

type Parts<'a, D> =
    (Entity, &'a GoapAgent<D>, &'a Activity<D>, Option<&'a Policy<D>>, Option<&'a Costs<D>>, Option<&'a Name>);

fn show_domain<D: Domain, P: Component>(world: &mut World, frame: &mut Frame, locate: &Locate) {
    let (mut agents, mut targets) = (world.query::<Parts<D>>(), world.query::<(Entity, &GoapTarget<D>)>());
    Terrain::<D, P>::with_survey(world, |world, survey| {
        let (claims, common) = (world.resource::<Claims<D>>(), &world.resource::<CommonPolicy<D>>().0);
        for (entity, agent, activity, policy, costs, name) in agents.iter(world) {
            let (policy, findings) = (policy.unwrap_or(common), &mut Findings::default());
            let mut scout = Scout { agent: entity, activity, policy, costs, survey, claims, findings };
            let mut report = frame.agent(id(entity), agent);
            report.costs(&mut scout);
            match name {
                Some(name) => report.name(name),
                None => report.name(format_args!("{} {entity}", agent.domain().name())),
            };
            if let Some(position) = locate(world, entity) {
                report.at(position);
            }
            if let Some(destination) = activity.approaching().and_then(|target| locate(world, target)) {
                report.heading_to(destination);
            }
            report.route(route(agent, &scout).filter_map(|target| locate(world, target)));
        }
        for (entity, target) in targets.iter(world) {
            if let Some(position) = locate(world, entity) {
                let mut report = frame.target(target.kind(), position);
                report.available(claims.count(entity) < target.capacity());
                let others: Vec<_> = target.kinds().skip(1).map(|kind| kind.to_string()).collect();
                if !others.is_empty() {
                    report.note(format_args!("also {}", others.join(", ")));
                }
            }
        }
    });
}

/// The targets that the agent's steps would get, as things stand.
fn route<D: Domain, P: Component>(agent: &GoapAgent<D>, scout: &Scout<D, P>) -> impl Iterator<Item = Entity> {
    let (mut here, mut claimed) = (scout.agent, scout.activity.target());
    agent.waypoints().zip(agent.planned_targets()).filter_map(move |(waypoint, planned)| {
        let kind = waypoint?.target();
        let known = claimed.take().or(scout.kept(kind).map(|held| held.target)).or(planned);
        here = known.or_else(|| scout.prospects(here, kind, 1).pop().map(|found| found.entity))?;
        Some(here)
    })
}

/// Small while the generation is, so that it reads well in the page's addresses.
fn id(entity: Entity) -> u64 {
    u64::from(entity.generation().to_bits()) << 32 | u64::from(entity.index_u32())
}
