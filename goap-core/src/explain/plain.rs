//! Reads an expression as a [`Condition`], where it is one, so that it can guide a search.

use super::expression::{Expression, Term};
use crate::__private::Sort;
use crate::__private::source::Operator;
use crate::condition::Relation;
use crate::domain::sort_of;
use crate::{Condition, Domain};

impl<D: Domain> Expression<D> {
    /// `None` unless it compares one fact with a constant.
    pub(super) fn to_condition(self) -> Option<Condition<D>> {
        let (fact, operator, value) = match self.term() {
            Term::Fact(fact) => (fact, Operator::Ne, 0),
            Term::Not(operand) => (operand.as_fact()?, Operator::Eq, 0),
            Term::Binary(operator, left, right) => {
                let Term::Const(value) = right.term() else { return None };
                (left.as_fact()?, operator, i32::try_from(value).ok()?)
            }
            _ => return None,
        };
        let (number, fact) = (fact as u16, self.domain.facts().get(fact)?);
        let is_in_range = match sort_of::<D>(fact) {
            Sort::Int { low, high } => (low..=high).contains(&value),
            Sort::Enum { variants, .. } => (value as usize) < variants,
            Sort::Bool => (0..=1).contains(&value),
        };
        let condition = match operator {
            Operator::Eq if is_in_range => Ok(Condition::new(self.domain, number, Relation::Equals, value)),
            Operator::Ne if is_in_range => Ok(Condition::new(self.domain, number, Relation::Differs, value)),
            Operator::Ge => Condition::at_least(fact, value),
            Operator::Gt => Condition::at_least(fact, value.checked_add(1)?),
            Operator::Le => Condition::at_most(fact, value),
            Operator::Lt => Condition::at_most(fact, value.checked_sub(1)?),
            _ => return None,
        };
        condition.ok()
    }

    fn as_fact(self) -> Option<usize> {
        if let Term::Fact(fact) = self.term() { Some(fact) } else { None }
    }
}
