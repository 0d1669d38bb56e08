//! What is missing: the lists of known cases, and their truth by brute force.

use crate::brute::{Case, Dice};
use crate::domains::{tabled, untabled, vault};
use goap_core::explain::Explainer;
use goap_core::{ActionSet, Condition, Domain, HeapPlanner, Query, Value, goap};

goap! {
    #[allow(unreachable, unused, dominated, unwritten)]
    domain forge {
        enum Sky { Clear, Storm }
        facts { ore: 0..=30, ingots: 0..=9, swords: 0..=3, hammer: bool, seeds: 0..=20, wolves: 0..=5, sky: Sky }
        action smelt { requires: wolves <= 1, effects: { ore -= 2; ingots += 1 } }
        action strike { requires: hammer, effects: { ingots -= 2; swords += 1 } }
        action melt { effects: { swords -= 1; ingots += 1 } }
        action sow { requires: seeds >= 1 && sky == Clear, effects: { seeds += 2 } }
        never { ore > 20 && hammer }
        goal armed { wants: swords >= 1 }
        goal sown { wants: seeds >= 9 }
    }
}

use forge::{Action, Fact, Goal, Sky, State};

fn missing(query: Query<'_, forge::Domain>) -> Option<String> {
    Explainer::new(&mut HeapPlanner::with_nodes(4096).unwrap(), query).what_is_missing().map(|list| list.to_string())
}

#[test]
fn names_every_root_cause_with_its_amount() {
    let armed = |start| missing(Query::new(start, Goal::Armed));
    let list = "3 more `ore`, which nothing makes; `hammer`, which nothing makes";
    assert_eq!(armed(State::new().with_ore(1)).unwrap(), list);
    assert_eq!(armed(State::new().with_ingots(1).with_hammer(true)).unwrap(), "2 more `ore`, which nothing makes");
    let ready = State::new().with_ore(4).with_hammer(true);
    assert_eq!(armed(ready.with_wolves(4)).unwrap(), "3 less `wolves`, which nothing lowers");
    assert_eq!(armed(ready), None);
}

#[test]
fn asks_for_no_more_than_it_takes_to_begin() {
    assert_eq!(missing(Query::new(State::new(), Goal::Sown)).unwrap(), "1 more `seeds`");
    let stormy = State::new().with_seeds(1).with_sky(Sky::Storm);
    assert_eq!(missing(Query::new(stormy, Goal::Sown)).unwrap(), "`sky == Clear`, which nothing brings about");
}

#[test]
fn keeps_to_the_query() {
    let order = [Condition::at_least(Fact::Swords, 2).unwrap(), Condition::at_least(Fact::Ingots, 1).unwrap()];
    let query = Query::conditions(State::new().with_hammer(true), &order);
    assert_eq!(missing(query).unwrap(), "10 more `ore`, which nothing makes");
    assert_eq!(missing(query.only(ActionSet::all().without(Action::Smelt))).unwrap(), "5 more `ingots`");
    assert_eq!(missing(Query::cheapest_of(State::new(), [Goal::Armed, Goal::Sown])).unwrap(), "1 more `seeds`");
}

goap! {
    #[allow(unreachable, unwritten)]
    domain pottery {
        enum Clay { Wet, Dry, Fired, Glazed }
        facts { pot: Clay, room: 0..=3, fuel: 0..=9, glaze: bool, key: bool }
        action dry { requires: pot == Wet, effects: { pot = Dry } }
        action soak { requires: pot == Dry, effects: { pot = Wet } }
        action fire { requires: pot == Dry, effects: { pot = Fired; fuel -= 3 } }
        action dip { requires: pot == Fired && glaze, effects: { pot = Glazed } }
        action go_back(to: 0..3) { requires: room == to + 1, effects: { room = to } }
        action go_on(from: 0..3) { requires: room == from && (from != 1 || key), effects: { room = from + 1 } }
        goal finished { wants: pot == Glazed }
        goal in_the_yard { wants: room == 3 }
    }
}

#[test]
fn follows_a_fact_through_its_stages() {
    let mut planner = HeapPlanner::<pottery::Domain>::with_nodes(4096).unwrap();
    let mut missing = |goal| {
        Explainer::new(&mut planner, Query::new(pottery::State::new(), goal)).what_is_missing().unwrap().to_string()
    };
    assert_eq!(missing(pottery::Goal::Finished), "3 more `fuel`, which nothing makes; `glaze`, which nothing makes");
    assert_eq!(missing(pottery::Goal::InTheYard), "`key`, which nothing makes");
}

/// How many starts had no plan, and how many of those got a list.
fn lists<D: Domain>(count: u64, is_forbidden: fn(D::State) -> bool) -> [usize; 2] {
    let mut counts = [0, 0];
    for seed in 0..count {
        let mut dice = Dice(seed);
        let (case, goal) = (Case::<D>::roll(&mut dice), D::GOALS[dice.below(D::GOALS.len())]);
        let has_plan = |start| Case { start, ..case.clone() }.cheapest(goal, D::ACTIONS[0], 0).is_some();
        let query = Query::new(case.start, goal).only(case.allowed);
        let mut planner = HeapPlanner::with_nodes(6000).unwrap();
        let list = Explainer::new(&mut planner, query).with_hooks(&mut case.clone()).what_is_missing();
        counts[0] += usize::from(!has_plan(case.start));
        let Some(list) = list else { continue };
        counts[1] += 1;
        assert!(!has_plan(case.start) && has_plan(list.supplied()) && list.is_least(), "{list} {case:?}");
        for lack in list.lacks() {
            let one_less = match (lack.value(), lack.amount()) {
                (Value::Int(value), Some(amount)) => Value::Int(value - amount.signum() as i32),
                _ => D::value(case.start, lack.fact()),
            };
            let mut start = list.supplied();
            D::set_value(&mut start, lack.fact(), one_less).unwrap();
            assert!(!has_plan(start) || is_forbidden(start), "{lack} in {list} {case:?}");
        }
    }
    counts
}

#[test]
fn each_list_gives_a_plan_and_has_nothing_to_spare() {
    let vaults = lists::<vault::Domain>(300, |state| state.power() && state.alarm());
    for [stuck, listed] in [lists::<tabled::Domain>(60, |_| false), lists::<untabled::Domain>(20, |_| false), vaults] {
        assert!(stuck > 0 && listed * 10 >= stuck * 8, "{listed} of {stuck}");
    }
}
