goap_core::goap! {
    domain camp {
        enum Place { Home, Shop }
        facts { at: Place, wood: 0..=10, fed: bool }
        action trade { requires: at == Shop && fed && at == Home, effects: { wood += 1 } }
        action nap { while: fed && !fed }
        goal hoard { wants: wood > 10 }
        never { wood >= 0 }
    }
}

fn main() {}
