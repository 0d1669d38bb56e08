//! Expressions.

use super::ast::{Expr, ExprKind, Name, Operator, Quantifier};
use super::input::{Kind, Token};
use super::parser::{Parsed, Parser};
use crate::limits;
use std::time::Duration;
use syn::Lit;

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

/// The value of a literal such as `1.5s` or `250ms`.
fn duration(literal: &proc_macro2::Literal, text: &str) -> Option<Duration> {
    let (digits, unit) = match text.ends_with('s').then(|| Lit::new(literal.clone()))? {
        Lit::Int(number) => (number.base10_digits().to_owned(), number.suffix().to_owned()),
        Lit::Float(number) => (number.base10_digits().to_owned(), number.suffix().to_owned()),
        _ => return None,
    };
    let per_second = match unit.as_str() {
        "s" => 1.0,
        "ms" => 1000.0,
        _ => return None,
    };
    Duration::try_from_secs_f64(digits.parse::<f64>().ok()? / per_second).ok()
}

fn integer_end(ty: &str, end: &str) -> Option<i64> {
    let (least, greatest) = match ty {
        "i8" => (i8::MIN.into(), i8::MAX.into()),
        "i16" => (i16::MIN.into(), i16::MAX.into()),
        "i32" => (i32::MIN.into(), i32::MAX.into()),
        "i64" => (i64::MIN, i64::MAX),
        "u8" => (0, u8::MAX.into()),
        "u16" => (0, u16::MAX.into()),
        "u32" => (0, u32::MAX.into()),
        _ => return None,
    };
    match end {
        "MIN" => Some(least),
        "MAX" => Some(greatest),
        _ => None,
    }
}

/// What to say about a path to one of the game's own constants, enums or variants.
pub fn outside_the_domain(path: &[&str]) -> String {
    let is_type = |word: &str| word.starts_with(char::is_uppercase) && word.contains(char::is_lowercase);
    let last = path[path.len() - 1];
    let cure = match path.iter().position(|word| is_type(word)).filter(|_| is_type(last)) {
        Some(at) => format!(
            "declare `enum {} {{ ... }}` in the domain, with `#[mirrors({})]`",
            path[at],
            path[..=at].join("::")
        ),
        None => format!("declare `const {last} = ...;` in the domain, and let the game read it from there"),
    };
    format!("a macro cannot see `{}`, which is outside the domain\n{cure}", path.join("::"))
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

    fn literal(&mut self, literal: &proc_macro2::Literal, text: &str) -> Parsed<ExprKind> {
        let site = self.here();
        self.advance();
        if let Some(duration) = duration(literal, text) {
            return Ok(ExprKind::Duration(duration));
        }
        let value = text.parse().or_else(|_| match Lit::new(literal.clone()) {
            Lit::Int(int) if int.suffix().is_empty() => {
                int.base10_parse().map_err(|_| format!("`{text}` is too large: arithmetic has 64 bits"))
            }
            Lit::Int(int) => Err(format!("a number takes no suffix here; write `{}`", int.base10_digits())),
            Lit::Float(_) => Err(format!("`{text}` is not a whole number; count in a smaller unit, such as tenths")),
            Lit::Str(_) => Err("there are no strings in a domain; declare an `enum` and name its variant".to_owned()),
            _ => Err(format!("expected a whole number, found `{text}`")),
        });
        value.map(ExprKind::Int).or_else(|message| self.fail(site, message))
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

    /// `Enum::Variant`, or the end of an integer type. Any other path leads outside the domain.
    fn path(&mut self, first: Name) -> Parsed<ExprKind> {
        let mut names = vec![first];
        while self.eat("::") {
            names.push(self.name("a variant")?);
        }
        let site = self.since(names[0].site);
        let words: Vec<_> = names.iter().map(|name| name.text.as_str()).collect();
        if let [ty, end] | ["core" | "std", ty, end] = words[..]
            && let Some(value) = integer_end(ty, end)
        {
            return Ok(ExprKind::Int(value));
        }
        if words.len() > 2 || matches!(words[0], "crate" | "self" | "super") {
            return self.fail(site, outside_the_domain(&words));
        }
        Ok(ExprKind::Variant(Box::new([names.remove(0), names.remove(0)])))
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
