//! Actions that look useless to a goal and are not. The count to 20 comes first, so that the search
//! has run long enough to prune again for its start, and `idle` makes the domain large enough.

use crate::plan;

#[test]
fn an_action_that_only_avoids_a_forbidden_state_is_kept() {
    with_and_without_tables!({
        facts { count: 0..=20, gas: bool = true, lit: bool, mood: 0..=16 }
        never { gas && lit }
        action idle(to: 0..=16) { effects: { mood = to } }
        action wait { effects: { count += 1 } }
        action vent { requires: count == 20, effects: { gas = false } }
        action light { effects: { lit = true } }
        goal see { wants: lit }
    } {
        assert!(plan(Domain, State::new(), Goal::See).unwrap().ends_with("wait, vent, light (cost 22)"));
    });
}

#[test]
fn an_action_that_only_lifts_a_guard_is_kept() {
    with_and_without_tables!({
        facts { count: 0..=20, spent: bool = true, hit: bool, mood: 0..=16 }
        action idle(to: 0..=16) { effects: { mood = to } }
        action wait { effects: { count += 1 } }
        action reload { requires: count == 20, effects: { spent = false } }
        action fire { requires: !spent, effects: { spent = true; hit = true } }
        goal score { wants: hit }
    } {
        assert!(plan(Domain, State::new(), Goal::Score).unwrap().ends_with("wait, reload, fire (cost 22)"));
    });
}

#[test]
fn an_action_that_only_lowers_a_cost_is_kept() {
    with_and_without_tables!({
        facts { count: 0..=20, sharp: bool, felled: bool, mood: 0..=16 }
        action idle(to: 0..=16) { effects: { mood = to } }
        action wait { effects: { count += 1 } }
        action sharpen { requires: count == 20, effects: { sharp = true } }
        action chop { cost: if sharp { 1 } else { 50 }, effects: { felled = true } }
        goal clear { wants: felled }
    } {
        assert!(plan(Domain, State::new(), Goal::Clear).unwrap().ends_with("wait, sharpen, chop (cost 22)"));
    });
}
