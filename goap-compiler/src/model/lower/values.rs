//! The elements of constants and defaults, written as a list, by key, or as one value for all.

use super::Lowering;
use super::resolve::{Dimension, Symbol};
use super::term::Store;
use crate::diagnostics::{counted, listed};
use crate::model::Type;
use crate::syntax::Site;
use crate::syntax::ast::{Expr, ExprKind, Name};

/// Row by row, each with the tokens that gave it.
type Elements = Vec<(i64, Site)>;

/// What is being filled in.
#[derive(Clone, Copy)]
struct Array<'e> {
    ty: Type,
    owner: &'e Name,
    /// What a blank in a table stands for, in place of zero.
    default: Option<&'e Expr>,
}

impl Lowering<'_, '_> {
    /// The elements of `owner`. One value stands for all the elements in its place.
    pub(super) fn values(&mut self, value: &Expr, ty: Type, shape: &[Dimension], owner: &Name) -> Option<Elements> {
        self.elements(value, Array { ty, owner, default: None }, shape)
    }

    fn elements(&mut self, value: &Expr, array: Array, shape: &[Dimension]) -> Option<Elements> {
        let Array { ty, owner, default } = array;
        match (&value.kind, shape) {
            (ExprKind::Cells(rows, default), [_, inner @ ..]) => {
                return self.rows(rows.iter(), Array { default: default.as_deref(), ..array }, inner);
            }
            (ExprKind::List(entries), [dimension, inner @ ..]) => {
                return self
                    .has_length(value, entries.len(), *dimension)
                    .then(|| self.rows(entries.iter(), array, inner))?;
            }
            (ExprKind::Keyed(entries), [dimension, inner @ ..]) => {
                let rows = self.by_key(entries, *dimension, owner, value.site)?;
                return self.rows(rows.into_iter(), array, inner);
            }
            (ExprKind::Blank, _) if default.is_some() => {
                return self.elements(default?, Array { default: None, ..array }, shape);
            }
            _ => {}
        }
        if let Some(Symbol { kind, dimensions, store: Store::Values(values), .. }) = self.whole_array(value).as_deref()
            && *kind == ty.into()
            && dimensions.len() == shape.len()
            && dimensions.iter().zip(shape).all(|(found, wanted)| found.agrees_with(*wanted))
        {
            let fits = values.iter().all(|each| self.within(*each, ty.bounds(), value, &owner.text));
            return fits.then(|| values.iter().map(|each| (*each, value.site)).collect());
        }
        let single = self.constant_within(value, ty.into(), ty.bounds(), &owner.text)?;
        Some(vec![(single, value.site); shape.iter().map(|dimension| dimension.length).product()])
    }

    /// Every row is lowered even after an error, so that one run reports them all.
    fn rows<'e>(
        &mut self,
        rows: impl Iterator<Item = &'e Expr>,
        array: Array,
        shape: &[Dimension],
    ) -> Option<Elements> {
        let rows: Vec<_> = rows.map(|row| self.elements(row, array, shape)).collect();
        rows.into_iter().collect::<Option<Vec<_>>>().map(|rows| rows.concat())
    }

    fn has_length(&mut self, list: &Expr, length: usize, dimension: Dimension) -> bool {
        if length != dimension.length {
            let reason = match dimension.index {
                Some(Type::Enum { id, .. }) => format!("one for each variant of `{}`", self.model.enums[id].item.name),
                Some(ty) => format!("one for each of `{}`", ty.bounds()),
                None => "as in the first row".to_owned(),
            };
            self.error(list.site, format!("expected {}, {reason}, found {length}", counted(dimension.length, "value")));
        }
        length == dimension.length
    }

    /// The value for each index, in order.
    fn by_key<'e>(
        &mut self,
        entries: &'e [(Expr, Expr)],
        dimension: Dimension,
        owner: &Name,
        site: Site,
    ) -> Option<Vec<&'e Expr>> {
        let (ty, faults) = (dimension.index_type(), self.faults);
        let (mut rows, mut rest) = (vec![None; dimension.length], None);
        for (key, value) in entries {
            // A file's heading is the key of every row, and is wrong only once.
            if self.reported.contains(&key.site) && !key.is_wildcard() {
                self.faults += 1;
                continue;
            }
            let slot = if key.is_wildcard() {
                &mut rest
            } else if let Some(index) = self.constant_within(key, ty.into(), ty.bounds(), &owner.text) {
                &mut rows[(index - ty.bounds().low) as usize]
            } else {
                self.reported.insert(key.site);
                continue;
            };
            if slot.replace(value).is_some() && self.reported.insert(key.site) {
                self.error(key.site, format!("`{}` is given twice; keep one", self.input.quote(key.site)));
            }
        }
        if self.faults > faults {
            return None;
        }
        let filled: Option<Vec<_>> = rows.iter().map(|row| row.or(rest)).collect();
        if filled.is_none() {
            let missing = (ty.bounds().low..).zip(&rows).filter(|(_, row)| row.is_none());
            let missing = listed(missing.map(|(index, _)| self.model.spell(ty, index)), "or");
            self.error(site, format!("there is no value for {missing}; add one, or a default as in `_: 0`"));
        }
        filled
    }
}
