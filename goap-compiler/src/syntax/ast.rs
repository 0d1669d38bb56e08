//! The domain as written. Every node knows its tokens.

use super::{Lint, Site};
use std::collections::BTreeSet;
use std::rc::Rc;
use std::time::Duration;
use syn::{Attribute, Path, Visibility};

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

#[derive(Default)]
pub struct Attributes {
    /// The game's enums in `#[mirrors(..)]`.
    pub mirrors: Vec<Path>,
    pub forwarded: Vec<Attribute>,
    pub allows: Vec<Lint>,
    /// The names in `#[was(..)]`.
    pub former_names: Vec<Name>,
    /// The number in `#[candidates(..)]`.
    pub candidates: Option<usize>,
    /// The range in `#[tunable(..)]`.
    pub tunable: Option<Type>,
    pub(super) markers: Vec<(Marker, Site)>,
}

impl Attributes {
    pub fn marker(&self, marker: Marker) -> Option<Site> {
        self.markers.iter().find(|(found, _)| *found == marker).map(|(_, site)| *site)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Marker {
    Sensed,
    /// `#[sensed(only)]`, which comes with [`Self::Sensed`].
    SensedOnly,
    Saturating,
    OpensRoutes,
    Uninterruptible,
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
    /// A table is here as its enum, and among the constants as its columns.
    pub enums: Vec<Enum>,
    pub definitions: Vec<Rc<Definition>>,
    pub facts: Vec<Variable>,
    pub targets: Vec<Target>,
    pub actions: Vec<Block>,
    pub goals: Vec<Block>,
    pub checks: Vec<Block>,
    pub capabilities: Vec<Capability>,
    pub never: Vec<Expr>,
    /// More than one is an error.
    pub travel: Vec<Block>,
    pub options: Fields,
    /// Whether there is an error that no single action, goal, check or capability contains.
    pub foundations_broken: bool,
    /// Whether a file could not be read, which may have declared anything.
    pub incomplete: bool,
}

/// A constant, a fact or a parameter.
pub struct Variable {
    pub head: Head,
    pub ty: Option<Type>,
    pub value: Option<Expr>,
}

/// A `let`.
pub struct Definition {
    pub head: Head,
    pub parameters: Vec<Variable>,
    pub body: Option<Expr>,
}

/// The `i: Item` of a `for` or a `sum`.
pub struct Binder {
    pub name: Name,
    pub ty: Type,
}

pub struct Enum {
    pub head: Head,
    pub variants: Vec<Head>,
}

pub struct Target {
    pub head: Head,
    pub indices: Vec<Index>,
}

/// An action, a goal, a check or `travel`.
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
    /// Outermost first.
    pub indices: Vec<Index>,
    pub site: Site,
}

/// The enum or range that indexes an array or a target.
pub struct Index {
    pub values: Element,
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
    /// The `for`s around it, outermost first.
    pub loops: Vec<Rc<Binder>>,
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
    Duration(Duration),
    /// Text from a table's file, which is read as whatever its column holds.
    Cell(String),
    /// An element that a table leaves out.
    Blank,
    /// A table's column, row by row, and what stands in for its blanks.
    Cells(Vec<Expr>, Option<Box<Expr>>),
    /// Stands in for a value that an error has been reported about.
    Broken,
    /// A name with any indices after it.
    Path(Name, Vec<Expr>),
    /// `Enum::Variant`.
    Variant(Box<[Name; 2]>),
    Call(Name, Vec<Expr>),
    /// `row.column`, with any indices after it.
    Column(Box<Expr>, Name, Vec<Expr>),
    /// A quantifier and its body.
    Over(Quantifier, Box<Binder>, Box<Expr>),
    List(Vec<Expr>),
    /// `{ Log: 3, _: 5 }`.
    Keyed(Vec<(Expr, Expr)>),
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

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Quantifier {
    Sum,
    Count,
    All,
    Any,
}

/// A name that a declaration depends on.
#[derive(Clone, Copy)]
pub enum Use<'a> {
    Value(&'a Name),
    Function(&'a Name),
    Column(&'a Name),
}

impl Type {
    pub fn each_use<'a>(&'a self, visit: &mut dyn FnMut(Use<'a>)) {
        for element in self.indices.iter().map(|index| &index.values).chain([&self.element]) {
            if let Element::Range { ends, .. } = element {
                ends.iter().for_each(|end| end.each_use(visit));
            }
        }
    }
}

impl Expr {
    /// The name, where it is nothing more.
    pub fn word(&self) -> Option<&Name> {
        match &self.kind {
            ExprKind::Path(name, indices) if indices.is_empty() => Some(name),
            _ => None,
        }
    }

    pub fn is_wildcard(&self) -> bool {
        self.word().is_some_and(|word| word.text == "_")
    }

    /// The entries of a list, or else itself.
    pub fn entries(&self) -> &[Self] {
        if let ExprKind::List(entries) = &self.kind { entries } else { std::slice::from_ref(self) }
    }

    /// Calls `visit` on each name that it does not bind itself.
    pub fn each_use<'a>(&'a self, visit: &mut dyn FnMut(Use<'a>)) {
        let inner: &[Self] = match &self.kind {
            ExprKind::Int(_) | ExprKind::Duration(_) | ExprKind::Cell(_) | ExprKind::Variant(_) => &[],
            ExprKind::Blank | ExprKind::Broken => &[],
            ExprKind::Cells(values, default) => {
                default.iter().for_each(|default| default.each_use(visit));
                values
            }
            ExprKind::Path(name, indices) => {
                visit(Use::Value(name));
                indices
            }
            ExprKind::Call(name, arguments) => {
                visit(Use::Function(name));
                arguments
            }
            ExprKind::Column(row, name, indices) => {
                row.each_use(visit);
                visit(Use::Column(name));
                indices
            }
            ExprKind::Over(_, binder, body) => {
                binder.ty.each_use(visit);
                return body.each_use(&mut |used| match used {
                    Use::Value(name) if name.text == binder.name.text => {}
                    _ => visit(used),
                });
            }
            ExprKind::List(entries) => entries,
            ExprKind::Keyed(entries) => {
                return entries.iter().flat_map(|(key, value)| [key, value]).for_each(|each| each.each_use(visit));
            }
            ExprKind::Not(operand) | ExprKind::Negate(operand) => std::slice::from_ref(operand),
            ExprKind::Chain(first, rest) => {
                rest.iter().for_each(|(_, operand)| operand.each_use(visit));
                std::slice::from_ref(first)
            }
            ExprKind::If(parts) => &parts[..],
        };
        inner.iter().for_each(|each| each.each_use(visit));
    }
}

/// The name of the constant that holds a column.
pub fn column_key(table: &str, column: &str) -> String {
    format!("{table}.{column}")
}
