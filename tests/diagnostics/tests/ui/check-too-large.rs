goap_core::goap! {
    domain camp {
        facts { laps: 0..=2_000_000_000 }
        action jog { effects: { laps += 1 } }
        goal fit { wants: laps == 2_000_000_000 }
        check gets_fit { goal: fit, uses: [jog] }
    }
}

fn main() {}
