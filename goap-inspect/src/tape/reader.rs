//! Reads and checks a whole file.

use super::block::{Block, Flaw, MAGIC, VERSION, unpack};
use super::error::Fault;
use super::stretch::{Entry, Facts};
use crate::record::charter::Charter;
use crate::record::event::Told;
use crate::record::key::AgentKey;
use crate::record::toll::Toll;
use std::collections::HashMap;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

pub struct Stretch {
    pub is_opening: bool,
    /// The place of its first tick among all.
    pub first: usize,
    /// Still packed.
    pub pictures: Vec<u8>,
}

/// It has at least one tick, and its first stretch is an opening one.
#[derive(Default)]
pub struct Tape {
    pub title: String,
    pub charters: Vec<Charter>,
    /// In rising order.
    pub ticks: Vec<(u64, Vec<Toll>)>,
    pub stretches: Vec<Stretch>,
    pub events: HashMap<AgentKey, Vec<(Told, Facts)>>,
    pub is_finished: bool,
}

impl Tape {
    pub fn read(path: &Path) -> Result<Self, Fault> {
        let bytes = read_recording(path).map_err(|cause| Fault::Unreadable(cause.into()))?;
        let Some((version, mut rest)) = bytes.strip_prefix(MAGIC).and_then(<[u8]>::split_first_chunk) else {
            let is_a_beginning = bytes.starts_with(MAGIC) || MAGIC.starts_with(&bytes);
            return Err(if is_a_beginning { Fault::NoTicks } else { Fault::NotARecording });
        };
        if u32::from_le_bytes(*version) != VERSION {
            return Err(Fault::Version(u32::from_le_bytes(*version)));
        }
        let mut tape = Self::default();
        while !rest.is_empty() {
            let damage = Fault::Damaged(bytes.len() - rest.len(), tape.ticks.last().map(|&(tick, _)| tick));
            match Block::read(rest) {
                _ if tape.is_finished => return Err(damage),
                Ok((block, length)) => rest = tape.add(block).map(|()| &rest[length..]).ok_or(damage)?,
                Err(Flaw::Damaged) => return Err(damage),
                Err(Flaw::CutOff) => break,
            }
        }
        if tape.ticks.is_empty() { Err(Fault::NoTicks) } else { Ok(tape) }
    }

    /// `None` if the block cannot follow those before it.
    fn add(&mut self, block: Block<'_>) -> Option<()> {
        match block {
            Block::Title(title) => title.clone_into(&mut self.title),
            Block::Domain(number, _) if number < self.charters.len() => {}
            Block::Domain(number, charter) => {
                self.charters.push(unpack(charter).filter(|_| number == self.charters.len())?)
            }
            Block::Stretch { is_opening, entries, pictures } => {
                (is_opening || !self.stretches.is_empty()).then_some(())?;
                self.stretches.push(Stretch { is_opening, first: self.ticks.len(), pictures: pictures.to_vec() });
                unpack::<Vec<Entry>>(entries)?.into_iter().try_for_each(|entry| self.add_tick(entry))?;
            }
            Block::End => self.is_finished = true,
        }
        Some(())
    }

    fn add_tick(&mut self, Entry { tick, events, tolls }: Entry) -> Option<()> {
        let is_later = self.ticks.last().is_none_or(|&(last, _)| last < tick);
        (is_later && tolls.iter().all(|toll| toll.agent.domain < self.charters.len())).then_some(())?;
        self.ticks.push((tick, tolls));
        events.into_iter().for_each(|(key, told, facts)| self.events.entry(key).or_default().push((told, facts)));
        Some(())
    }
}

/// Of another kind of file, however long, it reads only the beginning.
fn read_recording(path: &Path) -> io::Result<Vec<u8>> {
    let (mut file, mut bytes) = (File::open(path)?, Vec::new());
    file.by_ref().take(MAGIC.len() as u64).read_to_end(&mut bytes)?;
    if bytes == MAGIC {
        file.read_to_end(&mut bytes)?;
    }
    Ok(bytes)
}
