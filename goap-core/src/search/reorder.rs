//! The moves that reorder a plan's runs. None of them knows whether the result is still a plan.

use super::draft::Run;
use crate::dice::Dice;
use crate::task::{Context, Task};
use goap_shared::structure::Span;

/// A run that moves with the one that depends on it lands at most this far before that one.
const WIDEST_PAIR: usize = 4;

/// One cut in so many may fall within a visit.
const ODDS_OF_SPLITTING: u32 = 4;

/// The shorter of two stretches has up to two to the power of less than this many runs.
const SHORT_STRETCH_POWERS: u32 = 4;

fn sites(task: &Task<'_>, run: Run) -> Span {
    task.operators[run.operator.into()].sites
}

/// Counted from 1.
pub fn site(task: &Task<'_>, run: Run) -> Option<u32> {
    Some(sites(task, run))
        .filter(|sites| !sites.is_empty())
        .map(|sites| sites.start.wrapping_add(run.slot.into()).wrapping_add(1))
}

/// A place between two runs, at or after `near`: mostly one where the target changes.
fn cut(task: &Task<'_>, runs: &[Run], near: usize, dice: &mut Dice) -> usize {
    let splits_a_visit = |cut: usize| {
        let pair = runs.get(cut.wrapping_sub(1)).zip(runs.get(cut));
        pair.is_some_and(|(&before, &after)| sites(task, after).is_empty() || sites(task, before) == sites(task, after))
    };
    let may_split = dice.roll(ODDS_OF_SPLITTING) == 0;
    (near..runs.len()).find(|&cut| may_split || !splits_a_visit(cut)).unwrap_or(runs.len())
}

/// The same, at or before `near`.
fn cut_back(task: &Task<'_>, runs: &[Run], near: usize, dice: &mut Dice) -> usize {
    let (may_split, target) = (dice.roll(ODDS_OF_SPLITTING) == 0, runs.get(near).map(|&run| sites(task, run)));
    let before = runs.get(..near).unwrap_or_default().iter().rev();
    near.saturating_sub(before.take_while(|&&run| !may_split && Some(sites(task, run)) == target).count())
}

/// Swaps two neighbouring stretches, of which one is mostly short.
pub fn swap_stretches(task: &Task<'_>, runs: &mut [Run], dice: &mut Dice) {
    let middle = cut(task, runs, dice.below(runs.len().saturating_sub(1)).wrapping_add(1), dice);
    let longest_short = 1 << (dice.roll(SHORT_STRETCH_POWERS) % SHORT_STRETCH_POWERS);
    let (short, long) = (dice.below(longest_short).wrapping_add(1), dice.below(runs.len()).wrapping_add(1));
    let (before, after) = if dice.roll(2) == 0 { (short, long) } else { (long, short) };
    let first = cut_back(task, runs, middle.saturating_sub(before), dice);
    let end = cut(task, runs, middle.saturating_add(after).min(runs.len()), dice);
    if let Some(both) = runs.get_mut(first..end) {
        rotate(both, middle.saturating_sub(first));
    }
}

/// Moves a run together with the next one that needs what it gives, as a delivery does a pick-up.
pub fn move_pair(task: &Task<'_>, runs: &mut [Run], dice: &mut Dice) {
    let Some((last, rest)) = runs.len().checked_sub(1).zip(runs.len().checked_sub(2)) else { return };
    let first = dice.below(last);
    let Some(second) = dependent(task, runs, first) else { return };
    shift(runs, second, last);
    shift(runs, first, rest);
    let first = dice.below(last);
    shift(runs, rest, first);
    shift(runs, last, first.saturating_add(1).saturating_add(dice.below(WIDEST_PAIR)).min(last));
}

fn dependent(task: &Task<'_>, runs: &[Run], position: usize) -> Option<usize> {
    let operator = |run: &Run| &task.operators[run.operator.into()];
    let main = task.outputs.span(operator(runs.get(position)?).outputs).first()?.resource;
    let needs_it = |run: &Run| task.inputs.span(operator(run).needs).iter().any(|need| need.resource == main);
    (position.saturating_add(1)..runs.len()).find(|&later| runs.get(later).is_some_and(needs_it))
}

/// Moves each visit to the candidate that is least out of the way between its neighbours.
pub fn straighten(task: &Task<'_>, runs: &mut [Run], cx: &mut Context<'_>) {
    let target = |run: &Run| Some(sites(task, *run)).filter(|sites| !sites.is_empty());
    let (mut from, mut rest) = (0, runs);
    while let Some(here) = rest.iter().find_map(target).filter(|_| task.sites.count() > task.places.count()) {
        let length = rest.iter().position(|run| target(run).is_some_and(|other| other != here));
        let Some((visit, later)) = rest.split_at_mut_checked(length.unwrap_or(rest.len())) else { return };
        let onward = later.first().and_then(|&run| site(task, run));
        let detours = here.numbers().map(|site| site.wrapping_add(1)).filter_map(|site| {
            let there = task.travel(from, site, cx)?;
            Some((u64::from(there) + u64::from(onward.map_or(Some(0), |to| task.travel(site, to, cx))?), site))
        });
        from = detours.min().map_or(here.start.wrapping_add(1), |(_, site)| site);
        cx.spend(here.range().len() as u32);
        visit
            .iter_mut()
            .filter(|run| target(run).is_some())
            .for_each(|run| run.slot = from.wrapping_sub(here.start).wrapping_sub(1) as u8);
        rest = later;
    }
}

/// `rotate_left`, which cannot panic.
fn rotate(runs: &mut [Run], by: usize) {
    if let Some((front, back)) = runs.split_at_mut_checked(by) {
        front.reverse();
        back.reverse();
        runs.reverse();
    }
}

/// Moves one run, and keeps the order of the others.
pub fn shift(runs: &mut [Run], from: usize, to: usize) {
    if let Some(between) = runs.get_mut(from.min(to)..=from.max(to)) {
        rotate(between, if from < to { 1 } else { between.len().wrapping_sub(1) });
    }
}
