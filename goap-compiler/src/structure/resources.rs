//! The resources of a domain: the ways in which each fact that actions write can be more.

use super::MOST_ALTERNATIVES;
use crate::model::slope::{Slope, slopes};
use crate::model::{Bounds, Expr, FactId, Model, Type};
use crate::tables::NormalAction;
use std::ops::Range;

/// A position in [`Resources::all`].
pub type ResourceId = usize;

/// A number with more values than this is an amount, however it is used.
const MOST_LABELS: u64 = 1024;

pub struct Resources {
    /// Each one's fact, and its place among that fact's resources.
    pub all: Vec<(FactId, u32)>,
    /// Per fact: its rise and then its room, or its variants in order.
    pub of_fact: Vec<Range<ResourceId>>,
    /// Per fact: whether any action or journey changes it. The others are constants for every query.
    pub is_written: Vec<bool>,
    pub ranges: Vec<Bounds>,
}

impl Resources {
    pub fn new<'a>(model: &Model, steps: impl Iterator<Item = &'a NormalAction> + Clone) -> Self {
        let mut is_written = vec![false; model.facts.members.len()];
        steps.clone().flat_map(|step| step.effects.keys()).for_each(|&fact| is_written[fact] = true);
        let is_label = labels(model, steps);
        let (mut all, mut of_fact) = (Vec::new(), Vec::new());
        for (fact, declared) in model.facts.members.iter().enumerate() {
            let sides = match declared.ty {
                _ if !is_written[fact] => 0,
                Type::Enum { variants: variants @ 3.., .. } => variants as u32,
                Type::Int(range) if is_label[fact] => range.count() as u32,
                _ => 2,
            };
            of_fact.push(all.len()..all.len() + sides as usize);
            all.extend((0..sides).map(|side| (fact, side)));
        }
        Self { all, of_fact, is_written, ranges: model.ranges() }
    }

    pub fn has_variants(&self, fact: FactId) -> bool {
        self.of_fact[fact].len() > 2
    }

    /// The rise and the room of a written fact, unless it has a resource for each variant.
    pub fn rise_and_room(&self, fact: FactId) -> Option<[ResourceId; 2]> {
        let sides = &self.of_fact[fact];
        (sides.len() == 2).then_some([sides.start, sides.start + 1])
    }

    pub fn variant(&self, fact: FactId, value: i64) -> ResourceId {
        self.of_fact[fact].start + (value - self.ranges[fact].low) as usize
    }

    pub fn is_room(&self, resource: ResourceId) -> bool {
        self.rise_and_room(self.all[resource].0).is_some_and(|[_, room]| room == resource)
    }

    /// The resources that must not fall if `expr` is not to move against `wanted`.
    pub fn helping(&self, expr: &Expr, wanted: Slope) -> Vec<ResourceId> {
        let sides = |(fact, slope)| match (self.rise_and_room(fact), slope) {
            (Some([rise, _]), Slope::Up) => rise..rise + 1,
            (Some([_, room]), Slope::Down) => room..room + 1,
            _ => self.of_fact[fact].clone(),
        };
        slopes(expr, wanted, &self.ranges).into_iter().flat_map(sides).collect()
    }
}

/// Per fact: whether it is a number that only names something, as `at: 0..70` does. Actions only give it constants, and
/// some ask for a value between its ends, but none for a threshold.
fn labels<'a>(model: &Model, steps: impl Iterator<Item = &'a NormalAction>) -> Vec<bool> {
    let ranges = model.ranges();
    let mut could_be: Vec<_> = ranges.iter().map(|range| (3..=MOST_LABELS).contains(&range.count())).collect();
    let mut is_picked_out = vec![false; ranges.len()];
    for step in steps {
        step.effects.iter().for_each(|(&fact, value)| could_be[fact] &= value.constant().is_some());
        for (&fact, values) in &step.requires.limits {
            let is_threshold = values.0.len() == 1
                && values.count() > MOST_ALTERNATIVES as u64
                && values.count() + 1 < ranges[fact].count();
            could_be[fact] &= !is_threshold;
            is_picked_out[fact] |=
                values.0.iter().any(|piece| piece.low > ranges[fact].low && piece.high < ranges[fact].high);
        }
    }
    could_be.into_iter().zip(is_picked_out).map(|(could_be, is_picked_out)| could_be && is_picked_out).collect()
}
