//! A loaded game goes on as the saved one does, under other entity ids.

use crate::policies::swing_maker;
use crate::woods::*;
use bevy_ecs::entity::{EntityHashMap, MapEntities};
use bevy_ecs::prelude::*;
use goap_bevy::goap_core::{ActionSet, Agent};
use goap_bevy::{Costs, Policy};

/// A game with the same places and no other components, and the new id of each entity.
fn bare_copy(game: &mut Game) -> (Game, EntityHashMap<Entity>) {
    let mut copy = Game::new();
    (0..9).for_each(|_| _ = copy.world().spawn_empty());
    let places: Vec<_> =
        game.world().query::<(Entity, &At)>().iter(game.0.world()).map(|(id, at)| (id, at.0)).collect();
    let ids = places.into_iter().map(|(id, at)| (id, copy.place((), at))).collect();
    (copy, ids)
}

/// Saves all along a goal with candidates, a kept claim and a line, and plays both games to its end.
fn assert_goes_on(load: impl Fn(&World, &mut World, &mut EntityHashMap<Entity>)) {
    for frames in (0..21).step_by(3) {
        let mut saved = Game::new();
        let (worker, tree) = swing_maker(&mut saved);
        saved.world().entity_mut(tree).insert(target(Target::Tree).with_line());
        _ = (saved.worker(), saved.worker());
        saved.run(frames);
        let (mut loaded, mut ids) = bare_copy(&mut saved);
        load(saved.0.world(), loaded.world(), &mut ids);

        let (events, done) = (saved.events().len(), saved.done().len());
        for _ in 0..40 {
            [&mut saved, &mut loaded].into_iter().for_each(|game| game.run(1));
            assert!(ids.iter().all(|(&old, &new)| saved.claims(old) == loaded.claims(new)), "saved after {frames}");
        }
        assert_eq!(saved.events()[events..], *loaded.events(), "saved after {frames}");
        let mapped = saved.done()[done..].iter().map(|&(action, target)| (action, target.map(|target| ids[&target])));
        assert_eq!(mapped.collect::<Vec<_>>(), loaded.done());
        assert!(loaded.agent(ids[&worker]).state().tied());
    }
}

fn reloaded<T: serde::Serialize + serde::de::DeserializeOwned>(value: &T) -> T {
    serde_json::from_str(&serde_json::to_string(value).unwrap()).unwrap()
}

#[test]
fn a_game_goes_on_from_a_save_through_serde() {
    assert_goes_on(|saved, loaded, ids| {
        for (old, new) in in_order(ids) {
            let (old, mut new) = (saved.entity(old), loaded.entity_mut(new));
            if let Some(mut parts) =
                old.get::<GoapAgent<Woods>>().map(reloaded).zip(old.get::<Activity<Woods>>().map(reloaded))
            {
                parts.0.map_entities(ids);
                parts.1.map_entities(ids);
                new.insert(parts);
            }
            _ = old.get::<Policy<Woods>>().map(|policy| new.insert(reloaded(policy)));
            _ = old.get::<GoapTarget<Woods>>().map(|target| new.insert(reloaded(target)));
        }
    });
}

fn in_order(ids: &EntityHashMap<Entity>) -> Vec<(Entity, Entity)> {
    let mut pairs: Vec<_> = ids.iter().map(|(&old, &new)| (old, new)).collect();
    pairs.sort_by_key(|(old, _)| old.index_u32());
    pairs
}

/// These are the calls that Bevy's own world serialization makes.
#[cfg(feature = "reflect")]
#[test]
fn a_game_goes_on_from_a_save_through_reflection() {
    use bevy_ecs::component::ComponentCloneBehavior;
    use bevy_ecs::relationship::RelationshipHookMode;
    use bevy_reflect::serde::{ReflectDeserializer, ReflectSerializer};
    use serde::de::DeserializeSeed;
    for is_reversed in [false, true] {
        assert_goes_on(|saved, loaded, ids| {
            let registry = loaded.resource::<AppTypeRegistry>().clone();
            let registry = registry.read();
            let ours = registry.iter_with_data::<ReflectComponent>();
            let mut types: Vec<_> = ours.map(|(of, component)| (of.type_info().type_path(), component)).collect();
            types.retain(|(path, _)| path.starts_with("goap_bevy::"));
            types.sort_by_key(|&(path, _)| path);
            assert_eq!((types.len(), types[0].0), (6, "goap_bevy::Activity<app::woods::lumber::Domain>"));
            if is_reversed {
                types.reverse();
            }
            for (old, new) in in_order(ids) {
                for (_, component) in &types {
                    let id = component.register_component(loaded);
                    if matches!(
                        loaded.components().get_info(id).unwrap().clone_behavior(),
                        ComponentCloneBehavior::Ignore
                    ) {
                        continue;
                    }
                    let Some(value) = component.reflect(saved.entity(old)) else { continue };
                    let text =
                        serde_json::to_string(&ReflectSerializer::new(value.as_partial_reflect(), &registry)).unwrap();
                    let value =
                        ReflectDeserializer::new(&registry).deserialize(&mut serde_json::Deserializer::from_str(&text));
                    let new = &mut loaded.entity_mut(new);
                    component.apply_or_insert_mapped(new, &*value.unwrap(), &registry, ids, RelationshipHookMode::Skip);
                }
            }
        });
    }
}

#[test]
fn a_load_over_a_running_agent_leaks_no_claim() {
    let mut game = Game::new();
    let (worker, tree, sawmill) = (game.worker(), game.tree(3.0), game.sawmill(9.0));
    game.run(1);
    let save = (game.agent(worker).clone(), game.activity(worker).clone());
    game.run(7);
    assert_eq!((game.claims(tree), game.claims(sawmill)), (0, 1));
    *game.agent(worker) = save.0;
    *game.activity(worker) = save.1;
    game.run(1);
    assert_eq!((game.claims(tree), game.claims(sawmill), game.upsets()), (1, 0, vec![StepEnd::Stopped]));
}

#[test]
fn a_load_in_place_ends_the_running_action_as_one_by_insertion_does() {
    use crate::smithy::{Action, Game, Smithy};
    type Save = (GoapAgent<Smithy>, Activity<Smithy>);
    let by_insertion = |game: &mut Game, smith: Entity, save: Save| _ = game.world().entity_mut(smith).insert(save);
    let in_place = |game: &mut Game, smith: Entity, save: Save| {
        *game.agent(smith) = save.0;
        *game.activity(smith) = save.1;
    };
    let heard = [by_insertion, in_place].map(|load: fn(&mut Game, Entity, Save)| {
        let mut game = Game::new();
        let (smith, anvil) = game.forging();
        let save = (game.agent(smith).clone(), game.activity(smith).clone());
        for loads in 1..=2 {
            load(&mut game, smith, save.clone());
            game.run(2);
            assert_eq!(game.heard().ended, vec![(smith, Action::Forge, StepEnd::Stopped); loads]);
            assert!(game.activity(smith).is(Action::Forge) && game.claims(anvil) == 1);
        }
        load(&mut game, smith, save);
        game.world().despawn(smith);
        game.run(1);
        assert_eq!((game.heard().ended.len(), game.claims(anvil)), (3, 0));
        game.heard().events.iter().map(|&(_, event)| event).collect::<Vec<_>>()
    });
    assert_eq!(heard[0], heard[1]);
}

#[cfg(feature = "reflect")]
#[test]
fn reflection_clones_every_component() {
    use bevy_reflect::PartialReflect;
    fn cloned<T: PartialReflect + bevy_reflect::TypePath>(value: &T) -> T {
        value.reflect_clone_and_take().unwrap()
    }
    let mut game = Game::new();
    let (worker, tree, _) = (game.worker(), game.tree(3.0), game.sawmill(9.0));
    game.run(1);
    assert_eq!(cloned(&*game.agent(worker)).action(), Some(Action::Chop));
    assert_eq!(cloned(&*game.activity(worker)).target(), Some(tree));
    assert_eq!(cloned(&target(Target::Tree)), target(Target::Tree));
    assert_eq!(cloned(&Policy::<Woods>::new()), Policy::new());
    assert_eq!(cloned(&goap_bevy::TunedAs::new("ogre")).0, "ogre");
    cloned(&Costs::<Woods>::default());
}

/// The compiler's own name for this domain has the function's and the closure's in it.
#[cfg(feature = "reflect")]
#[test]
fn a_saved_type_path_is_made_of_module_names_alone() {
    let path = || {
        goap! { domain shed {} }
        <GoapAgent<shed::Domain> as bevy_reflect::TypePath>::type_path()
    };
    assert_eq!(path(), "goap_bevy::GoapAgent<app::saves::shed::Domain>");
}

#[test]
fn a_cloned_entity_claims_a_target_of_its_own() {
    let mut game = Game::new();
    let (worker, trees, _) = (game.worker(), [game.tree(3.0), game.tree(4.0)], game.sawmill(9.0));
    game.run(1);
    game.world().entity_mut(worker).clone_and_spawn();
    game.run(1);
    assert_eq!(trees.map(|tree| game.claims(tree)), [1, 1]);
}

#[test]
fn settings_survive_a_save_and_damage_is_refused() {
    let yard = target(Target::Sawmill).with_kind(Target::Tree).with_line();
    let policy = Policy::<Woods>::new()
        .with_actions_for(Goal::Swing, ActionSet::all().without(Action::Buy))
        .with_shared_rest(ActionSet::family(Action::Chop), Outcome::Done, crate::smithy::FRAME);
    let mut costs = Costs::<Woods>::default();
    costs.set_added_cost(Action::Buy, None);
    costs.set_travel(None, Target::Tree, Some(4));
    assert_eq!((reloaded(&yard), &reloaded(&policy)), (yard, &policy));
    assert_eq!(format!("{:?}", reloaded(&costs)), format!("{costs:?}"));
    assert_eq!(
        serde_json::to_string(&GoapAgent::<Woods>::default()).ok(),
        serde_json::to_string(&Agent::<Woods>::default()).ok()
    );

    for (kinds, cause) in [("[]", "at least one of `kinds`"), (r#"["well"]"#, "`well`")] {
        let text = format!(r#"{{"kinds":{kinds},"capacity":null,"line":false}}"#);
        let error = serde_json::from_str::<GoapTarget<Woods>>(&text).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}
