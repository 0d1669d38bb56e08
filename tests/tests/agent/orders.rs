//! Goals that the game makes up, and numbers that it wants raised or lowered.

use crate::rig::{Rig, TICK, assert_has};
use crate::saves::reloaded;
use goap_core::Event::*;
use goap_core::{Condition, GoalEnd, Order, OrderError, PlanError, PlanReason, Standing, StepEnd, goap};
use mill::{Action, Domain, Fact, Goal, Place, State};

goap! {
    #[allow(unused)]
    domain mill {
        enum Place { Yard, Wood, Shed }
        facts {
            at: Place,
            #[sensed] logs: 0..=3,
            planks: 0..=12,
            #[sensed] fruit: 0..=9,
            juice: 0..=40,
            #[sensed] dirt: -3..=9,
            #[sensed] saw_sharp: bool = true,
            #[sensed] hungry: bool,
            #[sensed] weather: 0..=9,
        }
        action walk(to: Place) { requires: at != to, effects: { at = to } }
        action fell { requires: at == Wood, effects: { logs += 1 } }
        action saw { requires: saw_sharp, effects: { logs -= 1; planks += 2 } }
        action squeeze { effects: { fruit -= 2; juice += 3 } }
        action sweep { effects: { dirt -= 4 } }
        action eat { effects: { hungry = false } }
        goal fed { priority: 50, wants: !hungry }
        goal home { priority: 1, wants: at == Yard }
    }
}

type Mill = Rig<Domain>;

fn planks(count: i32) -> Order<Domain> {
    Order::new([Condition::at_least(Fact::Planks, count).unwrap()]).unwrap()
}

fn ordered(state: State, order: Order<Domain>, pace: u32) -> Mill {
    let mut rig = Mill::paced(state, pace);
    rig.agent.set_order(order);
    rig
}

#[track_caller]
fn carry_out(rig: &mut Mill) {
    assert!((0..400).any(|_| rig.run(1).contains(&OrderEnded(GoalEnd::Met))), "{:#?}", rig.events);
    assert_eq!((rig.agent.order(), rig.agent.order_standing()), (None, None));
}

#[test]
fn an_order_is_pursued_and_met_and_the_agent_goes_back_to_its_goals() {
    let order = planks(3).and(Condition::differs(Fact::At, Place::Wood).unwrap()).unwrap();
    assert_eq!(order.to_string(), "planks >= 3 && at != Wood");
    let mut rig = ordered(State::new().with_at(Place::Shed), order, 1);
    assert_eq!(rig.agent.order_standing(), Some(Standing::Due));
    assert_eq!(rig.run(1)[..2], [OrderStarted, OrderPlanned(PlanReason::NewGoal)]);
    assert!(rig.agent.is_on_order() && rig.agent.goal().is_none());
    assert_eq!((rig.agent.order_standing(), rig.agent.plan_cost()), (Some(Standing::Pursued), 6));
    assert_eq!(rig.agent.standing(Goal::Home), Standing::Outranked);
    assert_eq!(rig.agent.describe(OrderStarted).to_string(), "order taken up: planks >= 3 && at != Wood");
    carry_out(&mut rig);
    rig.run(2);
    assert_eq!((rig.agent.state().planks(), rig.agent.state().at()), (4, Place::Yard));
}

#[test]
fn an_order_is_replanned_only_for_facts_that_matter() {
    let mut rig = ordered(State::new().with_logs(2), planks(4), 5);
    rig.actor.sense = |state| state.set_weather((state.weather() + 1) % 10);
    rig.run(6);
    assert_eq!(rig.planner.searches(), 1);
    rig.agent.state_mut().set_planks(0);
    rig.run(4);
    rig.agent.state_mut().set_planks(0);
    assert_has(&rig.run(1), OrderPlanned(PlanReason::FellShort));
    carry_out(&mut rig);
}

#[test]
fn an_order_without_a_plan_stands_until_there_is_one() {
    let mut rig = ordered(State::new().with_saw_sharp(false), planks(2), 1);
    rig.actor.sense = |state| state.set_weather((state.weather() + 1) % 10);
    assert_eq!(rig.run(9), [OrderSearchFailed(PlanError::NoPlan)]);
    assert_eq!(rig.agent.order_standing(), Some(Standing::SearchFailed(PlanError::NoPlan)));
    rig.agent.state_mut().set_saw_sharp(true);
    carry_out(&mut rig);
}

#[test]
fn an_order_gives_way_to_a_higher_priority_and_is_taken_up_again() {
    for (order, gives_way) in [(planks(2).with_priority(10), true), (planks(2), false)] {
        let mut rig = ordered(State::new(), order, 3);
        rig.run(1);
        rig.agent.state_mut().set_hungry(true);
        assert_eq!(rig.run(1).contains(&OrderEnded(GoalEnd::Outranked)), gives_way);
        assert_eq!(rig.agent.order_standing() == Some(Standing::Outranked), gives_way);
        carry_out(&mut rig);
    }
}

#[test]
fn repeating_an_order_is_free_and_another_replaces_it() {
    let mut rig = ordered(State::new(), planks(2), 9);
    rig.run(1);
    rig.agent.set_order(planks(2));
    assert!(rig.run(1).is_empty());
    rig.agent.set_order(planks(4));
    let walk = Action::Walk(Place::Wood);
    assert_eq!(rig.run(1)[..3], [StepEnded(walk, StepEnd::GoalEnded), OrderEnded(GoalEnd::Withdrawn), OrderStarted]);
    rig.agent.cancel_order();
    assert_eq!(rig.run(3), [StepEnded(walk, StepEnd::GoalEnded), OrderEnded(GoalEnd::Withdrawn)]);

    rig.agent.set_order(planks(2));
    rig.run(1);
    assert!(rig.agent.stop(&mut rig.actor).iter().any(|event| event == OrderEnded(GoalEnd::Stopped)));
    assert!(rig.run(3).is_empty());
}

#[test]
fn an_order_that_holds_already_is_met_without_disturbing_the_goal() {
    let mut rig = Mill::paced(State::new().with_hungry(true).with_planks(5), 9);
    rig.run(1);
    rig.agent.set_order(planks(2));
    assert_eq!(rig.run(3), [OrderStarted, OrderEnded(GoalEnd::Met)]);
    assert_eq!(rig.agent.goal(), Some(Goal::Fed));
}

#[test]
fn an_order_comes_before_a_request_which_then_goes_on() {
    let mut rig = Mill::paced(State::new().with_hungry(true), 2);
    rig.agent.request([Goal::Fed]);
    rig.run(1);
    rig.agent.set_order(planks(2).with_priority(0));
    assert_has(&rig.run(1), GoalEnded(Goal::Fed, GoalEnd::Outranked));
    assert_eq!(rig.agent.standing(Goal::Fed), Standing::Outranked);
    carry_out(&mut rig);
    assert_has(&rig.run(3), GoalEnded(Goal::Fed, GoalEnd::Met));
}

#[test]
fn an_order_that_cannot_be_made_says_why() {
    let condition = Condition::<Domain>::equals(Fact::Hungry, false).unwrap();
    assert_eq!(Order::new([condition; 4]).unwrap().to_string(), ["!hungry"; 4].join(" && "));
    assert!(Order::new([condition; 5]).unwrap_err().to_string().contains("at most 4 conditions"));
    assert_eq!(Order::<Domain>::new([]), Err(OrderError::Empty));
    assert_eq!(Order::<Domain>::raise(Fact::At), Err(OrderError::NotANumber));
}

#[test]
fn a_number_is_raised_as_far_as_plans_allow_with_or_without_a_budget() {
    for (fruit, budget) in (0..=9).flat_map(|fruit| [(fruit, None), (fruit, Some(40))]) {
        let mut rig = ordered(State::new().with_fruit(fruit), Order::raise(Fact::Juice).unwrap(), 1);
        rig.agent.set_actions([Action::Squeeze, Action::Walk(Place::Shed)].into_iter().collect());
        while !rig.events.contains(&OrderEnded(GoalEnd::Met)) {
            budget.into_iter().for_each(|budget| rig.planner.refill(budget));
            assert!(rig.run(1).len() + rig.planner.searches() as usize <= 40, "{:#?}", rig.events);
        }
        assert_eq!((rig.agent.state().juice(), rig.entered().len() as i32), (fruit / 2 * 3, fruit / 2));
    }
}

#[test]
fn a_number_goes_further_if_the_world_allows_more_by_then() {
    let mut rig = ordered(State::new().with_fruit(2), Order::raise(Fact::Juice).unwrap(), 1);
    rig.run(1);
    rig.agent.state_mut().set_fruit(4);
    assert_has(&rig.run(1), OrderPlanned(PlanReason::Continued));
    carry_out(&mut rig);
    assert_eq!(rig.agent.state().juice(), 9);
}

#[test]
fn a_number_is_pushed_only_as_far_as_the_other_conditions_let_it() {
    let keep_fruit = Order::raise(Fact::Juice).unwrap().and(Condition::at_least(Fact::Fruit, 4).unwrap()).unwrap();
    let in_shed = Order::lower(Fact::Dirt).unwrap().and(Condition::equals(Fact::At, Place::Shed).unwrap()).unwrap();
    let start = State::new().with_fruit(9).with_dirt(7);
    let ends = [start.with_fruit(5).with_juice(6), start.with_dirt(-1).with_at(Place::Shed)];
    for (order, end) in [keep_fruit, in_shed].into_iter().zip(ends) {
        let mut rig = ordered(start, order, 2);
        rig.agent.set_actions([Action::Squeeze, Action::Sweep, Action::Walk(Place::Shed)].into_iter().collect());
        carry_out(&mut rig);
        assert_eq!(rig.agent.state(), end);
    }
}

#[test]
fn a_rest_does_not_pass_for_the_limit_of_a_number() {
    let mut rig = ordered(State::new().with_fruit(4), Order::raise(Fact::Juice).unwrap(), 1);
    rig.agent.rest(Action::Squeeze, TICK * 5);
    assert_eq!(rig.run(2), [OrderBlocked(Action::Squeeze)]);
    carry_out(&mut rig);
    assert_eq!(rig.agent.state().juice(), 6);
}

#[test]
fn an_order_saved_on_every_tick_runs_like_one_that_never_is() {
    let juice = Order::raise(Fact::Juice).unwrap().and(Condition::equals(Fact::Hungry, false).unwrap()).unwrap();
    for order in [planks(4).with_priority(20), juice] {
        let [mut straight, mut saved] = [(); 2].map(|()| ordered(State::new().with_fruit(5), order.clone(), 2));
        for tick in 0..30 {
            for rig in [&mut straight, &mut saved] {
                match tick {
                    3 => rig.agent.state_mut().set_hungry(true),
                    8 => rig.agent.set_order(planks(2)),
                    _ => {}
                }
            }
            saved.agent = reloaded(&saved.agent, tick % 2 == 0);
            assert_eq!(saved.agent.order(), straight.agent.order());
            assert_eq!(saved.run(1), straight.run(1), "tick {tick}");
        }
        assert_has(&saved.events, OrderEnded(GoalEnd::Met));
    }
}

#[test]
fn an_order_allocates_nothing() {
    let (mut agent, mut planner) = (goap_core::Agent::<Domain>::default(), goap_core::Planner::<Domain, 512>::new());
    let allocations = allocation_counter::measure(|| {
        agent.set_order(planks(4));
        assert!((0..9).any(|_| agent.tick(&mut planner, &mut (), TICK).met_order()));
    });
    assert_eq!(allocations.count_total, 0);
}
