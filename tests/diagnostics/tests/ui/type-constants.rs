goap_core::goap! {
    domain camp {
        const A = B + 1;
        const B = A;
        const RICH = gold > 5;
        const HALF = 1 / 0;
        const SMALL: u8 = 3;
        enum Nothing {}
        facts { gold: 0..=9 }
    }
}

fn main() {}
