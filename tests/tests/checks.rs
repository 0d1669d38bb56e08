//! Domains that the compiler must accept without a warning. Their checks are tested by compiling,
//! and the tests see that the planner agrees. What it must refuse is in `ui`.

#![deny(warnings)]

use goap_core::{PlanError, Planner, goap};

#[test]
fn claims_hold_for_every_way_that_a_tie_can_break() {
    goap! {
        domain tea {
            enum Shop { Near, Far }
            facts { leaves: bool, tea: bool }
            action buy(shop: Shop) { cost: 2, effects: { leaves = true } }
            action pick { cost: 2, effects: { leaves = true } }
            action brew { requires: leaves, effects: { tea = true } }
            action order_in { cost: 4, effects: { tea = true } }
            goal drink { wants: tea }
            capability idler { order_in }

            check one_tie { goal: drink, plan: [pick, brew], uses: [brew], avoids: [order_in], cost: 3 }
            check another { goal: drink, plan: [buy(Far), brew] }
            check any_shop { goal: drink, plan: [buy, brew] }
            check a_plan_exists { goal: drink }
            check already_met { goal: drink, given: { tea: true }, plan: [], cost: 0, avoids: [buy(_), brew] }
            check restricted { goal: drink, capability: idler, uses: order_in, cost: 4 }
        }
    }
    assert_eq!(Planner::<tea::Domain, 16>::new().plan(tea::State::new(), tea::Goal::Drink).unwrap().cost(), 3);
}

#[test]
fn free_steps_that_could_be_dropped_do_not_count() {
    goap! {
        domain desk {
            enum Task { A, B, C, D, E, F, G, H }
            facts { done: [bool; Task], lamp: bool, pen: bool, signed: bool }
            action work(task: Task) { effects: { done[task] = true } }
            action toggle { cost: 0, effects: { lamp = !lamp } }
            action take_pen { cost: 0, requires: !pen, effects: { pen = true } }
            action drop_pen { cost: 0, requires: pen, effects: { pen = false } }
            action sign { requires: pen && lamp, effects: { signed = true } }
            goal busy { wants: done[A] && done[B] && done[C] && !pen && !signed }
            goal all { wants: done[A] && done[B] && done[C] && done[D] && done[E] && done[F] && (done[G] || signed) }
            goal tidy { wants: done[A] && !pen && (signed || done[B]) }
            goal contract { wants: signed && !pen }

            check no_fidgeting { goal: busy, avoids: [toggle, take_pen, drop_pen], cost: 3 }
            check in_any_order { goal: all, given: { done[G] = true }, avoids: [toggle, take_pen], cost: 6 }
            check no_needless_pen { goal: tidy, given: { done[B] = true }, avoids: [take_pen, drop_pen] }
            check needed_though_free { goal: contract, uses: [toggle, take_pen, drop_pen], cost: 1 }
        }
    }
    assert_eq!(Planner::<desk::Domain, 64>::new().plan(desk::State::new(), desk::Goal::Contract).unwrap().cost(), 1);
}

#[test]
fn a_check_obeys_never_and_the_state_given() {
    goap! {
        domain river {
            enum Item { Tin, Iron }
            facts { #[sensed] flood: bool, wet: bool, across: bool, #[sensed] pack: [0..=3; Item] }
            action swim { cost: 1 + pack[Tin] + 2 * pack[Iron], effects: { wet = true; across = true } }
            action ferry { cost: 5, requires: !flood, effects: { across = true } }
            never { wet && flood }
            goal cross { wants: across }

            check light { goal: cross, plan: [swim] }
            check laden { goal: cross, given: { pack = [1, 2] }, plan: [ferry] }
            check evenly { goal: cross, given: { pack = 1 }, cost: 4 }
            check flooded { goal: cross, given: { flood = true }, impossible }
        }
    }
    let flooded = river::State::new().with_flood(true);
    assert!(matches!(Planner::<river::Domain, 16>::new().plan(flooded, river::Goal::Cross), Err(PlanError::NoPlan)));
}

#[test]
fn a_check_counts_travel_along_the_plan() {
    goap! {
        domain mine {
            enum Pit { Near, Far }
            const DIG = [8, 2];
            facts { ore: 0..=2, sold: bool }
            targets { pit[Pit], market }
            action dig(pit: Pit) { at: pit[pit], cost: DIG[pit], effects: { ore += 1 } }
            action sell { at: market, cost: 0, requires: ore == 2, effects: { sold = true } }
            goal trade { wants: sold }

            check free { goal: trade, cost: 4 }
            check not_the_nearest { goal: trade, travel: { pit[Near]: 1, pit[Far]: 3 }, avoids: [dig(Near)], cost: 7 }
            check the_way_back { goal: trade, travel: { pit: 20, market: 1, market <-> pit[Far]: 30 }, cost: 37 }
            check barred { goal: trade, travel: { pit[Far]: never }, plan: [dig, dig, sell], cost: 16 }
        }
    }
    assert_eq!(Planner::<mine::Domain, 16>::new().plan(mine::State::new(), mine::Goal::Trade).unwrap().cost(), 4);
}

#[test]
fn proofs_see_guards_however_wide_the_ranges() {
    goap! {
        #[allow(dominated)]
        domain wide {
            facts {
                #[sensed] a: 0..=1_000_000_000, #[sensed] b: 0..=1_000_000_000, #[sensed] c: 0..=1_000_000_000,
                #[sensed] percent: 0..=100, #[sensed] x: -60_000..=60_000, done: bool,
            }
            action difference { requires: a >= b, cost: a - b, effects: { done = true } }
            action chained { requires: a > b && b > c, cost: 100 / (a - c - 1), effects: { done = true } }
            action branch { cost: if a > b { a - b } else { b - a }, effects: { done = true } }
            action extremes { cost: max(a, b) - min(b, c) + abs(x) - x, effects: { done = true } }
            action discount { cost: a - a * percent / 100, effects: { done = true } }
            action rounded { cost: a - a % 7 + (b - b / 3), effects: { done = true } }
            action square { cost: x * x, effects: { done = true } }
            action unequal { requires: a != b && 9 / (a - b) < 3 || c == 0 || a / c > 1, effects: { done = true } }
            action cube { requires: a < 1_000 && a * a * a * b > 5, effects: { done = true } }
            action share(ways: 0..=2) { requires: ways > 0 || a > 0, cost: 12 / (ways + a), effects: { done = true } }
            action heal { requires: a <= b && b > 0, cost: 100 - 100 * a / b, effects: { done = true } }
            action area { requires: a >= b && x >= percent, cost: min(9, (a - b) * (x - percent)), effects: { done = true } }
            action odd { cost: abs(100 / (2 * a - 2 * b + 1)), effects: { done = true } }
            goal finish { wants: done }
        }
    }
    let start = wide::State::new().with_a(1_000_000_000).with_b(999_999_999);
    assert!(start.apply(wide::Action::Difference).is_some());
    assert_eq!(start.with_a(0).apply(wide::Action::Difference), None);
}

#[test]
fn what_the_world_or_a_goal_changes_is_reachable() {
    goap! {
        domain woods {
            facts { #[sensed] wood: 0..=31, ate: bool, rounds: 0..=3, key: bool, open: bool, stars: 0..=1_000_000 }
            action chop { effects: { wood += 4 } }
            action eat { effects: { ate = true } }
            #[allow(unreachable)]
            action unlock { requires: key, effects: { open = true; key = false } }
            action gaze { effects: { stars += 1 } }
            goal ten { wants: wood == 10 }
            goal meal { wants: ate, then: { ate = false; rounds += 1 } }
            goal veteran { wants: rounds == 3 }
            goal too_far_to_tell { wants: stars == 1_000_000 }
            #[allow(unreachable)]
            goal loot { wants: open }

            check stepped_over { goal: ten, impossible: true }
            check from_two { goal: ten, given: { wood = 2 }, plan: [chop, chop] }
        }
    }
    let mut planner = Planner::<woods::Domain, 64>::new();
    assert!(matches!(planner.plan(woods::State::new(), woods::Goal::Ten), Err(PlanError::NoPlan)));
    assert_eq!(planner.plan(woods::State::new().with_key(true), woods::Goal::Loot).unwrap().cost(), 1);
}

#[test]
fn an_action_is_not_beaten_by_one_that_it_cannot_count_on() {
    goap! {
        domain home {
            facts { #[sensed] rested: bool, #[sensed] fare: 0..=9, at_home: bool }
            action fly { cost: 1, effects: { at_home = true } }
            action dash { cost: 2, requires: rested, effects: { at_home = true } }
            action ride { cost: fare, effects: { at_home = true } }
            action walk { cost: 4, effects: { at_home = true } }
            capability human { dash, ride, walk }
            goal home { wants: at_home }
        }
    }
    assert!(!home::HUMAN.contains(home::Action::Fly));
}
