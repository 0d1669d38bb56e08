goap_core::goap! {
    domain camp {
        enum State { ALL }
        facts { new: bool, flags: bool, type: bool, _hidden: bool, r#loop: bool }
        action self {}
        action move {}
    }
}

fn main() {
    let _ = (camp::Action::Move, camp::State::new().r#loop());
}
