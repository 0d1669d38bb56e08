goap_core::goap! {
    domain camp {
        facts { gold: 0..=20 = 25, wood: 10..=0, stars: 0..=5_000_000_000, tin: 0..=3 }
        action take(n: 1..=3) { effects: { tin = n } }
        goal rich { wants: tin > 1 }
        check start { goal: rich, given: { tin = 4 }, plan: [take(7)] }
        options { max_steps: 0, table_bytes: 1_000_000_000 }
    }
}

fn main() {}
