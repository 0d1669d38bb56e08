//! The candidates that an actor puts up.

use arrayvec::ArrayVec;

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
