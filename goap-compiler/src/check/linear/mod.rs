//! Refutes conditions by Fourier-Motzkin elimination, however wide the facts' ranges are.
//!
//! A condition is weakened to a few cases, each a set of linear inequalities. Whatever is not
//! linear becomes an unknown of its own. Weakening can lose a proof but never invents one.

mod operations;
mod system;

use crate::model::{Bounds, Expr, Operator};
use crate::work::{Spent, Work};
use system::{Case, Sum, is_contradictory};

const MOST_CASES: usize = 32;

/// Whether it proves that the conditions hold together in no state of the box.
pub fn refutes(conditions: &[&Expr], ranges: &[Bounds], work: &mut Work) -> bool {
    Translation { ranges, unknowns: Vec::new(), limits: Vec::new(), work }.refutes(conditions).unwrap_or(false)
}

struct Translation<'a> {
    ranges: &'a [Bounds],
    unknowns: Vec<Expr>,
    /// The bounds of the unknowns.
    limits: Case,
    work: &'a mut Work,
}

impl Translation<'_> {
    fn refutes(&mut self, conditions: &[&Expr]) -> Result<bool, Spent> {
        for case in self.all(conditions.iter().copied(), true)? {
            if !is_contradictory([&case[..], &self.limits].concat(), self.unknowns.len(), self.work)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn bounds(&mut self, expr: &Expr) -> Result<Bounds, Spent> {
        self.work.spend(4 + 2 * expr.terms())?;
        Ok(expr.bounds(self.ranges))
    }

    /// The cases in which every condition has the given truth. Those that would make too many are left out.
    fn all<'e>(&mut self, conditions: impl Iterator<Item = &'e Expr>, truth: bool) -> Result<Vec<Case>, Spent> {
        let mut cases = vec![Case::new()];
        for condition in conditions {
            let more = self.cases(condition, truth)?;
            if cases.len() * more.len() <= MOST_CASES {
                cases = cases.iter().flat_map(|case| more.iter().map(move |more| [&case[..], more].concat())).collect();
                self.work.spend(cases.iter().map(Vec::len).sum())?;
            }
        }
        Ok(cases)
    }

    fn cases(&mut self, condition: &Expr, truth: bool) -> Result<Vec<Case>, Spent> {
        if let Some(value) = self.bounds(condition)?.single() {
            return Ok(if (value != 0) == truth { vec![Case::new()] } else { Vec::new() });
        }
        let mut cases = Vec::new();
        match condition {
            Expr::Not(operand) => return self.cases(operand, !truth),
            Expr::All(operands) if truth => return self.all(operands.iter(), truth),
            Expr::Any(operands) if !truth => return self.all(operands.iter(), truth),
            Expr::All(operands) | Expr::Any(operands) => {
                for operand in operands.iter() {
                    cases.extend(self.cases(operand, truth)?);
                }
            }
            Expr::Binary(operator, sides) => {
                for (case, [left, right]) in self.pairs(sides)? {
                    let outcomes = comparison(*operator, truth, &left, &right)?;
                    cases.extend(outcomes.into_iter().map(|outcome| [&case[..], &outcome].concat()));
                }
            }
            _ => cases = self.equals(condition, truth.into())?,
        }
        Ok(if cases.len() > MOST_CASES { vec![Case::new()] } else { cases })
    }

    fn equals(&mut self, expr: &Expr, value: i64) -> Result<Vec<Case>, Spent> {
        let value = Sum::constant(value);
        let equal =
            |(case, sum): (Case, Sum)| Ok([case, vec![sum.exceeds(&value, 0)?, value.exceeds(&sum, 0)?]].concat());
        self.values(expr)?.into_iter().map(equal).collect()
    }

    fn pairs(&mut self, sides: &[Expr; 2]) -> Result<Vec<(Case, [Sum; 2])>, Spent> {
        let (lefts, rights) = (self.values(&sides[0])?, self.values(&sides[1])?);
        self.work.spend(8 * lefts.len() * rights.len())?;
        let pair =
            |(a, left): &(Case, Sum), (b, right): &(Case, Sum)| ([&a[..], b].concat(), [left.clone(), right.clone()]);
        Ok(lefts.iter().flat_map(|left| rights.iter().map(move |right| pair(left, right))).collect())
    }

    fn unknown(&mut self, expr: &Expr) -> Result<Sum, Spent> {
        self.work.spend(self.unknowns.len())?;
        let known = self.unknowns.iter().position(|known| known == expr);
        let sum = Sum::unknown(known.unwrap_or(self.unknowns.len()));
        if known.is_none() {
            let bounds = self.bounds(expr)?;
            self.unknowns.push(expr.clone());
            self.limits
                .extend([sum.exceeds(&Sum::constant(bounds.low), 0)?, Sum::constant(bounds.high).exceeds(&sum, 0)?]);
        }
        Ok(sum)
    }

    /// What an expression equals, case by case.
    fn values(&mut self, expr: &Expr) -> Result<Vec<(Case, Sum)>, Spent> {
        if let Some(value) = self.bounds(expr)?.single() {
            return Ok(vec![(Case::new(), Sum::constant(value))]);
        }
        let values = match expr {
            Expr::Abs(operand) => {
                let negated = Expr::binary(Operator::Sub, Expr::Const(0), (**operand).clone());
                let exact = self.bounds(operand)?.low > i64::MIN;
                if exact {
                    self.values(&Expr::binary(Operator::Max, (**operand).clone(), negated))?
                } else {
                    Vec::new()
                }
            }
            Expr::Binary(operator, sides) => self.operation(expr, *operator, sides)?,
            Expr::Select(index, options) if options.len() <= MOST_CASES => self.selection(index, options)?,
            _ => Vec::new(),
        };
        Ok(if values.is_empty() || values.len() > MOST_CASES {
            vec![(Case::new(), self.unknown(expr)?)]
        } else {
            values
        })
    }

    fn selection(&mut self, index: &Expr, options: &[Expr]) -> Result<Vec<(Case, Sum)>, Spent> {
        let mut values = Vec::new();
        // A guard elsewhere may be all that keeps a number in range, and then the options do not cover every case.
        if !Bounds::new(0, options.len() as i64 - 1).covers(index.bounds(self.ranges)) {
            return Ok(values);
        }
        let is_condition = match index {
            Expr::Binary(operator, _) => operator.compares(),
            _ => matches!(index, Expr::Not(_) | Expr::All(_) | Expr::Any(_)),
        };
        for (position, option) in (0..).zip(options) {
            let guards = if is_condition { self.cases(index, position == 1)? } else { self.equals(index, position)? };
            for (case, sum) in self.values(option)? {
                values.extend(guards.iter().map(|guard| ([&guard[..], &case].concat(), sum.clone())));
            }
            self.work.spend(values.len())?;
        }
        Ok(values)
    }
}

fn comparison(operator: Operator, truth: bool, left: &Sum, right: &Sum) -> Result<Vec<Case>, Spent> {
    Ok(match (operator, truth) {
        (Operator::Ge, true) | (Operator::Lt, false) => vec![vec![left.exceeds(right, 0)?]],
        (Operator::Gt, true) | (Operator::Le, false) => vec![vec![left.exceeds(right, 1)?]],
        (Operator::Le, true) | (Operator::Gt, false) => vec![vec![right.exceeds(left, 0)?]],
        (Operator::Lt, true) | (Operator::Ge, false) => vec![vec![right.exceeds(left, 1)?]],
        (Operator::Eq, true) | (Operator::Ne, false) => vec![vec![left.exceeds(right, 0)?, right.exceeds(left, 0)?]],
        (Operator::Ne, true) | (Operator::Eq, false) => {
            vec![vec![left.exceeds(right, 1)?], vec![right.exceeds(left, 1)?]]
        }
        _ => vec![Case::new()],
    })
}
