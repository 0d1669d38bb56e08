//! Prints expressions and effects in the domain's language.

use super::definition::Effect;
use super::element::Element;
use super::expression::{Expression, Operands, Term};
use crate::__private::Sort;
use crate::__private::source::Operator;
use crate::domain::sort_of;
use crate::journeys::Journeys;
use crate::{Domain, Named, Tunable};
use core::fmt::{self, Debug, Display, Formatter};

/// How tightly an operation binds.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Binding {
    Branch,
    Or,
    And,
    Comparison,
    Sum,
    Product,
    Atom,
}

/// An expression where it stands: what binds around it, and the type that its constants have.
#[derive(Clone, Copy)]
struct Placed<D: Domain>(Expression<D>, Binding, Option<Sort>);

fn notation(operator: Operator) -> (&'static str, Binding) {
    match operator {
        Operator::Add => ("+", Binding::Sum),
        Operator::Sub => ("-", Binding::Sum),
        Operator::Mul => ("*", Binding::Product),
        Operator::Div => ("/", Binding::Product),
        Operator::Rem => ("%", Binding::Product),
        Operator::Min => ("min", Binding::Atom),
        Operator::Max => ("max", Binding::Atom),
        Operator::Eq => ("==", Binding::Comparison),
        Operator::Ne => ("!=", Binding::Comparison),
        Operator::Lt => ("<", Binding::Comparison),
        Operator::Le => ("<=", Binding::Comparison),
        Operator::Gt => (">", Binding::Comparison),
        Operator::Ge => (">=", Binding::Comparison),
    }
}

impl<D: Domain> Expression<D> {
    /// Its type, as far as its facts and operators show it.
    pub(super) fn evident_type(self) -> Option<Sort> {
        match self.term() {
            Term::Fact(fact) => self.domain.sort(fact),
            Term::Not(_) | Term::All(_) | Term::Any(_) => Some(Sort::Bool),
            Term::Binary(operator, ..) if notation(operator).1 == Binding::Comparison => Some(Sort::Bool),
            Term::Select(_, mut options) => options.find_map(Self::evident_type),
            _ => None,
        }
    }

    fn binding(self) -> Binding {
        match self.term() {
            Term::Binary(operator, ..) => notation(operator).1,
            Term::All(_) => Binding::And,
            Term::Any(_) => Binding::Or,
            Term::Select(index, _) if index.evident_type() == Some(Sort::Bool) => Binding::Branch,
            _ => Binding::Atom,
        }
    }

    /// Prints it where a condition stands, so that a constant is `true` or `false`.
    pub(super) fn as_condition(self) -> impl Display {
        Placed(self, Binding::Branch, Some(Sort::Bool))
    }
}

impl<D: Domain> Display for Placed<D> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Self(expression, around, ty) = *self;
        if expression.binding() < around {
            return write!(f, "({})", Self(expression, Binding::Branch, ty));
        }
        let truth = Some(Sort::Bool);
        match expression.term() {
            Term::Const(value) => match ty {
                Some(ty @ (Sort::Bool | Sort::Enum { .. })) => {
                    write!(f, "{}", ty.show(expression.domain, value as i32))
                }
                _ => write!(f, "{value}"),
            },
            Term::Fact(fact) if Journeys::of(expression.domain).is_some_and(|each| each.is_distance(fact)) => {
                f.write_str("distance")
            }
            Term::Fact(fact) if fact >= expression.domain.facts().len() => {
                Tunable::at(expression.domain, fact).map_or(Ok(()), |it| write!(f, "{it}"))
            }
            Term::Fact(fact) => expression.domain.facts().get(fact).map_or(Ok(()), |fact| write!(f, "{fact}")),
            Term::Not(operand) => write!(f, "!{}", Self(operand, Binding::Atom, truth)),
            Term::Abs(operand) => write!(f, "abs({operand})"),
            Term::Binary(operator, left, right) => write_binary(f, operator, left, right),
            Term::All(operands) => write_list(f, operands, " && ", Binding::And, truth),
            Term::Any(operands) => write_list(f, operands, " || ", Binding::Or, truth),
            Term::Select(index, mut options) if expression.binding() == Binding::Branch => {
                let mut branch = || Self(options.next().unwrap_or(Expression::ZERO), Binding::Branch, ty);
                let (otherwise, then) = (branch(), branch());
                write!(f, "if {index} {{ {then} }} else {{ {otherwise} }}")
            }
            Term::Select(index, options) => {
                if let Some(element) = Element::picked(index, options) {
                    return element.fmt(f);
                }
                f.write_str("[")?;
                write_list(f, options, ", ", Binding::Branch, ty)?;
                write!(f, "][{index}]")
            }
        }
    }
}

fn write_binary<D: Domain>(
    f: &mut Formatter<'_>,
    operator: Operator,
    left: Expression<D>,
    right: Expression<D>,
) -> fmt::Result {
    let (sign, binding) = notation(operator);
    let (around_left, around_right, ty) = match binding {
        Binding::Atom => return write!(f, "{sign}({left}, {right})"),
        Binding::Comparison => (Binding::Sum, Binding::Sum, left.evident_type().or(right.evident_type())),
        Binding::Sum => (Binding::Sum, Binding::Product, None),
        _ => (Binding::Product, Binding::Atom, None),
    };
    write!(f, "{} {sign} {}", Placed(left, around_left, ty), Placed(right, around_right, ty))
}

fn write_list<D: Domain>(
    f: &mut Formatter<'_>,
    operands: Operands<D>,
    separator: &str,
    around: Binding,
    ty: Option<Sort>,
) -> fmt::Result {
    operands.enumerate().try_for_each(|(index, each)| {
        write!(f, "{}{}", if index == 0 { "" } else { separator }, Placed(each, around, ty))
    })
}

impl<D: Domain> Display for Expression<D> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        Placed(*self, Binding::Branch, self.evident_type()).fmt(f)
    }
}

impl<D: Domain> Debug for Expression<D> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "`{self}`")
    }
}

impl<D: Domain> Display for Effect<D> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self.value.term() {
            Term::Binary(operator @ (Operator::Add | Operator::Sub), left, right) if matches!(left.term(), Term::Fact(fact) if fact == self.fact.__index()) =>
            {
                write!(f, "{} {}= {right}", self.fact, notation(operator).0)
            }
            _ => write!(f, "{} = {}", self.fact, Placed(self.value, Binding::Branch, Some(sort_of::<D>(self.fact)))),
        }
    }
}

impl<D: Domain> Debug for Effect<D> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "`{self}`")
    }
}
