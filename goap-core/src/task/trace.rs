//! Traces back from the goals to the resources and the rules that can help them, whatever the amounts.

use super::conditions::{Clause, Conditions, ConditionsRoom, Rest, resource_of};
use super::detours::Lessons;
use super::model::{Goal, Test};
use super::{Context, Request, Task, Want};
use crate::memory::{Blank, for_each, records, room};
use goap_shared::structure::{Effect, Fact, NONE, RISE, ROOM, Rule, Span, effect};

/// The work of looking at a rule, and at each of its conditions.
const WORK_PER_RULE: u32 = 6;
const WORK_PER_LIMIT: u32 = 5;
pub(super) const WORK_PER_FORMULA: u32 = 24;

/// What the start has enough of for so many runs is taken to last, until it is found not to.
const LASTING_RUNS: u32 = 12;

/// So is whatever the start has any of, if more rules than this raise it. Tracing money takes in the whole domain.
const MANY_PRODUCERS: usize = 32;

records! {
    /// A rule that is part of the task.
    pub struct Admitted {
        pub clause: Clause,
        pub added_cost: u32,
    }

    /// The task's place bit and sites for one of the domain's targets.
    pub struct Destination {
        pub place: u64,
        pub sites: Span,
    }

    /// What one rule's effects add to a sum.
    pub struct SumChange {
        pub least: i64,
        pub most: i64,
        pub usual: i64,
        pub sum: u32,
        pub is_irregular: bool,
    }
}

room! {
    /// Makes a query's task. All its numbers are the domain's.
    pub struct Specialiser in SpecialiserRoom {
        values {
            /// How often the search has found a condition in its way.
            pub obstacles: u8,
            /// Whether the relaxed task is to leave nothing out.
            pub enforces_all: bool,
            pub(super) never: Clause,
            pub(super) lessons: Lessons,
        }
        tables {
            pub(super) rules: [Admitted; Rules],
            /// For each fact that the task writes, its first term in the task's sums.
            pub(super) first_terms: [Option<u32>; Facts],
            pub(super) destinations: [Destination; Sites],
        }
        lists {
            pub(super) sum_changes: [SumChange; Sums],
        }
        sets {
            /// The resources whose limits count in the relaxed task, and those of which any amount may help.
            pub(super) enforced: ResourceWords,
            pub(super) unlimited: ResourceWords,
            pub(super) wanted: ResourceWords,
            pub(super) pending: ResourceWords,
            /// The rules that have been looked at, those that can help, and those of them with a computed effect.
            seen: RuleWords,
            pub(super) admitted: RuleWords,
            pub(super) computing: RuleWords,
            /// The facts that admitted rules write, and those that can tell their states apart.
            pub(super) written: FactWords,
            pub(super) read: FactWords,
        }
        parts {
            pub(super) conditions: Conditions in ConditionsRoom,
        }
    }
}

/// The rule that stands for `never`.
fn never_rule(request: &Request<'_>) -> Rule {
    request.structure.rules.row((request.structure.rules.count() as u32).wrapping_sub(1))
}

fn is_likely_to_last(request: &Request<'_>, resource: u32, needs: u32) -> bool {
    let declared = request.structure.resources.row(resource);
    if resource < request.structure.sums || declared.side != RISE {
        return false;
    }
    let fact = request.fact(declared.fact);
    let level = if fact.has_variants || fact.top < LASTING_RUNS { 0 } else { request.stored(&fact) };
    level / LASTING_RUNS >= needs || level > 0 && declared.producers.range().len() > MANY_PRODUCERS
}

pub(super) fn is_computed(effect: &Effect) -> bool {
    matches!(effect.kind, effect::SHIFT | effect::ASSIGN)
}

impl Specialiser<'_> {
    /// Forgets what the last query enforced.
    pub fn begin_query(&mut self, request: &Request<'_>) {
        let resources = request.structure.resources.count() as u32;
        (*self.obstacles, *self.enforces_all, *self.lessons) =
            (0, false, Lessons { roads: request.first_roads(), ..Lessons::BLANK });
        self.enforced.reset(resources);
        self.unlimited.reset(resources);
        self.conditions.forget_sums();
    }

    /// Lists the task's goals and tests, whose levels still have the domain's numbers.
    pub(super) fn trace(&mut self, request: &Request<'_>, task: &mut Task<'_>, cx: &mut Context<'_>) {
        let structure = request.structure;
        for set in [&mut self.wanted, &mut self.pending] {
            set.reset(structure.resources.count() as u32);
        }
        for set in [&mut self.seen, &mut self.admitted, &mut self.computing] {
            set.reset(structure.rules.count() as u32);
        }
        self.conditions.levels.clear();
        self.list_goals(request, task, cx);
        let never = self.conditions.of(request, &never_rule(request), &mut task.tests);
        *self.never = never.unwrap_or(Clause::BLANK);
        // No step can be taken at all.
        if never.is_none() {
            return;
        }
        let is_start_allowed = self.is_start_allowed(request);
        if *self.enforces_all || !is_start_allowed {
            self.enforce_never(request.structure, task);
        }
        // Every state of a plan is then allowed, and so is the last.
        if is_start_allowed {
            let never = self.conditions.levels.span(self.never.levels);
            task.goals.retain(|goal| !never.iter().any(|&want| self.conditions.rule_out(request, goal.wants, want)));
        }
        // A rule can be stopped by one of these without having it among its own conditions.
        for row in self.never.levels.numbers() {
            let resource = self.conditions.levels[row].resource;
            if self.enforced.contains(resource) {
                self.want(resource);
            }
        }
        for rule in request.owed.map_or(Span::EMPTY, |action| structure.actions.row(action)).numbers() {
            self.consider(request, rule, task, cx);
        }
        loop {
            self.trace_journeys(request, task, cx);
            for_each!(resource in self.unlimited => { self.want(resource) });
            self.want_what_effects_read(request);
            if self.pending.is_empty() {
                return;
            }
            while let Some(resource) = self.pending.pop() {
                self.consider_producers(request, resource, task, cx);
                if cx.work > cx.most_tracing {
                    return;
                }
            }
        }
    }

    fn is_start_allowed(&self, request: &Request<'_>) -> bool {
        let never = never_rule(request);
        let limits = never.limits.numbers().map(|row| Test { row, is_limit: true });
        limits
            .chain(never.tests.numbers().map(|row| Test { row, is_limit: false }))
            .all(|test| test.holds_at_start(request))
    }

    fn list_goals(&mut self, request: &Request<'_>, task: &mut Task<'_>, cx: &mut Context<'_>) {
        let structure = request.structure;
        if request.goals.is_none()
            && let Some(wants) = self.made_up_levels(request, task, cx)
        {
            task.goals.push(Goal { wants, tests: Span::EMPTY, number: NONE });
        }
        for number in request.declared_goals() {
            for rule in structure.rules.rows(structure.objectives.row(number).rules) {
                if let Some(clause) = self.conditions.of(request, &rule, &mut task.tests) {
                    let Clause { levels, tests } = self.spare_estimates(request, &rule, clause, task);
                    task.goals.push(Goal { wants: levels, tests, number });
                    self.enforce_tests(structure, task.tests.span(tests));
                }
            }
        }
        for row in task.goals.all().iter().flat_map(|goal| goal.wants.numbers()) {
            self.want(self.conditions.levels[row].resource);
        }
    }

    /// One for each resource, however many conditions there are. `None` if one of those can never hold.
    fn made_up_levels(&mut self, request: &Request<'_>, task: &mut Task<'_>, cx: &Context<'_>) -> Option<Span> {
        for limit in (0..usize::MAX).map_while(|position| cx.world.condition(position)) {
            let known = self.conditions.levels.count();
            match self.conditions.limit(request, &limit) {
                Rest::Nothing => {}
                Rest::Impossible => return None,
                Rest::Test => {
                    task.summary.has_loose_conditions = true;
                    let resources = request.structure.lists.rows(request.fact(limit.fact).resources);
                    resources.for_each(|resource| _ = self.unlimited.insert(resource));
                }
            }
            let levels = &mut self.conditions.levels;
            let new = [known, known.wrapping_add(1)].map(|row| (row < levels.count()).then(|| levels[row]));
            levels.truncate(known);
            for want in new.into_iter().flatten() {
                match levels.all_mut().iter_mut().find(|earlier| earlier.resource == want.resource) {
                    Some(earlier) => earlier.level = earlier.level.max(want.level),
                    None => _ = levels.push(want),
                }
            }
        }
        task.summary.has_loose_conditions |= self.drop_levels_on_the_way(request, 0);
        Some(self.conditions.levels.since(0))
    }

    fn want(&mut self, resource: u32) {
        if self.wanted.insert(resource) {
            self.pending.insert(resource);
        }
    }

    fn want_all(&mut self, request: &Request<'_>, list: Span) {
        request.structure.lists.rows(list).for_each(|resource| self.want(resource));
    }

    fn consider_producers(&mut self, request: &Request<'_>, resource: u32, task: &mut Task<'_>, cx: &mut Context<'_>) {
        let structure = request.structure;
        if resource < structure.sums {
            for row in self.conditions.sums[resource].addends.numbers() {
                let addend = self.conditions.addends[row];
                self.want(resource_of(
                    request,
                    &request.fact(addend.fact),
                    if addend.weight > 0 { RISE } else { ROOM },
                ));
            }
        }
        for rule in structure.lists.rows(structure.resources.row(resource).producers) {
            self.consider(request, rule, task, cx);
        }
    }

    pub(super) fn consider(&mut self, request: &Request<'_>, number: u32, task: &mut Task<'_>, cx: &mut Context<'_>) {
        if !self.seen.insert(number) {
            return;
        }
        let (structure, rule) = (request.structure, request.structure.rules.row(number));
        if !request.allows(rule.action) {
            return;
        }
        let count = |span: Span, each: u32| (span.range().len() as u32).wrapping_mul(each);
        cx.spend(
            count(rule.limits, WORK_PER_LIMIT)
                .wrapping_add(count(rule.tests, WORK_PER_FORMULA))
                .wrapping_add(WORK_PER_RULE),
        );
        let Some(clause) = self.conditions.of(request, &rule, &mut task.tests) else { return };
        let is_offered = rule.target.checked_sub(1).is_none_or(|target| !cx.world.sites(target).is_empty());
        let Some(added_cost) = is_offered.then(|| cx.world.added_cost(rule.action)).flatten() else { return };
        self.rules[number] = Admitted { clause, added_cost };
        self.admitted.insert(number);
        if structure.effects.rows(rule.effects).any(|each| is_computed(&each)) {
            self.computing.insert(number);
        }
        for row in clause.levels.numbers() {
            let Want { resource, level } = self.conditions.levels[row];
            if self.wanted.contains(resource) && !*self.enforces_all {
                continue;
            }
            let is_limit = self.is_room_for_gain(request, &rule, resource)
                || is_likely_to_last(request, resource, level)
                || request.is_in_time(resource, level);
            if is_limit && *self.enforces_all {
                self.enforced.insert(resource);
            }
            if !is_limit || self.enforced.contains(resource) {
                self.want(resource);
            }
        }
        if rule.cost_formula != NONE {
            self.want_all(request, structure.formulas.row(rule.cost_formula).falls_with);
        }
        // A test that fails at the start is sure to be in the way of any plan that takes the rule.
        let tests = task.tests.span(clause.tests);
        if *self.enforces_all || !rule.spares_only_itself && !tests.iter().all(|test| test.holds_at_start(request)) {
            self.enforce_tests(structure, tests);
        }
    }

    /// Whether the rule asks for `resource` only so that its own gain fits.
    pub(super) fn is_room_for_gain(&self, request: &Request<'_>, rule: &Rule, resource: u32) -> bool {
        let structure = request.structure;
        let fills = |fact| structure.effects.rows(rule.effects).any(|each| each.fact == fact && each.fills_room);
        if resource < structure.sums {
            let mut addends = self.conditions.addends.span(self.conditions.sums[resource].addends).iter();
            return addends.clone().all(|addend| addend.weight < 0) && addends.any(|addend| fills(addend.fact));
        }
        let resource = structure.resources.row(resource);
        resource.side == ROOM && fills(resource.fact)
    }

    /// The lists of resources of which more can make a computed effect leave more of something wanted.
    pub(super) fn read_by(&self, request: &Request<'_>, effect: &Effect) -> [Span; 2] {
        let (fact, formula): (Fact, _) = (request.fact(effect.fact), request.structure.formulas.row(effect.value));
        let is_wanted = |side| self.wanted.contains(resource_of(request, &fact, side));
        let [rises, falls] = match fact.has_variants {
            true => [(0..=fact.top).any(is_wanted); 2],
            false => [is_wanted(RISE), is_wanted(ROOM)],
        };
        [(rises, formula.rises_with), (falls, formula.falls_with)]
            .map(|(helps, list)| if helps { list } else { Span::EMPTY })
    }

    fn want_what_effects_read(&mut self, request: &Request<'_>) {
        let structure = request.structure;
        for_each!(rule in self.computing => {
            for effect in structure.effects.rows(structure.rules.row(rule).effects).filter(is_computed) {
                self.read_by(request, &effect).into_iter().for_each(|list| self.want_all(request, list));
            }
        });
    }
}
