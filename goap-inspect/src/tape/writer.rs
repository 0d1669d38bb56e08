//! The thread that takes ticks from the game and writes them.

use super::block::{Block, pack};
use super::encoder::Encoder;
use super::error::{Fault, RecordingError};
use super::file::TapeFile;
use super::stretch::{Entry, Picture};
use crate::record::scene::Scene;
use crate::store::Store;
use crate::store::reel::Shot;
use std::io;
use std::path::Path;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, OnceLock};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

/// It looks for ticks by itself, since to wake it for each would cost the game more than to copy its agents.
const BETWEEN_LOOKS: Duration = Duration::from_millis(10);

/// A stretch is written once it is this long or this old. A crash loses no more.
const STRETCH_TICKS: usize = 10;
const STRETCH_AGE: Duration = Duration::from_secs(1);

/// A seek reads about this many ticks at most.
const BETWEEN_OPENINGS: u64 = 100;

/// A running writer. To drop it is to finish the file.
pub struct Writing {
    /// The thread finishes once this is gone.
    running: Option<(Sender<()>, JoinHandle<()>)>,
    error: Arc<OnceLock<RecordingError>>,
}

impl Writing {
    pub fn start(store: Arc<Store>, path: &Path, kept_ticks: Option<u64>) -> Result<Self, RecordingError> {
        let path = path.to_owned();
        if !store.reel.start() {
            return Err(RecordingError { path, fault: Fault::SecondRecorder });
        }
        let (error, (stop, stopped)) = (Arc::new(OnceLock::new()), mpsc::channel());
        let thread = TapeFile::create(&path, &store.title).and_then(|file| {
            let (store, error, path) = (store.clone(), error.clone(), path.clone());
            thread::Builder::new().name("goap-record".into()).spawn(move || {
                if let Err(cause) = Writer::new(&store, file, kept_ticks).run(&stopped) {
                    _ = error.set(RecordingError { path, fault: Fault::unwritable(cause) });
                }
                store.reel.stop();
            })
        });
        let thread = thread.inspect_err(|_| store.reel.stop());
        let thread = thread.map_err(|cause| RecordingError { path, fault: Fault::unwritable(cause) })?;
        Ok(Self { running: Some((stop, thread)), error })
    }

    pub fn error(&self) -> Option<&RecordingError> {
        self.error.get()
    }

    pub fn finish(&mut self) {
        if let Some((stop, thread)) = self.running.take() {
            drop(stop);
            _ = thread.join();
        }
    }
}

impl Drop for Writing {
    fn drop(&mut self) {
        self.finish();
    }
}

struct Writer<'a> {
    store: &'a Store,
    file: TapeFile,
    kept_ticks: Option<u64>,
    encoder: Encoder,
    latest: Option<Arc<Scene>>,
    /// The first tick of the latest opening stretch.
    opened_at: Option<u64>,
    /// The stretch that is yet to be written, and when it was begun.
    entries: Vec<Entry>,
    pictures: Vec<Picture>,
    begun: Instant,
}

impl<'a> Writer<'a> {
    fn new(store: &'a Store, file: TapeFile, kept_ticks: Option<u64>) -> Self {
        let (encoder, entries, pictures) = Default::default();
        Self {
            store,
            file,
            kept_ticks,
            encoder,
            latest: None,
            opened_at: None,
            entries,
            pictures,
            begun: Instant::now(),
        }
    }

    fn run(mut self, stopped: &Receiver<()>) -> io::Result<()> {
        loop {
            let is_last = stopped.recv_timeout(BETWEEN_LOOKS) != Err(RecvTimeoutError::Timeout);
            self.store.reel.take().into_iter().try_for_each(|shot| self.add(shot))?;
            if is_last {
                self.write_stretch()?;
                self.file.add(&Block::End, 0)?;
                return self.trim(|_| 0);
            }
            if self.begun.elapsed() >= STRETCH_AGE {
                self.write_stretch()?;
            }
        }
    }

    fn add(&mut self, Shot { scene, journal }: Shot) -> io::Result<()> {
        for (number, charter) in self.encoder.new_domains(&scene) {
            self.file.add(&Block::Domain(number, &pack(&charter)), scene.tick)?;
        }
        let is_opening = self.opened_at.is_none_or(|tick| scene.tick >= tick + BETWEEN_OPENINGS);
        if is_opening {
            self.write_stretch()?;
            // To trim is to copy the file, so it waits until that is worth while.
            self.trim(|kept| kept / 2)?;
            self.opened_at = Some(scene.tick);
        }
        if self.entries.is_empty() {
            self.begun = Instant::now();
        }
        let before = self.latest.as_deref().filter(|_| !is_opening);
        self.pictures.push(self.encoder.picture(&scene, before, || self.store.step_times()));
        // A cap may make any opening stretch the file's first.
        self.entries.push(self.encoder.entry(scene.tick, journal, is_opening && self.kept_ticks.is_some()));
        self.latest.replace(scene).into_iter().for_each(|before| self.store.recycle(before));
        if self.entries.len() == STRETCH_TICKS { self.write_stretch() } else { Ok(()) }
    }

    fn write_stretch(&mut self) -> io::Result<()> {
        let Some(tick) = self.entries.first().map(|entry| entry.tick) else { return Ok(()) };
        let (entries, pictures) = (&pack(&self.entries), &pack(&self.pictures));
        self.entries.clear();
        self.pictures.clear();
        self.file.add(&Block::Stretch { is_opening: self.opened_at == Some(tick), entries, pictures }, tick)
    }

    fn trim(&mut self, worth: fn(u64) -> u64) -> io::Result<()> {
        let Some((kept, latest)) = self.kept_ticks.zip(self.latest.as_ref()) else { return Ok(()) };
        self.file.trim(latest.tick.saturating_sub(kept), worth(kept))
    }
}
