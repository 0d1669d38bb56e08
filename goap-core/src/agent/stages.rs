//! Actions that are assembled from behaviours.

use super::step::Mark;
use super::{Phase, Status, Step};
use crate::Domain;
use crate::time::nanos;
use core::fmt;
use core::time::Duration;

/// A sequence of stages, written out afresh on each tick. Only the stage that is due runs.
///
/// The [`Step`] remembers which that is, so a behaviour has no state of its own and is saved with
/// the agent. A behaviour that actions share is a function that adds its stages to a
/// `&mut Stages`. List the same stages on every tick of a step.
///
/// ```
/// use core::time::Duration;
/// use goap_core::{Domain, Stages, Status, Step};
///
/// fn animate<D: Domain>(stages: &mut Stages<'_, D>, clip: &str, length: Duration) {
///     stages.once(|| println!("playing {clip}")).wait(length);
/// }
///
/// fn open_door<D: Domain>(step: &mut Step<D>, dt: Duration, door_open: &mut bool) -> Status {
///     let mut stages = step.stages(dt);
///     animate(&mut stages, "reach", Duration::from_millis(300));
///     stages.once(|| *door_open = true).status()
/// }
/// ```
pub struct Stages<'a, D: Domain, T = ()> {
    step: &'a mut Step<D, T>,
    /// The tick's time goes to the first stage that runs; one that follows at once gets none.
    dt: Duration,
    listed: u16,
    status: Status,
}

/// What a stage knows of itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stage {
    first: bool,
    dt: Duration,
    elapsed: u64,
}

impl Stage {
    /// Whether this is its first tick: the one on which to give an order.
    pub fn is_first(&self) -> bool {
        self.first
    }

    /// The time it has on this tick.
    pub fn dt(&self) -> Duration {
        self.dt
    }

    /// The time it has had, counting this tick.
    pub fn elapsed(&self) -> Duration {
        Duration::from_nanos(self.elapsed)
    }
}

impl<D: Domain, T> Step<D, T> {
    /// Runs this tick of the approach, or of the action, as a sequence of stages.
    pub fn stages(&mut self, dt: Duration) -> Stages<'_, D, T> {
        Stages { step: self, dt, listed: 0, status: Status::Done }
    }
}

impl<D: Domain, T> Stages<'_, D, T> {
    /// Adds a stage that calls `behaviour` each tick until it is done. If it fails, so does the whole.
    pub fn run(&mut self, behaviour: impl FnOnce(Stage) -> Status) -> &mut Self {
        let step = &mut *self.step;
        if self.status == Status::Done && self.listed == step.stage {
            let dt = core::mem::take(&mut self.dt);
            step.stage_elapsed = step.stage_elapsed.saturating_add(nanos(dt));
            self.status = behaviour(Stage { first: !step.has(Mark::StageBegun), dt, elapsed: step.stage_elapsed });
            step.mark(Mark::StageBegun, self.status != Status::Done);
            if self.status == Status::Done {
                (step.stage, step.stage_elapsed) = (step.stage.saturating_add(1), 0);
            }
        }
        self.listed = self.listed.saturating_add(1);
        self
    }

    /// Adds a stage that calls `deed` once, and takes no time.
    pub fn once(&mut self, deed: impl FnOnce()) -> &mut Self {
        let dt = self.dt;
        self.run(|_| {
            deed();
            Status::Done
        });
        self.dt = dt;
        self
    }

    /// Adds a stage that lasts for `time`.
    pub fn wait(&mut self, time: Duration) -> &mut Self {
        self.run(|stage| if stage.elapsed >= nanos(time) { Status::Done } else { Status::Running })
    }

    /// Adds a stage that lasts until `condition` holds.
    pub fn until(&mut self, condition: impl FnOnce() -> bool) -> &mut Self {
        self.run(|_| if condition() { Status::Done } else { Status::Running })
    }

    /// Adds the stages of `stretch`, during which the step is uninterruptible.
    pub fn uninterruptible(&mut self, stretch: impl FnOnce(&mut Self)) -> &mut Self {
        let first = self.listed;
        stretch(self);
        if self.step.stage >= first {
            let declared = self.step.domain().uninterruptible(self.step.number());
            let always = declared && self.step.phase == Phase::Acting;
            self.step.set_interruptible(self.step.stage >= self.listed && !always);
        }
        self
    }

    /// The step that the stages belong to.
    pub fn step(&self) -> &Step<D, T> {
        self.step
    }

    /// `Done` once every stage is, for the actor to return.
    #[must_use]
    pub fn status(&self) -> Status {
        self.status
    }
}

impl<D: Domain, T> fmt::Debug for Stages<'_, D, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Stages").field("due", &self.step.stage).field("status", &self.status).finish_non_exhaustive()
    }
}
