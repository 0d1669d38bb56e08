//! Turns each admitted rule into an operator: its exact effects, and bounds on what it does to each resource.

use super::amount::{Amount, Scale};
use super::conditions::resource_of;
use super::known::formula;
use super::model::{Assignment, Change, Place, Site};
use super::trace::{Destination, Specialiser, SumChange, WORK_PER_FORMULA, is_computed};
use super::{Context, Gauge, Input, Journeys, Operator, Output, Request, Task, fitted};
use crate::memory::{Blank, for_each};
use goap_shared::Bounds;
use goap_shared::structure::{Effect, Fact, NONE, RISE, ROOM, Rule, Span, TOURED_TARGETS, effect};

/// The work of making an operator, and of each of its effects.
const WORK_PER_OPERATOR: u32 = 12;
const WORK_PER_EFFECT: u32 = 14;

/// One operator in the making. Its rows are the last ones of the task's lists.
struct Maker<'m, 'r, 's, 't> {
    request: &'m Request<'r>,
    specialiser: &'m mut Specialiser<'s>,
    task: &'m mut Task<'t>,
    number: u32,
    operator: Operator,
    scale: Option<Scale>,
}

impl Specialiser<'_> {
    pub(super) fn list_operators(&mut self, request: &Request<'_>, task: &mut Task<'_>, cx: &mut Context<'_>) {
        self.destinations.all_mut().fill(Destination::BLANK);
        let has_enforced_never = self.has_enforced_never(request.structure, task);
        for_each!(rule in self.admitted => {
            let (number, operator) = (task.operators.count(), Operator { rule, batch: 1, is_exact: true, ..Operator::BLANK });
            let mut maker = Maker { request, specialiser: self, task, number, operator, scale: None };
            let rule = request.structure.rules.row(rule);
            maker.list_conditions(&rule);
            maker.list_effects(&rule, cx);
            maker.add_never();
            maker.sort_links();
            maker.price(&rule, cx);
            maker.locate(&rule, cx);
            maker.finish(&rule, has_enforced_never);
        });
    }
}

impl Maker<'_, '_, '_, '_> {
    /// The operator's input of one of the task's resources.
    fn input(&mut self, resource: u32) -> &mut Input {
        let inputs = &mut self.task.inputs;
        let known = inputs.since(self.operator.needs.start).numbers().find(|&row| inputs[row].resource == resource);
        let new = Input { resource, operator: self.number, mirror: NONE, is_limit: true, ..Input::BLANK };
        let row = known.unwrap_or_else(|| inputs.push(Input { gauge: self.task.resources[resource].gauge, ..new }));
        &mut inputs[row]
    }

    fn needs(&self, resource: Option<u32>) -> u32 {
        let mut inputs = self.task.inputs.span(self.task.inputs.since(self.operator.needs.start)).iter();
        inputs.find(|input| Some(input.resource) == resource).map_or(0, |input| input.needs)
    }

    /// The task's number for one of a fact's resources, if it has that one.
    fn side(&self, fact: &Fact, side: u32) -> Option<u32> {
        self.task.number_of(resource_of(self.request, fact, side))
    }

    fn list_conditions(&mut self, rule: &Rule) {
        let clause = self.specialiser.rules[self.operator.rule].clause;
        (self.operator.needs.start, self.operator.tests) = (self.task.inputs.count(), clause.tests);
        for row in clause.levels.numbers() {
            let want = self.specialiser.conditions.levels[row];
            let resource = self.task.numbers[want.resource];
            let declared = &self.task.resources[resource];
            let is_limit = !declared.is_wanted
                || declared.rises_on_the_way
                || declared.is_room && self.specialiser.is_room_for_gain(self.request, rule, want.resource);
            let input = self.input(resource);
            (input.needs, input.is_limit) = (input.needs.max(want.level), is_limit);
        }
    }

    fn list_effects(&mut self, rule: &Rule, cx: &mut Context<'_>) {
        let (task, operator) = (&*self.task, &mut self.operator);
        (operator.outputs.start, operator.reads.start) = (task.outputs.count(), task.reads.count());
        (operator.changes.start, operator.assignments.start) = (task.changes.count(), task.assignments.count());
        if self.specialiser.computing.contains(operator.rule) {
            self.scale = self.specialiser.conditions.linear.scale(self.request, rule);
            operator.batch = self.scale.map_or(1, |scale| fitted(scale.most).max(1));
        }
        let mut work = WORK_PER_OPERATOR;
        for effect in self.request.structure.effects.rows(rule.effects) {
            if !self.specialiser.read.contains(effect.fact) {
                continue;
            }
            let fact = self.request.fact(effect.fact);
            work = work.wrapping_add(if is_computed(&effect) { WORK_PER_FORMULA } else { WORK_PER_EFFECT });
            if fact.has_variants {
                self.set_variant(&effect, &fact);
            } else {
                let amount = self.change_number(&effect, &fact);
                self.note_sums(effect.fact, amount);
            }
        }
        while let Some(change) = self.specialiser.sum_changes.pop() {
            self.change_sum(change);
        }
        cx.spend(work);
    }

    /// Adds to a field, after clearing it if `is_cleared`.
    fn write(&mut self, field: Gauge, amount: i64, is_cleared: bool) {
        let (changes, word) = (&mut self.task.changes, u32::from(field.word));
        let known = changes.since(self.operator.changes.start).numbers().find(|&row| changes[row].word == word);
        let row = known.unwrap_or_else(|| changes.push(Change { keep: u64::MAX, add: 0, word }));
        let placed = |bits: u64| bits.wrapping_shl(field.shift.into());
        changes[row].keep &= !placed(if is_cleared { field.mask.into() } else { 0 });
        changes[row].add = changes[row].add.wrapping_add(placed(amount.cast_unsigned()));
    }

    fn assign(&mut self, effect: &Effect) {
        let structure = self.request.structure;
        self.task
            .assignments
            .push(Assignment { fact: effect.fact, expression: formula(structure, effect.value).reference });
        self.specialiser.read_by(self.request, effect).into_iter().for_each(|list| self.read(list));
    }

    fn read(&mut self, list: Span) {
        let structure = self.request.structure;
        for resource in structure.lists.rows(list) {
            if !self.request.is_constant(&self.request.fact(structure.resources.row(resource).fact)) {
                self.task.reads.push(self.task.numbers[resource]);
            }
        }
    }

    fn give(&mut self, output: Output) {
        let resource = &self.task.resources[output.resource];
        if resource.is_wanted {
            // A tank that is full on setting off has room again on arrival.
            let ceiling = if resource.is_travelled { NONE } else { output.ceiling };
            self.task.outputs.push(Output { operator: self.number, ceiling, ..output });
        }
    }

    fn set_variant(&mut self, effect: &Effect, fact: &Fact) {
        let variants = Bounds::new(0, fact.top.into());
        let result = match is_computed(effect) {
            true => self.request.bounds(formula(self.request.structure, effect.value)).clamped(variants),
            false => Bounds::only(effect.value.into()),
        };
        match result.single() {
            Some(variant) => self.write(self.task.stored(fact), variant, true),
            None => self.assign(effect),
        }
        for resource in (result.low as u32..=result.high as u32).map(|variant| resource_of(self.request, fact, variant))
        {
            if let Some(resource) = self.task.number_of(resource) {
                self.give(Output { resource, least: 1, most: 1, usual: 1, ceiling: 1, ..Output::BLANK });
            }
        }
        let (field, inputs) = (self.task.stored(fact), self.task.inputs.since(self.operator.needs.start));
        let is_of_fact = |input: &&mut Input| (input.gauge.word, input.gauge.shift) == (field.word, field.shift);
        let pinned = self.task.inputs.span_mut(inputs).iter_mut().find(is_of_fact);
        self.operator.is_exact &= pinned.is_some() && result.single().is_some();
        match pinned {
            Some(input) if result.single() == Some(input.gauge.base.into()) => {}
            Some(input) => {
                (input.least_taken, input.most_taken, input.usually_taken) = (result.single().is_some().into(), 1, 1)
            }
            None => self.make_volatile(fact),
        }
    }

    fn make_volatile(&mut self, fact: &Fact) {
        for variant in 0..=fact.top {
            let Some(resource) = self.side(fact, variant) else { continue };
            // They are all marked at once.
            if core::mem::replace(&mut self.task.resources[resource].is_volatile, true) {
                return;
            }
        }
    }

    fn change_number(&mut self, effect: &Effect, fact: &Fact) -> Amount {
        let (rise, room, top) = (self.side(fact, RISE), self.side(fact, ROOM), i64::from(fact.top));
        let (least, most) = (i64::from(self.needs(rise)), top - i64::from(self.needs(room)));
        let allowed = Bounds::new(least.min(most), most);
        let amount = self.specialiser.conditions.linear.amount(self.request, effect, fact, allowed, self.scale);
        match amount.result {
            _ if amount.is_computed => self.assign(effect),
            Some(result) => self.write(self.task.stored(fact), result.low, true),
            None => self.write(self.task.stored(fact), amount.change.low, false),
        }
        self.operator.is_exact &= amount.change.single().is_some();
        // An effect that stops at the end of the range gains nothing there. Any other is refused.
        let stops = (amount.change.low <= 0 && 0 <= amount.change.high && effect.kind != effect::ADD).then_some(top);
        self.transfer([rise, room], amount, amount.result.map(|result| result.high).or(stops));
        self.transfer(
            [room, rise],
            amount.reversed(),
            amount.result.map(|result| top.wrapping_sub(result.low)).or(stops),
        );
        amount
    }

    /// One side of a number gains `amount`, which the other side loses.
    fn transfer(&mut self, [to, from]: [Option<u32>; 2], amount: Amount, ceiling: Option<i64>) {
        let (least, most, is_scaled) = (fitted(amount.change.low), fitted(amount.change.high), amount.is_scaled);
        if most == 0 {
            return;
        }
        let usual = if amount.usual > 0 { fitted(amount.usual).min(most) } else { most };
        if let Some(resource) = to {
            // What an assignment gains depends on what was there.
            let least = if amount.result.is_some() { 1 } else { least.max(1) };
            self.give(Output {
                resource,
                least,
                most,
                usual,
                ceiling: ceiling.map_or(NONE, fitted),
                is_scaled,
                operator: 0,
            });
        }
        if let Some(resource) = from {
            let lowered = &self.task.resources[resource];
            let is_wanted_rise = lowered.is_wanted && !lowered.is_room && !lowered.rises_on_the_way;
            let input = self.input(resource);
            (input.least_taken, input.most_taken, input.is_scaled) = (least, most, is_scaled);
            input.usually_taken = if amount.result.is_some() && !is_scaled { least } else { usual };
            // What it hands on must be there first, though nothing requires that.
            input.is_limit &= !(is_scaled && is_wanted_rise);
        }
    }

    fn note_sums(&mut self, fact: u32, amount: Amount) {
        let (changes, mut next) = (&mut self.specialiser.sum_changes, self.specialiser.first_terms[fact]);
        while let Some(row) = next {
            let term = &self.task.terms[row];
            let known = (0..changes.count()).find(|&row| changes[row].sum == term.sum);
            let row = known.unwrap_or_else(|| changes.push(SumChange { sum: term.sum, ..SumChange::BLANK }));
            let (total, weighted) = (&mut changes[row], |value: i64| value.saturating_mul(term.weight));
            let ends = [amount.change.low, amount.change.high].map(weighted);
            total.least = total.least.saturating_add(ends[0].min(ends[1]));
            total.most = total.most.saturating_add(ends[0].max(ends[1]));
            total.usual =
                total.usual.saturating_add(weighted(if amount.usual != 0 { amount.usual } else { amount.extreme() }));
            total.is_irregular |= amount.is_computed || amount.result.is_some();
            next = term.next;
        }
    }

    fn change_sum(&mut self, SumChange { sum, least, most, usual, is_irregular }: SumChange) {
        let amount =
            Amount { change: Bounds::new(least, most), usual, result: None, is_scaled: false, is_computed: false };
        match amount.change.single() {
            Some(change) => self.write(self.task.resources[sum].gauge, change, false),
            None => self.operator.recounts_sums = true,
        }
        self.task.resources[sum].is_irregular |= is_irregular;
        self.transfer([Some(sum), None], amount, None);
        self.transfer([None, Some(sum)], amount.reversed(), None);
    }

    /// What `never` asks to be left of a resource is a limit on each operator that lowers it.
    fn add_never(&mut self) {
        let never = self.task.summary.never;
        self.operator.may_break_never = !never.tests.is_empty();
        for row in never.wants.numbers() {
            let (want, inputs) = (self.task.wants[row], self.task.inputs.since(self.operator.needs.start));
            self.operator.may_break_never |= self.task.resources[want.resource].gauge.is_variant;
            if let Some(input) = self
                .task
                .inputs
                .span_mut(inputs)
                .iter_mut()
                .find(|input| input.resource == want.resource && input.most_taken > 0)
            {
                // Where it is a need already, the rest is left to the check after each step.
                let is_settled = input.is_limit && input.least_taken == input.most_taken;
                if is_settled {
                    input.needs = input.needs.max(want.level.saturating_add(input.least_taken));
                }
                self.operator.may_break_never |= !is_settled;
            }
        }
    }

    /// Puts the needs before the limits, and products before by-products.
    fn sort_links(&mut self) {
        let (task, operator) = (&mut *self.task, &mut self.operator);
        let inputs = task.inputs.since(operator.needs.start);
        operator.outputs = task.outputs.since(operator.outputs.start);
        sort_by_key(task.inputs.span_mut(inputs), |input| u32::from(input.is_limit));
        sort_by_key(task.outputs.span_mut(operator.outputs), |output| output.resource);
        let needs = task.inputs.span(inputs).partition_point(|input| !input.is_limit) as u32;
        operator.needs.end = inputs.start.wrapping_add(needs);
        operator.limits = Span { start: operator.needs.end, end: inputs.end };
        for input in task.inputs.span_mut(inputs) {
            // The relaxed task lets a sum fall under its least value, so only what is required is sure to be taken.
            input.least_taken = input.least_taken.min(input.needs);
            let is_mirror = |output: &&Output| {
                let (own, other) = (input.gauge, task.resources[output.resource].gauge);
                (own.word, own.shift, own.flip) == (other.word, other.shift, !other.flip)
                    && own.flip != 0
                    && output.ceiling <= own.base.saturating_sub(input.needs)
            };
            input.mirror =
                task.outputs.span(operator.outputs).iter().find(is_mirror).map_or(NONE, |output| output.resource);
        }
    }

    fn price(&mut self, rule: &Rule, cx: &mut Context<'_>) {
        let (structure, added) = (self.request.structure, self.specialiser.rules[self.operator.rule].added_cost);
        let (mut least, mut usual) = (rule.cost, rule.cost);
        if rule.cost_formula != NONE {
            let cost = formula(structure, rule.cost_formula);
            let bounds = self.request.bounds(cost);
            (least, usual) =
                (fitted(bounds.low), fitted(bounds.single().unwrap_or_else(|| self.request.at_start(cost))));
            if bounds.single().is_none() {
                self.operator.cost_formula = Some(cost.reference);
                self.read(structure.formulas.row(rule.cost_formula).falls_with);
            }
            cx.spend(WORK_PER_FORMULA);
        }
        let whole = |own: u32| u64::from(own) + u64::from(added);
        let supposed = |own| cx.world.supposed_cost(rule.action, whole(own));
        let operator = &mut self.operator;
        (operator.own_cost, operator.added_cost, operator.is_supposed) = (least, added, supposed(least).is_some());
        [operator.least_cost, operator.usual_cost] =
            [least, usual].map(|own| fitted(supposed(own).unwrap_or(whole(own))));
    }

    fn locate(&mut self, rule: &Rule, cx: &mut Context<'_>) {
        let Some(target) = rule.target.checked_sub(1).filter(|_| self.request.journeys != Journeys::Free) else {
            return;
        };
        let (task, destination) = (&mut *self.task, &mut self.specialiser.destinations[target]);
        if destination.sites.is_empty() {
            let is_tracked =
                self.request.journeys == Journeys::Priced && (task.places.count() as usize) < TOURED_TARGETS;
            let (first, place) = (task.sites.count(), u64::from(is_tracked).wrapping_shl(task.places.count()));
            cx.world
                .sites(target)
                .for_each(|site| _ = task.sites.push(Site { place, number: site.wrapping_add(1), ..Site::BLANK }));
            *destination = Destination { place, sites: task.sites.since(first) };
            if is_tracked {
                task.places.push(Place { sites: destination.sites });
            }
            task.summary.has_untracked_places |= !is_tracked;
        }
        (self.operator.place, self.operator.sites) = (destination.place, destination.sites);
    }

    fn finish(self, rule: &Rule, has_enforced_never: bool) {
        let Self { request, specialiser, task, number, mut operator, .. } = self;
        operator.reads = task.reads.since(operator.reads.start);
        operator.changes = task.changes.since(operator.changes.start);
        operator.assignments = task.assignments.since(operator.assignments.start);
        (operator.action, operator.is_owed) = (rule.action, request.owed == Some(rule.action));
        let is_tested = !specialiser.has_enforced(request.structure, task.tests.span(operator.tests));
        operator.is_guarded = is_tested && (operator.is_owed || !rule.spares_only_itself)
            || operator.may_break_never && !has_enforced_never;
        operator.is_steady = operator.tests.is_empty()
            && operator.assignments.is_empty()
            && operator.cost_formula.is_none()
            && !operator.may_break_never
            && task.changes.span(operator.changes).iter().all(|change| change.keep == u64::MAX);
        if operator.is_owed {
            let owed = &mut task.summary.owed;
            *owed = Span { start: if owed.is_empty() { number } else { owed.start }, end: number.wrapping_add(1) };
        }
        task.operators.push(operator);
    }
}

/// A stable sort for a few rows, with no path to a panic.
fn sort_by_key<T: Copy>(rows: &mut [T], key: impl Fn(&T) -> u32) {
    for end in 1..rows.len() {
        let mut front = rows.get_mut(..=end).unwrap_or_default();
        while let [.., before, last] = front
            && key(before) > key(last)
        {
            core::mem::swap(before, last);
            front = front.split_last_mut().map_or(&mut [], |(_, rest)| rest);
        }
    }
}
