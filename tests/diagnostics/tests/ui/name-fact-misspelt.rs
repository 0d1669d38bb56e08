goap_core::goap! {
    domain camp {
        facts { has_axe: bool, wood: 0..=10 }
        action buy_axe { effects: { has_axe = true } }
        action chop { requires: has_ax, effects: { wood += 2 } }
        action sell_axe { requires: has_ax, effects: { has_axe = false } }
        goal stock_up { wants: wood >= 6 }
        check chops { goal: stock_up, uses: [chop] }
    }
}

fn main() {
    let mut planner = goap_core::Planner::<camp::Domain, 64>::new();
    let plan = planner.plan(camp::State::new().with_has_axe(true), camp::Goal::StockUp).unwrap();
    assert_eq!(plan.actions(), [camp::Action::Chop, camp::Action::SellAxe]);
}
