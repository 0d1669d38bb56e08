//! From a serial number to its domain.
//!
//! States and names are `Copy`, so they cannot own their domain, and a reference would have to be leaked. They carry a
//! number that is never used again. Each thread remembers a few domains, so that a look-up takes no lock.

use crate::program::Program;
use goap_core::__private::Origin;
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, PoisonError, RwLock, Weak};

const SLOTS: usize = 16;

struct Entry {
    origin: Origin,
    is_live: AtomicBool,
    lease: Weak<Lease>,
    program: Program,
}

struct Registry {
    live: BTreeMap<Origin, Arc<Entry>>,
    latest: u32,
}

static REGISTRY: RwLock<Registry> = RwLock::new(Registry { live: BTreeMap::new(), latest: Origin::ANY.0 });

type Cache = [RefCell<Option<Arc<Entry>>>; SLOTS];

thread_local! {
    static CACHE: Cache = const { [const { RefCell::new(None) }; SLOTS] };
}

/// A domain lasts as long as this.
pub struct Lease(Arc<Entry>);

impl Lease {
    pub(crate) fn origin(&self) -> Origin {
        self.0.origin
    }

    pub(crate) fn program(&self) -> &Program {
        &self.0.program
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        self.0.is_live.store(false, Ordering::Relaxed);
        REGISTRY.write().unwrap_or_else(PoisonError::into_inner).live.remove(&self.0.origin);
        _ = CACHE.try_with(sweep);
    }
}

fn slot(origin: Origin) -> usize {
    origin.0 as usize % SLOTS
}

pub(crate) fn enter(program: Program) -> Result<Arc<Lease>, String> {
    let mut registry = REGISTRY.write().unwrap_or_else(PoisonError::into_inner);
    let sharers = |origin: &Origin| registry.live.keys().filter(|&&live| slot(live) == slot(*origin)).count();
    let unused = (registry.latest + 1..Origin::MIXED.0).map(Origin);
    let origin = unused.take(SLOTS).min_by_key(sharers).ok_or("too many domains have been loaded\nrestart the game")?;
    let is_live = AtomicBool::new(true);
    let lease = Arc::new_cyclic(|lease| Lease(Arc::new(Entry { origin, is_live, lease: lease.clone(), program })));
    registry.latest = origin.0;
    registry.live.insert(origin, lease.0.clone());
    Ok(lease)
}

pub(crate) fn lease(origin: Origin) -> Option<Arc<Lease>> {
    lend_entry(origin, |entry| entry?.lease.upgrade())
}

/// Lends `read` the domain, or `None` if there is none such any more.
#[inline(always)]
pub(crate) fn lend<R>(origin: Origin, read: impl FnOnce(Option<&Program>) -> R) -> R {
    lend_entry(origin, |entry| read(entry.map(|entry| &entry.program)))
}

/// As [`lend`], where no domain means no answer.
#[inline(always)]
pub(crate) fn ask<R>(origin: Origin, read: impl FnOnce(&Program) -> Option<R>) -> Option<R> {
    lend(origin, |program| read(program?))
}

#[inline(always)]
fn lend_entry<R>(origin: Origin, read: impl FnOnce(Option<&Entry>) -> R) -> R {
    // A thread that is ending has no cache.
    if CACHE.try_with(|_| ()).is_err() {
        return miss(origin, read);
    }
    CACHE.with(|cache| {
        if let Ok(cached) = cache[slot(origin)].try_borrow()
            && let Some(entry) = &*cached
            && entry.origin == origin
            && entry.is_live.load(Ordering::Relaxed)
        {
            return read(Some(entry));
        }
        miss(origin, read)
    })
}

#[cold]
#[inline(never)]
fn miss<R>(origin: Origin, read: impl FnOnce(Option<&Entry>) -> R) -> R {
    read(fetch(origin).as_deref())
}

fn fetch(origin: Origin) -> Option<Arc<Entry>> {
    if origin == Origin::ANY {
        return None;
    }
    let entry = REGISTRY.read().unwrap_or_else(PoisonError::into_inner).live.get(&origin).cloned();
    _ = CACHE.try_with(|cache| {
        sweep(cache);
        if let (Some(entry), Ok(mut cached)) = (&entry, cache[slot(origin)].try_borrow_mut()) {
            *cached = Some(entry.clone());
        }
    });
    entry
}

/// Lets go of the domains that have been dropped.
fn sweep(cache: &Cache) {
    for mut cached in cache.iter().filter_map(|slot| slot.try_borrow_mut().ok()) {
        cached.take_if(|entry| !entry.is_live.load(Ordering::Relaxed));
    }
}
