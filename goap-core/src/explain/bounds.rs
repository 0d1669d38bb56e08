//! Proofs without a search: the values that an expression can take, and the way it can move.

use super::definition::ActionDefinition;
use super::expression::{Expression, Operands, Term};
use crate::__private::{Bits, Sort};
use crate::journeys::Journeys;
use crate::{ActionSet, Domain, Named};
use goap_shared::{Bounds, Operator};

fn range_of<D: Domain>(domain: D, fact: usize) -> Bounds {
    match domain.sort(fact) {
        Some(Sort::Int { low, high }) => Bounds::new(low.into(), high.into()),
        Some(Sort::Enum { variants, .. }) => Bounds::new(0, variants as i64 - 1),
        _ => Bounds::new(0, 1),
    }
}

/// The ways in which a value may move.
#[derive(Clone, Copy, Default)]
struct Trend {
    up: bool,
    down: bool,
}

impl Trend {
    fn or(self, other: Self) -> Self {
        Self { up: self.up || other.up, down: self.down || other.down }
    }

    fn reversed(self) -> Self {
        Self { up: self.down, down: self.up }
    }

    fn either_way(self) -> Self {
        self.or(self.reversed())
    }
}

impl<D: Domain> Expression<D> {
    /// Whether `action` may turn this condition from false to true. It errs toward `true`.
    pub fn is_helped_by(self, action: D::Action) -> bool {
        self.is_helped_by_rule(ActionDefinition::of(action))
    }

    /// The same, for an action that writes one of the `facts`.
    pub(super) fn is_helped_through(self, facts: D::Bits, action: D::Action) -> bool {
        !self.domain.writes(action.__index()).and(facts).is_zero() && self.is_helped_by(action)
    }

    pub(super) fn is_helped_by_rule(self, rule: ActionDefinition<D>) -> bool {
        if let Term::All(mut parts) | Term::Any(mut parts) = self.term() {
            return parts.any(|part| part.is_helped_by_rule(rule));
        }
        let written = |fact| rule.effects().find(|effect| effect.fact.__index() == fact);
        let after = |fact| match written(fact) {
            Some(effect) => {
                effect.value.bounds(&|fact| range_of(self.domain, fact)).clamped(range_of(self.domain, fact))
            }
            None => range_of(self.domain, fact),
        };
        self.trend(&|fact| written(fact).map_or_else(Trend::default, |effect| effect.value.trend_from(fact))).up
            && self.bounds(&after).high != 0
    }

    /// The least value that it can have.
    pub(super) fn least(self) -> i64 {
        self.bounds(&|fact| range_of(self.domain, fact)).low
    }

    /// How `fact` moves when this is its new value.
    fn trend_from(self, fact: usize) -> Trend {
        let ranges = |fact| range_of(self.domain, fact);
        let increment = match self.term() {
            Term::Binary(operator, left, right) if matches!(left.term(), Term::Fact(read) if read == fact) => {
                right.bounds(&ranges).as_increment(operator)
            }
            _ => None,
        };
        let change = increment.unwrap_or_else(|| self.bounds(&ranges).combine(Operator::Sub, ranges(fact)));
        Trend { up: change.high > 0, down: change.low < 0 }
    }

    fn trend(self, facts: &dyn Fn(usize) -> Trend) -> Trend {
        let of_all = |all: Operands<D>| all.fold(Trend::default(), |sum, each| sum.or(each.trend(facts)));
        match self.term() {
            Term::Const(_) => Trend::default(),
            Term::Fact(fact) => facts(fact),
            Term::Not(operand) => operand.trend(facts).reversed(),
            Term::Abs(operand) => operand.trend(facts).either_way(),
            Term::All(parts) | Term::Any(parts) => of_all(parts),
            Term::Select(index, options) => index.trend(facts).either_way().or(of_all(options)),
            Term::Binary(operator, left, right) => {
                let (left, right) = (left.trend(facts), right.trend(facts));
                match operator {
                    Operator::Add | Operator::Min | Operator::Max => left.or(right),
                    Operator::Sub | Operator::Gt | Operator::Ge => left.or(right.reversed()),
                    Operator::Lt | Operator::Le => right.or(left.reversed()),
                    _ => left.or(right).either_way(),
                }
            }
        }
    }
}

/// Bounds on every fact that hold in all the states that can be reached from one.
#[derive(Clone, Copy)]
pub(super) struct Hull<D: Domain> {
    domain: D,
    least: D::Bits,
    most: D::Bits,
}

impl<D: Domain> Hull<D> {
    pub fn new(domain: D, start: D::Bits, actions: ActionSet<D>) -> Self {
        let mut hull = Self { domain, least: start, most: start };
        loop {
            let before = (hull.least, hull.most);
            for action in actions.iter().map(ActionDefinition::<D>::of).chain(ActionDefinition::__of_travel(domain)) {
                if action.requires().all(|condition| hull.allows(condition)) {
                    action.effects().for_each(|effect| hull.admit(effect.fact.__index(), effect.value));
                }
            }
            if before == (hull.least, hull.most) {
                return hull;
            }
        }
    }

    /// False only if `condition` can never come to hold.
    pub fn allows(&self, condition: Expression<D>) -> bool {
        condition.bounds(&|fact| self.of(fact)).high != 0
    }

    /// The facts that can bear on `condition`.
    pub fn reads(&self, condition: Expression<D>) -> D::Bits {
        condition.reads_within(&|fact| self.of(fact))
    }

    fn of(&self, fact: usize) -> Bounds {
        if Journeys::of(self.domain).is_some_and(|journeys| journeys.is_distance(fact)) {
            return range_of(self.domain, fact);
        }
        let read = |bits| self.domain.field(fact).map_or(0, |field| field.get(bits).into());
        Bounds { low: read(&self.least), high: read(&self.most) }
    }

    /// A computed value that widens the bounds takes them to the range's end, so counting ends at once.
    fn admit(&mut self, fact: usize, value: Expression<D>) {
        let (known, range) = (self.of(fact), range_of(self.domain, fact));
        let mut wider = known.hull(value.bounds(&|fact| self.of(fact)).clamped(range));
        if !matches!(value.term(), Term::Const(_)) {
            wider.low = if wider.low < known.low { range.low } else { known.low };
            wider.high = if wider.high > known.high { range.high } else { known.high };
        }
        if let Some(field) = self.domain.field(fact) {
            field.set(&mut self.least, wider.low as i32);
            field.set(&mut self.most, wider.high as i32);
        }
    }
}
