//! The costs that a tuning can change, from which the runtime works out how far the tables still hold, and
//! builds them again.

use super::{BitField, Bits, Packer};
use crate::model::{Bounds, Expr, FactId, Operator};
use crate::tables::Blueprint;
use std::collections::{BTreeMap, BTreeSet};

/// Each change of a tuning tries a cost in at most this many situations.
const MOST_SITUATIONS: u64 = 1024;

pub struct CompiledTuning {
    pub tuned: Bits,
    pub table_scale: BitField,
    /// No action's cost keeps a smaller share of its default than the least that one of these does.
    pub costs: Vec<TunedCost>,
    /// The expression of each of `costs`, and then any others that the blueprints name.
    pub formulas: Vec<Expr>,
    /// The tunables that `costs` read.
    pub cost_tunables: Bits,
    pub blueprints: Vec<ShelvedBlueprint>,
    pub extent: Extent,
}

/// A blueprint, and where the runtime puts what it builds: a byte that says so, the distances, and the codes.
pub struct ShelvedBlueprint {
    pub words: Vec<u8>,
    pub first_byte: usize,
    pub distances: usize,
    pub codes: usize,
    pub first_turn: usize,
    pub turns: usize,
}

/// What the tables of one tuning take, and the most that the runtime builds at once.
#[derive(Default)]
pub struct Extent {
    pub shelf_bytes: usize,
    pub shelf_turns: usize,
    pub most_entries: usize,
    pub most_operators: usize,
}

impl Extent {
    fn shelve(&mut self, blueprint: &Blueprint, words: Vec<u8>) -> ShelvedBlueprint {
        let (distances, (codes, turns)) = (blueprint.entries().sum(), blueprint.policy_size().unwrap_or_default());
        let (first_byte, first_turn) = (self.shelf_bytes, self.shelf_turns);
        self.shelf_bytes += 1 + distances * size_of::<u32>() + codes * size_of::<u16>();
        self.shelf_turns += turns;
        self.most_entries = blueprint.entries().fold(self.most_entries, usize::max);
        self.most_operators = self.most_operators.max(blueprint.operators());
        ShelvedBlueprint { words, first_byte, distances, codes, first_turn, turns }
    }
}

pub struct TunedCost {
    pub tunables: Bits,
    /// The other facts that it reads, each with its number of values. `None` if they have too many.
    pub facts: Option<Vec<(FactId, u64)>>,
}

impl Packer<'_> {
    pub(super) fn tuning(&self) -> Option<CompiledTuning> {
        let table_scale = self.layout.fields[self.model.table_scale()?];
        let (mut costs, ranges) = (BTreeSet::new(), self.model.ranges());
        self.tables.steps.iter().flatten().for_each(|step| self.split(&step.cost, &ranges, &mut costs));
        let tunables_of = |cost: &Expr| cost.facts().into_iter().filter(|fact| self.model.tuned().contains(fact));
        let tuned_cost =
            |cost: &Expr| TunedCost { tunables: self.layout.mask(tunables_of(cost)), facts: self.situations(cost) };
        let cost_tunables = self.layout.mask(costs.iter().flat_map(tunables_of));
        let mut formulas = Vec::from_iter(costs);
        let costs = formulas.iter().map(tuned_cost).collect();
        let (tuned, mut extent) = (self.layout.mask(self.model.tuned()), Extent::default());
        let blueprints = self.blueprints(&mut formulas, &mut extent);
        Some(CompiledTuning { tuned, table_scale, costs, formulas, cost_tunables, blueprints, extent })
    }

    /// Adds the costs that they name to `formulas`.
    fn blueprints(&self, formulas: &mut Vec<Expr>, extent: &mut Extent) -> Vec<ShelvedBlueprint> {
        let mut numbers: BTreeMap<_, _> = formulas.iter().cloned().zip(0..).collect();
        let mut formula_of = |action: usize| {
            let cost = self.tables.steps[action].as_ref().map_or(Expr::Const(0), |step| step.cost.clone());
            *numbers.entry(cost).or_insert_with_key(|cost| {
                formulas.push(cost.clone());
                formulas.len() - 1
            })
        };
        self.tables
            .blueprints
            .iter()
            .map(|blueprint| extent.shelve(blueprint, blueprint.encode(&mut formula_of)))
            .collect()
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
