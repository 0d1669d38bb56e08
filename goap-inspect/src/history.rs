//! The latest events of each agent.

use crate::catalog::{index_of, indices, state_to_json};
use crate::scene::{Key, Scene};
use goap_core::{Agent, Domain, Event, GoalEnd, Outcome};
use serde_json::{Value as Json, json};
use std::collections::{HashMap, HashSet, VecDeque};
use std::sync::Arc;

/// Timelines share this many entries, though none gets more than the longest or fewer than the shortest.
const SHARED_ENTRIES: usize = 200_000;
const LONGEST: usize = 256;
const SHORTEST: usize = 8;

/// Holds even for a game that records ever new ids and never reports a frame.
const MOST_TIMELINES: usize = 200_000;

/// An event, with the facts that its search saw or else those after it. It is put into words only on demand.
pub trait Entry: Send + Sync {
    fn to_json(&self) -> Json;
}

struct Moment<D: Domain> {
    tick: u64,
    event: Event<D>,
    state: D::State,
    plan: Option<NewPlan<D>>,
}

struct NewPlan<D: Domain> {
    steps: Box<[D::Action]>,
    cost: u32,
    /// Whether its first step failed in the same tick, which took the other steps with it.
    is_cut_short: bool,
}

impl<D: Domain> NewPlan<D> {
    fn of<T>(agent: &Agent<D, T>, later: &[Event<D>]) -> Self {
        let ended = later.iter().find_map(|event| match *event {
            Event::StepEnded(action, why) => Some((action, why.outcome())),
            _ => None,
        });
        let steps = ended.map(|(first, _)| first).into_iter().chain(agent.plan()).collect();
        Self {
            steps,
            cost: agent.plan_cost(),
            is_cut_short: ended.is_some_and(|(_, outcome)| outcome != Outcome::Done),
        }
    }

    fn to_json(&self) -> Json {
        json!({ "steps": indices::<D>(&self.steps), "cost": self.cost, "isCutShort": self.is_cut_short })
    }
}

pub fn entries<D: Domain, T>(tick: u64, agent: &Agent<D, T>, events: &[Event<D>]) -> Vec<Arc<dyn Entry>> {
    let entry = |(position, &event): (usize, &Event<D>)| {
        let plan = matches!(event, Event::Planned(..)).then(|| NewPlan::of(agent, &events[position..]));
        let is_search = matches!(event, Event::Planned(..) | Event::SearchFailed(..));
        let state = if is_search { agent.searched_from() } else { agent.state() };
        Arc::new(Moment { tick, event, state, plan }) as Arc<dyn Entry>
    };
    events.iter().enumerate().map(entry).collect()
}

impl<D: Domain> Entry for Moment<D> {
    fn to_json(&self) -> Json {
        let (of_goal, of_action) = (|goal| index_of(D::GOALS, goal), |action| index_of(D::ACTIONS, action));
        let (kind, subject, tone) = match self.event {
            Event::GoalStarted(goal) => ("goalStarted", of_goal(goal), "plain"),
            Event::GoalEnded(goal, GoalEnd::Met) => ("goalEnded", of_goal(goal), "good"),
            Event::GoalEnded(goal, GoalEnd::Failed) => ("goalEnded", of_goal(goal), "bad"),
            Event::GoalEnded(goal, _) => ("goalEnded", of_goal(goal), "mixed"),
            Event::Planned(goal, _) => ("planned", of_goal(goal), "plain"),
            Event::SearchFailed(goal, _) => ("searchFailed", of_goal(goal), "bad"),
            Event::StepStarted(action) => ("stepStarted", of_action(action), "plain"),
            Event::StepEnded(action, why) => match why.outcome() {
                Outcome::Done => ("stepEnded", of_action(action), "good"),
                Outcome::Failed => ("stepEnded", of_action(action), "bad"),
                Outcome::Interrupted => ("stepEnded", of_action(action), "mixed"),
            },
            _ => ("other", 0, "plain"),
        };
        json!({
            "tick": self.tick,
            "kind": kind,
            "subject": subject,
            "tone": tone,
            "text": self.event.to_string(),
            "facts": state_to_json::<D>(self.state),
            "plan": self.plan.as_ref().map(NewPlan::to_json),
        })
    }
}

#[derive(Clone, Default)]
pub struct Timeline {
    /// How many entries it has ever had.
    pub count: u64,
    pub entries: VecDeque<Arc<dyn Entry>>,
}

#[derive(Default)]
pub struct History {
    timelines: HashMap<Key, Timeline>,
}

impl History {
    pub fn extend(&mut self, key: Key, entries: Vec<Arc<dyn Entry>>) {
        let agents = self.timelines.len();
        if agents >= MOST_TIMELINES && !self.timelines.contains_key(&key) {
            return;
        }
        let length = (SHARED_ENTRIES / agents.max(1)).clamp(SHORTEST, LONGEST);
        let timeline = self.timelines.entry(key).or_default();
        timeline.count += entries.len() as u64;
        timeline.entries.extend(entries);
        timeline.entries.drain(..timeline.entries.len().saturating_sub(length));
    }

    /// Forgets the agents that `scene` does not know.
    pub fn prune(&mut self, scene: &Scene, cast_changed: bool) {
        if cast_changed || self.timelines.len() > scene.rows.len() + scene.gone.len() {
            let known: HashSet<_> = scene.everyone().map(|row| row.key).collect();
            self.timelines.retain(|key, _| known.contains(key));
        }
    }

    pub fn timeline(&self, key: Key) -> Timeline {
        self.timelines.get(&key).cloned().unwrap_or_default()
    }
}
