use goap_core::{Domain, goap};
use pack::{Action, Goal, Item, State};
use std::time::Duration;

goap! {
    domain pack {
        enum Item { Log, Plank, Chair }
        const WEIGHT: [i32; Item] = { Log: 3, Item::Plank: 1, _: 5 };
        const TOTAL = sum(i: Item, WEIGHT[i]);
        const PAIRS = count(i: 0..4, j in 0..4, i < j);
        facts { stock: [0..=4; Item], held: Item }

        let laden = load > TOTAL;
        let load = sum(i: Item, weight_of(i));
        let weight_of(i: Item) = stock[i] * WEIGHT[i];
        let pause = 250ms;

        action take(i: Item) {
            requires: !laden, cost: 1 + weight_of(held), duration: min(WEIGHT[i] * 1s / 2 + pause, 2s),
            effects: { stock[i] += 1; held = i },
        }
        action drop_all { requires: any(i: Item, stock[i] > 0), effects: { for i: Item { stock[i] = 0 } } }
        goal varied { wants: all(i: Item, stock[i] > 0), priority: count(i: Item, stock[i] == 0) }
    }
}

goap! {
    /// Each new word is still a name.
    domain words {
        facts { sum: 0..=2, count: 0..=2, all: bool, any: bool, table: bool, include: bool, from: bool }
        let mirrors(count: i32) = count + sum;
        action table { effects: { sum += 1; count = mirrors(0); all = true; any = all; table = any; include = table; from = include } }
        capability table { table }
        goal include { wants: from || count == 1 }
    }
}

#[test]
fn lets_and_quantifiers_mean_what_they_are_written_out_to() {
    assert_eq!((pack::WEIGHT, pack::TOTAL, pack::PAIRS), ([3, 1, 5], 9, 6));
    let state = State::new().with_stock(Item::Log, 3);
    assert_eq!(pack::Domain::cost(state, Action::Take(Item::Plank)), Some(10));
    assert_eq!(state.with_stock(Item::Plank, 1).apply(Action::Take(Item::Log)), None);
    assert_eq!(pack::Domain::priority(state, Goal::Varied), 2);
    assert_eq!(state.apply(Action::DropAll), Some(State::new()));
    assert_eq!(State::new().apply(Action::DropAll), None);
    assert!(!state.satisfies(Goal::Varied));
    assert!(state.with_stock(Item::Plank, 1).with_stock(Item::Chair, 1).satisfies(Goal::Varied));
}

#[test]
fn a_duration_is_worked_out_for_each_parameter() {
    let durations = Item::ALL.iter().map(|&item| pack::Domain::duration(Action::Take(item)).unwrap());
    assert!(durations.eq([1750, 750, 2000].map(Duration::from_millis)));
}

#[test]
fn the_new_words_are_not_reserved() {
    let twice = words::State::new().apply(words::Action::Table).and_then(|state| state.apply(words::Action::Table));
    assert!(twice.unwrap().satisfies(words::Goal::Include));
}
