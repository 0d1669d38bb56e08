//! A problem on states of one word, as someone would write it by hand for speed.

use crate::pruning::prune;
use goap_cases::problem::{Change, Demand, Problem, Test};
use num_traits::{PrimInt, WrappingAdd, WrappingSub};
use std::hash::Hash;

/// `u64`, or `u128` for the cases that need it.
pub trait Word: PrimInt + WrappingAdd + WrappingSub + Hash + 'static {}

impl<W: PrimInt + WrappingAdd + WrappingSub + Hash + 'static> Word for W {}

/// Equalities as one mask, and the other conditions as ranges that may wrap around.
#[derive(Clone, PartialEq, Eq)]
pub struct Condition<W> {
    mask: W,
    value: W,
    ranges: Vec<Range<W>>,
}

/// All in place in the word, so that testing needs no shift.
#[derive(Clone, PartialEq, Eq)]
struct Range<W> {
    mask: W,
    low: W,
    span: W,
}

#[derive(Clone, PartialEq, Eq)]
pub struct Action<W> {
    pub requires: Condition<W>,
    keep: W,
    add: W,
    /// With what the hooks add.
    pub cost: u32,
    /// Counted from 1; zero for none.
    pub target: usize,
}

/// One query.
pub struct Packed<W> {
    pub actions: Vec<Action<W>>,
    pub start: W,
    pub goal: Condition<W>,
    /// Where a state holds the last target.
    pub last_target: Field<W>,
    /// A row for the start and for each target.
    pub travel: Vec<Vec<u32>>,
}

pub struct Field<W> {
    shift: usize,
    mask: W,
    low: i32,
}

impl<W: Word> Field<W> {
    fn place(&self, amount: i32) -> W {
        let size = W::from(amount.unsigned_abs()).expect("a word holds a u32") << self.shift;
        if amount < 0 { W::zero().wrapping_sub(&size) } else { size }
    }

    #[inline(always)]
    pub fn get(&self, state: W) -> usize {
        ((state & self.mask) >> self.shift).to_usize().unwrap_or(0)
    }
}

impl<W: Word> Packed<W> {
    /// Every query, or `None` if a state does not fit the word. `is_pruned` drops what cannot help.
    pub fn all(problem: &Problem, is_pruned: bool) -> Option<Vec<Self>> {
        (0..problem.queries.len()).map(|query| Self::new(problem, query, is_pruned)).collect()
    }

    fn new(problem: &Problem, query: usize, is_pruned: bool) -> Option<Self> {
        let ((start, goal), world) = (&problem.queries[query], &problem.worlds[query]);
        let places = 0..world.positions.len();
        let (mut fields, mut shift) = (Vec::new(), 0);
        for range in problem.ranges.iter().chain([&(0..=places.end as i32 - 1)]) {
            let width = (u32::BITS - range.end().abs_diff(*range.start()).leading_zeros()) as usize;
            (shift + width <= size_of::<W>() * 8).then_some(())?;
            let at = if width == 0 { 0 } else { shift };
            fields.push(Field { shift: at, mask: ((W::one() << width) - W::one()) << at, low: *range.start() });
            shift += width;
        }
        let last_target = fields.pop()?;
        let chosen = match is_pruned {
            true => prune(problem, query),
            false => (0..problem.actions.len()).map(|action| (action, Vec::new())).collect(),
        };
        let actions = chosen.into_iter().map(|(number, caps)| {
            let rule = &problem.actions[number];
            let requires = Condition::new(&[&rule.tests[..], &caps].concat(), &fields, problem);
            let (cost, target) = (rule.cost + world.added[number], rule.target.unwrap_or(0));
            let mut action = Action { requires, keep: !W::zero(), add: W::zero(), cost, target };
            let changes = rule.changes.iter().map(|&(fact, change)| (&fields[fact], change));
            for (field, change) in changes.chain(rule.target.map(|to| (&last_target, Change::Set(to as i32)))) {
                let (cleared, amount) = match change {
                    Change::Set(value) => (field.mask, value - field.low),
                    Change::Add(amount) => (W::zero(), amount),
                };
                action.keep = action.keep & !cleared;
                action.add = action.add.wrapping_add(&field.place(amount));
            }
            action
        });
        Some(Self {
            actions: actions.collect(),
            start: start
                .iter()
                .zip(&fields)
                .fold(W::zero(), |all, (value, field)| all | field.place(value - field.low)),
            goal: Condition::new(goal, &fields, problem),
            travel: places.clone().map(|from| places.clone().map(|to| world.travel(from, to)).collect()).collect(),
            last_target,
        })
    }
}

impl<W: Word> Condition<W> {
    fn new(tests: &[Test], fields: &[Field<W>], problem: &Problem) -> Self {
        let mut condition = Self { mask: W::zero(), value: W::zero(), ranges: Vec::new() };
        for &(fact, demand) in tests {
            let field = &fields[fact];
            let (low, high) = match demand {
                Demand::Between(low, high) => (low, high.min(*problem.ranges[fact].end())),
                Demand::Not(value) => (value + 1, value - 1),
            };
            let range = Range {
                mask: field.mask,
                low: field.place(low - field.low) & field.mask,
                span: field.place(high - low) & field.mask,
            };
            if range.span.is_zero() && (condition.mask & range.mask).is_zero() {
                condition.mask = condition.mask | range.mask;
                condition.value = condition.value | range.low;
            } else {
                condition.ranges.push(range);
            }
        }
        condition
    }

    #[inline(always)]
    pub fn holds(&self, state: W) -> bool {
        state & self.mask == self.value
            && self.ranges.iter().all(|range| state.wrapping_sub(&range.low) & range.mask <= range.span)
    }
}

impl<W: Word> Action<W> {
    #[inline(always)]
    pub fn apply(&self, state: W) -> W {
        (state & self.keep).wrapping_add(&self.add)
    }
}
