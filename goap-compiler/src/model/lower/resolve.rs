//! What a name in an expression stands for.

use super::Lowering;
use super::names::upper_camel;
use super::stored::Values;
use super::term::{Element, Store, Term};
use super::types::Kind;
use crate::diagnostics::listed;
use crate::model::{Bounds, Elements, Operator, Type};
use crate::syntax::Site;
use crate::syntax::ast::{Expr, Name};
use std::rc::Rc;

/// What an expression with an error lowers to.
pub const BROKEN: (Term, Kind) = (Term::Const(0), Kind::Unknown);

/// A fact or a constant.
pub struct Symbol {
    pub kind: Kind,
    pub dimensions: Vec<Dimension>,
    pub store: Store,
    /// Its position among the families of facts, if it is a fact without errors.
    pub family: Option<usize>,
    /// A constant's elements, or a tunable's defaults.
    pub written: Rc<Elements>,
}

impl Symbol {
    pub fn broken(is_fact: bool) -> Self {
        let store = if is_fact { Store::Facts(0) } else { Store::Values(Values::new(Rc::default())) };
        Self { kind: Kind::Unknown, dimensions: Vec::new(), store, family: None, written: Rc::default() }
    }
}

/// A parameter, or the variable of a `for` or a quantifier.
pub struct Binding {
    pub name: String,
    pub term: Term,
    pub kind: Kind,
}

#[derive(Clone, Copy)]
pub struct Dimension {
    pub length: usize,
    /// The enum or range that indexes it. A const array without a type takes any enum of the right
    /// length, or a number from 0.
    pub index: Option<Type>,
}

impl Dimension {
    pub fn of(indices: &[Type]) -> Vec<Self> {
        indices.iter().map(|ty| Self { length: ty.bounds().count() as usize, index: Some(*ty) }).collect()
    }

    pub fn index_type(self) -> Type {
        self.index.unwrap_or(Type::Int(Bounds::new(0, self.length as i64 - 1)))
    }

    pub fn agrees_with(self, other: Self) -> bool {
        self.length == other.length && self.index.zip(other.index).is_none_or(|(one, other)| one == other)
    }
}

impl Lowering<'_, '_> {
    pub(super) fn binding(&self, name: &Name) -> Option<&Binding> {
        self.scope.iter().rfind(|binding| binding.name == name.text)
    }

    /// The kind of the parameter, fact, constant or truth value with this name.
    pub(super) fn kind_of_name(&self, name: &Name) -> Option<Kind> {
        if matches!(name.text.as_str(), "true" | "false") && !name.raw {
            return Some(Kind::Bool);
        }
        let declared = || self.symbols.get(&name.text).map(|symbol| symbol.kind);
        let defined = || self.definitions.get(&name.text).map(|definition| definition.kind);
        self.binding(name).map(|binding| binding.kind).or_else(declared).or_else(defined)
    }

    pub(super) fn variant(&self, id: usize, name: &Name) -> Option<i64> {
        let variants = &self.variants[id];
        variants.get(&name.text).or_else(|| variants.get(&upper_camel(&name.text))).copied()
    }

    /// A name means a variant of the expected enum unless it also names a value of that enum.
    pub(super) fn path(&mut self, name: &Name, indices: &[Expr], site: Site, expected: Option<Kind>) -> (Term, Kind) {
        if let Some(kind @ Kind::Enum(id)) = expected
            && indices.is_empty()
            && (self.kind_of_name(name) != expected || self.constant_only && self.is_fact(name))
            && let Some(value) = self.variant(id, name)
        {
            return (Term::Const(value), kind);
        }
        if self.binding(name).is_some_and(|binding| !matches!(binding.term, Term::Const(_) | Term::Parameter(_)))
            && !self.may_copy_argument()
        {
            return BROKEN;
        }
        let single = match name.text.as_str() {
            "true" | "false" if !name.raw => Some((Term::Const((name.text == "true").into()), Kind::Bool)),
            _ => self.binding(name).map(|binding| (binding.term.clone(), binding.kind)),
        };
        if let Some(single) = single {
            if self.constant_only && !matches!(single.0, Term::Const(_)) {
                self.error(
                    name.site,
                    format!(
                        "`{}` is a parameter, but this must be the same for all its values; use a constant",
                        name.text
                    ),
                );
                return BROKEN;
            }
            self.faults += usize::from(single.1 == Kind::Unknown);
            self.expansion.terms = self.expansion.terms.saturating_add(single.0.size() - 1);
            return if self.is_indexed_fully(name, &[], indices, site) { single } else { BROKEN };
        }
        let Some(symbol) = self.symbols.get(&name.text).cloned() else {
            if self.definitions.contains_key(&name.text) {
                return self.written_out(name, indices, site);
            }
            return self.bare_variant(name, indices.is_empty(), expected);
        };
        if self.constant_only && self.is_fact(name) {
            self.error(
                name.site,
                format!("`{}` is a fact, but this must be known at compile time; use a constant", name.text),
            );
            return BROKEN;
        }
        if !self.may_read(&symbol, name) {
            return BROKEN;
        }
        if let Some(family) = symbol.family {
            self.model.review.usage[family].read = true;
        }
        self.element(name, &symbol, indices, site).map_or(BROKEN, |element| (Term::Element(element), symbol.kind))
    }

    fn is_fact(&self, name: &Name) -> bool {
        self.symbols.get(&name.text).is_some_and(|symbol| matches!(symbol.store, Store::Facts(_)))
    }

    pub(super) fn element(&mut self, name: &Name, symbol: &Symbol, indices: &[Expr], site: Site) -> Option<Element> {
        if symbol.kind == Kind::Unknown {
            self.faults += 1;
            return None;
        }
        self.indexed(name, &symbol.store, &symbol.dimensions, indices, site)
    }

    pub(super) fn indexed(
        &mut self,
        name: &Name,
        store: &Store,
        shape: &[Dimension],
        indices: &[Expr],
        site: Site,
    ) -> Option<Element> {
        let faults = self.faults;
        if !self.is_indexed_fully(name, shape, indices, site) {
            return None;
        }
        let mut lowered = Vec::with_capacity(indices.len());
        for (index, dimension) in indices.iter().zip(shape) {
            lowered.push((self.index(name, index, *dimension), dimension.length));
        }
        (self.faults == faults).then(|| Element { store: store.clone(), indices: lowered })
    }

    pub(super) fn is_indexed_fully(&mut self, name: &Name, shape: &[Dimension], indices: &[Expr], site: Site) -> bool {
        if indices.len() == shape.len() {
            return true;
        }
        let placeholder = |dimension: &Dimension| {
            format!("[{}]", dimension.index.map_or("...".to_owned(), |ty| self.model.spell(ty, ty.bounds().low)))
        };
        let (text, example) = (&name.text, shape.iter().map(placeholder).collect::<String>());
        let message = match shape.len() {
            0 => format!("`{text}` is not an array; leave out the index"),
            1 => format!("`{text}` takes one index, as in `{text}{example}`"),
            count => format!("`{text}` takes {count} indices, as in `{text}{example}`"),
        };
        self.error(site, message);
        false
    }

    /// Counted from 0.
    pub(super) fn index(&mut self, array: &Name, index: &Expr, dimension: Dimension) -> Term {
        if let Some(ty) = dimension.index {
            self.model.review.has_numeric_indices |= matches!(ty, Type::Int(_));
            let term = self.expect(index, ty.into());
            return if ty.bounds().low == 0 {
                term
            } else {
                Term::binary(Operator::Sub, term, Term::Const(ty.bounds().low))
            };
        }
        let (term, kind) = self.typed(index, None);
        match kind {
            Kind::Int => self.model.review.has_numeric_indices = true,
            Kind::Enum(id) if self.model.enums[id].variants.len() == dimension.length => {}
            Kind::Unknown => {}
            _ => {
                let (text, length, found) = (&array.text, dimension.length, self.describe(kind));
                self.error(
                    index.site,
                    format!("an index of `{text}` must be of an enum with {length} variants, found {found}"),
                );
            }
        }
        term
    }

    /// A name that is no parameter, fact or constant, nor a variant of the expected enum.
    fn bare_variant(&mut self, name: &Name, alone: bool, expected: Option<Kind>) -> (Term, Kind) {
        let owners = (0..self.variants.len()).filter_map(|id| Some((id, self.variant(id, name).filter(|_| alone)?)));
        let owners: Vec<_> = owners.collect();
        // Where a condition or a number is due, `home` is more likely a misspelt fact than `Home`.
        let spelt_alike = |&(id, value): &(usize, i64)| self.model.enums[id].variants[value as usize].name == name.text;
        match (&owners[..], expected) {
            ([_, ..], Some(Kind::Unknown)) => self.faults += 1,
            ([(id, value)], None) => return (Term::Const(*value), Kind::Enum(*id)),
            ([(id, value), ..], Some(_)) if owners.iter().any(spelt_alike) => {
                return (Term::Const(*value), Kind::Enum(*id));
            }
            ([_, _, ..], None) => {
                let paths = owners.iter().map(|(id, _)| format!("{}::{}", self.model.enums[*id].item.name, name.text));
                self.error(name.site, format!("several enums have a `{}`; write {}", name.text, listed(paths, "or")));
            }
            (_, Some(Kind::Enum(id))) if alone => self.unknown_variant(id, name, true),
            _ => self.unknown_value(name, expected),
        }
        BROKEN
    }

    pub(super) fn value_names(&self) -> Vec<String> {
        let declared = self.symbols.keys().chain(self.definitions.keys()).filter(|name| !name.contains('.'));
        self.scope.iter().map(|binding| &binding.name).chain(declared).cloned().collect()
    }

    fn unknown_value(&mut self, name: &Name, expected: Option<Kind>) {
        if self.excuse(name) {
            return;
        }
        if name.text == super::travel::DISTANCE {
            return self.misplaced_distance(name);
        }
        let mut candidates = self.value_names();
        candidates.extend(["true", "false"].map(String::from));
        if !matches!(expected, Some(Kind::Bool | Kind::Int)) {
            candidates.extend(self.model.enums.iter().flat_map(|each| &each.variants).map(|each| each.name.clone()));
        }
        self.unknown(name, "unknown name", &candidates, "declare it in `facts`, as a `const` or as a parameter");
    }

    pub(super) fn unknown_variant(&mut self, id: usize, name: &Name, bare: bool) {
        if self.excuse(name) || self.model.enums[id].item.broken {
            return;
        }
        let owner = &self.model.enums[id];
        let mut candidates: Vec<_> = owner.variants.iter().map(|variant| variant.name.clone()).collect();
        let problem = format!("`{}` has no variant", owner.item.name);
        let cure = format!("it has {}", listed(&candidates, "and"));
        if bare {
            candidates.extend(self.value_names());
        }
        self.unknown(name, &problem, &candidates, &cure);
    }
}
