//! What a generated domain says.

use super::any_tuning;
use fastrand::Rng;
use std::ops::Range;

/// A number for each fact, and for each element of an array, in the order of declaration. Then one for each tunable.
pub type State = Vec<i64>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Type {
    Bool,
    /// The enum with this many variants.
    Enum(usize),
    Int(i64, i64),
}

pub struct Fact {
    pub ty: Type,
    /// The size of the enum that indexes it.
    pub length: Option<usize>,
    pub saturating: bool,
    pub slots: Range<usize>,
}

pub struct Tunable {
    pub low: i64,
    pub high: i64,
    pub default: i64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Operator {
    And,
    Or,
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
    Min,
    Max,
}

#[derive(Clone)]
pub struct Place {
    pub fact: usize,
    pub index: Option<Box<Expr>>,
}

#[derive(Clone)]
pub enum Expr {
    Literal(Type, i64),
    Parameter(usize),
    Tunable(usize),
    Read(Place),
    /// A row and a column of a const array.
    Lookup(usize, Box<[Expr; 2]>),
    Not(Box<Expr>),
    Negate(Box<Expr>),
    Abs(Box<Expr>),
    Binary(Operator, Box<[Expr; 2]>),
    If(Box<[Expr; 3]>),
}

pub struct Effect {
    pub place: Place,
    /// `Add` for `+=`, `Sub` for `-=`, and none for `=`.
    pub change: Option<Operator>,
    pub value: Expr,
}

/// An action, or a goal, which has only parameters and conditions.
#[derive(Default)]
pub struct Rule {
    pub parameters: Vec<Type>,
    pub conditions: Vec<Expr>,
    pub effects: Vec<Effect>,
    pub cost: Option<Expr>,
    pub target: Option<Expr>,
}

#[derive(Default)]
pub struct Spec {
    pub facts: Vec<Fact>,
    pub defaults: State,
    pub constants: Vec<Vec<Vec<i64>>>,
    pub tunables: Vec<Tunable>,
    pub actions: Vec<Rule>,
    pub goals: Vec<Rule>,
    pub never: Vec<Expr>,
    /// Its one parameter is the distance.
    pub travel: Option<Rule>,
    pub route_facts: Vec<usize>,
    pub has_lean_planner: bool,
    pub targets: usize,
    /// Of each target, if it has `#[candidates]`.
    pub candidates: Option<usize>,
    pub max_steps: usize,
    pub cramped_bytes: usize,
    /// Runs of slots of which a sensible start has exactly one set.
    pub groups: Vec<Range<usize>>,
}

impl Type {
    pub fn ends(self) -> (i64, i64) {
        match self {
            Self::Bool => (0, 1),
            Self::Enum(variants) => (0, variants as i64 - 1),
            Self::Int(low, high) => (low, high),
        }
    }

    /// The step in which a wide fact moves, so that few of its values can be reached from any one.
    pub fn stride(self) -> i64 {
        let (low, high) = self.ends();
        if high - low < 16 { 1 } else { (high - low) / 5 }
    }

    /// Conditions and starts both draw from these, so that they often meet at a boundary.
    pub fn landmark(self, rng: &mut Rng) -> i64 {
        let (low, high) = self.ends();
        match (self.stride(), rng.u8(..8)) {
            (1, _) => rng.i64(low..=high),
            (_, 0) => high,
            (stride, 1..=2) => (low + stride * rng.i64(0..=5) + rng.i64(-1..=1)).clamp(low, high),
            (stride, _) => low + stride * rng.i64(0..=5),
        }
    }
}

impl Rule {
    /// Every choice of its parameters, with the last varying fastest.
    pub fn arguments(&self) -> Vec<Vec<i64>> {
        self.parameters.iter().fold(vec![Vec::new()], |chosen, ty| {
            let (low, high) = ty.ends();
            chosen.iter().flat_map(|before| (low..=high).map(move |value| [before, &[value][..]].concat())).collect()
        })
    }
}

impl Spec {
    /// The type of each slot of a state, but for the tunables.
    pub fn types(&self) -> impl Iterator<Item = Type> {
        self.facts.iter().flat_map(|fact| fact.slots.clone().map(|_| fact.ty))
    }

    /// Any state at all, though most often one with few booleans set and one of each group.
    pub fn any_state(&self, rng: &mut Rng) -> State {
        let density = [0, 1, 1, 2, 4, 6][rng.usize(..6)];
        let draw = |ty| match ty {
            Type::Bool => (rng.u8(..8) < density).into(),
            Type::Int(low, high) if rng.u8(..8) == 0 => rng.i64(low..=high),
            _ => ty.landmark(rng),
        };
        let mut state: State = self.types().map(draw).collect();
        for group in &self.groups {
            if rng.u8(..4) > 0 {
                state[group.clone()].fill(0);
                state[rng.usize(group.clone())] = 1;
            }
        }
        state.extend(any_tuning(&self.tunables, rng));
        state
    }
}
