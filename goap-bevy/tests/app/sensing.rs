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
