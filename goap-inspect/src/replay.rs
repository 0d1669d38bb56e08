//! The page on a recording, for `goap replay`.

use crate::record::charter::{Charter, checksum_of_names};
use crate::record::snapshot::{AnySnapshot, Snapshot};
use crate::server::api::Api;
use crate::tape::error::Fault;
use crate::tape::playback::Playback;
use crate::tape::reader::Tape;
use crate::{Inspector, RecordingError, ServeError};
use goap_core::Domain;
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// A recording that has been read. It is served once it has been [given](Self::give) each of its domains.
pub struct Replay {
    path: PathBuf,
    tape: Tape,
    api: Api,
    blanks: Vec<Arc<dyn AnySnapshot>>,
}

impl Replay {
    /// Reads and checks the file at `path`.
    ///
    /// # Errors
    ///
    /// If it cannot be read, is damaged, or is no recording that this release knows.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, RecordingError> {
        let path = path.as_ref().to_owned();
        match Tape::read(&path) {
            Ok(tape) => Ok(Self { path, api: Api::new(tape.title.clone(), true), tape, blanks: Vec::new() }),
            Err(fault) => Err(RecordingError { path, fault }),
        }
    }

    /// The first and the last tick.
    pub fn ticks(&self) -> [u64; 2] {
        [self.tape.ticks[0].0, self.tape.ticks[self.tape.ticks.len() - 1].0]
    }

    /// Whether the game ended without finishing it.
    pub fn is_cut_off(&self) -> bool {
        !self.tape.is_finished
    }

    /// The source of the domain that it needs next.
    pub fn wanted(&self) -> Option<&Charter> {
        self.tape.charters.get(self.blanks.len())
    }

    /// Gives it the domain that is [wanted](Self::wanted).
    ///
    /// # Errors
    ///
    /// If `domain` has other names than that one, or has been given before.
    pub fn give<D: Domain>(&mut self, domain: D) -> Result<(), RecordingError> {
        let is_wanted = self.wanted().is_some_and(|wanted| wanted.names == checksum_of_names(domain));
        if !is_wanted || self.api.domains.number_of(domain) != self.blanks.len() {
            return Err(RecordingError { path: self.path.clone(), fault: Fault::OtherDomain(domain.name().into()) });
        }
        self.blanks.push(Arc::new(Snapshot::blank(domain)));
        Ok(())
    }

    /// Serves the page, as [`Inspector::serve`] does, for as long as the result is kept.
    ///
    /// # Errors
    ///
    /// If the port is in use, or the system refuses a socket or a thread.
    pub fn serve(mut self, port: u16) -> Result<Inspector, ServeError> {
        self.api.playback = Some(Playback::new(self.tape, self.blanks));
        Inspector::of(self.api, port)
    }
}

impl fmt::Debug for Replay {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Replay").field("path", &self.path).field("ticks", &self.ticks()).finish_non_exhaustive()
    }
}
