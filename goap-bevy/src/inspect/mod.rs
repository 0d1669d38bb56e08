//! The web inspector, as a plugin.

mod pace;
mod show;
mod tune;

use crate::tunings::may_have_tunables;
use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::InternedScheduleLabel;
use goap_core::Domain;
use goap_inspect::{Inspector, Keep, Recorder, RecordingError};
use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;

type Locate = dyn Fn(&World, Entity) -> Option<[f32; 2]> + Send + Sync;

/// Serves a live page about the agents of every [`GoapPlugin`](crate::GoapPlugin), on `127.0.0.1`.
///
/// It prints the page's address at startup. Agents go by their [`Name`]s, and while the page has
/// paused the game no system in a [`GoapSet`](crate::GoapSet) runs, and no message is dropped.
pub struct GoapInspectorPlugin {
    port: u16,
    may_tune: bool,
    recording: Option<(PathBuf, Keep)>,
    locate: Arc<Locate>,
}

impl GoapInspectorPlugin {
    /// An inspector on any free port, without a map.
    pub fn new() -> Self {
        Self { port: 0, may_tune: false, recording: None, locate: Arc::new(|_, _| None) }
    }

    /// Serves on `port`. If that fails, the error goes to Bevy's error handler.
    #[must_use]
    pub fn with_port(mut self, port: u16) -> Self {
        self.port = port;
        self
    }

    /// Lets the page change the game's [`Tunings`](crate::Tunings): the common one and each named one.
    #[must_use]
    pub fn with_tuning(mut self) -> Self {
        self.may_tune = true;
        self
    }

    /// Also writes the agents to `path`, for `goap replay`. If the file cannot be made, the error goes to Bevy's error handler.
    #[must_use]
    pub fn with_recording(mut self, path: impl Into<PathBuf>, keep: Keep) -> Self {
        self.recording = Some((path.into(), keep));
        self
    }

    /// Draws the agents and targets that have a `P`, and the chosen agent's route, on a map, where `y` grows downward.
    #[must_use]
    pub fn with_position<P: Component>(mut self, position: impl Fn(&P) -> [f32; 2] + Send + Sync + 'static) -> Self {
        self.locate = Arc::new(move |world, entity| world.get(entity).map(&position));
        self
    }
}

impl Plugin for GoapInspectorPlugin {
    fn build(&self, app: &mut App) {
        let (port, may_tune, locate, recording) =
            (self.port, self.may_tune, self.locate.clone(), self.recording.clone());
        app.add_systems(PreStartup, move |mut commands: Commands| -> Result {
            let inspector = Inspector::serve("Bevy", port)?;
            let recorder = recording.as_ref().map(|(path, keep)| inspector.record_to(path, *keep)).transpose()?;
            eprintln!("goap inspector: {}", inspector.url());
            commands.insert_resource(GoapInspector {
                recorder: recorder.map(Arc::new),
                inspector,
                may_tune,
                locate: locate.clone(),
            });
            Ok(())
        });
    }
}

impl Default for GoapInspectorPlugin {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for GoapInspectorPlugin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("GoapInspectorPlugin").field("port", &self.port).finish_non_exhaustive()
    }
}

/// The running inspector, from `Startup` on. Removing this resource stops it, and finishes its recording.
#[derive(Resource, Clone)]
pub struct GoapInspector {
    recorder: Option<Arc<Recorder>>,
    inspector: Inspector,
    may_tune: bool,
    locate: Arc<Locate>,
}

impl GoapInspector {
    /// The page's address: `http://127.0.0.1:PORT`.
    pub fn url(&self) -> String {
        self.inspector.url()
    }

    /// Why its recording has stopped, if it has. The file opens up to there.
    pub fn recording_error(&self) -> Option<&RecordingError> {
        self.recorder.as_ref()?.error()
    }
}

impl fmt::Debug for GoapInspector {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("GoapInspector").field(&self.inspector).finish()
    }
}

/// Readies a domain for an inspector, whose plugin may come before or after, or never.
pub(crate) fn register<D: Domain, P: Component>(app: &mut App, schedule: InternedScheduleLabel) {
    pace::register(app, schedule);
    show::register::<D, P>(app);
    if may_have_tunables::<D>() {
        app.add_systems(First, tune::take_changes::<D>);
    }
}
