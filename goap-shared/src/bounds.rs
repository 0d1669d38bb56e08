//! Interval arithmetic: what an operation can give over whole ranges of operands.

use crate::Operator;
use core::fmt;

/// The integers from `low` to `high`, both included. Never empty.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Bounds {
    /// The least.
    pub low: i64,
    /// The greatest.
    pub high: i64,
}

impl Bounds {
    /// What arithmetic that may overflow gives.
    pub const UNKNOWN: Self = Self::new(i64::MIN, i64::MAX);
    /// What a fact, a parameter or a priority can be.
    pub const I32: Self = Self::new(i32::MIN as i64, i32::MAX as i64);

    /// `low` must not exceed `high`.
    #[inline]
    pub const fn new(low: i64, high: i64) -> Self {
        Self { low, high }
    }

    /// Just `value`.
    #[inline]
    pub const fn only(value: i64) -> Self {
        Self::new(value, value)
    }

    /// How many values it has, or `u64::MAX` if more.
    #[inline]
    pub fn count(self) -> u64 {
        self.high.abs_diff(self.low).saturating_add(1)
    }

    /// Its value, if it has just one.
    #[inline]
    pub fn single(self) -> Option<i64> {
        if self.low == self.high { Some(self.low) } else { None }
    }

    /// Whether it has every value of `other`.
    #[inline]
    pub fn covers(self, other: Self) -> bool {
        self.low <= other.low && other.high <= self.high
    }

    /// The least bounds that cover both.
    #[inline]
    pub fn hull(self, other: Self) -> Self {
        Self::new(self.low.min(other.low), self.high.max(other.high))
    }

    /// What its values become when they are clamped to `range`.
    #[inline]
    pub fn clamped(self, range: Self) -> Self {
        let clamp = |value: i64| value.max(range.low).min(range.high);
        Self::new(clamp(self.low), clamp(self.high))
    }

    /// What `!` gives.
    #[inline]
    pub fn negated(self) -> Self {
        Self::truth(self.high == 0, self.low != 0)
    }

    /// How far `x operator self` lies from `x`, where the operator makes that the same for every `x`.
    #[inline]
    pub fn as_increment(self, operator: Operator) -> Option<Self> {
        match operator {
            Operator::Add => Some(self),
            Operator::Sub => Some(Self::fitted(-i128::from(self.high), -i128::from(self.low))),
            _ => None,
        }
    }

    /// The lower and upper half of two or more values.
    #[inline]
    pub fn halves(self) -> [Self; 2] {
        let middle = self.low + (self.high.abs_diff(self.low) / 2) as i64;
        [Self::new(self.low, middle), Self::new(middle + 1, self.high)]
    }

    #[inline]
    fn truth(always: bool, never: bool) -> Self {
        Self::new(always as i64, !never as i64)
    }

    #[inline]
    fn fitted(low: i128, high: i128) -> Self {
        match (i64::try_from(low), i64::try_from(high)) {
            (Ok(low), Ok(high)) => Self::new(low, high),
            _ => Self::UNKNOWN,
        }
    }

    /// For an operation that is monotone in each operand while the other is fixed.
    #[inline]
    fn corners(self, other: Self, operation: fn(i128, i128) -> i128) -> Self {
        let [a, b, c, d] =
            [(self.low, other.low), (self.low, other.high), (self.high, other.low), (self.high, other.high)]
                .map(|(left, right)| operation(left.into(), right.into()));
        Self::fitted(a.min(b).min(c).min(d), a.max(b).max(c).max(d))
    }

    /// What `abs` gives.
    #[inline]
    pub fn abs(self) -> Self {
        let (low, high) = (i128::from(self.low), i128::from(self.high));
        Self::fitted(low.max(-high).max(0), high.max(-low))
    }

    #[inline]
    fn divide(self, divisor: Self) -> Self {
        if divisor.low > 0 || divisor.high < 0 {
            return self.corners(divisor, |left, right| left.checked_div(right).unwrap_or(0));
        }
        self.corners(Self::new(-1, 1), |left, right| left * right)
    }

    #[inline]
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

    /// What `self operator other` gives. It is exact where both are single values.
    #[inline]
    pub fn combine(self, operator: Operator, other: Self) -> Self {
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

impl fmt::Display for Bounds {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}..={}", self.low, self.high)
    }
}
