use crate::watch::{Transcript, run, run_until};
use goap_core::{Event, GoalEnd};
use goap_examples::Point;
use goap_examples::colony::colonist::{Action, Domain, Goal, Item as Kind, Source, Station, Target};
use goap_examples::colony::{Colony, Item, Options, order};

/// Fewer than the other games', since an unoptimised planner takes seconds over each.
const SEEDS: std::ops::Range<u64> = 0..2;

#[test]
fn fifty_colonists_on_one_planner_are_seldom_idle_and_none_starves() {
    for seed in SEEDS {
        let mut game = Colony::new(seed, Options::for_colonists(50));
        // Long enough for one who never eats to starve.
        run(&mut game, 2_600);
        let tally = game.tally;
        assert!(tally.ticks_idle * 20 < tally.ticks_lived, "seed {seed}: idle for {} ticks", tally.ticks_idle);
        assert_eq!(tally.ticks_starving, 0, "seed {seed}");
        assert!(tally.goods_made > 500 && tally.lots_sold > 50 && tally.orders_met > 5, "seed {seed}");
    }
}

#[test]
fn a_tired_colonist_does_not_wait_behind_the_crafting_searches() {
    for seed in SEEDS {
        let mut game = Colony::new(seed, Options { budget: 128, effort: Some(0), ..Options::for_colonists(50) });
        for colonist in &mut game.colonists {
            (colonist.body.unfed, colonist.body.awake) = (0, 0);
            colonist.agent.set_order(order(&[(9, Item::Bread), (3, Item::Tool), (7, Item::Plank)]));
        }
        run(&mut game, 3);
        game.colonists[49].body.awake = 10_000;
        run(&mut game, 2);
        assert_eq!(game.colonists[49].agent.action(), Some(Action::Sleep), "seed {seed}");
        assert_eq!(game.colonists[49].agent.goal(), Some(Goal::Rested), "seed {seed}");
        let waiting = game.colonists.iter().filter(|colonist| colonist.agent.action().is_none()).count();
        assert!(waiting > 25, "seed {seed}: only {waiting} searches were queued");
    }
}

#[test]
fn an_order_that_is_made_up_while_the_game_runs_is_carried_out() {
    for seed in 0..8 {
        let mut game = Colony::new(seed, Options { orders: 0, ..Options::for_colonists(1) });
        run(&mut game, 50);
        game.colonists[0].agent.set_order(order(&[(7, Item::Plank), (1, Item::Bread)]));
        let log = run_until(&mut game, |game| game.colonists[0].agent.order().is_none());
        assert!(log.of::<Domain>().contains(&(1, Event::OrderEnded(GoalEnd::Met))), "seed {seed}");
        let state = game.colonists[0].agent.state();
        assert!(state.stock(Kind::Plank) >= 7 && state.stock(Kind::Bread) >= 1, "seed {seed}");
    }
}

#[test]
fn the_tree_on_the_way_to_the_sawmill_is_felled_and_not_the_nearest() {
    let [behind, on_the_way, sawmill] = [16.0, 35.0, 50.0].map(|x| Point::new(x, 30.0));
    let errand = |nearest| {
        let mut game = Colony::new(0, Options { orders: 0, nearest, ..Options::for_colonists(1) });
        game.land.set_all(Target::Source(Source::Tree), &[behind, on_the_way, Point::new(20.0, 60.0)]);
        Station::ALL.iter().for_each(|&station| game.land.set_all(Target::Station(station), &[sawmill]));
        let colonist = &mut game.colonists[0];
        (colonist.body.at, colonist.body.unfed, colonist.body.awake) = (Point::new(20.0, 30.0), 0, 0);
        colonist.agent.set_order(order(&[(4, Item::Plank)]));
        run_until(&mut game, |game| game.colonists[0].agent.state().stock(Kind::Log) > 0);
        let felled = game.colonists[0].body.at;
        run_until(&mut game, |game| game.colonists[0].agent.state().stock(Kind::Plank) > 0);
        (felled, game.tally.metres_walked.round())
    };
    assert_eq!(errand(false), (on_the_way, 30.0));
    assert_eq!(errand(true), (behind, 38.0));
}

#[test]
fn a_seed_gives_one_game() {
    let play = |seed| Transcript::of(&mut Colony::new(seed, Options::for_colonists(3)), 300);
    assert!(play(1) == play(1) && play(1) != play(2));
}
