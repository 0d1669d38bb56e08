goap_core::goap! {
    domain camp {
        enum Place { Home, Shop }
        enum Item { Tin }
        facts { fed: bool, gold: 0..=9, at: Place, count: u8 }
        action a { requires: gold }
        action b { requires: at }
        action c { requires: at == Tin }
        action d { cost: fed + 1 }
        action e { effects: { fed = 1; gold = true; at = 0 } }
        action f { requires: fed < true, cost: min(gold) }
    }
}

fn main() {}
