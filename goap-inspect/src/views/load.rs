//! The planner's load: in all, by goal, and for the agents that take the most.

use super::catalog::Catalog;
use crate::record::key::AgentKey;
use crate::record::scene::Scene;
use crate::record::toll::Item;
use crate::store::load::{Amounts, Load};
use serde_json::{Value as Json, json};
use std::cmp::Reverse;
use std::collections::BTreeMap;

const MOST_ROWS: usize = 12;

/// `first` is the first tick that the game or its recording has.
pub fn describe(load: &Load, scene: &Scene, first: u64, catalogs: &[&Catalog]) -> Json {
    let (mut all, mut goals, mut agents) = (Amounts::default(), BTreeMap::new(), BTreeMap::new());
    for (agent, goal, amounts) in load.entries() {
        for sum in [&mut all, goals.entry((agent.domain, goal)).or_default(), agents.entry(agent).or_default()] {
            sum.iter_mut().zip(amounts).for_each(|(sum, amount)| *sum += amount);
        }
    }
    let name = |key: AgentKey| {
        let domain = catalogs.get(key.domain).map_or("", |catalog| catalog.name);
        scene.find(key).map_or_else(|| format!("{domain} {}", key.id), |agent| agent.label(domain))
    };
    json!({
        "ticks": scene.tick.saturating_add(1).saturating_sub(Load::first_tick(scene.tick).max(first)),
        "all": all,
        "goals": heaviest(goals).map(|((domain, goal), amounts)| json!([domain, goal, amounts])).collect::<Json>(),
        "agents": heaviest(agents).map(|(key, amounts)| json!([key, name(key), amounts])).collect::<Json>(),
    })
}

fn heaviest<K>(rows: BTreeMap<K, Amounts>) -> impl Iterator<Item = (K, Amounts)> {
    let mut rows = Vec::from_iter(rows);
    rows.sort_by_key(|(_, amounts)| Reverse((amounts[Item::Expansions as usize], amounts.iter().sum::<u64>())));
    rows.into_iter().take(MOST_ROWS)
}
