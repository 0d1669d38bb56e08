//! Cuts each fact's range into classes: the intervals that the domain can tell apart.
//!
//! Conditions and costs become constant on each class, and each effect maps a class into one class.
//! Where that would take too many classes, the tables only estimate.

use super::NormalAction;
use super::values::pieces;
use crate::model::{Bounds, Expr, FactId, Operator};
use crate::work::Work;
use std::collections::{BTreeSet, VecDeque};

const MOST_CLASSES: usize = 2048;

/// The classes of every fact, for `steps` and for their effects on the facts that are `kept`.
pub fn cut(steps: &[&NormalAction], kept: &[bool], ranges: &mut [Bounds], work: &mut Work) -> Option<Vec<Vec<Bounds>>> {
    let mut cutter =
        Cutter { starts: vec![BTreeSet::new(); ranges.len()], fresh: VecDeque::new(), seen: BTreeSet::new(), ranges };
    let mut formulas = vec![BTreeSet::new(); kept.len()];
    for fact in (0..kept.len()).filter(|&fact| kept[fact]) {
        if cutter.ranges[fact].count() == 2 {
            cutter.start_at(fact, cutter.ranges[fact].high);
        }
    }
    for step in steps {
        work.spend(100 * (1 + step.requires.limits.len() + step.effects.len())).ok()?;
        for (&fact, values) in &step.requires.limits {
            values
                .0
                .iter()
                .flat_map(|piece| [piece.low, piece.high + 1])
                .for_each(|start| cutter.start_at(fact, start));
        }
        step.requires.tests.iter().chain([&step.cost]).try_for_each(|expr| cutter.make_constant(expr, work))?;
        for (&fact, value) in step.effects.iter().filter(|(fact, value)| kept[**fact] && value.constant().is_none()) {
            formulas[fact].insert((step.increment(fact), value));
        }
    }
    while let Some((fact, start)) = cutter.fresh.pop_front() {
        for &(increment, value) in &formulas[fact] {
            work.spend(40).ok()?;
            match increment {
                Some(amount) => cutter.start_at(fact, start.saturating_sub(amount)),
                None => cutter.make_constant(&Expr::binary(Operator::Ge, value.clone(), Expr::Const(start)), work)?,
            }
        }
    }
    Some((0..kept.len()).map(|fact| cutter.classes(fact)).collect())
}

struct Cutter<'a> {
    /// Where each class but the first begins.
    starts: Vec<BTreeSet<i64>>,
    /// Starts that have not been traced back through the effects yet.
    fresh: VecDeque<(FactId, i64)>,
    seen: BTreeSet<Expr>,
    ranges: &'a mut [Bounds],
}

impl Cutter<'_> {
    fn start_at(&mut self, fact: FactId, start: i64) {
        let (range, starts) = (self.ranges[fact], &mut self.starts[fact]);
        if range.low < start && start <= range.high && starts.len() + 1 < MOST_CLASSES && starts.insert(start) {
            self.fresh.push_back((fact, start));
        }
    }

    /// Cuts wherever a largest part of `expr` that reads just one fact changes its value.
    fn make_constant(&mut self, expr: &Expr, work: &mut Work) -> Option<()> {
        match expr.facts()[..] {
            [] => Some(()),
            [fact] if self.seen.insert(expr.clone()) => {
                let pieces = pieces(expr, fact, self.ranges, MOST_CLASSES);
                work.spend(weight(expr) * 16 * pieces.as_ref().map_or(MOST_CLASSES, Vec::len)).ok()?;
                pieces.into_iter().flatten().for_each(|(piece, _)| self.start_at(fact, piece.low));
                Some(())
            }
            [_] => work.spend(weight(expr)).ok(),
            _ => expr.children().try_for_each(|child| self.make_constant(child, work)),
        }
    }

    fn classes(&self, fact: FactId) -> Vec<Bounds> {
        let (range, starts) = (self.ranges[fact], &self.starts[fact]);
        let lows = [range.low].into_iter().chain(starts.iter().copied());
        let highs = starts.iter().map(|start| start - 1).chain([range.high]);
        lows.zip(highs).map(|(low, high)| Bounds::new(low, high)).collect()
    }
}

/// The work of evaluating `expr` once.
pub fn weight(expr: &Expr) -> usize {
    8 * expr.terms()
}
