//! Makes a task: numbers what the trace has found, and lays out its states.

use super::conditions::{Clause, resource_of};
use super::model::{Goal, Resource, Summary, Term};
use super::obstacles::helpers;
use super::trace::{Specialiser, is_computed};
use super::{Context, Gauge, Request, Task, Want};
use crate::memory::{Blank, List, for_each};
use goap_shared::structure::{Fact, NONE, RISE, ROOM, Span};

/// The work of numbering a resource.
const WORK_PER_RESOURCE: u32 = 8;

impl Specialiser<'_> {
    /// Makes the task for what has been enforced so far. False if that takes too long, or if it does not fit, which the
    /// compiler has ruled out.
    pub fn specialise(&mut self, request: &Request<'_>, task: &mut Task<'_>, cx: &mut Context<'_>) -> bool {
        if !self.trace_all(request, task, cx) {
            return false;
        }
        self.find_facts(request, task);
        self.number_resources(request, task);
        self.number_goals(task);
        self.list_operators(request, task, cx);
        task.index_links();
        task.lay_out_start();
        self.time(request, task, cx);
        if task.summary.has_journeys && self.meets_veto(task, cx) {
            return self.specialise(request, task, cx);
        }
        cx.spend(task.resources.count().wrapping_mul(WORK_PER_RESOURCE));
        !task.has_overflowed() && !self.conditions.levels.has_overflowed()
    }

    /// False if it takes too long.
    fn trace_all(&mut self, request: &Request<'_>, task: &mut Task<'_>, cx: &mut Context<'_>) -> bool {
        loop {
            let had_detours = self.lessons.includes_detours;
            task.clear(request);
            self.trace(request, task, cx);
            task.summary.detours = self.judge_detours(request);
            if cx.work > cx.most_tracing || had_detours == self.lessons.includes_detours {
                return cx.work <= cx.most_tracing;
            }
        }
    }

    /// Leaves the task's resources in `pending`: those that are wanted, and those that only limit its rules.
    fn find_facts(&mut self, request: &Request<'_>, task: &Task<'_>) {
        let structure = request.structure;
        for set in [&mut self.written, &mut self.read] {
            set.reset(structure.facts.count() as u32);
        }
        self.pending.assign(&self.wanted);
        self.note_clause(request, task, *self.never);
        for_each!(number in self.admitted => {
            let rule = structure.rules.row(number);
            self.note_clause(request, task, self.rules[number].clause);
            if rule.cost_formula != NONE {
                self.note_formula(request, rule.cost_formula);
            }
            for effect in structure.effects.rows(rule.effects) {
                self.written.insert(effect.fact);
                self.first_terms[effect.fact] = None;
            }
        });
        self.note_journeys(request);
        if request.wants_only_state {
            self.written.iter().for_each(|fact| _ = self.read.insert(fact));
        }
        for resource in self.pending.iter() {
            if resource >= structure.sums {
                self.read.insert(structure.resources.row(resource).fact);
                continue;
            }
            let addends = self.conditions.addends.span(self.conditions.sums[resource].addends);
            addends
                .iter()
                .filter(|each| self.written.contains(each.fact))
                .for_each(|each| _ = self.read.insert(each.fact));
        }
        while self.note_what_effects_read(request) {}
    }

    fn note_clause(&mut self, request: &Request<'_>, task: &Task<'_>, clause: Clause) {
        self.conditions.levels.span(clause.levels).iter().for_each(|level| _ = self.pending.insert(level.resource));
        for resource in helpers(request.structure, task.tests.span(clause.tests)) {
            self.read.insert(request.structure.resources.row(resource).fact);
        }
    }

    /// Whether it reads a fact that was not known to be read.
    pub(super) fn note_formula(&mut self, request: &Request<'_>, row: u32) -> bool {
        let structure = request.structure;
        let facts =
            structure.lists.rows(structure.formulas.row(row).rises_with).map(|each| structure.resources.row(each).fact);
        facts.fold(false, |is_new, fact| self.read.insert(fact) | is_new)
    }

    fn note_what_effects_read(&mut self, request: &Request<'_>) -> bool {
        let (structure, mut is_new) = (request.structure, false);
        for_each!(rule in self.computing => {
            for effect in structure.effects.rows(structure.rules.row(rule).effects).filter(is_computed) {
                is_new |= self.read.contains(effect.fact) && self.note_formula(request, effect.value);
            }
        });
        for effect in
            request.travel.iter().flat_map(|travel| structure.effects.rows(travel.rule.effects)).filter(is_computed)
        {
            is_new |= self.read.contains(effect.fact) && self.note_formula(request, effect.value);
        }
        is_new
    }

    fn number_resources(&mut self, request: &Request<'_>, task: &mut Task<'_>) {
        let structure = request.structure;
        for fact in self.read.iter() {
            task.keep_word(structure.facts.row(fact).word);
        }
        let first_sum_word = task.kept_words.count().wrapping_add(1);
        let mut sums = 0u32;
        while let Some(source) = self.pending.pop() {
            let reading = if source < structure.sums {
                sums = sums.wrapping_add(1);
                sum_reading(first_sum_word, task.resources.count())
            } else {
                let resource = structure.resources.row(source);
                let (is_travelled, rises_on_the_way) =
                    (request.is_travelled(resource.fact), request.rises_on_the_way(source));
                Resource {
                    is_travelled,
                    rises_on_the_way,
                    ..fact_reading(task, &request.fact(resource.fact), resource.side)
                }
            };
            let number = task.resources.push(Resource {
                source,
                is_wanted: self.wanted.contains(source),
                is_unlimited: self.unlimited.contains(source),
                is_enforced: self.enforced.contains(source),
                ..reading
            });
            task.numbers[source] = number;
            if self.unlimited.contains(source) {
                task.unlimited.push(number);
            }
        }
        task.summary.width = first_sum_word.wrapping_add(sums.div_ceil(2));
        (0..sums).for_each(|sum| self.list_terms(request, task, sum));
    }

    /// Only those that the task's rules write. The others go into the sum's offset.
    fn list_terms(&mut self, request: &Request<'_>, task: &mut Task<'_>, sum: u32) {
        let (first, declared) = (task.terms.count(), self.conditions.sums[task.resources[sum].source]);
        let mut offset = declared.least.wrapping_neg();
        for addend in self.conditions.addends.span(declared.addends) {
            let fact = request.fact(addend.fact);
            if !self.written.contains(addend.fact) {
                offset = offset.wrapping_add(addend.weight.wrapping_mul(request.stored(&fact).into()));
                continue;
            }
            let helper = task.number_of(resource_of(request, &fact, if addend.weight > 0 { RISE } else { ROOM }));
            let term = Term {
                weight: addend.weight,
                stored: task.stored(&fact),
                sum,
                helper,
                next: self.first_terms[addend.fact],
            };
            self.first_terms[addend.fact] = Some(task.terms.push(term));
        }
        (task.sum_offsets[sum], task.resources[sum].terms) = (offset, task.terms.since(first));
    }

    fn number_goals(&self, task: &mut Task<'_>) {
        for goal in 0..task.goals.count() {
            task.goals[goal].wants = self.list_wants(task, task.goals[goal].wants);
        }
        task.summary.never =
            Goal { wants: self.list_wants(task, self.never.levels), tests: self.never.tests, number: NONE };
    }

    /// One for each resource.
    fn list_wants(&self, task: &mut Task<'_>, levels: Span) -> Span {
        let (first, wants) = (task.wants.count(), &mut task.wants);
        for &Want { resource, level } in self.conditions.levels.span(levels) {
            let (resource, listed) = (task.numbers[resource], wants.since(first));
            match wants.span_mut(listed).iter_mut().find(|earlier| earlier.resource == resource) {
                Some(earlier) => earlier.level = earlier.level.max(level),
                None => _ = wants.push(Want { resource, level }),
            }
        }
        wants.since(first)
    }
}

fn sum_reading(first_word: u32, sum: u32) -> Resource {
    let gauge = Gauge {
        word: first_word.wrapping_add(sum / 2) as u16,
        shift: (sum % 2 * 32) as u8,
        mask: u32::MAX,
        ..Gauge::BLANK
    };
    Resource { gauge, is_count: true, is_room: true, is_sum: true, ..Resource::BLANK }
}

fn fact_reading(task: &Task<'_>, fact: &Fact, side: u32) -> Resource {
    let (stored, is_room) = (task.stored(fact), !fact.has_variants && side == ROOM);
    let gauge = match () {
        () if fact.has_variants => Gauge { is_variant: true, base: side, ..stored },
        () if is_room => Gauge { flip: u32::MAX, base: fact.top.wrapping_add(1), ..stored },
        () => stored,
    };
    Resource { gauge, is_count: !fact.has_variants && fact.top > 1, is_room, ..Resource::BLANK }
}

impl Task<'_> {
    fn clear(&mut self, request: &Request<'_>) {
        *self.summary =
            Summary { owes: request.owed.is_some(), has_journeys: request.travel.is_some(), ..Summary::BLANK };
        *self.ways.routes = Blank::BLANK;
        self.timing.clear();

        self.whole_start.assign(request.start);
        self.word_places.all_mut().fill(0);
        self.resources.clear();
        self.operators.clear();
        self.inputs.clear();
        self.outputs.clear();
        self.producers.clear();
        self.users.clear();
        self.reads.clear();
        self.unlimited.clear();
        self.goals.clear();
        self.wants.clear();
        self.tests.clear();
        self.terms.clear();
        self.places.clear();
        self.sites.clear();
        self.start.clear();
        self.kept_words.clear();
        self.changes.clear();
        self.assignments.clear();
    }

    /// The other lists have a row for each thing in the domain.
    fn has_overflowed(&self) -> bool {
        self.inputs.has_overflowed()
            || self.outputs.has_overflowed()
            || self.reads.has_overflowed()
            || self.tests.has_overflowed()
            || self.changes.has_overflowed()
    }

    fn keep_word(&mut self, word: u32) {
        if self.word_places[word] == 0 {
            self.word_places[word] = self.kept_words.push(word).wrapping_add(1);
        }
    }

    /// Reads the stored value of a fact whose word is kept.
    pub(super) fn stored(&self, fact: &Fact) -> Gauge {
        Gauge { word: self.word_places[fact.word] as u16, shift: fact.shift as u8, mask: fact.mask, ..Gauge::BLANK }
    }

    /// Lists the producers and the users of each resource.
    fn index_links(&mut self) {
        for output in self.outputs.all() {
            let listed = &mut self.resources[output.resource].producers;
            listed.end = listed.end.wrapping_add(1);
            self.producers.push(0);
        }
        for need in self.inputs.all().iter().filter(|input| !input.is_limit) {
            let listed = &mut self.resources[need.resource].users;
            listed.end = listed.end.wrapping_add(1);
            self.users.push(0);
        }
        self.resources.all_mut().iter_mut().for_each(|resource| resource.is_used_up = resource.is_count);
        for need in self.inputs.all().iter().filter(|input| !input.is_limit && input.most_taken == 0) {
            self.resources[need.resource].is_used_up = false;
        }
        let mut next = [0u32; 2];
        for resource in self.resources.all_mut() {
            for (listed, next) in [&mut resource.producers, &mut resource.users].into_iter().zip(&mut next) {
                (*listed, *next) = (Span { start: *next, end: *next }, next.wrapping_add(listed.end));
            }
        }
        let append = |list: &mut List<'_, u32>, listed: &mut Span, row| {
            list[listed.end] = row;
            listed.end = listed.end.wrapping_add(1);
        };
        for (row, output) in (0..u32::MAX).zip(self.outputs.all()) {
            append(&mut self.producers, &mut self.resources[output.resource].producers, row);
        }
        for (row, need) in (0..u32::MAX).zip(self.inputs.all()).filter(|(_, input)| !input.is_limit) {
            append(&mut self.users, &mut self.resources[need.resource].users, row);
        }
    }

    fn lay_out_start(&mut self) {
        self.start.push(0);
        for &word in self.kept_words.all() {
            self.start.push(self.whole_start[word]);
        }
        (self.start.count()..self.summary.width).for_each(|_| _ = self.start.push(0));
        super::step::count_sums(self.resources.all(), self.terms.all(), self.sum_offsets.all(), self.start.all_mut());
    }
}
