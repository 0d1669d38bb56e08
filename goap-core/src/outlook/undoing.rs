//! Operators that undo others: melting a tool down, selling what was bought, or taking back what was put away.
//!
//! Making a thing only to unmake it leaves no more of anything, so no cheapest plan needs to. That
//! is what lets the bounds cut the cycle that such a pair forms.

use super::live::Live;
use crate::memory::{Set, for_each};
use crate::task::{Context, Input, Operator, Output, Task};
use goap_shared::structure::NONE;

/// The most pairs to compare for one product. Those past it stay unknown, which only prunes less.
const MOST_PAIRS: usize = 64;

fn input<'t>(task: &'t Task<'_>, operator: &Operator, resource: u32) -> Option<&'t Input> {
    task.inputs.span(operator.inputs()).iter().find(|input| input.resource == resource)
}

impl Live<'_> {
    /// Fills in each live operator's `undone_by`.
    pub(super) fn find_undoers(&mut self, task: &Task<'_>, cx: &mut Context<'_>) {
        self.undoers.clear();
        for_each!(maker in self.operators => {
            let (operator, first) = (&task.operators[maker], self.undoers.count());
            let is_fixed = |output: &&Output| !task.resources[output.resource].is_room && output.least == output.most;
            for product in task.outputs.span(operator.outputs).iter().filter(is_fixed) {
                for other in suspects(task, operator, product.resource).take(MOST_PAIRS) {
                    cx.spend(1);
                    let is_new = !self.undoers.span(self.undoers.since(first)).contains(&other) && self.undoers.room() > 0;
                    if self.operators.contains(other) && undoes(task, &task.operators[other], operator, product) && is_new {
                        self.undoers.push(other);
                    }
                }
                if self.undoers.count() > first {
                    let usage = &mut self.usages[maker];
                    (usage.undone_product, usage.undone_by) = (product.resource, self.undoers.since(first));
                    break;
                }
            }
        });
    }

    /// Whether a step and its undoing can together raise `resource`, as they can the room in a bag.
    pub(super) fn spoils_undoing(&self, task: &Task<'_>, resource: u32) -> bool {
        let is_in_a_pair =
            |operator: u32| self.usages[operator].undone_product != NONE || self.undoers.all().contains(&operator);
        task.resources[resource].is_room && self.sources_of(resource).iter().any(|source| is_in_a_pair(source.operator))
    }

    /// Drops the operators that only fill an empty store, from which nothing more comes back than went in.
    ///
    /// Take all such steps out of a plan, and all those that draw on the store. At each step there is then at least as
    /// much of what went in, and nothing else that is wanted has changed. Returns whether it dropped any.
    pub(super) fn drop_round_trips(
        &mut self,
        task: &Task<'_>,
        used_otherwise: &mut Set<'_>,
        cx: &mut Context<'_>,
    ) -> bool {
        self.find_other_uses(task, used_otherwise);
        let mut has_dropped = false;
        for_each!(store in self.wanted => {
            if !used_otherwise.contains(store) && self.is_idle_store(task, store, cx).is_some() {
                for &row in task.producers.span(task.resources[store].producers) {
                    has_dropped |= self.operators.contains(task.outputs[row].operator);
                    self.operators.remove(task.outputs[row].operator);
                }
            }
        });
        has_dropped
    }

    fn is_idle_store(&self, task: &Task<'_>, store: u32, cx: &mut Context<'_>) -> Option<()> {
        let resource = &task.resources[store];
        let draws = task.users.span(resource.users).iter().map(|&row| &task.inputs[row]);
        let mut draws = draws.filter(|draw| self.operators.contains(draw.operator)).peekable();
        let goods = sole_product(task, draws.peek()?.operator)?.resource;
        let is_plain = resource.is_count && !resource.is_room && !resource.is_unlimited && goods != store;
        (is_plain && task.level(store, task.start.all()) == 0).then_some(())?;
        let mut best_return = Rate::NOTHING;
        for draw in draws {
            cx.spend(1);
            let given = sole_product(task, draw.operator).filter(|given| given.resource == goods)?;
            best_return = best_return.max(Rate::of(given, draw)?);
        }
        let fills = task.producers.span(resource.producers).iter().map(|&row| &task.outputs[row]);
        for fill in fills.filter(|fill| self.operators.contains(fill.operator)) {
            sole_product(task, fill.operator)?;
            Rate::of(fill, input(task, &task.operators[fill.operator], goods)?)?
                .gains_nothing_with(best_return)
                .then_some(())?;
        }
        Some(())
    }

    /// The resources that a goal, a sum or an operator has a use for, other than by drawing on them.
    fn find_other_uses(&self, task: &Task<'_>, used: &mut Set<'_>) {
        used.reset(task.resources.count());
        let in_sums =
            task.terms.all().iter().filter(|term| task.resources[term.sum].is_wanted).filter_map(|term| term.helper);
        task.wants.all().iter().map(|want| want.resource).chain(in_sums).for_each(|resource| _ = used.insert(resource));
        for operator in self
            .operators
            .iter()
            .map(|operator| &task.operators[operator])
            .filter(|operator| !operator.reads.is_empty())
        {
            let is_drawn =
                |resource: u32| task.inputs.span(operator.needs).iter().any(|need| need.resource == resource);
            task.reads
                .span(operator.reads)
                .iter()
                .filter(|&&read| !is_drawn(read))
                .for_each(|&read| _ = used.insert(read));
        }
    }
}

/// The one wanted thing that an operator gives, unless it is owed, and so has a use of its own.
fn sole_product<'t>(task: &'t Task<'_>, operator: u32) -> Option<&'t Output> {
    let operator = &task.operators[operator];
    let [only] = task.outputs.span(operator.outputs) else { return None };
    (!operator.is_owed).then_some(only)
}

/// The most that an operator gives for so much.
#[derive(Clone, Copy)]
struct Rate {
    gives: u64,
    takes: u64,
}

impl Rate {
    const NOTHING: Self = Self { gives: 0, takes: 1 };

    /// `None` if it may take nothing.
    fn of(output: &Output, input: &Input) -> Option<Self> {
        let takes = if output.is_scaled && input.is_scaled { input.most_taken } else { input.least_taken };
        (takes > 0).then_some(Self { gives: output.most.into(), takes: takes.into() })
    }

    fn max(self, other: Self) -> Self {
        if self.gives.saturating_mul(other.takes) < other.gives.saturating_mul(self.takes) { other } else { self }
    }

    fn gains_nothing_with(self, back: Self) -> bool {
        self.gives.saturating_mul(back.gives) <= self.takes.saturating_mul(back.takes)
    }
}

/// The operators that could undo `maker`. They are among the users of its product, and among the producers of its inputs.
fn suspects<'t>(task: &'t Task<'_>, maker: &Operator, product: u32) -> impl Iterator<Item = u32> + use<'t> {
    let taken = task.inputs.span(maker.inputs()).iter().filter(|input| input.least_taken > 0);
    let producers = taken.map(|input| task.producers.span(task.resources[input.resource].producers));
    let users = task.users.span(task.resources[product].users);
    let has_few_users = users.len() <= producers.clone().fold(0usize, |count, rows| count.saturating_add(rows.len()));
    let (inputs, outputs) = (task.inputs.all(), task.outputs.all());
    let by_use =
        users.iter().filter(move |_| has_few_users).filter_map(|&row| Some(inputs.get(row as usize)?.operator));
    let by_return = producers
        .filter(move |_| !has_few_users)
        .flatten()
        .filter_map(|&row| Some(outputs.get(row as usize)?.operator));
    by_use.take(if has_few_users { usize::MAX } else { 0 }).chain(by_return)
}

/// Whether some runs of `undoer` turn a whole batch of the maker's `product` into no more than that took.
fn undoes(task: &Task<'_>, undoer: &Operator, maker: &Operator, product: &Output) -> bool {
    let Some(used) =
        input(task, undoer, product.resource).filter(|used| undoer.is_exact && used.needs == used.least_taken)
    else {
        return false;
    };
    let Some(runs) =
        product.most.checked_div(used.least_taken).filter(|_| product.most.is_multiple_of(used.least_taken))
    else {
        return false;
    };
    let mut returns =
        task.outputs.span(undoer.outputs).iter().filter(|given| !task.resources[given.resource].is_room).peekable();
    returns.peek().is_some()
        && returns.all(|given| {
            input(task, maker, given.resource).is_some_and(|taken| given.most.saturating_mul(runs) <= taken.least_taken)
        })
}
