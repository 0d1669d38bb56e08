goap_core::goap! {
    domain camp {
        fact { #[sensd] tired: bool }
        acton rest { require: tired, effect: { tired = false }, colour: 3 }
        #[allow(unreachabel)]
        goal fresh { conditions: !tired, prority: 3 }
        options { max_step: 8 }
    }
}

fn main() {
    let _ = (camp::Action::Rest, camp::Goal::Fresh, camp::State::new().tired());
}
