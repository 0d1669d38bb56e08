//! The budget, costs, and the plugin's set-up.

use crate::smithy::*;
use bevy_app::prelude::*;
use bevy_time::{Fixed, Time};
use goap_bevy::Costs;
use goap_bevy::goap_core::{PlanError, Standing};

goap! {
    domain panel {
        enum Switch { A, B, C, D, E, F }
        facts { on: [bool; Switch] }
        action flip(switch: Switch) { requires: !on[switch], effects: { on[switch] = true } }
        goal lit { wants: on[A] && on[B] && on[C] && on[D] && on[E] && on[F] }
        options { table_bytes: 0 }
    }
}

type Electrician = GoapAgent<panel::Domain>;

fn with_panel(plugin: GoapPlugin<panel::Domain>) -> Game {
    let mut game = Game::new();
    game.0.add_plugins(plugin);
    game
}

#[test]
fn the_budget_bounds_each_frame_and_starves_nobody() {
    for budget in [3, 20] {
        let mut game = Game::with(GoapPlugin::new().with_budget(budget));
        game.spawn(GoapTarget::<Smithy>::new(Target::Anvil));
        (0..120).for_each(|_| _ = game.smith());
        game.run(1);
        assert_eq!(game.heard().started.len(), budget as usize);
        game.run(120 / budget as usize + 8);
        assert_eq!(game.heard().started.len(), 120);
    }
}

#[test]
fn a_long_search_goes_on_over_frames() {
    let mut game = with_panel(GoapPlugin::new().with_budget(2));
    let electricians = [(); 3].map(|()| game.spawn(Electrician::default()));
    let steps =
        |game: &mut Game| electricians.map(|each| game.world().get::<Electrician>(each).unwrap().plan().count());
    game.run(3);
    assert_eq!(steps(&mut game), [0; 3]);
    game.run(100);
    assert_eq!(steps(&mut game), [6; 3]);
}

#[test]
fn too_few_nodes_are_reported() {
    let mut game = with_panel(GoapPlugin::new().with_nodes(2));
    let electrician = game.spawn(Electrician::default());
    game.run(2);
    let standing = game.world().get::<Electrician>(electrician).unwrap().standing(panel::Goal::Lit);
    assert_eq!(standing, Standing::SearchFailed(PlanError::OutOfNodes));
}

#[test]
fn one_entity_can_be_an_agent_of_two_domains() {
    let mut game = with_panel(GoapPlugin::new());
    let (smith, _) = game.forging();
    game.world().entity_mut(smith).insert(Electrician::default());
    game.run(1);
    assert!(game.activity(smith).is(Action::Forge));
    assert!(game.world().get::<Activity<panel::Domain>>(smith).unwrap().action().is_some());
}

#[test]
fn costs_are_each_agents_own() {
    let mut game = Game::new();
    game.spawn(GoapTarget::<Smithy>::new(Target::Anvil));
    let changes: [fn(&mut Costs<Smithy>); 4] = [
        |costs| costs.set_travel(None, Target::Anvil, Some(7)),
        |costs| costs.set_travel(None, Target::Anvil, Some(9)),
        |costs| costs.set_added_cost(Action::Forge, Some(9)),
        |costs| costs.set_added_cost(Action::Forge, None),
    ];
    let smiths = changes.map(|change| {
        let mut costs = Costs::default();
        change(&mut costs);
        game.spawn((GoapAgent::<Smithy>::default(), costs))
    });
    game.run(1);
    let actions = smiths.map(|smith| game.agent(smith).action().unwrap());
    assert_eq!(actions, [Action::Forge, Action::Order, Action::Order, Action::Order]);
}

#[test]
fn a_hopeless_goal_is_seldom_searched_for_but_at_once_when_a_veto_is_lifted() {
    let mut game = Game::new();
    let mut costs = Costs::<Smithy>::default();
    costs.set_added_cost(Action::Order, None);
    costs.set_travel(None, Target::Anvil, None);
    let (smith, anvil) = (game.spawn((GoapAgent::<Smithy>::default(), costs)), game.anvil());
    game.run(50);
    assert_eq!(game.heard().events, [(smith, GoapEvent::SearchFailed(Goal::Armed, PlanError::NoPlan)); 3]);
    game.world().get_mut::<Costs<Smithy>>(smith).unwrap().set_travel(None, Target::Anvil, Some(3));
    game.run(1);
    assert_eq!(game.activity(smith).target(), Some(anvil));
}

#[test]
fn agents_can_run_on_the_fixed_clock() {
    let mut game = Game::with(GoapPlugin::new().in_schedule(FixedUpdate));
    game.0.insert_resource(Time::<Fixed>::from_duration(FRAME * 2));
    let smith = game.smith();
    game.agent(smith).set_actions([Action::Order].into_iter().collect());
    game.run(3);
    assert_eq!(game.agent(smith).step().unwrap().elapsed(), FRAME * 2);
    game.run(1);
    assert!(game.agent(smith).state().sword());
}

#[test]
#[should_panic(expected = "GoapPlugin needs a clock")]
fn a_missing_clock_goes_to_bevys_error_handler() {
    App::new().add_plugins(GoapPlugin::<Smithy>::new()).update();
}

#[test]
#[should_panic(expected = "GoapPlugin::with_nodes for `forge`")]
fn too_many_nodes_go_to_bevys_error_handler() {
    Game::with(GoapPlugin::new().with_nodes(usize::MAX)).forging();
}
