//! Sensors as the manual shows them.

use crate::smithy::*;
use bevy_app::prelude::*;
use bevy_ecs::prelude::*;

goap! {
    domain duel {
        facts { #[sensed(only)] down: bool }
        action fire { duration: 200ms, effects: { down = true } }
        goal won { wants: down }
    }
}

type Duel = duel::Domain;

#[derive(Component)]
struct FoeHealth(i32);

#[derive(Resource, Default)]
struct Victories(u32);

fn watch_foe(mut shooters: Query<(&mut GoapAgent<Duel>, &FoeHealth), Changed<FoeHealth>>) {
    for (mut agent, health) in &mut shooters {
        if health.0 <= 0 {
            agent.state_mut().set_down(true);
        }
    }
}

#[test]
fn a_sensor_that_only_reports_changes_gets_five_shots_and_one_victory() {
    let mut game = Game::new();
    game.0
        .add_plugins(GoapPlugin::<Duel>::new())
        .init_resource::<Victories>()
        .add_systems(Update, watch_foe.in_set(GoapSet::Sense))
        .add_observer(|ended: On<ActionEnded<Duel>>, mut foes: Query<&mut FoeHealth>| {
            foes.get_mut(ended.entity).unwrap().0 -= 1;
        })
        .add_observer(|on: On<AgentEvent<Duel>>, mut victories: ResMut<Victories>| {
            victories.0 += u32::from(on.event == GoapEvent::GoalEnded(duel::Goal::Won, GoalEnd::Met));
        });
    let shooter = game.spawn((GoapAgent::<Duel>::default(), FoeHealth(5)));
    game.run(200);
    assert_eq!(game.world().get::<FoeHealth>(shooter).unwrap().0, 0);
    assert_eq!(game.world().resource::<Victories>().0, 1);
}

goap! {
    domain stairs {
        facts { #[sensed] floor: 0..=9 }
        action climb { duration: 100ms, effects: { floor += 1 } }
        goal top { wants: floor == 7 }
    }
}

#[derive(Component)]
struct Floor(i32);

#[test]
fn a_slow_sensor_repeats_no_step() {
    let look = |mut climber: Single<(&mut GoapAgent<stairs::Domain>, &Floor)>| {
        let floor = climber.1.0;
        climber.0.state_mut().set_floor(floor);
    };
    let mut game = Game::new();
    game.0
        .add_plugins(GoapPlugin::<stairs::Domain>::new())
        .add_systems(Update, look.in_set(GoapSet::Sense).run_if(bevy_time::common_conditions::on_timer(FRAME * 5)))
        .add_observer(|_: On<ActionEnded<stairs::Domain>>, mut floor: Single<&mut Floor>| floor.0 += 1);
    let climber = game.spawn((GoapAgent::<stairs::Domain>::default(), Floor(0)));
    game.run(40);
    assert_eq!(game.world().get::<Floor>(climber).unwrap().0, 7);
}
