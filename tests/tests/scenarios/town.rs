use crate::watch::{Transcript, run, run_until};
use goap_core::{ActionSet, Agent, Domain as _, Event, Events, Phase, Standing, Step};
use goap_examples::Point;
use goap_examples::runner::{Observer, Who};
use goap_examples::town::townsfolk::{Action, Domain, Item, Shop, State, Target};
use goap_examples::town::{Options, Person, Town, order};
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
        // At dawn only the wharf is open, and the inn not before noon.
        let waiting = tally.ticks_waiting;
        assert!(waiting * 10 < tally.ticks_lived, "seed {seed}: at a door for {waiting} ticks");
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
fn assert_has_no_idle_pair(town: &Town, Person { agent, body }: &Person<Domain>) {
    let place = |target| match target {
        Target::Home => body.home,
        Target::Hall => town.streets.hall,
        Target::Site(site) => town.streets.sites[site as usize],
        Target::Shop(shop) => town.streets.stores[shop as usize].at,
    };
    let take = |(state, from), action| {
        let to = Domain::target(action).map_or(from, place);
        let arrival = Domain::apply_travel(state, town.streets.wall.minutes(from, to, body.has_key))?;
        Some((Domain::apply(arrival, action)?, to))
    };
    let (plan, start) = (agent.latest_plan(), agent.searched_from());
    let steps = plan.actions();
    let is_reached = |state: State| match agent.goal() {
        Some(goal) => state.satisfies(goal),
        None => agent.order().is_some_and(|order| order.conditions().all(|condition| condition.holds(state))),
    };
    let pairs = (0..steps.len()).flat_map(|second| (0..second).map(move |first| (first, second)));
    for (first, second) in pairs.filter(|&(first, second)| undoes(steps[first], steps[second])) {
        let mut rest = (0..steps.len()).filter(|&step| step != first && step != second);
        let end = rest.try_fold((start, body.at), |so_far, step| take(so_far, steps[step])).map(|(state, _)| state);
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
            planners.0.iter().for_each(|&person| assert_has_no_idle_pair(&town, &town.people[person]));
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
        town.streets.first_minute = 12 * 60;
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

/// Someone at `from`, who has been ordered to get a ring at `minute`. Only the market has one, at `to`, and opens from 8 to 17.
fn errand(minute: i32, from: Point, to: Point, has_key: bool) -> Town {
    let mut town = Town::new(0, Options { agents: 1, orders: 0, ..Options::default() });
    town.streets.first_minute = minute;
    town.streets.stores.iter_mut().for_each(|store| store.at = Point::new(0.0, 9_000.0));
    let market = &mut town.streets.stores[Shop::Market as usize];
    (market.at, market.stock[Item::Ring as usize]) = (to, 20);
    let Person { agent, body } = &mut town.people[0];
    (body.at, body.has_key, body.unfed, body.awake, body.rent_in) = (from, has_key, 0, 0, u32::MAX);
    *agent = Agent::new(State::new().with_purse(200)).with_actions(ActionSet::family(BUY).with(WAIT));
    agent.set_order(order(&[(1, Item::Ring)]));
    town
}

const BUY: Action = Action::Buy(Shop::Market, Item::Ring);
const WAIT: Action = Action::Wait(Shop::Market);

fn has_ring(town: &Town) -> bool {
    town.people[0].agent.state().bag(Item::Ring) == 1
}

#[test]
fn someone_early_waits_at_the_door_and_plans_only_once() {
    let market = Point::new(30.0, 0.0);
    let mut town = errand(7 * 60, Point::new(0.0, 0.0), market, false);
    let mut events = run_until(&mut town, |town| town.streets.clock() == 7 * 60 + 45).of::<Domain>();
    assert_eq!((town.people[0].body.at, town.people[0].agent.action()), (market, Some(WAIT)));
    events.extend(run_until(&mut town, has_ring).of::<Domain>());
    assert!((481..485).contains(&town.streets.clock()), "bought at {}", town.streets.clock());
    assert_eq!(events.iter().filter(|(_, event)| matches!(event, Event::OrderPlanned(_))).count(), 1);
}

#[test]
fn nobody_sets_off_for_a_shop_that_will_be_shut() {
    let (home, market) = (Point::new(0.0, 0.0), Point::new(30.0, 0.0));
    let mut in_time = errand(16 * 60 + 25, home, market, false);
    run(&mut in_time, 85);
    assert!(has_ring(&in_time));

    let mut too_late = errand(16 * 60 + 35, home, market, false);
    run_until(&mut too_late, |town| town.streets.clock() == 16 * 60 + 59);
    assert_eq!((too_late.people[0].body.at, has_ring(&too_late)), (home, false));
}

#[test]
fn a_person_with_the_key_takes_the_short_way_through_the_gate() {
    // The wall runs down x = 50, from 15 to 65.
    for (has_key, minutes) in [(true, 20), (false, 54)] {
        let mut town = errand(9 * 60, Point::new(40.0, 40.0), Point::new(60.0, 40.0), has_key);
        run_until(&mut town, |town| town.people[0].body.at.x >= 50.0);
        assert_eq!((town.people[0].body.at.y - 40.0).abs() < 1.0, has_key);
        assert_eq!(town.people[0].agent.plan_cost(), minutes + 1);
        run_until(&mut town, has_ring);
        assert!(town.streets.clock().abs_diff(9 * 60 + minutes as i32) <= 2, "bought at {}", town.streets.clock());
    }
}

#[test]
fn through_evening_and_night_each_deal_is_in_hours_and_no_walk_is_in_vain() {
    for (seed, hour) in SEEDS.zip([12, 20, 23]) {
        let mut town = Town::new(seed, Options { agents: 20, ..Options::default() });
        town.streets.first_minute = hour * 60 + 30;
        for _ in 0..900 {
            let clock = town.streets.clock();
            town.decide(&mut ());
            let before: Vec<_> = town.people.iter().map(|person| person.agent.step().map(Step::phase)).collect();
            town.act(&mut ());
            for (Person { agent, body }, before) in town.people.iter().zip(before) {
                let Some(step) = agent.step().filter(|step| Some(step.phase()) != before) else { continue };
                let (Action::Buy(shop, _) | Action::Sell(shop, _)) = step.action() else { continue };
                let store = &town.streets.stores[shop as usize];
                let way = town.streets.wall.minutes(body.at, store.at, body.has_key) as i32;
                let hours = store.hours_from(clock);
                // The first stride of a walk has been taken, which may be worth a minute.
                let slack = i32::from(step.phase() == Phase::Approaching);
                let is_open = (hours.start - slack..hours.end).contains(&(clock + way));
                assert!(is_open, "seed {seed}: {} at {clock}, {way} minutes away", step.action());
            }
        }
        let tally = town.tally;
        assert!(tally.deals > 20 && tally.ticks_starving == 0, "seed {seed}: {} deals", tally.deals);
        assert!(tally.ticks_idle * 20 < tally.ticks_lived, "seed {seed}: idle for {} ticks", tally.ticks_idle);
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
        let events = run(&mut town, 280).of::<Domain>();
        assert!(!events.iter().any(|event| matches!(event, (1, Event::OrderPlanned(_)))), "seed {seed}");
        // A meal may come before it, or a deal be under way.
        let standing = town.people[0].agent.order_standing().expect("the order stands");
        let is_put_off = matches!(standing, Standing::Outranked | Standing::Deferred | Standing::Searching);
        assert!(is_put_off || matches!(standing, Standing::SearchFailed(_)), "seed {seed}: {standing:?}");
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
