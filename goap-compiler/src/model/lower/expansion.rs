//! Quantifiers and `for`, which are written out once for each value, and the limits that keep those
//! and `let`s from growing without end.

use super::Lowering;
use super::blanks::Blanks;
use super::resolve::{BROKEN, Binding};
use super::term::{Element, Term, Turns};
use super::turns::Assumption;
use super::types::Kind;
use crate::limits;
use crate::model::Bounds;
use crate::syntax::Site;
use crate::syntax::ast::{Binder, Expr, Quantifier};
use std::rc::Rc;

/// A `let` may be as deep as any expression, and so may the one that uses it.
const DEEPEST: usize = 2 * limits::NESTING;

/// Some terms fold away, so the exact limit is applied to the result.
const MOST_BEFORE_FOLDING: usize = 4 * limits::TERMS_PER_FIELD;

/// How far the outermost expression or `for` being lowered has grown.
#[derive(Default)]
pub struct Expansion {
    site: Site,
    depth: usize,
    pub terms: usize,
    has_expanded: bool,
    /// The terms of all the expansions before it.
    earlier_terms: usize,
}

impl Lowering<'_, '_> {
    /// Runs `lower` one level further into the expression at `site`.
    pub(super) fn within_expansion<T>(&mut self, site: Site, lower: impl FnOnce(&mut Self) -> T) -> T {
        if self.expansion.depth == 0 {
            let last = &self.expansion;
            let earlier_terms = last.earlier_terms + if last.has_expanded { last.terms } else { 0 };
            self.expansion = Expansion { site, earlier_terms, ..Expansion::default() };
        }
        self.expansion.terms += 1;
        self.expansion.depth += 1;
        let result = lower(self);
        self.expansion.depth -= 1;
        result
    }

    /// Whether there is room to write out one more body.
    pub(super) fn may_expand(&mut self) -> bool {
        self.expansion.has_expanded = true;
        self.expansion.terms += 1;
        let Expansion { terms, depth, earlier_terms, .. } = self.expansion;
        if terms > MOST_BEFORE_FOLDING {
            self.overgrown(&format!("has more than {} terms", limits::TERMS_PER_FIELD))
        } else if earlier_terms > limits::TERMS {
            self.model.review.foundations_broken = true;
            self.faults += 1;
            self.exceeded.insert("expansions")
                && self.overgrown(&format!("brings the domain past {} terms", limits::TERMS))
        } else {
            depth <= DEEPEST || self.too_deep()
        }
    }

    /// Whether there is room for one more use of a `let`'s argument, which may be large itself.
    pub(super) fn may_copy_argument(&mut self) -> bool {
        self.expansion.terms <= MOST_BEFORE_FOLDING || self.may_expand()
    }

    pub(super) fn is_shallow(&mut self, term: &Term) -> bool {
        if term.joins() > limits::JOINS {
            return self.overgrown(&format!("has more than {} `&&` and `||`", limits::JOINS));
        }
        term.depth() <= DEEPEST || self.too_deep()
    }

    fn too_deep(&mut self) -> bool {
        self.overgrown(&format!("is nested more than {DEEPEST} levels deep"))
    }

    /// Reports the outermost expression, and gives false.
    fn overgrown(&mut self, problem: &str) -> bool {
        self.faults += 1;
        if self.reported.insert(self.expansion.site) {
            let cure =
                "each use of a `let` counts in full, as does each turn of a `for`, `sum`, `all`, `any` or `count`";
            self.error(self.expansion.site, format!("written out, this {problem}, which is the limit\n{cure}"));
        }
        false
    }

    /// Runs `lower` for each combination of the binders' values, up to the first that has an error.
    pub(super) fn for_each(&mut self, binders: &[Rc<Binder>], site: Site, lower: &mut dyn FnMut(&mut Self)) {
        match binders.split_first() {
            None => lower(self),
            Some((outer, inner)) => self.within_expansion(site, |lowering| {
                lowering.for_each_value(outer, &mut |lowering| lowering.for_each(inner, site, lower));
            }),
        }
    }

    fn for_each_value(&mut self, binder: &Binder, lower: &mut dyn FnMut(&mut Self)) {
        let faults = self.faults;
        let ty = self.element_type(&binder.ty);
        if !binder.ty.indices.is_empty() {
            self.error(binder.ty.site, "this runs over an enum or a range; name the one that indexes the array");
        }
        for value in ty.bounds().low..=ty.bounds().high {
            if self.faults > faults || !self.may_expand() {
                return;
            }
            self.scope.push(Binding { name: binder.name.text.clone(), term: Term::Const(value), kind: ty.into() });
            lower(self);
            self.scope.pop();
        }
    }

    /// The blanks that make a turn trivial, if any do. Its field is then back at the `terms` that it had before the turn.
    pub(super) fn excuse_turn(
        &mut self,
        terms: usize,
        is_trivial: impl FnOnce(&mut Blanks) -> bool,
    ) -> Option<Vec<Assumption<Element>>> {
        let mut blanks = Blanks::new(&self.model, &self.parameter_bounds);
        if !is_trivial(&mut blanks) || !blanks.has_read_a_blank {
            return None;
        }
        // `may_expand` counted one for the turn itself. All of it was work, which stays bounded.
        let excused = self.expansion.terms - terms + 1;
        self.expansion.terms -= excused;
        self.expansion.earlier_terms += excused;
        Some(blanks.assumptions)
    }

    pub(super) fn quantified(&mut self, quantifier: Quantifier, binder: &Binder, body: &Expr) -> (Term, Kind) {
        let faults = self.faults;
        let body_kind = if quantifier == Quantifier::Sum { Kind::Int } else { Kind::Bool };
        let is_a_sum = result_of(quantifier) == Kind::Int;
        let neutral = Bounds::only((quantifier == Quantifier::All).into());
        let mut turns = Turns::default();
        self.for_each_value(binder, &mut |lowering| {
            let terms = lowering.expansion.terms;
            let mut term = lowering.expect(body, body_kind);
            if quantifier == Quantifier::Count {
                term = Term::If(Box::new([term, Term::Const(1), Term::Const(0)]));
            }
            let trivial_if = lowering.excuse_turn(terms, |blanks| blanks.bounds(&term) == Some(neutral));
            let size = term.size().saturating_add(is_a_sum.into());
            turns.push(term, size, trivial_if);
        });
        if self.faults > faults {
            return BROKEN;
        }
        let term = Term::over(quantifier, turns);
        if self.is_shallow(&term) { (term, result_of(quantifier)) } else { BROKEN }
    }
}

pub fn result_of(quantifier: Quantifier) -> Kind {
    match quantifier {
        Quantifier::Sum | Quantifier::Count => Kind::Int,
        Quantifier::All | Quantifier::Any => Kind::Bool,
    }
}
