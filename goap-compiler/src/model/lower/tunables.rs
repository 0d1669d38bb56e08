//! `#[tunable]` constants: their ranges, the facts that hold them, and where they may be read.

use super::Lowering;
use super::resolve::{Dimension, Symbol};
use super::term::{Store, Term};
use super::types::Kind;
use crate::model::{Bounds, Fact, Family, Model, Tunable, Type};
use crate::syntax::Site;
use crate::syntax::ast::{self, Name, Variable};
use goap_shared::limits::WHOLE_SCALE;
use std::collections::BTreeMap;
use std::rc::Rc;

const USES: &str = "only a `cost`, a `priority` or a `duration` can read a tunable";

/// A tunable that has no facts yet.
pub struct Declared<'d> {
    /// A position in the model's constants.
    pub constant: usize,
    variable: &'d Variable,
    range: Bounds,
    /// The range as it was written.
    range_site: Site,
}

impl Lowering<'_, '_> {
    /// Checks a constant's `#[tunable]`, if it has one, and keeps other constants from reading it.
    pub(super) fn announce_tunable<'d>(&mut self, variable: &'d Variable, constant: usize) -> Option<Declared<'d>> {
        let (written, name) = (variable.head.attributes.tunable.as_ref()?, &variable.head.name);
        let symbol = self.symbols[&name.text].clone();
        let range = self.tunable_range(variable, written, &symbol).unwrap_or(Bounds::only(0));
        self.store_tunable(name, 0);
        Some(Declared { constant, variable, range, range_site: written.site })
    }

    /// After an error in the range, it is one that holds the defaults.
    fn tunable_range(&mut self, variable: &Variable, written: &ast::Type, symbol: &Symbol) -> Option<Bounds> {
        let (name, faults) = (&variable.head.name.text, self.faults);
        let range = self.element_type(written).bounds();
        let hull = symbol.written.hull()?;
        if symbol.kind != Kind::Int {
            let found = self.describe(symbol.kind);
            let cure = "make it a number, or a `#[sensed]` fact that the game sets";
            self.error(written.site, format!("only a number can be tunable, and `{name}` is {found}; {cure}"));
        }
        let outside = symbol.written.runs().iter().find(|run| !range.covers(Bounds::only(run.value)));
        if let Some((value, site)) = outside.filter(|_| self.faults == faults).map(|run| (run.value, run.site)) {
            let cure = "choose a value within it, or widen it";
            self.error(site, format!("{value} is outside `{range}`, the `#[tunable]` range of `{name}`; {cure}"));
        }
        let own = variable.ty.as_ref().filter(|_| self.faults == faults).map(|ty| self.constant_type(ty).bounds());
        if let Some(own) = own.filter(|own| !own.covers(range)) {
            self.error(written.site, format!("`{name}` is declared to be in `{own}`; keep this range within that"));
        }
        Some(if self.faults == faults { range } else { hull.clamped(Bounds::I32) })
    }

    fn store_tunable(&mut self, name: &Name, first: usize) -> Rc<Symbol> {
        let Symbol { kind, dimensions, written, .. } = &*self.symbols[&name.text];
        let store = Store::Tunables(first);
        let symbol = Rc::new(Symbol {
            kind: *kind,
            dimensions: dimensions.clone(),
            store,
            family: None,
            written: written.clone(),
        });
        self.symbols.insert(name.text.clone(), symbol.clone());
        symbol
    }

    /// Gives each tunable its facts, after the domain's own, which take `bits`.
    pub(super) fn tunables(&mut self, tunables: Vec<Declared>, mut bits: usize) {
        let (own_facts, mut cells) = (self.model.facts.members.len(), Vec::new());
        for declared in &tunables {
            let (name, first) = (&declared.variable.head.name, self.model.facts.members.len());
            let symbol = self.store_tunable(name, first);
            let parameters: Vec<_> = symbol.dimensions.iter().map(|dimension| dimension.index_type()).collect();
            if !self.has_room_for_fact(name, Type::Int(declared.range), &parameters, &mut bits) {
                self.symbols.insert(name.text.clone(), Rc::new(Symbol::broken(false)));
                continue;
            }
            let constant = &self.model.constants[declared.constant];
            let family =
                Family { item: constant.item.clone(), parameters, members: first..first + constant.values.count() };
            for default in constant.values.to_vec() {
                self.add_hidden_fact(declared.range, default);
            }
            let is_column = name.text.contains('.');
            let labels: Vec<_> = family.members.clone().map(|member| self.label(&family, member, is_column)).collect();
            let mut source = Vec::new();
            if is_column {
                cells.extend(symbol.written.each().map(|run| run.site).zip(first - own_facts..));
            } else {
                source.push(self.declaration(declared, &symbol.dimensions, first - own_facts));
            }
            self.model.tunables.push(Tunable { constant: declared.constant, members: family.members, labels, source });
        }
        if !self.model.tunables.is_empty() {
            self.qualify_shared_labels();
            self.add_rows(cells);
            self.add_hidden_fact(Bounds::new(0, WHOLE_SCALE.into()), WHOLE_SCALE.into());
        }
    }

    /// Two tables may have a row and a column of the same names.
    fn qualify_shared_labels(&mut self) {
        let Model { tunables, constants, enums, .. } = &mut self.model;
        let mut counts = BTreeMap::<_, usize>::new();
        tunables.iter().flat_map(|it| &it.labels).for_each(|label| *counts.entry(label.clone()).or_default() += 1);
        for Tunable { constant, labels, .. } in tunables {
            let Some(table) = constants[*constant].table else { continue };
            for label in labels.iter_mut().filter(|label| counts[*label] > 1) {
                *label = format!("{}::{label}", enums[table].item.name);
            }
        }
    }

    pub(super) fn add_hidden_fact(&mut self, range: Bounds, default: i64) {
        self.model.facts.members.push(Fact {
            ty: Type::Int(range),
            default: default.clamp(range.low, range.high),
            sensed: false,
            world_only: false,
            saturating: false,
            getter: self.model.item.ident.clone(),
            flag: None,
        });
    }

    /// `WEIGHT[Log]`, or for a column `Saw.work`.
    fn label(&self, family: &Family, member: usize, is_column: bool) -> String {
        let values = family.parameters.iter().zip(family.arguments(member));
        let mut indices = values.map(|(&ty, value)| self.model.spell(ty, value));
        let row = if is_column { indices.next().map(|row| row + ".") } else { None };
        indices.fold(row.unwrap_or_default() + &family.item.name, |label, index| format!("{label}[{index}]"))
    }

    /// Each of `cells` comes with its number among the tunables. One that no row spells out gets a note instead.
    fn add_rows(&mut self, cells: Vec<(Site, usize)>) {
        let labels = self.model.tunables.iter().flat_map(|tunable| &tunable.labels);
        let labels: BTreeMap<_, _> = (0..).map(Tunable::hole).zip(labels).collect();
        let patches = cells.into_iter().map(|(site, number)| (site, Tunable::hole(number)));
        let (rows, strays) = self.input.patched_rows(patches.collect());
        let notes = strays.into_iter().filter_map(|(site, hole)| {
            let place = self.input.place(site).map_or_else(|| "its table".to_owned(), |place| place.to_string());
            Some((String::new(), format!("// In {place}, set `{}` to {hole}.", labels.get(&hole)?)))
        });
        let lines: Vec<_> = rows.into_iter().chain(notes).map(|(home, line)| format!("{home}\n{line}")).collect();
        self.model.tunables.last_mut().into_iter().for_each(|last| last.source.extend_from_slice(&lines));
    }

    fn declaration(&self, declared: &Declared, shape: &[Dimension], first: usize) -> String {
        const BLANK: &str = "\0";
        let Variable { head, ty, .. } = declared.variable;
        let quote = |site| Some(self.input.quote(site)).filter(|text| !text.ends_with("..."));
        let range = quote(declared.range_site).unwrap_or_else(|| declared.range.to_string());
        let array_of = |inner, index: &ast::Index| format!("[{inner}; {}]", self.input.quote(index.site));
        let ty = ty.as_ref().map(|ty| ty.indices.iter().rfold(self.input.quote(ty.site), array_of));
        let ty = ty.map(|ty| format!(": {ty}")).unwrap_or_default();
        let value = shape.iter().rfold(BLANK.to_owned(), |inner, dimension| match dimension.index {
            Some(ty @ Type::Enum { .. }) => {
                let entries = (0..dimension.length).map(|key| format!("{}: {inner}", self.model.spell(ty, key as i64)));
                format!("{{ {} }}", entries.collect::<Vec<_>>().join(", "))
            }
            _ => format!("[{}]", vec![inner; dimension.length].join(", ")),
        });
        let mut pieces = value.split(BLANK);
        let opening = pieces.next().unwrap_or_default().to_owned();
        let value = (first..).zip(pieces).fold(opening, |text, (number, piece)| text + &Tunable::hole(number) + piece);
        let (home, name) = (self.input.home(head.name.site), self.input.quote(head.name.site));
        format!("{home}\n#[tunable({range})] const {name}{ty} = {value};")
    }

    pub(super) fn with_tunables<T>(&mut self, lower: impl FnOnce(&mut Self) -> T) -> T {
        let before = std::mem::replace(&mut self.may_tune, true);
        let result = lower(self);
        self.may_tune = before;
        result
    }

    /// False, with an error, for a tunable in a place where its value must not change.
    pub(super) fn may_read(&mut self, symbol: &Symbol, name: &Name) -> bool {
        if !matches!(symbol.store, Store::Tunables(_)) || self.may_tune && !self.constant_only {
            return true;
        }
        let (problem, cure) = match (self.constant_only, self.current_constant.is_empty()) {
            (true, false) => ("a constant cannot follow it", "work the value out in a `let`, or where it is used"),
            (true, true) => ("this must be known at compile time", "use a plain constant"),
            (false, _) => (USES, "use a plain constant here, or a `#[sensed]` fact that the game sets"),
        };
        self.misplaced(name.site, format!("`{}` is tunable, and {problem}\n{cure}", name.text));
        false
    }

    /// `term` is the `let` called `name`, written out at `site`.
    pub(super) fn refuse_tunables_of_let(&mut self, term: &Term, name: &Name, site: Site) {
        let is_checked = !self.may_tune && !self.model.tunables.is_empty();
        let Some(first) = is_checked.then(|| term.tunable()).flatten() else { return };
        let Some(tunable) = self.model.tunables.iter().find(|tunable| tunable.members.start == first) else { return };
        let (name, tunable) = (&name.text, &self.model.constants[tunable.constant].item.name);
        let cure = "use a plain constant there, or a `#[sensed]` fact that the game sets";
        self.misplaced(site, format!("`{name}` reads the tunable `{tunable}`, and {USES}\n{cure}"));
    }

    /// A loop may come by the same `site` many times.
    fn misplaced(&mut self, site: Site, message: String) {
        self.faults += 1;
        if self.reported.insert(site) {
            self.error(site, message);
        }
    }
}
