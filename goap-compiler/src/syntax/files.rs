//! The files that a domain includes or takes its tables from, and places in them.

use crate::limits;
use std::fmt;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

pub struct File {
    /// What messages call it.
    pub name: String,
    /// Without a byte-order mark. Bytes that are not UTF-8 do no harm until they are in something that is used.
    pub text: Arc<str>,
}

/// What to say of text that [`is_garbled`].
pub const NOT_UTF8: &str = "is not UTF-8; save the file as UTF-8 (in a spreadsheet, \"CSV UTF-8\")";

pub fn is_garbled(text: &str) -> bool {
    text.contains(char::REPLACEMENT_CHARACTER)
}

/// A byte in a file. It prints as `data/recipes.csv:3:14`.
#[derive(Clone)]
pub struct Place {
    pub file: Rc<File>,
    pub offset: usize,
}

impl Place {
    /// Both are counted from 1.
    pub fn line_and_column(&self) -> (usize, usize) {
        let before = self.file.text.get(..self.offset).unwrap_or(&self.file.text);
        let line = 1 + before.matches(['\n', '\r']).count() - before.matches("\r\n").count();
        (line, 1 + before.chars().rev().take_while(|letter| !matches!(letter, '\n' | '\r')).count())
    }
}

impl fmt::Display for Place {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let (line, column) = self.line_and_column();
        write!(formatter, "{}:{line}:{column}", self.file.name)
    }
}

/// Where a domain's files come from. Its errors are messages for the user.
pub trait Store {
    /// The file that a domain means by `name`.
    fn find(&self, name: &str) -> Result<Address, String>;

    /// It may stop after [`limits::FILE_BYTES`] and one more.
    fn read(&self, address: &Address) -> Result<Vec<u8>, String>;
}

#[derive(Clone)]
pub struct Address {
    /// What messages call the file.
    pub name: String,
    /// The same for every spelling of it.
    pub path: PathBuf,
}

/// The macro's files, whose names start at the `Cargo.toml` of the crate being built.
pub struct CrateFolder;

impl CrateFolder {
    fn unreadable(name: &str, error: &std::io::Error) -> String {
        format!("cannot read `{name}`: {}\na path starts at the folder of the crate's Cargo.toml", error.kind())
    }
}

impl Store for CrateFolder {
    fn find(&self, name: &str) -> Result<Address, String> {
        let root = std::env::var_os("CARGO_MANIFEST_DIR").unwrap_or_default();
        let path = Path::new(&root).join(name).canonicalize().map_err(|error| Self::unreadable(name, &error))?;
        Ok(Address { name: name.to_owned(), path })
    }

    fn read(&self, Address { name, path }: &Address) -> Result<Vec<u8>, String> {
        let unreadable = |error| Self::unreadable(name, &error);
        let metadata = path.metadata().map_err(unreadable)?;
        if !metadata.is_file() {
            return Err(format!("`{name}` is not a file; name one"));
        }
        if metadata.len() > limits::FILE_BYTES {
            return Err(too_large(name));
        }
        std::fs::read(path).map_err(unreadable)
    }
}

fn too_large(name: &str) -> String {
    let limit = limits::FILE_BYTES;
    format!("`{name}` has more than {limit} bytes, which is the limit; leave out what the domain does not use")
}

/// Those asked for so far.
pub struct Files {
    store: Rc<dyn Store>,
    /// A failure is kept too, so that it counts and is not tried again.
    read: Vec<(PathBuf, Result<Rc<File>, String>)>,
    /// Those that the domain names, under each spelling.
    pub(super) named: Vec<(String, Rc<File>)>,
    bytes: usize,
}

impl Files {
    pub fn new(store: Rc<dyn Store>) -> Self {
        Self { store, read: Vec::new(), named: Vec::new(), bytes: 0 }
    }

    pub fn read(&mut self, name: &str) -> Result<Rc<File>, String> {
        let file = self.read_at(self.store.find(name)?)?;
        if !self.named.iter().any(|(known, _)| known == name) {
            self.named.push((name.to_owned(), file.clone()));
        }
        Ok(file)
    }

    pub fn read_at(&mut self, address: Address) -> Result<Rc<File>, String> {
        if let Some((_, known)) = self.read.iter().find(|(path, _)| path.as_os_str() == address.path) {
            return known.clone();
        }
        if self.read.len() == limits::FILES {
            return Err(format!("the domain reads more than {} files, which is the limit; merge some", limits::FILES));
        }
        let file = self.fetch(&address);
        self.read.push((address.path, file.clone()));
        file
    }

    fn fetch(&mut self, address: &Address) -> Result<Rc<File>, String> {
        self.check_total()?;
        let bytes = self.store.read(address)?;
        self.bytes += bytes.len();
        if bytes.len() as u64 > limits::FILE_BYTES {
            return Err(too_large(&address.name));
        }
        self.check_total()?;
        let text = String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').into();
        Ok(Rc::new(File { name: address.name.clone(), text }))
    }

    fn check_total(&self) -> Result<(), String> {
        if self.bytes <= limits::BYTES_IN_ALL {
            return Ok(());
        }
        let problem = format!("the domain's files have more than {} bytes, which is the limit", limits::BYTES_IN_ALL);
        Err(format!("{problem}; leave out what it does not use"))
    }

    pub fn paths(&self) -> Vec<PathBuf> {
        self.read.iter().filter(|(_, file)| file.is_ok()).map(|(path, _)| path.clone()).collect()
    }
}
