//! Expressions.

use super::ast::{Expr, ExprKind, Name, Operator, Quantifier};
use super::input::{Kind, Token};
use super::parser::{Parsed, Parser};
use crate::limits;

pub const NO_MEMBERS: &str =
    "there are no methods or fields here; write `min(a, b)`, `max(a, b)`, `abs(a)` or `array[index]`";

const COMPARISON: u8 = 3;
const SUM: u8 = 4;
const PRODUCT: u8 = 5;

/// The operator and how tightly it binds.
fn operator(text: &str) -> Option<(Operator, u8)> {
    Some(match text.as_bytes() {
        b"||" => (Operator::Or, 1),
        b"&&" => (Operator::And, 2),
        b"==" => (Operator::Eq, COMPARISON),
        b"!=" => (Operator::Ne, COMPARISON),
        b"<" => (Operator::Lt, COMPARISON),
        b"<=" => (Operator::Le, COMPARISON),
        b">" => (Operator::Gt, COMPARISON),
        b">=" => (Operator::Ge, COMPARISON),
        b"+" => (Operator::Add, SUM),
        b"-" => (Operator::Sub, SUM),
        b"*" => (Operator::Mul, PRODUCT),
        b"/" => (Operator::Div, PRODUCT),
        b"%" => (Operator::Rem, PRODUCT),
        _ => return None,
    })
}

/// What to say about a token that continues an expression in some other language.
fn foreign_operator(text: &str) -> Option<&'static str> {
    Some(match text {
        "=" => "`=` assigns; to compare, write `==`",
        "=>" => "`=>` is not an operator; for \"at least\", write `>=`",
        "&" | "and" => "for \"and\", write `&&`",
        "|" | "or" => "for \"or\", write `||`",
        "." => NO_MEMBERS,
        "as" => "there are no casts; to count a condition, write `if condition { 1 } else { 0 }`",
        "?" => "to choose between two values, write `if condition { a } else { b }`",
        _ => return None,
    })
}

impl Parser<'_, '_> {
    pub fn expr(&mut self) -> Parsed<Expr> {
        let expr = self.nested(|parser| parser.chains(0))?;
        match foreign_operator(self.peek()) {
            Some(cure) => self.fail(self.here(), cure),
            None => Ok(expr),
        }
    }

    /// An operand alone: what an effect assigns to, or a target.
    pub fn operand(&mut self) -> Parsed<Expr> {
        self.nested(Self::unary)
    }

    /// An expression that stops before a comparison: the end of a range.
    pub fn arithmetic(&mut self) -> Parsed<Expr> {
        self.nested(|parser| parser.chains(COMPARISON))
    }

    pub fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        let depth = self.depth;
        if depth == 0 {
            self.joins = 0;
        }
        let result = self.descend().and_then(|()| read(self));
        self.depth = depth;
        result
    }

    /// Operands joined by operators that bind more tightly than `floor`.
    fn chains(&mut self, floor: u8) -> Parsed<Expr> {
        let mut left = self.unary()?;
        while let Some((_, level)) = operator(self.peek())
            && level > floor
        {
            let (rest, start) = (self.rest_of_chain(level)?, left.site);
            left = Expr { kind: ExprKind::Chain(Box::new(left), rest), site: self.since(start) };
        }
        Ok(left)
    }

    fn rest_of_chain(&mut self, level: u8) -> Parsed<Vec<(Operator, Expr)>> {
        let (mut rest, depth) = (Vec::new(), self.depth);
        while let Some((operator, found)) = operator(self.peek())
            && found == level
        {
            if level == COMPARISON && !rest.is_empty() {
                return self.fail(self.here(), "comparisons cannot be chained; write `a < b && b < c`");
            }
            self.joins += usize::from(level < COMPARISON);
            if self.joins > limits::JOINS {
                let problem = format!("this has more than {} `&&` and `||`, which is the limit", limits::JOINS);
                return self.fail(
                    self.here(),
                    format!("{problem}\ntest ranges in place of single values, or use a const array"),
                );
            }
            // Other chains become flat or balanced trees, but a product leans to one side.
            if level == PRODUCT {
                self.descend()?;
            }
            self.advance();
            rest.push((operator, self.chains(level)?));
        }
        self.depth = depth;
        Ok(rest)
    }

    fn unary(&mut self) -> Parsed<Expr> {
        let start = self.here();
        let kind = match self.token() {
            Some(Token { kind: Kind::Word, .. }) => self.after_word()?,
            Some(Token { kind: Kind::Literal(literal), text, .. }) => self.literal(literal, text)?,
            _ if self.eat("!") => ExprKind::Not(Box::new(self.operand()?)),
            _ if self.eat("-") => ExprKind::Negate(Box::new(self.operand()?)),
            _ => match self.peek() {
                "[" => ExprKind::List(self.group("[", "a list", Self::arguments)?),
                "{" => self.group("{", "a value", Self::braced_value)?,
                _ => self.group("(", "a value or a condition", Self::lone_expr)?.kind,
            },
        };
        self.columns(Expr { kind, site: self.since(start) })
    }

    /// Any `.column`s after `row`.
    fn columns(&mut self, mut row: Expr) -> Parsed<Expr> {
        let depth = self.depth;
        while self.peek() == "." && self.peek_past(1).starts_with(char::is_alphabetic) && self.peek_past(2) != "(" {
            self.descend()?;
            self.advance();
            let (name, indices, start) = (self.name("a column")?, self.indices()?, row.site);
            row = Expr { kind: ExprKind::Column(Box::new(row), name, indices), site: self.since(start) };
        }
        self.depth = depth;
        Ok(row)
    }

    fn indices(&mut self) -> Parsed<Vec<Expr>> {
        let mut indices = Vec::new();
        while self.peek() == "[" {
            indices.push(self.group("[", "an index", Self::expr)?);
        }
        Ok(indices)
    }

    fn braced_value(&mut self) -> Parsed<ExprKind> {
        if self.group_has(&[":"]) { self.keyed().map(ExprKind::Keyed) } else { self.lone_expr().map(|expr| expr.kind) }
    }

    /// `key: value` to the end of the group.
    pub fn keyed(&mut self) -> Parsed<Vec<(Expr, Expr)>> {
        let mut entries = Vec::new();
        while !self.at_end() {
            self.only_comments();
            let key = self.arithmetic()?;
            if !self.eat(":") {
                return self.expected("`:` and a value");
            }
            entries.push((key, self.expr()?));
            if !self.eat_separators() && !self.at_end() {
                return self.expected("`,`");
            }
        }
        Ok(entries)
    }

    fn call(&mut self, function: Name) -> Parsed<ExprKind> {
        let quantifier = match function.text.as_str() {
            "sum" => Some(Quantifier::Sum),
            "count" => Some(Quantifier::Count),
            "all" => Some(Quantifier::All),
            "any" => Some(Quantifier::Any),
            _ => None,
        };
        match quantifier {
            Some(quantifier) if self.at_binder() => self.over(quantifier),
            _ => Ok(ExprKind::Call(function, self.arguments()?)),
        }
    }

    /// `i: Item, body`, where the body may start with more binders.
    fn over(&mut self, quantifier: Quantifier) -> Parsed<ExprKind> {
        let binder = Box::new(self.binder()?);
        if !self.eat(",") {
            return self.expected("`,` and an expression, as in `sum(i: Item, stock[i])`");
        }
        if !self.at_binder() {
            return Ok(ExprKind::Over(quantifier, binder, Box::new(self.lone_expr()?)));
        }
        let start = self.here();
        let inner = Expr { kind: self.nested(|parser| parser.over(quantifier))?, site: self.since(start) };
        let outer = if quantifier == Quantifier::Count { Quantifier::Sum } else { quantifier };
        Ok(ExprKind::Over(outer, binder, Box::new(inner)))
    }

    fn lone_expr(&mut self) -> Parsed<Expr> {
        let (expr, separator) = (self.expr()?, self.here());
        if self.eat_separators() && !self.at_end() {
            return self.fail(separator, "expected one expression; to ask for several conditions, join them with `&&`");
        }
        Ok(expr)
    }

    fn arguments(&mut self) -> Parsed<Vec<Expr>> {
        let mut arguments = Vec::new();
        while !self.at_end() {
            arguments.push(self.expr()?);
            if self.peek() == ";" {
                return self.fail(self.here(), "expected `,`; to give every element one value, write that value alone");
            }
            if !self.at_end() && !self.eat(",") {
                return self.expected("`,`");
            }
        }
        Ok(arguments)
    }

    fn after_word(&mut self) -> Parsed<ExprKind> {
        if self.eat("if") {
            return self.choice();
        }
        let name = self.name("a name")?;
        if self.at_word() && matches!(name.text.as_str(), "not" | "match") {
            let cure = if name.text == "not" { "write `!`" } else { "use `if ... else`, or a const array" };
            return self.fail(name.site, format!("there is no `{}` here; {cure}", name.text));
        }
        match self.peek() {
            "(" => self.group("(", "arguments", |parser| parser.call(name)),
            "::" => self.path(name),
            _ => Ok(ExprKind::Path(name, self.indices()?)),
        }
    }

    fn choice(&mut self) -> Parsed<ExprKind> {
        let condition = self.expr()?;
        let then = self.group("{", "`{` after the condition", Self::lone_expr)?;
        if !self.eat("else") {
            return self.expected("`else`, since an `if` needs a value either way");
        }
        let otherwise =
            if self.peek() == "if" { self.operand()? } else { self.group("{", "`{` after `else`", Self::lone_expr)? };
        Ok(ExprKind::If(Box::new([condition, then, otherwise])))
    }
}
