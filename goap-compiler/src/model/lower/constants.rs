//! Constants, and the other values that are worked out at compile time.

use super::Lowering;
use super::names::{Namespace, upper_snake};
use super::resolve::{Dimension, Symbol};
use super::stored::Values;
use super::term::{Store, why_not_constant};
use super::tunables::Declared;
use super::types::Kind;
use crate::limits;
use crate::model::{Bounds, Constant, Elements, Type};
use crate::syntax::ast::{Element, Expr, ExprKind, Name, Use, Variable};
use std::collections::BTreeMap;
use std::rc::Rc;

impl Lowering<'_, '_> {
    /// Gives those that are tunable, which become facts once the others are known.
    pub(super) fn constants<'d>(&mut self, constants: &'d [Variable], space: &mut Namespace) -> Vec<Declared<'d>> {
        let mut constants = self.unique(constants, "a constant", |each| &each.head);
        constants.retain(|constant| self.announce_constant(&constant.head.name));
        let mut lowered: Vec<_> = constants.iter().map(|_| None).collect();
        let mut tunables = Vec::new();
        let mut room = limits::CONSTANT_VALUES;
        for position in self.dependency_order(uses(&constants), "give it a value of its own") {
            self.current_constant.clone_from(&constants[position].head.name.text);
            lowered[position] = self.constant_item(constants[position], &mut room);
            tunables.extend(self.announce_tunable(constants[position], position));
        }
        self.current_constant.clear();
        for (declared, lowered) in constants.iter().zip(lowered) {
            let (item, table) = match declared.head.name.text.split_once('.') {
                Some((table, column)) => self.column_item(&declared.head, table, column),
                None => (self.item(space, &declared.head, upper_snake), None),
            };
            self.faults += usize::from(lowered.is_none());
            let (ty, lengths, values) = lowered
                .unwrap_or_else(|| (Type::Int(Bounds::only(0)), Vec::new(), Elements::uniform(0, item.site, 1).into()));
            self.model.constants.push(Constant { item, table, ty, lengths, values });
        }
        tunables.sort_by_key(|tunable| tunable.constant);
        tunables
    }

    fn announce_constant(&mut self, name: &Name) -> bool {
        let free = !self.symbols.contains_key(&name.text);
        if free {
            self.symbols.insert(name.text.clone(), Rc::new(Symbol::broken(false)));
            self.symbol_sites.insert(name.text.clone(), name.site);
        } else {
            let fact = self.symbol_sites.get(&name.text).copied();
            self.clash(name.site, fact, format!("`{}` names both a constant and a fact; rename one", name.text));
        }
        free
    }

    fn constant_item(&mut self, declared: &Variable, room: &mut usize) -> Option<(Type, Vec<usize>, Rc<Elements>)> {
        let (name, value, faults) = (&declared.head.name, declared.value.as_ref()?, self.faults);
        let (ty, dimensions) = match &declared.ty {
            Some(ty) => (self.constant_type(ty), Dimension::of(&self.index_types(&ty.indices))),
            None => self.infer_constant(value)?,
        };
        let count = dimensions.iter().fold(1, |count: usize, dimension| count.saturating_mul(dimension.length));
        let is_column = matches!(value.kind, ExprKind::Cells(..));
        if !is_column {
            self.take_room(name, count, room);
        } else if count > limits::COLUMN_ELEMENTS {
            self.exceed(name, count, limits::COLUMN_ELEMENTS, "elements in one column", "use fewer indices");
        }
        if self.faults > faults || !self.has_few_parameters(name, dimensions.len()) {
            return None;
        }
        let written = Rc::new(self.values(value, ty, &dimensions, name)?);
        if is_column {
            let filled = written.other_than(written.usual()).map(|run| run.offsets.len()).sum();
            self.take_room(name, filled, room)?;
        }
        let lengths = dimensions.iter().map(|dimension| dimension.length).collect();
        let store = Store::Values(Values::new(written.clone()));
        let symbol = Symbol { kind: ty.into(), dimensions, store, family: None, written: written.clone() };
        self.symbols.insert(name.text.clone(), Rc::new(symbol));
        Some((if let Type::Int(_) = ty { Type::Int(written.hull()?) } else { ty }, lengths, written))
    }

    fn take_room(&mut self, name: &Name, count: usize, room: &mut usize) -> Option<()> {
        if count > *room {
            self.exceed_constant_values(name, count.saturating_add(limits::CONSTANT_VALUES - *room));
        }
        *room = room.checked_sub(count)?;
        Some(())
    }

    pub(super) fn exceed_constant_values(&mut self, name: &Name, total: usize) {
        self.exceed(name, total, limits::CONSTANT_VALUES, "constant values", "use smaller arrays");
    }

    pub(super) fn constant_type(&mut self, ty: &crate::syntax::ast::Type) -> Type {
        match &ty.element {
            Element::Named(name) if name.text == "i32" => Type::Int(Bounds::I32),
            Element::Named(name) if super::types::NUMBER_TYPES.contains(&name.text.as_str()) => {
                self.error(
                    name.site,
                    format!("numbers in a domain are whole and signed; write `i32` in place of `{}`", name.text),
                );
                Type::Int(Bounds::I32)
            }
            _ => self.element_type(ty),
        }
    }

    /// The type and shape of a constant that states neither, going by its first element.
    fn infer_constant(&mut self, mut value: &Expr) -> Option<(Type, Vec<Dimension>)> {
        let mut dimensions = Vec::new();
        while let ExprKind::List(entries) = &value.kind {
            dimensions.push(Dimension { length: entries.len(), index: None });
            let Some(first) = entries.first() else {
                self.error(value.site, "this array is empty; give it a value for each variant of an enum");
                return None;
            };
            value = first;
        }
        if let ExprKind::Keyed(_) = value.kind {
            self.error(
                value.site,
                "an array written by key needs its type, as in `const WEIGHT: [i32; Item] = { ... }`",
            );
            return None;
        }
        let kind = match self.whole_array(value) {
            Some(array) => {
                dimensions.extend_from_slice(&array.dimensions);
                array.kind
            }
            None => self.at_compile_time(|lowering| lowering.typed(value, None)).1,
        };
        let ty = match kind {
            Kind::Bool => Type::Bool,
            Kind::Int => Type::Int(Bounds::UNKNOWN),
            Kind::Enum(id) => self.enum_type(id),
            Kind::Duration => {
                self.error(value.site, "a constant cannot be a duration; name it with `let`, as in `let rest = 5s;`");
                return None;
            }
            Kind::Unknown => return None,
        };
        Some((ty, dimensions))
    }

    /// The const array that `value` names without indexing it.
    pub(super) fn whole_array(&self, value: &Expr) -> Option<Rc<Symbol>> {
        let symbol = self.symbols.get(&value.word()?.text)?;
        (matches!(symbol.store, Store::Values(_)) && !symbol.dimensions.is_empty()).then(|| symbol.clone())
    }

    pub(super) fn within(&mut self, value: i64, range: Bounds, expr: &Expr, owner: &str) -> bool {
        let fits = range.covers(Bounds::only(value));
        if !fits {
            let cells = self.cells_within(expr.site);
            self.error(expr.site, format!("{value} is out of range for `{owner}`; choose a value in `{range}`{cells}"));
        }
        fits
    }

    pub(super) fn constant_within(&mut self, expr: &Expr, kind: Kind, range: Bounds, owner: &str) -> Option<i64> {
        self.constant(expr, kind).filter(|value| self.within(*value, range, expr, owner))
    }

    pub(super) fn constant(&mut self, expr: &Expr, kind: Kind) -> Option<i64> {
        let faults = self.faults;
        let term = self.at_compile_time(|lowering| lowering.expect(expr, kind));
        if self.faults > faults {
            return None;
        }
        let ground = term.ground(&[]);
        if ground.constant().is_none() {
            self.error(expr.site, format!("this {}, so it has no value", why_not_constant(&ground)));
        }
        ground.constant()
    }

    fn at_compile_time<T>(&mut self, lower: impl FnOnce(&mut Self) -> T) -> T {
        let before = std::mem::replace(&mut self.constant_only, true);
        let result = lower(self);
        self.constant_only = before;
        result
    }
}

/// For each constant, those that it may use. `row.work` counts as every other column named `work`.
fn uses<'d>(constants: &[&'d Variable]) -> Vec<Vec<(usize, &'d Name)>> {
    let names = || constants.iter().map(|constant| constant.head.name.text.as_str()).zip(0..);
    let positions: BTreeMap<_, usize> = names().collect();
    let columns: Vec<_> = names().filter_map(|(name, position)| Some((name.split_once('.')?.1, position))).collect();
    let uses_of = |(own, constant): (usize, &&'d Variable)| {
        let mut found = Vec::new();
        let mut note = |used: Use<'d>| match used {
            Use::Value(name) => found.extend(positions.get(name.text.as_str()).map(|&position| (position, name))),
            Use::Column(name) => {
                let others = columns.iter().filter(|&&(column, position)| column == name.text && position != own);
                found.extend(others.map(|&(_, position)| (position, name)));
            }
            Use::Function(_) => {}
        };
        constant.ty.iter().chain(&constant.head.attributes.tunable).for_each(|ty| ty.each_use(&mut note));
        constant.value.iter().for_each(|value| value.each_use(&mut note));
        found
    };
    constants.iter().enumerate().map(uses_of).collect()
}
