goap_core::goap! {
    facts { fed: bool }
}

fn main() {}
