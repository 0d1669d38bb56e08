#![deny(deprecated)]

goap_core::goap! {
    domain camp {
        facts { has_axe: bool, wood: 0..=9, mood: 0..=3, has_permit: bool = true }
        action take_axe { effects: { has_axe = true } }
        action drop_axe { effects: { has_axe = false } }
        action chop { requires: has_axe && has_permit, effects: { wood += 1; mood = 2 } }
        action whistle {}
        goal stock_up { wants: wood >= 3 }
    }
}

fn main() {}
