//! Fair turns among callers of whom the planner keeps no list.
//!
//! Tickets that are turned away wait in rounds. Nobody from the next round is served while anybody
//! from the current one still waits, so the order in which callers come cannot starve one of them.

use super::ticket::{Hold, Ticket};

pub struct Rota {
    round: u16,
    /// Tickets of the current round that were turned away last frame and are not served yet.
    owed: u32,
    /// Tickets turned away in this frame, from the current round and from the next.
    waiting_now: u32,
    waiting_next: u32,
    /// The frame in which a ticket that does not call in every frame is likely to be back.
    awaited: Option<core::num::NonZero<u32>>,
}

/// A frame's number as [`Rota::awaited`] keeps it.
fn marked(frame: u16) -> Option<core::num::NonZero<u32>> {
    core::num::NonZero::new(u32::from(frame) + 1)
}

impl Rota {
    pub const EMPTY: Self = Self { round: 0, owed: 0, waiting_now: 0, waiting_next: 0, awaited: None };

    pub fn next_frame(&mut self, frame: u16) {
        self.owed = self.waiting_now;
        if self.owed == 0 {
            self.round = self.round.wrapping_add(1);
            self.owed = self.waiting_next;
        }
        if self.awaited == marked(frame) {
            (self.owed, self.awaited) = (self.owed.saturating_add(1), None);
        }
        (self.waiting_now, self.waiting_next) = (0, 0);
    }

    #[inline(always)]
    pub fn is_owed(&self) -> bool {
        self.owed > 0
    }

    /// For a ticket that waits in this rota.
    #[inline(always)]
    pub fn is_due(&self, ticket: &Ticket) -> bool {
        ticket.number != self.round.wrapping_add(1)
    }

    #[inline(always)]
    pub fn serve(&mut self) {
        self.owed = self.owed.saturating_sub(1);
    }

    pub(super) fn turn_away(&mut self, ticket: &mut Ticket, hold: Hold, frame: u16) {
        let is_due = ticket.hold == hold && self.is_due(ticket);
        if !is_due {
            (ticket.hold, ticket.number) = (hold, self.round.wrapping_add(1));
        }
        if ticket.patience > 1 {
            self.awaited = self.awaited.or(marked(frame.wrapping_add(ticket.patience)));
        } else if is_due {
            self.waiting_now = self.waiting_now.saturating_add(1);
        } else {
            self.waiting_next = self.waiting_next.saturating_add(1);
        }
    }
}
