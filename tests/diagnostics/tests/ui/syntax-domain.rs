goap_core::goap! {
    pub camp {
        facts { fed: bool }
    }
    domain second {}
}

fn main() {
    let _ = camp::State::new().fed();
}
