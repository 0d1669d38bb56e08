//! An action's `duration`, worked out for each combination of its parameters.

use super::Lowering;
use super::term::{Term, why_not_constant};
use super::types::Kind;
use crate::model::{Clause, Family, Owner};
use crate::syntax::Site;
use crate::syntax::ast::{self, ExprKind, Name};
use std::time::Duration;

pub enum Timing {
    /// Kept apart, since it may be too long to count in nanoseconds.
    Literal(Duration),
    Nanoseconds(Term, Site),
}

impl Timing {
    /// Its nanoseconds, if facts or tunables have a say in them.
    pub fn tuned(&self, arguments: &[i64]) -> Option<Clause> {
        let Self::Nanoseconds(term, site) = self else { return None };
        let nanoseconds = term.reads_state().then(|| term.ground(arguments))?;
        (!nanoseconds.facts().is_empty()).then(|| Clause::new(nanoseconds, *site))
    }
}

impl Lowering<'_, '_> {
    pub(super) fn timing(&mut self, duration: &ast::Expr, action: &Family) -> Timing {
        if let ExprKind::Duration(literal) = duration.kind {
            return Timing::Literal(literal);
        }
        let term = self.with_tunables(|lowering| lowering.expect(duration, Kind::Duration));
        if term.reads_facts() {
            let name = Name { text: action.item.name.clone(), raw: false, site: duration.site };
            self.afford(&name, &[term.size()], term.size().saturating_mul(action.members.len()));
        }
        Timing::Nanoseconds(term, duration.site)
    }

    /// Any facts and tunables are at their defaults. It need have no value where the action is not `possible`.
    pub(super) fn ground_duration(
        &mut self,
        timing: &Timing,
        action: usize,
        arguments: &[i64],
        possible: bool,
    ) -> Option<Duration> {
        let (nanoseconds, site) = match timing {
            Timing::Literal(duration) => return Some(*duration),
            Timing::Nanoseconds(term, site) => (term.ground(arguments), *site),
        };
        if !nanoseconds.facts().is_empty() {
            // `check` proves it for every state in which the action applies.
            let by_default = nanoseconds.substitute(&|fact| Some(self.model.facts.members[fact].default)).constant()?;
            return Some(Duration::from_nanos(by_default.max(0).unsigned_abs()));
        }
        let problem = match nanoseconds.constant() {
            Some(nanoseconds @ 0..) => return Some(Duration::from_nanos(nanoseconds.unsigned_abs())),
            Some(_) => "is negative",
            None => why_not_constant(&nanoseconds),
        };
        if possible && self.reported.insert(site) {
            let cells = self.model.review.cells_behind(Owner::Action(action), arguments, site, self.input);
            self.error(
                site,
                format!("for some parameters this duration {problem}; rule those out in `requires`{cells}"),
            );
        }
        None
    }
}
