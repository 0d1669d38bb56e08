//! Written types, and the kinds of value that expressions have.

use super::Lowering;
use super::names::upper_camel;
use crate::diagnostics::closest;
use crate::model::{Bounds, Type};
use crate::syntax::Site;
use crate::syntax::ast::{self, Element, Name};

pub const NUMBER_TYPES: [&str; 16] = [
    "i8", "i16", "i32", "i64", "i128", "isize", "u8", "u16", "u32", "u64", "u128", "usize", "f32", "f64", "int",
    "float",
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Bool,
    Int,
    Enum(usize),
    /// In nanoseconds.
    Duration,
    /// Lost to an error. It agrees with every kind, so that the error stays the only one.
    Unknown,
}

impl From<Type> for Kind {
    fn from(ty: Type) -> Self {
        match ty {
            Type::Bool => Self::Bool,
            Type::Int(_) => Self::Int,
            Type::Enum { id, .. } => Self::Enum(id),
        }
    }
}

/// The number of combinations of values, or `usize::MAX` where that is larger.
pub fn combinations(types: &[Type]) -> usize {
    types.iter().fold(1, |count, ty| count.saturating_mul(ty.bounds().count().try_into().unwrap_or(usize::MAX)))
}

impl Lowering<'_, '_> {
    pub(super) fn enum_type(&self, id: usize) -> Type {
        Type::Enum { id, variants: self.model.enums[id].variants.len() }
    }

    pub(super) fn find_enum(&self, name: &str) -> Option<usize> {
        let enums = &self.model.enums;
        enums.iter().position(|each| each.item.name == name).or_else(|| {
            let camel = upper_camel(name);
            enums.iter().position(|each| each.item.ident == camel)
        })
    }

    fn enum_names(&self) -> Vec<String> {
        self.model.enums.iter().map(|each| each.item.name.clone()).collect()
    }

    pub(super) fn resembles_enum(&self, name: &Name) -> bool {
        closest(&name.text, self.model.enums.iter().map(|each| each.item.name.as_str())).is_some()
    }

    /// After an error, the enum that was likely meant.
    pub(super) fn named_enum(&mut self, name: &Name) -> Option<usize> {
        let id = self.find_enum(&name.text).or_else(|| {
            let cure = format!("declare it in the domain: `enum {} {{ ... }}`", name.text);
            let meant = self.unknown(name, "unknown enum", &self.enum_names(), &cure)?;
            self.find_enum(&meant)
        })?;
        self.faults += usize::from(self.model.enums[id].item.broken);
        Some(id)
    }

    /// The enums and ranges that index an array, without the enums that are unknown.
    pub(super) fn index_types(&mut self, indices: &[ast::Index]) -> Vec<Type> {
        let index_type = |index: &ast::Index| match &index.values {
            Element::Named(name) => self.named_enum(name).map(|id| self.enum_type(id)),
            Element::Range { ends, inclusive } => Some(Type::Int(self.range(ends, *inclusive, index.site))),
        };
        indices.iter().filter_map(index_type).collect()
    }

    /// The type of an element. After an error it is the best guess.
    pub(super) fn element_type(&mut self, ty: &ast::Type) -> Type {
        match &ty.element {
            Element::Range { ends, inclusive } => Type::Int(self.range(ends, *inclusive, ty.site)),
            Element::Named(name) => self.named_type(name),
        }
    }

    fn named_type(&mut self, name: &Name) -> Type {
        if name.text == "bool" {
            return Type::Bool;
        }
        if let Some(id) = self.find_enum(&name.text) {
            self.faults += usize::from(self.model.enums[id].item.broken);
            return self.enum_type(id);
        }
        if NUMBER_TYPES.contains(&name.text.as_str()) {
            self.error(
                name.site,
                format!("write the range of whole numbers in place of `{}`, such as `0..=100`", name.text),
            );
            return Type::Int(Bounds::only(0));
        }
        let mut candidates = self.enum_names();
        candidates.push("bool".to_owned());
        let cure = "a type is `bool`, an enum declared in the domain, or a range such as `0..=10`";
        let meant = self.unknown(name, "unknown type", &candidates, cure);
        meant.and_then(|meant| self.find_enum(&meant)).map_or(Type::Bool, |id| self.enum_type(id))
    }

    fn range(&mut self, ends: &[ast::Expr; 2], inclusive: bool, site: Site) -> Bounds {
        let [Some(low), Some(end)] = ends.each_ref().map(|end| self.constant(end, Kind::Int)) else {
            return Bounds::only(0);
        };
        let high = if inclusive { end } else { end.saturating_sub(1) };
        if low > high {
            self.error(site, format!("this range is empty; write the lower end first, as in `{end}..={low}`"));
        } else if !Bounds::I32.covers(Bounds::new(low, high)) {
            self.error(site, format!("this range does not fit an `i32`; keep it within `{}`", Bounds::I32));
        } else {
            return Bounds::new(low, high);
        }
        Bounds::only(0)
    }

    /// As in "expected a number".
    pub(super) fn describe(&self, kind: Kind) -> String {
        match kind {
            Kind::Bool => "a `bool`".to_owned(),
            Kind::Int => "a number".to_owned(),
            Kind::Enum(id) => format!("a variant of `{}`", self.model.enums[id].item.name),
            Kind::Duration => "a duration".to_owned(),
            Kind::Unknown => "a value".to_owned(),
        }
    }
}
