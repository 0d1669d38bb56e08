//! The expansions left in a frame, and whose turn it is to spend them.
//!
//! The planner's nodes hold one search, which may be paused. While they are taken, a search that may
//! be quick gets a short try in a small memory of its own, and part of the frame is kept for those.
//! Where even those queue, it gets a glance at once, which is enough for a plan of a step or two.

use super::rota::Rota;
use super::ticket::{Difficulty, Hold, Ticket};

/// The most expansions of a quick try.
pub const QUICK_EXPANSIONS: u32 = 64;

/// The most expansions of a glance. Glances may borrow a quarter of the next frame's budget.
const GLANCE_EXPANSIONS: u32 = 4;

/// A search gives way to a more urgent one only once it has been paused for this many frames, and a
/// ticket gives way only so often, so that every search ends.
const GRACE_FRAMES: u8 = 2;
const MOST_EVICTIONS: u8 = 3;

/// The search that the nodes hold between frames.
#[derive(Clone, Copy)]
struct Paused {
    number: u16,
    /// How many more frames may begin before its owner must be back.
    patience: u16,
    frames: u8,
    /// `i32::MAX` if it gives way to none.
    urgency: i32,
}

/// What a caller may do now, with so many expansions.
pub enum Turn {
    Wait,
    Resume(u32),
    Begin(u32),
    Try(u32),
    Glance(u32),
}

type Gate = fn(&mut Budget, &mut Ticket, i32, bool) -> Turn;

pub struct Budget {
    /// `None` until the first refill, so that a program without a budget links no queue.
    gate: Option<Gate>,
    is_paused: bool,
    paused: Paused,
    frame: u16,
    whole: u32,
    left: u32,
    /// The part of `left` that only quick tries may spend.
    reserved: u32,
    /// What glances have spent in this frame.
    borrowed: u32,
    /// What the searches with the nodes have spent beyond their turns, and later frames have yet to pay.
    debt: u32,
    for_nodes: Rota,
    for_tries: Rota,
}

impl Budget {
    pub const UNLIMITED: Self = Self {
        gate: None,
        is_paused: false,
        paused: Paused { number: 0, patience: 0, frames: 0, urgency: 0 },
        frame: 0,
        whole: 0,
        left: 0,
        reserved: 0,
        borrowed: 0,
        debt: 0,
        for_nodes: Rota::EMPTY,
        for_tries: Rota::EMPTY,
    };

    /// Without `may_allow_tries`, which is a constant, no code for them is linked.
    #[inline]
    pub fn refill(&mut self, expansions: u32, may_allow_tries: bool) {
        self.gate = Some(if may_allow_tries { Self::queue::<true> } else { Self::queue::<false> });
        self.frame = self.frame.wrapping_add(1);
        self.for_nodes.next_frame(self.frame);
        self.for_tries.next_frame(self.frame);
        (self.whole, self.left) = (expansions, expansions.saturating_sub(self.borrowed));
        self.borrowed = 0;
        self.reserved = if self.for_tries.is_owed() { expansions / 2 } else { 0 };
        if may_allow_tries {
            // It does not touch what is kept for the tries, so that a dear search holds up no quick one, and it leaves
            // one expansion, so that every frame gets further.
            let paid = self.debt.min(self.left.saturating_sub(self.reserved).saturating_sub(1));
            (self.debt, self.left) = (self.debt.wrapping_sub(paid), self.left.wrapping_sub(paid));
        }
        self.is_paused &= self.paused.patience > 0;
        self.paused.patience = self.paused.patience.saturating_sub(1);
        self.paused.frames = self.paused.frames.saturating_add(1);
    }

    #[inline(always)]
    pub fn drop_paused(&mut self) {
        self.is_paused = false;
    }

    /// Without `allows_tries` there is no eviction either.
    #[inline(always)]
    pub fn admit(&mut self, ticket: &mut Ticket, urgency: i32, allows_tries: bool) -> Turn {
        self.gate.map_or(Turn::Begin(u32::MAX), |gate| gate(self, ticket, urgency, allows_tries))
    }

    fn queue<const MAY_ALLOW_TRIES: bool>(&mut self, ticket: &mut Ticket, urgency: i32, allows_tries: bool) -> Turn {
        let allows_tries = MAY_ALLOW_TRIES && allows_tries;
        let holds_search = self.is_paused && ticket.hold == Hold::Search && ticket.number == self.paused.number;
        ticket.note_visit(self.frame);
        let spendable = if allows_tries { self.left.saturating_sub(self.reserved) } else { self.left };
        if holds_search {
            self.paused.patience = ticket.patience;
            return if spendable > 0 { Turn::Resume(spendable) } else { Turn::Wait };
        }
        if allows_tries && ticket.hold == Hold::Search {
            (ticket.proved, ticket.evictions) = (Difficulty::BeyondTry, ticket.evictions.saturating_add(1));
        }
        let may_try = allows_tries && ticket.proved != Difficulty::BeyondTry;
        let is_more_urgent = urgency > self.paused.urgency && self.paused.frames >= GRACE_FRAMES;
        let evicts = allows_tries && ticket.proved != Difficulty::Unknown && is_more_urgent;
        let is_due = ticket.hold == Hold::Nodes && self.for_nodes.is_due(ticket);
        // An eviction needs no budget, since the owner may come first in every frame and spend it all.
        let is_free = !self.is_paused && spendable > 0 && (is_due || !self.for_nodes.is_owed());
        if is_free || self.is_paused && evicts {
            self.for_nodes.serve();
            return Turn::Begin(spendable);
        }
        if may_try {
            return self.admit_to_try(ticket);
        }
        self.for_nodes.turn_away(ticket, Hold::Nodes, self.frame);
        Turn::Wait
    }

    /// A try is made whole or not at all, so that one that fails shows the search to be hard.
    fn admit_to_try(&mut self, ticket: &mut Ticket) -> Turn {
        let expansions = QUICK_EXPANSIONS.min(self.whole / 2).max(1);
        let is_due = ticket.hold == Hold::Try && self.for_tries.is_due(ticket);
        if self.left >= expansions && (is_due || !self.for_tries.is_owed()) {
            self.for_tries.serve();
            return Turn::Try(expansions);
        }
        let glance = GLANCE_EXPANSIONS.min(self.whole / 48).max(2);
        if ticket.proved == Difficulty::Unknown && self.borrowed.saturating_add(glance) <= self.whole / 4 {
            return Turn::Glance(glance);
        }
        self.for_tries.turn_away(ticket, Hold::Try, self.frame);
        Turn::Wait
    }

    /// Charges for a turn, at least one expansion so that a frame's work is bounded.
    #[inline(always)]
    fn charge(&mut self, expansions: u32) {
        self.left = self.left.saturating_sub(expansions.max(1));
    }

    /// Takes note of what a turn has spent beyond its `allowance`, and returns the rest.
    #[inline]
    pub fn defer_excess(&mut self, spent: u32, allowance: u32) -> u32 {
        // More than a frame's worth is forgiven, since a budget that is too small for one expansion could never pay it.
        self.debt = self.debt.saturating_add(spent.saturating_sub(allowance)).min(self.whole);
        spent.min(allowance)
    }

    /// Ends a turn with the nodes.
    #[inline]
    pub fn settle(&mut self, ticket: &mut Ticket, expansions: u32, is_paused: bool, is_new: bool, urgency: i32) {
        self.charge(expansions);
        self.is_paused = is_paused;
        if !is_paused {
            return ticket.release();
        }
        if is_new {
            let urgency = if ticket.evictions < MOST_EVICTIONS { urgency } else { i32::MAX };
            self.paused =
                Paused { number: self.paused.number.wrapping_add(1), patience: ticket.patience, frames: 0, urgency };
        }
        (ticket.hold, ticket.number) = (Hold::Search, self.paused.number);
    }

    pub fn settle_glance(&mut self, ticket: &mut Ticket, expansions: u32, is_answered: bool) {
        self.borrowed = self.borrowed.saturating_add(expansions.max(1));
        if is_answered {
            ticket.release();
        } else {
            ticket.proved = Difficulty::BeyondGlance;
            self.for_tries.turn_away(ticket, Hold::Try, self.frame);
        }
    }

    pub fn settle_try(&mut self, ticket: &mut Ticket, expansions: u32, is_answered: bool) {
        self.charge(expansions);
        self.reserved = if self.for_tries.is_owed() { self.reserved.saturating_sub(expansions) } else { 0 };
        if is_answered {
            ticket.release();
        } else {
            ticket.proved = Difficulty::BeyondTry;
            self.for_nodes.turn_away(ticket, Hold::Nodes, self.frame);
        }
    }
}
