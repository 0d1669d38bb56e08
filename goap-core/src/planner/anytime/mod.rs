//! A search with an effort: a plan soon, and then better ones and a rising lower bound.

mod cases;
mod dive;
mod draft;
mod polish;
mod schedule;
mod straighten;

pub use draft::{Drafts, Move};
pub use schedule::{PATIENCE, Schedule, Stage};

use super::estimate::{Estimate, Veto};
use super::explore::{Space, Stop};
use super::guide::Guide;
use super::informed::Informed;
use super::order::Pass;
use super::pool::{Place, Pool};
use super::search::{Answer, Readiness, Search};
use super::twist::Twist;
use crate::__private::Workspace;
use crate::binary_heap::BinaryHeap;
use crate::{Domain, Plan, PlanError};
use core::ops::ControlFlow::{self, Break, Continue};
use dive::Dive;
use draft::{Draft, copy, replay};
use polish::Polisher;

/// How a stretch of work on the stages ends.
pub enum Outcome {
    Paused,
    /// The plan holds the best that was found.
    Settled,
    /// The start alone gives the answer, or the nodes have run out.
    Answered(Answer),
    /// There is no plan that fits, and the exact search is to say why, from where this pass stopped.
    Undecided(Stop),
    /// A cheapest plan is wanted, and none is proved to be one.
    Unproved,
}

/// One call's view of a search with an effort.
pub struct Anytime<'a, 'p, 's, 'w, D: Domain, T> {
    pub search: &'a mut Search<D>,
    pub pool: &'a mut Pool<'p, D::Bits>,
    pub heap: &'a mut [u64],
    pub workspace: &'a mut D::Workspace,
    pub space: &'a mut Space<'s, 'w, D, T>,
    pub plan: &'a mut Plan<D>,
}

impl<D: Domain, T: Twist<D>> Anytime<'_, '_, '_, '_, D, T> {
    #[inline(never)]
    pub fn run(&mut self, limit: u32) -> Outcome {
        loop {
            if let Break(outcome) = self.work_on_stage(limit) {
                return outcome;
            }
        }
    }

    fn now(&self) -> u32 {
        self.search.progress.expansions
    }

    fn stage_end(&self) -> u32 {
        let Schedule { ends, effort, best, .. } = self.search.schedule;
        if best.is_some() { ends.min(effort) } else { ends }
    }

    fn work_on_stage(&mut self, limit: u32) -> ControlFlow<Outcome> {
        let Schedule { stage, effort, best, lower_bound, ends, .. } = self.search.schedule;
        if best.is_some_and(|best| self.now() >= effort || best.cost <= lower_bound) {
            return self.settle();
        }
        if self.now() >= ends {
            return self.next_stage();
        }
        if self.now() >= limit {
            return Break(Outcome::Paused);
        }
        let until = limit.min(self.stage_end());
        match stage {
            Stage::Dive => self.dive(until),
            Stage::Trim | Stage::Shuffle => self.polish(stage),
            Stage::Cases => self.work_on_cases(until),
            _ if self.search.order.pass == Pass::Shortest => self.search_shortest(until),
            _ => self.search_in_order(stage, until),
        }
    }

    fn next_stage(&mut self) -> ControlFlow<Outcome> {
        let now = self.now();
        if self.search.schedule.stage == Stage::Weighted {
            self.search.schedule.reweigh(false);
        }
        if self.search.schedule.is_in_case {
            self.set_in_case(false);
        }
        if !self.search.schedule.advance(now) {
            return self.settle();
        }
        let schedule = &mut self.search.schedule;
        if let (Stage::Shuffle, Some(best), Some(drafts)) = (schedule.stage, schedule.best, self.workspace.drafts()) {
            schedule.current = best;
            copy(drafts.best, drafts.current, best.length);
        }
        self.restart_pass(Readiness::Unstarted);
        Continue(())
    }

    fn restart_pass(&mut self, at_most: Readiness) {
        let (best, search) = (self.search.schedule.best.map(|best| best.cost), &mut *self.search);
        // The outlook has not been told the goals while only the tables have run.
        let readiness = if search.guide.is_informed() { search.readiness.min(at_most) } else { Readiness::Unguided };
        let ceiling = match (search.schedule.stage, best) {
            (_, None) => u32::MAX,
            // A dive's plan has yet to be trimmed.
            (Stage::Dive, Some(best)) => best.saturating_add(best / 2),
            (_, Some(best)) => best.saturating_sub(1),
        };
        search.begin(Pass::Cheapest, ceiling);
        search.order.extra_weight =
            if search.schedule.stage == Stage::Weighted { search.schedule.extra_weight } else { 0 };
        (search.guide, search.readiness) = (Guide::Outlook, readiness);
    }

    /// Answers with the best plan.
    fn settle(&mut self) -> ControlFlow<Outcome> {
        let schedule = &self.search.schedule;
        let will_do = |best: Draft| best.cost <= schedule.lower_bound || self.space.is_lenient;
        if schedule.is_for_proof && !schedule.best.is_some_and(will_do) {
            return Break(Outcome::Unproved);
        }
        let (Some(best), Some(drafts)) = (schedule.best, self.workspace.drafts()) else {
            return Break(Outcome::Answered(Err(PlanError::OutOfNodes)));
        };
        let mut steps = drafts.best.iter().take(best.length as usize);
        self.plan.is_partial = !steps
            .all(|step| D::ACTIONS.get(step.action()).is_some_and(|&action| self.plan.try_add(action, step.slot())));
        self.plan.goal = D::GOALS.get(best.goal as usize).copied();
        (self.plan.cost, self.plan.slack) = (best.cost, best.cost.saturating_sub(schedule.lower_bound));
        Break(Outcome::Settled)
    }

    /// Makes the current draft the best, if it is no worse and may be an answer.
    fn record(&mut self) {
        let (schedule, is_lenient) = (&mut self.search.schedule, self.space.is_lenient);
        let fits = schedule.current.length as usize <= D::MAX_STEPS || is_lenient;
        if let Some(drafts) =
            self.workspace.drafts().filter(|_| fits && schedule.best.is_none_or(|best| schedule.current <= best))
        {
            copy(drafts.current, drafts.best, schedule.current.length);
            schedule.best = Some(schedule.current);
        }
    }

    /// Makes the path to node `last` the current draft.
    fn take_path(&mut self, last: u32) {
        let Some(drafts) = self.workspace.drafts() else { return };
        let traced = Draft::trace(self.pool, last, self.space.aim, drafts.current);
        // A node's cost is out of date if a better way to one before it has turned up since.
        let steps = drafts.current.get_mut(..traced.length as usize);
        self.search.schedule.current =
            steps.and_then(|steps| replay(self.space, self.search.start, steps)).unwrap_or(traced);
        self.record();
    }

    fn raise_lower_bound(&mut self, bound: u32) {
        let schedule = &mut self.search.schedule;
        schedule.lower_bound = schedule.lower_bound.max(bound.min(schedule.best.map_or(u32::MAX, |best| best.cost)));
    }

    fn dive(&mut self, until: u32) -> ControlFlow<Outcome> {
        let search = &mut *self.search;
        let Some((mut informed, drafts)) = Informed::with_drafts(self.workspace, self.space.aim, self.space.twist)
        else {
            return Break(Outcome::Answered(Err(PlanError::OutOfNodes)));
        };
        let is_new = search.readiness < Readiness::Running;
        if is_new {
            search.ready_outlook(&mut informed, self.space).map_break(Outcome::Answered)?;
            let bound = informed.bound(Place::unmarked(search.start), self.space.world.as_deref_mut()).cost;
            let bound = bound.max(self.space.twist.trust().of(self.space.aim.estimate(search.start)));
            search.start_pass(self.pool, self.space, bound).map_break(Outcome::Answered)?;
            search.schedule.lower_bound = search.schedule.lower_bound.max(bound);
            search.schedule.has_travel = informed.outlook.has_travel();
            search.schedule.has_alternatives = informed.outlook.has_alternatives();
        }
        let (schedule, open) =
            (&mut search.schedule, BinaryHeap { entries: self.heap, length: &mut search.heap_length });
        let (progress, style) = (&mut search.progress, schedule.style);
        let mut dive = Dive { pool: self.pool, open, space: self.space, informed: &mut informed, progress, style };
        if is_new {
            let best = schedule.best.and_then(|best| best.steps(drafts.best)).unwrap_or_default();
            let kept = schedule.dice.below(best.len() + best.len() / 4).saturating_sub(best.len() / 4);
            dive.start_after(best.get(..kept).unwrap_or_default());
        }
        let stop = dive.run(until);
        search.peak_nodes = search.peak_nodes.max(self.pool.extent.nodes).max(search.heap_length);
        match stop {
            Stop::Paused => return Continue(()),
            Stop::Found(last) => {
                self.take_path(last);
                let now = self.now();
                self.search.schedule.enter(Stage::Trim, now, u32::MAX);
                return Continue(());
            }
            Stop::Vetoed(_) => {
                self.restart_pass(Readiness::Unsurveyed);
                return Continue(());
            }
            Stop::Exhausted | Stop::Full(_) | Stop::Stalled(_) => {
                self.search.schedule.is_dive_spent |= self.search.schedule.best.is_none()
            }
        }
        // A dive that got nowhere counts too, so that the dives cannot go round for ever.
        self.search.progress.expansions = self.now().saturating_add(1);
        self.next_stage()
    }

    fn polish(&mut self, stage: Stage) -> ControlFlow<Outcome> {
        let (now, schedule) = (self.now(), &mut self.search.schedule);
        let Some(mut drafts) = self.workspace.drafts() else { return self.next_stage() };
        let current = &mut schedule.current;
        let mut polisher = Polisher { space: self.space, start: self.search.start, drafts: &mut drafts, current };
        let goes_on = if stage == Stage::Trim {
            polisher.trim(&mut schedule.cursor)
        } else {
            // The slack begins at about the cost of a step, and falls to nothing.
            let best = schedule.best.unwrap_or(Draft::EMPTY);
            let step_cost = u64::from(best.cost / best.length.max(1));
            let (left, all) =
                (schedule.ends.saturating_sub(now.saturating_add(1)), schedule.ends.saturating_sub(schedule.began));
            let slack = step_cost * u64::from(left) / u64::from(all.max(1));
            polisher.shuffle(&mut schedule.dice, slack as u32, best.cost);
            true
        };
        self.search.progress.expansions = now.wrapping_add(1);
        self.record();
        if goes_on { Continue(()) } else { self.next_stage() }
    }

    /// A* on the tables or the outlook, weighted or not, under the cost of the best plan.
    fn search_in_order(&mut self, stage: Stage, until: u32) -> ControlFlow<Outcome> {
        let stop = self
            .search
            .run_pass(self.pool, self.heap, self.workspace, self.space, until)
            .map_break(Outcome::Answered)?;
        let (is_in_order, has_plan) = (stage != Stage::Weighted, self.search.schedule.best.is_some());
        let frontier = self.search.frontier_bound(self.heap);
        match stop {
            // Not where only the frame has ended, since a budget must not change the answer.
            Stop::Paused if is_in_order && self.now() >= self.stage_end() => self.raise_lower_bound(frontier),
            Stop::Paused => {}
            Stop::Vetoed(Veto::Obstacle) => self.restart_pass(Readiness::Unsurveyed),
            Stop::Found(last) if is_in_order => {
                self.take_path(last);
                let (cheapest, now) = (self.pool.get(last).cost, self.now());
                self.raise_lower_bound(cheapest);
                let Some(best) = self.search.schedule.best else { return Break(Outcome::Undecided(stop)) };
                if best.cost <= cheapest {
                    return self.settle();
                }
                self.search.begin(Pass::Shortest, cheapest);
                self.search.schedule.enter(Stage::Proof, now, u32::MAX);
            }
            Stop::Found(last) => {
                self.take_path(last);
                // The next stage takes the pass for a failure, and that is made up for here.
                self.search.schedule.reweigh(true);
                let weight = self.search.schedule.extra_weight;
                self.next_stage()?;
                self.search.schedule.extra_weight = weight;
            }
            Stop::Exhausted | Stop::Vetoed(Veto::NoPlan) if has_plan => self.raise_lower_bound(u32::MAX),
            Stop::Exhausted | Stop::Vetoed(Veto::NoPlan) => return Break(Outcome::Undecided(stop)),
            Stop::Full(total) | Stop::Stalled(total) => {
                if is_in_order {
                    self.raise_lower_bound(total.min(frontier));
                }
                self.search.schedule.is_proof_spent |= stage == Stage::Proof;
                return self.next_stage();
            }
        }
        Continue(())
    }

    /// The cheapest plan that A* met has too many steps, and one as cheap may fit. The lower bound is exact already.
    fn search_shortest(&mut self, until: u32) -> ControlFlow<Outcome> {
        let stop = self.search.run_pass(self.pool, self.heap, self.workspace, self.space, until);
        match stop.map_break(Outcome::Answered)? {
            Stop::Paused => {}
            Stop::Vetoed(Veto::Obstacle) => self.restart_pass(Readiness::Unsurveyed),
            Stop::Found(last) => {
                self.take_path(last);
                return self.settle();
            }
            Stop::Exhausted | Stop::Vetoed(Veto::NoPlan) | Stop::Full(_) | Stop::Stalled(_) => return self.settle(),
        }
        Continue(())
    }
}
