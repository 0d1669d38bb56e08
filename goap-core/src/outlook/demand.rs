//! Demand: the most of each resource that a cheapest relaxed plan from a state can have a use for.
//!
//! Take any plan, and keep a step only if it raises a resource whose level at the start, plus the
//! gains kept so far, is still under its demand. Each resource is then either as high as it was at
//! every step, or high enough for all that can be drawn from it. So what is kept is still a relaxed
//! plan, no dearer and no longer, and its first step is among the useful ones.

use super::set::for_each;
use super::{Outlook, Situation, Want, batches};
use crate::__private::structure::{Input, Span};

/// A draw this large stands for any amount. Sums of them still fit, so they can be taken off again.
const ENDLESS: u64 = 1 << 32;

/// A demand that has risen this often is on a cycle of recipes, and may rise for ever.
const MOST_VISITS: u8 = 6;

/// Where demand rules out less than one action in so many during its trial, as in a round of deliveries,
/// it is not worth its time.
const WORTHWHILE_SHARE: u32 = 8;
const TRIAL_STATES: u8 = 16;

/// What demand has done in the first states of a search.
#[derive(Clone, Copy, Default)]
pub struct Trial {
    states: u8,
    applicable: u32,
    ruled_out: u32,
}

/// After this many obstacles the search enforces every condition, and so starts again no more.
const MOST_OBSTACLES: u8 = 4;

fn draw(runs: u32, taken: u32) -> u64 {
    if runs == u32::MAX && taken > 0 { ENDLESS } else { (u64::from(runs) * u64::from(taken)).min(ENDLESS) }
}

impl Outlook<'_> {
    /// The actions that are worth trying in `situation`, as the words of a set.
    pub fn useful_actions(&mut self, situation: Situation<'_>, applies: &dyn Fn(u32) -> bool) -> &[u64] {
        let trial = self.parts.summary.trial;
        if trial.is_some_and(|trial| trial.states == TRIAL_STATES) {
            return self.parts.live.0;
        }
        self.find_demand(situation);
        if let Some(mut trial) = trial {
            trial.states = trial.states.wrapping_add(1);
            for_each!(action in self.parts.live => {
                if applies(action) {
                    trial.applicable = trial.applicable.wrapping_add(1);
                    trial.ruled_out = trial.ruled_out.wrapping_add(u32::from(!self.parts.useful.contains(action)));
                }
            });
            let has_passed =
                trial.states == TRIAL_STATES && trial.ruled_out.saturating_mul(WORTHWHILE_SHARE) >= trial.applicable;
            self.parts.summary.trial = (!has_passed).then_some(trial);
        }
        self.parts.useful.0
    }

    /// The actions that some cheapest relaxed plan keeps to.
    pub fn live_actions(&self) -> &[u64] {
        self.parts.live.0
    }

    /// Fills in the useful actions, and returns the pass whose notes hold the demand.
    pub(super) fn find_demand(&mut self, situation: Situation<'_>) -> u32 {
        let pass = self.next_pass();
        self.parts.useful.clear();
        for position in 0..self.wants().len() {
            let Want { resource, level } = self.wants().get(position).copied().unwrap_or(Want::END);
            self.demand(resource, pass, 0, level, level, false);
        }
        for_each!(resource in self.parts.unlimited => { self.demand_without_limit(resource, pass) });
        if let Some(owed) = situation.owed.filter(|&owed| self.parts.live.contains(owed)) {
            self.add_runs(owed, 1, pass);
            self.parts.useful.insert(owed);
        }
        while let Some(resource) = self.parts.pending.pop() {
            self.supply(resource, situation.words, pass);
        }
        pass
    }

    #[inline(always)]
    fn demand(&mut self, resource: u32, pass: u32, drawn: u64, peak: u32, spare: u32, is_tool: bool) {
        let Some(stock) = self.parts.stocks.get_mut(resource as usize) else { return };
        let tally = stock.tally(pass);
        let has_risen = drawn > 0 || peak > tally.peak || spare > tally.spare || is_tool && !tally.is_tool;
        tally.drawn = tally.drawn.wrapping_add(drawn);
        tally.peak = tally.peak.max(peak);
        tally.spare = tally.spare.max(spare);
        tally.is_tool |= is_tool;
        if has_risen && tally.peak > 0 {
            self.parts.pending.insert(resource);
        }
    }

    fn demand_without_limit(&mut self, resource: u32, pass: u32) {
        self.demand(resource, pass, 0, u32::MAX, u32::MAX, true);
    }

    /// Lets each source of `resource` run as often as it would take to meet the whole demand.
    #[inline(always)]
    fn supply(&mut self, resource: u32, state: &[u64], pass: u32) {
        let Some(stock) = self.parts.stocks.get_mut(resource as usize) else { return };
        stock.tally.visits = stock.tally.visits.saturating_add(1);
        let (tally, sources, level) = (stock.tally, stock.sources, stock.gauge.level(state));
        let demand = tally.drawn.saturating_add(tally.spare.into());
        if demand <= level.into() {
            return;
        }
        for position in sources.range() {
            let Some(&source) = self.parts.sources.get(position) else { return };
            // Whatever goes to an action that undoes this one need not have been made.
            let mut undone = 0u64;
            for undoer in self.undoers(source.action, resource) {
                let runs = self.runs_of(undoer, pass);
                let mut needs =
                    self.structure.inputs.rows(if runs == 0 { Span::EMPTY } else { self.usage(undoer).needs });
                let taken = needs.find(|need| need.resource == resource).map_or(0, |need| need.most_taken);
                undone = undone.saturating_add(draw(runs, taken));
            }
            let demand = demand.saturating_sub(undone);
            if demand == 0 || level >= source.ceiling && tally.drawn == 0 {
                continue;
            }
            let is_endless = tally.visits > MOST_VISITS || undone > 0 && tally.is_tool;
            let runs = match u32::try_from(demand).ok().filter(|&demand| demand < u32::MAX && !is_endless) {
                Some(demand) if undone > 0 => demand,
                Some(demand) => batches(demand.saturating_sub(level), source.least),
                None => u32::MAX,
            };
            let is_due = level < tally.peak || !self.usage(source.action).can_wait;
            if is_due && level < source.ceiling && u64::from(level) < demand {
                self.parts.useful.insert(source.action);
            }
            let earlier = if source.pass == pass { source.runs } else { 0 };
            if runs > earlier
                && let Some(source) = self.parts.sources.get_mut(position)
            {
                (source.pass, source.runs) = (pass, runs);
                let action = source.action;
                self.add_runs(action, if runs == u32::MAX { runs } else { runs - earlier }, pass);
            }
        }
    }

    #[inline(always)]
    pub(super) fn runs_of(&self, action: u32, pass: u32) -> u32 {
        let usage = self.usage(action);
        if usage.pass == pass { usage.runs } else { 0 }
    }

    #[inline(always)]
    fn add_runs(&mut self, action: u32, more: u32, pass: u32) {
        let (structure, before) = (self.structure, self.runs_of(action, pass));
        let Some(usage) = self.parts.usages.get_mut(action as usize) else { return };
        let after = before.saturating_add(more).min(usage.most_runs);
        if after == before {
            return;
        }
        (usage.pass, usage.runs) = (pass, after);
        let ask = |outlook: &mut Self, input: Input, needs: u32| {
            let drawn = draw(after, input.most_taken).wrapping_sub(draw(before, input.most_taken));
            outlook.demand(
                input.resource,
                pass,
                drawn,
                needs,
                needs.saturating_sub(input.most_taken),
                needs > input.least_taken,
            );
        };
        let operator = structure.operators.row(action);
        for need in structure.inputs.rows(operator.needs) {
            ask(self, need, need.needs);
        }
        for limit in structure.inputs.rows(operator.limits) {
            if self.parts.wanted.contains(limit.resource) {
                ask(self, limit, if self.stock(limit.resource).is_enforced { limit.needs } else { 0 });
            }
        }
        for resource in structure.lists.rows(operator.reads) {
            self.demand_without_limit(resource, pass);
        }
    }

    /// Marks the live actions that a condition outside the relaxed problem can stop while they are useful.
    pub(super) fn find_watched(&mut self, owed: Option<u32>) {
        let structure = self.structure;
        self.parts.watched.clear();
        for_each!(action in self.parts.live => {
            let operator = structure.operators.row(action);
            let has_use_beside = |mirror| {
                let mut outputs = structure.outputs.rows(operator.outputs);
                let is_wanted = |resource| resource != mirror && self.parts.wanted.contains(resource);
                owed == Some(action) || outputs.any(|output| is_wanted(output.resource))
            };
            let can_bind =
                |limit: Input| limit.needs > 0 && !self.stock(limit.resource).is_enforced && has_use_beside(limit.mirror);
            let is_guarded = !self.has_guards_enforced(action) && (owed == Some(action) || !operator.guards_only_spare_it);
            if is_guarded || structure.inputs.rows(operator.limits).any(can_bind) {
                self.parts.watched.insert(action);
            }
        });
        self.parts.summary.trial = self.is_exact().then(Trial::default);
    }

    fn has_guards_enforced(&self, action: u32) -> bool {
        let mut guards = self.structure.lists.rows(self.structure.operators.row(action).guards);
        guards.all(|resource| self.parts.unlimited.contains(resource))
    }

    /// Whether the relaxed problem is the real one, as far as the search can go.
    pub fn is_exact(&self) -> bool {
        self.parts.watched.first_from(0).is_none()
    }

    pub fn enforce_all(&mut self) {
        self.parts.summary.enforces_all = true;
    }

    pub(super) fn enforce(&mut self, resource: u32) {
        if let Some(stock) = self.parts.stocks.get_mut(resource as usize) {
            stock.is_enforced = true;
        }
    }

    /// Enforces each condition that stops a useful action in `state`, where the relaxed problem would
    /// let it run. If there is one, the search must [`survey`](Self::survey) and start again.
    pub fn enforce_obstacles(&mut self, state: &[u64], applies: &dyn Fn(u32) -> bool) -> bool {
        if self.is_exact() {
            return false;
        }
        let mut is_found = false;
        for_each!(action in self.parts.useful => {
            is_found |= self.parts.watched.contains(action) && self.enforce_obstacles_to(action, state, applies);
        });
        let summary = &mut *self.parts.summary;
        summary.obstacles = summary.obstacles.saturating_add(is_found.into());
        summary.enforces_all |= summary.obstacles >= MOST_OBSTACLES;
        is_found
    }

    #[inline(always)]
    fn enforce_obstacles_to(&mut self, action: u32, state: &[u64], applies: &dyn Fn(u32) -> bool) -> bool {
        let (structure, operator) = (self.structure, self.structure.operators.row(action));
        let is_unmet = |input: &Input| structure.resources.row(input.resource).gauge.level(state) < input.needs;
        if structure.inputs.rows(operator.needs).any(|need| is_unmet(&need)) {
            return false;
        }
        let mut unmet = structure.inputs.rows(operator.limits).filter(is_unmet);
        if let Some(first) = unmet.next() {
            let is_known =
                self.stock(first.resource).is_enforced || unmet.any(|limit| self.stock(limit.resource).is_enforced);
            self.enforce(if is_known { u32::MAX } else { first.resource });
            return !is_known;
        }
        let is_guarded = !self.has_guards_enforced(action) && !applies(action);
        if is_guarded {
            structure.lists.rows(operator.guards).for_each(|resource| self.parts.unlimited.insert(resource));
        }
        is_guarded
    }
}
