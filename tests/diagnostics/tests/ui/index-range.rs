goap_core::goap! {
    domain d {
        enum Item { Log, Plank, Chair }
        const SOME: [i32; Item] = { Log: 1 };
        const TWICE: [i32; Item] = { Log: 1, Log: 2, _: 0 };
        const UNTYPED = { Log: 1 };
        const SHORT: [i32; 0..3] = [1, 2];
        const PAST = TWO[2];
        const TWO = [1, 2];
    }
}

goap_core::goap! {
    domain d1 {
        facts { free: [bool; 0..4], at: 0..=3 }
        targets { cover[0..4] }
        action a { requires: free[at + 1] }
        action b(i: 0..4) { effects: { free[i + 1] = true } }
        action c { effects: { free[at - 1] = true } }
        action d(i: 0..4) { at: cover[i + 1] }
    }
}

fn main() {}
