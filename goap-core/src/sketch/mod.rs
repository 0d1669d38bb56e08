//! The sketch: a way to get each thing, and how often each operator then runs, in no order.
//!
//! It is no bound, only a good guess, which finds a plan soon where the bounds would take too long. Without counts
//! it is the relaxed plan of FF (Hoffmann and Nebel, "The FF Planning System", JAIR 2001). With them it is what a
//! player works out from a recipe book.
//!
//! | Part | Answers |
//! |---|---|
//! | `market` | What does one more of each thing take? |
//! | `picks` | Which ways are to be taken, whatever the market says? |
//! | `counts` | How often does each operator run? |
//! | `priming` | What do they lack to get going? |
//! | `agenda`, `pursuit` | Which of those steps should come next? |

mod agenda;
mod counts;
mod market;
mod picks;
mod priming;
mod pursuit;

pub use counts::{Choice, Outline};
pub use picks::{Picks, PicksRoom};

use crate::memory::{records, room};
use crate::outlook::{Outlook, Scope};
use crate::task::{Context, Goal, Task};
use crate::travel::Ground;
use agenda::{Advice, Agenda, AgendaRoom};
use counts::{Basis, Counts, CountsRoom};
use market::{Market, MarketRoom};
use pursuit::{Pursuit, PursuitRoom, Trail};

/// What is tight shows a layer at a time. Whatever is left shows in the next state's sketch.
const MOST_REPRICINGS: u32 = 4;

records! {
    /// How one sketch differs from another of the same state.
    pub struct Taste {
        pub whim: u32,
        pub uses_picks: bool,
    }
}

/// An order in which to try a sketch's steps.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Order {
    Nearest,
    /// Whatever has the nearest deadline.
    Urgent,
    /// With the inputs fetched for at most so much of a product at once.
    Pursuit(u32),
}

room! {
    pub struct Sketch in SketchRoom {
        values {
            goal: u32,
        }
        sets {
            /// What was tight in the latest sketch of the start.
            tight_at_start: ResourceWords,
        }
        parts {
            pub market: Market in MarketRoom,
            pub picks: Picks in PicksRoom,
            pub counts: Counts in CountsRoom,
            agenda: Agenda in AgendaRoom,
            pursuit: Pursuit in PursuitRoom,
        }
    }
}

impl Sketch<'_> {
    /// For a new task.
    pub fn begin(&mut self, scope: Scope<'_>) {
        self.picks.reset(scope.task);
        self.counts.reset(scope);
        self.tight_at_start.reset(scope.task.resources.count());
    }

    /// Forgets what was found to be tight in other states than the start.
    pub fn return_to_start(&mut self, task: &Task<'_>) {
        for resource in 0..task.resources.count() {
            self.market.goods[resource].is_tight = self.tight_at_start.contains(resource);
        }
    }

    /// Keeps what is tight now, for each later sketch of the start.
    pub fn remember_start(&mut self, task: &Task<'_>) {
        for resource in (0..task.resources.count()).filter(|&resource| self.market.goods[resource].is_tight) {
            self.tight_at_start.insert(resource);
        }
    }

    /// `None` if no goal could be reached even if nothing were used up.
    pub fn draw(
        &mut self,
        task: &Task<'_>,
        outlook: &mut Outlook<'_>,
        state: &[u64],
        taste: Taste,
        cx: &mut Context<'_>,
    ) -> Option<Outline> {
        for _ in 0..MOST_REPRICINGS {
            let scope = Scope { task, live: &outlook.live };
            self.market.open_at(scope, state, taste.whim, &mut outlook.tours, &mut Ground { task, cx });
            let priced =
                (0..task.goals.count()).filter_map(|goal| Some((self.price_of(task, &task.goals[goal])?, goal)));
            *self.goal = priced.min()?.1;
            if !self.recount(scope, state, taste, cx).has_tightened {
                break;
            }
        }
        Some(self.prime(Scope { task, live: &outlook.live }, state, taste, cx))
    }

    /// At the prices of the latest [`draw`](Self::draw), which was for this `state`.
    pub fn recount(&mut self, scope: Scope<'_>, state: &[u64], taste: Taste, cx: &mut Context<'_>) -> Outline {
        let picks = taste.uses_picks.then_some(&self.picks);
        self.counts.find(
            &mut Basis { scope, market: &mut self.market, picks, state },
            &scope.task.goals[*self.goal],
            cx,
        )
    }

    fn price_of(&self, task: &Task<'_>, goal: &Goal) -> Option<u64> {
        task.wants.span(goal.wants).iter().try_fold(0u64, |sum, want| {
            let good = &self.market.goods[want.resource];
            Some(sum.saturating_add(good.price_of(want.level.saturating_sub(good.level))?))
        })
    }

    /// Adds to the latest counts what they lack to get going.
    pub fn prime(&mut self, scope: Scope<'_>, state: &[u64], taste: Taste, cx: &mut Context<'_>) -> Outline {
        let picks = taste.uses_picks.then_some(&self.picks);
        self.counts.prime(&mut Basis { scope, market: &mut self.market, picks, state }, cx)
    }

    /// Readies it to give [advice](Self::advise) on the latest counts.
    pub fn begin_trial(&mut self, scope: Scope<'_>, order: Order) {
        self.agenda.begin(&self.counts);
        if let Order::Pursuit(batch) = order {
            self.pursuit.begin(scope, batch);
        }
    }

    /// The steps to take next in `state`.
    pub fn advise(
        &mut self,
        task: &Task<'_>,
        outlook: &mut Outlook<'_>,
        order: Order,
        state: &[u64],
        cx: &mut Context<'_>,
    ) -> Option<Advice> {
        let Order::Pursuit(batch) = order else {
            return self.agenda.next(&self.market, order, state, &mut outlook.tours, &mut Ground { task, cx });
        };
        let trail = Trail {
            scope: Scope { task, live: &outlook.live },
            market: &self.market,
            agenda: &self.agenda,
            goal: &task.goals[*self.goal],
            state,
        };
        let advice = self.pursuit.next(trail, cx)?;
        if batch < u32::MAX {
            return Some(advice);
        }
        // With room for everything, all that can be done at a place is done before leaving it.
        let whole = Advice { steps: advice.steps.max(self.agenda.left[advice.operator]), ..advice };
        Some(if task.makes_goods(&task.operators[advice.operator]) {
            whole
        } else {
            self.agenda.next_at_hand(task, state).unwrap_or(advice)
        })
    }

    /// Notes that so many of the `advised` steps were taken, which left `state`.
    pub fn note_taken(&mut self, scope: Scope<'_>, order: Order, advised: Advice, steps: u32, state: &[u64]) {
        self.agenda.note_taken(scope.task, advised, steps);
        if steps == 0 && matches!(order, Order::Pursuit(_)) {
            self.pursuit.note_refusal(Trail {
                scope,
                market: &self.market,
                agenda: &self.agenda,
                goal: &scope.task.goals[*self.goal],
                state,
            });
        }
    }

    /// Whether the latest pursuit was stopped by a lack of room.
    pub fn lacks_room(&self) -> bool {
        self.pursuit.lacks_room()
    }

    /// The order to try after one that has not reached the goal.
    pub fn next_order(&self, task: &Task<'_>, order: Order) -> Option<Order> {
        match order {
            Order::Nearest if task.has_deadlines() => Some(Order::Urgent),
            Order::Nearest | Order::Urgent => Some(Order::Pursuit(u32::MAX)),
            Order::Pursuit(_) => self.pursuit.smaller_batch().map(Order::Pursuit),
        }
    }
}
