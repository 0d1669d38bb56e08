//! The agent: it senses, chooses a goal, plans and acts, and replans only when it has to.
//!
//! The files come in layers, each using only those before it:
//!
//! 1. Plain data: `event`, `waypoint`, `offer`, `step`, `route`, `itinerary`, `order`, `failures`, `pauses`, `goals` and their like.
//! 2. `optional`, what only some games ask for, behind a table that the others do not link.
//! 3. [`Agent`]. `control` and `status` are what a game sets and reads, and `binding` ties it to a loaded domain.
//!    The rest borrow the agent and its actor as a
//!    [`Call`]: `decide` (is anything due?), `search` (get a plan), `retry` (when to search again), `check` (does the
//!    plan still work?), `act` (run it), `trip` (its journey), `arrival` (may the step be entered?) and `retarget` (go to another candidate).

mod act;
mod actor;
mod allowance;
mod arrival;
mod binding;
mod check;
mod climb;
mod control;
mod decide;
mod errand;
mod event;
mod events;
mod failures;
mod goals;
mod hooks;
mod intent;
mod itinerary;
mod offer;
mod optional;
mod order;
mod pauses;
mod rests;
mod retarget;
mod retry;
mod route;
#[cfg(feature = "serde")]
mod save;
mod search;
mod stages;
mod standing;
mod status;
mod step;
mod text;
mod trip;
mod wants;
mod waypoint;

pub use actor::{Actor, Claim, Status};
pub use event::{Event, GoalEnd, Outcome, PlanReason, StepEnd};
pub use events::Events;
pub use hooks::ActorHooks;
pub use intent::Intent;
pub use offer::Offer;
pub use order::{Order, OrderError};
pub use stages::{Stage, Stages};
pub use standing::Standing;
pub use step::{Phase, Step};
pub use waypoint::Waypoint;

use crate::__private::{Array, Bits};
use crate::{ActionSet, AnyPlanner, Domain, Storage, Ticket};
use core::time::Duration;
use events::Kind;
use goals::Goals;
use optional::Optional;
use rests::Rests;
use route::Route;

/// One character's mind: its facts, its goal, its plan and the step it is on.
///
/// It owns no planner and allocates nothing, so thousands can share a planner per thread. `T` is
/// the game's handle for a target. Call [`stop`](Self::stop) before dropping an agent, so that its
/// action exits and its claim is released.
///
/// ```
/// use core::time::Duration;
/// use goap_core::{Actor, Agent, Planner, Status, goap};
///
/// goap! {
///     domain kitchen {
///         facts { water_hot: bool, tea: bool }
///         action boil { duration: 2s, effects: { water_hot = true } }
///         action brew { requires: water_hot, effects: { tea = true } }
///         goal have_tea { wants: tea }
///     }
/// }
///
/// struct Cook;
///
/// impl Actor<kitchen::Domain> for Cook {
///     fn tick(&mut self, action: kitchen::Action, _dt: Duration) -> Status {
///         println!("busy with {action}");
///         Status::Done
///     }
/// }
///
/// let mut planner = Planner::<kitchen::Domain, 64>::new();
/// let mut agent = Agent::<kitchen::Domain>::new(kitchen::State::new());
/// for _ in 0..3 {
///     agent.tick(&mut planner, &mut Cook, Duration::from_secs(1));
/// }
/// assert!(agent.state().tea());
/// ```
#[derive(Clone)]
// In this order, since a small core reaches only the first bytes of a struct in one instruction.
#[cfg_attr(optimize_for_size, repr(C))]
pub struct Agent<D: Domain, T = ()> {
    /// Why the current goal needs a new plan. No steps are then left, but a step may still run.
    broken: Option<PlanReason>,
    /// Something has happened that may call for another goal or plan.
    review_due: bool,
    /// The plan may no longer reach the goal.
    check_due: bool,
    paused: bool,
    /// A rest, the interval or a pause may be running, or a claim be fresh.
    is_timing: bool,
    state: D::State,
    /// The state when the agent last looked for changes.
    seen: D::Bits,
    goals: Goals<D>,
    optional: Option<&'static Optional<D>>,
    allowed: ActionSet<D>,
    /// Where the pending search starts, which is fixed once the planner has begun it.
    search_start: D::Bits,
    /// At least the facts that the rest of the plan reads.
    plan_reads: D::Bits,
    step: Option<Step<D, T>>,
    route: Route<D>,
    ticket: Ticket,
    rests: Rests<D>,
    /// What each site of the latest search stands for. A paused search goes on with these.
    offered: D::SiteIds,
    keeper: D::Keeper,
    /// It has been given a value of another loaded domain since its last call.
    was_misled: D::ByteIfLoaded,
}

impl<D: Domain, T> Agent<D, T> {
    /// An agent that knows `state`, has no goal yet, and may use every action.
    pub const fn new(state: D::State) -> Self {
        Self {
            state,
            seen: Bits::ZERO,
            optional: None,
            goals: Goals::FRESH,
            step: None,
            route: Route::NONE,
            plan_reads: Bits::FULL,
            broken: None,
            review_due: true,
            check_due: false,
            paused: false,
            is_timing: false,
            allowed: ActionSet::all(),
            rests: Rests::NONE,
            ticket: Ticket::new(),
            search_start: Bits::ZERO,
            offered: Array::ZERO,
            keeper: D::NO_KEEPER,
            was_misled: Array::ZERO,
        }
    }

    /// Senses, chooses a goal, plans if it has to, and acts for `dt`: [`decide`](Self::decide), then
    /// [`act`](Self::act).
    ///
    /// At most one step runs per tick. A goal counts as met on the tick after its last step, when
    /// the sensors have had their say.
    #[inline]
    pub fn tick<A: Actor<D, T> + ?Sized>(
        &mut self,
        planner: &mut AnyPlanner<D, impl Storage<D>>,
        actor: &mut A,
        dt: Duration,
    ) -> Events<D> {
        self.unless_paused(actor, |call| {
            call.decide(planner, dt);
            call.act(dt);
        })
    }

    /// The first half of a tick: senses, lets `dt` pass for rests, chooses a goal and plans.
    /// [`action`](Self::action) is then the thing to do.
    ///
    /// It may end a step, but never starts one, so it claims nothing.
    #[inline]
    pub fn decide<A: Actor<D, T> + ?Sized>(
        &mut self,
        planner: &mut AnyPlanner<D, impl Storage<D>>,
        actor: &mut A,
        dt: Duration,
    ) -> Events<D> {
        self.unless_paused(actor, |call| call.decide(planner, dt))
    }

    /// The second half of a tick: starts the next step if none is running, and runs it for `dt`.
    #[inline]
    pub fn act<A: Actor<D, T> + ?Sized>(&mut self, actor: &mut A, dt: Duration) -> Events<D> {
        self.unless_paused(actor, |call| {
            call.sense_before_claim();
            call.act(dt);
        })
    }

    /// For a game that runs actions itself, in place of [`act`](Self::act): claims and enters the
    /// next action, with no approach. It does nothing if an action has been entered already.
    pub fn start<A: Actor<D, T> + ?Sized>(&mut self, actor: &mut A) -> Events<D> {
        self.unless_paused(actor, |call| call.start())
    }

    /// Enters the action of a step whose approach the game has just finished, and lets no time pass.
    #[doc(hidden)]
    pub fn __arrive<A: Actor<D, T> + ?Sized>(&mut self, actor: &mut A) -> Events<D> {
        self.unless_paused(actor, |call| call.end_approach())
    }

    /// Ends the running step from outside; it does nothing if there is none. `Done` applies the
    /// action's effects, and otherwise the agent plans again.
    pub fn finish<A: Actor<D, T> + ?Sized>(&mut self, actor: &mut A, outcome: Outcome) -> Events<D> {
        self.call(actor, |call| {
            let why = match outcome {
                Outcome::Done => StepEnd::Done,
                Outcome::Failed => StepEnd::Failed,
                Outcome::Interrupted => StepEnd::Stopped,
            };
            if call.has_own_state() {
                call.settle_step(why, false);
            }
        })
    }

    /// Interrupts the step, even an uninterruptible one, and drops the plan, the goal, the order and
    /// any requested goals. The agent starts afresh if it is ticked again.
    pub fn stop<A: Actor<D, T> + ?Sized>(&mut self, actor: &mut A) -> Events<D> {
        self.cancel_order();
        (self.goals.requested, self.goals.searching) = (Bits::ZERO, Bits::ZERO);
        self.call(actor, |call| {
            call.end_step(StepEnd::Stopped);
            call.end_goal(GoalEnd::Stopped);
        })
    }

    #[inline(always)]
    fn unless_paused<A: Actor<D, T> + ?Sized>(
        &mut self,
        actor: &mut A,
        work: impl FnOnce(&mut Call<'_, D, T, A>),
    ) -> Events<D> {
        self.call(actor, |call| {
            if !call.agent.paused && call.has_own_state() {
                work(call);
            }
        })
    }

    #[inline(always)]
    fn call<A: Actor<D, T> + ?Sized>(&mut self, actor: &mut A, work: impl FnOnce(&mut Call<'_, D, T, A>)) -> Events<D> {
        let mut events = Events::none();
        self.bind();
        let call = &mut Call { domain: self.goals.domain, agent: self, actor, events: &mut events };
        work(call);
        call.report_other_domains();
        events
    }

    #[inline(always)]
    fn bits(&self) -> D::Bits {
        D::__pack(self.state)
    }

    #[inline(always)]
    fn is_interruptible(&self) -> bool {
        self.step.as_ref().is_none_or(Step::is_interruptible)
    }
}

impl<D: Domain, T> Default for Agent<D, T> {
    fn default() -> Self {
        Self::new(D::State::default())
    }
}

/// An agent with its actor, for the length of one call.
struct Call<'a, D: Domain, T, A: ?Sized> {
    domain: D,
    agent: &'a mut Agent<D, T>,
    actor: &'a mut A,
    events: &'a mut Events<D>,
}

impl<D: Domain, T, A: Actor<D, T> + ?Sized> Call<'_, D, T, A> {
    fn emit(&mut self, kind: Kind, subject: usize) {
        self.events.push(self.domain, kind, subject);
        if let Some(event) = kind.about(self.domain, subject) {
            self.actor.observe(event);
        }
    }
}
