//! What an agent lacks for a plan: a list, and its text.

use super::{ActionDefinition, Expression};
use crate::__private::Sort;
use crate::condition::Relation;
use crate::domain::{shown, sort_of, stored};
use crate::{Condition, Domain, Named, Plan, Value};
use core::fmt::{self, Display, Formatter};

/// Changes to a query's start with which there is a plan. It prints as
/// ``3 more `stock[Ore]`; `hammer`, which nothing makes``.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shortfall<D: Domain> {
    pub(super) start: D::State,
    pub(super) supplied: D::State,
    pub(super) plan: Plan<D>,
    pub(super) is_least: bool,
}

impl<D: Domain> Shortfall<D> {
    /// One for each fact that has to change, in the order of declaration.
    pub fn lacks(&self) -> impl Iterator<Item = Lack<D>> + use<D> {
        let Self { start, supplied, .. } = *self;
        let facts = D::of_state(start).facts().iter();
        facts
            .map(move |fact| Lack { fact, has: stored::<D>(start, fact), supplied })
            .filter(|lack| lack.has != lack.wanted())
    }

    /// The start, with every lack made good.
    pub fn supplied(&self) -> D::State {
        self.supplied
    }

    /// A plan from [there](Self::supplied). It need not be a cheapest one.
    pub fn plan(&self) -> &Plan<D> {
        &self.plan
    }

    /// Whether it is proved that to leave one lack out, or to add one less of it, gives no plan or a start that `never`
    /// forbids. Quite another list may do as well.
    pub fn is_least(&self) -> bool {
        self.is_least
    }
}

/// One entry of a [`Shortfall`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lack<D: Domain> {
    fact: D::Fact,
    has: i32,
    supplied: D::State,
}

impl<D: Domain> Lack<D> {
    /// The fact that has to change.
    pub fn fact(&self) -> D::Fact {
        self.fact
    }

    /// The value that it needs at the start.
    pub fn value(&self) -> Value<'static> {
        D::value(self.supplied, self.fact)
    }

    /// How much an integer has to rise, or fall if this is negative. `None` for a fact of another type.
    pub fn amount(&self) -> Option<i64> {
        matches!(sort_of::<D>(self.fact), Sort::Int { .. }).then(|| i64::from(self.wanted()) - i64::from(self.has))
    }

    /// Whether the domain has an action or a journey that moves the fact that way, though not for this agent or not enough.
    pub fn is_made(&self) -> bool {
        let relation = match self.amount() {
            None => Relation::Equals,
            Some(1..) => Relation::AtLeast,
            Some(_) => Relation::AtMost,
        };
        let domain = D::of(self.fact);
        let wanted = Expression::of(&Condition::new(domain, self.fact.__index() as u16, relation, self.wanted()));
        domain.actions().iter().any(|action| wanted.is_helped_by(action))
            || ActionDefinition::__of_travel(domain).is_some_and(|travel| wanted.is_helped_by_rule(travel))
    }

    fn wanted(&self) -> i32 {
        stored::<D>(self.supplied, self.fact)
    }
}

impl<D: Domain> Display for Lack<D> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let fact = self.fact;
        let (written, verb) = match (self.amount(), sort_of::<D>(fact)) {
            (Some(amount @ 1..), _) => (write!(f, "{amount} more `{fact}`"), "makes"),
            (Some(amount), _) => (write!(f, "{} less `{fact}`", amount.unsigned_abs()), "lowers"),
            (None, Sort::Bool) if self.wanted() != 0 => (write!(f, "`{fact}`"), "makes"),
            (None, Sort::Bool) => (write!(f, "`!{fact}`"), "brings about"),
            (None, _) => (write!(f, "`{fact} == {}`", shown::<D>(self.supplied, fact)), "brings about"),
        };
        written?;
        if self.is_made() { Ok(()) } else { write!(f, ", which nothing {verb}") }
    }
}

impl<D: Domain> Display for Shortfall<D> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        for (place, lack) in self.lacks().enumerate() {
            write!(f, "{}{lack}", if place == 0 { "" } else { "; " })?;
        }
        f.write_str(if self.is_least { "" } else { " (less may do)" })
    }
}
