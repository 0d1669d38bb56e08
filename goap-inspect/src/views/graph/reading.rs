//! How the cards of a graph stand in a state.

use super::card::Subject;
use crate::views::obstacle::Obstacle;
use goap_core::Domain;
use goap_core::explain::{ActionDefinition, GoalDefinition};
use serde::Serialize;

#[derive(Serialize)]
pub struct Reading {
    /// One for each of the card's conditions.
    holds: Vec<bool>,
    /// The action's cost or the goal's priority.
    amount: i64,
    obstacle: Option<Obstacle>,
}

impl Reading {
    /// `amount` may replace the figure that the domain gives.
    pub fn of<D: Domain>(
        subject: Subject,
        state: D::State,
        amount: impl Fn(Subject, i64) -> i64,
        obstacle: impl Fn(D::Action) -> Option<Obstacle>,
    ) -> Self {
        let (declared, obstacle) = match subject {
            Subject::Action(index) => {
                (ActionDefinition::<D>::of(D::ACTIONS[index]).cost(), obstacle(D::ACTIONS[index]))
            }
            Subject::Goal(index) => (GoalDefinition::<D>::of(D::GOALS[index]).priority(), None),
        };
        let holds = subject.conditions::<D>().map(|(_, condition)| condition.holds(state)).collect();
        Self { holds, amount: amount(subject, declared.value(state)), obstacle }
    }
}
