//! A description in the language's indirect forms: `let`, quantifiers, `for`, ranges as indices,
//! values by key and tables. It means just what the plain source does.

use super::source::{Wording, join, symbol};
use super::{Effect, Expr, Fact, Operator, Place, Rule, Spec, Type};

/// Where the range that indexes an array starts, so that no index is its own offset.
const FIRST: i64 = -1;

/// A constant that numbers the variants of the enum with `size` of them, from [`FIRST`].
pub(super) fn numbering(size: usize) -> String {
    format!(
        "const N{size}: [i32; E{size}] = {{ {} }};",
        join((0..size).rev().map(|at| format!("V{at}: {}", FIRST + at as i64)), ", ")
    )
}

/// A table with one column, and a constant that gives the row for a variant.
pub(super) fn table(index: usize, rows: &[Vec<i64>]) -> String {
    let (height, width) = (rows.len(), rows[0].len());
    let row = |(at, row): (usize, &Vec<i64>)| {
        let cells =
            row.iter().enumerate().filter(|(_, value)| **value != 0).map(|(at, value)| format!("V{at}: {value}"));
        format!("R{at} {{ cells: {{ {} }} }}", join(cells.chain(["_: 0".to_owned()]), ", "))
    };
    let (rows, names) =
        (join(rows.iter().enumerate().map(row), ", "), join((0..height).map(|at| format!("R{at}")), ", "));
    format!(
        "table T{index} {{ cells: [i32; E{width}] }} = {{ {rows} }} const C{index}: [T{index}; E{height}] = [{names}];"
    )
}

pub(super) fn array_type(ty: Type, length: usize) -> String {
    format!("[{ty}; {FIRST}..{}]", FIRST + length as i64)
}

impl Spec {
    pub(super) fn paraphrase(&self, name: &str, rule: &Rule, parameters: &str) -> Wording {
        let arguments = join((0..rule.parameters.len()).map(|position| format!("p{position}")), ", ");
        let mut lets = String::new();
        let mut named = |suffix: String, expr: &Expr| {
            lets += &format!("let {name}_{suffix}{parameters} = {}; ", self.expr(expr));
            if arguments.is_empty() { format!("{name}_{suffix}") } else { format!("{name}_{suffix}({arguments})") }
        };
        let conditions = rule.conditions.iter().enumerate().map(|(at, each)| named(format!("if{at}"), each)).collect();
        let cost = rule.cost.as_ref().map(|cost| named("cost".to_owned(), cost));
        Wording { lets, conditions, cost, effects: rule.effects.iter().map(|effect| self.effect(effect)).collect() }
    }

    /// An increment gets a second turn that adds nothing.
    fn effect(&self, Effect { place, change, value }: &Effect) -> String {
        let (place, value) = (self.place(place), self.expr(value));
        match change {
            Some(change) => {
                format!("for turn: bool {{ {place} {}= if turn {{ {value} }} else {{ 0 }} }}", symbol(*change))
            }
            None => format!("{place} = {value}"),
        }
    }

    fn place(&self, place: &Place) -> String {
        match (&place.index, &self.facts[place.fact]) {
            (Some(index), Fact { length: Some(length), .. }) => {
                format!("f{}[N{length}[{}]]", place.fact, self.expr(index))
            }
            _ => format!("f{}", place.fact),
        }
    }

    pub(super) fn expr(&self, expr: &Expr) -> String {
        match expr {
            Expr::Literal(..) | Expr::Parameter(_) | Expr::Tunable(_) => expr.to_string(),
            Expr::Read(place) => self.place(place),
            Expr::Lookup(constant, at) => format!("C{constant}[{}].cells[{}]", self.expr(&at[0]), self.expr(&at[1])),
            Expr::Not(operand) => format!("(count(once: 0..1, {}) == 0)", self.expr(operand)),
            Expr::Negate(operand) => format!("-({})", self.expr(operand)),
            Expr::Abs(operand) => format!("abs({})", self.expr(operand)),
            Expr::If(parts) => {
                let [condition, then, otherwise] = parts.each_ref().map(|part| self.expr(part));
                format!("(if {condition} {{ {then} }} else {{ {otherwise} }})")
            }
            Expr::Binary(operator, sides) => {
                let [left, right] = sides.each_ref().map(|side| self.expr(side));
                let over =
                    |quantifier| format!("{quantifier}(side: 0..2, if side == 0 {{ {left} }} else {{ {right} }})");
                match operator {
                    Operator::And => over("all"),
                    Operator::Or => over("any"),
                    Operator::Add => over("sum"),
                    Operator::Min | Operator::Max => format!("{}({left}, {right})", symbol(*operator)),
                    _ => format!("({left} {} {right})", symbol(*operator)),
                }
            }
        }
    }
}
