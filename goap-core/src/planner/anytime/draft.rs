//! A plan that is being worked on, as action numbers in the workspace.

use super::super::explore::Space;
use super::super::pool::{Place, Pool, ROOT};
use super::super::twist::Twist;
use crate::query::Aim;
use crate::{Domain, Named};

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
    pub best: &'a mut [u16],
    pub current: &'a mut [u16],
    pub trial: &'a mut [u16],
}

impl Draft {
    pub const EMPTY: Self = Self { cost: 0, length: 0, goal: 0 };

    /// Writes the path to node `last` into `steps`.
    pub fn trace<D: Domain>(pool: &Pool<'_, D::Bits>, last: u32, aim: &Aim<'_, D>, steps: &mut [u16]) -> Self {
        let draft =
            Self { cost: pool.get(last).cost, length: pool.depth(last), goal: goal_met(aim, pool.get(last).state) };
        let (mut index, mut position) = (last, draft.length as usize);
        while index != ROOT {
            let node = pool.get(index);
            position = position.wrapping_sub(1);
            steps.get_mut(position).into_iter().for_each(|step| *step = node.action() as u16);
            index = node.parent();
        }
        draft
    }

    /// `None` if they are too many to have been kept.
    pub fn steps(self, room: &[u16]) -> Option<&[u16]> {
        room.get(..self.length as usize)
    }
}

fn goal_met<D: Domain>(aim: &Aim<'_, D>, state: D::Bits) -> u32 {
    aim.goal_met(state).map_or(u32::MAX, |goal| goal.__index() as u32)
}

pub fn copy(from: &[u16], to: &mut [u16], length: u32) {
    to.iter_mut().zip(from).take(length as usize).for_each(|(to, from)| *to = *from);
}

/// Runs `steps` from `start`, keeps at their front those that apply, and stops at the goal. `None` if
/// they do not reach it.
pub fn replay<D: Domain, T: Twist<D>>(
    space: &mut Space<'_, '_, D, T>,
    start: D::Bits,
    steps: &mut [u16],
) -> Option<Draft> {
    let (mut place, mut draft) = (Place::unmarked(start), Draft::EMPTY);
    for position in 0..steps.len() {
        let action = *steps.get(position)?;
        let Some((next, cost)) = space.try_step(action.into(), place) else { continue };
        *steps.get_mut(draft.length as usize)? = action;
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
