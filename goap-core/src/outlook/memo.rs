//! Remembers the needs of recent states. A search meets the same facts at several sites, and comes back to a node
//! whose bound has risen.

use super::Outlook;
use super::needs::Needs;

#[derive(Clone, Copy)]
pub struct Memo {
    state: u64,
    places: u64,
    work: u32,
    /// The survey under which it holds, counted from 1.
    survey: u32,
}

impl Memo {
    pub const BLANK: Self = Self { state: 0, places: 0, work: 0, survey: 0 };
}

impl Outlook<'_> {
    pub(super) fn forget_needs(&mut self) {
        if self.parts.summary.survey == u32::MAX {
            self.parts.memos.fill(Memo::BLANK);
        }
        self.parts.summary.survey = self.parts.summary.survey.wrapping_add(1).max(1);
    }

    /// The needs of the first goal, with no action taken or banned. They are kept only if the state is one word
    /// and they leave no open choice, and without the finer choices, so that an entry stays small.
    #[inline(always)]
    pub(super) fn plain_needs(&mut self, words: &[u64]) -> Option<Needs> {
        let &[state] = words else { return self.find_needs(0, words, &[]) };
        let (survey, entry) = (self.parts.summary.survey, super::entry_of(state, self.parts.memos.len()));
        if let Some(memo) = self.parts.memos.get(entry).filter(|memo| (memo.state, memo.survey) == (state, survey)) {
            return Some(Needs { work: memo.work.into(), places: memo.places, ..Needs::NONE });
        }
        let needs = self.find_needs(0, words, &[])?;
        if let (None, Ok(work), Some(memo)) =
            (needs.open_choice, needs.work.try_into(), self.parts.memos.get_mut(entry))
        {
            *memo = Memo { state, places: needs.places, work, survey };
        }
        Some(needs)
    }
}
