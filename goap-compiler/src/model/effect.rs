//! What an effect does to its fact.

use super::{Effect, Expr, FactId, Operator};

impl Effect {
    /// Holds in the states where the effect passes its fact by, as `stock[held] += 1` does all
    /// elements but one. `x = 5` assigns even where `x` is 5 already.
    pub fn spares_fact(&self) -> Expr {
        spares(self.fact, &self.value.expr)
    }
}

fn spares(fact: FactId, value: &Expr) -> Expr {
    match value {
        Expr::Fact(read) if *read == fact => Expr::TRUE,
        Expr::Select(index, options) => {
            Expr::select((**index).clone(), options.iter().map(|option| spares(fact, option)).collect())
        }
        Expr::Binary(Operator::Add | Operator::Sub, sides) if sides[0] == Expr::Fact(fact) => {
            Expr::binary(Operator::Eq, sides[1].clone(), Expr::Const(0))
        }
        _ => Expr::FALSE,
    }
}
