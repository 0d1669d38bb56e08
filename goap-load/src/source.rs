//! Where a domain's files come from.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// The files that a domain may read: a folder, an archive or an asset system.
pub trait Source: Send + Sync {
    /// Opens a file. The loader stops reading once the file is past its limit.
    ///
    /// `path` starts at the source's root and has `/` between its parts. No part is empty, `.` or `..`.
    ///
    /// # Errors
    ///
    /// If there is no such file, or it may not be read. The user is shown the error.
    fn open(&self, path: &str) -> io::Result<Box<dyn Read + '_>>;

    /// What diagnostics call the file at `path`.
    fn label(&self, path: &str) -> String {
        path.to_owned()
    }
}

impl<S: Source + ?Sized> Source for Arc<S> {
    fn open(&self, path: &str) -> io::Result<Box<dyn Read + '_>> {
        (**self).open(path)
    }

    fn label(&self, path: &str) -> String {
        (**self).label(path)
    }
}

/// The ordinary files within a folder. A link is followed only if it leads to one of them.
#[derive(Clone, Debug)]
pub struct Folder {
    root: PathBuf,
}

impl Folder {
    /// The files within `root`.
    pub fn new(root: impl Into<PathBuf>) -> Self {
        Self { root: root.into() }
    }
}

impl Source for Folder {
    fn open(&self, path: &str) -> io::Result<Box<dyn Read + '_>> {
        // An empty path is the current folder, but has no canonical form.
        let root = self.root.join(".").canonicalize()?;
        let path = root.join(path).canonicalize()?;
        if !path.starts_with(root) {
            return Err(io::Error::new(
                ErrorKind::PermissionDenied,
                "it leads out of the root folder; copy the file in",
            ));
        }
        Ok(Box::new(open_ordinary(&path)?))
    }

    fn label(&self, path: &str) -> String {
        self.root.strip_prefix(".").unwrap_or(&self.root).join(path).display().to_string()
    }
}

/// Opening a pipe or a device could wait for ever.
pub(crate) fn open_ordinary(path: &Path) -> io::Result<File> {
    if !path.metadata()?.is_file() {
        return Err(io::Error::new(ErrorKind::InvalidInput, "it is not an ordinary file; name one"));
    }
    File::open(path)
}

/// Files that the game already has in memory.
#[derive(Clone, Debug, Default)]
pub struct Memory {
    files: BTreeMap<String, Vec<u8>>,
}

impl Memory {
    /// No files.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a file, in place of any other at `path`.
    #[must_use]
    pub fn with(mut self, path: &str, contents: impl Into<Vec<u8>>) -> Self {
        self.files.insert(confined(path).unwrap_or_else(|_| path.to_owned()), contents.into());
        self
    }
}

impl Source for Memory {
    fn open(&self, path: &str) -> io::Result<Box<dyn Read + '_>> {
        Ok(Box::new(self.files.get(path).ok_or(ErrorKind::NotFound)?.as_slice()))
    }
}

/// `path` in the form that [`Source::open`] is promised, or why it is not within the root. The rules are the same on
/// every system, so that a mod is too.
pub(crate) fn confined(path: &str) -> Result<String, &'static str> {
    const SEPARATORS: [char; 2] = ['/', '\\'];
    if path.starts_with(SEPARATORS) || path.contains(':') {
        return Err("a path must start at the root folder, with no drive or leading `/`");
    }
    let mut parts = Vec::new();
    for part in path.split(SEPARATORS) {
        match part {
            "" | "." => {}
            ".." => _ = parts.pop().ok_or("it leads out of the root folder; copy the file in")?,
            _ => parts.push(part),
        }
    }
    if parts.is_empty() { Err("it is not a file; name one") } else { Ok(parts.join("/")) }
}
