//! `let`: checked once where it is declared, and written out wherever it is used.

use super::Lowering;
use super::resolve::{BROKEN, Binding};
use super::term::Term;
use super::types::Kind;
use super::typing::FUNCTIONS;
use crate::diagnostics::counted;
use crate::model::{Bounds, Type};
use crate::syntax::Site;
use crate::syntax::ast::{self, Expr, Name, Use};
use std::collections::BTreeMap;
use std::rc::Rc;

#[derive(Clone)]
pub struct Definition {
    declared: Rc<ast::Definition>,
    parameters: Vec<Type>,
    /// Unknown until it has been checked without an error.
    pub kind: Kind,
}

impl Lowering<'_, '_> {
    /// Makes the names known, so that a constant which uses one is told why it cannot.
    pub(super) fn announce_definitions(&mut self, definitions: &[Rc<ast::Definition>]) {
        for declared in self.unique(definitions, "a `let`", |each| &each.head) {
            let definition = Definition { declared: declared.clone(), parameters: Vec::new(), kind: Kind::Unknown };
            self.definitions.insert(declared.head.name.text.clone(), definition);
        }
    }

    pub(super) fn definitions(&mut self) {
        let all: Vec<_> = self.definitions.values().map(|definition| definition.declared.clone()).collect();
        let positions: BTreeMap<_, _> = all.iter().map(|each| each.head.name.text.as_str()).zip(0..).collect();
        let uses = all.iter().map(|declared| uses(declared, &positions)).collect();
        // A fact that only an unused `let` reads is still unused.
        let usage = self.model.review.usage.clone();
        for position in self.dependency_order(uses, "a `let` is written out where it is used, so it cannot recur") {
            self.check_definition(&all[position]);
        }
        self.model.review.usage = usage;
        self.leave_declaration();
    }

    fn check_definition(&mut self, declared: &Rc<ast::Definition>) {
        let (name, faults) = (&declared.head.name, self.faults);
        if let Some(&other) = self.symbol_sites.get(&name.text) {
            return self.clash(
                name.site,
                Some(other),
                format!("`{}` names both a `let` and a fact or constant; rename one", name.text),
            );
        }
        if FUNCTIONS.contains(&name.text.as_str()) && !declared.parameters.is_empty() {
            return self
                .error(name.site, format!("`{}` is a function of the language; choose another name", name.text));
        }
        let parameters = self.declare_parameters(&declared.parameters, Self::constant_type);
        let Some(body) = declared.body.as_ref().filter(|_| !declared.head.broken) else { return };
        let (_, kind) = self.with_tunables(|lowering| lowering.typed(body, None));
        if self.faults == faults {
            self.definitions.insert(name.text.clone(), Definition { declared: declared.clone(), parameters, kind });
        }
    }

    /// The body of the `let` called `name`, with `arguments` in place of its parameters.
    pub(super) fn written_out(&mut self, name: &Name, arguments: &[Expr], site: Site) -> (Term, Kind) {
        let Definition { declared, parameters, kind } = self.definitions[&name.text].clone();
        if self.constant_only {
            self.error(
                name.site,
                format!("`{}` is a `let`, but this must be a constant; make it a `const`", name.text),
            );
            return BROKEN;
        }
        let Some(body) = declared.body.as_ref().filter(|_| kind != Kind::Unknown) else {
            self.faults += 1;
            return BROKEN;
        };
        if arguments.len() != parameters.len() {
            let wanted = counted(parameters.len(), "argument");
            self.error(site, format!("`{}` takes {wanted}, found {}", name.text, arguments.len()));
            return BROKEN;
        }
        let faults = self.faults;
        let mut scope = Vec::new();
        for ((parameter, ty), argument) in declared.parameters.iter().zip(parameters).zip(arguments) {
            scope.push(Binding {
                name: parameter.head.name.text.clone(),
                term: self.argument(argument, ty),
                kind: ty.into(),
            });
        }
        if self.faults > faults || !self.may_expand() {
            return BROKEN;
        }
        let (outer, first_read) = (std::mem::replace(&mut self.scope, scope), self.column_reads.len());
        let term = self.with_tunables(|lowering| lowering.expect(body, kind));
        self.scope = outer;
        self.column_reads[first_read..].iter_mut().for_each(|read| read.site = site);
        self.refuse_tunables_of_let(&term, name, site);
        if self.faults == faults && self.is_shallow(&term) { (term, kind) } else { BROKEN }
    }

    fn argument(&mut self, argument: &Expr, ty: Type) -> Term {
        let term = self.expect(argument, ty.into());
        match ty {
            Type::Int(range) if range != Bounds::I32 => {
                self.model.review.has_numeric_indices = true;
                Term::Within(Box::new(term), range)
            }
            _ => term,
        }
    }
}

/// The other `let`s that one uses, by their `positions`.
fn uses<'d>(declared: &'d ast::Definition, positions: &BTreeMap<&str, usize>) -> Vec<(usize, &'d Name)> {
    let is_parameter = |name: &Name| declared.parameters.iter().any(|parameter| parameter.head.name.text == name.text);
    let mut found = Vec::new();
    let mut note = |used| {
        let name = match used {
            Use::Value(name) if !is_parameter(name) => name,
            Use::Function(name) if !FUNCTIONS.contains(&name.text.as_str()) => name,
            _ => return,
        };
        found.extend(positions.get(name.text.as_str()).map(|&position| (position, name)));
    };
    declared.body.iter().for_each(|body| body.each_use(&mut note));
    found
}
