//! What the domain says of each action and goal.

use super::expression::{Expression, Operands};
use crate::journeys::Journeys;
use crate::{Domain, Named};
use goap_shared::source::part::{ACTIONS, COST, EFFECTS, GOALS, NEVER, REQUIRES, WANTS, WHEN, WHILE};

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
struct Record<D>(Option<u32>, D);

impl<D: Domain> Record<D> {
    fn find(domain: D, section: u32, index: usize) -> Self {
        let record = domain.with_source(|source| {
            let list = source.operand(source.root(), section);
            (index < source.count(list) as usize).then(|| source.operand(list, index as u32))
        });
        Self(record, domain)
    }

    fn part(self, position: u32) -> Option<u32> {
        self.0.map(|record| self.1.with_source(|source| source.operand(record, position)))
    }

    fn conditions(self, position: u32) -> Operands<D> {
        self.part(position).map_or(Operands::NONE, |list| Operands::of(self.1, list))
    }

    fn effects(self) -> impl Iterator<Item = Effect<D>> + Clone {
        let (domain, facts) = (self.1, self.1.facts());
        let (list, count) =
            self.part(EFFECTS).map_or((0, 0), |list| (list, domain.with_source(|source| source.count(list)) / 2));
        (0..count).filter_map(move |pair| {
            let [fact, value] = domain.with_source(|source| [0, 1].map(|half| source.operand(list, 2 * pair + half)));
            Some(Effect { fact: facts.get(fact as usize)?, value: Expression::at(domain, value) })
        })
    }

    fn amount(self) -> Expression<D> {
        self.part(COST).map_or(Expression::ZERO, |amount| Expression::at(self.1, amount))
    }
}

/// An action's clauses. They are empty for an action whose parameter is out of range.
#[derive(Clone, Copy, Debug)]
pub struct ActionDefinition<D: Domain>(Record<D>);

impl<D: Domain> ActionDefinition<D> {
    /// Looks `action` up.
    pub fn of(action: D::Action) -> Self {
        Self(Record::find(D::of(action), ACTIONS, action.__index()))
    }

    /// The `travel` block, as if it were an action.
    #[doc(hidden)]
    pub fn __of_travel(domain: D) -> Option<Self> {
        Some(Self(Record(Some(Journeys::of(domain)?.rule()?), domain)))
    }

    /// The parts of `requires`, and then the [implied](Expression::is_implied) ones.
    pub fn requires(self) -> impl Iterator<Item = Expression<D>> + Clone {
        self.0.conditions(REQUIRES)
    }

    /// The parts of `while`.
    pub fn maintains(self) -> impl Iterator<Item = Expression<D>> + Clone {
        self.0.conditions(WHILE)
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
        Self(Record::find(D::of(goal), GOALS, goal.__index()))
    }

    /// The parts of `wants`.
    pub fn wants(self) -> impl Iterator<Item = Expression<D>> + Clone {
        self.0.conditions(WANTS)
    }

    /// The parts of `when`.
    pub fn when(self) -> impl Iterator<Item = Expression<D>> + Clone {
        self.0.conditions(WHEN)
    }

    /// Its `priority`.
    pub fn priority(self) -> Expression<D> {
        self.0.amount()
    }
}

/// The conditions in `never`.
pub(super) fn never<D: Domain>(domain: D) -> Operands<D> {
    Operands::of(domain, domain.with_source(|source| source.operand(source.root(), NEVER)))
}
