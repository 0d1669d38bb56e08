//! The facts and actions that can matter to a goal, found backward from it.
//!
//! Dropping every other action from a plan leaves a plan, no dearer and no longer. A boolean can be
//! needed just one way, and then an action that only sets it the other way is no help.

use super::{Conjunction, NormalAction, Variable};
use crate::model::{Bounds, Expr, FactId, Model};
use crate::work::Work;
use std::rc::Rc;

/// Enough for dozens of goals of the largest domain. To each goal after that, everything matters.
const WORK: u64 = 4_000_000;

#[derive(Clone, PartialEq, Eq)]
pub struct Relevance {
    /// Per fact.
    pub needs: Vec<Need>,
    /// In rising order.
    pub actions: Vec<usize>,
}

impl Relevance {
    /// A search blanks out the facts that do not matter, but must spare every boolean of a group
    /// that its tables read.
    pub(super) fn keep_facts_of(self: &mut Rc<Self>, variables: &[Variable]) {
        for &fact in variables.iter().flat_map(Variable::facts) {
            if !self.needs[fact].high {
                Rc::make_mut(self).needs[fact].high = true;
            }
        }
    }
}

/// Which values of a fact can help. One with more than two values is needed both ways or not at all.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Need {
    pub low: bool,
    pub high: bool,
}

impl Need {
    const BOTH: Self = Self { low: true, high: true };

    fn of(value: Option<i64>, range: Bounds) -> Self {
        match value {
            Some(value) if range.count() == 2 => Self { low: value == range.low, high: value == range.high },
            _ => Self::BOTH,
        }
    }

    pub fn matters(self) -> bool {
        self.low || self.high
    }

    fn meets(self, other: Self) -> bool {
        self.low && other.low || self.high && other.high
    }
}

type Needs = Vec<(FactId, Need)>;

/// What one action brings about, and what that takes.
struct Links {
    limits: Needs,
    /// The facts in its other conditions and in its cost.
    reads: Needs,
    /// Per effect: the fact, what it may become, and the facts that its value reads.
    effects: Vec<(FactId, Need, Needs)>,
}

pub fn per_goal(model: &Model, steps: &[Option<NormalAction>], wants: &[Option<Conjunction>]) -> Vec<Rc<Relevance>> {
    let ranges = model.ranges();
    let links: Vec<_> = steps.iter().map(|step| step.as_ref().map(|step| links(step, &ranges))).collect();
    let mut writers = vec![Vec::new(); ranges.len()];
    for (action, links) in links.iter().enumerate() {
        for (position, effect) in links.iter().flat_map(|links| &links.effects).enumerate() {
            writers[effect.0].push((action, position));
        }
    }
    let never: Needs = model.never.iter().flat_map(|clause| reads(&clause.expr)).collect();
    let actions = (0..steps.len()).filter(|&action| steps[action].is_some()).collect();
    let everything = Rc::new(Relevance { needs: vec![Need::BOTH; ranges.len()], actions });
    let mut work = Work::new(WORK);
    let trace_back = |wants: &Option<Conjunction>| {
        if work.spend(ranges.len() + steps.len()).is_err() {
            return everything.clone();
        }
        let pending = wants.iter().flat_map(|wants| {
            limits(wants, &ranges).chain(wants.tests.iter().flat_map(reads)).chain(never.iter().copied())
        });
        let mut relevance = close(pending.collect(), &links, &writers, &mut work);
        if let Some(scale) = model.table_scale() {
            relevance.needs[scale] = Need::BOTH;
        }
        Rc::new(relevance)
    };
    wants.iter().map(trace_back).collect()
}

fn reads(expr: &Expr) -> impl Iterator<Item = (FactId, Need)> + use<> {
    expr.facts().into_iter().map(|fact| (fact, Need::BOTH))
}

fn limits(all: &Conjunction, ranges: &[Bounds]) -> impl Iterator<Item = (FactId, Need)> {
    all.limits.iter().map(|(&fact, values)| (fact, Need::of(values.single(), ranges[fact])))
}

fn links(step: &NormalAction, ranges: &[Bounds]) -> Links {
    let effects = step
        .effects
        .iter()
        .map(|(&fact, value)| (fact, Need::of(value.constant(), ranges[fact]), reads(value).collect()));
    Links {
        limits: limits(&step.requires, ranges).collect(),
        reads: step.requires.tests.iter().chain([&step.cost]).flat_map(reads).collect(),
        effects: effects.collect(),
    }
}

fn close(mut pending: Needs, links: &[Option<Links>], writers: &[Vec<(usize, usize)>], work: &mut Work) -> Relevance {
    let mut needs = vec![Need::default(); writers.len()];
    let mut useful = vec![false; links.len()];
    while let Some((fact, need)) = pending.pop() {
        work.charge(1);
        let before = needs[fact];
        needs[fact] = Need { low: before.low || need.low, high: before.high || need.high };
        if needs[fact] == before {
            continue;
        }
        for &(action, position) in &writers[fact] {
            let Some(links) = &links[action] else { continue };
            let (_, makes, reads) = &links.effects[position];
            if !makes.meets(need) {
                continue;
            }
            pending.extend_from_slice(reads);
            // `!has_axe` before `has_axe = true` is no need: where it fails, the axe is there already.
            pending.extend(links.limits.iter().filter(|&&(limited, _)| limited != fact));
            if !std::mem::replace(&mut useful[action], true) {
                pending.extend_from_slice(&links.reads);
            }
        }
    }
    Relevance { needs, actions: (0..links.len()).filter(|&action| useful[action]).collect() }
}
