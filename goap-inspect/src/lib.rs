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
//! The page can pause the game, and cannot change it in any other way.

#![forbid(unsafe_code)]

mod api;
mod assets;
mod card;
mod catalog;
mod costs;
mod error;
mod filter;
mod frame;
mod graph;
mod history;
mod layout;
mod map;
mod pace;
mod scene;
mod server;
mod shared;
mod snapshot;
mod view;
mod what_if;

pub use error::ServeError;
pub use frame::{AgentReport, Frame, TargetReport};

use goap_core::{Agent, Domain, Event};
use scene::Key;
use server::Server;
use shared::{Shared, lock};
use std::fmt;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

/// A game's handle on its inspector. Clones share one server, which stops when the last is dropped.
///
/// One inspector serves any number of domains. An agent goes by the game's own id, which has to be
/// unique only within its domain.
#[derive(Clone)]
pub struct Inspector {
    shared: Arc<Shared>,
    server: Arc<Server>,
}

impl Inspector {
    /// Serves the page on `127.0.0.1:port`, from a thread of its own. Port 0 takes any free port.
    ///
    /// # Errors
    ///
    /// If the port is in use, or the system refuses a socket or a thread.
    pub fn serve(title: impl fmt::Display, port: u16) -> Result<Self, ServeError> {
        let shared = Arc::new(Shared::new(title.to_string()));
        let server = Server::start(port, shared.clone()).map_err(|cause| ServeError { port, cause })?;
        Ok(Self { shared, server: Arc::new(server) })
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
    /// A pause ends by itself five seconds after the last page has gone.
    #[must_use]
    pub fn should_tick(&self) -> bool {
        self.shared.pace.take_turn()
    }

    /// For a game without a clock of its own, in place of [`should_tick`](Self::should_tick): blocks
    /// until the next tick is due. Ticks come `tick_length` apart, scaled by the page's speed.
    pub fn wait(&self, tick_length: Duration) {
        self.shared.pace.wait(tick_length);
    }

    /// Adds `events` to an agent's timeline. Call it right after the call that returned them, from
    /// any thread. It costs next to nothing when there are none.
    pub fn record<D: Domain, T>(&self, id: u64, agent: &Agent<D, T>, events: impl IntoIterator<Item = Event<D>>) {
        let events: Vec<_> = events.into_iter().collect();
        if !events.is_empty() {
            let key = Key { domain: self.shared.domain::<D>(), id };
            let entries = history::entries(self.shared.next_tick(), agent, &events);
            lock(&self.shared.history).extend(key, entries);
        }
    }

    /// Begins the picture of the world after a tick. The page gets it when the frame is dropped.
    pub fn frame(&self) -> Frame<'_> {
        Frame::new(&self.shared)
    }
}

impl fmt::Debug for Inspector {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Inspector").field("address", &self.address()).finish_non_exhaustive()
    }
}
