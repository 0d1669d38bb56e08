//! The pieces that actions are made of. They keep no state: the step knows which stage is due.

use super::survivor::Domain;
use super::world::{Clip, PlaceId};
use crate::Point;
use goap_core::Status;
use std::time::Duration;

const SPEED: f32 = 3.0;
const GESTURE: Duration = Duration::from_millis(300);

pub type Stages<'a> = goap_core::Stages<'a, Domain, PlaceId>;

pub fn move_to(stages: &mut Stages, clip: &mut Clip, at: &mut Point, to: Point) {
    stages.once(|| *clip = Clip::Walk).run(|stage| at.walk(to, SPEED, stage.dt()));
}

pub fn animate(stages: &mut Stages, clip: &mut Clip, next: Clip, length: Duration) {
    stages.once(|| *clip = next).wait(length);
}

/// Reaches out, tries `deed`, and draws back. Nothing may cut in, or the world would have the
/// deed's result and the agent would not have its effects.
pub fn interact(stages: &mut Stages, clip: &mut Clip, deed: impl FnOnce() -> bool) {
    stages.uninterruptible(|stages| {
        animate(stages, clip, Clip::Reach, GESTURE);
        stages.run(|_| if deed() { Status::Done } else { Status::Failed });
        animate(stages, clip, Clip::Withdraw, GESTURE);
    });
}
