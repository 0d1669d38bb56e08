//! Splits an action into cases that each treat every fact on its own, and have one cost.
//!
//! Tables can then ignore any fact by dropping its part of a case.

use super::NormalAction;
use super::classes::weight;
use crate::model::{Bounds, Expr, FactId, Model};
use crate::work::Work;
use std::collections::BTreeSet;

/// Past this many splits, an action's remaining cases are loose ones.
const MOST_SPLITS: usize = 2048;

pub struct Case {
    pub cost: u64,
    pub pricing: Pricing,
    /// In rising order of `variable`, which is a fact here.
    pub parts: Vec<Part>,
    /// If not, it allows more than the action does, or costs less.
    pub exact: bool,
}

/// What a case costs under a tuning other than the default.
#[derive(Clone, PartialEq)]
pub enum Pricing {
    Fixed,
    /// What its action does where the facts have these values.
    At(Vec<(FactId, i64)>),
    /// That may differ between its states.
    Loose,
}

/// The classes that a variable may be in, and where each goes.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Part {
    pub variable: usize,
    pub moves: Vec<Move>,
}

/// Takes each class from `first` to `last` to the one `shift` further on.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Move {
    pub first: usize,
    pub last: usize,
    pub shift: isize,
}

impl Part {
    pub fn add(&mut self, from: usize, to: usize) {
        let shift = to as isize - from as isize;
        match self.moves.last_mut() {
            Some(last) if last.shift == shift && last.last + 1 == from => last.last = from,
            _ => self.moves.push(Move { first: from, last: from, shift }),
        }
    }

    /// A class that `from` can go to, if it is allowed.
    pub fn after(&self, from: usize) -> Option<usize> {
        let found = self.moves.iter().find(|each| each.first <= from && from <= each.last)?;
        Some(from.wrapping_add_signed(found.shift))
    }

    pub fn changes(&self) -> bool {
        self.moves.iter().any(|each| each.shift != 0)
    }
}

/// Cases that between them cover all that `step` can do to the facts that are `kept`.
pub fn split(
    step: &NormalAction,
    model: &Model,
    kept: &[bool],
    classes: &[Vec<Bounds>],
    ranges: &mut [Bounds],
    work: &mut Work,
) -> Option<Vec<Case>> {
    let effects: Vec<_> =
        step.effects.iter().filter(|(fact, _)| kept[**fact]).map(|(&fact, value)| (fact, value)).collect();
    let exprs = || step.requires.tests.iter().chain([&step.cost]).chain(effects.iter().map(|effect| effect.1));
    let touched = step.requires.limits.keys().copied().chain(effects.iter().map(|effect| effect.0));
    let facts = touched.chain(exprs().flat_map(Expr::facts)).collect();
    let weight = 50 + exprs().map(weight).sum::<usize>() * 2;
    let cost_parts = model.is_tuned(&step.cost).then(|| model.untuned_parts(&step.cost));
    let mut splitter =
        Splitter { step, cost_parts, effects, facts, classes, weight, splits: 0, cases: Vec::new(), work };
    step.requires.within(ranges, |ranges| splitter.split(ranges))?;
    Some(splitter.cases)
}

struct Splitter<'a> {
    step: &'a NormalAction,
    /// For a cost that reads tunables, what must have one value in a case if the cost is to, under any tuning.
    cost_parts: Option<Vec<&'a Expr>>,
    effects: Vec<(FactId, &'a Expr)>,
    facts: BTreeSet<FactId>,
    classes: &'a [Vec<Bounds>],
    weight: usize,
    splits: usize,
    cases: Vec<Case>,
    work: &'a mut Work,
}

impl Splitter<'_> {
    /// The first and last class of `fact` that `values` overlaps.
    fn span(&self, fact: FactId, values: Bounds) -> (usize, usize) {
        let classes = &self.classes[fact];
        let class_of = |value| classes.partition_point(|class| class.high < value).min(classes.len() - 1);
        (class_of(values.low), class_of(values.high))
    }

    fn split(&mut self, ranges: &mut [Bounds]) -> Option<()> {
        self.work.spend(self.weight).ok()?;
        let tests = &self.step.requires.tests;
        if tests.iter().any(|test| test.bounds(ranges).high == 0) {
            return Some(());
        }
        let deciding = tests.iter().chain([&self.step.cost]).chain(self.cost_parts.iter().flatten().copied());
        let unsettled: Vec<_> = deciding.filter(|expr| expr.bounds(ranges).single().is_none()).collect();
        let spread = self.effects.iter().filter(|(fact, value)| {
            let (first, last) = self.span(*fact, value.bounds(ranges));
            first < last
        });
        let sources = spread.flat_map(|&(fact, value)| value.facts().into_iter().filter(move |&source| source != fact));
        let mut spans = unsettled
            .iter()
            .flat_map(|expr| expr.facts())
            .chain(sources)
            .map(|fact| (fact, self.span(fact, ranges[fact])));
        let divisible = spans.find(|(_, (first, last))| first < last).filter(|_| self.splits < MOST_SPLITS);
        drop(spans);
        let Some((fact, (first, last))) = divisible else { return self.settle(unsettled.is_empty(), ranges) };
        self.splits += 1;
        let (whole, middle) = (ranges[fact], self.classes[fact][first.midpoint(last)].high);
        let done =
            [Bounds::new(whole.low, middle), Bounds::new(middle + 1, whole.high)].into_iter().try_for_each(|half| {
                ranges[fact] = half;
                self.split(ranges)
            });
        ranges[fact] = whole;
        done
    }

    fn settle(&mut self, mut exact: bool, ranges: &mut [Bounds]) -> Option<()> {
        let mut parts = Vec::new();
        for fact in self.facts.clone() {
            let part = self.part(fact, ranges, &mut exact)?;
            match part.moves[..] {
                [] => return Some(()),
                [Move { first: 0, last, shift: 0 }] if last + 1 == self.classes[fact].len() => {}
                _ => parts.push(part),
            }
        }
        let cost = self.step.cost.bounds(ranges).low.clamp(0, u32::MAX.into()) as u64;
        self.cases.push(Case { cost, pricing: self.pricing(ranges), parts, exact });
        Some(())
    }

    fn pricing(&self, ranges: &[Bounds]) -> Pricing {
        match &self.cost_parts {
            None => Pricing::Fixed,
            Some(parts) if parts.iter().any(|part| part.bounds(ranges).single().is_none()) => Pricing::Loose,
            Some(parts) => {
                let facts: BTreeSet<_> = parts.iter().flat_map(|part| part.facts()).collect();
                Pricing::At(facts.into_iter().map(|fact| (fact, ranges[fact].low)).collect())
            }
        }
    }

    fn part(&mut self, fact: FactId, ranges: &mut [Bounds], exact: &mut bool) -> Option<Part> {
        let limit = self.step.requires.limits.get(&fact);
        let effect = self.effects.iter().find(|effect| effect.0 == fact).map(|effect| effect.1);
        let whole = ranges[fact];
        let (first, last) = self.span(fact, whole);
        let each_class = 20 + effect.map_or(0, weight);
        let mut part = Part { variable: fact, moves: Vec::new() };
        for from in first..=last {
            let class = self.classes[fact][from];
            if let Some(limit) = limit {
                let Some(piece) = limit.0.iter().find(|piece| piece.low <= class.high && class.low <= piece.high)
                else {
                    continue;
                };
                *exact &= piece.covers(class);
            }
            ranges[fact] = class;
            let (low, high) = effect.map_or((from, from), |value| self.span(fact, value.bounds(ranges)));
            ranges[fact] = whole;
            *exact &= low == high;
            self.work.spend(each_class + 10 * (high - low)).ok()?;
            (low..=high).for_each(|to| part.add(from, to));
        }
        Some(part)
    }
}
