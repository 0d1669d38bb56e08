//! What a scene takes over from the one before: the agents that have left, and how long each step has run.

use super::step_times::StepTimes;
use crate::record::scene::{AgentRecord, Scene};
use crate::record::snapshot::Activity;
use std::collections::HashMap;

/// Agents that have left stay in the list for a while, so that their ends can be looked into.
const MOST_GONE: usize = 32;

/// Returns whether anyone may have come or gone.
pub fn inherit(scene: &mut Scene, before: &Scene, times: &mut StepTimes) -> bool {
    let ticks = scene.tick - before.tick;
    if scene.agents.iter().map(|agent| agent.key).eq(before.agents.iter().map(|agent| agent.key)) {
        for (agent, earlier) in scene.agents.iter_mut().zip(&before.agents) {
            time_step(agent, earlier, ticks, times);
        }
        scene.gone.clone_from(&before.gone);
        return false;
    }
    let mut missing: HashMap<_, _> = before.everyone().map(|agent| (agent.key, agent)).collect();
    for agent in &mut scene.agents {
        if let Some(earlier) = missing.remove(&agent.key).filter(|earlier| !earlier.is_gone) {
            time_step(agent, earlier, ticks, times);
        }
    }
    let gone = before.everyone().filter(|agent| missing.contains_key(&agent.key)).take(MOST_GONE);
    scene.gone = gone.map(|agent| AgentRecord { is_gone: true, ..agent.clone() }).collect();
    true
}

fn time_step(agent: &mut AgentRecord, earlier: &AgentRecord, ticks: u64, times: &mut StepTimes) {
    let Some(then) = earlier.snapshot.progress() else { return };
    if agent.snapshot.progress().is_some_and(|now| now.continues(then)) {
        let is_paused = agent.activity() == Activity::Paused;
        agent.ticks_in_phase = earlier.ticks_in_phase + if is_paused { 0 } else { ticks };
    } else {
        times.add(agent.key.domain, then, earlier.ticks_in_phase + 1);
    }
}
