//! A live inspector for [`goap_core`] agents, served as a web page from inside the game.
//!
//! Start an [`Inspector`], [`record`](Inspector::record) what each tick returns, and describe the
//! world in a [`Frame`] after each tick:
//!
//! ```
//! use goap_core::{Agent, Planner, goap};
//! use goap_inspect::Inspector;
//! use std::time::Duration;
//!
//! goap! {
//!     domain kitchen {
//!         facts { tea: bool }
//!         action brew { effects: { tea = true } }
//!         goal have_tea { wants: tea }
//!     }
//! }
//!
//! let inspector = Inspector::serve("kitchen", 0)?;
//! println!("{}", inspector.url());
//!
//! let (mut planner, dt) = (Planner::<kitchen::Domain, 64>::new(), Duration::from_millis(20));
//! let mut cook = Agent::<kitchen::Domain>::new(kitchen::State::new());
//! for _ in 0..3 {
//!     inspector.wait(dt);
//!     let events = cook.tick(&mut planner, &mut (), dt);
//!     inspector.record(1, &cook, events.iter());
//!     inspector.frame().agent(1, &cook).name("Cook").at([2.0, 3.0]);
//! }
//! # Ok::<(), goap_inspect::ServeError>(())
//! ```
//!
//! The page can pause the game, and change the tunings that the game hands to [`tune`](Inspector::tune). It cannot
//! change it in any other way.
//!
//! A [`Recorder`] takes the same calls, and writes a file that `goap replay` opens the page on.
//!
//! It needs threads and a listening socket, so it does not build for wasm.

#![forbid(unsafe_code)]

// The layers, each of which uses only those before it: `record`, `store`, `tape`, `views`, `server`, and this public face.
mod error;
mod frame;
mod record;
mod recorder;
mod replay;
mod report;
mod server;
mod store;
mod tape;
mod views;

pub use error::ServeError;
pub use frame::{AgentReport, Frame, TargetReport};
pub use recorder::{Keep, Recorder};
pub use tape::error::RecordingError;
#[doc(hidden)]
pub use {record::charter::Charter, replay::Replay};

use goap_core::{Agent, Domain, Event, SearchStats, Tuning};
use server::Server;
use server::api::Api;
use std::fmt;
use std::net::SocketAddr;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

/// A game's handle on its inspector. Clones share one server, which stops when the last is dropped.
///
/// One inspector serves any number of domains. An agent goes by the game's own id, which has to be
/// unique only within its domain.
#[derive(Clone)]
pub struct Inspector {
    api: Arc<Api>,
    server: Arc<Server>,
}

impl Inspector {
    /// Serves the page on `127.0.0.1:port`, from a thread of its own. Port 0 takes any free port.
    ///
    /// # Errors
    ///
    /// If the port is in use, or the system refuses a socket or a thread.
    pub fn serve(title: impl fmt::Display, port: u16) -> Result<Self, ServeError> {
        Self::of(Api::new(title.to_string(), true), port)
    }

    fn of(api: Api, port: u16) -> Result<Self, ServeError> {
        let api = Arc::new(api);
        let server = Server::start(port, api.clone()).map_err(|cause| ServeError { port, cause })?;
        Ok(Self { api, server: Arc::new(server) })
    }

    /// Where it listens.
    pub fn address(&self) -> SocketAddr {
        self.server.address
    }

    /// The page's address: `http://127.0.0.1:PORT`.
    pub fn url(&self) -> String {
        format!("http://{}", self.address())
    }

    /// Whether the agents should tick now: false while the page has paused the game, and true once
    /// for each of its steps. Ask once per turn of the game's loop. It never blocks.
    ///
    /// A pause ends by itself five seconds after the last page has gone. A frame that follows a `false`
    /// refreshes the page, but counts as no tick.
    #[must_use]
    pub fn should_tick(&self) -> bool {
        self.api.store.pace.grant_tick()
    }

    /// Whether the page has paused the game. It stays true during a step, and takes no turn.
    pub fn is_paused(&self) -> bool {
        self.api.store.pace.clock().paused
    }

    /// For a game without a clock of its own, in place of [`should_tick`](Self::should_tick): blocks
    /// until the next tick is due. Ticks come `tick_length` apart, scaled by the page's speed.
    pub fn wait(&self, tick_length: Duration) {
        self.api.store.pace.wait(tick_length);
    }

    /// Adds `events` to an agent's timeline. Call it right after the call that returned them, from
    /// any thread. It costs next to nothing when there are none.
    pub fn record<D: Domain, T>(&self, id: u64, agent: &Agent<D, T>, events: impl IntoIterator<Item = Event<D>>) {
        self.api.record(id, agent, events);
    }

    /// Puts a planner's work down to an agent, for the Load tab. Call it after [`record`](Self::record), with the
    /// planner's [`stats`](goap_core::AnyPlanner::stats) from before and after the agent's call.
    pub fn charge<D: Domain, T>(&self, id: u64, agent: &Agent<D, T>, before: SearchStats, after: SearchStats) {
        self.api.charge(id, agent, before, after);
    }

    /// Also writes all that the inspector is told to a file, for as long as the result is kept.
    ///
    /// # Errors
    ///
    /// If the file cannot be made, or another recording of this inspector is under way.
    pub fn record_to(&self, path: impl AsRef<Path>, keep: Keep) -> Result<Recorder, RecordingError> {
        Recorder::of(self.api.clone(), path.as_ref(), keep)
    }

    /// Lets the page change `tuning`, which it lists under `name`. Call it once per turn of the game's loop, for each
    /// kind of agent that has a tuning of its own.
    ///
    /// It returns true if it has changed `tuning`. Then hand that to the agents with [`Agent::set_tuning`].
    #[must_use]
    pub fn tune<D: Domain>(&self, name: &str, tuning: &mut Tuning<D>) -> bool {
        let before = *tuning;
        let (domain, domains) = (before.domain(), &self.api.domains);
        let number = domains.number_of(domain);
        let values = domain.tunables().map(|tunable| before.get(tunable));
        for (number, value) in
            self.api.store.tunings.exchange(number, name, values, |earlier| domains.succeeds(number, earlier))
        {
            // The server has checked the number and the value.
            *tuning = domain.tunables().nth(number).and_then(|it| tuning.with(it, value).ok()).unwrap_or(*tuning);
        }
        *tuning != before
    }

    /// Begins the picture of the world after a tick. The page gets it when the frame is dropped.
    pub fn frame(&self) -> Frame<'_> {
        Frame::new(&self.api)
    }
}

impl fmt::Debug for Inspector {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Inspector").field("address", &self.address()).finish_non_exhaustive()
    }
}
