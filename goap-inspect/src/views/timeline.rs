//! A recorded event, in words.

use super::json::{indices, state_to_json};
use crate::record::event::{AnyEvent, NewPlan, RecordedEvent};
use crate::record::index_of;
use goap_core::{Domain, Event, GoalEnd, Outcome};
use serde_json::{Value as Json, json};

pub fn describe<D: Domain>(recorded: &AnyEvent) -> Json {
    let recorded: &RecordedEvent<D> = recorded.downcast_ref().expect("a timeline has events of its agent's domain");
    let (kind, subject, tone) = match recorded.event {
        Event::GoalStarted(goal) => ("goalStarted", index_of(goal), "plain"),
        Event::GoalEnded(goal, why) => ("goalEnded", index_of(goal), tone_of_end(why)),
        Event::Planned(goal, _) => ("planned", index_of(goal), "plain"),
        Event::SearchFailed(goal, _) => ("searchFailed", index_of(goal), "bad"),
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
        "plan": recorded.plan.as_ref().map(plan_to_json),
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

fn plan_to_json<D: Domain>(plan: &NewPlan<D>) -> Json {
    json!({ "steps": indices::<D>(&plan.steps), "cost": plan.cost, "isCutShort": plan.is_cut_short })
}
