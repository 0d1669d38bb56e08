//! The ground domain as one byte string, which explanations interpret and print.
//!
//! A literal costs rustc next to nothing, and reaches the binary only if something reads it.
//! `goap-core/src/private/source.rs` describes the format.

use super::Emitter;
use crate::model::{Action, Bounds, Clause, Effect, Expr, Goal, Model, Operator};
use proc_macro2::{Literal, TokenStream};
use quote::quote;
use std::collections::BTreeMap;

const NODE: u32 = 0;
const SMALL: u32 = 1;
const FACT: u32 = 2;

const LIST: u32 = 0;
const WIDE: u32 = 1;
const NOT: u32 = 2;
const ABS: u32 = 3;
const ALL: u32 = 4;
const ANY: u32 = 5;
const SELECT: u32 = 6;
const IMPLIED: u32 = 7;
const FIRST_OPERATOR: u32 = 8;

impl Emitter<'_> {
    pub(super) fn reflection(&self) -> TokenStream {
        let model = self.model;
        let mut writer = Writer { model, ranges: self.ranges.clone(), bytes: Vec::new(), known: BTreeMap::new() };
        let actions: Vec<_> = model.actions.members.iter().map(|action| writer.action(action)).collect();
        let goals: Vec<_> = model.goals.members.iter().map(|goal| writer.goal(goal)).collect();
        let parts = [writer.append(LIST, &actions), writer.append(LIST, &goals), writer.clauses(&model.never)];
        let root = writer.append(LIST, &parts);
        writer.bytes.extend_from_slice(&root.to_le_bytes());
        let source = Literal::byte_string(&writer.bytes);
        quote!(const SOURCE: &'static [u8] = #source;)
    }
}

struct Writer<'a> {
    model: &'a Model,
    ranges: Vec<Bounds>,
    bytes: Vec<u8>,
    /// The nodes written so far, by a digest of their bytes.
    known: BTreeMap<u64, usize>,
}

impl Writer<'_> {
    fn action(&mut self, action: &Action) -> u32 {
        let mut requires: Vec<_> = action.requires.iter().map(|clause| self.expr(&clause.expr)).collect();
        for effect in &action.effects {
            for limit in self.limits(effect, &action.requires) {
                let limit = self.expr(&limit);
                requires.push(self.node(IMPLIED, &[limit]));
            }
        }
        let (requires, effects) = (self.node(LIST, &requires), self.effects(&action.effects));
        let parts = [requires, effects, self.expr(&action.cost.expr), self.clauses(&action.holds)];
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
        if self.model.facts.members[fact].saturating {
            return Vec::new();
        }
        let (range, reach) = (self.ranges[fact], value.bounds(&self.ranges));
        let ends =
            [(reach.low < range.low, Operator::Ge, range.low), (reach.high > range.high, Operator::Le, range.high)];
        let mut limits = Vec::new();
        for (_, operator, end) in ends.into_iter().filter(|&(crossed, ..)| crossed) {
            let Some(bound) = increment(effect).map(|amount| end.saturating_sub(amount)) else {
                limits.push(Expr::binary(operator, value.clone(), Expr::Const(end)));
                continue;
            };
            self.ranges[fact] = match operator {
                Operator::Ge => Bounds::new(range.low, range.high.min(bound - 1)),
                _ => Bounds::new(range.low.max(bound + 1), range.high),
            };
            if !requires.iter().any(|clause| clause.expr.bounds(&self.ranges).single() == Some(0)) {
                limits.push(Expr::binary(operator, Expr::Fact(fact), Expr::Const(bound)));
            }
            self.ranges[fact] = range;
        }
        limits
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

    fn expr(&mut self, expr: &Expr) -> u32 {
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

/// How much an effect adds to its fact, if that is a constant.
fn increment(effect: &Effect) -> Option<i64> {
    let Expr::Binary(operator, sides) = &effect.value.expr else { return None };
    match (operator, &**sides) {
        (Operator::Add, [Expr::Fact(fact), Expr::Const(amount)]) if *fact == effect.fact => Some(*amount),
        (Operator::Sub, [Expr::Fact(fact), Expr::Const(amount)]) if *fact == effect.fact => amount.checked_neg(),
        _ => None,
    }
}
