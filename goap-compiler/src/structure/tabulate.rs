//! Lays the rules out as the records that the planner reads.

use super::flow::{self, Flow};
use super::resources::{ResourceId, Resources};
use crate::model::slope::{Slope, shift};
use crate::model::{Expr, FactId, Model, Operator};
use crate::tables::{Conjunction, NormalAction, Values};
use goap_shared::structure::{
    Effect, Fact, Formula, JOURNEY, Limit, MOST_SUMS, NONE, Objective, Resource, Rule, Span, Travel, effect,
};
use std::collections::{BTreeMap, BTreeSet};

/// The sums may take this many times the room of the rules' own effects.
const SUM_LINKS_PER_EFFECT: usize = 4;

/// The tables of `goap_shared::structure::Structure`.
#[derive(Default)]
pub struct Records {
    pub facts: Vec<Fact>,
    pub resources: Vec<Resource>,
    pub rules: Vec<Rule>,
    pub actions: Vec<Span>,
    pub objectives: Vec<Objective>,
    pub limits: Vec<Limit>,
    pub effects: Vec<Effect>,
    /// Their expressions are yet to be written.
    pub formulas: Vec<(Expr, Formula)>,
    pub lists: Vec<u32>,
    pub travel: Option<Travel>,
    pub sums: usize,
    pub sum_links: usize,
}

pub(super) fn append<T>(table: &mut Vec<T>, rows: impl IntoIterator<Item = T>) -> Span {
    let start = table.len() as u32;
    table.extend(rows);
    Span { start, end: table.len() as u32 }
}

pub(super) struct Tabulator<'a> {
    pub resources: &'a Resources,
    /// Each resource's place in the new order.
    numbers: Vec<u32>,
    lists: BTreeMap<Vec<u32>, Span>,
    pub records: Records,
}

impl Records {
    /// Each of `goals` is its alternatives, and whether it outgrows its tables.
    pub fn new(
        model: &Model,
        resources: &Resources,
        order: &[ResourceId],
        (actions, flows, journey): (&[flow::Rule<'_>], &[Flow], Option<&NormalAction>),
        goals: &[(Vec<Conjunction>, bool)],
        allowed: &Conjunction,
    ) -> Self {
        let mut writers = vec![Vec::new(); resources.of_fact.len()];
        for rule in actions {
            rule.step.effects.keys().for_each(|&fact| writers[fact].push(rule.action as u32));
        }
        journey.iter().flat_map(|journey| journey.effects.keys()).for_each(|&fact| writers[fact].push(JOURNEY));
        let conditions = actions.iter().map(|rule| &rule.requires).chain(goals.iter().flat_map(|goal| &goal.0));
        let conditions = conditions.chain([allowed]);
        let (sums, sum_links) = room_for_sums(conditions.clone(), &writers, conditions.count());
        let mut numbers = vec![0; order.len()];
        order.iter().zip(sums as u32..).for_each(|(&resource, number)| numbers[resource] = number);
        let records =
            Self { sums, sum_links, actions: vec![Span::EMPTY; model.actions.members.len()], ..Self::default() };
        let mut tabulator = Tabulator { resources, numbers, lists: BTreeMap::new(), records };

        for (rule, flow) in actions.iter().zip(flows) {
            tabulator.add_action(rule, flow);
        }
        for (goal, (alternatives, outgrows_tables)) in (0..).zip(goals) {
            let rules: Vec<_> = alternatives.iter().map(|wants| tabulator.rule(goal, wants)).collect();
            let rules = append(&mut tabulator.records.rules, rules);
            tabulator.records.objectives.push(Objective { rules, outgrows_tables: *outgrows_tables });
        }
        let allowed = tabulator.rule(NONE, allowed);
        tabulator.records.rules.push(allowed);
        tabulator.records.travel = tabulator.travel(model, journey);
        tabulator.add_facts(writers);
        tabulator.add_resources(order, flows);
        tabulator.records
    }
}

/// How many levels of resources a test can come down to, once a query has filled in its constants.
pub fn most_levels(test: &Expr) -> usize {
    match test {
        Expr::Binary(Operator::Eq | Operator::Ne, _) => 2,
        Expr::Binary(..) | Expr::Fact(_) => 1,
        Expr::Select(_, options) => options.iter().map(most_levels).max().unwrap_or(0),
        _ => test.children().map(most_levels).sum(),
    }
}

/// How many sums the tests on several written facts may become, and how often rules may touch those.
fn room_for_sums<'a>(all: impl Iterator<Item = &'a Conjunction>, writers: &[Vec<u32>], rules: usize) -> (usize, usize) {
    let (mut sums, mut links) = (0, 0);
    for test in all.flat_map(|each| &each.tests).collect::<BTreeSet<_>>() {
        let written: Vec<_> =
            test.facts().into_iter().map(|fact| writers[fact].len()).filter(|&count| count > 0).collect();
        let own = if written.len() > 1 { most_levels(test) } else { 0 };
        sums += own;
        links += own * written.iter().sum::<usize>().min(rules);
    }
    let effects: usize = writers.iter().map(Vec::len).sum();
    (sums.min(MOST_SUMS), links.min(SUM_LINKS_PER_EFFECT * effects + MOST_SUMS))
}

impl Tabulator<'_> {
    pub fn list(&mut self, numbers: Vec<u32>) -> Span {
        *self
            .lists
            .entry(numbers)
            .or_insert_with_key(|numbers| append(&mut self.records.lists, numbers.iter().copied()))
    }

    pub fn resource_list(&mut self, resources: impl Iterator<Item = ResourceId>) -> Span {
        self.list(resources.map(|resource| self.numbers[resource]).collect())
    }

    /// What bears on it is listed apart from `own`, the fact that it shifts.
    pub fn formula(&mut self, expr: &Expr, own: Option<FactId>) -> u32 {
        let resources = self.resources;
        let [rises_with, falls_with] = [Slope::Up, Slope::Down].map(|slope| {
            let helping = resources.helping(expr, slope).into_iter();
            self.resource_list(helping.filter(|&resource| Some(resources.all[resource].0) != own))
        });
        self.records.formulas.push((expr.clone(), Formula { expression: 0, rises_with, falls_with }));
        self.records.formulas.len() as u32 - 1
    }

    /// One with conditions alone.
    pub fn rule(&mut self, action: u32, requires: &Conjunction) -> Rule {
        let resources = self.resources;
        let limits = requires.limits.iter().flat_map(|(&fact, values)| limits(resources, fact, values));
        let limits = append(&mut self.records.limits, limits);
        let start = self.records.formulas.len() as u32;
        let end = requires.tests.iter().fold(start, |_, test| self.formula(test, None) + 1);
        Rule { action, limits, tests: Span { start, end }, cost_formula: NONE, ..Rule::default() }
    }

    fn add_action(&mut self, rule: &flow::Rule<'_>, flow: &Flow) {
        let conditions = self.rule(rule.action as u32, &rule.requires);
        let effects =
            rule.step.effects.iter().map(|(&fact, value)| self.effect(fact, value, flow.filled.contains(&fact)));
        let effects: Vec<_> = effects.collect();
        let (cost, cost_formula) = match rule.step.cost.constant() {
            Some(cost) => (cost.clamp(0, u32::MAX.into()) as u32, NONE),
            None => (0, self.formula(&rule.step.cost, None)),
        };
        let record = Rule {
            target: rule.target.map_or(0, |target| target as u32 + 1),
            effects: append(&mut self.records.effects, effects),
            cost,
            cost_formula,
            spares_only_itself: rule.spares_only_itself(self.resources),
            ..conditions
        };
        let own = append(&mut self.records.rules, [record]);
        let all = &mut self.records.actions[rule.action];
        *all = if all.is_empty() { own } else { Span { end: own.end, ..*all } };
    }

    pub fn effect(&mut self, fact: FactId, value: &Expr, fills_room: bool) -> Effect {
        let ranges = &self.resources.ranges;
        let is_number = !self.resources.has_variants(fact);
        let increment = value.increment(fact).filter(|_| is_number).and_then(|amount| i32::try_from(amount).ok());
        let (kind, value) = match (value.constant(), increment) {
            (Some(constant), _) => (effect::SET, (constant - ranges[fact].low) as u32),
            (_, Some(amount)) => (effect::ADD, amount.cast_unsigned()),
            _ if is_number && shift(value, fact, ranges).is_some() => (effect::SHIFT, self.formula(value, Some(fact))),
            _ => (effect::ASSIGN, self.formula(value, None)),
        };
        Effect { fact: fact as u32, kind, value, fills_room }
    }

    fn add_facts(&mut self, writers: Vec<Vec<u32>>) {
        for (fact, writers) in writers.into_iter().enumerate() {
            let range = self.resources.ranges[fact];
            let record = Fact {
                low: range.low as i32,
                top: (range.high - range.low) as u32,
                has_variants: self.resources.has_variants(fact),
                resources: self.resource_list(self.resources.of_fact[fact].clone()),
                writers: self.list(writers),
                ..Fact::default()
            };
            self.records.facts.push(record);
        }
    }

    fn add_resources(&mut self, order: &[ResourceId], flows: &[Flow]) {
        let mut producers = vec![Vec::new(); order.len()];
        for (flow, rule) in flows.iter().zip(0..) {
            flow.gives.iter().for_each(|&resource| producers[resource].push(rule));
        }
        self.records.resources.resize(self.records.sums, Resource::default());
        for &resource in order {
            let (fact, side) = self.resources.all[resource];
            let producers = self.list(std::mem::take(&mut producers[resource]));
            self.records.resources.push(Resource { fact: fact as u32, side, producers });
        }
    }
}

/// The hull of `values`, where that says anything, and each gap in them.
fn limits(resources: &Resources, fact: FactId, values: &Values) -> Vec<Limit> {
    let range = resources.ranges[fact];
    let limit = |low: i64, high: i64, is_outside| Limit {
        fact: fact as u32,
        low: (low - range.low) as u32,
        high: (high - range.low) as u32,
        is_outside,
    };
    let hull = values.hull().filter(|&hull| hull != range).map(|hull| limit(hull.low, hull.high, false));
    hull.into_iter().chain(values.0.windows(2).map(|pair| limit(pair[0].high + 1, pair[1].low - 1, true))).collect()
}
