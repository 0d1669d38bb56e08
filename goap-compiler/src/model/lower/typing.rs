//! Type checking of expressions, once for all values of the parameters.

use super::Lowering;
use super::expansion::result_of;
use super::resolve::BROKEN;
use super::term::Term;
use super::types::Kind;
use crate::model::Operator;
use crate::syntax::ast::{self, Expr, ExprKind, Name};
use crate::syntax::{Site, outside_the_domain};

pub const FUNCTIONS: [&str; 3] = ["min", "max", "abs"];

/// The model's operator, for all but `&&` and `||`.
pub fn arithmetic(operator: ast::Operator) -> Option<Operator> {
    Some(match operator {
        ast::Operator::Or | ast::Operator::And => return None,
        ast::Operator::Eq => Operator::Eq,
        ast::Operator::Ne => Operator::Ne,
        ast::Operator::Lt => Operator::Lt,
        ast::Operator::Le => Operator::Le,
        ast::Operator::Gt => Operator::Gt,
        ast::Operator::Ge => Operator::Ge,
        ast::Operator::Add => Operator::Add,
        ast::Operator::Sub => Operator::Sub,
        ast::Operator::Mul => Operator::Mul,
        ast::Operator::Div => Operator::Div,
        ast::Operator::Rem => Operator::Rem,
    })
}

fn operands<'e>(first: &'e Expr, rest: &'e [(ast::Operator, Expr)]) -> impl Iterator<Item = &'e Expr> {
    std::iter::once(first).chain(rest.iter().map(|(_, operand)| operand))
}

fn gives_number(operator: ast::Operator) -> bool {
    use ast::Operator::{Add, Div, Mul, Rem, Sub};
    matches!(operator, Add | Sub | Mul | Div | Rem)
}

impl Lowering<'_, '_> {
    pub(super) fn expect(&mut self, expr: &Expr, expected: Kind) -> Term {
        let (term, found) = self.typed(expr, Some(expected));
        if found == expected {
            return term;
        }
        if found == Kind::Unknown || expected == Kind::Unknown {
            self.faults += 1;
        } else {
            self.mismatch(expr, expected, found);
        }
        BROKEN.0
    }

    fn mismatch(&mut self, expr: &Expr, expected: Kind, found: Kind) {
        let text = self.input.quote(expr.site);
        let first_variant = |id: usize| &self.model.enums[id].variants[0].name;
        let literal = matches!(expr.kind, ExprKind::Int(_)) || matches!(text.as_str(), "true" | "false");
        let cure = match (expected, found) {
            (Kind::Duration, _) => "multiply a number by a unit, as in `work * 100ms`".to_owned(),
            (_, Kind::Duration) => "a duration can be added to another, or scaled by a number".to_owned(),
            (Kind::Bool, _) if literal => "write `true` or `false`".to_owned(),
            (Kind::Bool, Kind::Int) => format!("compare it, as in `{text} > 0`"),
            (Kind::Bool, Kind::Enum(id)) if self.kind_of(expr).is_some() => {
                format!("compare it, as in `{text} == {}`", first_variant(id))
            }
            (Kind::Bool, _) => format!("compare a fact with it, as in `fact == {text}`"),
            (Kind::Int, _) if literal => "write a whole number".to_owned(),
            (Kind::Int, Kind::Bool) => format!("to count it, write `if {text} {{ 1 }} else {{ 0 }}`"),
            (Kind::Enum(id), _) => format!("write one, such as `{}`", first_variant(id)),
            _ => "to give each variant a number, index a const array with it".to_owned(),
        };
        let (expected, found) = (self.describe(expected), self.describe(found));
        self.error(expr.site, format!("expected {expected}, but `{text}` is {found}\n{cure}"));
    }

    /// `expected` only tells what a bare variant belongs to; the result may be of another kind.
    pub(super) fn typed(&mut self, expr: &Expr, expected: Option<Kind>) -> (Term, Kind) {
        self.within_expansion(expr.site, |lowering| lowering.typed_form(expr, expected))
    }

    fn typed_form(&mut self, expr: &Expr, expected: Option<Kind>) -> (Term, Kind) {
        match &expr.kind {
            ExprKind::Int(value) => (Term::Const(*value), Kind::Int),
            ExprKind::Duration(duration) => {
                let Ok(nanoseconds) = duration.as_nanos().try_into() else {
                    self.error(expr.site, "a duration within an expression is at most 292 years");
                    return BROKEN;
                };
                (Term::Const(nanoseconds), Kind::Duration)
            }
            ExprKind::Cell(text) => self.cell(text, expr.site, expected.unwrap_or(Kind::Int)),
            ExprKind::Blank => self.blank(expr.site, expected.unwrap_or(Kind::Int)),
            ExprKind::Broken => BROKEN,
            ExprKind::Column(row, column, indices) => self.column(row, column, indices, expr.site),
            ExprKind::Over(quantifier, binder, body) => self.quantified(*quantifier, binder, body),
            ExprKind::Path(name, indices) => self.path(name, indices, expr.site, expected),
            ExprKind::Variant(names) => self.qualified_variant(&names[0], &names[1]),
            ExprKind::Call(function, arguments) => self.call(function, arguments, expr.site),
            ExprKind::Not(operand) => (Term::Not(Box::new(self.expect(operand, Kind::Bool))), Kind::Bool),
            ExprKind::Negate(operand) => {
                (Term::binary(Operator::Sub, Term::Const(0), self.expect(operand, Kind::Int)), Kind::Int)
            }
            ExprKind::Chain(first, rest) => self.chain(first, rest),
            ExprKind::If(parts) => {
                let condition = self.expect(&parts[0], Kind::Bool);
                let ([then, otherwise], kind) = self.alike(&parts[1], &parts[2], expected);
                (Term::If(Box::new([condition, then, otherwise])), kind)
            }
            ExprKind::Keyed(_) => {
                let cure = if expected == Some(Kind::Bool) { "; write a condition as in `a && !b`" } else { "" };
                self.error(expr.site, format!("expected one value, found values by key{cure}"));
                BROKEN
            }
            ExprKind::List(_) | ExprKind::Cells(..) => {
                let cure = if expected == Some(Kind::Bool) { "; join conditions with `&&`" } else { "" };
                self.error(expr.site, format!("expected one value, found a list{cure}"));
                BROKEN
            }
        }
    }

    /// The kind that an expression has whatever surrounds it.
    fn kind_of(&self, expr: &Expr) -> Option<Kind> {
        match &expr.kind {
            ExprKind::Int(_) | ExprKind::Negate(_) => Some(Kind::Int),
            ExprKind::Duration(_) => Some(Kind::Duration),
            ExprKind::Call(function, arguments) => match self.definitions.get(&function.text) {
                Some(definition) if !FUNCTIONS.contains(&function.text.as_str()) => Some(definition.kind),
                _ => Some(self.unit_of(arguments.iter())),
            },
            ExprKind::Column(row, column, _) => Some(self.column_symbol(self.kind_of(row)?, column)?.kind),
            ExprKind::Over(quantifier, ..) => Some(result_of(*quantifier)),
            ExprKind::Chain(first, rest) if gives_number(rest[0].0) => Some(self.unit_of(operands(first, rest))),
            ExprKind::Not(_) | ExprKind::Chain(..) => Some(Kind::Bool),
            ExprKind::Path(name, _) => self.kind_of_name(name),
            ExprKind::Variant(names) => self.find_enum(&names[0].text).map(Kind::Enum),
            ExprKind::If(parts) => self.common_kind(&parts[1], &parts[2]),
            ExprKind::List(_) | ExprKind::Keyed(_) | ExprKind::Cells(..) => None,
            ExprKind::Cell(_) | ExprKind::Blank | ExprKind::Broken => None,
        }
    }

    /// Arithmetic gives a duration if any operand is one.
    fn unit_of<'e>(&self, mut operands: impl Iterator<Item = &'e Expr>) -> Kind {
        if operands.any(|operand| self.kind_of(operand) == Some(Kind::Duration)) { Kind::Duration } else { Kind::Int }
    }

    fn common_kind(&self, left: &Expr, right: &Expr) -> Option<Kind> {
        let kind = self.kind_of(right);
        match (kind, left.word()) {
            (Some(Kind::Enum(id)), Some(name)) if self.variant(id, name).is_some() => kind,
            (Some(_), _) if matches!(left.kind, ExprKind::Int(_)) => kind,
            _ => self.kind_of(left).or(kind),
        }
    }

    /// Two expressions that must be of one kind.
    fn alike(&mut self, left: &Expr, right: &Expr, expected: Option<Kind>) -> ([Term; 2], Kind) {
        let (left, kind) = match expected.or_else(|| self.common_kind(left, right)) {
            Some(kind) => (self.expect(left, kind), kind),
            None => self.typed(left, None),
        };
        ([left, self.expect(right, kind)], kind)
    }

    fn chain(&mut self, first: &Expr, rest: &[(ast::Operator, Expr)]) -> (Term, Kind) {
        let leading = rest[0].0;
        let Some(operator) = arithmetic(leading) else {
            let terms = operands(first, rest).map(|operand| self.expect(operand, Kind::Bool)).collect();
            return (if leading == ast::Operator::And { Term::All(terms) } else { Term::Any(terms) }, Kind::Bool);
        };
        if !gives_number(leading) {
            return (self.comparison(operator, first, &rest[0].1), Kind::Bool);
        }
        let unit = self.unit_of(operands(first, rest));
        let term = match operator {
            Operator::Add | Operator::Sub => self.sum(first, rest, unit),
            _ => self.product(first, rest),
        };
        (term, unit)
    }

    fn sum(&mut self, first: &Expr, rest: &[(ast::Operator, Expr)], unit: Kind) -> Term {
        let mut terms = vec![(false, self.expect(first, unit))];
        terms.extend(rest.iter().map(|(sign, operand)| (*sign == ast::Operator::Sub, self.expect(operand, unit))));
        Term::sum(terms)
    }

    /// One factor may be a duration, if it is not a divisor.
    fn product(&mut self, first: &Expr, rest: &[(ast::Operator, Expr)]) -> Term {
        let mut unit = self.unit_of([first].into_iter());
        let mut product = self.expect(first, unit);
        for (operator, operand) in rest {
            let may_be_timed = unit == Kind::Int && *operator == ast::Operator::Mul;
            let kind = if may_be_timed { self.unit_of([operand].into_iter()) } else { Kind::Int };
            unit = if may_be_timed { kind } else { unit };
            product = Term::binary(arithmetic(*operator).unwrap_or(Operator::Mul), product, self.expect(operand, kind));
        }
        product
    }

    fn comparison(&mut self, operator: Operator, left: &Expr, right: &Expr) -> Term {
        let faults = self.faults;
        let ([a, b], kind) = self.alike(left, right, None);
        match (kind, operator, a, b) {
            // One form for `x == true` and `x` spares every later stage a case.
            (Kind::Bool, Operator::Eq | Operator::Ne, term, Term::Const(truth))
            | (Kind::Bool, Operator::Eq | Operator::Ne, Term::Const(truth), term) => {
                if (truth != 0) == (operator == Operator::Eq) { term } else { Term::Not(Box::new(term)) }
            }
            (Kind::Bool, Operator::Lt | Operator::Le | Operator::Gt | Operator::Ge, ..) if self.faults == faults => {
                self.error(left.site.to(right.site), "a `bool` has no order; compare it with `==` or `!=`");
                BROKEN.0
            }
            (_, _, a, b) => Term::binary(operator, a, b),
        }
    }

    fn qualified_variant(&mut self, owner: &Name, name: &Name) -> (Term, Kind) {
        let is_rust_constant = !owner.text.starts_with(char::is_uppercase)
            || name.text.len() > 1 && !name.text.contains(char::is_lowercase);
        if is_rust_constant
            && self.find_enum(&owner.text).is_none()
            && !self.resembles_enum(owner)
            && !self.excuse(owner)
        {
            self.error(owner.site.to(name.site), outside_the_domain(&[&owner.text, &name.text]));
            return BROKEN;
        }
        let Some(id) = self.named_enum(owner) else { return BROKEN };
        let Some(value) = self.variant(id, name) else {
            self.unknown_variant(id, name, false);
            return BROKEN;
        };
        (Term::Const(value), Kind::Enum(id))
    }

    fn call(&mut self, function: &Name, arguments: &[Expr], site: Site) -> (Term, Kind) {
        let text = function.text.as_str();
        let term = match (text, arguments) {
            ("abs", [operand]) => Term::Abs(Box::new(self.expect(operand, Kind::Int))),
            ("min" | "max", [_, _, ..]) => {
                let (operator, unit) =
                    (if text == "min" { Operator::Min } else { Operator::Max }, self.unit_of(arguments.iter()));
                return (self.extreme(operator, arguments, unit), unit);
            }
            ("abs" | "min" | "max", _) => {
                let wanted = if text == "abs" { "one number" } else { "two or more numbers" };
                self.error(site, format!("`{text}` takes {wanted}, found {}", arguments.len()));
                return BROKEN;
            }
            _ if self.definitions.contains_key(text) => return self.written_out(function, arguments, site),
            ("sum" | "count" | "all" | "any", _) => {
                self.error(site, format!("`{text}` starts with what it runs over, as in `{text}(i: Item, ...)`"));
                return BROKEN;
            }
            _ if self.symbols.contains_key(text) => {
                self.error(site, format!("`{text}` is not a function; an array is read as `{text}[index]`"));
                return BROKEN;
            }
            _ => {
                let known: Vec<_> =
                    FUNCTIONS.map(String::from).into_iter().chain(self.definitions.keys().cloned()).collect();
                let cure = "there are `min`, `max` and `abs`; what the game works out belongs in a `#[sensed]` fact";
                self.unknown(function, "unknown function", &known, cure);
                return BROKEN;
            }
        };
        (term, Kind::Int)
    }

    fn extreme(&mut self, operator: Operator, operands: &[Expr], unit: Kind) -> Term {
        if let [only] = operands {
            return self.expect(only, unit);
        }
        let (left, right) = operands.split_at(operands.len().div_ceil(2));
        Term::binary(operator, self.extreme(operator, left, unit), self.extreme(operator, right, unit))
    }
}
