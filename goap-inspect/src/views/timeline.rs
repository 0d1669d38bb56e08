//! A recorded event, in words.

use super::json::{indices, state_to_json};
use super::order::OrderData;
use crate::record::event::{AnyEvent, NewPlan, RecordedEvent};
use crate::record::index_of;
use goap_core::{Domain, Event, GoalEnd, Outcome};
use serde_json::{Value as Json, json};

pub fn describe<D: Domain>(recorded: &AnyEvent) -> Json {
    let recorded: &RecordedEvent<D> = recorded.downcast_ref().expect("a timeline has events of its agent's domain");
    let order = D::of_state(recorded.state).goals().len();
    let (kind, subject, tone) = match recorded.event {
        Event::GoalStarted(goal) => ("goalStarted", index_of(goal), "plain"),
        Event::GoalEnded(goal, why) => ("goalEnded", index_of(goal), tone_of_end(why)),
        Event::Planned(goal, _) => ("planned", index_of(goal), "plain"),
        Event::SearchFailed(goal, _) | Event::GoalBlocked(goal, _) => ("searchFailed", index_of(goal), "bad"),
        Event::OrderStarted => ("goalStarted", order, "plain"),
        Event::OrderEnded(why) => ("goalEnded", order, tone_of_end(why)),
        Event::OrderPlanned(_) => ("planned", order, "plain"),
        Event::OrderSearchFailed(_) | Event::OrderBlocked(_) => ("searchFailed", order, "bad"),
        Event::Unproved { .. } => ("unproved", 0, "mixed"),
        Event::StepStarted(action) => ("stepStarted", index_of(action), "plain"),
        Event::StepEnded(action, why) => ("stepEnded", index_of(action), tone_of_outcome(why.outcome())),
        _ => ("other", 0, "plain"),
    };
    json!({
        "tick": recorded.tick,
        "kind": kind,
        "subject": subject,
        "tone": tone,
        "text": recorded.event.to_string(),
        "facts": state_to_json::<D>(recorded.state),
        "order": recorded.order.as_deref().map(OrderData::of),
        "plan": recorded.plan.as_ref().map(|plan| plan_to_json(plan, recorded)),
    })
}

fn tone_of_end(end: GoalEnd) -> &'static str {
    match end {
        GoalEnd::Met => "good",
        GoalEnd::Failed => "bad",
        _ => "mixed",
    }
}

fn tone_of_outcome(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::Done => "good",
        Outcome::Failed => "bad",
        Outcome::Interrupted => "mixed",
    }
}

fn plan_to_json<D: Domain>(plan: &NewPlan<D>, recorded: &RecordedEvent<D>) -> Json {
    let end = plan.steps.iter().try_fold(recorded.state, |state, &action| D::apply(state, action));
    let is_met = |end| match recorded.event {
        Event::Planned(goal, _) => D::satisfies(end, goal),
        _ => recorded.order.iter().flat_map(|order| order.conditions()).all(|condition| condition.holds(end)),
    };
    // An agent may set out on the first part of a plan that is too long to hold.
    let is_cut_short = end.is_some_and(|end| !is_met(end));
    json!({ "steps": indices::<D>(&plan.steps), "cost": plan.cost, "isCutShort": is_cut_short })
}
