//! What one more of each resource takes, and what one run of each operator.
//!
//! This is the additive estimate (Bonet and Geffner, "Planning as Heuristic Search", 2001) with amounts. A count that
//! the state has plenty of is free, until a sketch has needed more of it than there is, which makes it *tight*. Whoever
//! takes any other pays what it costs to replace, so that buying in order to sell does not look cheap. What one step
//! turns the state's own stock into, as in fetching it from a chest, is noted apart as a *bargain*.

use crate::dice::Dice;
use crate::memory::{BinaryHeap, Blank, records, room};
use crate::outlook::Scope;
use crate::task::{Input, position};
use crate::travel::{Ground, Tours};

/// Prices are in these parts of a cost, since a unit of a large batch is worth very little.
pub const PARTS: u64 = 1 << 10;

pub const UNREACHED: u64 = u64::MAX;

/// The price of something tight that has no other: far above any way to make it, and so far under the heap's greatest
/// key that a cycle which gains shows as a lower one.
const SCARCE: u64 = 1 << 32;
const HIGHEST: u64 = (1 << 40) - 1;

/// A yield makes a product cheaper than its inputs, so a price may fall after it has been used. It is passed on so
/// often, and only if it falls by more than one part in so many.
const MOST_SETTLINGS: u8 = 4;
const NOTICEABLE: u64 = 16;

/// There is plenty of what lasts for so many runs.
const PLENTY: u32 = 12;

/// A run pays one part in so many of its journey, since others may share that, and more of them where it makes a count.
const SHARERS: u64 = 2;
const SHARERS_OF_A_COUNT: u64 = 6;

/// A whim makes an operator dearer by up to so many sixteenths.
const MOST_WHIM: u32 = 8;

records! {
    pub struct Good {
        pub price: u64,
        /// The price of each unit of its cheapest bargain, and the row of that output.
        pub bargain_price: u64,
        pub bargain: Option<u32>,
        pub level: u32,
        is_count: bool,
        /// Whether a goal lacks it, so that what there is of it is spoken for.
        is_lacking: bool,
        settlings: u8,
        pub is_tight: bool,
    }

    pub struct Quote {
        /// For one run, without and with its inputs and its share of the journey.
        pub own: u64,
        pub whole: u64,
        fare: u64,
        /// For being the first of a sketch to go to its place.
        pub journey: u64,
        /// Its needs that nothing can meet.
        pub unmet: u32,
    }
}

room! {
    pub struct Market in MarketRoom {
        values {
            queued: u32,
        }
        tables {
            pub goods: [Good; Resources],
            pub quotes: [Quote; Rules],
            queue: [u64; Queue],
        }
    }
}

impl Good {
    /// How much of it one run pays for.
    #[inline]
    fn paid(&self, need: &Input) -> u32 {
        let is_short = self.is_tight || self.is_lacking || self.level / PLENTY < need.usually_taken;
        need.usual_need().saturating_sub(self.level).max(if self.is_count && is_short { need.usually_taken } else { 0 })
    }

    /// Whether some operators may take it for nothing.
    pub fn is_free(&self) -> bool {
        self.level >= PLENTY && !self.is_lacking
    }

    /// Of so much more. `None` if there is no more to be had.
    #[inline]
    pub fn price_of(&self, amount: u32) -> Option<u64> {
        if amount == 0 { Some(0) } else { (self.price != UNREACHED).then(|| self.price.saturating_mul(amount.into())) }
    }
}

impl Market<'_> {
    /// Works them out for `state`. A `whim` other than zero makes some operators look dearer, for another plan.
    pub fn open_at(
        &mut self,
        scope: Scope<'_>,
        state: &[u64],
        whim: u32,
        tours: &mut Tours<'_>,
        ground: &mut Ground<'_, '_, '_>,
    ) {
        let Scope { task, live } = scope;
        *self.queued = 0;
        for resource in live.wanted.iter() {
            let (level, is_tight) = (live.level(resource, state), self.goods[resource].is_tight);
            self.goods[resource] =
                Good { price: UNREACHED, level, is_tight, is_count: task.resources[resource].is_count, ..Good::BLANK };
        }
        for want in task.goals.all().iter().flat_map(|goal| task.wants.span(goal.wants)) {
            self.goods[want.resource].is_lacking |= self.goods[want.resource].level < want.level;
        }
        for resource in
            live.wanted.iter().filter(|&resource| task.resources[resource].is_count && live.level(resource, state) > 0)
        {
            self.lower(resource, SCARCE);
        }
        let mut work = 0u32;
        for number in live.operators.iter() {
            let operator = &task.operators[number];
            let needs = task.inputs.span(operator.needs);
            let unmet = needs.iter().map(|need| self.goods[need.resource].paid(need).min(1)).fold(0, u32::wrapping_add);
            let leg = match operator.place {
                0 => 0,
                place => tours.legs.length_to_place(position::origin(state), place.trailing_zeros(), ground),
            };
            let leg = task.approach_cost(number, leg, state);
            // Each step counts for something.
            let own = (u64::from(operator.usual_cost) + 1) * PARTS / u64::from(operator.batch.max(1));
            let [own, journey] = [own, u64::from(leg) * PARTS].map(|price| whimsical(price, operator.action, whim));
            let makes_a_count = task
                .outputs
                .span(operator.outputs)
                .iter()
                .any(|output| self.goods[output.resource].is_count && !task.resources[output.resource].is_room);
            let fare = journey / if makes_a_count { SHARERS_OF_A_COUNT } else { SHARERS };
            let first = if makes_a_count { journey } else { fare };
            self.quotes[number] = Quote { own, whole: UNREACHED, fare, journey: first, unmet };
            match unmet {
                0 => self.offer(scope, number, own.saturating_add(fare)),
                _ if makes_a_count => self.note_bargains(scope, number),
                _ => {}
            }
            work = work.wrapping_add(needs.len() as u32).wrapping_add(3);
        }
        while let Some((price, resource)) = self.heap().take_least() {
            if price == self.goods[resource].price {
                work = work.wrapping_add(self.settle(scope, resource));
            }
        }
        ground.cx.spend(work);
    }

    fn note_bargains(&mut self, Scope { task, live }: Scope<'_>, operator: u32) {
        let is_at_hand = |need: &Input| {
            self.goods[need.resource].level >= need.usual_need() && !self.goods[need.resource].is_lacking
        };
        if !task.inputs.span(live.usages[operator].needs).iter().all(is_at_hand) {
            return;
        }
        let whole = self.quotes[operator].own.saturating_add(self.quotes[operator].fare);
        for row in task.operators[operator].outputs.numbers() {
            let (good, each) =
                (&mut self.goods[task.outputs[row].resource], whole / u64::from(task.outputs[row].usual.max(1)));
            if good.bargain.is_none() || each < good.bargain_price {
                (good.bargain, good.bargain_price) = (Some(row), each);
            }
        }
    }

    fn heap(&mut self) -> BinaryHeap<'_> {
        BinaryHeap { entries: self.queue.all_mut(), length: self.queued }
    }

    /// Passes the price of `resource` on to its users. Returns the work.
    fn settle(&mut self, scope: Scope<'_>, resource: u32) -> u32 {
        let Scope { task, live } = scope;
        let good = &mut self.goods[resource];
        good.settlings = good.settlings.saturating_add(1);
        let (good, mut work) = (*good, 4u32);
        for need in task.users.span(task.resources[resource].users).iter().map(|&row| &task.inputs[row]) {
            work = work.wrapping_add(1);
            if good.paid(need) == 0 || !live.operators.contains(need.operator) {
                continue;
            }
            let quote = &mut self.quotes[need.operator];
            quote.unmet = quote.unmet.wrapping_sub((good.settlings == 1).into());
            if quote.unmet == 0 {
                let (own, needs) =
                    (quote.own.saturating_add(quote.fare), task.inputs.span(live.usages[need.operator].needs));
                let price_of = |need: &Input| {
                    self.goods[need.resource].price.saturating_mul(self.goods[need.resource].paid(need).into())
                };
                self.offer(scope, need.operator, needs.iter().map(price_of).fold(own, u64::saturating_add));
                work = work.wrapping_add(needs.len() as u32).wrapping_add(3);
            }
        }
        work
    }

    #[inline]
    fn offer(&mut self, Scope { task, live }: Scope<'_>, operator: u32, whole: u64) {
        self.quotes[operator].whole = whole;
        for output in task
            .outputs
            .span(task.operators[operator].outputs)
            .iter()
            .filter(|output| live.wanted.contains(output.resource))
        {
            let each = if output.usual <= 1 { whole } else { whole.div_ceil(output.usual.into()) }.min(HIGHEST);
            let good = &self.goods[output.resource];
            let is_lower = match good.settlings {
                0 => each < good.price,
                settlings => settlings < MOST_SETTLINGS && each < good.price.saturating_sub(good.price / NOTICEABLE),
            };
            if is_lower {
                self.lower(output.resource, each);
            }
        }
    }

    fn lower(&mut self, resource: u32, price: u64) {
        // Half of the queue is kept for first entries, so that no resource is lost.
        if self.goods[resource].price == UNREACHED || (*self.queued as usize) < self.queue.all().len() / 2 {
            self.goods[resource].price = price;
            self.heap().insert(price, resource);
        }
    }
}

#[inline]
fn whimsical(price: u64, action: u32, whim: u32) -> u64 {
    if whim == 0 {
        return price;
    }
    let more = Dice::new(whim.wrapping_mul(0x1_0001) ^ action).roll(MOST_WHIM + 1);
    price.saturating_add((price / 16).saturating_mul(more.into()))
}
