//! The files of one load: it serves them to the compiler, and notes what each held.

use crate::source::{Source, confined, open_ordinary};
use goap_compiler::library::{Address, Store};
use goap_compiler::limits;
use std::cell::RefCell;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, ErrorKind, Read};
use std::path::PathBuf;
use std::sync::Arc;

/// Where a file's bytes are.
#[derive(Clone, Debug)]
pub(crate) enum Origin {
    /// At this path in the source.
    Source(String),
    Disk(PathBuf),
    Text {
        name: String,
        text: Arc<str>,
    },
}

impl Origin {
    fn read(&self, source: &dyn Source) -> io::Result<Vec<u8>> {
        let reader: Box<dyn Read> = match self {
            Self::Source(path) => source.open(path)?,
            Self::Disk(path) => Box::new(open_ordinary(path)?),
            Self::Text { text, .. } => Box::new(text.as_bytes()),
        };
        let mut bytes = Vec::new();
        reader.take(limits::FILE_BYTES + 1).read_to_end(&mut bytes)?;
        Ok(bytes)
    }
}

/// A file that a load asked for.
#[derive(Clone, Debug)]
pub(crate) struct Visit {
    pub name: String,
    origin: Origin,
    /// `None` if it could not be read.
    digest: Option<u64>,
}

impl Visit {
    pub fn is_outdated(&self, source: &dyn Source) -> bool {
        digest(&self.origin.read(source)) != self.digest
    }
}

fn digest(contents: &io::Result<Vec<u8>>) -> Option<u64> {
    let mut hasher = DefaultHasher::new();
    contents.as_ref().ok()?.hash(&mut hasher);
    Some(hasher.finish())
}

pub(crate) struct Reading {
    source: Arc<dyn Source>,
    /// The roots that are not in the source, by [`Address::path`].
    others: Vec<(PathBuf, Origin)>,
    pub visits: RefCell<Vec<Visit>>,
}

impl Reading {
    pub fn new(source: Arc<dyn Source>) -> Self {
        Self { source, others: Vec::new(), visits: RefCell::default() }
    }

    pub fn add_root(&mut self, root: &Origin) -> Result<Address, String> {
        let address = match root {
            Origin::Source(path) => return self.find(path),
            Origin::Disk(path) => Address {
                name: path.display().to_string(),
                path: path.canonicalize().or_else(|_| std::path::absolute(path)).unwrap_or_default(),
            },
            Origin::Text { name, .. } if self.other(&name.into()).is_some() => {
                return Err(format!("two texts are called `{name}`; give each its own name"));
            }
            Origin::Text { name, .. } => Address { name: name.clone(), path: name.into() },
        };
        self.others.push((address.path.clone(), root.clone()));
        Ok(address)
    }

    fn other(&self, path: &PathBuf) -> Option<&Origin> {
        self.others.iter().find(|(known, _)| known == path).map(|(_, origin)| origin)
    }
}

impl Store for Reading {
    fn find(&self, name: &str) -> Result<Address, String> {
        let path = confined(name).map_err(|why| format!("cannot read `{name}`: {why}"))?;
        Ok(Address { name: self.source.label(&path), path: path.into() })
    }

    fn read(&self, Address { name, path }: &Address) -> Result<Vec<u8>, String> {
        let origin = self.other(path).cloned().unwrap_or_else(|| Origin::Source(path.to_string_lossy().into_owned()));
        let contents = origin.read(&*self.source);
        let problem = |error: &io::Error| match (error.kind(), &origin) {
            (ErrorKind::NotFound, Origin::Source(_)) => {
                "there is no such file\na path starts at the root folder".into()
            }
            (ErrorKind::NotFound, _) => "there is no such file".into(),
            _ => error.to_string(),
        };
        let digest = digest(&contents);
        let contents = contents.map_err(|error| format!("cannot read `{name}`: {}", problem(&error)));
        self.visits.borrow_mut().push(Visit { name: name.clone(), origin, digest });
        contents
    }
}
