//! Journeys that the game vetoes: the bounds must see what they cut off, and nothing more.

use goap_core::{Condition, HeapPlanner, Hooks, Query, Site, goap};
use gorge::{Action, Domain, Fact, Goal, State, Target};

goap! {
    domain gorge {
        facts { wood: 0..=12, stone: 0..=12, coin: 0..=12, has_flag: bool }
        targets { ledge, bridge, #[candidates(2)] summit }
        action fell { at: ledge, cost: 7, effects: { wood += 3 } }
        action pick { at: ledge, cost: 2, effects: { wood += 1 } }
        action quarry { at: ledge, cost: 9, effects: { stone += 2 } }
        action barter { at: ledge, cost: 1, effects: { wood -= 1; stone += 1 } }
        action sell { at: ledge, cost: 3, effects: { stone -= 1; coin += 1 } }
        action buy { at: ledge, cost: 1, effects: { coin -= 1; wood += 2 } }
        action busk { at: bridge, cost: 8, effects: { coin += 1 } }
        action beg { at: summit, cost: 5, effects: { coin += 1 } }
        action plant { at: summit, cost: 1, requires: !has_flag, effects: { coin -= 12; has_flag = true } }
        goal flagged { wants: has_flag }
        options { table_bytes: 4096 }
    }
}

/// Prices a journey from a target to another's candidate.
struct Map(fn(Option<Target>, Target, usize) -> Option<u32>);

impl Hooks<Domain> for Map {
    fn candidates(&mut self, _: Target) -> usize {
        2
    }

    fn travel_between(&mut self, from: Option<Site<Domain>>, to: Site<Domain>) -> Option<u32> {
        if from == Some(to) { Some(0) } else { self.0(from.map(Site::target), to.target(), to.slot()) }
    }
}

/// The cheapest plan's steps and cost, from a planner with few nodes.
fn cheapest(mut map: Map) -> (Vec<Action>, u32) {
    let mut planner = HeapPlanner::<Domain>::with_nodes(256).unwrap();
    let plan = planner.solve_with(&Query::new(State::new(), Goal::Flagged), &mut map).unwrap();
    (plan.actions().to_vec(), plan.cost())
}

#[test]
fn a_near_place_with_no_way_back_is_not_explored() {
    let cliff = Map(|from, to, _| match (from, to) {
        (Some(Target::Ledge | Target::Bridge), Target::Summit) => None,
        (_, Target::Summit) => Some(500),
        _ => Some(1),
    });
    assert_eq!(cheapest(cliff).1, 500 + 12 * 5 + 1);
}

#[test]
fn a_candidate_out_of_reach_does_not_hide_the_way_to_the_others() {
    let island = Map(|from, to, slot| match (from, to, slot) {
        (_, Target::Summit, 0) => None,
        (Some(Target::Summit), ..) | (_, Target::Summit, _) => Some(500),
        _ => Some(100),
    });
    assert_eq!(cheapest(island).1, 500 + 12 * 5 + 1);
}

#[test]
fn a_way_round_a_veto_is_still_found() {
    let river = Map(|from, to, _| match (from, to) {
        (None | Some(Target::Ledge), Target::Summit) => None,
        _ => Some(1),
    });
    let steps = [&[Action::Busk][..], &[Action::Beg; 11], &[Action::Plant]].concat();
    assert_eq!(cheapest(river), (steps, 1 + 8 + 1 + 11 * 5 + 1));
}

/// The summit could serve the goal, but with a full purse nothing there is in demand.
#[test]
fn one_candidate_in_reach_is_enough_to_ask_of_a_target_that_is_not_needed() {
    let mut open = Map(|_, to, slot| {
        assert_eq!(slot, 0, "asked the way to another {to}");
        Some(1)
    });
    let (mut start, wanted) = (State::new(), [Condition::at_least(Fact::Wood, 1).unwrap()]);
    start.set_coin(12);
    let mut planner = HeapPlanner::<Domain>::with_nodes(256).unwrap();
    assert_eq!(planner.solve_with(&Query::conditions(start, &wanted), &mut open).map(|plan| plan.cost()), Ok(2));
}
