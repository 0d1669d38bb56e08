//! A problem on `u64` states, as someone would write it by hand for speed.

use goap_cases::problem::{Change, Demand, Problem, Test};

/// Equalities as one mask, and the other conditions as ranges that may wrap around.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Condition {
    mask: u64,
    value: u64,
    ranges: Vec<Range>,
}

/// All in place in the word, so that testing needs no shift.
#[derive(Clone, PartialEq, Eq)]
struct Range {
    mask: u64,
    low: u64,
    span: u64,
}

#[derive(Clone, PartialEq, Eq)]
pub struct Action {
    pub requires: Condition,
    keep: u64,
    add: u64,
    pub cost: u32,
}

pub struct Packed {
    pub actions: Vec<Action>,
    pub queries: Vec<(u64, Condition)>,
}

struct Field {
    shift: u32,
    mask: u64,
    low: i32,
}

impl Field {
    fn place(&self, amount: i32) -> u64 {
        (i64::from(amount) as u64) << self.shift
    }
}

impl Packed {
    /// `None` if a state needs more than 64 bits.
    pub fn new(problem: &Problem) -> Option<Self> {
        let (mut fields, mut shift) = (Vec::new(), 0);
        for range in &problem.ranges {
            let width = u32::BITS - range.end().abs_diff(*range.start()).leading_zeros();
            (shift + width <= u64::BITS).then_some(())?;
            fields.push(Field { shift, mask: ((1 << width) - 1) << shift, low: *range.start() });
            shift += width;
        }
        let actions = problem.actions.iter().map(|rule| {
            let mut action =
                Action { requires: Condition::new(&rule.tests, &fields), keep: !0, add: 0, cost: rule.cost };
            for &(fact, change) in &rule.changes {
                let field = &fields[fact];
                let (cleared, amount) = match change {
                    Change::Set(value) => (field.mask, value - field.low),
                    Change::Add(amount) => (0, amount),
                };
                action.keep &= !cleared;
                action.add = action.add.wrapping_add(field.place(amount));
            }
            action
        });
        let queries = problem.queries.iter().map(|(start, goal)| {
            let start = start.iter().zip(&fields).map(|(value, field)| field.place(value - field.low)).sum();
            (start, Condition::new(goal, &fields))
        });
        Some(Self { actions: actions.collect(), queries: queries.collect() })
    }
}

impl Condition {
    fn new(tests: &[Test], fields: &[Field]) -> Self {
        let mut condition = Self::default();
        for &(fact, demand) in tests {
            let field = &fields[fact];
            let (low, high) = match demand {
                Demand::Between(low, high) => (low, high),
                Demand::Not(value) => (value + 1, value - 1),
            };
            let range = Range {
                mask: field.mask,
                low: field.place(low - field.low) & field.mask,
                span: field.place(high - low) & field.mask,
            };
            if range.span == 0 && condition.mask & range.mask == 0 {
                condition.mask |= range.mask;
                condition.value |= range.low;
            } else {
                condition.ranges.push(range);
            }
        }
        condition
    }

    #[inline(always)]
    pub fn holds(&self, state: u64) -> bool {
        state & self.mask == self.value
            && self.ranges.iter().all(|range| state.wrapping_sub(range.low) & range.mask <= range.span)
    }
}

impl Action {
    #[inline(always)]
    pub fn apply(&self, state: u64) -> u64 {
        (state & self.keep).wrapping_add(self.add)
    }
}
