//! What can go wrong with a recording.

use super::block::VERSION;
use std::path::PathBuf;
use std::sync::Arc;
use std::{error, fmt, io};

/// A recording could not be written, or read.
#[derive(Clone, Debug)]
pub struct RecordingError {
    pub(crate) path: PathBuf,
    pub(crate) fault: Fault,
}

#[derive(Clone, Debug)]
pub enum Fault {
    Unwritable(Arc<io::Error>),
    Unreadable(Arc<io::Error>),
    SecondRecorder,
    NotARecording,
    Version(u32),
    /// At this byte, after this tick.
    Damaged(usize, Option<u64>),
    NoTicks,
    /// The name of a domain that is not the one that was recorded.
    OtherDomain(String),
}

impl Fault {
    pub fn unwritable(cause: io::Error) -> Self {
        Self::Unwritable(cause.into())
    }
}

impl fmt::Display for RecordingError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let path = self.path.display();
        match &self.fault {
            Fault::Unwritable(cause) if cause.kind() == io::ErrorKind::StorageFull => {
                write!(f, "the recording to `{path}` has stopped, as the disk is full: make room, or keep less")
            }
            Fault::Unwritable(cause) => write!(f, "cannot record to `{path}`: {cause}"),
            Fault::Unreadable(cause) => write!(f, "cannot read `{path}`: {cause}"),
            Fault::SecondRecorder => {
                write!(f, "cannot record to `{path}`: finish the recording that is under way first")
            }
            Fault::NotARecording => write!(f, "`{path}` is not a recording: name a file that a `Recorder` has written"),
            Fault::Version(version) => {
                write!(f, "`{path}` is in version {version} of the format, and this release reads {VERSION}: update it")
            }
            Fault::Damaged(byte, tick) => {
                write!(f, "`{path}` is damaged from byte {byte} on: get another copy")?;
                tick.map_or(Ok(()), |tick| write!(f, ", or cut the file there to see it up to tick {tick}"))
            }
            Fault::NoTicks => {
                write!(f, "`{path}` ends before its first tick: it was cut short, or the game reported no frame")
            }
            Fault::OtherDomain(name) => {
                write!(
                    f,
                    "`{path}` has other names than this build of `{name}`: replay it with the release that made it"
                )
            }
        }
    }
}

impl error::Error for RecordingError {
    fn source(&self) -> Option<&(dyn error::Error + 'static)> {
        match &self.fault {
            Fault::Unwritable(cause) | Fault::Unreadable(cause) => Some(&**cause),
            _ => None,
        }
    }
}
