//! Recipes that can run without what they take, because their effect says only the net change.

use super::Checker;
use super::prover::{Prover, Verdict};
use crate::model::{Expr, Netted, Operator};
use crate::syntax::Lint;

const STEPS: u64 = 400_000;

impl Checker<'_, '_> {
    pub(super) fn inputs(&mut self) {
        let (model, mut prover) = (self.model, Prover::new(self.model, STEPS));
        for &Netted { action, fact, taken, site } in &model.review.netted {
            let item = &model.actions.family_of(action).item;
            if !self.is_sound(item) || self.explained.contains(&item.site) {
                continue;
            }
            // A range that goes below zero allows that much debt.
            let needed = taken.saturating_add(model.range(fact).low.min(0));
            let is_short = Expr::binary(Operator::Lt, Expr::Fact(fact), Expr::Const(needed));
            let requires = model.actions.members[action].requires.iter().map(|clause| &clause.expr);
            if let Verdict::Possible(_) = prover.solve([&is_short].into_iter().chain(requires)) {
                let (action, fact, effect) = (model.action_label(action), model.fact_label(fact), self.quote(site));
                let message = format!(
                    "`{action}` takes {taken} of `{fact}` and gives some back, but can run with less than it takes\n\
                     `{effect}` tests only the net change; require what is taken, as in `all(i: Item, stock[i] >= r.takes[i])`"
                );
                self.warn(item, Lint::Unrequired, message);
            }
        }
    }
}
