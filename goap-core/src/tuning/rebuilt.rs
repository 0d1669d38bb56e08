//! The tables that a planner has rebuilt for one tuning.

use super::rebuild::{GoalTables, build, collect};
use super::{Rebuilt, Tuning, is_retuned, retuned};
use crate::__private::{Bits, Policy};
use crate::Domain;
use alloc::collections::TryReserveError;
use alloc::vec::Vec;

#[derive(Debug, PartialEq, Eq)]
pub struct TunedTables<B> {
    /// The bits of the tunables that costs read, and their values. Tunings that agree on those share their tables.
    mask: B,
    values: B,
    /// Per blueprint.
    tables: Vec<GoalTables>,
}

impl<B: Bits> TunedTables<B> {
    fn build<D: Domain<Bits = B>>(tuning: B) -> Result<Self, TryReserveError> {
        let mask = D::TUNED_COSTS.iter().fold(B::ZERO, |mask, cost| mask.or(cost.tunables));
        let mut tables = collect(D::BLUEPRINTS.iter().map(|_| GoalTables::default()))?;
        for (goal, &number) in D::GOAL_BLUEPRINTS.iter().enumerate() {
            if let Some((built, blueprint)) = tables.iter_mut().zip(D::BLUEPRINTS).nth(number.into())
                && built.distances.is_empty()
                && is_retuned::<D>(goal, tuning)
            {
                *built = build::<D>(blueprint, tuning)?;
            }
        }
        Ok(Self { mask, values: tuning.and(mask), tables })
    }

    #[inline(always)]
    fn suits(&self, state: B) -> bool {
        state.and(self.mask).same(self.values)
    }

    #[inline(always)]
    pub(super) fn of<D: Domain>(&self, goal: usize) -> Option<&GoalTables> {
        self.tables.get(usize::from(*D::GOAL_BLUEPRINTS.get(goal)?)).filter(|tables| !tables.distances.is_empty())
    }

    #[inline(always)]
    pub fn estimate<D: Domain<Bits = B>>(&self, goal: usize, state: B) -> u32 {
        match self.of::<D>(goal) {
            Some(tables) => D::rebuilt_estimate(goal, state, &tables.distances),
            None => D::estimate(goal, state),
        }
    }
}

impl GoalTables {
    #[inline(always)]
    pub fn policy<D: Domain>(&self, goal: usize, state: D::Bits) -> Option<Policy<'_>> {
        let Self { codes, turns, .. } = Some(self).filter(|tables| !tables.codes.is_empty())?;
        // The compiler's table numbers its entries in the same way.
        let entry = D::policy(goal, retuned::<D>(state, D::DEFAULTS))?.entry;
        Some(Policy { codes, wide: true, turns, entry })
    }
}

#[inline(always)]
pub fn find<D: Domain>(all: &[TunedTables<D::Bits>], state: D::Bits) -> Option<&TunedTables<D::Bits>> {
    all.iter().find(|tables| tables.suits(state))
}

/// Leaves `store` with the tables for `tunings` and no others, and builds only those that it lacks.
pub fn restock<D: Domain>(
    store: &mut Rebuilt<D::Bits>,
    tunings: impl Iterator<Item = Tuning<D>>,
) -> Result<(), TryReserveError> {
    let (mut old, mut new) = (Vec::from(store.take().unwrap_or_default()), Vec::new());
    for Tuning { bits } in tunings {
        if find::<D>(&new, bits).is_none() && (0..D::GOALS.len()).any(|goal| is_retuned::<D>(goal, bits)) {
            let kept = old.extract_if(.., |tables| tables.suits(bits)).next();
            new.try_reserve_exact(1)?;
            new.push(kept.map_or_else(|| TunedTables::build::<D>(bits), Ok)?);
        }
    }
    *store = Some(new.into_boxed_slice());
    Ok(())
}
