goap_core::goap! {
    domain camp {
        facts { a: 1..=2_000_000_000, b: 1..=2_000_000_000 }
        action guess { cost: 100 / (a * a - 2 * b * b) + 100 }
    }
}

fn main() {}
