//! The events of one call, held without allocating.

use super::failures::Errors;
use super::step::narrow;
use super::{Event, GoalEnd, PlanReason, StepEnd};
use crate::__private::{Array, Bits};
use crate::{Domain, PlanError};
use core::fmt;

/// An event without its goal or action, which is kept as a number beside it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    GoalStarted,
    GoalEnded(GoalEnd),
    Planned(PlanReason),
    /// Stands for every failed search of the tick.
    SearchesFailed,
    StepStarted,
    ActionEntered,
    StepEnded(StepEnd),
    OtherDomain,
}

impl Kind {
    #[inline]
    pub fn about<D: Domain>(self, domain: D, subject: usize) -> Option<Event<D>> {
        let (goal, action) = (domain.goals().get(subject), domain.actions().get(subject));
        Some(match self {
            Self::GoalStarted => goal.map_or(Event::OrderStarted, Event::GoalStarted),
            Self::GoalEnded(why) => goal.map_or(Event::OrderEnded(why), |goal| Event::GoalEnded(goal, why)),
            Self::Planned(why) => goal.map_or(Event::OrderPlanned(why), |goal| Event::Planned(goal, why)),
            Self::OtherDomain if D::IS_LOADED => Event::OtherDomain,
            Self::SearchesFailed | Self::OtherDomain => return None,
            Self::StepStarted => Event::StepStarted(action?),
            Self::ActionEntered => Event::ActionEntered(action?),
            Self::StepEnded(why) => Event::StepEnded(action?, why),
        })
    }
}

/// The fullest tick ends a step and a goal, starts and ends one that holds already, fails searches,
/// starts a goal, plans, and runs a whole step.
const MOST_PER_TICK: usize = 10;

/// What happened in one call to an agent, in order, except that failed searches stand together.
#[derive(Clone, Copy)]
// Aligned, so that it is returned in a few whole words.
#[repr(align(4))]
pub struct Events<D: Domain> {
    /// `None` on most ticks, which then have nothing to clear.
    log: Option<Log<D>>,
}

#[derive(Clone, Copy)]
struct Log<D: Domain> {
    domain: D,
    kinds: [Kind; MOST_PER_TICK],
    subjects: [D::ActionNumber; MOST_PER_TICK],
    count: u8,
    failures: Errors<D>,
    /// For each blocked goal, the action that it waits for, counted from 1.
    awaited: D::Awaited,
    /// The new plan's cost and lower bound, if they differ.
    unproved: D::CostBounds,
}

impl<D: Domain> Log<D> {
    #[inline(always)]
    fn blank(domain: D) -> Self {
        // Any filler will do, and a long run of zeros would link one more routine to clear memory.
        let kinds = const { [Kind::GoalEnded(GoalEnd::Met); MOST_PER_TICK] };
        let subjects = [narrow::<D>(1); MOST_PER_TICK];
        Self { domain, kinds, subjects, count: 0, failures: Errors::NONE, awaited: Array::ZERO, unproved: Array::ZERO }
    }

    fn entries(&self) -> impl Iterator<Item = (Kind, usize)> + use<D> {
        self.kinds.into_iter().zip(self.subjects.into_iter().map(Into::into)).take(self.count.into())
    }

    fn failure(&self, goal: usize) -> Option<Event<D>> {
        let awaited = self.awaited.as_ref().get(goal).and_then(|&action| (action as usize).checked_sub(1));
        Some(Event::failure(self.domain, goal, self.failures.of(goal)?, awaited))
    }

    /// The `nth` of the events that an entry stands for.
    fn event(&self, (kind, subject): (Kind, usize), nth: usize) -> Option<Event<D>> {
        match (kind, nth, self.unproved.as_ref()) {
            (Kind::SearchesFailed, ..) => {
                self.failure(self.failures.goals().ones().zip(0..usize::MAX).find(|&(_, at)| at == nth)?.0)
            }
            (_, 0, _) => kind.about(self.domain, subject),
            (Kind::Planned(_), 1, &[cost, lower_bound]) if lower_bound < cost => {
                Some(Event::Unproved { cost, lower_bound })
            }
            _ => None,
        }
    }

    fn read(&self, cursor: &mut Cursor) -> Option<Event<D>> {
        while cursor.entry < self.count.into() {
            let entry = (*self.kinds.get(cursor.entry)?, (*self.subjects.get(cursor.entry)?).into());
            if let Some(event) = self.event(entry, cursor.event) {
                cursor.event = cursor.event.wrapping_add(1);
                return Some(event);
            }
            *cursor = Cursor { entry: cursor.entry.wrapping_add(1), event: 0 };
        }
        None
    }
}

/// How far a log has been read. Nested iterators would be slow to set up, even for a tick without events.
#[derive(Default)]
struct Cursor {
    entry: usize,
    event: usize,
}

impl<D: Domain> Events<D> {
    // A constant would be copied whole, with the room for its log.
    #[inline(always)]
    pub(super) const fn none() -> Self {
        Self { log: None }
    }

    /// Whether nothing happened, as on most ticks.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.log.is_none()
    }

    /// The events.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = Event<D>> + use<D> {
        let (log, mut cursor) = (self.log, Cursor::default());
        core::iter::from_fn(move || log.as_ref()?.read(&mut cursor))
    }

    /// The goal that was met, if one was.
    pub fn met(&self) -> Option<D::Goal> {
        let log = self.log.as_ref()?;
        let mut met = log.entries().filter(|&(kind, _)| kind == Kind::GoalEnded(GoalEnd::Met));
        met.find_map(|(_, goal)| log.domain.goals().get(goal))
    }

    /// Whether the order was met.
    pub fn met_order(&self) -> bool {
        self.iter().any(|event| event == Event::OrderEnded(GoalEnd::Met))
    }

    /// The goal that outranked or undercut another, if one did. Where the order did, this is `None`.
    pub fn winner(&self) -> Option<D::Goal> {
        let has_lost = |kind| matches!(kind, Kind::GoalEnded(GoalEnd::Outranked | GoalEnd::Undercut));
        let log = self.log.as_ref()?;
        let (_, goal) = log.entries().skip_while(|&(kind, _)| !has_lost(kind)).nth(1)?;
        log.domain.goals().get(goal)
    }

    #[inline(never)]
    pub(super) fn push(&mut self, domain: D, kind: Kind, subject: usize) {
        let log = self.log.get_or_insert_with(
            #[inline(always)]
            || Log::blank(domain),
        );
        let place = usize::from(log.count);
        if let Some(entry) = log.kinds.get_mut(place).zip(log.subjects.get_mut(place)) {
            (*entry.0, *entry.1) = (kind, narrow::<D>(subject));
            log.count = log.count.wrapping_add(1);
        }
    }

    #[inline]
    pub(super) fn note_unproved(&mut self, cost: u32, lower_bound: u32) {
        if let Some([stored_cost, stored_bound]) = self.log.as_mut().map(|log| log.unproved.as_mut()) {
            (*stored_cost, *stored_bound) = (cost, lower_bound);
        }
    }

    pub(super) fn push_failure(&mut self, domain: D, goal: usize, error: PlanError, awaited: Option<usize>) {
        if self.log.as_ref().is_none_or(|log| log.failures.goals().is_zero()) {
            self.push(domain, Kind::SearchesFailed, 0);
        }
        let Some(log) = &mut self.log else { return };
        log.failures.record(goal, error);
        if let Some(stored) = log.awaited.as_mut().get_mut(goal) {
            *stored = awaited.map_or(0, |action| action.wrapping_add(1) as i16);
        }
    }
}

impl<D: Domain> Default for Events<D> {
    fn default() -> Self {
        Self::none()
    }
}

impl<D: Domain> fmt::Debug for Events<D> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}
