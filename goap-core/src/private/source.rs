//! Reads [`Compiled::SOURCE`](super::Compiled::SOURCE): the ground domain, for explanations.
//!
//! [`goap_shared::source`] describes the format.

use super::entry;
pub use goap_shared::Operator;
use goap_shared::source::{ABS, ALL, ANY, FACT, FIRST_OPERATOR, IMPLIED, NOT, SELECT, SMALL, WIDE};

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
pub struct Source<'a>(pub &'a [u8]);

impl Source<'_> {
    pub fn root(self) -> u32 {
        entry::<4>(self.0, (self.0.len() as u32 / 4).wrapping_sub(1))
    }

    pub fn count(self, node: u32) -> u32 {
        entry::<4>(self.0, node / 4) >> 8
    }

    pub fn operand(self, node: u32, position: u32) -> u32 {
        entry::<4>(self.0, (node / 4 + 1).wrapping_add(position))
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
            tag => Operator::ALL
                .get(tag.wrapping_sub(FIRST_OPERATOR) as usize)
                .copied()
                .map_or(Kind::Const(0), Kind::Binary),
        }
    }
}
