//! An event, with the facts and the plan that went with it.

use super::order::OrderData;
use super::{index_of, numbers_of};
use goap_core::{Agent, Domain, Event, GoalEnd, Order, Outcome};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// An event of any domain. It is put into words only on demand.
pub trait AnyEvent: Send + Sync {
    fn tell(&self) -> Told;
    /// Each fact as a number: those that its search saw, or else those after it.
    fn facts(&self) -> Vec<i32>;
}

/// An event in words, as a timeline shows it and a recording keeps it.
#[derive(Clone, Deserialize, Serialize)]
pub struct Told {
    pub tick: u64,
    kind: Kind,
    /// The number of its goal or its action.
    subject: usize,
    tone: Tone,
    text: String,
    /// The order that its search was for.
    order: Option<Box<OrderData>>,
    plan: Option<ToldPlan>,
}

#[derive(Clone, Copy, Deserialize, Serialize)]
#[serde(rename_all = "camelCase")]
enum Kind {
    Other,
    GoalStarted,
    GoalEnded,
    Planned,
    SearchFailed,
    Unproved,
    StepStarted,
    StepEnded,
}

#[derive(Clone, Copy, Deserialize, Serialize)]
#[serde(rename_all = "camelCase")]
enum Tone {
    Plain,
    Good,
    Bad,
    Mixed,
}

#[derive(Clone, Deserialize, Serialize)]
#[serde(rename_all = "camelCase")]
struct ToldPlan {
    steps: Vec<usize>,
    cost: u32,
    /// An agent may set out on the first part of a plan that is too long to hold.
    is_cut_short: bool,
}

pub struct RecordedEvent<D: Domain> {
    tick: u64,
    event: Event<D>,
    state: D::State,
    plan: Option<ToldPlan>,
    order: Option<Box<Order<D>>>,
    _alive: D::Keeper,
}

impl<D: Domain> RecordedEvent<D> {
    pub fn of<T>(tick: u64, agent: &Agent<D, T>, event: Event<D>) -> Arc<dyn AnyEvent> {
        let is_for_goal = matches!(event, Event::Planned(..) | Event::SearchFailed(..) | Event::GoalBlocked(..));
        let is_for_order =
            matches!(event, Event::OrderPlanned(_) | Event::OrderSearchFailed(_) | Event::OrderBlocked(_));
        let plan = matches!(event, Event::Planned(..) | Event::OrderPlanned(_)).then(|| agent.latest_plan());
        let plan = plan.map(|plan| ToldPlan {
            steps: plan.actions().iter().copied().map(index_of).collect(),
            cost: plan.cost(),
            is_cut_short: agent.is_plan_partial() && plan.actions().len() == agent.domain().max_steps(),
        });
        Arc::new(Self {
            tick,
            event,
            state: if is_for_goal || is_for_order { agent.searched_from() } else { agent.state() },
            plan,
            order: agent.order().filter(|_| is_for_order).cloned().map(Box::new),
            _alive: agent.domain().keeper(),
        })
    }
}

impl<D: Domain> AnyEvent for RecordedEvent<D> {
    fn tell(&self) -> Told {
        let order = D::of_state(self.state).goals().len();
        let (kind, subject, tone) = match self.event {
            Event::GoalStarted(goal) => (Kind::GoalStarted, index_of(goal), Tone::Plain),
            Event::GoalEnded(goal, why) => (Kind::GoalEnded, index_of(goal), tone_of_end(why)),
            Event::Planned(goal, _) => (Kind::Planned, index_of(goal), Tone::Plain),
            Event::SearchFailed(goal, _) | Event::GoalBlocked(goal, _) => {
                (Kind::SearchFailed, index_of(goal), Tone::Bad)
            }
            Event::OrderStarted => (Kind::GoalStarted, order, Tone::Plain),
            Event::OrderEnded(why) => (Kind::GoalEnded, order, tone_of_end(why)),
            Event::OrderPlanned(_) => (Kind::Planned, order, Tone::Plain),
            Event::OrderSearchFailed(_) | Event::OrderBlocked(_) => (Kind::SearchFailed, order, Tone::Bad),
            Event::Unproved { .. } => (Kind::Unproved, 0, Tone::Mixed),
            Event::StepStarted(action) => (Kind::StepStarted, index_of(action), Tone::Plain),
            Event::StepEnded(action, why) => (Kind::StepEnded, index_of(action), tone_of_outcome(why.outcome())),
            _ => (Kind::Other, 0, Tone::Plain),
        };
        let (text, order) = (self.event.to_string(), self.order.as_deref().map(OrderData::of).map(Box::new));
        Told { tick: self.tick, kind, subject, tone, text, order, plan: self.plan.clone() }
    }

    fn facts(&self) -> Vec<i32> {
        numbers_of::<D>(self.state).take(D::of_state(self.state).facts().len()).collect()
    }
}

fn tone_of_end(end: GoalEnd) -> Tone {
    match end {
        GoalEnd::Met => Tone::Good,
        GoalEnd::Failed => Tone::Bad,
        _ => Tone::Mixed,
    }
}

fn tone_of_outcome(outcome: Outcome) -> Tone {
    match outcome {
        Outcome::Done => Tone::Good,
        Outcome::Failed => Tone::Bad,
        Outcome::Interrupted => Tone::Mixed,
    }
}
