//! The operators of ground expressions, and what each computes.

/// An operation on two integers. A comparison gives 0 or 1.
#[allow(missing_docs)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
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

impl Operator {
    /// Each at the position that `as` gives it.
    pub const ALL: [Self; 13] = {
        use Operator::*;
        [Add, Sub, Mul, Div, Rem, Min, Max, Eq, Ne, Lt, Le, Gt, Ge]
    };

    /// Whether it gives a truth value.
    #[inline]
    pub fn compares(self) -> bool {
        matches!(self, Self::Eq | Self::Ne | Self::Lt | Self::Le | Self::Gt | Self::Ge)
    }

    /// Whether it overflows or divides by zero.
    #[inline]
    pub fn fails(self, left: i64, right: i64) -> bool {
        match self {
            Self::Add => left.checked_add(right).is_none(),
            Self::Sub => left.checked_sub(right).is_none(),
            Self::Mul => left.checked_mul(right).is_none(),
            Self::Div | Self::Rem => left.checked_div(right).is_none(),
            _ => false,
        }
    }

    /// Total: arithmetic wraps, and a division by zero gives zero.
    #[inline]
    pub fn apply(self, left: i64, right: i64) -> i64 {
        match self {
            Self::Add => left.wrapping_add(right),
            Self::Sub => left.wrapping_sub(right),
            Self::Mul => left.wrapping_mul(right),
            Self::Div => left.checked_div(right).unwrap_or(0),
            Self::Rem => left.checked_rem(right).unwrap_or(0),
            Self::Min => left.min(right),
            Self::Max => left.max(right),
            Self::Eq => (left == right).into(),
            Self::Ne => (left != right).into(),
            Self::Lt => (left < right).into(),
            Self::Le => (left <= right).into(),
            Self::Gt => (left > right).into(),
            Self::Ge => (left >= right).into(),
        }
    }
}

const _: () = {
    let mut position = 0;
    while position < Operator::ALL.len() {
        assert!(Operator::ALL[position] as usize == position);
        position += 1;
    }
};

/// The position that `index` names among `options` choices. The compiler proves each index to be in range wherever it
/// counts; elsewhere the nearest option stands in.
#[inline]
pub fn pick(index: i64, options: usize) -> usize {
    index.min((options as i64).wrapping_sub(1)).max(0) as usize
}
