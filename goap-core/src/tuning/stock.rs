//! Which tunings have tables, and when they are built.
//!
//! The first query for a goal under a tuning builds that goal's tables. So while there is a shelf for every tuning, no
//! answer depends on what was asked before. A further tuning goes by the compiler's tables until a shelf falls idle.

use super::is_retuned;
use super::shelf::{Shelf, TunedTables};
use super::store::{Label, Parts, TableStore};
use crate::__private::Bits;
use crate::Domain;
#[cfg(feature = "alloc")]
use {crate::Tuning, alloc::collections::TryReserveError, alloc::vec::Vec};

/// Building this many bytes of tables takes about as long as a search that lacks them.
const BYTES_PER_MISS: usize = 1024;

/// Even the smallest tables are not built again for every query.
const LEAST_PATIENCE: usize = 16;

/// Whether a query may take another tuning's shelf.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Eviction {
    /// No search is paused.
    Allowed,
    /// A paused search must find the tables as it left them.
    Barred,
}

/// The tables of `goals` under the tuning of `start`, unless the compiler's hold or there is no shelf.
#[inline(always)]
pub fn tables<D: Domain>(
    domain: D,
    store: &mut D::Rebuilt,
    goals: impl Iterator<Item = usize>,
    start: D::Bits,
    eviction: Eviction,
) -> Option<TunedTables<'_>> {
    if !D::Rebuilt::HAS_ROOM || !domain.rebuilds() {
        return None;
    }
    let mut place = None;
    for goal in goals.filter(|&goal| is_retuned(domain, goal, start) && domain.section(goal).is_some()) {
        let found = find(domain, store.parts()?, start)
            .filter(|&place| at(domain, store, place).is_some_and(|it| it.of(domain, goal).is_some()));
        place = Some(found.or_else(|| stock(domain, store, goal, start, eviction))?);
    }
    at(domain, store, place?)
}

/// Tunings that agree on the tunables that costs read share their tables.
#[inline]
fn key<D: Domain>(domain: D, state: D::Bits) -> D::Bits {
    state.xor(domain.defaults()).and(domain.cost_tunables())
}

/// The tuning's shelf, which counts as used.
#[inline]
fn find<D: Domain>(domain: D, parts: Parts<D::Bits>, state: D::Bits) -> Option<usize> {
    let (place, label) =
        parts.labels.iter_mut().enumerate().find(|(_, label)| label.tuning.same(key(domain, state)))?;
    label.last_used = parts.clock.misses;
    Some(place)
}

#[inline]
fn at<D: Domain>(domain: D, store: &mut D::Rebuilt, place: usize) -> Option<TunedTables<'_>> {
    let Parts { bytes, turns, .. } = store.parts()?;
    let (first_byte, first_turn) =
        (place.wrapping_mul(domain.extent().shelf_bytes), place.wrapping_mul(domain.extent().shelf_turns));
    Some(TunedTables { bytes: bytes.get(first_byte..)?, turns: turns.get(first_turn..)? })
}

/// Builds the goal's tables on the tuning's shelf, if it has or can get one.
#[cold]
#[inline(never)]
fn stock<D: Domain>(
    domain: D,
    store: &mut D::Rebuilt,
    goal: usize,
    state: D::Bits,
    eviction: Eviction,
) -> Option<usize> {
    // A goal may read a tunable in a cost that no table counts.
    if key(domain, state).is_zero() {
        return None;
    }
    let own = find(domain, store.parts()?, state);
    let place = own.or_else(|| vacancy(domain, store.parts()?, eviction))?;
    store.open(domain.extent());
    let Parts { clock, labels, bytes, turns } = store.parts()?;
    let (shelves, scratch) = bytes.split_at_mut_checked(labels.len().checked_mul(domain.extent().shelf_bytes)?)?;
    let mut shelf = Shelf {
        bytes: shelves.get_mut(place.wrapping_mul(domain.extent().shelf_bytes)..)?,
        turns: turns.get_mut(place.wrapping_mul(domain.extent().shelf_turns)..)?,
    };
    if own.is_none() {
        shelf.clear(domain);
        *labels.get_mut(place)? = Label { tuning: key(domain, state), last_used: clock.misses };
    }
    shelf.fill(domain, goal, state, scratch).map(|()| place)
}

/// A free shelf, or an idle one once the searches without tables have cost about as much as building does. So
/// any number of tunings in turn cannot keep the planner building.
fn vacancy<D: Domain>(domain: D, Parts { clock, labels, .. }: Parts<D::Bits>, eviction: Eviction) -> Option<usize> {
    let free = labels.iter().position(|label| label.tuning.is_zero());
    if free.is_some() || eviction == Eviction::Barred {
        return free;
    }
    clock.misses = clock.misses.wrapping_add(1);
    let patience = (domain.extent().shelf_bytes / BYTES_PER_MISS).max(LEAST_PATIENCE) as u32;
    let since = |time: u32| clock.misses.wrapping_sub(time);
    let (place, idlest) = labels.iter().enumerate().max_by_key(|(_, label)| since(label.last_used))?;
    let is_due = since(idlest.last_used) >= patience && since(clock.last_eviction) >= patience;
    is_due.then(|| {
        clock.last_eviction = clock.misses;
        place
    })
}

/// The shelves of a new `HeapPlanner`. If there is no memory for them, it plans without.
#[cfg(feature = "alloc")]
pub fn reserve<D: Domain>(domain: D, store: &mut D::Rebuilt) {
    if domain.rebuilds() {
        _ = store.reserve(domain.extent(), domain.extent().reserved_shelves());
    }
}

/// Leaves `store` with all the tables for `tunings` and no others, and builds only those that it lacks.
#[cfg(feature = "alloc")]
pub fn restock<D: Domain>(
    domain: D,
    store: &mut D::Rebuilt,
    tunings: impl Iterator<Item = Tuning<D>>,
) -> Result<(), TryReserveError> {
    let mut wanted: Vec<D::Bits> = Vec::new();
    let is_among = |states: &[D::Bits], tuning: D::Bits| states.iter().any(|&state| key(domain, state).same(tuning));
    for Tuning { bits, .. } in tunings {
        if !key(domain, bits).is_zero() && !is_among(&wanted, key(domain, bits)) {
            wanted.try_reserve(1)?;
            wanted.push(bits);
        }
    }
    store.reserve(domain.extent(), wanted.len().max(domain.extent().reserved_shelves()))?;
    let labels = store.parts().into_iter().flat_map(|parts| parts.labels);
    labels.filter(|label| !is_among(&wanted, label.tuning)).for_each(|label| *label = Label::FREE);
    for state in wanted {
        tables(domain, store, 0..domain.goals().len(), state, Eviction::Barred);
    }
    Ok(())
}
