//! A goal's priority against its plan's cost.

use crate::rig::{Rig, assert_has};
use goap_core::Event::*;
use goap_core::{GoalEnd, Standing, goap};
use needs::{Domain, Goal, State, Target};

goap! {
    domain needs {
        facts {
            #[sensed] hungry: bool = true,
            #[sensed] thirsty: bool = true,
            #[sensed] bored: bool = true,
            #[sensed] vain: bool = true,
        }
        targets { inn, well }
        action eat { at: inn, effects: { hungry = false } }
        action drink { at: well, effects: { thirsty = false } }
        action hum { effects: { bored = false } }
        action sculpt { cost: 500, effects: { vain = false } }
        goal admired { priority: 70, wants: !vain }
        goal fed { priority: 60, wants: !hungry }
        goal refreshed { priority: 55, wants: !thirsty }
        goal amused { priority: 5, wants: !bored }
    }
}

fn walker(state: State, to_inn: u32, to_well: u32) -> Rig<Domain> {
    let mut rig = Rig::new(state);
    rig.actor.travel.extend([(Target::Inn, Some(to_inn)), (Target::Well, Some(to_well))]);
    rig.actor.distance = 20;
    rig.agent.set_cost_weight(50);
    rig
}

#[test]
fn a_less_pressing_need_next_door_beats_one_across_the_map() {
    let mut rig = walker(State::new(), 90, 2);
    assert_eq!(rig.run(15)[0], GoalStarted(Goal::Refreshed));
    assert_eq!(rig.planner.searches(), 2, "`admired` and `amused` cannot win");
    let standings = [Goal::Admired, Goal::Fed, Goal::Amused].map(|goal| rig.agent.standing(goal));
    assert_eq!(standings, [Standing::TooCostly, Standing::TooCostly, Standing::Outranked]);
    rig.run(30);
    let met =
        rig.events.iter().filter_map(|event| if let GoalEnded(goal, why) = *event { Some((goal, why)) } else { None });
    assert!(met.eq([Goal::Refreshed, Goal::Fed, Goal::Amused, Goal::Admired].map(|goal| (goal, GoalEnd::Met))));
}

#[test]
fn costs_count_only_for_an_agent_that_asks() {
    let mut rig = walker(State::new(), 90, 2);
    rig.agent.set_cost_weight(0);
    assert_eq!(rig.run(1)[0], GoalStarted(Goal::Admired));
}

#[test]
fn the_goal_with_the_best_balance_wins_at_any_distances() {
    for (to_inn, to_well) in (0..12).flat_map(|inn| (0..12).map(move |well| (inn * 12 + 1, well * 12 + 1))) {
        let mut rig = walker(State::new(), to_inn, to_well);
        let balance = |goal| match goal {
            Goal::Admired => 70 - 250,
            Goal::Fed => 60 - (to_inn as i32 + 1) / 2,
            Goal::Refreshed => 55 - (to_well as i32 + 1) / 2,
            Goal::Amused => 5,
        };
        let GoalStarted(chosen) = rig.run(1)[0] else { panic!("{:?}", rig.events) };
        assert_eq!(Some(balance(chosen)), Goal::ALL.iter().map(|&goal| balance(goal)).max());
    }
}

#[test]
fn a_new_need_is_weighed_against_what_is_left_of_the_plan() {
    for (way_left, turns_aside) in [(80, true), (4, false)] {
        let mut rig = walker(State::new().with_thirsty(false), 90, 2);
        rig.run(5);
        rig.actor.travel.insert(Target::Inn, Some(way_left));
        rig.agent.state_mut().set_thirsty(true);
        rig.agent = crate::saves::reloaded(&rig.agent, turns_aside);
        assert_eq!(rig.run(9).contains(&GoalEnded(Goal::Fed, GoalEnd::Outranked)), turns_aside);
        assert_eq!(rig.planner.searches(), 2);
    }
}

#[test]
fn reconsidering_sees_that_a_need_has_come_near() {
    let mut rig = walker(State::new(), 90, 40);
    assert_eq!(rig.run(3)[0], GoalStarted(Goal::Refreshed));
    rig.actor.travel.insert(Target::Inn, Some(4));
    rig.agent.reconsider();
    assert_has(&rig.run(1), GoalStarted(Goal::Fed));
}
