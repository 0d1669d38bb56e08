goap_core::goap! {
    domain camp {
        facts { wood: 0..=31 }
        action chop { effects: { wood += 4 } }
        goal exactly_ten { wants: wood == 10 }
    }
}

fn main() {}
