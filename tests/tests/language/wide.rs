//! A wide domain's actions are read from data, where a narrow one's are masks and code. They must agree.

use goap_core::__private::{Bits, Compiled};
use goap_core::{Agent, Domain, HeapPlanner, Value, goap};
use std::time::Duration;

macro_rules! market {
    ($name:ident, $padding:literal) => {
        goap! {
            #[allow(unused, unreachable, unwritten)]
            domain $name {
                enum Item { Log, Plank, Chair }
                table Recipe { takes: [i32; Item], gives: [i32; Item] } = {
                    Saw { takes: { Log: 1 }, gives: { Plank: 2 } },
                    Join { takes: { Plank: 3 }, gives: { Chair: 1 } },
                }
                #[tunable(1..=9)] const TOLL = 2;
                facts {
                    stock: [0..=9; Item], #[sensed] price: [1..=5; Item], gold: -3..=12, held: Item, open: bool,
                    #[saturating] warmth: -4..=4, padding: [-9..=999; 1..=$padding],
                }
                action chop { cost: 8, effects: { stock[Log] += 1; warmth += 3 } }
                action craft(r: Recipe) {
                    requires: all(i: Item, stock[i] >= r.takes[i]),
                    effects: { for i: Item { stock[i] += r.gives[i] - r.takes[i] } },
                }
                action buy(i: Item, n: 0..=2) {
                    requires: n > 0 && (open || held == i),
                    cost: 20 * TOLL + abs(gold) / price[i],
                    effects: { gold -= n * price[i]; stock[i] += n; held = i },
                }
                action drop_held { requires: !open, effects: { stock[held] -= 1; open = gold > 0; warmth -= 5 } }
                action swap { requires: gold == 2, cost: gold, effects: { stock[Log] = stock[Plank]; stock[Plank] = stock[Log] } }
                never { stock[Chair] > 7 && open }
                goal furnished { wants: stock[Chair] >= 2 }
            }
        }
    };
}

market!(narrow, 1);
market!(wide, 3_000);

/// The facts before the padding, which both have.
const SHARED: usize = 10;

fn values<D: Domain>(state: D::State) -> Vec<Value<'static>> {
    D::FACTS[..SHARED].iter().map(|&fact| D::value(state, fact)).collect()
}

fn facts_in<D: Domain>(bits: D::Bits) -> Vec<usize> {
    (0..D::FACTS.len()).filter(|&fact| !bits.and(D::ONLY.field(fact).unwrap().bits()).is_zero()).collect()
}

/// What each action gives and costs in a state drawn from `seed`, and the facts that it assigns.
fn outcomes<D: Domain>(mut state: D::State, seed: u64) -> Vec<Option<(Vec<Value<'static>>, u32)>> {
    let mut dice = fastrand::Rng::with_seed(seed);
    for &fact in &D::FACTS[..SHARED] {
        let value = match D::fact_type(fact) {
            goap_core::FactType::Int { low, high } => Value::Int(dice.i32(low..=high)),
            goap_core::FactType::Enum(names) => Value::Variant(names[dice.usize(..names.len())]),
            _ => Value::Bool(dice.bool()),
        };
        D::set_value(&mut state, fact, value).unwrap();
    }
    let outcome = |&action| Some((values::<D>(D::apply(state, action)?), D::cost(state, action)?));
    D::ACTIONS.iter().map(outcome).collect()
}

#[test]
fn padding_changes_no_action() {
    assert!(wide::Domain::SIEVE.is_empty() && !narrow::Domain::SIEVE.is_empty());
    let mut applied = vec![0; narrow::Action::ALL.len()];
    for seed in 0..300 {
        let expected = outcomes::<narrow::Domain>(narrow::State::new(), seed);
        assert_eq!(outcomes::<wide::Domain>(wide::State::new(), seed), expected, "seed {seed}");
        applied.iter_mut().zip(expected).for_each(|(count, outcome)| *count += usize::from(outcome.is_some()));
    }
    // Only `buy(_, 0)` never applies.
    assert_eq!(applied.iter().filter(|&&count| count == 0).count(), 3);
    for action in 0..=applied.len() {
        let (reads, writes) = (narrow::Domain::reads(action), narrow::Domain::writes(action));
        assert_eq!(facts_in::<wide::Domain>(wide::Domain::reads(action)), facts_in::<narrow::Domain>(reads));
        assert_eq!(facts_in::<wide::Domain>(wide::Domain::writes(action)), facts_in::<narrow::Domain>(writes));
    }
}

#[test]
fn each_element_of_a_wide_array_is_its_own() {
    const SET: wide::State = wide::State::new().with_padding(3_000, 5_000).with_padding(0, 1).with_padding(3_001, 1);
    assert_eq!([0, 1, 2_999, 3_000, 3_001].map(|index| SET.padding(index)), [-9, -9, -9, 999, -9]);
    let mut state = SET;
    (1..=3_000).for_each(|index| state.set_padding(index, index % 1_009 - 9));
    assert!((1..=3_000).all(|index| state.padding(index) == index % 1_009 - 9));
    assert_eq!(values::<wide::Domain>(state), values::<wide::Domain>(wide::State::new()));
}

#[test]
fn a_wide_agent_lives_on_a_threads_default_stack() {
    let life = || {
        let (mut agent, mut planner) =
            (Agent::<wide::Domain>::default(), HeapPlanner::<wide::Domain>::with_nodes(1_024).unwrap());
        for _ in 0..9 {
            agent.tick(&mut planner, &mut (), Duration::from_secs(1));
        }
        agent.state().stock(wide::Item::Chair)
    };
    assert_eq!(std::thread::Builder::new().stack_size(2 << 20).spawn(life).unwrap().join().unwrap(), 2);
}

goap! {
    domain ledger {
        table Row { cells: [i32; 0..1_000_000], marks: [[bool; 0..40]; 0..40] } = {
            First { cells: { 7: -3, 999_999: 4 } },
            Second { cells: { 0: 1 }, marks: { 2: { 39: true } } },
        }
    }
}

#[test]
fn a_column_larger_than_the_stack_can_be_indexed() {
    let cell = |row: usize, index: usize| ledger::Row::CELLS[std::hint::black_box(row)][index];
    assert_eq!([cell(0, 7), cell(0, 999_999), cell(1, 0), cell(1, 7)], [-3, 4, 1, 0]);
    let marks = ledger::Row::MARKS;
    assert!(marks[1][2][39] && marks.as_flattened().as_flattened().iter().filter(|&&mark| mark).count() == 1);
}
