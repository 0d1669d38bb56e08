//! Reads [`Compiled::SOURCE`](super::Compiled::SOURCE): the ground domain, for explanations.
//!
//! It is a run of little-endian 32-bit words. A node is a header, `count << 8 | tag`, and `count`
//! operands. The two low bits of a reference say whether it is the byte offset of a node, a small
//! constant or a fact. Equal expressions have equal references.
//!
//! The last word refers to `[actions, goals, never]`. An action is `[requires, effects, cost,
//! while]` and a goal `[wants, then, priority, when]`. Effects are pairs of a fact's number and
//! its new value.

use super::entry;

const SMALL: u32 = 1;
const FACT: u32 = 2;

const WIDE: u32 = 1;
const NOT: u32 = 2;
const ABS: u32 = 3;
const ALL: u32 = 4;
const ANY: u32 = 5;
const SELECT: u32 = 6;
const IMPLIED: u32 = 7;
const FIRST_OPERATOR: u32 = 8;

/// In the compiler's order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operator {
    Add,
    Sub,
    Mul,
    Div,
    Rem,
    Min,
    Max,
    Eq,
    Ne,
    Lt,
    Le,
    Gt,
    Ge,
}

const OPERATORS: [Operator; 13] = {
    use Operator::*;
    [Add, Sub, Mul, Div, Rem, Min, Max, Eq, Ne, Lt, Le, Gt, Ge]
};

/// What a reference stands for. [`Source::operand`] gives the operands.
#[derive(Clone, Copy)]
pub enum Kind {
    Const(i64),
    Fact(usize),
    Not,
    Abs,
    All,
    Any,
    /// An index, and then the options that it picks from.
    Select,
    /// A condition that keeps an effect in its fact's range.
    Implied,
    Binary(Operator),
}

#[derive(Clone, Copy)]
pub struct Source(pub &'static [u8]);

impl Source {
    pub fn root(self) -> u32 {
        entry::<4>(self.0, (self.0.len() as u32 / 4).wrapping_sub(1))
    }

    pub fn count(self, node: u32) -> u32 {
        entry::<4>(self.0, node / 4) >> 8
    }

    pub fn operand(self, node: u32, position: u32) -> u32 {
        entry::<4>(self.0, node / 4 + 1 + position)
    }

    pub fn kind(self, reference: u32) -> Kind {
        match reference % 4 {
            SMALL => return Kind::Const((reference as i32 >> 2).into()),
            FACT => return Kind::Fact(reference as usize >> 2),
            _ => {}
        }
        match entry::<4>(self.0, reference / 4) & 0xFF {
            WIDE => Kind::Const(i64::from(self.operand(reference, 1)) << 32 | i64::from(self.operand(reference, 0))),
            NOT => Kind::Not,
            ABS => Kind::Abs,
            ALL => Kind::All,
            ANY => Kind::Any,
            SELECT => Kind::Select,
            IMPLIED => Kind::Implied,
            tag => {
                OPERATORS.get(tag.wrapping_sub(FIRST_OPERATOR) as usize).copied().map_or(Kind::Const(0), Kind::Binary)
            }
        }
    }
}
