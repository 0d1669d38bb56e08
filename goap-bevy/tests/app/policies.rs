//! The counterparts of what a core `Actor` decides: actions for a goal, rests, stages, kept claims and crowds.

use crate::smithy::{self, FRAME, Smithy};
use crate::woods::*;
use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use goap_bevy::Policy;
use goap_bevy::goap_core::{ActionSet, Status};
use std::time::Duration;

fn only(actions: impl IntoIterator<Item = Action>) -> ActionSet<Woods> {
    actions.into_iter().collect()
}

#[test]
fn an_agents_own_policy_replaces_the_plugins_and_can_change() {
    let mut game = Game::with(plugin().with_policy(Policy::new().with_actions_for(Goal::Stocked, only([Action::Buy]))));
    let own = game.place((GoapAgent::<Woods>::default(), Policy::<Woods>::new()), 0.0);
    let (common, ..) = (game.worker(), game.tree(9.0), game.tree(9.0), game.sawmill(9.0));
    game.run(1);
    assert_eq!([common, own].map(|worker| game.agent(worker).action()), [Some(Action::Buy), Some(Action::Chop)]);
    game.world().entity_mut(own).insert(Policy::<Woods>::new().with_actions_for(Goal::Stocked, only([Action::Buy])));
    game.run(1);
    assert_eq!(game.agent(own).action(), Some(Action::Buy));
}

#[test]
fn actions_rest_as_the_policy_says() {
    let [none, short, long] = [0, 5, 30].map(Duration::from_secs);
    let policy = Policy::new()
        .with_rest_after_failure(short)
        .with_rest(Action::Chop, Outcome::Failed, long)
        .with_shared_rest(only([Action::Buy, Action::Tie]), Outcome::Done, long);
    type Ending = fn(&mut Game, Entity, Entity);
    let fail: Ending = |game, worker, _| game.activity(worker).fail();
    let endings: [(_, Ending, _); 4] = [
        (Action::Chop, fail, [long, none, none]),
        (Action::Chop, |game, _, tree| _ = game.world().despawn(tree), [long, none, none]),
        (Action::Buy, fail, [none, short, none]),
        (Action::Buy, |_, _, _| {}, [none, long, long]),
    ];
    for (first, end, rests) in endings {
        let mut game = Game::with(plugin().with_policy(policy.clone()));
        let (worker, tree, _) = (game.worker(), game.tree(9.0), game.sawmill(9.0));
        game.agent(worker).set_actions(only([first, Action::Saw]));
        game.run(1);
        end(&mut game, worker, tree);
        while game.agent(worker).resting() == ActionSet::empty() {
            assert!(game.events().len() < 20);
            game.run(1);
        }
        assert_eq!([Action::Chop, Action::Buy, Action::Tie].map(|action| game.agent(worker).rest_left(action)), rests);
    }
}

/// A worker who chops at `tree`, saws far off beside another tree, and then ties a swing.
pub fn swing_maker(game: &mut Game) -> (Entity, Entity) {
    let worker = game.place((GoapAgent::<Woods>::default(), Policy::<Woods>::new().with_kept_claim(Target::Tree)), 0.0);
    game.agent(worker).request([Goal::Swing]);
    let (tree, _) = (game.tree(1.0), game.sawmill(8.0));
    game.run(7);
    game.tree(8.0);
    assert_eq!(game.done(), [(Action::Chop, Some(tree))]);
    (worker, tree)
}

#[test]
fn a_kept_claim_lasts_from_its_step_to_the_end_of_the_goal() {
    let mut game = Game::new();
    let (worker, tree) = swing_maker(&mut game);
    assert_eq!(game.activity(worker).kept(Target::Tree), Some(tree));
    game.agent(worker).reconsider();
    while !game.agent(worker).state().tied() {
        assert_eq!(game.claims(tree), 1);
        game.run(1);
    }
    game.run(1);
    assert_eq!((game.done().last(), game.claims(tree)), (Some(&(Action::Tie, Some(tree))), 0));
}

#[test]
fn a_kept_claim_goes_with_its_agent_or_its_target() {
    let mut game = Game::new();
    let (worker, tree) = swing_maker(&mut game);
    game.world().despawn(worker);
    assert_eq!(game.claims(tree), 0);

    let mut game = Game::new();
    let (worker, tree) = swing_maker(&mut game);
    game.world().despawn(tree);
    game.run(20);
    assert_eq!((game.agent(worker).state().tied(), game.claims(tree), game.upsets()), (true, 0, vec![]));
}

#[derive(Resource, Default)]
struct Blows(Vec<&'static str>);

#[test]
fn stages_run_in_turn_and_can_hold_off_an_alarm() {
    for last in [Status::Done, Status::Failed] {
        let mut game = smithy::Game::new();
        let (smith, _) = game.forging();
        let forge = move |smith: Single<(&mut GoapAgent<Smithy>, &mut Activity<Smithy>)>, mut blows: ResMut<Blows>| {
            let (mut agent, mut activity) = smith.into_inner();
            if activity.is(smithy::Action::Forge) {
                activity.run_stages(&mut agent, FRAME, |stages| {
                    stages.once(|| blows.0.push("heat")).uninterruptible(|stages| {
                        stages.wait(FRAME * 3).once(|| blows.0.push("strike")).run(|_| last);
                    });
                });
            }
        };
        game.0.init_resource::<Blows>().add_systems(Update, forge.in_set(GoapSet::Act));
        game.run(1);
        game.agent(smith).state_mut().set_alarm(true);
        game.run(1);
        assert_eq!((&game.0.world().resource::<Blows>().0, game.heard().ended.len()), (&vec!["heat"], 0));
        game.run(1);
        let end = if last == Status::Done { StepEnd::Done } else { StepEnd::Failed };
        assert_eq!(game.world().resource::<Blows>().0, ["heat", "strike"]);
        assert_eq!(game.heard().ended, [(smith, smithy::Action::Forge, end)]);
    }
}

#[test]
fn a_system_can_shield_a_step() {
    let mut game = smithy::Game::new();
    let (smith, _) = game.forging();
    game.agent(smith).state_mut().set_alarm(true);
    for (interruptible, action) in [(false, smithy::Action::Forge), (true, smithy::Action::Hide)] {
        game.agent(smith).set_interruptible(interruptible);
        game.run(2);
        assert!(game.activity(smith).is(action));
    }
}

#[test]
fn crowding_spreads_agents_who_decide_in_the_same_frame() {
    let mut game = smithy::Game::with(GoapPlugin::new().with_crowding(smithy::Goal::Safe, 3));
    game.spawn(GoapTarget::<Smithy>::new(smithy::Target::Anvil));
    let smiths = [(); 5].map(|()| game.spawn(GoapAgent::<Smithy>::new(smithy::State::new().with_alarm(true))));
    for _ in 0..3 {
        game.run(1);
        assert_eq!(smiths.iter().filter(|&&smith| game.agent(smith).goal() == Some(smithy::Goal::Safe)).count(), 2);
    }
}
