//! Remembers the needs of recent states. A search meets the same facts at several sites, and comes back to a node
//! whose bound has risen.

use super::live::Scope;
use super::needs::{Needs, Proof};
use crate::mechanism::Mechanism;
use crate::memory::{Blank, cache_entry, records, room};
use crate::task::{Context, Goal};

records! {
    struct Memo {
        facts: u64,
        places: u64,
        /// The count of surveys under which it holds.
        era: u64,
        work: u64,
    }
}

room! {
    pub struct Memos in MemosRoom {
        values {
            era: u64,
        }
        tables {
            memos: [Memo; Tours],
        }
    }
}

impl Memos<'_> {
    pub fn forget(&mut self) {
        *self.era = self.era.wrapping_add(1);
    }

    /// The needs of the task's first `goal`, with no operator taken or banned. They are kept only if the facts are one
    /// word and they leave no open choice, and without the finer choices, so that an entry stays small.
    #[inline]
    pub fn plain_needs(
        &mut self,
        needs: &mut Needs<'_>,
        scope: Scope<'_>,
        goal: &Goal,
        state: &[u64],
        cx: &mut Context<'_>,
    ) -> Option<Proof> {
        let (&[facts], true) = (scope.task.facts(state), cx.mechanisms.has(Mechanism::Memos)) else {
            return needs.find(scope, goal, state, &[], cx);
        };
        let entry = cache_entry(facts, self.memos.all().len());
        let memo = &mut self.memos[entry];
        if (memo.facts, memo.era) != (facts, *self.era) {
            let proof = needs.find(scope, goal, state, &[], cx)?;
            if proof.open_choice.is_some() {
                return Some(proof);
            }
            *memo = Memo { facts, places: proof.places, era: *self.era, work: proof.work };
        }
        Some(Proof { work: memo.work, places: memo.places, ..Proof::BLANK })
    }
}
