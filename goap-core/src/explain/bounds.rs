//! Proofs without a search: the values that an expression can take, and the way it can move.

use super::definition::ActionDefinition;
use super::expression::{Expression, Operands, Term};
use crate::__private::source::Operator;
use crate::{ActionSet, Domain, FactType, Named};

/// Every value from `low` to `high`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Bounds {
    low: i64,
    high: i64,
}

impl Bounds {
    const ANY: Self = Self { low: i64::MIN, high: i64::MAX };

    fn only(value: i64) -> Self {
        Self { low: value, high: value }
    }

    fn truth(always: bool, ever: bool) -> Self {
        Self { low: always.into(), high: ever.into() }
    }

    fn of_fact<D: Domain>(fact: usize) -> Self {
        match D::FACT_TYPES.get(fact) {
            Some(&FactType::Int { low, high }) => Self { low: low.into(), high: high.into() },
            Some(FactType::Enum(variants)) => Self { low: 0, high: variants.len() as i64 - 1 },
            _ => Self::truth(false, true),
        }
    }

    fn join(self, other: Self) -> Self {
        Self { low: self.low.min(other.low), high: self.high.max(other.high) }
    }

    fn clamped(self, range: Self) -> Self {
        let clamp = |value: i64| value.max(range.low).min(range.high);
        Self { low: clamp(self.low), high: clamp(self.high) }
    }

    fn negated(self) -> Self {
        Self::truth(self.high == 0, self.low == 0)
    }

    /// For an operation that is monotonic in each operand.
    fn corners(self, other: Self, apply: impl Fn(i64, i64) -> i64) -> Self {
        let along = |left| Self::only(apply(left, other.low)).join(Self::only(apply(left, other.high)));
        along(self.low).join(along(self.high))
    }

    fn combine(self, operator: Operator, other: Self) -> Self {
        match operator {
            Operator::Add => self.corners(other, i64::saturating_add),
            Operator::Sub => self.corners(other, i64::saturating_sub),
            Operator::Mul => self.corners(other, i64::saturating_mul),
            Operator::Div if other.low > 0 => self.corners(other, |left, right| left.checked_div(right).unwrap_or(0)),
            Operator::Div | Operator::Rem => Self::ANY,
            Operator::Min => self.corners(other, i64::min),
            Operator::Max => self.corners(other, i64::max),
            Operator::Eq => {
                Self::truth(self == other && self.low == self.high, self.low <= other.high && other.low <= self.high)
            }
            Operator::Ne => self.combine(Operator::Eq, other).negated(),
            Operator::Lt => Self::truth(self.high < other.low, self.low < other.high),
            Operator::Le => other.combine(Operator::Lt, self).negated(),
            Operator::Gt => other.combine(Operator::Lt, self),
            Operator::Ge => self.combine(Operator::Lt, other).negated(),
        }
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
        if let Term::All(mut parts) | Term::Any(mut parts) = self.term() {
            return parts.any(|part| part.is_helped_by(action));
        }
        let written = |fact| ActionDefinition::<D>::of(action).effects().find(|effect| effect.fact.__index() == fact);
        let after = |fact| match written(fact) {
            Some(effect) => effect.value.bounds(&Bounds::of_fact::<D>).clamped(Bounds::of_fact::<D>(fact)),
            None => Bounds::of_fact::<D>(fact),
        };
        self.trend(&|fact| written(fact).map_or_else(Trend::default, |effect| effect.value.trend_from(fact))).up
            && self.bounds(&after).high != 0
    }

    fn bounds(self, facts: &dyn Fn(usize) -> Bounds) -> Bounds {
        match self.term() {
            Term::Const(value) => Bounds::only(value),
            Term::Fact(fact) => facts(fact),
            Term::Not(operand) => operand.bounds(facts).negated(),
            Term::Abs(operand) => {
                let Bounds { low, high } = operand.bounds(facts);
                Bounds { low: low.max(high.saturating_neg()).max(0), high: high.max(low.saturating_neg()) }
            }
            Term::Binary(operator, left, right) => left.bounds(facts).combine(operator, right.bounds(facts)),
            Term::All(parts) => parts.fold(Bounds::only(1), |all, part| all.combine(Operator::Min, part.bounds(facts))),
            Term::Any(parts) => parts.fold(Bounds::only(0), |any, part| any.combine(Operator::Max, part.bounds(facts))),
            Term::Select(index, options) => {
                let Bounds { low, high } = index.bounds(facts);
                let picked = (0..).zip(options).filter(|(position, _)| (low..=high).contains(position));
                picked.map(|(_, option)| option.bounds(facts)).reduce(Bounds::join).unwrap_or(Bounds::ANY)
            }
        }
    }

    /// How `fact` moves when this is its new value.
    fn trend_from(self, fact: usize) -> Trend {
        let ranges = Bounds::of_fact::<D>;
        let change = match self.term() {
            Term::Binary(operator @ (Operator::Add | Operator::Sub), left, right) if matches!(left.term(), Term::Fact(read) if read == fact) => {
                Bounds::only(0).combine(operator, right.bounds(&ranges))
            }
            _ => self.bounds(&ranges).combine(Operator::Sub, ranges(fact)),
        };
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
    least: D::Bits,
    most: D::Bits,
}

impl<D: Domain> Hull<D> {
    pub fn new(start: D::Bits, actions: ActionSet<D>) -> Self {
        let mut hull = Self { least: start, most: start };
        loop {
            let before = (hull.least, hull.most);
            for action in actions.iter().map(ActionDefinition::<D>::of) {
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

    fn of(&self, fact: usize) -> Bounds {
        let read = |bits| D::FIELDS.get(fact).map_or(0, |field| field.get(bits).into());
        Bounds { low: read(&self.least), high: read(&self.most) }
    }

    /// A computed value that widens the bounds takes them to the range's end, so counting ends at once.
    fn admit(&mut self, fact: usize, value: Expression<D>) {
        let (known, range) = (self.of(fact), Bounds::of_fact::<D>(fact));
        let mut wider = known.join(value.bounds(&|fact| self.of(fact)).clamped(range));
        if !matches!(value.term(), Term::Const(_)) {
            wider.low = if wider.low < known.low { range.low } else { known.low };
            wider.high = if wider.high > known.high { range.high } else { known.high };
        }
        if let Some(field) = D::FIELDS.get(fact) {
            field.set(&mut self.least, wider.low as i32);
            field.set(&mut self.most, wider.high as i32);
        }
    }
}
