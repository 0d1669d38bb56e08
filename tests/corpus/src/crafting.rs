//! Rules over booleans alone, as classical planning writes them.

use super::Operator::{And, Or};
use super::draft::Draft;
use super::expressions::{binary, is, set};
use super::{Expr, Rule, Type};

/// Moves between places, in one of the two usual styles, and now and then one that breaks the group.
pub fn roads(draft: &mut Draft, places: &[usize]) {
    let clears_all = draft.one_in(2);
    for (position, &to) in places.iter().enumerate() {
        let others: Vec<_> = places.iter().copied().filter(|&place| place != to).collect();
        let neighbour = places[(position + 1) % places.len()];
        for from in if clears_all { vec![None] } else { vec![Some(neighbour), Some(draft.pick(&others))] } {
            let left = from.map_or(others.clone(), |from| vec![from]);
            let effects = left.into_iter().map(|place| set(place, false)).chain([set(to, true)]).collect();
            let mut conditions = Vec::from_iter(from.map(|from| is(from, true)));
            conditions.extend(draft.one_in(2).then(|| is(to, false)));
            conditions.extend(draft.one_in(4).then(|| draft.condition(0)));
            draft.action(Rule { conditions, effects, ..Rule::default() });
        }
    }
    if draft.one_in(5) {
        let stray = set(draft.pick(places), draft.rng.bool());
        let conditions = vec![draft.condition(0)];
        draft.action(Rule { conditions, effects: vec![stray], ..Rule::default() });
    }
}

/// Recipes that make each item from earlier ones, and goals that want the later ones.
pub fn crafting(draft: &mut Draft, items: &[usize], places: &[usize], recipes: usize) {
    let latch = obstacles(draft, items);
    let mut made = 0;
    draft.repeat(recipes, |draft| {
        let mut rule = recipe(draft, &items[..=made % items.len()], places);
        if made % items.len() >= items.len() / 2 && !draft.one_in(3) {
            rule.conditions.retain(|condition| !matches!(condition, Expr::Not(_)));
            rule.conditions.push(is(latch, false));
            rule.effects.push(set(latch, true));
        }
        let added = draft.action(rule);
        made += usize::from(added);
        added
    });
    draft.repeat(3, |draft| {
        let last = draft.pick(&items[items.len() / 2..]);
        let mut wants = vec![is(last, true)];
        wants.extend((0..draft.rng.usize(..3)).map(|_| is(draft.pick(items), !draft.one_in(4))));
        wants.extend((!places.is_empty() && draft.one_in(2)).then(|| is(draft.pick(places), true)));
        wants.extend(draft.one_in(4).then(|| binary(draft.condition(0), Or, draft.condition(0))));
        draft.goal(wants)
    });
}

/// Adds two booleans that must be cleared now and then, though no goal asks for that: a hazard that
/// only `never` reads, and a latch, which it returns for recipes to use as a guard.
fn obstacles(draft: &mut Draft, items: &[usize]) -> usize {
    let [hazard, latch] = [(); 2].map(|()| draft.declare(Type::Bool, None));
    if !draft.one_in(3) {
        let [item, early] = [&items[items.len() / 2..], &items[..items.len() / 2]].map(|half| draft.pick(half));
        draft.spec.never.push(binary(is(hazard, true), And, is(item, true)));
        draft.action(Rule { conditions: vec![is(early, true)], effects: vec![set(hazard, false)], ..Rule::default() });
    }
    draft.action(Rule { effects: vec![set(latch, false)], ..Rule::default() });
    latch
}

/// A way to make the last of `items`.
fn recipe(draft: &mut Draft, items: &[usize], places: &[usize]) -> Rule {
    let (&product, earlier) = items.split_last().expect("there is an item to make");
    let mut rule = Rule { effects: vec![set(product, true)], ..Rule::default() };
    rule.conditions.extend((!draft.one_in(3)).then(|| is(product, false)));
    rule.conditions.extend((!places.is_empty() && !draft.one_in(4)).then(|| is(draft.pick(places), true)));
    rule.conditions.extend(draft.one_in(3).then(|| draft.condition(0)));
    let mut inputs = earlier[earlier.len().saturating_sub(4)..].to_vec();
    draft.rng.shuffle(&mut inputs);
    for &input in inputs.iter().take(draft.rng.usize(1..=2)) {
        rule.conditions.push(is(input, true));
        rule.effects.extend(draft.one_in(3).then(|| set(input, false)));
    }
    let other = draft.pick(&draft.fluents.clone());
    if draft.one_in(4) && rule.effects.iter().all(|effect| effect.place.fact != other) {
        rule.effects.push(draft.effect(other, 0));
    }
    rule
}
