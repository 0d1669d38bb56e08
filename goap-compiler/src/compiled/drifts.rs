//! The numbers that journeys move one way, such as clocks, and when their moving on may give a goal a plan.
//!
//! It cannot once every comparison that it helps holds: any plan from a later start then works from this one too. That
//! needs effects that keep the order of its values, never take it back, and do not read it into another fact.

use crate::model::slope::{Slope, shift, slopes};
use crate::model::{Action, Bounds, Effect, Expr, FactId, Model, Operator};
use std::collections::BTreeSet;

/// An agent without a plan goes through these on each change.
const MOST_THRESHOLDS: usize = 32;

pub struct Drift {
    pub fact: FactId,
    pub is_upward: bool,
    /// Whether some action does nothing but set it, which an agent takes to be a wait.
    pub has_waits: bool,
    /// False only in states from which more drift gives no goal a plan.
    pub is_early: Expr,
}

pub fn of(model: &Model) -> Vec<Drift> {
    let ranges = model.ranges();
    let drift = |Effect { fact, value }: &Effect| {
        let change = shift(&value.expr, *fact, &ranges).filter(|change| change.low >= 0 || change.high <= 0)?;
        let way = if change.low >= 0 { Slope::Up } else { Slope::Down };
        let thresholds = Finder { model, ranges: &ranges, fact: *fact, way, found: BTreeSet::new() }.thresholds();
        let only_sets = |action: &Action| matches!(&action.effects[..], [only] if only.fact == *fact && shift(&only.value.expr, *fact, &ranges).is_none());
        // Where it is not known what more drift may do, there is no hour to hurry for either.
        let has_waits = thresholds.is_none() || model.actions.members.iter().any(only_sets);
        let is_early = thresholds.map_or(Expr::TRUE, |all| Expr::any(all.into_iter().map(Expr::not)));
        Some(Drift { fact: *fact, is_upward: way == Slope::Up, has_waits, is_early })
    };
    model.travel.iter().flat_map(|travel| &travel.effects).filter_map(drift).collect()
}

struct Finder<'a> {
    model: &'a Model,
    ranges: &'a [Bounds],
    fact: FactId,
    way: Slope,
    found: BTreeSet<Expr>,
}

impl Finder<'_> {
    /// The comparisons that drift may make true. `None` if it may help in some other way.
    fn thresholds(mut self) -> Option<BTreeSet<Expr>> {
        let model = self.model;
        let mut picks = model.actions.members.iter().flat_map(|action| &action.picked_target);
        (model.effects().all(|effect| self.is_steady(effect)) && !picks.any(|pick| self.is_in(&pick.expr)))
            .then_some(())?;
        model.conditions().try_for_each(|clause| self.visit(&clause.expr, true))?;
        model.never.iter().try_for_each(|clause| self.visit(&clause.expr, false))?;
        Some(self.found)
    }

    fn is_in(&self, expr: &Expr) -> bool {
        expr.facts().contains(&self.fact)
    }

    fn is_steady(&self, Effect { fact, value }: &Effect) -> bool {
        let goes_on = |change: Bounds| if self.way == Slope::Up { change.low >= 0 } else { change.high <= 0 };
        !self.is_in(&value.expr) || *fact == self.fact && shift(&value.expr, *fact, self.ranges).is_some_and(goes_on)
    }

    /// For a part of a condition that a plan would like to be `wanted`.
    fn visit(&mut self, expr: &Expr, wanted: bool) -> Option<()> {
        let slope = slopes(expr, if wanted { Slope::Up } else { Slope::Down }, self.ranges).remove(&self.fact);
        match expr {
            _ if !slope.is_some_and(|slope| slope.meets(self.way)) => Some(()),
            Expr::Not(operand) => self.visit(operand, !wanted),
            Expr::All(parts) | Expr::Any(parts) => parts.iter().try_for_each(|part| self.visit(part, wanted)),
            Expr::Binary(Operator::Lt | Operator::Le | Operator::Gt | Operator::Ge, _) if slope == Some(self.way) => {
                let threshold = if wanted { expr.clone() } else { Expr::not(expr.clone()) };
                let is_fixed = |&fact: &FactId| fact == self.fact || !self.may_change(fact);
                let is_plain = self.found.contains(&threshold) || expr.facts().iter().all(is_fixed);
                self.found.insert(threshold);
                (is_plain && self.found.len() <= MOST_THRESHOLDS).then_some(())
            }
            _ => None,
        }
    }

    fn may_change(&self, fact: FactId) -> bool {
        let model = self.model;
        model.travel.iter().any(|travel| travel.distance == fact) || model.effects().any(|effect| effect.fact == fact)
    }
}
