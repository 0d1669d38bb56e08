goap_core::goap! {
    domain camp {
        const LIMIT = 1;
        const LIMIT = 2;
        const gold = 3;
        enum Place { Home, Home }
        facts { gold: 0..=9, fed: bool, fed: bool }
        action eat(n: 1..=2, n: bool) { cost: 1, cost: 2 }
        action eat {}
        goal full { wants: fed, wants: gold > 1 }
        check twice { goal: full, given: { gold = 1, gold = 2 } }
    }
}

fn main() {}
