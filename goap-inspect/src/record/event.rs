//! An event, with the facts and the plan that went with it.

use goap_core::{Agent, Domain, Event, Order};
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
    /// The order that its search was for.
    pub order: Option<Box<Order<D>>>,
    _alive: D::Keeper,
}

pub struct NewPlan<D: Domain> {
    pub steps: Box<[D::Action]>,
    pub cost: u32,
}

impl<D: Domain> RecordedEvent<D> {
    pub fn of<T>(tick: u64, agent: &Agent<D, T>, event: Event<D>) -> AnyEvent {
        let is_for_goal = matches!(event, Event::Planned(..) | Event::SearchFailed(..) | Event::GoalBlocked(..));
        let is_for_order =
            matches!(event, Event::OrderPlanned(_) | Event::OrderSearchFailed(_) | Event::OrderBlocked(_));
        let plan = matches!(event, Event::Planned(..) | Event::OrderPlanned(_)).then(|| agent.latest_plan());
        Arc::new(Self {
            tick,
            event,
            state: if is_for_goal || is_for_order { agent.searched_from() } else { agent.state() },
            plan: plan.map(|plan| NewPlan { steps: plan.actions().into(), cost: plan.cost() }),
            order: agent.order().filter(|_| is_for_order).cloned().map(Box::new),
            _alive: agent.domain().keeper(),
        })
    }
}
