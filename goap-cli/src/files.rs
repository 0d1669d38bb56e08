//! The arguments that name a domain's files, which every subcommand takes.

use goap_load::{Folder, Loader};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Files {
    /// The files that make the domain: a game and its mods
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,

    /// The folder where the paths inside the files start, and which they cannot leave
    #[arg(long, value_name = "FOLDER", default_value = ".", value_parser = folder)]
    root: PathBuf,
}

fn folder(path: &str) -> Result<PathBuf, &'static str> {
    if Path::new(path).is_dir() { Ok(path.into()) } else { Err("there is no such folder") }
}

impl Files {
    pub fn loader(&self) -> Loader {
        let add = |loader: Loader, file: &PathBuf| match self.within_root(file) {
            Some(path) => loader.file(path),
            None => loader.outside_file(file),
        };
        self.files.iter().fold(Loader::new(Folder::new(&self.root)), add)
    }

    /// The path by which another file would include `file`, so that it counts once if one does.
    fn within_root(&self, file: &Path) -> Option<String> {
        let (root, file) = (self.root.canonicalize().ok()?, file.canonicalize().ok()?);
        // A colon means a drive to the loader, but is a letter like any other on Unix.
        file.strip_prefix(root).ok()?.to_str().filter(|path| !path.contains(':')).map(str::to_owned)
    }
}
