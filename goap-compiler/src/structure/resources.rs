//! The resources of a domain: the ways in which each fact can be more.

use crate::model::slope::{Slope, slopes};
use crate::model::{Bounds, Expr, FactId, Model, Type};
use crate::tables::NormalAction;
use std::ops::Range;

/// A position in [`Resources::all`].
pub type ResourceId = usize;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reading {
    /// The distance from the low end.
    Rise,
    /// The distance from the high end.
    Room,
    /// Whether an enum of three or more variants has this one.
    Variant(i64),
}

pub struct Resources {
    pub all: Vec<(FactId, Reading)>,
    /// Per fact: its rise and then its room, or its variants in order.
    pub of_fact: Vec<Range<ResourceId>>,
    /// Per fact: whether any action changes it. The others are constants for one query.
    pub is_written: Vec<bool>,
    pub ranges: Vec<Bounds>,
}

impl Resources {
    pub fn new(model: &Model, steps: &[Option<NormalAction>]) -> Self {
        let (mut all, mut of_fact) = (Vec::new(), Vec::new());
        for (fact, declared) in model.facts.members.iter().enumerate() {
            let first = all.len();
            match declared.ty {
                // No condition reads a tunable.
                _ if fact >= model.tuned().start => {}
                Type::Enum { variants: variants @ 3.., .. } => {
                    all.extend((0..variants as i64).map(|variant| (fact, Reading::Variant(variant))));
                }
                _ => all.extend([(fact, Reading::Rise), (fact, Reading::Room)]),
            }
            of_fact.push(first..all.len());
        }
        let mut is_written = vec![false; of_fact.len()];
        steps.iter().flatten().flat_map(|step| step.effects.keys()).for_each(|&fact| is_written[fact] = true);
        Self { all, of_fact, is_written, ranges: model.ranges() }
    }

    /// The rise and the room of a fact, unless it has a resource for each variant.
    pub fn rise_and_room(&self, fact: FactId) -> Option<[ResourceId; 2]> {
        let first = self.of_fact[fact].start;
        (self.all[first].1 == Reading::Rise).then_some([first, first + 1])
    }

    pub fn variant(&self, fact: FactId, variant: i64) -> ResourceId {
        self.of_fact[fact].start + variant as usize
    }

    pub fn is_room(&self, resource: ResourceId) -> bool {
        self.all[resource].1 == Reading::Room
    }

    pub fn is_constant(&self, expr: &Expr) -> bool {
        expr.facts().iter().all(|&fact| !self.is_written[fact])
    }

    /// The resources that must not fall if `expr` is not to move against `wanted`.
    pub fn helping(&self, expr: &Expr, wanted: Slope) -> Vec<ResourceId> {
        let written = slopes(expr, wanted, &self.ranges).into_iter().filter(|&(fact, _)| self.is_written[fact]);
        let helping = written.flat_map(|(fact, slope)| match (self.rise_and_room(fact), slope) {
            (Some([rise, _]), Slope::Up) => rise..rise + 1,
            (Some([_, room]), Slope::Down) => room..room + 1,
            _ => self.of_fact[fact].clone(),
        });
        helping.collect()
    }
}
