//! Lets the page pause and step the game.

use super::{GoapInspector, show::show};
use crate::GoapSet::{Act, Begin, Claim, Decide, Sense, Settle};
use bevy_app::prelude::*;
use bevy_ecs::message::{MessageRegistry, ShouldUpdateMessages, message_update_system};
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::InternedScheduleLabel;

#[derive(Resource, Default)]
struct Pace {
    is_paused: bool,
    schedules: Vec<Turns>,
    /// A step has been taken since the page's last picture.
    has_stepped: bool,
    /// How messages were being dropped before the pause.
    usual_updates: Option<ShouldUpdateMessages>,
}

/// A fixed schedule runs any number of times in a frame, so each counts its own steps.
struct Turns {
    schedule: InternedScheduleLabel,
    owed: u32,
    may_run: bool,
}

pub(super) fn register(app: &mut App, schedule: InternedScheduleLabel) {
    if !app.world().contains_resource::<Pace>() {
        // The page has one picture for all domains: one for each run of the first one's schedule, or for each step.
        app.init_resource::<Pace>()
            .add_systems(First, ask_page.before(message_update_system).before(Sense))
            .add_systems(schedule, show.after(Settle).run_if(|pace: Res<Pace>| !pace.is_paused))
            .add_systems(Last, show.after(Settle).run_if(|pace: Res<Pace>| pace.is_paused && pace.has_stepped));
    }
    let schedules = &mut app.world_mut().resource_mut::<Pace>().into_inner().schedules;
    if schedules.iter().any(|turns| turns.schedule == schedule) {
        return;
    }
    let number = schedules.len();
    schedules.push(Turns { schedule, owed: 0, may_run: true });
    let take_turn = move |mut pace: ResMut<Pace>| pace.take_turn(number);
    let may_run = move |pace: Res<Pace>| pace.schedules[number].may_run;
    app.add_systems(schedule, take_turn.before(Sense))
        .configure_sets(schedule, (Sense, Decide, Claim, Begin, Act, Settle).run_if(may_run));
}

impl Pace {
    fn take_turn(&mut self, schedule: usize) {
        let turns = &mut self.schedules[schedule];
        turns.may_run = !self.is_paused || turns.owed > 0;
        turns.owed = turns.owed.saturating_sub(1);
        self.has_stepped |= turns.may_run;
    }
}

fn ask_page(mut pace: ResMut<Pace>, running: Option<Res<GoapInspector>>, messages: Option<ResMut<MessageRegistry>>) {
    let was_paused = pace.is_paused;
    let inspector = running.as_ref().map(|running| &running.inspector);
    let may_tick = inspector.is_none_or(|inspector| inspector.should_tick());
    pace.is_paused = !may_tick || inspector.is_some_and(|inspector| inspector.is_paused());
    pace.has_stepped = false;
    let is_paused = pace.is_paused;
    for turns in &mut pace.schedules {
        turns.owed = if is_paused { turns.owed.saturating_add(may_tick.into()) } else { 0 };
    }

    // Messages wait until the sensors have run again, as they do for a fixed schedule.
    let Some(mut messages) = messages else { return };
    if is_paused || was_paused {
        let usual = std::mem::replace(&mut messages.should_update, ShouldUpdateMessages::Waiting);
        pace.usual_updates.get_or_insert(usual);
    } else if pace.usual_updates.take() == Some(ShouldUpdateMessages::Always) {
        messages.should_update = ShouldUpdateMessages::Always;
    }
}
