//! Refutes conditions by Fourier-Motzkin elimination, however wide the facts' ranges are.
//!
//! A condition is weakened to a few cases, each a set of linear inequalities. Whatever is not
//! linear becomes an unknown of its own. Weakening can lose a proof but never invents one.

use super::arithmetic::may_overflow;
use super::budget::{Budget, Spent, weight};
use crate::model::{Bounds, Expr, Operator};
use std::collections::BTreeSet;

const MOST_CASES: usize = 32;

/// A constant, then a factor for each unknown. As an inequality it says "this is not negative".
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Sum(Vec<i128>);

/// Inequalities that hold together.
type Case = Vec<Sum>;

impl Sum {
    fn constant(value: impl Into<i128>) -> Self {
        Self(vec![value.into()])
    }

    fn factor(&self, position: usize) -> i128 {
        self.0.get(position).copied().unwrap_or(0)
    }

    /// `own * self + factor * other`. Numbers too large to work with end the attempt.
    fn mix(&self, own: i128, factor: i128, other: &Self) -> Result<Self, Spent> {
        let mixed = |at| own.checked_mul(self.factor(at))?.checked_add(factor.checked_mul(other.factor(at))?);
        (0..self.0.len().max(other.0.len())).map(mixed).collect::<Option<_>>().map(Self).ok_or(Spent)
    }

    fn plus(&self, factor: impl Into<i128>, other: &Self) -> Result<Self, Spent> {
        self.mix(1, factor.into(), other)
    }

    /// The inequality `self >= other + margin`.
    fn exceeds(&self, other: &Self, margin: i64) -> Result<Self, Spent> {
        self.plus(-1, other)?.plus(-1, &Self::constant(margin))
    }

    /// Divides out the common factor. Rounding the constant down is what uses that all are integers.
    fn tightened(mut self) -> Self {
        let divisor = self.0[1..].iter().fold(0, |divisor, factor| gcd(divisor, factor.unsigned_abs()));
        if let Ok(divisor @ 2..) = i128::try_from(divisor) {
            self.0.iter_mut().for_each(|number| *number = number.div_euclid(divisor));
        }
        while self.0.len() > 1 && self.0.last() == Some(&0) {
            self.0.pop();
        }
        self
    }
}

fn gcd(a: u128, b: u128) -> u128 {
    if b == 0 { a } else { gcd(b, a % b) }
}

/// Whether it proves that the conditions hold together in no state of the box.
pub fn refutes(conditions: &[&Expr], ranges: &[Bounds], budget: &mut Budget) -> bool {
    Translation { ranges, unknowns: Vec::new(), limits: Vec::new(), budget }.refutes(conditions).unwrap_or(false)
}

struct Translation<'a> {
    ranges: &'a [Bounds],
    unknowns: Vec<Expr>,
    /// The bounds of the unknowns.
    limits: Case,
    budget: &'a mut Budget,
}

impl Translation<'_> {
    fn refutes(&mut self, conditions: &[&Expr]) -> Result<bool, Spent> {
        for case in self.all(conditions.iter().copied(), true)? {
            if !self.is_contradictory(case.into_iter().chain(self.limits.clone()).collect())? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn is_contradictory(&mut self, case: Case) -> Result<bool, Spent> {
        let mut system: BTreeSet<_> = case.into_iter().map(Sum::tightened).collect();
        let mut left: Vec<_> = (1..=self.unknowns.len()).collect();
        loop {
            self.budget.spend(system.len() * (4 + left.len()))?;
            if system.iter().any(|sum| matches!(sum.0[..], [..0])) {
                return Ok(true);
            }
            let signed = |unknown, sign| system.iter().filter(move |sum| sum.factor(unknown).signum() == sign);
            let pairs = |&at: &usize| signed(left[at], 1).count() * signed(left[at], -1).count();
            let Some(cheapest) = (0..left.len()).min_by_key(pairs) else { return Ok(false) };
            self.budget.spend(pairs(&cheapest) * (16 + 2 * self.unknowns.len()))?;
            let unknown = left.swap_remove(cheapest);
            let mut next: BTreeSet<_> = signed(unknown, 0).cloned().collect();
            for lower in signed(unknown, 1) {
                for upper in signed(unknown, -1) {
                    let scale = upper.factor(unknown).checked_neg().ok_or(Spent)?;
                    next.insert(lower.mix(scale, lower.factor(unknown), upper)?.tightened());
                }
            }
            system = next;
        }
    }

    fn bounds(&mut self, expr: &Expr) -> Result<Bounds, Spent> {
        self.budget.spend(4 + 2 * weight(expr))?;
        Ok(expr.bounds(self.ranges))
    }

    /// The cases in which every condition has the given truth. Those that would make too many are left out.
    fn all<'e>(&mut self, conditions: impl Iterator<Item = &'e Expr>, truth: bool) -> Result<Vec<Case>, Spent> {
        let mut cases = vec![Case::new()];
        for condition in conditions {
            let more = self.cases(condition, truth)?;
            if cases.len() * more.len() <= MOST_CASES {
                cases = cases.iter().flat_map(|case| more.iter().map(move |more| [&case[..], more].concat())).collect();
                self.budget.spend(cases.iter().map(Vec::len).sum())?;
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
        self.budget.spend(8 * lefts.len() * rights.len())?;
        let pair =
            |(a, left): &(Case, Sum), (b, right): &(Case, Sum)| ([&a[..], b].concat(), [left.clone(), right.clone()]);
        Ok(lefts.iter().flat_map(|left| rights.iter().map(move |right| pair(left, right))).collect())
    }

    fn unknown(&mut self, expr: &Expr) -> Result<Sum, Spent> {
        self.budget.spend(self.unknowns.len())?;
        let known = self.unknowns.iter().position(|known| known == expr);
        let mut sum = Sum(vec![0; known.unwrap_or(self.unknowns.len()) + 1]);
        sum.0.push(1);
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
        for (position, option) in (0..).zip(options) {
            let is_condition = matches!(index, Expr::Not(_) | Expr::All(_) | Expr::Any(_) | Expr::Binary(..));
            let guards = if is_condition { self.cases(index, position == 1)? } else { self.equals(index, position)? };
            for (case, sum) in self.values(option)? {
                values.extend(guards.iter().map(|guard| ([&guard[..], &case].concat(), sum.clone())));
            }
            self.budget.spend(values.len())?;
        }
        Ok(values)
    }

    /// Empty where nothing is known of the result.
    fn operation(&mut self, expr: &Expr, operator: Operator, sides: &[Expr; 2]) -> Result<Vec<(Case, Sum)>, Spent> {
        let (a, b) = (self.bounds(&sides[0])?, self.bounds(&sides[1])?);
        let mut values = Vec::new();
        if may_overflow(operator, a, b) {
            return Ok(values);
        }
        for (case, [left, right]) in self.pairs(sides)? {
            let mut add = |more: Case, sum: Sum| values.push(([&case[..], &more].concat(), sum));
            match (operator, a.single(), b.single()) {
                (Operator::Add, ..) => add(Case::new(), left.plus(1, &right)?),
                (Operator::Sub, ..) => add(Case::new(), left.plus(-1, &right)?),
                (Operator::Mul, Some(factor), _) => add(Case::new(), Sum::constant(0).plus(factor, &right)?),
                (Operator::Mul, _, Some(factor)) => add(Case::new(), Sum::constant(0).plus(factor, &left)?),
                (Operator::Mul, ..) => {
                    let product = self.unknown(expr)?;
                    add(envelope(&product, (&left, a), (&right, b))?, product);
                }
                (Operator::Min | Operator::Max, ..) => {
                    for (larger, smaller) in [(&left, &right), (&right, &left)] {
                        add(
                            vec![larger.exceeds(smaller, 0)?],
                            if operator == Operator::Max { larger } else { smaller }.clone(),
                        );
                    }
                }
                (Operator::Div | Operator::Rem, _, Some(divisor @ 1..)) => {
                    let quotient = self.unknown(&Expr::binary(Operator::Div, sides[0].clone(), sides[1].clone()))?;
                    let rest = left.plus(-divisor, &quotient)?;
                    let least = Sum::constant(if a.low >= 0 { 0 } else { 1 - divisor });
                    let limits = vec![rest.exceeds(&least, 0)?, right.exceeds(&rest, 1)?];
                    add(limits, if operator == Operator::Div { quotient } else { rest });
                }
                (Operator::Div | Operator::Rem, ..) if a.low >= 0 && b.low > 0 => {
                    let result = self.unknown(expr)?;
                    let below_divisor = (operator == Operator::Rem).then_some(right.exceeds(&result, 1)?);
                    add([left.exceeds(&result, 0)?].into_iter().chain(below_divisor).collect(), result);
                }
                _ => return Ok(Vec::new()),
            }
        }
        Ok(values)
    }
}

/// McCormick's bounds on a product: `(a - a0) * (b - b0)` has a known sign at each corner `(a0, b0)`.
fn envelope(product: &Sum, (a, a_range): (&Sum, Bounds), (b, b_range): (&Sum, Bounds)) -> Result<Case, Spent> {
    let (a_low, a_high, b_low, b_high) = (a_range.low, a_range.high, b_range.low, b_range.high);
    let corners = [(a_low, b_low, 1), (a_high, b_high, 1), (a_low, b_high, -1), (a_high, b_low, -1)];
    let bound = |(a0, b0, sign): (i64, i64, i128)| {
        let (a0, b0) = (i128::from(a0), i128::from(b0));
        product.plus(-b0, a)?.plus(-a0, b)?.mix(sign, sign, &Sum::constant(a0 * b0))
    };
    corners.into_iter().map(bound).collect()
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
