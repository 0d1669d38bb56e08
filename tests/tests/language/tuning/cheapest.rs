//! Plans under random tunings, against Dijkstra's search with the costs written out again in Rust.

use super::lodge;
use fastrand::Rng;
use goap_core::{Domain, FactType, HeapPlanner, Hooks, PlanError, Query, Tunable, Tuning, Value, goap};
use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

goap! {
    /// Too large for an exact table, and with costs that read more situations than a tuning tries.
    domain mill {
        enum Item { Log, Plank, Chair }
        table Recipe { #[tunable(0..=40)] work: i32, takes: [i32; Item], gives: [i32; Item] } = {
            Fell { work: 8, gives: { Log: 2 } },
            Split { work: 5, takes: { Log: 1 }, gives: { Plank: 2 } },
            Join { work: 12, takes: { Plank: 3 }, gives: { Chair: 1 } },
            Carve { work: 25, takes: { Log: 2 }, gives: { Chair: 1 } },
        }
        #[tunable(1..=30)] const PRICE = 6;
        #[tunable(1..=9)] const HAGGLE = 2;

        targets { shop, bench[Recipe] }
        facts { stock: [0..=5; Item], skill: 0..=2, #[sensed] demand: 0..=2000 }

        action craft(r: Recipe) {
            at: bench[r],
            cost: r.work * 4 / (4 + skill),
            effects: { for i: Item { stock[i] += r.gives[i] - r.takes[i] } },
        }
        action study { cost: 3, effects: { skill += 1 } }
        action buy_plank { at: shop, cost: PRICE * (1 + stock[Plank]) + demand / 500, effects: { stock[Plank] += 1 } }
        action buy_chair { at: shop, cost: (60 + demand / 50) / HAGGLE, effects: { stock[Chair] += 1 } }

        goal seated(chairs: 1..=3) { wants: stock[Chair] >= chairs }
        options { table_bytes: 4096, max_steps: 64 }
    }
}

fn lodge_cost(tuning: &Tuning<lodge::Domain>, state: lodge::State, action: lodge::Action) -> i32 {
    use lodge::{Action, tunable};
    match action {
        Action::Walk(to) => tuning.get(tunable::WALK[to as usize]),
        Action::Buy(tool) => tuning.get(tunable::Tool::PRICE[tool as usize]),
        Action::Chop => tuning.get(tunable::CHOP),
        Action::Saw => 2,
        Action::Gather => 4 + i32::from(state.rain()) * tuning.get(tunable::CHOP),
    }
}

fn mill_cost(tuning: &Tuning<mill::Domain>, state: mill::State, action: mill::Action) -> i32 {
    use mill::{Action, Item, tunable};
    match action {
        Action::Craft(recipe) => tuning.get(tunable::Recipe::WORK[recipe as usize]) * 4 / (4 + state.skill()),
        Action::Study => 3,
        Action::BuyPlank => tuning.get(tunable::PRICE) * (1 + state.stock(Item::Plank)) + state.demand() / 500,
        Action::BuyChair => (60 + state.demand() / 50) / tuning.get(tunable::HAGGLE),
    }
}

/// The targets stand along a road, and one action has a surcharge.
struct Road<D: Domain> {
    milestones: Vec<u32>,
    surcharge: (D::Action, u32),
}

impl<D: Domain> Hooks<D> for Road<D> {
    fn added_cost(&mut self, action: D::Action) -> Option<u32> {
        Some(if action == self.surcharge.0 { self.surcharge.1 } else { 0 })
    }

    fn travel(&mut self, from: Option<D::Target>, to: D::Target) -> Option<u32> {
        let milestone = |target| self.milestones[D::TARGETS.iter().position(|&each| each == target).unwrap()];
        Some(from.map_or(0, milestone).abs_diff(milestone(to)))
    }
}

type Cost<D> = fn(&Tuning<D>, <D as Domain>::State, <D as Domain>::Action) -> i32;
type Situation<D> = (<D as Domain>::State, Option<<D as Domain>::Target>);

/// Its states are untuned, so that only `cost` knows the tuning.
struct Reference<D: Domain> {
    tuning: Tuning<D>,
    cost: Cost<D>,
    road: Road<D>,
}

impl<D: Domain> Reference<D> {
    fn step(&mut self, (state, at): Situation<D>, action: D::Action) -> Option<(Situation<D>, u32)> {
        let (next, target) = (D::apply(state, action)?, D::target(action));
        let travel = target.map_or(Some(0), |to| self.road.travel(at, to))?;
        let work = u32::try_from((self.cost)(&self.tuning, state, action)).unwrap();
        Some(((next, target.or(at)), work + travel + self.road.added_cost(action)?))
    }

    fn cheapest(&mut self, start: D::State, goal: D::Goal) -> Option<u32> {
        let (mut met, mut settled) = (vec![(start, None)], HashSet::new());
        let mut open = BinaryHeap::from([Reverse((0, 0))]);
        while let Some(Reverse((cost, number))) = open.pop() {
            let here = met[number];
            if D::satisfies(here.0, goal) {
                return Some(cost);
            }
            let actions = if settled.insert(here) { D::ACTIONS } else { &[] };
            for (next, step) in actions.iter().filter_map(|&action| self.step(here, action)) {
                open.push(Reverse((cost + step, met.len())));
                met.push(next);
            }
        }
        None
    }

    fn price(&mut self, start: D::State, goal: D::Goal, actions: &[D::Action]) -> u32 {
        let ((end, _), cost) = actions.iter().fold(((start, None), 0), |(here, cost), &action| {
            self.step(here, action).map(|(next, step)| (next, cost + step)).expect("each step applies")
        });
        assert!(D::satisfies(end, goal));
        cost
    }
}

fn drawn_tuning<D: Domain>(rng: &mut Rng) -> Tuning<D> {
    let described = |tunable: Tunable<D>| {
        let (low, high) = tunable.range().into_inner();
        goap_corpus::Tunable { low: low.into(), high: high.into(), default: tunable.default_value().into() }
    };
    let values = goap_corpus::any_tuning(&Tunable::all().map(described).collect::<Vec<_>>(), rng);
    Tunable::all().zip(values).fold(Tuning::new(), |tuning, (each, value)| tuning.with(each, value as i32).unwrap())
}

fn random_state<D: Domain>(rng: &mut Rng) -> D::State {
    let mut state = D::State::default();
    for &fact in D::FACTS {
        let value = match D::fact_type(fact) {
            FactType::Int { low, high } => Value::Int(rng.i32(low..=high).min(rng.i32(low..=high))),
            FactType::Enum(variants) => Value::Variant(variants[rng.usize(..variants.len())]),
            _ => Value::Bool(rng.u8(..4) == 0),
        };
        D::set_value(&mut state, fact, value).unwrap();
    }
    state
}

fn plans_are_cheapest<D: Domain>(cost: Cost<D>, trials: u64) {
    let mut planner = HeapPlanner::<D>::with_nodes(1 << 13).unwrap();
    for seed in 0..trials {
        let rng = &mut Rng::with_seed(seed);
        let (tuning, start, goal) = (drawn_tuning(rng), random_state::<D>(rng), *rng.choice(D::GOALS).unwrap());
        let reach = [0, 4, 30][rng.usize(..3)];
        let milestones = D::TARGETS.iter().map(|_| rng.u32(..=reach)).collect();
        let road = Road { milestones, surcharge: (*rng.choice(D::ACTIONS).unwrap(), rng.u32(..=reach)) };
        let mut reference = Reference { tuning, cost, road };
        let (cheapest, trial) =
            (reference.cheapest(start, goal), format!("seed {seed}: {tuning:?}, {start:?}, {goal}"));
        let query = Query::new(tuning.apply_to(start), goal);
        // It may have the tables for this tuning, room to build them, or neither.
        let others: Vec<_> = (0..rng.usize(..6)).map(|_| drawn_tuning(rng)).collect();
        planner.rebuild_tables(others.into_iter().chain(rng.bool().then_some(tuning))).unwrap();

        let exact = if reach == 0 { planner.solve(&query) } else { planner.solve_with(&query, &mut reference.road) };
        assert_eq!(exact.as_ref().map(|plan| plan.cost()), cheapest.ok_or(&PlanError::NoPlan), "{trial}");
        let hasty = planner.solve_with(&query.effort(rng.u32(..30)), &mut reference.road);
        assert_eq!(hasty.is_ok(), exact.is_ok(), "{trial}");
        for plan in exact.iter().chain(&hasty) {
            assert_eq!(reference.price(start, goal, plan.actions()), plan.cost(), "{trial}");
            assert!(Some(plan.lower_bound()) <= cheapest, "{trial}");
        }
    }
}

#[test]
fn plans_are_cheapest_where_the_defaults_have_an_exact_table() {
    plans_are_cheapest::<lodge::Domain>(lodge_cost, 1_000);
}

#[test]
fn plans_are_cheapest_with_pattern_databases_and_the_outlook() {
    plans_are_cheapest::<mill::Domain>(mill_cost, 300);
}
