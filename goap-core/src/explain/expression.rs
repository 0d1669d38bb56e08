//! A domain's conditions, costs and effects, as values to evaluate and print.

use crate::__private::Bits;
use crate::__private::source::{Kind, Operator};
use crate::formula::{Formula, picks};
use crate::journeys::Journeys;
use crate::{Condition, Domain};

use goap_shared::Bounds;

/// A condition, cost or priority, with its parameters and constants filled in.
///
/// It prints in the domain's language: `gold >= 5`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Expression<D: Domain> {
    origin: Origin,
    pub(super) domain: D,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Origin {
    Source(u32),
    /// A [`Condition`], and its two sides.
    Test(Operator, u16, i32),
    Fact(u16),
    Number(i32),
}

/// An expression's outermost operation.
pub(super) enum Term<D: Domain> {
    Const(i64),
    Fact(usize),
    Not(Expression<D>),
    Abs(Expression<D>),
    Binary(Operator, Expression<D>, Expression<D>),
    All(Operands<D>),
    Any(Operands<D>),
    Select(Expression<D>, Operands<D>),
}

impl<D: Domain> Expression<D> {
    pub(super) const ZERO: Self = Self::new(D::ANY, Origin::Number(0));

    const fn new(domain: D, origin: Origin) -> Self {
        Self { origin, domain }
    }

    pub(super) fn at(domain: D, reference: u32) -> Self {
        Self::new(domain, Origin::Source(reference))
    }

    #[doc(hidden)]
    pub fn of(condition: &Condition<D>) -> Self {
        let fact = condition.domain.fields().position(|(field, _)| field == condition.field).unwrap_or_default() as u16;
        Self::new(
            condition.domain,
            match (condition.inside, condition.low, condition.high) {
                (false, value, _) => Origin::Test(Operator::Ne, fact, value),
                (true, low, high) if low == high => Origin::Test(Operator::Eq, fact, low),
                (true, low, i32::MAX) => Origin::Test(Operator::Ge, fact, low),
                (true, _, high) => Origin::Test(Operator::Le, fact, high),
            },
        )
    }

    /// Its value in `state`. A condition gives 0 or 1, and a variant its position in its enum.
    pub fn value(self, state: D::State) -> i64 {
        self.evaluate(&D::__pack(state))
    }

    /// Whether it holds in `state`.
    pub fn holds(self, state: D::State) -> bool {
        self.value(state) != 0
    }

    /// The facts it reads, in the order of declaration.
    pub fn facts(self) -> impl Iterator<Item = D::Fact> {
        self.facts_in(self.reads())
    }

    pub(super) fn facts_in(self, reads: D::Bits) -> impl Iterator<Item = D::Fact> {
        let facts = self.domain.facts().iter().zip(self.domain.fields());
        facts.filter(move |(_, (field, _))| !reads.and(field.bits()).is_zero()).map(|(fact, _)| fact)
    }

    /// Whether it is a requirement that nobody wrote: one that keeps an effect in its fact's range,
    /// as `gold >= 5` does for `gold -= 5`.
    pub fn is_implied(self) -> bool {
        matches!(self.origin, Origin::Source(reference) if matches!(self.domain.with_source(|source| source.kind(reference)), Kind::Implied))
    }

    pub(super) fn term(self) -> Term<D> {
        let domain = self.domain;
        let reference = match self.origin {
            Origin::Source(reference) => reference,
            Origin::Fact(fact) => return Term::Fact(fact.into()),
            Origin::Number(number) => return Term::Const(number.into()),
            Origin::Test(operator, fact, number) => {
                return Term::Binary(
                    operator,
                    Self::new(domain, Origin::Fact(fact)),
                    Self::new(domain, Origin::Number(number)),
                );
            }
        };
        let operand = |position| Self::at(domain, domain.with_source(|source| source.operand(reference, position)));
        match domain.with_source(|source| source.kind(reference)) {
            Kind::Const(value) => Term::Const(value),
            Kind::Fact(fact) => Term::Fact(fact),
            Kind::Not => Term::Not(operand(0)),
            Kind::Abs => Term::Abs(operand(0)),
            Kind::All => Term::All(Operands::of(domain, reference)),
            Kind::Any => Term::Any(Operands::of(domain, reference)),
            Kind::Select => Term::Select(operand(0), Operands { next: 1, ..Operands::of(domain, reference) }),
            Kind::Implied => operand(0).term(),
            Kind::Binary(operator) => Term::Binary(operator, operand(0), operand(1)),
        }
    }

    pub(super) fn test(self, state: &D::Bits) -> bool {
        self.evaluate(state) != 0
    }

    pub(super) fn evaluate(self, state: &D::Bits) -> i64 {
        let fact = |fact: usize| self.domain.field(fact).map_or(0, |field| field.get(state).into());
        match self.origin {
            Origin::Source(reference) => self.domain.with_source(|source| Formula { source, reference }.value(&fact)),
            _ => self.bounds(&|number| Bounds::only(fact(number))).low,
        }
    }

    /// Whether it holds for a journey of `distance` from `state`.
    pub(super) fn allows(self, journeys: Journeys<D>, state: &D::Bits, distance: u32) -> bool {
        matches!(self.origin, Origin::Source(reference) if journeys.value(reference, state, distance) != 0)
    }

    pub(super) fn bounds(self, facts: &dyn Fn(usize) -> Bounds) -> Bounds {
        match self.origin {
            Origin::Source(reference) => self.domain.with_source(|source| Formula { source, reference }.bounds(facts)),
            Origin::Test(operator, fact, number) => facts(fact.into()).combine(operator, Bounds::only(number.into())),
            Origin::Fact(fact) => facts(fact.into()),
            Origin::Number(number) => Bounds::only(number.into()),
        }
    }

    /// The bits of the facts it reads.
    pub(super) fn reads(self) -> D::Bits {
        self.reads_through(&|_, options| options)
    }

    /// The same, less the elements that no index picks while the facts keep within their bounds.
    pub(super) fn reads_within(self, facts: &dyn Fn(usize) -> Bounds) -> D::Bits {
        self.reads_through(&|index, options| options.picked_by(index.bounds(facts)))
    }

    /// `counted` says which of the options of an index count.
    fn reads_through(self, counted: &dyn Fn(Self, Operands<D>) -> Operands<D>) -> D::Bits {
        let with = |bits: D::Bits, each: Self| bits.or(each.reads_through(counted));
        match self.term() {
            Term::Const(_) => Bits::ZERO,
            Term::Fact(fact) => bits_of(self.domain, fact),
            Term::Not(operand) | Term::Abs(operand) => operand.reads_through(counted),
            Term::Binary(_, left, right) => with(left.reads_through(counted), right),
            Term::All(operands) | Term::Any(operands) => operands.fold(Bits::ZERO, with),
            Term::Select(index, options) => counted(index, options).fold(index.reads_through(counted), with),
        }
    }
}

pub(super) fn bits_of<D: Domain>(domain: D, fact: usize) -> D::Bits {
    domain.field(fact).map_or(Bits::ZERO, |field| field.bits())
}

pub(super) fn read_by<D: Domain>(expressions: impl Iterator<Item = Expression<D>>) -> D::Bits {
    expressions.fold(Bits::ZERO, |bits, each| each.reads().or(bits))
}

/// The expressions in a node of the source.
#[derive(Clone, Copy)]
pub(super) struct Operands<D> {
    node: u32,
    next: u32,
    end: u32,
    domain: D,
}

impl<D: Domain> Operands<D> {
    pub const NONE: Self = Self { node: 0, next: 0, end: 0, domain: D::ANY };

    pub fn of(domain: D, node: u32) -> Self {
        Self { node, next: 0, end: domain.with_source(|source| source.count(node)), domain }
    }

    fn picked_by(self, index: Bounds) -> Self {
        let (first, last) = picks(index, self.end.saturating_sub(self.next)).into_inner();
        Self { next: self.next.saturating_add(first), end: self.next.saturating_add(last).saturating_add(1), ..self }
    }
}

impl<D: Domain> Iterator for Operands<D> {
    type Item = Expression<D>;

    fn next(&mut self) -> Option<Expression<D>> {
        self.nth(0)
    }

    fn nth(&mut self, skipped: usize) -> Option<Expression<D>> {
        let position = self.next.saturating_add(skipped.try_into().unwrap_or(u32::MAX));
        self.next = position.saturating_add(1);
        (position < self.end)
            .then(|| Expression::at(self.domain, self.domain.with_source(|source| source.operand(self.node, position))))
    }
}
