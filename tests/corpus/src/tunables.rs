//! Makes a finished domain's costs read `#[tunable]` constants, and draws values for those.

use super::Operator::{Add, Div, Gt, Max, Min, Mul, Sub};
use super::expressions::{binary, number};
use super::{Expr, Spec, Tunable};
use fastrand::Rng;

impl Spec {
    /// Without `headroom` a cost may be near `u32::MAX`, so no tuning may add to it.
    pub(super) fn make_tunable(&mut self, headroom: bool, rng: &mut Rng) {
        for action in 0..self.actions.len() {
            if action == 0 || rng.bool() {
                let cost = self.actions[action].cost.take().unwrap_or(number(1));
                self.actions[action].cost = Some(self.tuned(cost, headroom, rng));
            }
        }
    }

    /// The cost may rise with the tunable, fall with it, or do both.
    fn tuned(&mut self, cost: Expr, headroom: bool, rng: &mut Rng) -> Expr {
        match rng.u8(..if headroom { 10 } else { 7 }) {
            0..=1 => self.tunable(0, 12, rng),
            2 => binary(cost, Div, self.tunable(1, 4, rng)),
            3 => binary(cost, Min, self.tunable(0, i32::MAX.into(), rng)),
            4 => binary(binary(cost, Sub, self.tunable(0, 12, rng)), Max, number(0)),
            5 => Expr::If([binary(self.tunable(1, 4, rng), Gt, number(2)), cost, self.tunable(0, 12, rng)].into()),
            6 => binary(cost, Max, Expr::Abs(self.tunable(-6, 6, rng).into())),
            7 => binary(cost, Add, self.tunable(0, 12, rng)),
            8 => binary(cost, Mul, self.tunable(0, 3, rng)),
            _ => binary(binary(cost, Mul, self.tunable(0, 3, rng)), Add, self.tunable(1, 4, rng)),
        }
    }

    /// Often one that another cost reads too.
    fn tunable(&mut self, low: i64, high: i64, rng: &mut Rng) -> Expr {
        let alike = self.tunables.iter().rposition(|each| (each.low, each.high) == (low, high));
        Expr::Tunable(alike.filter(|_| rng.bool()).unwrap_or_else(|| {
            let default = rng.i64(low..=high.min(12));
            self.tunables.push(Tunable { low, high, default });
            self.defaults.push(default);
            self.tunables.len() - 1
        }))
    }
}

/// A value for each tunable. One in a few is changed: to an end of its range, a little, or to anything.
pub fn any_tuning(tunables: &[Tunable], rng: &mut Rng) -> Vec<i64> {
    if tunables.is_empty() {
        return Vec::new();
    }
    let rarity = [1, 2, 4, 16][rng.usize(..4)];
    let draw = |&Tunable { low, high, default }| {
        let changed = [low, high, default - 1, default + 1, rng.i64(low..=high)][rng.usize(..5)];
        if rng.u8(..rarity) == 0 { changed.clamp(low, high) } else { default }
    };
    tunables.iter().map(draw).collect()
}
