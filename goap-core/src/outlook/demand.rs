//! Demand: the most of each resource that a cheapest relaxed plan from a state can have a use for.
//!
//! Take any plan, and keep a step only if it raises a resource whose level at the start, plus the
//! gains kept so far, is still under its demand. Each resource is then either as high as it was at
//! every step, or high enough for all that can be drawn from it. So what is kept is still a relaxed
//! plan, no dearer and no longer, and its first step is among the useful ones.

use super::live::{Scope, Source};
use crate::memory::{Blank, records, room};
use crate::task::{Context, Detours, Input, batches};

/// A draw this large stands for any amount. Sums of them still fit, so they can be taken off again.
const ENDLESS: u64 = 1 << 32;

/// A demand that has risen this often is on a cycle of recipes, and may rise for ever.
const MOST_VISITS: u8 = 6;

/// One with more sources than this, as money has, is taken to be on such a cycle when it first rises again.
const MANY_SOURCES: usize = 16;

/// The work of following up one source.
const WORK_PER_SOURCE: u32 = 8;

records! {
    /// What has been asked of a resource.
    pub struct Tally {
        /// What operators use up, in all.
        drawn: u64,
        /// The most that an operator or a goal requires at once.
        pub peak: u32,
        /// What must be left over.
        spare: u32,
        visits: u8,
        /// Whether an operator requires more than it uses up.
        pub is_tool: bool,
        /// Whether each of its sources is useful and runs without end already, so that more demand changes nothing.
        is_endless: bool,
    }
}

room! {
    pub struct Demand in DemandRoom {
        tables {
            pub tallies: [Tally; Resources],
            /// Per operator, and per source.
            pub runs: [u32; Rules],
            source_runs: [u32; Outputs],
        }
        sets {
            pending: ResourceWords,
            /// The operators that are worth trying in the state that was last asked about.
            pub useful: RuleWords,
        }
    }
}

fn draw(runs: u32, taken: u32) -> u64 {
    if runs == u32::MAX && taken > 0 { ENDLESS } else { (u64::from(runs) * u64::from(taken)).min(ENDLESS) }
}

impl Demand<'_> {
    /// Works it out for `state`.
    pub fn find(&mut self, scope: Scope<'_>, state: &[u64], cx: &mut Context<'_>) {
        let Scope { task, live } = scope;
        self.tallies.first_mut(task.resources.count()).fill(Tally::BLANK);
        self.runs.first_mut(task.operators.count()).fill(0);
        self.source_runs.first_mut(live.sources.count()).fill(0);
        self.pending.reset(task.resources.count());
        self.useful.reset(task.operators.count());
        for want in task.goals.all().iter().flat_map(|goal| task.wants.span(goal.wants)) {
            self.ask(want.resource, 0, want.level, want.level, false);
        }
        task.unlimited.all().iter().for_each(|&resource| self.ask_without_limit(resource));
        for owed in
            task.owed(state).into_iter().flat_map(|owed| owed.numbers()).filter(|&owed| live.operators.contains(owed))
        {
            self.add_runs(scope, owed, 1);
            self.useful.insert(owed);
        }
        if task.summary.detours == Detours::Included {
            for detour in live.operators.iter().filter(|&operator| task.travels(&task.operators[operator])) {
                self.add_runs(scope, detour, u32::MAX);
                self.useful.insert(detour);
            }
        }
        while let Some(resource) = self.pending.pop() {
            self.supply(scope, resource, state, cx);
        }
    }

    #[inline]
    fn ask(&mut self, resource: u32, drawn: u64, peak: u32, spare: u32, is_tool: bool) {
        let tally = &mut self.tallies[resource];
        let has_risen = drawn > 0 || peak > tally.peak || spare > tally.spare || is_tool && !tally.is_tool;
        tally.drawn = tally.drawn.wrapping_add(drawn);
        tally.peak = tally.peak.max(peak);
        tally.spare = tally.spare.max(spare);
        tally.is_tool |= is_tool;
        if has_risen && tally.peak > 0 && !tally.is_endless {
            self.pending.insert(resource);
        }
    }

    fn ask_without_limit(&mut self, resource: u32) {
        self.ask(resource, 0, u32::MAX, u32::MAX, true);
    }

    /// Lets each source of `resource` run as often as it would take to meet the whole demand.
    #[inline]
    fn supply(&mut self, scope: Scope<'_>, resource: u32, state: &[u64], cx: &mut Context<'_>) {
        let (stock, declared) = (&scope.live.stocks[resource], &scope.task.resources[resource]);
        if declared.is_irregular {
            // A sum is at least as high as it was wherever each of its terms is.
            scope
                .task
                .terms
                .span(declared.terms)
                .iter()
                .filter_map(|term| term.helper)
                .for_each(|term| self.ask_without_limit(term));
        }
        let tally = &mut self.tallies[resource];
        tally.visits = tally.visits.saturating_add(1);
        if declared.is_volatile {
            tally.drawn = ENDLESS;
        }
        let (tally, level) = (*tally, stock.gauge.level(state));
        let demand = tally.drawn.saturating_add(tally.spare.into());
        if demand <= level.into() {
            return;
        }
        let most_visits = if stock.sources.range().len() > MANY_SOURCES { 1 } else { MOST_VISITS };
        self.tallies[resource].is_endless = tally.visits > most_visits && level < tally.peak;
        for (position, source) in stock.sources.numbers().zip(scope.live.sources.span(stock.sources)) {
            cx.spend(WORK_PER_SOURCE);
            let undone = self.undone(scope, source, resource);
            self.tallies[resource].is_endless &= undone.saturating_add(level.into()) < demand && level < source.ceiling;
            let demand = demand.saturating_sub(undone);
            if demand == 0 || level >= source.ceiling && tally.drawn == 0 {
                continue;
            }
            let is_endless = tally.visits > most_visits || undone > 0 && tally.is_tool;
            let runs = match u32::try_from(demand).ok().filter(|&demand| demand < u32::MAX && !is_endless) {
                Some(demand) if undone > 0 => demand,
                Some(demand) => batches(demand.saturating_sub(level), source.least),
                None => u32::MAX,
            };
            let is_due = level < tally.peak || !scope.live.usages[source.operator].can_wait;
            if is_due && level < source.ceiling && u64::from(level) < demand {
                self.useful.insert(source.operator);
            }
            let earlier = self.source_runs[position];
            if runs > earlier {
                self.source_runs[position] = runs;
                self.add_runs(scope, source.operator, if runs == u32::MAX { runs } else { runs - earlier });
            }
        }
    }

    /// Whatever goes to an operator that undoes this source need not have been made.
    #[inline]
    fn undone(&self, Scope { task, live }: Scope<'_>, source: &Source, resource: u32) -> u64 {
        let running = live.undoers(source.operator, resource).iter().filter(|&&undoer| self.runs[undoer] > 0);
        running.fold(0, |undone, &undoer| {
            let need = task.inputs.span(live.usages[undoer].needs).iter().find(|need| need.resource == resource);
            undone.saturating_add(draw(self.runs[undoer], need.map_or(0, |need| need.most_taken)))
        })
    }

    #[inline]
    fn add_runs(&mut self, Scope { task, live }: Scope<'_>, operator: u32, more: u32) {
        let before = self.runs[operator];
        let after = before.saturating_add(more).min(live.usages[operator].most_runs);
        if after == before {
            return;
        }
        self.runs[operator] = after;
        let mut ask = |input: &Input, needs: u32| {
            let drawn = draw(after, input.most_taken).wrapping_sub(draw(before, input.most_taken));
            self.ask(input.resource, drawn, needs, needs.saturating_sub(input.most_taken), needs > input.least_taken);
        };
        let operator = &task.operators[operator];
        task.inputs.span(operator.needs).iter().for_each(|need| ask(need, need.needs));
        for limit in task.inputs.span(operator.limits).iter().filter(|limit| live.wanted.contains(limit.resource)) {
            ask(limit, if task.resources[limit.resource].is_enforced { limit.needs } else { 0 });
        }
        task.reads.span(operator.reads).iter().for_each(|&resource| self.ask_without_limit(resource));
    }
}
