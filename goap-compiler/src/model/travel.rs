//! What every journey to a target requires, costs and does.

use super::{Action, Clause, Effect, Expr, FactId, Item, Model};
use std::collections::BTreeSet;

/// The `travel` block.
pub struct Travel {
    pub item: Item,
    /// A fact that only this block reads, and that no state holds.
    pub distance: FactId,
    pub requires: Vec<Clause>,
    /// At most one per fact.
    pub effects: Vec<Effect>,
    /// Never negative where `requires` holds.
    pub cost: Clause,
}

impl Travel {
    /// `state` after a journey, and its cost, whether or not the journey can be made.
    pub fn outcome(&self, model: &Model, state: &[i64]) -> (Vec<i64>, u64) {
        let mut after = state.to_vec();
        for Effect { fact, value } in &self.effects {
            let range = model.range(*fact);
            after[*fact] = value.expr.evaluate(state).clamp(range.low, range.high);
        }
        (after, self.cost.expr.evaluate(state).clamp(0, 1 << u32::BITS).unsigned_abs())
    }

    /// Its conditions and its effects' values.
    pub fn premises(&self) -> impl Iterator<Item = &Clause> {
        self.requires.iter().chain(self.effects.iter().map(|effect| &effect.value))
    }
}

impl Action {
    /// Each target that it may happen at, with the condition under which it does.
    pub fn destinations(&self) -> Vec<(Option<usize>, Expr)> {
        let Some(picked) = &self.picked_target else { return vec![(self.target, Expr::TRUE)] };
        let mut targets = BTreeSet::new();
        options(&picked.expr, &mut targets);
        let is = |target| Expr::binary(super::Operator::Eq, picked.expr.clone(), Expr::Const(target));
        targets.into_iter().map(|target| (Some(target as usize), is(target))).collect()
    }

    pub fn target_in(&self, state: &[i64]) -> Option<usize> {
        self.picked_target.as_ref().map(|picked| picked.expr.evaluate(state) as usize).or(self.target)
    }
}

fn options(choice: &Expr, found: &mut BTreeSet<i64>) {
    match choice {
        Expr::Select(_, inner) => inner.iter().for_each(|option| options(option, found)),
        leaf => found.extend(leaf.constant()),
    }
}

impl Model {
    /// The facts that journeys change.
    pub fn travelled_facts(&self) -> impl Iterator<Item = FactId> {
        self.travel.iter().flat_map(|travel| &travel.effects).map(|effect| effect.fact)
    }

    /// Those of the actions and of journeys.
    pub fn effects(&self) -> impl Iterator<Item = &Effect> {
        let of_actions = self.actions.members.iter().flat_map(|action| &action.effects);
        of_actions.chain(self.travel.iter().flat_map(|travel| &travel.effects))
    }

    /// What actions and journeys require, and goals want.
    pub fn conditions(&self) -> impl Iterator<Item = &Clause> {
        let of_actions = self.actions.members.iter().flat_map(|action| &action.requires);
        let of_goals = self.goals.members.iter().flat_map(|goal| &goal.wants);
        of_actions.chain(self.travel.iter().flat_map(|travel| &travel.requires)).chain(of_goals)
    }

    pub fn has_picked_targets(&self) -> bool {
        self.actions.members.iter().any(|action| action.picked_target.is_some())
    }

    /// Whether the state has a say in where a step goes, or in what going there takes.
    pub fn has_journeys(&self) -> bool {
        self.travel.is_some() || !self.route_facts.is_empty() || self.has_picked_targets()
    }

    /// A bit for each route fact that holds in `state`.
    pub fn open_routes(&self, state: &[i64]) -> usize {
        self.route_facts.iter().rfold(0, |open, &fact| open << 1 | state[fact] as usize)
    }
}
