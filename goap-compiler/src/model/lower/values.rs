//! The elements of constants and defaults, written as a list, by key, or as one value for all.

use super::Lowering;
use super::resolve::{Dimension, Symbol};
use crate::diagnostics::{counted, listed};
use crate::limits;
use crate::model::{Bounds, Elements, Type};
use crate::syntax::Site;
use crate::syntax::ast::{Expr, ExprKind, Name};
use std::collections::BTreeMap;
use std::iter::repeat;
use std::rc::Rc;

/// Far more than the constant values that a domain may have: it only stops defaults that multiply without end.
const MOST_RUNS: usize = 16 * limits::CONSTANT_VALUES;

/// A value, and how many rows on end it stands for.
type Stretch<'e> = (&'e Expr, usize);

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
        self.may_list(owner, 1).then_some(())?;
        match (&value.kind, shape) {
            (ExprKind::Cells(rows, default), [_, inner @ ..]) => {
                return self.rows(rows.iter().zip(repeat(1)), Array { default: default.as_deref(), ..array }, inner);
            }
            (ExprKind::List(entries), [dimension, inner @ ..]) => {
                return self
                    .has_length(value, entries.len(), *dimension, owner)
                    .then(|| self.rows(entries.iter().zip(repeat(1)), array, inner))?;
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
        if let Some(Symbol { kind, dimensions, written, .. }) = self.whole_array(value).as_deref()
            && *kind == ty.into()
            && dimensions.len() == shape.len()
            && dimensions.iter().zip(shape).all(|(found, wanted)| found.agrees_with(*wanted))
        {
            let fits = written.runs().iter().all(|run| self.within(run.value, ty.bounds(), value, &owner.text));
            return (fits && self.may_list(owner, written.runs().len())).then(|| written.given_at(value.site));
        }
        let single = self.constant_within(value, ty.into(), ty.bounds(), &owner.text);
        self.may_list(owner, self.expansion.terms).then_some(())?;
        Some(Elements::uniform(single?, value.site, shape.iter().map(|dimension| dimension.length).product()))
    }

    /// Every row is lowered even after an error, so that one run reports them all.
    fn rows<'e>(
        &mut self,
        rows: impl Iterator<Item = Stretch<'e>>,
        array: Array,
        shape: &[Dimension],
    ) -> Option<Elements> {
        let (mut elements, mut is_sound) = (Elements::default(), true);
        for (row, times) in rows {
            match self.elements(row, array, shape) {
                Some(row) if elements.runs_with(&row, times) > MOST_RUNS => {
                    self.exceed_constant_values(array.owner, usize::MAX);
                    return None;
                }
                Some(row) if !self.may_list(array.owner, Elements::default().runs_with(&row, times)) => return None,
                Some(row) => elements.append(&row, times),
                None => is_sound = false,
            }
        }
        is_sound.then_some(elements)
    }

    fn has_length(&mut self, list: &Expr, length: usize, dimension: Dimension, owner: &Name) -> bool {
        if length != dimension.length && !self.blames_a_mod(dimension.index_type(), length as i64, owner, list.site) {
            let reason = match dimension.index {
                Some(Type::Enum { id, .. }) => format!("one for each variant of `{}`", self.model.enums[id].item.name),
                Some(ty) => format!("one for each of `{}`", ty.bounds()),
                None => "as in the first row".to_owned(),
            };
            self.error(list.site, format!("expected {}, {reason}, found {length}", counted(dimension.length, "value")));
        }
        length == dimension.length
    }

    /// Reports that `values` have none for `index`, if a mod has added that variant. Its author cannot edit the game.
    fn blames_a_mod(&mut self, ty: Type, index: i64, owner: &Name, values: Site) -> bool {
        let Type::Enum { id, .. } = ty else { return false };
        let variants = &self.model.enums[id].variants;
        let (Some(variant), Some(place)) = (variants.get(index as usize), self.input.place(values)) else {
            return false;
        };
        let file = |site| self.input.place(site).map(|place| Rc::as_ptr(&place.file));
        if [variants[0].site, values].map(file).contains(&file(variant.site)) {
            return false;
        }
        let name = &owner.text;
        let cure = if *name == self.current_constant && !name.contains('.') {
            format!("give it one with `extend const {name}` or `replace const {name}`")
        } else {
            "give it one there, or a default as in `_: 0`".to_owned()
        };
        self.error(variant.site, format!("`{name}`, at {place}, has no value for `{}`\n{cure}", variant.name));
        true
    }

    /// The values for all indices, in order.
    fn by_key<'e>(
        &mut self,
        entries: &'e [(Expr, Expr)],
        dimension: Dimension,
        owner: &Name,
        site: Site,
    ) -> Option<Vec<Stretch<'e>>> {
        self.may_list(owner, entries.len()).then_some(())?;
        let (ty, faults) = (dimension.index_type(), self.faults);
        let (mut rows, mut rest) = (BTreeMap::new(), None);
        for (key, value) in entries {
            // A file's heading is the key of every row, and is wrong only once.
            if self.reported.contains(&key.site) && !key.is_wildcard() {
                self.faults += 1;
                continue;
            }
            let earlier = if key.is_wildcard() {
                rest.replace((key.site, value))
            } else if let Some(index) = self.constant_within(key, ty.into(), ty.bounds(), &owner.text) {
                rows.insert(index, (key.site, value))
            } else {
                self.reported.insert(key.site);
                continue;
            };
            if let Some((other, _)) = earlier
                && self.reported.insert(key.site)
            {
                self.clash(key.site, Some(other), format!("`{}` is given twice; keep one", self.input.quote(key.site)));
            }
        }
        if self.faults > faults {
            return None;
        }
        let Bounds { low, high } = ty.bounds();
        if rest.is_none() && rows.len() < dimension.length {
            self.may_list(owner, dimension.length).then_some(())?;
            let missing = (low..=high).filter(|index| !rows.contains_key(index));
            if self.blames_a_mod(ty, missing.clone().next()?, owner, site) {
                return None;
            }
            let missing = listed(missing.map(|index| self.model.spell(ty, index)), "or");
            self.error(site, format!("there is no value for {missing}; add one, or a default as in `_: 0`"));
            return None;
        }
        let gap = |from: i64, to: i64| rest.filter(|_| from < to).map(|(_, rest)| (rest, (to - from) as usize));
        let (mut stretches, mut next) = (Vec::new(), low);
        for (index, (_, value)) in rows {
            stretches.extend(gap(next, index));
            stretches.push((value, 1));
            next = index + 1;
        }
        stretches.extend(gap(next, high + 1));
        Some(stretches)
    }
}
