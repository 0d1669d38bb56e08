//! Goals, with what matters to each and the tables that guide a search for it.

use super::condition::all;
use super::{Bits, PackedCondition, Packer};
use crate::ids::{GoalId, IdVec, RelevanceId};
use crate::model::{Clause, Effect, Expr, FactId, RangeEnd};
use crate::tables::{Heuristic, Relevance};
use std::collections::BTreeMap;
use std::rc::Rc;

/// A fact with more values is a count, and not a stage in a sequence.
const MOST_STAGES: u64 = 256;

pub struct CompiledGoal {
    /// `None` where it can never hold.
    pub wants: Option<PackedCondition>,
    pub when: Expr,
    pub priority: Expr,
    /// Each value is within its fact's range.
    pub then: Vec<(FactId, Expr)>,
    /// Whether its `then` always ends its `when`, as in a sequence.
    pub is_one_off: bool,
    /// The facts that `wants` reads.
    pub wanted: Bits,
    pub relevance: RelevanceId,
    pub heuristic: Heuristic,
}

/// What can matter to a goal.
pub struct RelevanceMasks {
    pub facts: Bits,
    pub actions: Bits,
}

impl Packer<'_> {
    pub(super) fn goals(&self) -> (IdVec<GoalId, CompiledGoal>, IdVec<RelevanceId, RelevanceMasks>) {
        let (mut masks, mut ids) = (IdVec::default(), BTreeMap::new());
        let goals = self.tables.relevance.iter().enumerate().map(|(position, relevance)| {
            let id = *ids.entry(Rc::as_ptr(relevance)).or_insert_with(|| masks.add(self.relevance(relevance)));
            self.goal(position, id)
        });
        (goals.collect(), masks)
    }

    fn relevance(&self, Relevance { needs, actions }: &Relevance) -> RelevanceMasks {
        RelevanceMasks {
            facts: self.layout.mask((0..needs.len()).filter(|&fact| needs[fact].matters())),
            actions: self.action_words.set_of(actions.iter().copied()),
        }
    }

    fn goal(&self, position: usize, relevance: RelevanceId) -> CompiledGoal {
        let goal = &self.model.goals.members[position];
        let then: Vec<_> = goal.then.iter().map(|effect| (effect.fact, self.clamped(effect))).collect();
        CompiledGoal {
            wants: self.tables.wants[position].as_ref().map(|wants| self.condition(wants)),
            when: all(&goal.when),
            priority: goal.priority.expr.clone(),
            is_one_off: then.iter().any(|(fact, next)| self.shuts(*fact, next, &goal.when)),
            then,
            wanted: self.layout.read_by(&goal.wants),
            relevance,
            heuristic: self.tables.heuristics[position].clone(),
        }
    }

    /// Whether `when` cannot hold both before and after `fact` becomes `next`, going by that fact alone.
    fn shuts(&self, fact: FactId, next: &Expr, when: &[Clause]) -> bool {
        let range = self.model.range(fact);
        if self.model.facts.members[fact].sensed || range.count() > MOST_STAGES {
            return false;
        }
        let own: Vec<_> = when.iter().filter(|clause| clause.expr.facts() == [fact]).collect();
        let at = |expr: &Expr, value| expr.substitute(&|each| (each == fact).then_some(value)).constant();
        let is_open = |value| own.iter().all(|clause| at(&clause.expr, value) != Some(0));
        (range.low..=range.high).all(|value| !is_open(value) || at(next, value).is_some_and(|next| !is_open(next)))
    }

    fn clamped(&self, effect: &Effect) -> Expr {
        let range = self.model.range(effect.fact);
        RangeEnd::High(range.high).clamp(RangeEnd::Low(range.low).clamp(effect.value.expr.clone()))
    }
}
