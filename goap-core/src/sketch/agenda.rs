//! The order in which to try a sketch's steps for real: whatever is ready, and nearest. This is the look-ahead of YAHSP
//! (Vidal, "A Lookahead Strategy for Heuristic Search Planning", ICAPS 2004), with runs in bulk.
//!
//! It makes good rounds, but fills a small bag with the wrong things. A [pursuit](super::pursuit) does the opposite.

use super::Order;
use super::counts::Counts;
use super::market::Market;
use crate::memory::{Blank, records, room};
use crate::task::{Input, Operator, Task, position};
use crate::travel::{Ground, Tours};

/// The work of choosing, for each operator that is left.
const WORK_PER_ITEM: u32 = 8;

records! {
    /// How the steps that are left rely on a resource.
    struct Reliance {
        /// The most that one of them requires, and the most that one requires and leaves.
        peak: u32,
        kept: u32,
        users: u8,
        is_given: bool,
        /// Whether one that could run now needs it, and would leave it.
        is_in_use: bool,
    }

    struct Item {
        operator: u32,
        is_ready: bool,
    }
}

room! {
    pub struct Agenda in AgendaRoom {
        tables {
            /// Per operator: the runs that the sketch has left.
            pub left: [u32; Rules],
            reliances: [Reliance; Resources],
        }
        lists {
            /// The operators that have any, or had when they were last looked at.
            items: [Item; Rules],
        }
    }
}

/// Steps that can be taken.
#[derive(Clone, Copy)]
pub struct Advice {
    pub operator: u32,
    pub steps: u32,
    /// Whether they take away something that another step relies on.
    pub is_harmful: bool,
}

/// What a step takes away from the others.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Harm {
    None,
    /// Nothing, but it could move a greater load later.
    Haste,
    /// Something that one of them needs, and that none of them gives.
    Later,
    /// Something that one of them could use now, and would leave.
    Now,
}

impl Agenda<'_> {
    pub fn begin(&mut self, counts: &Counts<'_>) {
        self.items.all().iter().for_each(|item| self.left[item.operator] = 0);
        self.items.clear();
        for &operator in counts.taken.all() {
            self.left[operator] = counts.runs[operator];
            self.items.push(Item { operator, is_ready: false });
        }
    }

    /// Notes that so many of the `advised` steps were taken. If none could be, that operator is given up.
    pub fn note_taken(&mut self, task: &Task<'_>, advised: Advice, steps: u32) {
        let runs = if steps == 0 { u32::MAX } else { steps.saturating_mul(task.operators[advised.operator].batch) };
        self.left[advised.operator] = self.left[advised.operator].saturating_sub(runs);
    }

    /// The best steps to take in `state`: those that harm no other, and then the nearest or the most urgent.
    pub fn next(
        &mut self,
        market: &Market<'_>,
        order: Order,
        state: &[u64],
        tours: &mut Tours<'_>,
        ground: &mut Ground<'_, '_, '_>,
    ) -> Option<Advice> {
        let task = ground.task;
        self.items.retain(|item| self.left[item.operator] > 0);
        self.items
            .all_mut()
            .iter_mut()
            .for_each(|item| item.is_ready = task.is_usable(&task.operators[item.operator], state));
        self.note_reliances(task);
        ground.cx.spend(self.items.count().wrapping_mul(WORK_PER_ITEM));
        let ranked = self.items.all().iter().filter(|item| item.is_ready).map(|&Item { operator: number, .. }| {
            let operator = &task.operators[number];
            let harm = task.inputs.span(operator.needs).iter().map(|need| self.harm(task, need, state)).max();
            let journey = match operator.place {
                0 => 0,
                place => tours.legs.length_to_place(position::origin(state), place.trailing_zeros(), ground),
            };
            let journey = task.approach_cost(number, journey, state);
            let slack = if order == Order::Urgent { task.slack(number, state) } else { 0 };
            (harm.unwrap_or(Harm::None), slack, journey, market.quotes[number].whole, number)
        });
        let (harm, .., operator) = ranked.min()?;
        let steps = self.safe_steps(task, &task.operators[operator], state).min(self.left[operator]).max(1);
        Some(Advice { operator, steps, is_harmful: harm > Harm::Haste })
    }

    /// Steps that are ready where the plan stands, and only turn counts into others.
    pub fn next_at_hand(&self, task: &Task<'_>, state: &[u64]) -> Option<Advice> {
        let here = position::origin(state).wrapping_sub(1);
        let is_at_hand = |&number: &u32| {
            let operator = &task.operators[number];
            self.left[number] > 0
                && task.makes_goods(operator)
                && (operator.sites.is_empty() || operator.sites.numbers().contains(&here))
                && task.is_usable(operator, state)
        };
        let operator = self.items.all().iter().map(|item| item.operator).find(is_at_hand)?;
        Some(Advice { operator, steps: self.left[operator], is_harmful: false })
    }

    fn note_reliances(&mut self, task: &Task<'_>) {
        for item in self.items.all() {
            let inputs = task.inputs.span(task.operators[item.operator].inputs());
            inputs.iter().for_each(|input| self.reliances[input.resource] = Reliance::BLANK);
        }
        for item in self.items.all() {
            let operator = &task.operators[item.operator];
            for need in task.inputs.span(operator.needs) {
                let reliance = &mut self.reliances[need.resource];
                (reliance.users, reliance.peak) = (reliance.users.saturating_add(1), reliance.peak.max(need.needs));
                reliance.kept = reliance.kept.max(if need.most_taken == 0 { need.needs } else { 0 });
                reliance.is_in_use |= item.is_ready && need.most_taken == 0;
            }
            task.outputs
                .span(operator.outputs)
                .iter()
                .for_each(|output| self.reliances[output.resource].is_given = true);
        }
    }

    fn harm(&self, task: &Task<'_>, need: &Input, state: &[u64]) -> Harm {
        let (reliance, level) = (&self.reliances[need.resource], need.gauge.level(state));
        if need.is_scaled {
            return if level < self.left[need.operator].saturating_mul(need.usually_taken) {
                Harm::Haste
            } else {
                Harm::None
            };
        }
        // What is used up of a count, the sketch has provided.
        let relied_on = if task.resources[need.resource].is_count { reliance.kept } else { reliance.peak };
        match () {
            () if level.saturating_sub(need.most_taken) >= relied_on => Harm::None,
            () if reliance.is_in_use => Harm::Now,
            () if reliance.users > 1 && !reliance.is_given => Harm::Later,
            () => Harm::None,
        }
    }

    /// How many steps in a row leave what the others keep.
    fn safe_steps(&self, task: &Task<'_>, operator: &Operator, state: &[u64]) -> u32 {
        let kept = |input: &Input| Some(self.reliances[input.resource].kept).filter(|&kept| kept > 0);
        let steps = |input: &Input| input.gauge.level(state).saturating_sub(kept(input)?).checked_div(input.most_taken);
        task.inputs.span(operator.inputs()).iter().filter_map(steps).min().unwrap_or(u32::MAX)
    }
}
