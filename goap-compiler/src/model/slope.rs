//! Which way an expression moves with each of its facts, and how far an effect moves its own.

use super::{Bounds, Expr, FactId, Operator};
use std::collections::BTreeMap;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slope {
    Up,
    Down,
    /// Either way, or it is not known which.
    Mixed,
}

impl Slope {
    /// That of something which has both.
    pub fn with(self, other: Self) -> Self {
        if self == other { self } else { Self::Mixed }
    }

    /// Whether it allows a move that `other` does too.
    pub fn meets(self, other: Self) -> bool {
        self == other || self == Self::Mixed || other == Self::Mixed
    }

    fn reversed(self) -> Self {
        match self {
            Self::Up => Self::Down,
            Self::Down => Self::Up,
            Self::Mixed => Self::Mixed,
        }
    }

    /// The slope of a product whose other factor lies within `factor`.
    fn times(self, factor: Bounds) -> Self {
        match factor {
            Bounds { low: 0.., .. } => self,
            Bounds { high: ..=0, .. } => self.reversed(),
            _ => Self::Mixed,
        }
    }
}

/// The way that each fact must move for `expr` to move the way of `wanted`, or stay.
pub fn slopes(expr: &Expr, wanted: Slope, ranges: &[Bounds]) -> BTreeMap<FactId, Slope> {
    let mut found = BTreeMap::new();
    each_slope(expr, wanted, ranges, &mut |fact, slope| {
        let known = found.entry(fact).or_insert(slope);
        *known = known.with(slope);
    });
    found
}

/// [`slopes`], for each mention of a fact on its own.
pub fn each_slope(expr: &Expr, wanted: Slope, ranges: &[Bounds], visit: &mut impl FnMut(FactId, Slope)) {
    match expr {
        Expr::Const(_) => {}
        Expr::Fact(fact) => visit(*fact, wanted),
        _ => {
            for (position, child) in expr.children().enumerate().filter(|(_, child)| child.constant().is_none()) {
                each_slope(child, operand_slope(expr, position, wanted, ranges), ranges, visit);
            }
        }
    }
}

fn operand_slope(expr: &Expr, position: usize, wanted: Slope, ranges: &[Bounds]) -> Slope {
    let (operator, sides) = match expr {
        Expr::Binary(operator, sides) => (*operator, sides),
        Expr::Not(_) => return wanted.reversed(),
        Expr::All(_) | Expr::Any(_) => return wanted,
        Expr::Select(..) if position > 0 => return wanted,
        _ => return Slope::Mixed,
    };
    // Arithmetic that may wrap keeps no order.
    let may_wrap = || expr.bounds(ranges) == Bounds::UNKNOWN;
    let divides_by_positives = || sides[1].bounds(ranges).low > 0;
    match (operator, position) {
        (Operator::Add | Operator::Sub | Operator::Mul, _) if may_wrap() => Slope::Mixed,
        (Operator::Add | Operator::Min | Operator::Max, _) => wanted,
        (Operator::Sub | Operator::Gt | Operator::Ge, 0) | (Operator::Lt | Operator::Le, 1) => wanted,
        (Operator::Sub | Operator::Gt | Operator::Ge | Operator::Lt | Operator::Le, _) => wanted.reversed(),
        (Operator::Mul, _) => wanted.times(sides[1 - position].bounds(ranges)),
        (Operator::Div, 0) if divides_by_positives() => wanted,
        (Operator::Div, _) if divides_by_positives() => wanted.reversed().times(sides[0].bounds(ranges)),
        _ => Slope::Mixed,
    }
}

/// How far `value` lies from `fact`, if it is that fact plus something that does not depend on it,
/// stopped or not at the ends of its range. Such an effect keeps the order of the fact's values.
pub fn shift(value: &Expr, fact: FactId, ranges: &[Bounds]) -> Option<Bounds> {
    let apart = |expr: &Expr| (!expr.facts().contains(&fact)).then(|| expr.bounds(ranges));
    let sum = |left: Bounds, right: Bounds| {
        Some(Bounds::new(left.low.checked_add(right.low)?, left.high.checked_add(right.high)?))
    };
    match value {
        Expr::Fact(read) if *read == fact => Some(Bounds::only(0)),
        Expr::Select(index, options) => {
            apart(index)?;
            let shifts: Option<Vec<_>> = options.iter().map(|option| shift(option, fact, ranges)).collect();
            shifts?.into_iter().reduce(Bounds::hull)
        }
        Expr::Binary(operator, sides) => {
            let (moved, other) = match (operator, apart(&sides[1])) {
                (Operator::Add, None) => (&sides[1], apart(&sides[0])?),
                (_, other) => (&sides[0], other?),
            };
            let moved = shift(moved, fact, ranges)?;
            match operator {
                Operator::Add => sum(moved, other),
                Operator::Sub => sum(moved, Bounds::new(other.high.checked_neg()?, other.low.checked_neg()?)),
                Operator::Min if other.low >= ranges[fact].high => Some(moved.hull(Bounds::only(0))),
                Operator::Max if other.high <= ranges[fact].low => Some(moved.hull(Bounds::only(0))),
                _ => None,
            }
        }
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::Slope::{Down, Mixed, Up};
    use super::*;
    use crate::model_of;

    /// An expression over `a` and `b`, which are never negative, and `c`, which may be.
    fn parsed(text: &str) -> (Expr, Vec<Bounds>) {
        let model =
            model_of(&format!("domain d {{ facts {{ a: 0..=9, b: 1..=9, c: -9..=9 }} action x {{ cost: {text} }} }}"));
        (model.actions.members[0].cost.expr.clone(), model.ranges())
    }

    #[test]
    fn a_slope_follows_the_signs_of_the_other_operands() {
        for (text, expected) in [
            ("a - b", [Up, Down]),
            ("a * b", [Up, Up]),
            ("a * -2 + b", [Down, Up]),
            ("a / b", [Up, Down]),
            ("a * c", [Mixed, Up]),
            ("a - a + b", [Mixed, Up]),
            ("if a > 3 { b } else { 0 }", [Mixed, Up]),
        ] {
            let (expr, ranges) = parsed(text);
            assert_eq!(slopes(&expr, Up, &ranges).into_values().collect::<Vec<_>>(), expected, "{text}");
        }
    }

    #[test]
    fn a_shift_is_what_an_effect_adds_whatever_the_fact_was() {
        for (text, expected) in [
            ("a - 2", Some((-2, -2))),
            ("b + a", Some((1, 9))),
            ("min(a + 3, 9)", Some((0, 3))),
            ("min(a + 3, 5)", None),
            ("b - a", None),
            ("if a > 3 { a } else { a + 1 }", None),
        ] {
            let (expr, ranges) = parsed(text);
            assert_eq!(shift(&expr, 0, &ranges).map(|shift| (shift.low, shift.high)), expected, "{text}");
        }
    }
}
