//! The lower bound itself: the needs' work plus the tour of their targets, sharpened by cases.
//!
//! Work and travel are separate costs, so their bounds add. Where a resource has several sources the
//! needs count only what those have in common. But a plan either takes a given source or does not,
//! and in each case more is known, so the lesser of the two cases' bounds is a bound too.

use super::itinerary::Itineraries;
use super::needs::Needs;
use super::workspace::Choice;
use super::{Outlook, Situation, Travel, Want};
use crate::__private::DEAD_END;
use arrayvec::ArrayVec;

/// The most sources that one case takes for granted.
const MOST_TAKEN: usize = 12;

/// The most cases that one bound looks at, and how deep they nest.
const MOST_CASES: u32 = 128;
const DEEPEST_CASE: u8 = 24;
const BRANCHINGS_PER_CASE: u32 = 2;

/// A lower bound on the cost from a situation, or [`DEAD_END`].
#[derive(Clone, Copy)]
pub struct Bound {
    pub total: u32,
    /// Whether following up its choices could raise it.
    pub has_choices: bool,
}

/// The branch and bound over the cases of one goal.
struct Cases<'a, 'b> {
    situation: Situation<'a>,
    travel: Travel<'b>,
    /// A bound on the work from elsewhere.
    least_work: u32,
    /// A bound that is known already, so that a case at or under it ends the inquiry.
    known: u64,
    goal: usize,
    taken: ArrayVec<u32, MOST_TAKEN>,
    cases_left: u32,
    branchings_left: u32,
    /// The least bound of the cases that are closed.
    least: u64,
    has_choices: bool,
}

impl Outlook<'_> {
    /// A quick bound, which follows up no choice.
    pub fn bound(&mut self, situation: Situation<'_>, least_work: u32, travel: Travel<'_>) -> Bound {
        self.least_over_goals(situation, least_work, 0, 0, travel)
    }

    /// Readies [`glimpse`](Self::glimpse). If `is_recent`, the last bound was for this situation.
    pub fn look_around(&mut self, situation: Situation<'_>, is_recent: bool) {
        if self.goal_after(0) != Some(self.wants().len()) || self.parts.summary.places == 0 {
            self.parts.summary.around = Needs::NONE;
            return;
        }
        let Situation { words, owed, .. } = situation;
        let needs = if is_recent {
            self.parts.summary.recent
        } else {
            self.find_needs(0, words, owed.as_slice()).unwrap_or(Needs::NONE)
        };
        self.parts.summary.around = needs;
    }

    /// A bound for after `action`, at the site `at`. With that step in front, a plan from there meets the needs from before it.
    pub fn glimpse(&mut self, action: u32, at: usize, travel: Travel<'_>) -> u32 {
        let (needs, usage) = (self.parts.summary.around, *self.usage(action));
        if usage.place == 0 {
            return 0;
        }
        let work = needs.work.saturating_sub(usage.cost.into());
        let journey = self.tour_onward(needs.places, usage.place, at, travel);
        work.saturating_add(journey.into()).min((DEAD_END - 1).into()) as u32
    }

    /// Where the wants of the next goal begin; `None` if no goal begins at `goal`.
    #[inline(always)]
    pub(super) fn goal_after(&self, goal: usize) -> Option<usize> {
        let levels = self.wants().get(goal..)?.iter().position(|&want| want == Want::END)?;
        Some(goal.wrapping_add(levels).wrapping_add(1))
    }

    /// A bound that is at least `known`, and follows up the choices.
    pub fn sharper_bound(&mut self, situation: Situation<'_>, least_work: u32, known: u32, travel: Travel<'_>) -> u32 {
        self.least_over_goals(situation, least_work, known, MOST_CASES, travel).total.max(known)
    }

    #[inline(always)]
    fn least_over_goals(
        &mut self,
        situation: Situation<'_>,
        least_work: u32,
        known: u32,
        most_cases: u32,
        travel: Travel<'_>,
    ) -> Bound {
        let mut cases = Cases {
            situation,
            travel,
            least_work,
            known: known.into(),
            goal: 0,
            taken: ArrayVec::new(),
            cases_left: 0,
            branchings_left: 0,
            least: u64::MAX,
            has_choices: false,
        };
        if let Some(owed) = situation.owed {
            if !self.parts.live.contains(owed) {
                return Bound { total: DEAD_END, has_choices: false };
            }
            let _ = cases.taken.try_push(owed);
        }
        while let Some(next) = self.goal_after(cases.goal) {
            (cases.cases_left, cases.branchings_left) = (most_cases, most_cases * BRANCHINGS_PER_CASE);
            self.look_into(&mut cases, 0, 0);
            cases.goal = next;
        }
        let total = if cases.least == u64::MAX { DEAD_END } else { cases.least.min((DEAD_END - 1).into()) as u32 };
        Bound { total, has_choices: cases.has_choices }
    }

    /// Lowers `cases.least` to the bound of the present case, which is at least `inherited`.
    fn look_into(&mut self, cases: &mut Cases<'_, '_>, inherited: u64, depth: u8) {
        if inherited >= cases.least || cases.least <= cases.known {
            cases.least = cases.least.min(inherited);
            return;
        }
        let Some(needs) = self.find_needs(cases.goal, cases.situation.words, &cases.taken) else { return };
        if depth == 0 {
            self.parts.summary.recent = needs;
        }
        let journey = self.tour(needs.places, cases.situation.at, cases.travel);
        let work = needs.work.clamp(cases.least_work.into(), u32::MAX.into());
        let bound = inherited.max(work.saturating_add(journey.into()));
        let is_ordered = needs.places.count_ones() > 1 && self.is_worked_out(needs.places);
        cases.has_choices |= needs.open_choice.is_some() || is_ordered;
        let has_room = cases.cases_left >= 2 && depth < DEEPEST_CASE && !cases.taken.is_full();
        let Some(action) = needs.open_choice.filter(|_| has_room && bound < cases.least) else {
            let may_rise = is_ordered && bound < cases.least && cases.branchings_left > 0;
            let in_order =
                if may_rise { work + u64::from(self.itinerary(cases, needs.places, work, bound)) } else { 0 };
            cases.least = cases.least.min(bound.max(in_order));
            return;
        };
        cases.cases_left -= 2;
        self.choose(action, Choice::Taken);
        let _ = cases.taken.try_push(action);
        self.look_into(cases, bound, depth.wrapping_add(1));
        cases.taken.pop();
        self.choose(action, Choice::Banned);
        self.look_into(cases, bound, depth.wrapping_add(1));
        self.choose(action, Choice::Open);
    }

    /// The least travel of the present case, as far as it lifts `work` from `bound` toward the other cases'.
    #[inline(never)]
    fn itinerary(&mut self, cases: &mut Cases<'_, '_>, places: u64, work: u64, bound: u64) -> u32 {
        let travel_in = |total: u64| u32::try_from(total.saturating_sub(work)).unwrap_or(u32::MAX);
        let mut walks = Itineraries {
            visits: &self.find_visits(cases.goal, cases.situation.words, &cases.taken),
            travel: cases.travel,
            least: travel_in(cases.least),
            enough: travel_in(cases.known.max(bound)),
            branchings_left: cases.branchings_left,
        };
        let agenda = walks.agenda(places);
        self.follow(&mut walks, agenda, cases.situation.at, 0, travel_in(bound));
        cases.branchings_left = walks.branchings_left;
        walks.least
    }

    fn choose(&mut self, action: u32, choice: Choice) {
        if let Some(usage) = self.parts.usages.get_mut(action as usize) {
            usage.choice = choice;
        }
    }
}
