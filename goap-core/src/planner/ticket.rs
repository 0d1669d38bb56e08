//! What a planner knows of one caller.

/// A caller's place in a planner's queue, and its hold on a paused search.
///
/// Keep one beside each query that goes to [`advance`](crate::AnyPlanner::advance).
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Ticket {
    pub(super) hold: Hold,
    pub(super) proved: Difficulty,
    /// How often its query has lost the nodes.
    pub(super) evictions: u8,
    /// The frame of its last call, and how many may begin before the next, going by its past calls.
    seen: u16,
    pub(super) patience: u16,
    /// The round that it waits for, or the search that it holds.
    pub(super) number: u16,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Hold {
    #[default]
    Nothing,
    /// A place in the queue for the nodes, or for a quick try.
    Nodes,
    Try,
    Search,
}

/// What has not been enough for a ticket's query.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Difficulty {
    #[default]
    Unknown,
    BeyondGlance,
    BeyondTry,
}

impl Ticket {
    /// A ticket that holds nothing yet.
    pub const fn new() -> Self {
        Self { hold: Hold::Nothing, proved: Difficulty::Unknown, evictions: 0, seen: 0, patience: 0, number: 0 }
    }

    /// Whether its search has the planner's nodes, and so depends on the query staying the same.
    #[inline(always)]
    pub(crate) fn holds_search(&self) -> bool {
        self.hold == Hold::Search
    }

    /// Its owner turns to another query, which may well be easy.
    #[inline(always)]
    pub(crate) fn change_query(&mut self) {
        (self.proved, self.evictions) = (Difficulty::Unknown, 0);
    }

    /// Learns how far apart its owner's calls are. A search that was lost to a gap of that length is
    /// waited for longer the next time.
    #[inline(always)]
    pub(super) fn note_visit(&mut self, frame: u16) {
        let gap = if self.hold == Hold::Nothing { 1 } else { frame.wrapping_sub(self.seen) };
        (self.seen, self.patience) = (frame, self.patience.max(gap));
    }

    /// The next query keeps what was learned of the gaps, less one frame, in case they have closed.
    #[inline(always)]
    pub(super) fn release(&mut self) {
        *self = Self { patience: self.patience.saturating_sub(1), ..Self::new() };
    }
}
