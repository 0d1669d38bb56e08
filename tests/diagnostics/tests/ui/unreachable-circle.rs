goap_core::goap! {
    domain camp {
        facts { has_key: bool, box_open: bool }
        action open_box { requires: has_key, effects: { box_open = true } }
        action take_key { requires: box_open, effects: { has_key = true } }
        goal loot { wants: box_open }
    }
}

fn main() {}
