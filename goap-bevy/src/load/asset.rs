//! Reads a domain's files through Bevy's asset system, which then watches them all.

use bevy_asset::io::{AssetReaderError, Reader};
use bevy_asset::{Asset, AssetLoader, AssetPath, LoadContext, ReadAssetBytesError};
use bevy_reflect::TypePath;
use goap_load::{AnyLoaded, LoadError, Loader, Source};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, ErrorKind, Read};
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// It holds a domain's errors too, since Bevy does not watch the files that a failed asset has read.
#[derive(Asset, TypePath)]
pub(super) struct DomainAsset(pub Arc<Result<AnyLoaded, LoadError>>);

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Settings {
    pub mods: Vec<String>,
}

#[derive(TypePath)]
pub(super) struct DomainLoader;

impl AssetLoader for DomainLoader {
    type Asset = DomainAsset;
    type Settings = Settings;
    type Error = io::Error;

    /// The compiler cannot wait for a file. So it runs again for as long as it has asked for any that were not yet read.
    async fn load(
        &self,
        reader: &mut dyn Reader,
        settings: &Settings,
        context: &mut LoadContext<'_>,
    ) -> io::Result<DomainAsset> {
        let (first, source) = (context.path().path().to_string_lossy(), context.path().source().clone_owned());
        let (first, mut bytes) = (first.replace('\\', "/"), Vec::new());
        reader.read_to_end(&mut bytes).await?;
        let files = Arc::new(Files::default());
        files.lock().read.insert(first.clone(), Ok(bytes.into()));
        let loader = settings.mods.iter().fold(Loader::new(files.clone()).file(first), Loader::file);
        loop {
            let outcome = loader.load_any();
            let wanted = std::mem::take(&mut files.lock().wanted);
            if wanted.is_empty() {
                return Ok(DomainAsset(outcome.into()));
            }
            for path in wanted {
                // Not parsed, so that a `#` in a name is no label.
                let address = AssetPath::from_path_buf(PathBuf::from(&path)).with_source(source.clone());
                let contents = context.read_asset_bytes(address).await;
                files.lock().read.insert(path, contents.map(Arc::from).map_err(Fault::of));
            }
        }
    }

    fn extensions(&self) -> &[&str] {
        &["goap"]
    }
}

#[derive(Default)]
struct Files(Mutex<Shelf>);

#[derive(Default)]
struct Shelf {
    read: BTreeMap<String, Result<Arc<[u8]>, Fault>>,
    wanted: BTreeSet<String>,
}

struct Fault(ErrorKind, String);

impl Fault {
    fn of(error: ReadAssetBytesError) -> Self {
        let is_missing = matches!(error, ReadAssetBytesError::AssetReaderError(AssetReaderError::NotFound(_)));
        Self(if is_missing { ErrorKind::NotFound } else { ErrorKind::Other }, error.to_string())
    }
}

impl Files {
    fn lock(&self) -> MutexGuard<'_, Shelf> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Source for Files {
    fn open(&self, path: &str) -> io::Result<Box<dyn Read + '_>> {
        let mut shelf = self.lock();
        match shelf.read.get(path) {
            Some(Ok(bytes)) => Ok(Box::new(io::Cursor::new(bytes.clone()))),
            Some(Err(Fault(kind, message))) => Err(io::Error::new(*kind, message.clone())),
            None => {
                shelf.wanted.insert(path.to_owned());
                Err(ErrorKind::NotFound.into())
            }
        }
    }
}
