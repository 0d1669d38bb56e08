//! Grades: the facts of which less *drift* is never worse, so that one state can stand for others.
//!
//! A fact's drift is how far it has gone the way that journeys take it: the time on a clock, or the fuel that is gone. A state
//! with less of it can follow any plan of one with more, step by step, if nothing asks for drift, costs less for it, or reads it
//! into another fact. Where a condition asks for some, that holds from its threshold on. Where a [wait](super::waits) serves that
//! condition it holds before the threshold too, at the price of waiting (Torralba, "From Qualitative to Quantitative
//! Dominance Pruning for Optimal Planning", IJCAI 2017).

use super::conditions::resource_of;
use super::model::Test;
use super::trace::{Specialiser, is_computed};
use super::waits::Price;
use super::{Context, Gauge, Operator, Request, Task};
use crate::memory::{Blank, records};
use goap_shared::structure::{Effect, NONE, RISE, ROOM, Span, effect};

/// The work of looking at an operator.
const WORK_PER_OPERATOR: u32 = 3;

records! {
    pub struct Grade {
        /// Reads the drift.
        gauge: Gauge,
        /// A state with less than this stands for no other.
        threshold: u32,
        /// The latest hour that can be waited for, and the most that waiting costs.
        last_hour: u32,
        price: Price,
    }
}

/// A number that journeys move one way.
pub struct Drift {
    pub fact: u32,
    top: u32,
    pub is_upward: bool,
    /// The domain's resource that journeys raise.
    source: u32,
    /// The task's numbers for that, and for the one that they lower.
    gone: Option<u32>,
    pub left: Option<u32>,
}

impl Drift {
    fn of(request: &Request<'_>, task: &Task<'_>, moved: Effect) -> Option<Self> {
        let fact = request.fact(moved.fact);
        let [rise, room] = [RISE, ROOM].map(|side| resource_of(request, &fact, side));
        let is_upward = request.rises_on_the_way(rise);
        let is_a_shift = matches!(moved.kind, effect::ADD | effect::SHIFT) && !fact.has_variants;
        let (source, other) = if is_upward { (rise, room) } else { (room, rise) };
        (is_a_shift && is_upward != request.rises_on_the_way(room)).then(|| Self {
            fact: moved.fact,
            top: fact.top,
            is_upward,
            source,
            gone: task.number_of(source),
            left: task.number_of(other),
        })
    }

    pub fn of_stored(&self, stored: u32) -> u32 {
        if self.is_upward { stored } else { self.top.saturating_sub(stored) }
    }

    /// How much `operator` asks for.
    pub fn needed_by(&self, task: &Task<'_>, operator: &Operator) -> u32 {
        level_of(task, operator, self.gone)
    }

    /// The least that is too much for `operator`.
    pub fn end_of(&self, task: &Task<'_>, operator: &Operator) -> u32 {
        self.top.saturating_add(1).saturating_sub(level_of(task, operator, self.left))
    }

    fn is_in(&self, request: &Request<'_>, list: Span) -> bool {
        request.structure.lists.rows(list).any(|resource| resource == self.source)
    }

    fn helps(&self, request: &Request<'_>, tests: &[Test]) -> bool {
        tests.iter().any(|test| self.is_in(request, test.helpers(request.structure)))
    }

    fn lowers_cost(&self, request: &Request<'_>, formula: u32) -> bool {
        formula != NONE && self.is_in(request, request.structure.formulas.row(formula).falls_with)
    }

    /// Whether it has a say in what `effect` does to another fact.
    fn leaks_into(&self, request: &Request<'_>, effect: &Effect) -> bool {
        let formula = || request.structure.formulas.row(effect.value);
        effect.fact != self.fact
            && is_computed(effect)
            && (self.is_in(request, formula().rises_with) || self.is_in(request, formula().falls_with))
    }
}

fn level_of(task: &Task<'_>, operator: &Operator, resource: Option<u32>) -> u32 {
    task.inputs
        .span(operator.inputs())
        .iter()
        .find(|input| Some(input.resource) == resource)
        .map_or(0, |input| input.needs)
}

/// What an effect does to two states that differ in their drift.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Order {
    /// It makes them alike, or takes both further by the same amount.
    Steady,
    /// It keeps their order, but may take them back or apart.
    Kept,
    Lost,
}

impl Specialiser<'_> {
    pub(super) fn find_grades(&mut self, request: &Request<'_>, task: &mut Task<'_>, cx: &mut Context<'_>) {
        task.timing.ungraded.first_mut(task.summary.width).fill(u64::MAX);
        for row in 0..task.timing.travelled.count() {
            let travelled = task.timing.travelled[row];
            let Some(drift) = Drift::of(request, task, request.structure.effects.row(travelled.effect)) else {
                continue;
            };
            cx.spend(task.operators.count().wrapping_mul(WORK_PER_OPERATOR));
            let stored = travelled.stored;
            let gauge = if drift.is_upward {
                stored
            } else {
                Gauge { flip: u32::MAX, base: drift.top.wrapping_add(1), ..stored }
            };
            let mut grade = Grade { gauge, ..Grade::BLANK };
            self.find_waits(request, task, &drift, &mut grade, cx);
            if self.complete(request, task, &drift, &mut grade).is_some() {
                task.timing.grades.push(grade);
                task.timing.ungraded[stored.word.into()] &= !u64::from(stored.mask).wrapping_shl(stored.shift.into());
            }
        }
    }

    /// Also sets the threshold for the conditions and the costs of operators that no wait accounts for.
    fn find_waits(
        &mut self,
        request: &Request<'_>,
        task: &mut Task<'_>,
        drift: &Drift,
        grade: &mut Grade,
        cx: &mut Context<'_>,
    ) {
        for number in 0..task.operators.count() {
            let operator = task.operators[number];
            let Some(wait) = self.as_wait(request, task, drift, &operator).filter(|_| task.is_still(&operator, cx))
            else {
                if drift.lowers_cost(request, request.structure.rules.row(operator.rule).cost_formula) {
                    grade.threshold = grade.threshold.max(drift.end_of(task, &operator));
                }
                continue;
            };
            task.operators[number].is_a_wait = wait.price.is_some();
            match wait.price {
                Some(price) => {
                    (grade.last_hour, grade.price) = (grade.last_hour.max(wait.until), grade.price.and(price))
                }
                None => grade.threshold = grade.threshold.max(drift.end_of(task, &operator)),
            }
            for (served, other) in
                (0..u32::MAX).zip(task.operators.all()).filter(|(_, other)| other.sites == operator.sites)
            {
                if drift.needed_by(task, other) == wait.until && task.serves(&operator, other, drift) {
                    task.timing.waits[served] = task.timing.waits[served].or(Some(number));
                }
            }
        }
        for (number, operator) in (0..u32::MAX).zip(task.operators.all()) {
            let is_of_drift = |wait: u32| moves(request, &task.operators[wait], drift);
            if !task.wait_for(number).is_some_and(is_of_drift) {
                grade.threshold = grade.threshold.max(drift.needed_by(task, operator));
            }
        }
    }

    /// `None` if less drift may be worse in a way that no threshold covers.
    fn complete(&self, request: &Request<'_>, task: &Task<'_>, drift: &Drift, grade: &mut Grade) -> Option<()> {
        let (structure, journey) = (request.structure, task.travel_rule().rule);
        let never = task.wants.span(task.summary.never.wants).iter().filter(|want| Some(want.resource) == drift.gone);
        grade.threshold = never.fold(grade.threshold, |threshold, want| threshold.max(want.level));
        let left = resource_of(request, &request.fact(drift.fact), if drift.is_upward { ROOM } else { RISE });
        let takes_back =
            |rule: u32| structure.lists.rows(structure.resources.row(left).producers).any(|each| each == rule);
        let rules =
            task.operators.all().iter().map(|operator| (structure.rules.row(operator.rule), takes_back(operator.rule)));
        let orders = rules.chain([(journey, false)]).flat_map(|(rule, takes_back)| {
            let effects = structure.effects.rows(rule.effects).filter(|each| self.read.contains(each.fact));
            effects.map(move |each| order_after(request, drift, &each, takes_back))
        });
        let order = orders.max().unwrap_or(Order::Steady);
        let is_asked_for = task.summary.has_loose_conditions
            || drift.helps(request, task.tests.all())
            || structure
                .limits
                .rows(journey.limits)
                .flat_map(|limit| request.easing(limit))
                .any(|each| each == drift.source)
            || structure.formulas.rows(journey.tests).any(|test| drift.is_in(request, test.rises_with))
            || drift.lowers_cost(request, journey.cost_formula);
        let has_thresholds = grade.threshold > 0 || grade.last_hour > 0;
        let holds = !is_asked_for && order <= if has_thresholds { Order::Steady } else { Order::Kept };
        (holds && grade.threshold <= drift.top).then_some(())
    }
}

fn moves(request: &Request<'_>, operator: &Operator, drift: &Drift) -> bool {
    request
        .structure
        .effects
        .rows(request.structure.rules.row(operator.rule).effects)
        .any(|each| each.fact == drift.fact)
}

/// `takes_back` says whether the effect's rule may lessen the drift.
fn order_after(request: &Request<'_>, drift: &Drift, moved: &Effect, takes_back: bool) -> Order {
    if moved.fact != drift.fact {
        return if drift.leaks_into(request, moved) { Order::Lost } else { Order::Steady };
    }
    let formula = || request.structure.formulas.row(moved.value);
    let (with, against) = (|| formula().rises_with, || formula().falls_with);
    match moved.kind {
        effect::SET => Order::Steady,
        effect::ADD if (moved.value.cast_signed() > 0) == drift.is_upward => Order::Steady,
        effect::SHIFT if !takes_back => Order::Steady,
        effect::ADD | effect::SHIFT => Order::Kept,
        _ if drift.is_in(request, if drift.is_upward { against() } else { with() }) => Order::Lost,
        _ if drift.is_in(request, if drift.is_upward { with() } else { against() }) => Order::Kept,
        _ => Order::Steady,
    }
}

impl Task<'_> {
    #[inline]
    pub fn has_grades(&self) -> bool {
        self.timing.grades.count() > 0
    }

    /// Numbers that two states share if one may stand for the other. Only their facts are read.
    pub fn kinship<'s>(&'s self, state: &'s [u64]) -> impl Iterator<Item = u64> {
        let masks = self.timing.ungraded.all().iter().skip(1);
        let ungraded = self.facts(state).iter().zip(masks).map(|(word, mask)| word & mask);
        ungraded
            .chain(self.timing.grades.all().iter().map(|grade| grade.gauge.level(state).min(grade.threshold).into()))
    }

    /// How much dearer the rest of a plan is at most from `state` than from `other`, at the same position, and whether
    /// that is for waiting. `None` if there is no telling.
    pub fn handicap(&self, state: &[u64], other: &[u64]) -> Option<(u64, bool)> {
        let handicap = self.timing.grades.all().iter().try_fold((0u64, false), |(price, waits), grade| {
            let (own, others) = (grade.gauge.level(state), grade.gauge.level(other));
            let waited = (own <= others).then(|| others.min(grade.last_hour).saturating_sub(own))?;
            Some((price.saturating_add(grade.price.of(waited)), waits || waited > 0))
        });
        handicap.filter(|_| self.kinship(state).eq(self.kinship(other)))
    }
}
