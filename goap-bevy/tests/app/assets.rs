//! A domain that is an asset, in a folder in memory whose watcher the tests play.

use crate::smithy::FRAME;
use crate::woods::At;
use bevy_app::prelude::*;
use bevy_asset::io::memory::{Dir, MemoryAssetReader};
use bevy_asset::io::{AssetSourceBuilder, AssetSourceEvent, AssetSourceId, AssetWatcher};
use bevy_asset::{AssetApp, AssetPlugin};
use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_time::{TimePlugin, TimeUpdateStrategy};
use goap_bevy::goap_core::{Domain as _, Tuning};
use goap_bevy::goap_load::{Domain, Fact};
use goap_bevy::prelude::*;
use goap_bevy::{Claims, Costs, Policy, Tunings};
use std::path::Path;
use std::sync::mpsc;
use std::time::{Duration, Instant};

const CAMP: &str = r#"
    #![allow(unused, dominated, unreachable)]
    include "parts/prices.goap";
    facts { logs: 0..=9, plank: bool }
    targets { tree, sawmill }
    action chop { at: tree, duration: 500ms, effects: { logs += 1 } }
    action saw { at: sawmill, duration: 200ms, effects: { logs -= 1; plank = true } }
    action buy { cost: PRICE, duration: 200ms, effects: { plank = true } }
    goal stocked { wants: plank }"#;

const FILES: [(&str, &str); 4] = [
    ("camp.goap", CAMP),
    ("parts/prices.goap", r#"#[tunable(1..=900)] const PRICE = 200; table Wood from "parts/woods.csv" { hard: i32 }"#),
    ("parts/woods.csv", "name,hard\nOak,3"),
    ("mods/#1.goap", "action whittle { duration: 100ms, effects: { plank = true } }"),
];

#[derive(Resource)]
struct Names {
    plank: Fact,
}

/// What observers have heard.
#[derive(Resource, Default)]
struct Log {
    loads: Vec<Result<bool, String>>,
    ended: Vec<String>,
}

struct Game {
    app: App,
    folder: Dir,
    tell: Box<dyn Fn(AssetSourceEvent)>,
}

struct Watcher;

impl AssetWatcher for Watcher {}

fn plugin() -> GoapPlugin<Domain> {
    GoapPlugin::load("camp.goap")
        .with_names(|camp| Ok(Names { plank: camp.fact("plank")? }))
        .with_distance(|from: &At, to: &At| (from.0 - to.0).abs())
}

impl Game {
    fn start(plugin: GoapPlugin<Domain>, edits: &[(&str, &str)]) -> Self {
        let (mut app, folder, (hand_over, senders)) = (App::new(), Dir::default(), mpsc::channel());
        FILES.iter().chain(edits).for_each(|(path, text)| folder.insert_asset_text(Path::new(path), text));
        let reader = MemoryAssetReader { root: folder.clone() };
        let source = AssetSourceBuilder::new(move || Box::new(reader.clone())).with_watcher(move |sender| {
            hand_over.send(sender).unwrap();
            Some(Box::new(Watcher))
        });
        let assets = AssetPlugin { watch_for_changes_override: Some(true), ..AssetPlugin::default() };
        app.register_asset_source(AssetSourceId::Default, source)
            .add_plugins((TaskPoolPlugin::default(), TimePlugin, assets, plugin))
            .init_resource::<Log>()
            .add_systems(Update, walk.in_set(GoapSet::Act))
            .add_observer(|on: On<DomainLoaded>, mut log: ResMut<Log>| log.loads.push(Ok(on.is_first)))
            .add_observer(|on: On<DomainRefused>, mut log: ResMut<Log>| log.loads.push(Err(on.error.clone())))
            .add_observer(|on: On<ActionEnded<Domain>>, live: Res<LiveDomain>, mut log: ResMut<Log>| {
                assert_eq!(live.action(&on.action.to_string()), Ok(on.action));
                log.ended.push(format!("{} {:?}", on.action, on.outcome));
            });
        let sender = senders.recv().unwrap();
        Self { app, folder, tell: Box::new(move |event| sender.try_send(event).unwrap()) }
    }

    /// With a tree at 3, a sawmill at 6 and a worker at 0.
    fn new(plugin: GoapPlugin<Domain>) -> (Self, [Entity; 3]) {
        let mut game = Self::start(plugin, &[]);
        assert_eq!(game.next_load(), Ok(true));
        let camp = game.domain();
        let [tree, sawmill] = [("tree", 3.0), ("sawmill", 6.0)].map(|(kind, at)| {
            let target = GoapTarget::<Domain>::new(camp.target_named(kind).unwrap()).with_capacity(1);
            game.world().spawn((target, At(at))).id()
        });
        let worker = game.worker();
        (game, [tree, sawmill, worker])
    }

    fn worker(&mut self) -> Entity {
        let agent = GoapAgent::<Domain>::new(self.domain().state());
        self.world().spawn((agent, At(0.0))).id()
    }

    /// The game stands still until then, however long the load takes.
    fn next_load(&mut self) -> Result<bool, String> {
        self.app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::ZERO));
        let started = Instant::now();
        loop {
            self.app.update();
            if let Some(outcome) = self.world().resource_mut::<Log>().loads.pop() {
                self.app.insert_resource(TimeUpdateStrategy::ManualDuration(FRAME));
                return outcome;
            }
            assert!(started.elapsed() < Duration::from_secs(120), "nothing was loaded");
            std::thread::sleep(Duration::from_millis(2));
        }
    }

    fn edit(&mut self, path: &str, text: &str) -> Result<bool, String> {
        self.folder.insert_asset_text(Path::new(path), text);
        (self.tell)(AssetSourceEvent::ModifiedAsset(path.into()));
        self.next_load()
    }

    fn world(&mut self) -> &mut World {
        self.app.world_mut()
    }

    fn domain(&self) -> Domain {
        self.app.world().resource::<LiveDomain>().domain()
    }

    fn run(&mut self, frames: usize) -> &[String] {
        (0..frames).for_each(|_| self.app.update());
        &self.app.world().resource::<Log>().ended
    }

    fn claims(&self, target: Entity) -> u32 {
        self.app.world().resource::<Claims<Domain>>().count(target)
    }

    fn has_plank(&self, worker: Entity) -> bool {
        let world = self.app.world();
        world.get::<GoapAgent<Domain>>(worker).unwrap().state().number(world.resource::<Names>().plank) == Ok(1)
    }
}

fn walk(
    mut workers: Query<(&mut Activity<Domain>, &mut At)>,
    places: Query<&At, Without<Activity<Domain>>>,
    time: Res<bevy_time::Time>,
) {
    for (mut activity, mut at) in workers.iter_mut().filter(|_| !time.delta().is_zero()) {
        if let Some(place) = activity.approaching().and_then(|target| places.get(target).ok()) {
            at.0 += (place.0 - at.0).clamp(-1.0, 1.0);
            if *at == *place {
                activity.arrive();
            }
        }
    }
}

#[test]
fn agents_run_on_a_domain_with_includes_and_mods() {
    let (mut game, [.., worker]) = Game::new(plugin());
    assert_eq!(game.run(20), ["chop Done", "saw Done"]);
    assert!(game.has_plank(worker));

    let (mut game, _) = Game::new(plugin().with_mod("mods/#1.goap"));
    assert_eq!(game.run(20), ["whittle Done"]);
    assert_eq!(game.edit("mods/#1.goap", "remove action saw;"), Ok(false));
    game.worker();
    assert_eq!(game.run(20), ["whittle Done", "buy Done"]);
}

#[test]
fn a_running_step_and_its_claim_outlast_an_edit_that_renumbers_everything() {
    for frames in [2, 5] {
        let (mut game, [tree, sawmill, worker]) = Game::new(plugin().with_loaded_crowding("stocked", 1));
        let (old, sleeper) = (game.domain(), game.worker());
        game.world().entity_mut(sleeper).insert(Disabled);
        game.run(frames);
        let edited =
            CAMP.replace("facts {", "action nap { at: bed, effects: { rested = true } } facts { rested: bool,");
        let edited = edited.replace("targets {", "targets { bed,").replace("action chop", "#[was(chop)] action fell");
        assert_eq!(game.edit("camp.goap", &edited), Ok(false));
        assert_eq!((game.claims(tree), old.actions().len()), (1, 0), "the old domain is gone, and the claim is not");
        assert_eq!(game.run(20), ["fell Done", "saw Done"]);
        assert_eq!((game.claims(tree), game.claims(sawmill), game.has_plank(worker)), (0, 0, true));

        game.world().entity_mut(sleeper).remove::<Disabled>();
        game.run(20);
        assert!(game.has_plank(sleeper));
    }
}

#[test]
fn a_step_that_an_edit_takes_away_ends_and_frees_its_target_which_a_later_edit_restores() {
    let (mut game, [tree, _, worker]) = Game::new(plugin());
    game.run(5);
    let edited = CAMP.replace("tree, sawmill", "sawmill").replace("action chop { at: tree", "action glean { cost: 999");
    assert_eq!(game.edit("camp.goap", &edited), Ok(false));
    assert_eq!((game.claims(tree), game.world().get::<GoapTarget<Domain>>(tree)), (0, None));
    assert_eq!(game.run(5), ["chop Interrupted", "buy Done"]);
    assert!(game.has_plank(worker));

    assert_eq!(game.edit("camp.goap", CAMP), Ok(false));
    assert_eq!(game.world().get::<GoapTarget<Domain>>(tree).unwrap().capacity(), 1);
    game.worker();
    assert_eq!(game.run(20)[2..], ["chop Done", "saw Done"]);
}

#[test]
fn a_broken_edit_is_refused_and_the_old_domain_runs_on() {
    let (mut game, [.., worker]) = Game::new(plugin());
    let old = game.domain();
    assert!(game.edit("parts/woods.csv", "name,hard\nOak,very").unwrap_err().contains("parts/woods.csv:2"));
    assert_eq!(game.domain(), old);
    assert_eq!(game.edit("parts/woods.csv", "name,hard\nOak,4"), Ok(false));

    let old = game.domain();
    for (text, expected) in [
        (CAMP.replace("plank", "board"), "no fact `plank`"),
        (format!("{CAMP} include \"../secret.goap\";"), "out of the root folder"),
        (format!("{CAMP} include \"absent.goap\";"), "there is no such file"),
        (format!("{CAMP} facts {{ ledger: [0..=999; 0..100] }}"), "load it as `Large`"),
    ] {
        let error = game.edit("camp.goap", &text).unwrap_err();
        assert!(error.contains(expected), "{error}");
    }
    game.run(20);
    assert!(game.domain() == old && game.has_plank(worker));
}

#[test]
fn a_first_load_that_fails_is_reported_and_can_be_mended() {
    let mut game = Game::start(plugin(), &[("parts/prices.goap", "const PRICE = ;")]);
    assert!(game.next_load().unwrap_err().contains("parts/prices.goap:1:"));
    assert_eq!(game.edit("parts/prices.goap", "const PRICE = 9;"), Ok(true));
    assert!(Game::start(GoapPlugin::load("absent.goap"), &[]).next_load().unwrap_err().contains("absent.goap"));
}

#[test]
fn costs_policies_and_tunings_move_to_the_new_domain() {
    let only_buying = |camp: Domain| Ok(Policy::new().with_actions_for(camp.goal("stocked")?, camp.family("buy")?));
    type Setting<'a> = &'a dyn Fn(&mut Game, Entity);
    let settings: [Setting; 4] = [
        &|game, worker| {
            let mut costs = Costs::<Domain>::default();
            costs.set_added_cost(game.domain().action("saw").unwrap(), None);
            game.world().entity_mut(worker).insert(costs);
        },
        &|game, worker| {
            let mut costs = Costs::<Domain>::default();
            costs.set_travel(None, game.domain().target_named("tree").unwrap(), Some(999));
            game.world().entity_mut(worker).insert(costs);
        },
        &|game, worker| {
            let policy = only_buying(game.domain()).unwrap();
            game.world().entity_mut(worker).insert(policy);
        },
        &|game, _| {
            let camp = game.domain();
            let tuning = Tuning::of(camp.state()).with(camp.tunable("PRICE").unwrap(), 1).unwrap();
            game.world().resource_mut::<Tunings<Domain>>().set_common(tuning);
        },
    ];
    let plugins = settings.map(|set| (plugin(), Some(set))).into_iter();
    for (number, (plugin, set)) in plugins.chain([(plugin().with_loaded_policy(only_buying), None)]).enumerate() {
        let (mut game, [.., worker]) = Game::new(plugin);
        set.into_iter().for_each(|set| set(&mut game, worker));
        game.world().entity_mut(worker).insert(Disabled);
        let renumbered = CAMP.replace("targets {", "action nap { at: bed, effects: { logs = 0 } } targets { bed,");
        assert_eq!(game.edit("camp.goap", &renumbered), Ok(false));
        game.world().entity_mut(worker).remove::<Disabled>();
        assert_eq!(game.run(20), ["buy Done"], "setting {number}");
    }
}
