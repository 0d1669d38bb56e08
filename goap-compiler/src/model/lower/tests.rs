use crate::diagnostics::Diagnostics;
use crate::model::{Clause, Model};
use crate::syntax::{self, Input};
use crate::{limits, model_of};
use std::time::Duration;

const SHOP: &str = "
    /// A shop.
    pub(crate) domain shop {
        action buy(item: Item, count: 1..3) {
            at: stall[item], duration: 1.5s, while: !closed,
            cost: PRICE[item] * count + DISTANCE[at][Place::Market],
            requires: at == market && (gold >= 1 && item != Tin),
            effects: { stock[item] += count, gold -= PRICE[item]; held = item },
        }
        action drop_held { effects: { stock[held] -= 1 } };
        goal own(item: Item) { wants: stock[item] == LOT, priority: if closed { -1 } else { min(gold, 3, 4) } }
        const LOT = HALF + HALF; const HALF: i32 = 1;
        const PRICE: [i32; Item] = [1, 2, 5];
        const DISTANCE = [[0, 7], [7, 0]];
        enum Item { Tin, Iron, Gold } enum Place { home, market }
        facts { at: Place = Market, held: Item, gold: -1..=1_000 = 8 }
        facts { stock: [0..10; Item] = [0, 1, 2], #[sensed] closed: bool, seen: [[bool; Place]; Item] = true }
        targets { tree, stall[Item] }
        never { gold < 0 && closed, stock[Tin] > 8 }
        capability buyer { buy(Iron, _), drop_held }
        check cheap { goal: own(Iron), given: { gold: 3, stock[Iron] = 0 }, travel: { stall: 1, tree <-> stall[Tin]: never } }
        options { max_steps: 2 * 4 }
    }";

fn defaults(model: &Model) -> Vec<i64> {
    model.facts.members.iter().map(|fact| fact.default).collect()
}

fn values(clauses: &[Clause], state: &[i64]) -> Vec<i64> {
    clauses.iter().map(|clause| clause.expr.evaluate(state)).collect()
}

#[test]
fn declarations_lower_in_any_order() {
    let model = model_of(SHOP);
    assert_eq!(defaults(&model), [1, 0, 8, 0, 1, 2, 0, 1, 1, 1, 1, 1, 1]);
    assert_eq!(model.fact_label(10), "seen[Iron][market]");
    assert_eq!(model.facts.members[10].flag.as_ref().unwrap(), "SEEN_IRON_MARKET");
    assert_eq!(model.constants[0].values.to_vec(), [2]);
    assert_eq!(model.capabilities[0].actions, [2, 3, 6]);
    assert_eq!((model.never.len(), model.options.max_steps), (2, 8));
    assert_eq!(model.review.checks[0].given, [(2, 3), (4, 0)]);
}

#[test]
fn parameters_are_expanded() {
    let model = model_of(SHOP);
    let (state, action) = (defaults(&model), &model.actions.members[5]);
    assert_eq!(model.action_label(5), "buy(Gold, 2)");
    assert_eq!(values(&action.requires, &state), [1, 1]);
    assert_eq!(action.cost.expr.evaluate(&state), 10);
    let effects: Vec<_> =
        action.effects.iter().map(|effect| (effect.fact, effect.value.expr.evaluate(&state))).collect();
    assert_eq!(effects, [(5, 4), (2, 3), (1, 2)]);
    assert_eq!((action.target, action.duration), (Some(3), Some(Duration::from_millis(1500))));
    assert_eq!(values(&model.actions.members[0].requires, &state), [0]);
    assert_eq!(model.goals.members[0].priority.expr.evaluate(&state), 3);
}

#[test]
fn a_fact_as_index_gives_one_effect_per_element() {
    let model = model_of(SHOP);
    let mut state = defaults(&model);
    state[1] = 2;
    let effects = &model.actions.members[6].effects;
    let after: Vec<_> = effects.iter().map(|effect| (effect.fact, effect.value.expr.evaluate(&state))).collect();
    assert_eq!(after, [(3, 0), (4, 1), (5, 1)]);
}

#[test]
fn long_sums_keep_their_signs() {
    for length in [1, 2, 3, 4, 5, 6, 7, 2_000] {
        let sign = |term: i64| if term * term % 7 < 2 { -1 } else { 1 };
        let terms: String =
            (1..length).map(|term| format!("{} {term} * x ", if sign(term) < 0 { '-' } else { '+' })).collect();
        let model =
            model_of(&format!("domain d {{ facts {{ x: 0..=1 }} goal g {{ wants: x > 0, priority: x {terms} }} }}"));
        let sum = 1 + (1..length).map(|term| sign(term) * term).sum::<i64>();
        assert_eq!(model.goals.members[0].priority.expr.evaluate(&[1]), sum);
    }
}

#[test]
fn a_domain_may_be_empty() {
    assert!(model_of("domain nothing {}").facts.members.is_empty());
}

fn errors(items: &str) -> String {
    let input = Input::new(format!("domain d {{ {items} }}").parse().unwrap());
    let mut diagnostics = Diagnostics::new(&input);
    super::lower(&syntax::parse(&mut diagnostics).unwrap(), &mut diagnostics);
    diagnostics.into_tokens().to_string()
}

#[test]
fn each_limit_can_be_reached_but_not_passed() {
    let each = |count, entry: fn(usize) -> String| (0..count).map(entry).collect::<String>();
    let names = |count| each(count, |number| format!("n{number},"));
    let condition = |text: String| format!("facts {{ x: bool }} goal g {{ wants: {text} }}");
    let cases: [(usize, &dyn Fn(usize) -> String); 10] = [
        (limits::ACTIONS, &|count| format!("action a(n: 1..={count}) {{}}")),
        (limits::GOALS, &|count| format!("goal g(n: 1..={count}) {{ wants: true }}")),
        (limits::TARGETS, &|count| format!("targets {{ {} }}", names(count))),
        (limits::VARIANTS, &|count| format!("enum E {{ {} }}", names(count))),
        (limits::STATE_BITS, &|count| format!("facts {{ x: [0..=255; 0..{}], y: 0..={} }}", count / 8, count % 8)),
        (limits::FACTS, &|count| format!("facts {{ {} }}", each(count, |number| format!("x{number}: 0..=0,")))),
        (limits::PARAMETERS, &|count| format!("action a({}) {{}}", each(count, |number| format!("n{number}: 0..=0,")))),
        (limits::NESTING, &|count| condition(format!("{}x{}", "(".repeat(count - 1), ")".repeat(count - 1)))),
        (limits::JOINS, &|count| condition(format!("x{}", " || x".repeat(count)))),
        (limits::JOINS, &|count| format!("facts {{ x: bool }} never {{ {} }}", "x,".repeat(count))),
    ];
    for (limit, items) in cases {
        assert_eq!(errors(&items(limit)), "");
        let refusal = errors(&items(limit + 1));
        assert!(refusal.contains(&limit.to_string()) && refusal.matches("compile_error").count() == 1, "{refusal}");
    }
}

#[test]
fn a_long_chain_of_constants_needs_no_deep_stack() {
    let chain: String = (0..10_000).map(|number| format!("const C{number} = C{} + 1;", number + 1)).collect();
    assert_eq!(model_of(&format!("domain d {{ {chain} const C10000 = 0; }}")).constants[0].values.to_vec(), [10_000]);
}

#[test]
fn what_grows_without_end_when_written_out_is_refused() {
    let lets = |body: fn(usize) -> String, count| {
        (0..count).map(|at| format!("let n{}(v: i32) = {};", at + 1, body(at))).collect::<String>()
    };
    for (items, expected) in [
        (lets(|at| format!("n{at}(v) + n{at}(v)"), 60), "more than 10000 terms"),
        (lets(|at| format!("n{at}(v + v)"), 60), "more than 10000 terms"),
        (lets(|at| format!("abs(n{at}(v))"), 2_000), "levels deep"),
        ("const S = sum(i: 0..2000000000, i);".to_owned(), "more than 10000 terms"),
        ("never { any(i: 0..3000, x == i) }".to_owned(), "more than 2048"),
        (
            "action a { effects: { for i: 0..99999 { for j: 0..99999 { x += 0 } } } }".to_owned(),
            "more than 10000 terms",
        ),
    ] {
        let refusal = errors(&format!("facts {{ x: 0..=9 }} let n0(v: i32) = v + x; {items}"));
        assert!(refusal.contains(expected) && refusal.matches("compile_error").count() == 1, "{refusal}");
    }
}
