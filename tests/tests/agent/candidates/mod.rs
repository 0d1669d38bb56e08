//! Plans that choose which tree, and steps that go to another.

mod chaos;
mod kinds;
mod saves;
mod wood;

use crate::rig::{TICK, assert_has};
use goap_core::Event::*;
use goap_core::{
    Actor, Agent, Claim, Condition, Event, GoalEnd, Hooks, Intent, Offer, Order, PlanReason, Query, Queue, Status,
    Step, StepEnd, Tuning, Waypoint,
};
use std::time::Duration;
use wood::forest::{Action, Domain, Fact, Goal, State, Target, tunable};
use wood::{View, Wood};

const TURNED: Event<Domain> = StepEnded(Action::Chop, StepEnd::BetterTarget);

#[test]
fn the_tree_on_the_way_is_claimed_and_not_the_nearest() {
    let mut wood = Wood::with_trees(&[-5, 20, 60, -70]);
    wood.run(1);
    assert_eq!((wood.route(), wood.agent.plan_cost()), (vec![101], 43));
    assert_eq!(wood.agent.step().map(|step| (step.candidate(), step.handle())), Some((Some(101), Some(&101))));
    assert_eq!(wood.agent.latest_plan().to_string(), "chop at tree#1, saw (cost 43)");
    assert_has(&wood.run(45), GoalEnded(Goal::Plank, GoalEnd::Met));
    assert_eq!(wood.body.felled, [101]);
}

#[test]
fn an_offer_keeps_the_lowest_ranks_and_a_query_of_ones_own_sees_the_same() {
    let mut wood = Wood::with_trees(&[9, -4, 30, 4, -2, 7]);
    let mut view = View(&mut wood.body, &mut wood.trees);
    let mut hooks = wood.agent.hooks(&mut view);
    let plan = wood.planner.solve_with(&Query::new(State::new(), Goal::Plank), &mut hooks).unwrap();
    assert_eq!(hooks.candidates(Target::Tree), 3);
    let site = plan.site(0).unwrap();
    assert_eq!((site.slot(), hooks.waypoint(site).to_string()), (2, "tree 103".to_owned()));
}

#[test]
fn with_no_tree_on_offer_the_plan_does_without() {
    let mut wood = Wood::with_trees(&[]);
    assert_has(&wood.run(1), StepStarted(Action::Buy));
}

#[test]
fn a_tree_that_is_taken_before_the_claim_gives_way_to_the_best_other() {
    let mut wood = Wood::with_trees(&[10, -3, 42]);
    wood.decide();
    wood.give_away(100);
    assert_eq!(wood.run(3), [StepStarted(Action::Chop)]);
    assert_eq!((wood.route(), &wood.body.asked[..]), (vec![102], &[Some(100), Some(102)][..]));
}

#[test]
fn a_tree_that_vanishes_on_the_way_costs_neither_the_goal_nor_a_rest() {
    let mut wood = Wood::with_trees(&[10, 45]);
    wood.run(3);
    wood.trees.remove(&100);
    assert_eq!(wood.run(2), [StepEnded(Action::Chop, StepEnd::TargetLost), StepStarted(Action::Chop)]);
    assert_eq!((wood.route(), wood.agent.rest_left(Action::Chop)), (vec![101], Duration::ZERO));
}

#[test]
fn where_the_other_tree_is_too_far_another_plan_takes_over() {
    let mut wood = Wood::with_trees(&[10, -500]);
    wood.run(3);
    wood.trees.remove(&100);
    let events = wood.run(2);
    assert_has(&events, Planned(Goal::Plank, PlanReason::Cheaper));
    assert_has(&events, StepStarted(Action::Buy));
}

#[test]
fn with_no_other_tree_the_step_fails_and_rests() {
    let mut lost = Wood::with_trees(&[10]);
    lost.run(3);
    lost.trees.clear();
    assert_eq!(lost.run(1), [StepEnded(Action::Chop, StepEnd::TargetLost)]);

    let mut refused = Wood::with_trees(&[10, 20]);
    refused.body.is_careless = true;
    [100, 101].into_iter().for_each(|id| refused.give_away(id));
    assert_has(&refused.run(1), StepEnded(Action::Chop, StepEnd::ClaimRefused));
    for wood in [lost, refused] {
        assert_eq!(wood.agent.rest_left(Action::Chop), Duration::from_secs(1));
    }
}

#[test]
fn steps_that_planned_on_one_tree_each_get_their_own() {
    let mut wood = Wood::with_trees(&[10, 12, 14]);
    wood.agent.set_order(Order::new([Condition::at_least(Fact::Logs, 3).unwrap()]).unwrap());
    let events = wood.run(24);
    assert_has(&events, OrderEnded(GoalEnd::Met));
    assert_eq!(wood.body.felled, [100, 101, 102]);
    assert!(!events.iter().any(|event| matches!(event, StepEnded(_, why) if *why != StepEnd::Done)), "{events:?}");
}

#[test]
fn it_turns_round_for_a_better_tree_when_it_reconsiders() {
    for by_interval in [false, true] {
        let mut wood = Wood::with_trees(&[-95]);
        wood.agent.set_interval(by_interval.then_some(TICK * 6));
        wood.run(4);
        wood.plant(7, -1);
        assert_eq!(wood.run(1), []);
        if !by_interval {
            wood.agent.reconsider();
        }
        assert_eq!(wood.run(1), [TURNED, Planned(Goal::Plank, PlanReason::Cheaper), StepStarted(Action::Chop)]);
        assert_eq!((wood.route(), wood.trees[&100].owner), (vec![7], None));
    }
}

#[test]
fn a_plan_that_goes_part_of_the_way_turns_round_too() {
    let mut wood = Wood::with_trees(&[-95]);
    wood.agent.set_order(Order::new([Condition::at_least(Fact::Logs, 9).unwrap()]).unwrap());
    wood.run(4);
    assert!(wood.agent.is_plan_partial());
    wood.plant(7, -1);
    wood.agent.reconsider();
    assert_has(&wood.run(1), TURNED);
    assert_eq!(wood.route(), [7; 6]);
}

#[test]
fn it_does_not_dither_between_trees_that_are_as_good() {
    let mut wood = Wood::with_trees(&[30]);
    wood.agent.set_interval(Some(TICK));
    wood.run(1);
    (0..5).for_each(|id| wood.plant(id, 26 + id as i32));
    assert_eq!(wood.run(28), []);

    // A new plan that it needs for another reason keeps the tree as well.
    wood.agent.set_order(Order::new([Condition::at_least(Fact::Planks, 1).unwrap()]).unwrap());
    wood.run(3);
    assert_eq!((&wood.body.felled[..], wood.body.asked.len()), (&[100][..], 1));
}

#[test]
fn it_does_not_turn_to_a_tree_that_is_offered_and_then_refused() {
    let mut wood = Wood::with_trees(&[10, -30]);
    wood.body.is_careless = true;
    wood.give_away(100);
    wood.agent.set_interval(Some(TICK));
    wood.run(1);
    assert_eq!((wood.run(20), wood.route()), (vec![], vec![101]));
}

#[test]
fn the_last_tree_stays_in_its_plans_while_it_holds_it() {
    let mut wood = Wood::with_trees(&[10]);
    wood.run(2);
    wood.agent.set_order(Order::new([Condition::at_least(Fact::Logs, 1).unwrap()]).unwrap());
    assert_has(&wood.run(1), OrderPlanned(PlanReason::NewGoal));
    assert_eq!((wood.route(), wood.body.asked.len()), (vec![100], 1));
}

#[test]
fn a_paused_search_goes_on_with_the_trees_that_it_was_offered() {
    let mut wood = Wood::with_trees(&[-5, 20]);
    wood.planner.refill(1);
    wood.decide();
    assert!(wood.agent.is_searching());
    // These would take the slots of both.
    (0..3).for_each(|id| wood.plant(id, -1));
    for _ in 0..200 {
        wood.planner.refill(1);
        wood.decide();
    }
    assert_eq!((wood.route(), wood.agent.plan_cost()), (vec![101], 43));
}

#[test]
fn a_paused_search_starts_afresh_under_a_new_tuning() {
    let mut wood = Wood::with_trees(&[-5, 20]);
    for frame in 0..200 {
        if frame == 1 {
            assert!(wood.agent.is_searching());
            wood.agent.set_tuning(Tuning::new().with(tunable::PRICE, 9).unwrap());
        }
        wood.planner.refill(1);
        wood.decide();
    }
    assert_eq!((wood.agent.action(), wood.agent.plan_cost()), (Some(Action::Buy), 9));
}

#[test]
fn an_actor_that_keeps_to_kinds_sees_the_later_steps_and_can_turn_round() {
    let mut wood = Wood::with_trees(&[-95]);
    wood.body.keeps_to_kinds = true;
    wood.run(4);
    assert_eq!(wood.body.later, [(Action::Saw, Waypoint::new(Target::Sawmill, None))]);
    wood.plant(7, -1);
    assert_eq!(wood.run(1), []);
    wood.agent.reconsider();
    assert_eq!(wood.run(2), [TURNED, StepStarted(Action::Chop)]);
    assert_eq!((wood.agent.step().unwrap().handle(), wood.trees[&100].owner), (Some(&7), None));
}

/// It reserves nothing, and cannot get to a tree in `fenced`.
struct Stroller {
    trees: Vec<u64>,
    fenced: Vec<u64>,
}

impl Actor<Domain> for Stroller {
    fn candidates(&mut self, _: Target, offer: &mut Offer) {
        self.trees.iter().for_each(|&id| offer.add(id, 0));
    }

    fn approach(&mut self, step: &mut Step<Domain>, _: Duration) -> Status {
        let is_open = |id| self.trees.contains(&id) && !self.fenced.contains(&id);
        if step.candidate().is_some_and(is_open) { Status::Running } else { Status::Failed }
    }
}

#[test]
fn without_claims_a_failed_approach_goes_to_another_tree_only_if_its_own_is_gone() {
    let (mut planner, mut agent) = (Wood::with_trees(&[]).planner, Agent::<Domain>::default());
    let mut actor = Stroller { trees: vec![1, 2, 3], fenced: vec![] };
    let mut tick = |actor: &mut Stroller| {
        agent.tick(&mut planner, actor, Duration::ZERO);
        (agent.waypoints().next().flatten().and_then(Waypoint::candidate), agent.resting().contains(Action::Chop))
    };
    let (Some(first), false) = tick(&mut actor) else { panic!("no tree was chosen") };
    actor.trees.retain(|&id| id != first);
    assert_eq!(tick(&mut actor), (Some(actor.trees[0]), false));
    actor.fenced.clone_from(&actor.trees);
    assert_eq!(tick(&mut actor), (None, true));
}

/// It takes its turn at trees whose ids are their distances, and guesses that one for which it waits is near.
struct Queuer<'a>(usize, &'a mut Queue<u64, usize, 2>);

impl Actor<Domain, u64> for Queuer<'_> {
    fn candidates(&mut self, _: Target, offer: &mut Offer) {
        self.1.free().for_each(|id| offer.add(id, 0));
        if self.1.free().count() == 0 {
            offer.leave_open();
        }
    }

    fn travel_between(&mut self, _: Option<Waypoint<Domain>>, to: Waypoint<Domain>) -> Option<u32> {
        Some(to.candidate().unwrap_or(0) as u32)
    }

    fn claim_step(&mut self, intent: &mut Intent<'_, Domain>) -> Claim<u64> {
        let planned = self.1.claim(self.0, |id| Some(id) == intent.candidate());
        let claim = planned.map_or_else(|| self.1.claim_or_wait(self.0), Claim::Granted);
        if let Claim::Granted(id) = claim {
            intent.substitute(id);
        }
        claim
    }

    fn approach(&mut self, _: &mut Step<Domain, u64>, _: Duration) -> Status {
        Status::Running
    }

    fn release(&mut self, _: Action, _: Option<u64>) {
        self.1.release(self.0);
    }
}

#[test]
fn reconsidering_costs_nobody_a_place_in_a_line_or_a_tree_that_was_waited_for() {
    let (mut planner, mut trees) = (Wood::with_trees(&[]).planner, Queue::new());
    trees.push(50).unwrap();
    let mut agents = vec![Agent::<Domain, u64>::default().with_interval(TICK); 4];
    let mut play = |agents: &mut [Agent<Domain, u64>], trees: &mut Queue<u64, usize, 2>, order: [usize; 4]| {
        for id in order.repeat(3) {
            assert!(agents[id].tick(&mut planner, &mut Queuer(id, trees), TICK).iter().all(|event| event != TURNED));
        }
    };
    play(&mut agents, &mut trees, [0, 1, 2, 3]);
    assert_eq!((trees.holder(50), trees.line()), (Some(0), &[1, 2, 3][..]));
    trees.push(60).unwrap();
    play(&mut agents, &mut trees, [3, 2, 1, 0]);
    assert_eq!((trees.holder(60), trees.line()), (Some(1), &[2, 3][..]));
    assert_eq!(agents[1].step().unwrap().candidate(), Some(60));
}

#[test]
fn an_agent_is_send_for_any_domain_and_any_handle_that_is() {
    fn across<D: goap_core::Domain, T: Send + 'static>(agent: Agent<D, T>) -> Agent<D, T> {
        std::thread::spawn(move || agent).join().unwrap()
    }
    assert_eq!(across(Agent::<Domain, String>::default()).state(), State::new());
}
