//! Where a planner keeps the tables that it has rebuilt, and how a query comes by them.
//!
//! It is `()` in a domain without tunable costs, and without the `alloc` feature.

#![allow(missing_docs)]

#[cfg(feature = "alloc")]
use super::rebuilt::{self, TunedTables};
use crate::__private::{DEAD_END, Policy};
use crate::{Domain, Query};
#[cfg(feature = "alloc")]
use alloc::boxed::Box;

/// An entry of [`DEAD_END`] is read as this, which no sum of other entries reaches.
const BEYOND_ANY_SUM: u64 = 1 << 48;

pub trait TableStore<B>: Send + Sync + 'static {
    /// All zero bytes.
    const EMPTY: Self;

    #[cfg(feature = "alloc")]
    #[inline(always)]
    fn all(&self) -> &[TunedTables<B>] {
        &[]
    }

    #[cfg(feature = "alloc")]
    fn all_mut(&mut self) -> Option<&mut Rebuilt<B>> {
        None
    }
}

impl<B> TableStore<B> for () {
    const EMPTY: Self = ();
}

#[cfg(not(feature = "alloc"))]
pub type Rebuilt<B> = core::marker::PhantomData<B>;
#[cfg(feature = "alloc")]
pub type Rebuilt<B> = Option<Box<[TunedTables<B>]>>;

#[cfg(not(feature = "alloc"))]
impl<B: Send + Sync + 'static> TableStore<B> for Rebuilt<B> {
    const EMPTY: Self = Self;
}

#[cfg(feature = "alloc")]
impl<B: Send + Sync + 'static> TableStore<B> for Rebuilt<B> {
    const EMPTY: Self = None;

    #[inline(always)]
    fn all(&self) -> &[TunedTables<B>] {
        self.as_deref().unwrap_or_default()
    }

    fn all_mut(&mut self) -> Option<&mut Self> {
        Some(self)
    }
}

/// `query`, or a copy of it in `room` whose aim has the tables that were rebuilt for its tuning.
#[inline(always)]
#[cfg_attr(not(feature = "alloc"), expect(unused_variables))]
pub fn lend<'a, D: Domain>(
    store: &'a D::Rebuilt,
    query: &'a Query<'a, D>,
    room: &'a mut Option<Query<'a, D>>,
) -> &'a Query<'a, D> {
    #[cfg(feature = "alloc")]
    if let Some(aim) = rebuilt::aim(store.all(), query) {
        return room.insert(Query { aim, ..*query });
    }
    query
}

/// The goal's exact table for `start` and its tuning: the compiler's, or a rebuilt one.
#[inline(always)]
#[cfg_attr(not(feature = "alloc"), expect(unused_variables))]
pub fn policy<D: Domain>(store: &D::Rebuilt, goal: usize, start: D::Bits) -> Option<Policy<'_>> {
    #[cfg(feature = "alloc")]
    if super::is_retuned::<D>(goal, start) {
        return rebuilt::find::<D>(store.all(), start)?.of::<D>(goal)?.policy::<D>(goal, start);
    }
    D::policy(goal, start)
}

/// One term of a sum of rebuilt tables.
#[inline(always)]
pub fn rebuilt_entry(distances: &[u32], entry: u32) -> u64 {
    match distances.get(entry as usize) {
        Some(&DEAD_END) => BEYOND_ANY_SUM,
        distance => distance.map_or(0, |&distance| distance.into()),
    }
}

/// The estimate that such a sum gives.
#[inline(always)]
pub fn rebuilt_total(sum: u64) -> u32 {
    if sum >= BEYOND_ANY_SUM { DEAD_END } else { sum.min(u64::from(DEAD_END) - 1) as u32 }
}
