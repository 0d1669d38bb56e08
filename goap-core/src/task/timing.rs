//! What a task knows of the facts that journeys change: clocks, tanks and their like.

use super::deadlines::Deadline;
use super::grades::Grade;
use super::trace::Specialiser;
use super::{Context, Gauge, Request, Task};
use crate::memory::{Blank, records, room};

records! {
    /// A fact that journeys change, and that the task's states hold.
    pub struct Travelled {
        /// The row of the journeys' effect on it.
        pub effect: u32,
        pub stored: Gauge,
    }
}

room! {
    pub struct Timing in TimingRoom {
        tables {
            /// Per operator: one that [waits](super::waits) until it can run.
            pub(super) waits: [Option<u32>; TimedRules],
            /// Per word of a state, the bits of the facts that have no grade.
            pub(super) ungraded: [u64; TimedWords],
        }
        lists {
            pub(super) travelled: [Travelled; Travelled],
            pub(super) grades: [Grade; Travelled],
            /// By resource, and then by place.
            pub(super) deadlines: [Deadline; TimedRules],
            /// The operators that make journeys cheaper, or give what they use up.
            pub aids: [u32; TimedRules],
        }
    }
}

impl Timing<'_> {
    pub(super) fn clear(&mut self) {
        self.travelled.clear();
        self.grades.clear();
        self.deadlines.clear();
        self.aids.clear();
    }
}

impl Specialiser<'_> {
    /// Completes a task that has journeys.
    pub(super) fn time(&mut self, request: &Request<'_>, task: &mut Task<'_>, cx: &mut Context<'_>) {
        let (Some(travel), structure) = (request.travel, request.structure) else { return };
        for effect in travel.rule.effects.numbers() {
            let fact = structure.effects.row(effect).fact;
            if self.read.contains(fact) {
                let stored = task.stored(&request.fact(fact));
                task.timing.travelled.push(Travelled { effect, stored });
            }
        }
        task.ways.routes.stops_anywhere = self.lessons.was_vetoed || !travel.is_cost_direct;
        task.ways.routes.roads = self.lessons.roads;
        task.find_ways(request, cx);
        task.find_deadlines(request);
        task.timing.waits.first_mut(task.operators.count()).fill(Blank::BLANK);
        self.find_grades(request, task, cx);
        task.find_aids(request);
    }
}

impl Task<'_> {
    /// Whether plans can run out of something that journeys use up.
    #[inline]
    pub fn is_timed(&self) -> bool {
        self.summary.has_journeys && self.unlimited.all().iter().any(|&resource| self.resources[resource].is_travelled)
    }

    fn find_aids(&mut self, request: &Request<'_>) {
        let (structure, travel) = (request.structure, self.travel_rule());
        let facts = [travel.route_facts, travel.priced_by, travel.touched].map(|list| structure.lists.rows(list));
        for source in facts.into_iter().flatten().flat_map(|fact| structure.lists.rows(request.fact(fact).resources)) {
            let Some(resource) = self.number_of(source).map(|number| self.resources[number]) else { continue };
            for &row in self
                .producers
                .span(resource.producers)
                .iter()
                .filter(|_| resource.is_unlimited && !resource.rises_on_the_way)
            {
                let operator = self.outputs[row].operator;
                if !self.timing.aids.all().contains(&operator) {
                    self.timing.aids.push(operator);
                }
            }
        }
    }
}
