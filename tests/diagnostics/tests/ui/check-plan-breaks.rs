goap_core::goap! {
    domain camp {
        enum Place { Home, Forest, Shop }
        facts { has_axe: bool, at: Place, gold: 0..=20 = 8, wood: 0..=10 }
        action walk(to: Place) { cost: 2, requires: at != to, effects: { at = to } }
        action buy_axe { cost: 1, requires: at == Shop, effects: { gold -= 5; has_axe = true } }
        action chop { cost: 3, requires: at == Forest && has_axe, effects: { wood += 2 } }
        action gather { cost: 4, requires: at == Forest, effects: { wood += 1 } }
        goal stock_up { wants: wood >= 2 }

        capability walker { walk }

        check no_axe { goal: stock_up, plan: [walk(Forest), chop] }
        check too_poor { goal: stock_up, given: { gold = 3 }, plan: [walk(Shop), buy_axe, walk, chop] }
        check stops_short { goal: stock_up, plan: [walk(Forest), gather] }
        check cannot_be_done { goal: stock_up, impossible }
        check by_walking { goal: stock_up, capability: walker, avoids: [chop] }
    }
}

fn main() {}
