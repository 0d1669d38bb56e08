//! The journeys of a `check`, which its `travel` prices.

use super::rules::{Condition, Rule};
use crate::model::{Check, Clause, Model};

/// Why a journey cannot be made.
pub enum Hindrance<'a> {
    Barred,
    Condition(&'a Condition),
    Never(&'a Clause),
}

pub struct Journeys<'a> {
    model: &'a Model,
    check: &'a Check,
    rule: Option<Rule>,
}

/// The end of a journey.
pub struct Arrival {
    /// `None` if no fact has changed.
    pub state: Option<Vec<i64>>,
    pub cost: u64,
}

impl<'a> Journeys<'a> {
    pub fn new(model: &'a Model, check: &'a Check) -> Self {
        Self { model, check, rule: model.travel.as_ref().map(|travel| Rule::of_travel(model, travel)) }
    }

    /// The steps that making one counts as.
    pub fn weight(&self) -> usize {
        4 * self.check.travel.len()
            + self.rule.as_ref().map_or(0, |rule| 2 * rule.weight + self.model.facts.members.len())
    }

    /// Whether an action may be worth taking for its journey alone.
    pub fn are_of_use(&self) -> bool {
        !self.check.travel.is_empty() && (self.rule.is_some() || !self.model.route_facts.is_empty())
    }

    pub fn make(&self, state: &[i64], from: Option<usize>, to: usize) -> Result<Arrival, Hindrance<'_>> {
        let distance = self.fare(from, to, self.model.open_routes(state)).ok_or(Hindrance::Barred)?;
        let Some((travel, rule)) = self.model.travel.as_ref().zip(self.rule.as_ref()).filter(|_| distance > 0) else {
            return Ok(Arrival { state: None, cost: distance });
        };
        let mut before = state.to_vec();
        before[travel.distance] = distance.min(i32::MAX as u64) as i64;
        if let Some(unmet) = rule.conditions.iter().find(|condition| condition.expr.evaluate(&before) == 0) {
            return Err(Hindrance::Condition(unmet));
        }
        let (mut after, cost) = travel.outcome(self.model, &before);
        after[travel.distance] = state[travel.distance];
        match self.model.never.iter().find(|clause| clause.expr.evaluate(&after) != 0) {
            Some(clause) => Err(Hindrance::Never(clause)),
            None => Ok(Arrival { state: Some(after), cost }),
        }
    }

    /// The price of going to a target, or nothing where the way is barred. A later leg overrides
    /// an earlier one, and one that says where it starts overrides those that do not.
    ///
    /// As in the planner, staying at a target is a way like any other. Only a leg that names that
    /// one target at both ends prices it.
    fn fare(&self, from: Option<usize>, to: usize, open_routes: usize) -> Option<u64> {
        let legs = &self.check.travel;
        if from == Some(to) {
            let stay = legs.iter().rfind(|leg| leg.to == [to] && leg.from.as_ref() == Some(&leg.to));
            return stay.map_or(Some(0), |leg| leg.prices[open_routes]);
        }
        let arrivals = || legs.iter().rev().filter(|leg| leg.to.contains(&to));
        let exact =
            arrivals().find(|leg| leg.from.as_ref().zip(from).is_some_and(|(starts, from)| starts.contains(&from)));
        exact.or_else(|| arrivals().find(|leg| leg.from.is_none())).map_or(Some(0), |leg| leg.prices[open_routes])
    }
}
