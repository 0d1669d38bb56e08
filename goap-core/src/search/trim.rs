//! Drops the steps that a plan can do without, before it may become the best.
//!
//! This is action elimination (Nakhost and Müller, "Action Elimination and Plan Neighborhood Graph Search", ICAPS
//! 2010): leave steps out, and with them all that then fail. It also leaves out pairs that undo each other.

use super::bench::Bench;
use super::draft::{Replay, Run, append};
use super::meter::WORK_PER_EXPANSION;
use crate::memory::{Blank, records, room};
use crate::task::{Operator, Task, copy_state, fitted};

/// A run is tried with so many of the later ones that undo it.
const MOST_PARTNERS: usize = 2;

records! {
    struct Cursor {
        /// The cost and the steps of the runs before it.
        cost: u64,
        steps: u32,
        run: u32,
        is_started: bool,
        has_dropped: bool,
    }
}

room! {
    pub struct Trim in TrimRoom {
        values {
            cursor: Cursor,
        }
        lists {
            /// The state at the cursor.
            before: [u64; StateWords],
        }
    }
}

/// What to leave out: so many steps of the run at the cursor, and as many of a later one.
#[derive(Clone, Copy)]
struct Cut {
    steps: u16,
    partner: Option<u32>,
}

impl Trim<'_> {
    pub fn forget(&mut self) {
        *self.cursor = Cursor::BLANK;
    }

    /// One expansion's worth of work on the candidate. Once no step can be left out, that is adopted.
    pub fn step(&mut self, bench: &mut Bench<'_, '_>) {
        if !self.cursor.is_started {
            self.rewind(bench);
            // A node's cost is out of date if a better way to one before it has turned up since.
            if bench.candidate.score.is_cut
                || bench.request.wants_only_state
                || !self.leaves_out(bench, Cut { steps: 0, partner: None })
            {
                return self.finish(bench);
            }
            self.cursor.has_dropped = false;
        }
        while bench.cx.work < WORK_PER_EXPANSION {
            if self.cursor.run < bench.candidate.runs.count() {
                self.trim_run(bench);
            } else if self.cursor.has_dropped {
                self.rewind(bench);
            } else {
                return self.finish(bench);
            }
        }
        bench.meter.count(&mut bench.cx, WORK_PER_EXPANSION);
    }

    fn finish(&mut self, bench: &mut Bench<'_, '_>) {
        self.forget();
        bench.adopt_candidate();
        bench.meter.count(&mut bench.cx, WORK_PER_EXPANSION);
    }

    fn rewind(&mut self, bench: &Bench<'_, '_>) {
        *self.cursor = Cursor { is_started: true, ..Cursor::BLANK };
        self.before.assign(bench.task.start.all());
    }

    /// Shortens the run at the cursor, or else moves past it.
    fn trim_run(&mut self, bench: &mut Bench<'_, '_>) {
        let run = bench.candidate.runs[self.cursor.run];
        if self.leaves_out(bench, Cut { steps: run.steps, partner: None })
            || run.steps > 1 && self.shortens(bench, None)
        {
            return;
        }
        let own = &bench.task.operators[run.operator.into()];
        let later = bench.candidate.runs.since(self.cursor.run.wrapping_add(1)).numbers();
        let undoing = later.filter(|&other| {
            is_undone_by(&bench.task, own, &bench.task.operators[bench.candidate.runs[other].operator.into()])
        });
        let mut partners = [None; MOST_PARTNERS];
        partners.iter_mut().zip(undoing).for_each(|(partner, other)| *partner = Some(other));
        if partners.into_iter().flatten().any(|partner| self.shortens(bench, Some(partner))) {
            return;
        }
        let Cursor { cost, steps, .. } = *self.cursor;
        let mut replay = Replay {
            task: &bench.task,
            cx: &mut bench.cx,
            state: self.before.all_mut(),
            scratch: bench.scratch.all_mut(),
            cost,
            steps,
        };
        replay.take(run);
        *self.cursor =
            Cursor { cost: replay.cost, steps: replay.steps, run: self.cursor.run.wrapping_add(1), ..*self.cursor };
    }

    /// Leaves out one step, and if that works, ever more.
    fn shortens(&mut self, bench: &mut Bench<'_, '_>, partner: Option<u32>) -> bool {
        let (mut steps, runs) = (1u16, bench.candidate.runs.count());
        while bench.candidate.runs.count() == runs && self.leaves_out(bench, Cut { steps, partner }) {
            steps = steps.saturating_mul(2);
        }
        steps > 1
    }

    /// Whether the plan does without, for no more. It then has done.
    fn leaves_out(&mut self, bench: &mut Bench<'_, '_>, cut: Cut) -> bool {
        let (Cursor { cost, steps, run: first, .. }, candidate) = (*self.cursor, &mut bench.candidate);
        copy_state(self.before.all(), bench.here.all_mut());
        let mut replay = Replay {
            task: &bench.task,
            cx: &mut bench.cx,
            state: bench.here.all_mut(),
            scratch: bench.scratch.all_mut(),
            cost,
            steps,
        };
        let mut later = candidate.runs.since(first).numbers();
        bench.trial.clear();
        // A wait may take the place of one step that is none, so the plan still fits, and trimming ends.
        let is_a_wait = |run: &Run| replay.task.operators[run.operator.into()].is_a_wait;
        let is_a_wait = candidate.runs.all().get(first as usize).is_none_or(is_a_wait);
        let has_room = candidate.runs.room() > 0;
        let (mut may_wait, mut waits) = (cut.steps > 0 && !is_a_wait && has_room, 0u32);
        let score = loop {
            let Some(position) = later.next().filter(|_| fitted(replay.cost) <= candidate.score.cost) else {
                return false;
            };
            let (run, is_cut) = (candidate.runs[position], position == first || Some(position) == cut.partner);
            let kept = Run { steps: run.steps.saturating_sub(if is_cut { cut.steps } else { 0 }), ..run };
            let mut taken = replay.take(kept);
            // What was left out may only have passed the time.
            let is_early = taken.steps == 0 && kept.steps > 0 && may_wait;
            if let Some(wait) = replay
                .task
                .wait_for(run.operator.into())
                .filter(|&wait| is_early && replay.task.operators[wait].is_a_wait)
            {
                let waited = replay.take(Run { operator: wait as u16, steps: 1, ..run });
                append(&mut bench.trial, waited);
                (taken, may_wait, waits) = (replay.take(kept), waited.steps == 0, waited.steps.into());
            }
            append(&mut bench.trial, taken);
            if taken.steps == 0
                && was_last_chance(
                    replay.task,
                    run,
                    candidate.runs.span(candidate.runs.since(position.wrapping_add(1))),
                    replay.state,
                )
            {
                return false;
            }
            if let Some(score) = replay.score(candidate.score) {
                break score;
            }
        };
        if score.cost > candidate.score.cost
            || cut.steps > 0 && score.steps.saturating_sub(waits) >= candidate.score.steps
        {
            return false;
        }
        candidate.runs.truncate(first);
        bench.trial.all().iter().for_each(|&run| _ = candidate.runs.push(run));
        (*candidate.score, self.cursor.has_dropped) = (score, true);
        true
    }
}

/// Whether each of the two takes a count that the other gives.
fn is_undone_by(task: &Task<'_>, one: &Operator, other: &Operator) -> bool {
    let feeds = |giver: &Operator, taker: &Operator| {
        let mut taken = task
            .inputs
            .span(taker.needs)
            .iter()
            .filter(|need| need.most_taken > 0 && task.resources[need.resource].is_count);
        taken.any(|need| task.outputs.span(giver.outputs).iter().any(|output| output.resource == need.resource))
    };
    feeds(one, other) && feeds(other, one)
}

/// Whether `run` gives something that the task's one goal lacks in `state`, and that no later run gives.
fn was_last_chance(task: &Task<'_>, run: Run, later: &[Run], state: &[u64]) -> bool {
    let [goal] = task.goals.all() else { return false };
    let products =
        |run: &Run| task.outputs.span(task.operators[run.operator.into()].outputs).iter().map(|output| output.resource);
    let is_lacking = |&product: &u32| {
        task.wants
            .span(goal.wants)
            .iter()
            .any(|want| want.resource == product && task.level(product, state) < want.level)
    };
    products(&run).filter(is_lacking).any(|product| !later.iter().flat_map(products).any(|other| other == product))
}
