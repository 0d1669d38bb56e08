//! The file that is being written, and how it is kept within its cap.

use super::block::{Block, MAGIC, VERSION};
use std::collections::VecDeque;
use std::fs::{self, File};
use std::io::{self, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

pub struct TapeFile {
    file: File,
    /// `None` for a pipe or a device, which cannot be trimmed.
    path: Option<PathBuf>,
    length: u64,
    /// All that a trimmed file has to begin with.
    prelude: Vec<u8>,
    /// The first tick and the first byte of each opening stretch.
    openings: VecDeque<(u64, u64)>,
}

impl TapeFile {
    pub fn create(path: &Path, title: &str) -> io::Result<Self> {
        let file = File::create(path)?;
        let path = file.metadata()?.is_file().then(|| path.canonicalize()).transpose()?;
        let prelude = [MAGIC, &VERSION.to_le_bytes(), &Block::Title(title).to_bytes()].concat();
        Ok(Self { file, path, length: 0, prelude, openings: VecDeque::new() })
    }

    /// `tick` is the first in the block.
    pub fn add(&mut self, block: &Block<'_>, tick: u64) -> io::Result<()> {
        if self.length == 0 {
            self.file.write_all(&self.prelude)?;
            self.length = self.prelude.len() as u64;
        }
        let bytes = block.to_bytes();
        match block {
            Block::Domain(..) => self.prelude.extend(&bytes),
            Block::Stretch { is_opening: true, .. } => self.openings.push_back((tick, self.length)),
            _ => {}
        }
        self.length += bytes.len() as u64;
        self.file.write_all(&bytes)
    }

    /// Drops what it can of the ticks before `first_kept`, if that is at least `worth` of them.
    pub fn trim(&mut self, first_kept: u64, worth: u64) -> io::Result<()> {
        let dropped = self.openings.partition_point(|&(tick, _)| tick <= first_kept).saturating_sub(1);
        let (Some(path), Some(&(first, _)), Some(&(tick, start))) =
            (&self.path, self.openings.front(), self.openings.get(dropped))
        else {
            return Ok(());
        };
        if dropped == 0 || tick - first < worth {
            return Ok(());
        }
        self.file = rewrite(path, &self.prelude, start)?;
        let moved = |byte: u64| byte - start + self.prelude.len() as u64;
        self.openings = self.openings.iter().skip(dropped).map(|&(tick, byte)| (tick, moved(byte))).collect();
        self.length = moved(self.length);
        Ok(())
    }
}

/// The old file stays whole until the new one takes its name.
fn rewrite(path: &Path, prelude: &[u8], start: u64) -> io::Result<File> {
    let mut beside = path.as_os_str().to_owned();
    beside.push(".trimming");
    let copy = || {
        let (mut old, mut new) = (File::open(path)?, File::create(&beside)?);
        old.seek(SeekFrom::Start(start))?;
        new.write_all(prelude)?;
        io::copy(&mut old, &mut new)?;
        new.sync_data()?;
        fs::rename(&beside, path).map(|()| new)
    };
    copy().inspect_err(|_| _ = fs::remove_file(&beside))
}
