goap_core::goap! {
    domain camp {
        facts { gold: 0..=9 }
        action a { cost: 1.5 }
        action b { cost: 5u32 }
        action c { cost: 99999999999999999999 }
        action d { requires: gold == "rich" }
        action e { duration: 5 }
    }
}

fn main() {}
