//! Shows activities a pause of `Time<Virtual>`, during which a fixed schedule does not run at all.

use crate::clock::Clock;
use crate::{Activity, GoapAgent};
use bevy_ecs::prelude::*;
use goap_core::Domain;

pub(crate) fn follow_pause<D: Domain>(
    mut agents: Query<(&GoapAgent<D>, &mut Activity<D>)>,
    clock: Clock,
    mut was_paused: Local<bool>,
) {
    let is_paused = clock.is_paused();
    if std::mem::replace(&mut *was_paused, is_paused) || is_paused {
        for (agent, activity) in &mut agents {
            activity.map_unchanged(|activity| &mut activity.paused).set_if_neq(is_paused || agent.is_paused());
        }
    }
}
