//! The survey: which of a task's operators some cheapest relaxed plan from its start keeps to, and what follows from that.

use super::demand::Demand;
use super::live::{DEEPEST_SUPPLY, Findings, Live, Scope, Source, Stock, Usage};
use crate::mechanism::Mechanism;
use crate::memory::{Blank, for_each, members, room};
use crate::task::{Context, Detours, Input, Task};
use crate::travel::{Tours, cut_off};
use goap_shared::structure::{NONE, Span};

/// The work of all its passes, for each link of the task.
const WORK_PER_LINK: u32 = 4;

room! {
    /// What a survey works in.
    pub struct Surveyor in SurveyorRoom {
        sets {
            ready: RuleWords,
            raised: ResourceWords,
            pending: ResourceWords,
        }
    }
}

impl Surveyor<'_> {
    /// `most_runs` limits how often plans may take each operator.
    pub fn survey(
        &mut self,
        task: &Task<'_>,
        live: &mut Live<'_>,
        demand: &mut Demand<'_>,
        most_runs: &dyn Fn(u32) -> u32,
        cx: &mut Context<'_>,
    ) {
        cx.spend(task.links().wrapping_mul(WORK_PER_LINK));
        live.begin(task, most_runs);
        live.drop_those_out_of_reach(task, cx);
        task.find_late(task.start.all(), cx, |operator| live.operators.remove(operator));
        self.drop_unreachable(task, live);
        let has_detours = task.summary.detours == Detours::Included;
        if !has_detours && cx.mechanisms.has(Mechanism::RoundTrips) && live.drop_round_trips(task, &mut self.raised, cx)
        {
            self.drop_unreachable(task, live);
        }
        live.list_sources(task);
        live.limit_runs(task);
        live.find_undoers(task, cx);
        live.keep_demanded(task, demand, cx);
        live.list_sources(task);
        live.find_those_that_borrow(task);
        live.find_scarce_inputs(task);
        // A case may ban the waits that one state counts on to stand for another.
        live.findings.has_alternatives &= task.summary.detours == Detours::Useless;
        live.find_watched(task);
        if cx.mechanisms.has(Mechanism::Postponing) {
            live.find_those_that_can_wait(task, [&mut self.raised, &mut self.pending]);
        }
    }

    /// Drops the operators that could not run even if nothing were ever used up.
    fn drop_unreachable(&mut self, task: &Task<'_>, live: &mut Live<'_>) {
        self.ready.reset(task.operators.count());
        for set in [&mut self.raised, &mut self.pending] {
            set.reset(task.resources.count());
        }
        live.operators.iter().for_each(|operator| self.admit_if_ready(task, operator));
        while let Some(resource) = self.pending.pop() {
            for &row in task.users.span(task.resources[resource].users) {
                let operator = task.inputs[row].operator;
                if live.operators.contains(operator) && !self.ready.contains(operator) {
                    self.admit_if_ready(task, operator);
                }
            }
        }
        live.operators.assign(&self.ready);
    }

    fn admit_if_ready(&mut self, task: &Task<'_>, number: u32) {
        let operator = &task.operators[number];
        let can_be_met =
            |need: &Input| self.raised.contains(need.resource) || need.gauge.level(task.start.all()) >= need.needs;
        if task.inputs.span(operator.needs).iter().all(can_be_met) {
            self.ready.insert(number);
            for output in task.outputs.span(operator.outputs) {
                if self.raised.insert(output.resource) {
                    self.pending.insert(output.resource);
                }
            }
        }
    }
}

impl Live<'_> {
    fn begin(&mut self, task: &Task<'_>, most_runs: &dyn Fn(u32) -> u32) {
        *self.findings = Findings {
            undoing_cancels: !task.summary.owes && task.summary.detours != Detours::Included,
            has_alternatives: false,
        };
        self.operators.reset(task.operators.count());
        self.wanted.reset(task.resources.count());
        for (number, operator) in (0..u32::MAX).zip(task.operators.all()) {
            let (place, needs, cost, most_runs) =
                (operator.place, operator.needs, operator.least_cost, most_runs(number));
            self.usages[number] = Usage { place, needs, cost, most_runs, undone_product: NONE, ..Usage::BLANK };
            if most_runs > 0 {
                self.operators.insert(number);
            }
        }
        for (number, resource) in (0..u32::MAX).zip(task.resources.all()) {
            self.stocks[number] = Stock { gauge: resource.gauge, ..Stock::BLANK };
            if resource.is_wanted {
                self.wanted.insert(number);
            }
        }
    }

    fn places(&self) -> u64 {
        self.operators.iter().fold(0, |places, operator| places | self.usages[operator].place)
    }

    /// Drops the operators at places to which every journey is vetoed.
    fn drop_those_out_of_reach(&mut self, task: &Task<'_>, cx: &mut Context<'_>) {
        let (places, sites) = (self.places(), |place: u32| task.places[place].sites.numbers());
        // A hook may run a pathfinder, and many of these places will be dropped, so one site of each will do.
        if members(places).all(|place| sites(place).any(|site| task.travel(0, site.wrapping_add(1), cx).is_some())) {
            return;
        }
        let cut_off = cut_off(task, places, 0, cx);
        let unreached = members(places).filter(|&place| sites(place).all(|site| cut_off.contains(site)));
        let unreached = unreached.fold(0, |unreached, place| unreached | 1u64.wrapping_shl(place));
        for_each!(operator in self.operators => {
            if self.usages[operator].place & unreached != 0 {
                self.operators.remove(operator);
            }
        });
    }

    /// Lists the live producers of each wanted resource.
    fn list_sources(&mut self, task: &Task<'_>) {
        self.sources.clear();
        for resource in self.wanted.iter() {
            let first = self.sources.count();
            let outputs = task.producers.span(task.resources[resource].producers).iter().map(|&row| &task.outputs[row]);
            for output in outputs.filter(|output| self.operators.contains(output.operator)) {
                let (operator, least, most, usual, ceiling) =
                    (output.operator, output.least, output.most, output.usual, output.ceiling);
                self.sources.push(Source { operator, least, most, usual, ceiling, ..Source::BLANK });
            }
            self.stocks[resource].sources = self.sources.since(first);
        }
    }

    /// Nothing refills a resource without sources, so this holds for the whole query.
    fn limit_runs(&mut self, task: &Task<'_>) {
        for operator in self.operators.iter() {
            let usage = &mut self.usages[operator];
            let piles =
                task.inputs.span(usage.needs).iter().filter(|need| self.stocks[need.resource].sources.is_empty());
            let runs = piles.filter_map(|pile| pile.gauge.level(task.start.all()).checked_div(pile.least_taken));
            usage.most_runs = runs.fold(usage.most_runs, u32::min);
        }
    }

    /// Keeps what is in demand at the start. Some cheapest relaxed plan needs nothing else.
    fn keep_demanded(&mut self, task: &Task<'_>, demand: &mut Demand<'_>, cx: &mut Context<'_>) {
        demand.find(Scope { task, live: self }, task.start.all(), cx);
        let is_spoilt = |resource| demand.tallies[resource].peak > 0 && self.spoils_undoing(task, resource);
        if self.undoers.count() > 0 && self.wanted.iter().any(is_spoilt) {
            self.findings.undoing_cancels = false;
            demand.find(Scope { task, live: self }, task.start.all(), cx);
        }
        for_each!(operator in self.operators => {
            if demand.runs[operator] == 0 {
                self.operators.remove(operator);
            }
        });
        for_each!(resource in self.wanted => {
            let (stock, tally) = (&mut self.stocks[resource], demand.tallies[resource]);
            stock.kept = if tally.is_tool { tally.peak } else { 0 };
            if tally.peak == 0 {
                stock.sources = Span::EMPTY;
                self.wanted.remove(resource);
            }
        });
    }

    /// Marks the operators that may be run for one product and then undone by way of another, as when a
    /// load is put on a pile for the credit. What they use up is only borrowed.
    fn find_those_that_borrow(&mut self, task: &Task<'_>) {
        for_each!(operator in self.operators => {
            let undone = self.usages[operator].undone_product;
            let mut products = task.outputs.span(task.operators[operator].outputs).iter().map(|output| output.resource);
            self.usages[operator].borrows = self.undoers(operator, undone).iter().any(|&undoer| self.operators.contains(undoer))
                && products.any(|product| product != undone && self.wanted.contains(product));
        });
    }

    fn find_scarce_inputs(&mut self, task: &Task<'_>) {
        for_each!(resource in self.wanted => {
            let sources = self.stocks[resource].sources;
            for position in sources.numbers() {
                let operator = self.sources[position].operator;
                let scarce = self.scarce_input(task, operator, DEEPEST_SUPPLY);
                let mut needs = task.inputs.span(self.usages[operator].needs).iter();
                let is_circular = needs.any(|need| need.resource <= resource && need.least_taken > 0);
                self.sources[position] = Source { scarce, is_circular, ..self.sources[position] };
                self.findings.has_alternatives |= scarce.is_none() && sources.range().len() > 1;
            }
        });
    }

    /// An input that `operator` uses up, and that comes only from piles or from operators that it undoes.
    fn scarce_input(&self, task: &Task<'_>, operator: u32, depth: u8) -> Option<u32> {
        let depth = depth.checked_sub(1)?;
        self.usages[operator].needs.numbers().find(|&row| {
            let need = &task.inputs[row];
            let is_finite = |source: &Source| {
                self.undoes(operator, source.operator, need.resource)
                    || self.scarce_input(task, source.operator, depth).is_some()
            };
            need.least_taken > 0 && self.sources_of(need.resource).iter().all(is_finite)
        })
    }

    /// Marks the live operators that a condition outside the relaxed task can stop while they are useful.
    fn find_watched(&mut self, task: &Task<'_>) {
        self.watched.reset(task.operators.count());
        for number in self.operators.iter() {
            let operator = &task.operators[number];
            let has_use_beside = |mirror| {
                let mut outputs = task.outputs.span(operator.outputs).iter();
                operator.is_owed
                    || outputs.any(|output| output.resource != mirror && self.wanted.contains(output.resource))
            };
            let can_bind = |limit: &Input| {
                limit.needs > 0 && !task.resources[limit.resource].is_enforced && has_use_beside(limit.mirror)
            };
            let may_be_hindered = task.travels(operator) && task.summary.detours != Detours::Included;
            if may_be_hindered || operator.is_guarded || task.inputs.span(operator.limits).iter().any(can_bind) {
                self.watched.insert(number);
            }
        }
    }

    /// Readies `tours` for the live operators.
    pub(super) fn chart(&self, task: &Task<'_>, tours: &mut Tours<'_>) {
        tours.cover(task, self.places(), self.ends(task).unwrap_or(0));
    }

    /// The last step of a plan meets the goal, so it raises something that the goal wants, unless it is a detour.
    fn ends(&self, task: &Task<'_>) -> Option<u64> {
        (task.summary.detours == Detours::Useless).then_some(())?;
        let wants = task.goals.all().iter().flat_map(|goal| task.wants.span(goal.wants)).map(|want| want.resource);
        let sources = wants.chain(task.unlimited.all().iter().copied()).flat_map(|resource| self.sources_of(resource));
        let mut last_steps = sources.map(|source| source.operator).chain(task.summary.owed.numbers());
        last_steps.try_fold(0, |ends, operator| {
            Some(self.usages[operator].place).filter(|&place| place != 0).map(|place| ends | place)
        })
    }
}
