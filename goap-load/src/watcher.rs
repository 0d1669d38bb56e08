//! Loading again, in the background, whenever the files change.

use crate::{AnyLoaded, Class, LoadError, Loaded, Loader, Report};
use std::convert::Infallible;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;
use std::{fmt, io, thread};

type Outcome = Result<AnyLoaded, LoadError>;

/// Follows edits to a domain's files, until it is dropped. [`Loader::watch`] makes one.
pub struct Watcher {
    latest: Arc<Mutex<Option<Outcome>>>,
    /// Dropping it wakes the thread, which then ends.
    _presence: Sender<Infallible>,
}

impl Loader {
    /// Reads the files after each `interval`, on a thread of its own, and loads them if they differ from those of the last load.
    /// `since` is the report of the first, whether or not that succeeded.
    ///
    /// An editor may empty a file before it writes it, so a load counts only if the files are still the same an `interval` later.
    ///
    /// # Errors
    ///
    /// If no thread can be started.
    pub fn watch(&self, since: &Report, interval: Duration) -> io::Result<Watcher> {
        let (loader, mut report) = (self.clone(), since.clone());
        let (latest, (presence, absence)) = (Arc::new(Mutex::new(None)), mpsc::channel());
        let watcher = Watcher { latest: latest.clone(), _presence: presence };
        thread::Builder::new().name("goap-watch".to_owned()).spawn(move || {
            let mut unsettled: Option<Outcome> = None;
            while let Err(RecvTimeoutError::Timeout) = absence.recv_timeout(interval) {
                if loader.has_changed(&report) {
                    let outcome = unsettled.insert(loader.load_any()).as_ref();
                    report = outcome.map_or_else(LoadError::report, AnyLoaded::report).clone();
                } else if unsettled.is_some() {
                    *latest.lock().unwrap_or_else(PoisonError::into_inner) = unsettled.take();
                }
            }
        })?;
        Ok(watcher)
    }
}

impl Watcher {
    /// What came of the latest edit, if there has been one since the last call. It does not wait.
    pub fn poll<C: Class>(&self) -> Option<Result<Loaded<C>, LoadError>> {
        Some(self.poll_any()?.and_then(AnyLoaded::into_class))
    }

    /// As [`poll`](Self::poll), for a domain of any size.
    pub fn poll_any(&self) -> Option<Result<AnyLoaded, LoadError>> {
        self.latest.lock().unwrap_or_else(PoisonError::into_inner).take()
    }
}

impl fmt::Debug for Watcher {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_struct("Watcher").finish_non_exhaustive()
    }
}
