//! Mistakes that planners are known to make.

use crate::{panel, plan};
use goap_core::{PlanError, Planner};

#[test]
fn an_unreachable_goal_fails_at_once() {
    with_and_without_tables!({
        facts { laps: 0..=15, #[sensed] key: bool, unlocked: bool }
        action jog { effects: { laps += 1 } }
        action unlock { requires: key, effects: { unlocked = true } }
        goal get_in { wants: unlocked }
    } {
        let mut planner = Planner::<Domain, 64>::new();
        assert_eq!(planner.plan(State::new(), Goal::GetIn), Err(PlanError::NoPlan));
        assert!(planner.expansions() <= 1);
        assert_eq!(plan(Domain, State::new().with_key(true), Goal::GetIn).unwrap(), "unlock (cost 1)");
    });
}

#[test]
fn a_numeric_goal_is_not_stepped_over() {
    with_and_without_tables!({
        facts { #[sensed] wood: 0..=31 }
        action chop { effects: { wood += 4 } }
        goal plenty { wants: wood > 10 }
        goal exactly_ten { wants: wood == 10 }
    } {
        assert_eq!(plan(Domain, State::new(), Goal::Plenty).unwrap(), "chop, chop, chop (cost 3)");
        assert_eq!(plan(Domain, State::new(), Goal::ExactlyTen), Err(PlanError::NoPlan));
        assert_eq!(plan(Domain, State::new().with_wood(2), Goal::ExactlyTen).unwrap(), "chop, chop (cost 2)");
    });
}

#[test]
fn the_order_of_declaration_does_not_pick_the_plan() {
    macro_rules! in_order {
        ({ $($first:tt)* } { $($second:tt)* } { $($third:tt)* }) => {
            with_and_without_tables!({
                facts { basket: bool, leaves: bool, tea: bool }
                $($first)* $($second)* $($third)*
                goal have_tea { wants: tea }
            } {
                assert_eq!(plan(Domain, State::new(), Goal::HaveTea).unwrap(), "buy (cost 3)");
            });
        };
    }
    macro_rules! in_every_order {
        ($a:tt $b:tt $c:tt) => {
            in_order!($a $b $c); in_order!($a $c $b); in_order!($b $a $c);
            in_order!($b $c $a); in_order!($c $a $b); in_order!($c $b $a);
        };
    }
    in_every_order!(
        { action order_in { cost: 9, effects: { tea = true } } }
        { action buy { cost: 3, effects: { tea = true } } }
        {
            action weave { cost: 5, effects: { basket = true } }
            action pick { requires: basket, effects: { leaves = true } }
            action brew { requires: leaves, effects: { tea = true } }
        }
    );
}

#[test]
fn a_chain_that_cannot_finish_is_not_begun() {
    with_and_without_tables!({
        facts { bait: bool, #[sensed] rod: bool, fed: bool }
        action dig { effects: { bait = true } }
        action fish { requires: bait && rod, effects: { fed = true } }
        action forage { cost: 6, effects: { fed = true } }
        goal eat { wants: fed }
    } {
        assert_eq!(plan(Domain, State::new(), Goal::Eat).unwrap(), "forage (cost 6)");
        assert_eq!(plan(Domain, State::new().with_rod(true), Goal::Eat).unwrap(), "dig, fish (cost 2)");
    });
}

#[test]
fn actions_that_need_each_other_give_no_plan() {
    with_and_without_tables!({
        facts { open: bool, key: bool }
        action open_box { requires: key, effects: { open = true } }
        action take_key { requires: open, effects: { key = true } }
        goal have_key { wants: key }
    } {
        assert_eq!(plan(Domain, State::new(), Goal::HaveKey), Err(PlanError::NoPlan));
        assert_eq!(plan(Domain, State::new().with_open(true), Goal::HaveKey).unwrap(), "take_key (cost 1)");
    });
}

#[test]
fn running_out_of_nodes_is_not_called_no_plan() {
    let (start, goal) = (panel::State::new(), panel::Goal::AllOn);
    assert_eq!(Planner::<panel::Domain, 256>::new().plan(start, goal).unwrap().cost(), 8);
    assert_eq!(Planner::<panel::Domain, 4>::new().plan(start, goal), Err(PlanError::OutOfNodes));
}

#[test]
fn the_nearest_place_is_not_always_the_best() {
    with_and_without_tables!({
        enum Place { Home, Near, Far }
        facts { at: Place, ore: bool }
        action go_near { effects: { at = Near } }
        action go_far { cost: 3, effects: { at = Far } }
        action mine { cost: if at == Near { 8 } else { 2 }, requires: at != Home, effects: { ore = true } }
        goal have_ore { wants: ore }
    } {
        assert_eq!(plan(Domain, State::new(), Goal::HaveOre).unwrap(), "go_far, mine (cost 5)");
    });
}

#[test]
fn one_declaration_serves_every_item() {
    with_and_without_tables!({
        enum Item { Tin, Iron, Gold }
        const EFFORT: [i32; Item] = [1, 2, 5];
        facts { stock: [0..=3; Item] = [0, 1, 1], metal: bool }
        action take(item: Item) { cost: EFFORT[item], effects: { stock[item] -= 1; metal = true } }
        goal have_metal { wants: metal }
    } {
        assert_eq!(plan(Domain, State::new(), Goal::HaveMetal).unwrap(), "take(Iron) (cost 2)");
    });
}
