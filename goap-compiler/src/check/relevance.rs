//! Which rules can help a goal: those that move a fact in a direction that something needs.
//!
//! A plan stays valid, and gets no dearer, when all other rules are taken out of it.

use super::rules::Rule;
use crate::model::slope::{Slope, each_slope};
use crate::model::{Bounds, Expr, FactId, Model, Owner};

/// For each fact, the directions in which a change may help. `true` is above `false`.
pub struct Needs<'a> {
    model: &'a Model,
    ranges: Vec<Bounds>,
    pulls: Vec<Option<Slope>>,
    /// The facts whose needs have grown since they were last followed up.
    fresh: Vec<FactId>,
}

impl<'a> Needs<'a> {
    pub fn new(model: &'a Model) -> Self {
        Self { model, ranges: model.ranges(), pulls: vec![None; model.facts.members.len()], fresh: Vec::new() }
    }

    pub fn matters(&self, fact: FactId) -> bool {
        self.pulls[fact].is_some()
    }

    /// Notes that it helps when `expr` moves the way of `pull`.
    pub fn add(&mut self, expr: &Expr, pull: Slope) {
        each_slope(expr, pull, &self.ranges, &mut |fact, slope| {
            let wider = Some(self.pulls[fact].map_or(slope, |known| known.with(slope)));
            if std::mem::replace(&mut self.pulls[fact], wider) != wider {
                self.fresh.push(fact);
            }
        });
    }

    /// Notes that `value` is what `fact` becomes, and so is needed as the fact is.
    fn add_value(&mut self, fact: FactId, value: &Expr) {
        if let Some(pull) = self.pulls[fact] {
            self.add(value, pull);
        }
    }

    /// The directions in which an effect can move its fact, if any.
    fn movement(&self, fact: FactId, value: &Expr) -> Option<Slope> {
        let range = self.ranges[fact];
        let (up, down) = match value {
            Expr::Const(value) => (*value > range.low, *value < range.high),
            _ => value.increment(fact).map_or((true, true), |amount| (amount > 0, amount < 0)),
        };
        match (up, down) {
            (true, true) => Some(Slope::Mixed),
            (true, false) => Some(Slope::Up),
            (false, true) => Some(Slope::Down),
            (false, false) => None,
        }
    }

    fn is_served_by_effect(&self, fact: FactId, value: &Expr) -> bool {
        self.pulls[fact].is_some_and(|pull| self.movement(fact, value).is_some_and(|movement| movement.meets(pull)))
    }

    pub fn is_served_by(&self, rule: &Rule) -> bool {
        rule.effects.iter().any(|(fact, value)| self.is_served_by_effect(*fact, value))
    }

    /// Adds what `never` and journeys need, and all that helpful rules need in turn. Tells which rules help.
    pub fn close(&mut self, rules: &[&Rule]) -> Vec<bool> {
        let model = self.model;
        model.never.iter().for_each(|clause| self.add(&clause.expr, Slope::Down));
        self.add_journeys();
        let mut writers = vec![Vec::new(); self.pulls.len()];
        for (position, rule) in rules.iter().enumerate() {
            rule.effects.iter().for_each(|(fact, value)| writers[*fact].push((position, value)));
        }
        let mut helpful = vec![false; rules.len()];
        while let Some(fact) = self.fresh.pop() {
            let travelled = model.travel.iter().flat_map(|travel| &travel.effects);
            travelled.filter(|effect| effect.fact == fact).for_each(|effect| self.add_value(fact, &effect.value.expr));
            for &(position, value) in &writers[fact] {
                if helpful[position] {
                    self.add_value(fact, value);
                } else if self.is_served_by_effect(fact, value) {
                    helpful[position] = true;
                    self.add_rule(rules[position]);
                }
            }
        }
        helpful
    }

    fn add_journeys(&mut self) {
        let model = self.model;
        model.route_facts.iter().for_each(|&fact| self.add(&Expr::Fact(fact), Slope::Mixed));
        if let Some(travel) = &model.travel {
            Rule::of_travel(model, travel).conditions.iter().for_each(|condition| self.add(&condition.expr, Slope::Up));
            self.add(&travel.cost.expr, Slope::Down);
        }
    }

    pub fn add_rule(&mut self, rule: &Rule) {
        rule.conditions.iter().for_each(|condition| self.add(&condition.expr, Slope::Up));
        if let Owner::Action(action) = rule.owner {
            let action = &self.model.actions.members[action];
            self.add(&action.cost.expr, Slope::Down);
            action.picked_target.iter().for_each(|target| self.add(&target.expr, Slope::Mixed));
        }
        rule.effects.iter().for_each(|(fact, value)| self.add_value(*fact, value));
    }
}
