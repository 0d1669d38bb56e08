//! Goals, with what matters to each and the tables that guide a search for it.

use super::condition::all;
use super::{Bits, PackedCondition, Packer};
use crate::model::{Effect, Expr, FactId, RangeEnd};
use crate::tables::Heuristic;

pub struct CompiledGoal {
    /// `None` where it can never hold.
    pub wants: Option<PackedCondition>,
    pub when: Expr,
    pub priority: Expr,
    /// Each value is within its fact's range.
    pub then: Vec<(FactId, Expr)>,
    /// The facts that `wants` reads.
    pub wanted: Bits,
    pub relevant_facts: Bits,
    pub relevant_actions: Bits,
    pub heuristic: Heuristic,
}

impl Packer<'_> {
    pub(super) fn goal(&self, position: usize) -> CompiledGoal {
        let goal = &self.model.goals.members[position];
        let relevance = &self.tables.relevance[position];
        CompiledGoal {
            wants: self.tables.wants[position].as_ref().map(|wants| self.condition(wants)),
            when: all(&goal.when),
            priority: goal.priority.expr.clone(),
            then: goal.then.iter().map(|effect| (effect.fact, self.clamped(effect))).collect(),
            wanted: self.layout.read_by(&goal.wants),
            relevant_facts: self
                .layout
                .mask((0..relevance.needs.len()).filter(|&fact| relevance.needs[fact].matters())),
            relevant_actions: self.action_words.set_of(relevance.actions.iter().copied()),
            heuristic: self.tables.heuristics[position].clone(),
        }
    }

    fn clamped(&self, effect: &Effect) -> Expr {
        let range = self.model.range(effect.fact);
        RangeEnd::High(range.high).clamp(RangeEnd::Low(range.low).clamp(effect.value.expr.clone()))
    }
}
