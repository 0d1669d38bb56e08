goap_core::goap! {
    domain d {
        const REST = 5s;
        facts { skill: 0..=9 }
        action a { duration: (skill - 1) * 1s }
        action b(n: 0..=3) { duration: n }
        action c(n: 0..=3) { duration: 2s - n * 1s }
        action d { duration: 1s * 1s }
        action e { cost: 5s }
    }
}

fn main() {}
