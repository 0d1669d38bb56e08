//! What a planner knows of one caller.

/// A caller's place in a planner's queue, and its hold on a paused search.
///
/// Keep one beside each query that goes to [`advance`](crate::AnyPlanner::advance).
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Ticket {
    pub(super) hold: Hold,
    /// Whether a quick try has not been enough for its query.
    pub(super) is_hard: bool,
    /// How often its query has lost the nodes.
    pub(super) evictions: u8,
    /// The frame of its last call, and how many may begin before the next, going by its past calls.
    seen: u8,
    pub(super) patience: u8,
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

impl Ticket {
    /// A ticket that holds nothing yet.
    pub const fn new() -> Self {
        Self { hold: Hold::Nothing, is_hard: false, evictions: 0, seen: 0, patience: 0, number: 0 }
    }

    /// Learns how far apart its owner's calls are. A search that was lost to a gap of that length is
    /// waited for longer the next time.
    #[inline(always)]
    pub(super) fn note_visit(&mut self, frame: u8) {
        let gap = if self.hold == Hold::Nothing { 1 } else { frame.wrapping_sub(self.seen) };
        (self.seen, self.patience) = (frame, self.patience.max(gap));
    }

    /// The next query keeps what was learned of the gaps, less one frame, in case they have closed.
    #[inline(always)]
    pub(super) fn release(&mut self) {
        *self = Self { patience: self.patience.saturating_sub(1), ..Self::new() };
    }
}
