//! Decides whether conditions can hold together in some state.
//!
//! It splits the box of all states until interval arithmetic settles each part. That would take a
//! step per value along a diagonal such as `a >= b`, so wide boxes go to [`linear`] as well.

use super::linear;
use crate::model::{Bounds, Expr, FactId, Model, Operator};
use crate::work::{Spent, Work};
use std::collections::BTreeSet;

pub enum Verdict {
    Possible(Witness),
    Impossible,
    Undecided,
}

/// A box in all of whose states the conditions hold, as the facts that it narrows.
pub struct Witness(Vec<(FactId, Bounds)>);

impl Witness {
    /// One state of the box, with values as near to zero as they can be.
    pub fn state(&self, model: &Model) -> Vec<i64> {
        let mut ranges = model.ranges();
        self.0.iter().for_each(|&(fact, bounds)| ranges[fact] = bounds);
        ranges.iter().map(|bounds| 0.clamp(bounds.low, bounds.high)).collect()
    }
}

/// The fact and the values that satisfy `condition`, where it tests one fact against a constant.
/// The values may be none, with `low` above `high`.
pub fn simple_test(condition: &Expr) -> Option<(FactId, i64, i64)> {
    match condition {
        Expr::Fact(fact) => Some((*fact, 1, 1)),
        Expr::Not(operand) => match **operand {
            Expr::Fact(fact) => Some((fact, 0, 0)),
            _ => None,
        },
        Expr::Binary(operator, sides) => match (operator, &sides[0], &sides[1]) {
            (Operator::Eq, &Expr::Fact(fact), &Expr::Const(value)) => Some((fact, value, value)),
            (Operator::Ge, &Expr::Fact(fact), &Expr::Const(value)) => Some((fact, value, i64::MAX)),
            (Operator::Le, &Expr::Fact(fact), &Expr::Const(value)) => Some((fact, i64::MIN, value)),
            (Operator::Gt, &Expr::Fact(fact), &Expr::Const(value)) => Some((fact, value.saturating_add(1), i64::MAX)),
            (Operator::Lt, &Expr::Fact(fact), &Expr::Const(value)) => Some((fact, i64::MIN, value.saturating_sub(1))),
            _ => None,
        },
        _ => None,
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Strategy {
    /// Halve the widest fact.
    Widest,
    /// Fix the narrowest fact, and try linear reasoning on what is left.
    Linear,
}

/// Tried in turn, each with its steps. The first settles everyday conditions.
const ATTEMPTS: [(Strategy, u64); 3] =
    [(Strategy::Widest, 300), (Strategy::Linear, 400_000), (Strategy::Widest, 400_000)];

/// A condition that the box does not settle yet.
struct Open<'e> {
    expr: &'e Expr,
    facts: Vec<FactId>,
    weight: usize,
}

pub struct Prover {
    /// The box being looked at. Between questions it holds every state.
    ranges: Vec<Bounds>,
    /// What to restore in `ranges`.
    trail: Vec<(FactId, Bounds)>,
    /// The members of a family tend to ask the same hard question.
    refuted: BTreeSet<(Vec<Expr>, Vec<Bounds>)>,
    work: Work,
}

impl Prover {
    pub fn new(model: &Model, steps: u64) -> Self {
        Self { ranges: model.ranges(), trail: Vec::new(), refuted: BTreeSet::new(), work: Work::new(steps) }
    }

    /// What an expression can be over all states.
    pub fn bounds(&self, expr: &Expr) -> Bounds {
        expr.bounds(&self.ranges)
    }

    pub fn refutes<'e>(&mut self, conditions: impl IntoIterator<Item = &'e Expr>) -> bool {
        matches!(self.solve(conditions), Verdict::Impossible)
    }

    /// The conditions that matter most should come first.
    pub fn solve<'e>(&mut self, conditions: impl IntoIterator<Item = &'e Expr>) -> Verdict {
        let mut rest = Vec::new();
        let verdict = if conditions.into_iter().all(|condition| self.assume(condition, &mut rest)) {
            self.solve_rest(&rest)
        } else {
            Verdict::Impossible
        };
        self.undo(0);
        verdict
    }

    /// Narrows the box by a simple condition, or else adds it to `rest`.
    fn assume<'e>(&mut self, condition: &'e Expr, rest: &mut Vec<&'e Expr>) -> bool {
        if let Expr::All(operands) = condition {
            return operands.iter().all(|operand| self.assume(operand, rest));
        }
        let Some((fact, low, high)) = simple_test(condition) else {
            rest.push(condition);
            return true;
        };
        let (low, high) = (low.max(self.ranges[fact].low), high.min(self.ranges[fact].high));
        if low <= high {
            self.narrow(fact, Bounds::new(low, high));
        }
        low <= high
    }

    fn narrow(&mut self, fact: FactId, bounds: Bounds) {
        self.trail.push((fact, self.ranges[fact]));
        self.ranges[fact] = bounds;
    }

    fn undo(&mut self, mark: usize) {
        while self.trail.len() > mark
            && let Some((fact, bounds)) = self.trail.pop()
        {
            self.ranges[fact] = bounds;
        }
    }

    fn solve_rest(&mut self, rest: &[&Expr]) -> Verdict {
        let mut open = Vec::new();
        for &expr in rest {
            match self.bounds(expr).single() {
                Some(0) => return Verdict::Impossible,
                Some(_) => {}
                None => open.push(Open { expr, facts: expr.facts(), weight: expr.terms() }),
            }
        }
        let (mut open, mut decided): (Vec<_>, _) = (open.iter().collect(), true);
        while !open.is_empty() {
            match self.take_group(&mut open).and_then(|group| self.solve_group(&group)) {
                Ok(true) => {}
                Ok(false) => return Verdict::Impossible,
                Err(Spent) if self.work.left() == 0 => return Verdict::Undecided,
                Err(Spent) => decided = false,
            }
        }
        let narrowed = self.trail.iter().map(|&(fact, _)| (fact, self.ranges[fact]));
        if decided { Verdict::Possible(Witness(narrowed.collect())) } else { Verdict::Undecided }
    }

    /// Takes out the first condition with all that are linked to it by shared facts.
    fn take_group<'o, 'e>(&mut self, open: &mut Vec<&'o Open<'e>>) -> Result<Vec<&'o Open<'e>>, Spent> {
        let mut group = vec![open.remove(0)];
        let mut next = 0;
        while let Some(&member) = group.get(next) {
            self.work.spend(open.iter().map(|other| other.facts.len()).sum())?;
            let shares = |other: &mut &Open| other.facts.iter().any(|fact| member.facts.binary_search(fact).is_ok());
            group.extend(open.extract_if(.., shares));
            next += 1;
        }
        Ok(group)
    }

    /// On success the box is left narrowed to a witness.
    fn solve_group(&mut self, group: &[&Open]) -> Result<bool, Spent> {
        let ranges = group.iter().flat_map(|open| &open.facts).map(|&fact| self.ranges[fact]);
        let question = (group.iter().map(|open| open.expr.clone()).collect(), ranges.collect());
        if self.refuted.contains(&question) {
            return Ok(false);
        }
        let mut work = std::mem::replace(&mut self.work, Work::new(0));
        let mark = self.trail.len();
        let answer = ATTEMPTS.into_iter().find_map(|(strategy, steps)| {
            let answer = work.lend(steps, |work| self.split(group, strategy, true, work));
            answer.inspect_err(|_| self.undo(mark)).ok()
        });
        self.work = work;
        if answer == Some(false) {
            self.refuted.insert(question);
        }
        answer.ok_or(Spent)
    }

    /// `simpler` tells that a fact has just been fixed, so that linear reasoning may now succeed.
    fn split(&mut self, group: &[&Open], strategy: Strategy, simpler: bool, work: &mut Work) -> Result<bool, Spent> {
        let mut open = Vec::with_capacity(group.len());
        for &condition in group {
            work.spend(condition.weight + 8)?;
            match self.bounds(condition.expr).single() {
                Some(0) => return Ok(false),
                Some(_) => {}
                None => open.push(condition),
            }
        }
        let widths = open.iter().flat_map(|open| &open.facts).map(|&fact| (self.ranges[fact].count(), fact));
        let widths = widths.filter(|(count, _)| *count > 1);
        let (Some(narrowest), Some(widest)) = (widths.clone().min(), widths.max()) else { return Ok(open.is_empty()) };
        if strategy == Strategy::Linear && simpler && widest.0 > 8 {
            let conditions: Vec<_> = open.iter().map(|open| open.expr).collect();
            if work.lend(100_000, |work| linear::refutes(&conditions, &self.ranges, work)) {
                return Ok(false);
            }
        }
        let (_, fact) = if strategy == Strategy::Linear { narrowest } else { widest };
        let mark = self.trail.len();
        for half in self.ranges[fact].halves() {
            self.narrow(fact, half);
            if self.split(&open, strategy, half.single().is_some(), work)? {
                return Ok(true);
            }
            self.undo(mark);
        }
        Ok(false)
    }
}
