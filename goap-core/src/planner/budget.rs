//! The expansions left in a frame, and whose turn it is to spend them.
//!
//! Tickets that are turned away wait in rounds. Nobody from the next round is served while anybody
//! from the current one still waits, so the order in which callers come cannot starve one of them.

/// A caller's place in a planner's queue, and its hold on a paused search.
///
/// Keep one beside each query that goes to [`advance`](crate::AnyPlanner::advance).
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Ticket {
    hold: Hold,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Hold {
    #[default]
    Nothing,
    Round(u32),
    Search(u32),
}

impl Ticket {
    /// A ticket that holds nothing yet.
    pub const fn new() -> Self {
        Self { hold: Hold::Nothing }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Paused {
    No,
    /// Its owner has come by in this frame.
    Tended,
    Untended,
}

pub struct Budget {
    limited: bool,
    paused: Paused,
    left: u32,
    round: u32,
    /// Tickets of the current round that were turned away last frame and are not served yet.
    owed: u32,
    /// Tickets turned away in this frame, from the current round and from the next.
    waiting_now: u32,
    waiting_next: u32,
}

impl Budget {
    pub const UNLIMITED: Self =
        Self { limited: false, paused: Paused::No, left: 0, round: 0, owed: 0, waiting_now: 0, waiting_next: 0 };

    pub fn refill(&mut self, expansions: u32) {
        self.owed = self.waiting_now;
        if self.owed == 0 {
            self.round = self.round.wrapping_add(1);
            self.owed = self.waiting_next;
        }
        (self.limited, self.left, self.waiting_now, self.waiting_next) = (true, expansions, 0, 0);
        self.paused = if self.paused == Paused::Tended { Paused::Untended } else { Paused::No };
    }

    #[inline(always)]
    pub fn drop_paused(&mut self) {
        self.paused = Paused::No;
    }

    #[inline]
    pub fn is_held_by(&self, ticket: &Ticket, search: u32) -> bool {
        self.paused != Paused::No && ticket.hold == Hold::Search(search)
    }

    /// The expansions that `ticket` may spend, or `None` if it has to wait.
    #[inline]
    pub fn admit(&mut self, ticket: &mut Ticket, holds_search: bool) -> Option<u32> {
        if !self.limited {
            return Some(u32::MAX);
        }
        if holds_search {
            self.paused = Paused::Tended;
            return (self.left > 0).then_some(self.left);
        }
        let next_round = Hold::Round(self.round.wrapping_add(1));
        let is_due = matches!(ticket.hold, Hold::Round(_)) && ticket.hold != next_round;
        if self.left > 0 && self.paused == Paused::No && (is_due || self.owed == 0) {
            self.owed = self.owed.saturating_sub(1);
            return Some(self.left);
        }
        if is_due {
            self.waiting_now = self.waiting_now.saturating_add(1);
        } else {
            self.waiting_next = self.waiting_next.saturating_add(1);
            ticket.hold = next_round;
        }
        None
    }

    /// Charges for a turn, at least one expansion so that a frame's work is bounded.
    #[inline]
    pub fn settle(&mut self, ticket: &mut Ticket, expansions: u32, paused_search: Option<u32>) {
        self.left = self.left.saturating_sub(expansions.max(1));
        (self.paused, ticket.hold) = match paused_search {
            Some(search) => (Paused::Tended, Hold::Search(search)),
            None => (Paused::No, Hold::Nothing),
        };
    }
}
