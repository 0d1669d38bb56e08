//! What linear inequalities can say about the result of an arithmetic operation.

use super::Translation;
use super::system::{Case, Sum};
use crate::check::arithmetic::may_overflow;
use crate::model::{Bounds, Expr, Operator};
use crate::work::Spent;

type Values = Vec<(Case, Sum)>;

#[derive(Clone, Copy)]
struct Operand<'a> {
    sum: &'a Sum,
    bounds: Bounds,
}

impl Operand<'_> {
    /// Its parts below, at and above zero, each with the inequalities that select it.
    fn by_sign(self) -> Result<Vec<(Case, Self)>, Spent> {
        let Bounds { low, high } = self.bounds;
        let parts = [(low, high.min(-1)), (low.max(0), high.min(0)), (low.max(1), high)];
        let part = |(low, high): (i64, i64)| {
            let case = vec![self.sum.exceeds(&Sum::constant(low), 0)?, Sum::constant(high).exceeds(self.sum, 0)?];
            Ok((case, Self { bounds: Bounds::new(low, high), ..self }))
        };
        parts.into_iter().filter(|(low, high)| low <= high).map(part).collect()
    }

    fn sign(self) -> i64 {
        self.bounds.low.signum()
    }
}

impl Translation<'_> {
    /// Empty where nothing is known of the result.
    pub(super) fn operation(&mut self, expr: &Expr, operator: Operator, sides: &[Expr; 2]) -> Result<Values, Spent> {
        let (a, b) = (self.bounds(&sides[0])?, self.bounds(&sides[1])?);
        let mut values = Values::new();
        if may_overflow(operator, a, b) {
            return Ok(values);
        }
        for (case, [left, right]) in self.pairs(sides)? {
            let operands = [Operand { sum: &left, bounds: a }, Operand { sum: &right, bounds: b }];
            let exactly = |sum: Sum| vec![(Case::new(), sum)];
            let results = match (operator, a.single(), b.single()) {
                (Operator::Add, ..) => exactly(left.plus(1, &right)?),
                (Operator::Sub, ..) => exactly(left.plus(-1, &right)?),
                (Operator::Mul, Some(factor), _) => exactly(right.times(factor)?),
                (Operator::Mul, _, Some(factor)) => exactly(left.times(factor)?),
                (Operator::Min, ..) => either(&left, &right, [&right, &left])?,
                (Operator::Max, ..) => either(&left, &right, [&left, &right])?,
                (Operator::Div | Operator::Rem, _, Some(divisor @ 1..)) => {
                    let quotient = self.unknown(&Expr::binary(Operator::Div, sides[0].clone(), sides[1].clone()))?;
                    division(operator, operands[0], divisor, &quotient)?
                }
                (Operator::Mul | Operator::Div | Operator::Rem, ..) => {
                    nonlinear(operator, operands, &self.unknown(expr)?)?
                }
                _ => return Ok(Values::new()),
            };
            self.work.spend(64 * results.len())?;
            values.extend(results.into_iter().map(|(more, sum)| ([&case[..], &more].concat(), sum)));
        }
        Ok(values)
    }
}

/// The first result where `left` is the larger, and the second where `right` is.
fn either(left: &Sum, right: &Sum, [first, second]: [&Sum; 2]) -> Result<Values, Spent> {
    Ok(vec![(vec![left.exceeds(right, 0)?], first.clone()), (vec![right.exceeds(left, 1)?], second.clone())])
}

/// By a positive constant, which is exact. The remainder has the sign of the dividend.
fn division(operator: Operator, dividend: Operand, divisor: i64, quotient: &Sum) -> Result<Values, Spent> {
    let rest = dividend.sum.plus(-divisor, quotient)?;
    let signs = [(1, dividend.bounds.high >= 0), (-1, dividend.bounds.low < 0)];
    let value = |(sign, _)| {
        let size = rest.times(sign)?;
        let case = vec![dividend.sum.times(sign)?, Sum::constant(divisor).exceeds(&size, 1)?, size];
        Ok((case, if operator == Operator::Div { quotient.clone() } else { rest.clone() }))
    };
    signs.into_iter().filter(|(_, possible)| *possible).map(value).collect()
}

/// Bounds on a result that stays an unknown, for each combination of the operands' signs.
fn nonlinear(operator: Operator, [left, right]: [Operand; 2], result: &Sum) -> Result<Values, Spent> {
    let mut values = Values::new();
    for (left_case, a) in left.by_sign()? {
        for (right_case, b) in right.by_sign()? {
            let signs = [&left_case[..], &right_case].concat();
            if a.sign() == 0 || b.sign() == 0 {
                values.push((signs, Sum::constant(0)));
                continue;
            }
            let cases =
                if operator == Operator::Mul { vec![envelope(result, a, b)?] } else { ratio(operator, result, a, b)? };
            values.extend(cases.into_iter().map(|case| ([&signs[..], &case].concat(), result.clone())));
        }
    }
    Ok(values)
}

/// McCormick's bounds on a product: `(a - a0) * (b - b0)` has a known sign at each corner `(a0, b0)`.
fn envelope(product: &Sum, a: Operand, b: Operand) -> Result<Case, Spent> {
    let (Bounds { low: a_low, high: a_high }, Bounds { low: b_low, high: b_high }) = (a.bounds, b.bounds);
    let corners = [(a_low, b_low, 1), (a_high, b_high, 1), (a_low, b_high, -1), (a_high, b_low, -1)];
    let bound = |(a0, b0, sign): (i64, i64, i128)| {
        let (a0, b0) = (i128::from(a0), i128::from(b0));
        product.plus(-b0, a.sum)?.plus(-a0, b.sum)?.mix(sign, sign, &Sum::constant(a0 * b0))
    };
    corners.into_iter().map(bound).collect()
}

/// Bounds on the size of a quotient or remainder, whose operands each have one sign.
fn ratio(operator: Operator, result: &Sum, a: Operand, b: Operand) -> Result<Vec<Case>, Spent> {
    let (dividend, divisor) = (a.sum.times(a.sign())?, b.sum.times(b.sign())?);
    let size = result.times(if operator == Operator::Div { a.sign() * b.sign() } else { a.sign() })?;
    let always = [size.clone(), dividend.exceeds(&size, 0)?];
    if operator == Operator::Rem {
        return Ok(vec![[&always[..], &[divisor.exceeds(&size, 1)?]].concat()]);
    }
    // A percentage such as `100 * part / whole` is at most 100 wherever `part <= whole`.
    let scale = dividend.common_factor().max(1);
    let (whole, scale) = (divisor.times(scale)?, Sum::constant(scale));
    let within = [whole.exceeds(&dividend, 0)?, scale.exceeds(&size, 0)?];
    let beyond = [dividend.exceeds(&whole, 1)?, size.exceeds(&scale, 0)?];
    Ok(vec![[always.clone(), within].concat(), [always, beyond].concat()])
}
