//! What an inspector and a recorder are both told between frames.

use crate::record::event::RecordedEvent;
use crate::record::key::AgentKey;
use crate::record::toll::{Toll, goal_number};
use crate::server::api::Api;
use goap_core::{Agent, Domain, Event, SearchStats};

impl Api {
    pub(crate) fn record<D: Domain, T>(
        &self,
        id: u64,
        agent: &Agent<D, T>,
        events: impl IntoIterator<Item = Event<D>>,
    ) {
        let events: Vec<_> = events.into_iter().collect();
        if !events.is_empty() {
            let (key, tick) = (AgentKey { domain: self.domains.number_of(agent.domain()), id }, self.store.next_tick());
            let recorded = events.iter().map(|&event| RecordedEvent::of(tick, agent, event)).collect();
            let searches = events.iter().filter_map(|&event| Toll::of_event(key, agent.domain(), event));
            self.store.add_events(key, recorded, searches);
        }
    }

    pub(crate) fn charge<D: Domain, T>(&self, id: u64, agent: &Agent<D, T>, before: SearchStats, after: SearchStats) {
        let expansions = after.expansions.wrapping_sub(before.expansions);
        if expansions > 0 {
            let key = AgentKey { domain: self.domains.number_of(agent.domain()), id };
            let (waiting, current) = (Toll::of_wait(key, agent), goal_number(agent));
            self.store.note(|journal| journal.charge(key, expansions, waiting, current));
        }
    }
}
