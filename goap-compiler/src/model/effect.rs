//! What an effect does to its fact.

use super::{Bounds, Effect, Expr, FactId, Model, Operator};

/// An end of a fact's range that an effect may pass.
#[derive(Clone, Copy)]
pub enum RangeEnd {
    Low(i64),
    High(i64),
}

impl RangeEnd {
    /// The ends of `range` that a value within `reach` may pass.
    pub fn passed(range: Bounds, reach: Bounds) -> impl Iterator<Item = Self> {
        let low = (reach.low < range.low).then_some(Self::Low(range.low));
        let high = (reach.high > range.high).then_some(Self::High(range.high));
        low.into_iter().chain(high)
    }

    /// The condition that `value` does not pass it.
    pub fn admits(self, value: Expr) -> Expr {
        match self {
            Self::Low(low) => Expr::binary(Operator::Ge, value, Expr::Const(low)),
            Self::High(high) => Expr::binary(Operator::Le, value, Expr::Const(high)),
        }
    }

    pub fn clamp(self, value: Expr) -> Expr {
        match self {
            Self::Low(low) => Expr::binary(Operator::Max, value, Expr::Const(low)),
            Self::High(high) => Expr::binary(Operator::Min, value, Expr::Const(high)),
        }
    }

    /// The same limit, on the value that a fact has before `amount` is added to it.
    pub fn before_adding(self, amount: i64) -> Self {
        match self {
            Self::Low(low) => Self::Low(low.saturating_sub(amount)),
            Self::High(high) => Self::High(high.saturating_sub(amount)),
        }
    }
}

impl Model {
    /// The ends that make an action inapplicable where its effect on `fact`, a value within
    /// `reach`, would pass them. A saturating fact has none.
    pub fn barring_ends(&self, fact: FactId, reach: Bounds) -> impl Iterator<Item = RangeEnd> + use<> {
        let bars = !self.facts.members[fact].saturating;
        RangeEnd::passed(self.range(fact), reach).filter(move |_| bars)
    }

    /// The conditions under which an action's effect, a value within `reach`, stays in range.
    pub fn range_limits(&self, effect: &Effect, reach: Bounds) -> Vec<Expr> {
        self.barring_ends(effect.fact, reach).map(|end| end.admits(effect.value.expr.clone())).collect()
    }
}

impl Expr {
    /// How much it adds to `fact` as that fact's new value, if that is a constant.
    pub fn increment(&self, fact: FactId) -> Option<i64> {
        let Self::Binary(operator, sides) = self else { return None };
        match **sides {
            [Self::Fact(read), Self::Const(amount)] if read == fact => {
                Bounds::only(amount).as_increment(*operator)?.single()
            }
            _ => None,
        }
    }
}

impl Effect {
    /// Holds in the states where the effect passes its fact by, as `stock[held] += 1` does all
    /// elements but one. `x = 5` assigns even where `x` is 5 already.
    pub fn spares_fact(&self) -> Expr {
        spares(self.fact, &self.value.expr)
    }
}

fn spares(fact: FactId, value: &Expr) -> Expr {
    match value {
        Expr::Fact(read) if *read == fact => Expr::TRUE,
        Expr::Select(index, options) => {
            Expr::select((**index).clone(), options.iter().map(|option| spares(fact, option)).collect())
        }
        Expr::Binary(Operator::Add | Operator::Sub, sides) if sides[0] == Expr::Fact(fact) => {
            Expr::binary(Operator::Eq, sides[1].clone(), Expr::Const(0))
        }
        _ => Expr::FALSE,
    }
}
