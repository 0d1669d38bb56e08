//! The outlook: what a search for a cheapest plan knows of a task's states without searching them.
//!
//! | Part | Answers |
//! |---|---|
//! | `survey`, `undoing`, `postpone` | Which operators can this query use at all? They leave their answer in `live`. |
//! | `demand` | Which of those are worth trying in this state? |
//! | `needs` | How much work is left at least, and at which places? |
//! | `prices` | And how much, going by what things are worth? |
//! | `choices`, `precedence` | And with travel, if each choice between recipes is followed up? |
//! | `split` | Which sets of recipes are worth a search of their own? |
//!
//! Each part is a value with its own memory, which reads the task and the survey, and says why it holds. All of
//! them are about the [relaxed](crate::task) task.

mod choices;
mod demand;
mod group;
mod live;
mod needs;
mod postpone;
mod precedence;
mod prices;
mod split;
mod survey;
mod undoing;

pub use live::{Live, Scope, Source};
pub use split::Case;

use crate::__private::DEAD_END;
use crate::mechanism::Mechanism;
use crate::memory::{Blank, Set, records, room};
use crate::task::{Context, Operator, Task, position};
use crate::travel::{Ground, Tours, ToursRoom};
use arrayvec::ArrayVec;
use choices::{Allowance, Cases, Depth, Verdict};
use demand::{Demand, DemandRoom};
use live::LiveRoom;
use needs::{Needs, NeedsRoom};
use prices::{Prices, PricesRoom};
use split::Split;
use survey::{Surveyor, SurveyorRoom};

/// What a sharper bound may take. More is seldom repaid by the expansions that it saves.
const SHARP: Allowance = Allowance { cases: 128, branchings: 256, work: 8192 };

/// Most queries end within so many sharper bounds, and sooner without itineraries than with them.
const UNORDERED_BOUNDS: u32 = 24;

/// Where demand rules out less than one operator in so many during its trial, as in a round of deliveries,
/// it is not worth its time.
const WORTHWHILE_SHARE: u32 = 8;
const TRIAL_STATES: u32 = 16;

/// The work of reading the tables.
const WORK_PER_DISTANCE: u32 = 8;

records! {
    /// A lower bound on the cost from a state, or [`DEAD_END`].
    pub struct Bound {
        pub cost: u32,
        /// Whether [`Outlook::sharpen`] would add nothing.
        pub is_final: bool,
    }

    /// What demand has done in the first states of a search.
    struct Trial {
        states: u32,
        applicable: u32,
        ruled_out: u32,
    }

    struct Notes {
        sharpened: u32,
        trial: Trial,
        /// The work and the places of the state that was last bounded, and of the one that is being expanded.
        recent: [u64; 2],
        around: [u64; 2],
        uses_distances: bool,
        /// Whether the survey is of one case of the split.
        is_in_case: bool,
    }
}

room! {
    pub struct Outlook in OutlookRoom {
        values {
            notes: Notes,
            pub split: Split,
        }
        parts {
            pub live: Live in LiveRoom,
            pub tours: Tours in ToursRoom,
            surveyor: Surveyor in SurveyorRoom,
            demand: Demand in DemandRoom,
            needs: Needs in NeedsRoom,
            prices: Prices in PricesRoom,
        }
    }
}

/// What the prices have shown.
#[derive(PartialEq, Eq)]
pub enum Pricing {
    NothingNew,
    HigherBounds,
    NoPlan,
}

impl<'a> Outlook<'a> {
    /// For a new task.
    pub fn begin(&mut self, task: &Task<'_>, cx: &mut Context<'_>) {
        *self.notes = Notes::BLANK;
        self.split.restart();
        self.tours.forget();
        self.prices.forget();
        self.survey(task, false, cx);
    }

    /// Narrows it to the present case of the split, or widens it to the whole query.
    pub fn survey(&mut self, task: &Task<'_>, is_in_case: bool, cx: &mut Context<'_>) {
        let most_runs = |operator| if is_in_case { self.split.most_runs(task, operator) } else { u32::MAX };
        self.surveyor.survey(task, &mut self.live, &mut self.demand, &most_runs, cx);
        self.live.chart(task, &mut self.tours);
        self.needs.begin(Scope { task, live: &self.live });
        // The tables know the conditions that the relaxed task leaves out, and with those they could
        // lead the search away from the obstacle that it must meet.
        let uses_distances =
            self.live.is_exact() && cx.mechanisms.has(Mechanism::Distances) && cx.world.has_distances();
        *self.notes = Notes { uses_distances, is_in_case, trial: Trial::BLANK, ..*self.notes };
    }

    pub fn is_in_case(&self) -> bool {
        self.notes.is_in_case
    }

    /// Puts a price on each resource, which takes too long for a query that ends soon.
    pub fn set_prices(&mut self, task: &Task<'_>, cx: &mut Context<'_>) -> Pricing {
        let (scope, start) = (Scope { task, live: &self.live }, task.start.all());
        if self.notes.is_in_case || !cx.mechanisms.has(Mechanism::Prices) {
            return Pricing::NothingNew;
        }
        if self.prices.prove_hopeless(scope, cx) {
            return Pricing::NoPlan;
        }
        self.prices.set(scope, cx);
        let by_prices = u64::from(self.prices.bound(task, start));
        let by_needs = task.goals.all().first().and_then(|goal| self.needs.find(scope, goal, start, &[], cx));
        if by_needs.is_some_and(|proof| by_prices > proof.work) {
            return Pricing::HigherBounds;
        }
        self.prices.forget();
        Pricing::NothingNew
    }

    #[inline]
    fn cases<'c, 't, 'x>(
        &'c mut self,
        task: &'c Task<'t>,
        state: &'c [u64],
        cx: &'c mut Context<'x>,
    ) -> (Cases<'c, 'a, 'c, 't, 'x>, &'c mut Split) {
        let cases = Cases {
            scope: Scope { task, live: &self.live },
            needs: &mut self.needs,
            tours: &mut self.tours,
            ground: Ground { task, cx },
            state,
            least_work: 0,
            known: 0,
            depth: if self.notes.is_in_case { Depth::Thorough } else { Depth::Open },
            taken: ArrayVec::new(),
            left: Allowance::BLANK,
            verdict: Verdict::under(u64::MAX),
        };
        (cases, self.split)
    }

    /// A quick bound, which follows up no choice.
    pub fn bound(&mut self, task: &Task<'_>, state: &[u64], cx: &mut Context<'_>) -> Bound {
        self.bound_within(task, state, 0, Allowance::BLANK, cx)
    }

    /// A bound that is at least `known`, and follows up the choices.
    pub fn sharpen(&mut self, task: &Task<'_>, state: &[u64], known: u32, cx: &mut Context<'_>) -> u32 {
        self.notes.sharpened = self.notes.sharpened.saturating_add(1);
        let is_ordered = self.notes.sharpened > UNORDERED_BOUNDS && cx.mechanisms.has(Mechanism::Itineraries);
        let cases = if cx.mechanisms.has(Mechanism::Choices) { SHARP.cases } else { 0 };
        let allowance = Allowance { cases, branchings: if is_ordered { SHARP.branchings } else { 0 }, ..SHARP };
        self.bound_within(task, state, known, allowance, cx).cost.max(known)
    }

    #[inline]
    fn bound_within(
        &mut self,
        task: &Task<'_>,
        state: &[u64],
        known: u32,
        allowance: Allowance,
        cx: &mut Context<'_>,
    ) -> Bound {
        let mut least_work = self.prices.bound(task, state).min(DEAD_END - 1);
        if self.notes.uses_distances {
            cx.spend(WORK_PER_DISTANCE);
            least_work = least_work.max(cx.world.distance(task.facts(state), task.kept_words.all()));
        }
        if task.has_deadlines() {
            task.find_late(state, cx, |operator| self.needs.claims[operator].is_late = true);
        }
        let (mut cases, _) = self.cases(task, state, cx);
        (cases.least_work, cases.known) = (least_work, known.into());
        if least_work != DEAD_END && cases.take_owed() {
            cases.look_into_goals(allowance);
        }
        let verdict = cases.close();
        if task.has_deadlines() {
            self.needs.claims.first_mut(task.operators.count()).iter_mut().for_each(|claim| claim.is_late = false);
        }
        self.notes.recent = verdict.plain.into();
        let cost = if verdict.least == u64::MAX { DEAD_END } else { verdict.least.min((DEAD_END - 1).into()) as u32 };
        Bound { cost, is_final: !verdict.has_choices }
    }

    /// Looks at the next case of the split, in which no plan over `ceiling` is of interest.
    pub fn next_case(&mut self, task: &Task<'_>, ceiling: u32, cx: &mut Context<'_>) -> Case {
        self.tours.lengthen();
        let (cases, split) = self.cases(task, task.start.all(), cx);
        split.next_case(Cases { known: ceiling.into(), ..cases })
    }

    /// Readies [`useful`](Self::useful) and [`glimpse`](Self::glimpse) for expanding `state`. If `is_recent`, the
    /// last bound was for that state.
    pub fn look_around(&mut self, task: &Task<'_>, state: &[u64], is_recent: bool, cx: &mut Context<'_>) {
        let scope = Scope { task, live: &self.live };
        self.notes.around = match task.goals.all() {
            _ if !self.tours.has_travel() || !cx.mechanisms.has(Mechanism::Glimpses) => [0; 2],
            [_] if is_recent => self.notes.recent,
            [goal] => self.needs.find(scope, goal, state, &[], cx).map_or([0; 2], |proof| [proof.work, proof.places]),
            _ => [0; 2],
        };
        self.find_useful(task, state, cx);
    }

    /// Readies [`useful`](Self::useful) alone.
    pub fn find_useful(&mut self, task: &Task<'_>, state: &[u64], cx: &mut Context<'_>) {
        let (scope, trial) = (Scope { task, live: &self.live }, &mut self.notes.trial);
        let has_failed =
            trial.states == TRIAL_STATES && trial.ruled_out.saturating_mul(WORTHWHILE_SHARE) < trial.applicable;
        // Only the useful operators' obstacles are worth enforcing.
        if self.live.is_exact() && (has_failed || !cx.mechanisms.has(Mechanism::Demand)) {
            return self.demand.useful.assign(&self.live.operators);
        }
        self.demand.find(scope, state, cx);
        if trial.states < TRIAL_STATES && self.live.is_exact() {
            trial.states = trial.states.wrapping_add(1);
            for operator in
                self.live.operators.iter().filter(|&operator| task.may_be_ready(&task.operators[operator], state))
            {
                trial.applicable = trial.applicable.wrapping_add(1);
                trial.ruled_out = trial.ruled_out.wrapping_add(u32::from(!self.demand.useful.contains(operator)));
            }
        }
    }

    /// The operators that are worth trying.
    #[inline]
    pub fn useful(&self) -> &Set<'a> {
        &self.demand.useful
    }

    /// Those of them that the relaxed task may be wrong about.
    pub fn watched(&self) -> impl Iterator<Item = u32> {
        self.live.watched.iter().filter(|&operator| self.demand.useful.contains(operator))
    }

    /// A bound for `next`, after `operator`. With that step in front, a plan from there meets the needs from before it.
    #[inline]
    pub fn glimpse(&mut self, task: &Task<'_>, operator: &Operator, next: &[u64], cx: &mut Context<'_>) -> u32 {
        let [work, places] = self.notes.around;
        if operator.place == 0 || work | places == 0 {
            return 0;
        }
        let journey = self.tours.onward(places, operator.place, position::origin(next), &mut Ground { task, cx });
        work.saturating_sub(operator.least_cost.into()).saturating_add(journey.into()).min((DEAD_END - 1).into()) as u32
    }
}
