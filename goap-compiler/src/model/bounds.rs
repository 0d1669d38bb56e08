//! Interval arithmetic: what an expression can be over a whole box of states.

use super::expr::pick;
use super::{Expr, Operator};

/// The integers from `low` to `high`, both included. Never empty.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Bounds {
    pub low: i64,
    pub high: i64,
}

impl Bounds {
    /// What arithmetic that may overflow gives.
    pub const UNKNOWN: Self = Self::new(i64::MIN, i64::MAX);
    pub const I32: Self = Self::new(i32::MIN as i64, i32::MAX as i64);

    pub const fn new(low: i64, high: i64) -> Self {
        Self { low, high }
    }

    pub const fn only(value: i64) -> Self {
        Self::new(value, value)
    }

    pub fn count(self) -> u64 {
        self.high.abs_diff(self.low).saturating_add(1)
    }

    pub fn single(self) -> Option<i64> {
        if self.low == self.high { Some(self.low) } else { None }
    }

    pub fn covers(self, other: Self) -> bool {
        self.low <= other.low && other.high <= self.high
    }

    pub fn hull(self, other: Self) -> Self {
        Self::new(self.low.min(other.low), self.high.max(other.high))
    }

    pub fn halves(self) -> [Self; 2] {
        let middle = self.low + (self.high.abs_diff(self.low) / 2) as i64;
        [Self::new(self.low, middle), Self::new(middle + 1, self.high)]
    }

    fn truth(always: bool, never: bool) -> Self {
        Self::new(always as i64, !never as i64)
    }

    fn fitted(low: i128, high: i128) -> Self {
        match (i64::try_from(low), i64::try_from(high)) {
            (Ok(low), Ok(high)) => Self::new(low, high),
            _ => Self::UNKNOWN,
        }
    }

    /// For an operation that is monotone in each operand while the other is fixed.
    fn corners(self, other: Self, operation: fn(i128, i128) -> i128) -> Self {
        let [a, b, c, d] =
            [(self.low, other.low), (self.low, other.high), (self.high, other.low), (self.high, other.high)]
                .map(|(left, right)| operation(left.into(), right.into()));
        Self::fitted(a.min(b).min(c).min(d), a.max(b).max(c).max(d))
    }

    fn abs(self) -> Self {
        let (low, high) = (i128::from(self.low), i128::from(self.high));
        Self::fitted(low.max(-high).max(0), high.max(-low))
    }

    fn divide(self, divisor: Self) -> Self {
        if divisor.low > 0 || divisor.high < 0 {
            return self.corners(divisor, |left, right| left / right);
        }
        self.corners(Self::new(-1, 1), |left, right| left * right)
    }

    fn remainder(self, divisor: Self) -> Self {
        if let Some(by) = divisor.single()
            && by != 0
            && self.divide(divisor).single().is_some()
        {
            return Self::new(Operator::Rem.apply(self.low, by), Operator::Rem.apply(self.high, by));
        }
        let largest = divisor.abs().high;
        Self::new(self.low.min(0).max(-largest), self.high.max(0).min(largest))
    }

    fn combine(self, operator: Operator, other: Self) -> Self {
        if self.low == self.high && other.low == other.high {
            return Self::only(operator.apply(self.low, other.low));
        }
        let apart = self.high < other.low || other.high < self.low;
        match operator {
            Operator::Add => Self::fitted(self.low as i128 + other.low as i128, self.high as i128 + other.high as i128),
            Operator::Sub => Self::fitted(self.low as i128 - other.high as i128, self.high as i128 - other.low as i128),
            Operator::Mul => self.corners(other, |left, right| left * right),
            Operator::Div => self.divide(other),
            Operator::Rem => self.remainder(other),
            Operator::Min => Self::new(self.low.min(other.low), self.high.min(other.high)),
            Operator::Max => Self::new(self.low.max(other.low), self.high.max(other.high)),
            Operator::Eq => Self::truth(false, apart),
            Operator::Ne => Self::truth(apart, false),
            Operator::Lt => Self::truth(self.high < other.low, self.low >= other.high),
            Operator::Le => Self::truth(self.high <= other.low, self.low > other.high),
            Operator::Gt => other.combine(Operator::Lt, self),
            Operator::Ge => other.combine(Operator::Le, self),
        }
    }
}

impl Expr {
    /// Covers every value it takes where each fact lies within its entry of `facts`. It is exact
    /// where those entries are single values.
    pub fn bounds(&self, facts: &[Bounds]) -> Bounds {
        match self {
            Self::Const(value) => Bounds::only(*value),
            Self::Fact(fact) => facts[*fact],
            Self::Not(operand) => {
                let truth = operand.bounds(facts);
                Bounds::truth(truth.high == 0, truth.low != 0)
            }
            Self::Abs(operand) => operand.bounds(facts).abs(),
            Self::Binary(operator, sides) => sides[0].bounds(facts).combine(*operator, sides[1].bounds(facts)),
            Self::All(operands) => {
                operands.iter().fold(Bounds::only(1), |so_far, each| so_far.combine(Operator::Min, each.bounds(facts)))
            }
            Self::Any(operands) => {
                operands.iter().fold(Bounds::only(0), |so_far, each| so_far.combine(Operator::Max, each.bounds(facts)))
            }
            Self::Select(index, options) => {
                let index = index.bounds(facts);
                let (first, last) = (pick(index.low, options.len()), pick(index.high, options.len()));
                options[first + 1..=last]
                    .iter()
                    .fold(options[first].bounds(facts), |so_far, each| so_far.hull(each.bounds(facts)))
            }
        }
    }
}
