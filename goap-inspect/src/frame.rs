//! How a game describes its world.

use crate::record::actor_answers::ActorAnswers;
use crate::record::key::AgentKey;
use crate::record::scene::{AgentRecord, MapTarget, Position, Scene, unshared};
use crate::record::toll::Toll;
use crate::server::api::Api;
use crate::views::domains::Identity;
use goap_core::{Actor, Agent, Domain};

use std::fmt::{self, Display, Write};
use std::marker::PhantomData;
use std::vec;

/// While the game is paused, agents are reported in detail until this many questions have been put.
const QUESTIONS_PER_FRAME: usize = 1 << 20;

/// A recording has an actor's costs from each tick on which its agent has searched, and once in so many others.
const BETWEEN_PRICES: u64 = 100;

/// The world after one tick. Dropping it hands it to the page.
///
/// Report everything in every frame: an agent that a frame leaves out has left the game.
pub struct Frame<'a> {
    api: &'a Api,
    scene: Scene,
    spare_records: vec::IntoIter<AgentRecord>,
    has_ticked: bool,
    /// Its tick, if it goes into a recording.
    recorded_at: Option<u64>,
    watched: Vec<AgentKey>,
    spare_questions: usize,
    last_domain: Option<(Identity, usize)>,
}

impl<'a> Frame<'a> {
    pub(crate) fn new(api: &'a Api) -> Self {
        let clock = api.store.pace.clock();
        Self {
            api,
            scene: Scene::with_room_of(&api.store.scene()),
            spare_records: api.store.take_spares().into_iter(),
            has_ticked: !clock.is_holding,
            recorded_at: api.store.reel.is_rolling().then(|| api.store.next_tick()),
            watched: api.store.watched(),
            spare_questions: if clock.paused { QUESTIONS_PER_FRAME } else { 0 },
            last_domain: None,
        }
    }

    /// Reports an agent's facts, goal and plan.
    pub fn agent<D: Domain, T>(&mut self, id: u64, agent: &Agent<D, T>) -> AgentReport<'_, D, T> {
        let domain = self.number_of(agent.domain());
        let key = AgentKey { domain, id };
        let store = &self.api.store;
        let is_shown = self.watched.contains(&key) || self.spare_questions > 0;
        let is_due = |tick: u64| tick.wrapping_add(id).is_multiple_of(BETWEEN_PRICES) || store.has_searched(key);
        let (is_detailed, wants_costs) =
            (is_shown || self.recorded_at.is_some(), is_shown || self.recorded_at.is_some_and(is_due));
        if let Some(wait) = Toll::of_wait(key, agent).filter(|_| self.has_ticked && !agent.is_paused()) {
            store.note(|journal| journal.tolls.push(wait));
        }
        if self.spare_questions > 0 {
            self.spare_questions = self.spare_questions.saturating_sub(ActorAnswers::questions(agent.domain()));
        }
        let agents = &mut self.scene.agents;
        let index = agents.len();
        agents.push(AgentRecord::of(key, agent, is_detailed, self.spare_records.next()));
        AgentReport { record: &mut agents[index], held: agent.__held(), wants_costs, types: PhantomData }
    }

    /// Most agents are of the same domain as the one before, which saves taking a lock.
    fn number_of(&mut self, domain: impl Domain) -> usize {
        let known = self.last_domain.filter(|&(last, _)| last == Identity::of(domain));
        let number = known.map_or_else(|| self.api.domains.number_of(domain), |(_, number)| number);
        self.last_domain = Some((Identity::of(domain), number));
        number
    }

    /// Puts a place or a thing on the map, where `y` grows downward. Those of one `kind` look alike.
    pub fn target(&mut self, kind: impl Display, position: impl Into<[f32; 2]>) -> TargetReport<'_> {
        let targets = &mut self.scene.targets;
        let index = targets.len();
        targets.push(MapTarget { kind: kind.to_string(), position: finite(position), note: None, available: true });
        TargetReport(&mut targets[index])
    }

    /// Shows a figure, such as the length of a queue, at the top of the page.
    pub fn counter(&mut self, name: impl Display, value: impl Display) {
        self.scene.counters.push((name.to_string(), value.to_string()));
    }
}

impl Drop for Frame<'_> {
    fn drop(&mut self) {
        self.api.store.publish(std::mem::take(&mut self.scene), self.has_ticked, self.recorded_at.is_some());
    }
}

impl fmt::Debug for Frame<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Frame").field("agents", &self.scene.agents.len()).finish_non_exhaustive()
    }
}

/// What else a [`Frame`] can be told of an agent. All of it is optional.
pub struct AgentReport<'a, D: Domain, T = ()> {
    record: &'a mut AgentRecord,
    held: D::StepChoice,
    wants_costs: bool,
    types: PhantomData<fn(D, T)>,
}

impl<D: Domain, T> AgentReport<'_, D, T> {
    /// What the page calls it, in place of its domain and id.
    pub fn name(&mut self, name: impl Display) -> &mut Self {
        self.record.name.clear();
        // Only `name` itself can fail, and what it has written by then will do.
        _ = write!(self.record.name, "{name}");
        self
    }

    /// Puts it on the map. A position that is not finite counts as none.
    pub fn at(&mut self, position: impl Into<[f32; 2]>) -> &mut Self {
        self.record.position = finite(position);
        self
    }

    /// Where it is going, which the map shows as a line.
    pub fn heading_to(&mut self, destination: impl Into<[f32; 2]>) -> &mut Self {
        self.record.destination = finite(destination);
        self
    }

    /// The places that its plan will visit: one for each step that has a target, in order. The map draws them for the
    /// chosen agent, and `places` is not read for an agent that no page can show.
    pub fn route(&mut self, places: impl IntoIterator<Item = impl Into<[f32; 2]>>) -> &mut Self {
        if self.record.snapshot.is_detailed() {
            self.record.route.clear();
            self.record.route.extend(places.into_iter().filter_map(finite));
        }
        self
    }

    /// Whether [`costs`](Self::costs) would ask anything: only if a page shows this agent, the game is
    /// paused, or a recording is due to have them.
    pub fn wants_costs(&self) -> bool {
        self.wants_costs
    }

    /// Lets what-if questions count the actor's `added_cost`, `candidates`, `travel_between` or `travel`, and
    /// `actions_for`. It calls nothing else.
    pub fn costs<A: Actor<D, T> + ?Sized>(&mut self, actor: &mut A) -> &mut Self {
        if self.wants_costs()
            && let Some(snapshot) = unshared::<D>(&mut self.record.snapshot)
        {
            snapshot.actor_answers = Some(Box::new(ActorAnswers::of(snapshot.domain(), actor, self.held)));
        }
        self
    }
}

impl<D: Domain, T> fmt::Debug for AgentReport<'_, D, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("AgentReport")
            .field("id", &self.record.key.id)
            .field("name", &self.record.name)
            .finish_non_exhaustive()
    }
}

/// What else a [`Frame`] can be told of a target.
#[derive(Debug)]
pub struct TargetReport<'a>(&'a mut MapTarget);

impl TargetReport<'_> {
    /// A few words to show with it, such as what it holds.
    pub fn note(&mut self, note: impl Display) -> &mut Self {
        self.0.note = Some(note.to_string());
        self
    }

    /// One that is taken or used up is drawn hollow.
    pub fn available(&mut self, available: bool) -> &mut Self {
        self.0.available = available;
        self
    }
}

fn finite(position: impl Into<Position>) -> Option<Position> {
    Some(position.into()).filter(|position| position.iter().all(|each| each.is_finite()))
}
