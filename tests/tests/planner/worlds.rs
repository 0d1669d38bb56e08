//! Travel, hook costs and wide counts, which the tables cannot see.

use goap_core::explain::{Explainer, Flip};
use goap_core::{Condition, Domain, HeapPlanner, Hooks, PlanError, Planner, Query, goap};

goap! {
    domain lamps {
        facts { gold: 1..=2147483647, debt: -2147483648..=-1, lit: [bool; 0..8] }
        action light(lamp: 0..8) { effects: { lit[lamp] = true } }
        #[allow(unused)]
        action dim(lamp: 0..8) { effects: { lit[lamp] = false } }
        action win { requires: all(lamp: 0..8, lit[lamp]), effects: { gold = 5; debt = -1 } }
        goal rich { wants: gold >= 5 && debt == -1 }
    }
}

#[test]
fn a_fact_whose_range_ends_where_i32_does_keeps_its_bits() {
    use lamps::{Fact, State};
    for wanted in [Condition::at_least(Fact::Gold, 5), Condition::equals(Fact::Debt, -1)] {
        let plan = Planner::<lamps::Domain, 512>::new().solve(&Query::conditions(State::new(), &[wanted.unwrap()]));
        assert_eq!(plan.map(|plan| plan.cost()), Ok(9));
    }
    assert_eq!(serde_json::from_str::<State>(&serde_json::to_string(&State::new()).unwrap()).unwrap(), State::new());
}

goap! {
    domain yard {
        enum Item { A, B, C, D, E, F }
        targets { pile, site }
        facts { inv: [0..=6; Item], built: bool }
        action take(i: Item) { at: pile, effects: { inv[i] += 1 } }
        action build(i: Item) { at: site, effects: { inv[i] -= 1; built = true } }
        goal done { wants: built }
    }
}

/// The agent is at the pile. It notes each journey that it is asked about.
struct Road(u32, Vec<(Option<yard::Target>, yard::Target)>);

impl Hooks<yard::Domain> for Road {
    fn travel(&mut self, from: Option<yard::Target>, to: yard::Target) -> Option<u32> {
        assert!(!self.1.contains(&(from, to)), "asked twice");
        self.1.push((from, to));
        Some(if from.unwrap_or(yard::Target::Pile) == to { 0 } else { self.0 })
    }
}

#[test]
fn a_long_walk_takes_a_handful_of_expansions() {
    for distance in [20, 2_000, 200_000_000] {
        let (mut planner, query) =
            (Planner::<yard::Domain, 64>::new(), Query::new(yard::State::new(), yard::Goal::Done));
        let plan = planner.solve_with(&query, &mut Road(distance, Vec::new())).unwrap();
        assert_eq!((plan.actions().len(), plan.cost()), (2, distance + 2));
        assert!(planner.expansions() <= 10, "{} expansions at {distance}", planner.expansions());
    }
}

macro_rules! smithy {
    ($name:ident, $most:literal, $scale:literal) => {
        goap! {
            domain $name {
                facts { wood: 0..=$most, ore: 0..=$most, coal: 0..=$most, bar: 0..=$most, nail: 0..=$most, pick: bool }
                action chop { cost: 1 + 3 * $scale, effects: { wood += 1 } }
                action scrape { cost: 1 + 8 * $scale, effects: { ore += 1 } }
                action dig { cost: 1 + 2 * $scale, requires: pick, effects: { ore += 2 } }
                action burn { cost: 1 + 2 * $scale, effects: { wood -= 2; coal += 1 } }
                action smelt { cost: 1 + 4 * $scale, effects: { ore -= 2; coal -= 1; bar += 1 } }
                action draw { effects: { bar -= 1; nail += 4 } }
                action forge { requires: !pick, effects: { bar -= 1; wood -= 1; pick = true } }
                goal stocked { wants: bar >= 3 && nail >= 5 }
            }
        }
    };
}
smithy!(narrow, 15, 1);
smithy!(wide, 100_000, 1);
smithy!(flat, 63, 0);

struct Prices;

impl Hooks<flat::Domain> for Prices {
    fn added_cost(&mut self, action: flat::Action) -> Option<u32> {
        Some([3, 8, 2, 2, 4, 0, 0][flat::Action::ALL.iter().position(|&each| each == action)?])
    }
}

/// The plan's cost, and the expansions.
fn solve<D: Domain>(query: Query<'_, D>, hooks: &mut impl Hooks<D>) -> (Result<u32, PlanError>, u32) {
    let mut planner = HeapPlanner::<D>::with_nodes(1_000).unwrap();
    (planner.solve_with(&query, hooks).map(|plan| plan.cost()), planner.expansions())
}

#[test]
fn neither_the_width_of_a_range_nor_where_a_cost_is_written_makes_much_difference() {
    let (cost, usual) =
        solve::<narrow::Domain>(Query::new(narrow::State::new().with_coal(4), narrow::Goal::Stocked), &mut ());
    let in_wide = solve::<wide::Domain>(Query::new(wide::State::new().with_coal(4), wide::Goal::Stocked), &mut ());
    let in_hooks = solve::<flat::Domain>(Query::new(flat::State::new().with_coal(4), flat::Goal::Stocked), &mut Prices);
    // Two scrapes, a pick, five digs, six smeltings, two coals and two draws.
    assert_eq!(cost, Ok(18 + (4 + 1) + 15 + 30 + 2 * 11 + 2));
    for (other_cost, expansions) in [in_wide, in_hooks] {
        assert!(other_cost == cost && expansions <= 2 * usual, "{other_cost:?} in {expansions}, against {usual}");
    }
}

#[test]
fn a_slightly_easier_goal_is_not_far_harder() {
    let expansions = [1, 2, 3, 4, 5, 6, 7, 8].map(|nails| {
        let wanted = [(narrow::Fact::Bar, 2), (narrow::Fact::Nail, nails)]
            .map(|(fact, count)| Condition::at_least(fact, count).unwrap());
        let (cost, expansions) =
            solve::<narrow::Domain>(Query::conditions(narrow::State::new().with_coal(3), &wanted), &mut ());
        assert!(cost.is_ok());
        expansions
    });
    assert!(expansions.iter().all(|&easier| easier <= 2 * expansions[7]), "{expansions:?}");
}

#[test]
fn a_first_plan_says_how_far_from_the_cheapest_it_may_be() {
    let wanted =
        [(wide::Fact::Bar, 5), (wide::Fact::Nail, 5)].map(|(fact, count)| Condition::at_least(fact, count).unwrap());
    let query = Query::conditions(wide::State::new().with_coal(5).with_wood(3), &wanted);
    let mut planner = HeapPlanner::<wide::Domain>::with_nodes(1_000).unwrap();
    let (cheapest, first) = (planner.solve(&query).unwrap(), planner.solve(&query.effort(0)).unwrap());
    assert!(first.lower_bound() <= cheapest.cost() && cheapest.cost() < first.cost(), "{first} {cheapest}");
    assert!(first.to_string().ends_with(&format!("and none costs less than {})", first.lower_bound())));
}

goap! {
    #[allow(dominated)]
    domain fortune {
        facts { half: bool, done: bool }
        action save { cost: 4294967290, effects: { half = true } }
        action spend { cost: 5, requires: half, effects: { done = true } }
        action borrow { cost: 4294967295, effects: { done = true } }
        goal finish { wants: done }
        options { max_steps: 4096 }
    }
}

#[test]
fn explanations_agree_with_the_planner_on_a_plan_that_costs_all_a_u32_holds() {
    use fortune::{Action, Goal, State};
    let mut planner = Planner::<fortune::Domain, 16>::new();
    let mut explainer = Explainer::new(&mut planner, Query::new(State::new(), Goal::Finish));
    for action in [Action::Spend, Action::Borrow] {
        assert_eq!(explainer.why_not(action).unwrap().best().map(|plan| plan.cost()), Ok(u32::MAX));
    }
    for action in [Action::Spend, Action::Borrow] {
        let margin = explainer.cost_margin(action).unwrap();
        let is_used = explainer.plan().unwrap().actions().contains(&action);
        let flip = if is_used { margin.rise() } else { margin.cut() };
        assert!(matches!(flip, Flip::At { by: 1, plan: Some(_), .. }), "{margin}");
    }
}

goap! {
    domain tower {
        facts { floor: 0..=40 }
        action climb(pace: 1..=2) { cost: 1 + pace, effects: { floor += pace } }
        goal top { wants: floor == 40 }
        options { max_steps: 4096 }
    }
}

#[test]
fn a_cost_margin_fits_a_megabyte_of_stack_at_the_most_steps() {
    let margin = || {
        let mut planner = HeapPlanner::<tower::Domain>::with_nodes(256).unwrap();
        let mut explainer = Explainer::new(&mut planner, Query::new(tower::State::new(), tower::Goal::Top));
        matches!(explainer.cost_margin(tower::Action::Climb(2)).unwrap().rise(), Flip::At { by: 2, .. })
    };
    assert!(std::thread::Builder::new().stack_size(1 << 20).spawn(margin).unwrap().join().unwrap());
}

goap! {
    domain still {
        facts { ore: 0..=4, water: 0..=30, slag: 0..=4, tickets: 0..=3, is_lit: bool }
        action buy { cost: 9, requires: tickets >= 1, effects: { ore += 1; tickets -= 1 } }
        action draw { cost: if is_lit { 1 } else { 0 }, effects: { water += 1 } }
        action wash { cost: 3, effects: { water -= 1; ore -= 1; slag += 2 } }
        action light { cost: 8, requires: !is_lit, effects: { ore -= 2; is_lit = true } }
        action queue { cost: 8, effects: { tickets += 2 } }
        goal running { wants: water >= 1 && (is_lit || ore >= 3) }
        goal slagged { wants: slag >= 2 }
        options { table_bytes: 8192 }
    }
}

/// Water is free until the fire is lit, so some of the cheapest plans draw it until they are too long.
#[test]
fn an_effort_finds_the_cheapest_plan_that_fits_among_free_steps() {
    let mut planner = HeapPlanner::<still::Domain>::with_nodes(8_192).unwrap();
    let (query, cheapest) = (Query::new(still::State::new(), still::Goal::Running), 8 + 2 * 9 + 8);
    let mut cost = u32::MAX;
    for effort in 0..400 {
        let plan = planner.solve(&query.effort(effort)).unwrap();
        assert!(plan.lower_bound() <= cheapest && plan.cost() <= cost, "{plan} at an effort of {effort}");
        cost = plan.cost();
    }
    assert_eq!(cost, cheapest);
}
