//! Systems of linear inequalities over the integers.

use crate::work::{Spent, Work};
use std::collections::BTreeSet;

/// A constant, then a factor for each unknown. As an inequality it says "this is not negative".
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Sum(Vec<i128>);

/// Inequalities that hold together.
pub type Case = Vec<Sum>;

impl Sum {
    pub fn constant(value: impl Into<i128>) -> Self {
        Self(vec![value.into()])
    }

    pub fn unknown(number: usize) -> Self {
        Self((0..number + 2).map(|position| (position == number + 1).into()).collect())
    }

    /// The largest number that divides all its factors, or 0 if it has none.
    pub fn common_factor(&self) -> i128 {
        self.0[1..].iter().fold(0, |divisor, factor| gcd(divisor, factor.unsigned_abs())).try_into().unwrap_or(1)
    }

    fn factor(&self, position: usize) -> i128 {
        self.0.get(position).copied().unwrap_or(0)
    }

    /// `own * self + factor * other`. Numbers too large to work with end the attempt.
    pub fn mix(&self, own: i128, factor: i128, other: &Self) -> Result<Self, Spent> {
        let mixed = |at| own.checked_mul(self.factor(at))?.checked_add(factor.checked_mul(other.factor(at))?);
        (0..self.0.len().max(other.0.len())).map(mixed).collect::<Option<_>>().map(Self).ok_or(Spent)
    }

    pub fn plus(&self, factor: impl Into<i128>, other: &Self) -> Result<Self, Spent> {
        self.mix(1, factor.into(), other)
    }

    pub fn times(&self, factor: impl Into<i128>) -> Result<Self, Spent> {
        self.mix(factor.into(), 0, self)
    }

    /// The inequality `self >= other + margin`.
    pub fn exceeds(&self, other: &Self, margin: i64) -> Result<Self, Spent> {
        self.plus(-1, other)?.plus(-1, &Self::constant(margin))
    }

    /// Divides out the common factor. Rounding the constant down is what uses that all are integers.
    fn tightened(mut self) -> Self {
        if let divisor @ 2.. = self.common_factor() {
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

/// Eliminates one unknown after another, by combining each of its lower bounds with each upper one.
pub fn is_contradictory(case: Case, unknowns: usize, work: &mut Work) -> Result<bool, Spent> {
    let mut system: BTreeSet<_> = case.into_iter().map(Sum::tightened).collect();
    let mut left: Vec<_> = (1..=unknowns).collect();
    loop {
        work.spend(system.len() * (4 + left.len()))?;
        if system.iter().any(|sum| matches!(sum.0[..], [..0])) {
            return Ok(true);
        }
        let signed = |unknown, sign| system.iter().filter(move |sum| sum.factor(unknown).signum() == sign);
        let pairs = |&at: &usize| signed(left[at], 1).count() * signed(left[at], -1).count();
        let Some(cheapest) = (0..left.len()).min_by_key(pairs) else { return Ok(false) };
        work.spend(pairs(&cheapest) * (16 + 2 * unknowns))?;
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
