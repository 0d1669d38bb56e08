//! The workbench: all that the stages of a search share.

use super::draft::{Draft, DraftRoom, Run};
use super::meter::Meter;
use super::nodes::{Extent, Nodes};
use crate::SearchRoute;
use crate::memory::{Blank, List, records, room};
use crate::outlook::{Outlook, OutlookRoom, Pricing, Scope};
use crate::sketch::{Sketch, SketchRoom};
use crate::task::{Context, Detours, Request, Specialiser, SpecialiserRoom, Task, TaskRoom, copy_state};

/// Most queries end within so many expansions, and sooner without prices than with them.
const UNPRICED_EXPANSIONS: u32 = 48;

records! {
    pub struct Notes {
        /// No plan costs less.
        pub lower_bound: u32,
        /// Nor does one with the detours that the task leaves out.
        pub sound_bound: u32,
        /// How many tasks the query has had.
        pub tasks: u32,
        /// Whether a plan was found that has too many steps.
        pub has_met_long_plan: bool,
        /// Whether all that is left is to trim the answer.
        pub is_tidying: bool,
        is_priced: bool,
        is_sketched: bool,
        /// Whether the task could not be made.
        pub has_no_task: bool,
    }
}

room! {
    pub struct Parts in PartsRoom {
        values {
            pub meter: Meter,
            pub notes: Notes,
            pub extent: Extent,
        }
        lists {
            /// The state that is being expanded, one that follows it, and one more.
            pub here: [u64; StateWords],
            pub next: [u64; StateWords],
            pub scratch: [u64; StateWords],
            /// A plan that is being tried.
            pub trial: [Run; Steps],
        }
        parts {
            pub specialiser: Specialiser in SpecialiserRoom,
            pub task: Task in TaskRoom,
            pub outlook: Outlook in OutlookRoom,
            pub sketch: Sketch in SketchRoom,
            /// The best plan so far, and one that may be better once it is trimmed.
            pub best: Draft in DraftRoom,
            pub candidate: Draft in DraftRoom,
        }
    }
}

pub struct Bench<'a, 'r> {
    pub request: &'r Request<'r>,
    pub cx: Context<'r>,
    pub meter: &'a mut Meter,
    pub notes: &'a mut Notes,
    pub nodes: Nodes<'a>,
    pub here: List<'a, u64>,
    pub next: List<'a, u64>,
    pub scratch: List<'a, u64>,
    pub trial: List<'a, Run>,
    pub specialiser: Specialiser<'a>,
    pub task: Task<'a>,
    pub outlook: Outlook<'a>,
    pub sketch: Sketch<'a>,
    pub best: Draft<'a>,
    pub candidate: Draft<'a>,
}

impl<'a, 'r: 'a> Bench<'a, 'r> {
    pub fn new(
        request: &'r Request<'r>,
        cx: Context<'r>,
        parts: Parts<'a>,
        words: &'a mut [u64],
        slots: &'a mut [u32],
    ) -> Self {
        let Parts {
            meter,
            notes,
            extent,
            here,
            next,
            scratch,
            trial,
            specialiser,
            mut task,
            outlook,
            sketch,
            best,
            candidate,
        } = parts;
        task.structure = request.structure;
        let nodes = Nodes::new(extent, words, slots);
        Self {
            request,
            cx,
            meter,
            notes,
            nodes,
            here,
            next,
            scratch,
            trial,
            specialiser,
            task,
            outlook,
            sketch,
            best,
            candidate,
        }
    }
}

impl Bench<'_, '_> {
    pub fn now(&self) -> u32 {
        self.meter.expansions
    }

    /// Forgets the last query, and makes this one's task. `spent` is what it has cost already.
    pub fn begin(&mut self, spent: u32) {
        (*self.meter, *self.notes, *self.nodes.extent) =
            (Meter { expansions: spent, charged: spent }, Blank::BLANK, Blank::BLANK);
        (*self.best.score, *self.candidate.score) = (Blank::BLANK, Blank::BLANK);
        self.best.runs.clear();
        self.specialiser.begin_query(self.request);
        self.make_task();
        let (task, start) = (&self.task, self.task.start.all());
        let distance =
            self.could_use_tables().then(|| self.cx.world.distance(task.facts(start), task.kept_words.all()));
        if distance.is_some_and(|distance| distance > self.bound_of_start()) {
            self.use_tables();
        }
    }

    /// Whether the tables suit the goals, and the outlook must do without them since it leaves conditions out.
    pub fn could_use_tables(&self) -> bool {
        !self.notes.has_no_task
            && !self.outlook.live.is_exact()
            && self.cx.world.has_distances()
            && self.cx.world.are_tables_apt()
    }

    pub fn use_tables(&mut self) {
        *self.specialiser.enforces_all = true;
        self.make_task();
    }

    /// For all that has been enforced so far. A task only grows, so the best plan is still one of it.
    pub fn make_task(&mut self) {
        self.best
            .runs
            .all_mut()
            .iter_mut()
            .for_each(|run| run.operator = self.task.operators[run.operator.into()].rule as u16);
        if !self.specialiser.specialise(self.request, &mut self.task, &mut self.cx) {
            (self.notes.has_no_task, self.nodes.extent.has_filled) = (true, true);
            return self.meter.count_set_up(&mut self.cx);
        }
        for run in self.best.runs.all_mut() {
            run.operator =
                self.task.operators.all().partition_point(|operator| operator.rule < run.operator.into()) as u16;
        }
        for state in [&mut self.here, &mut self.next, &mut self.scratch] {
            state.assign(self.task.start.all());
        }
        self.begin_outlook();
        *self.notes =
            Notes { tasks: self.notes.tasks.wrapping_add(1), is_priced: false, is_sketched: false, ..*self.notes };
        self.meter.count_set_up(&mut self.cx);
    }

    /// Makes a larger task if something that the relaxed one leaves out stops a useful operator `here`. The outlook
    /// must have looked around there.
    pub fn meets_obstacle(&mut self) -> bool {
        let (here, scratch) = (self.here.all(), self.scratch.all_mut());
        let is_met =
            self.specialiser.enforce_obstacles_to(&self.task, self.outlook.watched(), here, scratch, &mut self.cx);
        self.remake_if(is_met)
    }

    /// The same for one operator, which a dive could not take.
    pub fn meets_obstacle_to(&mut self, operator: u32) -> bool {
        let (here, scratch) = (self.here.all(), self.scratch.all_mut());
        let watched = Some(operator).filter(|&operator| self.outlook.live.watched.contains(operator));
        let is_met =
            self.specialiser.enforce_obstacles_to(&self.task, watched.into_iter(), here, scratch, &mut self.cx);
        self.remake_if(is_met)
    }

    fn remake_if(&mut self, is_met: bool) -> bool {
        if is_met {
            self.make_task();
        }
        is_met
    }

    /// Whether there is a choice between ways to get some count.
    pub fn has_recipes(&self) -> bool {
        let live = &self.outlook.live;
        live.wanted.iter().any(|resource| self.task.resources[resource].is_count && live.sources_of(resource).len() > 1)
    }

    /// Readies the sketch for the start.
    pub fn sketch_from_start(&mut self) {
        if !core::mem::replace(&mut self.notes.is_sketched, true) {
            self.sketch.begin(Scope { task: &self.task, live: &self.outlook.live });
        }
        self.sketch.return_to_start(&self.task);
    }

    /// Sets the prices, once the query has gone on for long enough.
    pub fn price_if_due(&mut self) -> Pricing {
        if self.notes.is_priced || self.now() < UNPRICED_EXPANSIONS || self.outlook.is_in_case() {
            return Pricing::NothingNew;
        }
        self.notes.is_priced = true;
        self.outlook.set_prices(&self.task, &mut self.cx)
    }

    pub fn raise_lower_bound(&mut self, bound: u32) {
        self.notes.lower_bound = self.notes.lower_bound.max(bound.min(self.best.cost().unwrap_or(u32::MAX)));
        if self.task.summary.detours != Detours::LeftOut {
            self.notes.sound_bound = self.notes.lower_bound;
        }
    }

    /// Raises it to what the outlook says of the start.
    pub fn bound_start(&mut self) {
        let bound = self.bound_of_start();
        self.raise_lower_bound(bound);
    }

    pub(super) fn bound_of_start(&mut self) -> u32 {
        self.outlook.bound(&self.task, self.task.start.all(), &mut self.cx).cost
    }

    /// Whether the outlook puts the start above `bound`.
    pub fn knows_more_than(&mut self, bound: u32) -> bool {
        !self.notes.has_no_task && self.bound_of_start() > bound
    }

    pub fn is_proved(&self) -> bool {
        self.best.cost().is_some_and(|cost| cost <= self.notes.lower_bound)
    }

    /// No dearer plan is of interest.
    pub fn ceiling(&self) -> u32 {
        self.best.cost().map_or(u32::MAX, |cost| cost.saturating_sub(1))
    }

    /// Whether a plan of so many steps may be an answer.
    pub fn fits(&self, steps: u32) -> bool {
        steps <= self.request.max_steps || self.request.is_lenient || self.request.wants_only_state
    }

    /// Makes the path to node `last`, which meets a goal, the candidate. It leaves that node's state `here`.
    pub fn propose(&mut self, last: u32, route: SearchRoute) {
        self.nodes.load(&self.task, last, self.here.all_mut());
        let goal = self.task.goal_met(self.here.all(), &self.cx).unwrap_or(u32::MAX);
        self.candidate.trace(&self.task, &self.nodes, last, goal, route);
    }

    /// Makes the candidate the best plan, if it is no worse and may be an answer.
    pub fn adopt_candidate(&mut self) {
        let (new, old) = (*self.candidate.score, *self.best.score);
        self.notes.has_met_long_plan |= !self.fits(new.steps);
        if self.fits(new.steps)
            && (!old.exists || self.notes.is_tidying || (new.cost, new.steps) < (old.cost, old.steps))
        {
            self.best.assign(&self.candidate);
        }
        self.candidate.score.exists = false;
    }

    /// Makes a plan from A* the candidate once more, if it may be padded: where cost is time, any way to pass that ties with waiting.
    pub fn begins_tidying(&mut self) -> bool {
        let is_untrimmed = self.best.score.route == SearchRoute::Outlook && !self.notes.is_tidying;
        let begins = self.task.summary.has_journeys && is_untrimmed && self.best.score.steps > 1;
        if begins {
            self.candidate.assign(&self.best);
            self.notes.is_tidying = true;
        }
        begins
    }

    /// Puts the start `here`.
    pub fn return_to_start(&mut self) {
        copy_state(self.task.start.all(), self.here.all_mut());
    }
}
