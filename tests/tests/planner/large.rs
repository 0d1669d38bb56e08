//! Domains far larger than a game's.

use crate::plan;
use goap_core::{ActionSet, Domain as _, Planner, Query, goap};

#[test]
fn states_of_512_bits_are_planned_over() {
    with_and_without_tables!({
        enum Bank { A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P }
        const NEXT: [Bank; Bank] = [B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, A];
        facts { balance: [-2_147_483_648..=2_147_483_647; Bank] = 0 }
        action wire(from: Bank) {
            requires: balance[from] >= 2_000_000_000,
            effects: { balance[from] -= 2_000_000_000; balance[NEXT[from]] += 2_000_000_000 },
        }
        goal paid { wants: balance[P] > 0 }
    } {
        assert_eq!(size_of::<State>(), 64);
        let start = State::new().with_balance(Bank::A, i32::MAX);
        let route = Planner::<Domain, 64>::new().plan(start, Goal::Paid).unwrap();
        let end = route.actions().iter().try_fold(start, |state, &action| state.apply(action)).unwrap();
        assert_eq!((route.cost(), end.balance(Bank::A), end.balance(Bank::P)), (15, 147_483_647, 2_000_000_000));
        assert_eq!(plan(Domain, start.with_balance(Bank::H, -1), Goal::Paid), Err(goap_core::PlanError::NoPlan));
    });
}

#[test]
fn five_thousand_ground_actions_are_told_apart() {
    goap! {
        domain line {
            facts { at: 0..=599 }
            action hop(from: 0..=499, by: 1..=10) { cost: 10 + by, requires: at == from, effects: { at = from + by } }
            goal arrive { wants: at == 505 }
            options { max_steps: 64 }
        }
    }
    use line::{Action, Domain, Goal, State};
    assert_eq!(Domain::ACTIONS.len(), 5_000);
    let mut planner = Planner::<Domain, 600>::new();
    assert_eq!(planner.plan(State::new(), Goal::Arrive).unwrap().cost(), 51 * 10 + 505);

    let near = Query::new(State::new().with_at(485), Goal::Arrive);
    assert_eq!(planner.solve(&near).unwrap().actions(), [Action::Hop(485, 10), Action::Hop(495, 10)]);
    let detour = planner.solve(&near.only(ActionSet::all().without(Action::Hop(495, 10)))).unwrap();
    assert_eq!((detour.actions().len(), detour.cost()), (3, 50));
}

#[test]
fn goals_past_the_first_word_are_told_apart() {
    with_and_without_tables!({
        facts { floor: 0..=69 }
        action up { cost: 2, effects: { floor += 1 } }
        action down { effects: { floor -= 1 } }
        goal reach(level: 0..=69) { wants: floor == level }
    } {
        let nearest = |levels: [i32; 2]| {
            let query = Query::cheapest_of(State::new().with_floor(64), levels.map(Goal::Reach));
            Planner::<Domain, 70>::new().solve(&query).map(|plan| (plan.goal(), plan.cost()))
        };
        assert_eq!(nearest([59, 66]), Ok((Some(Goal::Reach(66)), 4)));
        assert_eq!(nearest([59, 67]), Ok((Some(Goal::Reach(59)), 5)));
    });
}
