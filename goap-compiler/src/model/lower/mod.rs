//! Syntax to [`Model`]: names are resolved, types checked and parameters expanded.
//!
//! It always gives a well-formed model. What has an error is kept as a stub where it can be, so
//! that the code which uses the domain still compiles.

mod allowance;
mod behaviour;
mod blanks;
mod cells;
mod checks;
mod columns;
mod constants;
mod declarations;
mod definitions;
mod duration;
mod effects;
mod expansion;
mod mentions;
mod names;
mod netting;
mod order;
mod resolve;
#[cfg(test)]
mod sparse_tests;
mod spelling;
mod stored;
mod term;
#[cfg(test)]
mod tests;
mod travel;
mod tunables;
mod turns;
mod types;
mod typing;
mod values;

use super::{Bounds, Grounded, Item, Model, Options, Review};
use crate::diagnostics::{Diagnostics, closest};
use crate::limits;
use crate::syntax::ast::{self, Name};
use crate::syntax::{Input, Site};
use columns::ColumnRead;
use definitions::Definition;
use expansion::Expansion;
use names::Namespace;
use proc_macro2::{Ident, Span};
use resolve::{Binding, Symbol};
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

pub fn lower(domain: &ast::Domain, diagnostics: &mut Diagnostics) -> Model {
    let items = &domain.items;
    let mut lowering = Lowering::new(domain, diagnostics);
    lowering.model.item = lowering.item(&mut Namespace::new("", &[]), &domain.head, str::to_owned);
    if !lowering.has_few_declarations(items) {
        lowering.model.review.incomplete = true;
        return lowering.model;
    }
    let mut constants = Namespace::new("", &[]);

    lowering.enums(&items.enums);
    let facts = lowering.announce_facts(&items.facts);
    lowering.announce_definitions(&items.definitions);
    let tunables = lowering.constants(&items.constants, &mut constants);
    let state_bits = lowering.facts(&facts);
    lowering.tunables(tunables, state_bits);
    lowering.targets(&items.targets);
    lowering.definitions();
    lowering.never(&items.never);
    lowering.options(&items.options);
    lowering.route_facts(&facts);
    lowering.travel(&items.travel);
    lowering.model.review.foundations_broken |= items.foundations_broken || lowering.faults > 0;

    lowering.actions(&items.actions);
    lowering.goals(&items.goals);
    lowering.capabilities(&items.capabilities, &mut constants);
    lowering.checks(&items.checks);
    lowering.note_writes(items.actions.iter().chain(&items.goals));
    lowering.model.review.incomplete = items.incomplete;
    lowering.model.review.oversized = !lowering.exceeded.is_empty();
    lowering.model
}

struct Lowering<'a, 's> {
    diagnostics: &'a mut Diagnostics<'s>,
    input: &'s Input,
    model: Model,
    /// Facts and constants.
    symbols: BTreeMap<String, Rc<Symbol>>,
    /// For each enum, the position of each variant, by its name in Rust.
    variants: Vec<BTreeMap<String, i64>>,
    /// The same by [`plain`](crate::diagnostics::plain) name, with `None` where several have it.
    plain_variants: Vec<BTreeMap<String, Option<i64>>>,
    /// For each enum, the Rust names within it.
    variant_spaces: Vec<Namespace>,
    definitions: BTreeMap<String, Definition>,
    /// The parameters and loop variables in scope, the innermost last.
    scope: Vec<Binding>,
    /// The values that each parameter of the declaration being lowered can have.
    parameter_bounds: Vec<Bounds>,
    expansion: Expansion,
    /// The table cells that the action or goal being lowered may read.
    column_reads: Vec<ColumnRead>,
    /// The constant being lowered.
    current_constant: String,
    /// Whether a file could not be read, so that no name is known to be undeclared.
    incomplete: bool,
    /// Whether the expression being lowered must be known at compile time.
    constant_only: bool,
    /// Whether it feeds a cost, a priority or a duration, and so may read tunables.
    may_tune: bool,
    /// Errors, and uses of what had one. A declaration during which this grows is broken.
    faults: usize,
    /// Unknown names that an earlier error accounts for.
    excused: BTreeSet<String>,
    /// Where an error has been reported that would otherwise come up again.
    reported: BTreeSet<Site>,
    /// Limits that have been reported.
    exceeded: BTreeSet<&'static str>,
    terms: usize,
    /// Toward [`limits::LISTED`].
    listed: usize,
    /// Where each fact and constant is declared.
    symbol_sites: BTreeMap<String, Site>,
    /// The pairs of an action and a target that facts may pick for it.
    picks: usize,
}

impl<'a, 's> Lowering<'a, 's> {
    fn new(domain: &ast::Domain, diagnostics: &'a mut Diagnostics<'s>) -> Self {
        let model = Model {
            item: Item::new(&domain.head, Ident::new("domain", Span::call_site())),
            visibility: domain.visibility.clone(),
            constants: Vec::new(),
            enums: Vec::new(),
            facts: Grounded::default(),
            tunables: Vec::new(),
            texts: Vec::new(),
            targets: Grounded::default(),
            actions: Grounded::default(),
            goals: Grounded::default(),
            never: Vec::new(),
            travel: None,
            route_facts: Vec::new(),
            capabilities: Vec::new(),
            options: Options::default(),
            review: Review::default(),
        };
        Self {
            input: diagnostics.input,
            diagnostics,
            model,
            symbols: BTreeMap::new(),
            variants: Vec::new(),
            plain_variants: Vec::new(),
            variant_spaces: Vec::new(),
            definitions: BTreeMap::new(),
            scope: Vec::new(),
            parameter_bounds: Vec::new(),
            expansion: Expansion::default(),
            column_reads: Vec::new(),
            current_constant: String::new(),
            incomplete: domain.items.incomplete,
            constant_only: false,
            may_tune: false,
            faults: 0,
            excused: domain.skipped.clone(),
            reported: BTreeSet::new(),
            exceeded: BTreeSet::new(),
            terms: 0,
            listed: 0,
            symbol_sites: BTreeMap::new(),
            picks: 0,
        }
    }

    fn error(&mut self, site: Site, message: impl Into<String>) {
        self.faults += 1;
        self.diagnostics.error(site, message);
    }

    fn clash(&mut self, site: Site, other: Option<Site>, message: String) {
        self.faults += 1;
        self.diagnostics.clash(site, other, message);
    }

    /// Counts an unknown name as a fault, and tells whether it needs no error of its own.
    fn excuse(&mut self, name: &Name) -> bool {
        self.faults += 1;
        self.incomplete || self.diagnostics.is_full() || self.excused.contains(&name.text)
    }

    /// Reports a name that is not declared, the first time it is met. Gives what was likely meant.
    fn unknown(&mut self, name: &Name, problem: &str, candidates: &[String], cure: &str) -> Option<String> {
        if self.excuse(name) {
            return None;
        }
        self.excused.insert(name.text.clone());
        let meant = closest(&name.text, candidates.iter().map(String::as_str));
        let cure = meant.map_or_else(|| cure.to_owned(), |meant| format!("did you mean `{meant}`?"));
        self.diagnostics.error(name.site, format!("{problem} `{}`; {cure}", name.text));
        meant.map(str::to_owned)
    }

    /// Reports the first declaration that takes the domain past a limit on `unit`.
    fn exceed(&mut self, name: &Name, total: usize, limit: usize, unit: &'static str, cure: &str) {
        self.faults += 1;
        if self.exceeded.insert(unit) {
            let total = if total == usize::MAX { "too many".to_owned() } else { total.to_string() };
            let message =
                format!("`{}` brings the domain to {total} {unit}, and the limit is {limit}\n{cure}", name.text);
            self.diagnostics.error(name.site, message);
        }
    }

    /// Whether there is room for fields of these `sizes` at most, and for `terms` in all, which are then counted.
    fn afford(&mut self, name: &Name, sizes: &[usize], terms: usize) -> bool {
        if sizes.iter().any(|size| *size > limits::TERMS_PER_FIELD) {
            let problem = format!(
                "a field of `{}` has more than {} terms, which is the limit",
                name.text,
                limits::TERMS_PER_FIELD
            );
            let cure = "a fact used as an index counts each element that it can pick; shorten the field, or index by a parameter";
            self.error(name.site, format!("{problem}\n{cure}"));
            return false;
        }
        let total = self.terms.saturating_add(terms);
        if total > limits::TERMS {
            let cure = "an expression counts once for each combination of parameters, and for each element that \
                        a fact used as an index can pick; use fewer of those";
            self.exceed(name, total, limits::TERMS, "terms in its expressions", cure);
            return false;
        }
        self.terms = total;
        true
    }
}
