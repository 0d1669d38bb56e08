goap_core::goap! {
    domain d {
        enum Item { Log, Plank }
        facts { stock: [0..=9; Item], gold: 0..=9 }
        let even = odd;
        let odd = !even;
        let gold = 3;
        let min(a: i32) = a;
        let has(i: Item) = stock[i] > 0;
        let few(n: 1..=3) = gold < n;
        const RICH = has(Log);
        action a { requires: has, effects: { has = true } }
        action b { requires: few(4) }
        action c(n: 1..=3) { cost: sum(i: 0..n, i) }
        action d { cost: sum(stock) }
        action e { cost: sum(i: 0..100000, i) }
        action f { effects: { for i: Item { gold += stock[i] + 1 } } }
        capability one { two }
        capability two { one }
    }
}

fn main() {}
