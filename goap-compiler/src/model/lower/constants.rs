//! Constants, and the other values that are worked out at compile time.

use super::Lowering;
use super::names::{Namespace, upper_snake};
use super::resolve::{Dimension, Symbol};
use super::term::Store;
use super::types::Kind;
use crate::diagnostics::counted;
use crate::limits;
use crate::model::{Bounds, Constant, Type};
use crate::syntax::ast::{Element, Expr, ExprKind, Name, Variable};
use std::collections::BTreeMap;
use std::rc::Rc;

#[derive(Clone, Copy, PartialEq)]
enum Progress {
    Waiting,
    Started,
    Done,
}

impl Lowering<'_, '_> {
    pub(super) fn constants(&mut self, constants: &[Variable], space: &mut Namespace) {
        let mut constants = self.unique(constants, "a constant", |each| &each.head);
        constants.retain(|constant| self.announce_constant(&constant.head.name));
        let mut lowered: Vec<_> = constants.iter().map(|_| None).collect();
        let mut room = limits::CONSTANT_VALUES;
        for position in self.dependency_order(&constants) {
            lowered[position] = self.constant_item(constants[position], &mut room);
        }
        for (declared, lowered) in constants.iter().zip(lowered) {
            let item = self.item(space, &declared.head, upper_snake);
            self.faults += usize::from(lowered.is_none());
            let (ty, lengths, values) = lowered.unwrap_or((Type::Int(Bounds::only(0)), Vec::new(), vec![0]));
            self.model.constants.push(Constant { item, ty, lengths, values });
        }
    }

    fn announce_constant(&mut self, name: &Name) -> bool {
        let free = !self.symbols.contains_key(&name.text);
        if free {
            self.symbols.insert(name.text.clone(), Rc::new(Symbol::broken(false)));
        } else {
            self.error(name.site, format!("`{}` names both a constant and a fact; rename one", name.text));
        }
        free
    }

    /// Each constant after those it uses. The stack is explicit, since a chain may be long.
    fn dependency_order(&mut self, constants: &[&Variable]) -> Vec<usize> {
        let positions: BTreeMap<_, _> = constants.iter().map(|each| each.head.name.text.as_str()).zip(0..).collect();
        let mut uses: Vec<_> = constants.iter().map(|constant| names_used(constant)).collect();
        let (mut order, mut progress) = (Vec::new(), vec![Progress::Waiting; constants.len()]);
        let mut stack: Vec<usize> = (0..constants.len()).rev().collect();
        while let Some(&current) = stack.last() {
            let Some(name) = uses[current].pop() else {
                if std::mem::replace(&mut progress[current], Progress::Done) != Progress::Done {
                    order.push(current);
                }
                stack.pop();
                continue;
            };
            progress[current] = Progress::Started;
            match positions.get(name.text.as_str()).map(|&used| (used, progress[used])) {
                Some((used, Progress::Waiting)) => stack.push(used),
                Some((_, Progress::Started)) => {
                    self.error(
                        name.site,
                        format!("`{}` is defined in terms of itself; give it a value of its own", name.text),
                    );
                }
                _ => {}
            }
        }
        order
    }

    fn constant_item(&mut self, declared: &Variable, room: &mut usize) -> Option<(Type, Vec<usize>, Vec<i64>)> {
        let (name, value, faults) = (&declared.head.name, declared.value.as_ref()?, self.faults);
        let (ty, dimensions) = match &declared.ty {
            Some(ty) => (self.constant_type(ty), Dimension::of(&self.index_types(&ty.indices))),
            None => self.infer_constant(value)?,
        };
        let count = dimensions.iter().fold(1, |count: usize, dimension| count.saturating_mul(dimension.length));
        if count > *room {
            let total = count.saturating_add(limits::CONSTANT_VALUES - *room);
            self.exceed(name, total, limits::CONSTANT_VALUES, "constant values", "use smaller arrays");
        }
        if self.faults > faults || !self.has_few_parameters(name, dimensions.len()) {
            return None;
        }
        *room -= count;
        let values = self.values(value, ty, &dimensions, name)?;
        let lengths = dimensions.iter().map(|dimension| dimension.length).collect();
        let symbol =
            Symbol { kind: ty.into(), dimensions, store: Store::Values(values.as_slice().into()), family: None };
        self.symbols.insert(name.text.clone(), Rc::new(symbol));
        let hull = values.iter().map(|value| Bounds::only(*value)).reduce(Bounds::hull)?;
        Some((if let Type::Int(_) = ty { Type::Int(hull) } else { ty }, lengths, values))
    }

    fn constant_type(&mut self, ty: &crate::syntax::ast::Type) -> Type {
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
            Kind::Unknown => return None,
        };
        Some((ty, dimensions))
    }

    /// The const array that `value` names without indexing it.
    fn whole_array(&self, value: &Expr) -> Option<Rc<Symbol>> {
        let symbol = self.symbols.get(&value.word()?.text)?;
        (matches!(symbol.store, Store::Values(_)) && !symbol.dimensions.is_empty()).then(|| symbol.clone())
    }

    /// The elements of `owner`, row by row. One value stands for all the elements in its place.
    pub(super) fn values(&mut self, value: &Expr, ty: Type, shape: &[Dimension], owner: &Name) -> Option<Vec<i64>> {
        if let (ExprKind::List(entries), [dimension, inner @ ..]) = (&value.kind, shape) {
            if entries.len() != dimension.length {
                let reason = match dimension.index {
                    Some(id) => format!("one for each variant of `{}`", self.model.enums[id].item.name),
                    None => "as in the first row".to_owned(),
                };
                let expected = counted(dimension.length, "value");
                self.error(value.site, format!("expected {expected}, {reason}, found {}", entries.len()));
                return None;
            }
            let rows: Vec<_> = entries.iter().map(|entry| self.values(entry, ty, inner, owner)).collect();
            return rows.into_iter().collect::<Option<Vec<_>>>().map(|rows| rows.concat());
        }
        if let Some(Symbol { kind, dimensions, store: Store::Values(values), .. }) = self.whole_array(value).as_deref()
            && *kind == ty.into()
            && dimensions.len() == shape.len()
            && dimensions.iter().zip(shape).all(|(found, wanted)| found.agrees_with(*wanted))
        {
            let fits = values.iter().all(|each| self.within(*each, ty.bounds(), value, &owner.text));
            return fits.then(|| values.to_vec());
        }
        let single = self.constant_within(value, ty.into(), ty.bounds(), &owner.text)?;
        Some(vec![single; shape.iter().map(|dimension| dimension.length).product()])
    }

    fn within(&mut self, value: i64, range: Bounds, expr: &Expr, owner: &str) -> bool {
        let fits = range.covers(Bounds::only(value));
        if !fits {
            self.error(expr.site, format!("{value} is out of range for `{owner}`; choose a value in `{range}`"));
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
            self.error(expr.site, "this divides by zero or overflows 64 bits, so it has no value");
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

fn names_used(constant: &Variable) -> Vec<&Name> {
    let ends = match constant.ty.as_ref().map(|ty| &ty.element) {
        Some(Element::Range { ends, .. }) => &ends[..],
        _ => &[],
    };
    let mut names = Vec::new();
    ends.iter().chain(&constant.value).for_each(|expr| expr.each_name(&mut |name| names.push(name)));
    names
}
