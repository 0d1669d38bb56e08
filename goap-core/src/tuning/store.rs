//! Where a planner keeps the tables that it has rebuilt, and how a query comes by them.
//!
//! It is `()` in a domain without tunable costs, and without the `alloc` feature.

#![allow(missing_docs)]

#[cfg(feature = "alloc")]
use super::rebuilt::{self, TunedTables};
use crate::__private::{DEAD_END, Policy};
use crate::Domain;
#[cfg(feature = "alloc")]
use alloc::boxed::Box;
use core::marker::PhantomData;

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

/// The tables that hold for one query's tuning: the compiler's, or those that were rebuilt for it.
pub struct Distances<'a, D: Domain> {
    #[cfg(feature = "alloc")]
    rebuilt: Option<&'a rebuilt::TunedTables<D::Bits>>,
    domain: PhantomData<&'a D>,
}

impl<D: Domain> Clone for Distances<'_, D> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<D: Domain> Copy for Distances<'_, D> {}

impl<'a, D: Domain> Distances<'a, D> {
    pub const COMPILED: Self = Self {
        #[cfg(feature = "alloc")]
        rebuilt: None,
        domain: PhantomData,
    };

    #[inline(always)]
    #[cfg_attr(not(feature = "alloc"), expect(unused_variables))]
    pub fn lend(store: &'a D::Rebuilt, start: D::Bits) -> Self {
        Self {
            #[cfg(feature = "alloc")]
            rebuilt: rebuilt::find::<D>(store.all(), start),
            domain: PhantomData,
        }
    }

    #[inline(always)]
    pub fn are_rebuilt(self) -> bool {
        #[cfg(feature = "alloc")]
        if !D::BLUEPRINTS.is_empty() {
            return self.rebuilt.is_some();
        }
        false
    }

    /// On bare metal, the planner's one copy of the code that reads the tables.
    #[cfg_attr(not(optimize_for_size), inline(always))]
    pub fn to_goal(self, goal: usize, state: D::Bits) -> u32 {
        #[cfg(feature = "alloc")]
        if let Some(tables) = self.rebuilt.filter(|_| self.are_rebuilt()) {
            return tables.estimate::<D>(goal, state);
        }
        D::estimate(goal, state)
    }

    /// The goal's exact table, if it has one that covers `start` and its tuning.
    #[inline(always)]
    pub fn policy(self, goal: usize, start: D::Bits) -> Option<Policy<'a>> {
        #[cfg(feature = "alloc")]
        if super::is_retuned::<D>(goal, start) {
            return self.rebuilt?.of::<D>(goal)?.policy::<D>(goal, start);
        }
        D::policy(goal, start)
    }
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
