//! The web inspector, as a plugin.

use crate::costs::Priced;
use crate::{Activity, AgentEvent, Claims, Costs, GoapAgent, GoapSet, GoapTarget};
use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::InternedScheduleLabel;
use goap_core::Domain;
use goap_inspect::{Frame, Inspector};
use std::fmt;
use std::sync::Arc;

type Locate = dyn Fn(&World, Entity) -> Option<[f32; 2]> + Send + Sync;
type Show = fn(&mut World, &mut Frame, &Locate);

/// Serves a live page about the agents of every [`GoapPlugin`](crate::GoapPlugin), on `127.0.0.1`.
///
/// It prints the page's address at startup. Agents go by their [`Name`]s, and while the page has
/// paused the game no system in a [`GoapSet`] runs.
pub struct GoapInspectorPlugin {
    port: u16,
    locate: Arc<Locate>,
}

impl GoapInspectorPlugin {
    /// An inspector on any free port, without a map.
    pub fn new() -> Self {
        Self { port: 0, locate: Arc::new(|_, _| None) }
    }

    /// Serves on `port`. If that fails, the error goes to Bevy's error handler.
    #[must_use]
    pub fn with_port(mut self, port: u16) -> Self {
        self.port = port;
        self
    }

    /// Draws the agents and targets that have a `P` on a map, where `y` grows downward.
    #[must_use]
    pub fn with_position<P: Component>(mut self, position: impl Fn(&P) -> [f32; 2] + Send + Sync + 'static) -> Self {
        self.locate = Arc::new(move |world, entity| world.get(entity).map(&position));
        self
    }
}

impl Plugin for GoapInspectorPlugin {
    fn build(&self, app: &mut App) {
        let (port, locate) = (self.port, self.locate.clone());
        app.add_systems(PreStartup, move |mut commands: Commands| -> Result {
            let inspector = Inspector::serve("Bevy", port)?;
            eprintln!("goap inspector: {}", inspector.url());
            commands.insert_resource(GoapInspector { inspector, locate: locate.clone(), is_ticking: true });
            Ok(())
        });
    }
}

impl Default for GoapInspectorPlugin {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for GoapInspectorPlugin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("GoapInspectorPlugin").field("port", &self.port).finish_non_exhaustive()
    }
}

/// The running inspector, from `Startup` on. Removing this resource stops it.
#[derive(Resource, Clone)]
pub struct GoapInspector {
    inspector: Inspector,
    locate: Arc<Locate>,
    is_ticking: bool,
}

impl GoapInspector {
    /// The page's address: `http://127.0.0.1:PORT`.
    pub fn url(&self) -> String {
        self.inspector.url()
    }
}

impl fmt::Debug for GoapInspector {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("GoapInspector").field(&self.inspector).finish()
    }
}

#[derive(Resource, Default)]
struct Domains(Vec<Show>);

/// Readies a domain for an inspector, whose plugin may come before or after, or never.
pub(crate) fn register<D: Domain>(app: &mut App, schedule: InternedScheduleLabel) {
    use GoapSet::{Act, Begin, Claim, Decide, Sense, Settle};
    // The page has one picture for all domains, so the first one's schedule sets the pace.
    if !app.world().contains_resource::<Domains>() {
        let show = show.after(Settle).run_if(is_ticking);
        app.add_systems(schedule, (take_turn.before(Sense), show).run_if(resource_exists::<GoapInspector>));
    }
    app.world_mut().get_resource_or_init::<Domains>().0.push(show_domain::<D>);
    app.configure_sets(schedule, (Sense, Decide, Claim, Begin, Act, Settle).run_if(is_ticking));
    app.add_observer(record::<D>);
}

fn take_turn(mut running: ResMut<GoapInspector>) {
    running.is_ticking = running.inspector.should_tick();
}

fn is_ticking(running: Option<Res<GoapInspector>>) -> bool {
    running.is_none_or(|running| running.is_ticking)
}

fn record<D: Domain>(did: On<AgentEvent<D>>, running: Option<Res<GoapInspector>>, agents: Query<&GoapAgent<D>>) {
    if let Some(running) = running
        && let Ok(agent) = agents.get(did.entity)
    {
        running.inspector.record(id(did.entity), agent, [did.event]);
    }
}

fn show(world: &mut World) {
    let Some(running) = world.get_resource::<GoapInspector>().cloned() else { return };
    let mut frame = running.inspector.frame();
    for show_domain in world.resource::<Domains>().0.clone() {
        show_domain(world, &mut frame, &*running.locate);
    }
}

fn show_domain<D: Domain>(world: &mut World, frame: &mut Frame, locate: &Locate) {
    let mut agents = world.query::<(Entity, &GoapAgent<D>, &Activity<D>, Option<&Costs<D>>, Option<&Name>)>();
    for (entity, agent, activity, costs, name) in agents.iter(world) {
        let mut report = frame.agent(id(entity), agent);
        report.costs(&mut Priced(costs));
        match name {
            Some(name) => report.name(name),
            None => report.name(format_args!("{} {entity}", D::NAME)),
        };
        if let Some(position) = locate(world, entity) {
            report.at(position);
        }
        if let Some(destination) = activity.approaching().and_then(|target| locate(world, target)) {
            report.heading_to(destination);
        }
    }
    for (entity, target) in world.query::<(Entity, &GoapTarget<D>)>().iter(world) {
        if let Some(position) = locate(world, entity) {
            let has_room = world.resource::<Claims<D>>().count(entity) < target.capacity();
            frame.target(target.kind(), position).available(has_room);
        }
    }
}

/// Small while the generation is, so that it reads well in the page's addresses.
fn id(entity: Entity) -> u64 {
    u64::from(entity.generation().to_bits()) << 32 | u64::from(entity.index_u32())
}
