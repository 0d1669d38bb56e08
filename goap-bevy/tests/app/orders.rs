//! Goals that the game makes up.

use crate::smithy::*;
use bevy_ecs::prelude::*;
use goap_bevy::goap_core::{Condition, Domain, Order};

#[test]
fn observers_hear_an_order_end_however_it_does() {
    type Ending = fn(&mut Game, Entity);
    let endings: [(GoalEnd, Ending); 4] = [
        (GoalEnd::Met, |game, _| game.pace().succeed = true),
        (GoalEnd::Withdrawn, |game, smith| game.agent(smith).cancel_order()),
        (GoalEnd::Stopped, |game, smith| game.agent(smith).stop()),
        (GoalEnd::Stopped, |game, smith| _ = game.world().despawn(smith)),
    ];
    for (why, end) in endings {
        let mut game = Game::new();
        let (smith, _) = (game.smith(), game.anvil());
        game.agent(smith).set_order(Order::new(Condition::equals(Smithy::FACTS[0], true)).unwrap());
        game.run(2);
        assert!(game.activity(smith).is(Action::Forge) && game.did(smith, GoapEvent::OrderStarted));
        end(&mut game, smith);
        game.run(3);
        assert!(game.did(smith, GoapEvent::OrderEnded(why)), "{:?}", game.heard().events);
    }
}
