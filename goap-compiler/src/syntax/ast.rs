//! The domain as written. Every node knows its tokens.

use super::{Attributes, Site};
use std::collections::BTreeSet;
use std::time::Duration;
use syn::Visibility;

#[derive(Clone)]
pub struct Name {
    /// Without `r#`.
    pub text: String,
    pub raw: bool,
    pub site: Site,
}

/// What every declaration starts with.
pub struct Head {
    pub name: Name,
    pub attributes: Attributes,
    /// Whether an error was reported within the declaration.
    pub broken: bool,
}

pub struct Domain {
    pub head: Head,
    pub visibility: Visibility,
    pub items: Items,
    /// Words passed over after a slip. One of them may have been meant as a declaration.
    pub skipped: BTreeSet<String>,
}

#[derive(Default)]
pub struct Items {
    pub constants: Vec<Variable>,
    pub enums: Vec<Enum>,
    pub facts: Vec<Variable>,
    pub targets: Vec<Target>,
    pub actions: Vec<Block>,
    pub goals: Vec<Block>,
    pub checks: Vec<Block>,
    pub capabilities: Vec<Capability>,
    pub never: Vec<Expr>,
    pub options: Fields,
    /// Whether there is an error that no single action, goal, check or capability contains.
    pub foundations_broken: bool,
}

/// A constant, a fact or a parameter.
pub struct Variable {
    pub head: Head,
    pub ty: Option<Type>,
    pub value: Option<Expr>,
}

pub struct Enum {
    pub head: Head,
    pub variants: Vec<Head>,
}

pub struct Target {
    pub head: Head,
    pub indices: Vec<Name>,
}

/// An action, a goal or a check.
pub struct Block {
    pub head: Head,
    pub parameters: Vec<Variable>,
    pub fields: Fields,
}

pub struct Capability {
    pub head: Head,
    pub actions: Vec<Expr>,
}

pub struct Type {
    pub element: Element,
    /// The enums that index it, outermost first.
    pub indices: Vec<Name>,
    pub site: Site,
}

pub enum Element {
    Named(Name),
    Range { ends: Box<[Expr; 2]>, inclusive: bool },
}

#[derive(Default)]
pub struct Fields(pub Vec<Field>);

pub struct Field {
    pub key: &'static str,
    /// The key's token.
    pub site: Site,
    pub value: Value,
}

pub enum Value {
    Expr(Expr),
    Effects(Vec<Effect>),
    Duration(Duration),
    Legs(Vec<Leg>),
    Flag,
}

impl Fields {
    pub fn get(&self, key: &str) -> Option<&Field> {
        self.0.iter().find(|field| field.key == key)
    }

    pub fn value(&self, key: &str) -> Option<&Value> {
        self.get(key).map(|field| &field.value)
    }

    pub fn expr(&self, key: &str) -> Option<&Expr> {
        if let Some(Value::Expr(expr)) = self.value(key) { Some(expr) } else { None }
    }

    pub fn effects(&self, key: &str) -> &[Effect] {
        if let Some(Value::Effects(effects)) = self.value(key) { effects } else { &[] }
    }
}

pub struct Effect {
    pub place: Expr,
    /// The operator of `+=` or `-=`.
    pub change: Option<Operator>,
    pub value: Expr,
    pub site: Site,
}

/// One price in the `travel` of a check.
pub struct Leg {
    pub from: Option<Expr>,
    pub to: Expr,
    pub both_ways: bool,
    /// None where the way is barred.
    pub price: Option<Expr>,
}

pub struct Expr {
    pub kind: ExprKind,
    pub site: Site,
}

pub enum ExprKind {
    Int(i64),
    /// A name with any indices after it.
    Path(Name, Vec<Expr>),
    /// `Enum::Variant`.
    Variant(Box<[Name; 2]>),
    Call(Name, Vec<Expr>),
    List(Vec<Expr>),
    Not(Box<Expr>),
    Negate(Box<Expr>),
    /// Operands of one precedence, kept flat so that a long chain is not a deep tree.
    Chain(Box<Expr>, Vec<(Operator, Expr)>),
    /// Condition, then, otherwise.
    If(Box<[Expr; 3]>),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Operator {
    Or,
    And,
    Eq,
    Ne,
    Lt,
    Le,
    Gt,
    Ge,
    Add,
    Sub,
    Mul,
    Div,
    Rem,
}

impl Expr {
    /// The name, where it is nothing more.
    pub fn word(&self) -> Option<&Name> {
        match &self.kind {
            ExprKind::Path(name, indices) if indices.is_empty() => Some(name),
            _ => None,
        }
    }

    /// The entries of a list, or else itself.
    pub fn entries(&self) -> &[Self] {
        if let ExprKind::List(entries) = &self.kind { entries } else { std::slice::from_ref(self) }
    }

    /// Calls `visit` on each name that may be a constant or a fact.
    pub fn each_name<'a>(&'a self, visit: &mut impl FnMut(&'a Name)) {
        let inner: &[Self] = match &self.kind {
            ExprKind::Int(_) | ExprKind::Variant(_) => &[],
            ExprKind::Path(name, indices) => {
                visit(name);
                indices
            }
            ExprKind::Call(_, entries) | ExprKind::List(entries) => entries,
            ExprKind::Not(operand) | ExprKind::Negate(operand) => std::slice::from_ref(operand),
            ExprKind::Chain(first, rest) => {
                rest.iter().for_each(|(_, operand)| operand.each_name(visit));
                std::slice::from_ref(first)
            }
            ExprKind::If(parts) => &parts[..],
        };
        inner.iter().for_each(|each| each.each_name(visit));
    }
}
