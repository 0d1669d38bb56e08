//! How actions and goals bear on single bits, from which the planner narrows a search to its start.

use super::{Bits, Packer};
use crate::model::{Expr, FactId};
use crate::tables::{Conjunction, NormalAction};

/// With fewer actions, searches are too short to repay the flash.
const FEWEST_ACTIONS: usize = 17;

/// With more words of actions, the links weigh more on the build than they are likely to save.
const MOST_WORDS: usize = 8192;

/// Claims about single bits of a state.
pub struct Literals {
    pub ones: Bits,
    pub zeros: Bits,
}

pub struct Links {
    pub requires: Literals,
    /// Bits that count in any other way.
    pub reads: Bits,
    pub makes: Literals,
}

impl Packer<'_> {
    /// Those of each action and of each goal, or none of either.
    pub(super) fn links(&self) -> (Vec<Links>, Vec<Links>) {
        let steps = &self.tables.steps;
        // Narrowing knows nothing of what journeys read and write.
        let is_unfit = self.layout.is_wide() || self.model.has_journeys();
        if is_unfit || steps.len() < FEWEST_ACTIONS || steps.len() * self.layout.words.count > MOST_WORDS {
            return (Vec::new(), Vec::new());
        }
        let idle = NormalAction::test(Conjunction::default());
        let actions = steps.iter().map(|step| self.links_of(step.as_ref().unwrap_or(&idle)));
        let goals =
            self.tables.wants.iter().map(|wants| self.links_of(&NormalAction::test(wants.clone().unwrap_or_default())));
        (actions.collect(), goals.collect())
    }

    fn links_of(&self, step: &NormalAction) -> Links {
        let limits = || step.requires.limits.iter();
        let requires = self.literals(limits().filter_map(|(&fact, values)| Some((fact, Some(values.single()?)))));
        let makes = self.literals(step.effects.iter().map(|(&fact, value)| (fact, value.constant())));
        let ranged = limits().filter(|(_, values)| values.single().is_none()).map(|(&fact, _)| fact);
        let computed =
            step.requires.tests.iter().chain(step.effects.values()).chain([&step.cost]).flat_map(Expr::facts);
        Links { requires, reads: self.layout.mask(ranged.chain(computed)), makes }
    }

    /// The bits of these values; a fact without one has each of its bits both ways.
    fn literals(&self, values: impl Iterator<Item = (FactId, Option<i64>)>) -> Literals {
        let (mut ones, mut zeros) = (self.layout.blank(), self.layout.blank());
        for (fact, value) in values {
            let field = self.layout.fields[fact];
            ones[field.word] |= value.map_or(field.mask(), |value| field.stored(value)) << field.shift;
            zeros[field.word] |= value.map_or(field.mask(), |value| field.mask() ^ field.stored(value)) << field.shift;
        }
        Literals { ones, zeros }
    }
}
