//! What an expression comes to, in one state or over ranges of its facts. Tasks, wide domains and explanations share it.

use crate::__private::source::{Kind, Operator, Source};
use core::ops::RangeInclusive;
use goap_shared::Bounds;

/// An expression in the format of [`goap_shared::source`].
#[derive(Clone, Copy)]
pub struct Formula<'a> {
    pub source: Source<'a>,
    pub reference: u32,
}

impl Formula<'_> {
    #[inline]
    pub fn kind(self) -> Kind {
        self.source.kind(self.reference)
    }

    #[inline]
    pub fn operand(self, position: u32) -> Self {
        Self { reference: self.source.operand(self.reference, position), ..self }
    }

    pub fn operands(self) -> impl Iterator<Item = Self> + Clone {
        (0..self.source.count(self.reference)).map(move |position| self.operand(position))
    }

    /// The options of a `Select` that an index within `index` can pick.
    pub fn options(self, index: Bounds) -> impl Iterator<Item = Self> {
        picks(index, self.source.count(self.reference).saturating_sub(1))
            .map(move |option| self.operand(option.wrapping_add(1)))
    }

    /// Total. The compiler has proved every index to be in range.
    pub fn value(self, facts: &dyn Fn(usize) -> i64) -> i64 {
        let holds = |part: Self| part.value(facts) != 0;
        match self.kind() {
            Kind::Const(value) => value,
            Kind::Fact(fact) => facts(fact),
            Kind::Not => (!holds(self.operand(0))).into(),
            Kind::Abs => self.operand(0).value(facts).wrapping_abs(),
            Kind::Implied => self.operand(0).value(facts),
            Kind::Binary(operator) => operator.apply(self.operand(0).value(facts), self.operand(1).value(facts)),
            Kind::All => self.operands().all(holds).into(),
            Kind::Any => self.operands().any(holds).into(),
            Kind::Select => {
                let index = Bounds::only(self.operand(0).value(facts));
                self.options(index).next().map_or(0, |option| option.value(facts))
            }
        }
    }

    pub fn bounds(self, facts: &dyn Fn(usize) -> Bounds) -> Bounds {
        let joined = |first, operator| {
            self.operands().fold(Bounds::only(first), |so_far, part| so_far.combine(operator, part.bounds(facts)))
        };
        match self.kind() {
            Kind::Const(value) => Bounds::only(value),
            Kind::Fact(fact) => facts(fact),
            Kind::Not => self.operand(0).bounds(facts).negated(),
            Kind::Abs => self.operand(0).bounds(facts).abs(),
            Kind::Implied => self.operand(0).bounds(facts),
            Kind::Binary(operator) => self.operand(0).bounds(facts).combine(operator, self.operand(1).bounds(facts)),
            Kind::All => joined(1, Operator::Min),
            Kind::Any => joined(0, Operator::Max),
            Kind::Select => {
                let options = self.options(self.operand(0).bounds(facts));
                options.map(|option| option.bounds(facts)).reduce(Bounds::hull).unwrap_or(Bounds::UNKNOWN)
            }
        }
    }
}

/// Those of so many `options` that an index within `index` can pick.
#[inline]
pub fn picks(index: Bounds, options: u32) -> RangeInclusive<u32> {
    let [first, last] = [index.low, index.high].map(|index| goap_shared::pick(index, options as usize) as u32);
    first..=last
}

/// What `travel` reads as its `distance`, which is a number like any fact.
#[inline]
pub fn as_distance(said: u32) -> i64 {
    said.min(i32::MAX.cast_unsigned()).into()
}

/// What a journey's `cost` counts as. One that fits no plan's cost stays too great for it.
#[inline]
pub fn as_fare(cost: i64) -> u64 {
    cost.clamp(0, 1 << u32::BITS).cast_unsigned()
}
