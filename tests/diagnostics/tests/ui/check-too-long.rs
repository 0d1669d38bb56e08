goap_core::goap! {
    domain camp {
        facts { laps: 0..=15 }
        action jog { effects: { laps += 1 } }
        goal fit { wants: laps == 5 }
        check gets_fit { goal: fit, cost: 5 }
        options { max_steps: 4 }
    }
}

fn main() {}
