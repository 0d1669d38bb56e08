//! The planner's load adds up to what the planner itself has counted.

use crate::client::view;
use crate::game::{TICK, maze, serve};
use crate::unproved::puzzle;
use goap_core::{Agent, HeapPlanner};
use serde_json::json;

#[test]
fn searches_waits_and_expansions_go_to_their_agents_and_goals() {
    let inspector = serve();
    let (mut lighters, mut mouse) = (vec![Agent::<puzzle::Domain>::default(); 2], Agent::<maze::Domain>::default());
    lighters.iter_mut().for_each(|agent| agent.set_effort(20));
    let (mut planner, mut spent, mut waits) = (HeapPlanner::with_nodes(4096).unwrap(), [0; 2], 0);
    for _ in 0..60 {
        planner.refill(8);
        let mut frame = inspector.frame();
        for (id, agent) in lighters.iter_mut().enumerate() {
            let before = planner.stats();
            let events = agent.decide(&mut planner, &mut (), TICK);
            inspector.record(id as u64, agent, events.iter());
            inspector.charge(id as u64, agent, before, planner.stats());
            frame.agent(id as u64, agent);
            spent[id] += planner.stats().expansions - before.expansions;
            waits += u32::from(agent.is_searching());
        }
        let events = mouse.decide(&mut HeapPlanner::with_nodes(4096).unwrap(), &mut (), TICK);
        inspector.record(7, &mouse, events.iter());
        frame.agent(7, &mouse);
    }
    let (load, stats) = (&view(&inspector, json!({ "showsLoad": true }))["load"], planner.stats());
    assert!(waits > 0 && stats.plans == 2, "{stats:?}");
    assert_eq!((&load["ticks"], &load["all"]), (&json!(60), &json!([2, 1, 0, 0, 0, 0, waits, stats.expansions])));
    let goals = json!([[0, 0, [2, 0, 0, 0, 0, 0, waits, stats.expansions]], [1, 0, [0, 1, 0, 0, 0, 0, 0, 0]]]);
    assert_eq!((&load["goals"], &load["agents"][0][2][7]), (&goals, &json!(spent[0].max(spent[1]))));
}
