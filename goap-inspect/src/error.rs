//! Why the inspector could not start.

use std::{error, fmt, io};

/// The inspector could not start. Its [source](error::Error::source) is the system's error.
#[derive(Debug)]
pub struct ServeError {
    pub(crate) port: u16,
    pub(crate) cause: io::Error,
}

impl fmt::Display for ServeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the inspector cannot listen on 127.0.0.1:{}: ", self.port)?;
        match self.cause.kind() {
            io::ErrorKind::AddrInUse => f.write_str("the port is in use; choose another, or 0 for any free one"),
            io::ErrorKind::PermissionDenied => f.write_str("the port is reserved; choose one above 1023"),
            _ => self.cause.fmt(f),
        }
    }
}

impl error::Error for ServeError {
    fn source(&self) -> Option<&(dyn error::Error + 'static)> {
        Some(&self.cause)
    }
}
