//! The ground domain as one byte string, which explanations interpret and print.
//!
//! A literal costs rustc next to nothing, and reaches the binary only if something reads it.
//! [`goap_shared::source`] describes the format.

use super::drifts::{self, Drift};
use crate::model::{Action, Bounds, Clause, Effect, Expr, Goal, Model, RangeEnd, Travel};
use goap_shared::source::{ABS, ALL, ANY, FACT, FIRST_OPERATOR, IMPLIED, LIST, NODE, NOT, SELECT, SMALL, WIDE};
use std::collections::{BTreeMap, BTreeSet};

pub fn encode(model: &Model) -> Vec<u8> {
    let mut writer = Writer::new(model);
    let actions: Vec<_> = model.actions.members.iter().map(|action| writer.action(action)).collect();
    let goals: Vec<_> = model.goals.members.iter().map(|goal| writer.goal(goal)).collect();
    let mut parts = vec![writer.append(LIST, &actions), writer.append(LIST, &goals), writer.clauses(&model.never)];
    parts.extend(model.has_journeys().then(|| writer.journeys()));
    let root = writer.append(LIST, &parts);
    writer.bytes.extend_from_slice(&root.to_le_bytes());
    writer.bytes
}

pub(super) struct Writer<'a> {
    model: &'a Model,
    ranges: Vec<Bounds>,
    pub bytes: Vec<u8>,
    /// The nodes written so far, by a digest of their bytes.
    known: BTreeMap<u64, usize>,
}

impl<'a> Writer<'a> {
    pub fn new(model: &'a Model) -> Self {
        Self { model, ranges: model.ranges(), bytes: Vec::new(), known: BTreeMap::new() }
    }

    fn action(&mut self, action: &Action) -> u32 {
        let mut parts = self.rule(&action.requires, &action.effects, &action.cost).to_vec();
        parts.push(self.clauses(&action.holds));
        parts.extend(action.picked_target.as_ref().map(|picked| self.expr(&picked.expr)));
        self.append(LIST, &parts)
    }

    fn rule(&mut self, conditions: &[Clause], effects: &[Effect], cost: &Clause) -> [u32; 3] {
        let mut requires: Vec<_> = conditions.iter().map(|clause| self.expr(&clause.expr)).collect();
        for effect in effects {
            for limit in self.limits(effect, conditions) {
                let limit = self.expr(&limit);
                requires.push(self.node(IMPLIED, &[limit]));
            }
        }
        [self.node(LIST, &requires), self.effects(effects), self.expr(&cost.expr)]
    }

    fn journeys(&mut self) -> u32 {
        let model = self.model;
        let mut rule = Vec::new();
        if let Some(travel) = &model.travel {
            rule.extend(self.rule(&travel.requires, &travel.effects, &travel.cost));
            rule.extend([self.clauses(&[]), travel.distance as u32]);
        }
        let picks = model.actions.members.iter().flat_map(|action| &action.picked_target);
        let read = model.travel.iter().flat_map(Travel::premises).chain(picks).flat_map(|clause| clause.expr.facts());
        let read: BTreeSet<_> = read.chain(model.travelled_facts()).chain(model.route_facts.iter().copied()).collect();
        let drift = |each: Drift| {
            [each.fact as u32, u32::from(each.is_upward) | u32::from(each.has_waits) << 1, self.expr(&each.is_early)]
        };
        let drifts: Vec<_> = drifts::of(model).into_iter().flat_map(drift).collect();
        let routes: Vec<_> = model.route_facts.iter().map(|&fact| fact as u32).collect();
        let parts = [rule, routes, read.into_iter().map(|fact| fact as u32).collect(), drifts];
        let parts = parts.map(|part| self.append(LIST, &part));
        self.append(LIST, &parts)
    }

    fn goal(&mut self, goal: &Goal) -> u32 {
        let (wants, then) = (self.clauses(&goal.wants), self.effects(&goal.then));
        let parts = [wants, then, self.expr(&goal.priority.expr), self.clauses(&goal.when)];
        self.append(LIST, &parts)
    }

    /// The conditions under which `effect` stays in its fact's range, beyond what `requires` says.
    fn limits(&mut self, effect: &Effect, requires: &[Clause]) -> Vec<Expr> {
        let (fact, value) = (effect.fact, &effect.value.expr);
        let mut limits = Vec::new();
        for end in self.model.barring_ends(fact, value.bounds(&self.ranges)) {
            match value.increment(fact).map(|amount| end.before_adding(amount)) {
                None => limits.push(end.admits(value.clone())),
                Some(end) if self.is_kept_within(fact, end, requires) => {}
                Some(end) => limits.push(end.admits(Expr::Fact(fact))),
            }
        }
        limits
    }

    /// Whether one of `requires` fails wherever `fact` is past `end`.
    fn is_kept_within(&mut self, fact: usize, end: RangeEnd, requires: &[Clause]) -> bool {
        let range = self.ranges[fact];
        self.ranges[fact] = match end {
            RangeEnd::Low(low) => Bounds::new(range.low, range.high.min(low - 1)),
            RangeEnd::High(high) => Bounds::new(range.low.max(high + 1), range.high),
        };
        let is_kept = requires.iter().any(|clause| clause.expr.bounds(&self.ranges).single() == Some(0));
        self.ranges[fact] = range;
        is_kept
    }

    fn clauses(&mut self, clauses: &[Clause]) -> u32 {
        let clauses: Vec<_> = clauses.iter().map(|clause| self.expr(&clause.expr)).collect();
        self.node(LIST, &clauses)
    }

    fn effects(&mut self, effects: &[Effect]) -> u32 {
        let mut pairs = Vec::with_capacity(2 * effects.len());
        for effect in effects {
            pairs.push(effect.fact as u32);
            pairs.push(self.expr(&effect.value.expr));
        }
        self.node(LIST, &pairs)
    }

    pub fn expr(&mut self, expr: &Expr) -> u32 {
        let tag = match *expr {
            Expr::Const(value) if (-(1 << 29)..1 << 29).contains(&value) => return (value as u32) << 2 | SMALL,
            Expr::Const(value) => return self.node(WIDE, &[value as u32, (value >> 32) as u32]),
            Expr::Fact(fact) => return (fact as u32) << 2 | FACT,
            Expr::Binary(operator, ref sides) => {
                let sides = [self.expr(&sides[0]), self.expr(&sides[1])];
                return self.node(FIRST_OPERATOR + operator as u32, &sides);
            }
            Expr::Not(_) => NOT,
            Expr::Abs(_) => ABS,
            Expr::All(_) => ALL,
            Expr::Any(_) => ANY,
            Expr::Select(..) => SELECT,
        };
        let operands: Vec<_> = expr.children().map(|child| self.expr(child)).collect();
        self.node(tag, &operands)
    }

    /// Writes a node, unless an equal one is there already.
    fn node(&mut self, tag: u32, operands: &[u32]) -> u32 {
        let start = self.bytes.len();
        let mut digest = u64::from(tag);
        for &operand in operands {
            digest = (digest.rotate_left(23) ^ u64::from(operand) ^ 0x5555).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        }
        let reference = self.append(tag, operands);
        let earlier = *self.known.entry(digest).or_insert(start);
        if earlier == start || !self.bytes[earlier..].starts_with(&self.bytes[start..]) {
            return reference;
        }
        self.bytes.truncate(start);
        earlier as u32 | NODE
    }

    fn append(&mut self, tag: u32, operands: &[u32]) -> u32 {
        let start = self.bytes.len() as u32;
        self.bytes.extend_from_slice(&((operands.len() as u32) << 8 | tag).to_le_bytes());
        for operand in operands {
            self.bytes.extend_from_slice(&operand.to_le_bytes());
        }
        start | NODE
    }
}
