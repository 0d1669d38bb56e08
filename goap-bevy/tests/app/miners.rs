//! The example's game, played through.

use crate::game::mine::{Action, Domain as Mine, Goal, Target};
use crate::game::{self, Hunger, Tally};
use crate::valley::Valley;
use bevy_app::App;
use bevy_ecs::prelude::*;
use bevy_tasks::{ComputeTaskPool, TaskPoolBuilder};
use bevy_time::TimeUpdateStrategy;
use goap_bevy::prelude::*;
use std::process::Command;
use std::time::Duration;

#[derive(Resource, Default)]
struct Log(Vec<(usize, Entity, GoapEvent<Mine>)>, usize);

fn play(mut app: App, miners: usize, frames: usize, mut inspect: impl FnMut(&mut World)) -> World {
    app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(100)));
    game::populate(app.world_mut(), &Valley { miners }, 1);
    app.init_resource::<Log>().add_observer(|did: On<AgentEvent<Mine>>, mut log: ResMut<Log>| {
        let frame = log.1;
        log.0.push((frame, did.entity, did.event));
    });
    for frame in 0..frames {
        app.world_mut().resource_mut::<Log>().1 = frame;
        app.update();
        inspect(app.world_mut());
    }
    std::mem::take(app.world_mut())
}

#[test]
fn miners_dig_smelt_sell_and_eat() {
    let mut world = play(game::app(GoapPlugin::new()), 3, 600, |world| {
        let mut agents = world.query::<(&GoapAgent<Mine>, &Activity<Mine>)>();
        let holders = agents.iter(world).filter(|(_, activity)| activity.target().is_some());
        assert!(holders.filter(|(agent, _)| agent.step().unwrap().target() == Some(Target::Furnace)).count() <= 1);
        assert!(world.query::<&Hunger>().iter(world).all(|hunger| hunger.0.0 < 100.0));
    });
    let [dug, smelted, sold, meals] = [Action::Dig, Action::Smelt, Action::Sell, Action::Eat]
        .map(|action| world.resource::<Tally>().0[&action] as i32);
    let log = &world.resource::<Log>().0;
    let sent =
        log.iter().filter(|line| line.2 == GoapEvent::GoalEnded(Goal::SendMoneyHome, GoalEnd::Met)).count() as i32;
    assert!(sent >= 6 && meals >= 3, "{sent} payments, {meals} meals");

    let states: Vec<_> = world.query::<&GoapAgent<Mine>>().iter(&world).map(|agent| agent.state()).collect();
    assert_eq!(states.iter().map(|state| state.ore()).sum::<i32>(), dug - 2 * smelted);
    assert_eq!(states.iter().map(|state| state.metal()).sum::<i32>(), smelted - sold);
    assert_eq!(states.iter().map(|state| state.gold()).sum::<i32>(), 3 + 3 * sold - meals - 3 * sent);
}

/// A process has one task pool, so this test runs itself again for each size.
#[test]
fn any_number_of_threads_gives_the_same_game() {
    if let Ok(threads) = std::env::var("GOAP_THREADS") {
        let threads = threads.parse().unwrap();
        let pool = ComputeTaskPool::get_or_init(|| TaskPoolBuilder::new().num_threads(threads).build());
        assert_eq!(pool.thread_num(), threads);
        // The budget is so tight that who is served when shapes the whole game.
        let world = play(game::app(GoapPlugin::new().with_budget(40)), 400, 100, |_| {});
        return world.resource::<Log>().0.iter().for_each(|line| eprintln!("{line:?}"));
    }
    let [one, others @ ..] = [1, 2, 3, 16].map(|threads| {
        let run = Command::new(std::env::current_exe().unwrap())
            .args(["any_number_of_threads_gives_the_same_game", "--nocapture"])
            .env("GOAP_THREADS", threads.to_string())
            .output()
            .unwrap();
        let log = String::from_utf8(run.stderr).unwrap();
        assert!(run.status.success(), "{log}");
        log
    });
    assert!(one.matches("Planned").count() >= 400 && one.contains("ActionEntered(Smelt)"));
    assert!(others.iter().all(|log| *log == one));
}
