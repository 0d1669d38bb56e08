//! What an effect such as `stock[i] += r.gives[i] - r.takes[i]` takes and gives, before the two cancel.

use super::term::{Element, Term};
use crate::model::Operator;

#[derive(Clone, Copy, Default)]
pub struct Amounts {
    pub given: Amount,
    pub taken: Amount,
}

#[derive(Clone, Copy, Default)]
pub struct Amount {
    /// A part that depends on facts counts as 1.
    pub size: i64,
    pub depends_on_facts: bool,
    pub is_from_a_table: bool,
}

impl Amounts {
    /// Those of a `sum` in which `place`, the fact that changes, counts for nothing.
    pub fn of(sum: &Term, place: &Element, arguments: &[i64]) -> Self {
        let of = |term| Self::of(term, place, arguments);
        match sum {
            Term::Element(element) if element == place => Self::default(),
            Term::Binary(Operator::Add, sides) => of(&sides[0]).plus(of(&sides[1])),
            Term::Binary(Operator::Sub, sides) => of(&sides[0]).plus(of(&sides[1]).negated()),
            Term::Binary(Operator::Mul, sides) => of(&sides[0]).times(of(&sides[1])),
            _ => match sum.ground(arguments).constant() {
                Some(0) => Self::default(),
                value => {
                    let size = value.map_or(1, i64::saturating_abs);
                    let given =
                        Amount { size, depends_on_facts: value.is_none(), is_from_a_table: sum.reads_array_of(1) };
                    let amounts = Self { given, taken: Amount::default() };
                    if value.is_some_and(i64::is_negative) { amounts.negated() } else { amounts }
                }
            },
        }
    }

    pub fn negated(self) -> Self {
        Self { given: self.taken, taken: self.given }
    }

    fn plus(self, other: Self) -> Self {
        Self { given: self.given.plus(other.given), taken: self.taken.plus(other.taken) }
    }

    fn times(self, other: Self) -> Self {
        let by = |factor: Amount| Self { given: self.given.times(factor), taken: self.taken.times(factor) };
        by(other.given).plus(by(other.taken).negated())
    }
}

impl Amount {
    fn plus(self, other: Self) -> Self {
        self.combined(other, self.size.saturating_add(other.size))
    }

    fn times(self, other: Self) -> Self {
        self.combined(other, self.size.saturating_mul(other.size))
    }

    fn combined(self, other: Self, size: i64) -> Self {
        Self {
            size,
            depends_on_facts: size > 0 && (self.depends_on_facts || other.depends_on_facts),
            is_from_a_table: size > 0 && (self.is_from_a_table || other.is_from_a_table),
        }
    }
}
