//! What the domain says of each action and goal.

use super::expression::{Expression, Operands};
use crate::__private::source::Source;
use crate::{Domain, Named};
use core::marker::PhantomData;

const ACTIONS: u32 = 0;
const GOALS: u32 = 1;
const NEVER: u32 = 2;

/// One change that an action makes. It prints as `gold -= 5`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Effect<D: Domain> {
    pub(super) fact: D::Fact,
    pub(super) value: Expression<D>,
}

impl<D: Domain> Effect<D> {
    /// The fact that changes.
    pub fn fact(self) -> D::Fact {
        self.fact
    }

    /// Its new value, computed from the state before. A `#[saturating]` fact clamps it.
    pub fn value(self) -> Expression<D> {
        self.value
    }
}

/// The four parts of an action or a goal; `None` for one whose parameter is out of range.
#[derive(Clone, Copy, Debug)]
struct Record<D>(Option<u32>, PhantomData<D>);

impl<D: Domain> Record<D> {
    fn find(section: u32, index: usize) -> Self {
        let source = Source(D::SOURCE);
        let list = source.operand(source.root(), section);
        Self((index < source.count(list) as usize).then(|| source.operand(list, index as u32)), PhantomData)
    }

    fn part(self, position: u32) -> Option<u32> {
        self.0.map(|record| Source(D::SOURCE).operand(record, position))
    }

    fn conditions(self, position: u32) -> Operands<D> {
        self.part(position).map_or(Operands::NONE, Operands::of)
    }

    fn effects(self) -> impl Iterator<Item = Effect<D>> + Clone {
        let source = Source(D::SOURCE);
        let (list, count) = self.part(1).map_or((0, 0), |list| (list, source.count(list) / 2));
        (0..count).filter_map(move |pair| {
            let fact = *D::FACTS.get(source.operand(list, 2 * pair) as usize)?;
            Some(Effect { fact, value: Expression::at(source.operand(list, 2 * pair + 1)) })
        })
    }

    fn amount(self) -> Expression<D> {
        self.part(2).map_or(Expression::ZERO, Expression::at)
    }
}

/// An action's clauses. They are empty for an action whose parameter is out of range.
#[derive(Clone, Copy, Debug)]
pub struct ActionDefinition<D: Domain>(Record<D>);

impl<D: Domain> ActionDefinition<D> {
    /// Looks `action` up.
    pub fn of(action: D::Action) -> Self {
        Self(Record::find(ACTIONS, action.__index()))
    }

    /// The parts of `requires`, and then the [implied](Expression::is_implied) ones.
    pub fn requires(self) -> impl Iterator<Item = Expression<D>> + Clone {
        self.0.conditions(0)
    }

    /// The parts of `while`.
    pub fn maintains(self) -> impl Iterator<Item = Expression<D>> + Clone {
        self.0.conditions(3)
    }

    /// Its effects, one per fact.
    pub fn effects(self) -> impl Iterator<Item = Effect<D>> + Clone {
        self.0.effects()
    }

    /// Its `cost`.
    pub fn cost(self) -> Expression<D> {
        self.0.amount()
    }
}

/// A goal's clauses. They are empty for a goal whose parameter is out of range.
#[derive(Clone, Copy, Debug)]
pub struct GoalDefinition<D: Domain>(Record<D>);

impl<D: Domain> GoalDefinition<D> {
    /// Looks `goal` up.
    pub fn of(goal: D::Goal) -> Self {
        Self(Record::find(GOALS, goal.__index()))
    }

    /// The parts of `wants`.
    pub fn wants(self) -> impl Iterator<Item = Expression<D>> + Clone {
        self.0.conditions(0)
    }

    /// The parts of `when`.
    pub fn when(self) -> impl Iterator<Item = Expression<D>> + Clone {
        self.0.conditions(3)
    }

    /// Its `priority`.
    pub fn priority(self) -> Expression<D> {
        self.0.amount()
    }
}

/// The conditions in `never`.
pub(super) fn never<D: Domain>() -> Operands<D> {
    let source = Source(D::SOURCE);
    Operands::of(source.operand(source.root(), NEVER))
}
