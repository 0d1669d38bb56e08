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

room! {
    pub struct Shuffle in ShuffleRoom {
        values {
            /// The cost of the cheapest order so far, if the candidate holds one that has yet to be proposed.
            record: Option<u32>,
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
        (self.current.score.route, *self.record) = (SearchRoute::Shuffle, None);
    }

    /// Proposes the cheapest order so far, if it is any better than the best plan.
    pub fn propose(&mut self, bench: &mut Bench<'_, '_>) {
        bench.candidate.score.exists = self.record.take().is_some();
    }

    /// One expansion's worth of moves. One that costs up to `slack` more is kept, to get out of a dip.
    pub fn step(&mut self, bench: &mut Bench<'_, '_>, dice: &mut Dice, slack: u32) {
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
                && let Some(score) =
                    self.replay_trial(bench).filter(|score| score.cost <= self.current.score.cost.saturating_add(slack))
            {
                self.adopt_trial(bench, score);
                walked = new_walk;
            }
        }
        bench.meter.count(&mut bench.cx, WORK_PER_EXPANSION);
    }

    fn replay_trial(&self, bench: &mut Bench<'_, '_>) -> Option<Score> {
        let (task, state, scratch) = (&bench.task, bench.here.all_mut(), bench.scratch.all_mut());
        copy_state(task.start.all(), state);
        let mut replay = Replay { task, cx: &mut bench.cx, state, scratch, cost: 0, steps: 0 };
        bench
            .trial
            .all()
            .iter()
            .all(|&run| replay.take(run).steps == run.steps)
            .then(|| replay.score(self.current.score))?
    }

    fn adopt_trial(&mut self, bench: &mut Bench<'_, '_>, score: Score) {
        *self.current.score = score;
        self.current.runs.clear();
        bench.trial.all().iter().for_each(|&run| append(&mut self.current.runs, run));
        if score.cost < self.record.unwrap_or(bench.best.score.cost) {
            bench.candidate.assign(&self.current);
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
