//! Some sources of one resource, of which a plan uses at least one, and what they all have in common.

use crate::task::{Input, Task};
use arrayvec::ArrayVec;
use goap_shared::structure::Span;

/// With more sources than this, a resource's are taken to have no input in common, as they seldom do.
const MOST_COMPARED: usize = 8;

/// One source, at what it adds to a pass.
#[derive(Clone, Copy)]
pub struct Offer {
    pub needs: Span,
    pub cost: u32,
    pub most: u32,
    pub place: u64,
    /// Whether its runs are counted already, for another of its products.
    pub is_charged: bool,
    /// Whether what it uses up counts.
    pub draws: bool,
}

impl Offer {
    /// For each unit.
    #[inline]
    pub fn is_cheaper_than(&self, other: &Self) -> bool {
        u64::from(self.cost) * u64::from(other.most) < u64::from(other.cost) * u64::from(self.most)
    }
}

pub struct Group {
    pub count: u32,
    compared: ArrayVec<(Span, u32, bool), MOST_COMPARED>,
    pub least_cost: u32,
    pub most_yield: u32,
    /// The least cost for each unit, as a cost and a yield.
    rate: (u32, u32),
    /// The place that all have, if they have the same.
    pub place: u64,
}

impl Group {
    #[inline]
    pub fn new() -> Self {
        Self { count: 0, compared: ArrayVec::new(), least_cost: u32::MAX, most_yield: 1, rate: (1, 0), place: u64::MAX }
    }

    /// Adds a source for its inputs alone.
    #[inline]
    pub fn compare(&mut self, needs: Span, most: u32, draws: bool) {
        self.count = self.count.wrapping_add(1);
        let _ = self.compared.try_push((needs, most, draws));
        self.most_yield = self.most_yield.max(most);
    }

    #[inline]
    pub fn add(&mut self, offer: Offer) {
        self.compare(offer.needs, offer.most, offer.draws);
        self.least_cost = self.least_cost.min(offer.cost);
        if u64::from(offer.cost) * u64::from(self.rate.1) < u64::from(self.rate.0) * u64::from(offer.most) {
            self.rate = (offer.cost, offer.most);
        }
        self.place &= offer.place;
    }

    /// Hands `need` each input that all have in common, with what `runs` that give `amount` of `product` draw
    /// and require of it at least.
    #[inline]
    pub fn for_common_inputs(
        &self,
        task: &Task<'_>,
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
        let least_of = |input: &Input, most: u32, draws: bool| {
            let taken = if draws { input.least_taken } else { 0 };
            (input.needs, taken, scaled(amount, taken, most))
        };
        for input in task.inputs.span(first).iter().filter(|input| input.resource > product) {
            let least = others.iter().try_fold(least_of(input, most, draws), |least, &(needs, most, draws)| {
                let other = least_of(
                    task.inputs.span(needs).iter().find(|other| other.resource == input.resource)?,
                    most,
                    draws,
                );
                Some((least.0.min(other.0), least.1.min(other.1), least.2.min(other.2)))
            });
            if let Some((peak, each_run, in_all)) = least {
                need(input.resource, in_all.max(u64::from(runs) * u64::from(each_run)), peak);
            }
        }
    }

    pub fn cost_at_best_rate(&self, amount: u32) -> u64 {
        scaled(amount, self.rate.0, self.rate.1)
    }
}

/// `amount * by / per`, rounded up.
#[inline]
fn scaled(amount: u32, by: u32, per: u32) -> u64 {
    let product = u64::from(amount) * u64::from(by);
    if per <= 1 { product } else { product.div_ceil(per.into()) }
}
