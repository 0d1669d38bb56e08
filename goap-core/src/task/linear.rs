//! An expression as a constant and a weighted sum, once a query's constants are folded in.

use super::Request;
use crate::__private::source::{Kind, Operator};
use crate::formula::Formula;
use crate::memory::{records, room};
use goap_shared::Bounds;

records! {
    /// A fact that actions write, or an expression that is not linear in those.
    pub struct Atom {
        pub weight: i64,
        /// Equal expressions have equal references.
        pub reference: u32,
    }
}

/// Only so many atoms are compared with each new one. Twins after that stay apart, which only loosens the bounds.
const MOST_COMPARED: usize = 16;

room! {
    pub struct Linear in LinearRoom {
        values {
            pub constant: i64,
        }
        lists {
            pub atoms: [Atom; Facts],
        }
    }
}

impl Linear<'_> {
    /// Makes it `left - right`. `None` if that is too long or too large to keep.
    pub fn difference(&mut self, request: &Request<'_>, left: Formula, right: Formula) -> Option<()> {
        *self.constant = 0;
        self.atoms.clear();
        self.add(request, left, 1)?;
        self.add(request, right, -1)?;
        self.atoms.retain(|atom| atom.weight != 0);
        Some(())
    }

    fn add(&mut self, request: &Request<'_>, formula: Formula, weight: i64) -> Option<()> {
        let operand = |position| formula.operand(position);
        let constant = |position| request.bounds(operand(position)).single();
        match formula.kind() {
            Kind::Const(value) => return self.add_constant(value, weight),
            Kind::Fact(fact) => return self.add_leaf(request.range(&request.fact(fact as u32)), formula, weight),
            Kind::Binary(operator @ (Operator::Add | Operator::Sub)) => {
                self.add(request, operand(0), weight)?;
                return self.add(
                    request,
                    operand(1),
                    if operator == Operator::Add { weight } else { weight.checked_neg()? },
                );
            }
            Kind::Binary(Operator::Mul) => {
                let scaled = constant(1).map(|by| (operand(0), by)).or_else(|| Some((operand(1), constant(0)?)));
                if let Some((other, by)) = scaled {
                    return self.add(request, other, weight.checked_mul(by)?);
                }
            }
            Kind::Select => {
                if let Some(picked) = constant(0).and_then(|index| formula.options(Bounds::only(index)).next()) {
                    return self.add(request, picked, weight);
                }
            }
            _ => {}
        }
        self.add_leaf(request.bounds(formula), formula, weight)
    }

    #[inline]
    fn add_leaf(&mut self, bounds: Bounds, formula: Formula, weight: i64) -> Option<()> {
        match bounds.single() {
            Some(value) => self.add_constant(value, weight),
            None => self.add_atom(Atom { weight, reference: formula.reference }),
        }
    }

    fn add_constant(&mut self, value: i64, weight: i64) -> Option<()> {
        *self.constant = self.constant.checked_add(value.checked_mul(weight)?)?;
        Some(())
    }

    fn add_atom(&mut self, atom: Atom) -> Option<()> {
        let has_room = self.atoms.room() > 0;
        match self.atoms.all_mut().iter_mut().take(MOST_COMPARED).find(|twin| twin.reference == atom.reference) {
            Some(twin) => twin.weight = twin.weight.checked_add(atom.weight)?,
            None if has_room => _ = self.atoms.push(atom),
            None => return None,
        }
        Some(())
    }

    pub fn bounds(&self, request: &Request<'_>) -> Bounds {
        let atoms = self.atoms.all().iter().map(|atom| atom.bounds(request));
        atoms.fold(Bounds::only(*self.constant), |sum, atom| sum.combine(Operator::Add, atom))
    }
}

impl Atom {
    pub fn formula<'a>(&self, request: &Request<'a>) -> Formula<'a> {
        super::known::expression(request.structure, self.reference)
    }

    pub fn fact(&self, request: &Request<'_>) -> Option<u32> {
        if let Kind::Fact(fact) = self.formula(request).kind() { Some(fact as u32) } else { None }
    }

    /// With its weight.
    pub fn bounds(&self, request: &Request<'_>) -> Bounds {
        request.bounds(self.formula(request)).combine(Operator::Mul, Bounds::only(self.weight))
    }
}
