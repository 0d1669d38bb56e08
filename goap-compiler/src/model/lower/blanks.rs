//! What a term comes to where the cells that it reads are blank.

use super::term::{Element, Store, Term};
use super::turns::Assumption;
use crate::model::{Bounds, Model, Operator};

/// What is left of a term.
#[derive(Clone, Copy)]
pub struct Residue<'t> {
    pub bounds: Bounds,
    /// The element that it is equal to.
    pub element: Option<&'t Element>,
}

impl From<Bounds> for Residue<'_> {
    fn from(bounds: Bounds) -> Self {
        Self { bounds, element: None }
    }
}

/// Interval arithmetic over all parameters and states. It gives nothing for a term that may overflow, divide by zero
/// or index out of range, since `check` must see those.
pub struct Blanks<'a> {
    model: &'a Model,
    parameters: &'a [Bounds],
    pub assumptions: Vec<Assumption<Element>>,
    pub has_read_a_blank: bool,
}

impl<'a> Blanks<'a> {
    pub fn new(model: &'a Model, parameters: &'a [Bounds]) -> Self {
        Self { model, parameters, assumptions: Vec::new(), has_read_a_blank: false }
    }

    pub fn bounds(&mut self, term: &Term) -> Option<Bounds> {
        Some(self.residue(term)?.bounds)
    }

    pub fn residue<'t>(&mut self, term: &'t Term) -> Option<Residue<'t>> {
        let bounds = match term {
            Term::Const(value) => Bounds::only(*value),
            Term::Parameter(position) => *self.parameters.get(*position)?,
            Term::Element(element) => return Some(Residue { bounds: self.element(element)?, element: Some(element) }),
            Term::Not(operand) => self.bounds(operand)?.negated(),
            Term::Abs(operand) => self.bounds(operand).filter(|bounds| bounds.low > i64::MIN)?.abs(),
            Term::Binary(operator, sides) => {
                return binary(*operator, self.residue(&sides[0])?, self.residue(&sides[1])?);
            }
            Term::All(operands) => return self.joined(operands, 1),
            Term::Any(operands) => return self.joined(operands, 0),
            Term::If(parts) => match self.bounds(&parts[0])?.single() {
                Some(truth) => return self.residue(&parts[if truth == 0 { 2 } else { 1 }]),
                None => self.bounds(&parts[1])?.hull(self.bounds(&parts[2])?),
            },
            Term::Within(argument, range) => return self.residue(argument).filter(|it| range.covers(it.bounds)),
            Term::Sparse(sparse) => self.bounds(&sparse.in_full())?,
        };
        Some(bounds.into())
    }

    /// `&&` passes over the operands that are `neutral`, and `||` too.
    fn joined<'t>(&mut self, operands: &'t [Term], neutral: i64) -> Option<Residue<'t>> {
        let mut joined = Residue::from(Bounds::only(neutral));
        for operand in operands {
            let residue = self.residue(operand)?;
            match residue.bounds.single() {
                Some(truth) if truth == neutral => {}
                Some(_) => return Some(residue),
                None if joined.bounds.single().is_some() => joined = residue,
                None => joined.element = None,
            }
        }
        Some(joined)
    }

    /// The bounds of each index, if all are in range.
    pub fn indices(&mut self, element: &Element) -> Option<Vec<Bounds>> {
        let in_range = |(index, length): &(Term, usize)| {
            self.bounds(index).filter(|bounds| Bounds::new(0, *length as i64 - 1).covers(*bounds))
        };
        element.indices.iter().map(in_range).collect()
    }

    fn element(&mut self, element: &Element) -> Option<Bounds> {
        let indices = self.indices(element)?;
        let values = match &element.store {
            Store::Values(values) => values,
            Store::Facts(first) | Store::Tunables(first) => {
                return Some(self.model.facts.members.get(*first)?.ty.bounds());
            }
        };
        let varies: Vec<_> = indices.iter().map(|index| index.single().is_none()).collect();
        let column = element
            .indices
            .iter()
            .zip(&indices)
            .fold(0, |column, ((_, length), index)| column * length + index.single().unwrap_or(0) as usize);
        if !varies.contains(&true) {
            let value = values.elements.run_at(column).value;
            self.has_read_a_blank |= value == values.blank && !indices.is_empty();
            return Some(Bounds::only(value));
        }
        let depends_on_state = element.indices.iter().any(|(index, _)| index.reads_state());
        if !varies.contains(&false) || depends_on_state {
            return Some(values.hull);
        }
        let lengths: Vec<_> = element.indices.iter().map(|(_, length)| *length).collect();
        // With zero for each constant index, its offset is its row.
        let mut row = element.clone();
        for ((index, _), _) in row.indices.iter_mut().zip(&varies).filter(|(_, varies)| !**varies) {
            *index = Term::Const(0);
        }
        self.assumptions.push(Assumption { row, column, filled: values.filled_rows(&lengths, &varies) });
        self.has_read_a_blank = true;
        Some(Bounds::only(values.blank))
    }
}

fn binary<'t>(operator: Operator, left: Residue<'t>, right: Residue<'t>) -> Option<Residue<'t>> {
    let (a, b) = (left.bounds, right.bounds);
    let bounds = a.combine(operator, b);
    let may_divide_by_zero = matches!(operator, Operator::Div | Operator::Rem) && b.covers(Bounds::only(0));
    let overflows = a.single().zip(b.single()).is_some_and(|(a, b)| operator.fails(a, b));
    if may_divide_by_zero || overflows || bounds == Bounds::UNKNOWN {
        return None;
    }
    let element = match operator {
        Operator::Add | Operator::Sub if b.single() == Some(0) => left.element,
        Operator::Add if a.single() == Some(0) => right.element,
        Operator::Max if a.low >= b.high => left.element,
        Operator::Max if b.low >= a.high => right.element,
        Operator::Min if a.high <= b.low => left.element,
        Operator::Min if b.high <= a.low => right.element,
        _ => None,
    };
    Some(Residue { bounds, element })
}
