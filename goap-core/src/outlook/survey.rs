//! Readies an outlook for a query: what it wants, and which actions can serve that from its start.

use super::set::{for_each, members};
use super::tour::place_of;
use super::workspace::{Source, Summary, Usage};
use super::{Outlook, Situation};
use crate::__private::structure::{Input, NONE, Operator, Span};
use core::ops::Range;

/// How many piles deep a supply is followed before it counts as endless.
const DEEPEST_SUPPLY: u8 = 2;

/// A level that a goal asks for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Want {
    pub resource: u32,
    pub level: u32,
}

impl Want {
    pub const END: Self = Self { resource: NONE, level: 0 };
}

/// What going between targets adds to a plan.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Journeys {
    Free,
    /// What the hooks say.
    Priced,
    /// Perhaps less than they say, since an explanation supposes a cut that is deeper than an action's own cost.
    Discounted,
}

/// What the query and the game's hooks say.
pub trait Surroundings {
    /// The least that `action` costs, travel aside; `None` if the query cannot use it.
    fn least_cost(&mut self, action: u32) -> Option<u32>;
    /// The numbers, from 0, of the sites that the game offers for `target`.
    fn sites(&mut self, target: usize) -> Range<usize>;
    /// As [`Travel`](super::Travel).
    fn travel(&mut self, from: usize, to: usize) -> Option<u32>;
}

impl Outlook<'_> {
    /// Forgets the last query. The new one's goals follow, each closed by [`end_goal`](Self::end_goal).
    pub fn begin_query(&mut self, journeys: Journeys) {
        *self.parts.summary =
            Summary { pass: self.parts.summary.pass, survey: self.parts.summary.survey, journeys, ..Summary::BLANK };
        self.parts.stocks.iter_mut().for_each(|stock| stock.is_enforced = false);
        self.parts.unlimited.clear();
        *self.parts.tours.are_long = false;
    }

    /// Adds a level to the goal that is being listed.
    pub fn want(&mut self, want: Want) {
        let listed = self.parts.wants.get_mut(..self.parts.summary.wants).unwrap_or_default();
        let mut this_goal = listed.iter_mut().rev().take_while(|earlier| **earlier != Want::END);
        match this_goal.find(|earlier| earlier.resource == want.resource) {
            Some(earlier) => earlier.level = earlier.level.max(want.level),
            None if want.level > 0 => self.list(want),
            None => {}
        }
    }

    /// Notes that any amount of `resource` may help the goal.
    pub fn want_without_limit(&mut self, resource: u32) {
        self.parts.unlimited.insert(resource);
    }

    pub fn end_goal(&mut self) {
        self.list(Want::END);
    }

    fn list(&mut self, want: Want) {
        if let Some(free) = self.parts.wants.get_mut(self.parts.summary.wants) {
            *free = want;
            self.parts.summary.wants = self.parts.summary.wants.wrapping_add(1);
        }
    }

    pub(super) fn wants(&self) -> &[Want] {
        self.parts.wants.get(..self.parts.summary.wants).unwrap_or_default()
    }

    /// Finds the live actions, for the goals listed and the conditions enforced so far.
    pub fn survey(&mut self, start: Situation<'_>, surroundings: &mut dyn Surroundings) {
        self.forget_needs();
        self.trace_back(start, surroundings);
        self.drop_unreachable(start, surroundings);
        self.list_sources();
        self.limit_runs(start);
        self.keep_demanded(start);
        self.list_sources();
        self.find_those_that_borrow();
        self.find_scarce_inputs();
        self.find_watched(start.owed);
        self.find_those_that_can_wait(start.owed);
        self.begin_tours(start.owed);
    }

    /// Marks the resources and the actions that the goals depend on, whatever the amounts.
    fn trace_back(&mut self, start: Situation<'_>, surroundings: &mut dyn Surroundings) {
        let structure = self.structure;
        self.parts.wanted.clear();
        self.parts.live.clear();
        self.parts.pending.clear();
        // Until the first demand, `useful` holds the actions that have been looked at.
        self.parts.useful.clear();
        self.parts.summary.undoing_cancels = start.owed.is_none();
        for position in 0..self.wants().len() {
            self.mark_wanted(self.wants().get(position).map_or(NONE, |want| want.resource));
        }
        for_each!(resource in self.parts.unlimited => { self.mark_wanted(resource) });
        if let Some(owed) = start.owed {
            self.consider(owed, start.words, surroundings);
        }
        while let Some(resource) = self.parts.pending.pop() {
            for row in structure.lists.rows(structure.resources.row(resource).producers) {
                self.consider(structure.outputs.row(row).action, start.words, surroundings);
            }
        }
    }

    fn mark_wanted(&mut self, resource: u32) {
        if let Some(stock) = self.parts.stocks.get_mut(resource as usize)
            && !self.parts.wanted.contains(resource)
        {
            stock.gauge = self.structure.resources.row(resource).gauge;
            self.parts.wanted.insert(resource);
            self.parts.pending.insert(resource);
        }
    }

    fn consider(&mut self, action: u32, start: &[u64], surroundings: &mut dyn Surroundings) {
        if self.parts.useful.contains(action) {
            return;
        }
        self.parts.useful.insert(action);
        let (structure, operator) = (self.structure, self.structure.operators.row(action));
        let is_met = |need: Input| structure.resources.row(need.resource).gauge.level(start) >= need.needs;
        let can_run = structure.inputs.rows(operator.fixed_needs).all(is_met);
        let Some(cost) = can_run.then(|| surroundings.least_cost(action)).flatten() else { return };
        let place = if self.parts.summary.journeys == Journeys::Priced { place_of(operator.target) } else { 0 };
        let target = place.trailing_zeros() as usize;
        if let Some(offer) = self.parts.offers.get_mut(target) {
            let sites = surroundings.sites(target);
            *offer = [sites.start as u8, sites.len() as u8];
        }
        if let Some(usage) = self.parts.usages.get_mut(action as usize) {
            *usage = Usage { cost, needs: operator.needs, place, ..Usage::BLANK };
        }
        self.parts.live.insert(action);
        if self.parts.summary.enforces_all {
            self.enforce_conditions_of(operator);
        }
        structure.inputs.rows(operator.needs).for_each(|need| self.mark_wanted(need.resource));
        structure.lists.rows(operator.reads).for_each(|resource| self.mark_wanted(resource));
        for limit in structure.inputs.rows(operator.limits) {
            if limit.needs > 0 && self.stock(limit.resource).is_enforced {
                self.mark_wanted(limit.resource);
            }
        }
    }

    fn enforce_conditions_of(&mut self, operator: Operator) {
        for limit in self.structure.inputs.rows(operator.limits).filter(|limit| limit.needs > 0) {
            self.enforce(limit.resource);
        }
        for resource in self.structure.lists.rows(operator.guards) {
            self.parts.unlimited.insert(resource);
            self.mark_wanted(resource);
        }
    }

    /// Drops the actions that could not run even if nothing were ever used up.
    fn drop_unreachable(&mut self, start: Situation<'_>, surroundings: &mut dyn Surroundings) {
        let structure = self.structure;
        if self.parts.summary.journeys == Journeys::Priced {
            self.drop_those_out_of_reach(start.at, surroundings);
        }
        // `useful` gathers the actions that can run, and `visits` marks the resources that they raise.
        let pass = self.next_pass();
        self.parts.useful.clear();
        for_each!(action in self.parts.live => { self.admit_if_ready(action, start.words, pass) });
        while let Some(resource) = self.parts.pending.pop() {
            for row in structure.lists.rows(structure.resources.row(resource).users) {
                self.admit_if_ready(structure.inputs.row(row).action, start.words, pass);
            }
        }
        self.parts.live.0.iter_mut().zip(&*self.parts.useful.0).for_each(|(live, ready)| *live = *ready);
    }

    fn admit_if_ready(&mut self, action: u32, start: &[u64], pass: u32) {
        let structure = self.structure;
        let can_be_met = |need: Input| {
            self.stock(need.resource).tally.pass == pass || self.level(need.resource, start) >= need.needs
        };
        let is_new = self.parts.live.contains(action) && !self.parts.useful.contains(action);
        if !is_new || !structure.inputs.rows(self.usage(action).needs).all(can_be_met) {
            return;
        }
        self.parts.useful.insert(action);
        for output in structure.outputs.rows(structure.operators.row(action).outputs) {
            if let Some(stock) = self.parts.stocks.get_mut(output.resource as usize)
                && self.parts.wanted.contains(output.resource)
                && core::mem::replace(&mut stock.tally(pass).visits, 1) == 0
            {
                self.parts.pending.insert(output.resource);
            }
        }
    }

    /// Drops the actions at targets to which every journey is vetoed.
    fn drop_those_out_of_reach(&mut self, at: usize, surroundings: &mut dyn Surroundings) {
        let places = self.live_places();
        // A hook may run a pathfinder, and many of these places will be dropped, so one candidate of each will do.
        let mut leads_to = |site: usize| surroundings.travel(at, site.wrapping_add(1)).is_some();
        if members(places).all(|place| self.sites(place).any(&mut leads_to)) {
            return;
        }
        let mut cut_off = self.cut_off(places, at, &mut |from, to| surroundings.travel(from, to));
        let unreached = members(places).filter(|&place| self.sites(place).all(|site| cut_off.contains(site)));
        let unreached = unreached.fold(0u64, |unreached, place| unreached | 1 << place);
        // A target that tours do not keep track of may lead anywhere.
        let mut is_certain = true;
        for_each!(action in self.parts.live => {
            is_certain &= self.usage(action).place != 0 || self.structure.operators.row(action).target == 0;
        });
        for_each!(action in self.parts.live => {
            if is_certain && self.usage(action).place & unreached != 0 {
                self.parts.live.remove(action);
            }
        });
    }

    pub(super) fn live_places(&self) -> u64 {
        let mut places = 0;
        for_each!(action in self.parts.live => { places |= self.usage(action).place });
        places
    }

    /// Lists the live producers of each wanted resource.
    fn list_sources(&mut self) {
        let structure = self.structure;
        let mut end = 0u32;
        for_each!(resource in self.parts.wanted => {
            let start = end;
            for row in structure.lists.rows(structure.resources.row(resource).producers) {
                let output = structure.outputs.row(row);
                if self.parts.live.contains(output.action)
                    && let Some(free) = self.parts.sources.get_mut(end as usize)
                {
                    let (action, least, most, ceiling) = (output.action, output.least, output.most, output.ceiling);
                    *free = Source { action, least, most, ceiling, ..Source::BLANK };
                    end = end.wrapping_add(1);
                }
            }
            if let Some(stock) = self.parts.stocks.get_mut(resource as usize) {
                stock.sources = Span { start, end };
            }
        });
    }

    /// Nothing refills a resource without sources, so this holds for the whole query.
    fn limit_runs(&mut self, Situation { words: start, owed, .. }: Situation<'_>) {
        for_each!(action in self.parts.live => {
            let needs = self.structure.inputs.rows(self.usage(action).needs);
            let piles = needs.filter(|need| self.stock(need.resource).sources.is_empty());
            let most_runs = piles.filter_map(|pile| self.level(pile.resource, start).checked_div(pile.least_taken)).min();
            let most_runs = most_runs.unwrap_or(u32::MAX).min(self.most_runs_in_case(action, owed));
            if let Some(usage) = self.parts.usages.get_mut(action as usize) {
                usage.most_runs = most_runs;
            }
        });
    }

    /// Keeps what is in demand at the start. Some cheapest relaxed plan needs nothing else.
    fn keep_demanded(&mut self, start: Situation<'_>) {
        let mut pass = self.find_demand(start);
        let mut is_spoilt = false;
        for_each!(resource in self.parts.wanted => {
            let tally = self.stock(resource).tally;
            is_spoilt |= tally.pass == pass && tally.peak > 0 && self.structure.resources.row(resource).spoils_undoing;
        });
        if is_spoilt {
            self.parts.summary.undoing_cancels = false;
            pass = self.find_demand(start);
        }
        for_each!(action in self.parts.live => {
            if self.usage(action).pass != pass {
                self.parts.live.remove(action);
            }
        });
        for_each!(resource in self.parts.wanted => {
            let Some(stock) = self.parts.stocks.get_mut(resource as usize) else { continue };
            let tally = *stock.tally(pass);
            stock.kept = if tally.is_tool { tally.peak } else { 0 };
            if tally.peak == 0 {
                stock.sources = Span::EMPTY;
                self.parts.wanted.remove(resource);
            }
        });
    }

    fn find_scarce_inputs(&mut self) {
        for_each!(resource in self.parts.wanted => {
            for position in self.stock(resource).sources.range() {
                let Some(action) = self.parts.sources.get(position).map(|source| source.action) else { continue };
                let scarce = self.scarce_input(action, DEEPEST_SUPPLY);
                let mut needs = self.structure.inputs.rows(self.usage(action).needs);
                if let Some(source) = self.parts.sources.get_mut(position) {
                    source.is_circular = needs.any(|need| need.resource <= resource && need.least_taken > 0);
                    source.scarce = scarce.map_or(0, |row| row.wrapping_add(1));
                }
                self.parts.summary.has_alternatives |= scarce.is_none() && self.stock(resource).sources.range().len() > 1;
            }
        });
    }

    /// An input that `action` uses up, and that comes only from piles or from actions that it undoes.
    fn scarce_input(&self, action: u32, depth: u8) -> Option<u32> {
        let depth = depth.checked_sub(1)?;
        let needs = self.usage(action).needs;
        let runs_out = |need: Input| {
            let is_finite = |source: &Source| {
                self.undoes(action, source.action, need.resource) || self.scarce_input(source.action, depth).is_some()
            };
            need.least_taken > 0 && self.sources(self.stock(need.resource).sources).iter().all(is_finite)
        };
        (needs.start..u32::MAX)
            .zip(self.structure.inputs.rows(needs))
            .find(|&(_, need)| runs_out(need))
            .map(|(row, _)| row)
    }

    /// The most times that `action` can run to any purpose, going by its scarce input.
    #[inline(always)]
    pub(super) fn runs_left(&self, action: u32, scarce: u32, state: &[u64]) -> u32 {
        if scarce == 0 { u32::MAX } else { self.runs_left_within(action, scarce, state, DEEPEST_SUPPLY) }
    }

    fn runs_left_within(&self, action: u32, scarce: u32, state: &[u64], depth: u8) -> u32 {
        let (Some(row), Some(depth)) = (scarce.checked_sub(1), depth.checked_sub(1)) else { return u32::MAX };
        let input = self.structure.inputs.row(row);
        let stock = self.stock(input.resource);
        let mut supply = stock.gauge.level(state);
        for source in self.sources(stock.sources) {
            // Making the input only to unmake it gains nothing, but a tool or the rest of a batch is there to unmake.
            supply = supply.saturating_add(match self.undoes(action, source.action, input.resource) {
                true if self.usage(source.action).borrows => 0,
                true => stock.kept.saturating_add(source.most.saturating_sub(1)),
                false => self.runs_left_within(source.action, source.scarce, state, depth).saturating_mul(source.most),
            });
        }
        match supply {
            u32::MAX => u32::MAX,
            _ if input.least_taken <= 1 => supply,
            _ => supply / input.least_taken,
        }
    }

    /// The actions that turn the `product` of `action` back, and leave the query no better off.
    #[inline(always)]
    pub(super) fn undoers(&self, action: u32, product: u32) -> impl Iterator<Item = u32> + use<> {
        let operator = self.structure.operators.row(action);
        let cancels = self.parts.summary.undoing_cancels && operator.undone_product == product;
        self.structure.lists.rows(if cancels { operator.undone_by } else { Span::EMPTY })
    }

    fn undoes(&self, undoer: u32, action: u32, product: u32) -> bool {
        self.undoers(action, product).any(|other| other == undoer)
    }

    /// Marks the actions that may be run for one product and then undone by way of another, as when a
    /// load is put on a pile for the credit. What they use up is only borrowed.
    fn find_those_that_borrow(&mut self) {
        for_each!(action in self.parts.live => {
            let operator = self.structure.operators.row(action);
            let mut products = self.structure.outputs.rows(operator.outputs).map(|output| output.resource);
            let borrows = self.undoers(action, operator.undone_product).any(|undoer| self.parts.live.contains(undoer))
                && products.any(|product| product != operator.undone_product && self.parts.wanted.contains(product));
            self.parts.usages.get_mut(action as usize).into_iter().for_each(|usage| usage.borrows = borrows);
        });
    }
}
