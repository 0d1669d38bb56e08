//! How often each operator is to run: shortfalls are pushed from products to what they are made from.

use super::market::Market;
use super::picks::Picks;
use super::priming::{Priming, PrimingRoom};
use crate::memory::{Blank, records, room};
use crate::outlook::{Scope, Source};
use crate::task::{Context, Goal, Input, Task, Want, batches, fitted};
use goap_shared::structure::Span;

/// A resource that falls short this often is on a cycle of recipes, and the sketch leaves it at that. A count may
/// come from several piles, and be wanted by several products.
const MOST_VISITS: u8 = 4;
const MOST_VISITS_OF_A_COUNT: u8 = 24;

/// A source that draws on what it is to be a part of looks so many times dearer, and so far up that is looked for.
const CYCLE_PENALTY: u64 = 4;
const MOST_CAUSES: usize = 8;

/// A source whose market price is so many times the best bid, with none of its inputs to be had for less, makes no bid.
const FAR_DEARER: u64 = 2;

/// A sketch that still stalls after so many first amounts have been added to it is left to the search.
const MOST_PRIMINGS: u32 = 6;

/// The work of looking at a source, and of planning runs of one.
const WORK_PER_SOURCE: u32 = 10;
const WORK_PER_CHOICE: u32 = 10;

records! {
    /// What the sketch asks of a resource.
    struct Tally {
        /// What its operators use up, and what they bring in.
        drawn: u64,
        made: u64,
        /// The most that one of them or the goal requires at once.
        peak: u32,
        /// The product for which it was last drawn on.
        cause: Option<u32>,
        visits: u8,
        /// Whether running short of it matters, as it does not for the room in a bag until that has been in the way.
        is_needed: bool,
    }

    /// A source that the sketch takes, of a resource that has others.
    pub struct Choice {
        pub resource: u32,
        pub operator: u32,
    }

    /// What a sketch comes to.
    pub struct Outline {
        /// The cost of its steps without travel, and how many they are.
        pub work: u64,
        pub steps: u64,
        pub places: u64,
        /// How many units it has found no way to get.
        pub unmet: u64,
        /// Whether it has made something tight, so that the prices are out of date.
        pub has_tightened: bool,
    }
}

room! {
    pub struct Counts in CountsRoom {
        values {
            outline: Outline,
        }
        tables {
            tallies: [Tally; Resources],
            pub runs: [u32; Rules],
        }
        lists {
            /// The operators with any runs, mostly products first.
            pub taken: [u32; Rules],
            pub choices: [Choice; Outputs],
        }
        sets {
            touched: ResourceWords,
            pending: ResourceWords,
            /// Room is looked at last, when all that frees it has been counted.
            late: ResourceWords,
        }
        parts {
            priming: Priming in PrimingRoom,
        }
    }
}

/// What counts are worked out from.
pub struct Basis<'b, 'm> {
    pub scope: Scope<'b>,
    pub market: &'b mut Market<'m>,
    pub picks: Option<&'b Picks<'b>>,
    pub state: &'b [u64],
}

/// Some runs of a source, and what they cost for each unit that is lacking.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Bid {
    is_second_choice: bool,
    rate: u64,
    operator: u32,
    runs: u32,
}

impl Counts<'_> {
    pub fn reset(&mut self, scope: Scope<'_>) {
        let resources = scope.task.resources.count();
        for set in [&mut self.touched, &mut self.pending, &mut self.late] {
            set.reset(resources);
        }
        self.tallies.first_mut(resources).fill(Tally::BLANK);
        self.runs.first_mut(scope.task.operators.count()).fill(0);
        self.taken.clear();
    }

    fn clear(&mut self) {
        while let Some(resource) = self.touched.pop() {
            self.tallies[resource] = Tally::BLANK;
        }
        self.taken.all().iter().for_each(|&operator| self.runs[operator] = 0);
        self.taken.clear();
        self.choices.clear();
        *self.outline = Outline::BLANK;
    }

    fn tally(&mut self, resource: u32) -> &mut Tally {
        self.touched.insert(resource);
        &mut self.tallies[resource]
    }

    /// Works them out for `goal`.
    pub fn find(&mut self, basis: &mut Basis<'_, '_>, goal: &Goal, cx: &mut Context<'_>) -> Outline {
        let Scope { task, live } = basis.scope;
        self.clear();
        for want in task.wants.span(goal.wants) {
            let drawn = if task.resources[want.resource].is_count { want.level } else { 0 };
            self.need(want.resource, drawn.into(), want.level, None);
        }
        self.nudge_tests(basis, goal.tests);
        let owed =
            task.owed(basis.state).into_iter().flat_map(Span::numbers).filter(|&owed| live.operators.contains(owed));
        if let Some(owed) = owed.min_by_key(|&owed| basis.market.quotes[owed].whole) {
            self.add_runs(basis, owed, 1, None);
        }
        self.supply_all(basis, cx);
        self.drop_surplus(basis, cx);
        self.sum_up(task)
    }

    /// Adds what the counts lack to get going, from sources that are not stalled themselves.
    pub fn prime(&mut self, basis: &mut Basis<'_, '_>, cx: &mut Context<'_>) -> Outline {
        let Scope { task, live } = basis.scope;
        for primings in 0..=MOST_PRIMINGS {
            let Some(Want { resource, level }) =
                self.priming.find_lack(basis.scope, basis.market, self.taken.all(), &self.runs, cx)
            else {
                return self.sum_up(task);
            };
            let is_stalled = |source: &Source| self.priming.is_stalled(source, &self.runs);
            let sources =
                live.sources_of(resource).iter().filter(|source| primings < MOST_PRIMINGS && !is_stalled(source));
            let Some(bid) = self.best_bid(basis, resource, sources, level) else { break };
            self.add_runs(basis, bid.operator, bid.runs, Some(resource));
            self.supply_all(basis, cx);
        }
        self.outline.unmet = self.outline.unmet.saturating_add(1);
        self.sum_up(task)
    }

    fn supply_all(&mut self, basis: &mut Basis<'_, '_>, cx: &mut Context<'_>) {
        while let Some(resource) = self.pending.pop().or_else(|| self.late.pop()) {
            self.supply(basis, resource, cx);
        }
    }

    fn sum_up(&mut self, task: &Task<'_>) -> Outline {
        self.taken.retain(|&operator| self.runs[operator] > 0);
        let mut outline = Outline { work: 0, steps: 0, places: 0, ..*self.outline };
        for &number in self.taken.all() {
            let operator = &task.operators[number];
            let steps = u64::from(batches(self.runs[number], operator.batch));
            outline.work = outline.work.saturating_add(steps * u64::from(operator.usual_cost));
            (outline.steps, outline.places) = (outline.steps.saturating_add(steps), outline.places | operator.place);
        }
        *self.outline = outline;
        outline
    }

    fn need(&mut self, resource: u32, drawn: u64, peak: u32, cause: Option<u32>) {
        let tally = self.tally(resource);
        *tally = Tally {
            drawn: tally.drawn.saturating_add(drawn),
            peak: tally.peak.max(peak),
            cause,
            is_needed: true,
            ..*tally
        };
        self.pending.insert(resource);
    }

    /// What is at hand, beyond what is spoken for; less than nothing for a shortfall.
    #[inline]
    fn balance(&self, market: &Market<'_>, resource: u32, required: impl Fn(&Tally) -> u64) -> i64 {
        let tally = &self.tallies[resource];
        let signed = |amount: u64| amount.min(i64::MAX.unsigned_abs()).cast_signed();
        signed(tally.made.saturating_add(market.goods[resource].level.into())).wrapping_sub(signed(required(tally)))
    }

    #[inline]
    fn surplus(&self, market: &Market<'_>, resource: u32) -> i64 {
        self.balance(market, resource, |tally| tally.drawn.max(tally.peak.into()))
    }

    #[inline]
    fn undrawn(&self, market: &Market<'_>, resource: u32) -> u32 {
        fitted(self.balance(market, resource, |tally| tally.drawn))
    }

    fn supply(&mut self, basis: &mut Basis<'_, '_>, resource: u32, cx: &mut Context<'_>) {
        let shortfall = fitted(self.surplus(basis.market, resource).saturating_neg());
        if shortfall == 0 {
            return;
        }
        let (declared, sources) = (&basis.scope.task.resources[resource], basis.scope.live.sources_of(resource));
        let good = &mut basis.market.goods[resource];
        if declared.is_count && good.is_free() && self.tallies[resource].drawn > 0 && !declared.users.is_empty() {
            self.outline.has_tightened |= !core::mem::replace(&mut good.is_tight, true);
        }
        let visits = &mut self.tallies[resource].visits;
        *visits = visits.saturating_add(1);
        let is_cyclic = *visits > if declared.is_count { MOST_VISITS_OF_A_COUNT } else { MOST_VISITS };
        cx.spend((sources.len() as u32).wrapping_mul(WORK_PER_SOURCE).wrapping_add(WORK_PER_CHOICE));
        let Some(Bid { operator, runs, .. }) =
            self.best_bid(basis, resource, sources.iter().filter(|_| !is_cyclic), shortfall)
        else {
            // It is settled for, so that it counts only once.
            self.tallies[resource].made = self.tallies[resource].made.saturating_add(shortfall.into());
            self.outline.unmet = self.outline.unmet.saturating_add(shortfall.into());
            return;
        };
        if sources.len() > 1 && self.choices.room() > 0 {
            self.choices.push(Choice { resource, operator });
        }
        self.add_runs(basis, operator, runs, Some(resource));
        self.pending.insert(resource);
    }

    /// Each source bids for all the runs that it would take, and for those whose inputs are at hand or a bargain.
    fn best_bid<'s>(
        &self,
        basis: &Basis<'_, '_>,
        resource: u32,
        sources: impl Iterator<Item = &'s Source>,
        shortfall: u32,
    ) -> Option<Bid> {
        let (Scope { task, live }, market) = (basis.scope, &*basis.market);
        let (preferred, mut best) = (basis.picks.and_then(|picks| picks.preferred[resource]), None::<Bid>);
        for source @ &Source { operator, usual, .. } in
            sources.filter(|source| market.quotes[source.operator].unmet == 0)
        {
            if self.empties_nothing(basis, resource, operator) {
                continue;
            }
            let counts = task
                .inputs
                .span(live.usages[operator].needs)
                .iter()
                .filter(|need| need.usually_taken > 0 && task.resources[need.resource].is_count);
            let provided = counts.map(|need| self.provided(basis, need.resource) / need.usually_taken.max(1)).min();
            let is_shunned = basis.picks.is_some_and(|picks| picks.shunned.contains(operator));
            let is_passed_over = preferred.is_some_and(|preferred| preferred != operator);
            let all = batches(shortfall, usual);
            for runs in [Some(all), provided.filter(|&runs| 0 < runs && runs < all)].into_iter().flatten() {
                let is_second_choice = is_shunned || is_passed_over && provided.is_none_or(|provided| runs > provided);
                let is_hopeless = |best: Bid| {
                    let is_far_dearer = provided == Some(0)
                        && market.quotes[operator].whole / FAR_DEARER > best.rate.saturating_mul(usual.into());
                    if is_second_choice == best.is_second_choice { is_far_dearer } else { is_second_choice }
                };
                if best.is_some_and(is_hopeless) {
                    continue;
                }
                let Some((outlay, taken_back)) = self.outlay(basis, resource, source, runs) else { continue };
                let Some(rate) =
                    outlay.checked_div(runs.saturating_mul(usual).saturating_sub(taken_back).min(shortfall).into())
                else {
                    continue;
                };
                let bid = Bid { is_second_choice, rate, operator, runs };
                best = Some(best.map_or(bid, |best| best.min(bid)));
            }
        }
        best
    }

    /// Whether `operator` raises the `sum` by throwing away all there is of a term, and there will be none.
    #[inline]
    fn empties_nothing(&self, basis: &Basis<'_, '_>, sum: u32, operator: u32) -> bool {
        let task = basis.scope.task;
        if task.resources[sum].terms.is_empty() {
            return false;
        }
        let is_empty = |pile: &Input| {
            let tally = &self.tallies[pile.resource];
            pile.usually_taken == 0 && tally.made.saturating_add(pile.gauge.level(basis.state).into()) <= tally.drawn
        };
        let inputs = task.inputs.span(task.operators[operator].inputs()).iter();
        let mut piles = inputs.filter(|input| input.most_taken > 0 && task.room_taken(sum, input.gauge) > 0).peekable();
        piles.peek().is_some() && piles.all(is_empty)
    }

    /// How much of `resource` is left to be drawn, with its bargain.
    #[inline]
    fn provided(&self, basis: &Basis<'_, '_>, resource: u32) -> u32 {
        let (Scope { task, live }, market) = (basis.scope, &*basis.market);
        let more = market.goods[resource].bargain.map_or(0, |row| {
            let output = &task.outputs[row];
            let counts = task
                .inputs
                .span(live.usages[output.operator].needs)
                .iter()
                .filter(|need| task.resources[need.resource].is_count);
            let runs =
                counts.filter_map(|need| self.undrawn(market, need.resource).checked_div(need.usually_taken)).min();
            runs.unwrap_or(0).saturating_mul(output.usual)
        });
        fitted(self.balance(market, resource, |tally| tally.drawn).saturating_add(more.into()))
    }

    /// What `runs` of `operator` add to the sketch's price, and how much of the `product` it takes to hold their inputs, if
    /// that is room. `None` if one of the inputs would run out.
    fn outlay(
        &self,
        basis: &Basis<'_, '_>,
        product: u32,
        &Source { operator: number, usual, .. }: &Source,
        runs: u32,
    ) -> Option<(u64, u32)> {
        let (Scope { task, live }, market) = (basis.scope, &*basis.market);
        let (operator, quote) = (&task.operators[number], &market.quotes[number]);
        let journey = if self.outline.places & operator.place == 0 { quote.journey } else { 0 };
        let mut outlay = quote.own.saturating_mul(runs.max(operator.batch).into()).saturating_add(journey);
        let mut taken_back = 0u32;
        for (row, input) in operator.inputs().numbers().zip(task.inputs.span(operator.inputs())) {
            let (good, is_need) = (&market.goods[input.resource], row < operator.needs.end);
            let taken = if task.resources[input.resource].is_count { input.usually_taken } else { 0 };
            if is_need {
                // A tool is paid for with each run, so that none is chosen that has to be made from the very product.
                let lacking = input.needs.saturating_sub(taken).saturating_sub(good.level);
                outlay = outlay.saturating_add(good.price_of(lacking)?.saturating_mul(runs.into()));
            } else if !self.tallies[input.resource].is_needed {
                continue;
            }
            // A step that hands on or throws away a whole pile does so however little the sketch wants of it.
            let empties = task.resources[input.resource].is_count && (input.is_scaled || input.usually_taken == 0);
            let pile = if empties { input.gauge.level(basis.state).min(input.most_taken) } else { 0 };
            let taken = runs.saturating_mul(taken).max(pile);
            let missing = taken.saturating_sub(self.undrawn(market, input.resource));
            if missing > 0 {
                let dear = taken.saturating_sub(self.provided(basis, input.resource));
                let price = good.price_of(dear).filter(|_| !live.sources_of(input.resource).is_empty())?;
                let price = price.saturating_add(
                    good.bargain_price.min(good.price).saturating_mul(missing.saturating_sub(dear).into()),
                );
                // What is only handed on, and is dearer than the product, would have to be made from that.
                let is_detour = input.is_scaled
                    && dear > 0
                    && good.price.saturating_mul(input.usually_taken.into())
                        > market.goods[product].price.saturating_mul(usual.into());
                let is_cyclic =
                    is_detour && !task.resources[product].is_room || self.is_cause_of(input.resource, product);
                let penalty = if is_cyclic { CYCLE_PENALTY } else { 1 };
                outlay = outlay.saturating_add(price.saturating_mul(penalty));
                taken_back = taken_back.saturating_add(missing.saturating_mul(task.room_taken(product, input.gauge)));
            }
        }
        Some((outlay, taken_back))
    }

    fn is_cause_of(&self, resource: u32, product: u32) -> bool {
        core::iter::successors(Some(product), |&product| self.tallies[product].cause)
            .take(MOST_CAUSES)
            .any(|cause| cause == resource)
    }

    fn add_runs(&mut self, basis: &Basis<'_, '_>, number: u32, runs: u32, cause: Option<u32>) {
        let Scope { task, live } = basis.scope;
        let operator = &task.operators[number];
        if self.runs[number] == 0 {
            self.taken.push(number);
            self.nudge_tests(basis, operator.tests);
        }
        self.runs[number] = self.runs[number].saturating_add(runs);
        self.outline.places |= operator.place;
        // Only counts run down. Whatever else a step takes, the sketch keeps.
        let drawn = |input: &Input| {
            if task.resources[input.resource].is_count { u64::from(runs) * u64::from(input.usually_taken) } else { 0 }
        };
        for need in task.inputs.span(operator.needs) {
            let is_kept = drawn(need) == 0 || need.needs > need.usually_taken;
            self.need(need.resource, drawn(need), if is_kept { need.needs } else { 0 }, cause);
        }
        let is_asked = |limit: &&Input| live.wanted.contains(limit.resource) && !task.is_awaited(number, limit);
        for limit in task.inputs.span(operator.limits).iter().filter(is_asked) {
            let tally = self.tally(limit.resource);
            tally.drawn = tally.drawn.saturating_add(drawn(limit));
            if task.resources[limit.resource].is_enforced {
                (tally.peak, tally.is_needed) = (tally.peak.max(limit.needs), true);
            }
            if tally.is_needed {
                tally.cause = cause;
                self.late.insert(limit.resource);
            }
        }
        for output in task.outputs.span(operator.outputs) {
            let tally = self.tally(output.resource);
            tally.made = tally.made.saturating_add(u64::from(runs) * u64::from(output.usual));
        }
    }

    /// For each of `tests` that fails, asks for one more of the cheapest thing that could help it.
    fn nudge_tests(&mut self, basis: &Basis<'_, '_>, tests: Span) {
        let Scope { task, live } = basis.scope;
        for test in task.tests.span(tests).iter().filter(|test| !task.holds(test, basis.state)) {
            let can_rise = |&resource: &u32| {
                let good = &basis.market.goods[resource];
                live.wanted.contains(resource)
                    && good.price_of(1).is_some()
                    && (good.level == 0 || task.resources[resource].is_count)
            };
            if let Some(helper) =
                task.helpers(test).filter(can_rise).min_by_key(|&resource| basis.market.goods[resource].price)
            {
                self.need(helper, 0, basis.market.goods[helper].level.saturating_add(1), None);
            }
        }
    }

    /// Takes back the runs that by-products have made needless since they were planned.
    fn drop_surplus(&mut self, basis: &Basis<'_, '_>, cx: &mut Context<'_>) {
        let task = basis.scope.task;
        for position in 0..self.taken.count() {
            let (number, operator) = (self.taken[position], &task.operators[self.taken[position]]);
            let needed =
                task.outputs.span(operator.outputs).iter().filter(|output| self.tallies[output.resource].is_needed);
            let spare_runs = needed.map(|output| match task.resources[output.resource].is_count {
                true => fitted(self.surplus(basis.market, output.resource)) / output.usual.max(1),
                false => 0,
            });
            let runs = spare_runs.min().filter(|_| !operator.is_owed).unwrap_or(0).min(self.runs[number]);
            cx.spend(2);
            if runs == 0 {
                continue;
            }
            self.runs[number] = self.runs[number].wrapping_sub(runs);
            let fewer =
                |amount: &mut u64, each: u32| *amount = amount.saturating_sub(u64::from(runs) * u64::from(each));
            task.inputs
                .span(operator.inputs())
                .iter()
                .for_each(|input| fewer(&mut self.tallies[input.resource].drawn, input.usually_taken));
            task.outputs
                .span(operator.outputs)
                .iter()
                .for_each(|output| fewer(&mut self.tallies[output.resource].made, output.usual));
        }
    }
}

impl Outline {
    /// Its costs, and one for each step and for each unit that it lacks.
    pub fn price(&self) -> u32 {
        fitted(self.work.saturating_add(self.steps).saturating_add(self.unmet))
    }
}
