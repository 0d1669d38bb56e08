goap_core::goap! {
    domain camp {
        facts { fed: bool, gold: 0..=9 }
        action a { requires: gold = 5 }
        action b { requires: fed and gold > 1 }
        action c { requires: not fed }
        action d { requires: fed, gold > 1, cost: 2 }
        action e { requires: 1 < gold < 5 }
        action f { requires: [fed, gold > 1] }
        action g { cost: gold.min(3) }
        action h { cost: if fed { 1 } }
        action i { cost: 2 requires: fed }
        action j { requires: gold > }
    }
}

fn main() {}
