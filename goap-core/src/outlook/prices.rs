//! Prices: a worth for each resource, such that no operator adds more worth than it costs.
//!
//! A plan then costs at least the worth that the goal has over the state. This is a solution to the dual of the
//! state equation (Pommerening, Helmert, Röger and Seipp, "From Non-Negative to General Operator Cost
//! Partitioning", AAAI 2015), found by sweeps and not by a linear program. Unlike the needs, it sees through cycles:
//! through buying and selling, and through any number of ways to make a thing.
//!
//! Where such prices exist even though nothing costs anything, no plan can add worth at all, and there is none.

use super::live::Scope;
use crate::memory::{records, room};
use crate::task::{Context, Input, Operator, Task, fitted};

/// Prices are in these parts of a cost.
const FRACTION_BITS: u32 = 12;

/// No price is higher, so that its product with an amount fits.
const HIGHEST: u64 = 1 << 31;

/// Where nothing costs anything, the goal's price is this at most, which leaves room for dearer inputs.
const PROBE: u64 = HIGHEST >> 12;

/// Prices that have not settled by then are on a cycle that gains, and are given up.
const MOST_SWEEPS: u32 = 24;

records! {
    struct Price {
        /// The least that making one takes, as far as the sweeps have got.
        ceiling: u64,
        worth: u64,
        is_lacking: bool,
    }

    /// A resource that has any worth, and the level of it that the goal wants.
    struct Holding {
        worth: u64,
        resource: u32,
        wanted: u32,
    }
}

room! {
    pub struct Prices in PricesRoom {
        tables {
            prices: [Price; Resources],
        }
        lists {
            holdings: [Holding; Resources],
        }
    }
}

/// One end of what an operator can do. Between its two ends the worth that it adds is linear.
#[derive(Clone, Copy)]
struct Trade<'t> {
    task: &'t Task<'t>,
    operator: &'t Operator,
    cost: u64,
    /// Whether its scaled amounts are at their greatest, and not nothing.
    is_whole: bool,
}

impl<'t> Trade<'t> {
    fn inputs(self) -> impl Iterator<Item = (&'t Input, u64)> {
        let taken =
            move |input: &Input| if input.is_scaled && self.is_whole { input.most_taken } else { input.least_taken };
        self.task
            .inputs
            .span(self.operator.needs)
            .iter()
            .map(move |input| (input, taken(input).into()))
            .filter(|&(_, taken)| taken > 0)
    }

    fn outputs(self) -> impl Iterator<Item = (u32, u64)> {
        let outputs = self.task.outputs.span(self.operator.outputs).iter();
        outputs
            .filter(move |output| self.is_whole || !output.is_scaled)
            .map(|output| (output.resource, output.most.into()))
    }
}

/// Every live operator's, with its cost counted `weight` times.
fn trades<'t>(Scope { task, live }: Scope<'t>, weight: u64) -> impl Iterator<Item = Trade<'t>> {
    live.operators.iter().flat_map(move |operator| {
        let operator = &task.operators[operator];
        let trade = move |is_whole| Trade {
            task,
            operator,
            cost: u64::from(operator.least_cost).saturating_mul(weight),
            is_whole,
        };
        [Some(trade(true)), (operator.batch > 1).then(|| trade(false))].into_iter().flatten()
    })
}

impl Prices<'_> {
    pub fn forget(&mut self) {
        self.holdings.clear();
    }

    /// A lower bound on the work from `state`.
    #[inline]
    pub fn bound(&self, task: &Task<'_>, state: &[u64]) -> u32 {
        let (wanted, held) = self.holdings.all().iter().fold((0u64, 0u64), |(wanted, held), holding| {
            let worth = |level: u32| holding.worth.saturating_mul(level.into());
            (
                wanted.saturating_add(worth(holding.wanted)),
                held.saturating_add(worth(task.level(holding.resource, state))),
            )
        });
        fitted(wanted.saturating_sub(held).div_ceil(1 << FRACTION_BITS))
    }

    /// Whether no plan can add the worth that the task's one goal lacks.
    pub fn prove_hopeless(&mut self, scope: Scope<'_>, cx: &mut Context<'_>) -> bool {
        self.settle(scope, 0, PROBE, cx);
        let is_hopeless = self.bound(scope.task, scope.task.start.all()) > 0;
        self.forget();
        is_hopeless
    }

    /// Sets them for the task's one goal.
    pub fn set(&mut self, scope: Scope<'_>, cx: &mut Context<'_>) {
        self.settle(scope, 1 << FRACTION_BITS, HIGHEST, cx);
    }

    /// The goal's resources get the highest worth that they can have, up to `most`. The others get the least that then
    /// holds, since whatever the state has of them comes off the bound.
    fn settle(&mut self, scope: Scope<'_>, weight: u64, most: u64, cx: &mut Context<'_>) {
        let Scope { task, live } = scope;
        self.forget();
        let [goal] = task.goals.all() else { return };
        self.prices.first_mut(task.resources.count()).fill(Price { ceiling: HIGHEST, worth: 0, is_lacking: false });
        let mut sweep = |prices: &mut Self, mend: fn(&mut Self, Trade<'_>) -> bool| {
            cx.spend(task.links().wrapping_mul(2));
            trades(scope, weight).fold(false, |has_changed, trade| mend(prices, trade) | has_changed)
        };
        (0..MOST_SWEEPS).all(|_| sweep(self, Self::lower_ceilings));
        let wants = task.wants.span(goal.wants);
        for want in wants.iter().filter(|want| task.level(want.resource, task.start.all()) < want.level) {
            let price = &mut self.prices[want.resource];
            (price.worth, price.is_lacking) = (price.ceiling.min(most), true);
        }
        if (0..MOST_SWEEPS).all(|_| sweep(self, Self::balance)) {
            return;
        }
        for resource in live.wanted.iter().filter(|&resource| self.prices[resource].worth > 0) {
            let wanted = wants.iter().find(|want| want.resource == resource).map_or(0, |want| want.level);
            self.holdings.push(Holding { worth: self.prices[resource].worth, resource, wanted });
        }
    }

    /// What a trade costs, with its inputs at these prices.
    fn outlay(&self, trade: Trade<'_>, price: impl Fn(&Price) -> u64) -> u64 {
        let inputs = trade.inputs().map(|(input, taken)| price(&self.prices[input.resource]).saturating_mul(taken));
        // Less than any gain that has saturated.
        inputs.fold(trade.cost, u64::saturating_add).min(u64::MAX - 1)
    }

    /// No output is worth more than the whole outlay. Returns whether that lowered any.
    fn lower_ceilings(&mut self, trade: Trade<'_>) -> bool {
        let outlay = self.outlay(trade, |price| price.ceiling);
        trade.outputs().fold(false, |has_changed, (resource, most)| {
            let ceiling = &mut self.prices[resource].ceiling;
            let lower = outlay.checked_div(most).unwrap_or(0);
            (core::mem::replace(ceiling, lower.min(*ceiling)) > lower) | has_changed
        })
    }

    /// Returns whether the trade added more worth than it costs. Its inputs then get dearer, first those that the
    /// start has none of, and where they cannot its outputs get cheaper for good, last those that the goal lacks.
    fn balance(&mut self, trade: Trade<'_>) -> bool {
        let gain = trade
            .outputs()
            .fold(0u64, |gain, (resource, most)| gain.saturating_add(self.prices[resource].worth.saturating_mul(most)));
        let mut excess = gain.saturating_sub(self.outlay(trade, |price| price.worth));
        if excess == 0 {
            return false;
        }
        for is_held in [false, true] {
            for (input, taken) in
                trade.inputs().filter(|(input, _)| (input.gauge.level(trade.task.start.all()) > 0) == is_held)
            {
                let price = &mut self.prices[input.resource];
                let rise = excess.div_ceil(taken.max(1)).min(price.ceiling.saturating_sub(price.worth));
                price.worth = price.worth.saturating_add(rise);
                excess = excess.saturating_sub(rise.saturating_mul(taken));
            }
        }
        for is_lacking in [false, true] {
            for (resource, most) in trade.outputs() {
                let price = &mut self.prices[resource];
                if excess > 0 && price.is_lacking == is_lacking {
                    let fall = excess.div_ceil(most.max(1)).min(price.worth);
                    price.worth = price.worth.wrapping_sub(fall);
                    (price.ceiling, excess) = (price.worth, excess.saturating_sub(fall.saturating_mul(most)));
                }
            }
        }
        true
    }
}
