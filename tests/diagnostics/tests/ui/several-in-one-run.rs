goap_core::goap! {
    domain camp {
        facts { has_axe: bool, wood: 0..=10, gold: 0..=9, fed: bool, crowned: bool }
        action buy_axe { effects: { has_ax = true } }
        action chop { requires: has_axe, cost: 5 - wood, effects: { wood += 2 } }
        action sell { requires: wood > 10, effects: { gold += 1 } }
        action eat { effects: { fed == true } }
        goal thrive { wants: wood >= 6 && gold > 2 && fed }
        goal rule { wants: crowned }
    }
}

fn main() {}
