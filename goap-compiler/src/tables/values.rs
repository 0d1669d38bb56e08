//! Sets of one fact's values, and how an expression of that fact divides its range.

use crate::model::{Bounds, Expr, FactId};

/// Intervals in rising order that neither touch nor overlap.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Values(pub Vec<Bounds>);

impl Values {
    /// The values of `fact` for which `test` holds, unless they are too scattered to list.
    pub fn passing(test: &Expr, fact: FactId, ranges: &mut [Bounds]) -> Option<Self> {
        let pieces = pieces(test, fact, ranges, 64)?;
        Some(Self(pieces.into_iter().filter(|&(_, truth)| truth != 0).map(|(piece, _)| piece).collect()))
    }

    pub fn contains(&self, value: i64) -> bool {
        self.0.iter().any(|piece| piece.low <= value && value <= piece.high)
    }

    pub fn count(&self) -> u64 {
        self.0.iter().map(|piece| piece.count()).sum()
    }

    pub fn single(&self) -> Option<i64> {
        if let [only] = self.0[..] { only.single() } else { None }
    }

    pub fn hull(&self) -> Option<Bounds> {
        Some(self.0.first()?.hull(*self.0.last()?))
    }

    pub fn intersection(&self, other: &Self) -> Self {
        let overlaps = self.0.iter().flat_map(|left| {
            other.0.iter().map(|right| Bounds::new(left.low.max(right.low), left.high.min(right.high)))
        });
        Self(overlaps.filter(|overlap| overlap.low <= overlap.high).collect())
    }
}

/// The longest runs of `fact` over which `expr`, which reads no other fact, is constant, with its
/// value on each. `None` if there are more than `most`, or bisection cannot find them soon.
pub fn pieces(expr: &Expr, fact: FactId, ranges: &mut [Bounds], most: usize) -> Option<Vec<(Bounds, i64)>> {
    let whole = ranges[fact];
    let mut pieces: Vec<(Bounds, i64)> = Vec::new();
    let mut pending = vec![whole];
    for _ in 0..256 + 16 * most {
        let Some(part) = pending.pop() else { return Some(pieces) };
        ranges[fact] = part;
        let value = expr.bounds(ranges).single();
        ranges[fact] = whole;
        match (value, pieces.last_mut()) {
            (None, _) => pending.extend(part.halves().into_iter().rev()),
            (Some(value), Some(last)) if last.1 == value => last.0.high = part.high,
            (Some(value), _) => pieces.push((part, value)),
        }
        if pieces.len() > most {
            break;
        }
    }
    None
}
