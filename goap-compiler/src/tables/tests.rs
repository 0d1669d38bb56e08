use super::{NormalAction, Rationale, Tables, Variable, build};
use crate::ids::TableId;
use crate::model::Model;
use crate::model_of;

const FORGE: &str = "
    facts { ore: 0..=5, coal: 0..=5, iron: 0..=4, lit: bool, sword: bool, #[saturating] heat: 0..=6, hat: bool }
    action dig { cost: 3, effects: { ore += 2 } }
    action burn { cost: 2, effects: { coal += 1 } }
    action light { requires: !lit, effects: { lit = true; coal -= 1; heat += 4 } }
    action smelt { cost: 1 + iron, requires: lit && heat >= 2, effects: { ore -= 1; iron += 1; heat -= 2; lit = heat > 3 } }
    action forge { cost: 5, effects: { iron -= 3; sword = true } }
    action dress { effects: { hat = true } }
    never { ore == 5 && coal == 5 }
    goal armed { wants: sword }";

fn forge(table_bytes: usize) -> (Model, Tables) {
    let model = model_of(&format!("domain d {{ {FORGE} options {{ table_bytes: {table_bytes} }} }}"));
    let tables = build(&model);
    (model, tables)
}

fn all_states(model: &Model) -> Vec<Vec<i64>> {
    model.ranges().iter().fold(vec![Vec::new()], |states, range| {
        states
            .iter()
            .flat_map(|state| (range.low..=range.high).map(move |value| [&state[..], &[value]].concat()))
            .collect()
    })
}

fn apply(model: &Model, step: &NormalAction, state: &[i64]) -> Option<(Vec<i64>, u64)> {
    let within_limits = step.requires.limits.iter().all(|(&fact, values)| values.contains(state[fact]));
    let applies = within_limits && step.requires.tests.iter().all(|test| test.evaluate(state) != 0);
    let mut next = state.to_vec();
    step.effects.iter().for_each(|(&fact, value)| next[fact] = value.evaluate(state));
    let is_allowed = model.never.iter().all(|clause| clause.expr.evaluate(&next) == 0);
    (applies && is_allowed).then(|| (next, step.cost.evaluate(state) as u64))
}

const DEAD_END: u64 = u64::MAX;

fn distance(tables: &Tables, id: TableId, state: &[i64]) -> u64 {
    let table = &tables.tables[id];
    let entry = table.variables.iter().rfold(0, |entry, variable| {
        let Variable::Classes(fact, classes) = variable else { panic!("the forge has no groups") };
        entry * classes.len() + classes.partition_point(|class| class.high < state[*fact])
    });
    let bytes = &table.bytes[entry * table.width..][..table.width];
    if bytes.iter().all(|&byte| byte == 0xFF) {
        DEAD_END
    } else {
        bytes.iter().rfold(0, |sum, &byte| sum << 8 | u64::from(byte))
    }
}

fn estimate(tables: &Tables, state: &[i64]) -> u64 {
    let total = |sum: &Vec<TableId>| sum.iter().map(|&id| distance(tables, id, state)).fold(0, u64::saturating_add);
    tables.heuristics[0].sums.iter().map(total).max().unwrap_or(0)
}

/// The cheapest way on from `state`, going by the estimates.
fn best_successor(model: &Model, tables: &Tables, state: &[i64]) -> u64 {
    let successors = tables.steps.iter().flatten().filter_map(|step| apply(model, step, state));
    successors.map(|(next, cost)| estimate(tables, &next).saturating_add(cost)).min().unwrap_or(DEAD_END)
}

#[test]
fn a_task_that_fits_gets_the_true_distances() {
    let (model, tables) = forge(1 << 18);
    assert!(matches!(tables.rationales[0], Rationale::Whole { exact: true, .. }));
    for state in all_states(&model) {
        let expected = if state[4] == 1 { 0 } else { best_successor(&model, &tables, &state) };
        assert_eq!(estimate(&tables, &state), expected, "{state:?}");
    }
}

#[test]
fn pattern_databases_are_consistent_useful_and_within_their_bytes() {
    for bytes in [40, 200, 1_000] {
        let (model, tables) = forge(bytes);
        assert!(matches!(tables.rationales[0], Rationale::Patterns { .. }) && tables.bytes() <= bytes);
        for state in all_states(&model) {
            let most = if state[4] == 1 { 0 } else { best_successor(&model, &tables, &state) };
            assert!(estimate(&tables, &state) <= most, "{state:?} in {bytes} bytes");
        }
        assert!(estimate(&tables, &[0; 7]) > 5, "{bytes} bytes see no further than the last step");
    }
}

#[test]
fn a_report_says_what_was_built_and_why() {
    let (model, tables) = forge(0);
    let expected = "goal armed: no tables, since `table_bytes` is 0
  facts that matter: ore, coal, iron, lit, sword, heat
  actions that can help: dig, burn, light, smelt, forge
";
    assert_eq!(tables.report(&model, 0), expected);
}

#[test]
fn booleans_of_which_one_holds_become_one_variable() {
    let model = model_of(
        "domain d {
            facts { a: bool = true, b: bool, c: bool }
            action ab { requires: a, effects: { a = false; b = true } }
            action bc { requires: b, effects: { b = false; c = true } }
            action ca { requires: c, effects: { c = false; a = true } }
            goal g { wants: c }
        }",
    );
    let tables = build(&model);
    let table = &tables.tables[tables.heuristics[0].sums[0][0]];
    assert!(table.variables == [Variable::OneOf(vec![0, 1, 2])]);
    assert_eq!(table.bytes, [2, 1, 0]);
}
