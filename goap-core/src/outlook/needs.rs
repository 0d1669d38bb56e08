//! Needs: how much of each resource every plan has yet to make, and what that costs at least.
//!
//! These are numeric landmarks (Scala, Haslum, Magazzeni and Thiébaux, "Landmarks for Numeric
//! Planning Problems", IJCAI 2017), pushed from products to what they are made from. A plan must
//! raise a resource by all that the goal and the counted runs use up, less what is there. So its
//! sources run at least so often, and use up at least what they all have in common. Each action's
//! runs are charged to one resource only, so the sum never overestimates.

use super::workspace::Source;
use super::{Outlook, Want, batches};
use crate::__private::structure::{Input, Rows, Span};
use arrayvec::ArrayVec;

/// With more sources than this, a resource's are taken to have no input in common.
const MOST_COMPARED: usize = 8;

/// What one pass has proved.
#[derive(Clone, Copy)]
pub struct Needs {
    pub work: u64,
    /// The targets that every plan visits.
    pub places: u64,
    /// A source that plans may or may not use, where knowing which would tell more.
    pub open_choice: Option<u32>,
    /// A source that is made from something which the pass has done with, so that its inputs count only if it is taken.
    pub circular_choice: Option<u32>,
    /// One more that plans may or may not use, though those that are taken would do.
    pub spare_choice: Option<u32>,
    /// One that is taken, and that plans may or may not use once more.
    pub repeat_choice: Option<u32>,
}

impl Needs {
    pub const NONE: Self =
        Self { work: 0, places: 0, open_choice: None, circular_choice: None, spare_choice: None, repeat_choice: None };
}

/// Some sources of one resource, of which a plan uses at least one.
pub(super) struct Group {
    count: u32,
    compared: ArrayVec<(Span, u32, bool), MOST_COMPARED>,
    least_cost: u32,
    pub most_yield: u32,
    /// The least cost for each unit, as a cost and a yield.
    rate: (u32, u32),
    /// The target that all have, if they have the same.
    place: u64,
}

/// One source, at what it adds to this pass.
#[derive(Clone, Copy)]
struct Offer {
    needs: Span,
    cost: u32,
    most: u32,
    place: u64,
    /// Whether its runs are counted already, for another of its products.
    is_charged: bool,
    /// Whether what it uses up counts.
    draws: bool,
}

impl Group {
    #[inline(always)]
    pub fn new() -> Self {
        Self { count: 0, compared: ArrayVec::new(), least_cost: u32::MAX, most_yield: 1, rate: (1, 0), place: u64::MAX }
    }

    #[inline(always)]
    pub fn compare(&mut self, needs: Span, most: u32, draws: bool) {
        self.count = self.count.wrapping_add(1);
        let _ = self.compared.try_push((needs, most, draws));
        self.most_yield = self.most_yield.max(most);
    }

    #[inline(always)]
    fn add(&mut self, offer: Offer) {
        self.compare(offer.needs, offer.most, offer.draws);
        self.least_cost = self.least_cost.min(offer.cost);
        if u64::from(offer.cost) * u64::from(self.rate.1) < u64::from(self.rate.0) * u64::from(offer.most) {
            self.rate = (offer.cost, offer.most);
        }
        self.place &= offer.place;
    }

    /// Hands `need` each input that all have in common, with what `runs` that give `amount` of `product` draw
    /// and require of it at least.
    #[inline(always)]
    pub fn for_common_inputs(
        &self,
        inputs: Rows<Input>,
        product: u32,
        amount: u32,
        runs: u32,
        mut need: impl FnMut(u32, u64, u32),
    ) {
        let Some((&(first, most, draws), others)) =
            self.compared.split_first().filter(|_| self.count as usize <= MOST_COMPARED)
        else {
            return;
        };
        let least_of = |input: Input, most: u32, draws: bool| {
            let taken = if draws { input.least_taken } else { 0 };
            (input.needs, taken, scaled(amount, taken, most))
        };
        for input in inputs.rows(first).filter(|input| input.resource > product) {
            let least = others.iter().try_fold(least_of(input, most, draws), |least, &(needs, most, draws)| {
                let other = least_of(inputs.rows(needs).find(|other| other.resource == input.resource)?, most, draws);
                Some((least.0.min(other.0), least.1.min(other.1), least.2.min(other.2)))
            });
            if let Some((peak, each_run, in_all)) = least {
                need(input.resource, in_all.max(u64::from(runs) * u64::from(each_run)), peak);
            }
        }
    }

    fn cost_at_best_rate(&self, amount: u32) -> u64 {
        scaled(amount, self.rate.0, self.rate.1)
    }
}

/// `amount * by / per`, rounded up.
#[inline(always)]
fn scaled(amount: u32, by: u32, per: u32) -> u64 {
    let product = u64::from(amount) * u64::from(by);
    if per <= 1 { product } else { product.div_ceil(per.into()) }
}

impl Outlook<'_> {
    /// The needs of the goal at `goal` in the wants, for plans that also run each of `taken` once and
    /// no banned action. `None` if there is no such plan.
    pub(super) fn find_needs(&mut self, goal: usize, state: &[u64], taken: &[u32]) -> Option<Needs> {
        let (mut needs, pass) = (Needs::NONE, self.next_pass());
        let mut position = goal;
        while let Some(&Want { resource, level }) = self.parts.wants.get(position).filter(|&&want| want != Want::END) {
            self.need(resource, pass, level.into(), level);
            if self.level(resource, state) >= level {
                self.parts.pending.remove(resource);
            }
            position = position.wrapping_add(1);
        }
        taken.iter().for_each(|&action| self.run_once(action, pass, &mut needs));
        while let Some(resource) = self.parts.pending.pop() {
            let stock = self.stock(resource);
            let required = stock.tally.drawn.max(stock.tally.peak.into());
            let at_hand = u64::from(stock.gauge.level(state)) + u64::from(stock.tally.spare);
            if required <= at_hand {
                continue;
            }
            let shortfall = u32::try_from(required - at_hand).unwrap_or(u32::MAX);
            if self.make(resource, shortfall, state, pass, &mut needs).is_none() {
                self.parts.pending.clear();
                return None;
            }
        }
        Some(needs)
    }

    #[inline(always)]
    pub(super) fn need(&mut self, resource: u32, pass: u32, drawn: u64, peak: u32) {
        if let Some(stock) = self.parts.stocks.get_mut(resource as usize) {
            let tally = stock.tally(pass);
            tally.drawn = tally.drawn.saturating_add(drawn);
            tally.peak = tally.peak.max(peak);
            self.parts.pending.insert(resource);
        }
    }

    /// Counts one run of `action`, apart from any others that its products call for.
    fn run_once(&mut self, action: u32, pass: u32, needs: &mut Needs) {
        let (structure, usage) = (self.structure, *self.usage(action));
        needs.work = needs.work.saturating_add(usage.cost.into());
        needs.places |= usage.place;
        for need in structure.inputs.rows(usage.needs) {
            self.need(need.resource, pass, if usage.borrows { 0 } else { need.least_taken.into() }, need.needs);
        }
        for output in structure.outputs.rows(structure.operators.row(action).outputs) {
            if let Some(stock) = self.parts.stocks.get_mut(output.resource as usize) {
                let tally = stock.tally(pass);
                tally.spare = tally.spare.saturating_add(output.most);
            }
        }
    }

    #[inline(always)]
    fn make(&mut self, resource: u32, shortfall: u32, state: &[u64], pass: u32, needs: &mut Needs) -> Option<()> {
        let sources = self.stock(resource).sources;
        match *self.sources(sources) {
            [only] => self.make_by(resource, &only, shortfall, pass, needs),
            // Runs that are all counted already add nothing.
            ref all if self.adds_nothing(all, pass) => {
                let is_shared =
                    |source: &&Source| self.usage(source.action).pass == pass && !self.usage(source.action).is_banned;
                needs.repeat_choice = needs.repeat_choice.or_else(|| Some(all.iter().find(is_shared)?.action));
                Some(())
            }
            _ => self.make_by_any(resource, sources, shortfall, state, pass, needs),
        }
    }

    /// Whether some of `sources` are charged already, and the others are only piles. A plan may do without
    /// those, so they could not raise the bound.
    #[inline(always)]
    fn adds_nothing(&self, sources: &[Source], pass: u32) -> bool {
        let mut has_charged = false;
        for source in sources {
            let is_charged = self.usage(source.action).pass == pass;
            if !is_charged && source.scarce == 0 {
                return false;
            }
            has_charged |= is_charged;
        }
        has_charged
    }

    /// `None` for a banned source.
    #[inline(always)]
    fn charge(&mut self, source: &Source, pass: u32) -> Option<Offer> {
        let usage = self.parts.usages.get_mut(source.action as usize).filter(|usage| !usage.is_banned)?;
        let is_charged = core::mem::replace(&mut usage.pass, pass) == pass;
        let cost = if is_charged { 0 } else { usage.cost };
        Some(Offer {
            needs: usage.needs,
            cost,
            most: source.most,
            place: usage.place,
            is_charged,
            draws: !is_charged && !usage.borrows,
        })
    }

    #[inline(always)]
    fn make_by(&mut self, resource: u32, source: &Source, shortfall: u32, pass: u32, needs: &mut Needs) -> Option<()> {
        let offer = self.charge(source, pass)?;
        needs.repeat_choice = needs.repeat_choice.or(offer.is_charged.then_some(source.action));
        let runs = u64::from(batches(shortfall, offer.most));
        needs.work = needs.work.saturating_add(runs * u64::from(offer.cost));
        needs.places |= offer.place;
        if source.is_circular && source.scarce == 0 {
            needs.circular_choice = needs.circular_choice.or(Some(source.action));
        }
        for need in self.structure.inputs.rows(offer.needs).filter(|need| need.resource > resource) {
            let drawn = if offer.draws { runs * u64::from(need.least_taken) } else { 0 };
            self.need(need.resource, pass, drawn, need.needs);
        }
        Some(())
    }

    /// Piles and salvage can run out. What they cannot cover must come from the other sources.
    #[inline(never)]
    fn make_by_any(
        &mut self,
        resource: u32,
        sources: Span,
        shortfall: u32,
        state: &[u64],
        pass: u32,
        needs: &mut Needs,
    ) -> Option<()> {
        let (mut all, mut endless) = (Group::new(), Group::new());
        let (mut finite_supply, mut taken_supply) = (0u32, 0u32);
        let (mut best_open, mut best_taken) = (None::<(u32, Offer)>, None::<(u32, Offer)>);
        for position in sources.range() {
            let source = *self.parts.sources.get(position)?;
            let taken = self.usage(source.action).taken;
            let supply = match self.runs_left(source.action, source.scarce, state) {
                u32::MAX => u32::MAX,
                runs => runs.saturating_sub(taken.into()).saturating_mul(source.most),
            };
            let Some(offer) = (supply > 0).then(|| self.charge(&source, pass)).flatten() else { continue };
            all.add(offer);
            needs.repeat_choice = needs.repeat_choice.or(offer.is_charged.then_some(source.action));
            if supply == u32::MAX {
                endless.add(offer);
                if source.is_circular {
                    needs.circular_choice = needs.circular_choice.or(Some(source.action));
                }
            } else {
                finite_supply = finite_supply.saturating_add(supply);
            }
            let is_cheaper = |(_, best): (u32, Offer)| {
                u64::from(offer.cost) * u64::from(best.most) < u64::from(best.cost) * u64::from(offer.most)
            };
            if taken > 0 {
                if best_taken.is_none_or(is_cheaper) {
                    best_taken = Some((source.action, offer));
                }
                taken_supply = taken_supply.saturating_add(supply);
            } else if !offer.is_charged && best_open.is_none_or(is_cheaper) {
                best_open = Some((source.action, offer));
            }
        }
        let (group, amount) = match shortfall.saturating_sub(finite_supply) {
            0 => (&all, shortfall),
            rest => (&endless, rest),
        };
        if group.count == 0 {
            return None;
        }
        let runs = batches(amount, group.most_yield);
        let uncovered = shortfall.saturating_sub(runs.saturating_mul(group.most_yield));
        let by_runs = (u64::from(runs) * u64::from(group.least_cost)).saturating_add(all.cost_at_best_rate(uncovered));
        needs.work = needs.work.saturating_add(by_runs.max(all.cost_at_best_rate(shortfall)));
        needs.places |= group.place;
        let inputs = self.structure.inputs;
        group.for_common_inputs(inputs, resource, amount, runs, |input, drawn, peak| {
            self.need(input, pass, drawn, peak)
        });
        if all.count > 1 && needs.open_choice.is_none() {
            let open = best_open.filter(|(_, offer)| !self.is_free_to_take(offer, state)).map(|(action, _)| action);
            needs.open_choice = open.filter(|_| taken_supply < shortfall);
            needs.spare_choice = needs.spare_choice.or(open);
            needs.repeat_choice = needs.repeat_choice.or(best_taken.map(|(action, _)| action));
        }
        Some(())
    }

    /// Whether a plan that takes this source needs nothing more for that, so that it is no use to ask.
    fn is_free_to_take(&self, offer: &Offer, state: &[u64]) -> bool {
        let is_at_hand = |need: Input| need.least_taken == 0 && self.level(need.resource, state) >= need.needs;
        offer.place == 0 && self.structure.inputs.rows(offer.needs).all(is_at_hand)
    }
}
