//! A plan that is being worked on, as numbers in the workspace.

use super::super::answers::slot_in;
use super::super::explore::Space;
use super::super::pool::{Place, Pool, ROOT};
use super::super::twist::Twist;
use crate::query::Aim;
use crate::{Domain, Named};
use goap_shared::limits::CANDIDATES;
use goap_shared::structure::MOST_ACTIONS;

/// An action at one of its candidates.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Move(u16);

const ACTION_BITS: u32 = MOST_ACTIONS.ilog2();

const _: () = assert!(MOST_ACTIONS <= 1 << ACTION_BITS && CANDIDATES <= 1 << (u16::BITS - ACTION_BITS));

impl Move {
    pub const BLANK: Self = Self(0);

    #[inline(always)]
    pub fn new(action: usize, slot: usize) -> Self {
        Self((slot << ACTION_BITS | action) as u16)
    }

    #[inline(always)]
    pub fn action(self) -> usize {
        usize::from(self.0) % (1 << ACTION_BITS)
    }

    #[inline(always)]
    pub fn slot(self) -> usize {
        usize::from(self.0 >> ACTION_BITS)
    }
}

/// The size of a plan. Its steps are kept apart, as far as there is room for them.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Draft {
    pub cost: u32,
    pub length: u32,
    /// The goal that it reaches; past the last if it was planned for conditions.
    pub goal: u32,
}

/// The steps of the best plan, of the one being improved, and of a trial.
pub struct Drafts<'a> {
    pub best: &'a mut [Move],
    pub current: &'a mut [Move],
    pub trial: &'a mut [Move],
}

impl Draft {
    pub const EMPTY: Self = Self { cost: 0, length: 0, goal: 0 };

    /// Writes the path to node `last` into `steps`.
    pub fn trace<D: Domain>(pool: &Pool<'_, D::Bits>, last: u32, aim: &Aim<'_, D>, steps: &mut [Move]) -> Self {
        let draft =
            Self { cost: pool.get(last).cost, length: pool.depth(last), goal: goal_met(aim, pool.get(last).state) };
        let (mut index, mut position) = (last, draft.length as usize);
        while index != ROOT {
            let node = pool.get(index);
            position = position.wrapping_sub(1);
            let taken = Move::new(node.action(), slot_in::<D>(node.action(), node.state));
            steps.get_mut(position).into_iter().for_each(|step| *step = taken);
            index = node.parent();
        }
        draft
    }

    /// `None` if they are too many to have been kept.
    pub fn steps(self, room: &[Move]) -> Option<&[Move]> {
        room.get(..self.length as usize)
    }
}

fn goal_met<D: Domain>(aim: &Aim<'_, D>, state: D::Bits) -> u32 {
    aim.goal_met(state).map_or(u32::MAX, |goal| goal.__index() as u32)
}

pub fn copy(from: &[Move], to: &mut [Move], length: u32) {
    to.iter_mut().zip(from).take(length as usize).for_each(|(to, from)| *to = *from);
}

/// Runs `steps` from `start`, keeps at their front those that apply, and stops at the goal. `None` if
/// they do not reach it.
pub fn replay<D: Domain, T: Twist<D>>(
    space: &mut Space<'_, '_, D, T>,
    start: D::Bits,
    steps: &mut [Move],
) -> Option<Draft> {
    let (mut place, mut draft) = (Place::unmarked(start), Draft::EMPTY);
    for position in 0..steps.len() {
        let step = *steps.get(position)?;
        let Some((next, cost)) = space.try_step(step.action(), step.slot(), place) else { continue };
        *steps.get_mut(draft.length as usize)? = step;
        draft = Draft {
            cost: cost.wrapping_add(draft.cost.into()).try_into().ok()?,
            length: draft.length.wrapping_add(1),
            ..draft
        };
        place = next;
        if space.is_end(place) {
            return Some(Draft { goal: goal_met(space.aim, place.state), ..draft });
        }
    }
    None
}
