//! What an action, a goal or an order has to say for its card.

use crate::record::order::OrderData;
use crate::views::json::nth;
use goap_core::Domain;
use goap_core::explain::{ActionDefinition, Expression, GoalDefinition};
use serde::Serialize;

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(tag = "kind", content = "index", rename_all = "camelCase")]
pub enum Subject {
    Action(usize),
    /// A goal or, with the number after the last, an order.
    Goal(usize),
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Clause {
    Needs,
    Implied,
    While,
    When,
}

pub struct Requirement<D: Domain> {
    pub clause: Clause,
    pub expression: Expression<D>,
    /// Its words, where they are not the expression's.
    wording: Option<String>,
}

impl<D: Domain> Requirement<D> {
    fn needed(expression: Expression<D>) -> Self {
        Self {
            clause: if expression.is_implied() { Clause::Implied } else { Clause::Needs },
            expression,
            wording: None,
        }
    }

    pub fn text(&self) -> String {
        match (self.clause, &self.wording) {
            (_, Some(wording)) => wording.clone(),
            (Clause::While, _) => format!("while {}", self.expression),
            (Clause::When, _) => format!("when {}", self.expression),
            _ => self.expression.to_string(),
        }
    }
}

pub struct Outline<D: Domain> {
    pub requirements: Vec<Requirement<D>>,
    /// The cost or the priority; `None` for an order, whose priority is no formula.
    pub amount: Option<Expression<D>>,
}

impl<D: Domain> Outline<D> {
    pub fn of(domain: D, subject: Subject, order: Option<&OrderData>) -> Self {
        let besides = |clause| move |expression| Requirement { clause, expression, wording: None };
        match subject {
            Subject::Action(index) => {
                let action = ActionDefinition::<D>::of(nth(domain.actions(), index));
                let all =
                    action.requires().map(Requirement::needed).chain(action.maintains().map(besides(Clause::While)));
                Self { requirements: all.collect(), amount: Some(action.cost()) }
            }
            Subject::Goal(index) if index < domain.goals().len() => {
                let goal = GoalDefinition::<D>::of(nth(domain.goals(), index));
                let all = goal.wants().map(Requirement::needed).chain(goal.when().map(besides(Clause::When)));
                Self { requirements: all.collect(), amount: Some(goal.priority()) }
            }
            Subject::Goal(_) => {
                Self { requirements: order.map(|order| of_order(domain, order)).unwrap_or_default(), amount: None }
            }
        }
    }
}

fn of_order<D: Domain>(domain: D, order: &OrderData) -> Vec<Requirement<D>> {
    let Ok(wants) = order.wants(domain) else { return Vec::new() };
    let extreme = wants.extreme.map(|extreme| (extreme.reaching(extreme.top()), extreme.text()));
    let parts = extreme.into_iter().chain(wants.conditions.iter().map(|&condition| (condition, condition.to_string())));
    let requirement = |(condition, wording)| Requirement {
        clause: Clause::Needs,
        expression: Expression::of(&condition),
        wording: Some(wording),
    };
    parts.map(requirement).collect()
}
