//! Ground expressions: built with constants folded, and evaluated on one state.

use super::{Bounds, FactId, Operator};
use goap_shared::pick;
use std::sync::Arc;

/// Evaluation is total: arithmetic wraps and division by zero gives zero. `check` proves that a
/// domain meets neither.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Expr {
    Const(i64),
    Fact(FactId),
    Not(Arc<Expr>),
    Abs(Arc<Expr>),
    Binary(Operator, Arc<[Expr; 2]>),
    All(Arc<[Expr]>),
    Any(Arc<[Expr]>),
    /// The option that the index picks. An `if` is a choice between `[otherwise, then]`.
    Select(Arc<Expr>, Arc<[Expr]>),
}

impl Expr {
    pub const FALSE: Self = Self::Const(0);
    pub const TRUE: Self = Self::Const(1);

    pub fn not(operand: Self) -> Self {
        match operand {
            Self::Const(value) => Self::Const((value == 0).into()),
            Self::Not(inner) => (*inner).clone(),
            other => Self::Not(other.into()),
        }
    }

    pub fn abs(operand: Self) -> Self {
        match operand {
            Self::Const(value) => Self::Const(value.wrapping_abs()),
            other => Self::Abs(other.into()),
        }
    }

    pub fn binary(operator: Operator, left: Self, right: Self) -> Self {
        match (&left, &right) {
            (Self::Const(left), Self::Const(right)) => Self::Const(operator.apply(*left, *right)),
            _ => Self::Binary(operator, Arc::new([left, right])),
        }
    }

    pub fn all(operands: impl IntoIterator<Item = Self>) -> Self {
        Self::connect(operands, true)
    }

    pub fn any(operands: impl IntoIterator<Item = Self>) -> Self {
        Self::connect(operands, false)
    }

    fn connect(operands: impl IntoIterator<Item = Self>, all: bool) -> Self {
        let mut kept = Vec::new();
        for operand in operands {
            match operand {
                Self::Const(value) if (value != 0) == all => {}
                Self::Const(_) => return Self::Const((!all).into()),
                Self::All(inner) if all => kept.extend_from_slice(&inner),
                Self::Any(inner) if !all => kept.extend_from_slice(&inner),
                other => kept.push(other),
            }
        }
        match kept.len() {
            0 => Self::Const(all.into()),
            1 => kept.remove(0),
            _ if all => Self::All(kept.into()),
            _ => Self::Any(kept.into()),
        }
    }

    /// `options` must have an entry for every value of `index`.
    pub fn select(index: Self, mut options: Vec<Self>) -> Self {
        match index {
            Self::Const(index) => options.swap_remove(pick(index, options.len())),
            _ if options.windows(2).all(|pair| pair[0] == pair[1]) => options.swap_remove(0),
            _ => Self::Select(index.into(), options.into()),
        }
    }

    pub fn constant(&self) -> Option<i64> {
        match self {
            Self::Const(value) => Some(*value),
            _ => None,
        }
    }

    /// The value in a state that holds one value per fact.
    pub fn evaluate(&self, state: &[i64]) -> i64 {
        match self {
            Self::Const(value) => *value,
            Self::Fact(fact) => state[*fact],
            Self::Not(operand) => (operand.evaluate(state) == 0).into(),
            Self::Abs(operand) => operand.evaluate(state).wrapping_abs(),
            Self::Binary(operator, sides) => operator.apply(sides[0].evaluate(state), sides[1].evaluate(state)),
            Self::All(operands) => operands.iter().all(|each| each.evaluate(state) != 0).into(),
            Self::Any(operands) => operands.iter().any(|each| each.evaluate(state) != 0).into(),
            Self::Select(index, options) => options[pick(index.evaluate(state), options.len())].evaluate(state),
        }
    }

    /// Covers every value it takes where each fact lies within its entry of `facts`. It is exact
    /// where those entries are single values.
    pub fn bounds(&self, facts: &[Bounds]) -> Bounds {
        match self {
            Self::Const(value) => Bounds::only(*value),
            Self::Fact(fact) => facts[*fact],
            Self::Not(operand) => operand.bounds(facts).negated(),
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

    pub fn children(&self) -> impl Iterator<Item = &Self> {
        let (first, rest): (Option<&Self>, &[Self]) = match self {
            Self::Const(_) | Self::Fact(_) => (None, &[]),
            Self::Not(operand) | Self::Abs(operand) => (Some(operand), &[]),
            Self::Binary(_, sides) => (None, &sides[..]),
            Self::All(operands) | Self::Any(operands) => (None, operands),
            Self::Select(index, options) => (Some(index), options),
        };
        first.into_iter().chain(rest)
    }

    /// Its operators and operands, which bound the work of evaluating it.
    pub fn terms(&self) -> usize {
        match self {
            Self::Const(_) | Self::Fact(_) => 1,
            Self::Not(operand) | Self::Abs(operand) => 1 + operand.terms(),
            Self::Binary(_, sides) => 1 + sides[0].terms() + sides[1].terms(),
            _ => 1 + self.children().map(Self::terms).sum::<usize>(),
        }
    }

    /// The facts it reads, in order and once each.
    pub fn facts(&self) -> Vec<FactId> {
        fn collect(expr: &Expr, facts: &mut Vec<FactId>) {
            match expr {
                Expr::Const(_) => {}
                Expr::Fact(fact) => facts.push(*fact),
                _ => expr.children().for_each(|child| collect(child, facts)),
            }
        }
        let mut facts = Vec::new();
        collect(self, &mut facts);
        facts.sort_unstable();
        facts.dedup();
        facts
    }

    /// Replaces the facts whose values are known, and folds what that makes constant.
    pub fn substitute(&self, known: &dyn Fn(FactId) -> Option<i64>) -> Self {
        let again = |expr: &Self| expr.substitute(known);
        match self {
            Self::Const(_) => self.clone(),
            Self::Fact(fact) => known(*fact).map_or(Self::Fact(*fact), Self::Const),
            Self::Not(operand) => Self::not(again(operand)),
            Self::Abs(operand) => Self::abs(again(operand)),
            Self::Binary(operator, sides) => Self::binary(*operator, again(&sides[0]), again(&sides[1])),
            Self::All(operands) => Self::all(operands.iter().map(again)),
            Self::Any(operands) => Self::any(operands.iter().map(again)),
            Self::Select(index, options) => match again(index) {
                Self::Const(index) => again(&options[pick(index, options.len())]),
                index => Self::select(index, options.iter().map(again).collect()),
            },
        }
    }
}
