//! A failed search is repeated when it may go otherwise, and only then.

use crate::rig::{Rig, TICK, assert_has};
use crate::saves::reloaded;
use goap_core::Event::*;
use goap_core::{Actor, Agent, Condition, Domain, Offer, Order, PlanError, Planner, Standing, Tuning, goap};

macro_rules! bakery {
    ($name:ident, table_bytes: $table_bytes:tt) => {
        goap! {
            domain $name {
                targets { #[candidates(2)] shop }
                facts {
                    #[sensed] clock: 0..=2880,
                    #[sensed] opens: 0..=2880 = 1200,
                    #[sensed] fatigue: 0..=2880,
                    #[sensed] gold: 0..=2880,
                    up: bool,
                    bread: bool,
                    cake: bool,
                    pie: bool,
                }
                action rise { cost: 1 + fatigue, effects: { up = true } }
                action buy_bread { at: shop, requires: up && clock % 1440 == 1200, effects: { bread = true } }
                action buy_cake { requires: up && clock >= opens && clock <= opens, effects: { cake = true } }
                action buy_pie { requires: up, effects: { gold -= 1200; pie = true } }
                goal has_bread { wants: bread }
                goal has_cake { wants: cake }
                goal has_pie { wants: pie }
                options { table_bytes: $table_bytes }
            }
        }
    };
}
bakery!(tabled, table_bytes: 262144);
bakery!(bare, table_bytes: 0);

/// The tick on which an agent first has a plan, while `set` counts up, and the searches that it took.
fn wait_for_plan<D: Domain>(mut rig: Rig<D>, set: fn(&mut D::State, i32)) -> (i32, u32) {
    let found = (0..2_000).find(|&tick| {
        set(rig.agent.state_mut(), tick);
        if tick % 97 == 0 {
            rig.agent = reloaded(&rig.agent, false);
        }
        rig.run(1);
        rig.agent.action().is_some()
    });
    (found.expect("the hour was missed"), rig.planner.searches())
}

fn wanting<D: Domain>(goal: D::Goal) -> Rig<D> {
    let mut rig = Rig::paced(D::State::default(), 9);
    rig.agent.request([goal]);
    rig
}

#[test]
fn a_clock_costs_a_search_only_when_it_reaches_the_hour() {
    for goal in [bare::Goal::HasBread, bare::Goal::HasCake] {
        assert_eq!(wait_for_plan(wanting::<bare::Domain>(goal), bare::State::set_clock), (1_200, 2));
    }
    let rig = wanting::<tabled::Domain>(tabled::Goal::HasBread);
    assert_eq!(wait_for_plan(rig, tabled::State::set_clock), (1_200, 2));

    let mut rig = wanting::<bare::Domain>(bare::Goal::HasPie);
    rig.agent.request([]);
    rig.agent.set_order(Order::new([Condition::equals(bare::Fact::Cake, true).unwrap()]).unwrap());
    assert_eq!(wait_for_plan(rig, bare::State::set_clock), (1_200, 2));
}

#[test]
fn an_amount_that_keeps_drifting_is_looked_at_now_and_then_unless_the_tables_know() {
    let rig = wanting::<tabled::Domain>(tabled::Goal::HasPie);
    assert_eq!(wait_for_plan(rig, tabled::State::set_gold), (1_200, 2));
    let (tick, searches) = wait_for_plan(wanting::<bare::Domain>(bare::Goal::HasPie), bare::State::set_gold);
    assert!((1_200..=1_264).contains(&tick) && searches < 32, "{searches} searches by tick {tick}");
}

#[test]
fn neither_time_nor_a_fact_that_only_sets_a_cost_repeats_a_search() {
    let mut rig = wanting::<bare::Domain>(bare::Goal::HasBread);
    for tick in 0..500 {
        rig.agent.state_mut().set_fatigue(tick);
        rig.run(1);
    }
    assert_eq!(rig.events, [SearchFailed(bare::Goal::HasBread, PlanError::NoPlan)]);
}

/// Rules the shop out in one of three ways, while it `is_shut`.
struct Street {
    way: usize,
    is_shut: bool,
}

impl Street {
    fn allows(&self, way: usize) -> bool {
        !self.is_shut || self.way != way
    }
}

impl<D: Domain> Actor<D> for Street {
    fn candidates(&mut self, _: D::Target, offer: &mut Offer) {
        if self.allows(0) {
            offer.add(7, 0);
        }
    }

    fn travel(&mut self, _: Option<D::Target>, _: D::Target) -> Option<u32> {
        self.allows(1).then_some(1)
    }

    fn added_cost(&mut self, _: D::Action) -> Option<u32> {
        self.allows(2).then_some(0)
    }
}

fn assert_tries_again<D: Domain>(state: D::State, goal: D::Goal) {
    for (way, shut_for, most_wait, most_searches) in (0..3).flat_map(|way| [(way, 3, 8, 1), (way, 1_000, 64, 20)]) {
        let (mut agent, mut planner) = (Agent::<D>::new(state), Planner::<D, 64>::new());
        let mut street = Street { way, is_shut: true };
        agent.request([goal]);
        (0..shut_for).for_each(|_| _ = agent.tick(&mut planner, &mut street, TICK));
        assert_eq!(agent.standing(goal), Standing::SearchFailed(PlanError::NoPlan));
        assert!(planner.searches() <= most_searches, "{} searches", planner.searches());
        (agent, street.is_shut) = (reloaded(&agent, way == 0), false);
        assert!(
            (0..most_wait)
                .any(|_| agent.decide(&mut planner, &mut street, TICK).iter().any(|event| event == GoalStarted(goal)))
        );
    }
}

#[test]
fn an_empty_offer_or_a_veto_is_tried_again_with_a_back_off() {
    assert_tries_again::<bare::Domain>(bare::State::new().with_clock(1200), bare::Goal::HasBread);
    assert_tries_again::<tabled::Domain>(tabled::State::new().with_clock(1200), tabled::Goal::HasBread);
}

goap! {
    /// No estimate sees how far the lock is from open, or that it stays shut from an odd start.
    domain vault {
        facts { dial: 0..=39_999, #[sensed] alarm: bool, swept: bool }
        action turn { effects: { dial = (dial * 21 + 2) % 40_000 } }
        action hush { effects: { alarm = false } }
        action sweep { effects: { swept = true } }
        goal quiet { priority: 9, wants: !alarm }
        goal open { priority: 5, wants: max(dial, if alarm { 1 } else { 0 }) == 39_998 }
        goal tidy { wants: swept }
        options { table_bytes: 0 }
    }
}

fn burglar(dial: i32) -> (Agent<vault::Domain>, goap_core::HeapPlanner<vault::Domain>) {
    (Agent::new(vault::State::new().with_dial(dial)), goap_core::HeapPlanner::with_nodes(1 << 16).unwrap())
}

/// The start that is so many turns from open.
fn turns_from_open(turns: usize) -> i32 {
    let turn = |dial: &i32| Some((dial * 21 + 2) % 40_000);
    std::iter::successors(Some(39_998), turn).nth(20_000 - turns).unwrap()
}

#[test]
fn a_limit_ends_a_search_with_its_own_error_which_a_save_keeps() {
    let (mut agent, mut planner) = burglar(1);
    agent.set_limit(100);
    let events: Vec<_> = (0..300).flat_map(|_| agent.tick(&mut planner, &mut (), TICK).iter()).collect();
    assert_eq!(events[..2], [SearchFailed(vault::Goal::Open, PlanError::LimitReached), GoalStarted(vault::Goal::Tidy)]);
    assert_eq!(planner.searches(), 2);
    for as_text in [false, true] {
        let mut loaded = reloaded(&agent, as_text);
        assert_eq!(loaded.standing(vault::Goal::Open), Standing::SearchFailed(PlanError::LimitReached));
        loaded.reconsider();
        loaded.tick(&mut planner, &mut (), TICK);
        assert!(planner.expansions() < 200, "{}", planner.expansions());
    }
}

#[test]
fn the_default_limit_grows_until_the_plan_is_found_and_a_proof_has_none() {
    let (mut agent, mut planner) = burglar(turns_from_open(12_000));
    let mut thorough = agent.clone();
    let events: Vec<_> = (0..1_000).flat_map(|_| agent.decide(&mut planner, &mut (), TICK).iter()).collect();
    assert_eq!(events[0], SearchFailed(vault::Goal::Open, PlanError::LimitReached));
    assert_has(&events, GoalStarted(vault::Goal::Open));
    thorough.clear_effort();
    thorough.decide(&mut planner, &mut (), TICK);
    assert_eq!((thorough.goal(), thorough.plan_cost(), thorough.effort()), (Some(vault::Goal::Open), 12_000, None));
}

#[test]
fn a_hopeless_search_under_a_budget_ends_with_an_event_even_if_it_keeps_being_interrupted() {
    for alarm_ticks in [10, 10_000] {
        let (mut agent, mut planner) = burglar(1);
        let mut events = Vec::new();
        for tick in 1..600 {
            planner.refill(100);
            if tick % alarm_ticks == 0 {
                agent.state_mut().set_alarm(true);
            }
            events.extend(agent.tick(&mut planner, &mut (), TICK).iter());
        }
        assert_has(&events, SearchFailed(vault::Goal::Open, PlanError::LimitReached));
        assert!(agent.state().swept());
    }
}

goap! {
    domain lodge {
        #[tunable(1..=60)] const CHOP = 3;
        facts { logs: 0..=3 }
        action chop { cost: CHOP, effects: { logs += 1 } }
        goal warm { wants: logs == 3 }
    }
}

#[test]
fn a_new_tuning_prices_the_steps_that_are_left_at_once() {
    let tuned = |cost| Tuning::new().with(lodge::tunable::CHOP, cost).unwrap();
    let mut rig = Rig::<lodge::Domain>::paced(lodge::State::new(), 5);
    rig.run(1);
    for (cost, ticks, expected) in [(20, 1, 60), (1, 4, 3), (10, 1, 21)] {
        rig.agent.set_tuning(tuned(cost));
        assert_eq!(rig.agent.plan_cost(), expected);
        rig.run(ticks);
        assert_eq!(
            [rig.agent.plan_cost(), rig.agent.latest_plan().cost(), rig.agent.plan_lower_bound()],
            [expected; 3]
        );
    }
}
