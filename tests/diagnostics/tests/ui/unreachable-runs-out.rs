goap_core::goap! {
    domain camp {
        facts { fuel: 0..=9 = 3, miles: 0..=9, wet: bool, across: bool }
        action drive { effects: { fuel -= 1; miles += 1 } }
        action swim { effects: { wet = true; across = true } }
        never { wet }
        goal arrive { wants: miles >= 5 }
        goal cross { wants: across }
    }
}

fn main() {}
