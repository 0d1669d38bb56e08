//! Improves a plan without a search: drops steps that it can do without, and reorders it for a shorter walk.
//!
//! The first is action elimination (Nakhost and Müller, "Action Elimination and Plan Neighborhood Graph
//! Search", ICAPS 2010). The second is threshold accepting (Dueck and Scheuer, 1990) over moves of
//! runs of steps. A changed plan counts only once it has been replayed to the goal.

use super::super::explore::Space;
use super::super::twist::Twist;
use super::draft::{Draft, Drafts, Move, copy, replay};
use super::straighten::straighten;
use crate::Domain;
use crate::dice::Dice;
use crate::site::has_candidates;

/// One expansion pays for replaying this many steps, or for pricing the walk of several times as many.
const STEPS_PER_EXPANSION: u32 = 512;
const WALKS_PER_REPLAY: u32 = 8;

/// A step that moves with the one that depends on it lands at most this far before that one.
const WIDEST_PAIR: usize = 4;

pub struct Polisher<'a, 'd, 's, 'w, D: Domain, T> {
    pub space: &'a mut Space<'s, 'w, D, T>,
    pub start: D::Bits,
    pub drafts: &'a mut Drafts<'d>,
    pub current: &'a mut Draft,
}

impl<D: Domain, T: Twist<D>> Polisher<'_, '_, '_, '_, D, T> {
    /// One expansion's worth of trying the plan without the step at `cursor`, and all that then fails.
    /// False once every step has been tried.
    pub fn trim(&mut self, cursor: &mut u32) -> bool {
        let mut work = 0;
        while work < STEPS_PER_EXPANSION {
            let Some(steps) = self.current.steps(self.drafts.current).filter(|steps| (*cursor as usize) < steps.len())
            else {
                self.choose_candidates();
                return false;
            };
            let others = (0..steps.len()).zip(steps.iter()).filter(|&(position, _)| position != *cursor as usize);
            self.drafts.trial.iter_mut().zip(others).for_each(|(trial, (_, &step))| *trial = step);
            work = work.saturating_add(self.current.length);
            let trial = self.drafts.trial.get_mut(..steps.len().wrapping_sub(1)).unwrap_or_default();
            match replay(self.space, self.start, trial).filter(|trial| trial.cost <= self.current.cost) {
                Some(shorter) => self.adopt(shorter),
                None => *cursor = cursor.wrapping_add(1),
            }
        }
        true
    }

    fn choose_candidates(&mut self) {
        let Some(steps) = self.current.steps(self.drafts.current).filter(|_| has_candidates::<D>()) else { return };
        copy(steps, self.drafts.trial, self.current.length);
        let trial = self.drafts.trial.get_mut(..steps.len()).unwrap_or_default();
        self.space.world.iter_mut().for_each(|world| straighten(world, trial));
        if let Some(shorter) = replay(self.space, self.start, trial).filter(|trial| trial.cost <= self.current.cost) {
            self.adopt(shorter);
        }
    }

    fn adopt(&mut self, trial: Draft) {
        *self.current = trial;
        copy(self.drafts.trial, self.drafts.current, trial.length);
    }

    /// One expansion's worth of reordering. A change that costs up to `slack` more is kept, to get out
    /// of a dip. It stops early at a plan that costs less than `record`.
    pub fn shuffle(&mut self, dice: &mut Dice, slack: u32, record: u32) {
        let (mut work, mut walk) = (0u32, None);
        while work < STEPS_PER_EXPANSION * WALKS_PER_REPLAY && self.current.cost >= record {
            let Some(steps) = self.current.steps(self.drafts.current).filter(|steps| steps.len() > 1) else { return };
            let walk_now = *walk.get_or_insert_with(|| Self::walk(self.space, self.start, steps));
            copy(steps, self.drafts.trial, self.current.length);
            let trial = self.drafts.trial.get_mut(..steps.len()).unwrap_or_default();
            work = work.saturating_add(self.current.length.max(16));
            if dice.roll(3) == 0 {
                work = work.saturating_add(self.current.length);
                Self::move_pair(trial, dice);
            } else {
                Self::move_run(trial, dice);
            }
            if let Some(world) = self.space.world.as_mut().filter(|_| has_candidates::<D>()) {
                work = work.saturating_add(self.current.length);
                straighten(world, trial);
            }
            let new_walk = Self::walk(self.space, self.start, trial);
            if new_walk > walk_now.saturating_add(slack.into()) || trial == steps {
                continue;
            }
            work = work.saturating_add(self.current.length.saturating_mul(WALKS_PER_REPLAY / 2));
            let most = self.current.cost.saturating_add(slack);
            if let Some(trial) = Self::runs_through(self.space, self.start, trial).filter(|trial| trial.cost <= most) {
                self.adopt(trial);
                walk = None;
            }
        }
    }

    /// A reordered plan mostly fails, and at its first moved step, so that is found out before a full replay.
    fn runs_through(space: &mut Space<'_, '_, D, T>, start: D::Bits, steps: &mut [Move]) -> Option<Draft> {
        let first = super::super::pool::Place::unmarked(start);
        steps.iter().try_fold(first, |place, step| Some(space.try_step(step.action(), step.slot(), place)?.0))?;
        replay(space, start, steps)
    }

    fn target(step: Move) -> u8 {
        D::OPS.get(step.action()).map_or(0, |op| op.target)
    }

    fn walk(space: &mut Space<'_, '_, D, T>, start: D::Bits, steps: &[Move]) -> u64 {
        let Some(world) = &mut space.world else { return 0 };
        let mut at = D::LAST_TARGET.get(&start) as usize;
        let surcharges =
            steps.iter().map(|step| world.surcharge(step.action(), step.slot(), &mut at).unwrap_or(u32::MAX.into()));
        surcharges.fold(0, u64::wrapping_add)
    }

    /// A place between two steps: mostly one where the target changes.
    fn cut(steps: &[Move], near: usize, dice: &mut Dice) -> usize {
        let splits_a_visit = |cut: usize| {
            let pair = steps.get(cut.wrapping_sub(1)).zip(steps.get(cut));
            pair.is_some_and(|(&before, &after)| {
                Self::target(after) == 0 || Self::target(before) == Self::target(after)
            })
        };
        let may_split = dice.roll(4) == 0;
        (near..steps.len()).find(|&cut| may_split || !splits_a_visit(cut)).unwrap_or(steps.len())
    }

    /// Swaps two neighbouring runs of steps, of which one is mostly short.
    fn move_run(steps: &mut [Move], dice: &mut Dice) {
        let middle = Self::cut(steps, 1 + dice.below(steps.len() - 1), dice);
        let (short, long) = (1 + dice.below(1 << dice.clone().roll(4)), 1 + dice.below(steps.len()));
        let (before, after) = if dice.roll(2) == 0 { (short, long) } else { (long, short) };
        let first = Self::cut_back(steps, middle.saturating_sub(before), dice);
        let end = Self::cut(steps, middle.saturating_add(after).min(steps.len()), dice);
        if let Some(both) = steps.get_mut(first..end) {
            rotate(both, middle.saturating_sub(first));
        }
    }

    fn cut_back(steps: &[Move], near: usize, dice: &mut Dice) -> usize {
        let may_split = dice.roll(4) == 0;
        let target = steps.get(near).map(|&step| Self::target(step));
        let same = steps
            .get(..near)
            .unwrap_or_default()
            .iter()
            .rev()
            .take_while(|&&step| !may_split && Some(Self::target(step)) == target);
        near.saturating_sub(same.count())
    }

    /// Moves a step together with the next one that needs what it gives, as a delivery does a pick-up.
    fn move_pair(steps: &mut [Move], dice: &mut Dice) {
        let first = dice.below(steps.len() - 1);
        let Some(second) = Self::dependent(steps, first) else { return };
        let rest = steps.len() - 2;
        shift(steps, second, rest + 1);
        shift(steps, first, rest);
        let first = dice.below(rest + 1);
        shift(steps, rest, first);
        shift(steps, rest + 1, (first + 1 + dice.below(WIDEST_PAIR)).min(rest + 1));
    }

    fn dependent(steps: &[Move], position: usize) -> Option<usize> {
        let structure = D::STRUCTURE;
        let operator = |step: Move| structure.operators.row(step.action() as u32);
        let outputs = structure.outputs.rows(operator(*steps.get(position)?).outputs);
        let main = outputs.map(|output| output.resource).min()?;
        let needs_it = |&step: &Move| structure.inputs.rows(operator(step).needs).any(|need| need.resource == main);
        Some(position + 1 + steps.get(position + 1..)?.iter().position(needs_it)?)
    }
}

/// `rotate_left`, which cannot panic.
fn rotate(steps: &mut [Move], by: usize) {
    if let Some((front, back)) = steps.split_at_mut_checked(by) {
        front.reverse();
        back.reverse();
        steps.reverse();
    }
}

/// Moves one step, and keeps the order of the others.
fn shift(steps: &mut [Move], from: usize, to: usize) {
    if let Some(between) = steps.get_mut(from.min(to)..=from.max(to)) {
        rotate(between, if from < to { 1 } else { between.len().wrapping_sub(1) });
    }
}
