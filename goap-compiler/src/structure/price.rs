//! The least that an action can cost during one query, given the facts that no action changes.

use super::resources::Resources;
use crate::model::slope::{Slope, slopes};
use crate::model::{Bounds, Expr};
use crate::tables::{Conjunction, NormalAction};
use std::collections::BTreeSet;

/// Each distinct formula is compiled once more, so a domain with more has constant bounds instead.
const MOST_FORMULAS: usize = 512;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Price<C = Conjunction> {
    Never,
    /// The action's own constant cost.
    Fixed,
    /// These read only facts that no action changes.
    Formula {
        requires: C,
        least_cost: Expr,
    },
}

pub fn of_all(resources: &Resources, steps: &[Option<NormalAction>]) -> Vec<Price> {
    let priced = |with_formulas| {
        let price =
            |step: &Option<NormalAction>| step.as_ref().map_or(Price::Never, |step| of(resources, step, with_formulas));
        steps.iter().map(price).collect::<Vec<_>>()
    };
    let prices = priced(true);
    if prices.iter().collect::<BTreeSet<_>>().len() <= MOST_FORMULAS { prices } else { priced(false) }
}

fn of(resources: &Resources, step: &NormalAction, with_formulas: bool) -> Price {
    // A limit that is one level is in the action's inputs already.
    let mut requires = step.requires.clone();
    requires.tests.retain(|test| with_formulas && resources.is_constant(test));
    requires.limits.retain(|&fact, values| {
        let is_a_level = values.single().is_some() || values.0.len() == 1 && resources.rise_and_room(fact).is_some();
        with_formulas && !resources.is_written[fact] && !is_a_level
    });
    if step.cost.constant().is_some() && requires == Conjunction::default() {
        return Price::Fixed;
    }
    let constant_bound = || Expr::Const(step.cost.bounds(&resources.ranges).low.clamp(0, u32::MAX.into()));
    let least_cost = with_formulas.then(|| at_its_lowest(resources, &step.cost)).flatten();
    Price::Formula { requires, least_cost: least_cost.unwrap_or_else(constant_bound) }
}

/// `cost` with each fact that actions change at the end of its range where the cost is least.
fn at_its_lowest(resources: &Resources, cost: &Expr) -> Option<Expr> {
    let mut slopes = slopes(cost, Slope::Down, &resources.ranges);
    slopes.retain(|&fact, _| resources.is_written[fact]);
    if slopes.values().any(|&slope| slope == Slope::Mixed) {
        return None;
    }
    let best = |Bounds { low, high }, slope| if slope == Slope::Up { high } else { low };
    Some(cost.substitute(&|fact| Some(best(resources.ranges[fact], *slopes.get(&fact)?))))
}
