//! Needs: how much of each resource every plan has yet to make, and what that costs at least.
//!
//! These are numeric landmarks (Scala, Haslum, Magazzeni and Thiébaux, "Landmarks for Numeric
//! Planning Problems", IJCAI 2017), pushed from products to what they are made from. A plan must
//! raise a resource by all that the goal and the counted runs use up, less what is there. So its
//! sources run at least so often, and use up at least what they all have in common. Each operator's
//! runs are charged to one resource only, so the sum never overestimates.

use super::group::{Group, Offer};
use super::live::{Scope, Source};
use crate::memory::{Blank, records, room};
use crate::task::{Context, Goal, Input, batches, fitted};

/// The work of making a resource, and of each further source of it.
const WORK_PER_RESOURCE: u32 = 7;
const WORK_PER_SOURCE: u32 = 6;

records! {
    /// What one pass has proved.
    pub struct Proof {
        pub work: u64,
        /// The places that every plan visits.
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

    /// What a pass has asked of a resource.
    struct Tally {
        /// What operators use up, in all.
        drawn: u64,
        pass: u32,
        /// The most that an operator or the goal requires at once.
        peak: u32,
        /// What the taken operators bring in.
        spare: u32,
    }

    /// What is supposed of an operator in the case that is being looked into.
    pub struct Claim {
        /// The last pass that counted its runs.
        charged: u32,
        /// The runs that a plan has at least, and whether it has no more.
        pub taken: u8,
        pub is_banned: bool,
        /// Whether no plan gets to it in time from the state that is being bounded.
        pub is_late: bool,
    }
}

room! {
    pub struct Needs in NeedsRoom {
        values {
            pass: u32,
        }
        tables {
            tallies: [Tally; Resources],
            pub claims: [Claim; Rules],
        }
        sets {
            pending: ResourceWords,
        }
    }
}

impl Needs<'_> {
    pub fn begin(&mut self, Scope { task, .. }: Scope<'_>) {
        *self.pass = 0;
        self.tallies.first_mut(task.resources.count()).fill(Tally::BLANK);
        self.claims.first_mut(task.operators.count()).fill(Claim::BLANK);
        self.pending.reset(task.resources.count());
    }

    /// Makes the notes of earlier passes out of date.
    #[inline]
    fn next_pass(&mut self) {
        if *self.pass == u32::MAX {
            self.tallies.all_mut().iter_mut().for_each(|tally| tally.pass = 0);
            self.claims.all_mut().iter_mut().for_each(|claim| claim.charged = 0);
        }
        *self.pass = self.pass.wrapping_add(1).max(1);
    }

    #[inline]
    fn tally(&mut self, resource: u32) -> &mut Tally {
        let tally = &mut self.tallies[resource];
        if tally.pass != *self.pass {
            *tally = Tally { pass: *self.pass, ..Tally::BLANK };
        }
        tally
    }

    /// Those of `goal`, for plans that also run each of `taken` once and no banned operator. `None` if there is no such plan.
    pub fn find(
        &mut self,
        scope: Scope<'_>,
        goal: &Goal,
        state: &[u64],
        taken: &[u32],
        cx: &mut Context<'_>,
    ) -> Option<Proof> {
        let mut proof = Proof::BLANK;
        self.next_pass();
        for want in scope.task.wants.span(goal.wants) {
            let pass = *self.pass;
            self.tallies[want.resource] = Tally { drawn: want.level.into(), pass, peak: want.level, spare: 0 };
            if scope.live.level(want.resource, state) < want.level {
                self.pending.insert(want.resource);
            }
        }
        taken.iter().for_each(|&operator| self.run_once(scope, operator, &mut proof));
        while let Some(resource) = self.pending.pop() {
            let (tally, stock) = (&self.tallies[resource], &scope.live.stocks[resource]);
            let at_hand = u64::from(stock.gauge.level(state)) + u64::from(tally.spare);
            let shortfall = fitted(tally.drawn.max(tally.peak.into()).saturating_sub(at_hand));
            if shortfall == 0 {
                continue;
            }
            cx.spend(WORK_PER_RESOURCE);
            let made = match scope.live.sources.span(stock.sources) {
                [only] => self.make_by(scope, resource, only, shortfall, &mut proof),
                all if self.adds_nothing(all, &mut proof) => Some(()),
                all => {
                    cx.spend((all.len() as u32).wrapping_mul(WORK_PER_SOURCE));
                    self.make_by_any(scope, resource, all, shortfall, state, &mut proof)
                }
            };
            if made.is_none() {
                self.pending.clear();
                return None;
            }
        }
        Some(proof)
    }

    #[inline]
    fn need(&mut self, resource: u32, drawn: u64, peak: u32) {
        let tally = self.tally(resource);
        tally.drawn = tally.drawn.saturating_add(drawn);
        tally.peak = tally.peak.max(peak);
        self.pending.insert(resource);
    }

    /// Counts one run of `operator`, apart from any others that its products call for.
    fn run_once(&mut self, Scope { task, live }: Scope<'_>, operator: u32, proof: &mut Proof) {
        let usage = &live.usages[operator];
        proof.work = proof.work.saturating_add(usage.cost.into());
        proof.places |= usage.place;
        for need in task.inputs.span(usage.needs) {
            self.need(need.resource, if usage.borrows { 0 } else { need.least_taken.into() }, need.needs);
        }
        for output in task.outputs.span(task.operators[operator].outputs) {
            let tally = self.tally(output.resource);
            tally.spare = tally.spare.saturating_add(output.most);
        }
    }

    /// Whether some of `sources` are charged already, and the others are only piles. A plan may do without
    /// those, so they could not raise the bound.
    #[inline]
    fn adds_nothing(&self, sources: &[Source], proof: &mut Proof) -> bool {
        let is_charged = |source: &&Source| self.claims[source.operator].charged == *self.pass;
        let adds_nothing = sources.iter().all(|source| is_charged(&source) || source.scarce.is_some())
            && sources.iter().any(|source| is_charged(&source));
        if adds_nothing && proof.repeat_choice.is_none() {
            let mut shared = sources.iter().filter(is_charged).map(|source| source.operator);
            proof.repeat_choice = shared.find(|&operator| !self.claims[operator].is_banned);
        }
        adds_nothing
    }

    /// `None` for a source that is banned, or out of time.
    #[inline]
    fn charge(&mut self, scope: Scope<'_>, source: &Source) -> Option<Offer> {
        let (usage, claim) = (&scope.live.usages[source.operator], &mut self.claims[source.operator]);
        if claim.is_banned || claim.is_late {
            return None;
        }
        let is_charged = core::mem::replace(&mut claim.charged, *self.pass) == *self.pass;
        let (cost, draws) = (if is_charged { 0 } else { usage.cost }, !is_charged && !usage.borrows);
        Some(Offer { needs: usage.needs, cost, most: source.most, place: usage.place, is_charged, draws })
    }

    #[inline]
    fn make_by(
        &mut self,
        scope: Scope<'_>,
        resource: u32,
        source: &Source,
        shortfall: u32,
        proof: &mut Proof,
    ) -> Option<()> {
        let offer = self.charge(scope, source)?;
        proof.repeat_choice = proof.repeat_choice.or(offer.is_charged.then_some(source.operator));
        let runs = u64::from(batches(shortfall, offer.most));
        proof.work = proof.work.saturating_add(runs * u64::from(offer.cost));
        proof.places |= offer.place;
        if source.is_circular && source.scarce.is_none() {
            proof.circular_choice = proof.circular_choice.or(Some(source.operator));
        }
        for need in scope.task.inputs.span(offer.needs).iter().filter(|need| need.resource > resource) {
            self.need(need.resource, if offer.draws { runs * u64::from(need.least_taken) } else { 0 }, need.needs);
        }
        Some(())
    }

    /// Piles and salvage can run out. What they cannot cover must come from the other sources.
    fn make_by_any(
        &mut self,
        scope: Scope<'_>,
        resource: u32,
        sources: &[Source],
        shortfall: u32,
        state: &[u64],
        proof: &mut Proof,
    ) -> Option<()> {
        let (mut all, mut endless) = (Group::new(), Group::new());
        let (mut finite_supply, mut taken_supply) = (0u32, 0u32);
        let (mut best_open, mut best_taken) = (None::<(u32, Offer)>, None::<(u32, Offer)>);
        for source in sources {
            let taken = self.claims[source.operator].taken;
            let supply = match scope.live.runs_left(scope.task, source, state) {
                u32::MAX => u32::MAX,
                runs => runs.saturating_sub(taken.into()).saturating_mul(source.most),
            };
            let Some(offer) = (supply > 0).then(|| self.charge(scope, source)).flatten() else { continue };
            all.add(offer);
            proof.repeat_choice = proof.repeat_choice.or(offer.is_charged.then_some(source.operator));
            if supply == u32::MAX {
                endless.add(offer);
                proof.circular_choice = proof.circular_choice.or(source.is_circular.then_some(source.operator));
            } else {
                finite_supply = finite_supply.saturating_add(supply);
            }
            let is_cheaper = |(_, best): (u32, Offer)| offer.is_cheaper_than(&best);
            if taken > 0 {
                if best_taken.is_none_or(is_cheaper) {
                    best_taken = Some((source.operator, offer));
                }
                taken_supply = taken_supply.saturating_add(supply);
            } else if !offer.is_charged && best_open.is_none_or(is_cheaper) {
                best_open = Some((source.operator, offer));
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
        proof.work = proof.work.saturating_add(by_runs.max(all.cost_at_best_rate(shortfall)));
        proof.places |= group.place;
        group.for_common_inputs(scope.task, resource, amount, runs, |input, drawn, peak| self.need(input, drawn, peak));
        if all.count > 1 && proof.open_choice.is_none() {
            let open =
                best_open.filter(|(_, offer)| !is_free_to_take(scope, offer, state)).map(|(operator, _)| operator);
            proof.open_choice = open.filter(|_| taken_supply < shortfall);
            proof.spare_choice = proof.spare_choice.or(open);
            proof.repeat_choice = proof.repeat_choice.or(best_taken.map(|(operator, _)| operator));
        }
        Some(())
    }

    /// One that is neither taken nor banned, of a resource that the latest pass fell short of until others were taken.
    pub fn undecided_source(&self, Scope { task, live }: Scope<'_>, state: &[u64]) -> Option<u32> {
        let was_short = |&resource: &u32| {
            let tally = &self.tallies[resource];
            tally.pass == *self.pass
                && tally.spare > 0
                && tally.drawn.max(tally.peak.into()) > live.level(resource, state).into()
        };
        let is_undecided = |source: &&Source| {
            let claim = self.claims[source.operator];
            claim.taken == 0 && !claim.is_banned && live.runs_left(task, source, state) > 0
        };
        Some(
            live.wanted
                .iter()
                .filter(was_short)
                .flat_map(|resource| live.sources_of(resource))
                .find(is_undecided)?
                .operator,
        )
    }
}

/// Whether a plan that takes this source needs nothing more for that, so that it is no use to ask.
fn is_free_to_take(scope: Scope<'_>, offer: &Offer, state: &[u64]) -> bool {
    let is_at_hand = |need: &Input| need.least_taken == 0 && need.gauge.level(state) >= need.needs;
    offer.place == 0 && scope.task.inputs.span(offer.needs).iter().all(is_at_hand)
}
