//! A relaxed plan, with amounts, and the order in which to try its steps.
//!
//! It is no bound, only a good guess: it finds a plan soon where the bounds would take too long. The
//! plan is that of FF (Hoffmann and Nebel, "The FF Planning System", JAIR 2001), with the best
//! supporters of the additive estimate. Running it for real is the look-ahead of YAHSP (Vidal, "A
//! Lookahead Strategy for Heuristic Search Planning", ICAPS 2004).

use super::set::for_each;
use super::{Outlook, Situation, Travel, Want, batches};
use crate::__private::structure::{Input, reading};
use crate::binary_heap::BinaryHeap;
use crate::dice::Dice;

const UNREACHED: u32 = u32::MAX;

/// A resource that falls short this often is on a cycle of recipes, and the plan leaves it at that.
const MOST_VISITS: u8 = 4;

/// A step of the relaxed plan that can be taken.
#[derive(Clone, Copy)]
pub struct Advice {
    pub action: u32,
    /// What it adds to the relaxed plan's price.
    pub price: u32,
    /// Whether it takes away something that another such step relies on.
    pub is_harmful: bool,
}

/// What a step takes away from the others in the relaxed plan.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Harm {
    None,
    /// Something that one of them needs, and that none of them gives.
    Later,
    /// Something that one of them could use now, and would leave.
    Now,
}

impl Outlook<'_> {
    /// Works out a relaxed plan, and returns its price: its costs, and one for each step. `None` if there is none.
    /// A `whim` other than zero makes some actions look dearer, for another plan.
    pub fn relax(&mut self, situation: Situation<'_>, whim: u32, travel: Travel<'_>) -> Option<u32> {
        self.price_resources(situation, whim, travel);
        let (mut goal, mut best) = (0, None::<(u32, usize)>);
        while let Some(next) = self.goal_after(goal) {
            let wants = self.wants().get(goal..next.wrapping_sub(1)).unwrap_or_default();
            let price = wants
                .iter()
                .try_fold(0u32, |sum, want| Some(sum.saturating_add(self.price_of(want.resource, want.level)?)));
            best = best.into_iter().chain(price.map(|price| (price, goal))).min();
            goal = next;
        }
        Some(self.extract(best?.1, situation))
    }

    fn price_of(&self, resource: u32, level: u32) -> Option<u32> {
        let guess = self.stock(resource).guess;
        match level.saturating_sub(guess.level) {
            0 => Some(0),
            shortfall => (guess.price != UNREACHED).then(|| guess.price.saturating_mul(shortfall).min(UNREACHED - 1)),
        }
    }

    /// What one more of each resource takes, if nothing is ever used up, by Dijkstra's algorithm.
    fn price_resources(&mut self, situation: Situation<'_>, whim: u32, travel: Travel<'_>) {
        let structure = self.structure;
        for_each!(resource in self.parts.wanted => {
            let Some(stock) = self.parts.stocks.get_mut(resource as usize) else { continue };
            stock.guess = Guess { level: stock.gauge.level(situation.words), price: UNREACHED, ..Guess::BLANK };
        });
        let mut queued = 0;
        for_each!(action in self.parts.live => {
            let usage = *self.usage(action);
            let is_unmet = |need: &Input| self.stock(need.resource).guess.level < need.needs;
            let unmet = structure.inputs.rows(usage.needs).filter(is_unmet).fold(0u32, |count, _| count.wrapping_add(1));
            let journey = if usage.place == 0 { 0 } else { self.leg(situation.at, usage.place.trailing_zeros() as usize, travel) };
            let price = whimsical(usage.cost.saturating_add(1).saturating_add(journey / 2), action, whim);
            if let Some(usage) = self.parts.usages.get_mut(action as usize) {
                (usage.unmet, usage.price) = (unmet, price);
            }
            if unmet == 0 {
                self.offer_outputs(action, price, &mut queued);
            }
        });
        while let Some((_, resource)) = (BinaryHeap { entries: self.parts.queue, length: &mut queued }).take_least() {
            let Some(stock) = self.parts.stocks.get_mut(resource as usize).filter(|stock| !stock.guess.is_final) else {
                continue;
            };
            stock.guess.is_final = true;
            let guess = stock.guess;
            for need in
                structure.lists.rows(structure.resources.row(resource).users).map(|row| structure.inputs.row(row))
            {
                if need.needs > guess.level
                    && self.parts.live.contains(need.action)
                    && let Some(usage) = self.parts.usages.get_mut(need.action as usize)
                {
                    usage.price = usage.price.saturating_add(guess.price.saturating_mul(need.needs - guess.level));
                    usage.unmet = usage.unmet.wrapping_sub(1);
                    if let (0, price) = (usage.unmet, usage.price) {
                        self.offer_outputs(need.action, price, &mut queued);
                    }
                }
            }
        }
    }

    #[inline(always)]
    fn offer_outputs(&mut self, action: u32, price: u32, queued: &mut u32) {
        for output in self.structure.outputs.rows(self.structure.operators.row(action).outputs) {
            let each = batches(price, output.most).min(UNREACHED - 1);
            if let Some(stock) = self.parts.stocks.get_mut(output.resource as usize)
                && each < stock.guess.price
                && !stock.guess.is_final
                && self.parts.wanted.contains(output.resource)
            {
                let is_first = stock.guess.price == UNREACHED;
                (stock.guess.price, stock.guess.supporter) = (each, action);
                // Half of the queue is kept for first entries, so that no resource is lost.
                if is_first || (*queued as usize) < self.parts.queue.len() / 2 {
                    BinaryHeap { entries: self.parts.queue, length: queued }.insert(each.into(), output.resource);
                }
            }
        }
    }

    /// Leaves the plan's actions in `useful`, each with its runs.
    fn extract(&mut self, goal: usize, situation: Situation<'_>) -> u32 {
        let pass = self.next_pass();
        self.parts.useful.clear();
        let mut position = goal;
        while let Some(&Want { resource, level }) = self.parts.wants.get(position).filter(|&&want| want != Want::END) {
            self.need(resource, pass, level.into(), level);
            position = position.wrapping_add(1);
        }
        let mut price = situation.owed.map_or(0, |owed| self.plan_runs(owed, 1, pass));
        while let Some(resource) = self.parts.pending.pop() {
            let Some(stock) = self.parts.stocks.get_mut(resource as usize) else { continue };
            let required = u32::try_from(stock.tally.drawn).unwrap_or(u32::MAX).max(stock.tally.peak);
            let shortfall = required.saturating_sub(stock.guess.level).saturating_sub(stock.tally.spare);
            if shortfall == 0 || stock.tally.visits >= MOST_VISITS {
                continue;
            }
            stock.tally.visits = stock.tally.visits.wrapping_add(1);
            if let Some((action, runs)) = self.supporter(resource, shortfall, situation.words, pass) {
                price = price.saturating_add(self.plan_runs(action, runs, pass));
                self.parts.pending.insert(resource);
            }
        }
        price
    }

    /// The best source that has not run out, and how often it can run toward `shortfall`.
    fn supporter(&self, resource: u32, shortfall: u32, state: &[u64], pass: u32) -> Option<(u32, u32)> {
        let stock = self.stock(resource);
        let offers =
            self.sources(stock.sources).iter().filter(|source| self.usage(source.action).unmet == 0).map(|source| {
                let left = self
                    .runs_left(source.action, source.scarce, state)
                    .saturating_sub(self.runs_of(source.action, pass));
                let rank =
                    (source.action != stock.guess.supporter, batches(self.usage(source.action).price, source.most));
                (rank, source.action, batches(shortfall, source.most).min(left))
            });
        offers.filter(|&(.., runs)| runs > 0).min().map(|(_, action, runs)| (action, runs))
    }

    /// Adds runs of `action` to the plan, and returns their price.
    fn plan_runs(&mut self, action: u32, runs: u32, pass: u32) -> u32 {
        let (structure, earlier) = (self.structure, self.runs_of(action, pass));
        let Some(usage) = self.parts.usages.get_mut(action as usize) else { return 0 };
        (usage.pass, usage.runs) = (pass, earlier.saturating_add(runs));
        let price = usage.cost.saturating_add(1).saturating_mul(runs);
        self.parts.useful.insert(action);
        let operator = structure.operators.row(action);
        let needs = structure.inputs.rows(operator.needs).map(|need| (need, true));
        for (input, is_need) in needs.chain(structure.inputs.rows(operator.limits).map(|limit| (limit, false))) {
            let stock = self.stock(input.resource);
            if is_need || stock.is_enforced && self.parts.wanted.contains(input.resource) {
                // Only counts run down. Whatever else a step takes, the relaxed plan keeps.
                let is_count = stock.gauge.mask > 1 && stock.gauge.reading != reading::VARIANT;
                let drawn = if is_count { u64::from(runs) * u64::from(input.least_taken) } else { 0 };
                self.need(input.resource, pass, drawn, input.needs);
            }
        }
        for output in structure.outputs.rows(operator.outputs) {
            if let Some(stock) = self.parts.stocks.get_mut(output.resource as usize) {
                let tally = stock.tally(pass);
                tally.spare = tally.spare.saturating_add(runs.saturating_mul(output.most));
            }
        }
        price
    }

    /// The actions of the relaxed plan that have runs left.
    pub fn relaxed_actions(&self) -> &[u64] {
        self.parts.useful.0
    }

    /// Takes one run of the best of `ready` out of the relaxed plan: one that harms no other, and then the nearest.
    pub fn next_move(
        &mut self,
        situation: Situation<'_>,
        ready: impl Iterator<Item = u32> + Clone,
        travel: Travel<'_>,
    ) -> Option<Advice> {
        let (structure, pass) = (self.structure, self.note_reliances(ready.clone()));
        let ranked = ready.map(|action| {
            let (usage, mut harm) = (*self.usage(action), Harm::None);
            for need in structure.inputs.rows(usage.needs) {
                let stock = self.stock(need.resource);
                let tally = stock.tally;
                if tally.pass == pass && stock.gauge.level(situation.words).saturating_sub(need.most_taken) < tally.peak
                {
                    harm = harm.max(match () {
                        () if tally.is_tool => Harm::Now,
                        () if tally.visits > 1 && tally.spare == 0 => Harm::Later,
                        () => Harm::None,
                    });
                }
            }
            let journey = if usage.place == 0 {
                0
            } else {
                self.leg(situation.at, usage.place.trailing_zeros() as usize, travel)
            };
            (harm, journey, usage.price, action)
        });
        let (harm, .., action) = ranked.min()?;
        let usage = self.parts.usages.get_mut(action as usize)?;
        usage.runs = usage.runs.saturating_sub(1);
        if usage.runs == 0 {
            self.parts.useful.remove(action);
        }
        Some(Advice { action, price: usage.cost.saturating_add(1), is_harmful: harm != Harm::None })
    }

    /// Notes for each resource how many of the plan's actions need it (`visits`), how much (`peak`), whether
    /// one gives it (`spare`), and whether one that is ready needs it and leaves it (`is_tool`).
    fn note_reliances(&mut self, mut ready: impl Iterator<Item = u32>) -> u32 {
        let (structure, pass) = (self.structure, self.next_pass());
        let mut next_ready = ready.next();
        for_each!(action in self.parts.useful => {
            let is_ready = next_ready == Some(action);
            if is_ready {
                next_ready = ready.next();
            }
            let operator = structure.operators.row(action);
            for need in structure.inputs.rows(operator.needs) {
                let Some(tally) = self.parts.stocks.get_mut(need.resource as usize).map(|stock| stock.tally(pass)) else { continue };
                (tally.visits, tally.peak) = (tally.visits.saturating_add(1), tally.peak.max(need.needs));
                tally.is_tool |= is_ready && need.most_taken == 0;
            }
            for output in structure.outputs.rows(operator.outputs) {
                self.parts.stocks.get_mut(output.resource as usize).into_iter().for_each(|stock| stock.tally(pass).spare = 1);
            }
        });
        pass
    }

    /// Whether something holds in the state last relaxed that has never held at so low a `price` (Katz,
    /// Lipovetzky, Moshkovich and Tuisov, "Adapting Novelty to Classical Planning as Heuristic Search", ICAPS 2017).
    pub fn is_novel(&mut self, price: u32) -> bool {
        let mut is_novel = false;
        for_each!(resource in self.parts.wanted => {
            let Some(stock) = self.parts.stocks.get_mut(resource as usize).filter(|stock| stock.guess.level > 0) else { continue };
            is_novel |= price < stock.least_price_held;
            stock.least_price_held = stock.least_price_held.min(price);
        });
        is_novel
    }

    /// Makes every state novel again.
    pub fn forget_prices(&mut self) {
        self.parts.stocks.iter_mut().for_each(|stock| stock.least_price_held = u32::MAX);
    }
}

/// What the relaxed plan makes of one resource.
#[derive(Clone, Copy)]
pub struct Guess {
    level: u32,
    /// Of one more.
    price: u32,
    supporter: u32,
    is_final: bool,
}

impl Guess {
    pub const BLANK: Self = Self { level: 0, price: 0, supporter: 0, is_final: false };
}

/// `price` in sixteenths, and up to half as much again for a whim other than zero.
#[inline(always)]
fn whimsical(price: u32, action: u32, whim: u32) -> u32 {
    let more = if whim == 0 { 0 } else { Dice::new(whim.wrapping_mul(0x1_0001) ^ action).roll(9) };
    price.saturating_mul(16 + more)
}
