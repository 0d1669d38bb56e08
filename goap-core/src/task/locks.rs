//! The routes that no plan can change, since all that would change them lies behind a way that is barred.

use super::{Context, Request, Task};

impl Task<'_> {
    /// Only a task that may stop anywhere has each site by which a way can lead.
    pub(super) fn rule_out_locked_routes(&mut self, request: &Request<'_>, cx: &mut Context<'_>) {
        if !self.ways.routes.stops_anywhere || self.ways.routes.changeable == 0 {
            return;
        }
        let candidates = core::mem::take(&mut self.ways.routes.changeable);
        loop {
            while self.reach_further(cx) {}
            let workable = self.workable_routes(request) & candidates;
            if core::mem::replace(&mut self.ways.routes.changeable, workable) == workable {
                return;
            }
        }
    }

    /// Marks the sites that one journey leads to from those that are marked. Returns whether there were any.
    fn reach_further(&mut self, cx: &mut Context<'_>) -> bool {
        let (sites, mut has_grown) = (self.sites.count(), false);
        for to in 0..sites {
            let is_reached = |from: &u32| from.checked_sub(1).is_none_or(|site| self.sites[site].is_reached);
            let leads_there = |from| {
                cx.spend(1);
                self.travel(from, to.wrapping_add(1), cx).is_some()
            };
            if !self.sites[to].is_reached && (0..sites.wrapping_add(1)).filter(is_reached).any(leads_there) {
                (self.sites[to].is_reached, has_grown) = (true, true);
            }
        }
        has_grown
    }

    /// A bit for each route fact that journeys change, or that an operator does at a marked site or at none.
    fn workable_routes(&self, request: &Request<'_>) -> u8 {
        let can_run = |&row: &u32| {
            let sites = self.sites.span(self.operators[self.outputs[row].operator].sites);
            sites.is_empty() || sites.iter().any(|site| site.is_reached)
        };
        let can_give = |number| {
            let resource = &self.resources[number];
            resource.rises_on_the_way || self.producers.span(resource.producers).iter().any(can_run)
        };
        request.route_changes().zip(0..u8::BITS).fold(0, |workable, ((_, other), bit)| {
            workable | u8::from(other.and_then(|source| self.number_of(source)).is_some_and(can_give)).wrapping_shl(bit)
        })
    }
}
