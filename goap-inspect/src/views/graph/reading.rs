//! How the cards of a graph stand in a state.

use super::outline::{Outline, Subject};
use crate::views::json::nth;
use crate::views::obstacle::Obstacle;
use goap_core::Domain;
use serde::Serialize;

#[derive(Serialize)]
pub struct Reading {
    /// One for each of the card's conditions.
    holds: Vec<bool>,
    /// The action's cost or the goal's priority; `None` for an order.
    amount: Option<i64>,
    obstacle: Option<Obstacle>,
}

/// An agent as it is, or as a question supposes it to be.
pub trait Situation<D: Domain> {
    fn state(&self) -> D::State;
    /// What becomes of the cost or the priority that the domain declares.
    fn amount(&self, subject: Subject, declared: i64) -> i64;
    fn obstacle(&self, action: D::Action) -> Option<Obstacle>;
}

impl Reading {
    pub(super) fn of<D: Domain>(subject: Subject, outline: &Outline<D>, situation: &impl Situation<D>) -> Self {
        let state = situation.state();
        let domain = D::of_state(state);
        Self {
            holds: outline.requirements.iter().map(|each| each.expression.holds(state)).collect(),
            amount: outline.amount.map(|declared| situation.amount(subject, declared.value(state))),
            obstacle: if let Subject::Action(index) = subject {
                situation.obstacle(nth(domain.actions(), index))
            } else {
                None
            },
        }
    }
}
