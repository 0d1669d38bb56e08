//! Small games on which a planner's estimates easily go blind, each with its right answer.

mod handover;
mod harness;
mod limits;
mod reports;

use goap_core::{Domain, PlanError, Query};
use harness::{EFFORT, MOST_EXPANSIONS, Roads, assert_answers, assert_is_near, planner};

macro_rules! cliff {
    ($name:ident, $file:literal $(, $($more:tt)*)?) => {
        goap_core::goap! {
            #[allow(unreachable, unused)]
            domain $name { include $file; $($($more)*)? }
        }
    };
}

cliff!(sensed_prices, "tests/cliffs/domains/sensed_prices.goap");
cliff!(losing_trades, "tests/cliffs/domains/losing_trades.goap");
cliff!(sensed_target, "tests/cliffs/domains/sensed_target.goap");
cliff!(four_shops, "tests/cliffs/domains/four_shops.goap");
cliff!(full_bag, "tests/cliffs/domains/full_bag.goap");
cliff!(kitchen, "tests/cliffs/domains/kitchen.goap");
cliff!(empty_bank, "tests/cliffs/domains/empty_bank.goap", options { max_steps: 128 });
cliff!(stockpiles, "tests/cliffs/domains/stockpiles.goap");
cliff!(long_road, "tests/cliffs/domains/long_road.goap");
cliff!(wide_field, "tests/cliffs/domains/wide_field.goap");
cliff!(chores, "tests/cliffs/domains/chores.goap");
cliff!(dials, "tests/cliffs/domains/dials.goap");
cliff!(prices_without_tables, "tests/cliffs/domains/sensed_prices.goap", options { table_bytes: 0 });
cliff!(bank_with_few_tables, "tests/cliffs/domains/empty_bank.goap", options { max_steps: 128, table_bytes: 1024 });

fn from_defaults<D: Domain>(goal: D::Goal) -> Query<'static, D> {
    Query::new(D::State::default(), goal)
}

#[test]
fn a_price_may_be_a_fact() {
    use sensed_prices::{Domain, Goal};
    assert_answers::<Domain>(Goal::Modest, Roads(0), 46);
    assert_answers::<Domain>(Goal::Done, Roads(0), 138);
}

#[test]
fn no_plan_buys_and_sells_the_same_thing() {
    use sensed_prices::{Action, Domain, Goal, State};
    let mut planner = planner::<Domain>();
    for gold in (0..110).step_by(13) {
        for (goal, effort) in [(Goal::Modest, 0), (Goal::Done, 0), (Goal::Modest, EFFORT), (Goal::Done, EFFORT)] {
            let start = State::new().with_gold(gold).with_stock(gold % 10, gold % 3);
            let plan = planner.solve(&Query::new(start, goal).effort(effort)).unwrap();
            let has = |action| plan.actions().contains(&action);
            assert!(!(0..10).any(|thing| has(Action::Buy(thing)) && has(Action::Sell(thing))), "from {gold}: {plan}");
        }
    }
}

#[test]
fn losing_trades_are_soon_known_to_be_hopeless() {
    let (mut planner, query) = (planner(), from_defaults::<losing_trades::Domain>(losing_trades::Goal::Done));
    for query in [query, query.effort(EFFORT)] {
        assert_eq!(planner.solve(&query), Err(PlanError::NoPlan));
        assert!(planner.expansions() <= EFFORT, "{} expansions", planner.expansions());
    }
}

#[test]
fn a_goals_amount_may_be_a_fact() {
    use sensed_target::{Domain, Goal};
    assert_answers::<Domain>(Goal::Done, Roads(0), 184);
    let mut planner = planner::<Domain>();
    let [sensed, constant] = [Goal::Done, Goal::Constant].map(|goal| {
        assert_eq!(planner.solve(&from_defaults(goal)).map(|plan| plan.cost()), Ok(184));
        planner.expansions()
    });
    assert!(sensed <= MOST_EXPANSIONS && sensed <= 2 * constant, "{sensed} expansions, and {constant} with a constant");
}

#[test]
fn an_empty_bank_does_not_hinder_a_long_job() {
    assert_answers::<empty_bank::Domain>(empty_bank::Goal::Done, Roads(15), 1_580);
    assert_is_near::<empty_bank::Domain>(empty_bank::Goal::Done, Roads(15), 1_580);
}

#[test]
fn a_load_is_not_expected_from_the_pile_that_it_goes_to() {
    use stockpiles::{Domain, Goal};
    assert_answers::<Domain>(Goal::Done, Roads(5), 56);
    let mut planner = planner::<Domain>();
    let first = planner.solve_with(&from_defaults(Goal::Done).effort(1), &mut Roads(5)).unwrap();
    assert!(planner.expansions() <= 32 && first.cost() <= 66, "{first} after {} expansions", planner.expansions());
}

#[test]
fn a_full_bag_is_lightened_to_buy_at_a_moving_price() {
    assert_answers::<full_bag::Domain>(full_bag::Goal::Done, Roads(0), 14);
}

#[test]
fn a_tray_that_every_action_touches_is_filled_a_dish_at_a_time() {
    use kitchen::{Domain, Goal};
    let mut planner = planner::<Domain>();
    let plan = planner.solve_with(&from_defaults(Goal::Pizzas).effort(EFFORT), &mut Roads(5)).unwrap();
    assert_eq!(harness::replay(&plan, Goal::Pizzas, Roads(5)), Some(plan.cost()));
    assert!(planner.expansions() <= MOST_EXPANSIONS, "{} expansions", planner.expansions());
}

#[test]
fn a_search_whose_plans_are_all_too_long_says_so_at_its_limit() {
    use kitchen::{Domain, Goal};
    let query = from_defaults(Goal::Burgers).effort(EFFORT).limit(2 * EFFORT);
    assert_eq!(planner::<Domain>().solve_with(&query, &mut Roads(5)), Err(PlanError::PlanTooLong));
}

#[test]
fn four_shops_of_42_things_are_planned_for() {
    assert_answers::<four_shops::Domain>(four_shops::Goal::Done, Roads(0), 73);
}

#[test]
fn an_effort_holds_with_thousands_of_actions_on_a_road() {
    assert!(long_road::Domain::ACTIONS.len() > 4_096);
    assert_is_near::<long_road::Domain>(long_road::Goal::Done, Roads(0), 114);
}

#[test]
fn an_effort_holds_with_little_room_for_tables() {
    assert_is_near::<prices_without_tables::Domain>(prices_without_tables::Goal::Done, Roads(0), 138);
    assert_is_near::<bank_with_few_tables::Domain>(bank_with_few_tables::Goal::Done, Roads(15), 1_580);
}
