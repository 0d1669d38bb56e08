//! Loading a domain.

use crate::boundary::{Buffer, Out, call, free, given, handle, list, read, text};
use crate::status::{Fallible, GoapStatus};
use crate::{Class, Domain};
use goap_core::{Domain as _, Names};
use goap_load::{Action, Fact, Folder, Goal, LoadError, Loaded, Loader, Memory, Report, Source, Target};
use std::collections::HashMap;
use std::ffi::c_char;
use std::io::{self, Read};
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, RwLock};

/// One load of a domain. Free it with `goap_domain_free`, even before its states and agents, which keep what they
/// need. Any number of threads may use it at once.
pub struct GoapDomain(RwLock<Arc<Load>>);
handle!(GoapDomain, Arc<Load>, "domain");

pub(crate) struct Load {
    pub serial: u32,
    pub facts: Names<Fact>,
    pub actions: Names<Action>,
    pub goals: Names<Goal>,
    pub targets: Names<Target>,
    loaded: Loaded<Class>,
    loader: Loader,
    /// What its latest reload read, since the game may run on with this one whatever came of that.
    latest: Mutex<Report>,
}

impl Load {
    fn from(loader: Loader, earlier: Option<&Self>) -> Fallible<GoapDomain> {
        static LATEST: AtomicU32 = AtomicU32::new(0);
        let note = |report: &Report| earlier.into_iter().for_each(|earlier| earlier.latest().clone_from(report));
        let refuse = |error: LoadError, cure: &str| {
            note(error.report());
            GoapStatus::LoadFailed.because(format_args!("{error}{cure}"))
        };
        let any = loader.load_any().map_err(|error| refuse(error, ""))?;
        let cure = "\nlibgoap has one size class; build it with another as GOAP_SIZE_CLASS";
        let loaded: Loaded<Class> = any.into_class().map_err(|error| refuse(error, cure))?;
        note(loaded.report());
        // The loader refuses to go on before this could wrap.
        let serial = LATEST.fetch_add(1, Ordering::Relaxed) + 1;
        let (facts, actions, goals, targets) = (loaded.facts(), loaded.actions(), loaded.goals(), loaded.targets());
        let latest = loaded.report().clone().into();
        Ok(GoapDomain(Arc::new(Self { serial, facts, actions, goals, targets, loaded, loader, latest }).into()))
    }

    fn latest(&self) -> MutexGuard<'_, Report> {
        self.latest.lock().unwrap_or_else(PoisonError::into_inner)
    }

    #[inline(always)]
    pub fn domain(&self) -> Domain {
        self.loaded.domain()
    }
}

/// A file that the game has in memory.
#[repr(C)]
pub struct GoapFile {
    /// Its path, as other files and errors name it. One that is listed in `paths` may have any name.
    pub path: *const c_char,
    /// All that it holds.
    pub text: *const c_char,
}

/// Where a domain comes from. Nothing here need outlast the load.
#[repr(C)]
pub struct GoapSource {
    /// The files that make the domain: a game and its mods.
    pub paths: *const *const c_char,
    /// How many there are.
    pub path_count: usize,
    /// The folder where all paths start, and which they cannot leave. If it is null, no disk is read.
    pub folder: *const c_char,
    /// Files in memory, each of which hides any in the folder at its path.
    pub files: *const GoapFile,
    /// How many there are.
    pub file_count: usize,
}

/// The size of a domain.
#[repr(C)]
pub struct GoapDomainInfo {
    /// The `domain` of its ids. No other load has it.
    pub serial: u32,
    /// How many facts it has.
    pub facts: u32,
    /// How many actions it has.
    pub actions: u32,
    /// How many goals it has.
    pub goals: u32,
    /// How many targets it has.
    pub targets: u32,
    /// No plan has more steps.
    pub max_steps: u32,
}

struct Layers {
    memory: Memory,
    folder: Option<Folder>,
}

impl Layers {
    fn holder(&self, path: &str) -> &dyn Source {
        match &self.folder {
            Some(folder) if self.memory.open(path).is_err() => folder,
            _ => &self.memory,
        }
    }
}

impl Source for Layers {
    fn open(&self, path: &str) -> io::Result<Box<dyn Read + '_>> {
        self.holder(path).open(path)
    }

    fn label(&self, path: &str) -> String {
        self.holder(path).label(path)
    }
}

impl GoapSource {
    unsafe fn loader(&self) -> Fallible<Loader> {
        unsafe {
            let (mut memory, mut texts) = (Memory::new(), HashMap::new());
            for file in list(self.files, self.file_count, "files")? {
                let path = text(file.path, "path")?;
                let contents = text(file.text, "text").map_err(|status| status.about(path))?;
                memory = memory.with(path, contents);
                texts.insert(path, contents);
            }
            let folder = if self.folder.is_null() { None } else { Some(Folder::new(text(self.folder, "folder")?)) };
            let paths = list(self.paths, self.path_count, "paths")?;
            if paths.is_empty() {
                return Err(
                    GoapStatus::LoadFailed.because("`paths` is empty; name the domain's files apart from their folder")
                );
            }
            paths.iter().try_fold(Loader::new(Layers { memory, folder }), |loader, &path| {
                let path = text(path, "path")?;
                Ok(match texts.get(path) {
                    Some(contents) => loader.text(path, contents),
                    None => loader.file(path),
                })
            })
        }
    }
}

/// Compiles a domain, with all the checks of the `goap!` macro.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn goap_domain_load(source: *const GoapSource, domain: *mut *mut GoapDomain) -> GoapStatus {
    call(|| unsafe { Out::handle(domain, "domain")?.give(Load::from(given(source, "source")?.loader()?, None)?) })
}

/// Whether a file that it read from its folder has changed since its load or its latest reload. It reads each one again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn goap_domain_has_changed(domain: *const GoapDomain, has_changed: *mut bool) -> GoapStatus {
    call(|| unsafe {
        let load = read(domain)?;
        Out::new(has_changed, "has_changed")?.put(load.loader.has_changed(&load.latest()))
    })
}

/// Loads the same source again, as a new domain with new ids. The old one runs on: see `goap_agent_migrate`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn goap_domain_reload(domain: *const GoapDomain, reloaded: *mut *mut GoapDomain) -> GoapStatus {
    call(|| unsafe {
        let (earlier, out) = (read(domain).map(|load| Arc::clone(&load)), Out::handle(reloaded, "reloaded")?);
        let earlier = earlier?;
        out.give(Load::from(earlier.loader.clone(), Some(&earlier))?)
    })
}

/// Writes the warnings of its load. The text is empty if there were none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn goap_domain_warnings(
    domain: *const GoapDomain,
    buffer: *mut c_char,
    capacity: usize,
    length: *mut usize,
) -> GoapStatus {
    call(|| unsafe { Buffer::new(buffer, capacity, length)?.print(read(domain)?.loaded.report()) })
}

/// Tells its size, from which all its ids can be listed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn goap_domain_info(domain: *const GoapDomain, info: *mut GoapDomainInfo) -> GoapStatus {
    call(|| unsafe {
        let load = read(domain)?;
        Out::new(info, "info")?.put(GoapDomainInfo {
            serial: load.serial,
            facts: load.facts.len() as u32,
            actions: load.actions.len() as u32,
            goals: load.goals.len() as u32,
            targets: load.targets.len() as u32,
            max_steps: load.domain().max_steps() as u32,
        })
    })
}

/// Frees a domain.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn goap_domain_free(domain: *mut GoapDomain) -> GoapStatus {
    unsafe { free(domain) }
}
