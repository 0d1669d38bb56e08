//! Loops over tables that are mostly blank, against the same loops in Rust.

use crate::model::{Action, Model};
use crate::model_of;

const ITEMS: usize = 7;
const ROWS: usize = 9;

/// About one cell in four is filled.
fn cell(column: usize, row: usize, item: usize) -> i64 {
    [0, 0, 0, 2, 0, 0, 0, 0, 1, 0, 3][(column * 5 + row * row * 3 + item * (row + 2)) % 11]
}

/// `stock` and `price` are its facts, and its one action takes a row `r` and a number `n` from 0 to 2.
fn book(fields: &str) -> Model {
    let listed = |column, row| {
        let filled = (0..ITEMS).filter(|&item| cell(column, row, item) != 0);
        filled.map(|item| format!("{item}: {},", cell(column, row, item))).collect::<String>() + "_: 0"
    };
    let row = |row| {
        format!("R{row} {{ next: R{}, a: {{ {} }}, b: {{ {} }} }},", (row + 4) % ROWS, listed(0, row), listed(1, row))
    };
    model_of(&format!(
        "domain d {{
            table R {{ next: R, a: [i32; 0..{ITEMS}], b: [i32; 0..{ITEMS}] }} = {{ {} }}
            facts {{ stock: [0..=4; 0..{ITEMS}], price: [0..=4; 0..{ITEMS}] }}
            let short(r: R, i: 0..{ITEMS}) = stock[i] < r.a[i];
            action act(r: R, n: 0..=2) {{ {fields} }}
        }}",
        (0..ROWS).map(row).collect::<String>()
    ))
}

/// One ground action in one state.
struct Case {
    r: usize,
    n: i64,
    state: Vec<i64>,
}

impl Case {
    fn each(model: &Model, mut test: impl FnMut(&Action, &Self)) {
        for (member, action) in model.actions.members.iter().enumerate() {
            for seed in 0..25 {
                let state = (0..2 * ITEMS as i64).map(|fact| (seed + fact * (seed / 5)) % 5).collect();
                test(action, &Self { r: member / 3, n: member as i64 % 3, state });
            }
        }
    }

    fn a(&self, item: usize) -> i64 {
        cell(0, self.r, item)
    }

    fn b(&self, item: usize) -> i64 {
        cell(1, self.r, item)
    }
}

type Turn = fn(&Case, usize) -> i64;

#[test]
fn a_quantifier_has_the_value_of_all_its_turns() {
    let bodies: [(&str, Turn); 8] = [
        ("stock[i] >= n * r.a[i]", |it, i| (it.state[i] >= it.n * it.a(i)).into()),
        ("short(r, i)", |it, i| (it.state[i] < it.a(i)).into()),
        ("r.a[i] == 0 || price[i] / r.a[i] > 0", |it, i| (it.a(i) == 0 || it.state[ITEMS + i] / it.a(i) > 0).into()),
        ("r.a[i] * price[i] > r.b[i]", |it, i| (it.a(i) * it.state[ITEMS + i] > it.b(i)).into()),
        ("stock[i] >= r.next.b[i]", |it, i| (it.state[i] >= cell(1, (it.r + 4) % ROWS, i)).into()),
        ("stock[i] > r.a[i]", |it, i| (it.state[i] > it.a(i)).into()),
        ("any(q: R, q.a[n] * r.b[i] > stock[i])", |it, i| {
            (0..ROWS).any(|q| cell(0, q, it.n as usize) * it.b(i) > it.state[i]).into()
        }),
        ("r.a[stock[i]] + R2.b[i] > 0", |it, i| (it.a(it.state[i] as usize) + cell(1, 2, i) > 0).into()),
    ];
    for (body, turn) in bodies {
        let over = format!("i: 0..{ITEMS}");
        let parts = format!("count({over}, {body}) + 10 * sum({over}, if {body} {{ i }} else {{ 0 }})");
        let flags = format!("if all({over}, {body}) {{ 1000 }} else if any({over}, {body}) {{ 2000 }} else {{ 0 }}");
        Case::each(&book(&format!("cost: {parts} + {flags}")), |action, case| {
            let holding: Vec<_> = (0..ITEMS).filter(|&item| turn(case, item) != 0).collect();
            let flags = match holding.len() {
                0 => 0,
                ITEMS => 1000,
                _ => 2000,
            };
            let expected = holding.len() + 10 * holding.iter().sum::<usize>() + flags;
            assert_eq!(action.cost.expr.evaluate(&case.state), expected as i64, "{body}");
        });
    }
}

#[test]
fn a_for_has_the_effects_of_all_its_turns() {
    let bodies: [(&str, Turn); 5] = [
        ("+= n * (r.b[i] - r.a[i])", |it, i| it.state[i] + it.n * (it.b(i) - it.a(i))),
        ("-= r.a[i] * price[i]", |it, i| it.state[i] - it.a(i) * it.state[ITEMS + i]),
        ("= max(stock[i], r.b[i])", |it, i| it.state[i].max(it.b(i))),
        ("= if r.a[i] > 0 { 0 } else { stock[i] }", |it, i| if it.a(i) > 0 { 0 } else { it.state[i] }),
        ("= price[i] + r.a[i]", |it, i| it.state[ITEMS + i] + it.a(i)),
    ];
    for (position, (body, turn)) in bodies.into_iter().enumerate() {
        Case::each(&book(&format!("effects: {{ for i: 0..{ITEMS} {{ stock[i] {body} }} }}")), |action, case| {
            let mut next = case.state[..ITEMS].to_vec();
            action.effects.iter().for_each(|effect| next[effect.fact] = effect.value.expr.evaluate(&case.state));
            assert_eq!(next, (0..ITEMS).map(|item| turn(case, item)).collect::<Vec<_>>(), "{body}");
            let touches_a_blank = action.effects.iter().any(|effect| case.a(effect.fact) + case.b(effect.fact) == 0);
            assert_eq!(touches_a_blank, position == 4, "{body}");
        });
    }
}

#[test]
fn blanks_count_toward_no_limit() {
    let rows: String =
        (0..1_000).map(|row| format!("R{row} {{ takes: {{ {row}: 2 }}, gives: {{ {}: 1 }} }},", row + 1)).collect();
    let full: String = (0..500).map(|item| format!("{item}: 1,")).collect();
    let model = model_of(&format!(
        "domain d {{
            table R {{ takes: [i32; 0..4000], gives: [i32; 0..4000] }} = {{ {rows} Feast {{ takes: {{ {full} }} }} }}
            facts {{ stock: [0..=9; 0..4000] }}
            action craft(r: R) {{
                cost: sum(i: 0..4000, r.takes[i] * stock[i]),
                requires: all(i: 0..4000, stock[i] >= r.takes[i]),
                effects: {{ for i: 0..4000 {{ stock[i] += r.gives[i] - r.takes[i] }} }},
            }}
        }}"
    ));
    let shape = |action: &Action| (action.requires.len(), action.effects.len(), action.cost.expr.facts().len());
    assert_eq!([shape(&model.actions.members[7]), shape(&model.actions.members[1_000])], [(1, 2, 1), (500, 500, 500)]);
}

#[test]
fn a_blank_factor_leaves_a_constant_change() {
    let model =
        book(&format!("effects: {{ for i: 0..{ITEMS} {{ stock[i] += r.b[i] * (2 + price[i]) / 2 - r.a[i] }} }}"));
    Case::each(&model, |action, case| {
        for item in (0..ITEMS).filter(|&item| case.b(item) == 0) {
            let change =
                action.effects.iter().find(|effect| effect.fact == item).map(|it| it.value.expr.increment(item));
            assert_eq!(change, (case.a(item) > 0).then_some(Some(-case.a(item))));
        }
    });
}

#[test]
fn a_blank_does_not_hide_a_division_by_zero() {
    let model = book(&format!("requires: all(i: 0..{ITEMS}, stock[i] / r.a[i] >= 0)"));
    assert!(model.actions.members.iter().all(|action| action.requires.len() == ITEMS));
}
