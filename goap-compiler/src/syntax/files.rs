//! The files that a domain includes or takes its tables from, and places in them.

use crate::limits;
use std::fmt;
use std::path::{Path, PathBuf};
use std::rc::Rc;

pub struct File {
    /// As the domain spells it.
    pub name: String,
    pub path: PathBuf,
    /// Without a byte-order mark. Bytes that are not UTF-8 do no harm until they are in something that is used.
    pub text: String,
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

impl fmt::Display for Place {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let before = self.file.text.get(..self.offset).unwrap_or(&self.file.text);
        write!(formatter, "{}:{}", self.file.name, line_and_column(before))
    }
}

/// Of whatever follows `before`, counted from 1.
fn line_and_column(before: &str) -> String {
    let line = 1 + before.matches(['\n', '\r']).count() - before.matches("\r\n").count();
    let column = 1 + before.chars().rev().take_while(|letter| !matches!(letter, '\n' | '\r')).count();
    format!("{line}:{column}")
}

/// Those read so far.
#[derive(Default)]
pub struct Files(Vec<Rc<File>>);

impl Files {
    /// `name` starts at the `Cargo.toml` of the crate being built.
    pub fn read(&mut self, name: &str) -> Result<Rc<File>, String> {
        let root = std::env::var_os("CARGO_MANIFEST_DIR").unwrap_or_default();
        let written = Path::new(&root).join(name);
        let unreadable = |error: std::io::Error| {
            format!("cannot read `{name}`: {}\na path starts at the folder of the crate's Cargo.toml", error.kind())
        };
        let path = written.canonicalize().map_err(unreadable)?;
        if let Some(known) = self.0.iter().find(|file| file.path == path) {
            return Ok(known.clone());
        }
        if self.0.len() == limits::FILES {
            return Err(format!("the domain reads more than {} files, which is the limit; merge some", limits::FILES));
        }
        let metadata = path.metadata().map_err(unreadable)?;
        if !metadata.is_file() {
            return Err(format!("`{name}` is not a file; name one"));
        }
        if metadata.len() > limits::FILE_BYTES {
            let (size, limit) = (metadata.len(), limits::FILE_BYTES);
            return Err(format!(
                "`{name}` has {size} bytes, and the limit is {limit}; leave out what the domain does not use"
            ));
        }
        let bytes = std::fs::read(&path).map_err(unreadable)?;
        let text = String::from_utf8_lossy(&bytes);
        let file = Rc::new(File { name: name.to_owned(), path, text: text.trim_start_matches('\u{feff}').to_owned() });
        self.0.push(file.clone());
        Ok(file)
    }

    pub fn paths(&self) -> Vec<PathBuf> {
        self.0.iter().map(|file| file.path.clone()).collect()
    }
}
