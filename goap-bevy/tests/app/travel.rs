//! Plans that count the way, and choose which tree.

use crate::smithy::{self, Smithy};
use crate::woods::*;
use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use goap_bevy::Costs;

#[test]
fn a_plan_takes_the_tree_on_the_way_to_the_sawmill() {
    let mut game = Game::new();
    let (worker, _nearest, on_the_way, sawmill) = (game.worker(), game.tree(-2.0), game.tree(5.0), game.sawmill(10.0));
    game.run(1);
    assert_eq!(game.agent(worker).plan_cost(), 5 + 1 + 5 + 1);
    assert_eq!(game.agent(worker).planned_targets().collect::<Vec<_>>(), [Some(on_the_way), None]);
    game.run(20);
    assert_eq!(game.done(), [(Action::Chop, Some(on_the_way)), (Action::Saw, Some(sawmill))]);
}

#[test]
fn the_price_of_the_way_decides_between_making_and_buying() {
    let mut dear_sawmill = Costs::<Woods>::default();
    dear_sawmill.set_travel(Some(Target::Tree), Target::Sawmill, Some(500));
    for (plugin, costs, first, cost) in [
        (plugin(), Costs::default(), Action::Chop, 102),
        (plugin().with_travel_cost(0.1), Costs::default(), Action::Chop, 12),
        (plugin().with_travel_cost(2.0), Costs::default(), Action::Buy, 200),
        (plugin(), dear_sawmill, Action::Buy, 200),
    ] {
        let mut game = Game::with(plugin);
        let (worker, ..) =
            (game.place((GoapAgent::<Woods>::default(), costs), 0.0), game.tree(50.0), game.sawmill(100.0));
        game.run(1);
        assert_eq!((game.agent(worker).action(), game.agent(worker).plan_cost()), (Some(first), cost));
    }
}

#[test]
fn a_domain_without_candidates_counts_travel_on_request() {
    let measured = || GoapPlugin::<Smithy>::new().with_distance(|from: &At, to: &At| (from.0 - to.0).abs());
    for (plugin, first) in
        [(measured(), smithy::Action::Forge), (measured().with_travel_cost(1.0), smithy::Action::Order)]
    {
        let mut game = smithy::Game::with(plugin);
        let (smith, _) =
            (game.spawn((GoapAgent::<Smithy>::default(), At(0.0))), game.spawn((smithy::anvil(), At(20.0))));
        game.run(1);
        assert_eq!(game.agent(smith).action(), Some(first));
    }
}

#[test]
#[should_panic(expected = "with_travel_cost for `lumber` is NaN")]
fn a_senseless_travel_cost_goes_to_bevys_error_handler() {
    Game::with(plugin().with_travel_cost(f32::NAN));
}

#[test]
fn workers_who_chose_one_tree_share_out_the_others_without_a_failure() {
    let mut game = Game::new();
    let (workers, trees, _) =
        ([(); 5].map(|()| game.worker()), [1.0, 2.0, 3.0, 4.0, 5.0].map(|at| game.tree(at)), game.sawmill(9.0));
    game.run(1);
    assert_eq!(trees.map(|tree| game.claims(tree)), [1; 5]);
    game.run(25);
    assert_eq!((workers.map(|worker| game.agent(worker).state().plank()), game.upsets()), ([true; 5], vec![]));
}

#[test]
fn a_lost_tree_gives_way_to_another_without_a_rest() {
    let mut game = Game::new();
    let (worker, first, second, _) = (game.worker(), game.tree(5.0), game.tree(-5.0), game.sawmill(9.0));
    game.run(2);
    game.world().despawn(first);
    game.run(2);
    assert_eq!((game.activity(worker).approaching(), game.upsets()), (Some(second), vec![StepEnd::TargetLost]));
    assert_eq!(game.agent(worker).resting().iter().count(), 0);
}

#[test]
fn a_failure_at_a_tree_that_stands_rests_the_action() {
    let mut game = Game::new();
    let (worker, ..) = (game.worker(), game.tree(5.0), game.tree(6.0), game.sawmill(9.0));
    game.run(2);
    game.activity(worker).fail();
    game.run(2);
    assert!(game.activity(worker).is(Action::Buy) && game.agent(worker).resting().contains(Action::Chop));
}

#[test]
fn an_agent_that_reconsiders_turns_to_a_better_target_and_not_to_an_equal_one() {
    for (kind, state) in [(Target::Tree, State::new()), (Target::Sawmill, State::new().with_log(true))] {
        let mut game = Game::new();
        let worker = game.place(GoapAgent::<Woods>::new(state), 0.0);
        let far = game.place(target(kind), 95.0);
        if kind == Target::Tree {
            game.sawmill(0.0);
        }
        game.run(1);
        game.place(target(kind), 94.9);
        game.agent(worker).reconsider();
        game.run(1);
        assert_eq!(game.activity(worker).approaching(), Some(far));

        let near = game.place(target(kind), -3.0);
        game.agent(worker).reconsider();
        game.run(1);
        assert_eq!((game.activity(worker).approaching(), game.upsets()), (Some(near), vec![StepEnd::BetterTarget]));
        assert_eq!((game.claims(far), game.claims(near)), (0, 1));
    }
}

#[test]
fn a_plan_does_without_a_missing_kind_until_one_turns_up() {
    for (present, missing) in [(Target::Tree, Target::Sawmill), (Target::Sawmill, Target::Tree)] {
        let mut game = Game::new();
        let worker = game.worker();
        game.agent(worker).set_actions([Action::Chop, Action::Saw].into_iter().collect());
        game.place(target(present), 3.0);
        game.run(50);
        assert_eq!(game.events(), [GoapEvent::SearchFailed(Goal::Stocked, goap_bevy::goap_core::PlanError::NoPlan); 3]);
        game.place(target(missing), 4.0);
        game.run(1);
        assert!(game.activity(worker).approaching().is_some());
    }
}

#[test]
fn workers_take_turns_at_one_tree_with_or_without_a_line() {
    for tree in [target(Target::Tree), target(Target::Tree).with_line()] {
        let mut game = Game::new();
        let (workers, tree, _) = ([(); 3].map(|()| game.worker()), game.place(tree, 9.0), game.sawmill(10.0));
        for worker in workers {
            game.agent(worker).set_actions([Action::Chop, Action::Saw].into_iter().collect());
        }
        for _ in 0..60 {
            game.run(1);
            assert!(game.claims(tree) <= 1);
        }
        assert_eq!(workers.map(|worker| game.agent(worker).state().plank()), [true; 3]);
    }
}

#[test]
fn a_systems_choice_overrules_the_plans_and_stands() {
    let mut game = Game::new();
    let (worker, _, chosen, _) = (game.worker(), game.tree(1.0), game.tree(-20.0), game.sawmill(2.0));
    let choose = move |mut activity: Single<&mut Activity<Woods>>| activity.choose(chosen);
    game.0.add_systems(Update, choose.in_set(GoapSet::Claim));
    game.agent(worker).set_interval(Some(smithy::FRAME));
    game.run(10);
    assert_eq!((game.activity(worker).approaching(), game.upsets()), (Some(chosen), vec![]));
}

#[test]
fn one_entity_can_be_two_kinds_of_target_with_one_capacity() {
    let mut game = Game::new();
    let yard = game.place(target(Target::Tree).with_kind(Target::Sawmill).with_line(), 2.0);
    let (_, sawyer) = (game.worker(), game.place(GoapAgent::<Woods>::new(State::new().with_log(true)), 0.0));
    game.run(2);
    assert_eq!((game.claims(yard), game.activity(sawyer).target()), (1, None));
    game.run(20);
    assert_eq!(game.done(), [Action::Chop, Action::Saw, Action::Saw].map(|action| (action, Some(yard))));
}
