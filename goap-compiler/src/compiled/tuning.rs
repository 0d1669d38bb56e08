//! The costs that a tuning can change, from which the runtime works out how far the tables still hold.

use super::{BitField, Bits, Packer};
use crate::model::{Bounds, Expr, FactId, Operator};
use std::collections::BTreeSet;

/// Each change of a tuning tries a cost in at most this many situations.
const MOST_SITUATIONS: u64 = 1024;

pub struct CompiledTuning {
    pub tuned: Bits,
    pub table_scale: BitField,
    /// No action's cost keeps a smaller share of its default than the least that one of these does.
    pub costs: Vec<TunedCost>,
}

pub struct TunedCost {
    pub cost: Expr,
    pub tunables: Bits,
    /// The other facts that it reads, each with its number of values. `None` if they have too many.
    pub facts: Option<Vec<(FactId, u64)>>,
}

impl Packer<'_> {
    pub(super) fn tuning(&self) -> Option<CompiledTuning> {
        let table_scale = self.layout.fields[self.model.table_scale()?];
        let (mut costs, ranges) = (BTreeSet::new(), self.model.ranges());
        self.tables.steps.iter().flatten().for_each(|step| self.split(&step.cost, &ranges, &mut costs));
        let tuned_cost = |cost: Expr| TunedCost {
            tunables: self.layout.mask(cost.facts().into_iter().filter(|fact| self.model.tuned().contains(fact))),
            facts: self.situations(&cost),
            cost,
        };
        let costs = costs.into_iter().map(tuned_cost).collect();
        Some(CompiledTuning { tuned: self.layout.mask(self.model.tuned()), table_scale, costs })
    }

    fn situations(&self, cost: &Expr) -> Option<Vec<(FactId, u64)>> {
        let facts = cost.facts().into_iter().filter(|fact| !self.model.tuned().contains(fact));
        let facts: Vec<_> = facts.map(|fact| (fact, self.model.range(fact).count())).collect();
        (facts.iter().map(|&(_, values)| values).fold(1, u64::saturating_mul) <= MOST_SITUATIONS).then_some(facts)
    }

    /// Adds `cost` to `parts`, or if it has too many situations, pieces of which it keeps at least the least share.
    fn split(&self, cost: &Expr, ranges: &[Bounds], parts: &mut BTreeSet<Expr>) {
        let is_tuned = |expr: &Expr| self.model.is_tuned(expr);
        if !is_tuned(cost) {
            return;
        }
        let pieces: &[Expr] = match cost {
            _ if self.situations(cost).is_some() => &[],
            Expr::Binary(Operator::Add | Operator::Min | Operator::Max, sides) => &sides[..],
            Expr::Binary(Operator::Mul, sides) if !sides.iter().all(is_tuned) => &sides[..],
            Expr::Select(index, options) if !is_tuned(index) => options,
            _ => &[],
        };
        let is_a_cost = |piece: &Expr| Bounds::new(0, u32::MAX.into()).covers(piece.bounds(ranges));
        if pieces.is_empty() || !pieces.iter().all(is_a_cost) {
            parts.insert(cost.clone());
        } else {
            pieces.iter().for_each(|piece| self.split(piece, ranges, parts));
        }
    }
}
