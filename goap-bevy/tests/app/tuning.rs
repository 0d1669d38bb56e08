//! Tunable constants, for all agents or for one kind, from the game or from the page.

use crate::woods::*;
use bevy_ecs::prelude::*;
use goap_bevy::goap_core::Tuning;
use goap_bevy::{TunedAs, Tunings};

fn priced(price: i32) -> Tuning<Woods> {
    Tuning::new().with(tunable::PRICE, price).unwrap()
}

/// A plain worker and a merchant, both on a long walk to the trees.
fn walkers(game: &mut Game) -> [Entity; 2] {
    game.world().resource_mut::<Tunings<Woods>>().set("merchant", priced(150));
    let workers = [game.worker(), game.place((GoapAgent::<Woods>::default(), TunedAs::new("merchant")), 0.0)];
    _ = (game.tree(90.0), game.tree(90.0), game.sawmill(90.0));
    game.run(1);
    assert_eq!(actions(game, workers), [Action::Chop; 2]);
    workers
}

fn actions(game: &mut Game, workers: [Entity; 2]) -> [Action; 2] {
    workers.map(|worker| game.agent(worker).action().unwrap())
}

#[test]
fn a_tuning_reaches_its_own_agents_who_then_reconsider() {
    type Change = fn(&mut Tunings<Woods>);
    let changes: [(Change, _); 2] = [
        (|tunings| tunings.set_common(priced(5)), [Action::Buy, Action::Chop]),
        (|tunings| tunings.set("merchant", priced(5)), [Action::Chop, Action::Buy]),
    ];
    for (change, expected) in changes {
        let mut game = Game::new();
        let workers = walkers(&mut game);
        change(&mut game.world().resource_mut());
        game.run(1);
        assert_eq!(actions(&mut game, workers), expected);
    }
}

#[test]
fn an_agent_keeps_its_own_tuning_until_one_is_set_for_it() {
    let mut game = Game::new();
    let [worker, merchant] = walkers(&mut game);
    game.agent(worker).set_tuning(priced(300));
    *game.agent(merchant).state_mut() = State::new();
    game.run(1);
    assert_eq!([worker, merchant].map(|each| game.agent(each).tuning()), [priced(300), priced(150)]);
}

#[cfg(feature = "inspect")]
#[test]
fn the_page_changes_a_tuning_and_undoes_that_if_the_game_allows() {
    let mut game = Game::with((plugin(), GoapInspectorPlugin::new().with_tuning()));
    let workers = walkers(&mut game);
    game.run(1);
    crate::page::ask(&game.0, r#"{"tune":{"tuning":1,"edit":{"set":{"tunable":0,"value":5}}}}"#);
    game.run(1);
    assert_eq!(actions(&mut game, workers), [Action::Chop, Action::Buy]);
    crate::page::ask(&game.0, r#"{"tune":{"tuning":1,"edit":"undo"}}"#);
    game.run(1);
    assert_eq!(game.agent(workers[1]).tuning(), priced(150));

    let mut game = Game::with((plugin(), GoapInspectorPlugin::new()));
    walkers(&mut game);
    assert!(!crate::page::ask(&game.0, r#"{"view":{"isTuning":true}}"#).contains("merchant"));
}
