//! Kinds of domain. Between them they use the whole language and reach each optimisation.

use super::Operator::{Add, And, Eq, Ge, Mul, Ne, Sub};
use super::crafting::{crafting, roads};
use super::draft::Draft;
use super::expressions::{assign, binary, change, element, number, whole};
use super::{Effect, Expr, Rule, Type};

pub const ALL: [fn(&mut Draft); 9] = [tangle, counters, workshop, village, market, sprawl, gauges, relay, ledger];

const I32: (i64, i64) = (i32::MIN as i64, i32::MAX as i64);

/// A few small facts under intricate rules.
fn tangle(draft: &mut Draft) {
    let size = draft.rng.usize(2..=4);
    for ty in [Type::Bool, Type::Enum(size), narrow(draft), narrow(draft)] {
        draft.fluent(ty, None);
    }
    let only = draft.pick(&[Type::Int(7, 7), Type::Int(-1, -1), Type::Enum(1)]);
    draft.fluent(only, None);
    let length = draft.pick(&[None, Some(size)]);
    draft.fluent(Type::Bool, length);
    random_rules(draft, 11, 2);
}

/// Wide and narrow numbers that only meet constants, so that intervals can be exact.
fn counters(draft: &mut Draft) {
    for ty in [wide(draft), Type::Bool, narrow(draft), wide(draft)] {
        draft.fluent(ty, None);
    }
    random_rules(draft, 12, 0);
}

/// Crafting chains over booleans, with more actions than a small sieve or one word of 32 takes.
fn workshop(draft: &mut Draft) {
    let items = booleans(draft, 8);
    for _ in 0..3 {
        draft.fixed(Type::Bool);
    }
    taboo(draft);
    // The sizes take turns, so that no seed leaves one out.
    let recipes = [34, 16, 24][draft.index / ALL.len() % 3];
    crafting(draft, &items, &[], recipes);
}

/// Crafting at places that are booleans.
fn village(draft: &mut Draft) {
    let (items, count) = (booleans(draft, 6), draft.rng.usize(3..=6));
    let places = one_hot(draft, count);
    taboo(draft);
    roads(draft, &places);
    crafting(draft, &items, &places, 14);
}

/// Arrays, const arrays and parameters, in more than 64 ground actions.
fn market(draft: &mut Draft) {
    let (towns, wares) = (draft.rng.usize(4..=5), 3);
    let (town, ware) = (Type::Enum(towns), Type::Enum(wares));
    let (at, held) = (draft.fluent(town, None), draft.fluent(ware, None));
    let (stock, purse) = (draft.fluent(Type::Int(0, 2), Some(wares)), draft.fluent(Type::Int(-1, 3), None));
    let [first, second, third] = [0, 1, 2].map(Expr::Parameter);
    let here = Expr::Read(whole(at));
    let mut offer = |parameters: &[Type], rule: &dyn Fn(&mut Draft) -> Rule| {
        draft.repeat(1, |draft| {
            draft.parameters = parameters.to_vec();
            let rule = rule(draft);
            draft.action(rule)
        });
    };
    offer(&[town], &|draft| Rule {
        cost: Some(draft.lookup((towns, here.clone()), (towns, first.clone()), 6)),
        conditions: vec![binary(here.clone(), Ne, first.clone())],
        effects: vec![assign(whole(at), first.clone())],
        ..Rule::default()
    });
    for (gain, pay) in [(Add, Sub), (Sub, Add)] {
        offer(&[town, ware, Type::Int(1, 2)], &|draft| {
            let price = draft.lookup((towns, first.clone()), (wares, second.clone()), 3);
            let goods = change(element(stock, second.clone()), gain, third.clone());
            let effects = vec![goods, change(whole(purse), pay, binary(price, Mul, third.clone()))];
            Rule { conditions: vec![binary(here.clone(), Eq, first.clone())], effects, ..Rule::default() }
        });
    }
    offer(&[ware], &|draft| {
        let (from, to) = (Expr::Read(whole(held)), first.clone());
        let conditions = vec![binary(from.clone(), Ne, to.clone()), draft.condition(0)];
        let moved = [change(element(stock, from), Sub, number(1)), change(element(stock, to.clone()), Add, number(1))];
        let effects = moved.into_iter().chain([assign(whole(held), to)]).collect();
        Rule { conditions, effects, ..Rule::default() }
    });
    draft.repeat(1, |draft| {
        draft.parameters = vec![ware];
        let wants = vec![binary(Expr::Read(element(stock, first.clone())), Ge, number(2)), draft.condition(0)];
        draft.goal(wants)
    });
    random_actions(draft, 8, 1);
    random_goals(draft, 2, 1);
}

/// A state of several words, whose few changing facts lie among many that only take up room.
fn sprawl(draft: &mut Draft) {
    let first = wide(draft);
    for ty in [first, Type::Bool, Type::Enum(3), Type::Bool, narrow(draft), Type::Bool] {
        for _ in 0..draft.rng.usize(..3) {
            let bits = draft.rng.u32(2..=31);
            draft.declare(Type::Int(-5, (1 << bits) - 6), None);
        }
        draft.declare(Type::Bool, Some(14));
        draft.fluent(ty, None);
    }
    let (limit, large_enum) = (wide(draft), Type::Enum(draft.pick(&[9, 70, 300])));
    draft.fixed(limit);
    draft.fixed(large_enum);
    random_rules(draft, 20, 1);
}

/// Middling and wide numbers that read one another, so that intervals can only estimate.
fn gauges(draft: &mut Draft) {
    let shared = wide(draft);
    for ty in [shared, shared, Type::Int(-2, 9), Type::Bool] {
        draft.fluent(ty, None);
    }
    random_rules(draft, 9, 1);
}

/// Two groups of booleans, a counter and a short chain.
fn relay(draft: &mut Draft) {
    let groups = [one_hot(draft, 4), one_hot(draft, 3)];
    let (items, counter) = (booleans(draft, 4), narrow(draft));
    draft.fluent(counter, None);
    groups.iter().for_each(|places| roads(draft, places));
    crafting(draft, &items, &groups.concat(), 7);
    random_actions(draft, 5, 0);
    random_goals(draft, 1, 1);
}

/// A number that moves in steps so fine that it has more intervals than a table tells apart.
fn ledger(draft: &mut Draft) {
    let high = draft.pick(&[300, 2_500, 1_000_000]);
    let sum = draft.fluent(Type::Int(0, high), None);
    draft.fluent(Type::Enum(3), None);
    booleans(draft, 2);
    draft.repeat(2, |draft| {
        let effects = vec![change(whole(sum), draft.pick(&[Add, Sub]), number(draft.pick(&[1, 1, 2, 7])))];
        let rule = Rule { conditions: vec![draft.condition(0)], effects, ..Rule::default() };
        draft.action(rule)
    });
    random_rules(draft, 15, 0);
}

fn narrow(draft: &mut Draft) -> Type {
    let low = draft.pick(&[0, 0, 1, -3, -9]);
    Type::Int(low, low + draft.pick(&[1, 2, 4, 5, 7]))
}

fn wide(draft: &mut Draft) -> Type {
    let ends = [(I32.1 - 6, I32.1), (I32.0, I32.0 + 40), (0, I32.1), I32];
    let (low, high) =
        draft.pick(&[&ends[..], &[(0, 20), (0, 100), (-128, 127), (0, 1000), (-1_000_000, 4_000_000)]].concat());
    Type::Int(low, high)
}

fn booleans(draft: &mut Draft, count: usize) -> Vec<usize> {
    (0..count).map(|_| draft.fluent(Type::Bool, None)).collect()
}

fn one_hot(draft: &mut Draft, count: usize) -> Vec<usize> {
    let places: Vec<_> = (0..count).map(|_| draft.fixed(Type::Bool)).collect();
    let first = draft.spec.facts[places[0]].slots.start;
    draft.spec.groups.push(first..first + count);
    places
}

/// Gives every other domain a `never`, which a few states meet.
fn taboo(draft: &mut Draft) {
    for _ in 0..draft.pick(&[0, 0, 1, 2]) {
        draft.repeat(1, |draft| {
            let never = binary(binary(draft.condition(0), And, draft.condition(1)), And, draft.condition(0));
            draft.varies(&never).then(|| draft.spec.never.push(never)).is_some()
        });
    }
}

fn random_rules(draft: &mut Draft, actions: usize, depth: u32) {
    taboo(draft);
    random_actions(draft, actions, depth);
    random_goals(draft, 3, depth);
}

fn random_actions(draft: &mut Draft, count: usize, depth: u32) {
    draft.repeat(count, |draft| {
        let mut facts = draft.fluents.clone();
        draft.rng.shuffle(&mut facts);
        let [ty, other] = [0, 1].map(|position| draft.spec.facts[facts[position]].ty);
        if depth > 0 && draft.one_in(4) {
            draft.parameters = vec![if let Type::Enum(_) = ty { ty } else { Type::Int(-1, 1) }];
        }
        let mut conditions: Vec<_> = (0..draft.pick(&[0, 1, 1, 1, 2])).map(|_| draft.condition(depth)).collect();
        let effects = if depth > 0 && ty == other && draft.one_in(2) {
            let [left, right] = [0, 1].map(|position| draft.place(facts[position]));
            vec![assign(left.clone(), Expr::Read(right.clone())), assign(right, Expr::Read(left))]
        } else {
            facts[..draft.pick(&[1, 1, 2, 2, 3])].iter().map(|&fact| draft.effect(fact, depth)).collect()
        };
        if let Effect { place, change: None, value: value @ Expr::Literal(..) } = &effects[0] {
            let guard = binary(Expr::Read(place.clone()), Ne, value.clone());
            conditions.extend((draft.one_in(2) && draft.varies(&guard)).then_some(guard));
        }
        draft.action(Rule { conditions, effects, ..Rule::default() })
    });
}

fn random_goals(draft: &mut Draft, count: usize, depth: u32) {
    draft.repeat(count, |draft| {
        let mut wants = vec![draft.condition(depth)];
        wants.extend((0..draft.pick(&[0, 1, 2, 2, 3])).map(|_| draft.condition(0)));
        draft.goal(wants)
    });
}
