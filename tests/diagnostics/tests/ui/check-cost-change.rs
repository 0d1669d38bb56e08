goap_core::goap! {
    domain camp {
        enum Place { Home, Forest, Shop }
        facts { has_axe: bool, at: Place, gold: 0..=20 = 8, wood: 0..=10 }
        action walk(to: Place) { cost: 2, requires: at != to, effects: { at = to } }
        action buy_axe { cost: 9, requires: at == Shop, effects: { gold -= 5; has_axe = true } }
        action chop { cost: 3, requires: at == Forest && has_axe, effects: { wood += 2 } }
        action gather { cost: 4, requires: at == Forest, effects: { wood += 1 } }
        goal stock_up { wants: wood >= 2 }

        check an_axe_pays_off { goal: stock_up, uses: [buy_axe], cost: 8 }
        check nobody_gathers { goal: stock_up, avoids: [gather] }
        check the_price { goal: stock_up, cost: 8 }
        check the_way { goal: stock_up, plan: [walk(Shop), buy_axe, walk(Forest), chop] }
    }
}

fn main() {}
