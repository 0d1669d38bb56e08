//! Prunes the actions for one start state, beyond what the compiler could prune for all of them.
//!
//! A miner who holds a pick that nothing takes away has no use for the market that sells picks, nor
//! for the bridge to the market. Dropping such actions from any plan leaves a plan, no dearer and
//! no longer.

use crate::__private::{Bits, Links, Literals};
use crate::Domain;
use crate::query::Aim;
use core::ops::Deref;

impl<B: Bits> Literals<B> {
    const NONE: Self = Self { ones: B::ZERO, zeros: B::ZERO };

    fn of(state: B) -> Self {
        Self { ones: state, zeros: B::FULL.without(state) }
    }

    fn both(bits: B) -> Self {
        Self { ones: bits, zeros: bits }
    }

    fn negated(self) -> Self {
        Self { ones: self.zeros, zeros: self.ones }
    }

    fn or(self, other: Self) -> Self {
        Self { ones: self.ones.or(other.ones), zeros: self.zeros.or(other.zeros) }
    }

    fn and(self, other: Self) -> Self {
        Self { ones: self.ones.and(other.ones), zeros: self.zeros.and(other.zeros) }
    }

    fn bits(self) -> B {
        self.ones.or(self.zeros)
    }

    fn covers(self, other: Self) -> bool {
        other.ones.without(self.ones).or(other.zeros.without(self.zeros)).is_zero()
    }
}

/// Those of `actions` that a cheapest plan from `start` can need; `None` if no plan can exist.
#[inline(never)]
pub fn narrow<D: Domain>(domain: D, start: D::Bits, aim: Aim<'_, D>, actions: D::ActionBits) -> Option<D::ActionBits> {
    let (possible, runnable) = reach(domain, Literals::of(start), actions);
    let mut needed = demands(domain, &aim, possible)?.or(Literals::both(domain.never_reads()));
    let mut seen = Literals::of(start);
    let mut useful = D::ActionBits::ZERO;
    let mut unsettled = runnable;
    loop {
        let before = (needed, seen);
        for (action, links) in linked(domain, unsettled) {
            // A needed literal wants an action only if its opposite can come up.
            if links.makes.and(needed).and(seen.negated()).bits().is_zero() {
                continue;
            }
            useful.set(action, true);
            seen = seen.or(links.makes);
            // `!has_axe` before `has_axe = true` is no need: where it fails, the axe is there already.
            // That holds only while the axe is all that is needed of the action.
            let gives = links.makes.and(needed).bits();
            let waived = if gives.ones().nth(1).is_none() { gives } else { D::Bits::ZERO };
            let requires = links.requires.and(Literals::both(D::Bits::FULL.without(waived)));
            needed = needed.or(requires).or(Literals::both(links.reads));
            unsettled.set(action, !waived.is_zero());
        }
        if before.0.covers(needed) && before.1.covers(seen) {
            return Some(useful);
        }
    }
}

fn linked<D: Domain>(
    domain: D,
    actions: D::ActionBits,
) -> impl Iterator<Item = (usize, impl Deref<Target = Links<D::Bits>>)> {
    actions.ones().filter_map(move |action| Some((action, domain.action_links(action)?)))
}

/// The literals that could come to hold, and the actions that could run, if nothing were undone.
fn reach<D: Domain>(
    domain: D,
    mut possible: Literals<D::Bits>,
    actions: D::ActionBits,
) -> (Literals<D::Bits>, D::ActionBits) {
    let mut blocked = actions;
    loop {
        let before = possible;
        for (action, links) in linked(domain, blocked) {
            if possible.covers(links.requires) {
                possible = possible.or(links.makes);
                blocked.set(action, false);
            }
        }
        if before.covers(possible) {
            return (possible, actions.without(blocked));
        }
    }
}

/// What the goals within reach depend on; `None` if all are out of reach.
fn demands<D: Domain>(domain: D, aim: &Aim<'_, D>, possible: Literals<D::Bits>) -> Option<Literals<D::Bits>> {
    let Aim::Conditions(conditions) = aim else {
        let goals = aim.goals().ones().filter_map(|goal| domain.goal_links(goal));
        return goals
            .filter(|goal| possible.covers(goal.requires))
            .map(|goal| goal.requires.or(Literals::both(goal.reads)))
            .reduce(Literals::or);
    };
    conditions.iter().try_fold(Literals::NONE, |needed, condition| {
        let mut literals = Literals::both(condition.field.bits());
        if condition.inside && condition.low == condition.high {
            let mut state = D::Bits::ZERO;
            condition.field.set(&mut state, condition.low);
            literals = literals.and(Literals::of(state));
            possible.covers(literals).then_some(())?;
        }
        Some(needed.or(literals))
    })
}
