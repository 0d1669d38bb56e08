//! How a game records itself.

use crate::server::api::Api;
use crate::tape::writer::Writing;
use crate::{Frame, RecordingError};
use goap_core::{Agent, Domain, Event, SearchStats};
use std::fmt;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

/// How much of a game a recording keeps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Keep(Option<u64>);

impl Keep {
    /// Every tick.
    pub const ALL: Self = Self(None);

    /// At least the last `duration` of a game whose ticks are `tick_length` apart.
    pub fn last(duration: Duration, tick_length: Duration) -> Self {
        Self(Some(duration.as_nanos().div_ceil(tick_length.as_nanos().max(1)).try_into().unwrap_or(u64::MAX)))
    }
}

/// Writes a game's agents to a file, which `goap replay` opens. Dropping it finishes the file.
///
/// It is told of the game as an [`Inspector`](crate::Inspector) is, and writes from a thread of its own. If that fails,
/// as on a full disk, the recording stops and the game goes on.
///
/// ```no_run
/// # use goap_core::{Agent, Planner, goap};
/// # use std::time::Duration;
/// # goap! { domain kitchen { facts { tea: bool } action brew { effects: { tea = true } } goal served { wants: tea } } }
/// # let (mut cook, mut planner) = (Agent::<kitchen::Domain>::default(), Planner::<_, 8>::new());
/// use goap_inspect::{Keep, Recorder};
///
/// let dt = Duration::from_millis(20);
/// let recorder = Recorder::create("kitchen", "kitchen.goaprec", Keep::last(Duration::from_secs(600), dt))?;
/// for _ in 0..3 {
///     let events = cook.tick(&mut planner, &mut (), dt);
///     recorder.record(1, &cook, events.iter());
///     recorder.frame().agent(1, &cook).name("Cook");
/// }
/// recorder.finish()?;
/// # Ok::<(), goap_inspect::RecordingError>(())
/// ```
pub struct Recorder {
    api: Arc<Api>,
    writing: Writing,
}

impl Recorder {
    /// Starts a recording at `path`, in place of any file that is there. It opens no port: for a page as well, call
    /// [`Inspector::record_to`](crate::Inspector::record_to).
    ///
    /// # Errors
    ///
    /// If the file cannot be made.
    pub fn create(title: impl fmt::Display, path: impl AsRef<Path>, keep: Keep) -> Result<Self, RecordingError> {
        Self::of(Arc::new(Api::new(title.to_string(), false)), path.as_ref(), keep)
    }

    pub(crate) fn of(api: Arc<Api>, path: &Path, Keep(ticks): Keep) -> Result<Self, RecordingError> {
        Ok(Self { writing: Writing::start(api.store.clone(), path, ticks)?, api })
    }

    /// As [`Inspector::record`](crate::Inspector::record).
    pub fn record<D: Domain, T>(&self, id: u64, agent: &Agent<D, T>, events: impl IntoIterator<Item = Event<D>>) {
        self.api.record(id, agent, events);
    }

    /// As [`Inspector::charge`](crate::Inspector::charge).
    pub fn charge<D: Domain, T>(&self, id: u64, agent: &Agent<D, T>, before: SearchStats, after: SearchStats) {
        self.api.charge(id, agent, before, after);
    }

    /// As [`Inspector::frame`](crate::Inspector::frame).
    pub fn frame(&self) -> Frame<'_> {
        Frame::new(&self.api)
    }

    /// Why the recording has stopped, if it has. The file opens up to there.
    pub fn error(&self) -> Option<&RecordingError> {
        self.writing.error()
    }

    /// Writes what is left, and closes the file.
    ///
    /// # Errors
    ///
    /// If the recording has stopped early, or its end cannot be written.
    pub fn finish(mut self) -> Result<(), RecordingError> {
        self.writing.finish();
        self.error().cloned().map_or(Ok(()), Err)
    }
}

impl fmt::Debug for Recorder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Recorder").field("error", &self.error()).finish_non_exhaustive()
    }
}
