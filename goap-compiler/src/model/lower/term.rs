//! Typed expressions that still have parameters, and their expansion to ground ones.

use super::stored::Values;
use super::turns::{self, PicksRow};
use crate::model::{Bounds, Expr, FactId, Operator};
use crate::syntax::ast::Quantifier;
use std::rc::Rc;

#[derive(Clone, PartialEq)]
pub enum Term {
    Const(i64),
    Parameter(usize),
    Element(Element),
    Not(Box<Term>),
    Abs(Box<Term>),
    Binary(Operator, Box<[Term; 2]>),
    All(Vec<Term>),
    Any(Vec<Term>),
    /// Condition, then, otherwise.
    If(Box<[Term; 3]>),
    /// An argument of a `let`, which must be within its parameter's range where it is a constant.
    Within(Box<Term>, Bounds),
    Sparse(Rc<Sparse>),
}

pub type Turns<T> = turns::Turns<T, Element>;

/// A quantifier with turns that blanks make trivial.
pub struct Sparse {
    quantifier: Quantifier,
    turns: Turns<Term>,
    size: usize,
    joins: usize,
}

impl Sparse {
    /// With every turn written out.
    pub fn in_full(&self) -> Term {
        Term::gathered(self.quantifier, self.turns.bodies().to_vec())
    }
}

impl PartialEq for Sparse {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

/// Where the elements of a fact or a constant are.
#[derive(Clone, PartialEq)]
pub enum Store {
    Facts(FactId),
    Tunables(FactId),
    Values(Rc<Values>),
}

#[derive(Clone, PartialEq)]
pub struct Element {
    pub store: Store,
    /// Each counted from 0, with the number of values it can have.
    pub indices: Vec<(Term, usize)>,
}

impl Term {
    pub fn binary(operator: Operator, left: Self, right: Self) -> Self {
        Self::Binary(operator, Box::new([left, right]))
    }

    /// Adds up terms, each negated or not, as a balanced tree. The first must not be negated.
    pub fn sum(mut terms: Vec<(bool, Self)>) -> Self {
        if terms.len() == 1 {
            return terms.remove(0).1;
        }
        let right = terms.split_off(terms.len().div_ceil(2));
        let operator = if terms[0].0 == right[0].0 { Operator::Add } else { Operator::Sub };
        Self::binary(operator, Self::sum(terms), Self::sum(right))
    }

    /// A quantifier over `turns`, which are numbers if it is `sum` or `count`.
    pub fn over(quantifier: Quantifier, turns: Turns<Self>) -> Self {
        if !turns.is_sparse() {
            return Self::gathered(quantifier, turns.into_bodies());
        }
        let between = usize::from(matches!(quantifier, Quantifier::All | Quantifier::Any));
        let joins = turns.most(|turn| turns.bodies()[turn].joins() + between).saturating_sub(between);
        Self::Sparse(Rc::new(Sparse { quantifier, size: turns.size().saturating_add(1), joins, turns }))
    }

    fn gathered(quantifier: Quantifier, bodies: Vec<Self>) -> Self {
        match quantifier {
            Quantifier::All => Self::All(bodies),
            Quantifier::Any => Self::Any(bodies),
            _ if bodies.is_empty() => Self::Const(0),
            Quantifier::Sum | Quantifier::Count => Self::sum(bodies.into_iter().map(|body| (false, body)).collect()),
        }
    }

    fn operands(&self) -> &[Self] {
        match self {
            Self::Const(_) | Self::Parameter(_) | Self::Element(_) => &[],
            Self::Not(operand) | Self::Abs(operand) | Self::Within(operand, _) => std::slice::from_ref(operand),
            Self::Binary(_, sides) => &sides[..],
            Self::All(operands) | Self::Any(operands) => operands,
            Self::If(parts) => &parts[..],
            Self::Sparse(sparse) => sparse.turns.bodies(),
        }
    }

    pub fn reads_facts(&self) -> bool {
        match self {
            Self::Element(Element { store: Store::Facts(_), .. }) => true,
            Self::Element(element) => element.indices.iter().any(|(index, _)| index.reads_facts()),
            _ => self.operands().iter().any(Self::reads_facts),
        }
    }

    /// Whether it reads a constant with at least this many indices, a table's row included.
    pub fn reads_array_of(&self, fewest: usize) -> bool {
        matches!(self, Self::Element(Element { store: Store::Values(_), indices }) if indices.len() >= fewest)
            || self.children().any(|child| child.reads_array_of(fewest))
    }

    /// Whether it may differ from one state to another.
    pub fn reads_state(&self) -> bool {
        self.reads_facts() || self.tunable().is_some()
    }

    /// The first element of some tunable that it reads.
    pub fn tunable(&self) -> Option<FactId> {
        match self {
            Self::Element(Element { store: Store::Tunables(first), .. }) => Some(*first),
            _ => self.children().find_map(Self::tunable),
        }
    }

    fn children(&self) -> impl Iterator<Item = &Self> {
        let indices = if let Self::Element(element) = self { &element.indices[..] } else { &[] };
        self.operands().iter().chain(indices.iter().map(|(index, _)| index))
    }

    pub fn is_sparse(&self) -> bool {
        matches!(self, Self::Sparse(_)) || self.operands().iter().any(Self::is_sparse)
    }

    pub fn depth(&self) -> usize {
        1 + self.children().map(Self::depth).max().unwrap_or(0)
    }

    /// Its `&&`s and `||`s.
    pub fn joins(&self) -> usize {
        let own = match self {
            Self::Sparse(sparse) => return sparse.joins,
            Self::All(operands) | Self::Any(operands) => operands.len().saturating_sub(1),
            _ => 0,
        };
        own + self.children().map(Self::joins).sum::<usize>()
    }

    /// How many nodes it has at most, once it is ground.
    pub fn size(&self) -> usize {
        match self {
            Self::Element(element) => element.size(1),
            Self::Sparse(sparse) => sparse.size,
            _ => self.operands().iter().fold(1, |size, operand| size.saturating_add(operand.size())),
        }
    }

    /// [`Self::size`], without the turns that are trivial under these arguments.
    pub fn size_at(&self, arguments: &[i64]) -> usize {
        match self {
            Self::Element(_) => self.size(),
            Self::Sparse(sparse) => sparse.turns.size_at(arguments).saturating_add(1),
            _ => self.operands().iter().fold(1, |size, operand| size.saturating_add(operand.size_at(arguments))),
        }
    }

    pub fn ground(&self, arguments: &[i64]) -> Expr {
        match self {
            Self::Const(value) => Expr::Const(*value),
            Self::Parameter(position) => Expr::Const(arguments[*position]),
            Self::Element(element) => element.pick(&element.ground_indices(arguments), 0, &|offset| element.at(offset)),
            Self::Not(operand) => Expr::not(operand.ground(arguments)),
            Self::Abs(operand) => match operand.ground(arguments) {
                Expr::Const(i64::MIN) => Expr::Abs(Expr::Const(i64::MIN).into()),
                operand => Expr::abs(operand),
            },
            // A blank leaves nothing of what it multiplies, so that `r.gives[i] * skill - r.takes[i]` can be a constant.
            Self::Binary(Operator::Mul, sides) => match [sides[0].ground(arguments), sides[1].ground(arguments)] {
                [Expr::Const(0), _] if sides[0].reads_array_of(2) => Expr::Const(0),
                [_, Expr::Const(0)] if sides[1].reads_array_of(2) => Expr::Const(0),
                [left, right] => fold(Operator::Mul, left, right),
            },
            Self::Binary(operator, sides) => fold(*operator, sides[0].ground(arguments), sides[1].ground(arguments)),
            Self::All(operands) => Expr::all(operands.iter().map(|operand| operand.ground(arguments))),
            Self::Any(operands) => Expr::any(operands.iter().map(|operand| operand.ground(arguments))),
            Self::Within(argument, range) => match argument.ground(arguments) {
                Expr::Const(value) if !range.covers(Bounds::only(value)) => out_of_range(),
                argument => argument,
            },
            Self::Sparse(sparse) => {
                Self::gathered(sparse.quantifier, sparse.turns.live(arguments).cloned().collect()).ground(arguments)
            }
            Self::If(parts) => match parts[0].ground(arguments) {
                Expr::Const(truth) => parts[if truth == 0 { 2 } else { 1 }].ground(arguments),
                condition => Expr::select(condition, vec![parts[2].ground(arguments), parts[1].ground(arguments)]),
            },
        }
    }
}

/// Folds constants, except where that would hide an overflow or a division by zero from `check`.
pub fn fold(operator: Operator, left: Expr, right: Expr) -> Expr {
    match (&left, &right) {
        (Expr::Const(a), Expr::Const(b)) if operator.fails(*a, *b) => Expr::Binary(operator, [left, right].into()),
        _ => Expr::binary(operator, left, right),
    }
}

/// A choice that has no option for its index. `check` refuses it unless a guard rules it out.
fn out_of_range() -> Expr {
    Expr::Select(Expr::Const(-1).into(), [Expr::Const(0)].into())
}

/// Why an expression that reads no fact has not folded to a constant.
pub fn why_not_constant(expr: &Expr) -> &'static str {
    fn is_out_of_range(expr: &Expr) -> bool {
        *expr == out_of_range() || expr.children().any(is_out_of_range)
    }
    if is_out_of_range(expr) { "has an index or argument out of range" } else { "divides by zero or overflows 64 bits" }
}

fn is_within(index: i64, length: usize) -> bool {
    (0..length as i64).contains(&index)
}

impl PicksRow for Element {
    fn row(&self, arguments: &[i64]) -> Option<usize> {
        self.offset(arguments)
    }
}

impl Element {
    /// Which element it is, if no fact has a say and every index is in range.
    pub fn offset(&self, arguments: &[i64]) -> Option<usize> {
        self.ground_indices(arguments).into_iter().try_fold(0, |offset, (index, length)| {
            Some(offset * length + index.constant().filter(|&index| is_within(index, length))? as usize)
        })
    }

    /// A choice by each index that may be out of range, for `check` to prove that none is.
    pub fn index_choices(&self, arguments: &[i64]) -> impl Iterator<Item = Expr> {
        self.ground_indices(arguments).into_iter().filter_map(|(index, length)| match index {
            Expr::Const(index) => (!is_within(index, length)).then(out_of_range),
            index => Some(Expr::Select(index.into(), vec![Expr::Const(0); length].into())),
        })
    }

    /// The size of a choice among the elements it may be, each of size `leaf`.
    pub fn size(&self, leaf: usize) -> usize {
        self.indices.iter().rev().fold(leaf, |size, (index, length)| {
            let copies = if index.reads_state() { *length } else { 1 };
            size.saturating_mul(copies).saturating_add(index.size())
        })
    }

    fn ground_indices(&self, arguments: &[i64]) -> Vec<(Expr, usize)> {
        let mut indices = Vec::with_capacity(self.indices.len());
        for (index, length) in &self.indices {
            indices.push((index.ground(arguments), *length));
        }
        indices
    }

    fn at(&self, offset: usize) -> Expr {
        match &self.store {
            Store::Facts(first) | Store::Tunables(first) => Expr::Fact(first + offset),
            Store::Values(values) => Expr::Const(values.elements.run_at(offset).value),
        }
    }

    /// The position of the fact, or the target, that it stands for.
    pub fn number(&self, arguments: &[i64]) -> Expr {
        self.pick(&self.ground_indices(arguments), 0, &|offset| Expr::Const(self.position(offset) as i64))
    }

    /// The least that [`Self::number`] may be.
    pub fn least_number(&self, arguments: &[i64]) -> Option<usize> {
        self.candidates(arguments).first().map(|&(offset, _)| self.position(offset))
    }

    fn position(&self, offset: usize) -> usize {
        if let Store::Facts(first) = self.store { first + offset } else { offset }
    }

    fn pick(&self, indices: &[(Expr, usize)], offset: usize, leaf: &dyn Fn(usize) -> Expr) -> Expr {
        match indices {
            [] => leaf(offset),
            [(Expr::Const(index), length), ..] if !is_within(*index, *length) => out_of_range(),
            [(Expr::Const(index), length), rest @ ..] => self.pick(rest, offset * length + *index as usize, leaf),
            [(index, length), rest @ ..] => {
                let options = (0..*length).map(|each| self.pick(rest, offset * length + each, leaf));
                Expr::select(index.clone(), options.collect())
            }
        }
    }

    /// The offsets of the elements that it may be, each with the condition under which it is.
    pub fn candidates(&self, arguments: &[i64]) -> Vec<(usize, Expr)> {
        let mut candidates = vec![(0, Expr::TRUE)];
        for (index, length) in self.ground_indices(arguments) {
            if let Expr::Const(index) = index {
                candidates.retain(|_| is_within(index, length));
                candidates.iter_mut().for_each(|(offset, _)| *offset = *offset * length + index as usize);
                continue;
            }
            let is = |each: usize| Expr::binary(Operator::Eq, index.clone(), Expr::Const(each as i64));
            let narrow = |(offset, condition): &(usize, Expr), each| {
                (offset * length + each, Expr::all([condition.clone(), is(each)]))
            };
            candidates = candidates.iter().flat_map(|so_far| (0..length).map(|each| narrow(so_far, each))).collect();
        }
        candidates
    }
}
