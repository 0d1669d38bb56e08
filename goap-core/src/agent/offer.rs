//! The words in which an agent and its actor speak of candidates.

use super::route::Route;
use crate::Domain;
use arrayvec::ArrayVec;
use core::fmt;

/// Where a step happens: a kind of target and, if that has `#[candidates]`, which one.
///
/// It prints as `tree 17`, or as the target alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Waypoint<D: Domain> {
    target: D::Target,
    candidate: Option<u64>,
}

impl<D: Domain> Waypoint<D> {
    /// The `candidate` of `target`, or any one of that kind.
    #[inline]
    pub const fn new(target: D::Target, candidate: Option<u64>) -> Self {
        Self { target, candidate }
    }

    /// Its kind.
    #[inline]
    pub const fn target(self) -> D::Target {
        self.target
    }

    /// The id under which the actor [offered](Offer::add) it. `None` stands for whichever the claim will find.
    #[inline]
    pub const fn candidate(self) -> Option<u64> {
        self.candidate
    }
}

impl<D: Domain> fmt::Display for Waypoint<D> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.target)?;
        self.candidate.map_or(Ok(()), |id| write!(f, " {id}"))
    }
}

/// An agent that has lost a candidate asks for one more than a search can choose among.
const MOST_OFFERED: usize = goap_shared::limits::CANDIDATES + 1;

/// The instances of a target that an actor puts up for a plan to choose among.
#[derive(Clone, Debug)]
pub struct Offer {
    /// With their ranks, lowest first. `None` is for an offer that is left open.
    entries: ArrayVec<(Option<u64>, u32), MOST_OFFERED>,
    capacity: usize,
}

impl Offer {
    #[inline]
    pub(super) fn new(capacity: usize) -> Self {
        Self { entries: ArrayVec::new(), capacity: capacity.min(MOST_OFFERED) }
    }

    /// Offers the thing that the game knows as `id`, such as an index or an entity's bits. An id must not
    /// come to mean another thing while a plan may hold it.
    ///
    /// Add as many as you like: the offer keeps those of lowest `rank`, which is normally a distance, and of
    /// equals the earlier. Adding an id that it has changes nothing.
    #[inline]
    pub fn add(&mut self, id: u64, rank: u32) {
        self.insert(Some(id), rank);
    }

    /// Names no instance: the plan goes by the kind of target, and the claim chooses.
    pub fn leave_open(&mut self) {
        self.insert(None, u32::MAX);
    }

    /// How many it keeps, for a game that can look up just the nearest few.
    #[inline]
    pub fn capacity(&self) -> usize {
        self.capacity
    }

    pub(super) fn insert(&mut self, id: Option<u64>, rank: u32) {
        let is_full = self.entries.len() >= self.capacity;
        if is_full && self.entries.last().is_none_or(|&(_, worst)| worst <= rank) || self.contains(id) {
            return;
        }
        if is_full {
            self.entries.pop();
        }
        let mut moving = (id, rank);
        for entry in self.entries.iter_mut().skip_while(|entry| entry.1 <= rank) {
            core::mem::swap(entry, &mut moving);
        }
        _ = self.entries.try_push(moving);
    }

    /// Puts first what the running step holds, which the actor may no longer count as free. It leaves
    /// room for at least one other.
    pub(super) fn include(&mut self, held: u64) {
        if self.capacity > 1 || self.entries.is_empty() {
            self.entries.iter_mut().for_each(|entry| entry.1 = 1);
            self.add(held, 0);
        }
    }

    pub(super) fn contains(&self, id: Option<u64>) -> bool {
        self.ids().any(|each| each == id)
    }

    /// Best first.
    pub(super) fn ids(&self) -> impl ExactSizeIterator<Item = Option<u64>> {
        self.entries.iter().map(|&(id, _)| id)
    }
}

/// What a step wants to claim, and what the plan does afterwards.
pub struct Intent<'a, D: Domain> {
    pub(super) action: D::Action,
    pub(super) target: Option<D::Target>,
    pub(super) candidate: Option<u64>,
    pub(super) route: &'a Route<D>,
}

impl<D: Domain> Intent<'_, D> {
    /// The step's action.
    #[inline]
    pub fn action(&self) -> D::Action {
        self.action
    }

    /// The kind of target in the action's `at`.
    #[inline]
    pub fn target(&self) -> Option<D::Target> {
        self.target
    }

    /// The instance to claim. If it is `None`, the actor chooses.
    #[inline]
    pub fn candidate(&self) -> Option<u64> {
        self.candidate
    }

    /// Tells the agent that the actor grants the candidate `id`, and not the one that was asked for.
    /// It means nothing to a target without `#[candidates]`.
    #[inline]
    pub fn substitute(&mut self, id: u64) {
        self.candidate = Some(id);
    }

    /// The actions that follow in the plan.
    pub fn later_actions(&self) -> impl Iterator<Item = D::Action> {
        self.route.later().map(|(action, _)| action)
    }

    /// Where they happen, for those that have a target.
    pub fn later_waypoints(&self) -> impl Iterator<Item = Waypoint<D>> {
        self.route.later().filter_map(|(_, waypoint)| waypoint)
    }
}

impl<D: Domain> fmt::Debug for Intent<'_, D> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Intent")
            .field("action", &self.action)
            .field("candidate", &self.candidate)
            .finish_non_exhaustive()
    }
}
