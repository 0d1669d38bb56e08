goap_core::goap! {
    domain camp {
        #[tunable(0..=60)] const CHOP = 8;
        const TOLL = [1, 2, 3, 4, 5, 6, 7, 8, 9];
        facts { wood: 0..=9 }
        action chop { cost: CHOP - 2, effects: { wood += 1 } }
        action saw { cost: 60 / CHOP, effects: { wood += 2 } }
        action buy { cost: TOLL[CHOP], effects: { wood += 3 } }
        action wait { duration: 10s - CHOP * 1s, effects: { wood += 4 } }
        goal warm { priority: CHOP * 100_000_000, wants: wood > 5 }
    }
}

fn main() {}
