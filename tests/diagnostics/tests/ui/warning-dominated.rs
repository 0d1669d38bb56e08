#![deny(deprecated)]

goap_core::goap! {
    domain camp {
        facts { has_tea: bool, #[sensed] queue: 0..=5 }
        action order_in { cost: 9, effects: { has_tea = true } }
        action buy { cost: 3 + queue, effects: { has_tea = true } }
        goal tea { wants: has_tea }
    }
}

fn main() {}
