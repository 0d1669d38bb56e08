goap_core::goap! {
    domain camp {
        facts { n: 0..=9 }
        action busy { effects: { n = 0; n = 1; n = 2; n = 3; n = 4; n = 5; n = 6; n = 7; n = 8 } }
        action wide(
            a: 0..=0, b: 0..=0, c: 0..=0, d: 0..=0, e: 0..=0, f: 0..=0, g: 0..=0,
            h: 0..=0, i: 0..=0, j: 0..=0, k: 0..=0, l: 0..=0, m: 0..=0,
        ) {}
    }
}

fn main() {}
