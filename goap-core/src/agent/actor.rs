//! The game's side of an agent.

use super::{Event, Intent, Offer, Outcome, Step, Waypoint};
use crate::{ActionSet, Domain, Plan};
use core::time::Duration;

/// How an action, an approach or a stage is getting on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Status {
    /// It needs more ticks.
    Running,
    /// It has succeeded.
    Done,
    /// It cannot succeed.
    Failed,
}

/// The answer to [`Actor::claim`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Claim<T> {
    /// The step needs no handle.
    Nothing,
    /// The step keeps this handle until it ends.
    Granted(T),
    /// Ask again next tick.
    Wait,
    /// The step fails, without `enter`.
    Refused,
}

/// What was found is granted; finding nothing is a refusal.
impl<T> From<Option<T>> for Claim<T> {
    fn from(found: Option<T>) -> Self {
        found.map_or(Self::Refused, Self::Granted)
    }
}

/// What an [`Agent`](super::Agent) senses and acts through: normally a view that borrows the world
/// for one tick. Every method has a default, and `()` is an actor that has only those.
///
/// A step runs `claim`, `approach`, `enter`, `tick`, `exit` and `release`. However it ends, each
/// `enter` gets one `exit`, and each step that called `claim` gets one `release`. `T` is the game's
/// handle for a target, such as an index or an entity.
#[allow(unused_variables)]
pub trait Actor<D: Domain, T = ()> {
    /// Writes what the world says into the agent's facts, at the start of each tick.
    ///
    /// It is also called around the claim of a step that has a target and rests on sensed facts, to learn what the
    /// claim changed. So it should read the world, and leave the passing of time to the game.
    fn sense(&mut self, state: &mut D::State) {}

    /// Starts `action`.
    fn enter(&mut self, action: D::Action) {}

    /// Runs `action` for `dt`.
    ///
    /// An action with a `duration` lasts just that long unless it fails: after an early `Done` the
    /// agent waits out the time without calling this again.
    fn tick(&mut self, action: D::Action, dt: Duration) -> Status {
        Status::Done
    }

    /// Ends `action`.
    fn exit(&mut self, action: D::Action, outcome: Outcome) {}

    /// Finds and reserves what `action` needs. `target` is the kind in its `at`.
    fn claim(&mut self, action: D::Action, target: Option<D::Target>) -> Claim<T> {
        Claim::Nothing
    }

    /// Moves towards the step's target, each tick until `Done`. Only actions with an `at` have this phase.
    fn approach(&mut self, step: &mut Step<D, T>, dt: Duration) -> Status {
        Status::Done
    }

    /// Whether what `handle` stands for is still there; if not, the step fails. It is asked each
    /// tick, except while the step is uninterruptible.
    fn is_present(&mut self, action: D::Action, handle: &T) -> bool {
        true
    }

    /// Gives back what `claim` granted, or the place in a line where it said to wait.
    fn release(&mut self, action: D::Action, handle: Option<T>) {}

    /// [`claim`](Self::claim), with the candidate that the plan chose and the steps that follow. Implement one of the two.
    ///
    /// If it refuses a candidate, the agent asks again at once for each other one on offer, best first.
    fn claim_step(&mut self, intent: &mut Intent<'_, D>) -> Claim<T> {
        self.claim(intent.action(), intent.target())
    }

    /// [`enter`](Self::enter), with the step and its handle. Implement one of the two.
    fn enter_step(&mut self, step: &mut Step<D, T>) {
        self.enter(step.action());
    }

    /// [`tick`](Self::tick), with the step, its handle and its [stages](Step::stages). Implement one of the two.
    fn tick_step(&mut self, step: &mut Step<D, T>, dt: Duration) -> Status {
        self.tick(step.action(), dt)
    }

    /// [`exit`](Self::exit), with the step and its handle. Implement one of the two.
    fn exit_step(&mut self, step: &Step<D, T>, outcome: Outcome) {
        self.exit(step.action(), outcome);
    }

    /// How long `action` stays out of plans after a step of it has ended. The default is a second
    /// after a failure and no time otherwise; a rest after `Done` is a cooldown.
    fn rest(&mut self, action: D::Action, outcome: Outcome) -> Duration {
        if outcome == Outcome::Failed { Duration::from_secs(1) } else { Duration::ZERO }
    }

    /// The actions that share the [`rest`](Self::rest) of `action`, such as its
    /// [family](ActionSet::family). By default it rests alone.
    fn rests_with(&mut self, action: D::Action, outcome: Outcome) -> ActionSet<D> {
        ActionSet::empty()
    }

    /// The actions that may serve `goal`.
    fn actions_for(&mut self, goal: D::Goal) -> ActionSet<D> {
        ActionSet::all()
    }

    /// As [`Hooks::added_cost`](crate::Hooks::added_cost), for this agent's searches.
    fn added_cost(&mut self, action: D::Action) -> Option<u32> {
        Some(0)
    }

    /// As [`Hooks::travel`](crate::Hooks::travel), for this agent's searches.
    fn travel(&mut self, from: Option<D::Target>, to: D::Target) -> Option<u32> {
        Some(0)
    }

    /// [`travel`](Self::travel), between instances. Implement one of the two.
    ///
    /// Where journeys have effects it is also asked as a step sets off, and how far is left whenever a sensed clock moves.
    /// It may be asked about what an earlier offer had: give `None` if that is gone.
    fn travel_between(&mut self, from: Option<Waypoint<D>>, to: Waypoint<D>) -> Option<u32> {
        self.travel(from.map(Waypoint::target), to.target())
    }

    /// Adds to `offer` the free instances of a target that is declared with `#[candidates]`. Adding none vetoes the target.
    fn candidates(&mut self, target: D::Target, offer: &mut Offer) {
        offer.leave_open();
    }

    /// Whether a claim would now find something better than what `step` is on its way to; if so, the step starts again.
    ///
    /// It is asked when the agent [reconsiders](super::Agent::reconsider), of a step that has no candidate.
    fn has_better_target(&mut self, step: &Step<D, T>) -> bool {
        false
    }

    /// Hears each event as it happens. What a goal holds over several steps is best given back here.
    fn observe(&mut self, event: Event<D>) {}

    /// Sees each new plan, right after its `Planned` or `OrderPlanned` event.
    fn observe_plan(&mut self, plan: &Plan<D>) {}
}

impl<D: Domain, T> Actor<D, T> for () {}
