//! What journeys add to a task: the operators that ease them, and at worst every action that has a target.
//!
//! An action that is of no use can still be worth its journey: to pass the time, to get round a veto, or to cut a
//! long way into short ones. Such a step is a *detour*. No cheapest relaxed plan needs one while going direct is never
//! worse in anything that the relaxed task counts. Otherwise a search that has to prove its answer includes them all.

use super::conditions::Clause;
use super::model::Test;
use super::trace::{Specialiser, is_computed};
use super::{Context, Request, Task};
use crate::memory::{Blank, records};
use goap_shared::structure::{Limit, NONE, RISE, Rule, Span, Travel};

/// A domain with no more rules than this has little to gain from leaving detours out.
const FEW_RULES: usize = 64;

/// Each route that a plan can change doubles the questions to the hooks, and the states.
const FEW_ROUTES: usize = 2;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Detours {
    Useless,
    /// They may help. What a search proves then holds only of the plans without them.
    LeftOut,
    Included,
}

impl Blank for Detours {
    const BLANK: Self = Self::Useless;
}

/// What a task takes the hooks to say. With any but the first it leaves detours out, and what it proves is in doubt.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Roads {
    AsTheyAre,
    /// That opening a route never lengthens a way. The estimates then ask about one set of open routes, and not about all.
    BestOpen,
    /// That there is no distance anywhere. Its plans are not plans of the domain.
    Ignored,
}

impl Blank for Roads {
    const BLANK: Self = Self::AsTheyAre;
}

records! {
    /// What a query has learnt about its journeys.
    pub struct Lessons {
        /// Whether one has been refused, so that the relaxed task counts their conditions.
        pub was_refused: bool,
        pub was_vetoed: bool,
        pub includes_detours: bool,
        pub roads: Roads,
    }
}

impl Request<'_> {
    fn lists(&self, list: impl FnOnce(&Travel) -> Span, number: u32) -> bool {
        self.travel.as_ref().is_some_and(|travel| self.structure.lists.rows(list(travel)).any(|each| each == number))
    }

    /// Whether journeys may raise one of the domain's resources.
    pub(super) fn rises_on_the_way(&self, resource: u32) -> bool {
        self.lists(|travel| travel.raised, resource)
    }

    pub(super) fn is_travelled(&self, fact: u32) -> bool {
        self.travel.is_some_and(|travel| self.structure.effects.rows(travel.rule.effects).any(|each| each.fact == fact))
    }

    pub(super) fn moves_directly(&self, fact: u32) -> bool {
        self.lists(|travel| travel.direct, fact)
    }

    /// Whether a level is one of a window or a tank, and is met at the start. Few plans come near its end.
    pub(super) fn is_in_time(&self, resource: u32, level: u32) -> bool {
        if self.travel.is_none() || resource < self.structure.sums {
            return false;
        }
        let declared = self.structure.resources.row(resource);
        let fact = self.fact(declared.fact);
        let at_start =
            if declared.side == RISE { self.stored(&fact) } else { fact.top.saturating_sub(self.stored(&fact)) };
        let is_stock = declared.side == RISE && !self.rises_on_the_way(resource);
        !fact.has_variants && !is_stock && self.is_travelled(declared.fact) && at_start >= level
    }

    fn resources_of(&self, fact: u32) -> impl Iterator<Item = u32> + Clone {
        self.structure.lists.rows(self.fact(fact).resources)
    }

    /// For each route fact, whether it holds at the start, and the resource that its other value is.
    pub(super) fn route_changes(&self) -> impl Iterator<Item = (bool, Option<u32>)> {
        self.travel.iter().flat_map(|travel| self.structure.lists.rows(travel.route_facts)).map(|fact| {
            let is_open = self.stored(&self.fact(fact)) != 0;
            let other = self.resources_of(fact).zip([true, false]).find(|&(_, opens)| opens != is_open);
            (is_open, other.map(|(resource, _)| resource))
        })
    }

    /// What its first task supposes.
    pub(super) fn first_roads(&self) -> Roads {
        let can_be_given = |&resource: &u32| !self.structure.resources.row(resource).producers.is_empty();
        let changes = self.route_changes().filter_map(|(_, other)| other).filter(can_be_given);
        let has_many = self.effort.is_some() && changes.fold(0, |count: usize, _| count.wrapping_add(1)) > FEW_ROUTES;
        if has_many { Roads::BestOpen } else { Roads::AsTheyAre }
    }

    /// The resources of which more can make a limit hold.
    pub(super) fn easing(&self, limit: Limit) -> impl Iterator<Item = u32> {
        let fact = self.fact(limit.fact);
        let is_plain = !limit.is_outside && !fact.has_variants;
        let is_idle = move |side| is_plain && if side == RISE { limit.low == 0 } else { limit.high >= fact.top };
        self.resources_of(limit.fact)
            .zip(0..u32::MAX)
            .filter(move |&(_, side)| !is_idle(side))
            .map(|(resource, _)| resource)
    }
}

impl Specialiser<'_> {
    /// Any amount of what journeys draw on may help, since no operator's runs say how much they take.
    pub(super) fn trace_journeys(&mut self, request: &Request<'_>, task: &mut Task<'_>, cx: &mut Context<'_>) {
        let (Some(travel), structure) = (request.travel, request.structure) else { return };
        if self.lessons.includes_detours {
            let actions = structure.actions.rows(Span { start: 0, end: structure.actions.count() as u32 });
            for number in actions.flat_map(Span::numbers).filter(|&number| structure.rules.row(number).target != 0) {
                self.consider(request, number, task, cx);
            }
        }
        if self.lessons.roads != Roads::Ignored && self.has_destinations(request) {
            if self.lessons.roads == Roads::BestOpen {
                let openings = request.route_changes().filter_map(|(is_open, other)| other.filter(|_| !is_open));
                openings.for_each(|opening| _ = self.unlimited.insert(opening));
            } else {
                let routes = structure.lists.rows(travel.route_facts).flat_map(|fact| request.resources_of(fact));
                routes.for_each(|resource| _ = self.unlimited.insert(resource));
            }
            if travel.rule.cost_formula != NONE {
                self.want_without_limit(request, structure.formulas.row(travel.rule.cost_formula).falls_with);
            }
        }
        if self.lessons.was_refused {
            let limits = structure.limits.rows(travel.rule.limits).flat_map(|limit| request.easing(limit));
            limits.for_each(|resource| _ = self.unlimited.insert(resource));
            structure
                .formulas
                .rows(travel.rule.tests)
                .for_each(|test| self.want_without_limit(request, test.rises_with));
            self.enforce_never(structure, task);
        }
        for effect in structure.effects.rows(travel.rule.effects) {
            for resource in request.resources_of(effect.fact).filter(|&resource| self.wanted.contains(resource)) {
                self.unlimited.insert(resource);
                self.enforced.insert(resource);
            }
            if is_computed(&effect) {
                self.read_by(request, &effect).into_iter().for_each(|list| self.want_without_limit(request, list));
            }
        }
    }

    fn want_without_limit(&mut self, request: &Request<'_>, list: Span) {
        request.structure.lists.rows(list).for_each(|resource| _ = self.unlimited.insert(resource));
    }

    fn has_destinations(&self, request: &Request<'_>) -> bool {
        self.admitted.iter().any(|rule| request.structure.rules.row(rule).target != 0)
    }

    /// The estimates must not count on actions for what a journey may give, so a goal that asks for that is left to its tests.
    pub(super) fn spare_estimates(
        &mut self,
        request: &Request<'_>,
        rule: &Rule,
        goal: Clause,
        task: &mut Task<'_>,
    ) -> Clause {
        if !self.drop_levels_on_the_way(request, goal.levels.start) {
            return goal;
        }
        task.tests.truncate(goal.tests.start);
        let limits = rule.limits.numbers().map(|row| Test { row, is_limit: true });
        let all = limits.chain(rule.tests.numbers().map(|row| Test { row, is_limit: false }));
        all.for_each(|test| _ = task.tests.push(test));
        Clause { levels: self.conditions.levels.since(goal.levels.start), tests: task.tests.since(goal.tests.start) }
    }

    /// Of the levels from row `first` on, drops those that journeys may raise. Returns whether there were any.
    pub(super) fn drop_levels_on_the_way(&mut self, request: &Request<'_>, first: u32) -> bool {
        if request.travel.is_none() {
            return false;
        }
        let (count, mut rows) = (self.conditions.levels.count(), 0..u32::MAX);
        self.conditions.levels.retain(|level| {
            let is_dropped = rows.next() >= Some(first) && request.rises_on_the_way(level.resource);
            if is_dropped {
                self.unlimited.insert(level.resource);
            }
            !is_dropped
        });
        self.conditions.levels.count() < count
    }

    /// For what has been traced. If it changes to [`Detours::Included`], that must be traced again.
    pub(super) fn judge_detours(&mut self, request: &Request<'_>) -> Detours {
        match request.travel {
            _ if self.lessons.includes_detours => Detours::Included,
            _ if self.lessons.roads == Roads::Ignored => Detours::LeftOut,
            _ if self.lessons.roads == Roads::BestOpen && self.has_destinations(request) => Detours::LeftOut,
            Some(travel) if self.may_detours_help(request, &travel) => {
                if request.effort.is_some() && request.structure.rules.count() > FEW_RULES {
                    return Detours::LeftOut;
                }
                self.include_detours();
                Detours::Included
            }
            _ => Detours::Useless,
        }
    }

    /// The next task is the whole problem, with nothing relaxed.
    pub fn include_detours(&mut self) {
        *self.enforces_all = true;
        *self.lessons =
            Lessons { was_refused: true, was_vetoed: true, includes_detours: true, roads: Roads::AsTheyAre };
    }

    /// The next task starts afresh, with no journeys.
    pub fn ignore_roads(&mut self, request: &Request<'_>) {
        self.begin_query(request);
        self.lessons.roads = Roads::Ignored;
    }

    /// Whether a journey may give something that the latest task wants, such as a later hour.
    pub fn may_journeys_help(&self, request: &Request<'_>) -> bool {
        let mut raised = request.travel.iter().flat_map(|travel| request.structure.lists.rows(travel.raised));
        raised.any(|resource| self.wanted.contains(resource))
    }

    fn may_detours_help(&self, request: &Request<'_>, travel: &Travel) -> bool {
        let structure = request.structure;
        let is_wanted = |fact| request.resources_of(fact).any(|resource| self.wanted.contains(resource));
        let mut counted =
            structure.effects.rows(travel.rule.effects).map(|effect| effect.fact).filter(|&fact| is_wanted(fact));
        let is_minded = self.lessons.was_refused || counted.clone().next().is_some();
        let bears_on_journeys = |fact| {
            request.lists(|travel| travel.route_facts, fact)
                || request.lists(|travel| travel.priced_by, fact)
                || is_minded && request.lists(|travel| travel.touched, fact)
        };
        // It may pay to take such a step half way.
        let is_for_anywhere = |rule: Rule| {
            rule.target == 0 && structure.effects.rows(rule.effects).any(|effect| bears_on_journeys(effect.fact))
        };
        self.may_journeys_help(request)
            || self.has_destinations(request)
                && (self.lessons.was_vetoed
                    || !travel.is_cost_direct
                    || self.lessons.was_refused && !travel.are_conditions_direct
                    || counted.any(|fact| !request.moves_directly(fact))
                    || self.admitted.iter().any(|rule| is_for_anywhere(structure.rules.row(rule))))
    }

    /// Adds the facts that journeys read to those that tell states apart.
    pub(super) fn note_journeys(&mut self, request: &Request<'_>) {
        let (Some(travel), structure) = (request.travel, request.structure) else { return };
        for effect in structure.effects.rows(travel.rule.effects) {
            self.written.insert(effect.fact);
            self.first_terms[effect.fact] = None;
        }
        let limited = structure.limits.rows(travel.rule.limits).map(|limit| limit.fact);
        for fact in structure.lists.rows(travel.route_facts).chain(limited) {
            if !request.fact(fact).resources.is_empty() {
                self.read.insert(fact);
            }
        }
        for row in travel.rule.tests.numbers().chain(Some(travel.rule.cost_formula).filter(|&row| row != NONE)) {
            self.note_formula(request, row);
        }
    }
}
