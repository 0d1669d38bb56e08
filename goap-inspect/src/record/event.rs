//! An event, with the facts and the plan that went with it.

use goap_core::{Agent, Domain, Event, Outcome};
use std::any::Any;
use std::sync::Arc;

/// A [`RecordedEvent`] of any domain. It is put into words only on demand.
pub type AnyEvent = Arc<dyn Any + Send + Sync>;

pub struct RecordedEvent<D: Domain> {
    pub tick: u64,
    pub event: Event<D>,
    /// The facts that its search saw, or else those after it.
    pub state: D::State,
    pub plan: Option<NewPlan<D>>,
}

pub struct NewPlan<D: Domain> {
    pub steps: Box<[D::Action]>,
    pub cost: u32,
    /// Whether its first step failed in the same tick, which took the other steps with it.
    pub is_cut_short: bool,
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
}

pub fn record_events<D: Domain, T>(tick: u64, agent: &Agent<D, T>, events: &[Event<D>]) -> Vec<AnyEvent> {
    let record = |(position, &event): (usize, &Event<D>)| {
        let plan = matches!(event, Event::Planned(..)).then(|| NewPlan::of(agent, &events[position..]));
        let is_search = matches!(event, Event::Planned(..) | Event::SearchFailed(..));
        let state = if is_search { agent.searched_from() } else { agent.state() };
        Arc::new(RecordedEvent { tick, event, state, plan }) as AnyEvent
    };
    events.iter().enumerate().map(record).collect()
}
