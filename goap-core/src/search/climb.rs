//! Planning in bulk: changes the way to get one thing at a time, and keeps the change if the sketch gets cheaper.
//!
//! It is an iterated local search (Lourenço, Martin and Stützle, 2003). Counting takes far less than a search does, so
//! only the best picks are ever tried for real, by a dive.

use super::bench::Bench;
use super::meter::WORK_PER_EXPANSION;
use crate::dice::Dice;
use crate::memory::{Blank, records, room};
use crate::outlook::Scope;
use crate::sketch::{Choice, Outline, Picks, PicksRoom, Taste};
use crate::travel::Ground;

pub const WITH_PICKS: Taste = Taste { whim: 0, uses_picks: true };

/// After so many changes for each choice that all come to nothing, it goes back to the best picks and makes up to
/// so many at random.
const PATIENCE_PER_CHOICE: u32 = 4;
const MOST_KICKS: u32 = 3;

/// One change in so many takes a pick back, and one in so many shuns the source in use.
const ODDS_OF_DROPPING: u32 = 5;
const ODDS_OF_SHUNNING: u32 = 6;

const USELESS: u64 = u64::MAX;

records! {
    struct Progress {
        /// What the present picks come to, and the best.
        value: u64,
        best_value: u64,
        dice: Dice,
        /// The task that the picks are for.
        task: u32,
        failures: u32,
        kicks: u32,
        is_priced: bool,
        /// Whether the best picks have yet to be tried.
        has_news: bool,
    }
}

room! {
    pub struct Climb in ClimbRoom {
        values {
            progress: Progress,
        }
        lists {
            /// Those of the present picks' sketch.
            choices: [Choice; Outputs],
        }
        parts {
            best: Picks in PicksRoom,
        }
    }
}

/// How to take a change back.
struct Undo {
    resource: u32,
    preferred: Option<u32>,
    operator: u32,
    was_shunned: bool,
}

impl Climb<'_> {
    pub fn forget(&mut self) {
        *self.progress = Progress::BLANK;
    }

    /// Leaves the best picks in the sketch. Returns whether they are worth a dive.
    pub fn leave(&mut self, bench: &mut Bench<'_, '_>) -> bool {
        if core::mem::take(&mut self.progress.is_priced) {
            bench.sketch.picks.assign(&bench.task, &self.best);
        }
        core::mem::take(&mut self.progress.has_news)
    }

    /// Picks that did worse for real than in the sketch must not stand in the way of others.
    pub fn note_real_cost(&mut self, cost: Option<u32>) {
        self.progress.best_value = self.progress.best_value.max(cost.map_or(USELESS, u64::from));
    }

    /// One expansion's worth of changes. False if there is nothing to choose.
    pub fn step(&mut self, bench: &mut Bench<'_, '_>) -> bool {
        if !self.progress.is_priced {
            self.begin(bench);
        }
        while bench.cx.work < WORK_PER_EXPANSION && self.choices.count() > 0 {
            self.try_change(bench);
            if self.is_at_a_peak() {
                break;
            }
        }
        bench.meter.count(&mut bench.cx, WORK_PER_EXPANSION);
        self.choices.count() > 0
    }

    /// Whether no single change seems to help.
    pub fn is_at_a_peak(&self) -> bool {
        self.progress.failures >= self.choices.count().saturating_mul(PATIENCE_PER_CHOICE)
    }

    fn begin(&mut self, bench: &mut Bench<'_, '_>) {
        bench.sketch_from_start();
        if self.progress.task != bench.notes.tasks {
            *self.progress = Progress { task: bench.notes.tasks, best_value: USELESS, ..Progress::BLANK };
            self.best.reset(&bench.task);
        }
        self.progress.is_priced = true;
        self.progress.value = self.redraw(bench);
        self.choices.assign(bench.sketch.counts.choices.all());
        self.note_if_best(bench);
    }

    fn redraw(&self, bench: &mut Bench<'_, '_>) -> u64 {
        let outline =
            bench.sketch.draw(&bench.task, &mut bench.outlook, bench.task.start.all(), WITH_PICKS, &mut bench.cx);
        bench.sketch.remember_start(&bench.task);
        outline.map_or(USELESS, |outline| value(bench, outline))
    }

    /// Priming only adds to a sketch, so one that comes to more than `most` goes without.
    fn recount(&self, bench: &mut Bench<'_, '_>, most: u64) -> u64 {
        let scope = Scope { task: &bench.task, live: &bench.outlook.live };
        let outline = bench.sketch.recount(scope, bench.task.start.all(), WITH_PICKS, &mut bench.cx);
        if outline.has_tightened {
            return self.redraw(bench);
        }
        let unprimed = value(bench, outline);
        if unprimed > most || unprimed == USELESS {
            return unprimed;
        }
        let scope = Scope { task: &bench.task, live: &bench.outlook.live };
        let outline = bench.sketch.prime(scope, bench.task.start.all(), WITH_PICKS, &mut bench.cx);
        value(bench, outline)
    }

    fn try_change(&mut self, bench: &mut Bench<'_, '_>) {
        if self.is_at_a_peak() {
            bench.sketch.picks.assign(&bench.task, &self.best);
            (self.progress.failures, self.progress.kicks) = (0, 1 + self.progress.dice.roll(MOST_KICKS));
        }
        let undo = self.change(bench);
        let old = self.progress.value;
        let most = if self.progress.kicks > 0 { old.max(USELESS - 1) } else { old };
        let new = self.recount(bench, most);
        let is_kept = new <= most;
        self.progress.failures = if is_kept && new < old { 0 } else { self.progress.failures.wrapping_add(1) };
        if !is_kept {
            let picks = &mut bench.sketch.picks;
            picks.preferred[undo.resource] = undo.preferred;
            picks.shunned.remove(undo.operator);
            undo.was_shunned.then(|| picks.shunned.insert(undo.operator));
            return;
        }
        (self.progress.value, self.progress.kicks) = (new, self.progress.kicks.saturating_sub(1));
        self.choices.assign(bench.sketch.counts.choices.all());
        self.note_if_best(bench);
    }

    fn note_if_best(&mut self, bench: &Bench<'_, '_>) {
        if self.progress.value < self.progress.best_value {
            (self.progress.best_value, self.progress.has_news) = (self.progress.value, true);
            self.best.assign(&bench.task, &bench.sketch.picks);
        }
    }

    fn change(&mut self, bench: &mut Bench<'_, '_>) -> Undo {
        let dice = &mut self.progress.dice;
        let Choice { resource, operator: in_use } = self.choices[dice.roll(self.choices.count())];
        let (picks, quotes) = (&mut bench.sketch.picks, &bench.sketch.market.quotes);
        let (preferred, sources) = (picks.preferred[resource], bench.outlook.live.sources_of(resource));
        let (operator, is_shunned) = if dice.roll(ODDS_OF_SHUNNING) == 0 {
            picks.preferred[resource] = preferred.filter(|&preferred| preferred != in_use);
            (in_use, true)
        } else if preferred.is_some() && dice.roll(ODDS_OF_DROPPING) == 0 {
            picks.preferred[resource] = None;
            (in_use, false)
        } else {
            // Among very many, the better of a few is likelier to help.
            let draws = (0..sources.len().max(2).ilog2().saturating_sub(1).max(1)).filter_map(|_| {
                let others = sources.iter().filter(|source| source.operator != in_use);
                others.clone().nth(dice.below(sources.len().saturating_sub(1)))
            });
            let other = draws.min_by_key(|source| quotes[source.operator].whole / u64::from(source.usual.max(1)));
            picks.preferred[resource] = other.map(|source| source.operator);
            (other.map_or(in_use, |source| source.operator), false)
        };
        let was_shunned = picks.shunned.contains(operator);
        picks.shunned.remove(operator);
        is_shunned.then(|| picks.shunned.insert(operator));
        Undo { resource, preferred, operator, was_shunned }
    }
}

/// What a sketch's plan may cost, with its travel. One that has too many steps counts as dearer by that much.
fn value(bench: &mut Bench<'_, '_>, outline: Outline) -> u64 {
    if outline.unmet > 0 {
        return USELESS;
    }
    let journey = bench.outlook.tours.through(outline.places, 0, &mut Ground { task: &bench.task, cx: &mut bench.cx });
    let excess =
        if bench.request.is_lenient { 0 } else { outline.steps.saturating_sub(bench.request.max_steps.into()) };
    let cost = outline.work.saturating_add(journey.into());
    cost.saturating_add(excess.saturating_mul(u32::MAX.into())).min(USELESS - 1)
}
