//! Choices between the ways to get each thing, which overrule the market's.

use crate::memory::room;
use crate::task::Task;

room! {
    pub struct Picks in PicksRoom {
        tables {
            /// Per resource: the operator that makes whatever is not at hand.
            pub preferred: [Option<u32>; Resources],
        }
        sets {
            /// Operators that are taken only where there is no other way.
            pub shunned: RuleWords,
        }
    }
}

impl Picks<'_> {
    pub fn reset(&mut self, task: &Task<'_>) {
        self.preferred.first_mut(task.resources.count()).fill(None);
        self.shunned.reset(task.operators.count());
    }

    pub fn assign(&mut self, task: &Task<'_>, other: &Picks<'_>) {
        let resources = task.resources.count();
        self.preferred
            .first_mut(resources)
            .iter_mut()
            .zip(other.preferred.first(resources))
            .for_each(|(to, from)| *to = *from);
        self.shunned.assign(&other.shunned);
    }
}
