//! What it rests on that a goal has no plan, so that an agent can tell which changes deserve another search.
//!
//! Whether a plan exists depends on a start only through conditions and effects. A comparison that reads one fact, or
//! only facts that no action writes, keeps its truth along a plan until an effect replaces what it reads. So two starts
//! have the same plans if they agree on each such *test*, and on every fact that is read in any other way.

use super::{Bits, Packer};
use crate::model::{Expr, FactId, Model, Type};
use std::collections::BTreeSet;

/// An agent without a plan goes through the tests on each change. Those past this many count as amounts.
const MOST_TESTS: usize = 256;

/// A number with no more values than this cannot drift for long, and counts as an enum.
const MOST_SETTINGS: i64 = 8;

pub struct Premises {
    /// All facts but the booleans and enums that a condition or an effect reads.
    pub quiet: Bits,
    /// The numbers that a condition or an effect reads outside the tests.
    pub amounts: Bits,
    /// Each with the facts that it reads.
    pub tests: Vec<(Expr, Bits)>,
}

struct Finder<'a> {
    model: &'a Model,
    is_written: Vec<bool>,
    /// An effect works out its new value from the old, so that any change may matter.
    is_counted: Vec<bool>,
    is_read: Vec<bool>,
    tests: BTreeSet<&'a Expr>,
}

impl<'a> Finder<'a> {
    fn new(model: &'a Model) -> Self {
        let none = vec![false; model.facts.members.len()];
        let (mut is_written, mut is_counted) = (none.clone(), none.clone());
        model
            .travel
            .iter()
            .for_each(|travel| (is_written[travel.distance], is_counted[travel.distance]) = (true, true));
        for effect in model.effects() {
            is_written[effect.fact] = true;
            is_counted[effect.fact] = is_counted[effect.fact] || effect.value.expr.facts().contains(&effect.fact);
        }
        Self { model, is_written, is_counted, is_read: none, tests: BTreeSet::new() }
    }

    fn is_number(&self, fact: FactId) -> bool {
        matches!(self.model.facts.members[fact].ty, Type::Int(range) if range.high - range.low >= MOST_SETTINGS)
    }

    fn is_test(&self, expr: &Expr) -> bool {
        if !matches!(expr, Expr::Binary(operator, _) if operator.compares()) {
            return false;
        }
        let facts = expr.facts();
        let is_steady = match facts[..] {
            [fact] => !self.is_counted[fact],
            _ => facts.iter().all(|&fact| !self.is_written[fact]),
        };
        let has_room = || self.tests.len() < MOST_TESTS || self.tests.contains(expr);
        is_steady && facts.iter().any(|&fact| self.is_number(fact)) && has_room()
    }

    fn visit(&mut self, expr: &'a Expr) {
        match *expr {
            Expr::Fact(fact) => self.is_read[fact] = true,
            _ if self.is_test(expr) => _ = self.tests.insert(expr),
            _ => expr.children().for_each(|child| self.visit(child)),
        }
    }
}

impl Packer<'_> {
    pub(super) fn premises(&self) -> Premises {
        let (model, mut finder) = (self.model, Finder::new(self.model));
        let values = model.effects().map(|effect| &effect.value);
        let picks = model.actions.members.iter().flat_map(|action| &action.picked_target);
        model.conditions().chain(values).chain(picks).chain(&model.never).for_each(|clause| finder.visit(&clause.expr));
        model.route_facts.iter().for_each(|&fact| finder.is_read[fact] = true);
        let facts = 0..finder.is_read.len();
        Premises {
            quiet: self.layout.mask(facts.clone().filter(|&fact| !finder.is_read[fact] || finder.is_number(fact))),
            amounts: self.layout.mask(facts.filter(|&fact| finder.is_read[fact] && finder.is_number(fact))),
            tests: finder.tests.iter().map(|&test| (test.clone(), self.layout.mask(test.facts()))).collect(),
        }
    }
}
