//! The lower bound itself: the needs' work plus the tour of their targets, sharpened by cases.
//!
//! Work and travel are separate costs, so their bounds add. Where a resource has several sources the
//! needs count only what those have in common. But a plan either takes a given source or does not,
//! and in each case more is known, so the lesser of the two cases' bounds is a bound too. The same
//! goes for whether it takes that source once more.

use super::itinerary::Itineraries;
use super::needs::Needs;
use super::{Outlook, Situation, Travel, Want};
use crate::__private::DEAD_END;
use arrayvec::ArrayVec;

/// The most sources that one case takes for granted.
const MOST_TAKEN: usize = 32;

const DEEPEST_CASE: u8 = 48;

/// So many cases, or twice as many branchings of an itinerary, take as long as an expansion.
const CASES_PER_EXPANSION: u32 = 12;

/// How far one bound is followed up.
#[derive(Clone, Copy)]
pub(super) struct Allowance {
    pub most_cases: u32,
    pub most_branchings: u32,
}

/// Most queries end within so many sharper bounds, and sooner without itineraries than with them.
const UNORDERED_BOUNDS: u32 = 24;

const QUICK: Allowance = Allowance { most_cases: 0, most_branchings: 0 };
const SHARP: Allowance = Allowance { most_cases: 128, most_branchings: 256 };

/// A lower bound on the cost from a situation, or [`DEAD_END`].
#[derive(Clone, Copy)]
pub struct Bound {
    pub total: u32,
    /// Whether following up its choices could raise it.
    pub has_choices: bool,
    /// Those that would have taken as long as working it out.
    pub expansions: u32,
}

/// The branch and bound over the cases of one goal.
pub(super) struct Cases<'a, 'b> {
    situation: Situation<'a>,
    travel: Travel<'b>,
    /// A bound on the work from elsewhere.
    least_work: u32,
    /// A bound that is known already, so that a case at or under it ends the inquiry.
    known: u64,
    pub goal: usize,
    pub taken: ArrayVec<u32, MOST_TAKEN>,
    cases_left: u32,
    branchings_left: u32,
    /// The least bound of the cases that are closed.
    pub least: u64,
    has_choices: bool,
    /// Whether it begins with no action taken or banned.
    is_plain: bool,
    /// Whether it goes on to the finest choices.
    pub is_thorough: bool,
    /// Whether it looks for a choice even where none could raise the bound.
    pub wants_split: bool,
    /// The choice to split by, in the case that has the least bound.
    pub split: Option<(u32, bool)>,
}

impl<'a, 'b> Cases<'a, 'b> {
    #[inline(always)]
    pub fn new(situation: Situation<'a>, least_work: u32, known: u32, travel: Travel<'b>) -> Self {
        Self {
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
            is_plain: false,
            is_thorough: false,
            wants_split: false,
            split: None,
        }
    }
}

impl Outlook<'_> {
    /// A quick bound, which follows up no choice.
    pub fn bound(&mut self, situation: Situation<'_>, least_work: u32, travel: Travel<'_>) -> Bound {
        self.least_over_goals(situation, least_work, 0, QUICK, travel)
    }

    /// Readies [`glimpse`](Self::glimpse). If `is_recent`, the last bound was for this situation.
    pub fn look_around(&mut self, situation: Situation<'_>, is_recent: bool) {
        if self.goal_after(0) != Some(self.wants().len()) || self.parts.summary.places == 0 {
            self.parts.summary.around = Needs::NONE;
            return;
        }
        let Situation { words, owed, .. } = situation;
        let needs = match owed {
            _ if is_recent => self.parts.summary.recent,
            None => self.plain_needs(words).unwrap_or(Needs::NONE),
            Some(owed) => self.find_needs(0, words, &[owed]).unwrap_or(Needs::NONE),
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
    pub fn sharper_bound(
        &mut self,
        situation: Situation<'_>,
        least_work: u32,
        known: u32,
        travel: Travel<'_>,
    ) -> Bound {
        let sharpened = &mut self.parts.summary.sharpened;
        *sharpened = sharpened.saturating_add(1);
        let allowance = if *sharpened <= UNORDERED_BOUNDS { Allowance { most_branchings: 0, ..SHARP } } else { SHARP };
        let bound = self.least_over_goals(situation, least_work, known, allowance, travel);
        Bound { total: bound.total.max(known), ..bound }
    }

    #[inline(always)]
    fn least_over_goals(
        &mut self,
        situation: Situation<'_>,
        least_work: u32,
        known: u32,
        allowance: Allowance,
        travel: Travel<'_>,
    ) -> Bound {
        if situation.owed.is_some_and(|owed| !self.parts.live.contains(owed)) {
            return Bound { total: DEAD_END, has_choices: false, expansions: 0 };
        }
        let mut cases = Cases::new(situation, least_work, known, travel);
        (cases.is_plain, cases.is_thorough) = (situation.owed.is_none(), self.parts.summary.is_in_case);
        situation.owed.into_iter().for_each(|owed| self.take(&mut cases, owed));
        let expansions = self.look_into_goals(&mut cases, allowance);
        self.take_back(&mut cases);
        let total = if cases.least == u64::MAX { DEAD_END } else { cases.least.min((DEAD_END - 1).into()) as u32 };
        Bound { total, has_choices: cases.has_choices, expansions }
    }

    /// Returns the expansions that would have taken as long.
    #[inline(always)]
    pub(super) fn look_into_goals(
        &mut self,
        cases: &mut Cases<'_, '_>,
        Allowance { most_cases, most_branchings }: Allowance,
    ) -> u32 {
        let mut spent = 0u32;
        while let Some(next) = self.goal_after(cases.goal) {
            (cases.cases_left, cases.branchings_left) = (most_cases, most_branchings);
            self.look_into(cases, 0, 0);
            let work = most_cases
                .wrapping_sub(cases.cases_left)
                .wrapping_add(most_branchings.wrapping_sub(cases.branchings_left) / 2);
            (cases.goal, spent) = (next, spent.saturating_add(work));
        }
        spent / CASES_PER_EXPANSION
    }

    /// Lowers `cases.least` to the bound of the present case, which is at least `inherited`.
    fn look_into(&mut self, cases: &mut Cases<'_, '_>, inherited: u64, depth: u8) {
        if inherited >= cases.least || cases.least <= cases.known {
            cases.least = cases.least.min(inherited);
            return;
        }
        let needs = match cases.is_plain && !cases.is_thorough && depth == 0 && cases.goal == 0 {
            true => self.plain_needs(cases.situation.words),
            false => self.find_needs(cases.goal, cases.situation.words, &cases.taken),
        };
        let Some(needs) = needs else { return };
        if depth == 0 {
            self.parts.summary.recent = needs;
        }
        let journey = self.tour(needs.places, cases.situation.at, cases.travel);
        let work = needs.work.clamp(cases.least_work.into(), u32::MAX.into());
        let bound = inherited.max(work.saturating_add(journey.into()));
        let split = needs.circular_choice.or(needs.open_choice).or(needs.spare_choice);
        let split = split.or_else(|| cases.wants_split.then(|| self.undecided_source(cases.situation.words))?);
        let choice = if cases.is_thorough { split.or(needs.repeat_choice) } else { needs.open_choice };
        let is_ordered = needs.places.count_ones() > 1 && self.is_worked_out(needs.places);
        cases.has_choices |= choice.is_some() || is_ordered;
        let has_room = cases.cases_left >= 2 && depth < DEEPEST_CASE && !cases.taken.is_full();
        let Some(action) = choice.filter(|_| has_room && bound < cases.least) else {
            let may_rise = is_ordered && bound < cases.least && cases.branchings_left > 0;
            let in_order =
                if may_rise { work + u64::from(self.itinerary(cases, needs.places, work, bound)) } else { 0 };
            if bound.max(in_order) < cases.least {
                (cases.least, cases.split) =
                    (bound.max(in_order), split.map(|action| (action, Some(action) == needs.open_choice)));
            }
            return;
        };
        cases.cases_left -= 2;
        self.take(cases, action);
        self.look_into(cases, bound, depth.wrapping_add(1));
        self.take_back(cases);
        self.ban(action, true);
        self.look_into(cases, bound, depth.wrapping_add(1));
        self.ban(action, false);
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

    pub(super) fn take(&mut self, cases: &mut Cases<'_, '_>, action: u32) {
        if let (Ok(()), Some(usage)) = (cases.taken.try_push(action), self.parts.usages.get_mut(action as usize)) {
            usage.taken = usage.taken.wrapping_add(1);
        }
    }

    pub(super) fn take_back(&mut self, cases: &mut Cases<'_, '_>) {
        if let Some(usage) = cases.taken.pop().and_then(|action| self.parts.usages.get_mut(action as usize)) {
            usage.taken = usage.taken.wrapping_sub(1);
        }
    }

    pub(super) fn ban(&mut self, action: u32, is_banned: bool) {
        self.parts.usages.get_mut(action as usize).into_iter().for_each(|usage| usage.is_banned = is_banned);
    }
}
