goap_core::goap! {
    domain camp {
        const PRICE = 5;
        facts { fed: bool, gold: 0..=9 }
        action a { effects: { fed } }
        action b { effects: { !fed; gold == 1 } }
        action c { effects: { gold *= 2 } }
        action d { effects: fed = true }
        action e { effects: { if fed { gold += 1 } } }
        action f(n: 0..=1) { effects: { n = 1; PRICE = 2; fed += 1 } }
    }
}

fn main() {}
