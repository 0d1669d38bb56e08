//! How a survivor senses, finds targets and carries out each action.

use super::behaviours::{animate, interact, move_to};
use super::survivor::{Action, Domain, Need, State, Target};
use super::world::{Body, Clip, PlaceId, Yard};
use goap_core::{Actor, Claim, Outcome, Status, Step};
use std::time::Duration;

/// One survivor's view of the world, for one tick.
pub struct View<'a> {
    pub id: u64,
    pub body: &'a mut Body,
    pub yard: &'a mut Yard,
}

impl Actor<Domain, PlaceId> for View<'_> {
    fn sense(&mut self, state: &mut State) {
        for (&need, lack) in Need::ALL.iter().zip(self.body.lack) {
            state.set_lack(need, lack as i32);
        }
        state.set_raid(self.yard.raid > 0);
        state.set_fence_broken(self.yard.gaps > 0);
    }

    /// With no usable place of the kind, this vetoes the action and the planner finds another way.
    fn travel(&mut self, from: Option<Target>, to: Target) -> Option<u32> {
        let nearest = |kind, near| self.yard.position(self.yard.find(kind, near)?);
        let from = from.map_or(Some(self.body.at), |kind| nearest(kind, self.body.at))?;
        Some(from.cost_to(nearest(to, from)?))
    }

    /// Only a bed is reserved. A crate goes to whoever reaches it first.
    fn claim(&mut self, _: Action, target: Option<Target>) -> Claim<PlaceId> {
        let Some(kind) = target else { return Claim::Nothing };
        let found = self.yard.find(kind, self.body.at);
        if kind == Target::Bed { self.yard.beds.claim(self.id, |bed| Some(bed) == found) } else { found }.into()
    }

    fn is_present(&mut self, action: Action, &place: &PlaceId) -> bool {
        action != Action::SearchCrate || self.yard.is_usable(place)
    }

    fn approach(&mut self, step: &mut Step<Domain, PlaceId>, dt: Duration) -> Status {
        let Some(to) = step.handle().and_then(|&place| self.yard.position(place)) else { return Status::Failed };
        let stages = &mut step.stages(dt);
        move_to(stages, &mut self.body.clip, &mut self.body.at, to);
        stages.status()
    }

    fn tick_step(&mut self, step: &mut Step<Domain, PlaceId>, dt: Duration) -> Status {
        let (action, place) = (step.action(), step.handle().copied());
        let (stages, Body { clip, lack, .. }, yard) = (&mut step.stages(dt), &mut *self.body, &mut *self.yard);
        let (pose, seconds) = pose(action);
        animate(stages, clip, pose, Duration::from_secs(seconds));
        match action {
            // The bucket comes up empty now and then.
            Action::DrawWater => interact(stages, clip, || yard.rng.u32(..5) > 0),
            Action::SearchCrate => interact(stages, clip, || place.is_some_and(|place| yard.take_ration(place))),
            Action::Forage | Action::FetchPlank => interact(stages, clip, || true),
            Action::Mend => interact(stages, clip, || yard.gaps.checked_sub(1).map(|left| yard.gaps = left).is_some()),
            Action::Hide => _ = stages.until(|| yard.raid == 0),
            Action::Drink => _ = stages.once(|| lack[Need::Water as usize] = 0.0),
            Action::Eat => _ = stages.once(|| lack[Need::Food as usize] = 0.0),
            Action::Sleep | Action::Doze => _ = stages.once(|| lack[Need::Rest as usize] = 0.0),
            Action::WarmUp => _ = stages.once(|| lack[Need::Calm as usize] = 0.0),
        }
        stages.status()
    }

    fn release(&mut self, _: Action, _: Option<PlaceId>) {
        self.yard.beds.release(self.id);
        self.body.clip = Clip::Stand;
    }

    /// No action has to rest after a failure: `travel` already rules out what is used up.
    fn rest(&mut self, _: Action, _: Outcome) -> Duration {
        Duration::ZERO
    }
}

/// The animation with which an action begins, and its length in seconds.
fn pose(action: Action) -> (Clip, u64) {
    match action {
        Action::DrawWater => (Clip::Crank, 2),
        Action::SearchCrate | Action::FetchPlank => (Clip::Rummage, 1),
        Action::Forage => (Clip::Rummage, 5),
        Action::Drink | Action::Eat => (Clip::Swallow, 1),
        Action::Sleep => (Clip::Lie, 8),
        Action::Doze => (Clip::Lie, 16),
        Action::WarmUp => (Clip::Crouch, 4),
        Action::Hide => (Clip::Crouch, 1),
        Action::Mend => (Clip::Hammer, 3),
    }
}
