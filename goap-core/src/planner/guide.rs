//! Which estimate guides a search, in a domain that has both.
//!
//! The tables are far quicker to read, and win where they see all that matters. The outlook sees
//! hooks, made-up goals and wide counts. If one runs out of nodes, the other may get its turn.

use super::estimate::{Estimate, Trust};
use super::explore::Space;
use super::informed::Informed;
use super::pool::Place;
use super::twist::Twist;
use crate::__private::Bits;
use crate::Domain;
use crate::query::Aim;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Guide {
    /// The tables, with nothing to follow.
    Tables,
    /// The tables, where no hook adds anything. The outlook follows.
    TablesAlone,
    /// The outlook, with nothing to follow.
    Outlook,
    OutlookThenTables,
}

impl Guide {
    #[inline(always)]
    pub fn is_informed(self) -> bool {
        matches!(self, Self::Outlook | Self::OutlookThenTables)
    }

    pub fn next(self) -> Option<Self> {
        match self {
            Self::TablesAlone => Some(Self::Outlook),
            Self::OutlookThenTables => Some(Self::Tables),
            Self::Tables | Self::Outlook => None,
        }
    }
}

/// It may take vetoed actions out of `actions`.
#[inline(always)]
pub fn choose<D: Domain, T: Twist<D>>(space: &mut Space<'_, '_, D, T>, actions: &mut D::ActionBits) -> Guide {
    if space.twist.is_blind() {
        Guide::Tables
    } else if !has_apt_tables(space.aim) || space.twist.trust() == Trust::DeadEnds {
        Guide::Outlook
    } else if T::IS_NONE && (space.world.is_none() || hooks_add_nothing(space, actions)) {
        Guide::TablesAlone
    } else {
        Guide::OutlookThenTables
    }
}

#[inline(always)]
fn has_apt_tables<D: Domain>(aim: &Aim<'_, D>) -> bool {
    let is_apt = |goal: usize| !D::STRUCTURE.objectives.row(goal as u32).outgrows_tables;
    match *aim {
        Aim::One(goal) => is_apt(goal),
        Aim::Conditions(_) => false,
        _ => aim.goals().ones().all(is_apt),
    }
}

#[inline(never)]
fn hooks_add_nothing<D: Domain, T>(space: &mut Space<'_, '_, D, T>, actions: &mut D::ActionBits) -> bool {
    let Some(world) = &mut space.world else { return true };
    let has_target = |action: usize| D::OPS.get(action).is_some_and(|op| op.target != 0);
    if !D::TARGETS.is_empty() && actions.ones().any(has_target) {
        return false;
    }
    actions.ones().all(|action| {
        let added = world.added_cost(action);
        actions.set(action, added.is_some());
        added.unwrap_or(0) == 0
    })
}

/// Whether it is worth enforcing every condition, so that the outlook may use the tables' distances.
pub fn tables_know_more<D: Domain, T: Twist<D>>(
    informed: &mut Informed<'_, D>,
    space: &mut Space<'_, '_, D, T>,
    start: D::Bits,
) -> bool {
    if informed.outlook.is_exact() || !has_apt_tables(space.aim) {
        return false;
    }
    let distance = space.twist.trust().of(space.aim.estimate(start));
    distance > informed.bound(Place::unmarked(start), space.world.as_deref_mut()).cost
}
