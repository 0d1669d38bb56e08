goap_core::goap! {
    domain camp {
        facts { has_tea: bool, has_cup: bool }
        action buy { cost: 3, effects: { has_tea = true } }
        action borrow_cup { cost: 0, effects: { has_cup = true } }
        action brew { cost: 3, requires: has_cup, effects: { has_tea = true } }
        goal tea { wants: has_tea }
        check always_buys { goal: tea, uses: [buy] }
        check never_borrows { goal: tea, avoids: [borrow_cup] }
    }
}

fn main() {}
