goap_core::goap! {
    domain camp {
        facts { gold: 0..=20, wood: 0..=10 }
        action windfall { effects: { gold = 50 } }
        action clear_cut { effects: { wood += 12 } }
        action splurge { requires: gold < 5, effects: { gold -= 5 } }
        action barter { requires: gold > 3 || wood == 15, effects: { gold += 1 } }
        goal rich { wants: gold >= 20 }
    }
}

fn main() {}
