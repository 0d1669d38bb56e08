//! A hash of all that an agent's past decisions can rest on.
//!
//! Saves hold it, so it is 32-bit FNV-1a over little-endian `i64`s: `std`'s hashers and `derive(Hash)`
//! may change with the toolchain and the host.

use crate::model::{Clause, Effect, Expr, Model};

struct Fingerprint(u32);

pub fn of(model: &Model) -> u32 {
    let mut hash = Fingerprint(0x811C_9DC5);
    let counts = [model.options.max_steps, model.facts.members.len(), model.actions.members.len()];
    hash.numbers(counts.map(|count| count as i64));
    hash.clauses(&model.never);
    for fact in &model.facts.members {
        hash.numbers([fact.ty.bounds().low, fact.ty.bounds().high, fact.saturating.into()]);
    }
    model.tuned().for_each(|tunable| hash.numbers([model.facts.members[tunable].default]));
    for action in &model.actions.members {
        hash.clauses(&action.requires);
        hash.expr(&action.cost.expr);
        hash.numbers([action.target.map_or(-1, |target| target as i64)]);
        hash.effects(&action.effects);
        action.picked_target.iter().for_each(|picked| hash.expr(&picked.expr));
    }
    for goal in &model.goals.members {
        hash.clauses(&goal.wants);
        hash.clauses(&goal.when);
        hash.expr(&goal.priority.expr);
    }
    for (number, target) in (0..).zip(&model.targets.members) {
        target.candidates.into_iter().for_each(|candidates| hash.numbers([number, candidates as i64]));
    }
    if let Some(travel) = &model.travel {
        hash.clauses(&travel.requires);
        hash.expr(&travel.cost.expr);
        hash.effects(&travel.effects);
    }
    model.route_facts.iter().for_each(|&fact| hash.numbers([fact as i64]));
    hash.0
}

impl Fingerprint {
    fn numbers<const COUNT: usize>(&mut self, numbers: [i64; COUNT]) {
        // By index, since an iterator costs an unoptimised macro several calls for each byte.
        let mut byte = 0;
        while byte < 8 * COUNT {
            self.0 = (self.0 ^ (numbers[byte / 8] >> (byte % 8 * 8)) as u8 as u32).wrapping_mul(0x0100_0193);
            byte += 1;
        }
    }

    fn clauses(&mut self, clauses: &[Clause]) {
        self.numbers([clauses.len() as i64]);
        clauses.iter().for_each(|clause| self.expr(&clause.expr));
    }

    fn effects(&mut self, effects: &[Effect]) {
        self.numbers([effects.len() as i64]);
        for effect in effects {
            self.numbers([effect.fact as i64]);
            self.expr(&effect.value.expr);
        }
    }

    fn expr(&mut self, expr: &Expr) {
        self.numbers(match expr {
            Expr::Const(value) => [0, *value],
            Expr::Fact(fact) => [1, *fact as i64],
            Expr::Not(_) => [2, 0],
            Expr::Abs(_) => [3, 0],
            Expr::Binary(operator, _) => [4, *operator as i64],
            Expr::All(operands) => [5, operands.len() as i64],
            Expr::Any(operands) => [6, operands.len() as i64],
            Expr::Select(_, options) => [7, options.len() as i64],
        });
        expr.children().for_each(|child| self.expr(child));
    }
}
