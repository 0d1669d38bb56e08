goap_core::goap! {
    domain camp {
        facts { gold: 0..=20 = 8, has_axe: bool, has_bow: bool, indoors: bool, outdoors: bool }
        action buy_axe { effects: { gold -= 5; has_axe = true } }
        action buy_bow { effects: { gold -= 6; has_bow = true } }
        action go_in { effects: { indoors = true; outdoors = false } }
        action go_out { effects: { indoors = false; outdoors = true } }
        goal armed { wants: has_axe && indoors && has_bow }
        goal everywhere { wants: indoors && outdoors }
    }
}

fn main() {}
