//! The search over a task. Nothing here knows the domain's type, so a program compiles it once.
//!
//! | Layer | Holds |
//! |---|---|
//! | `nodes`, `draft`, `meter`, `bench`, `doubt` | What the stages share |
//! | `pass`, `prover`, `cases` | The stages that prove: A*, and A* by sets of recipes |
//! | `dive`, `climb`, `trim`, `shuffle` | The stages that guess, and improve |
//! | `best_so_far`, `exact` | The two drivers, each a state machine that chooses the next stage |
//!
//! Each stage works an expansion at a time, so a frame can end between any two and the answer stays the same.

mod bench;
mod best_so_far;
mod cases;
mod climb;
mod dive;
mod doubt;
mod draft;
mod exact;
mod meter;
mod nodes;
mod pass;
mod prover;
mod reorder;
mod shuffle;
mod stages;
mod trim;

pub use exact::MOST_RETRIES;
pub use nodes::node_words;

use crate::memory::{Blank, room};
use crate::task::{Context, Request, World};
use crate::{PlanError, SearchRoute};
use bench::{Bench, Parts, PartsRoom};
use best_so_far::{BestSoFar, Outcome};
use core::task::Poll;
use exact::Exact;
use stages::{Stages, StagesRoom};

room! {
    /// All that a search keeps between frames, beside its nodes.
    pub struct Search in SearchRoom {
        values {
            exact: Exact,
            best_so_far: BestSoFar,
        }
        tables {
            arrival: [u64; TimedWords],
        }
        parts {
            parts: Parts in PartsRoom,
            stages: Stages in StagesRoom,
        }
    }
}

/// One call's share of a search.
pub struct Turn<'a> {
    /// The planner's nodes: their words, and a slot for each.
    pub words: &'a mut [u64],
    pub slots: &'a mut [u32],
    /// `None` to go on with the last search.
    pub beginning: Option<Beginning>,
    pub pause: Pause,
}

/// What a query has had elsewhere, before a new search.
#[derive(Clone, Copy)]
pub struct Beginning {
    /// In expansions.
    pub spent: u32,
    /// Unless its own bound on the start is higher, the search declines the query, and leaves the nodes as they are.
    pub bound_to_beat: Option<u32>,
}

/// When a search makes way for others.
#[derive(Clone, Copy)]
pub struct Pause {
    /// Once it has been charged this much in all.
    pub at: u32,
    /// Whether it will not go on after that. Making the task then comes on top, and a large one is not made at all.
    pub is_a_try: bool,
}

impl Pause {
    pub const NEVER: Self = Self { at: u32::MAX, is_a_try: false };
}

/// How a search stands after a turn.
pub struct Report {
    pub answer: Poll<Result<Found, PlanError>>,
    pub expansions: u32,
    pub charged: u32,
    pub peak_nodes: u32,
    pub has_filled: bool,
    pub has_declined: bool,
    pub route: SearchRoute,
}

/// A plan, apart from its steps.
pub struct Found {
    pub cost: u32,
    pub lower_bound: u32,
    pub steps: u32,
    /// Past the last if it is made up.
    pub goal: u32,
}

/// Where an answer goes. Actions have the domain's numbers.
pub trait Recipient {
    /// Adds a step at one of the candidates of `target`, which counts from 1. False if there is no room for more.
    fn add_step(&mut self, action: u32, target: u32, slot: u32) -> bool;
    /// For a request that wants only that: the end is the start with these `words` in place of those at `positions`.
    /// Its last `site` counts from 1.
    fn end_in(&mut self, words: &[u64], positions: &[u32], site: u32);
}

impl Search<'_> {
    pub fn run(
        self,
        request: &Request<'_>,
        world: &mut dyn World,
        turn: Turn<'_>,
        recipient: &mut dyn Recipient,
    ) -> Report {
        let Self { exact, best_so_far, mut arrival, parts, mut stages } = self;
        let most_tracing = if turn.pause.is_a_try { meter::tracing_for(turn.pause.at) } else { u32::MAX };
        let cx = Context { world, mechanisms: request.mechanisms, work: 0, most_tracing, arrival: arrival.all_mut() };
        let bench = &mut Bench::new(request, cx, parts, turn.words, turn.slots);
        let (mut pause_at, mut has_declined) = (turn.pause.at, false);
        if let Some(Beginning { spent, bound_to_beat }) = turn.beginning {
            bench.begin(spent);
            has_declined = bound_to_beat.is_some_and(|known| !bench.knows_more_than(known));
            if turn.pause.is_a_try {
                pause_at = pause_at.saturating_add(bench.meter.charged.saturating_sub(spent));
            } else if pause_at > spent {
                // However dear the task, a turn gets one expansion further.
                pause_at = pause_at.max(bench.meter.charged.saturating_add(1));
            }
            stages.begin();
            (*exact, *best_so_far) = (Exact::BLANK, BestSoFar::new(bench, request.effort.unwrap_or(0), true));
        }
        let mut outcome = None;
        // Work that has not been counted yet belongs to the next expansion, which must not fall in another frame.
        while !has_declined && outcome.is_none() && (bench.meter.charged < pause_at || bench.cx.work > 0) {
            outcome = match request.effort {
                _ if bench.notes.is_tidying && bench.candidate.score.exists => {
                    stages.trim.step(bench);
                    None
                }
                _ if bench.notes.is_tidying => Some(Ok(())),
                _ if bench.notes.has_no_task => Some(Err(PlanError::OutOfNodes)),
                Some(effort) if bench.needs_roads() => look_into_doubt(bench, &mut stages, best_so_far, effort),
                _ if bench.now() >= request.limit && !bench.is_proved() => {
                    Some(give_up(bench, PlanError::LimitReached))
                }
                Some(effort) => match best_so_far.step(bench, &mut stages) {
                    Some(Outcome::Proved(Err(PlanError::NoPlan))) if bench.ignores_roads() && !bench.needs_roads() => {
                        Some(Err(PlanError::NoPlan))
                    }
                    Some(_) if bench.ignores_roads() => look_into_doubt(bench, &mut stages, best_so_far, effort),
                    Some(Outcome::Proved(_)) if bench.is_in_doubt() && !is_content(bench, effort) => {
                        look_into_doubt(bench, &mut stages, best_so_far, effort)
                    }
                    outcome => outcome.map(|outcome| conclude(bench, outcome)),
                },
                None => exact.step(bench, &mut stages).map(|outcome| conclude(bench, outcome)),
            };
            if outcome == Some(Ok(())) && bench.begins_tidying() {
                stages.trim.forget();
                outcome = None;
            }
        }
        bench.meter.count_set_up(&mut bench.cx);
        Report {
            answer: outcome.map_or(Poll::Pending, |answer| Poll::Ready(answer.map(|()| deliver(bench, recipient)))),
            expansions: bench.meter.expansions,
            charged: bench.meter.charged,
            peak_nodes: bench.nodes.extent.peak,
            has_filled: bench.nodes.extent.has_filled,
            has_declined,
            route: if bench.best.score.exists { bench.best.score.route } else { SearchRoute::Outlook },
        }
    }
}

/// Starts again on another task, and so has no outcome.
fn look_into_doubt(
    bench: &mut Bench<'_, '_>,
    stages: &mut Stages<'_>,
    driver: &mut BestSoFar,
    effort: u32,
) -> Option<Result<(), PlanError>> {
    bench.look_into_doubt();
    stages.begin();
    *driver = BestSoFar::new(bench, effort, true);
    None
}

/// Whether the best plan will do, without a look at detours.
fn is_content(bench: &Bench<'_, '_>, effort: u32) -> bool {
    bench.best.score.exists && (bench.request.is_thrifty || bench.request.wants_only_state || bench.now() >= effort)
}

fn conclude(bench: &mut Bench<'_, '_>, outcome: Outcome) -> Result<(), PlanError> {
    match outcome {
        Outcome::Proved(Err(PlanError::PlanTooLong)) => settle(bench, PlanError::PlanTooLong),
        Outcome::Proved(answer) => answer,
        Outcome::Unproved => give_up(bench, PlanError::OutOfNodes),
    }
}

/// More nodes or a higher limit are no cure where plans are found, and only do not fit.
fn give_up(bench: &mut Bench<'_, '_>, error: PlanError) -> Result<(), PlanError> {
    let lacks_steps = bench.notes.has_met_long_plan && bench.request.effort.is_some();
    settle(bench, if lacks_steps { PlanError::PlanTooLong } else { error })
}

/// The best plan if one that is not proved will do, and else `error`.
fn settle(bench: &mut Bench<'_, '_>, error: PlanError) -> Result<(), PlanError> {
    if bench.candidate.score.exists && !bench.best.score.exists {
        bench.adopt_candidate();
    }
    let will_do = bench.request.effort.is_some() || bench.request.is_lenient;
    (will_do && bench.best.score.exists).then_some(()).ok_or(error)
}

fn deliver(bench: &Bench<'_, '_>, recipient: &mut dyn Recipient) -> Found {
    let (task, score) = (&bench.task, *bench.best.score);
    if bench.request.wants_only_state {
        recipient.end_in(task.facts(bench.here.all()), task.kept_words.all(), task.last_site(bench.here.all()));
    } else {
        let mut steps = bench.best.runs.all().iter().flat_map(|run| (0..run.steps).map(move |_| run));
        steps.all(|run| {
            let rule = bench.request.structure.rules.row(task.operators[run.operator.into()].rule);
            recipient.add_step(rule.action, rule.target, run.slot.into())
        });
    }
    Found {
        cost: score.cost,
        lower_bound: bench.notes.sound_bound.min(score.cost),
        steps: score.steps,
        goal: score.goal,
    }
}
