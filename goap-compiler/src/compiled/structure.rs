//! The structure, fitted to the packed state, and the memory that its estimates need.

use super::{PackedCondition, Packer};
use crate::model::Expr;
use crate::structure::{self, Price, Records};
use goap_shared::structure::{Gauge, MOST_TOURED_EXACTLY, MOST_TOURED_SITES, TOURED_TARGETS};

/// A first plan can be far longer than what it is trimmed to.
const FEWEST_DRAFT_STEPS: usize = 512;

const MOST_TOURS: usize = 1024;

pub struct CompiledStructure {
    pub records: Records,
    /// Per action.
    pub prices: Vec<Price<PackedCondition>>,
    /// How many tours are worth remembering: a power of two.
    pub tours: usize,
    /// The lengths of the workspace's other arrays, in the order of `Room`'s parameters.
    pub room: [usize; 11],
}

impl Packer<'_> {
    pub(super) fn structure(&self) -> Option<CompiledStructure> {
        let structure::Structure { mut records, facts, prices } = structure::build(self.model, self.tables)?;
        for (resource, fact) in records.resources.iter_mut().zip(facts) {
            let field = self.layout.fields[fact];
            let (word, shift, mask) = (field.word as u32, field.shift, field.mask() as u32);
            resource.gauge = Gauge { word, shift, mask, ..resource.gauge };
        }
        let pack = |price: &Price<_>| match price {
            Price::Never => Price::Never,
            Price::Fixed => Price::Fixed,
            Price::Formula { requires, least_cost } => {
                Price::Formula { requires: self.condition(requires), least_cost: Expr::clone(least_cost) }
            }
        };
        let tours = 1 << (self.model.targets.members.len() + 1).min(MOST_TOURS.ilog2() as usize);
        Some(CompiledStructure { tours, room: self.room(&records), prices: prices.iter().map(pack).collect(), records })
    }

    fn room(&self, records: &Records) -> [usize; 11] {
        let (resources, actions) = (records.resources.len(), records.operators.len());
        let declared_wants: usize = records.objectives.iter().map(|goal| goal.needs.range().len() + 1).sum();
        let targets = &self.model.targets.members;
        let mut toured: Vec<_> = targets.iter().take(TOURED_TARGETS).map(|target| target.sites()).collect();
        toured.sort_by_key(|&sites| std::cmp::Reverse(sites));
        let (places, sites) = (toured.len(), toured.iter().sum());
        [
            resources,
            resources.div_ceil(64),
            actions,
            actions.div_ceil(64),
            records.outputs.len(),
            declared_wants.max(resources + 1),
            places,
            self.model.sites() + 1,
            places + if sites > places { sites } else { 0 },
            toured.iter().take(MOST_TOURED_EXACTLY).sum::<usize>().min(MOST_TOURED_SITES),
            (2 * self.model.options.max_steps).max(FEWEST_DRAFT_STEPS),
        ]
    }
}
