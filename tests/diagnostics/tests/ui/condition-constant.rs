goap_core::goap! {
    domain camp {
        const HARD_MODE = false;
        facts { fed: bool }
        action starve { requires: HARD_MODE, effects: { fed = false } }
        #[allow(unreachable)]
        action fast { requires: HARD_MODE, effects: { fed = false } }
    }
}

fn main() {}
