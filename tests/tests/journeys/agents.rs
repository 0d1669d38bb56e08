//! An agent's day in the village.

use crate::village::{Action, Customer, Day, Domain, Goal, MINUTE, Target};
use goap_core::{Agent, Outcome};

#[test]
fn it_sets_off_before_the_shop_opens_and_arrives_as_it_does() {
    let mut day = Day::from(420);
    day.run(70);
    assert_eq!(day.road.log, ["buy at 480", "Met at 481"]);
    assert_eq!((day.agent.state().stamina(), day.planner.searches()), (94, 1));
}

#[test]
fn someone_early_waits_at_the_door_for_as_long_as_the_facts_say() {
    let mut day = Day::from(400);
    day.run(90);
    assert_eq!(day.road.log, ["wait at 459", "buy at 480", "Met at 481"]);
    assert_eq!(day.planner.searches(), 1);
}

#[test]
fn a_delay_that_the_plan_can_bear_starts_no_search() {
    let mut day = Day::from(900);
    day.run(10).road.is_held_up = true;
    day.run(40).road.is_held_up = false;
    day.run(60);
    assert_eq!((day.road.log[0].as_str(), day.planner.searches()), ("buy at 999", 1));
}

#[test]
fn it_gives_up_as_soon_as_it_is_too_late_and_pays_for_the_way_that_it_went() {
    let mut day = Day::from(950);
    day.run(30).road.is_held_up = true;
    day.run(600);
    assert_eq!(day.road.log, ["Failed at 990"]);
    assert_eq!((day.agent.state().stamina(), day.planner.searches()), (97, 2));
}

#[test]
fn a_shut_shop_is_tried_again_when_the_clock_goes_back() {
    let mut day = Day::from(1100);
    day.run(300).road.clock = 500;
    assert_eq!(day.planner.searches(), 1);
    assert_eq!(day.run(70).road.log[0], "buy at 559");
}

#[test]
fn searches_on_the_way_neither_forget_nor_repeat_what_it_took() {
    let mut day = Day::from(600);
    for _ in 0..9 {
        day.run(7).agent.reconsider();
    }
    assert_eq!((day.road.log[0].as_str(), day.agent.state().stamina()), ("buy at 659", 94));
}

#[test]
fn it_turns_round_when_a_fact_picks_another_target() {
    let mut day = Day::from(600);
    day.agent.request([Goal::Deliver]);
    day.run(30).road.customer = Customer::Bob;
    day.run(40);
    assert_eq!(day.agent.step().unwrap().target(), Some(Target::Npc(Customer::Bob)));
    assert_eq!((day.run(40).road.position, day.agent.state().served()), (30, true));
}

#[test]
fn a_game_that_runs_actions_itself_makes_the_journey_within_the_step() {
    let mut day = Day::from(420);
    for _ in 0..60 {
        day.agent.decide(&mut *day.planner, &mut day.road, MINUTE);
        day.agent.start(&mut day.road);
        (day.road.clock, day.road.position) = (day.road.clock + 1, day.road.position + 1);
    }
    assert_eq!((day.agent.action(), day.planner.searches()), (Some(Action::Buy), 1));
    day.agent.finish(&mut day.road, Outcome::Done);
    assert_eq!((day.agent.state().bread(), day.agent.state().stamina()), (true, 94));
}

#[test]
fn a_save_at_any_minute_changes_nothing() {
    let run = |is_saved: bool| {
        let mut day = Day::from(395);
        day.agent.request([Goal::Deliver]);
        day.road.customer = Customer::Bob;
        for minute in 0..140 {
            day.road.is_held_up = (20..25).contains(&minute);
            day.run(1);
            if is_saved {
                let text: Agent<Domain> = serde_json::from_str(&serde_json::to_string(&day.agent).unwrap()).unwrap();
                day.agent = postcard::from_bytes(&postcard::to_allocvec(&text).unwrap()).unwrap();
            }
        }
        (day.road.log, day.agent.state(), day.planner.searches())
    };
    assert!(run(false).1.served());
    assert_eq!(run(true), run(false));
}

/// Halfway to the bakery, with a customer to serve after that.
fn on_the_road() -> Day {
    let mut day = Day::from(600);
    day.agent.request([Goal::Deliver]);
    day.road.customer = Customer::Bob;
    day.run(30);
    day
}

/// Never regenerate these files: they stand for the saves that players have.
#[test]
fn the_stored_saves_of_a_journey_run_on() {
    let text = serde_json::from_str(include_str!("../agent/saves/version-3-journey.json")).unwrap();
    let binary = postcard::from_bytes(include_bytes!("../agent/saves/version-3-journey.postcard")).unwrap();
    for agent in [text, binary] {
        let mut day = Day { agent, ..on_the_road() };
        day.run(70);
        assert_eq!(day.road.log, ["buy at 659", "serve at 689", "Met at 690"]);
        assert_eq!((day.agent.state().stamina(), day.planner.searches()), (91, 1));
    }
}
