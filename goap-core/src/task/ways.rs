//! The least that getting from one site to another takes, whatever a plan does on the way.
//!
//! The hooks promise that no detour is shorter than going direct, but only while the same routes are open, and
//! a journey's cost need not be in proportion to its distance. So the least is that of a shortest path by way of the
//! *stopovers*: the sites at which routes can change, or all of them.

use super::known::formula;
use super::{Context, Detours, Request, Roads, Task, fitted};
use crate::memory::{records, room};
use goap_shared::structure::NONE;

/// The work of asking for a journey and pricing it, and how many steps of a shortest path count as one unit.
const WORK_PER_WAY: u32 = 4;
const STEPS_PER_WORK: u32 = 4;

records! {
    struct Way {
        fare: u32,
        distance: u32,
    }

    pub struct Routes {
        /// A bit for each route fact that holds at the start, and for each that a plan can change.
        pub open: u8,
        pub changeable: u8,
        pub stops_anywhere: bool,
        pub roads: Roads,
        has_stopovers: bool,
    }
}

room! {
    pub struct Ways in WaysRoom {
        values {
            pub routes: Routes,
        }
        tables {
            /// A row for each origin, if there are stopovers.
            shortest: [Way; Ways],
        }
    }
}

impl Task<'_> {
    /// What the hooks say. Both count the task's sites from 1, and from 0 is from where the agent stands. `None` for a veto.
    #[inline]
    pub(super) fn distance(&self, from: u32, to: u32, open_routes: u8, cx: &mut Context<'_>) -> Option<u32> {
        match self.ways.routes.roads {
            Roads::Ignored => Some(0),
            _ => cx.world.travel(self.domain_site(from), self.domain_site(to), open_routes),
        }
    }

    #[inline]
    fn domain_site(&self, origin: u32) -> u32 {
        origin.checked_sub(1).map_or(0, |site| self.sites[site].number)
    }

    /// The domain's number for where `state` is.
    pub fn last_site(&self, state: &[u64]) -> u32 {
        self.domain_site(super::position::origin(state))
    }

    /// The least of that, whichever routes a plan has opened.
    #[inline]
    pub fn travel(&self, from: u32, to: u32, cx: &mut Context<'_>) -> Option<u32> {
        match self.ways.routes.changeable {
            0 => self.distance(from, to, self.ways.routes.open, cx),
            _ => self.best_combinations().filter_map(|open| self.distance(from, to, open, cx)).min(),
        }
    }

    /// Each set of routes that may be open during a plan.
    pub(super) fn combinations(&self) -> impl Iterator<Item = u8> + use<> {
        combinations(self.ways.routes.open, self.ways.routes.changeable)
    }

    /// Those of them under which a way may be at its shortest.
    fn best_combinations(&self) -> impl Iterator<Item = u8> + use<> {
        match *self.ways.routes {
            Routes { roads: Roads::AsTheyAre, open, changeable, .. } => combinations(open, changeable),
            Routes { open, changeable, .. } => combinations(open | changeable, 0),
        }
    }

    /// Whether there is a choice of routes to open. A sketch is blind to that, so first plans may be far from the best.
    pub fn has_many_doors(&self) -> bool {
        self.ways.routes.changeable.count_ones() > 1
    }

    fn has_shortest_ways(&self) -> bool {
        self.ways.routes.has_stopovers && self.ways.routes.roads != Roads::Ignored
    }

    /// The least that a plan pays between two different sites. `None` for a veto, which there may be a way round.
    #[inline]
    pub fn least_fare(&self, from: u32, to: u32, cx: &mut Context<'_>) -> Option<u32> {
        match self.summary.has_journeys {
            false => self.distance(from, to, 0, cx),
            true if self.has_shortest_ways() => Some(self.ways.shortest[self.cell(from, to)].fare),
            true => self.direct(from, to, cx).map(|way| way.fare),
        }
    }

    pub(super) fn least_distance(&self, from: u32, to: u32, cx: &mut Context<'_>) -> u32 {
        match self.has_shortest_ways() {
            _ if from == to => 0,
            true => self.ways.shortest[self.cell(from, to)].distance,
            false => self.travel(from, to, cx).unwrap_or(0),
        }
    }

    fn cell(&self, from: u32, to: u32) -> u32 {
        from.wrapping_mul(self.sites.count()).wrapping_add(to).wrapping_sub(1)
    }

    /// The least fare and the least distance of one journey.
    fn direct(&self, from: u32, to: u32, cx: &mut Context<'_>) -> Option<Way> {
        let cost = self.travel_rule().rule.cost_formula;
        let way = |open| {
            cx.spend(WORK_PER_WAY);
            let distance = self.distance(from, to, open, cx)?;
            let priced = || fitted(self.bounds_on_the_way(formula(self.structure(), cost), distance, None).low);
            Some(Way { fare: if distance == 0 || cost == NONE { distance } else { priced() }, distance })
        };
        self.best_combinations().filter_map(way).reduce(Way::least)
    }

    /// Notes which routes a plan can change and where, and finds the shortest paths (Floyd, "Algorithm 97", 1962).
    pub(super) fn find_ways(&mut self, request: &Request<'_>, cx: &mut Context<'_>) {
        self.find_stopovers();
        self.rule_out_locked_routes(request, cx);
        let (sites, stops_anywhere) = (self.sites.count(), self.ways.routes.stops_anywhere);
        // Until a veto has been in a plan's way, nothing has made sure that the ways round it are in the task.
        self.summary.has_untracked_places |= !stops_anywhere;
        self.ways.routes.has_stopovers = self.sites.all().iter().any(|site| site.is_stopover);
        if !self.has_shortest_ways() {
            return;
        }
        let vetoed = if stops_anywhere { u32::MAX - 1 } else { 0 };
        let pairs = (0..=sites).flat_map(|from| (1..=sites).map(move |to| (from, to)));
        for (from, to) in pairs.clone() {
            let way = if from == to { Some(Way { fare: 0, distance: 0 }) } else { self.direct(from, to, cx) };
            let cell = self.cell(from, to);
            self.ways.shortest[cell] = way.unwrap_or(Way { fare: vetoed, distance: vetoed });
        }
        for by in 1..=sites {
            if !self.sites[by.wrapping_sub(1)].is_stopover {
                continue;
            }
            cx.spend(sites.wrapping_mul(sites) / STEPS_PER_WORK);
            for (from, to) in pairs.clone() {
                let [cell, there, onward] = [self.cell(from, to), self.cell(from, by), self.cell(by, to)];
                let shortest = &mut self.ways.shortest;
                shortest[cell] = shortest[cell].least(shortest[there].and_then(shortest[onward]));
            }
        }
    }

    fn find_stopovers(&mut self) {
        let (structure, routes) = (self.structure, &mut *self.ways.routes);
        routes.stops_anywhere |= self.summary.detours == Detours::Included;
        self.ways.routes.open = self.open_routes(self.start.all());
        for (fact, bit) in structure.lists.rows(self.travel_rule().route_facts).zip(0..u8::BITS) {
            let is_open = self.ways.routes.open >> bit & 1 != 0;
            let sides = structure.lists.rows(structure.facts.row(fact).resources);
            for (source, opens) in sides.zip([true, false]) {
                let Some(resource) = self.number_of(source).map(|number| self.resources[number]) else { continue };
                let is_given = !resource.producers.is_empty() || resource.rises_on_the_way;
                self.ways.routes.changeable |= u8::from(is_given && opens != is_open) << bit;
                self.ways.routes.stops_anywhere |= resource.rises_on_the_way;
                for &row in self.producers.span(resource.producers) {
                    let sites = self.operators[self.outputs[row].operator].sites;
                    self.ways.routes.stops_anywhere |= sites.is_empty();
                    self.sites.span_mut(sites).iter_mut().for_each(|site| site.is_stopover = true);
                }
            }
        }
        let Routes { stops_anywhere, changeable, .. } = *self.ways.routes;
        self.sites
            .all_mut()
            .iter_mut()
            .for_each(|site| site.is_stopover = stops_anywhere || site.is_stopover && changeable != 0);
    }
}

fn combinations(open: u8, changeable: u8) -> impl Iterator<Item = u8> {
    let subsets = core::iter::successors(Some(changeable), move |&subset| Some(subset.checked_sub(1)? & changeable));
    subsets.map(move |changed| open ^ changed)
}

impl Way {
    fn least(self, other: Self) -> Self {
        Self { fare: self.fare.min(other.fare), distance: self.distance.min(other.distance) }
    }

    fn and_then(self, other: Self) -> Self {
        Self { fare: self.fare.saturating_add(other.fare), distance: self.distance.saturating_add(other.distance) }
    }
}
