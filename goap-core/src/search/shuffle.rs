//! Reorders the best plan for a shorter walk, by threshold accepting (Dueck and Scheuer, 1990) over moves of its runs.
//! A changed plan counts only once it has been replayed to the goal.

use super::bench::Bench;
use super::draft::{Draft, DraftRoom, Replay, Run, Score, append};
use super::meter::WORK_PER_EXPANSION;
use super::reorder;
use crate::SearchRoute;
use crate::dice::Dice;
use crate::memory::room;
use crate::task::{Context, Task, copy_state};

/// One move in so many is of a pair of runs.
const ODDS_OF_A_PAIR: u32 = 3;

/// The work of making a move, beside that for each run.
const WORK_PER_MOVE: u32 = 4;

/// The work of replaying a run with its journey.
const WORK_PER_RUN: u32 = 20;

room! {
    pub struct Shuffle in ShuffleRoom {
        values {
            /// The cost of the cheapest order so far, if the candidate holds one that has yet to be proposed.
            record: Option<u32>,
            /// How many pairs of an aid and a place in the plan it has tried.
            insertions: u32,
        }
        parts {
            /// The plan that it has wandered to.
            current: Draft in DraftRoom,
        }
    }
}

impl Shuffle<'_> {
    pub fn begin(&mut self, bench: &Bench<'_, '_>) {
        self.current.assign(&bench.best);
        (self.current.score.route, *self.record, *self.insertions) = (SearchRoute::Shuffle, None, 0);
        // Another order has other waits, which each replay puts in.
        if bench.task.summary.has_journeys {
            let mut next = bench.best.runs.all().iter().skip(1).map(|run| bench.task.wait_for(run.operator.into()));
            self.current.runs.retain(|run| next.next().flatten() != Some(run.operator.into()));
        }
    }

    /// About how many expansions it takes to try each of the task's aids at each place in the best plan.
    pub fn expansions_for_aids(bench: &Bench<'_, '_>) -> u32 {
        let runs = bench.best.runs.count();
        let work =
            bench.task.timing.aids.count().saturating_mul(runs.saturating_mul(runs).saturating_mul(WORK_PER_RUN));
        work.div_ceil(WORK_PER_EXPANSION)
    }

    /// Tries the next aid at the next place, since no sketch has a use for a lever or a horse. False if there is none left.
    fn insert_aid(&mut self, bench: &mut Bench<'_, '_>) -> bool {
        let runs = self.current.runs.count().max(1);
        let Some(&aid) = bench.task.timing.aids.all().get((*self.insertions / runs) as usize) else { return false };
        let place = *self.insertions % runs;
        *self.insertions = self.insertions.saturating_add(1);
        bench.cx.spend(WORK_PER_MOVE);
        bench.trial.assign(self.current.runs.all());
        if bench.trial.room() > 0 {
            bench.trial.push(Run { operator: aid as u16, steps: 1, slot: 0 });
            reorder::shift(bench.trial.all_mut(), runs as usize, place as usize);
            reorder::straighten(&bench.task, bench.trial.all_mut(), &mut bench.cx);
            if let Some(score) = self.replay_trial(bench, false).filter(|score| score.cost < self.current.score.cost) {
                self.adopt_trial(bench, score);
            }
        }
        true
    }

    /// Proposes the cheapest order so far, if it is any better than the best plan.
    pub fn propose(&mut self, bench: &mut Bench<'_, '_>) {
        bench.candidate.score.exists = self.record.take().is_some();
    }

    /// One expansion's worth of moves. One that costs up to `slack` more is kept, to get out of a dip.
    pub fn step(&mut self, bench: &mut Bench<'_, '_>, dice: &mut Dice, slack: u32) {
        while bench.cx.work < WORK_PER_EXPANSION && self.insert_aid(bench) {}
        let mut walked = walk(&bench.task, self.current.runs.all(), &mut bench.cx);
        while bench.cx.work < WORK_PER_EXPANSION && self.current.runs.count() > 1 {
            bench.trial.assign(self.current.runs.all());
            let (task, trial) = (&bench.task, bench.trial.all_mut());
            let make_move = if dice.roll(ODDS_OF_A_PAIR) == 0 { reorder::move_pair } else { reorder::swap_stretches };
            make_move(task, trial, dice);
            reorder::straighten(task, trial, &mut bench.cx);
            let new_walk = walk(task, trial, &mut bench.cx);
            bench.cx.spend(WORK_PER_MOVE);
            let is_promising = new_walk <= walked.saturating_add(slack.into()) && trial != self.current.runs.all();
            if is_promising
                && let Some(score) = self
                    .replay_trial(bench, false)
                    .filter(|score| score.cost <= self.current.score.cost.saturating_add(slack))
            {
                self.adopt_trial(bench, score);
                walked = new_walk;
            }
        }
        bench.meter.count(&mut bench.cx, WORK_PER_EXPANSION);
    }

    /// With the waits that it turns out to need. If it `is_kept`, all its runs become the candidate's.
    fn replay_trial(&self, bench: &mut Bench<'_, '_>, is_kept: bool) -> Option<Score> {
        let (task, state, scratch) = (&bench.task, bench.here.all_mut(), bench.scratch.all_mut());
        copy_state(task.start.all(), state);
        let mut replay = Replay { task, cx: &mut bench.cx, state, scratch, cost: 0, steps: 0 };
        let mut take = |run: Run| {
            let taken = replay.take(run);
            if is_kept {
                append(&mut bench.candidate.runs, taken);
            }
            taken.steps
        };
        let is_whole = bench.trial.all().iter().all(|&run| match (take(run), task.wait_for(run.operator.into())) {
            (0, Some(wait)) => take(Run { operator: wait as u16, steps: 1, ..run }) == 1 && take(run) == run.steps,
            (steps, _) => steps == run.steps,
        });
        is_whole.then(|| replay.score(self.current.score))?
    }

    fn adopt_trial(&mut self, bench: &mut Bench<'_, '_>, score: Score) {
        *self.current.score = score;
        self.current.runs.clear();
        bench.trial.all().iter().for_each(|&run| append(&mut self.current.runs, run));
        // Each step is a run at most, so they then fit with their waits.
        let fits =
            !bench.task.summary.has_journeys || score.steps <= bench.trial.count().saturating_add(bench.trial.room());
        if fits && score.cost < self.record.unwrap_or(bench.best.score.cost) {
            bench.candidate.assign(&self.current);
            if bench.task.summary.has_journeys {
                bench.candidate.runs.clear();
                self.replay_trial(bench, true);
            }
            (*self.record, bench.candidate.score.exists) = (Some(score.cost), false);
        }
    }
}

/// The travel between the runs, which is far quicker to add up than they are to replay.
fn walk(task: &Task<'_>, runs: &[Run], cx: &mut Context<'_>) -> u64 {
    cx.spend(runs.len() as u32 / 3);
    let (mut from, mut walked) = (0, 0u64);
    for to in runs.iter().filter_map(|&run| reorder::site(task, run)) {
        if from != to {
            walked = walked.saturating_add(task.travel(from, to, cx).unwrap_or(u32::MAX).into());
        }
        from = to;
    }
    walked
}
