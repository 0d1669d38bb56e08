use crate::watch::{Transcript, run, run_until};
use goap_core::{Agent, Domain as _, Event, Events, Standing};
use goap_examples::Point;
use goap_examples::runner::{Observer, Who};
use goap_examples::town::townsfolk::{Action, Domain, Item, Shop, State};
use goap_examples::town::{Options, Town, order};
use std::fmt::Display;

/// Fewer than the other games', since an unoptimised build takes seconds over each.
const SEEDS: std::ops::Range<u64> = 0..3;

#[test]
fn a_hundred_and_fifty_on_one_planner_are_seldom_idle_and_none_starves() {
    for seed in SEEDS {
        let mut town = Town::new(seed, Options::default());
        // So hungry that one who does not eat starves before the end.
        town.people.iter_mut().step_by(5).for_each(|person| person.body.unfed = 1_550);
        run(&mut town, 500);
        let tally = town.tally;
        assert!(tally.ticks_idle * 20 < tally.ticks_lived, "seed {seed}: idle for {} ticks", tally.ticks_idle);
        assert_eq!(tally.ticks_starving, 0, "seed {seed}");
        assert!(tally.goals_met > 300 && tally.recipes_worked > 100 && tally.orders_met > 0, "seed {seed}");
    }
}

/// The places among the people of those who have a new plan.
#[derive(Default)]
struct Planners(Vec<usize>);

impl Observer for Planners {
    fn events<D: goap_core::Domain, T>(&mut self, who: Who, _: &Agent<D, T>, events: Events<D>) {
        let has_planned = events.iter().any(|event| matches!(event, Event::Planned(..) | Event::OrderPlanned(_)));
        self.0.extend(has_planned.then_some(who.id as usize - 1));
    }

    fn news(&mut self, _: impl Display) {}
}

fn undoes(first: Action, second: Action) -> bool {
    use Action::{Buy, Fetch, Sell, Stow};
    matches!((first, second),
        (Buy(_, one), Sell(_, other)) | (Sell(_, one), Buy(_, other)) | (Stow(one), Fetch(other)) | (Fetch(one), Stow(other))
        if one == other)
}

/// A tool may be bought for a job and sold after it, and a load stowed to make room. So a pair counts only if the plan works without it.
fn assert_has_no_idle_pair(agent: &Agent<Domain, Point>) {
    let (plan, start) = (agent.latest_plan(), agent.searched_from());
    let steps = plan.actions();
    let is_reached = |state: State| match agent.goal() {
        Some(goal) => state.satisfies(goal),
        None => agent.order().is_some_and(|order| order.conditions().all(|condition| condition.holds(state))),
    };
    let pairs = (0..steps.len()).flat_map(|second| (0..second).map(move |first| (first, second)));
    for (first, second) in pairs.filter(|&(first, second)| undoes(steps[first], steps[second])) {
        let mut rest = (0..steps.len()).filter(|&step| step != first && step != second);
        let end = rest.try_fold(start, |state, step| Domain::apply(state, steps[step]));
        assert!(!end.is_some_and(is_reached), "{} and {} are of no use in {plan}", steps[first], steps[second]);
    }
}

#[test]
fn no_plan_buys_and_sells_a_thing_at_a_loss_or_stows_what_it_then_fetches() {
    for seed in SEEDS {
        let (mut town, mut plans) = (Town::new(seed, Options { agents: 30, orders: 10, ..Options::default() }), 0);
        for _ in 0..600 {
            let mut planners = Planners::default();
            town.decide(&mut planners);
            planners.0.iter().for_each(|&person| assert_has_no_idle_pair(&town.people[person].agent));
            plans += planners.0.len();
            town.act(&mut ());
        }
        assert!(plans > 100, "seed {seed}: only {plans} plans");
    }
}

#[test]
fn a_dearer_shop_nearby_beats_a_cheaper_one_far_off_if_the_purse_allows() {
    for (seed, (purse, expected)) in SEEDS.flat_map(|seed| [(seed, (120, Shop::Corner)), (seed, (80, Shop::Wharf))]) {
        let mut town = Town::new(seed, Options { agents: 1, orders: 0, ..Options::default() });
        for (&shop, store) in Shop::ALL.iter().zip(&mut town.streets.stores) {
            let (way, price) = match shop {
                Shop::Corner => (3.0, 120),
                Shop::Wharf => (15.0, 80),
                Shop::Market | Shop::Gate => (60.0, 100),
            };
            store.at = Point::new(way, 0.0);
            (store.usual_price[Item::Ring as usize], store.stock[Item::Ring as usize]) = (price, 20);
        }
        let person = &mut town.people[0];
        (person.body.at, person.body.unfed, person.body.awake) = (Point::new(0.0, 0.0), 0, 0);
        person.agent = Agent::new(State::new().with_purse(purse));
        person.agent.set_order(order(&[(1, Item::Ring)]));
        run_until(&mut town, |town| town.people[0].agent.action().is_some());
        assert_eq!(town.people[0].agent.latest_plan().actions(), [Action::Buy(expected, Item::Ring)], "seed {seed}");
    }
}

#[test]
fn an_order_that_cannot_be_met_fails_soon_with_an_event_and_delays_no_one() {
    // Nobody makes or sells a relic, and no bag holds eleven chairs.
    for (seed, wanted) in SEEDS.zip([(1, Item::Relic), (11, Item::Chair), (1, Item::Relic)]) {
        let mut town = Town::new(seed, Options { agents: 30, orders: 0, ..Options::default() });
        run(&mut town, 60);
        let before = town.tally;
        town.people[0].agent.set_order(order(&[wanted]));
        let events = run(&mut town, 20).of::<Domain>();
        assert!(events.iter().any(|event| matches!(event, (1, Event::OrderSearchFailed(_)))), "seed {seed}");
        run(&mut town, 280);
        let agent = &town.people[0].agent;
        assert!(matches!(agent.order_standing(), Some(Standing::SearchFailed(_) | Standing::Searching)), "seed {seed}");
        let (idle, failed) =
            (town.tally.ticks_idle - before.ticks_idle, town.tally.searches_failed - before.searches_failed);
        assert!(idle < 30 * 300 / 100 && failed < 20, "seed {seed}: {idle} ticks idle, and {failed} searches failed");
    }
}

#[test]
fn a_seed_gives_one_game() {
    let play = |seed| Transcript::of(&mut Town::new(seed, Options { agents: 6, ..Options::default() }), 200);
    assert!(play(1) == play(1) && play(1) != play(2));
}
